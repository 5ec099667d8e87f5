"""PostgreSQL, whose rows are fetched in bulk by COPY."""

import selectors
import unicodedata
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from itertools import groupby
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as arrow_csv
import sqlalchemy as sa

from workbench.model.control import WorkbenchError
from workbench.model.declared import NativeType
from workbench.model.report import Column, Storage
from workbench.model.selection import TableName
from workbench.model.values import Kind
from workbench.sources.arrow import joined, kind_of
from workbench.sources.base import instant
from workbench.sources.databases.dialect import (
    ASCII_CHARACTERS,
    ASCII_STAND_INS,
    CONNECT_SECONDS,
    LASTING_MARKER,
    Columns,
    Dialect,
    Queries,
)
from workbench.sources.databases.postgresql_tls import with_tls_enforced
from workbench.sources.databases.user_sql import Syntax
from workbench.sources.databases.vocabulary import Keyed, Sql, keyed_as, sql
from workbench.sources.spelling.numbers import exact_numbers
from workbench.sources.threads import THREADS

_ZONED = 1184
_REAL = 700
_INET = 869
_KINDS = {
    16: Kind.BOOLEAN, 17: Kind.BINARY, 20: Kind.INTEGER, 21: Kind.INTEGER, 23: Kind.INTEGER, 114: Kind.NESTED,
    _REAL: Kind.FLOAT, 701: Kind.FLOAT, 1082: Kind.DATE, 1083: Kind.TIME, 1114: Kind.DATETIME, _ZONED: Kind.DATETIME,
    1186: Kind.OTHER, 1700: Kind.DECIMAL, 3802: Kind.NESTED,
}  # fmt: skip
_ARROW_TYPES = {
    Kind.INTEGER: pa.int64(),
    Kind.FLOAT: pa.float64(),
    Kind.DATE: pa.date32(),
    Kind.DATETIME: pa.timestamp("us"),
}
_MICROSECONDS = "(EXTRACT(EPOCH FROM {}) * 1e6)::bigint"
_COPY_BYTES = 4 * 2**20
# Each column is followed through its domains, down to a type that is none.
_NATIVE_TYPES = """
WITH RECURSIVE chain AS (
    SELECT attrelid, attnum, atttypid AS type, atttypmod AS modifier, attnotnull AS required
    FROM pg_attribute JOIN pg_class c ON c.oid = attrelid JOIN pg_namespace n ON n.oid = relnamespace
    WHERE relname = :name AND nspname = COALESCE(NULLIF(:schema, ''), current_schema) AND attnum > 0
  UNION ALL
    SELECT attrelid, attnum, typbasetype, typtypmod, required OR typnotnull
    FROM chain JOIN pg_type t ON t.oid = type WHERE typtype = 'd'
)
SELECT attname, CASE WHEN base.typtype = 'e' THEN 'enum' ELSE format_type(type, modifier) END AS name,
    own.typtype IN ('d', 'e') AS is_defined, own.typname, nspname, required, attgenerated <> '' AS generated,
    ARRAY(SELECT CAST(enumlabel AS text) FROM pg_enum WHERE enumtypid = type ORDER BY enumsortorder) AS members,
    (SELECT collname FROM pg_collation WHERE oid = attcollation AND oid <> base.typcollation AND oid < 16384),
    attidentity <> '' OR COALESCE(pg_get_expr(adbin, adrelid) LIKE 'nextval(%::regclass)', false) AS counts
FROM chain JOIN pg_attribute USING (attrelid, attnum) JOIN pg_type base ON base.oid = type AND base.typtype <> 'd'
    JOIN pg_type own ON own.oid = atttypid JOIN pg_namespace n ON n.oid = own.typnamespace
    LEFT JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum
ORDER BY attnum
"""


def _kind(described: Any) -> Kind:
    return Kind.NESTED if described.type_display.endswith("[]") else _KINDS.get(described.type_code, Kind.TEXT)


def _as_printed(value: Sql, described: Any) -> Sql:
    """A cast to text gives a single address a mask, such as /32, that PostgreSQL does not print."""
    return sql("abbrev({})", value) if described.type_code == _INET and _kind(described) is Kind.TEXT else value


@cache
def _letters(*categories: str) -> str:
    """PostgreSQL's own letter classes depend on the locale, so the Unicode ones are spelled out."""
    runs = groupby(range(0x32400), lambda point: unicodedata.category(chr(point)) in categories)
    spans = [list(points) for wanted, points in runs if wanted]
    return "[" + "".join(f"\\U{span[0]:08X}-\\U{span[-1]:08X}" for span in spans) + "]"


