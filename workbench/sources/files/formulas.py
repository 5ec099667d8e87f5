"""Formulas that a program wrote into a workbook, and that no spreadsheet has calculated since.

The library reads such a cell as empty, so they are looked for in the workbook's own XML. In an xls file every formula
has a result.
"""

import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import IO

from lxml import etree

from workbench.model.names import resolve
from workbench.model.receipt import MOST_LINES
from workbench.sources.files import limits
from workbench.sources.paths import DataFile

# A tag may have a prefix, as in <x:f>.
_FORMULA_TAG = rb"<(?:\w+:)?f(?:\s[^>]*)?(?:/>|>[^<]*</(?:\w+:)?f>)\s*"
_CELL_END = rb"\s*</(?:\w+:)?c>"
_WITHOUT_RESULT = re.compile(_FORMULA_TAG + rb"(?P<empty><(?:\w+:)?v(?:\s[^>]*)?(?:/>|></(?:\w+:)?v>))?" + _CELL_END)
_WITH_ZERO = re.compile(_FORMULA_TAG + rb"<(?:\w+:)?v>0</(?:\w+:)?v>")
_WITH_OTHER_RESULT = re.compile(_FORMULA_TAG + rb"<(?:\w+:)?v(?:\s[^>]*)?(?<!/)>(?!0?<)")
_HOLDS_TEXT = re.compile(rb"""\st=["']str["']""")
_ROW_NUMBER = re.compile(rb"""\sr=["'][A-Z]+(\d+)""")
_ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ODS_VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"


@dataclass
class Uncalculated:
    count: int = 0
    lines: list[int] = field(default_factory=list)  # the first of those that have any

    def add(self, line: int, count: int = 1) -> None:
        self.count += count
        if len(self.lines) < MOST_LINES and line not in self.lines[-1:]:
            self.lines.append(line)


def find_uncalculated(path: DataFile, sheet: str) -> Uncalculated:
    with path.open("rb") as file:
        if not zipfile.is_zipfile(file):
            return Uncalculated()
        with zipfile.ZipFile(file) as archive:
            members = {name.replace("\\", "/").lower(): name for name in archive.namelist()}
            if "content.xml" in members:
                return _in_ods(archive, members["content.xml"], sheet)
            book = next((name for name in members if PurePosixPath(name).name == "workbook.xml"), None)
            return _in_xlsx(archive, members, PurePosixPath(book), sheet) if book else Uncalculated()


def _in_xlsx(archive: zipfile.ZipFile, members: dict[str, str], book: PurePosixPath, sheet: str) -> Uncalculated:
    contents = _parsed(archive.read(members[str(book)]))
    links = _parsed(archive.read(members[str(book.parent / "_rels" / "workbook.xml.rels")]))
    entries = {entry.get("name", ""): entry for entry in contents.iterfind("{*}sheets/{*}sheet")}
    entry = entries[resolve(sheet, list(entries), "sheet")]
    link_id = next(value for name, value in entry.items() if name.endswith(("}id", ":id")))
    target = next(link.get("Target", "") for link in links if link.get("Id") == link_id).lower().lstrip("/")
    settings = contents.find("{*}calcPr")
    awaits_calculation = settings is not None and settings.get("fullCalcOnLoad") in ("1", "true")
    with archive.open(members.get(str(book.parent / target)) or members[target]) as xml:
        return _in_xlsx_sheet(xml, awaits_calculation)


def _parsed(xml: bytes) -> etree._Element:
    """Parses a part of the workbook as leniently as the library does, which has already read it."""
    return etree.fromstring(xml.lstrip(), etree.XMLParser(recover=True, resolve_entities=False))


def _in_xlsx_sheet(xml: IO[bytes], awaits_calculation: bool) -> Uncalculated:
    """XlsxWriter saves 0 for a result that it does not know. That shows only if no formula has another result."""
    missing = Uncalculated()
    zeros = Uncalculated()
    zeros_stand_in = awaits_calculation
    for rows in _whole_rows(xml):
        if b"<f" not in rows and b":f" not in rows:
            continue
        for found in _WITHOUT_RESULT.finditer(rows):
            tag = _cell_tag(rows, found.start())
            if not (found["empty"] and _HOLDS_TEXT.search(tag)):  # an empty text is a result
                missing.add(_line_of(tag))
        zeros_stand_in = zeros_stand_in and not _WITH_OTHER_RESULT.search(rows)
        if zeros_stand_in:
            for found in _WITH_ZERO.finditer(rows):
                zeros.add(_line_of(_cell_tag(rows, found.start())))
    if zeros_stand_in:
        return Uncalculated(missing.count + zeros.count, sorted({*missing.lines, *zeros.lines})[:MOST_LINES])
    return missing


def _whole_rows(xml: IO[bytes]) -> Iterator[bytes]:
    """The XML in stretches that cut no row in two."""
    rest = b""
    while chunk := xml.read(limits.MEGABYTE):
        rows, end_tag, rest = (rest + chunk).rpartition(b"row>")
        yield rows + end_tag


def _cell_tag(rows: bytes, formula_start: int) -> bytes:
    return rows[rows.rfind(b"<", 0, formula_start) : formula_start]


def _line_of(cell_tag: bytes) -> int:
    """A cell need not say where it is; the search for it then starts on line 1."""
    found = _ROW_NUMBER.search(cell_tag)
    return int(found[1]) if found else 1


def _in_ods(archive: zipfile.ZipFile, member: str, sheet: str) -> Uncalculated:
    missing = Uncalculated()
    with archive.open(member) as xml:
        if not any(b":formula=" in rows for rows in _whole_rows(xml)):
            return missing
    sheets: dict[str, Uncalculated] = {}
    line = 1
    with archive.open(member) as xml:
        for event, element in etree.iterparse(xml, ("start", "end"), recover=True, resolve_entities=False):
            if event == "start" and element.tag == f"{_ODS_TABLE}table":
                missing = sheets.setdefault(element.get(f"{_ODS_TABLE}name", ""), Uncalculated())
                line = 1
            elif event == "end" and element.tag == f"{_ODS_TABLE}table-row":
                repeats = int(element.get(f"{_ODS_TABLE}number-rows-repeated", 1))
                for cell in filter(_lacks_ods_result, element):
                    missing.add(line, repeats * int(cell.get(f"{_ODS_TABLE}number-columns-repeated", 1)))
                line += repeats
                element.clear()
    return sheets[resolve(sheet, list(sheets), "sheet")]


def _lacks_ods_result(cell: etree._Element) -> bool:
    """An empty text is saved as a paragraph, which may come without a type."""
    return f"{_ODS_TABLE}formula" in cell.attrib and _ODS_VALUE_TYPE not in cell.attrib and cell.find("{*}p") is None
