"""MySQL and MariaDB."""

import re
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import sqlalchemy as sa

from workbench.model.declared import NativeType
from workbench.model.report import Column, Storage
from workbench.model.selection import TableName
from workbench.model.values import Kind
from workbench.sources.base import instant
from workbench.sources.databases.dialect import CONNECT_SECONDS, LASTING_MARKER, Dialect, Queries
from workbench.sources.databases.mysql_tls import split_off_tls
from workbench.sources.databases.mysql_types import adapt_reflection
from workbench.sources.databases.user_sql import Syntax, sorts_without_limit
from workbench.sources.databases.vocabulary import Keyed, Sql, keyed_as, sql

_SINGLE = 4
_BIT = 16
_VECTOR = 242
_LARGEST_SINGLE = "3.4028234663852886e38"
_KINDS = {
    **dict.fromkeys((1, 2, 3, 8, 9, 13, _BIT), Kind.INTEGER),
    **dict.fromkeys((0, 246), Kind.DECIMAL),
    **dict.fromkeys((_SINGLE, 5), Kind.FLOAT),
    **dict.fromkeys((7, 12), Kind.DATETIME),
    10: Kind.DATE,
    11: Kind.TIME,
    245: Kind.NESTED,
}
_DAY_MICROSECONDS = 86_400 * 10**6


def _syntax(sql_mode: str) -> Syntax:
    """The server's modes decide what a backslash, a double quote and a square bracket mean."""
    modes = sql_mode.split(",")
    text_quotes = ["'"]
    name_quotes: list[str | tuple[str, str]] = ["`"]
    if "ANSI_QUOTES" in modes:
        name_quotes.append('"')
    else:
        text_quotes.append('"')
    if "MSSQL" in modes:
        name_quotes.append(("[", "]"))
    escapes = text_quotes if "NO_BACKSLASH_ESCAPES" in modes else [*text_quotes, "\\"]
    return Syntax("mysql", tuple(text_quotes), tuple(escapes), tuple(name_quotes))


def unescaped(quoted: str) -> str:
    """The text that the catalog means by what it has between quotes."""
    escapes = {"n": "\n", "r": "\r", "t": "\t", "0": "\0", "Z": "\x1a"}
    return re.sub(r"(?s)\\(.)|''", lambda escape: escapes.get(escape[1], escape[1]) if escape[1] else "'", quoted)


def _widened(single: Sql) -> Sql:
    """A FLOAT is sent with 6 digits but may need 9, so this gives the shortest DOUBLE that stands for it."""
    exact = sql("{} + 0e0", single)
    tries = [sql("CAST(CAST({} AS CHAR) AS DOUBLE)", single)]
    for digits in (7, 8, 9):
        power = sql("FLOOR(LOG10(ABS({}))) - {}", exact, digits - 1)
        tries.append(sql("CAST(CONCAT(ROUND({0} / POW(10, {1})), 'e', {1}) AS DOUBLE)", exact, power))
    # Rounding the largest FLOAT takes it out of range, and MySQL refuses to cast that.
    narrowed = f"CAST(GREATEST(LEAST({{}}, {_LARGEST_SINGLE}), -{_LARGEST_SINGLE}) AS FLOAT)"
    cases = [part for each in tries for part in (sql(narrowed, each), each)]
    return sql(f"CASE {{}} {'WHEN {} THEN {} ' * len(tries)}ELSE {{}} END", exact, *cases, exact)


def _sendable(type_code: int, value: Sql) -> Sql:
    if type_code == _VECTOR:  # PyMySQL would decode its bytes as text
        return sql("CAST({} AS BINARY)", value)
    if type_code == _BIT:  # it would be sent as bytes
        return sql("CAST({} AS UNSIGNED)", value)
    return _widened(value) if type_code == _SINGLE else value


def _as_duration(time: Sql) -> Sql:
    """Spells a time as the memory engine spells a duration, such as "-4 days 04:00:00.5"."""
    sign = sql("IF({} + 0 < 0, '-', '')", time)
    whole_days = sql("HOUR({}) DIV 24", time)
    days = sql("CASE {0} WHEN 0 THEN '' WHEN 1 THEN '1 day ' ELSE CONCAT({0}, ' days ') END", whole_days)
    parts = [sql(f"LPAD({part}, 2, '0')", time) for part in ("MOD(HOUR({}), 24)", "MINUTE({})", "SECOND({})")]
    digits = sql("TRIM(TRAILING '0' FROM LPAD(MICROSECOND({}), 6, '0'))", time)
    fraction = sql("TRIM(TRAILING '.' FROM CONCAT('.', {}))", digits)
    return sql("CONCAT({}, {}, {}, ':', {}, ':', {}, {})", sign, days, *parts, fraction)


