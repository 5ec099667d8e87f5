"""Each rule's passes and failures over a data set's deliveries."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, islice, takewhile

from workbench.changes.timeline import (
    Timeline,
    failing_text,
    run_title,
    when,
)
from workbench.checks.wording import outcome_text
from workbench.model.history import Run
from workbench.model.names import counted
from workbench.model.report import Report
from workbench.model.rules import Outcome, Verdict
from workbench.model.views import (
    Grid,
    Mark,
    Strip,
)

_RUNS_IN_A_STRIP = 40
_TROUBLE = {Verdict.PASSED: 0, Verdict.INCOMPLETE: 1, Verdict.UNSUPPORTED: 1, Verdict.ERROR: 1, Verdict.FAILED: 2}


def worsened_rules(before: Report, after: Report) -> int:
    """How many of the rules that both runs checked have a worse verdict in the later one."""
    earlier = {table.table: table for table in before.tables}
    if len(before.tables) == len(after.tables) == 1:  # deliveries differ in name
        earlier = {after.tables[0].table: before.tables[0]}
    worsened = 0
    for table in after.tables:
        outcomes = earlier[table.table].outcomes if table.table in earlier else ()
        verdicts = {key: outcome.verdict for outcome in outcomes for key in (outcome.rule, outcome.gist) if key}
        for outcome in table.outcomes:
            was = verdicts.get(outcome.rule) or verdicts.get(outcome.gist, outcome.verdict)
            worsened += _TROUBLE[outcome.verdict] > _TROUBLE[was]
    return worsened


def without_notable_change(before: Report, after: Report) -> str:
    """What to say where no figure has changed notably, though one bad row is enough to fail a rule."""
    if worsened := worsened_rules(before, after):
        return f"The verdict of {counted(worsened, 'rule')} got worse, though the figures are much the same."
    return "No notable change."


def _by_rule(runs: Sequence[Run]) -> Iterator[tuple[Run, dict[int, Outcome]]]:
    """Each run's outcomes, under a number for each rule.

    A rule is known by its id or, since a hidden rule and another tool's have none, by its sentence.
    """
    numbers: dict[object, int] = {}
    unused = count()
    for run in runs:
        seen: Counter[str] = Counter()
        outcomes: dict[int, Outcome] = {}
        for outcome in run.summary.outcomes:
            seen[outcome.gist] += 1
            keys = [*filter(None, [outcome.rule]), (outcome.gist, seen[outcome.gist])]
            known = [numbers[key] for key in keys if key in numbers and numbers[key] not in outcomes]
            number = known[0] if known else next(unused)
            outcomes[number] = outcome
            for key in keys:
                numbers.setdefault(key, number)
        if outcomes:
            yield run, outcomes


def _mark(run: Run, outcome: Outcome | None) -> Mark:
    if outcome is None:
        return Mark(None, f"{run_title(run)}: not among this run's rules")
    native = f"\nGreat Expectations: {outcome.native}" if outcome.native else ""
    return Mark(outcome.verdict, f"{run_title(run)}: {outcome.verdict}. {outcome_text(outcome)}".strip() + native)


def strips_of(runs: Sequence[Run], most: int) -> dict[str, Strip]:
    """By id, the verdicts of the rules of the newest run that had any. `runs` are newest first."""
    checked = list(islice(_by_rule(runs), most))
    current = checked[0][1] if len(checked) > 1 else {}
    return {
        outcome.rule: Strip(tuple(_mark(run, outcomes.get(key)) for run, outcomes in reversed(checked)))
        for key, outcome in current.items()
    }


def _newest_first(timeline: Timeline) -> list[Run]:
    """By delivery, and first the run whose verdict counts, so that checking an older file again hides no failure."""
    runs = [run for delivery in reversed(timeline.charted) for run in delivery.runs]
    return sorted(runs, key=lambda run: run.id != timeline.data_set.standing.id)


def last_checked(timeline: Timeline) -> Run | None:
    return next((run for run in _newest_first(timeline) if run.summary.outcomes), None)


def rules_grid(timeline: Timeline) -> tuple[str, Grid]:
    """The summary, and a line for each rule. Those of the last run that had any come first, failing ones on top."""
    checked = list(_by_rule(_newest_first(timeline)))
    if not checked:
        return "", Grid((), ())
    current = checked[0][1]
    shown = checked[:_RUNS_IN_A_STRIP]
    rows = []
    keys = dict.fromkeys(key for _, outcomes in shown for key in outcomes)
    for key in sorted(
        keys, key=lambda key: (key not in current, key in current and current[key].verdict is Verdict.PASSED)
    ):
        record = [(run, outcomes[key]) for run, outcomes in checked if key in outcomes]
        failing = [run for run, _ in takewhile(lambda pair: pair[1].verdict is Verdict.FAILED, record)]
        state = f"Failing since {run_title(failing[-1])}" if failing else record[0][1].verdict.title()
        strip = Strip(tuple(_mark(run, outcomes.get(key)) for run, outcomes in reversed(shown)))
        rows.append(
            (record[0][1].title, strip, state if key in current else f"Last checked {when(record[0][0].started)}")
        )
    summary = f"{failing_text(checked[0][0].summary.outcomes)} in {run_title(checked[0][0])}"
    return summary, Grid(("Rule", f"Last {counted(len(shown), 'run')}", "Now"), tuple(rows))
