"""What a test provides, and what it may ask of the table."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, ClassVar, Protocol, Self

import numpy as np
import pyarrow as pa

from workbench.conditions.measuring import Gauge, Scale
from workbench.conditions.truth import FALSE, Truth, negation
from workbench.conditions.values import OPERATORS, Chunk, Flags, Values
from workbench.model.conditions import Condition, Wording
from workbench.model.control import WorkbenchError
from workbench.model.report import Column
from workbench.model.results import Dissent, Row
from workbench.model.selection import Superset
from workbench.model.values import Kind, magnitude
from workbench.sources.base import spread

Names = tuple[str, ...]
Evaluator = Callable[[Chunk], Truth]
HIDDEN = "(hidden)"


@dataclass(frozen=True)
class Orphans:
    """Values that another table lacks. `as_written` says, for each column, whether they are spelled as in the file."""

    values: Sequence[Row]
    as_written: tuple[bool, ...]
    certain: bool  # every row of the other table was read


class Figures(Protocol):
    """The statistics of the cells of a column that have a finite value."""

    column: Column
    count: int
    infinities: int

    def statistic(self, name: str) -> Fraction: ...

    def at_rank(self, rank: int) -> Fraction: ...

    def count_below(self, edge: Fraction) -> int: ...


class Table(Protocol):
    """What a test may ask of the table. Each answer is about the whole table, and is worked out once."""

    rows: int
    names: Sequence[str]

    def column(self, name: str) -> Column: ...

    def nulls(self, name: str) -> int: ...

    def distinct_count(self, name: str) -> int: ...

    def distinct(self, name: str) -> Values:
        """All of a column's values at once. Raises Skipped if they are too many to fetch."""

    def pieces(self, name: str) -> Iterator[Values]:
        """All of a column's values with their rows, some at a time."""

    def gauge(self, name: str, scale: Scale) -> Gauge: ...

    def figures(self, gauge: Gauge) -> Figures: ...

    def repeats(self, columns: Names, ignore_case: bool) -> Sequence[Row]:
        """The combinations that occur more than once, as a report spells them."""

    def surplus_rows(self, columns: Names, ignore_case: bool) -> Flags | None:
        """For each row, whether it repeats an earlier one. None unless the table is in memory."""

    def dissents(self, determinant: Names, dependent: str, ignore_case: bool) -> Sequence[Dissent]: ...

    def orphans(self, columns: Names, reference: Superset, ignore_case: bool) -> Orphans: ...

    def type_test(self, type_name: str) -> Callable[[pa.Array], Flags]: ...

    def flagged(self, kind: str, columns: Names, among: Names) -> "RowTest":
        """A plain test for the rows to which a finding of this kind objects."""


@dataclass(frozen=True)
class Offer:
    """One entry in the rule form's list of tests.

    `inputs` maps each field that the user fills in to the kind of control for it; `given` sets the other fields.
    """

    label: str
    inputs: Mapping[str, str]
    given: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Negatable(Condition):
    """A single test rather than a group."""

    offers: ClassVar[tuple[Offer, ...]] = ()

    negated: bool = False

    def opposite(self) -> Self:
        return replace(self, negated=not self.negated)

    def verb(self, wording: Wording, plain: str, stated: str, denied: str) -> str:
        if wording.must:
            return f"must not {plain}" if self.negated else f"must {plain}"
        return denied if self.negated else stated

    def be(self, wording: Wording) -> str:
        return self.verb(wording, "be", "is", "is not")

    def have(self, wording: Wording) -> str:
        return self.verb(wording, "have", "has", "does not have")


@dataclass(frozen=True)
class RowTest(Condition):
    """True, false or "cannot tell" for each row. A test of a value is false for NULL, even if it is negated."""

    can_be_undecided: ClassVar[bool] = False
    depends_on_order: ClassVar[bool] = False

    @abstractmethod
    def bind(self, table: Table) -> Evaluator:
        """Asks the table whatever the test needs first, since a connection cannot answer while it sends rows."""

    def needed_values(self) -> tuple[Names, ...]:
        """The sets of columns that the test needs a value in. A rule excuses a row in which one set is all NULL."""
        return (self.own_columns(),)

    def is_excused_by_blanks(self) -> bool:
        return False


def row_test(condition: Condition) -> RowTest:
    if not isinstance(condition, RowTest):
        raise WorkbenchError("A test of the whole table, a statistic or freshness needs a rule of its own.")
    return condition


@dataclass(frozen=True)
class OfColumn(Negatable):
    column: str

    def own_columns(self) -> Names:
        return (self.column,)

    def with_names(self, rename: Callable[[str], str]) -> Self:
        return replace(self, column=rename(self.column))


@dataclass(frozen=True)
class ValueTest(OfColumn, RowTest):
    """A test of one column that looks at each distinct value once."""

    @abstractmethod
    def judge(self, table: Table) -> Callable[[Values], Truth]:
        """Returns the function that tests distinct values, before any negation."""

    def bind(self, table: Table) -> Evaluator:
        judge = self.judge(table)

        def evaluate(chunk: Chunk) -> Truth:
            values = chunk.values[self.column]
            truth = judge(values) if len(values) else np.zeros(0, np.int8)
            return spread(np.append(negation(truth) if self.negated else truth, FALSE), values.encoded.codes)

        return evaluate


@dataclass(frozen=True)
class Observation:
    """What a test of a whole table found. `holds` is None where it cannot tell."""

    holds: bool | None
    remark: str


@dataclass(frozen=True)
class TableTest(Negatable):
    """A test of a whole table or column, which only a rule can make."""

    observes_values: ClassVar[bool] = False  # if so, the remark is dropped when values are hidden

    @abstractmethod
    def observe(self, table: Table) -> Observation:
        """Tests the table, before any negation."""

    def with_names(self, rename: Callable[[str], str]) -> Self:
        return self


@dataclass(frozen=True, kw_only=True)
class Bounded(Condition):
    """A test with a lower bound, an upper bound, or both."""

    low: str = ""
    high: str = ""
    above_low: bool = False  # the bound itself is excluded
    below_high: bool = False

    def validate(self) -> None:
        if not self.limits():
            raise ValueError(f'a "{self.test}" test needs a bound')

    def limits(self) -> list[tuple[str, str]]:
        """The bounds that are set, each with the sign that must hold between a value and that bound."""
        lower = (">" if self.above_low else ">=", self.low)
        upper = ("<" if self.below_high else "<=", self.high)
        return [(sign, text) for sign, text in (lower, upper) if text]

    def admits(self, number: Fraction | int, kind: Kind = Kind.DECIMAL, zone: str = "") -> bool:
        try:
            bounds = [(sign, magnitude(text, kind, zone)) for sign, text in self.limits()]
        except ValueError as error:
            wanted = "a date or time such as 2024-01-31 08:15" if kind.is_moment else "a number such as 1234.5"
            raise WorkbenchError(f"A bound is not {wanted}.", f'It is "{error}".') from None
        return all(OPERATORS[sign](number, bound) for sign, bound in bounds)

    def span(self, hide: bool = False) -> str:
        low, high = (HIDDEN if hide else text for text in (self.low, self.high))
        if self.low and self.high and not self.above_low and not self.below_high:
            return f"exactly {low}" if self.low == self.high else f"between {low} and {high}"
        words = {">": f"above {low}", ">=": f"at least {low}", "<": f"below {high}", "<=": f"at most {high}"}
        return " and ".join(words[sign] for sign, _ in self.limits()) or "anything"


RANGE_INPUTS = {"low": "low", "high": "high", "above_low": "low end", "below_high": "high end"}
