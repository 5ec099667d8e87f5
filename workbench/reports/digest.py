"""What a report tells, worked out once: the verdict, the checks in order, the counts, and what changed."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from workbench.catalog.library import score_weights
from workbench.changes.cautions import cautions_about_rows
from workbench.changes.change import Change, Gravity
from workbench.changes.rule_record import without_notable_change, worsened_rules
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
from workbench.workspace.history.comparing import Version, compared, reference_title
from workbench.workspace.history.recognition import dismissed_in
from workbench.workspace.history.timeline import stored_report, timeline_for

# Gives what sets a change's rows apart, in the table at a position and without the hidden columns.
Cause = Callable[[int, Change, Hiding], str]


class State(Enum):
    """How a check stands, the worst first. Each value has the words and the look with which a report shows it."""

    FAILED = "✗ Failed", "failure"
    WARNED = "✗ Failed", "warning"
    UNCHECKED = "? Not checked", "warning"
    UNREAD = "✗ Not read", "warning"
    FAULT = "! Likely fault", "warning"
    CHANGED = "! Changed", "warning"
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
    changed_columns: tuple[str, ...] = ()


@dataclass(frozen=True)
class Changes:
    since: str  # the title of the earlier run, if there is one
    sentences: list[str]
    quotes_masks: bool = False
    serious: tuple[Change, ...] = ()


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

    def __init__(self, report: Report, hiding: Hiding, cause: Cause | None = None) -> None:
        self.report = report
        self.hiding = hiding | report.hiding
        self.has_several = len(report.tables) > 1
        self.judgement = judge(report)
        self._dismissed = [dismissed_in(report, at) for at in range(len(report.tables))]
        self.tallies = [tally_of(*pair) for pair in zip(report.tables, self._dismissed, strict=True)]
        self._cause = cause
        self._changes_by_table = [self._changes(at) for at in range(len(report.tables))]
        lines = (line for at in range(len(report.tables)) for line in self._checks(at))
        self.checks = sorted(lines, key=lambda check: (list(State).index(check.state), -check.weight))
        faults = sum(check.state is State.FAULT for check in self.checks)
        self.headline = headline_of(report, faults, len(self.changes.serious))
        self.weights = score_weights()

    def lead(self, position: int) -> str:
        """What to put before a sentence about one of several tables."""
        return f"{self.report.tables[position].table}: " if self.has_several else ""

    def defects_in(self, position: int, column: str) -> int:
        """Counts the cells with a defect in one column of the table at this position."""
        tally = self.tallies[position]
        return tally.bars[column].defective if tally and column in tally.bars else 0

    def _checks(self, position: int) -> Iterator[CheckLine]:
        table = self.report.tables[position]
        for outcome in table.outcomes:
            severity = "" if outcome.severity is Severity.CRITICAL else f" Its severity is {outcome.severity}."
            remark = (outcome_text(outcome) + severity).strip()
            yield CheckLine(position, self._state_of(outcome), outcome.title, remark, outcome.failing)
        if table.receipt and (rejected := table.receipt.rejected):
            title = f"{counted(rejected, 'record')} could not be read."
            yield CheckLine(position, State.UNREAD, title, table.receipt.sentence(), rejected)
        for finding in table.findings:
            if finding.identity not in self._dismissed[position]:
                state = State.FAULT if finding.is_fault else State.LOOK
                yield CheckLine(position, state, finding.sentence, finding.explanation, finding.rows, finding.weight)
        for change in self._changes_by_table[position].serious:
            cause = self._cause(position, change, self.hiding) if self._cause else ""
            remark = " ".join(filter(None, ["This is a serious change.", change.remark, cause]))
            rows = change.link.rows if change.link else None
            yield CheckLine(position, State.CHANGED, change.sentence, remark, rows, change.size, change.columns)

    def _state_of(self, outcome: Outcome) -> State:
        if outcome.verdict is Verdict.FAILED:
            return State.FAILED if outcome.severity is Severity.CRITICAL else State.WARNED
        if outcome.verdict is Verdict.PASSED and not self.judgement.gaps:
            return State.PASSED
        return State.HOLDS if outcome.verdict in (Verdict.PASSED, Verdict.INCOMPLETE) else State.UNCHECKED

    @cached_property
    def dimensions(self) -> list[Dimension]:
        """The score's dimensions, for all the tables together."""
        by_table = filter(None, map(dimensions, self.report.tables, self._dismissed))
        return [
            Dimension(alike[0].name, alike[0].unit, tuple(part for dimension in alike for part in dimension.parts))
            for alike in zip(*by_table, strict=True)
        ]

    @cached_property
    def changes(self) -> Changes:
        by_table = self._changes_by_table
        sentences = [self.lead(at) + sentence for at, changes in enumerate(by_table) for sentence in changes.sentences]
        since = next((changes.since for changes in by_table if changes.since), "")
        serious = tuple(change for changes in by_table for change in changes.serious)
        return Changes(since, sentences, any(changes.quotes_masks for changes in by_table), serious)

    def _changes(self, position: int) -> Changes:
        """Compares with the run that the window does. As there, only a delivery in the history has serious changes."""
        report = self.report
        with suppress(WorkbenchError):
            timeline = timeline_for(report, position)
            run = timeline and timeline.usual_reference
            if timeline and run and (timeline.own_run or run.started.timestamp() < report.instant):
                old = hidden_alike(stored_report(run.id), report.tables[position], self.hiding)
                new = report.alone(position)
                is_delivery = timeline.own_run is not None and not timeline.own_run.is_look
                changes = compared(Version("", old), Version("", new), timeline if is_delivery else None).changes
                sentences = cautions_about_rows(old, new) + [change.sentence for change in changes]
                if not sentences and worsened_rules(old, new):
                    sentences = [without_notable_change(old, new)]
                serious = tuple(change for change in changes if is_delivery and change.severity is Gravity.SERIOUS)
                quotes_masks = any(change.of_masks for change in changes)
                return Changes(reference_title(timeline, run), sentences, quotes_masks, serious)
        return Changes("", [])
