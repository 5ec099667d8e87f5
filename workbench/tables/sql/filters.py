"""Conditions in SQL, for those tests that the database makes exactly as we do."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

import pyarrow as pa

from workbench.conditions import (
    AllOf,
    AnyOf,
    Between,
    Compare,
    Contains,
    HasMask,
    IsEmpty,
    IsNull,
    Length,
    Matches,
    Not,
    OneOf,
    Parses,
    Surplus,
    Unique,
    Unless,
)
from workbench.conditions.base import Bounded, Negatable, RowTest, ValueTest
from workbench.conditions.demands import Shorthand
from workbench.conditions.expressions import regex_flags, with_unicode_classes
from workbench.conditions.measuring import scale_of
from workbench.conditions.values import literal, nearest_float
from workbench.model.control import WorkbenchError
from workbench.model.report import Column
from workbench.model.values import LONGEST_VALUE, Kind
from workbench.sources.arrow import TEXT
from workbench.sources.databases.relation import Relation
from workbench.sources.databases.vocabulary import Keyed, Sql, one_if, sql

_MOST_LITERALS = 200
_LENGTH = Column("length", Kind.INTEGER, "")
_EXACT_NUMBERS = {Kind.INTEGER, Kind.DECIMAL}
_MOST_DIGITS_TO_SHIFT = 18  # so that the power of ten is a 64-bit integer
_MOST_DIGITS_IN_A_QUOTIENT = 32  # on Hive and SQL Server


@dataclass(frozen=True)
class _Predicate:
    """A single test, before any negation. It is false where it does not apply, and undecided where it is not known."""

    holds: Sql
    applies: Sql | None = None
    known: Sql | None = None

    def flag(self, negated: bool, wanted: bool) -> Sql:
        outcome = sql("{} = {}", one_if(self.holds), int(wanted != negated))
        decided = outcome if self.known is None else sql("{} AND {}", self.known, outcome)
        if self.applies is None:
            return one_if(decided)
        return one_if(sql("{} AND {}" if wanted else "NOT {} OR {}", self.applies, decided))


class Filters:
    def __init__(
        self, relation: Relation, is_fully_parsed: Callable[[str], bool], windows: Mapping[RowTest, Sql]
    ) -> None:
        """`windows` has a row's number of copies for each `Unique`, and its place among them for each `Surplus`."""
        self._dialect = relation.session.dialect
        self._columns = relation.columns
        self._is_fully_parsed = is_fully_parsed
        self._windows = windows

    def flag(self, condition: RowTest, wanted: bool = True) -> Sql | None:
        """1 for each row where the condition is surely `wanted`, else 0. None if the database cannot say."""
        match condition:
            case Shorthand():
                return self.flag(condition.meaning(), wanted)
            case Not():
                return self.flag(condition.part, not wanted)
            case Unless():
                true = self.flag(condition.part)
                return sql("1 - {}", true) if true is not None and wanted else true
            case AllOf() | AnyOf():
                return self._group(condition, wanted)
        assert isinstance(condition, Negatable)
        predicate = self._predicate(condition)
        return predicate.flag(condition.negated, wanted) if predicate else None

    def _group(self, group: AllOf | AnyOf, wanted: bool) -> Sql | None:
        flags = [flag for part in group.parts if (flag := self.flag(part, wanted)) is not None]
        needs_all = isinstance(group, AllOf) == wanted
        if len(flags) < len(group.parts):
            return None
        if not flags:
            return sql("{}", int(needs_all))
        return one_if(_joined("AND" if needs_all else "OR", [sql("{} = 1", flag) for flag in flags]))

    def _predicate(self, condition: RowTest) -> _Predicate | None:
        columns = [self._columns[name] for name in condition.own_columns()]
        match condition:
            case IsEmpty() if columns[0].column.kind is Kind.TEXT:
                return _Predicate(sql("{} IS NULL OR {}", columns[0].key, self._dialect.is_blank(columns[0].key)))
            case IsNull():
                return _Predicate(sql("{} IS NULL", columns[0].key))
            case Unique() if condition in self._windows:
                any_filled = _joined("OR", list(map(_is_filled, columns)))
                return _Predicate(sql("{} = 1", self._windows[condition]), any_filled)
            case Surplus() if condition in self._windows:
                return _Predicate(sql("{} > 1", self._windows[condition]))
            case Compare():
                return self._compared(condition.sign, *columns)
            case Between():
                return self._between(condition, columns[0])
            case ValueTest() if (test := self._value_test(condition, columns[0])) is not None:
                return _Predicate(test, _is_filled(columns[0]))
        return None

    def _has_value(self, keyed: Keyed) -> Sql:
        """Tests that the cell has a value to compare, which NULL, NaN and a text that did not parse do not."""
        present = sql("{} IS NOT NULL", keyed.measured)
        if keyed.column.measured_kind is Kind.FLOAT:
            return sql("{} AND NOT {}", present, self._dialect.is_nan(keyed.measured))
        return present

    def _compared(self, sign: str, left: Keyed, right: Keyed) -> _Predicate | None:
        if not _compare_by_key(sign, left, right):
            return None
        if (left.column.scale or 0) == (right.column.scale or 0):
            test: Sql | None = sql(f"{{}} {sign} {{}}", left.key, right.key)
        else:
            test = self._compared_across_scales(sign, left, right)
        if test is None:
            return None
        filled = _joined("AND", [_is_filled(left), _is_filled(right)])
        return _Predicate(test, filled, _joined("AND", [self._has_value(left), self._has_value(right)]))

    def _compared_across_scales(self, sign: str, left: Keyed, right: Keyed) -> Sql | None:
        """Cuts the extra decimals off one side, since adding zeros to the other could overflow."""
        coarse, fine = sorted((left, right), key=lambda keyed: keyed.column.scale or 0)
        shift = (fine.column.scale or 0) - (coarse.column.scale or 0)
        if shift > _MOST_DIGITS_TO_SHIFT or (fine.column.precision or 0) - shift > _MOST_DIGITS_IN_A_QUOTIENT:
            return None
        rest = sql("{} % {}", fine.key, 10**shift)
        cut = self._dialect.quotient(sql("{} - {}", fine.key, rest), 10**shift)
        sides: list[Sql | int] = [coarse.key, cut, 0, rest] if coarse is left else [cut, coarse.key, rest, 0]
        return sql(f"({{0}} <> {{1}} AND {{0}} {sign} {{1}}) OR ({{0}} = {{1}} AND {{2}} {sign} {{3}})", *sides)

    def _between(self, condition: Between, keyed: Keyed) -> _Predicate | None:
        test = _within(condition, _as_measured(keyed))
        if test is None or not self._is_fully_parsed(keyed.column.name):
            return None
        return _Predicate(test, _is_filled(keyed), self._has_value(keyed))

    def _value_test(self, condition: ValueTest, keyed: Keyed) -> Sql | None:
        match condition:
            case OneOf():
                return self._one_of(condition, keyed)
            case Parses() if condition.scale is None:
                return sql("{} IS NOT NULL", keyed.measured)
            case Parses() if condition.scale is scale_of(_as_measured(keyed).column):
                return self._has_value(keyed) if self._is_fully_parsed(keyed.column.name) else None
        if keyed.column.kind is Kind.TEXT or keyed.written is not None:
            return self._text_test(condition, self._dialect.unkeyed(keyed.as_written))
        return None

    def _text_test(self, condition: ValueTest, text: Sql) -> Sql | None:
        dialect = self._dialect
        match condition:
            case Length() if dialect.tests_lengths:
                trimmed = dialect.trimmed(text, condition.trim_leading, condition.trim_trailing)
                length = dialect.octets(text) if condition.in_bytes else dialect.length(trimmed)
                return _within(condition, Keyed(_LENGTH, length))
            case HasMask() if dialect.tests_masks:
                return self._among_texts(dialect.keyed(dialect.mask(text)), (condition.mask,))
            case Matches() | Contains() if not condition.ignore_case:
                whole = isinstance(condition, Matches)
                expression = condition.pattern if whole else with_unicode_classes(condition.pattern)
                return dialect.matches(text, expression, whole) if _is_valid(expression, whole) else None
        return None

    def _among_texts(self, key: Sql, texts: tuple[str, ...]) -> Sql | None:
        """A very long text may be one that a report has cut short, and not every database takes a NUL."""
        if any(len(text) > LONGEST_VALUE or "\0" in text for text in texts):
            return None
        return _among(key, [self._dialect.keyed(sql("{}", text)) for text in texts])

    def _one_of(self, condition: OneOf, keyed: Keyed) -> Sql | None:
        column = keyed.column
        texts = condition.values
        if not 0 < len(texts) <= _MOST_LITERALS:
            return None
        if column.kind is Kind.TEXT:
            if condition.ignore_case or condition.by_value(Kind.TEXT):
                return None
            if column.parses_as and not (condition.as_written or condition.as_reported):
                return None  # a listed text may spell a value in another way
            return self._among_texts(keyed.key, texts)
        if column.kind is Kind.BOOLEAN:
            if not {*texts} <= {"True", "False"} or (condition.as_written and keyed.written is not None):
                return None
            return _among(keyed.key, [int(text == "True") for text in texts])
        if not condition.is_wholly_by_value(column.kind) or set(condition.by_value(column.kind)) != {scale_of(column)}:
            return None
        keys = [key for text in texts if (key := _key_of(text, "=", keyed)) is not None]
        return _among(keyed.key, [*keys]) if len(keys) == len(texts) else None


