"""Conditions that a cluster tests itself, so that only a count or a page of rows comes back."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import pyarrow as pa
import sqlalchemy as sa

from workbench.engines.base import Chunk, Names
from workbench.engines.sql.rows import Rows
from workbench.engines.values import literal, regex_flags, with_unicode_words
from workbench.model.conditions import Condition, Test
from workbench.model.report import Column
from workbench.model.values import LONGEST_VALUE, Kind
from workbench.sources.arrow import TEXT
from workbench.sources.databases.vocabulary import Keyed, Sql, one_if, sql

_LENGTH = Column("length", Kind.INTEGER, "")
# Where Java would read an expression otherwise than RE2 does.
_OTHERWISE_IN_JAVA = re.compile(
    r"\[\^?\]|\[(?:[^\]\\]|\\.)*?(?:\[|&&)|\(\?[^:]|\\[^dDwWtnrp\W]|\\p(?!\{[A-Z][a-z]?\})|\{(?!\d|[A-Z][a-z]?\})"
)


class ClusterRows(Rows):
    most_rows = 200_000

    def flag(self, condition: Condition) -> Sql | None:
        return sql("1") if condition.test is Test.ALL and not condition.parts else self._as_sql(condition)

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

    def _as_sql(self, condition: Condition) -> Sql | None:
        keys, test = [self._columns[name].key for name in condition.columns], condition.test
        if condition.ignore_case:
            return None
        if test in (Test.UNIQUE, Test.SURPLUS):
            copies = (
                sa.func.count().over(partition_by=keys)
                if test is Test.UNIQUE
                else sa.func.row_number().over(partition_by=keys, order_by=keys)
            )
            repeated = one_if(sql("{} > 1" if condition.negated == (test is Test.UNIQUE) else "{} = 1", copies))
            filled = one_if(sa.or_(*(key.is_not(None) for key in keys)))
            return repeated if test is Test.SURPLUS else sql("{} * {}", repeated, filled)
        if test is Test.EMPTY:
            is_text = self._columns[condition.columns[0]].column.kind is Kind.TEXT
            empty = one_if(sql("{0} IS NULL" + " OR ltrim({0}) = ''" * is_text, keys[0]))
            return sql("1 - {}", empty) if condition.negated else empty
        if test is Test.COMPARE:
            return self._compared(condition)
        return super()._as_sql(condition)

    def _compared(self, condition: Condition) -> Sql | None:
        left, right = (self._columns[name] for name in condition.columns)
        kinds, sign = {left.column.kind, right.column.kind}, condition.values[0]
        if kinds <= {Kind.INTEGER, Kind.DECIMAL}:
            scales = [keyed.column.scale or 0 for keyed in (left, right)]
            keys = [
                sql("CAST({} AS DECIMAL(38,0)) * {}", k.key, 10 ** (max(scales) - s))
                for k, s in zip((left, right), scales, strict=True)
            ]
        elif len(kinds) == 1 and left.tick == right.tick and not (left.column.parses_as or right.column.parses_as):
            keys = [left.key, right.key]
        else:
            return None
        numbers = sql("NOT ({} OR {})", *map(self._dialect.is_nan, keys)) if Kind.FLOAT in kinds else sql("1 = 1")
        return one_if(
            sql(f"{'NOT ' * condition.negated}({{}} {sign} {{}} AND {{}})", *keys, numbers)
            & left.key.is_not(None)
            & right.key.is_not(None)
        )

    def _value_test(self, condition: Condition, keyed: Keyed) -> Sql | None:
        column, given, dialect = keyed.column, condition.values, self._dialect
        text = keyed.key if keyed.written is None else keyed.written
        if condition.test is Test.LENGTH and column.has_text:
            measure = dialect.octets if "bytes" in given else dialect.length
            length = measure(dialect.trimmed(text, "leading" in given, "trailing" in given))
            return self._value_test(Condition(Test.BETWEEN, **_bounds(condition)), Keyed(_LENGTH, length))
        if condition.test is Test.MASK and column.has_text and len(given[0]) <= LONGEST_VALUE:
            return sql("{} = {}", dialect.mask(text), given[0])
        if condition.test in (Test.MATCHES, Test.CONTAINS) and column.has_text:
            return _matching(text, given[0], whole=condition.test is Test.MATCHES)
        if (
            condition.test is Test.PARSES
            and keyed.parsed is not None
            and given in ((), ("number" if column.measured_kind.is_number else "date",))
        ):
            return sql("{} IS NOT NULL", keyed.parsed)
        if condition.test is Test.BETWEEN and keyed.parsed is not None:
            return self._value_test(
                condition, Keyed(replace(column, kind=column.measured_kind), keyed.parsed, keyed.tick)
            )
        if column.kind is Kind.FLOAT and condition.test in (Test.BETWEEN, Test.ONE_OF):
            return self._float_test(condition, keyed)
        if column.kind is Kind.BOOLEAN and condition.test is Test.ONE_OF and {*given} <= {"True", "False"} and given:
            return sql("{} IN ({}, {})", keyed.key, int(given[0] == "True"), int(given[-1] == "True"))
        return super()._value_test(condition, keyed)

    def _float_test(self, condition: Condition, keyed: Keyed) -> Sql | None:
        limits = [
            (">" + "=" * (not condition.above_low), condition.low),
            ("<" + "=" * (not condition.below_high), condition.high),
        ]
        asked = (
            [("=", text) for text in condition.values]
            if condition.test is Test.ONE_OF
            else [pair for pair in limits if pair[1]]
        )
        for _, text in asked:
            literal(text, keyed.column)  # raises for what is no number
        tests = [sql(f"{{}} {sign} {{}}", keyed.key, float(text)) for sign, text in asked]
        if not 0 < len(tests) <= 200:
            return None
        return sql(
            "{} AND NOT {}",
            (sa.or_ if condition.test is Test.ONE_OF else sa.and_)(*tests),
            self._dialect.is_nan(keyed.key),
        )


def _bounds(condition: Condition) -> dict[str, Any]:
    return {name: getattr(condition, name) for name in ("low", "high", "above_low", "below_high")}


def _matching(text: Sql, expression: str, whole: bool) -> Sql | None:
    expression = expression if whole else with_unicode_words(expression)
    regex_flags(pa.array([""], TEXT), expression, whole)  # raises for one that is not valid
    if _OTHERWISE_IN_JAVA.search(re.sub(r"\\\W", "x", expression)):
        return None
    # Java's $ would also match before a last line break, and its dot would skip more than line feeds.
    strict = re.sub(r"\\.|\[(?:\\.|[^\]\\])*\]|\$", lambda found: r"\z" if found[0] == "$" else found[0], expression)
    return sql("{} RLIKE {}", text, rf"(?d)\A(?:{strict})\z" if whole else f"(?d){strict}")
