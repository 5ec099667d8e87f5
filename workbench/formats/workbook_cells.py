"""Writing typed cells into an Excel workbook. Text stays text: it is never a formula, a link or a number."""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import date, datetime, time, timedelta
from decimal import Decimal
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

LONGEST_CELL = 32_767
_MOST_COLUMNS = 16_384
_FIRST_DAY = "1900-03-01"  # Excel miscounts earlier ones
ROWS_TO_SIZE = 200
Formats = dict[object, "Format"]  # by the keys of `FORMATS`, and by any that a caller adds
FORMATS: dict[object, dict[str, Any]] = {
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


class Hours(Datum):
    """A length of time, as its number of hours."""


class TooLongError(Exception):
    """A text that no cell can hold."""

    def at(self, sheet: "Worksheet", line: int, heading: str) -> WorkbenchError:
        place = f'"{heading[:80]}" in row {line + 1:,} of the sheet {sheet.name}'
        return WorkbenchError(
            f"The value for {place} is too long for a workbook's cell, which holds {LONGEST_CELL:,} characters. "
            "Export these rows as CSV."
        )


@contextmanager
def opened_book(file: BinaryIO, **options: object) -> Iterator["Workbook"]:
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


def sheet_names(name: str) -> Iterator[str]:
    stem = re.sub(r"[][:*?/\\']", " ", name)[:27]
    return (f"{stem} {number}" if number > 1 else stem for number in count(1))


def require_room(headings: Sequence[str]) -> None:
    if len(headings) > _MOST_COLUMNS:
        raise WorkbenchError(f"A sheet holds at most {_MOST_COLUMNS:,} columns. Export these rows as CSV.")


def write_cell(sheet: "Worksheet", line: int, position: int, cell: Cell, formats: Formats) -> None:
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
                write_text(sheet, line, position, text, formats[str])
        case Datum():
            pass
        case _:
            write_text(sheet, line, position, cell if isinstance(cell, str) else display(cell), formats[str])


def write_text(sheet: "Worksheet", line: int, position: int, text: str, look: "Format") -> None:
    if len(text) > LONGEST_CELL:
        raise TooLongError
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
