"""What an existing table demands of the rows that are loaded into it, as conditions."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from workbench.conditions import Between, Length, Matches, OneOf, Parses, Spelled
from workbench.conditions.base import ValueTest
from workbench.conditions.measuring import Scale
from workbench.model.selection import TableName
from workbench.sources.databases import catalog

_INTEGER_BITS = {"TINYINT": 8, "SMALLINT": 16, "MEDIUMINT": 24, "INTEGER": 32, "BIGINT": 64, "HUGEINT": 128}
_MYSQL_TEXT_BYTES = {"TINYTEXT": 2**8 - 1, "TEXT": 2**16 - 1, "MEDIUMTEXT": 2**24 - 1}
_REPERTOIRES = {
    "ascii": r"\x00-\x7f",
    "latin1": r"\x00-\x7f\xa0-\xff€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ",
    "utf8": r"\x00-\x{ffff}",
    "utf8mb3": r"\x00-\x{ffff}",
}
_SINGLE_PRECISION = {("postgresql", "REAL"), ("mssql", "REAL"), ("mysql", "FLOAT"), ("mariadb", "FLOAT")}
_TRUTHS = ("true", "false", "t", "f", "yes", "no", "y", "n", "1", "0")


@dataclass(frozen=True)
class Slot:
    """A column. Each of its `checks` is a condition without its column, and what is wrong with a value that fails."""

    name: str
    type_name: str
    required: bool
    has_default: bool
    checks: tuple[tuple[ValueTest, str], ...]


@dataclass(frozen=True)
class Demands:
    slots: tuple[Slot, ...]
    keys: tuple[tuple[str, ...], ...]
    caseless: frozenset[str]  # the columns whose collation takes A for a


def _spelled(expression: str, what: str) -> ValueTest:
    return Spelled("", expression, what)


def _decimals(scale: int) -> tuple[ValueTest, str]:
    small = "".join(rf"|-?\d(\.\d{{0,{scale - power}}})?e-0*{power}" for power in range(1, min(scale, 60) + 1))
    expression = rf"[^.eE]*(\.\d{{0,{min(scale, 900)}}}0* *)?|.*[eE]\+?\d+{small}"
    problem = f"has more than {scale} decimals, and would be rounded" if scale else "is not a whole number"
    return _spelled(expression, f"a number with at most {scale} decimals"), problem


def _number_checks(declared: Any, type_name: str, backend: str) -> Iterator[tuple[ValueTest, str]]:
    yield Parses("", Scale.NUMBER), "is not a number"
    yield _spelled(r"(?s)([^0].*|0([^0-9].*)?)?", "without a leading zero"), "would lose its leading zeros"
    scale, unsigned = getattr(declared, "scale", None) or 0, getattr(declared, "unsigned", False)
    if isinstance(declared, sa.Integer):
        name = type_name.partition("(")[0].partition(" ")[0]
        unsigned = (
            unsigned
            or name.removeprefix("U") in _INTEGER_BITS.keys() - {name}
            or (backend, name) == ("mssql", "TINYINT")
        )
        bits = 64 if backend == "sqlite" else _INTEGER_BITS.get(name.removeprefix("U"), 32)
        low, high = (0, 2**bits - 1) if unsigned else (-(2 ** (bits - 1)), 2 ** (bits - 1) - 1)
        yield Between("", low=str(low), high=str(high)), f"is outside {low:,} to {high:,}"
        yield _decimals(0)
    elif (backend, type_name) in _SINGLE_PRECISION:
        single = r"[-0.]*(\d\.?){0,7}[0.]*(e[-+]?([0-2]?\d|3[0-7]))?|\D*"
        yield (
            _spelled(single, "a single-precision number"),
            "has over 7 digits, or too large an exponent, and would change",
        )
    elif not isinstance(declared, sa.Float) and declared.precision and backend != "sqlite":
        digits = declared.precision - scale
        limit = str(10**digits)
        within = Between("", low="0" if unsigned else f"-{limit}", high=limit, above_low=not unsigned, below_high=True)
        yield within, f"has more than {digits} digits before the point" + ", or is negative" * unsigned
        yield _decimals(scale)


def _text_checks(declared: Any, type_name: str, backend: str, charset: str) -> Iterator[tuple[ValueTest, str]]:
    if declared.length and backend not in ("sqlite", "duckdb"):  # which ignore a declared length
        yield Length("", high=str(declared.length)), f"is longer than {declared.length:,} characters"
    if backend == "postgresql":
        yield Matches("", r"[^\x00]*"), "holds a NUL character"
    if backend in ("mysql", "mariadb"):
        if (most := _MYSQL_TEXT_BYTES.get(type_name)) and charset.startswith("utf8"):
            yield Length("", in_bytes=True, high=str(most)), f"is longer than {most:,} bytes"
        elif most:
            yield Length("", high=str(most)), f"is longer than {most:,} characters"
        if charset in _REPERTOIRES:
            yield (
                Matches("", f"[{_REPERTOIRES[charset]}]*"),
                f"has a character that {charset} lacks",
            )


def _fraction_checks(declared: Any, backend: str) -> Iterator[tuple[ValueTest, str]]:
    digits = (
        (getattr(declared, "fsp", 0) or 0) if backend in ("mysql", "mariadb") else getattr(declared, "precision", None)
    )
    if backend != "sqlite":
        expression = rf"[^.]*(\.\d{{0,{6 if digits is None else digits}}}0*([-+Z].*)?)?"
        yield _spelled(expression, "as coarse as its new column"), "has fractions of a second, which would be lost"


def _checks(declared: Any, type_name: str, backend: str, charset: str) -> Iterator[tuple[ValueTest, str]]:
    if isinstance(declared, sa.Enum):
        members = OneOf("", as_written=True, values=tuple(declared.enums), ignore_case=backend != "postgresql")
        yield members, "is not one of the type's values"
    elif isinstance(declared, sa.Boolean):
        yield OneOf("", as_written=True, values=_TRUTHS, ignore_case=True), "is neither true nor false"
    elif isinstance(declared, sa.Integer | sa.Numeric | sa.Float):
        yield from _number_checks(declared, type_name, backend)
    elif isinstance(declared, sa.Date | sa.DateTime):
        yield Parses("", Scale.DATE), "is not a date"
        if isinstance(declared, sa.Date):
            yield _spelled(r"[^:]*([ T]00:00:00([-+].*)?)?", "a day"), "has a time of day, which would be lost"
        else:
            yield from _fraction_checks(declared, backend)
        if backend in ("mysql", "mariadb") and isinstance(declared, sa.TIMESTAMP):
            yield Between("", low="1970-01-02", high="2038-01-19"), "is outside 1970 to 2038"
    elif isinstance(declared, sa.Time):
        hours = r"-?[0-7]?\d?\d" if backend in ("mysql", "mariadb") else r"([01]?\d|2[0-3])"
        yield _spelled(hours + r":[0-5]\d(:[0-5]\d(\.\d+)?)?", "a time"), "is not a time"
        yield from _fraction_checks(declared, backend)
    elif isinstance(declared, sa.Uuid):
        yield Matches("", r"\{?([0-9a-fA-F]{4}-?){8}\}?"), "is not a UUID"
    elif isinstance(declared, sa.String):
        yield from _text_checks(declared, type_name, backend, charset)


def demands_of(connection: sa.Connection, table: TableName) -> Demands:
    inspector, backend, place = sa.inspect(connection), connection.dialect.name, (table.name, table.schema or None)
    options = inspector.get_table_options(*place) if backend in ("mysql", "mariadb") else {}
    usual_charset, usual_collation = (options.get(f"{backend}_{name}", "") for name in ("default charset", "collate"))
    primary = tuple(catalog.primary_key(connection, table))
    slots, caseless = [], set()
    for found in inspector.get_columns(*place):
        declared, name = found["type"], found["name"]
        type_name = catalog.declared_name(declared, connection).upper()
        checks = _checks(declared, type_name, backend, getattr(declared, "charset", None) or usual_charset)
        row_id = backend == "sqlite" and primary == (name,) and type_name == "INTEGER"
        filled = row_id or found["default"] is not None or any(found.get(way) for way in ("identity", "computed"))
        filled = filled or found.get("autoincrement") is True
        slots.append(Slot(name, type_name.lower(), not found["nullable"], filled, tuple(checks)))
        if any(mark in (getattr(declared, "collation", None) or usual_collation).lower() for mark in ("_ci", "nocase")):
            caseless.add(name)
    listed: list[Any] = [*inspector.get_unique_constraints(*place), *inspector.get_indexes(*place)]
    whole = [item for item in listed if not any("where" in option for option in item.get("dialect_options", {}))]
    unique = [tuple(item["column_names"]) for item in whole if item.get("unique", True) and all(item["column_names"])]
    return Demands(tuple(slots), tuple(filter(None, dict.fromkeys([primary, *unique]))), frozenset(caseless))
