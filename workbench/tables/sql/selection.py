"""Statements that count, list or keep the rows that meet a condition."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import sqlalchemy as sa

from workbench.conditions import AllOf, AnyOf, Surplus, Unique
from workbench.conditions.base import RowTest
from workbench.conditions.measuring import Scale, parses
from workbench.model.values import Kind
from workbench.sources.databases.relation import Relation, keys_as_array
from workbench.sources.databases.vocabulary import Sql, Statement, one_if, sql
from workbench.tables.engine import Names, Order, needs_row_order
from workbench.tables.sql.filters import Filters
from workbench.tables.sql.table import SqlTable

_MOST_MISFITS = 10_000


@dataclass(frozen=True)
class _Prepared:
    """Rows with the windows that a condition needs. `place` puts them back in the order in which they came."""

    relation: Relation
    windows: Mapping[RowTest, Sql] = field(default_factory=dict)
    place: Sql | None = None


def _count_depends_on_order(condition: RowTest) -> bool:
    """Whether it matters which of some equal rows comes first.

    It does not if the rows that repeat one another are equal in every column that is tested.
    """
    tested = set(condition.all_columns())
    return any(isinstance(part, Surplus) and set(part.columns) != tested for part in condition.walk())


def _select(relation: Relation, names: Names, *extras: Sql) -> Statement:
    """Every form of these columns, then the `extras`."""
    forms = [value for name in names for value in relation.columns[name].forms.values()]
    return sa.select(*(value.label(f"f{at}") for at, value in enumerate([*forms, *extras]))).select_from(relation.rows)


def _reading_from(rows: sa.FromClause, relation: Relation, names: Names) -> Relation:
    """The relation with its columns taken from `rows`, which `_select` made."""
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
        in_order = _count_depends_on_order(condition)
        if in_order and self._would_lose_order(condition):
            return None
        prepared = self._prepared((), condition, numbered=in_order)
        if (test := self._test(prepared, condition)) is None:
            return None
        counting = sa.select(self._dialect.count()).select_from(prepared.relation.rows).where(test)
        return int(self._table.session.rows(counting)[0][0])

    def overlaps(self, conditions: Sequence[RowTest]) -> list[tuple[tuple[int, ...], int]] | None:
        whole = AnyOf(tuple(conditions))
        in_order = _count_depends_on_order(whole)
        if in_order and self._would_lose_order(whole):
            return None
        prepared = self._prepared((), whole, numbered=in_order)
        filters = Filters(prepared.relation, self._is_fully_parsed, prepared.windows)
        flags = [flag for condition in conditions if (flag := filters.flag(condition)) is not None]
        if len(flags) < len(conditions):
            return None
        flagged = sa.select(*(flag.label(f"f{at}") for at, flag in enumerate(flags)))
        rows = flagged.select_from(prepared.relation.rows).subquery()
        found = self._table.session.rows(sa.select(*rows.c, self._dialect.count()).group_by(*rows.c))
        return [(tuple(at for at, flag in enumerate(met) if flag), int(count)) for *met, count in found if any(met)]

    def rows(self, columns: Names, condition: RowTest, limit: int | None) -> Statement | None:
        """Selects the rows that meet the condition. With a limit, one page follows on from another."""
        statement = None if self._would_lose_order(condition) else self._meeting(columns, condition)
        if statement is None or limit is None:
            return statement
        if self._dialect.is_cluster:  # a cluster's rows come in no fixed order
            statement = statement.order_by(*statement.selected_columns)
        return statement.limit(limit)

    def stretch(self, columns: Names, order: Order | None, start: int, count: int) -> Statement:
        """The other columns break ties, so that one stretch follows on from another."""
        statement = _select(self._relation, columns)
        keys: list[Sql] = []
        if order:
            keyed = self._relation.columns[order.column]
            keys = [
                one_if(sql("{} IS NULL", keyed.measured)),
                sa.desc(keyed.measured) if order.descending else keyed.measured,
            ]
        if keys or self._dialect.is_cluster or self._dialect.offset_needs_order:
            statement = statement.order_by(*keys, *statement.selected_columns)
        return statement.offset(start or None).limit(count)

    def _would_lose_order(self, condition: RowTest) -> bool:
        """Whether windows would shuffle the rows for good, where fetching them would keep their order."""
        cannot_number = self._dialect.position() is None and not self._dialect.is_cluster
        return cannot_number and bool(self._windowed_parts(condition))

    def _meeting(self, columns: Names, condition: RowTest) -> Statement | None:
        prepared = self._prepared(columns, condition, numbered=True)
        if (test := self._test(prepared, condition)) is None:
            return None
        statement = _select(prepared.relation, columns).where(test)
        return statement if prepared.place is None else statement.order_by(prepared.place)

    def narrowed(self, condition: RowTest) -> Relation | None:
        if needs_row_order(condition) and not self._relation.private:
            return None  # each statement might take another of the equal rows for the first
        names = tuple(self._relation.columns)
        statement = self._meeting(names, condition)
        if statement is None:
            return None
        if self._windowed_parts(condition):  # too slow to repeat, if the result may be stored
            rows = self._table.kept(repr(condition), "", lambda: statement)
        else:
            rows = statement.subquery()
        return _reading_from(rows, self._relation, names)

    def candidates(self, columns: Names, wanted: RowTest) -> Statement:
        """At least the wanted rows: those that pass the parts of the condition that need no window."""
        statement = _select(self._relation, columns)
        if needs_row_order(wanted):  # such a test must see every earlier row
            return statement
        parts = wanted.parts if isinstance(wanted, AllOf) else (wanted,)
        tests = [self._test(_Prepared(self._relation), part) for part in parts]
        return statement.where(*(test for test in tests if test is not None))

    def _test(self, prepared: _Prepared, condition: RowTest) -> Sql | None:
        flag = Filters(prepared.relation, self._is_fully_parsed, prepared.windows).flag(condition)
        return None if flag is None else sql("{} = 1", flag)

    def _windowed_parts(self, condition: RowTest) -> list[Unique | Surplus]:
        """The parts of the condition that a window function can test.

        Those that ignore case are left out, since databases differ in what they take for the lower case of a letter.
        """

        def folds_case(part: Unique | Surplus) -> bool:
            kinds = [self._relation.columns[name].column.kind for name in part.columns]
            return part.ignore_case and Kind.TEXT in kinds

        parts = (part for part in condition.walk() if isinstance(part, Unique | Surplus))
        return [part for part in dict.fromkeys(parts) if not folds_case(part)]

    def _prepared(self, columns: Names, condition: RowTest, numbered: bool) -> _Prepared:
        """Windows get a subquery of their own, because MariaDB miscalculates one that is inside an expression."""
        relation = self._relation
        parts = self._windowed_parts(condition)
        if not parts:
            return _Prepared(relation)
        needed = tuple(dict.fromkeys([*columns, *condition.all_columns()]))
        place = self._dialect.position() if numbered else None
        if place is not None:
            rows = _select(relation, needed, place).subquery()
            relation = _reading_from(rows, relation, needed)
            place = rows.c.values()[-1]
        windows = [self._window(part, relation, place) for part in parts]
        extras = windows if place is None else [*windows, place]
        rows = _select(relation, needed, *extras).subquery()
        extra_columns = rows.c.values()[-len(extras) :]
        by_part: dict[RowTest, Sql] = dict(zip(parts, extra_columns, strict=False))
        return _Prepared(_reading_from(rows, relation, needed), by_part, None if place is None else extra_columns[-1])

    def _window(self, part: Unique | Surplus, relation: Relation, place: Sql | None) -> Sql:
        keys = [self._dialect.partition_key(relation.columns[name]) for name in part.columns]
        if isinstance(part, Unique):
            return sa.func.count().over(partition_by=keys)
        return sa.func.row_number().over(partition_by=keys, order_by=keys if place is None else [place])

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
