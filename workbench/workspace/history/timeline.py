"""What a data set's history says: its runs, each rule's record, and figures over time."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import count, pairwise, takewhile
from pathlib import Path

from workbench.catalog.history import History, history
from workbench.catalog.library import score_weights
from workbench.changes.comparison import compare
from workbench.checks.score import score
from workbench.checks.wording import outcome_text
from workbench.model.control import Cancellation, WorkbenchError
from workbench.model.history import DataSet, Figures, Maker, Run, Standing
from workbench.model.names import counted
from workbench.model.report import Report, TableReport
from workbench.model.results import NullRatio, Statistics, ValueDistribution
from workbench.model.rules import Outcome, Verdict
from workbench.model.views import (
    HIDDEN,
    NOT_APPLICABLE,
    NOT_PROFILED,
    Absent,
    Cell,
    Datum,
    Grid,
    Mark,
    Share,
    Strip,
    Trend,
    percent,
)
from workbench.profiles.base import share
from workbench.profiles.statistics import marked
from workbench.profiles.values import distinct_cell
from workbench.profiles.wording import for_the_window
from workbench.workspace import profile_files
from workbench.workspace.history import places
from workbench.workspace.history.recording import identity_of

_RUNS_TO_COMPARE, _RUNS_IN_A_STRIP = 30, 40
_SIGNS = {Standing.PASSED: "✓ ", Standing.FAILED: "✗ ", Standing.ERROR: "? ", Standing.WARNINGS: "! "}
_MAKERS = {Maker.SSIS: "SSIS", Maker.GREAT_EXPECTATIONS: "Great Expectations"}
_NONE = Absent("")


@dataclass(frozen=True)
class Timeline:
    """`runs` are newest first. `own` is the run that it was asked for, if that is recorded."""

    data_set: DataSet
    runs: Sequence[Run]
    columns: Sequence[str]
    own: int | None = None

    def reference(self, baseline: bool) -> Run | None:
        """What to compare the own run with: the pinned baseline, or the profile before it."""
        if baseline:
            return next((run for run in self.runs if run.id == self.data_set.baseline != self.own), None)
        ids = [run.id for run in self.runs]
        earlier = self.runs[ids.index(self.own) + 1 :] if self.own in ids else self.runs
        return next((run for run in earlier if run.summary.profiled), None)


def timeline_of(store: History, data_set: int, own: int | None = None) -> Timeline:
    return Timeline(store.data_sets(data_set)[0], store.runs(data_set), store.columns(data_set), own)


def timeline_for(report: Report, position: int) -> Timeline | None:
    with history() as store:
        own, plan = store.run_with(identity_of(report, position)), report.plan
        place = places.place_of(plan, plan.tables[position]) if plan else places.family_in(report, position)
        data_set = (run := own or store.latest_at(place)) and store.data_set_of(run)
        return timeline_of(store, data_set, own) if data_set else None


def stored_report(run: int) -> Report:
    with history() as store:
        return store.report(run)


def latest_to_show(data_set: DataSet) -> Run:
    with history() as store:
        return next((run for run in store.runs(data_set.id) if run.summary.profiled), data_set.latest)


def report_to_show(run: Run) -> tuple[Report, Path | None]:
    """From its file, so that changes are saved there, if that still holds this run alone. Else the history's copy."""
    stored = stored_report(run.id)
    with suppress(WorkbenchError, OSError):
        saved = profile_files.open_report(run.path)
        if len(saved.tables) == 1 and identity_of(saved, 0) == identity_of(stored, 0):
            return saved, Path(run.path)
    return stored, None


def when(moment: datetime) -> str:
    return f"{moment.astimezone():%Y-%m-%d %H:%M}"


def run_title(run: Run) -> str:
    return f"{run.summary.source}, {when(run.started)}"


def failing_text(outcomes: Sequence[Outcome]) -> str:
    failed = sum(outcome.verdict is Verdict.FAILED for outcome in outcomes)
    unchecked = sum(outcome.verdict in (Verdict.ERROR, Verdict.UNSUPPORTED, Verdict.INCOMPLETE) for outcome in outcomes)
    return f"{failed:,} of {len(outcomes):,} failing" + f", {unchecked:,} not checked" * bool(unchecked)


def verdict_text(run: Run) -> str:
    standing, outcomes = run.summary.standing, run.summary.outcomes
    counts = outcomes and any(outcome.verdict is not Verdict.PASSED for outcome in outcomes)
    word = "Not fully checked" if standing is Standing.ERROR else standing.capitalize()
    return _SIGNS.get(standing, "") + (failing_text(outcomes) if counts else word)


