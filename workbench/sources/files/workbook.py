"""Sheets of xlsx, xls and ods workbooks, as rows of text in one fixed spelling."""

import re
import zipfile
from functools import lru_cache

from python_calamine import CalamineError, CalamineWorkbook, CellError, PasswordError, SheetTypeEnum, SheetVisibleEnum

from workbench.model.control import WorkbenchError
from workbench.model.names import resolve
from workbench.model.selection import Reading
from workbench.model.values import spell
from workbench.sources.files import limits
from workbench.sources.files.formulas import Uncalculated, find_uncalculated
from workbench.sources.files.layout import HEAD_RECORDS, find_layout
from workbench.sources.files.records import Block, Record
from workbench.sources.paths import DataFile

_CELL_BYTES = 16  # to turn a size in bytes into a number of rows
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?r="([A-Z]+)(\d+)"[^>]*(?<!/)>')


def _open(path: DataFile) -> CalamineWorkbook:
    with path.open("rb") as file:
        if zipfile.is_zipfile(file):
            _check_size(path)
    try:
        with path.open("rb") as file:  # by content, because the extension is often wrong
            return CalamineWorkbook.from_filelike(file)
    except PasswordError:
        raise WorkbenchError(f"{path.name} is protected by a password. Save a copy without one.") from None
    except CalamineError:
        raise WorkbenchError(f"{path.name} is not a readable workbook. If it is an archive, unpack it first.") from None


def _check_size(path: DataFile) -> None:
    """The library holds a sheet as a full rectangle, so one cell in a far corner would take all memory."""
    try:
        with path.open("rb") as file, zipfile.ZipFile(file) as archive:
            if sum(member.file_size for member in archive.infolist()) > limits.WORKBOOK_BYTES:
                limit = limits.WORKBOOK_BYTES // limits.MEGABYTE
                raise WorkbenchError(f"{path.name} unpacks to over {limit:,} MB, the limit. Save the sheet as CSV.")
            for name in archive.namelist():
                if (
                    re.fullmatch(r"xl/worksheets/[^/]+\.xml", name)
                    and (cells := _area(archive, name)) > limits.SHEET_CELLS
                ):
                    raise WorkbenchError(
                        f"A sheet of {path.name} spans {cells:,} cells, and the limit is {limits.SHEET_CELLS:,}. "
                        "Clear any stray cell far below or beside the table."
                    )
    except zipfile.BadZipFile:
        raise WorkbenchError(f"{path.name} is a damaged or incomplete workbook.") from None


def _area(archive: zipfile.ZipFile, name: str) -> int:
    def area(cells: list[tuple[bytes, bytes]]) -> int:
        letters = max((letters for letters, _ in cells), key=lambda text: (len(text), text), default=b"")
        columns = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
        return int(columns * max((int(row) for _, row in cells), default=0))

    with archive.open(name) as sheet:
        chunk = sheet.read(limits.MEGABYTE)
        corners = re.findall(rb'dimension ref="(?:\w+:)?([A-Z]+)(\d+)"', chunk)
        if corners and 1 < area(corners) <= limits.SHEET_CELLS:
            return area(corners)
        corners = []  # the declared size also counts cells that are only formatted
        while chunk:
            if cells := _FILLED_CELL.findall(chunk):
                corners += [max(cells, key=lambda cell: (len(cell[0]), cell[0])), cells[-1]]
            chunk = sheet.read(limits.MEGABYTE)
    return area(corners)


def _stamp(path: DataFile) -> tuple[int, ...]:
    """Changes when the file does. A copy can keep the time of writing, so that alone is not enough."""
    status = path.stat()
    return status.st_mtime_ns, status.st_size, getattr(status, "st_ctime_ns", 0), getattr(status, "st_ino", 0)


@lru_cache(maxsize=1)  # the wizard reads the same sheet again after every change
def _sheet(path: DataFile, stamp: tuple[int, ...], name: str) -> tuple[list[list[str]], set[str]]:
    """Its rows, and those of its stored numbers that have three decimals."""
    stored: set[str] = set()

    def text_of(cell: object) -> str:
        if isinstance(cell, str):
            return cell
        text = cell.value if isinstance(cell, CellError) else spell(cell)
        if text[-4:-3] == ".":
            stored.add(text)
        return text

    with _open(path) as book:
        try:
            sheet = book.get_sheet_by_name(resolve(name, book.sheet_names, "sheet"), load_merged_cells=False)
        except CalamineError as error:
            raise WorkbenchError(f'Sheet "{name}" of {path.name} cannot be read.', str(error)) from None
        if sheet.start is None:
            return [], stored
        # The rows come without the empty columns on their left, which are only a margin.
        rows = [list(map(text_of, row)) for row in sheet.iter_rows(preserve_errors=True)]
        return [row if any(row) else [] for row in rows], stored


def uncalculated_formulas(path: DataFile, name: str) -> Uncalculated:
    return _uncalculated_formulas(path, _stamp(path), name)


@lru_cache(maxsize=1)
def _uncalculated_formulas(path: DataFile, stamp: tuple[int, ...], name: str) -> Uncalculated:
    return find_uncalculated(path, name)


class SheetRows:
    separator = " | "
    has_quotes = False
    spaced = False

    def __init__(self, path: DataFile, name: str) -> None:
        self._rows, self.stored_numbers = _sheet(path, _stamp(path), name)
        self._line = 1

    def head(self, count: int) -> list[Record]:
        rows = self._rows[self._line - 1 : self._line - 1 + count]
        return [Record(line, row) for line, row in enumerate(rows, self._line)]

    def peek(self, size: int, width: int) -> Block:
        records = self.head(max(1, size // (_CELL_BYTES * width)))
        next_line = self._line + len(records)
        return Block.of(records, width, next_line, next_line > len(self._rows))

    def advance(self, line: int) -> None:
        self._line = line


def sheet_names(path: DataFile) -> tuple[list[str], str]:
    """The worksheets, and the first that holds a table rather than a cover page or notes."""
    with _open(path) as book:
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    shown = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible] or names
    filled = {}
    for name in shown if len(shown) > 1 else []:
        head = SheetRows(path, name).head(HEAD_RECORDS)
        if _holds_a_table(head):
            return names, name
        filled[name] = sum(len(record.filled) for record in head)
    return names, max(shown, key=lambda name: filled.get(name, 0), default="")


def _holds_a_table(head: list[Record]) -> bool:
    layout = find_layout(head, Reading())
    if layout is None:
        return False
    broad = [record for record in head if record.line >= layout.first_line and len(record.filled) > 1]
    if len(broad) < 2 or (len(broad) < 6 and 2 * len(broad) < sum(bool(record.filled) for record in head)):
        return False
    # A few lines in two columns are a cover or a list of contents, unless there is nothing better.
    return bool(layout.header) and (len(broad[0].filled) > 2 or len(broad) > (5 if layout.typed else 30))
