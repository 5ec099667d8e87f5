"""What the library leaves out of an xlsx sheet, found in the sheet's own XML.

Parsing every cell in Python would take several times as long as the library does, so the XML is searched as bytes.
"""

import re
import zipfile
from pathlib import PurePosixPath

from lxml import etree

from workbench.model.names import resolve
from workbench.sources.files.formulas import FormulaSearch
from workbench.sources.files.number_formats import CodeFormat, code_format, early_date, is_date_format
from workbench.sources.files.sheet_facts import Extent, SheetFacts, column_number
from workbench.sources.files.sheet_xml import parsed, whole_rows

_TRUE = ("1", "true")
# A tag may have a prefix, as in <x:row>, and an attribute may be in either kind of quotes.
_FILLED_COLUMN = re.compile(rb"""r=["']([A-Z]{1,3})\d[^>]*+(?<!/)>\s*+<(?!/)""")
_PLACE = re.compile(rb"""\sr=["']([A-Z]{1,3})(\d+)""")
_ROW_NUMBER = re.compile(rb"""\sr=["'][A-Z]*(\d+)""")
_STYLE = re.compile(rb"""\ss=["'](\d+)""")
_NOT_A_NUMBER = re.compile(rb"""\st=["'](?!n["'])""")
_HIDDEN_ROW = re.compile(rb"""<(?:\w+:)?row(\s[^>]*?hidden=["'](?:1|true)["'][^>]*)""")
_NEGATIVE = re.compile(rb"v>(-[\d.]+(?:[eE][-+]?\d+)?)<")
_CELL_TAG = re.compile(rb"<(?:\w+:)?c\s[^>]*")
_UP_TO_VALUE = rb"(?<!/)>\s*(?:<(?:\w+:)?f[^<]*(?:</(?:\w+:)?f>)?\s*)?<(?:\w+:)?v>"


def xlsx_facts(archive: zipfile.ZipFile, sheet: str) -> SheetFacts:
    members = {name.replace("\\", "/").lower(): name for name in archive.namelist()}
    book = next((PurePosixPath(name) for name in members if PurePosixPath(name).name == "workbook.xml"), None)
    if book is None:
        return SheetFacts()

    def part(name: str) -> etree._Element:
        member = members.get(str(book.parent / name))
        return parsed(archive.read(member) if member else b"")

    contents = part("workbook.xml")
    target = _target(contents, part("_rels/workbook.xml.rels"), sheet)
    member = members.get(str(book.parent / target)) or members.get(target)
    if member is None:
        return SheetFacts()  # the library says what is wrong
    facts = SheetFacts()
    formulas = FormulaSearch(awaits_calculation=_is_set(contents, "calcPr", "fullCalcOnLoad"))
    formats = _Formats(part("styles.xml"), from_1904=_is_set(contents, "workbookPr", "date1904"))
    with archive.open(member) as xml:
        for rows in whole_rows(xml):
            _extend(facts.extent, rows)
            formulas.look_at(rows)
            facts.shown |= formats.codes(rows) | formats.early_dates(rows)
            facts.hidden_rows += _hidden_rows(rows)
    facts.uncalculated = formulas.found()
    return facts


def _target(contents: etree._Element, links: etree._Element, sheet: str) -> str:
    entries = {entry.get("name", ""): entry for entry in contents.iterfind("{*}sheets/{*}sheet")}
    entry = entries[resolve(sheet, list(entries), "sheet")]
    link_id = next((value for name, value in entry.items() if name.endswith(("}id", ":id"))), None)
    return next((str(link.get("Target")) for link in links if link.get("Id") == link_id), "").lower().lstrip("/")


def _is_set(contents: etree._Element, tag: str, option: str) -> bool:
    return any(settings.get(option) in _TRUE for settings in contents.iterfind("{*}" + tag))


def _extend(extent: Extent, rows: bytes) -> None:
    """The size that a sheet declares is no use: it counts cells that are only formatted, and may be wrong."""
    extent.columns.update(map(column_number, set(_FILLED_COLUMN.findall(rows))))
    filled = [row for row in rows.split(b"row>") if b"v>" in row or b"is>" in row]
    extent.rows += len(filled)
    if filled:
        extent.last_row = max(extent.last_row, extent.rows, *map(int, _ROW_NUMBER.findall(filled[-1])[-1:]))


def _hidden_rows(rows: bytes) -> list[range]:
    if b"hidden=" not in rows:
        return []
    numbers = (_ROW_NUMBER.search(attributes) for attributes in _HIDDEN_ROW.findall(rows))
    return [range(int(number[1]), int(number[1]) + 1) for number in numbers if number]


def _place_of_number(tag: bytes) -> tuple[int, int] | None:
    place = _PLACE.search(tag)
    return (int(place[2]), column_number(place[1])) if place and not _NOT_A_NUMBER.search(tag) else None


class _Formats:
    """Finds the cells whose format shows something that their value does not, each with its text."""

    def __init__(self, styles: etree._Element, from_1904: bool) -> None:
        self._from_1904 = from_1904
        self._codes: dict[bytes, CodeFormat] = {}
        self._dates: set[bytes] = set()
        patterns = {own.get("numFmtId"): own.get("formatCode", "") for own in styles.iterfind("{*}numFmts/{*}numFmt")}
        for position, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
            number = style.get("numFmtId", "")
            pattern = patterns.get(number, "")
            if code := code_format(pattern):
                self._codes[b"%d" % position] = code
            elif number.isdecimal() and is_date_format(int(number), pattern):
                self._dates.add(b"%d" % position)
        coded_tag = rb"""(<(?:\w+:)?c\s(?:[^>]*?\s)?s=["'](%b)["'][^>]*+)""" % b"|".join(self._codes)
        self._coded_cell = re.compile(coded_tag + _UP_TO_VALUE + rb"(\d+)(?:\.0+)?<")

    def codes(self, rows: bytes) -> dict[tuple[int, int], str]:
        shown = {}
        for tag, style, digits in self._coded_cell.findall(rows) if self._codes else []:
            if place := _place_of_number(tag):
                shown[place] = self._codes[style].show(digits.decode())
        return shown

    def early_dates(self, rows: bytes) -> dict[tuple[int, int], str]:
        """The library reads a negative day number as a time of day."""
        shown = {}
        for value in _NEGATIVE.finditer(rows) if self._dates else []:
            tag = _cell_tag_before(rows, value.start())
            style = _STYLE.search(tag)
            if style and style[1] in self._dates and (place := _place_of_number(tag)):
                shown[place] = early_date(float(value[1]), self._from_1904) or value[1].decode()
        return shown


def _cell_tag_before(rows: bytes, position: int) -> bytes:
    while (position := rows.rfind(b"<", 0, position)) >= 0:
        if tag := _CELL_TAG.match(rows, position):
            return tag[0]
    return b""
