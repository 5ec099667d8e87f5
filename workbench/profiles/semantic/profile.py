"""A column's semantic type, with its valid, empty and invalid rows. NULL and blank text are empty."""

import numpy as np
import pyarrow as pa

from workbench.conditions import HasType, IsEmpty, Parses, all_of
from workbench.model.conditions import Condition, Link
from workbench.model.plan import Request
from workbench.model.report import Column, TableReport
from workbench.model.results import Meaning
from workbench.model.semantic import NO_TYPE, SemanticType
from workbench.model.values import Kind
from workbench.model.views import Cell, Chart, Detail, DetailKind, Grid, Share
from workbench.profiles.base import ColumnProfile, View, share
from workbench.profiles.semantic.matching import Library
from workbench.profiles.values import value_detail
from workbench.sources.arrow import TEXT
from workbench.tables.engine import Engine
from workbench.tables.memory.column import listed, top

_VALUES_TO_SCREEN = 100
_INVALID_TO_LIST = 50


def segments(column: Column, type_name: str, validates: bool) -> dict[str, Condition]:
    """Without a type that validates, only a misfit among numbers or dates is invalid."""
    empty = IsEmpty(column.name)
    fits = HasType(column.name, type_name) if validates else Parses(column.name)
    return {
        "valid": all_of(empty.opposite(), fits),
        "empty": empty,
        "invalid": all_of(empty.opposite(), fits.opposite()),
    }


def type_of(engine: Engine, column: Column, library: Library, chosen: str) -> SemanticType | None:
    """The user's choice, else the best fit for the first values. Only that one is then counted in full."""
    if chosen:
        return None if chosen == NO_TYPE else library.named(chosen)
    first = [item for item in engine.first_values(column.name, _VALUES_TO_SCREEN) if item.value.strip(" ")]
    if not first or column.kind not in (Kind.TEXT, Kind.INTEGER):
        return None
    texts = pa.array([item.value for item in first], TEXT)
    counts = np.array([item.count for item in first])
    return library.likeliest(column.name, texts, counts, column.kind is Kind.TEXT)


class SemanticProfile(ColumnProfile):
    name = "semantic"
    title = "Semantic type"
    question = "What does each column mean, and which values are not valid?"
    request_id = "SemanticReq"

    def run(self, engine: Engine, request: Request, column: Column) -> Meaning | None:
        library = Library(request.types)
        chosen = next((s.value for s in request.meanings if s.name == column.name), "")
        if (found := type_of(engine, column, library, chosen)) is None:
            return None
        values = engine.distinct(column.name)
        blank = values.blank()
        invalid = ~library.flags(found, values.texts) & ~blank
        texts = values.spelled.filter(invalid)
        counts = values.counts[invalid]
        empty = engine.nulls(column.name) + int(values.counts[blank].sum())
        return Meaning(
            request=request.id,
            columns=(column.name,),
            rows=engine.rows,
            type_name=found.name,
            valid=engine.rows - empty - int(counts.sum()),
            empty=empty,
            invalid=int(counts.sum()),
            chosen=bool(chosen),
            validates=found.validates,
            personal=found.personal,
            invalid_values=tuple(listed(texts, counts, top(texts, counts, _INVALID_TO_LIST))),
        )


class MeaningView(View[Meaning]):
    result_type = Meaning
    name = "semantic_types"
    profile = SemanticProfile.name
    title = "Semantic types"
    headings = ("Column", "Semantic type", "Matching share", "Matching", "Empty", "Not matching", "Source")
    nothing_found = "No column fits a semantic type. Choose or make one in the Data tab."

    def summary(self, result: Meaning, table: TableReport) -> tuple[Cell, ...]:
        matching = Share(result.valid, result.valid + result.invalid)
        source = "chosen" if result.chosen else "discovered"
        return result.columns[0], result.type_name, matching, result.valid, result.empty, result.invalid, source

    def link(self, result: Meaning, table: TableReport) -> Link:
        return Link(segments(table.column(result.columns[0]), result.type_name, True)["invalid"], result.invalid)

    def details(self, result: Meaning, table: TableReport) -> list[Detail]:
        name = result.columns[0]
        counts = (result.valid, result.empty, result.invalid)
        words = ("Valid", "Empty", "Invalid") if result.validates else ("Matching", "Empty", "Not matching")
        grid = Grid(
            ("State", "Rows", "Share"),
            tuple((w, n, share(n, result, table)) for w, n in zip(words, counts, strict=True)),
        )
        links = tuple(map(Link, segments(table.column(name), result.type_name, True).values(), counts))
        details = [
            Detail(
                DetailKind.VALIDITY,
                "Validity",
                grid,
                Chart(f"{name} as {result.type_name}", "State", words, counts),
                result.type_name,
                links,
            )
        ]
        if result.invalid_values:
            details.append(
                value_detail(
                    DetailKind.INVALID, words[2], f"{words[2]} values of", result.invalid_values, result, table, ""
                )
            )
        return details
