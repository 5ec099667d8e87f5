"""Distinct values and the commonest of them, from each column's frequency table."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import sqlalchemy as sa

from workbench.sources.databases.vocabulary import Key, Sql, one_if, sql
from workbench.tables.sql.table import SqlTable

Counts = Sequence[tuple[Key, int]]


class Summary(NamedTuple):
    """The headline counts of a column's frequency table. NULL is left out."""

    distinct: int
    unique: int
    largest: int  # the rows of the commonest value


class Frequencies:
    def __init__(self, table: SqlTable, most_values: int) -> None:
        self._table = table
        self._dialect = table.dialect
        self._columns = table.relation.columns
        self._most_values = most_values
        self._summaries: dict[str, Summary] = {}

    def summary(self, name: str) -> Summary:
        if name not in self._summaries:
            rows = self._table.frequencies(name)
            unique = self._dialect.rows_total(one_if(sql("{} = 1", rows.c.n)))
            found = self._table.one(rows, self._dialect.count(), unique, sql("MAX({})", rows.c.n))
            self._summaries[name] = Summary(*(int(figure or 0) for figure in found))
        return self._summaries[name]

    def values_above(self, name: str, count: int) -> int:
        distinct, unique, largest = self.summary(name)
        if count >= largest:
            return 0
        if count < 2:
            return distinct - unique if count else distinct
        rows = self._table.frequencies(name)
        return int(self._table.one(rows, self._dialect.rows_total(one_if(sql("{} > {}", rows.c.n, count))))[0])

    def _listed(self, rows: sa.FromClause, order: Sql, limit: int) -> Counts:
        return self._table.session.rows(sa.select(rows.c.v, rows.c.n).order_by(order, rows.c.v).limit(limit))

    def commonest(self, name: str, limit: int) -> Counts:
        rows = self._table.frequencies(name)
        return self._listed(rows, rows.c.n.desc(), limit)

    def rarest(self, name: str, limit: int) -> Counts:
        rows = self._table.frequencies(name)
        return self._listed(rows, rows.c.n, limit)

    def every_value(self, name: str) -> Iterable[Counts]:
        """Yields every key with its count, in batches."""
        rows = self._table.frequencies(name)
        return self._table.session.batches(sa.select(rows.c.v, rows.c.n), "The query failed.")

    def unparsed(self, name: str, limit: int) -> tuple[int, Counts]:
        """For a column with a parsed form: the rows that lack it, and their commonest values."""
        values = self._table.frequencies(name)
        rows = sa.select(values).where(values.c.parsed.is_(None)).subquery()
        total = self._table.one(rows, self._dialect.rows_total(rows.c.n))[0]
        return int(total or 0), self._listed(rows, rows.c.n.desc(), limit)
