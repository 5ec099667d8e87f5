"""The rows of an open table that meet a condition, as cells to show or to write."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from workbench.conditions import EVERY_ROW
from workbench.conditions.base import row_test
from workbench.conditions.values import Chunk, Values
from workbench.model.conditions import Condition
from workbench.model.control import Cancellation
from workbench.model.selection import PLACE_COLUMNS
from workbench.model.values import Kind
from workbench.model.views import Cell, Datum, Grid
from workbench.sources.arrow import spell_values, spell_whole
from workbench.tables.open_table import OpenTable, RowIds

PAGE_ROWS = 200
_ROWS_AT_ONCE = 2_000


@dataclass(frozen=True)
class Page:
    total: int
    start: int
    grid: Grid


def headings(table: OpenTable) -> tuple[str, ...]:
    """Where a row is in its file comes first."""
    names = [column.name for column in table.origin.columns]
    return tuple(sorted(names, key=lambda name: name not in PLACE_COLUMNS))


def page(table: OpenTable, condition: Condition, start: int) -> Page:
    rows: list[tuple[Cell, ...]] = []
    end = start + PAGE_ROWS
    seen = 0
    for chunk, flags in table.scan(headings(table), condition, limit=end):
        positions = np.flatnonzero(flags)
        rows += _cells(chunk, positions[max(0, start - seen) : max(0, end - seen)], whole=False)
        seen += len(positions)
        if condition == EVERY_ROW and len(rows) == PAGE_ROWS:
            return Page(table.rows, start, Grid(headings(table), tuple(rows)))
    if seen == end:  # the engine may have stopped at the limit
        seen = table.engine.count_where(row_test(condition)) or seen
    return Page(seen, start, Grid(headings(table), tuple(rows)))


def all_rows(table: OpenTable, condition: Condition, cancellation: Cancellation) -> Iterator[tuple[Cell, ...]]:
    """No value is cut short."""
    for chunk, flags in table.scan(headings(table), condition):
        positions = np.flatnonzero(flags)
        for start in range(0, len(positions), _ROWS_AT_ONCE):
            cancellation.check()
            yield from _cells(chunk, positions[start : start + _ROWS_AT_ONCE], whole=True)


def as_written(
    table: OpenTable, condition: Condition, columns: Sequence[str], limit: int | None
) -> Iterator[tuple[RowIds, list[list[Datum]]]]:
    """The first rows, some at a time: their positions if the table is in memory, and their cells by column.

    A text file's values come as that spells them.
    """
    seen = 0
    needed = tuple(dict.fromkeys([*columns, *condition.all_columns()])) or tuple(table.names[:1])
    for chunk, flags in table.scan(needed, condition, limit=limit):
        positions = np.flatnonzero(flags)[: None if limit is None else limit - seen]
        seen += len(positions)
        for start in range(0, len(positions), _ROWS_AT_ONCE):
            table.cancellation.check()
            some = positions[start : start + _ROWS_AT_ONCE]
            yield some, [_written(chunk.values[name], some) for name in columns]


def _cells(chunk: Chunk, positions: RowIds, whole: bool) -> Iterator[tuple[Cell, ...]]:
    spell = spell_whole if whole else spell_values
    columns = [
        [Datum(text, values.column.kind) for text in spell(values.encoded.take(values.encoded.codes[positions]))]
        for values in chunk.values.values()
    ]
    return zip(*columns, strict=True)


def _written(values: Values, positions: RowIds) -> list[Datum]:
    encoded = values.encoded
    source = encoded if encoded.written is None else replace(encoded, values=encoded.written)
    kind = values.column.kind if encoded.written is None else Kind.TEXT
    return [Datum(text, kind) for text in spell_values(source.take(encoded.codes[positions]))]
