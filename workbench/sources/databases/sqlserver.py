"""SQL Server 2017 or later. Its SQL follows Microsoft's documentation, and has never run against a server."""

import re
import sys
import unicodedata
from dataclasses import replace
from datetime import date, datetime, time
from decimal import Decimal
from typing import Any

import sqlalchemy as sa

from workbench.model.control import WorkbenchError
from workbench.model.report import Column
from workbench.model.values import Kind
from workbench.sources.databases import sqlserver_login, sqlserver_query
from workbench.sources.databases import sqlserver_values as values
from workbench.sources.databases.dialect import (
    ASCII_CHARACTERS,
    ASCII_STAND_INS,
    CONNECT_SECONDS,
    LETTER_STAND_INS,
    Columns,
    Dialect,
    Queries,
)
from workbench.sources.databases.vocabulary import Keyed, Sql, argument_of, keyed_as, sql, templates_in

_DRIVER = "mssql+mssqlpython"
_BINARY = "COLLATE Latin1_General_100_BIN2"
_TEXT = "CAST({} AS NVARCHAR(MAX))"
# Comparisons pad with spaces under every collation, so a last character protects the trailing ones.
_ENDED = f"({_TEXT} + NCHAR(1))"
_UNIT = "CAST({} AS DECIMAL(38, 0))"
_KEYS: dict[type, tuple[Kind, str]] = {
    bool: (Kind.BOOLEAN, "CAST({} AS INT)"),
    int: (Kind.INTEGER, "CAST({} AS BIGINT)"),
    float: (Kind.FLOAT, "CAST({} AS FLOAT)"),
    date: (Kind.DATE, values.DAYS),
    time: (Kind.TIME, values.CLOCK),
    bytes: (Kind.BINARY, "CAST({} AS VARBINARY(MAX))"),
    bytearray: (Kind.BINARY, "CAST({} AS VARBINARY(MAX))"),
}
# There are no regular expressions, so masks know the letters of the alphabets up to Arabic.
_LETTERS = [letter for letter in map(chr, range(0x80, 0x700)) if unicodedata.category(letter) in LETTER_STAND_INS]
_SIGN_IN_SECONDS = 300
_LOGIN_FAILED = 18456
# A certificate from an unknown issuer, for another name, or out of date: Windows's codes, and OpenSSL's.
_DOUBTED_ON_WINDOWS = (0x80090325, 0x80090322, 0x80090328, 0x800B0109, 0x800B010F, 0x800B0101)
_DOUBTED_BY_OPENSSL = re.compile(r"error:(0A000086|1416F086):")
_UNREACHED = re.compile("(TCP|Named Pipes) Provider|Network Interfaces|Login timeout expired")
_ABOUT_TRUST = (
    "This computer does not trust the server's certificate. If you are sure of the server and the network, tick "
    '"Trust the server\'s certificate", or add TrustServerCertificate=yes to the address.'
)
_NOT_IN_THE_BUILD = (
    "Microsoft's licence keeps its SQL Server driver out of this desktop build. To get it, install Python, download "
    "Workbench's source, and start it with: python packaging/start.py"
)


def _own_engine(url: sa.URL) -> sa.Engine:
    connection_string = sqlserver_login.for_driver(url)
    seconds = _SIGN_IN_SECONDS if sqlserver_login.waits_for_a_person(url) else 2 * CONNECT_SECONDS

    def connect() -> Any:
        return engine.dialect.loaded_dbapi.connect(connection_string, timeout=seconds)

    try:
        engine = sa.create_engine(url.set(drivername=_DRIVER), creator=connect, poolclass=sa.NullPool)
    except ImportError:
        if getattr(sys, "frozen", False):
            raise WorkbenchError(_NOT_IN_THE_BUILD) from None
        raise
    return engine


def _about_reaching(url: sa.URL) -> str:
    host = url.host or "localhost"
    advice = "that SQL Server is running with TCP/IP enabled, and that no firewall is in the way"
    if "\\" in host and not url.port:
        browser = "An instance without a port also needs the SQL Server Browser service."
        return f"No SQL Server answered at {host}. Check the name, {advice}. {browser}"
    return f"No SQL Server answered at {host}, port {url.port or 1433}. Check the name and the port, {advice}."


