"""Lengths of text, in characters. NULL is left out."""

from dataclasses import replace

from workbench.conditions import Length
from workbench.model.conditions import Link
from workbench.model.plan import Request
from workbench.model.report import Column, TableReport
from workbench.model.results import LengthDistribution
from workbench.model.views import NOT_APPLICABLE, Cell, Detail, DetailKind, Grid
from workbench.profiles.base import ColumnProfile, View, rows_of, share
from workbench.profiles.charts import length_chart, length_sentence
from workbench.profiles.options import Option
from workbench.tables.engine import Engine

IGNORE_LEADING = Option("ignore-leading-spaces", "Ignore leading spaces", False, "Leave leading spaces out of lengths.")
IGNORE_TRAILING = Option(
    "ignore-trailing-spaces", "Ignore trailing spaces", True, "Leave trailing spaces out of lengths."
)


class LengthProfile(ColumnProfile):
    name = "length"
    title = "Length distribution"
    question = "How long are the texts?"
    request_id = "LengthDistReq"
    options = (IGNORE_LEADING, IGNORE_TRAILING)

    def applies(self, column: Column) -> bool:
        return column.has_text

    def run(self, engine: Engine, request: Request, column: Column) -> LengthDistribution:
        leading = IGNORE_LEADING.of(request)
        trailing = IGNORE_TRAILING.of(request)
        characters, octets = engine.widest(column.name)
        return LengthDistribution(
            request=request.id,
            columns=(column.name,),
            rows=engine.rows,
            lengths=tuple(engine.lengths(column.name, leading, trailing)),
            ignore_leading_spaces=leading,
            ignore_trailing_spaces=trailing,
            most_characters=characters,
            most_bytes=octets,
        )


class LengthView(View[LengthDistribution]):
    result_type = LengthDistribution
    name = "lengths"
    profile = LengthProfile.name
    title = "Length distributions"
    headings = ("Column", "Shortest", "Longest", "Leading spaces", "Trailing spaces", "Rows")

    def summary(self, result: LengthDistribution, table: TableReport) -> tuple[Cell, ...]:
        lengths = [item.length for item in result.lengths]
        extremes = (min(lengths), max(lengths)) if lengths else (NOT_APPLICABLE, NOT_APPLICABLE)
        spaces = ["ignored" if o else "counted" for o in (result.ignore_leading_spaces, result.ignore_trailing_spaces)]
        return result.columns[0], *extremes, *spaces, rows_of(result, table)

    def details(self, result: LengthDistribution, table: TableReport) -> list[Detail]:
        items = sorted(result.lengths, key=lambda item: item.length)
        if not items:
            return []
        rows = tuple((item.length, item.count, share(item.count, result, table)) for item in items)
        column = table.column(result.columns[0])
        chart = replace(length_chart(column.name, items), sentence=length_sentence(column, items))
        test = Length(
            result.columns[0], trim_leading=result.ignore_leading_spaces, trim_trailing=result.ignore_trailing_spaces
        )
        links = [Link(replace(test, low=str(item.length), high=str(item.length)), item.count) for item in items]
        return [
            Detail(DetailKind.LENGTHS, "Lengths", Grid(("Length", "Rows", "Share"), rows), chart, links=tuple(links))
        ]
