"""Rows and distinct values fetched in batches, for the tests that SQL cannot make alike on every database."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
import sqlalchemy as sa

from workbench.engines.base import Chunk, Names
from workbench.engines.sql.table import SqlTable
from workbench.engines.values import Values, literal
from workbench.model.conditions import Condition, Test
from workbench.model.control import Skipped, WorkbenchError
from workbench.model.values import LONGEST_VALUE, Kind
from workbench.sources.arrow import TEXT, encode
from workbench.sources.databases.relation import keys_as_array
from workbench.sources.databases.vocabulary import Keyed, Sql, one_if, sql

_MOST_LITERALS = 200


class Rows:
    most_rows: int | None = None  # that may be fetched only to be tested here

    def __init__(self, table: SqlTable) -> None:
        self._table, self._dialect, self._columns = table, table.dialect, table.relation.columns

    def _forms(self, name: str) -> dict[str, Sql]:
        keyed = self._columns[name]
        forms = {"v": keyed.key, "written": keyed.written, "parsed": keyed.parsed}
        return {form: value for form, value in forms.items() if value is not None}

    def _values(self, name: str, fetched: Iterator[Sequence[Any]]) -> Values:
        keyed = self._columns[name]
        forms = {form: next(fetched) for form in self._forms(name)}
        encoded = encode(pa.chunked_array([keys_as_array(keyed, keyed.column.kind, forms["v"], self._dialect)]))
        firsts = np.unique(encoded.codes, return_index=True)[1][: len(encoded.values)]
        if "written" in forms:
            encoded = replace(encoded, written=pa.array(forms["written"], TEXT).take(firsts))
        if "parsed" in forms:
            encoded = replace(
                encoded,
                parsed=keys_as_array(keyed, keyed.column.measured_kind, forms["parsed"], self._dialect).take(firsts),
            )
        return Values(keyed.column, encoded)

    def distinct(self, name: str) -> Values:
        rows = self._table.frequencies(name)
        return self.values_of(name, self._table.session.batches(sa.select(rows.c.v, rows.c.n), "The query failed."))

    def values_of(self, name: str, batches: Iterable[Sequence[Any]]) -> Values:
        """From keys and their counts."""
        pieces, counts = [], []
        for batch in filter(None, batches):
            keys, own = zip(*batch, strict=True)
            pieces.append(keys_as_array(self._columns[name], self._columns[name].column.kind, keys, self._dialect))
            counts.append(np.array(own, np.int64))
        found = pieces if len({piece.type for piece in pieces}) == 1 else [piece.cast(TEXT) for piece in pieces]
        encoded = encode(pa.chunked_array(found or [pa.nulls(0, TEXT)]))
        return Values(
            self._columns[name].column, replace(encoded, counts=np.concatenate([np.zeros(0, np.int64), *counts]))
        )

    def _labelled(self, columns: Names) -> dict[str, Sql]:
        return {f"f{at}": value for at, value in enumerate(v for name in columns for v in self._forms(name).values())}

    def scan(self, columns: Names, wanted: Condition, grouped: bool) -> Iterator[Chunk]:
        statement = sa.select(*(value.label(name) for name, value in self._labelled(columns).items()))
        statement = statement.select_from(self._table.relation.rows)
        for part in wanted.parts if wanted.test is Test.ALL else [wanted]:
            across_rows = any(inner.test in (Test.UNIQUE, Test.SURPLUS) for inner in part.walk())
            if not across_rows and (flag := self._as_sql(part)) is not None:
                statement = statement.where(sql("{} = 1", flag))
        if grouped:
            rows = statement.subquery()
            statement = sa.select(*rows.c, self._dialect.count()).group_by(*rows.c)
        if (
            self.most_rows
            and (count := self._table.one(statement.subquery(), self._dialect.count())[0]) > self.most_rows
        ):
            raise Skipped(f"The cluster cannot make this test itself, and {count:,} rows are too many to fetch for it.")
        return self._chunks(statement, columns, grouped)

    def _chunks(self, statement: sa.Select[Any], columns: Names, grouped: bool = False) -> Iterator[Chunk]:
        for batch in self._table.session.batches(statement, "The query failed."):
            fetched = zip(*batch, strict=True)
            values = {name: self._values(name, fetched) for name in columns}
            yield Chunk(len(batch), values, np.array(next(fetched), np.int64) if grouped else None)

    def _as_sql(self, condition: Condition) -> Sql | None:
        """1 or 0 for each row, or None if the database cannot be trusted to agree with our own test."""
        if condition.test in (Test.ALL, Test.ANY, Test.NOT):
            parts = [flag for part in condition.parts if (flag := self._as_sql(part)) is not None]
            if not parts or len(parts) < len(condition.parts):
                return None
            joiner, value = " OR " if condition.test is Test.ANY else " AND ", int(condition.test is not Test.NOT)
            return one_if(sql(joiner.join([f"{{}} = {value}"] * len(parts)), *parts))
        keyed = self._columns[condition.columns[0]]
        if condition.test is Test.NULL:
            return one_if(sql("{} IS NOT NULL" if condition.negated else "{} IS NULL", keyed.key))
        try:
            test = self._value_test(condition, keyed)
        except WorkbenchError:
            return None
        return (
            None
            if test is None
            else one_if(sql("{} IS NOT NULL AND {} = {}", keyed.key, one_if(test), int(not condition.negated)))
        )

    def _value_test(self, condition: Condition, keyed: Keyed) -> Sql | None:
        column, texts = keyed.column, condition.values
        if condition.test is Test.ONE_OF and not 0 < len(texts) <= _MOST_LITERALS:
            return None
        if (
            column.kind is Kind.TEXT
            and condition.test is Test.ONE_OF
            and not (condition.ignore_case or condition.by_value)
        ):
            if any(len(text) > LONGEST_VALUE or "\0" in text for text in texts):
                return None
            keys = [self._dialect.keyed(sql("{}", text)) for text in texts]
            return sql("{} IN (" + ", ".join(["{}"] * len(keys)) + ")", keyed.key, *keys)
        if column.kind is Kind.FLOAT or not (column.kind.is_number or column.kind.is_moment):
            return None
        per_unit = 10 ** (column.scale or 0)

        def key(text: str) -> Any:
            return literal(text, column) / keyed.tick if column.kind.is_moment else literal(text, column) * per_unit

        if condition.test is Test.ONE_OF and all(key(text).denominator == 1 for text in texts):
            return sql("{} IN (" + ", ".join(["{}"] * len(texts)) + ")", keyed.key, *(int(key(text)) for text in texts))
        if condition.test is not Test.BETWEEN or not condition.low + condition.high:
            return None
        limits = {}
        if condition.low:
            limits[">="] = math.floor(key(condition.low)) + 1 if condition.above_low else math.ceil(key(condition.low))
        if condition.high:
            limits["<="] = (
                math.ceil(key(condition.high)) - 1 if condition.below_high else math.floor(key(condition.high))
            )
        tests = [sql(f"{{}} {sign} {{}}", keyed.key, limit) for sign, limit in limits.items()]
        return sql(" AND ".join(["{}"] * len(tests)), *tests) if max(map(abs, limits.values())) < 2**63 else None