def _is_filled(keyed: Keyed) -> Sql:
    return sql("{} IS NOT NULL", keyed.key)


def _joined(word: str, tests: list[Sql]) -> Sql:
    return sql(f" {word} ".join("{}" for _ in tests), *tests)


def _among(key: Sql, listed: list[Sql | float]) -> Sql:
    return sql("{} IN (" + ", ".join("{}" for _ in listed) + ")", key, *listed)


def _as_measured(keyed: Keyed) -> Keyed:
    """A text column that is mostly numbers or dates, as a column of those."""
    if keyed.parsed is None:
        return replace(keyed, column=replace(keyed.column, parses_as=None))
    return Keyed(replace(keyed.column, kind=keyed.column.measured_kind), keyed.parsed, keyed.tick)


def _compare_by_key(sign: str, left: Keyed, right: Keyed) -> bool:
    """Whether `Compare` goes by the values alone, and raises no error."""
    one = left.column
    other = right.column
    kinds = {one.kind, other.kind}
    if one.spelling and other.spelling and one.spelling != other.spelling and one.kind.is_number:
        return False  # they may be in different units
    if sign in ("=", "<>") and one.has_text and other.has_text:
        # A file's codes and words, such as 007 and NaN, are compared by how a report spells them.
        spelled_alike = (one.kind, one.scale, one.zone) == (other.kind, other.scale, other.zone)
        if not spelled_alike or Kind.FLOAT in kinds:
            return False
    if kinds <= _EXACT_NUMBERS:
        return True
    return len(kinds) == 1 and left.tick == right.tick and one.kind not in (Kind.TEXT, Kind.NESTED, Kind.OTHER)


