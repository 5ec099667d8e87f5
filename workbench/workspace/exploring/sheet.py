"""The selected rows in some order, a stretch at a time, with what is wrong with their cells."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import pyarrow.compute as pc

from workbench.checks.defects import Defect
from workbench.conditions import EVERY_ROW
from workbench.conditions.base import Names, RowTest, row_test
from workbench.conditions.truth import TRUE
from workbench.conditions.values import Chunk, Values
from workbench.model.conditions import Condition
from workbench.model.selection import FILE_COLUMN, LINE_COLUMN
from workbench.model.views import Datum, Grid
from workbench.sources.arrow import to_numpy
from workbench.tables.engine import Order, needs_row_order
from workbench.tables.listing import written_cells
from workbench.tables.memory.column import Ints
from workbench.tables.open_table import OpenTable, RowIds
from workbench.workspace.exploring.counting import rows_meeting

_FIRST_ROWS = 8
_COLUMNS_OF_EVIDENCE = 4
WHOLE_ROW = ""  # in place of a column's name


@dataclass(frozen=True)
class Stretch:
    """`cells` has a list for each column. `defects` goes by a row's place in the stretch and a column's name."""

    lines: list[str]
    cells: dict[str, list[Datum]]
    defects: dict[tuple[int, str], list[Defect]]
    positions: RowIds | None = None  # in a table in memory


def _has_column(table: OpenTable, name: str) -> bool:
    return any(column.name == name for column in table.origin.columns)


def columns_to_show(table: OpenTable, profiled: Sequence[str]) -> Names:
    receipt = table.origin.receipt
    has_files = receipt and receipt.files > 1 and _has_column(table, FILE_COLUMN)
    return *([FILE_COLUMN] if has_files else []), *(name for name in profiled if name in table.names)


def has_lines(table: OpenTable) -> bool:
    receipt = table.origin.receipt
    return bool(receipt and receipt.has_lines) and _has_column(table, LINE_COLUMN)


def first_rows(table: OpenTable, condition: Condition, columns: Sequence[str]) -> Grid:
    """A few rows as evidence: their lines, these columns, and one more to know them by."""
    return first_defects(table, condition, columns, {})[0]


def first_defects(
    table: OpenTable, condition: Condition, columns: Sequence[str], blamed: Mapping[str, RowTest]
) -> tuple[Grid, set[tuple[int, str]]]:
    """Gives the rows of `first_rows`, and the cells at fault by row and heading.

    `blamed` has, for some columns, the test for the rows in which that column is at fault.
    """
    known_by = table.names[: 1 if columns else _COLUMNS_OF_EVIDENCE]
    names = list(dict.fromkeys([*([LINE_COLUMN] if has_lines(table) else []), *columns, *known_by]))
    evaluators = {name: table.resolved(test).bind(table) for name, test in blamed.items()}
    tested = (name for test in (condition, *blamed.values()) for name in test.all_columns())
    rows: list[tuple[Datum, ...]] = []
    at_fault: set[tuple[int, str]] = set()
    for chunk, flags in table.scan(tuple(dict.fromkeys([*names, *tested])), condition, limit=_FIRST_ROWS):
        first = np.flatnonzero(flags)[: _FIRST_ROWS - len(rows)]
        for name, evaluate in evaluators.items():
            at_fault |= {(len(rows) + at, name) for at in np.flatnonzero(evaluate(chunk)[first] == TRUE).tolist()}
        rows += zip(*(written_cells(chunk.values[name], first) for name in names), strict=True)
    return Grid(tuple("Line" if name == LINE_COLUMN else name for name in names), tuple(rows)), at_fault


def ranks(table: OpenTable, name: str) -> Ints:
    """For each of a column's values, its place in their order. In a column of numbers, the words come last."""

    def rank() -> Ints:
        values = table.distinct(name)
        order = to_numpy(pc.sort_indices(values.typed))
        places = np.empty(len(values), np.int32)
        places[order] = np.arange(len(values), dtype=np.int32)
        return places

    return table.remembered(("ranks", name), rank)


def in_order(table: OpenTable, positions: RowIds, order: Order | None) -> RowIds:
    """Rows that are equal keep the order of the source."""
    if order is None:
        return positions
    places = ranks(table, order.column)
    by_code = np.append(len(places) - 1 - places if order.descending else places, len(places)).astype(np.int64)
    # Sorting rank and row as one number is several times faster than argsort.
    keys = by_code[table.distinct(order.column).encoded.codes[positions]] << 32 | positions
    keys.sort()
    return np.asarray(keys & 0xFFFFFFFF)


