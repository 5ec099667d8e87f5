"""Tests of a table's size and columns."""

from dataclasses import dataclass
from typing import ClassVar

from workbench.conditions.base import RANGE_INPUTS, Bounded, Observation, Offer, Table, TableTest
from workbench.model.conditions import Wording
from workbench.model.names import listing


@dataclass(frozen=True)
class RowCount(Bounded, TableTest):
    test = "row-count"
    offers = (Offer("Table: its row count is between", RANGE_INPUTS),)

    def describe(self, wording: Wording) -> str:
        return f"the table {self.have(wording)} {self.span()} rows"

    def observe(self, table: Table) -> Observation:
        return Observation(self.admits(table.rows), f"It has {table.rows:,}.")


@dataclass(frozen=True)
class ColumnCount(Bounded, TableTest):
    test = "column-count"

    def describe(self, wording: Wording) -> str:
        return f"the table {self.have(wording)} {self.span()} columns"

    def observe(self, table: Table) -> Observation:
        return Observation(self.admits(len(table.names)), f"It has {len(table.names):,}.")


@dataclass(frozen=True)
class HasColumns(TableTest):
    test = "has-columns"
    offers: ClassVar[tuple[Offer, ...]] = (Offer("Table: its columns include", {"names": "list"}),)
    manner: ClassVar[str] = ""

    names: tuple[str, ...] = ()

    def describe(self, wording: Wording) -> str:
        noun = "columns" if len(self.names) > 1 else "column"
        return f"the table {self.have(wording)} the {noun} {listing(self.names)}{self.manner}"

    def problems(self, table: Table) -> list[str]:
        missing = [name for name in self.names if name not in table.names]
        return [f"It lacks {listing(missing)}."] if missing else []

    def observe(self, table: Table) -> Observation:
        problems = self.problems(table)
        return Observation(not problems, " ".join(problems))


@dataclass(frozen=True)
class ColumnSet(HasColumns):
    test = "column-set"
    offers: ClassVar[tuple[Offer, ...]] = ()
    manner = ", and no others"

    def problems(self, table: Table) -> list[str]:
        extra = [name for name in table.names if name not in self.names]
        return super().problems(table) + ([f"It also has {listing(extra)}."] if extra else [])


@dataclass(frozen=True)
class ColumnList(ColumnSet):
    test = "column-list"
    offers = (Offer("Table: its columns are, in order", {"names": "list"}),)
    manner = ", in that order, and no others"

    def problems(self, table: Table) -> list[str]:
        return super().problems(table) or ([] if tuple(table.names) == self.names else ["They are in another order."])


@dataclass(frozen=True)
class Unsupported(TableTest):
    """An expectation of Great Expectations that we cannot check. Its JSON is kept, so that it can be exported again."""

    test = "unsupported"
    names_its_columns = False

    expectation: str = "unsupported"
    definition: str = ""

    def describe(self, wording: Wording) -> str:
        return self.expectation

    def observe(self, table: Table) -> Observation:
        return Observation(None, "This expectation, or one of its arguments, is not supported.")
