"""The rows of an open table that meet a condition, as cells to show or to write."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from workbench.conditions.values import Chunk, Values
from workbench.model.conditions import Condition
from workbench.model.control import Cancellation
from workbench.model.selection import PLACE_COLUMNS
from workbench.model.values import Kind
from workbench.model.views import Cell, Datum
from workbench.sources.arrow import spell_values, spell_whole
from workbench.tables.open_table import OpenTable, RowIds

_ROWS_AT_ONCE = 2_000


def headings(table: OpenTable) -> tuple[str, ...]:
    """The names of the table's columns, starting with those that say where a row is in its file."""
    names = [column.name for column in table.origin.columns]
    return tuple(sorted(names, key=lambda name: name not in PLACE_COLUMNS))


def cells_in(chunks: Iterable[tuple[Chunk, RowIds]], cancellation: Cancellation) -> Iterator[tuple[Cell, ...]]:
    """Yields the cells of the given rows of each chunk. No value is cut short."""
    for chunk, positions in chunks:
        for start in range(0, len(positions), _ROWS_AT_ONCE):
            cancellation.check()
            yield from _cells(chunk, positions[start : start + _ROWS_AT_ONCE])


def as_written(
    table: OpenTable, condition: Condition, columns: Sequence[str], limit: int | None
) -> Iterator[tuple[RowIds, list[list[Datum]]]]:
    """The first rows, some at a time: their positions if the table is in memory, and their cells by column.

    A text file's values come as the file spells them.
    """
    seen = 0
    needed = tuple(dict.fromkeys([*columns, *condition.all_columns()])) or tuple(table.names[:1])
    for chunk, flags in table.scan(needed, condition, limit=limit):
        positions = np.flatnonzero(flags)[: None if limit is None else limit - seen]
        seen += len(positions)
        for start in range(0, len(positions), _ROWS_AT_ONCE):
            table.cancellation.check()
            some = positions[start : start + _ROWS_AT_ONCE]
            yield some, [written_cells(chunk.values[name], some) for name in columns]


def _cells(chunk: Chunk, positions: RowIds) -> Iterator[tuple[Cell, ...]]:
    columns = [
        [Datum(text, values.column.kind) for text in spell_whole(values.encoded.take(values.encoded.codes[positions]))]
        for values in chunk.values.values()
    ]
    return zip(*columns, strict=True)


def written_cells(values: Values, positions: RowIds, whole: bool = False) -> list[Datum]:
    encoded = values.encoded
    source = encoded if encoded.written is None else replace(encoded, values=encoded.written)
    kind = values.column.kind if encoded.written is None else Kind.TEXT
    spell = spell_whole if whole else spell_values
    return [Datum(text, kind) for text in spell(source.take(encoded.codes[positions]))]
