"""Rows and distinct values, fetched in batches and put in the form that conditions test."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
import sqlalchemy as sa

from workbench.conditions.base import RowTest
from workbench.conditions.values import Chunk, Values
from workbench.model.control import Skipped
from workbench.sources.arrow import TEXT, encode
from workbench.sources.databases.relation import keys_as_array
from workbench.sources.databases.vocabulary import Key, Statement
from workbench.tables.engine import Names
from workbench.tables.sql.frequencies import Counts
from workbench.tables.sql.selection import Selector
from workbench.tables.sql.table import SqlTable


class Rows:
    def __init__(self, table: SqlTable, selector: Selector) -> None:
        self._table = table
        self._dialect = table.dialect
        self._columns = table.relation.columns
        self._selector = selector

    def _values(self, name: str, fetched: Iterator[Sequence[Key | None]]) -> Values:
        keyed = self._columns[name]
        forms = {form: next(fetched) for form in keyed.forms}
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

    def values_of(self, name: str, batches: Iterable[Counts]) -> Values:
        """Builds a column's distinct values from batches of keys and their counts."""
        pieces = []
        counts = []
        for batch in filter(None, batches):
            keys, rows = zip(*batch, strict=True)
            pieces.append(keys_as_array(self._columns[name], self._columns[name].column.kind, keys, self._dialect))
            counts.append(np.array(rows, np.int64))
        of_one_type = pieces if len({piece.type for piece in pieces}) == 1 else [piece.cast(TEXT) for piece in pieces]
        encoded = encode(pa.chunked_array(of_one_type or [pa.nulls(0, TEXT)]))
        return Values(
            self._columns[name].column, replace(encoded, counts=np.concatenate([np.zeros(0, np.int64), *counts]))
        )

    def scan(self, columns: Names, wanted: RowTest, grouped: bool, most_rows: int | None) -> Iterator[Chunk]:
        statement = self._selector.candidates(columns, wanted)
        if grouped:
            rows = statement.subquery()
            statement = sa.select(*rows.c, self._dialect.count()).group_by(*rows.c)
        if most_rows and (count := self._table.one(statement.subquery(), self._dialect.count())[0]) > most_rows:
            raise Skipped(f"The cluster cannot make this test itself, and {count:,} rows are too many to fetch for it.")
        return self.chunks(statement, columns, grouped)

    def chunks(self, statement: Statement, columns: Names, grouped: bool = False) -> Iterator[Chunk]:
        """The statement gives every form of each column, and last, if it is `grouped`, a count."""
        for batch in self._table.session.batches(statement, "The query failed."):
            fetched = zip(*batch, strict=True)
            values = {name: self._values(name, fetched) for name in columns}
            yield Chunk(len(batch), values, np.array(next(fetched), np.int64) if grouped else None)