class MySQL(Dialect):
    counts = True
    syntax = Syntax("mysql")
    marker = LASTING_MARKER
    install = "PyMySQL cryptography"  # without TLS, a login to MySQL needs the second
    tests_masks = False  # four regular expressions for each row cost more than fetching the distinct values
    failure_ends_transaction = False
    system_schemas = Dialect.system_schemas | {"mysql", "performance_schema"}
    databases_query = (
        "SELECT schema_name FROM information_schema.schemata "
        "WHERE schema_name NOT IN ('information_schema', 'performance_schema', 'mysql', 'sys')"
    )
    estimates_query = "SELECT table_schema, table_name, table_rows FROM information_schema.tables"
    _is_mariadb = True

    def engine(self, url: sa.URL) -> sa.Engine:
        arguments = {
            "connect_timeout": CONNECT_SECONDS,
            "init_command": "SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY",
            "password": (url.password or "").encode(),  # PyMySQL would send text as Latin-1
        }
        url = url.set(drivername=url.drivername if "+" in url.drivername else "mysql+pymysql")
        url, tls = split_off_tls(url)
        engine = sa.create_engine(url, poolclass=sa.NullPool, connect_args=arguments | tls)
        adapt_reflection(engine.dialect)
        return engine

    def begin(self, connection: sa.Connection) -> None:
        self._is_mariadb = getattr(connection.dialect, "is_mariadb", False)
        self.syntax = _syntax(connection.exec_driver_sql("SELECT @@SESSION.sql_mode").scalar_one())
        # By default, sorting looks at only the first 1,024 bytes of a text.
        connection.exec_driver_sql("SET SESSION max_sort_length = 65536, sort_buffer_size = 16777216")
        connection.exec_driver_sql("START TRANSACTION WITH CONSISTENT SNAPSHOT")

    def own_schema(self, connection: sa.Connection) -> str:
        return connection.dialect.default_schema_name or ""

    def interrupt(self, engine: sa.Engine, driver_connection: Any, cursor: Any) -> None:
        with engine.connect() as second:
            second.exec_driver_sql(f"KILL QUERY {int(driver_connection.thread_id())}")

    def checks(self, connection: sa.Connection, table: TableName) -> tuple[str, ...]:
        """Reflection misses those that MariaDB keeps with a column. Each ends a line of the definition."""
        quote = connection.dialect.identifier_preparer.quote_identifier
        name = ".".join(quote(part) for part in (table.schema, table.name) if part)
        definition = connection.exec_driver_sql(f"SHOW CREATE TABLE {name}", ()).one()[1]
        return tuple(re.findall(r"^  .* CHECK \((.*)\),?$", definition, re.MULTILINE))

    def native_types(self, connection: sa.Connection, table: TableName) -> tuple[NativeType, ...]:
        query = sa.text(
            "SELECT column_name, data_type, column_type, collation_name, extra FROM information_schema.columns "
            "WHERE table_name = :name AND table_schema = COALESCE(NULLIF(:schema, ''), DATABASE()) "
            "ORDER BY ordinal_position"
        )
        return tuple(
            NativeType(
                name,
                family if family in ("enum", "set") else declared,
                members=tuple(map(unescaped, re.findall(r"'((?:[^']|'')*)'", declared))),
                collation=collation or "",
                counts="auto_increment" in extra,
                generated=bool(re.search("(VIRTUAL|STORED) GENERATED", extra)),
            )
            for name, family, declared, collation, extra in connection.execute(
                query, {"name": table.name, "schema": table.schema}
            )
        )

    def storage(self, session: Queries, table: TableName) -> Storage:
        query = sa.text(
            "SELECT UNIX_TIMESTAMP(update_time), data_length + index_length FROM information_schema.tables "
            "WHERE table_name = :name AND table_schema = COALESCE(NULLIF(:schema, ''), DATABASE())"
        )
        ((changed, size), *_) = session.rows(query.bindparams(name=table.name, schema=table.schema)) or [(None, None)]
        if size is None:  # a view
            return Storage()
        basis = "the server's statistics" if changed else "not since the server started"
        return Storage(instant(changed), basis, int(size), "the server's estimate, with indexes")

    def keeping_order(self, query: str) -> str:
        """The server drops the ORDER BY of a subquery that has no LIMIT."""
        return f"{query} LIMIT {2**63 - 1}" if sorts_without_limit(query, self.syntax) else query

    def undeclared(self, described: Any) -> Column:
        """The driver hands JSON over as text, and the largest integers could be taken for decimals."""
        kind = _KINDS.get(described[1], Kind.TEXT)
        if kind in (Kind.INTEGER, Kind.NESTED):
            return Column(described[0], kind, "json" if kind is Kind.NESTED else kind.value)
        return super().undeclared(described)

    def unrounded(self, session: Queries, statement: sa.Select[Any], subject: str) -> sa.Select[Any]:
        described = session.describe(statement.subquery(), subject)
        values = [
            _sendable(entry[1], value).label(name) if entry[1] in (_SINGLE, _BIT, _VECTOR) else value
            for entry, (name, value) in zip(described, statement.selected_columns.items(), strict=True)
        ]
        return statement.with_only_columns(*values)

    def readings(self, session: Queries, declared: Column, described: Any, value: Sql) -> list[Keyed]:
        kind = _KINDS.get(described[1], Kind.TEXT)
        text = keyed_as(declared, Kind.NESTED if kind is Kind.NESTED else Kind.TEXT, self.keyed(value))
        if kind is Kind.TEXT:  # the driver describes text and binary alike
            misfit = sql("CHARSET({}) <> 'binary'", value)
            return [keyed_as(declared, Kind.BINARY, sql("CAST({} AS BINARY)", value), misfit), text]
        if kind is Kind.TIME:
            # MySQL's TIME_TO_SEC drops the fraction, and MariaDB's keeps it.
            key = sql("CAST(FLOOR(TIME_TO_SEC({0})) * 1000000 + MICROSECOND({0}) AS SIGNED)", value)
            outside = sql("{0} + 0 < 0 OR HOUR({0}) >= 24", value)
            return [
                keyed_as(declared, kind, key, outside),
                keyed_as(declared, Kind.OTHER, self.keyed(_as_duration(value))),
            ]
        if kind.is_moment:
            key = sql(f"TIMESTAMPDIFF({'DAY' if kind is Kind.DATE else 'MICROSECOND'}, '1970-01-01', {{}})", value)
            return [keyed_as(declared, kind, key, sql("YEAR({0}) * MONTH({0}) * DAY({0}) = 0", value)), text]
        if kind is Kind.DECIMAL:
            digits = sql("CAST(REPLACE(CAST({} AS CHAR), '.', '') AS DECIMAL(65))", value)
            return [keyed_as(declared, kind, digits, scale=described[5])]
        keys = {Kind.INTEGER: "{} + 0", Kind.FLOAT: "{} + 0e0"}
        return [keyed_as(declared, kind, sql(keys[kind], value)) if kind in keys else text]

    def refine(self, declared: Column, data: pa.ChunkedArray) -> pa.ChunkedArray:
        if declared.kind is Kind.INTEGER and pa.types.is_decimal(data.type):  # a BIGINT UNSIGNED of 64 bits
            return data.cast(pa.uint64())
        if not pa.types.is_duration(data.type):
            return data
        # TIME also holds spans of many hours, and the driver takes every value for one.
        least, most = pc.min_max(data.cast(pa.int64())).as_py().values()
        return data.cast(pa.int64()).cast(pa.time64("us")) if least >= 0 and most < _DAY_MICROSECONDS else data

    def octets(self, text: Sql) -> Sql:
        return sql("OCTET_LENGTH(CONVERT({} USING utf8mb4))", text)

    def keyed(self, text: Sql) -> Sql:
        """The usual collations merge a, A, á and "a ", and even the plain binary one ignores trailing spaces."""
        collation = "utf8mb4_nopad_bin" if self._is_mariadb else "utf8mb4_0900_bin"
        return sql(f"CONVERT({{}} USING utf8mb4) COLLATE {collation}", text)

    def random(self) -> Sql:
        return sql("RAND()")

    def position(self) -> Sql | None:
        """MariaDB numbers the rows of a temporary table, which does not keep their order."""
        return None if self._is_mariadb else super().position()

    def partition_key(self, keyed: Keyed) -> Sql:
        """A window sorts its rows, and a sort looks at only the start of a long value."""
        may_be_long = keyed.column.kind in (Kind.TEXT, Kind.BINARY, Kind.NESTED)
        return sql("SHA2({}, 256)", keyed.key) if may_be_long else keyed.key

    def big_integer(self, value: Sql) -> Sql:
        return sql("CAST({} AS SIGNED)", value)

    def trimmed(self, text: Sql, leading: bool, trailing: bool) -> Sql:
        text = sql("LTRIM({})", text) if leading else text
        return sql("RTRIM({})", text) if trailing else text

    def replaced(self, text: Sql, expression: str, replacement: str) -> Sql:
        return sql("REGEXP_REPLACE({}, {}, {})", text, f"(?-i){expression}", replacement)

    def starts_like(self, text: Sql, expression: str) -> Sql:
        return sql("CONCAT({}, '0') REGEXP {}", text, f"(?-i){expression}")
