"""Finding the formulas without a saved result in the XML of an xlsx sheet. In an xls file every formula has one."""

import re

from workbench.model.receipt import MOST_LINES
from workbench.sources.files.sheet_facts import Uncalculated

# A tag may have a prefix, as in <x:f>.
_FORMULA_TAG = rb"<(?:\w+:)?f(?:\s[^>]*)?(?:/>|>[^<]*</(?:\w+:)?f>)\s*"
_CELL_END = rb"\s*</(?:\w+:)?c>"
_WITHOUT_RESULT = re.compile(_FORMULA_TAG + rb"(?P<empty><(?:\w+:)?v(?:\s[^>]*)?(?:/>|></(?:\w+:)?v>))?" + _CELL_END)
_WITH_ZERO = re.compile(_FORMULA_TAG + rb"<(?:\w+:)?v>0</(?:\w+:)?v>")
_WITH_OTHER_RESULT = re.compile(_FORMULA_TAG + rb"<(?:\w+:)?v(?:\s[^>]*)?(?<!/)>(?!0?<)")
_HOLDS_TEXT = re.compile(rb"""\st=["']str["']""")
_ROW_NUMBER = re.compile(rb"""\sr=["'][A-Z]+(\d+)""")


class FormulaSearch:
    """XlsxWriter saves 0 for a result that it does not know. That shows only if no formula has another result."""

    def __init__(self, awaits_calculation: bool) -> None:
        self._missing = Uncalculated()
        self._zeros = Uncalculated()
        self._zeros_stand_in = awaits_calculation

    def look_at(self, rows: bytes) -> None:
        if b"<f" not in rows and b":f" not in rows:
            return
        for formula in _WITHOUT_RESULT.finditer(rows):
            tag = _cell_tag(rows, formula.start())
            if not (formula["empty"] and _HOLDS_TEXT.search(tag)):  # an empty text is a result
                self._missing.add(_line_of(tag))
        self._zeros_stand_in = self._zeros_stand_in and not _WITH_OTHER_RESULT.search(rows)
        if self._zeros_stand_in:
            for formula in _WITH_ZERO.finditer(rows):
                self._zeros.add(_line_of(_cell_tag(rows, formula.start())))

    def found(self) -> Uncalculated:
        if not self._zeros_stand_in:
            return self._missing
        lines = sorted({*self._missing.lines, *self._zeros.lines})
        return Uncalculated(self._missing.count + self._zeros.count, lines[:MOST_LINES])


def _cell_tag(rows: bytes, formula_start: int) -> bytes:
    return rows[rows.rfind(b"<", 0, formula_start) : formula_start]


def _line_of(cell_tag: bytes) -> int:
    """A cell need not say where it is; the search for it then starts on line 1."""
    number = _ROW_NUMBER.search(cell_tag)
    return int(number[1]) if number else 1
