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
from workbench.model.names import words_of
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
_CURRENCIES = ("$", "€", "£", "chf", "¥")
_NOT_AS_NAMED = "is in another unit than its column's name says"
_LEAST_AMOUNTS = 0.7
_SLACK = 3  # how far beyond the bare numbers one with a unit may lie, and still be in their unit
_ORDINARY_WORDS = {"in", "min", "m", "s", "h", "l", "mo", "mi", "second", "day", "month", "year", "week", "hour", "pc"}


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
    if cells.column.kind.is_number and (found := _in_another_currency(cells)):
        yield found
    if not cells.is_text or not cells.share_masked(_MASK_WITH_UNIT) or cells.share_masked(_MASK) < _LEAST_AMOUNTS:
        return
    if names_an_identifier(cells.name):
        return
    positions = np.flatnonzero(cells.unclaimed & regex_flags(cells.values.texts, _AMOUNT.pattern, whole=True))
    texts = cells.values.texts.take(positions).to_pylist()
    amounts = {at: read for at, text in zip(positions.tolist(), texts, strict=True) if (read := _amount(text))}
    spellings = Counter[tuple[str, str]]()
    units = Counter[str]()
    for at, amount in amounts.items():
        spellings[amount.spelling] += int(cells.weights[at])
        units[amount.unit] += int(cells.weights[at])
    if len(spellings) < 2 or units.total() < _LEAST_AMOUNTS * cells.weights.sum():
        return
    found = _in_one_unit(cells, amounts, spellings) if len(units.keys() - {""}) == 1 else _mixed(cells, amounts, units)
    yield from filter(None, [found])


def _in_another_currency(cells: Cells) -> Detection | None:
    """A column of numbers has at most one sign, which the reader has noted."""
    written = _UNITS.get(cells.column.spelling.lower())
    named = _named_unit(cells.name)
    if written not in _CURRENCIES or named not in _CURRENCIES or written == named:
        return None
    marked = regex_flags(cells.values.texts, f".*{re.escape(cells.column.spelling)}.*", whole=True)
    return cells.objecting_to_values(KIND, marked, _NOT_AS_NAMED)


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
        model = max(
            (amount for amount in amounts.values() if amount.spelling == usual), key=lambda amount: amount.after
        )
        odd = {at: amount for at, amount in amounts.items() if amount.spelling != usual}
        has_other_scale = _are_fractions(amounts)
        suggested = {
            at: None if has_other_scale and not amount.unit else f"{model.before}{amount.number}{model.after}"
            for at, amount in odd.items()
        }
        return _objecting(cells, suggested, "does not write its unit as the other rows do")
    shift = -2 if _are_fractions(amounts) else 0
    bare: dict[int, str | None] = {at: _shifted(amount.number, shift) for at, amount in amounts.items() if amount.unit}
    if usual == ("", ""):
        return _among_bare_numbers(cells, amounts, bare)
    found = _objecting(cells, bare, "has its unit written in several ways")
    ways = [f'"{shown((before + after).strip())}"' for (before, after), _ in spellings.most_common(3) if before + after]
    return found and replace(found, detail=f", such as {' and '.join(dict.fromkeys(ways))}")


def _named_unit(name: str) -> str:
    """The unit in a name such as weight_kg or "Price (EUR)".

    Words such as "in", "min" and "m" more often mean something else.
    """
    units = (_UNITS.get(word, "") for word in words_of(name)[1:] if word not in _ORDINARY_WORDS)
    return next(filter(None, units), "")


def _among_bare_numbers(cells: Cells, amounts: dict[int, _Amount], bare: dict[int, str | None]) -> Detection | None:
    """Dropping a unit is right only if the other rows are in that unit too: 500 g is not 500 among kilograms."""
    unit = amounts[next(iter(bare))].unit
    named = _named_unit(cells.name)
    if named and named != unit:
        return _objecting(cells, dict.fromkeys(bare), _NOT_AS_NAMED)
    if not named:
        sizes = [size for amount in amounts.values() if not amount.unit and (size := _size(amount.number))]
        low, high = min(sizes, default=0) / _SLACK, max(sizes, default=0) * _SLACK
        bare = {at: number if number and low <= (_size(number) or low) <= high else None for at, number in bare.items()}
    return _objecting(cells, bare, "has a unit, unlike the rest of its column,")


def _size(number: str) -> float:
    """The number's rough magnitude, taking its last mark for the decimal one."""
    whole, _, fraction = number.replace(",", ".").rpartition(".")
    return abs(float(f"{whole.replace('.', '')}.{fraction}" if whole else fraction))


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