class SQLServer(Dialect):
    counts = True
    offset_needs_order = True
    syntax = sqlserver_query.TSQL
    marker = sqlserver_query.MARKER
    install = "mssql-python"
    tests_lengths = False  # it cannot count UTF-8 bytes
    tests_masks = False  # its masks know only some alphabets
    failure_ends_transaction = False
    system_schemas = Dialect.system_schemas | {"guest"}
    # The first four are the server's own.
    databases_query = "SELECT name FROM sys.databases WHERE database_id > 4 AND HAS_DBACCESS(name) = 1"
    estimates_query = (
        "SELECT SCHEMA_NAME(t.schema_id), t.name, SUM(p.rows) FROM sys.tables t JOIN sys.partitions p "
        "ON p.object_id = t.object_id AND p.index_id < 2 GROUP BY t.schema_id, t.name"
    )
    _connecting_to: sa.URL | None = None

    def engine(self, url: sa.URL) -> sa.Engine:
        from workbench.sources.databases.sqlserver_alchemy import adapt

        if url.drivername in ("mssql", _DRIVER):
            engine = _own_engine(url)
        else:
            engine = sa.create_engine(url, poolclass=sa.NullPool)
        adapt(engine)
        self._connecting_to = url if url.host else None
        return engine

    def begin(self, connection: sa.Connection) -> None:
        from workbench.sources.databases.sqlserver_alchemy import begin_snapshot

        self._connecting_to = None
        begin_snapshot(connection)

    def reason(self, error: BaseException) -> str:
        """Gives the whole message, since the cause is often on a later line."""
        reason = " ".join(str(getattr(error, "ddbc_error", "") or error).split())
        number = (getattr(error, "native_error", None) or 0) % 2**32
        is_doubted = number in _DOUBTED_ON_WINDOWS or _DOUBTED_BY_OPENSSL.search(reason)
        if self._connecting_to and not is_doubted and _UNREACHED.search(reason):
            return f"{_about_reaching(self._connecting_to)} {reason}"
        return f"{_ABOUT_TRUST} {reason}" if is_doubted else reason

    def refuses_password(self, url: sa.URL, error: BaseException | None) -> bool:
        return bool(url.username) and getattr(error, "native_error", None) == _LOGIN_FAILED

    def keeping_order(self, query: str) -> str:
        return sqlserver_query.keeping_order(query)

    def fetch_in_bulk(self, session: Queries, rows: sa.Subquery, subject: str) -> Columns | None:
        has_reader = session.connection.engine.url.drivername == _DRIVER
        return values.fetch_columns(session, rows, subject) if has_reader else None

    def interrupt(self, engine: sa.Engine, driver_connection: Any, cursor: Any) -> None:
        cursor.cancel()

    def readings(self, session: Queries, declared: Column, described: Any, value: Sql) -> list[Keyed]:
        if described[1] is Decimal:
            precision, scale = described[4:6]  # money prints only two of its four decimals unless it is cast first
            digits = f"REPLACE(CAST(CAST({{}} AS DECIMAL({precision:d}, {scale:d})) AS VARCHAR(50)), '.', '')"
            return [keyed_as(declared, Kind.DECIMAL, sql(_UNIT.format(digits), value), scale=scale)]
        if described[1] is datetime:
            return self._moment_readings(declared, described, value)
        if described[1] not in _KEYS:
            return [keyed_as(declared, Kind.TEXT, self.keyed(value))]
        kind, key = _KEYS[described[1]]
        keyed = keyed_as(declared, kind, sql(key, value))
        return [replace(keyed, tick=values.TICK) if kind is Kind.TIME else keyed]

    def _moment_readings(self, declared: Column, described: Any, value: Sql) -> list[Keyed]:
        """The same three readings as in memory: microseconds, nanoseconds, or text if neither holds every value."""
        ticks = values.ticks_of(described, value)
        zone = "UTC" if values.is_zoned(described) else ""
        if not values.has_seventh_digit(described):
            return [keyed_as(declared, Kind.DATETIME, sql("{} / 10", ticks), zone=zone)]
        too_far = sql("ABS({}) > {}", ticks, values.MOST_TICKS)
        return [
            keyed_as(declared, Kind.DATETIME, sql("{} / 10", ticks), sql("{} % 10 <> 0", ticks), zone=zone),
            replace(keyed_as(declared, Kind.DATETIME, sql("{} * {}", ticks, values.TICK), too_far, zone=zone), tick=1),
            keyed_as(declared, Kind.TEXT, self.keyed(values.moment_as_text(described, value))),
        ]

    def keyed(self, text: Sql) -> Sql:
        """T-SQL allows no COLLATE around an expression that has one inside it, and the inner one holds for all."""
        is_collated = any(_BINARY in template for template in templates_in(text))
        return sql(_ENDED if is_collated else f"{_ENDED} {_BINARY}", text)

    def unkeyed(self, key: Sql) -> Sql:
        """A key that is written out gives back its text, which leaves its COLLATE behind."""
        if (text := argument_of(key, f"{_ENDED} {_BINARY}")) is not None:
            return sql(_TEXT, text)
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
        stand_ins = "".join(LETTER_STAND_INS[unicodedata.category(letter)] for letter in _LETTERS)
        characters = ASCII_CHARACTERS + "".join(_LETTERS)
        return sql(f"TRANSLATE({{}} {_BINARY}, {{}}, {{}})", text, characters, ASCII_STAND_INS + stand_ins)

    def collapsed(self, mask: Sql, characters: str, stand_in: str) -> Sql:
        """No mask holds a 1 or a 2. Each character becomes 12, so a run is 1212…, and 21 falls out."""
        ones = sql("TRANSLATE({}, {}, {})", mask, characters, "1" * len(characters))
        return sql("REPLACE(REPLACE(REPLACE({}, '1', '12'), '21', ''), '12', {})", ones, stand_in)
