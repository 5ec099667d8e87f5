"""Codes that lost their leading zeros when some program took them for numbers."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

import pyarrow as pa

from workbench.checks.findings.base import Detection, Mender
from workbench.checks.findings.cells import Cells
from workbench.conditions import Between, Length
from workbench.conditions.expressions import regex_flags
from workbench.conditions.measuring import Scale
from workbench.model.names import is_called
from workbench.model.values import Kind
from workbench.tables.open_table import OpenTable

KIND = "lost-zeros"
_POSTAL = r"zip|\bplz\b|postleit|post(al)? ?code"
_WIDTHS = {_POSTAL: (5,), r"\bssn\b|social security|routing": (9,), r"\b(ean|gtin|upc)\b|barcode": (12, 13, 14)}
_COUNTRY = r"country|\bland\b|nation"
_PROBLEM = "has lost leading zeros"
_MOST_LOST = 2
_LETTERED_POSTCODE = r"A{1,2}9[9A]? ?9A[A9]|9999 ?AA"  # British, Canadian and Dutch ones
_INTERNATIONAL = 0.02


def find(cells: Cells) -> Iterator[Detection]:
    found = _beside_padded_codes(cells) if cells.is_text else None
    if found := found or _by_its_name(cells):
        yield found


def _padding(width: int) -> Mender:
    def pad(texts: pa.Array) -> list[str]:
        return [text.zfill(width) for text in texts.to_pylist()]

    return pad


def may_be_foreign(name: str, table: OpenTable) -> bool:
    """Many countries have postal codes of four digits, so these are in doubt where a table names several countries."""
    countries = (other for other in table.names if is_called(other, _COUNTRY))
    return is_called(name, _POSTAL) and any(_may_vary(table, country) for country in countries)


def _may_vary(table: OpenTable, name: str) -> bool:
    return table.column(name).kind is not Kind.TEXT or table.distinct_count(name) != 1 or table.nulls(name) > 0


def _beside_padded_codes(cells: Cells) -> Detection | None:
    """Some codes still have their zeros, and those all have one length."""
    widths = cells.digit_widths
    if len(widths) < 2 or cells.share_masked("9+") < 0.8:
        return None
    width = max(widths)
    texts = cells.values.texts
    padded = regex_flags(texts, r"0\d+", whole=True)
    lengths = cells.values.lengths()
    if not padded.any() or width < 3 or (lengths[padded] != width).any():
        return None
    if cells.values.counts[padded].sum() < 3 and 2 * widths[width] < widths.total():
        return None
    if cells.is_called(_POSTAL) and cells.share_masked(_LETTERED_POSTCODE) > _INTERNATIONAL:
        return None
    short = regex_flags(texts, r"\d+", whole=True) & (lengths < width)
    found = cells.objecting_to_values(
        KIND, short, _PROBLEM, _padding(width), not may_be_foreign(cells.name, cells.table)
    )
    return found and replace(found, demand=Length(cells.name, low=str(width), high=str(width)))


def _by_its_name(cells: Cells) -> Detection | None:
    """Whole numbers, in a column whose name says how many digits it should have."""
    widths = next((allowed for name, allowed in _WIDTHS.items() if cells.is_called(name)), ())
    ladder = cells.ladder(Scale.NUMBER) if widths and cells.column.measured_kind is Kind.INTEGER else None
    if not ladder:
        return None
    digits = len(str(ladder.high(0.05)))
    is_all_short = digits == widths[0] - 1 and cells.is_called("zip")  # as in New England, or else in another country
    if digits not in widths and not is_all_short:
        return None
    width = max(digits, widths[0])
    low, high = (Fraction(10 ** (width - 1 - lost)) for lost in (_MOST_LOST, 0))
    if ladder.lows[0] >= high:
        return None
    short = Between(cells.name, low=ladder.spell(low), high=ladder.spell(high), below_high=True)
    is_fault = not is_all_short and not may_be_foreign(cells.name, cells.table)
    problem = _PROBLEM if is_fault else "may have lost leading zeros"
    found = cells.objecting_to_rows(KIND, short, problem, _padding(width), is_fault)
    return found and replace(found, demand=Length(cells.name, low=str(width), high=str(width)))
