"""Copying the grid's cells to the clipboard, and turning them into chips."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from workbench.conditions import AnyOf, Contains, IsNull, OneOf
from workbench.conditions.base import RowTest
from workbench.formats import delimited_text
from workbench.model.control import WorkbenchError
from workbench.model.report import Column
from workbench.model.values import Kind
from workbench.model.views import Datum, visible
from workbench.tables.open_table import OpenTable
from workbench.workspace.exploring.selection import Chip
from workbench.workspace.exploring.sheet import MemorySheet, Sheet

_MOST_CELLS = 5_000_000
_MOST_CELLS_AS_HTML = 100_000
_ROWS_AT_ONCE = 5_000


@dataclass(frozen=True)
class Copy:
    rows: int
    text: str
    html: str  # this keeps 00530 as text in a spreadsheet; it is empty for a large copy


def copy_of(sheet: Sheet, table: OpenTable, spans: Sequence[tuple[int, int]], names: Sequence[str]) -> Copy:
    """Copies these columns of the rows from each start up to its end. A single cell has no heading."""
    merged = list(_merged(spans))
    count = sum(end - start for start, end in merged)
    if count * len(names) > _MOST_CELLS:
        raise WorkbenchError(f"The clipboard takes at most {_MOST_CELLS:,} cells. Use Export rows for more.")
    numbers = {name for name in names if name in table.names and table.column(name).kind.is_number}
    rows = []
    for start, end in merged:
        step = _ROWS_AT_ONCE if isinstance(sheet, MemorySheet) else end - start or 1
        for first in range(start, end, step):
            table.cancellation.check()
            size = min(step, end - first)
            if isinstance(sheet, MemorySheet):
                cells = sheet.stretch(first, size, names, whole=True).cells
            else:
                cells = sheet.fetch(table, first, size, whole=True).cells
            for name in numbers:
                cells[name] = [Datum(cell.text, Kind.DECIMAL) for cell in cells[name]]
            columns = [cells[name] for name in names]
            rows += list(zip(*columns, strict=True))
    if len(rows) * len(names) == 1:
        return Copy(1, delimited_text.to_text([], rows, "\t", "\n").strip("\n"), "")
    html = delimited_text.to_html(names, rows) if count * len(names) <= _MOST_CELLS_AS_HTML else ""
    return Copy(len(rows), delimited_text.to_text(names, rows, "\t", "\n"), html)


def _merged(spans: Sequence[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    reached = 0
    for start, end in sorted(spans):
        if end > reached:
            yield max(start, reached), end
            reached = end


def chip_for_cell(column: Column, cell: Datum) -> Chip:
    if cell.text is None:
        return Chip(IsNull(column.name), f"{column.name} is null", f"values {column.name}")
    test = OneOf(column.name, (cell.text,), as_written=column.has_text, as_reported=not column.has_text)
    return Chip(test, f"{column.name} is {visible(cell.text)[:80]}", f"values {column.name}")


def chip_for_search(columns: Sequence[Column], text: str) -> Chip:
    """Looks for the text in any part of any cell, in any letter case.

    Numbers and dates are searched only for a text that has a digit.
    """
    pattern = re.sub(r"[\\^$.|?*+()\[\]{}]", r"\\\g<0>", text)
    has_digit = any(letter.isdigit() for letter in text)
    searched = [
        column
        for column in columns
        if column.has_text or has_digit or not (column.kind.is_number or column.kind.is_moment)
    ]
    tests: list[RowTest] = [
        Contains(column.name, pattern, ignore_case=True) for column in searched if column.kind is not Kind.NESTED
    ]
    return Chip(AnyOf(tuple(tests)), f'a cell has "{visible(text)[:80]}"', "search", searched=text)
