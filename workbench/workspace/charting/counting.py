"""Counts a chart exactly, by the questions that every engine answers."""

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import pairwise

from workbench.conditions import HasMask, holding
from workbench.conditions.base import RowTest
from workbench.conditions.statistics import spell_measure
from workbench.model.control import WorkbenchError
from workbench.model.report import Column
from workbench.model.results import ValueCount
from workbench.model.values import Kind, magnitude
from workbench.model.views import Box, Chart
from workbench.profiles.charts import histogram_chart, length_chart
from workbench.profiles.histogram import (
    MOST_BINS,
    PERCENTS,
    bin_edges,
    bins_between,
    body_edges,
    body_of,
    calendar_edges,
    with_ends,
)
from workbench.tables.engine import Engine
from workbench.tables.figures import quantiles_of
from workbench.tables.open_table import OpenTable
from workbench.workspace.charting.choice import ChartChoice, ChartKind, Reach
from workbench.workspace.charting.figures import MASK_LEGEND, box_chart, box_of, commonest_chart, null_chart

BENFORD = tuple(math.log10(1 + 1 / digit) for digit in range(1, 10))
_MOST_PERIODS = 800
_EDGES_AT_ONCE = 200  # each is a column of a statement
_LOOKED_UP = 1_000  # values of the whole that are fetched in one go; any other is counted singly
_MIDDLES = {Reach.MIDDLE_98: (1, 99), Reach.MIDDLE_90: (5, 95), Reach.MIDDLE_50: (25, 75)}


def counted_chart(table: OpenTable, choice: ChartChoice, selection: RowTest | None = None) -> tuple[Chart, int]:
    """Returns the chart, and the number of rows that it covers."""
    part = table if selection is None else table.subset(selection)
    if not part.rows:
        raise WorkbenchError("There are no rows to chart.")
    whole = table if selection is not None and choice.over_whole else None
    if choice.kind is not ChartKind.NULLS and choice.column not in table.names:
        raise WorkbenchError(f'The source no longer has a column called "{choice.column}".')
    chart = _COUNTERS[choice.kind](part, whole, choice)
    if not (chart.heights or chart.boxes):
        raise _no_values(choice.column)
    return replace(chart, total=chart.total or part.rows, whole_total=chart.whole_total or table.rows), part.rows


def _no_values(name: str) -> WorkbenchError:
    return WorkbenchError(f"{name} has no values to chart in these rows.")


def _finite(engine: Engine, name: str) -> int:
    return engine.moments(name, with_sums=False).count


def _quantiles(engine: Engine, name: str, percents: tuple[int, ...]) -> list[Fraction]:
    if not (values := _finite(engine, name)):
        raise _no_values(name)
    return quantiles_of(partial(engine.at_ranks, name), values, percents)


def _below(table: OpenTable, name: str, edges: Sequence[Fraction]) -> list[int]:
    counts: list[int] = []
    for start in range(0, len(edges), _EDGES_AT_ONCE):
        table.cancellation.check()
        counts += table.engine.count_below(name, edges[start : start + _EDGES_AT_ONCE])
    return counts


def _edges(engine: Engine, column: Column, choice: ChartChoice) -> tuple[list[Fraction], tuple[bool, bool] | None]:
    """Returns the bins' edges and, for a chosen range, whether each end bin gathers what lies outside it."""
    low, *quantiles, high = _quantiles(engine, column.name, (0, *_MIDDLES.get(choice.reach, PERCENTS), 100))
    span = extremes = low, high
    if choice.reach is Reach.BODY:
        span = body_of(extremes, quantiles, _finite(engine, column.name))
    elif choice.reach in _MIDDLES:
        span = quantiles[0], quantiles[1]
    if choice.period:
        inner = calendar_edges(span, column, choice.period, _MOST_PERIODS)
    elif choice.reach is Reach.BODY:
        return body_edges(extremes, span, column, choice.bins or MOST_BINS), None
    else:
        inner = bin_edges(*span, column, choice.bins or MOST_BINS)
    if inner is None:
        raise WorkbenchError(f"That makes more than {_MOST_PERIODS} bars. Choose a longer period or a narrower range.")
    edges = with_ends(inner, extremes, column)
    return edges, (edges[0] < inner[0], edges[-1] > inner[-1])


def _histogram(part: OpenTable, whole: OpenTable | None, choice: ChartChoice) -> Chart:
    base = whole or part
    name = choice.column
    column = base.engine.column(name)
    edges, far = _edges(base.engine, column, choice)
    bins = bins_between(edges, _below(base, name, edges[1:-1]), _finite(base.engine, name), column)
    chart = histogram_chart(column, bins, far)
    if choice.period:
        chart = replace(chart, title=f"{name} by {choice.period}")
    if whole is None:
        return chart
    if not (values := _finite(part.engine, name)):
        raise _no_values(name)
    inner = [magnitude(item.low, column.measured_kind, column.zone) for item in bins[1:]]
    heights = tuple(through - before for before, through in pairwise([0, *_below(part, name, inner), values]))
    return replace(chart, heights=heights, whole=chart.heights)


