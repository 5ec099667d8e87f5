"""Rows for a spreadsheet to open or paste. Text never becomes a formula."""

import codecs
import csv
import html
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import BinaryIO

from workbench.model.views import Cell, Datum, spreadsheet_text

_AS_TEXT = r""" style="mso-number-format:'\@';white-space:pre-wrap" sdnum="1033;0;@" """  # for Excel and LibreOffice


def _lines(headings: Sequence[str], rows: Iterable[Sequence[Cell]]) -> Iterator[Iterable[str]]:
    return (map(spreadsheet_text, row) for row in chain([headings], rows))


def to_text(headings: Sequence[str], rows: Iterable[Sequence[Cell]], separator: str, ending: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=ending).writerows(_lines(headings, rows))
    return text.getvalue()


def write_csv(headings: Sequence[str], rows: Iterable[Sequence[Cell]], file: BinaryIO) -> None:
    text = codecs.getwriter("utf-8-sig")(file)  # without the mark, Excel assumes a code page
    csv.writer(text).writerows(_lines(headings, rows))


def to_html(headings: Sequence[str], rows: Iterable[Sequence[Cell]]) -> str:
    """Spreadsheets paste this in preference to plain text, and only here can 00530 be marked as text."""

    def marked(cell: Cell) -> str:
        is_text = isinstance(cell, str) or (isinstance(cell, Datum) and not cell.kind.is_number)
        return f"<td{_AS_TEXT if is_text else ''}>{html.escape(spreadsheet_text(cell))}</td>"

    lines = "".join(f"<tr>{''.join(map(marked, row))}</tr>" for row in (headings, *rows))
    return f'<meta charset="utf-8"><table>{lines}</table>'
