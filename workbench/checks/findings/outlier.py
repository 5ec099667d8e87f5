"""A few numbers far beyond the end of a column's tail. A long tail is ordinary, and most outliers are true."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from workbench.checks.findings.base import Detection
from workbench.checks.findings.cells import Cells
from workbench.conditions import Between
from workbench.conditions.measuring import Scale

KIND = "outlier"
_LEAST_ROWS = 30
_GAP = 5  # an outlier is this many times as far from the median as the next value is


def find(cells: Cells) -> Iterator[Detection]:
    ladder = cells.ladder(Scale.NUMBER)
    if not ladder or ladder.count < _LEAST_ROWS:
        return
    deepest = max(1, min(ladder.count // 20, max(10, ladder.count // 100)))
    steps = sum(depth <= deepest for depth in ladder.depths)
    median = ladder.median
    spread = max(ladder.highs[steps - 1] - median, median - ladder.lows[steps - 1])
    low = high = ""
    for tail in (ladder.highs, ladder.lows):
        pairs = pairwise(tail[:steps]) if spread and tail[0] not in cells.claimed_numbers else ()
        if gaps := [(far, near) for far, near in pairs if abs(far - median) > _GAP * max(abs(near - median), spread)]:
            cut = ladder.spell(sum(gaps[-1], start=Fraction()) / 2)
            if tail is ladder.highs:
                high = cut
            else:
                low = cut
    if low or high:
        usual = Between(cells.name, low=low, high=high)
        if found := cells.objecting_to_rows(KIND, usual.opposite(), "is far from all its other values", is_fault=False):
            yield replace(found, demand=usual)
