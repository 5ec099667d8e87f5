"""SQLite, in which each value has a type of its own, whatever its column declares."""

import os
import sqlite3
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

import pyarrow as pa
import sqlalchemy as sa

from workbench.model.busy_files import patiently
from workbench.model.control import WorkbenchError
from workbench.model.declared import NativeType
from workbench.model.report import Column, Conventions
from workbench.model.selection import TableName
from workbench.model.values import Kind
from workbench.sources.arrow import TEXT, encode, kind_of
from workbench.sources.databases import sqlite_functions
from workbench.sources.databases.dialect import Dialect, Queries
from workbench.sources.databases.user_sql import Syntax
from workbench.sources.databases.vocabulary import Keyed, Sql, keyed_as, sql
from workbench.sources.paths import existing_file
from workbench.sources.python_values import MIXED_TYPES, OF_MIXED_TYPES
from workbench.sources.spelling.date_fields import has_one_shape

_COUNTED_ROWS = 50_000
SIGNATURE = b"SQLite format 3\0"
_MOMENTS = {
    Kind.DATE: (pa.date32(), pa.timestamp("us")),
    Kind.DATETIME: (pa.timestamp("us"), pa.timestamp("us", "UTC")),
}


class SQLite(Dialect):
    counts = True
    syntax = Syntax("sqlite")
    failure_ends_transaction = False
    # Both would call Python for each row, and fail on a text that is not UTF-8.
    tests_lengths = False
    tests_masks = False

    def engine(self, url: sa.URL) -> sa.Engine:
        path = existing_file(url.database or "")
        with patiently(lambda: path.open("rb")) as file:
            if file.read(len(SIGNATURE)) not in (SIGNATURE, b""):
                raise WorkbenchError(f"{path.name} is not a SQLite database.")
        return sa.create_engine("sqlite://", creator=partial(_connect, path), poolclass=sa.NullPool)

    def schemas(self, connection: sa.Connection) -> list[str]:
        return [""]

    def native_types(self, connection: sa.Connection, table: TableName) -> tuple[NativeType, ...]:
        columns = connection.exec_driver_sql("SELECT name, type, pk, hidden FROM pragma_table_xinfo(?)", (table.name,))
        key_index = "SELECT 1 FROM pragma_index_list(?) WHERE origin = 'pk'"
        key_is_row_id = not connection.exec_driver_sql(key_index, (table.name,)).all()
        return tuple(
            NativeType(name, declared.lower(), counts=bool(in_key) and key_is_row_id, generated=hidden > 1)
            for name, declared, in_key, hidden in columns
        )

    def key_actions(self, connection: sa.Connection, table: TableName) -> Mapping[tuple[str, ...], tuple[str, str]]:
        query = 'SELECT id, on_delete, on_update, "from" FROM pragma_foreign_key_list(?) ORDER BY id, seq'
        keys = groupby(connection.exec_driver_sql(query, (table.name,)), lambda part: part[:3])
        return {tuple(part[3] for part in parts): (on_delete, on_update) for (_, on_delete, on_update), parts in keys}

    def begin(self, connection: sa.Connection) -> None:
        connection.exec_driver_sql("BEGIN")

    def interrupt(self, engine: sa.Engine, driver_connection: Any, cursor: Any) -> None:
        driver_connection.interrupt()

    def estimates(self, connection: sa.Connection) -> Mapping[TableName, int]:
        """Small tables are counted; for the others, the span of the row ids is found without a scan."""
        estimates = {}
        quoted = connection.dialect.identifier_preparer.quote_identifier
        for name in sa.inspect(connection).get_table_names():
            with suppress(sa.exc.DBAPIError):
                query = f"SELECT COUNT(*) FROM (SELECT 1 FROM {quoted(name)} LIMIT {_COUNTED_ROWS})"
                rows = connection.exec_driver_sql(query).scalar_one()
                if rows == _COUNTED_ROWS:
                    span = (
                        f"SELECT (SELECT MAX(rowid) FROM {quoted(name)}) - (SELECT MIN(rowid) FROM {quoted(name)}) + 1"
                    )
                    rows = connection.exec_driver_sql(span).scalar_one()
                estimates[TableName(name)] = rows
        return estimates

    def undeclared(self, described: Any) -> Column:
        return replace(super().undeclared(described), conventions=Conventions(dates_are_text=True))

    def readings(self, session: Queries, declared: Column, described: Any, value: Sql) -> list[Keyed]:
        def way(kind: Kind, key: str, fits: str, **details: Any) -> Keyed:
            return keyed_as(
                declared, kind, sql(key, value), sql(f"{{0}} IS NOT NULL AND NOT ({fits})", value), **details
            )

        def moment(kind: Kind, spelling: str, **details: Any) -> Keyed:
            key = f"workbench_ticks({{0}}, '{spelling}')"
            reading = way(kind, key, f"{key} IS NOT NULL", **details)
            merged = sql("COUNT(DISTINCT {} COLLATE BINARY) - COUNT(DISTINCT {})", value, reading.key)
            return replace(
                reading, objection=sql("{} + {}", 0 if reading.objection is None else reading.objection, merged)
            )

        ways = []
        numeric = "typeof({0}) IN ('integer', 'real')"
        if declared.kind is Kind.BOOLEAN:
            ways.append(way(Kind.BOOLEAN, "{}", "typeof({0}) = 'integer' AND {0} IN (0, 1)"))
        if declared.kind is Kind.DECIMAL and 0 < (scale := declared.scale or 0) < 15:
            fits = f"{numeric} AND ABS({{0}} * 1e{scale}) < 1e15 AND ROUND({{0}} * 1e{scale}) / 1e{scale} = {{0}}"
            ways.append(way(Kind.DECIMAL, f"CAST(ROUND({{}} * 1e{scale}) AS INTEGER)", fits, scale=scale))
        if declared.kind is Kind.DATE:
            ways.append(moment(Kind.DATE, "date"))
        if declared.kind in _MOMENTS:
            ways += [moment(Kind.DATETIME, "local"), moment(Kind.DATETIME, "zoned", zone="UTC")]
        exact = f"typeof({{0}}) = 'real' OR (typeof({{0}}) = 'integer' AND {{0}} BETWEEN {-(2**53)} AND {2**53})"
        return [
            *ways,
            way(Kind.INTEGER, "{}", "typeof({0}) = 'integer'"),
            way(Kind.FLOAT, "{} + 0.0", exact),
            way(Kind.BINARY, "{}", "typeof({0}) = 'blob'"),
            way(Kind.TEXT, "+{} COLLATE BINARY", "typeof({0}) = 'text'"),
            replace(
                keyed_as(declared, Kind.TEXT, sql("workbench_text({})", value), conventions=OF_MIXED_TYPES),
                warning=MIXED_TYPES,
            ),
        ]

    def random(self) -> Sql:
        return sql("random() / 18446744073709551616.0 + 0.5")

    def total(self, integer: Sql) -> Sql:
        return sql("workbench_total({})", integer)

    def binary_exponent(self, value: Sql) -> Sql:
        return sql("workbench_exponent({})", value)

    def times_two_to(self, value: Sql, exponent: Sql) -> Sql:
        return sql("workbench_scaled({}, {})", value, exponent)

    def is_infinite(self, value: Sql) -> Sql:
        return sql("ABS({}) = 9e999", value)

    def lower(self, text: Sql) -> Sql:
        return sql("workbench_lower({})", text)

    def octets(self, text: Sql) -> Sql:
        return sql("workbench_octets({})", text)

    def length(self, text: Sql) -> Sql:
        return sql("workbench_length({})", text)

    def trimmed(self, text: Sql, leading: bool, trailing: bool) -> Sql:
        return sql("workbench_trimmed({}, {}, {})", text, int(leading), int(trailing))

    def is_blank(self, key: Sql) -> Sql:
        return sql("ltrim({}, ' ') = ''", key)

    def replaced(self, text: Sql, expression: str, replacement: str) -> Sql:
        return sql("workbench_replaced({}, {}, {})", text, expression, replacement)

    def starts_like(self, text: Sql, expression: str) -> Sql:
        return sql("workbench_starts_like({}, {})", text, expression)

    def mask(self, text: Sql) -> Sql:
        return sql("workbench_mask({})", text)

    def refine(self, declared: Column, data: pa.ChunkedArray) -> pa.ChunkedArray:
        """SQLite stores decimals as floats, and dates as text. The declared type holds if every value fits it."""
        stored = kind_of(data.type)
        if declared.kind is Kind.DECIMAL and declared.scale and stored.is_number:
            return _first_fit(data.cast(TEXT), [pa.decimal128(38, min(declared.scale, 38))], data)
        if declared.kind is Kind.BOOLEAN and stored is Kind.INTEGER:
            return _first_fit(data.cast(TEXT), [pa.bool_()], data)
        if declared.kind in _MOMENTS and stored is Kind.TEXT:
            return _first_fit(data, _MOMENTS[declared.kind], data)
        return data


