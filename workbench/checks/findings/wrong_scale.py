"""Amounts that are 100 or 1,000 times too large, as when cents or grams get in among euros or kilograms."""

import math
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

import pyarrow as pa

from workbench.checks.findings.base import Detection
from workbench.checks.findings.cells import Cells
from workbench.checks.findings.ladder import Ladder
from workbench.conditions import Between, OneOf, Unless, all_of
from workbench.conditions.base import RowTest
from workbench.conditions.measuring import Scale, parse
from workbench.model.receipt import MOST_LINE_TEXT
from workbench.model.thresholds import names_an_identifier

KIND = "wrong-scale"
_LEAST_ROWS = 30
_MOST_SHARE = 0.3
_STEPS_PER_TENFOLD = 8
_LEAST_GAP = 1.5
_HUGE = 10**100


def find(cells: Cells) -> Iterator[Detection]:
    ladder = cells.ladder(Scale.NUMBER)
    if not ladder or ladder.count < _LEAST_ROWS or ladder.low(0.25) <= 0 or names_an_identifier(cells.name):
        return
    yield from _too_small(cells, ladder)
    if (
        not 25 * ladder.median <= ladder.highs[0] <= 10**9 * ladder.median < _HUGE
        or ladder.highs[0] in cells.claimed_numbers
    ):
        return
    for usual_rows in _gaps(ladder):
        if found := _beyond(cells, ladder, usual_rows):
            cells.claimed_numbers.append(ladder.highs[0])
            yield found
            return


def _too_small(cells: Cells, ladder: Ladder) -> Iterator[Detection]:
    """As when a few salaries are in thousands. Small values are often true, so this is only worth a look."""
    cut = ladder.low(0.1) / 20
    if not 0 < ladder.lows[0] < cut or ladder.high(0.1) > 4 * ladder.low(0.1):
        return
    small, nearly = ladder.below(cut, 5 * cut)
    rows = Between(cells.name, high=ladder.spell(cut), below_high=True)
    problem = "may be 100 or 1,000 times too small"
    if small == nearly and (found := cells.objecting_to_rows("too-small", rows, problem, is_fault=False)):
        yield replace(found, demand=rows.opposite())


def _last_digit(numbers: list[Fraction]) -> int:
    """The largest power of ten that divides them all. Multiplying by 100 leaves two zeros in every value."""
    return min(int(Decimal(f"{float(number):.12g}").normalize().as_tuple().exponent) for number in numbers)


def _gaps(ladder: Ladder) -> list[int]:
    """The number of rows below each empty stretch above the body of the column."""
    steps = range(4 * _STEPS_PER_TENFOLD)
    edges = [Fraction(float(ladder.median) * 10 ** (step / _STEPS_PER_TENFOLD)) for step in steps]
    below = ladder.below(*(edge for edge in edges if edge <= ladder.highs[0]))
    least = (1 - _MOST_SHARE) * ladder.count
    return sorted({rows for rows, later in pairwise(below) if rows == later and least <= rows < ladder.count})


def _beyond(cells: Cells, ladder: Ladder, usual_rows: int) -> Detection | None:
    """The far values, if they are as the usual ones would be after a shift of two or three digits."""
    far_rows = ladder.count - usual_rows
    ranks = [usual_rows // 50, usual_rows // 4, usual_rows // 2, 3 * usual_rows // 4, usual_rows - 1]
    ranks += [usual_rows, usual_rows + far_rows // 2, ladder.count - 1]
    unique = sorted(set(ranks))
    at = dict(zip(unique, ladder.numbers.at_ranks(unique), strict=True))
    low, quartile, median, upper, high, first, middle, last = (at[rank] for rank in ranks)
    if quartile <= 0 or first < _LEAST_GAP * high or cells.table.distinct_count(cells.name) < 10:
        return None
    digits = round(math.log10(middle / median))
    factor = 10**digits
    if digits not in (2, 3) or not (low / 2 <= first / factor and last / factor <= 2 * high):
        return None
    # In a long tail, values lie far apart by nature. The gap must be wide, or have many values beyond it.
    spread = math.log(upper / quartile)
    surprise = far_rows * math.log(first / high) / max(spread, 0.1)
    if surprise < 3:
        return None
    assert cells.gauge is not None
    decimal = cells.gauge.conventions[0] if cells.column.has_text else "."
    usual_step, far_step = _last_digit([low, quartile, median, upper, high]), _last_digit([first, middle, last])
    if usual_step >= -3:
        is_fault = usual_step <= 1 and far_step >= usual_step + digits
    else:  # measurements, whose digits cannot tell
        is_fault = surprise >= 20 and spread < math.log(2) and far_rows <= 0.05 * ladder.count
    if not is_fault and (surprise < 10 or far_rows > 0.02 * ladder.count):
        return None

    def mend(texts: pa.Array) -> list[str | None]:
        numbers = parse(texts, Scale.NUMBER, decimal).to_pylist()
        return [
            None if number is None else cells.spell(Decimal(str(number)).scaleb(-digits).normalize())
            for number in numbers
        ]

    cut = ladder.spell(Fraction(f"{math.sqrt(first * high):.3g}"))
    rows, is_sure = _apart_from_totals(cells, Between(cells.name, low=cut))
    is_fault = is_fault and is_sure
    problem = f"{'is' if is_fault else 'may be'} about {factor:,} times too large"
    found = cells.objecting_to_rows(KIND, rows, problem, mend, is_fault)
    return found and replace(found, demand=Between(cells.name, high=cut, below_high=True))


def _apart_from_totals(cells: Cells, rows: RowTest) -> tuple[RowTest, bool]:
    """A total of a hundred rows is rightly a hundred times as large. Also says whether all totals could be seen."""
    receipt = cells.table.origin.receipt
    if not receipt or not (totals := [line.text for line in receipt.kept_totals()]):
        return rows, True
    written = "\n".join(totals)
    figures = tuple(text for text in cells.texts_where(rows)[0].to_pylist() if text in written)
    are_whole = len(totals) == receipt.totals and max(map(len, totals)) < MOST_LINE_TEXT
    return (all_of(rows, Unless(OneOf(cells.name, figures, as_written=True))) if figures else rows), are_whole
