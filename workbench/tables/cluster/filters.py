"""Conditions that a cluster tests itself, so that only a count or a page of rows comes back."""

import re
from collections.abc import Iterator
from dataclasses import replace

import pyarrow as pa
import sqlalchemy as sa

from workbench.conditions import (
    Between,
    Compare,
    Contains,
    HasMask,
    IsEmpty,
    Length,
    Matches,
    OneOf,
    Parses,
    Surplus,
    Unique,
)
from workbench.conditions.base import RowTest, ValueTest
from workbench.conditions.expressions import regex_flags, with_unicode_classes
from workbench.conditions.measuring import scale_of
from workbench.conditions.values import Chunk, literal
from workbench.model.report import Column
from workbench.model.values import LONGEST_VALUE, Kind
from workbench.sources.arrow import TEXT
from workbench.sources.databases.vocabulary import Keyed, Sql, sql
from workbench.tables.engine import Names
from workbench.tables.sql.filters import MOST_LITERALS, Filters, Predicate, is_filled, joined
from workbench.tables.sql.rows import Rows
from workbench.tables.sql.table import SqlTable

_LENGTH = Column("length", Kind.INTEGER, "")
# Where Java would read an expression otherwise than RE2 does.
_OTHERWISE_IN_JAVA = re.compile(
    r"\[\^?\]|\[(?:[^\]\\]|\\.)*?(?:\[|&&)|\(\?[^:]|\\[^dDwWtnrp\W]|\\p(?!\{[A-Z][a-z]?\})|\{(?!\d|[A-Z][a-z]?\})"
)


class ClusterRows(Rows):
    most_rows = 200_000

    def __init__(self, table: SqlTable) -> None:
        super().__init__(table)
        self._filters = ClusterFilters(table)

    def flag(self, condition: RowTest) -> Sql | None:
        return self._filters.flag(condition)

    def count(self, flag: Sql) -> int:
        rows = self._table.select(flag=flag)
        return int(self._table.one(rows, sql("SUM({})", rows.c.flag))[0] or 0)

    def meeting(self, columns: Names, flag: Sql, limit: int | None) -> Iterator[Chunk]:
        """With a limit, sorted, so that one page follows on from another."""
        rows = self._table.select(flag=flag, **self._labelled(columns))
        statement = sa.select(*rows.c.values()[1:]).where(sql("{} = 1", rows.c.flag))
        return self._chunks(
            statement if limit is None else statement.order_by(*rows.c.values()[1:]).limit(limit), columns
        )


class ClusterFilters(Filters):
    def _predicate(self, condition: RowTest) -> Predicate | None:
        columns = [self._columns[name] for name in condition.own_columns()]
        keys = [keyed.key for keyed in columns]
        if getattr(condition, "ignore_case", False):
            return None
        match condition:
            case Unique():
                copies = sa.func.count().over(partition_by=keys)
                return Predicate(sql("{} = 1", copies), joined("OR", list(map(is_filled, columns))))
            case Surplus():
                return Predicate(sql("{} > 1", sa.func.row_number().over(partition_by=keys, order_by=keys)))
            case IsEmpty() if columns[0].column.kind is Kind.TEXT:
                return Predicate(sql("{0} IS NULL OR ltrim({0}) = ''", keys[0]))
            case IsEmpty():
                return Predicate(sql("{} IS NULL", keys[0]))
            case Compare():
                return self._compared(condition.sign, *columns)
            case Between() if columns[0].parsed is not None or columns[0].column.kind is Kind.FLOAT:
                return self._between(condition, columns[0])
            case ValueTest() if (test := self._value_test(condition, columns[0])) is not None:
                return Predicate(test, is_filled(columns[0]))
        return super()._predicate(condition)

    def _compared(self, sign: str, left: Keyed, right: Keyed) -> Predicate | None:
        kinds, keys = {left.column.kind, right.column.kind}, [left.key, right.key]
        if kinds <= {Kind.INTEGER, Kind.DECIMAL}:
            scales = [keyed.column.scale or 0 for keyed in (left, right)]
            keys = [
                sql("CAST({} AS DECIMAL(38,0)) * {}", key, 10 ** (max(scales) - scale))
                for key, scale in zip(keys, scales, strict=True)
            ]
        elif len(kinds) > 1 or left.tick != right.tick or Kind.TEXT in kinds:  # text may hold numbers or dates
            return None
        known = sql("NOT ({} OR {})", *map(self._dialect.is_nan, keys)) if Kind.FLOAT in kinds else None
        return Predicate(sql(f"{{}} {sign} {{}}", *keys), joined("AND", [is_filled(left), is_filled(right)]), known)

    def _between(self, condition: Between, keyed: Keyed) -> Predicate | None:
        key = keyed.key if keyed.parsed is None else keyed.parsed
        measured = Keyed(replace(keyed.column, kind=keyed.column.measured_kind), key, keyed.tick)
        if measured.column.kind is Kind.FLOAT:
            test = _float_tests("AND", condition.limits(), measured)
            known = sql("{} AND NOT {}", is_filled(measured), self._dialect.is_nan(key))
        else:
            test = self._within(condition, measured)
            known = is_filled(measured)
        return None if test is None else Predicate(test, is_filled(keyed), known)

    def _value_test(self, condition: ValueTest, keyed: Keyed) -> Sql | None:
        column, dialect = keyed.column, self._dialect
        text = keyed.key if keyed.written is None else keyed.written
        match condition:
            case Length() if column.has_text:
                measure = dialect.octets if condition.in_bytes else dialect.length
                length = measure(dialect.trimmed(text, condition.trim_leading, condition.trim_trailing))
                return self._within(condition, Keyed(_LENGTH, length))
            case HasMask() if column.has_text and len(condition.mask) <= LONGEST_VALUE:
                return sql("{} = {}", dialect.mask(text), condition.mask)
            case Matches() | Contains() if column.has_text:
                return _matching(text, condition.pattern, whole=isinstance(condition, Matches))
            case Parses() if keyed.parsed is not None and condition.scale in (None, scale_of(column)):
                return sql("{} IS NOT NULL", keyed.parsed)
            case OneOf() if column.kind is Kind.FLOAT and condition.is_wholly_by_value(column.kind):
                return _float_tests("OR", [("=", own) for own in condition.values], keyed)
            case OneOf() if (
                column.kind is Kind.BOOLEAN and condition.values and {*condition.values} <= {"True", "False"}
            ):
                return joined("OR", [sql("{} = {}", keyed.key, int(own == "True")) for own in condition.values])
        return None


def _float_tests(word: str, asked: list[tuple[str, str]], keyed: Keyed) -> Sql | None:
    for _, text in asked:
        literal(text, keyed.column)  # raises for what is no number
    tests = [sql(f"{{}} {sign} {{}}", keyed.key, float(text)) for sign, text in asked]
    return joined(word, tests) if 0 < len(tests) <= MOST_LITERALS else None


def _matching(text: Sql, expression: str, whole: bool) -> Sql | None:
    expression = expression if whole else with_unicode_classes(expression)
    regex_flags(pa.array([""], TEXT), expression, whole)  # raises for one that is not valid
    if _OTHERWISE_IN_JAVA.search(re.sub(r"\\\W", "x", expression)):
        return None
    # Java's $ would also match before a last line break, and its dot would skip more than line feeds.
    strict = re.sub(r"\\.|\[(?:\\.|[^\]\\])*\]|\$", lambda found: r"\z" if found[0] == "$" else found[0], expression)
    return sql("{} RLIKE {}", text, rf"(?d)\A(?:{strict})\z" if whole else f"(?d){strict}")
