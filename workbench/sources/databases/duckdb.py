"""DuckDB, both for a user's database file and for our own temporary one."""

import re
from dataclasses import replace
from functools import cached_property
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import sqlalchemy as sa

from workbench.model.control import WorkbenchError
from workbench.model.declared import NativeType
from workbench.model.report import Column
from workbench.model.selection import TableName
from workbench.model.values import Kind
from workbench.sources.arrow import as_text, kind_of
from workbench.sources.databases.dialect import ASCII_CHARACTERS, ASCII_STAND_INS, Columns, Dialect, Queries
from workbench.sources.databases.duckdb_confinement import confined_engine
from workbench.sources.databases.options import is_on, known_options
from workbench.sources.databases.user_sql import Syntax
from workbench.sources.databases.vocabulary import Keyed, Sql, keyed_as, sql
from workbench.sources.paths import existing_file
from workbench.sources.temporary import TemporaryFolder

_LIMITS = ("threads", "memory_limit")
_SIGNS_OF_CONFINEMENT = ("disabled by configuration", "disabled through configuration", "configuration has been locked")
# Syntax that depends on the version of RE2, or that cannot be put inside a group.
_UNSAFE_IN_RE2 = re.compile(r"\(\?[^:]|\\[QC]|\\[pP](?!\{[A-Z][a-z]?\})")
_KEYS = [
    (r".*\]|(STRUCT|MAP|UNION)\(.*|JSON|VARIANT", Kind.NESTED, ""),
    (r"U?(TINY|SMALL)INT|U?INTEGER|BIGINT", Kind.INTEGER, "CAST({} AS BIGINT)"),
    (r"UBIGINT|HUGEINT", Kind.INTEGER, "CAST({} AS HUGEINT)"),
    (r"DECIMAL.*", Kind.DECIMAL, "CAST(replace(CAST({} AS VARCHAR), '.', '') AS HUGEINT)"),
    (r"FLOAT", Kind.FLOAT, "CAST(CAST({} AS VARCHAR) AS DOUBLE)"),
    (r"DOUBLE", Kind.FLOAT, "{}"),
    (r"BOOLEAN", Kind.BOOLEAN, "CAST({} AS INTEGER)"),
    (r"DATE", Kind.DATE, "{} - DATE '1970-01-01'"),
    (r"TIMESTAMP_NS", Kind.DATETIME, "epoch_ns({})"),
    (r"TIMESTAMP.*", Kind.DATETIME, "epoch_us({})"),
    (r"TIME", Kind.TIME, "epoch_us({})"),
    (r"BLOB", Kind.BINARY, "{}"),
    (r"INTERVAL", Kind.OTHER, ""),
]


def _kind_and_key(described: Any) -> tuple[Kind, str]:
    name = str(described[1])
    return next(((kind, key) for types, kind, key in _KEYS if re.fullmatch(types, name, re.DOTALL)), (Kind.TEXT, ""))


def _limits(url: sa.URL) -> dict[str, str]:
    """The URL's limits on threads and memory. Other settings could name files, or undo the confinement."""
    options = known_options(url.query, (*_LIMITS, "access_mode", "read_only"), "allowed DuckDB option")
    if options.get("access_mode", "read_only").lower() != "read_only" or not is_on(options, "read_only", default=True):
        raise WorkbenchError("A DuckDB file is only ever opened read-only.")
    return {name: value for name, value in options.items() if name in _LIMITS}


def arrow_table(session: Queries, statement: sa.Select[Any]) -> pa.Table:
    """Fetches a result straight from DuckDB, since going through a cursor would copy the rows once more."""
    return _result(session, statement).to_arrow_table()


def _result(session: Queries, statement: sa.Select[Any]) -> Any:
    compiled = statement.compile(session.connection).construct_expanded_state()
    return session.driver_connection.sql(compiled.statement, params=compiled.positional_parameters)


