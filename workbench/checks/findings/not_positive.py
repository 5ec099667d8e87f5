"""Negative numbers or zeros, where nearly all are positive."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from workbench.checks.findings.base import Detection
from workbench.checks.findings.cells import Cells
from workbench.conditions import Between
from workbench.conditions.measuring import Scale

NEGATIVE = "negative"
ZERO = "zero"
_NEVER_NEGATIVE = (
    r"\b(age|price|fare|quantity|qty|weight|mass|height|width|length|distance|duration|salary|wage|count|population"
    r"|speed|area|preis|menge|gewicht)\b|unitprice"
)
_SIGNED = (
    r"change|diff|delta|profit|balance|growth|margin|delay|gain|return|adjust|offset|score"
    r"|\b(net|log|ln|std|lat|latitude|lon|long|lng|longitude)\b"
)
_LEAST_ROWS = 30
_FEW = 0.05
_MOST = 0.3  # where more than the share speaks against them
_SMALLEST = Fraction(1, 10**30)


def find(cells: Cells) -> Iterator[Detection]:
    ladder = cells.ladder(Scale.NUMBER)
    if not ladder or ladder.count < _LEAST_ROWS or ladder.lows[0] > 0 or ladder.low(0.4) <= 0:
        return
    if cells.is_called(_SIGNED) or ladder.lows[0] in cells.claimed_numbers:
        return
    negatives, not_positive = ladder.below(Fraction(0), _SMALLEST)
    positives = ladder.count - not_positive
    ranks = [not_positive + positives * percent // 100 for percent in (0, 1, 25, 75)]
    least, small, quartile, upper = map(ladder.at_rank, ranks)
    # Where the numbers thin out towards zero, as temperatures do, it is natural for a few to reach it.
    is_fine = cells.table.distinct_count(cells.name) > 20
    is_apart = is_fine and small >= 1.5 * (upper - quartile) and least >= small / 3
    is_named = cells.is_called(_NEVER_NEGATIVE)
    most = (_MOST if is_named or is_apart else _FEW) * ladder.count
    if 0 < negatives <= most:
        lowest, middle, highest = (ladder.at_rank(rank) for rank in (0, negatives // 2, negatives - 1))
        is_mirrored = -middle >= quartile / 2
        is_fault = is_apart or (is_named and (is_mirrored or lowest == highest))
        if is_fault or is_named or is_mirrored:
            rows = Between(cells.name, high="0", below_high=True)
            problem = "is negative, though nearly all its values are positive,"
            if found := cells.objecting_to_rows(NEGATIVE, rows, problem, is_fault=is_fault):
                cells.claimed_numbers.append(ladder.lows[0])
                yield replace(found, demand=Between(cells.name, low="0"))
    zeros = not_positive - negatives
    is_out_of_line = is_named or (is_fine and 10 * least > upper - quartile and least != 1)
    if 0 < zeros <= (_MOST if is_apart else 0.02) * ladder.count and (is_apart or (is_out_of_line and zeros > 1)):
        rows = Between(cells.name, low="0", high="0")
        is_fault = is_apart and (is_named or zeros <= _FEW * ladder.count)
        if found := cells.objecting_to_rows(ZERO, rows, "is 0, far from its other values,", is_fault=is_fault):
            cells.claimed_numbers.append(Fraction(0))
            problem = found.problem if is_apart else "is 0, though nearly all its values are positive,"
            yield replace(found, problem=problem, detail="", demand=Between(cells.name, low="0", above_low=True))
