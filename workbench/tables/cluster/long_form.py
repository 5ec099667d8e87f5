"""Several columns as one, with a row for each cell. Its `c` is the position of the question that the cell is for."""

from collections.abc import Sequence

import sqlalchemy as sa

from workbench.model.report import Column
from workbench.model.values import Kind
from workbench.sources.databases.vocabulary import Key, Record, Sql, Statement, sql
from workbench.tables.sql.table import SqlTable

_DIGITS_IN_BIGINT = 18


def _slot_kind(column: Column, kind: Kind) -> Kind:
    if kind in (Kind.TEXT, Kind.NESTED, Kind.OTHER):
        return Kind.TEXT
    if kind in (Kind.FLOAT, Kind.BINARY):
        return kind
    return Kind.DECIMAL if (column.precision or 0) > _DIGITS_IN_BIGINT else Kind.INTEGER


class LongForm:
    def __init__(self, table: SqlTable) -> None:
        self._table = table
        self._dialect = table.dialect

    def cells(self, values: Sequence[Sql]) -> sa.Subquery:
        """A row for each cell, with its question `c` and its value `v`. The values must all be of one type."""
        return self._dialect.long_form(self._table.relation.rows, [{"v": value} for value in values])

    def counted(self, cells: sa.Subquery) -> sa.Subquery:
        """Each distinct cell that is not NULL, with its rows `n`."""
        filled = sa.or_(*(value.is_not(None) for value in cells.c.values()[1:]))
        return sa.select(*cells.c, self._dialect.count().label("n")).where(filled).group_by(*cells.c).subquery()

    def frequencies(self, keys: Sequence[tuple[Sql, Column, Kind]]) -> tuple[sa.Subquery, list[str]]:
        """Counts keys of any types, and also returns the names of their slots.

        There is a slot for each type, and each row fills only one of them.
        """
        kinds = [_slot_kind(column, kind) for _, column, kind in keys]
        slots = {kind: f"as_{kind.value}" for kind in sorted(set(kinds))}

        def record(key: Sql, key_kind: Kind) -> dict[str, Sql]:
            return {
                slot: sql(f"CAST({{}} AS {self._dialect.key_types[kind]})", key if kind is key_kind else sql("NULL"))
                for kind, slot in slots.items()
            }

        records = [record(key, kind) for (key, _, _), kind in zip(keys, kinds, strict=True)]
        return self.counted(self._dialect.long_form(self._table.relation.rows, records)), list(slots.values())

    def tallied(self, values: Sequence[Sql]) -> list[dict[int, int]]:
        """For expressions that give a few whole numbers: the rows that have each number."""
        counts = self.counted(self.cells([self._dialect.big_integer(value) for value in values]))
        return [{row.v: row.n for row in rows} for rows in self.fetch(sa.select(counts), len(values))]

    def top(self, rows: sa.Subquery, total: sa.Function[int], limit: int, questions: int) -> list[list[Record]]:
        """Each question's commonest `v` by `n`. Beside each is `total`, an aggregate over all that question's rows."""
        place = sa.func.row_number().over(partition_by=rows.c.c, order_by=[rows.c.n.desc(), rows.c.v])
        ranked = sa.select(rows, total.over(partition_by=rows.c.c).label("total"), place.label("place")).subquery()
        by_question = self.fetch(sa.select(ranked).where(sql("{} <= {}", ranked.c.place, limit)), questions)
        return [sorted(records, key=lambda row: row.place) for records in by_question]

    def fetch(self, statement: Statement, questions: int) -> list[list[Record]]:
        """The rows for each question. The statement's first column must be `c`."""
        by_question: list[list[Record]] = [[] for _ in range(questions)]
        for row in self._table.session.rows(statement, "The job failed."):
            by_question[row[0]].append(row)
        return by_question


def key_in(row: Record, slots: list[str]) -> Key:
    key: Key = next(value for value in row[1 : 1 + len(slots)] if value is not None)
    return key
