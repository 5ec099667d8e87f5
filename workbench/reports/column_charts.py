"""The one chart that says most about a column, if any says anything."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from workbench.changes.chance import SIGMAS
from workbench.model.names import is_called
from workbench.model.report import Column, TableReport
from workbench.model.results import CandidateKey, Meaning, Statistics, ValueDistribution
from workbench.model.values import Kind
from workbench.model.views import Chart, DetailKind
from workbench.profiles import view_of
from workbench.reports import bars
from workbench.reports.markup import Drawing

_MOST_BARS = 4
_HEIGHT = 62
_LEAST_COVER = 0.1  # of the rows, for the commonest values
_LEAST_COVER_OF_FORMATS = 0.6
_LEAST_SPREAD = 1.15  # between the tallest bar and the shortest
_LEAST_TALLEST = 5  # rows
_LEAST_ROWS_FOR_LENGTHS = 100
_CODES = r"\b(id|key|code|zip|postcode|phone|fax|ref|sku|ean|gtin|isbn|barcode)\b"
_LEAST_LONG_CODE = 10**14  # nothing is counted or measured in so many digits, in every row


@dataclass(frozen=True)
class ColumnChart:
    caption: str
    drawing: Drawing


def is_code(column: Column, table: TableReport) -> bool:
    """Whether the column's digits name something, so that their mean and their histogram say nothing."""
    if column.measured_kind is not Kind.INTEGER:
        return False
    figures = table.find(Statistics, column.name)
    if figures and (figures.minimum or "").isdigit() and int(figures.minimum or 0) >= _LEAST_LONG_CODE:
        return True
    key = table.find(CandidateKey, column.name)
    meaning = table.find(Meaning, column.name)
    names = column.name, meaning.type_name if meaning else ""
    return bool(key and key.strength == 1) or any(is_called(name, _CODES) for name in names)


def chart_of(column: Column, table: TableReport, width: int) -> ColumnChart | None:
    values = table.find(ValueDistribution, column.name)
    if values and values.distinct <= 1:
        return None
    charts = {
        detail.kind: detail.chart
        for result in table.about(column.name)
        for detail in view_of(result).details(result, table)
        if detail.chart and (detail.kind is DetailKind.HISTOGRAM or not detail.chart.sentence)
    }
    histogram = charts.get(DetailKind.HISTOGRAM)
    if histogram and histogram.sentence:  # an identifier
        return None
    is_few = values is not None and values.distinct <= _MOST_BARS
    if histogram and _has_a_shape(histogram.heights) and not is_few and not is_code(column, table):
        return ColumnChart(
            "Rows by value", bars.standing(_to_the_last_moment(histogram, column, table), width, _HEIGHT)
        )
    rows = table.rows or 0
    commonest = charts.get(DetailKind.VALUES)
    if commonest and _stands_out(commonest, _LEAST_COVER * rows):
        return ColumnChart("Rows by value" if is_few else "Commonest values", _lying(commonest, width))
    if is_few or column.measured_kind.is_number or column.measured_kind.is_moment:
        return None
    masks = charts.get(DetailKind.MASKS)
    has_digits = masks is not None and any("9" in label for label in masks.labels[:1])
    if masks and has_digits and _stands_out(masks, _LEAST_COVER_OF_FORMATS * sum(masks.heights)):
        return ColumnChart("Formats (A is a letter, 9 a digit)", _lying(masks, width))
    lengths = None if values else charts.get(DetailKind.LENGTHS)  # a last resort, as in some profiles from SSIS
    if lengths and rows >= _LEAST_ROWS_FOR_LENGTHS and len(lengths.heights) > 2 and _varies(lengths.heights):
        return ColumnChart("Rows by length in characters", bars.standing(lengths, width, _HEIGHT))
    return None


def _varies(heights: Sequence[int]) -> bool:
    filled = [height for height in heights if height]
    return len(filled) > 1 and max(filled) >= max(_LEAST_TALLEST, _LEAST_SPREAD * min(filled))


def _has_a_shape(heights: Sequence[int]) -> bool:
    """Equally busy days differ a little by chance, which is no shape."""
    if not _varies(heights):
        return False
    tallest, shortest = max(heights), min(heights)
    return tallest >= 2 * shortest or tallest - shortest > SIGMAS * math.sqrt(tallest + shortest)


def _to_the_last_moment(histogram: Chart, column: Column, table: TableReport) -> Chart:
    """The last edge lies just past the data, and would be read as its last day. The maximum is given as briefly."""
    figures = table.find(Statistics, column.name)
    if not (column.measured_kind.is_moment and figures and figures.maximum and histogram.edges):
        return histogram
    *inner, last = histogram.edges
    return replace(histogram, edges=(*inner, figures.maximum[: len(last)]))


def _stands_out(chart: Chart, rows: float) -> bool:
    """Whether the bars that would be shown differ, and hold at least so many rows."""
    shown = sorted(chart.heights)[-_MOST_BARS:]
    return _varies(shown) and sum(shown) >= rows


def _lying(chart: Chart, width: int) -> Drawing:
    tallest = sorted(zip(chart.labels, chart.heights, strict=True), key=lambda pair: -pair[1])[:_MOST_BARS]
    return bars.lying(chart.title, [bars.Bar(name, rows, f"{rows:,}") for name, rows in tallest], width)
