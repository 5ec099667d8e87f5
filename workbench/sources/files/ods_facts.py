"""What the library leaves out of an ods workbook, found in the workbook's own XML."""

import re
import zipfile

from lxml import etree

from workbench.sources.files.sheet_facts import Merge, SheetFacts
from workbench.sources.files.sheet_xml import whole_rows

CONTENT = "content.xml"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"
_SIGNS = (b":formula=", b"-rows-spanned=", b":visibility=")
_LONG_REPEAT = re.compile(rb"""-repeated=["']\d{4}""")
_MOST_COLUMNS = 16_384


def ods_facts(archive: zipfile.ZipFile) -> dict[str, SheetFacts]:
    """The facts about each sheet, by its name. Parsing is slow, so a workbook with no sign of needing it gives none."""
    with archive.open(CONTENT) as xml:
        if not any(_needs_parsing(rows) for rows in whole_rows(xml)):
            return {}
    sheets: dict[str, SheetFacts] = {}
    facts = SheetFacts()
    line = 1
    tags = (f"{_TABLE}table", f"{_TABLE}table-row")
    with archive.open(CONTENT) as xml:
        for event, element in etree.iterparse(xml, ("start", "end"), tag=tags, recover=True, resolve_entities=False):
            if event == "start" and element.tag == f"{_TABLE}table":
                facts = sheets.setdefault(element.get(f"{_TABLE}name", ""), SheetFacts())
                line = 1
            elif event == "end" and element.tag == f"{_TABLE}table-row":
                lines = range(line, line + _count(element, "number-rows-repeated"))
                _look_at_row(facts, element, lines)
                line = lines.stop
                element.clear()
    return sheets


def _needs_parsing(rows: bytes) -> bool:
    return any(sign in rows for sign in _SIGNS) or _LONG_REPEAT.search(rows) is not None


def _count(element: etree._Element, attribute: str) -> int:
    text = element.get(_TABLE + attribute, "")
    return int(text) if text.isdecimal() else 1


def _look_at_row(facts: SheetFacts, row: etree._Element, lines: range) -> None:
    if row.get(f"{_TABLE}visibility") in ("collapse", "filter"):
        facts.hidden_rows.append(lines)
    column = 1
    is_filled = False
    for cell in row:
        repeats = _count(cell, "number-columns-repeated")
        # An empty text is saved as a paragraph, which may come without a type.
        if cell.get(_VALUE_TYPE) or cell.find("{*}p") is not None:
            is_filled = True
            facts.extent.columns.update(range(column, column + min(repeats, _MOST_COLUMNS)))
            if (height := _count(cell, "number-rows-spanned")) > 1:
                facts.merges.append(Merge(column, lines.start, lines.start + height - 1))
        elif cell.get(f"{_TABLE}formula"):
            facts.uncalculated.add(lines.start, len(lines) * repeats)
        column += repeats
    if is_filled:
        facts.extent.rows += len(lines)
        facts.extent.last_row = lines.stop - 1
