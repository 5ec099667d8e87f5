"""Charts of figures, whether those were saved or have just been counted."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal

from workbench.model.report import Column, TableReport
from workbench.model.results import LengthDistribution, NullRatio, Patterns, Statistics, ValueCount, ValueDistribution
from workbench.model.values import Kind, magnitude
from workbench.model.views import Box, Chart, Datum, display, visible
from workbench.profiles.base import part_note, rows_of
from workbench.profiles.charts import histogram_chart, length_chart, readable
from workbench.profiles.histogram import PERCENTS
from workbench.workspace.charting.choice import ChartChoice, ChartKind, Reach

MASK_LEGEND = "A is a capital, a is a small letter, x any other letter and 9 a digit"


def commonest_chart(choice: ChartChoice, items: Sequence[ValueCount], distinct: int | None, legend: str = "") -> Chart:
    noun = "value" if choice.kind is ChartKind.VALUES else "pattern"
    return Chart(
        f"Commonest {noun}s of {choice.column}",
        noun.capitalize(),
        tuple(visible(item.value) for item in items),
        tuple(item.count for item in items),
        note=". ".join(filter(None, [part_note(len(items), distinct, f"{noun}s"), legend])),
    )


def null_chart(nulls: Mapping[str, int], top: int) -> Chart:
    affected = sorted((name for name in nulls if nulls[name]), key=lambda name: -nulls[name])
    names = (affected or list(nulls))[:top]
    note = f"Columns with nulls: {len(affected):,} of {len(nulls):,}"
    if len(affected) > top:
        note += f". The top {top} are shown"
    return Chart("Nulls by column", "Column", tuple(names), tuple(nulls[name] for name in names), note=note)


def box_of(name: str, quantiles: Sequence[str], column: Column) -> Box:
    kind = column.measured_kind
    points = tuple(float(magnitude(text, kind, column.zone) / 2) for text in quantiles)  # so that any span is finite
    if kind.is_number:
        texts = [display(Datum(text, kind, derived=True)) if Decimal(text) else "0" for text in quantiles]
    else:
        texts = [text.partition(" ")[0] if kind is Kind.DATE else text.partition(".")[0] for text in quantiles]
    return Box(name, points, tuple(readable(texts, kind)))


def box_chart(column: Column, boxes: Sequence[Box], estimated: bool = False) -> Chart:
    note = "The box holds the middle half of the values, and the whiskers the middle 90%"
    if estimated:
        note += ". The quantiles are estimates"
    return Chart(f"Spread of {column.name}", column.name, (), (), note=note, boxes=tuple(boxes))


def saved_chart(table: TableReport, choice: ChartChoice) -> Chart | None:
    """Makes the chart from saved figures, or returns None if the rows must be counted for it."""
    if choice.kind is ChartKind.NULLS:
        results = table.all(NullRatio)
        nulls = {result.columns[0]: result.nulls for result in results}
        return replace(null_chart(nulls, choice.top), total=rows_of(results[0], table)) if results else None
    chart = _saved_for_column(table, table.column(choice.column), choice)
    return chart and replace(chart, total=chart.total or rows_of(table.about(choice.column)[0], table))


def _saved_for_column(table: TableReport, column: Column, choice: ChartChoice) -> Chart | None:
    statistics = table.find(Statistics, column.name)
    patterns = table.find(Patterns, column.name)
    match choice.kind:
        case ChartKind.HISTOGRAM if statistics and statistics.histogram:
            is_usual = not (choice.bins or choice.period) and choice.reach is Reach.BODY
            return histogram_chart(column, statistics.histogram) if is_usual else None
        case ChartKind.BOX if statistics and tuple(item.percent for item in statistics.quantiles) == PERCENTS:
            box = box_of("", [item.value for item in statistics.quantiles], column)
            return box_chart(column, [box], statistics.approximate)
        case ChartKind.LENGTHS if (lengths := table.find(LengthDistribution, column.name)) and lengths.lengths:
            return length_chart(column.name, sorted(lengths.lengths, key=lambda item: item.length))
        case ChartKind.VALUES if (values := table.find(ValueDistribution, column.name)) and values.commonest:
            items = sorted(values.commonest, key=lambda item: -item.count)[: choice.top]
            return commonest_chart(choice, items, values.distinct)
        case ChartKind.PATTERNS if patterns and patterns.masks:
            items = [ValueCount(mask.text, mask.count or 0) for mask in patterns.masks[: choice.top]]
            return commonest_chart(choice, items, patterns.distinct_masks, MASK_LEGEND)
        case ChartKind.PATTERNS if patterns and patterns.expressions and patterns.values is None:
            items = sorted((ValueCount(p.text, p.percent or 0) for p in patterns.expressions), key=lambda i: -i.count)
            chart = commonest_chart(choice, items[: choice.top], len(items), "SSIS gives rounded percentages")
            return replace(chart, height_label="Share of values", total=100, as_shares=True)
    return None


def is_cut_short(table: TableReport, choice: ChartChoice) -> bool:
    """Whether the profile lists fewer values than were asked for, though the column has more."""
    values = table.find(ValueDistribution, choice.column) if choice.kind is ChartKind.VALUES else None
    return values is not None and len(values.commonest) < min(choice.top, values.distinct)
