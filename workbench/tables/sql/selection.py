"""Statements that count, list or keep the rows that meet a condition."""

from dataclasses import dataclass, replace

import sqlalchemy as sa

from workbench.conditions import AllOf, Surplus, Unique
from workbench.conditions.base import RowTest
from workbench.conditions.measuring import Scale, parses
from workbench.model.values import Kind
from workbench.sources.databases.relation import Relation, keys_as_array
from workbench.sources.databases.vocabulary import Sql, Statement, sql
from workbench.tables.engine import Names
from workbench.tables.sql.filters import Filters
from workbench.tables.sql.table import SqlTable

_MOST_MISFITS = 10_000


@dataclass(frozen=True)
class _Meeting:
    """The rows that meet a condition. `order` puts them back as they came, where a window has shuffled them."""

    statement: Statement
    order: Sql | None = None


def _needs_window(condition: RowTest) -> bool:
    return any(isinstance(part, Unique | Surplus) for part in condition.walk())


def _depends_on_order(condition: RowTest) -> bool:
    return any(isinstance(part, RowTest) and part.depends_on_order for part in condition.walk())


def _forms(relation: Relation, names: Names) -> list[Sql]:
    values = [value for name in names for value in relation.columns[name].forms.values()]
    return [value.label(f"f{at}") for at, value in enumerate(values)]


def _reading_from(rows: sa.FromClause, relation: Relation, names: Names) -> Relation:
    """The relation with its columns taken from `rows`, which starts with their `_forms`."""
    values = iter(rows.c)
    columns = {}
    for name in names:
        forms = {form: next(values) for form in relation.columns[name].forms}
        keyed = relation.columns[name]
        columns[name] = replace(keyed, key=forms["v"], written=forms.get("written"), parsed=forms.get("parsed"))
    return replace(relation, rows=rows, columns=columns)


class Selector:
    """`count`, `rows` and `narrowed` give None for a condition that the database cannot test exactly as we do."""

    def __init__(self, table: SqlTable) -> None:
        self._table = table
        self._relation = table.relation
        self._dialect = table.dialect
        self._fully_parsed: dict[str, bool] = {}

    def count(self, condition: RowTest) -> int | None:
        # Without a test that depends on their order, the rows need not be numbered.
        meeting = self._meeting((), condition, numbered=_depends_on_order(condition))
        if meeting is None:
            return None
        counting = meeting.statement.with_only_columns(self._dialect.count())
        return int(self._table.session.rows(counting)[0][0])

    def rows(self, columns: Names, condition: RowTest, limit: int | None) -> Statement | None:
        """With a limit, one page follows on from another."""
        meeting = self._meeting(columns, condition, numbered=True)
        if meeting is None:
            return None
        statement = meeting.statement
        if meeting.order is not None:
            statement = statement.order_by(meeting.order)
        elif limit is not None and (self._dialect.is_cluster or _needs_window(condition)):
            statement = statement.order_by(*statement.selected_columns)
        return statement.limit(limit)

    def narrowed(self, condition: RowTest) -> Relation | None:
        if _depends_on_order(condition) and not self._relation.private:
            return None  # each statement might take another of the equal rows for the first
        names = tuple(self._relation.columns)
        statement = self.rows(names, condition, None)
        if statement is None:
            return None
        if _needs_window(condition):
            rows = self._table.kept(repr(condition), "", lambda: statement)
        else:
            rows = statement.subquery()
        return _reading_from(rows, self._relation, names)

    def candidates(self, columns: Names, wanted: RowTest) -> Statement:
        """At least the wanted rows: those that pass the parts of the condition that the database can test."""
        statement = sa.select(*_forms(self._relation, columns)).select_from(self._relation.rows)
        if _depends_on_order(wanted):  # such a test must see every earlier row
            return statement
        filters = Filters(self._relation, self._is_fully_parsed)
        parts = wanted.parts if isinstance(wanted, AllOf) else (wanted,)
        flags = [filters.flag(part) for part in parts if not _needs_window(part)]
        return statement.where(*(sql("{} = 1", flag) for flag in flags if flag is not None))

    def _meeting(self, columns: Names, condition: RowTest, numbered: bool) -> _Meeting | None:
        relation = self._relation
        needs_window = _needs_window(condition)
        position = self._dialect.position() if needs_window and numbered else None
        if position is not None:
            needed = tuple(dict.fromkeys([*columns, *condition.all_columns()]))
            rows = sa.select(*_forms(relation, needed), position.label("place")).select_from(relation.rows).subquery()
            relation = _reading_from(rows, relation, needed)
            position = rows.c.place
        flag = Filters(relation, self._is_fully_parsed, position).flag(condition)
        if flag is None:
            return None
        forms = _forms(relation, columns)
        if not needs_window:
            return _Meeting(sa.select(*forms).select_from(relation.rows).where(sql("{} = 1", flag)))
        # A window may not stand in a WHERE clause.
        extras = [flag.label("flag")] if position is None else [flag.label("flag"), position]
        flagged = sa.select(*forms, *extras).select_from(relation.rows).subquery()
        statement = sa.select(*flagged.c.values()[: len(forms)]).select_from(flagged)
        return _Meeting(statement.where(sql("{} = 1", flagged.c.flag)), flagged.c.get("place"))

    def _is_fully_parsed(self, name: str) -> bool:
        """Whether every cell that has a value has it in SQL too. A misfit such as 007 has one only for conditions."""
        keyed = self._relation.columns[name]
        if keyed.parsed is None or not keyed.column.measured_kind.is_number:
            return True
        if name not in self._fully_parsed:
            rows = self._table.select(v=keyed.key, parsed=keyed.parsed)
            misfits = sa.select(rows.c.v).where(rows.c.v.is_not(None), rows.c.parsed.is_(None)).distinct()
            keys = [key for (key,) in self._table.session.rows(misfits.limit(_MOST_MISFITS))]
            texts = keys_as_array(keyed, Kind.TEXT, keys, self._dialect)
            has_numbers = bool(keys) and parses(texts, Scale.NUMBER, keyed.column.conventions.decimal or ".").any()
            self._fully_parsed[name] = len(keys) < _MOST_MISFITS and not has_numbers
        return self._fully_parsed[name]
