"""Conditions on rows. They say which rows a figure counts, and what a rule demands."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from workbench.model.selection import Superset


class Test(StrEnum):
    """A test of a value is false for NULL, whether or not it is `negated`."""

    __test__ = False

    NULL = "null"
    EMPTY = "empty"  # NULL, or nothing but spaces
    ONE_OF = "one-of"
    BETWEEN = "between"
    LENGTH = "length"  # `values` may name "leading" and "trailing" spaces to leave out, or ask for "bytes"
    MATCHES = "matches"  # the whole text
    SPELLED = "spelled"  # the value, as a report spells it, matches the first of `values`; the second says so in words
    CONTAINS = "contains"
    MASK = "mask"
    TYPE = "type"  # the semantic type named in `values`
    PARSES = "parses"  # as the "number" or "date" in `values`, else as what most of its column is
    FLAW = "flaw"  # the hygiene check named in `values`
    COMPARE = "compare"  # two columns, by the operator in `values`
    UNIQUE = "unique"
    SURPLUS = "surplus"  # repeats an earlier row in these columns
    DISSENTS = "dissents"  # from the dependency of the last column on the others
    FOUND_IN = "found-in"
    ALL = "all"
    ANY = "any"
    NOT = "not"
    # These are about a whole table or column, and so only for rules.
    ROW_COUNT = "row-count"
    COLUMN_COUNT = "column-count"
    COLUMN_LIST = "column-list"
    COLUMN_SET = "column-set"
    HAS_COLUMNS = "has-columns"
    FRESH = "fresh"  # the newest value is at most `high` hours old
    STATISTIC = "statistic"
    UNSUPPORTED = "unsupported"  # `values` has an expectation's name, and its JSON


TABLE_TESTS = frozenset(list(Test)[list(Test).index(Test.ROW_COUNT) :])


@dataclass(frozen=True)
class Condition:
    test: Test
    columns: tuple[str, ...] = ()
    values: tuple[str, ...] = ()
    low: str = ""
    high: str = ""
    above_low: bool = False  # rather than from it
    below_high: bool = False
    negated: bool = False
    ignore_case: bool = False
    by_value: bool = False  # 1.5 is one of (1.50), even among text
    parts: tuple["Condition", ...] = ()
    reference: Superset | None = None

    def walk(self) -> Iterator["Condition"]:
        yield self
        for part in self.parts:
            yield from part.walk()

    def all_columns(self) -> list[str]:
        return list(dict.fromkeys(name for part in self.walk() for name in part.columns))

    def opposite(self) -> "Condition":
        return replace(self, negated=not self.negated)


EVERY_ROW = Condition(Test.ALL)


def all_of(*parts: Condition) -> Condition:
    return parts[0] if len(parts) == 1 else Condition(Test.ALL, parts=parts)


def any_of(*parts: Condition) -> Condition:
    return parts[0] if len(parts) == 1 else Condition(Test.ANY, parts=parts)


def unless(part: Condition) -> Condition:
    """Every other row, NULL included."""
    return Condition(Test.NOT, parts=(part,))


def is_null(column: str) -> Condition:
    return Condition(Test.NULL, (column,))


def holding(columns: Sequence[str], values: Sequence[str | None], ignore_case: bool = False) -> Condition:
    return all_of(
        *(
            is_null(name) if value is None else Condition(Test.ONE_OF, (name,), (value,), ignore_case=ignore_case)
            for name, value in zip(columns, values, strict=True)
        )
    )


@dataclass(frozen=True)
class Link:
    """A figure's rows: what picks them out, and how many were counted."""

    condition: Condition
    rows: int | None = None