def _within(bounds: Bounded, keyed: Keyed) -> Sql | None:
    tests = []
    for sign, text in bounds.limits():
        if (key := _key_of(text, sign, keyed)) is None:
            return None
        tests.append(sql(f"{{}} {sign} {{}}", keyed.key, key))
    return _joined("AND", tests) if tests else None


def _key_of(text: str, sign: str, keyed: Keyed) -> float | None:
    """The key to compare with, in place of a value that a condition names. None if SQL has no exact literal for it."""
    column = keyed.column
    if not column.kind.is_number and not column.kind.is_moment:
        return None
    try:
        value = literal(text, column)
    except WorkbenchError:  # the test will say what is wrong when it is made here
        return None
    if column.kind is Kind.FLOAT:
        nearest = nearest_float(value)
        return nearest if math.isfinite(nearest) else None
    exact = value / keyed.tick if column.kind.is_moment else value * Fraction(10) ** (column.scale or 0)
    if sign == "=" and exact.denominator != 1:
        return None
    key = math.ceil(exact) if sign in ("<", ">=") else math.floor(exact)
    return key if abs(key) < 2**63 else None


def _is_valid(expression: str, whole: bool) -> bool:
    try:
        regex_flags(pa.array([""], TEXT), expression, whole)
    except WorkbenchError:  # the test will say what is wrong when it is made here
        return False
    return True
