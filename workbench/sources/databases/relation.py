"""Rows that stay where they are, for the SQL engine to count."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from typing import Any

import pyarrow as pa
import sqlalchemy as sa

from workbench.model.codes import Code
from workbench.model.report import Column, Level, Message
from workbench.model.values import Kind, shorten, spell, spell_moment, spell_number
from workbench.sources.arrow import TEXT
from workbench.sources.base import FileFacts
from workbench.sources.databases.dialect import Dialect
from workbench.sources.databases.session import Session
from workbench.sources.databases.vocabulary import MICROSECOND, Keyed, Sql

_UNITS = {1: "ns", 1_000: "us", 10**6: "ms", 10**9: "s"}
_AGGREGATES_PER_STATEMENT = 800  # PostgreSQL takes 1,664 columns in a result, and SQLite 2,000


@dataclass(frozen=True)
class Relation:
    """The columns' expressions select from `rows`. In a `private` database of our own, tables may be made."""

    session: Session
    rows: sa.FromClause
    columns: Mapping[str, Keyed]
    messages: tuple[Message, ...] = ()
    file: FileFacts | None = None
    private: bool = False
    total_rows: int | None = None  # where `rows` is only a part
    location: str = ""  # of the files, if the table lies over some

    def spell(self, name: str, key: Any, whole: bool = False) -> str | None:
        """The value that a fetched key stands for."""
        keyed = self.columns[name]
        kind = keyed.column.kind
        if key is None:
            return None
        if kind is Kind.FLOAT:
            return spell(float(key))
        if kind.is_number:
            return spell_number(Fraction(int(key), 10 ** (keyed.column.scale or 0)), kind, keyed.column.scale or 0)
        if kind.is_moment:
            return spell_moment(int(key) * keyed.tick, kind, keyed.column.zone)
        if kind is Kind.BOOLEAN:
            return str(bool(key))
        text = spell(key) if kind is Kind.BINARY else self.session.dialect.text_of(key)
        return text if whole else shorten(text)


def aggregates(session: Session, rows: sa.FromClause, wanted: Sequence[Sql]) -> list[Any]:
    """Works out the aggregates in as few scans as the database allows."""
    answers: list[Any] = []
    for start in range(0, len(wanted), _AGGREGATES_PER_STATEMENT):
        labelled = [value.label(f"a{at}") for at, value in enumerate(wanted[start : start + _AGGREGATES_PER_STATEMENT])]
        answers += session.rows(sa.select(*labelled).select_from(rows))[0]
    return answers


def relation_of(session: Session, rows: sa.Subquery, declared: Sequence[Column], subject: str) -> Relation:
    """Gives each column the first of its readings that none of its values objects to."""
    dialect = session.dialect
    described = session.describe(rows, subject)
    ways = [dialect.readings(session, *each) for each in zip(declared, described, rows.c, strict=True)]
    chosen = [readings[0] for readings in ways]
    doubtful = [at for at, way in enumerate(chosen) if way.objection is not None]
    questions = []
    for at in doubtful:
        questions.append(dialect.count(rows.c[at]))
        questions += [way.objection for way in ways[at] if way.objection is not None]
    answers = iter(aggregates(session, rows, questions))
    for at in doubtful:
        filled = next(answers)
        fitting = [way for way in ways[at] if way.objection is None or not next(answers)]
        chosen[at] = fitting[0]
        if not filled:  # every reading fits a column of NULLs, so the declared kind decides
            chosen[at] = next((way for way in ways[at] if way.column.kind is declared[at].kind), fitting[0])
    columns = {keyed.column.name: replace(keyed, objection=None) for keyed in chosen}
    warnings = [
        Message(Level.WARNING, keyed.warning, column=name, code=Code.MIXED_TYPES)
        for name, keyed in columns.items()
        if keyed.warning
    ]
    return Relation(session, rows, columns, tuple(warnings))


def keys_as_array(keyed: Keyed, kind: Kind, keys: Sequence[Any], dialect: Dialect) -> pa.Array:
    def each(convert: Callable[[Any], object]) -> list[Any]:
        return [None if key is None else convert(key) for key in keys]

    if kind is Kind.DATE and keyed.tick > 10**9:
        return pa.array(each(int), pa.int32()).view(pa.date32())
    if kind is Kind.TIME:
        return pa.array(each(lambda key: int(key) * keyed.tick), pa.int64()).view(pa.time64("ns"))
    if kind.is_moment:
        tick = keyed.tick if keyed.tick in _UNITS else MICROSECOND
        ticks = pa.array(each(lambda key: int(key) * keyed.tick // tick), pa.int64())
        return ticks.view(pa.date64() if kind is Kind.DATE else pa.timestamp(_UNITS[tick], keyed.column.zone or None))
    if kind in (Kind.INTEGER, Kind.DECIMAL):
        digits = each(int)
        scale = keyed.column.scale or 0
        if not scale and all(abs(number or 0) < 2**63 for number in digits):
            return pa.array(digits, pa.int64())
        return pa.array(each(lambda key: Decimal(f"{int(key)}e-{scale}")), pa.decimal256(76, scale))
    plain = {Kind.FLOAT: (float, pa.float64()), Kind.BOOLEAN: (bool, pa.bool_()), Kind.BINARY: (bytes, pa.binary())}
    convert, arrow_type = plain.get(kind, (dialect.text_of, TEXT))
    return pa.array(each(convert), arrow_type)
