"""The types of MySQL and MariaDB that SQLAlchemy's reflection lacks, or takes for something else."""

import re
from collections.abc import Mapping
from typing import Any

import sqlalchemy as sa

_DEFAULT_BITS = re.compile(
    r"""(?m)^(  (?:`(?:[^`]|``)+`|"(?:[^"]|"")+") bit\(\d+\)(?: NOT NULL)? DEFAULT )b'([01]+)'"""
)


class _AsDeclared(sa.types.TypeEngine[Any]):
    """A type that takes whatever arguments the table's definition gives it, and keeps only the sizes."""

    family = ""

    def __init__(self, *arguments: object, **options: object) -> None:
        self._sizes = ",".join(str(size) for size in arguments if isinstance(size, int))

    def compile(self, dialect: sa.Dialect | None = None) -> str:
        return f"{self.family}({self._sizes})" if self._sizes else self.family


class _Bits(_AsDeclared, sa.Integer):
    family = "bit"


class _AnyType(dict[str, Any]):
    def __missing__(self, family: str) -> type[_AsDeclared]:
        return type("Unknown", (_AsDeclared,), {"family": family})


def with_every_type(known: Mapping[str, Any]) -> dict[str, Any]:
    """Left to itself, SQLAlchemy fails on a whole table that has an unknown type with arguments, such as vector(2)."""
    return _AnyType(known, bit=_Bits)


def adapt_reflection(dialect: Any) -> None:
    """SQLAlchemy cannot parse a default such as b'101', and would drop it with the column's comment."""
    show = dialect._show_create_table

    def with_plain_defaults(*arguments: Any, **options: Any) -> str:
        return _DEFAULT_BITS.sub(lambda default: f"{default[1]}{int(default[2], 2)}", show(*arguments, **options))

    dialect._show_create_table = with_plain_defaults
    dialect.ischema_names = with_every_type(dialect.ischema_names)
