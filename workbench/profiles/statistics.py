"""Statistics over finite values, in exact arithmetic. NULL is left out; NaN and infinities are counted apart."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from workbench.conditions import Between, Parses, all_of
from workbench.conditions.base import RowTest
from workbench.conditions.statistics import spell_measure
from workbench.model.conditions import Link
from workbench.model.names import counted
from workbench.model.plan import Request
from workbench.model.report import Column, TableReport
from workbench.model.results import Bin, Quantile, Statistics
from workbench.model.values import Kind
from workbench.model.views import (
    HIDDEN,
    NOT_APPLICABLE,
    NOT_PROFILED,
    Cell,
    Datum,
    Detail,
    DetailKind,
    Grid,
    display,
)
from workbench.profiles.base import ColumnProfile, View, known, share
from workbench.profiles.charts import histogram_chart, histogram_sentence
from workbench.profiles.histogram import PERCENTS, Span, bins_between, body_edges, body_of
from workbench.profiles.options import APPROXIMATE, Option
from workbench.profiles.values import value_detail
from workbench.tables.engine import Engine
from workbench.tables.figures import deviation_of, quantiles_of

EXTREMES = Option("extremes", "Minimum and maximum", True, "Find the minimum and the maximum.")
MEAN = Option("mean", "Sum and mean", True, "Find the sum and the mean.")
DEVIATION = Option("deviation", "Standard deviation", True, "Find the standard deviation.")
QUANTILES = Option("quantiles", "Median and quantiles", True, "Find the median and the other quantiles.")
HISTOGRAM = Option("histogram", "Histogram", True, "Count the values in bins.")
UNPARSED_TO_LIST = 100


class StatisticsProfile(ColumnProfile):
    name = "statistics"
    title = "Statistics"
    question = "What range do numbers and dates cover, and how are they spread?"
    request_id = "StatisticsReq"
    options = (EXTREMES, MEAN, DEVIATION, QUANTILES, HISTOGRAM, APPROXIMATE)

    def applies(self, column: Column) -> bool:
        return column.measured_kind.is_number or column.measured_kind.is_moment

    def run(self, engine: Engine, request: Request, column: Column) -> Statistics:
        mean, deviation = (column.measured_kind.is_number and option.of(request) for option in (MEAN, DEVIATION))
        moments = engine.moments(column.name, with_sums=mean or deviation)
        unparsed_rows, unparsed = engine.unparsed(column.name, UNPARSED_TO_LIST)
        result = Statistics(
            request=request.id,
            columns=(column.name,),
            rows=engine.rows,
            count=moments.count,
            nans=moments.nans,
            infinities=moments.infinities,
            unparsed_rows=unparsed_rows,
            unparsed=tuple(unparsed),
        )
        if not moments.count:
            return result
        text = partial(spell_measure, column)
        percents = PERCENTS if QUANTILES.of(request) or HISTOGRAM.of(request) else ()
        estimates = engine.estimated_quantiles(column.name, percents) if percents and APPROXIMATE.of(request) else None
        wanted = (0, *(() if estimates else percents), 100)
        low, *quantiles, high = quantiles_of(partial(engine.at_ranks, column.name), moments.count, wanted)
        quantiles = estimates or quantiles
        histogram = _histogram(engine, column, (low, high), quantiles, moments.count) if HISTOGRAM.of(request) else ()
        return replace(
            result,
            approximate=bool(estimates) and QUANTILES.of(request),
            minimum=text(low) if EXTREMES.of(request) else None,
            maximum=text(high) if EXTREMES.of(request) else None,
            quantiles=tuple(map(Quantile, percents, map(text, quantiles))) if QUANTILES.of(request) else (),
            histogram=histogram,
            sum=text(moments.total) if mean else None,
            mean=text(moments.total / moments.count) if mean else None,
            deviation=deviation_of(moments, moments.count) if deviation else None,
            sample_deviation=deviation_of(moments, moments.count - 1) if deviation and moments.count > 1 else None,
        )


def _histogram(
    engine: Engine, column: Column, extremes: Span, quantiles: list[Fraction], count: int
) -> tuple[Bin, ...]:
    edges = body_edges(extremes, body_of(extremes, quantiles, count), column)
    return bins_between(edges, engine.count_below(column.name, edges[1:-1]), count, column)


def marked(quantile: Cell, result: Statistics) -> Cell:
    return f"≈ {display(quantile)}" if result.approximate and isinstance(quantile, Datum) else quantile


class StatisticsView(View[Statistics]):
    result_type = Statistics
    name = "statistics"
    profile = StatisticsProfile.name
    title = "Statistics"
    headings = ("Column", "Minimum", "Maximum", "Mean", "Median", "Standard deviation", "Sum", "Values")

    def _figure(self, result: Statistics, table: TableReport, text: str | None, derived: bool = False) -> Cell:
        kind = table.column(result.columns[0]).measured_kind
        if text is not None:
            return Datum(text, kind, derived)
        if result.count == 0:
            return NOT_APPLICABLE
        return HIDDEN if result.hidden else NOT_PROFILED

    def summary(self, result: Statistics, table: TableReport) -> tuple[Cell, ...]:
        figure = partial(self._figure, result, table)
        median = next((quantile.value for quantile in result.quantiles if quantile.percent == 50), None)
        is_number = table.column(result.columns[0]).measured_kind.is_number
        mean, deviation = (figure(t, True) if is_number else NOT_APPLICABLE for t in (result.mean, result.deviation))
        total = figure(result.sum) if is_number else NOT_APPLICABLE
        extremes = figure(result.minimum), figure(result.maximum)
        return (
            result.columns[0],
            *extremes,
            mean,
            marked(figure(median, True), result),
            deviation,
            total,
            known(result.count),
        )

    def sentence(self, result: Statistics, table: TableReport) -> str:
        noun = "numeric" if table.column(result.columns[0]).measured_kind.is_number else "a date or time"
        apart = {"NaN": result.nans, "infinite": result.infinities, f"not {noun}": result.unparsed_rows}
        parts = [
            f"{counted(count, 'value that is', 'values that are')} {what}" for what, count in apart.items() if count
        ]
        return f"Left out of the statistics: {', '.join(parts)}." if parts else ""

    def details(self, result: Statistics, table: TableReport) -> list[Detail]:
        details = [self._histogram(result, table)] if result.histogram else []
        figure = partial(self._figure, result, table)
        rows: list[tuple[Cell, Cell]] = [("Values", known(result.count)), ("Minimum", figure(result.minimum))]
        for quantile in result.quantiles:
            name = "Median" if quantile.percent == 50 else f"{quantile.percent}th percentile"
            rows.append((name, marked(figure(quantile.value, True), result)))
        rows.append(("Maximum", figure(result.maximum)))
        if result.mean is not None or result.deviation is not None:
            rows += [
                ("Sum", figure(result.sum)),
                ("Mean", figure(result.mean, True)),
                ("Standard deviation (population)", figure(result.deviation, True)),
                (
                    "Standard deviation (sample)",
                    NOT_APPLICABLE if result.count == 1 else figure(result.sample_deviation, True),
                ),
            ]
        if table.column(result.columns[0]).measured_kind is Kind.FLOAT and result.count is not None:
            rows += [("NaN", result.nans), ("Infinite", result.infinities)]
        details.append(Detail(DetailKind.STATISTICS, "Statistics", Grid(("Figure", "Value"), tuple(rows))))
        if result.unparsed:
            note = f"Left out of the statistics: {counted(result.unparsed_rows, 'row')}"
            details.append(
                value_detail(
                    DetailKind.UNPARSED, "Not parsed", "Unparsed values of", result.unparsed, result, table, note
                )
            )
        return details

    def _histogram(self, result: Statistics, table: TableReport) -> Detail:
        name = result.columns[0]
        bins = result.histogram
        kind = table.column(name).measured_kind
        spans: list[RowTest] = [Between(name, low=b.low, high=b.high, below_high=b is not bins[-1]) for b in bins]
        if any(item.value.lstrip(" +-").startswith("0") for item in result.unparsed):  # 007 has a value, but no bin
            spans = [all_of(span, Parses(name)) for span in spans]
        links = tuple(Link(span, b.count) for span, b in zip(spans, bins, strict=True))
        chart = replace(histogram_chart(table.column(name), bins), sentence=histogram_sentence(result, table))
        if chart.positions and not any(chart.far):
            values = ((Datum(b.low, kind), b.count, share(b.count, result, table)) for b in bins)
            grid = Grid(("Value", "Rows", "Share"), tuple(values))
        else:
            ranges = ((Datum(b.low, kind), Datum(b.high, kind), b.count, share(b.count, result, table)) for b in bins)
            grid = Grid(("From", "To under", "Rows", "Share"), tuple(ranges))
        return Detail(DetailKind.HISTOGRAM, "Histogram", grid, chart, links=links)

    def hide(self, result: Statistics) -> Statistics:
        """Marks the figures as hidden rather than unmeasured. No estimate is left, so the result is not approximate."""
        return replace(super().hide(result), hidden=True, approximate=False)
