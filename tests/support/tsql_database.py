"""Answers for the TDS stand-in: a small catalog, and T-SQL translated for DuckDB by our reading of Microsoft's manual.

It lets the engines run to their end, and shows that they agree under that reading. It shows nothing about SQL Server.
"""

import re
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal

import duckdb
import sqlglot
from sqlglot import exp
from tds_server import Refusal
from tds_types import DAY, OFFSET, split

_STORED_AS = {
    **dict.fromkeys(("nvarchar", "varchar", "xml", "uniqueidentifier"), "VARCHAR"),
    **dict.fromkeys(("varbinary", "hierarchyid"), "BLOB"),
    **dict.fromkeys(("money", "smallmoney"), "DECIMAL(19,4)"),
    "float": "DOUBLE",
    "real": "FLOAT",
}
_SENT_AS = {"VARCHAR": "nvarchar(max)", "BLOB": "varbinary(max)", "DOUBLE": "float", "HUGEINT": "decimal(38,0)"}
_MOMENTS = ("date", "time", "datetime", "smalldatetime", "datetime2", "datetimeoffset")
# Functions that sqlglot would translate in its own way get other names first.
_FUNCTIONS = {
    r"DATEDIFF_BIG\(DAY,": f"(a, b) AS b // {DAY} - a // {DAY}",
    r"DATEDIFF_BIG\(NANOSECOND,": "(a, b) AS (b - a) * 100",
    r"SWITCHOFFSET\(": f"(local, zone) AS local - {OFFSET}",
    r"CONVERT\(CHAR\(27\),": f"(t, style) AS strftime(DATE '0001-01-01' + (t // {DAY})::INT "
    f"+ to_seconds(t % {DAY} // 10000000), '%Y-%m-%d %H:%M:%S.') || lpad((t % 10000000)::VARCHAR, 7, '0')",
    r"DATALENGTH\(": "(text) AS 2 * length(text)",
    r"\bLEN\(": "(text) AS length(rtrim(text, ' '))",
    r"\bLEFT\(": "(text, n) AS left(text, n)",
    r"\bLOG\(": "(x, base) AS ln(x) / ln(base)",
}


def ticks(text):
    """Of a date, a time, or both."""
    day, hours, minutes, seconds = re.fullmatch(r"(\d+-\d+-\d+)? ?(?:(\d+):(\d+):?([\d.]+)?)?", text).groups("")
    clock = 3600 * int(hours or 0) + 60 * int(minutes or 0) + Decimal(seconds or 0)
    return (date.fromisoformat(day).toordinal() - 1 if day else 0) * DAY + int(clock * 10**7)


@dataclass
class Table:
    schema: str
    name: str
    columns: dict  # a name has the same type in every table
    rows: list = field(default_factory=list)
    key: str = ""
    parent: tuple = ()  # a column, and the table whose key it holds
    view: str = ""
    refuses_snapshots: bool = False


def _literal(value):
    if isinstance(value, float):
        return exp.cast(exp.Literal.string(repr(value)), "DOUBLE")
    return exp.func("from_hex", exp.Literal.string(value.hex())) if isinstance(value, bytes) else exp.convert(value)


def _translated(node, values):
    """One node, whose children have been translated."""
    match node:
        case exp.Parameter():
            return _literal(values[int(node.name[1:]) - 1])
        case exp.Collate():
            return node.this
        case exp.National():
            return exp.Literal.string(node.name)
        case exp.Add() if node.right.is_string:
            return exp.DPipe(this=node.left, expression=node.right)
        case exp.Div():
            return exp.IntDiv(this=node.left, expression=node.right)
        case exp.Rand():
            return exp.Rand()
        case exp.Cast():
            return _cast(node)
    return node


