"""A column's small charts. Their bars are those of the saved profile, so they show without the source."""

from dataclasses import dataclass
from functools import cached_property

from workbench.conditions import Between, HasMask, Parses, all_of, holding
from workbench.conditions.base import RowTest
from workbench.model.report import Column, TableReport
from workbench.model.results import Bin, Patterns, Statistics, ValueDistribution
from workbench.model.values import Kind
from workbench.model.views import visible
from workbench.profiles.histogram import far_ends
from workbench.profiles.overview import plainly
from workbench.workspace.exploring.selection import Chip

_MOST_VALUES = 20
_MOST_MASKS = 5
_VALUES_TO_SEARCH = 1_000  # for the commonest, in a list from SSIS, which is in no order
_LEAST_SHARE = 0.001  # of the commonest value, for a chart to say anything


@dataclass(frozen=True)
class Facet:
    """One small chart. Its bars are the `bins` of a histogram, or else `values`, which may be masks."""

    column: Column
    heights: tuple[int, ...] = ()
    bins: tuple[Bin, ...] = ()
    values: tuple[str, ...] = ()
    are_masks: bool = False
    ignores_case: bool = False

    @cached_property
    def far(self) -> tuple[bool, bool]:
        """Whether the first and the last bin gather far values, and so are wider than the rest."""
        return far_ends(self.bins, self.column)

    def condition(self, first: int, last: int | None = None) -> RowTest:
        """Returns the test for the rows of one bar, or of a stretch of bins."""
        name = self.column.name
        if self.are_masks:
            return HasMask(name, self.values[first])
        if not self.bins:
            return holding([name], [self.values[first]], self.ignores_case)
        last = first if last is None else last
        span = Between(name, low=self.bins[first].low, high=self.bins[last].high, below_high=last < len(self.bins) - 1)
        # In a column of text, 007 has a value but is in no bin.
        return all_of(span, Parses(name)) if self.column.kind is Kind.TEXT else span

    def label(self, first: int, last: int | None = None) -> str:
        if not self.bins:
            return visible(self.values[first])
        last = first if last is None else last
        low = self.bins[first].low
        high = self.bins[last].high
        is_from_far = self.far[0] and first == 0
        is_to_far = self.far[1] and last == len(self.bins) - 1
        if is_to_far and not is_from_far:
            return f"{plainly(low, self.column)} or {'later' if self.column.measured_kind.is_moment else 'more'}"
        if is_from_far and not is_to_far:
            return f"{'before' if self.column.measured_kind.is_moment else 'under'} {plainly(high, self.column)}"
        if self.column.measured_kind is Kind.INTEGER and low.lstrip("-").isdigit() and high.lstrip("-").isdigit():
            return low if int(high) - int(low) <= 1 else f"{low} to {int(high) - 1}"
        up_to = "to" if last == len(self.bins) - 1 else "to under"
        return f"{plainly(low, self.column)} {up_to} {plainly(high, self.column)}"

    @property
    def _kind_of_bars(self) -> str:
        if self.are_masks:
            return "masks"
        return "bins" if self.bins else "values"

    def chip(self, first: int, last: int | None = None) -> Chip:
        first, last = sorted((first, first if last is None or not self.bins else last))
        words = f"{self.column.name} is {'like ' if self.are_masks else ''}{self.label(first, last)}"
        origin = f"{self._kind_of_bars} {self.column.name}"
        return Chip(self.condition(first, last), words, origin, rows=sum(self.heights[first : last + 1]))


def distribution_of(column: Column, table: TableReport) -> Facet:
    statistics = table.find(Statistics, column.name)
    if statistics and len(statistics.histogram) > 1:
        return Facet(column, tuple(bar.count for bar in statistics.histogram), statistics.histogram)
    return values_of(column, table)


def values_of(column: Column, table: TableReport) -> Facet:
    result = table.find(ValueDistribution, column.name)
    if not result or not result.commonest or result.distinct < 2:
        return Facet(column)
    items = sorted(result.commonest[:_VALUES_TO_SEARCH], key=lambda item: -item.count)[:_MOST_VALUES]
    if items[0].count < max(2, _LEAST_SHARE * (table.rows or 0)):
        return Facet(column)
    heights = tuple(item.count for item in items)
    return Facet(column, heights, values=tuple(item.value for item in items), ignores_case=result.ignoring_case)


def masks_of(column: Column, table: TableReport) -> Facet:
    """Charts a column's masks only where they are formats, since the masks of names and prose say nothing."""
    patterns = table.find(Patterns, column.name)
    masks = patterns.masks[:_MOST_MASKS] if patterns and column.kind is Kind.TEXT else ()
    heights = tuple(mask.count or 0 for mask in masks)
    if not patterns or not masks or "9" not in masks[0].text or 2 * sum(heights) < (patterns.values or 0):
        return Facet(column)
    return Facet(column, heights, values=tuple(mask.text for mask in masks), are_masks=True)