def _measures(run: Run, weights: dict[str, int]) -> tuple[Cell, Cell]:
    total = score(run.summary.portions, weights)
    rows = _NONE if run.summary.rows is None else run.summary.rows
    if total is None:
        return rows, _NONE
    return rows, f"{percent(total)} (partial)" if run.summary.gaps else Share(total, 1, True)


def all_data_sets() -> tuple[list[DataSet], Grid]:
    with history() as store:
        data_sets, weights = store.data_sets(), score_weights()
    rows = [
        (d.name, when(d.latest.started), verdict_text(d.latest), *_measures(d.latest, weights), d.runs)
        for d in data_sets
    ]
    return data_sets, Grid(("Data set", "Last run", "Verdict", "Rows", "Score", "Runs"), tuple(rows))


def runs_grid(timeline: Timeline, changes: dict[int, str]) -> Grid:
    rows, weights = [], score_weights()
    for run in timeline.runs:
        marks = ["baseline"] * (run.id == timeline.data_set.baseline) + ["this profile"] * (run.id == timeline.own)
        marks += ["sample"] * run.summary.sampled + [
            name for maker, name in _MAKERS.items() if run.summary.maker is maker
        ]
        source = run.summary.source + f" ({', '.join(marks)})" * bool(marks)
        remark = for_the_window(run.summary.problem) or changes.get(run.id, "")
        rows.append((when(run.started), source, verdict_text(run), *_measures(run, weights), remark))
    return Grid(("Run", "Source", "Verdict", "Rows", "Score", "Largest change since the run before"), tuple(rows))


def largest_changes(timeline: Timeline, cancellation: Cancellation) -> dict[int, str]:
    """For the latest runs only, since each has to be read whole."""
    profiled = [run for run in timeline.runs if run.summary.profiled][: _RUNS_TO_COMPARE + 1]
    found = {}
    for (run, later), (_, earlier) in pairwise((run, stored_report(run.id)) for run in profiled):
        cancellation.check()
        with suppress(WorkbenchError):
            found[run.id] = next((change.sentence for change in compare(earlier, later)), "No notable change.")
    return found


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
    native = f"\nGreat Expectations: {outcome.native}" * bool(outcome.native)
    return Mark(outcome.verdict, f"{run_title(run)}: {outcome.verdict}. {outcome_text(outcome)}".strip() + native)


def rules_grid(timeline: Timeline) -> tuple[str, Grid]:
    """The summary, and a line for each rule. Those of the last run that had any come first, failing ones on top."""
    checked = list(_by_rule(timeline.runs))
    if not checked:
        return "", Grid((), ())
    current, shown, rows = checked[0][1], checked[:_RUNS_IN_A_STRIP], []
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


def trends(timeline: Timeline, column: str) -> list[Trend]:
    with history() as store:
        figures = store.figures(timeline.data_set.id, column)
    runs, weights = timeline.runs[::-1], score_weights()
    own = [figures.get(run.id, Figures()) for run in runs]
    series: list[tuple[str, Sequence[float | None], bool]] = [
        ("Rows", [run.summary.rows for run in runs], False),
        ("Score", [score(run.summary.portions, weights) for run in runs], True),
        ("Null share", [found.null_share for found in own], True),
        ("Distinct", [found.distinct for found in own], False),
        ("Mean", [found.mean for found in own], False),
    ]
    first, last = runs[0].started, runs[-1].started
    form = "%H:%M" if first.date() == last.date() else "%d %b" if (last - first).days < 365 else "%b %Y"
    days, titles = tuple(format(run.started, form) for run in runs), tuple(map(run_title, runs))
    sampled = tuple(run.summary.sampled for run in runs)
    return [Trend(title, days, titles, tuple(values), sampled, is_share) for title, values, is_share in series]


def statistics_grid(table: TableReport) -> Grid:
    rows = []
    for column in table.columns:
        nulls, values = table.find(NullRatio, column.name), table.find(ValueDistribution, column.name)
        found = table.find(Statistics, column.name) or Statistics(request="", columns=())
        median = next((quantile.value for quantile in found.quantiles if quantile.percent == 50), None)
        measures = (found.minimum, False), (median, True), (found.mean, True), (found.maximum, False)
        absent = HIDDEN if found.hidden else NOT_PROFILED if found.columns else NOT_APPLICABLE
        cells: list[Cell] = [
            absent if text is None else Datum(text, column.measured_kind, derived) for text, derived in measures
        ]
        cells[1:3] = marked(cells[1], found), cells[2] if column.measured_kind.is_number else NOT_APPLICABLE
        null_share = share(nulls.nulls, nulls, table) if nulls else NOT_PROFILED
        rows.append(
            (column.name, column.type_name, null_share, distinct_cell(values) if values else NOT_PROFILED, *cells)
        )
    return Grid(("Column", "Type", "Nulls", "Distinct", "Minimum", "Median", "Mean", "Maximum"), tuple(rows))