class PostgreSQL(Dialect):
    counts = True
    syntax = Syntax("postgres")
    marker = LASTING_MARKER
    install = '"psycopg[binary]"'
    databases_query = (
        "SELECT datname FROM pg_database "
        "WHERE datallowconn AND NOT datistemplate AND has_database_privilege(oid, 'CONNECT')"
    )
    estimates_query = (
        "SELECT nspname, relname, reltuples FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace "
        "WHERE relkind IN ('r', 'p', 'm')"
    )

    def engine(self, url: sa.URL) -> sa.Engine:
        url = with_tls_enforced(url)
        return sa.create_engine(
            url.set(drivername=url.drivername if "+" in url.drivername else "postgresql+psycopg"),
            poolclass=sa.NullPool,
            isolation_level="REPEATABLE READ",
            connect_args={
                "connect_timeout": CONNECT_SECONDS,
                "client_encoding": "utf8",
                "application_name": "workbench",
            },
            execution_options={"postgresql_readonly": True},
        )

    def begin(self, connection: sa.Connection) -> None:
        connection.exec_driver_sql(
            "SET LOCAL DateStyle = ISO; SET LOCAL extra_float_digits = 3; SET LOCAL bytea_output = hex; "
            "SET LOCAL synchronize_seqscans = off; "  # or one page of rows would not follow on from another
            "SET LOCAL standard_conforming_strings = on"  # the check of the user's SQL relies on this
        )

    def interrupt(self, engine: sa.Engine, driver_connection: Any, cursor: Any) -> None:
        driver_connection.cancel_safe()

    def column_names(self, connection: sa.Connection, table: TableName) -> list[str]:
        return [column["name"] for column in sa.inspect(connection).get_columns(table.name, table.schema or None)]

    def native_types(self, connection: sa.Connection, table: TableName) -> tuple[NativeType, ...]:
        return tuple(
            NativeType(
                row.attname,
                row.name,
                TableName(row.typname, row.nspname) if row.is_defined else None,
                tuple(row.members),
                row.collname or "",
                row.required,
                row.counts,
                row.generated,
            )
            for row in connection.execute(sa.text(_NATIVE_TYPES), {"name": table.name, "schema": table.schema})
        )

    def partitions(self, connection: sa.Connection) -> set[TableName]:
        rows = connection.exec_driver_sql(
            "SELECT relname, nspname FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace WHERE relispartition"
        )
        return {TableName(name, schema) for name, schema in rows}

    def partition_keys(self, connection: sa.Connection, table: TableName) -> set[str]:
        query = sa.text(
            "SELECT part.conname FROM pg_constraint part "
            "JOIN pg_constraint whole ON whole.oid = part.conparentid AND whole.conrelid = part.conrelid "
            "JOIN pg_class c ON c.oid = part.conrelid JOIN pg_namespace n ON n.oid = relnamespace "
            "WHERE relname = :name AND nspname = :schema"
        )
        schema = table.schema or connection.dialect.default_schema_name
        return set(connection.scalars(query, {"name": table.name, "schema": schema}))

    def unvalidated_keys(self, connection: sa.Connection, table: TableName) -> set[str]:
        query = sa.text(
            "SELECT conname FROM pg_constraint JOIN pg_class c ON c.oid = conrelid "
            "JOIN pg_namespace n ON n.oid = relnamespace WHERE NOT convalidated "
            "AND relname = :name AND nspname = COALESCE(NULLIF(:schema, ''), current_schema)"
        )
        return set(connection.scalars(query, {"name": table.name, "schema": table.schema}))

    def storage(self, session: Queries, table: TableName) -> Storage:
        query = sa.text(
            "SELECT COALESCE((SELECT SUM(pg_total_relation_size(relid)) FROM pg_partition_tree(c.oid)), "
            "pg_total_relation_size(c.oid)), current_setting('track_commit_timestamp')::bool "
            "FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace "
            "WHERE relname = :name AND nspname = COALESCE(NULLIF(:schema, ''), current_schema) "
            "AND relkind IN ('r', 'p', 'm')"
        )
        if not (sizes := session.rows(query.bindparams(name=table.name, schema=table.schema))):
            return Storage()
        size, tracked = sizes[0]
        changed = ""
        basis = "track_commit_timestamp is off"
        if tracked:
            rows = sa.table(sa.quoted_name(table.name, True), schema=table.schema or None)
            basis = ""
            with suppress(WorkbenchError):  # it takes the right to read the whole table
                newest = sql("EXTRACT(EPOCH FROM MAX(pg_xact_commit_timestamp(xmin)))")
                changed = instant(session.rows(sa.select(newest).select_from(rows))[0][0])
                basis = "the last insert or update; deletes leave no time" if changed else ""
        return Storage(changed, basis, int(size), "with its indexes")

    def for_weighing(self, session: Queries, statement: sa.Select[Any], subject: str) -> sa.Select[Any]:
        """psycopg refuses dates that Python lacks, even inside an array or a range. NULL weighs as much as a date."""
        kinds = map(_kind, session.describe(statement.subquery(), subject))
        as_text = (Kind.TEXT, Kind.NESTED, Kind.OTHER)
        values: list[Sql] = [
            sa.null() if kind.is_moment else sql("{}::text" if kind in as_text else "{}", value)
            for kind, value in zip(kinds, statement.selected_columns, strict=True)
        ]
        return statement.with_only_columns(*(value.label(f"c{at}") for at, value in enumerate(values)))

    def fetch_in_bulk(self, session: Queries, rows: sa.Subquery, subject: str) -> Columns:
        described = session.describe(rows, subject)
        as_copied = {Kind.TEXT: "{}::text", Kind.NESTED: "{}::text"}
        printed = map(_as_printed, rows.c, described)
        values = [
            sql("{} AT TIME ZONE 'UTC'" if entry.type_code == _ZONED else as_copied.get(_kind(entry), "{}"), value)
            for entry, value in zip(described, printed, strict=True)
        ]
        statement = sa.select(*values).compile(session.connection)
        # psycopg takes %% for % only where there are parameters.
        query = str(statement) if statement.params else str(statement).replace("%%", "%")
        tables: list[Future[list[pa.ChunkedArray]]] = []
        keep = session.job.budget.keep_chunks

        def parsed(lines: bytes) -> list[pa.ChunkedArray]:
            return list(map(keep, _parsed(lines, len(values)).columns))

        def typed(at: int) -> tuple[Kind | None, pa.ChunkedArray]:
            kind, data = _typed(joined([table.result()[at] for table in tables]), described[at])
            for table in tables:
                table.result()[at] = None
            return kind, keep(data)

        with (
            session.querying(f"Could not read {subject}."),
            session.driver_connection.cursor() as cursor,
            ThreadPoolExecutor(THREADS) as pool,
        ):
            with cursor.copy(f"COPY ({self.marker}{query}) TO STDOUT (FORMAT csv)", statement.params):
                for lines, rows_so_far in _copied(session.driver_connection):
                    tables.append(pool.submit(parsed, lines))
                    session.job.cancellation.check()
                    session.job.say(f"Reading {subject}: {rows_so_far:,} rows")
            return list(pool.map(typed, range(len(values))))

    def readings(self, session: Queries, declared: Column, described: Any, value: Sql) -> list[Keyed]:
        kind = _kind(described)
        value = _as_printed(value, described)
        text = keyed_as(declared, kind if kind in (Kind.NESTED, Kind.OTHER) else Kind.TEXT, self.keyed(value))
        if kind is Kind.DECIMAL:
            return [*self._decimal_readings(session, declared, described, value), text]
        if kind is Kind.TIME:
            return [keyed_as(declared, kind, sql(_MICROSECONDS, value), sql("{} = '24:00'", value)), text]
        if kind.is_moment:
            key = "{} - DATE '1970-01-01'" if kind is Kind.DATE else _MICROSECONDS
            far = sql("{} NOT BETWEEN '0001-01-01' AND '9999-12-31 23:59:59.999999'", value)
            zone = "UTC" if described.type_code == _ZONED else ""
            return [keyed_as(declared, kind, sql(key, value), far, zone=zone), text]
        keys = {Kind.BOOLEAN: "{}::int", Kind.INTEGER: "{}::bigint", Kind.FLOAT: "{}", Kind.BINARY: "{}"}
        key = "{}::text::float8" if described.type_code == _REAL else keys.get(kind, "")
        return [keyed_as(declared, kind, sql(key, value)) if key else text]

    def _decimal_readings(self, session: Queries, declared: Column, described: Any, value: Sql) -> list[Keyed]:
        scale = described.scale
        if scale is None:
            scale = session.rows(sa.select(sql("MAX(scale({}))", value)), "Could not read the column.")[0][0]
        scale = max(scale or 0, 0)
        digits = sql("trunc({} * {})", value, 10**scale)
        inexact = sql(
            "CASE WHEN abs({0}) < 1e300 THEN {0}::float8::text::numeric <> {0} ELSE {0}::text ~ '^-?[0-9]' END", value
        )
        return [
            keyed_as(declared, Kind.DECIMAL, digits, sql("{}::text ~ '[NI]'", value), scale=scale),
            keyed_as(declared, Kind.FLOAT, sql("{}::float8", value), inexact),  # only floats have NaN
        ]

    def keyed(self, text: Sql) -> Sql:
        return sql('{}::text COLLATE "C"', text)

    def random(self) -> Sql:
        return sql("random()")

    def times_two_to(self, value: Sql, exponent: Sql) -> Sql:
        return sql("{} * power(2::float8, {})", value, exponent)

    def is_nan(self, value: Sql) -> Sql:
        return sql("{} = 'NaN'::float8", value)

    def is_infinite(self, value: Sql) -> Sql:
        return sql("abs({}) = 'Infinity'::float8", value)

    def lower(self, text: Sql) -> Sql:
        return sql('lower({} COLLATE "default")', text)

    def starts_like(self, text: Sql, expression: str) -> Sql:
        return sql("({} || '0') ~ {}", text, expression)

    def octets(self, text: Sql) -> Sql:
        return sql("OCTET_LENGTH(convert_to({}, 'UTF8'))", text)

    def mask(self, text: Sql) -> Sql:
        general = plain = sql("translate({}, {}, {})", text, ASCII_CHARACTERS, ASCII_STAND_INS)
        for categories, stand_in in ((("Ll",), "a"), (("Lu",), "A"), (("Lo", "Lm", "Lt"), "x")):
            general = self.replaced(general, _letters(*categories), stand_in)
        return sql("CASE WHEN octet_length({0}) = length({0}) THEN {1} ELSE {2} END", text, plain, general)


