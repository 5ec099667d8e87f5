"""What the parts of the SQL engine share: scans that serve every column, and each column's frequency table."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import Any

import sqlalchemy as sa

from workbench.model.control import ConnectionLost, WorkbenchError
from workbench.sources.databases.relation import Relation, aggregates
from workbench.sources.databases.vocabulary import Sql, one_if, sql

_scratch_numbers = count()
FIRST_ROWS = 1_000


def nulls_first(key: Sql) -> list[Sql]:
    return [one_if(sql("{} IS NOT NULL", key)), key]


class SqlTable:
    def __init__(self, relation: Relation) -> None:
        self.relation, self.session, self.dialect = relation, relation.session, relation.session.dialect
        self._shared: dict[str, dict[str, list[Any]]] = {}
        self._kept: dict[tuple[str, str], sa.FromClause] = {}
        self._first: dict[str, list[Any]] = {}

    def select(self, **values: Sql) -> sa.Subquery:
        """Expressions get names in a subquery, since not every database can group by one that has parameters."""
        return (
            sa.select(*(value.label(name) for name, value in values.items())).select_from(self.relation.rows).subquery()
        )

    def keys(self, names: Sequence[str]) -> sa.Subquery:
        return self.select(**{f"k{at}": self.relation.columns[name].key for at, name in enumerate(names)})

    def one(self, rows: sa.FromClause, *values: Sql) -> list[Any]:
        return aggregates(self.session, rows, values)

    def shared(self, topic: str, name: str, questions: Callable[[str], list[Sql]]) -> list[Any]:
        """A column's plain aggregates, from one scan for all columns. If that fails, each is asked on its own."""
        if topic not in self._shared:
            self._shared[topic] = {}
            try:
                asked = {column: questions(column) for column in self.relation.columns}
                answers = iter(self.one(self.relation.rows, *(question for own in asked.values() for question in own)))
                self._shared[topic] = {column: [next(answers) for _ in own] for column, own in asked.items()}
            except ConnectionLost:
                raise
            except WorkbenchError:
                pass
        if name not in self._shared[topic]:
            self._shared[topic][name] = self.one(self.relation.rows, *questions(name))
        return self._shared[topic][name]

    def first_keys(self, name: str) -> list[Any]:
        if name not in self._first:
            self._first[name] = [row[0] for row in self.session.rows(sa.select(self.keys([name])).limit(FIRST_ROWS))]
        return self._first[name]

    def kept(self, topic: str, name: str, statement: Callable[[], sa.Select[Any]]) -> sa.FromClause:
        """In our own database, a result that several questions need is stored. Nothing is ever made on a source."""
        if (topic, name) not in self._kept:
            rows: sa.FromClause = (selected := statement()).subquery()
            if self.relation.private:
                rows = sa.table(f"scratch{next(_scratch_numbers)}", *map(sa.column, selected.selected_columns.keys()))
                with self.session.querying("The query failed."):
                    self.session.connection.execute(selected.into(rows.name))
            self._kept[topic, name] = rows
        return self._kept[topic, name]

    def release(self, name: str) -> None:
        for key in [key for key in self._kept if key[1] == name]:
            if isinstance(rows := self._kept.pop(key), sa.TableClause):
                with self.session.querying("The query failed."):
                    self.session.connection.exec_driver_sql(f"DROP TABLE {rows.name}")

    def frequencies(self, name: str) -> sa.FromClause:
        """Each value that is not NULL: its key `v`, its rows `n`, and perhaps its `written` and `parsed` forms."""

        def statement() -> sa.Select[Any]:
            keyed = self.relation.columns[name]
            forms = {"v": keyed.key, "written": keyed.written, "parsed": keyed.parsed}
            rows = self.select(**{form: value for form, value in forms.items() if value is not None})
            return sa.select(*rows.c, self.dialect.count().label("n")).where(rows.c.v.is_not(None)).group_by(*rows.c)

        return self.kept("frequencies", name, statement)

    def regrouped(self, rows: sa.FromClause, value: Sql) -> sa.Select[Any]:
        """A frequency table of something computed from another's values."""
        inner = sa.select(value.label("v"), rows.c.n).subquery()
        return sa.select(inner.c.v, self.dialect.rows_total(inner.c.n).label("n")).group_by(inner.c.v)
