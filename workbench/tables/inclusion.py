"""Whether one table's values are found in another's, which may be on another engine or in another source."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import count

import pyarrow as pa
import sqlalchemy as sa

from workbench.model.report import Column
from workbench.model.results import Repeat
from workbench.model.values import Kind, comparable, shorten
from workbench.sources.databases.session import Session
from workbench.sources.databases.vocabulary import Record, Sql, Statement, number, one_if, sql
from workbench.tables.engine import Engine, Names
from workbench.tables.sql.engine import SqlEngine
from workbench.tables.stand_ins import TRUTH_DIGITS, is_uuid

_UUID = re.compile(r"0x[0-9A-F]{32}|\{?[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}\}?", re.IGNORECASE)


class _Form(Enum):
    """What two columns' values are compared as."""

    VALUE = auto()
    TEXT = auto()
    TRUTH = auto()
    UUID = auto()


@dataclass(frozen=True)
class Side:
    engine: Engine
    columns: Names

    @property
    def described(self) -> list[Column]:
        return [self.engine.column(name) for name in self.columns]


@dataclass(frozen=True)
class Overlap:
    """How far one side's values are found in the other. Rows with a NULL in any of the columns are left out."""

    rows: int
    missing_rows: int
    values: int
    missing_values: int
    superset_values: int
    missing: tuple[Repeat, ...]
    as_written: tuple[bool, ...] = ()  # for each column, whether `missing` spells it as its file does


class Comparer:
    """Compares on the server where both sides are there and of one type; else in a private database."""

    def __init__(self, scratch: Callable[[], Session]) -> None:
        self._scratch = scratch
        self._loaded: dict[tuple[Side, tuple[_Form, ...]], sa.TableClause] = {}
        self._numbers = count()

    def overlap(self, subset: Side, superset: Side, limit: int) -> Overlap:
        left, right = subset.engine, superset.engine
        if (
            isinstance(left, SqlEngine)
            and isinstance(right, SqlEngine)
            and _comparable_there(left, right, subset, superset)
        ):
            return _overlap_on_server(left, right, subset, superset, limit)
        return self._overlap_in_scratch(subset, superset, limit)

    def _overlap_in_scratch(self, subset: Side, superset: Side, limit: int) -> Overlap:
        forms = tuple(map(_common_form, subset.described, superset.described))
        first = self._load(subset, forms)
        second = self._load(superset, forms)
        both = sa.union_all(
            sa.select(*_key_columns(first), first.c.n.label("own"), number(0).label("other"), first.c.place),
            sa.select(*_key_columns(second), number(0), number(1), sa.null()),
        )
        figures, missing = _compare(self._scratch(), both.subquery(), limit, by_place=True)
        shown = [column for column in first.c if column.name.startswith("v")]
        places = sa.text(f"place IN ({', '.join(str(int(row.place)) for row in missing) or -1})")
        spellings = sa.select(*shown, first.c.n).where(places).order_by(first.c.n.desc(), first.c.place)
        listed = [Repeat(tuple(map(shorten, row[:-1])), row[-1]) for row in self._scratch().rows(spellings)]
        return Overlap(*figures, tuple(listed), _as_written(subset, forms))

    def _load(self, side: Side, forms: tuple[_Form, ...]) -> sa.TableClause:
        """Copies a side's distinct combinations to the scratch database.

        Each has its keys `k0…`, its spellings `v0…`, its rows `n` and its `place` in sorted order.
        """
        if (side, forms) not in self._loaded:
            session = self._scratch()
            name = f"side{next(self._numbers)}"
            places = count()
            texts = [f"{form}{at}" for form in "kv" for at in range(len(side.columns))]
            types = ", ".join([*(f"{text} VARCHAR" for text in texts), "n BIGINT", "place BIGINT"])
            with session.querying("Could not compare the values."):
                session.connection.exec_driver_sql(f"CREATE TABLE {name} ({types})")
            for tally in side.engine.tallies(side.columns, _as_written(side, forms)):
                described = zip(tally.texts, side.described, forms, strict=True)
                keys = [_keys(texts, column.kind, form) for texts, column, form in described]
                arrays = [*keys, *tally.texts, tally.counts, [next(places) for _ in tally.counts]]
                with session.querying("Could not compare the values."):
                    session.driver_connection.register("batch", pa.table(arrays, [*texts, "n", "place"]))
                    session.connection.exec_driver_sql(f"INSERT INTO {name} FROM batch")
            self._loaded[side, forms] = sa.table(name, *map(sa.column, [*texts, "n", "place"]))
        return self._loaded[side, forms]


