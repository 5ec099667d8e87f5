"""A column's semantic type, with its valid, empty and invalid rows. NULL and blank text are empty."""

from workbench.conditions import HasType, IsEmpty, all_of
from workbench.conditions.values import Flags, Values
from workbench.model.conditions import Condition, Link
from workbench.model.plan import Request
from workbench.model.report import Column, TableReport
from workbench.model.results import Meaning
from workbench.model.semantic import NO_TYPE, SemanticType
from workbench.model.views import Cell, Chart, Detail, DetailKind, Grid, Share
from workbench.profiles.base import ColumnProfile, View, share
from workbench.profiles.semantic.discovery import discover
from workbench.profiles.semantic.matching import Library
from workbench.profiles.semantic.widening import widened
from workbench.profiles.values import value_detail
from workbench.tables.engine import Engine
from workbench.tables.memory.column import listed, top

_INVALID_TO_LIST = 50


def _segments(name: str, type_name: str) -> tuple[Condition, Condition, Condition]:
    """The rows that are valid, empty and invalid."""
    empty = IsEmpty(name)
    fits = HasType(name, type_name)
    return all_of(empty.opposite(), fits), empty, all_of(empty.opposite(), fits.opposite())


def _first_guess(engine: Engine, column: Column, library: Library, chosen: str) -> SemanticType | None:
    if chosen:
        return None if chosen == NO_TYPE else library.named(chosen)
    return discover(engine, column, library)


def _fitted(guess: SemanticType, values: Values, library: Library, may_widen: bool) -> tuple[SemanticType, Flags]:
    """The type that the column ends up with, and the values that are neither blank nor of that type."""
    invalid = ~library.flags(guess, values.texts) & ~values.blank()
    if may_widen and (wider := widened(guess, values, invalid, library)):
        return wider, ~library.flags(wider, values.texts) & ~values.blank()
    return guess, invalid


class SemanticProfile(ColumnProfile):
    name = "semantic"
    title = "Semantic type"
    question = "What does each column mean, and which values are not valid?"
    request_id = "SemanticReq"

    def run(self, engine: Engine, request: Request, column: Column) -> Meaning | None:
        library = Library(request.types)
        chosen = next((s.value for s in request.meanings if s.name == column.name), "")
        if (guess := _first_guess(engine, column, library, chosen)) is None:
            return None
        values = engine.distinct(column.name)
        semantic_type, invalid = _fitted(guess, values, library, may_widen=not chosen)
        texts = values.spelled.filter(invalid)
        counts = values.counts[invalid]
        empty = engine.nulls(column.name) + int(values.counts[values.blank()].sum())
        return Meaning(
            request=request.id,
            columns=(column.name,),
            rows=engine.rows,
            type_name=semantic_type.name,
            valid=engine.rows - empty - int(counts.sum()),
            empty=empty,
            invalid=int(counts.sum()),
            chosen=bool(chosen),
            validates=semantic_type.validates,
            personal=semantic_type.personal,
            invalid_values=tuple(listed(texts, counts, top(texts, counts, _INVALID_TO_LIST))),
        )


class MeaningView(View[Meaning]):
    result_type = Meaning
    name = "semantic_types"
    profile = SemanticProfile.name
    title = "Semantic types"
    headings = ("Column", "Semantic type", "Matching share", "Matching", "Empty", "Not matching", "Source")
    nothing_found = "No column fits a semantic type. Choose or make one in the Overview."

    def summary(self, result: Meaning, table: TableReport) -> tuple[Cell, ...]:
        matching = Share(result.valid, result.valid + result.invalid)
        source = "chosen" if result.chosen else "discovered"
        return result.columns[0], result.type_name, matching, result.valid, result.empty, result.invalid, source

    def link(self, result: Meaning, table: TableReport) -> Link:
        return Link(_segments(result.columns[0], result.type_name)[-1], result.invalid)

    def details(self, result: Meaning, table: TableReport) -> list[Detail]:
        name = result.columns[0]
        counts = (result.valid, result.empty, result.invalid)
        good, bad = ("Valid", "Invalid") if result.validates else ("Matching", "Not matching")
        states = (good, "Empty", bad)
        rows = tuple((state, count, share(count, result, table)) for state, count in zip(states, counts, strict=True))
        grid = Grid(("State", "Rows", "Share"), rows)
        chart = Chart(f"{name} as {result.type_name}", "State", states, counts)
        links = tuple(map(Link, _segments(name, result.type_name), counts))
        details = [Detail(DetailKind.VALIDITY, "Validity", grid, chart, result.type_name, links)]
        if invalid := result.invalid_values:
            details.append(value_detail(DetailKind.INVALID, bad, f"{bad} values of", invalid, result, table, ""))
        return details
