"""Value distribution. NULL is left out, and ties in count sort by value."""

from collections.abc import Sequence

from workbench.conditions import holding
from workbench.model.conditions import Link
from workbench.model.control import Skipped
from workbench.model.plan import Request
from workbench.model.report import Column, TableReport
from workbench.model.results import Result, ValueCount, ValueDistribution
from workbench.model.values import order
from workbench.model.views import Cell, Chart, Datum, Detail, DetailKind, Grid, percent, visible
from workbench.profiles.base import ColumnProfile, View, known, part_note, rows_of, share
from workbench.profiles.options import APPROXIMATE, IGNORE_CASE, Option, exact
from workbench.tables.engine import Engine

ALL_VALUES = Option("all-values", "List every value", False, "List every value, not only the frequent ones.")
FREQUENT = Option(
    "frequent-threshold", "Frequent above", 0.001, "A value is frequent if it fills more than this share of the rows."
)
VALUE_LISTS = Option("value-lists", "List values", True, "List the commonest and the rarest values.")
SAMPLE_VALUES = Option("sample-values", "List sample values", True, "List the first distinct values.")
MOST_VALUES = 1_000_000
SHORT_LIST = 20


class ValueProfile(ColumnProfile):
    name = "values"
    title = "Value distribution"
    question = "Which values occur, and how often?"
    request_id = "ValueDistReq"
    options = (VALUE_LISTS, ALL_VALUES, FREQUENT, SAMPLE_VALUES, IGNORE_CASE, APPROXIMATE)

    def run(self, engine: Engine, request: Request, column: Column) -> ValueDistribution:
        engine = self.comparing(engine, request)
        name = column.name
        if APPROXIMATE.of(request) and (estimate := engine.estimated_distinct(name)) is not None:
            return ValueDistribution(
                request=request.id, columns=(name,), rows=engine.rows, distinct=estimate, approximate=True
            )
        cardinality = engine.cardinality(name)
        floor = 0 if ALL_VALUES.of(request) else int(exact(FREQUENT.of(request)) * engine.rows)
        lists = VALUE_LISTS.of(request)
        frequent = engine.values_above(name, floor) if lists else 0
        if frequent > MOST_VALUES:
            raise Skipped(f"Listing {frequent:,} values passes the limit of {MOST_VALUES:,}. List the frequent ones.")
        return ValueDistribution(
            request=request.id,
            columns=(name,),
            rows=engine.rows,
            distinct=cardinality.distinct,
            unique=cardinality.unique,
            nulls=engine.nulls(name),
            frequent=frequent,
            commonest=tuple(engine.commonest(name, max(frequent, SHORT_LIST))) if lists else (),
            rarest=tuple(engine.rarest(name, SHORT_LIST)) if lists else (),
            samples=tuple(engine.samples(name, SHORT_LIST)) if SAMPLE_VALUES.of(request) else (),
        )


def distinct_cell(result: ValueDistribution) -> Cell:
    return f"≈ {result.distinct:,}" if result.approximate else result.distinct


def value_detail(
    detail_kind: DetailKind,
    title: str,
    chart_title: str,
    items: Sequence[ValueCount],
    result: Result,
    table: TableReport,
    note: str,
) -> Detail:
    kind = table.column(result.columns[0]).kind
    rows = tuple((Datum(item.value, kind), item.count, share(item.count, result, table)) for item in items)
    labels = tuple(visible(item.value) for item in items)
    heights = tuple(item.count for item in items)
    sentence = ""
    if len(items) == 1 and detail_kind is DetailKind.VALUES and not note:
        sentence = f"The only value of {result.columns[0]} is {labels[0][:200]}."
    elif len(items) > 5 and max(heights) == 1:
        sentence = "Each of these values occurs once."
    chart = Chart(f"{chart_title} {result.columns[0]}", "Value", labels, heights, note=note, sentence=sentence)
    links = tuple(Link(holding(result.columns, [item.value], result.ignoring_case), item.count) for item in items)
    return Detail(detail_kind, title, Grid(("Value", "Rows", "Share"), rows), chart, note, links)


class ValueView(View[ValueDistribution]):
    result_type = ValueDistribution
    name = "values"
    profile = ValueProfile.name
    title = "Value distributions"
    headings = ("Column", "Distinct", "Distinct share", "Unique", "Duplicated", "Surplus rows", "Rows")

    def summary(self, result: ValueDistribution, table: TableReport) -> tuple[Cell, ...]:
        rows = rows_of(result, table)
        distinct = result.distinct
        duplicated = None if result.unique is None else distinct - result.unique
        surplus = None if result.nulls is None else rows - result.nulls - distinct
        counts = map(known, (result.unique, duplicated, surplus))
        if result.approximate:
            return result.columns[0], distinct_cell(result), f"≈ {percent(distinct / (rows or 1))}", *counts, rows
        return result.columns[0], distinct, share(distinct, result, table), *counts, rows

    def details(self, result: ValueDistribution, table: TableReport) -> list[Detail]:
        kind = table.column(result.columns[0]).kind
        details = []
        if result.commonest:
            items = list(result.commonest)
            if result.unique is None:  # SSIS lists values in no order
                items.sort(key=lambda item: (-item.count, order(item.value, kind)))
            note = part_note(len(items), result.distinct, "values")
            details.append(value_detail(DetailKind.VALUES, "Values", "Commonest values of", items, result, table, note))
        if result.rarest and result.distinct > SHORT_LIST and result.unique != result.distinct:
            note = f"Rarest {len(result.rarest):,} of {result.distinct:,} values"
            details.append(
                value_detail(DetailKind.RAREST, "Rarest", "Rarest values of", result.rarest, result, table, note)
            )
        if result.samples:
            grid = Grid(("Value",), tuple((Datum(value, kind),) for value in result.samples))
            links = tuple(
                Link(holding(result.columns, [value], result.ignoring_case), None) for value in result.samples
            )
            details.append(
                Detail(DetailKind.SAMPLES, "Samples", grid, note="The first distinct values in the table", links=links)
            )
        return details
