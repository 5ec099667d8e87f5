"""Each kind of database, with a way to make tables in it. Servers are profiled by a user who may only SELECT."""

import math
import sqlite3
from contextlib import closing
from datetime import date, time
from decimal import Decimal
from itertools import count

import duckdb
import pytest
from servers import PASSWORD

_numbers = count()
# The SQL type of each Arrow type that the property tests draw. A type that a database lacks is left out.
_COMMON = {"int8": "SMALLINT", "int64": "BIGINT", "decimal128(6, 2)": "DECIMAL(6,2)", "date32[day]": "DATE"}
_WIDE = {"decimal128(38, 10)": "DECIMAL(38,10)", "bool": "BOOLEAN", "time64[us]": "TIME", "timestamp[us]": "TIMESTAMP"}
TYPES = {
    "sqlite": _COMMON
    | {
        "string": "TEXT COLLATE NOCASE",
        "double": "REAL",
        "bool": "BOOLEAN",
        "timestamp[us]": "DATETIME",
        "binary": "BLOB",
    },
    "duckdb": _COMMON
    | _WIDE
    | {"string": "VARCHAR COLLATE NOCASE", "double": "DOUBLE", "uint64": "UBIGINT", "binary": "BLOB"},
    "postgresql": _COMMON | _WIDE | {"string": 'TEXT COLLATE "en-x-icu"', "double": "FLOAT8", "binary": "BYTEA"},
    "mariadb": _COMMON
    | _WIDE
    | {"string": "VARCHAR(200)", "double": "DOUBLE", "uint64": "BIGINT UNSIGNED", "binary": "BLOB"}
    | {"timestamp[us]": "DATETIME(6)", "time64[us]": "TIME(6)"},
}
TYPES["mysql"] = TYPES["mariadb"]
SERVERS = ["postgresql", "mariadb", "mysql"]


class Database:
    def __init__(self, kind, request, folder):
        self.kind, self.types = kind, TYPES[kind]
        self.like_mysql = kind in ("mariadb", "mysql")
        self.server = request.getfixturevalue(kind) if kind in SERVERS else None
        self.source = self.server.url if self.server else str(folder / f"data.{kind}")

    def quote(self, name):
        mark = "`" if self.like_mysql else '"'
        return mark + name.replace(mark, mark * 2) + mark

    def can_hold(self, value):
        """The value, or the nearest thing that this database can store."""
        if isinstance(value, str) and self.kind == "postgresql":
            return value.replace("\0", "")
        if isinstance(value, float) and (self.kind == "sqlite" or self.like_mysql):
            return None if math.isnan(value) or (math.isinf(value) and self.like_mysql) else value
        return int(value) if isinstance(value, bool) and self.like_mysql else value

    def execute(self, statement, rows=None):
        if self.server:
            with self.server.admin.connect() as connection:
                connection.exec_driver_sql(statement.replace("%", "%%").replace("?)", "%s)").replace("?,", "%s,"), rows)
            return
        offline = {"config": {"autoinstall_known_extensions": False}}
        with closing(
            sqlite3.connect(self.source) if self.kind == "sqlite" else duckdb.connect(self.source, **offline)
        ) as db:
            db.executemany(statement, rows) if rows else db.execute(statement)
            db.commit()

    def create(self, columns, rows=(), name=None):
        """`columns` maps names to SQL types. Returns the table's name."""
        name = name or f"t{next(_numbers)}"
        self.execute(
            f"CREATE TABLE {self.quote(name)} ({', '.join(f'{self.quote(c)} {t}' for c, t in columns.items())})"
        )
        as_text = (Decimal, date, time) if self.kind == "sqlite" else ()
        # DuckDB's Python client takes a bound NaN for NULL.
        as_text = (float,) if self.kind == "duckdb" else as_text
        if rows := [tuple(str(value) if isinstance(value, as_text) else value for value in row) for row in rows]:
            self.execute(f"INSERT INTO {self.quote(name)} VALUES ({', '.join('?' * len(columns))})", rows)
        return name


@pytest.fixture
def password(home, monkeypatch):
    monkeypatch.setenv("WORKBENCH_PASSWORD", PASSWORD)


@pytest.fixture(params=list(TYPES))
def database(request, tmp_path, password):
    return Database(request.param, request, tmp_path)


@pytest.fixture(params=SERVERS)
def server(request, password):
    return request.getfixturevalue(request.param)