def _cast(node):
    name, size, scale = split(node.to.sql("tsql").lower())
    if name in _MOMENTS and node.this.is_string:
        return exp.cast(exp.convert(ticks(node.this.name)), "BIGINT")
    if name == "time":
        return exp.paren(exp.paren(node.this) % DAY)
    if name == "datetime2":
        unit = 10 ** (7 - size)
        return exp.paren(exp.paren(node.this + unit // 2) // unit * unit)
    stored = "INT128" if name in ("numeric", "decimal") and (size, scale) == (38, 0) else _STORED_AS.get(name)
    return exp.Cast(this=node.this, to=exp.DataType.build(stored, "duckdb")) if stored else node


def _sizes(declared):
    """As sys.columns has them: bytes, precision and scale."""
    name, size, scale = split(declared)
    if name in _MOMENTS:
        return 8, 0, size
    precision, scale = {"money": (19, 4), "smallmoney": (10, 4)}.get(name, (size, scale))
    return 2 * size if name == "nvarchar" and size > 0 else size, precision, scale


class Database:
    def __init__(self, tables):
        self.tables = tables
        self.failures = []  # statements that could not be translated or run
        self._types = {name: declared for table in tables for name, declared in table.columns.items()}
        self._duckdb = duckdb.connect(config={"threads": 1, "enable_external_access": False})
        for number, definition in enumerate(_FUNCTIONS.values()):
            self._duckdb.execute(f"CREATE MACRO tsql{number}{definition}")
        for table in tables:
            self._create(table)

    def _create(self, table):
        def stored(declared):
            return declared if declared.startswith("decimal") else _STORED_AS.get(split(declared)[0], "BIGINT")

        name = f'"{table.schema}"."{table.name}"'
        columns = ", ".join(f'"{column}" {stored(declared)}' for column, declared in table.columns.items())
        self._duckdb.execute(f'CREATE SCHEMA IF NOT EXISTS "{table.schema}"; CREATE TABLE {name} ({columns})')
        is_moment = [split(declared)[0] in _MOMENTS for declared in table.columns.values()]
        for row in table.rows:
            cells = [ticks(value) if value and moment else value for value, moment in zip(row, is_moment, strict=True)]
            self._duckdb.execute(f"INSERT INTO {name} VALUES ({', '.join('?' * len(row))})", cells)

    def answer(self, statement, values, is_in_snapshot):
        """The names and types of the columns, and the rows."""
        if is_in_snapshot and "READPAST" in statement:
            raise Refusal(650, "You can only specify the READPAST lock in some isolation levels.")
        if is_in_snapshot and any(own.refuses_snapshots and f"[{own.name}]" in statement for own in self.tables):
            raise Refusal(3952, "Snapshot isolation is not allowed in database 'other'.")
        try:
            if re.search(r"(?i)\bsys\.|\[sys\]|information_schema|@@|schema_name\(|fn_list|test max", statement):
                return self._about_catalog(statement, values)
            return self._about_rows(statement, values)
        except Exception as error:
            self.failures.append(f"{error!r} in {statement}")
            raise Refusal(50000, str(error)[:500]) from None

    def _about_rows(self, statement, values):
        for number, call in enumerate(_FUNCTIONS):
            statement = re.sub(call, f"tsql{number}(", statement)
        tree = sqlglot.parse_one(statement.replace("NCHAR(1)", "'\1'"), "tsql")
        tree.set("options", None)
        for node in reversed(list(tree.walk())):
            node.replace(_translated(node, values))
        with self._duckdb.cursor() as cursor:
            rows = cursor.execute(tree.sql("duckdb", copy=False)).fetchall()
            described = [(name, str(found)) for name, found, *_ in cursor.description]
        return [(name, self._declared(name, tree) or self._sent_as(found)) for name, found in described], rows

    def _declared(self, name, tree):
        """The type of a column that is only passed on, perhaps under other names."""
        for alias in tree.find_all(exp.Alias):
            if alias.alias == name:
                if not isinstance(alias.this, exp.Column):
                    return None
                name = alias.this.name
        return self._types.get(name)

    def _sent_as(self, found):
        return found.lower() if found.startswith("DECIMAL") else _SENT_AS.get(found, "bigint")

    def _about_catalog(self, statement, values):
        rows = self._catalog_rows(re.sub(r"[\[\]]", "", statement).lower(), values)
        names = [own.output_name for own in sqlglot.parse_one(statement, "tsql").selects]
        types = [
            "int" if any(isinstance(row[at], int) for row in rows) else "nvarchar(4000)" for at in range(len(names))
        ]
        return list(zip(names, types, strict=True)), rows

    def _catalog_rows(self, text, values):
        in_schema = [own for own in self.tables if own.schema in values]
        meant = [own for own in in_schema if own.name in values]
        columns = [
            (own, name, split(declared)[0], _sizes(declared)) for own in meant for name, declared in own.columns.items()
        ]
        answers = {
            "@@version": [["Microsoft SQL Server 2019 - 15.0.2000.5 (a stand-in)"]],
            "select schema_name()": [["dbo"]],
            "sys.system_views": [["dm_exec_sessions"]],
            "transaction_isolation_level": [["READ COMMITTED"]],
            "snapshot_isolation_state": [[1]],
            "has_dbaccess": [["shop"], ["stock"]],
            "schemata": [[schema] for schema in sorted({own.schema for own in self.tables})],
            "information_schema.tables": [[own.name] for own in in_schema if bool(own.view) == ("VIEW" in values)],
            "sys.partitions": [[own.schema, own.name, len(own.rows)] for own in self.tables],
            "sql_modules": [[own.view] for own in meant],
            "codepage": [[name, base, *sizes, 1252, 0] for _, name, base, sizes in columns],
            "base_types": [
                [own.name, own.schema, name, base, base, int(name != own.key), *sizes, *[None] * 8, at]
                for at, (own, name, base, sizes) in enumerate(columns)
            ],
            "key_constraints": [[own.name, own.schema, "pk", own.key, 1, 1] for own in meant if own.key],
            "fk_info": [
                [own.name, own.schema, "fk", 1, column, parent.schema, parent.name, parent.key, "", *["NO ACTION"] * 2]
                for own in meant
                for column, parent in filter(None, [own.parent])
            ],
            "sys.indexes": [],
            "extended_properties": [],
            "from sys.objects": [[own.name] for own in meant],
        }
        return next((rows for sign, rows in answers.items() if sign in text), [])
