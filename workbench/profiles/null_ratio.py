"""NULL counts. An empty or all-space text is a value; those are counted too, as blanks."""

from workbench.conditions import IsEmpty, IsNull, all_of
from workbench.model.conditions import Link
from workbench.model.plan import Request
from workbench.model.report import Column, TableReport
from workbench.model.results import NullRatio
from workbench.model.values import Kind
from workbench.model.views import NOT_APPLICABLE, Cell, Chart, Detail, DetailKind, Grid
from workbench.profiles.base import ColumnProfile, View, known, rows_of, share
from workbench.tables.engine import Engine


class NullRatioProfile(ColumnProfile):
    name = "null-ratio"
    title = "Null ratio"
    question = "How many values are missing?"
    request_id = "NullRatioReq"

    def applies(self, column: Column) -> bool:
        return True

    def run(self, engine: Engine, request: Request, column: Column) -> NullRatio:
        return NullRatio(
            request=request.id,
            columns=(column.name,),
            rows=engine.rows,
            nulls=engine.nulls(column.name),
            blanks=engine.blanks(column.name) if column.kind is Kind.TEXT else None,
        )


class NullRatioView(View[NullRatio]):
    result_type = NullRatio
    name = "null_ratios"
    profile = NullRatioProfile.name
    title = "Null ratios"
    headings = ("Column", "Nulls", "Null share", "Blanks", "Rows")

    def summary(self, result: NullRatio, table: TableReport) -> tuple[Cell, ...]:
        blanks = known(result.blanks) if table.column(result.columns[0]).kind is Kind.TEXT else NOT_APPLICABLE
        return result.columns[0], result.nulls, share(result.nulls, result, table), blanks, rows_of(result, table)

    def details(self, result: NullRatio, table: TableReport) -> list[Detail]:
        parts = {"Filled": rows_of(result, table) - result.nulls - (result.blanks or 0), "Null": result.nulls}
        if result.blanks is not None:
            parts["Blank"] = result.blanks
        rows = tuple((name, count, share(count, result, table)) for name, count in parts.items())
        sentence = "" if result.nulls or result.blanks else f"No value of {result.columns[0]} is missing."
        title = f"Missing values in {result.columns[0]}"
        chart = Chart(title, "State", tuple(parts), tuple(parts.values()), sentence=sentence)
        null = IsNull(result.columns[0])
        empty = IsEmpty(result.columns[0])
        conditions = (null if result.blanks is None else empty).opposite(), null, all_of(empty, null.opposite())
        grid = Grid(("State", "Rows", "Share"), rows)
        links = tuple(map(Link, conditions, parts.values()))
        return [Detail(DetailKind.NULLS, "Nulls", grid, chart if rows_of(result, table) else None, links=links)]

    def link(self, result: NullRatio, table: TableReport) -> Link:
        return Link(IsNull(result.columns[0]), result.nulls)
