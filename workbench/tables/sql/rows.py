"""Rows and distinct values fetched in batches, for the tests that SQL cannot make alike on every database."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
import sqlalchemy as sa

from workbench.conditions import AllOf, Surplus, Unique
from workbench.conditions.base import RowTest
from workbench.conditions.values import Chunk, Values
from workbench.model.control import Skipped
from workbench.sources.arrow import TEXT, encode
from workbench.sources.databases.relation import keys_as_array
from workbench.sources.databases.vocabulary import Sql, sql
from workbench.tables.engine import Names
from workbench.tables.sql.filters import Filters
from workbench.tables.sql.table import SqlTable


class Rows:
    most_rows: int | None = None  # that may be fetched only to be tested here

    def __init__(self, table: SqlTable) -> None:
        self._table, self._dialect, self._columns = table, table.dialect, table.relation.columns
        self._filters = Filters(table)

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

    def scan(self, columns: Names, wanted: RowTest, grouped: bool) -> Iterator[Chunk]:
        statement = sa.select(*(value.label(name) for name, value in self._labelled(columns).items()))
        statement = statement.select_from(self._table.relation.rows)
        statement = statement.where(*self._narrowing(wanted))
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

    def _narrowing(self, wanted: RowTest) -> list[Sql]:
        """Tests that every wanted row passes, and that the database can make."""
        if any(isinstance(part, Surplus) for part in wanted.walk()):  # which must see every earlier row
            return []
        parts = wanted.parts if isinstance(wanted, AllOf) else (wanted,)
        row_by_row = [part for part in parts if not any(isinstance(inner, Unique) for inner in part.walk())]
        return [sql("{} = 1", flag) for part in row_by_row if (flag := self._filters.flag(part)) is not None]
