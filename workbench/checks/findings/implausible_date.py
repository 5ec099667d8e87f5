"""Dates long before or after those of any business."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from workbench.checks.findings import placeholder
from workbench.checks.findings.base import Detection
from workbench.checks.findings.cells import Cells
from workbench.checks.findings.ladder import Ladder
from workbench.conditions import Between, all_of
from workbench.conditions.measuring import Scale
from workbench.model.values import DAY, Kind, magnitude

KIND = "implausible-date"
_PAST_EVENTS = (
    r"birth|\bborn|\bdob\b|order|creat|hire|purchas|invoice date|\bsold|shipped|paid|regist|sign ?up"
    r"|delivered|received|arrived|dispatched|completed|updated|modified"
)
_DEADLINES = rf"{placeholder.OPEN_ENDS}|\bdue\b|matur|retire"
_FIRST_YEAR = 1900
_YEARS_AHEAD = 50
_LEAST_GAP = 20 * 365 * DAY  # closer to the others, an old date is only the oldest


def find(cells: Cells) -> Iterator[Detection]:
    if ladder := cells.ladder(Scale.DATE):
        yield from _yet_to_come(cells, ladder)
        yield from _far_off(cells, ladder)


def _yet_to_come(cells: Cells, ladder: Ladder) -> Iterator[Detection]:
    """An order or a birth that is years ahead, where the others have happened. Any other date must be decades off."""
    limits = [f"{date.today().year + years}-01-01" for years in (2, _YEARS_AHEAD)]
    start = magnitude(limits[0], Kind.DATE, ladder.column.zone)
    if not ladder.highs[0] >= start > ladder.high(0.3) + 365 * DAY:
        return
    is_fault = cells.is_called(_PAST_EVENTS)
    if is_fault or (not cells.is_called(_DEADLINES) and _has_a_gap_at(ladder, *ladder.below(start))):
        rows = Between(cells.name, low=limits[0], high=limits[1], below_high=True)
        if found := cells.objecting_to_rows("future-date", rows, "is over a year in the future", is_fault=is_fault):
            yield found


def _has_a_gap_at(ladder: Ladder, rank: int) -> bool:
    return ladder.at_rank(rank) - ladder.at_rank(rank - 1) >= _LEAST_GAP


def _far_off(cells: Cells, ladder: Ladder) -> Iterator[Detection]:
    limits = [f"{_FIRST_YEAR}-01-01", f"{date.today().year + _YEARS_AHEAD}-01-01"]
    start, end = (magnitude(day, Kind.DATE, ladder.column.zone) for day in limits)
    if start <= ladder.lows[0] and ladder.highs[0] < end:
        return
    before, until = ladder.below(start, end)
    if 2 * (until - before) < ladder.count:  # the table is about history, or the far future
        return
    edges = [rank for rank in (before, until) if 0 < rank < ladder.count]
    is_apart = all(_has_a_gap_at(ladder, rank) for rank in edges)
    if not is_apart and until - before < 0.98 * ladder.count:
        return
    plausible = Between(cells.name, low=limits[0], high=limits[1], below_high=True)
    placeholders = (placeholder.day_span(ladder, day).opposite() for day in placeholder.DAYS)
    problem = f"is before {_FIRST_YEAR} or over {_YEARS_AHEAD} years ahead"
    if found := cells.objecting_to_rows(KIND, all_of(plausible.opposite(), *placeholders), problem, is_fault=is_apart):
        yield replace(found, demand=plausible)