def _copied(connection: Any) -> Iterator[tuple[bytes, int]]:
    """A COPY's lines, many at a time, and how many there have been. psycopg's own loop is three times as slow."""
    from psycopg import errors, pq

    link = connection.pgconn
    pending = bytearray()
    rows = 0
    with selectors.DefaultSelector() as selector:
        selector.register(link.socket, selectors.EVENT_READ)
        while True:
            size, line = link.get_copy_data(1)
            if size > 0:
                pending += line
                rows += 1
            elif size < 0:
                break
            else:
                if len(pending) > _COPY_BYTES:
                    yield bytes(pending), rows
                    pending.clear()
                selector.select()
                link.consume_input()
    results = list(iter(link.get_result, None))
    if failed := [result for result in results if result.status != pq.ExecStatus.COMMAND_OK]:
        raise errors.error_from_result(failed[0])
    yield bytes(pending), rows


def _parsed(lines: bytes, width: int) -> pa.Table:
    names = [str(position) for position in range(width)]
    if not lines:
        return pa.table({name: pa.nulls(0, pa.string()) for name in names})
    # A line of its own first, so that a byte-order mark at the start of a value is not taken for the file's.
    return arrow_csv.read_csv(
        pa.BufferReader(b"-\n" + lines),
        arrow_csv.ReadOptions(column_names=names, skip_rows=1, block_size=len(lines) + 3),
        arrow_csv.ParseOptions(newlines_in_values=True, ignore_empty_lines=False),
        arrow_csv.ConvertOptions(
            default_column_type=pa.string(),
            null_values=[""],
            strings_can_be_null=True,
            quoted_strings_can_be_null=False,
        ),
    )


def _typed(texts: pa.ChunkedArray, described: Any) -> tuple[Kind | None, pa.ChunkedArray]:
    """A column with a value that Arrow has no place for, such as the date "infinity", stays text."""
    kind = _kind(described)
    data = texts
    with suppress(pa.ArrowInvalid):
        if kind in _ARROW_TYPES:
            data = texts.cast(_ARROW_TYPES[kind])
            data = data.cast(pa.timestamp("us", "UTC")) if described.type_code == _ZONED else data
        elif kind is Kind.TIME:
            data = pc.utf8_replace_slice(texts, 0, 0, "1970-01-01 ").cast(pa.timestamp("us")).cast(pa.time64("us"))
        elif kind is Kind.BOOLEAN:
            data = pc.equal(texts, "t")
        elif kind is Kind.DECIMAL:
            data = exact_numbers(texts, described.scale)
        elif kind is Kind.BINARY:
            chunks = ([text and bytes.fromhex(text[2:]) for text in chunk.to_pylist()] for chunk in texts.chunks)
            data = pa.chunked_array(chunks, pa.large_binary())
    return kind if kind in (Kind.NESTED, Kind.OTHER) else kind_of(data.type), data
