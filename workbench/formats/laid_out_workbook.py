"""Excel workbooks that are laid out for a reader, with titles, wrapped text and marked cells."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, BinaryIO

from workbench.formats.workbook_cells import (
    FORMATS,
    ROWS_TO_SIZE,
    Formats,
    TooLongError,
    opened_book,
    require_room,
    sheet_names,
    write_cell,
    write_text,
)
from workbench.model.views import Cell, Datum, display

if TYPE_CHECKING:
    from xlsxwriter import Workbook
    from xlsxwriter.worksheet import Worksheet


class Look(Enum):
    """How a cell of a `Sheet` stands out. Such a cell is always text."""

    TITLE = auto()
    HEADING = auto()
    LABEL = auto()
    WRAPPED = auto()  # only on a sheet with set widths
    SENTENCE = auto()  # its column may be wider than the others
    MARKED = auto()


_LOOKS: dict[Look, dict[str, Any]] = {
    Look.TITLE: {"bold": True, "font_size": 16},
    Look.HEADING: FORMATS["heading"],
    Look.LABEL: {"bold": True},
    Look.WRAPPED: {"text_wrap": True},
    Look.SENTENCE: {},
    Look.MARKED: {"bg_color": "#FFC7CE", "font_color": "#9C0006", "bold": True},
}
_WIDEST = 40  # characters
_WIDEST_SENTENCE = 75
_LINE_POINTS = 15
_TALLEST_ROW = 409


class Sheet:
    """One sheet of a `Book`, which is written from top to bottom. The sheets may be written in any order."""

    def __init__(self, sheet: "Worksheet", formats: Formats) -> None:
        self._sheet = sheet
        self._formats = formats
        self._widths: dict[int, int] = {}
        self._headings: Sequence[str] = ()
        self._line = 0

    def set_widths(self, widths: Sequence[int]) -> None:
        """Lays the sheet out as a page to read, with these column widths and no grid lines."""
        self._widths = dict(enumerate(widths))
        self._sheet.hide_gridlines(2)

    def start_list(self, headings: Sequence[str], frozen_columns: int) -> None:
        """The headings stay in view and get filters, and the columns are sized by the first rows."""
        require_room(headings)
        self._headings = headings
        self._sheet.freeze_panes(1, frozen_columns)
        self._sheet.repeat_rows(0)
        self.add(headings, dict.fromkeys(range(len(headings)), Look.HEADING))

    def add(self, cells: Sequence[Cell] = (), looks: Mapping[int, Look] | None = None) -> None:
        for position, cell in enumerate(cells):
            try:
                if look := looks.get(position) if looks else None:
                    write_text(self._sheet, self._line, position, _text_of(cell), self._formats[look])
                else:
                    write_cell(self._sheet, self._line, position, cell, self._formats)
            except TooLongError as error:
                heading = self._headings[position] if self._headings else f"column {position + 1}"
                raise error.at(self._sheet, self._line, heading) from None
            if look is Look.WRAPPED:
                self._make_room(_text_of(cell), self._widths[position])
            elif self._headings and self._line < ROWS_TO_SIZE:
                width = min(_WIDEST_SENTENCE if look is Look.SENTENCE else _WIDEST, len(display(cell)) + 4)
                self._widths[position] = max(self._widths.get(position, 0), width)
        self._line += 1

    def add_fact(self, name: str, text: str) -> None:
        """Adds a labelled text that runs across the page."""
        wrapped = self._formats[Look.WRAPPED]
        self._make_room(text, sum(self._widths.values()) - self._widths[0])
        self._sheet.merge_range(self._line, 1, self._line, len(self._widths) - 1, "", wrapped)
        write_text(self._sheet, self._line, 1, text, wrapped)
        self.add((name,), {0: Look.LABEL})

    def _make_room(self, text: str, width: int) -> None:
        """Not every spreadsheet sizes a row to its wrapped text."""
        lines = sum(math.ceil(len(line) / (0.9 * width)) or 1 for line in text.split("\n"))
        self._sheet.set_row(self._line, min(_TALLEST_ROW, _LINE_POINTS * lines + 2))

    def finish(self) -> None:
        for position, width in self._widths.items():
            self._sheet.set_column(position, position, width)
        if self._headings:
            self._sheet.autofilter(0, 0, self._line - 1, len(self._headings) - 1)
        self._sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        self._sheet.set_landscape()
        if sum(self._widths.values()) < 250:
            self._sheet.fit_to_pages(1, 0)


def _text_of(cell: Cell) -> str:
    if isinstance(cell, Datum):
        return cell.text or ""
    return cell if isinstance(cell, str) else display(cell)


class Book:
    """A workbook that is laid out for a reader. It keeps only one row of a sheet in memory."""

    def __init__(self, book: "Workbook") -> None:
        self._book = book
        looks = dict(FORMATS)
        for look, properties in _LOOKS.items():
            looks[look] = {"num_format": "@", **properties}
        self._formats = {kind: book.add_format(look) for kind, look in looks.items()}
        self.sheets: list[Sheet] = []

    def sheet(self, name: str) -> Sheet:
        self.sheets.append(Sheet(self._book.add_worksheet(name), self._formats))
        return self.sheets[-1]


def sheet_name(name: str, ending: str = "") -> str:
    return next(sheet_names(name))[:26].rstrip() + ending


@contextmanager
def book_in(file: BinaryIO) -> Iterator[Book]:
    with opened_book(file, default_format_properties={"valign": "top", "align": "left"}) as raw:
        yield (book := Book(raw))
        for sheet in book.sheets:
            sheet.finish()