class MemorySheet:
    """The selected rows of a table in memory, which are quick enough to read while the window paints."""

    def __init__(self, table: OpenTable, positions: RowIds, columns: Names, defects: Sequence[Defect]) -> None:
        self.rows = len(positions)
        self.columns = columns
        self._positions = positions
        self._values = {name: table.distinct(name) for name in columns}
        self._lines = table.distinct(LINE_COLUMN) if has_lines(table) else None
        self._defects = [
            (defect, rows_meeting(table, row_test(defect.link.condition))) for defect in defects if defect.link
        ]

    def stretch(self, start: int, count: int, columns: Sequence[str], whole: bool = False) -> Stretch:
        positions = self._positions[start : start + count]
        numbers = written_cells(self._lines, positions) if self._lines else None
        lines = [cell.text or "" for cell in numbers] if numbers else [str(at + 1) for at in positions.tolist()]
        defects: dict[tuple[int, str], list[Defect]] = {}
        for defect, rows in self._defects:
            if len(rows) and (names := [name for name in defect.columns or [WHOLE_ROW] if not name or name in columns]):
                has_defect = rows[np.searchsorted(rows, positions).clip(max=len(rows) - 1)] == positions
                _note(defects, defect, names, np.flatnonzero(has_defect).tolist())
        cells = {name: written_cells(self._values[name], positions, whole) for name in columns}
        return Stretch(lines, cells, defects, positions)


def _note(
    defects: dict[tuple[int, str], list[Defect]], defect: Defect, names: Sequence[str], rows: Sequence[int]
) -> None:
    for at in rows:
        for name in names:
            defects.setdefault((at, name), []).append(defect)


@dataclass(frozen=True)
class DatabaseSheet:
    """The selected rows of a table in a database, where each stretch takes a statement.

    `tests` has a plain test for each defect that a row shows by itself.
    """

    rows: int
    columns: Names
    condition: RowTest
    order: Order | None
    tests: Mapping[Defect, RowTest]
    _gathered: list[OpenTable] = field(default_factory=list)

    def fetch(self, table: OpenTable, start: int, count: int, whole: bool = False) -> Stretch:
        lines: list[str] = []
        cells: dict[str, list[Datum]] = {name: [] for name in self.columns}
        defects: dict[tuple[int, str], list[Defect]] = {}
        evaluators = {defect: test.bind(table) for defect, test in self.tests.items()}
        for chunk, positions in self._chunks(table, start, count):
            for defect, evaluate in evaluators.items():
                found = np.flatnonzero(evaluate(chunk)[positions] == TRUE) + len(lines)
                _note(defects, defect, defect.columns or [WHOLE_ROW], found.tolist())
            for name, column in cells.items():
                column += written_cells(chunk.values[name], positions, whole)
            numbers = written_cells(chunk.values[LINE_COLUMN], positions) if LINE_COLUMN in chunk.values else None
            first = start + len(lines) + 1
            if numbers:
                lines += [cell.text or "" for cell in numbers]
            else:
                lines += map(str, range(first, first + len(positions)))
        return Stretch(lines, cells, defects)

    def _chunks(self, table: OpenTable, start: int, count: int) -> Iterator[tuple[Chunk, RowIds]]:
        """Rows that the database cannot pick out itself are gathered in memory."""
        rows = next(iter(self._gathered), None) or narrowed(table, self.condition)
        if rows.in_memory:
            self._gathered[:] = [rows]
        tested = (name for test in self.tests.values() for name in test.all_columns())
        names = tuple(dict.fromkeys([*self.columns, *tested, *([LINE_COLUMN] if has_lines(table) else [])]))
        return chunks_in_order(rows, names, self.order, start, count)


def narrowed(table: OpenTable, condition: Condition) -> OpenTable:
    return table if condition == EVERY_ROW else table.subset(condition)


def chunks_in_order(
    table: OpenTable, names: Names, order: Order | None, start: int, count: int
) -> Iterator[tuple[Chunk, RowIds]]:
    """Gives chunks of the table, each with the positions of its wanted rows in their order."""
    if table.in_memory:
        values: dict[str, Values] = {name: table.distinct(name) for name in names}
        yield Chunk(table.rows, values), in_order(table, np.arange(table.rows), order)[start : start + count]
    else:
        yield from ((chunk, np.arange(chunk.rows)) for chunk in table.engine.stretch(names, order, start, count))


def database_sheet(
    table: OpenTable, rows: int, columns: Names, condition: RowTest, order: Order | None, defects: Sequence[Defect]
) -> DatabaseSheet:
    tests = {defect: table.resolved(defect.link.condition) for defect in defects if defect.link}
    by_itself = {defect: test for defect, test in tests.items() if not needs_row_order(test)}
    return DatabaseSheet(rows, columns, table.resolved(condition), order, by_itself)


Sheet = MemorySheet | DatabaseSheet
