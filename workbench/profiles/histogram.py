"""Bin edges at round numbers or calendar boundaries. About 30 bins cover the body, and far values get an end bin."""

import math
import sys
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count, pairwise

from workbench.conditions.statistics import spell_measure
from workbench.model.report import Column
from workbench.model.results import Bin
from workbench.model.values import DAY, SECOND, Kind, civil_date, first_of_month, magnitude, zone_offset

Span = tuple[Fraction, Fraction]

PERCENTS = (5, 25, 50, 75, 95)
_FEWEST_FOR_A_BODY = 20
_ANOTHER_POPULATION = 20  # interquartile ranges beyond a quartile
_WIDER = Fraction(3, 2)  # months, and days on which the clocks change, differ by less
MOST_BINS = 30
_CLOCK_STEPS = [
    *(m * 10**power for power in range(9) for m in (1, 2, 5)),
    *(seconds * SECOND for seconds in (1, 2, 5, 15, 30, 60, 120, 300, 900, 1800, 3600, 7200, 21600, 43200)),
    *(days * DAY for days in (1, 2, 7)),
]


def body_of(extremes: Span, quantiles: Sequence[Fraction], values: int) -> Span:
    """The range without its far values, judged from the quantiles at `PERCENTS`, which the profile needs anyway."""
    low, high = extremes
    p5, p25, _, p75, p95 = quantiles
    if values < _FEWEST_FOR_A_BODY or p5 == p95:
        return extremes
    spread = p75 - p25
    # More than one value in twenty may be far, as when a placeholder such as -999 is common.
    if spread and p95 - p75 > _ANOTHER_POPULATION * spread:
        p95 = p75
    if spread and p25 - p5 > _ANOTHER_POPULATION * spread:
        p5 = p25
    margin = (p95 - p5) / 4
    start = max(low, min(p25 - 3 * spread, p5 - margin))
    end = min(high, max(p75 + 3 * spread, p95 + margin))
    if start < 0 <= p5:
        start = Fraction()
    short_tail = (end - start) / 3
    return start if start - low > short_tail else low, end if high - end > short_tail else high


def body_edges(extremes: Span, body: Span, column: Column, bins: int = MOST_BINS) -> list[Fraction]:
    """Sets far values apart only if that makes the bins finer."""
    whole = bin_edges(*extremes, column, bins)
    inner = bin_edges(*body, column, bins)
    if (inner[1] - inner[0]) * _WIDER > whole[1] - whole[0]:
        return whole
    return with_ends(inner, extremes, column)


def with_ends(edges: list[Fraction], extremes: Span, column: Column) -> list[Fraction]:
    """Adds an end bin on each side that has values beyond the edges."""
    whole = bin_edges(*extremes, column)
    before = [whole[0]] if extremes[0] < edges[0] and whole[0] < edges[0] else []
    after = [whole[-1]] if extremes[1] >= edges[-1] and whole[-1] > edges[-1] else []
    return [*before, *edges, *after]


def bins_between(edges: Sequence[Fraction], below: Sequence[int], values: int, column: Column) -> tuple[Bin, ...]:
    """`below` counts the values under each inner edge. An end bin takes in the empty bins beside it."""
    texts = pairwise(spell_measure(column, edge) for edge in edges)
    counts = [through - before for before, through in pairwise([0, *below, values])]
    bins = [Bin(low, high, rows) for (low, high), rows in zip(texts, counts, strict=True)]
    far_low, far_high = far_ends(bins, column)
    while far_low and len(bins) > 3 and not bins[1].count:
        bins[:2] = [Bin(bins[0].low, bins[1].high, bins[0].count)]
    while far_high and len(bins) > 3 and not bins[-2].count:
        bins[-2:] = [Bin(bins[-2].low, bins[-1].high, bins[-1].count)]
    return tuple(bins)