class DuckDB(Dialect):
    counts = True
    syntax = Syntax("duckdb")
    estimates_query = "SELECT schema_name, table_name, estimated_size FROM duckdb_tables()"

    @cached_property
    def folder(self) -> TemporaryFolder:
        """A folder for what does not fit in memory, which DuckDB would otherwise put beside the database."""
        return TemporaryFolder()

    def engine(self, url: sa.URL) -> sa.Engine:
        source = existing_file(url.database or "")
        limits = _limits(url)
        return confined_engine(self.folder.path, limits, source)

    def close(self) -> None:
        self.folder.close()

    def reason(self, error: BaseException) -> str:
        reason = super().reason(error)
        if any(sign in reason for sign in _SIGNS_OF_CONFINEMENT):
            return f"A query, filter or view may not use other files, load extensions or change settings. {reason}"
        return reason

    def schemas(self, connection: sa.Connection) -> list[str]:
        query = "SELECT schema_name FROM duckdb_schemas() WHERE database_name = current_database() ORDER BY 1"
        return list(connection.exec_driver_sql(query).scalars())

    def native_types(self, connection: sa.Connection, table: TableName) -> tuple[NativeType, ...]:
        query = sa.text(
            "SELECT column_name, lower(data_type), COALESCE(column_default LIKE 'nextval(%', false) "
            "FROM duckdb_columns() WHERE database_name = current_database() AND table_name = :name "
            "AND schema_name = COALESCE(NULLIF(:schema, ''), current_schema()) ORDER BY column_index"
        )
        return tuple(
            # An enum's members are data values, and may stand anywhere in a nested type.
            NativeType(name, "varchar" if "'" in declared else declared, counts=counts)
            for name, declared, counts in connection.execute(query, {"name": table.name, "schema": table.schema})
        )

    def interrupt(self, engine: sa.Engine, driver_connection: Any, cursor: Any) -> None:
        driver_connection.interrupt()

    def fetch_in_bulk(self, session: Queries, rows: sa.Subquery, subject: str) -> Columns:
        described = session.describe(rows, subject)
        kinds = [_kind_and_key(entry) for entry in described]
        values = [value if key else self.keyed(value) for (_, key), value in zip(kinds, rows.c, strict=True)]
        with session.querying(f"Could not read {subject}."):
            reader = _result(session, sa.select(*values)).to_arrow_reader(2**16)
            columns = session.job.budget.keep_batches(reader, reader.schema)
        zoned = [
            column.cast(pa.timestamp("us", "UTC")) if getattr(column.type, "tz", None) else column for column in columns
        ]
        return [(kind_of(data.type) if key else kind, data) for (kind, key), data in zip(kinds, zoned, strict=True)]

    def readings(self, session: Queries, declared: Column, described: Any, value: Sql) -> list[Keyed]:
        kind, key = _kind_and_key(described)
        name = str(described[1])
        text = keyed_as(declared, Kind.TEXT if key else kind, self.keyed(value))
        scale = int(name.rstrip(")").partition(",")[2]) if kind is Kind.DECIMAL else None
        misfit = sql("isinf({})", value) if kind in (Kind.DATE, Kind.DATETIME) else None
        zone = "UTC" if "ZONE" in name else ""
        typed = keyed_as(declared, kind, sql(key or "{}", value), misfit, scale=scale, zone=zone)
        if name == "TIMESTAMP_NS":
            typed = replace(typed, tick=1)
        return [typed, text] if key else [text]

    def refine(self, declared: Column, data: pa.ChunkedArray) -> pa.ChunkedArray:
        """Arrow would show the date "infinity" as the year 5881580."""
        if kind_of(data.type) not in (Kind.DATE, Kind.DATETIME):
            return data
        counts = data.cast(pa.int32() if data.type.bit_width == 32 else pa.int64())
        endless = 2 ** (data.type.bit_width - 1) - 1
        if pc.max(pc.abs(counts)).as_py() != endless:
            return data
        texts = as_text(pc.if_else(pc.equal(pc.abs(counts), endless), None, data))
        return pc.coalesce(texts, pc.if_else(pc.greater(counts, 0), "infinity", "-infinity").cast(texts.type))

    def keyed(self, text: Sql) -> Sql:
        return sql('CAST({} AS VARCHAR) COLLATE "C"', text)

    def random(self) -> Sql:
        return sql("random()")

    def quotient(self, multiple: Sql, divisor: int) -> Sql:
        return sql("{} // {}", multiple, divisor)

    def is_nan(self, value: Sql) -> Sql:
        return sql("isnan({})", value)

    def is_infinite(self, value: Sql) -> Sql:
        return sql("isinf({})", value)

    def octets(self, text: Sql) -> Sql:
        return sql("strlen({})", text)

    def length(self, text: Sql) -> Sql:
        return sql("length({})", text)

    def matches(self, text: Sql, expression: str, whole: bool) -> Sql | None:
        if "\0" in expression or _UNSAFE_IN_RE2.search(expression):
            return None
        # Not regexp_matches, which the optimizer may rewrite as LIKE.
        return sql("regexp_full_match({}, {})", text, expression if whole else f"(?s:.*)(?:{expression})(?s:.*)")

    def starts_like(self, text: Sql, expression: str) -> Sql:
        return sql("regexp_matches({} || '0', {})", text, expression)

    def mask(self, text: Sql) -> Sql:
        plain = sql("translate({}, {}, {})", text, ASCII_CHARACTERS, ASCII_STAND_INS)
        return sql("CASE WHEN strlen({0}) = length({0}) THEN {1} ELSE {2} END", text, plain, super().mask(text))
