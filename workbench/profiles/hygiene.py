"""The profile that asks for findings. `checks` seeks them, and this view lists those that concern one column."""

from dataclasses import replace

from workbench.conditions import Flagged, HasFlaw
from workbench.conditions.expressions import regex_flags
from workbench.conditions.flaws import TITLES
from workbench.conditions.values import Values
from workbench.model.conditions import Link
from workbench.model.plan import Request
from workbench.model.report import Column, TableReport
from workbench.model.results import Flaw, Hygiene
from workbench.model.values import Kind
from workbench.model.views import Cell, Detail, DetailKind, Grid, visible
from workbench.profiles.base import ColumnProfile, View, share
from workbench.tables.engine import Engine

_TYPED_TEXT = {
    "numbers": r"-?(?:0|[1-9]\d*)(?:\.\d+)?",
    "dates": r"(?:\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{4})(?:[ T][\d:.]+Z?)?",
}


def can_have_faults(column: Column) -> bool:
    return column.kind is Kind.TEXT or column.kind.is_number or column.kind in (Kind.DATE, Kind.DATETIME)


class HygieneProfile(ColumnProfile):
    name = "hygiene"
    title = "Hygiene"
    question = "What looks wrong: misspellings, placeholders, wrong totals and the like? The score needs this."
    request_id = "HygieneReq"

    def applies(self, column: Column) -> bool:
        return can_have_faults(column)

    def run(self, engine: Engine, request: Request, column: Column) -> Hygiene:
        looks = _looks_like(engine.distinct(column.name)) if column.kind is Kind.TEXT and not column.written else ""
        return Hygiene(request=request.id, columns=(column.name,), rows=engine.rows, looks_like=looks)


def _looks_like(values: Values) -> str:
    if len(values) <= 2:
        return ""
    for noun, expression in _TYPED_TEXT.items():
        if all(regex_flags(texts, expression, whole=True).all() for texts in (values.texts[:100], values.texts)):
            return noun
    return ""


def _title(flaw: Flaw) -> str:
    return TITLES.get(flaw.kind) or flaw.kind.replace("-", " ").capitalize()


class HygieneView(View[Hygiene]):
    result_type = Hygiene
    name = "hygiene"
    profile = HygieneProfile.name
    title = "Hygiene"
    headings = ("Column", "Flaws found", "Kinds")
    no_details = "Nothing was found."

    def summary(self, result: Hygiene, table: TableReport) -> tuple[Cell, ...]:
        kinds = ", ".join(dict.fromkeys(_title(flaw).lower() for flaw in result.flaws))
        return result.columns[0], sum(flaw.rows for flaw in result.flaws), kinds

    def details(self, result: Hygiene, table: TableReport) -> list[Detail]:
        if not result.flaws:
            return []
        rows = tuple(
            (_title(flaw), flaw.rows, share(flaw.rows, result, table), ", ".join(map(visible, flaw.examples)))
            for flaw in result.flaws
        )
        links = tuple(Link(flaw.condition, flaw.rows) if flaw.condition else None for flaw in result.flaws)
        return [Detail(DetailKind.FLAWS, "Flaws", Grid(("Flaw", "Rows", "Share", "Such as"), rows), links=links)]

    def hide(self, result: Hygiene) -> Hygiene:
        """The test for a flaw names no value, so its rows can still be listed."""
        bare = super().hide(result)
        flaws = [
            replace(blank, condition=flaw.condition) if isinstance(flaw.condition, Flagged | HasFlaw) else blank
            for flaw, blank in zip(result.flaws, bare.flaws, strict=True)
        ]
        return replace(bare, flaws=tuple(flaws))
