"""The questions that profiles ask. Nearly every answer is small, so an engine may as well be a database."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Protocol

from workbench.conditions.base import RowTest
from workbench.conditions.values import Chunk, Flags, Values
from workbench.model.report import Column
from workbench.model.results import Dissent, LengthCount, Repeat, ValueCount

Names = tuple[str, ...]


def needs_row_order(condition: RowTest) -> bool:
    """Whether any part of the condition must see the rows one by one, in their order."""
    return any(isinstance(part, RowTest) and part.depends_on_order for part in condition.walk())


@dataclass(frozen=True)
class Cardinality:
    """How many different values a column has, and how many of those occur once. NULL is left out."""

    distinct: int
    unique: int


@dataclass(frozen=True)
class Moments:
    """The count and the exact sums of a column's finite values. Dates and times count in nanoseconds."""

    count: int
    nans: int = 0
    infinities: int = 0
    total: Fraction = Fraction()
    squares: Fraction = Fraction()


@dataclass(frozen=True)
class ShapeRule:
    """How a mask becomes a shape. `joiners` is ASCII punctuation that counts as part of a word."""

    delimiters: str
    joiners: str
    case_sensitive: bool


@dataclass(frozen=True)
class Shape:
    """A mask with each run cut to one character: a (word), A (capitals), 9 (digits) or a space (delimiters).

    `widths` has an entry for each such run: its length if all values agree on it, else None. A run of delimiters has
    the width 1 only if it is always a single space.
    """

    text: str
    count: int
    widths: tuple[int | None, ...]


@dataclass(frozen=True)
class Repeats:
    groups: int
    largest: tuple[Repeat, ...]


@dataclass(frozen=True)
class DissentingGroups:
    groups: int
    largest: tuple[Dissent, ...]


@dataclass(frozen=True)
class Tally:
    """Some combinations of values, as a list of spellings for each column, and their rows."""

    texts: list[list[str]]
    counts: list[int]


@dataclass(frozen=True)
class Order:
    """A sort by one column's values. NULL comes last in either direction."""

    column: str
    descending: bool = False


class Engine(Protocol):
    """Lists come largest count first, and ties in the order of their values, with NULL first and NaN last."""

    rows: int
    threads: int  # how many columns may be profiled at once
    is_cluster: bool = False  # every statement is a job

    def column(self, name: str) -> Column: ...

    def open(self, column: str) -> None:
        """Raises whatever is wrong with the column."""

    def release(self, column: str, keep_codes: bool) -> None:
        """Frees what the column's own profiles needed. With `keep_codes`, keys or dependencies are to follow."""

    def largest_group(self, column: str) -> int:
        """The rows of the commonest value, NULL being one."""

    def first_values(self, column: str, limit: int) -> list[ValueCount]:
        """A few values to guess from, with rough counts."""

    def distinct(self, column: str) -> Values:
        """Every distinct value with its count. Raises Skipped if they are too many to fetch."""

    def scan(self, columns: Names, wanted: RowTest, grouped: bool) -> Iterator[Chunk]:
        """At least the rows that meet `wanted`. With `grouped`, equal rows may come as one."""

    def tallies(self, columns: Names, as_written: Sequence[bool]) -> Iterator[Tally]:
        """Every combination without a NULL, in order. It serves to compare two sources."""

    def weight(self, column: str) -> int:
        """Roughly the memory that counting the column takes.

        Heavier columns start first, so that no thread is left alone with one at the end.
        """
        return 0

    def rehearse(self, steps: Sequence[Callable[[], object]]) -> None:
        """These steps are about to run, so their questions may be combined. They must be safe to repeat."""
        return

    def count_where(self, condition: RowTest) -> int | None:
        """Counts the rows that meet the condition, or returns None if that would mean fetching them."""
        return None

    def rows_where(self, columns: Names, condition: RowTest, limit: int | None) -> Iterator[Chunk] | None:
        """Exactly the rows that `count_where` counts. None if they must be picked out of a `scan`."""
        return None

    def overlaps_where(self, conditions: Sequence[RowTest]) -> list[tuple[tuple[int, ...], int]] | None:
        """Each set of the conditions that some rows meet, and their number. None unless the engine can test all."""
        return None

    def stretch(self, columns: Names, order: Order | None, start: int, count: int) -> Iterator[Chunk]:
        """Some consecutive rows. Rows in memory are read by position instead."""
        raise TypeError(f"{type(self).__name__} has no statements to run.")

    def surplus_rows(self, columns: Names) -> Flags | None:
        """For each row, whether it repeats an earlier one. None unless the rows are in memory."""
        return None

    def where(self, condition: RowTest) -> "Engine | None":
        """The same table with only the rows that meet the condition, if the engine can test that itself."""
        return None

    def estimated_distinct(self, column: str) -> int | None:
        """Estimates the number of distinct values, or returns None if an estimate would save no work."""
        return None

    def estimated_quantiles(self, column: str, percents: Sequence[int]) -> list[Fraction] | None:
        return None

    def ignoring_case(self) -> "Engine":
        """The same table with its text in lower case."""

    def nulls(self, column: str) -> int: ...

    def blanks(self, column: str) -> int:
        """Rows whose text is empty or only spaces."""

    def cardinality(self, column: str) -> Cardinality: ...

    def values_above(self, column: str, count: int) -> int:
        """How many values occur more than `count` times."""

    def commonest(self, column: str, limit: int) -> list[ValueCount]: ...

    def rarest(self, column: str, limit: int) -> list[ValueCount]: ...

    def samples(self, column: str, limit: int) -> list[str]:
        """The first distinct values, in the order in which the source gives its rows."""

    def lengths(self, column: str, trim_leading: bool, trim_trailing: bool) -> list[LengthCount]:
        """The rows of each length, shortest first."""

    def widest(self, column: str) -> tuple[int | None, int | None]:
        """The most characters and the most UTF-8 bytes of any value, spaces included."""

    def masks(self, column: str, limit: int) -> tuple[int, list[ValueCount]]:
        """The number of masks, and the commonest. A is a capital, a a small letter, x any other letter, 9 a digit."""

    def shapes(self, column: str, rule: ShapeRule, limit: int) -> list[Shape]: ...

    def moments(self, column: str, with_sums: bool) -> Moments: ...

    def at_ranks(self, column: str, ranks: Sequence[int]) -> list[Fraction]:
        """The finite values at these positions, counted from 0, when sorted."""

    def count_below(self, column: str, edges: Sequence[Fraction]) -> list[int]:
        """Finite values under each edge."""

    def unparsed(self, column: str, limit: int) -> tuple[int, list[ValueCount]]:
        """For text that is mostly numbers or dates: the rows that are not, and their commonest values."""

    def combinations(self, sets: Sequence[Names], needed: int = 0) -> Iterator[int | None]:
        """Distinct combinations of each set, NULL being a value. None may stand for fewer than `needed`."""

    def repeats(self, columns: Names, limit: int) -> Repeats: ...

    def violating_rows(self, candidates: Mapping[Names, Names], most: int, unwanted: int) -> Iterator[dict[str, int]]:
        """For each determinant, its dependents with at most `most` violating rows, and how many they have.

        Where a determinant has no more than `unwanted` surplus rows, its counts may be given as 0.
        """

    def dissents(self, determinant: Names, dependent: str, limit: int) -> DissentingGroups: ...
