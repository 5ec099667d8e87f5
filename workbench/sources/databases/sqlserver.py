"""SQL Server 2017 or later. Its SQL follows Microsoft's documentation, and has never run against a server."""

import unicodedata
from dataclasses import replace
from datetime import date, datetime, time
from decimal import Decimal
from typing import Any

import sqlalchemy as sa

from workbench.model.report import Column
from workbench.model.values import Kind
from workbench.sources.databases.dialect import ASCII_CHARACTERS, ASCII_STAND_INS, OUR_MARK, Dialect, Queries
from workbench.sources.databases.user_sql import Syntax
from workbench.sources.databases.vocabulary import Keyed, Sql, keyed_as, sql

_BINARY = "COLLATE Latin1_General_100_BIN2"
_UNIT = "CAST({} AS DECIMAL(38, 0))"
_DAYS = "DATEDIFF_BIG(DAY, CAST('1970-01-01' AS DATE), {0})"
_CLOCK = "DATEDIFF_BIG(NANOSECOND, CAST('00:00' AS TIME), CAST({0} AS TIME)) / 100"
_KEYS: dict[type, tuple[Kind, str]] = {
    bool: (Kind.BOOLEAN, "CAST({} AS INT)"),
    int: (Kind.INTEGER, "CAST({} AS BIGINT)"),
    float: (Kind.FLOAT, "CAST({} AS FLOAT)"),
    date: (Kind.DATE, _DAYS),
    time: (Kind.TIME, _CLOCK),
    datetime: (Kind.DATETIME, f"{_DAYS} * 864000000000 + {_CLOCK}"),
    bytes: (Kind.BINARY, "CAST({} AS VARBINARY(MAX))"),
    bytearray: (Kind.BINARY, "CAST({} AS VARBINARY(MAX))"),
}
_STAND_INS = {"Lu": "A", "Ll": "a", "Lo": "x", "Lm": "x", "Lt": "x"}
# There are no regular expressions, so masks know the letters of the alphabets up to Arabic.
_LETTERS = [c for c in map(chr, range(0x80, 0x700)) if unicodedata.category(c) in _STAND_INS]


class SQLServer(Dialect):
    counts = True
    offset_needs_order = True
    syntax = Syntax("tsql")
    marker = f"/* {OUR_MARK} */ "
    install = "mssql-python"
    tests_lengths = False  # it cannot count UTF-8 bytes
    tests_masks = False  # its masks know only some alphabets
    offset_without_order = False
    failure_ends_transaction = False
    system_schemas = Dialect.system_schemas | {"guest"}
    # The first four are the server's own.
    databases_query = "SELECT name FROM sys.databases WHERE database_id > 4 AND HAS_DBACCESS(name) = 1"
    estimates_query = (
        "SELECT SCHEMA_NAME(t.schema_id), t.name, SUM(p.rows) FROM sys.tables t JOIN sys.partitions p "
        "ON p.object_id = t.object_id AND p.index_id < 2 GROUP BY t.schema_id, t.name"
    )

    def engine(self, url: sa.URL) -> sa.Engine:
        url = url.set(drivername=url.drivername if "+" in url.drivername else "mssql+mssqlpython")
        return sa.create_engine(url, poolclass=sa.NullPool)

    def begin(self, connection: sa.Connection) -> None:
        query = "SELECT snapshot_isolation_state FROM sys.databases WHERE database_id = DB_ID()"
        allowed = connection.exec_driver_sql(query).scalar() == 1
        connection.rollback()
        if allowed:
            connection.execution_options(isolation_level="SNAPSHOT")

    def interrupt(self, engine: sa.Engine, driver_connection: Any, cursor: Any) -> None:
        cursor.cancel()

    def readings(self, session: Queries, declared: Column, described: Any, value: Sql) -> list[Keyed]:
        if described[1] is Decimal:
            precision, scale = described[4:6]  # money prints only two of its four decimals unless it is cast first
            digits = f"REPLACE(CAST(CAST({{}} AS DECIMAL({precision:d}, {scale:d})) AS VARCHAR(50)), '.', '')"
            return [keyed_as(declared, Kind.DECIMAL, sql(_UNIT.format(digits), value), scale=scale)]
        if described[1] not in _KEYS:
            return [keyed_as(declared, Kind.TEXT, self.keyed(value))]
        kind, key = _KEYS[described[1]]
        zoned = declared.type_name.startswith("datetimeoffset")
        if kind is Kind.DATETIME:
            value = sql("CAST(SWITCHOFFSET({}, '+00:00') AS DATETIME2)", value) if zoned else value
        keyed = keyed_as(declared, kind, sql(key, value), zone="UTC" if zoned else "")
        return [replace(keyed, tick=100) if kind in (Kind.TIME, Kind.DATETIME) else keyed]

    def keyed(self, text: Sql) -> Sql:
        """Comparisons pad with spaces under every collation, so a last character protects the trailing ones."""
        return sql(f"(CAST({{}} AS NVARCHAR(MAX)) + NCHAR(1)) {_BINARY}", text)

    def unkeyed(self, key: Sql) -> Sql:
        return sql("LEFT({0}, DATALENGTH({0}) / 2 - 1)", key)

    def text_of(self, key: str) -> str:
        return key[:-1]

    def random(self) -> Sql:
        return sql("RAND(CHECKSUM(NEWID()))")

    def position(self) -> Sql | None:
        """ROW_NUMBER needs an order, and a subquery may not be sorted by it."""
        return None

    def count(self, value: Sql | None = None) -> Sql:
        """COUNT is 32 bits wide."""
        return sql("COUNT_BIG(*)") if value is None else sql("COUNT_BIG({})", value)

    def count_over(self) -> Sql:
        return sql("COUNT_BIG(*) OVER ()")

    def rows_total(self, rows: Sql) -> Sql:
        return sql("SUM(CAST({} AS BIGINT))", rows)

    def total(self, integer: Sql) -> Sql:
        """SUM and AVG keep the width of what they add."""
        return sql(f"SUM({_UNIT})", integer)

    def binary_exponent(self, value: Sql) -> Sql:
        return sql("FLOOR(LOG(ABS({}), 2))", value)

    def octets(self, text: Sql) -> Sql:
        """Not measured: only SQL Server 2019 and later know UTF-8."""
        return sql("CAST(NULL AS INT)")

    def length(self, text: Sql) -> Sql:
        """LEN drops trailing spaces, and counts an emoji twice unless the collation is _SC."""
        return sql("LEN(({} + N'x') COLLATE Latin1_General_100_CS_AS_SC) - 1", text)

    def trimmed(self, text: Sql, leading: bool, trailing: bool) -> Sql:
        text = sql("LTRIM({})", text) if leading else text
        return sql("RTRIM({})", text) if trailing else text

    def mask(self, text: Sql) -> Sql:
        stand_ins = "".join(_STAND_INS[unicodedata.category(letter)] for letter in _LETTERS)
        characters = ASCII_CHARACTERS + "".join(_LETTERS)
        return sql(f"TRANSLATE({{}} {_BINARY}, {{}}, {{}})", text, characters, ASCII_STAND_INS + stand_ins)

    def collapsed(self, mask: Sql, characters: str, stand_in: str) -> Sql:
        """No mask holds a 1 or a 2. Each character becomes 12, so a run is 1212…, and 21 falls out."""
        ones = sql("TRANSLATE({}, {}, {})", mask, characters, "1" * len(characters))
        return sql("REPLACE(REPLACE(REPLACE({}, '1', '12'), '21', ''), '12', {})", ones, stand_in)
