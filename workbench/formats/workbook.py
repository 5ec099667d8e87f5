"""Excel workbooks of plain tables, which go on in further sheets if they are too long for one."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, BinaryIO

from workbench.formats.workbook_cells import (
    FORMATS,
    ROWS_TO_SIZE,
    Formats,
    TooLongError,
    opened_book,
    require_room,
    sheet_names,
    write_cell,
)
from workbench.model.views import Cell, display

if TYPE_CHECKING:
    from xlsxwriter import Workbook

SHEET_ROWS = 1_048_576


@dataclass(frozen=True)
class Block:
    headings: Sequence[str]
    rows: Iterable[Sequence[Cell]]


def write(sheets: Iterable[tuple[str, Sequence[Block]]], file: BinaryIO) -> None:
    """Writes each sheet's blocks one under another. What does not fit goes on in a numbered sheet."""
    with opened_book(file) as book:
        formats = {kind: book.add_format(look) for kind, look in FORMATS.items()}
        for name, blocks in sheets:
            _write_sheets(book, name, blocks, formats)


def _write_sheets(book: "Workbook", name: str, blocks: Sequence[Block], formats: Formats) -> None:
    names = sheet_names(name)
    widths: dict[int, int] = {}
    for line, cells, is_heading in _lines(blocks):
        if line == 0:
            sheet = book.add_worksheet(next(names))
            widths.clear()
            if len(blocks) == 1:
                sheet.freeze_panes(1, 0)
                sheet.autofilter(0, 0, SHEET_ROWS - 1, len(cells) - 1)
        if is_heading:
            headings = cells
        for position, cell in enumerate(cells):
            try:
                write_cell(sheet, line, position, cell, {str: formats["heading"]} if is_heading else formats)
            except TooLongError as error:
                raise error.at(sheet, line, display(headings[position])) from None
            if line < ROWS_TO_SIZE and (width := len(display(cell)) + 3) > widths.get(position, 0):
                widths[position] = width
                sheet.set_column(position, position, min(70, width))


def _lines(blocks: Sequence[Block]) -> Iterator[tuple[int, Sequence[Cell], bool]]:
    """Gives each row with its line in a sheet and whether it is a heading. Line 0 starts a new sheet."""
    line = -2
    for block in blocks:
        require_room(block.headings)
        line = line + 2 if line + 3 < SHEET_ROWS else 0
        yield line, block.headings, True
        for row in block.rows:
            if line + 1 == SHEET_ROWS:
                yield (line := 0), block.headings, True
            yield (line := line + 1), row, False