def _overlap_on_server(left: SqlEngine, right: SqlEngine, subset: Side, superset: Side, limit: int) -> Overlap:
    def filled_rows(engine: SqlEngine, side: Side, tags: list[Sql]) -> Statement:
        keys = engine.table.keys(side.columns).c
        return sa.select(*keys, *tags).where(*(key.is_not(None) for key in keys))

    both = sa.union_all(filled_rows(left, subset, _tags(1, 0)), filled_rows(right, superset, _tags(0, 1)))
    figures, missing = _compare(left.relation.session, both.subquery(), limit, by_place=False)
    listed = [Repeat(tuple(map(left.relation.spell, subset.columns, row)), int(row.own)) for row in missing]
    return Overlap(*figures, tuple(listed))


def _key_columns(rows: sa.FromClause) -> list[Sql]:
    return [column for column in rows.c if column.name.startswith("k")]


def _comparable_there(left: SqlEngine, right: SqlEngine, subset: Side, superset: Side) -> bool:
    def form(engine: SqlEngine, name: str) -> tuple[object, ...]:
        keyed = engine.relation.columns[name]
        whole = keyed.column.kind is Kind.DECIMAL and not keyed.column.scale
        return Kind.INTEGER if whole else keyed.column.kind, keyed.column.scale or 0, keyed.tick, is_uuid(keyed.column)

    alike = [form(left, name) for name in subset.columns] == [form(right, name) for name in superset.columns]
    return alike and left.relation.session is right.relation.session


def _common_form(one: Column, other: Column) -> _Form:
    if is_uuid(one) or is_uuid(other):
        return _Form.UUID
    if Kind.BOOLEAN in (one.kind, other.kind):
        return _Form.TRUTH
    return _Form.TEXT if Kind.TEXT in (one.kind, other.kind) else _Form.VALUE


def _as_written(side: Side, forms: tuple[_Form, ...]) -> tuple[bool, ...]:
    """A file's numbers and dates meet text as they are written, so that 007 and 1,000 mean what they say."""
    return tuple(column.written and form is _Form.TEXT for column, form in zip(side.described, forms, strict=True))


def _keys(texts: list[str], kind: Kind, form: _Form) -> list[str]:
    if form is _Form.TEXT:
        return texts
    if form is _Form.UUID:
        return [re.sub(r"^0x|[{}-]", "", text).lower() if _UUID.fullmatch(text) else text for text in texts]
    keys = [comparable(text, kind) for text in texts]
    return [TRUTH_DIGITS.get(key.lower(), key) for key in keys] if form is _Form.TRUTH else keys


def _tags(own: int, other: int) -> list[Sql]:
    return [number(own).label("own"), number(other).label("other")]


def _compare(
    session: Session, both: sa.Subquery, limit: int, by_place: bool
) -> tuple[tuple[int, int, int, int, int], Sequence[Record]]:
    """Grouping the two sides together needs no join, which a database could do badly without an index."""
    total = session.dialect.rows_total
    keys = _key_columns(both)
    place = [sql("MAX({})", both.c.place).label("place")] if by_place else []
    sums = total(both.c.own).label("own"), total(both.c.other).label("other")
    values = sa.select(*keys, *sums, *place).group_by(*keys).subquery()
    own = values.c.own
    absent = sql("{} = 0", values.c.other)
    wanted = (
        own,
        sql("{} * {}", own, one_if(absent)),
        one_if(sql("{} > 0", own)),
        one_if(absent),
        one_if(sql("NOT {}", absent)),
    )
    rows, missing_rows, distinct, missing, superset = (
        int(n or 0) for n in session.rows(sa.select(*map(total, wanted)))[0]
    )
    order = [values.c.place] if by_place else values.c.values()[: len(keys)]
    statement = sa.select(values).where(absent).order_by(own.desc(), *order).limit(limit)
    return (rows, missing_rows, distinct, missing, superset), session.rows(statement) if missing and limit else []
