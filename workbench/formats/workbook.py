"""Excel workbooks of typed cells. Text stays text: it is never a formula, a link or a number."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum, auto
from itertools import count
from typing import TYPE_CHECKING, Any, BinaryIO

from workbench.model.control import WorkbenchError
from workbench.model.values import Kind, native
from workbench.model.views import Cell, Datum, Share, display
from workbench.sources.temporary import TemporaryFolder

if TYPE_CHECKING:
    from xlsxwriter import Workbook
    from xlsxwriter.format import Format
    from xlsxwriter.worksheet import Worksheet

SHEET_ROWS = 1_048_576
LONGEST_CELL = 32_767
_MOST_COLUMNS = 16_384
_FIRST_DAY = "1900-03-01"  # Excel miscounts earlier ones
_ROWS_TO_SIZE = 200
_Formats = dict[object, "Format"]  # by the keys of `_FORMATS` and `_LOOKS`
_FORMATS: dict[object, dict[str, Any]] = {
    "heading": {"bold": True, "bottom": 1, "bg_color": "#F3F5F8", "num_format": "@"},
    str: {"num_format": "@"},  # or editing the cell would make Excel think again
    int: {"num_format": "#,##0"},
    Share: {"num_format": "0.00%"},
    date: {"num_format": "yyyy-mm-dd"},
    datetime: {"num_format": "yyyy-mm-dd hh:mm:ss"},
    time: {"num_format": "hh:mm:ss"},
    timedelta: {"num_format": "[h]:mm:ss"},
}


class _WholeFloat(float):
    """XlsxWriter would write only 16 of its 17 digits."""

    def __format__(self, spec: str) -> str:
        return float.__repr__(self).removesuffix(".0")


@dataclass(frozen=True)
class Block:
    headings: Sequence[str]
    rows: Iterable[Sequence[Cell]]


class Hours(Datum):
    """A length of time, as its number of hours."""


class _TooLongError(Exception):
    """A text that no cell can hold."""

    def at(self, sheet: "Worksheet", line: int, heading: str) -> WorkbenchError:
        place = f'"{heading[:80]}" in row {line + 1:,} of the sheet {sheet.name}'
        return WorkbenchError(
            f"The value for {place} is too long for a workbook's cell, which holds {LONGEST_CELL:,} characters. "
            "Export these rows as CSV."
        )


@contextmanager
def _opened(file: BinaryIO, **options: object) -> Iterator["Workbook"]:
    import xlsxwriter

    with closing(TemporaryFolder()) as folder:
        options |= {"constant_memory": True, "tmpdir": str(folder.path), "use_zip64": True}
        book = xlsxwriter.Workbook(file, options)
        try:
            yield book
        except BaseException:
            for sheet in book.worksheets():  # closing the book would take long to pack what nobody wants
                sheet.row_data_fh.close()
            raise
        try:
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None  # the OSError, such as a full disk


def write(sheets: Iterable[tuple[str, Sequence[Block]]], file: BinaryIO) -> None:
    """Each sheet has its blocks one under another. What does not fit goes on in a numbered sheet."""
    with _opened(file) as book:
        formats = {kind: book.add_format(look) for kind, look in _FORMATS.items()}
        for name, blocks in sheets:
            _write_sheets(book, name, blocks, formats)


def _write_sheets(book: "Workbook", name: str, blocks: Sequence[Block], formats: _Formats) -> None:
    names = _sheet_names(name)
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
                _write(sheet, line, position, cell, {str: formats["heading"]} if is_heading else formats)
            except _TooLongError as error:
                raise error.at(sheet, line, display(headings[position])) from None
            if line < _ROWS_TO_SIZE and (width := len(display(cell)) + 3) > widths.get(position, 0):
                widths[position] = width
                sheet.set_column(position, position, min(70, width))


def _sheet_names(name: str) -> Iterator[str]:
    stem = re.sub(r"[][:*?/\\']", " ", name)[:27]
    return (f"{stem} {number}" if number > 1 else stem for number in count(1))


def _require_room(headings: Sequence[str]) -> None:
    if len(headings) > _MOST_COLUMNS:
        raise WorkbenchError(f"A sheet holds at most {_MOST_COLUMNS:,} columns. Export these rows as CSV.")


def _lines(blocks: Sequence[Block]) -> Iterator[tuple[int, Sequence[Cell], bool]]:
    """Gives each row with its line in a sheet and whether it is a heading. Line 0 starts a new sheet."""
    line = -2
    for block in blocks:
        _require_room(block.headings)
        line = line + 2 if line + 3 < SHEET_ROWS else 0
        yield line, block.headings, True
        for row in block.rows:
            if line + 1 == SHEET_ROWS:
                yield (line := 0), block.headings, True
            yield (line := line + 1), row, False


def _write(sheet: "Worksheet", line: int, position: int, cell: Cell, formats: _Formats) -> None:
    match cell:
        case Share():
            if cell.ratio is not None:
                sheet.write_number(line, position, cell.ratio, formats[Share])
        case int():
            sheet.write_number(line, position, cell, formats[int])
        case Hours(text=str(text)):
            sheet.write_number(line, position, _WholeFloat(float(text) / 24), formats[timedelta])
        case Datum(text=str(text)):
            if cell.kind.is_number and _fits_a_number_cell(text, cell.kind, cell.derived):
                sheet.write_number(line, position, _WholeFloat(text))
            elif moment := _moment(text, cell.kind):
                sheet.write_datetime(line, position, moment, formats[type(moment)])
            elif cell.kind is Kind.BOOLEAN and text in ("True", "False"):
                sheet.write_boolean(line, position, text == "True")
            else:
                _write_text(sheet, line, position, text, formats[str])
        case Datum():
            pass
        case _:
            _write_text(sheet, line, position, cell if isinstance(cell, str) else display(cell), formats[str])


def _write_text(sheet: "Worksheet", line: int, position: int, text: str, look: "Format") -> None:
    if len(text) > LONGEST_CELL:
        raise _TooLongError
    if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would pass it through as its own markup
        sheet.write_rich_string(line, position, text[0], text[1], text[2:], look)
    else:
        sheet.write_string(line, position, text, look)


def holds_as_a_value(text: str, kind: Kind) -> bool:
    """Whether a cell can hold this number, date or truth whole. Otherwise it is written as text."""
    if kind.is_number:
        return _fits_a_number_cell(text, kind, derived=False)
    return kind is Kind.BOOLEAN or bool(_moment(text, kind))


def _fits_a_number_cell(text: str, kind: Kind, derived: bool) -> bool:
    """A cell holds a float. It has 15 sure digits: enough for a mean, but not for every whole number or decimal."""
    number = native(text, Kind.FLOAT)
    if not isinstance(number, float) or not math.isfinite(number):
        return False
    return kind is Kind.FLOAT or (derived and abs(number) < 1e11) or Decimal(f"{number:.15g}") == Decimal(text)


def _moment(text: str, kind: Kind) -> date | time | None:
    """Returns the date or time to write, or None if Excel would lose its zone or its fractions of a second."""
    if not kind.is_moment or "." in text or (kind is not Kind.TIME and text < _FIRST_DAY):
        return None
    moment = native(text, kind)
    return moment if isinstance(moment, date | time) and not getattr(moment, "tzinfo", None) else None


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
    Look.HEADING: _FORMATS["heading"],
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

    def __init__(self, sheet: "Worksheet", formats: _Formats) -> None:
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
        _require_room(headings)
        self._headings = headings
        self._sheet.freeze_panes(1, frozen_columns)
        self._sheet.repeat_rows(0)
        self.add(headings, dict.fromkeys(range(len(headings)), Look.HEADING))

    def add(self, cells: Sequence[Cell] = (), looks: Mapping[int, Look] | None = None) -> None:
        for position, cell in enumerate(cells):
            try:
                if look := looks.get(position) if looks else None:
                    _write_text(self._sheet, self._line, position, _text_of(cell), self._formats[look])
                else:
                    _write(self._sheet, self._line, position, cell, self._formats)
            except _TooLongError as error:
                heading = self._headings[position] if self._headings else f"column {position + 1}"
                raise error.at(self._sheet, self._line, heading) from None
            if look is Look.WRAPPED:
                self._make_room(_text_of(cell), self._widths[position])
            elif self._headings and self._line < _ROWS_TO_SIZE:
                width = min(_WIDEST_SENTENCE if look is Look.SENTENCE else _WIDEST, len(display(cell)) + 4)
                self._widths[position] = max(self._widths.get(position, 0), width)
        self._line += 1

    def add_fact(self, name: str, text: str) -> None:
        """Adds a labelled text that runs across the page."""
        wrapped = self._formats[Look.WRAPPED]
        self._make_room(text, sum(self._widths.values()) - self._widths[0])
        self._sheet.merge_range(self._line, 1, self._line, len(self._widths) - 1, "", wrapped)
        _write_text(self._sheet, self._line, 1, text, wrapped)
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
    """A workbook that is laid out for a reader. Like `write`, it keeps only one row of a sheet in memory."""

    def __init__(self, book: "Workbook") -> None:
        self._book = book
        looks = dict(_FORMATS)
        for look, properties in _LOOKS.items():
            looks[look] = {"num_format": "@", **properties}
        self._formats = {kind: book.add_format(look) for kind, look in looks.items()}
        self.sheets: list[Sheet] = []

    def sheet(self, name: str) -> Sheet:
        self.sheets.append(Sheet(self._book.add_worksheet(name), self._formats))
        return self.sheets[-1]


def sheet_name(name: str, ending: str = "") -> str:
    return next(_sheet_names(name))[:26].rstrip() + ending


@contextmanager
def book_in(file: BinaryIO) -> Iterator[Book]:
    with _opened(file, default_format_properties={"valign": "top", "align": "left"}) as raw:
        yield (book := Book(raw))
        for sheet in book.sheets:
            sheet.finish()
