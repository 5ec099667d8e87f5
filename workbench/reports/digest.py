"""What a report tells, worked out once: the verdict, the checks in order, the counts, and what changed."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from workbench.catalog.library import score_weights
from workbench.changes.cautions import cautions_about_rows
from workbench.changes.comparison import compare
from workbench.changes.rule_record import without_notable_change, worsened_rules
from workbench.changes.timeline import run_title
from workbench.checks.account import tally_of
from workbench.checks.headline import headline_of
from workbench.checks.score import Dimension, dimensions, score
from workbench.checks.verdict import judge
from workbench.checks.wording import outcome_text
from workbench.model.control import WorkbenchError
from workbench.model.names import counted
from workbench.model.plan import Hiding
from workbench.model.report import Report
from workbench.model.rules import Outcome, Severity, Verdict
from workbench.model.views import NOT_PROFILED, Cell, Share
from workbench.workspace.hiding import hidden_alike
from workbench.workspace.history.recognition import dismissed_in
from workbench.workspace.history.recording import alone
from workbench.workspace.history.timeline import stored_report, timeline_for


class State(Enum):
    """Of a check, the worst first: its words and its look."""

    FAILED = "✗ Failed", "failure"
    WARNED = "✗ Failed", "warning"
    UNCHECKED = "? Not checked", "warning"
    UNREAD = "✗ Not read", "warning"
    FAULT = "! Likely fault", "warning"
    LOOK = "Worth a look", "muted"
    HOLDS = "Holds so far", "muted"  # where the run has a gap
    PASSED = "✓ Passed", "pass"

    @property
    def needs_attention(self) -> bool:
        return self not in (State.HOLDS, State.PASSED)


@dataclass(frozen=True)
class CheckLine:
    position: int  # of its table
    state: State
    title: str
    remark: str = ""
    rows: int | None = None
    weight: float = 0


@dataclass(frozen=True)
class Changes:
    since: str  # the title of the earlier run, if there is one
    sentences: list[str]
    quotes_masks: bool = False


def title_of(report: Report) -> str:
    if len(report.tables) == 1:
        origin = report.origin(report.tables[0])
    else:
        origin = report.plan.source.name if report.plan else counted(len(report.tables), "table")
    return f"{report.plan.name}: {origin}" if report.plan and report.plan.name else origin


def score_cell(report: Report, position: int) -> Cell:
    total = score(dimensions(report.tables[position], dismissed_in(report, position)), score_weights())
    return NOT_PROFILED if total is None else Share(total, 1, True)


class Digest:
    """`report` has its values hidden already. `hiding` keeps them out of the earlier run too."""

    def __init__(self, report: Report, hiding: Hiding) -> None:
        self.report = report
        self.hiding = hiding | report.hiding
        self.has_several = len(report.tables) > 1
        self.judgement = judge(report)
        self._dismissed = [dismissed_in(report, at) for at in range(len(report.tables))]
        self.tallies = [tally_of(*pair) for pair in zip(report.tables, self._dismissed, strict=True)]
        lines = (line for at in range(len(report.tables)) for line in self._checks(at))
        self.checks = sorted(lines, key=lambda own: (list(State).index(own.state), -own.weight))
        self.headline = headline_of(report, sum(own.state is State.FAULT for own in self.checks))
        self.weights = score_weights()

    def lead(self, position: int) -> str:
        """What to put before a sentence about one of several tables."""
        return f"{self.report.tables[position].table}: " if self.has_several else ""

    def _checks(self, position: int) -> Iterator[CheckLine]:
        table = self.report.tables[position]
        for outcome in table.outcomes:
            severity = "" if outcome.severity is Severity.CRITICAL else f" Its severity is {outcome.severity}."
            remark = (outcome_text(outcome) + severity).strip()
            yield CheckLine(position, self._state_of(outcome), outcome.title, remark, outcome.failing)
        if table.receipt and (rejected := table.receipt.rejected):
            title = f"{counted(rejected, 'record')} could not be read."
            yield CheckLine(position, State.UNREAD, title, table.receipt.sentence(), rejected)
        for own in table.findings:
            if own.identity not in self._dismissed[position]:
                state = State.FAULT if own.is_fault else State.LOOK
                yield CheckLine(position, state, own.sentence, own.explanation, own.rows, own.weight)

    def _state_of(self, outcome: Outcome) -> State:
        if outcome.verdict is Verdict.FAILED:
            return State.FAILED if outcome.severity is Severity.CRITICAL else State.WARNED
        if outcome.verdict is Verdict.PASSED and not self.judgement.gaps:
            return State.PASSED
        return State.HOLDS if outcome.verdict in (Verdict.PASSED, Verdict.INCOMPLETE) else State.UNCHECKED

    @cached_property
    def dimensions(self) -> list[Dimension]:
        """Of all the tables together."""
        each = [own for pair in zip(self.report.tables, self._dismissed, strict=True) if (own := dimensions(*pair))]
        return [
            Dimension(same[0].name, same[0].unit, tuple(part for found in same for part in found.parts))
            for same in zip(*each, strict=True)
        ]

    @cached_property
    def changes(self) -> Changes:
        each = [self._changes(at) for at in range(len(self.report.tables))]
        sentences = [self.lead(at) + sentence for at, own in enumerate(each) for sentence in own.sentences]
        since = next((own.since for own in each if own.since), "")
        return Changes(since, sentences, any(own.quotes_masks for own in each))

    def _changes(self, position: int) -> Changes:
        report = self.report
        with suppress(WorkbenchError):
            timeline = timeline_for(report, position)
            others = (r for r in timeline.deliveries if r.id != timeline.own and r.summary.profiled) if timeline else ()
            if run := next((run for run in others if run.started.timestamp() < report.instant), None):
                old = hidden_alike(stored_report(run.id), report.tables[position], self.hiding)
                new = alone(report, position)
                changes = compare(old, new)
                sentences = cautions_about_rows(old, new) + [change.sentence for change in changes]
                if not sentences and worsened_rules(old, new):
                    sentences = [without_notable_change(old, new)]
                return Changes(run_title(run), sentences, any(change.of_masks for change in changes))
        return Changes("", [])