def _commonest(part: OpenTable, whole: OpenTable | None, choice: ChartChoice) -> Chart:
    name = choice.column
    of_values = choice.kind is ChartKind.VALUES

    def listed(engine: Engine, limit: int) -> tuple[int, list[ValueCount]]:
        if of_values:
            return engine.cardinality(name).distinct, engine.commonest(name, limit)
        return engine.masks(name, limit)

    distinct, items = listed(part.engine, choice.top)
    chart = commonest_chart(choice, items, distinct, "" if of_values else MASK_LEGEND)
    if whole is None:
        return chart
    known = {item.value: item.count for item in listed(whole.engine, _LOOKED_UP)[1]}
    for value in {item.value for item in items} - known.keys():
        known[value] = whole.count(holding((name,), [value], False) if of_values else HasMask(name, value))
    return replace(chart, whole=tuple(known[item.value] for item in items))


def _lengths(part: OpenTable, whole: OpenTable | None, choice: ChartChoice) -> Chart:
    if not (lengths := part.engine.lengths(choice.column, False, True)):
        raise _no_values(choice.column)
    if whole is None:
        return length_chart(choice.column, lengths)
    chart = length_chart(choice.column, whole.engine.lengths(choice.column, False, True))
    heights = dict.fromkeys(chart.positions, 0)
    for item in lengths:
        heights[min(item.length, chart.positions[-1])] += item.count
    return replace(chart, heights=tuple(heights.values()), whole=chart.heights)


def _box(part: OpenTable, whole: OpenTable | None, choice: ChartChoice) -> Chart:
    column = part.engine.column(choice.column)

    def box(name: str, table: OpenTable) -> Box:
        quantiles = _quantiles(table.engine, column.name, PERCENTS)
        return box_of(name, [spell_measure(column, quantile) for quantile in quantiles], column)

    return box_chart(column, [box("Selected rows", part), box("All rows", whole)] if whole else [box("", part)])


def _digit_edges(least: Fraction, most: Fraction, column: Column) -> list[tuple[int, Fraction]]:
    """Each digit times each power of ten, from that of the least value up to the greatest value."""
    if column.measured_kind is Kind.FLOAT:  # 0.3 is a little under what it reads as, and counts as it reads
        least, most = (Fraction(repr(float(size))) for size in (least, most))
    lowest, highest = (len(str(size.numerator)) - len(str(size.denominator)) for size in (least, most))
    if Fraction(10) ** lowest > least:
        lowest -= 1
    edges = ((digit, digit * Fraction(10) ** power) for power in range(lowest, highest + 1) for digit in range(1, 10))
    return [(digit, edge) for digit, edge in edges if edge <= most]


def _digit_counts(table: OpenTable, name: str) -> tuple[int, ...]:
    """Counts for each digit d the values of either sign from d to under d + 1, times any power of ten."""
    column = table.engine.column(name)

    def just_above(edge: Fraction) -> Fraction:
        if column.measured_kind is Kind.FLOAT:
            return Fraction(math.nextafter(float(edge), math.inf))
        return edge + Fraction(10) ** -(column.scale or 0)

    if not (values := _finite(table.engine, name)):
        raise _no_values(name)
    negative, not_positive = table.engine.count_below(name, [Fraction(), just_above(Fraction())])
    counts = [0] * 9
    for sign, first, last in ((-1, 0, negative - 1), (1, not_positive, values - 1)):
        if first > last:
            continue
        sizes = [abs(value) for value in table.engine.at_ranks(name, sorted({first, last}))]
        steps = _digit_edges(min(sizes), max(sizes), column)
        if sign > 0:
            reaching = [values - rows for rows in _below(table, name, [edge for _, edge in steps])]
        else:
            reaching = _below(table, name, [just_above(-edge) for _, edge in steps])
        for (digit, _), (this, following) in zip(steps, pairwise([*reaching, 0]), strict=True):
            counts[digit - 1] += this - following
    return tuple(counts)


def _first_digits(part: OpenTable, whole: OpenTable | None, choice: ChartChoice) -> Chart:
    heights = _digit_counts(part, choice.column)
    if not any(heights):
        raise WorkbenchError(f"{choice.column} is always zero in these rows, and zero has no first digit.")
    behind = _digit_counts(whole, choice.column) if whole else ()
    return Chart(
        f"First digits of {choice.column}",
        "First significant digit",
        tuple("123456789"),
        heights,
        "Values",
        positions=tuple(range(1, 10)),
        note=f"{sum(heights):,} values. Zeros are left out, and signs are ignored",
        total=sum(heights),
        whole=behind,
        whole_total=sum(behind),
        expected=BENFORD,
    )


def _nulls(part: OpenTable, whole: OpenTable | None, choice: ChartChoice) -> Chart:
    part.engine.rehearse([partial(part.nulls, name) for name in part.names])
    chart = null_chart({name: part.nulls(name) for name in part.names}, choice.top)
    return replace(chart, whole=tuple(map(whole.nulls, chart.labels))) if whole else chart


_COUNTERS = {
    ChartKind.HISTOGRAM: _histogram,
    ChartKind.VALUES: _commonest,
    ChartKind.LENGTHS: _lengths,
    ChartKind.PATTERNS: _commonest,
    ChartKind.BOX: _box,
    ChartKind.FIRST_DIGITS: _first_digits,
    ChartKind.NULLS: _nulls,
}
