"""From a finding to a fix: what it proposes for each value, and what the user makes of that."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from workbench.checks import inspection
from workbench.checks.findings.columns import texts_of
from workbench.conditions import Flagged, any_of
from workbench.conditions.base import Names, RowTest, row_test
from workbench.conditions.values import Chunk
from workbench.model.control import WorkbenchError
from workbench.model.findings import Finding
from workbench.model.fixes import COPIES, Change, Fix, Reach
from workbench.model.report import TableReport
from workbench.tables.memory.column import Ints
from workbench.tables.open_table import OpenTable, RowIds

# These only respell a value, so they are right for values that the user has not seen, too.
_RESPELLINGS = ("stray-spaces", "garbled", "lost-zeros", "day-numbers", "date-formats", "decimal-marks")
# Here a value is wrong wherever it stands. In the other kinds, the same value may be right in another row or delivery.
_WRONG_VALUES = (
    "placeholder", "variant", "misspelling", "name-and-code", "rare-pattern", "held-as-text", "word-among-values",
    "invalid", "orphans", "units",
)  # fmt: skip
_NOT_ABOUT_VALUES = ("empty-together", "mostly-null", "near-key")
_GUESSES = ("wrong-total",)  # a part may be the wrong cell instead, which only the user can tell
_MOST_LISTED = 10_000  # a fix with more lists only its exceptions


def fixes_for(finding: Finding) -> list[Fix]:
    """A fix for each column that the finding objects to. The fixes have no changes yet."""
    kind = finding.kind
    if kind == COPIES:
        return [Fix(kind)]
    if finding.link is None or kind in _NOT_ABOUT_VALUES:
        return []
    parts = [test.columns for test in finding.link.condition.walk() if isinstance(test, Flagged) and test.kind == kind]
    if not parts and len(finding.columns) == 1:
        parts = [finding.columns]
    fixes = (Fix(kind, columns[-1], _reach_of(kind), spans_columns=len(columns) > 1) for columns in parts)
    return list(dict.fromkeys(fixes))


def _reach_of(kind: str) -> Reach:
    if kind in _RESPELLINGS:
        return Reach.ALL
    return Reach.VALUES if kind in _WRONG_VALUES else Reach.LISTED


def has_suggestions(finding: Finding) -> bool:
    return any(correction.suggested is not None for correction in finding.corrections) and bool(fixes_for(finding))


def sought_among(report: TableReport, table: OpenTable) -> Names:
    """The columns in which the run sought findings."""
    names = [counted.column for counted in report.account.columns] if report.account else table.names
    return tuple(name for name in names if name in table.names)


class Objections:
    """The cells to which a fix's finding objects in an open table, and what it suggests for them."""

    def __init__(self, table: OpenTable, fix: Fix, among: Names) -> None:
        if fix.spans_columns and not table.in_memory:
            raise WorkbenchError(f'The fix "{fix.title}" needs the table in memory. Allow more, or remove that fix.')
        self._column = fix.column
        sought = (
            inspection.across_columns(table, among) if fix.spans_columns else inspection.in_column(table, fix.column)
        )
        self.detections = [
            detection for detection in sought.found if (detection.kind, detection.columns[-1]) == (fix.kind, fix.column)
        ]
        self.condition: RowTest = any_of(*(detection.rows for detection in self.detections))
        self._by_value = {text: meant for detection in self.detections for text, meant in detection.by_value().items()}
        has_gaps = fix.spans_columns or not all(self._by_value.values())
        self._by_row = dict(inspection.hints(table, among, fix.column)) if table.in_memory and has_gaps else {}
        self._by_row |= {
            row: meant
            for detection in self.detections
            for row, meant in detection.by_row().items()
            if meant is not None
        }

    def proposed(self, chunk: Chunk, rows: RowIds) -> tuple[list[Change], Ints]:
        """The different changes that these rows call for, and for each row the position of its change."""
        values = chunk.values[self._column]
        codes, which = np.unique(values.encoded.codes[rows], return_inverse=True)
        texts = texts_of(values, codes)
        suggested = [self._by_value.get(text or "") for text in texts]
        changes = [Change(text, meant, meant) for text, meant in zip(texts, suggested, strict=True)]
        by_row: dict[Change, int] = {}
        for at in np.flatnonzero(np.isin(rows, list(self._by_row))).tolist():
            change = changes[which[at]]
            if not change.suggested:
                meant = self._by_row[int(rows[at])]
                which[at] = by_row.setdefault(Change(change.found, meant, meant, True), len(changes) + len(by_row))
        return [*changes, *by_row], which


@dataclass(frozen=True)
class Proposal:
    """A fix before it is accepted. `changes` has each different one, the commonest first, beside its `cells`."""

    fix: Fix
    changes: tuple[Change, ...]
    cells: tuple[int, ...]

    def accepted(self, chosen: Sequence[Change] | None = None) -> Fix:
        """The fix with the `chosen` changes, which run parallel to `changes`. Those of earlier deliveries stay."""
        fix = self.fix
        listed = {(change.found, change.suggested): change for change in (*fix.changes, *(chosen or self.changes))}
        changes = [change for change in listed.values() if (change.to, change.suggested) != (None, None)]
        if fix.reach is Reach.ALL or len(changes) > _MOST_LISTED:
            return replace(
                fix, reach=Reach.ALL, changes=tuple(change for change in changes if change.to != change.suggested)
            )
        return replace(fix, changes=tuple(changes))


def proposals(table: OpenTable, finding: Finding, among: Names, earlier: Sequence[Fix] = ()) -> list[Proposal]:
    """Proposes the finding's fixes. The user's choices in the `earlier` fixes stand; the rest is as suggested."""
    kept = {fix.key: fix for fix in earlier}
    fixes = [kept.get(fix.key, fix) for fix in fixes_for(finding) if fix.column in table.names]
    return [_proposal(table, finding, fix, among) for fix in fixes]


def _proposal(table: OpenTable, finding: Finding, fix: Fix, among: Names) -> Proposal:
    assert finding.link is not None
    objections = Objections(table, fix, among)
    is_sought_anew = any(isinstance(test, Flagged) and test.kind == fix.kind for test in finding.link.condition.walk())
    condition = objections.condition if objections.detections or is_sought_anew else row_test(finding.link.condition)
    cells = Counter[Change]()
    for chunk, flags in table.scan(tuple(dict.fromkeys([fix.column, *condition.all_columns()])), condition):
        changes, which = objections.proposed(chunk, np.flatnonzero(flags))
        cells.update(dict(zip(changes, np.bincount(which, minlength=len(changes)).tolist(), strict=True)))
    chosen = {(change.found, change.suggested): change for change in fix.changes}
    commonest = sorted((+cells).items(), key=lambda pair: (-pair[1], pair[0].found or ""))
    listed = tuple(chosen.get((change.found, change.suggested), change) for change, _ in commonest)
    return Proposal(fix, listed, tuple(count for _, count in commonest))


def with_every_suggestion(
    table: OpenTable, report: TableReport, dismissed: Sequence[str], earlier: Sequence[Fix]
) -> tuple[Fix, ...]:
    """The `earlier` fixes, and those for every likely fault but a wrong total. No row is left out for them."""
    among = sought_among(report, table)
    fixes = {fix.key: fix for fix in earlier}
    for finding in report.findings:
        if not finding.is_fault or finding.identity in dismissed or finding.kind in _GUESSES:
            continue
        for proposal in proposals(table, finding, among, earlier):
            if any(change.to is not None for change in proposal.changes):
                fixes[proposal.fix.key] = proposal.accepted()
    return tuple(fixes.values())
