"""The start of a file as it stands, with its line numbers, for the user to point at the header."""

import io
from itertools import islice

from workbench.model.control import WorkbenchError
from workbench.model.receipt import FIXED_WIDTH, Receipt
from workbench.sources.base import RawLines
from workbench.sources.files.decoding import TextStream
from workbench.sources.files.sheet_facts import column_letters
from workbench.sources.paths import DataFile

_MOST_LINES = 500
_MOST_CELLS = 50
_MOST_CHARACTERS = 500
_FORMATS_WITH_LINES = ("text", FIXED_WIDTH)


def raw_lines(path: DataFile, sheet: str, receipt: Receipt) -> RawLines | None:
    """The file's first lines, or None for a format whose header is not on a line, such as JSON."""
    if receipt.format == "workbook":
        return _of_sheet(path, sheet)
    return _of_text(path, receipt.encoding) if receipt.format in _FORMATS_WITH_LINES else None


def _of_sheet(path: DataFile, name: str) -> RawLines:
    from workbench.sources.files.workbook import read_sheet

    sheet = read_sheet(path, name)
    rows = sheet.rows[:_MOST_LINES]
    width = min(_MOST_CELLS, max(map(len, rows), default=0))
    letters = tuple(column_letters(sheet.first_column + position) for position in range(width))
    return RawLines(letters, tuple(tuple(row[:width] or [""] * width) for row in rows))


def _of_text(path: DataFile, encoding: str) -> RawLines | None:
    try:
        with TextStream(path, encoding) as stream:
            start = stream.read(lambda: 1).decode()
    except WorkbenchError:
        return None  # reading the whole file names the line that is at fault
    lines = islice(io.StringIO(start, newline=None), _MOST_LINES)
    return RawLines(("Text",), tuple((line.rstrip("\n")[:_MOST_CHARACTERS],) for line in lines))