def _first_fit(texts: pa.ChunkedArray, types: Iterable[pa.DataType], otherwise: pa.ChunkedArray) -> pa.ChunkedArray:
    for arrow_type in types:
        try:
            typed = texts.cast(arrow_type)
        except pa.ArrowInvalid:
            continue
        if _are_spelled_alike(texts, arrow_type) or len(encode(typed).values) == len(encode(texts).values):
            return typed
    return otherwise


def _are_spelled_alike(texts: pa.ChunkedArray, arrow_type: pa.DataType) -> bool:
    """Whether the texts are dates of one shape and without zones, so that no two stand for one value."""
    is_plain = kind_of(arrow_type).is_moment and not getattr(arrow_type, "tz", None)
    return is_plain and has_one_shape(texts.drop_null().combine_chunks())


def read_only_uri(path: PurePath) -> str:
    """SQLite refuses a URI with a host, so the server of a Windows share stays in the path."""
    name = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{name if name.startswith('/') else '/' + name}?mode=ro"


def _connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(read_only_uri(path.resolve()), uri=True)
    connection.setlimit(sqlite3.SQLITE_LIMIT_ATTACHED, 0)  # ATTACH and VACUUM INTO work even when read-only
    # SQLite does not check that text is UTF-8; one bad byte must not end the run.
    connection.text_factory = partial(str, encoding="utf-8", errors="backslashreplace")
    sqlite_functions.register(connection)
    return connection