def far_ends(bins: Sequence[Bin], column: Column) -> tuple[bool, bool]:
    """Whether the first and the last bin are end bins, which are wider than the rest."""
    if len(bins) < 2:
        return False, False
    kind = column.measured_kind
    widths = [magnitude(item.high, kind, column.zone) - magnitude(item.low, kind, column.zone) for item in bins]
    usual = min(widths[1:-1] or widths)
    return widths[0] > usual * _WIDER, widths[-1] > usual * _WIDER


def calendar_edges(span: Span, column: Column, period: str, most: int) -> list[Fraction] | None:
    """The start of each day, week (from Monday), month or year. None if there would be more than `most`."""
    first, last = (int(moment) + zone_offset(int(moment), column.zone) for moment in span)
    if period in ("day", "week"):
        step = 1 if period == "day" else 7
        monday = 4  # 5 January 1970
        units = range(first // DAY - (first // DAY - monday) % step, last // DAY + step + 1, step)
        days: Iterator[int] = iter(units)
    else:
        step = 1 if period == "month" else 12
        units = range(_month_number(first) // step * step, _month_number(last) + step + 1, step)
        days = (first_of_month(month // 12, month % 12 + 1) for month in units)
    if len(units) > most + 1:
        return None
    starts = (day * DAY for day in days)
    zone = column.zone
    return [Fraction(start - zone_offset(start - zone_offset(start, zone), zone)) for start in starts]


def bin_edges(low: Fraction, high: Fraction, column: Column, bins: int = MOST_BINS) -> list[Fraction]:
    """The first edge is at most `low` and the last is above `high`, except at the very end of the floats."""
    kind = column.measured_kind
    if kind.is_moment:
        return _moment_edges(int(low), int(high), column, bins)
    if kind is not Kind.FLOAT:
        return _spaced(low, high, _round_step(max((high - low) / bins, Fraction(10) ** -(column.scale or 0))))
    # Work from the floats as they are shown, so that 0.3 falls into the bin that starts at 0.3.
    low, high = Fraction(repr(float(low))), Fraction(repr(float(high)))
    finest = 4 * Fraction(math.ulp(float(max(abs(low), abs(high)))))
    step = _round_step(max((high - low or max(abs(high), Fraction(1))) / bins, finest))
    largest = Fraction(sys.float_info.max)
    return [min(max(edge, -largest), largest) for edge in _spaced(low, high, step)]


def _round_steps(power: int) -> Iterator[Fraction]:
    return (multiple * Fraction(10) ** exponent for exponent in count(power) for multiple in (1, 2, 5))


def _round_step(least: Fraction) -> Fraction:
    power = len(str(least.numerator)) - len(str(least.denominator)) - 1
    return next(step for step in _round_steps(power) if step >= least)


def _spaced(low: Fraction | int, high: Fraction | int, step: Fraction | int) -> list[Fraction]:
    return [Fraction(index * step) for index in range(low // step, high // step + 2)]


def _moment_edges(low: int, high: int, column: Column, bins: int) -> list[Fraction]:
    finest = DAY if column.measured_kind is Kind.DATE else SECOND if low == high or high - low >= SECOND else 1
    least = max(Fraction(high - low, bins), Fraction(finest))
    offset = zone_offset(low, column.zone)
    if step := next((step for step in _CLOCK_STEPS if step >= least), None):
        return [edge - offset for edge in _spaced(low + offset, high + offset, step)]
    first, last = (_month_number(moment + zone_offset(moment, column.zone)) for moment in (low, high))
    months = Fraction(last - first, bins)
    month_step = next((step for step in (1, 3, 6, 12) if step >= months), None) or 12 * _round_step(months / 12)
    starts = [first_of_month(int(n) // 12, int(n) % 12 + 1) * DAY for n in _spaced(first, last, month_step)]
    return [Fraction(start - zone_offset(start - offset, column.zone)) for start in starts]


def _month_number(moment: int) -> int:
    year, month, _ = civil_date(moment // DAY)
    return year * 12 + month - 1
