"""The calendar, for dates that are counted in days since 1970."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

import numpy as np

from workbench.conditions.formulas.exact import Array, Exact
from workbench.conditions.formulas.terms import Sort, Term, derived
from workbench.conditions.formulas.vocabulary import DAYS_IN, MONTHS_IN
from workbench.conditions.values import Flags
from workbench.model.values import DAY, SECOND, zone_offset

_FARTHEST = 10**9  # days or months; beyond them, the calendar's own integers could overflow
_QUARTER_HOURS = 96


def _offsets(days: Exact, zone: str) -> Exact:
    """The zone's offset at each instant. Clocks change on a quarter of an hour, so it is asked once for each."""
    quarters, places = np.unique((days * Exact.of(_QUARTER_HOURS)).clipped(_FARTHEST), return_inverse=True)
    seconds = [zone_offset(quarter * DAY // _QUARTER_HOURS, zone) // SECOND for quarter in quarters.tolist()]
    return Exact.whole(np.array(seconds)[places]) * Exact.of(DAYS_IN["SECOND"])


def on_the_clock(term: Term) -> Term:
    """Instants as the clocks of their zone show them."""
    return derived(Sort.DATE, lambda days: days + _offsets(days, term.zone), term) if term.zone else term


def in_zone(term: Term, zone: str) -> Term:
    """The instants at which the zone's clocks show these dates."""
    if not zone:
        return term
    return replace(derived(Sort.DATE, lambda days: days - _offsets(days - _offsets(days, zone), zone), term), zone=zone)


def _too_far(*counts: Exact) -> Flags:
    return np.asarray(sum(np.abs(count.clipped(_FARTHEST)) == _FARTHEST for count in counts), bool)


def _months(days: Exact) -> Array:
    return days.clipped(_FARTHEST).astype("M8[D]").astype("M8[M]").astype(np.int64)


def _first_day(months: Array) -> Array:
    return months.astype("M8[M]").astype("M8[D]").astype(np.int64)


def _into_the_month(days: Exact) -> Exact:
    return days - Exact.whole(_first_day(_months(days)))


def _part(unit: str, days: Exact) -> Exact:
    if unit in ("HOUR", "MINUTE"):
        minutes = ((days - days.floor()) / Exact.of(DAYS_IN["MINUTE"])).clipped(_FARTHEST)
        return Exact.whole(minutes // 60 if unit == "HOUR" else minutes % 60)
    if unit == "DAY":
        return _into_the_month(days).floor() + Exact.of(1)
    months = _months(days)
    return Exact.whole(months // 12 + 1970 if unit == "YEAR" else months % 12 // MONTHS_IN[unit] + 1)


def part_of(unit: str, term: Term) -> Term:
    return derived(Sort.NUMBER, partial(_part, unit), on_the_clock(term), doubt=_too_far)


def day_of(term: Term) -> Term:
    return derived(Sort.DATE, Exact.floor, on_the_clock(term))


def months_later(term: Term, count: Term) -> Term:
    """Adds months to a date. A month after 31 January is the last day of February."""

    def later(days: Exact, months: Exact) -> Exact:
        target = _months(days) + months.clipped(_FARTHEST)
        day = np.minimum(_first_day(target) + _into_the_month(days).clipped(31), _first_day(target + 1) - 1)
        return Exact.whole(day) + (days - days.floor())

    def doubt(days: Exact, months: Exact) -> Flags:
        return _too_far(days, months) | ~months.is_whole()

    return in_zone(derived(Sort.DATE, later, on_the_clock(term), count, doubt=doubt), term.zone)


def _boundaries(unit: str, start: Exact, end: Exact) -> Exact:
    if unit in MONTHS_IN:
        return Exact.whole(_months(end) // MONTHS_IN[unit] - _months(start) // MONTHS_IN[unit])
    if unit == "WEEK":  # databases disagree on the day that starts one
        return _whole_units(unit, start.floor(), end.floor())
    length = Exact.of(DAYS_IN[unit])
    return (end / length).floor() - (start / length).floor()


def _whole_units(unit: str, start: Exact, end: Exact) -> Exact:
    if unit in DAYS_IN:
        return ((end - start) / Exact.of(DAYS_IN[unit])).truncated()
    months = _months(end) - _months(start)
    first, last = _into_the_month(start), _into_the_month(end)
    months = months - ((months > 0) & last.compared("<", first)) + ((months < 0) & last.compared(">", first))
    return (Exact.whole(months) * Exact.of(Fraction(1, MONTHS_IN[unit]))).truncated()


def between(unit: str, start: Term, end: Term, only_whole: bool) -> Term:
    """Counts the units that have passed in full if `only_whole`, and otherwise how often a new one has begun."""
    if unit not in ("HOUR", "MINUTE", "SECOND"):  # those pass alike whatever the clocks do
        start, end = on_the_clock(start), on_the_clock(end)
    return derived(Sort.NUMBER, partial(_whole_units if only_whole else _boundaries, unit), start, end, doubt=_too_far)
