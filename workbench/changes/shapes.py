"""A column's rows before and after, on the same bins or values. No bin is ever split, so every share is exact."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, pairwise

from workbench.changes.change import Side
from workbench.conditions import Between, Parses, all_of
from workbench.model.conditions import Link
from workbench.model.results import Bin
from workbench.model.values import Kind, magnitude
from workbench.model.views import Datum, Grid, RangeGrid, Share
from workbench.profiles.histogram import far_ends
from workbench.profiles.overview import plainly

_MOST_VALUES = 20


class Cumulative:
    """How many values lie below a point, where a stored histogram says so exactly."""

    def __init__(self, side: Side) -> None:
        assert side.statistics is not None
        bins = side.statistics.histogram
        texts = [bins[0].low, *(part.high for part in bins)]
        self.labels = {magnitude(text, side.kind, side.column.zone): text for text in texts}
        self._edges = list(self.labels)
        self._counts = [0, *accumulate(part.count for part in bins)]
        self.total = self._counts[-1]

    def below(self, point: Fraction) -> int | None:
        at = bisect_left(self._edges, point)
        if at == len(self._edges):
            return self.total
        return self._counts[at] if at == 0 or self._edges[at] == point else None


@dataclass(frozen=True)
class SharedBins:
    """`before` and `after` count the values below each edge."""

    side: Side  # the later one
    edges: tuple[str, ...]
    before: tuple[int, ...]
    after: tuple[int, ...]

    @property
    def distance(self) -> float:
        """The widest gap between the cumulative shares."""
        return max(abs(a / self.before[-1] - b / self.after[-1]) for a, b in zip(self.before, self.after, strict=True))

    def counts(self, start: int, end: int) -> tuple[int, int]:
        return self.before[end] - self.before[start], self.after[end] - self.after[start]

    @property
    def each(self) -> list[tuple[int, int]]:
        return [self.counts(at, at + 1) for at in range(len(self.edges) - 1)]

    def grid(self) -> Grid:
        labels = [plainly(edge, self.side.column) for edge in self.edges]
        rows = tuple(
            (f"{low} to under {high}", Share(first, self.before[-1]), Share(second, self.after[-1]))
            for (low, high), (first, second) in zip(pairwise(labels), self.each, strict=True)
        )
        far = far_ends([Bin(low, high, 0) for low, high in pairwise(self.edges)], self.side.column)
        return RangeGrid((self.side.column.name, "Before", "After"), rows, tuple(labels[:-1]), far)

    def rows_between(self, start: int, end: int) -> tuple[Link, str]:
        """The link to a stretch's rows, and its words.

        A stretch that takes in the lowest or the highest values is open at that end.
        """
        name = self.side.name
        low, high = (plainly(self.edges[at], self.side.column) for at in (start, end))
        if self.after[end] == self.after[-1] and self.before[end] == self.before[-1]:
            span = Between(name, low=self.edges[start])
            words = f"{low} or more"
        elif not self.after[start] and not self.before[start]:
            span = Between(name, high=self.edges[end], below_high=True)
            words = f"under {high}"
        else:
            span = Between(name, low=self.edges[start], high=self.edges[end], below_high=True)
            words = f"{low} to under {high}"
        condition = all_of(span, Parses(name)) if self.side.column.kind is Kind.TEXT else span
        return Link(condition, self.counts(start, end)[1]), f"{name} is {words}"


def are_measured_alike(old: Side, new: Side) -> bool:
    dated = (Kind.DATE, Kind.DATETIME)
    return (
        old.kind is new.kind or (old.kind.is_number and new.kind.is_number) or (old.kind in dated and new.kind in dated)
    )


def shared_bins(old: Side, new: Side) -> SharedBins | None:
    if not are_measured_alike(old, new) or not all(
        side.statistics and side.statistics.histogram for side in (old, new)
    ):
        return None
    first, second = Cumulative(old), Cumulative(new)
    labels = first.labels | second.labels
    known = [
        (labels[point], before, after)
        for point in sorted(labels)
        if (before := first.below(point)) is not None and (after := second.below(point)) is not None
    ]
    return SharedBins(new, *zip(*known, strict=True)) if len(known) > 1 else None


def listed_grid(
    noun: str, items: Iterable[str], old: Side, before: Mapping[str, int], new: Side, after: Mapping[str, int]
) -> Grid:
    spellings = old.spellings | new.spellings if after is new.counts else {}
    rows = tuple(
        (Datum(spellings.get(item, item)), Share(before.get(item, 0), old.rows), Share(after.get(item, 0), new.rows))
        for item in items
    )
    return Grid((noun, "Before", "After"), rows)


def nulls_grid(old: Side, new: Side) -> Grid | None:
    if old.nulls is None or new.nulls is None:
        return None
    null = "Null", Share(old.nulls, old.rows), Share(new.nulls, new.rows)
    filled = "Has a value", Share(old.rows - old.nulls, old.rows), Share(new.rows - new.nulls, new.rows)
    return Grid(("Cells", "Before", "After"), (null, filled))


def counts_grid(title: str, before: int | None, after: int | None) -> Grid:
    return Grid(("Count", "Before", "After"), ((title, before or 0, after or 0),))


def shape_of(old: Side, new: Side) -> Grid | None:
    """The most telling picture that both profiles allow."""
    bins = shared_bins(old, new)
    if bins and len(bins.edges) > 2:
        return bins.grid()
    if old.lists_every_value and new.lists_every_value and max(len(old.counts), len(new.counts)) <= 5 * _MOST_VALUES:
        items = sorted(old.counts | new.counts, key=lambda key: -max(old.counts.get(key, 0), new.counts.get(key, 0)))
        return listed_grid("Value", items[:_MOST_VALUES], old, old.counts, new, new.counts)
    if all(
        side.patterns and len(side.masks) == side.patterns.distinct_masks and not side.hidden for side in (old, new)
    ):
        return listed_grid("Pattern", list(new.masks | old.masks)[:_MOST_VALUES], old, old.masks, new, new.masks)
    return nulls_grid(old, new)
