"""What the library leaves out of an xlsx sheet, found in the sheet's own XML.

Parsing every cell in Python would take several times as long as the library does, so the XML is searched as bytes.
"""

import re
import zipfile
from collections.abc import Collection, Iterator
from pathlib import PurePosixPath

from lxml import etree

from workbench.model.names import resolve
from workbench.model.values import Kind
from workbench.sources.files.formulas import FormulaSearch
from workbench.sources.files.number_formats import CodeFormat, code_format, early_date, moment_kind
from workbench.sources.files.sheet_facts import Extent, SheetFacts, column_number
from workbench.sources.files.sheet_xml import parsed, whole_rows

_TRUE = ("1", "true")
# A tag may have a prefix, as in <x:row>, and an attribute may be in either kind of quotes.
_FILLED_COLUMN = re.compile(rb"""r=["']([A-Z]{1,3})\d[^>]*+(?<!/)>\s*+<(?!/)""")
_PLACE = re.compile(rb"""\sr=["']([A-Z]{1,3})(\d+)""")
_ROW_NUMBER = re.compile(rb"""\sr=["'][A-Z]*(\d+)""")
_NOT_A_NUMBER = re.compile(rb"""\st=["'](?!n["'])""")
_HIDDEN_ROW = re.compile(rb"""<(?:\w+:)?row(\s[^>]*?hidden=["'](?:1|true)["'][^>]*)""")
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
            formats.look_at(rows, facts)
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


class _Styled:
    """Finds the numbers of one spelling in the cells that have one of some styles."""

    def __init__(self, styles: Collection[bytes], number: bytes) -> None:
        tag = rb"""(<(?:\w+:)?c\s(?:[^>]*?\s)?s=["'](%b)["'][^>]*+)""" % b"|".join(styles)
        self._cell = re.compile(tag + _UP_TO_VALUE + number + b"<") if styles else None

    def find(self, rows: bytes) -> Iterator[tuple[tuple[int, int], bytes, str]]:
        """Yields the row and column of each such cell, its style and its number."""
        for tag, style, number in self._cell.findall(rows) if self._cell else []:
            if (place := _PLACE.search(tag)) and not _NOT_A_NUMBER.search(tag):
                yield (int(place[2]), column_number(place[1])), style, number.decode()


class _Formats:
    """Notes the cells whose format shows something that the library's value does not."""

    def __init__(self, styles: etree._Element, from_1904: bool) -> None:
        self._from_1904 = from_1904
        self._codes: dict[bytes, CodeFormat] = {}
        self._moments: dict[bytes, Kind] = {}
        patterns = {
            entry.get("numFmtId"): entry.get("formatCode", "") for entry in styles.iterfind("{*}numFmts/{*}numFmt")
        }
        for position, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
            number = style.get("numFmtId", "")
            pattern = patterns.get(number, "")
            if code := code_format(pattern):
                self._codes[b"%d" % position] = code
            elif number.isdecimal() and (kind := moment_kind(int(number), pattern)):
                self._moments[b"%d" % position] = kind
        self._coded = _Styled(self._codes, rb"(\d+)(?:\.0+)?")
        self._negative = _Styled(self._moments, rb"(-\d*\.?\d+(?:[eE][-+]?\d\d?)?)")

    def look_at(self, rows: bytes, facts: SheetFacts) -> None:
        for place, style, digits in self._coded.find(rows):
            facts.shown[place] = self._codes[style].show(digits)
        # The library reads any negative date or time as a time of day.
        for place, style, days in self._negative.find(rows) if b"v>-" in rows else []:
            if self._moments[style] is Kind.DATE:
                facts.shown[place] = early_date(float(days), self._from_1904) or days
            else:
                facts.negative_times[place] = float(days)
