"""Building blocks for SQL that every dialect shares."""

from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any, TypeAlias

import sqlalchemy as sa
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql import visitors
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

from workbench.model.report import Column
from workbench.model.values import DAY, Kind

Sql = sa.ColumnElement[Any]
Statement: TypeAlias = sa.Select[*tuple[Any, ...]]
Record: TypeAlias = sa.Row[*tuple[Any, ...]]
Key: TypeAlias = int | float | Decimal | str | bytes  # as a driver hands it over
MICROSECOND = 1_000


class _Template(FunctionElement[Any]):
    inherit_cache = False
    template: str


@compiles(_Template)
def _compile(element: _Template, compiler: SQLCompiler, **options: Any) -> str:
    arguments = [compiler.process(argument, **options) for argument in element.clauses]
    template: str = compiler.post_process_text(element.template)  # type: ignore[no-untyped-call]
    return f"({template.format(*arguments)})"


def sql(template: str, *arguments: Sql | str | float | bytes) -> Sql:
    """A database's own syntax around expressions. `template` is always ours; texts and floats are bound."""
    element = _Template(*(number(value) if isinstance(value, int) else value for value in arguments))
    element.template = template
    return element


def templates_in(value: Sql) -> list[str]:
    return [part.template for part in visitors.iterate(value) if isinstance(part, _Template)]


def argument_of(value: Sql, template: str) -> Sql | None:
    """What `sql` was given, if it made the value from this template."""
    return next(iter(value.clauses)) if isinstance(value, _Template) and value.template == template else None


def number(value: int) -> Sql:
    """An integer that is written into the statement, because drivers bind large ones in ways of their own."""
    return sa.literal_column(f"({int(value)})" if value < 0 else str(int(value)))


def one_if(condition: Sql) -> Sql:
    return sql("CASE WHEN {} THEN 1 ELSE 0 END", condition)


@dataclass(frozen=True)
class Keyed:
    """A column as SQL counts it.

    Two rows have the same `key` only if their values are exactly equal, and keys sort as values do. The key of a
    decimal is its digits, and that of a date or time is a count of `tick` nanoseconds, so no driver can round one.
    """

    column: Column
    key: Sql
    tick: int = MICROSECOND
    written: Sql | None = None  # for a typed column of a text file
    parsed: Sql | None = None  # for text that is mostly numbers or dates
    objection: Sql | None = None  # an aggregate that is above 0 if some value does not fit this reading
    warning: str = ""

    @property
    def forms(self) -> dict[str, Sql]:
        """The column's expressions, under the names that a frequency table gives them."""
        forms = {"v": self.key, "written": self.written, "parsed": self.parsed}
        return {name: value for name, value in forms.items() if value is not None}

    @property
    def as_written(self) -> Sql:
        return self.key if self.written is None else self.written

    @property
    def measured(self) -> Sql:
        """The key of the number or date that a cell holds, even in a text column."""
        return self.key if self.parsed is None else self.parsed


def keyed_as(declared: Column, kind: Kind, key: Sql, misfit: Sql | None = None, **details: Any) -> Keyed:
    """One way to read a declared column; `misfit` picks out the values that would rule it out."""
    details.setdefault("scale", None)
    column = replace(declared, kind=kind, type_name=type_name(declared, kind), **details)
    objection = None if misfit is None else sql("MAX({})", one_if(misfit))
    return Keyed(column, key, DAY if kind is Kind.DATE else MICROSECOND, objection=objection)


def type_name(declared: Column, kind: Kind) -> str:
    name = declared.type_name or kind.value
    return f"{name}, holding text" if kind is Kind.TEXT and declared.kind is not Kind.TEXT else name
