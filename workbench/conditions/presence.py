"""Whether a cell holds anything."""

from dataclasses import dataclass
from typing import ClassVar

from workbench.conditions.base import Evaluator, Names, OfColumn, Offer, RowTest, Table
from workbench.conditions.truth import Truth, truth_of
from workbench.conditions.values import Chunk, Flags, Values
from workbench.model.conditions import Wording


@dataclass(frozen=True)
class IsNull(OfColumn, RowTest):
    test = "null"
    offers: ClassVar[tuple[Offer, ...]] = (
        Offer("is not null", {"column": "column"}, {"negated": True}),
        Offer("is null", {"column": "column"}),
    )

    def describe(self, wording: Wording) -> str:
        return f"{self.column} {self.be(wording)} {self.test}"

    def needed_values(self) -> tuple[Names, ...]:
        return ()

    def missing(self, values: Values) -> Flags:
        return ~values.filled

    def bind(self, table: Table) -> Evaluator:
        def evaluate(chunk: Chunk) -> Truth:
            return truth_of(self.missing(chunk.values[self.column]) ^ self.negated)

        return evaluate


@dataclass(frozen=True)
class IsEmpty(IsNull):
    """NULL, or nothing but spaces."""

    test = "empty"
    offers = ()

    def missing(self, values: Values) -> Flags:
        return ~values.filled | values.by_row(values.blank())
