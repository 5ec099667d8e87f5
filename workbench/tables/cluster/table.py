"""All the columns of a table in long form: a row for each cell."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import sqlalchemy as sa

from workbench.model.values import Kind
from workbench.sources.databases.relation import Relation
from workbench.sources.databases.vocabulary import Sql, sql
from workbench.sources.hive.dialect import exploded
from workbench.tables.cluster.batching import Batching
from workbench.tables.sql.table import FIRST_ROWS, SqlTable

_SLOT_TYPES = {"s": "STRING", "i": "BIGINT", "d": "DECIMAL(38,0)", "f": "DOUBLE", "b": "BINARY"}


class ClusterTable(SqlTable):
    def __init__(self, relation: Relation, batching: Batching) -> None:
        super().__init__(relation)
        self.batching, self.names = batching, list(relation.columns)
        self.number = {name: at for at, name in enumerate(self.names)}

    def long(self, values: Mapping[str, Sql]) -> sa.Subquery:
        """`c` is a column's number, and `v` a value of the one type that they all have."""
        return exploded(self.relation.rows, {self.number[name]: {"v": value} for name, value in values.items()})

    def _slot(self, name: str, kind: Kind) -> str:
        if kind in (Kind.TEXT, Kind.NESTED, Kind.OTHER):
            return "s"
        wide = (self.relation.columns[name].column.precision or 0) > 18
        return {Kind.FLOAT: "f", Kind.BINARY: "b"}.get(kind, "d" if wide else "i")

    def frequencies_of(self, keys: Mapping[str, tuple[Sql, Kind]]) -> tuple[sa.Subquery, list[str]]:
        """`c`, then a slot for each type of key, of which a row fills one, then its rows `n`. Also the slots' names."""
        slots = {name: self._slot(name, kind) for name, (_, kind) in keys.items()}
        used = sorted(set(slots.values()))
        records = {
            self.number[name]: {
                s: sql(f"CAST({{}} AS {_SLOT_TYPES[s]})", key if s == slots[name] else sql("NULL")) for s in used
            }
            for name, (key, _) in keys.items()
        }
        rows = exploded(self.relation.rows, records)
        filled = sa.or_(*(rows.c[slot].is_not(None) for slot in used))
        return sa.select(*rows.c, self.dialect.count().label("n")).where(filled).group_by(*rows.c).subquery(), used

    def tallied(self, values: Mapping[str, Sql]) -> dict[str, dict[int, int]]:
        """The rows for each of a few whole numbers."""
        rows = self.long({name: self.dialect.big_integer(value) for name, value in values.items()})
        statement = sa.select(*rows.c, self.dialect.count()).where(rows.c.v.is_not(None)).group_by(*rows.c)
        return {
            name: {value: count for _, value, count in found}
            for name, found in self.by_column(statement, values).items()
        }

    def top(self, rows: sa.Subquery, total: Any, limit: int, names: Iterable[str]) -> dict[str, list[Any]]:
        """Each column's commonest `v` by `n`, each with an aggregate over all of them as `total`."""
        place = sa.func.row_number().over(partition_by=rows.c.c, order_by=[rows.c.n.desc(), rows.c.v])
        ranked = sa.select(rows, total.over(partition_by=rows.c.c).label("total"), place.label("place")).subquery()
        found = self.by_column(sa.select(ranked).where(sql("{} <= {}", ranked.c.place, limit)), names)
        return {name: sorted(own, key=lambda row: row.place) for name, own in found.items()}

    def count_and_share(self, topics: Mapping[str, Callable[[str], list[Sql]]]) -> int:
        """The rows, from the same scan as these plain aggregates."""
        asked = {topic: {name: questions(name) for name in self.names} for topic, questions in topics.items()}
        wanted = [question for columns in asked.values() for own in columns.values() for question in own]
        answers = iter(self.one(self.relation.rows, self.dialect.count(), *wanted))
        rows = int(next(answers))
        for topic, columns in asked.items():
            self._shared[topic] = {name: [next(answers) for _ in own] for name, own in columns.items()}
        return rows

    def by_column(self, statement: sa.Select[Any], names: Iterable[str]) -> dict[str, list[Any]]:
        found: dict[str, list[Any]] = {name: [] for name in names}
        for row in self.session.rows(statement, "The job failed."):
            found[self.names[row[0]]].append(row)
        return found

    def first_keys(self, name: str) -> list[Any]:
        if not self._first:
            rows = self.session.rows(sa.select(self.keys(self.names)).limit(FIRST_ROWS), "The job failed.")
            self._first = {name: [row[at] for row in rows] for at, name in enumerate(self.names)}
        return self._first[name]


def key_in(row: Any, slots: list[str]) -> Any:
    return next(value for value in row[1 : 1 + len(slots)] if value is not None)
