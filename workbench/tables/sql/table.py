"""What the parts of the SQL engine share: scans that serve every column, and each column's frequency table."""

from collections.abc import Callable, Iterable, Sequence
from itertools import count
from typing import Any

import sqlalchemy as sa

from workbench.sources.databases.relation import Relation, aggregates
from workbench.sources.databases.vocabulary import Key, Sql, Statement, one_if, sql
from workbench.tables.sql.planner import Planner, Question

_scratch_numbers = count()
FIRST_ROWS = 1_000
Aggregates = Callable[[str], list[Sql]]  # from a column's name to what one scan should work out for it


def nulls_first(key: Sql) -> list[Sql]:
    return [one_if(sql("{} IS NOT NULL", key)), key]


class SqlTable:
    def __init__(self, relation: Relation, planner: Planner, rows: int | None = None) -> None:
        self.relation = relation
        self.session = relation.session
        self.dialect = relation.session.dialect
        self.planner = planner
        self._rows = rows
        self._kept: dict[tuple[str, str], sa.FromClause] = {}

    def select(self, **values: Sql) -> sa.Subquery:
        """Expressions get names in a subquery, since not every database can group by one that has parameters."""
        return (
            sa.select(*(value.label(name) for name, value in values.items())).select_from(self.relation.rows).subquery()
        )

    def keys(self, names: Sequence[str]) -> sa.Subquery:
        return self.select(**{f"k{at}": self.relation.columns[name].key for at, name in enumerate(names)})

    def one(self, rows: sa.FromClause, *values: Sql) -> list[Any]:
        return aggregates(self.session, rows, values)

    def count_rows(self, along: Iterable[Aggregates] = ()) -> int:
        """The same scan also works out `along` for every column."""
        if self._rows is None:
            others = [question for wanted in along for question in self._of_every_column(wanted)]
            count_all = Question("", lambda _: [self.dialect.count()])
            self._rows = int(self.planner.ask(self._scan, count_all, along=others)[0])
        return self._rows

    def scanned(self, wanted: Aggregates, name: str) -> list[Any]:
        """One column's aggregates. Other columns share the scan only if a rehearsal finds that they need it."""
        return self.planner.ask(self._scan, Question(name, wanted))

    def scanned_with_all(self, wanted: Aggregates, name: str) -> list[Any]:
        """One column's aggregates, from a scan that works them out for every column."""
        return self.planner.ask(self._scan, Question(name, wanted), along=self._of_every_column(wanted))

    def _of_every_column(self, wanted: Aggregates) -> Iterable[Question[Aggregates]]:
        return (Question(name, wanted) for name in self.relation.columns)

    def _scan(self, questions: Sequence[Question[Aggregates]]) -> list[list[Any]]:
        wanted = [question.detail(question.column) for question in questions]
        answers = iter(self.one(self.relation.rows, *(value for expressions in wanted for value in expressions)))
        return [[next(answers) for _ in expressions] for expressions in wanted]

    def first_keys(self, name: str) -> list[Key | None]:
        # On a server a statement costs less than fetching large values that nobody asks for.
        others = [Question(other, None) for other in self.relation.columns] if self.dialect.is_cluster else []
        return self.planner.ask(self._first_rows, Question(name, None), along=others)

    def _first_rows(self, questions: Sequence[Question[None]]) -> list[list[Key | None]]:
        keys = self.keys([question.column for question in questions])
        rows = self.session.rows(sa.select(keys).limit(FIRST_ROWS))
        return [[row[at] for row in rows] for at in range(len(questions))]

    def kept(self, topic: str, name: str, statement: Callable[[], Statement]) -> sa.FromClause:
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

        def statement() -> Statement:
            rows = self.select(**self.relation.columns[name].forms)
            return sa.select(*rows.c, self.dialect.count().label("n")).where(rows.c.v.is_not(None)).group_by(*rows.c)

        return self.kept("frequencies", name, statement)

    def regrouped(self, rows: sa.FromClause, value: Sql) -> Statement:
        """A frequency table of something computed from another's values."""
        inner = sa.select(value.label("v"), rows.c.n).subquery()
        return sa.select(inner.c.v, self.dialect.rows_total(inner.c.n).label("n")).group_by(inner.c.v)
