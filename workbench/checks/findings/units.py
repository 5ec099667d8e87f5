"""Numbers with a unit that is written in several ways, or in only some of the rows."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from statistics import median

import numpy as np

from workbench.checks.findings.base import Detection, shown
from workbench.checks.findings.cells import Cells, looking_up
from workbench.conditions.expressions import regex_flags
from workbench.model.thresholds import names_an_identifier

KIND = "units"
_SPELLINGS = (
    "% percent pct", "oz ounce", "lb pound", "kg kilo kilogram", "g gr gram gramme", "mg milligram", "cl", "gal gallon",
    "l ltr litre liter", "ml millilitre milliliter", "m metre meter", "cm centimetre centimeter", "mi mile", "mph",
    "mm millimetre millimeter", "km kilometre kilometer", "ft foot feet", "in inch inches", "km/h kph", "sec second s",
    "ms", "min minute", "h hr hour", "day", "wk week", "mo month", "yr year", "kb", "mb", "gb", "tb", "°c", "°f", "kwh",
    "kw", "pc piece", "$ usd us$ dollar", "€ eur euro", "£ gbp", "chf", "¥ jpy",
)  # fmt: skip
_UNITS = {word: line.split()[0] for line in _SPELLINGS for word in line.split()}
_PREFIX = r"(?:[$€£¥]|US\$|[A-Z]{3}) ?"
_AMOUNT = re.compile(rf"({_PREFIX})?(-?[0-9]+(?:[.,][0-9]+)*)( ?[^0-9 .,][^0-9]{{0,24}})?")
_MASK_WITH_UNIT = r"(?:[$€£¥]|AA\$|AAA) ?-?9[9.,]*|-?9[9.,]* ?[^9 .,][^9]{0,24}"
_MASK = rf"{_MASK_WITH_UNIT}|-?9[9.,]*"
_LEAST_AMOUNTS = 0.7


@dataclass(frozen=True)
class _Amount:
    number: str
    before: str
    after: str
    unit: str  # none for a bare number

    @property
    def spelling(self) -> tuple[str, str]:
        """ "1 day" and "2 days" are spelled alike."""
        return self.before, self.after.removesuffix("s") if len(self.after) > 3 else self.after


def _amount(text: str) -> _Amount | None:
    if not (found := _AMOUNT.fullmatch(text)):
        return None
    before, number, after = found.groups("")
    if not before + after:
        return _Amount(number, "", "", "")
    word = (before or after).split()[0].lower().rstrip(".") if (before or after).strip() else ""
    unit = _UNITS.get(word) or _UNITS.get(word.removesuffix("s"))
    return _Amount(number, before, after, unit) if unit else None


def find(cells: Cells) -> Iterator[Detection]:
    if not cells.is_text or not cells.share_masked(_MASK_WITH_UNIT) or cells.share_masked(_MASK) < _LEAST_AMOUNTS:
        return
    if names_an_identifier(cells.name):
        return
    positions = np.flatnonzero(cells.unclaimed & regex_flags(cells.values.texts, _AMOUNT.pattern, whole=True))
    texts = cells.values.texts.take(positions).to_pylist()
    amounts = {at: own for at, text in zip(positions.tolist(), texts, strict=True) if (own := _amount(text))}
    spellings = Counter[tuple[str, str]]()
    units = Counter[str]()
    for at, amount in amounts.items():
        spellings[amount.spelling] += int(cells.weights[at])
        units[amount.unit] += int(cells.weights[at])
    if len(spellings) < 2 or units.total() < _LEAST_AMOUNTS * cells.weights.sum():
        return
    found = _in_one_unit(cells, amounts, spellings) if len(units.keys() - {""}) == 1 else _mixed(cells, amounts, units)
    yield from filter(None, [found])


def _objecting(cells: Cells, suggested: dict[int, str | None], problem: str, is_fault: bool = True) -> Detection | None:
    flags = np.zeros(len(cells.values), bool)
    flags[list(suggested)] = True
    texts = cells.values.texts.take(np.array(list(suggested), np.int64)).to_pylist()
    mend = looking_up(dict(zip(texts, suggested.values(), strict=True)))
    return cells.objecting_to_values(KIND, flags, problem, mend, is_fault)


def _mixed(cells: Cells, amounts: dict[int, _Amount], units: Counter[str]) -> Detection | None:
    """Grams beside kilograms may well be meant, but cannot be added up."""
    usual = max(sorted(units), key=units.__getitem__)
    others: dict[int, str | None] = {at: None for at, amount in amounts.items() if amount.unit != usual}
    return _objecting(cells, others, "is in another unit than most of its column", is_fault=False)


def _in_one_unit(cells: Cells, amounts: dict[int, _Amount], spellings: Counter[tuple[str, str]]) -> Detection | None:
    usual = max(sorted(spellings), key=spellings.__getitem__)
    if usual != ("", "") and 2 * spellings[usual] >= spellings.total():
        model = max((own for own in amounts.values() if own.spelling == usual), key=lambda own: own.after)
        odd = {at: own for at, own in amounts.items() if own.spelling != usual}
        has_other_scale = _are_fractions(amounts)
        suggested = {
            at: None if has_other_scale and not own.unit else f"{model.before}{own.number}{model.after}"
            for at, own in odd.items()
        }
        return _objecting(cells, suggested, "does not write its unit as the other rows do")
    shift = -2 if _are_fractions(amounts) else 0
    bare: dict[int, str | None] = {at: _shifted(own.number, shift) for at, own in amounts.items() if own.unit}
    if usual == ("", ""):
        return _objecting(cells, bare, "has a unit after or before a number that is usually bare")
    found = _objecting(cells, bare, "has its unit written in several ways")
    ways = [f'"{shown((before + after).strip())}"' for (before, after), _ in spellings.most_common(3) if before + after]
    return found and replace(found, detail=f", such as {' and '.join(dict.fromkeys(ways))}")


def _are_fractions(amounts: dict[int, _Amount]) -> bool:
    """Whether the bare numbers are as in 0.05, and the percentages as in 5%."""
    sizes: dict[str, list[float]] = {"": [], "%": []}
    for amount in amounts.values():
        if amount.unit in sizes and re.fullmatch(r"-?\d+([.,]\d+)?", amount.number):
            sizes[amount.unit].append(abs(float(amount.number.replace(",", "."))))
    return all(sizes.values()) and median(sizes[""]) <= 1 and median(sizes["%"]) > 10 * median(sizes[""])


def _shifted(number: str, digits: int) -> str | None:
    if not digits:
        return number
    if not re.fullmatch(r"-?\d+([.,]\d+)?", number):
        return None
    moved = format(Decimal(number.replace(",", ".")).scaleb(digits), "f")
    return moved.replace(".", ",") if "," in number else moved
