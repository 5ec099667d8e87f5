"""Dates long before or after those of any business."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from workbench.checks.findings import placeholder
from workbench.checks.findings.base import Detection
from workbench.checks.findings.cells import Cells
from workbench.conditions import Between, all_of
from workbench.conditions.measuring import Scale
from workbench.model.values import DAY, Kind, magnitude

KIND = "implausible-date"
_FIRST_YEAR = 1900
_YEARS_AHEAD = 50
_LEAST_GAP = 20 * 365 * DAY  # closer to the others, an old date is only the oldest


def find(cells: Cells) -> Iterator[Detection]:
    if not (ladder := cells.ladder(Scale.DATE)):
        return
    limits = [f"{_FIRST_YEAR}-01-01", f"{date.today().year + _YEARS_AHEAD}-01-01"]
    start, end = (magnitude(day, Kind.DATE, ladder.column.zone) for day in limits)
    if start <= ladder.lows[0] and ladder.highs[0] < end:
        return
    before, until = ladder.below(start, end)
    if 2 * (until - before) < ladder.count:  # the table is about history, or the far future
        return
    edges = [rank for rank in (before, until) if 0 < rank < ladder.count]
    is_apart = all(ladder.at_rank(rank) - ladder.at_rank(rank - 1) >= _LEAST_GAP for rank in edges)
    if not is_apart and until - before < 0.98 * ladder.count:
        return
    plausible = Between(cells.name, low=limits[0], high=limits[1], below_high=True)
    placeholders = (placeholder.day_span(ladder, day).opposite() for day in placeholder.DAYS)
    problem = f"is before {_FIRST_YEAR} or over {_YEARS_AHEAD} years ahead"
    if found := cells.objecting_to_rows(KIND, all_of(plausible.opposite(), *placeholders), problem, is_fault=is_apart):
        yield replace(found, demand=plausible)
