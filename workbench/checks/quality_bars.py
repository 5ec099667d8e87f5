"""How many of each column's cells are valid, empty and invalid."""

from collections.abc import Mapping
from dataclasses import dataclass

from workbench.model.conditions import Condition
from workbench.model.report import Column
from workbench.model.values import Kind
from workbench.profiles.semantic.matching import Library
from workbench.profiles.semantic.profile import segments, type_of
from workbench.tables.open_table import OpenTable


@dataclass(frozen=True)
class Quality:
    """`counts` and `conditions` are by segment: valid, empty and invalid."""

    column: Column
    type_name: str
    counts: Mapping[str, int]
    conditions: Mapping[str, Condition]


def quality_of(table: OpenTable, column: Column, library: Library, chosen_type: str) -> Quality:
    meaning = None if column.kind is Kind.NESTED else type_of(table.engine, column, library, chosen_type)
    type_name = meaning.name if meaning else ""
    validates = meaning is not None and meaning.validates
    conditions = segments(column, type_name, validates)
    empty = table.nulls(column.name)
    if column.kind is Kind.TEXT:
        empty += table.engine.blanks(column.name)
    invalid = table.count(conditions["invalid"]) if validates or column.parses_as else 0
    counts = {"valid": table.rows - empty - invalid, "empty": empty, "invalid": invalid}
    return Quality(column, type_name, counts, conditions)
