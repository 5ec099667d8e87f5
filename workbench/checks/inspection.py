"""Seeking the findings in an open table, once. A finding's rows and suggestions are looked up here later."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from workbench.checks.findings import ACROSS_COLUMNS, IN_A_COLUMN
from workbench.checks.findings.base import Detection
from workbench.checks.findings.cells import Cells
from workbench.checks.findings.columns import Columns, Hint
from workbench.conditions import AnyOf, Flagged
from workbench.conditions.base import Names, RowTest
from workbench.conditions.measuring import Gauge, Scale
from workbench.model.control import WorkbenchError
from workbench.profiles.hygiene import can_have_faults
from workbench.tables.open_table import OpenTable, RowIds


@dataclass(frozen=True)
class InColumn:
    found: tuple[Detection, ...]
    gauge: Gauge | None


@dataclass(frozen=True)
class AcrossColumns:
    found: tuple[Detection, ...]
    hints: dict[str, list[Hint]]


def rehearse(table: OpenTable, name: str) -> None:
    """Asks what every column is asked, so that a cluster can answer for all of them at once."""
    cells = Cells(table, name)
    if can_have_faults(cells.column):
        for scale in Scale:
            cells.ladder(scale)


def in_column(table: OpenTable, name: str) -> InColumn:
    def seek() -> InColumn:
        cells = Cells(table, name)
        if not cells.filled or not can_have_faults(cells.column):
            return InColumn((), None)
        return InColumn(tuple(found for find in IN_A_COLUMN for found in find(cells)), cells.gauge)

    return table.remembered(("findings in", name), seek)


def across_columns(table: OpenTable, names: Names) -> AcrossColumns:
    def seek() -> AcrossColumns:
        if not table.in_memory:
            raise WorkbenchError("Findings across columns need the table in memory, and it is counted by SQL.")
        each = {name: in_column(table, name) for name in names}
        found = {name: sought.found for name, sought in each.items()}
        columns = Columns(table, found, {name: sought.gauge for name, sought in each.items()})
        detections = tuple(detection for find in ACROSS_COLUMNS for detection in find(columns)) if table.rows else ()
        return AcrossColumns(detections, columns.hints)

    return table.remembered(("findings across", names), seek)


def _detections(table: OpenTable, kind: str, columns: Names, among: Names) -> list[Detection]:
    sought = in_column(table, columns[0]) if len(columns) == 1 else across_columns(table, among or tuple(table.names))
    return [detection for detection in sought.found if (detection.kind, detection.columns) == (kind, columns)]


def flagged_rows(table: OpenTable, kind: str, columns: Names, among: Names) -> RowTest:
    found = _detections(table, kind, columns, among)
    return found[0].rows if found else AnyOf()


def suggestions(
    table: OpenTable, column: str, texts: Sequence[str | None], rows: RowIds, among: Names | None
) -> list[str | None]:
    """What these cells should hold: None where that is not known, and "" for an empty cell.

    `rows` are their positions in a table in memory. With `among`, those other columns have a say too.
    """
    by_value = table.remembered(("mended", column), partial(_by_value, table, column))
    mended = [by_value.get(text or "") for text in texts]
    if among is None or not table.in_memory:
        return mended
    by_row = hints(table, among, column)
    return [meant or by_row.get(row, meant) for meant, row in zip(mended, rows.tolist(), strict=True)]


def guesses(table: OpenTable, finding: Flagged, texts: Sequence[str | None], rows: RowIds) -> list[str | None]:
    """What a finding that is only worth a look suggests for its own cells. `suggestions` heeds only likely faults."""

    def seek() -> tuple[dict[str, str | None], dict[int, str | None]]:
        found = _detections(table, finding.kind, finding.columns, finding.among)
        doubt = next((detection for detection in found if not detection.is_fault), None)
        return (doubt.by_value(), doubt.by_row()) if doubt else ({}, {})

    by_value, by_row = table.remembered(("guesses", finding), seek)
    return [by_row.get(row, by_value.get(text or "")) for text, row in zip(texts, rows.tolist(), strict=True)]


def _by_value(table: OpenTable, column: str) -> dict[str, str | None]:
    """A value may need several mends: "texas " is trimmed, then "texas" becomes "Texas", and that "TX"."""
    mended: dict[str, str | None] = {}
    for detection in reversed(in_column(table, column).found):
        if detection.is_fault and detection.mend and detection.texts:
            mended |= {text: meant and mended.get(meant, meant) for text, meant in detection.by_value().items()}
    return mended


def hints(table: OpenTable, among: Names, column: str) -> dict[int, str]:
    """What the other columns say that this one should hold, by a row's position in a table in memory."""
    return table.remembered(("hints", among, column), partial(_by_row, table, among, column))


def _by_row(table: OpenTable, among: Names, column: str) -> dict[int, str]:
    by_row: dict[int, str] = {}
    for hint in reversed(across_columns(table, among or tuple(table.names)).hints.get(column, [])):  # the first wins
        by_row |= {row: text for row, text in zip(hint.rows.tolist(), hint.texts, strict=True) if text is not None}
    return by_row
