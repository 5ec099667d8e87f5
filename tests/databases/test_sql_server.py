"""No SQL Server can be had for testing, so its statements are compiled and checked for its known traps."""

import re
from contextlib import suppress
from datetime import date, datetime, time
from decimal import Decimal
from fractions import Fraction

import pytest
import sqlalchemy as sa
from sqlalchemy.dialects import mssql

from workbench.model.report import Column
from workbench.model.scope import Scope
from workbench.model.selection import TableChoice, TableName
from workbench.model.values import Kind
from workbench.sources.databases import scope
from workbench.sources.databases.relation import Relation
from workbench.sources.databases.sqlserver import SQLServer
from workbench.tables.engine import ShapeRule
from workbench.tables.sql import text
from workbench.tables.sql.engine import SqlEngine

TYPES = {
    "text": str,
    "int": int,
    "money": Decimal,
    "float": float,
    "date": date,
    "time": time,
    "moment": datetime,
    "bit": bool,
}


def compiled(statement):
    dialect = mssql.dialect()
    dialect._supports_offset_fetch = True  # as it finds on connecting to any server since 2012
    return str(statement.compile(dialect=dialect, compile_kwargs={"render_postcompile": True}))


class Recorder:
    """Takes a session's place and keeps the SQL. Its answers are only there to let the engine go on."""

    dialect = SQLServer()

    def __init__(self):
        self.statements = []

    def rows(self, statement, problem=""):
        self.statements.append(compiled(statement))
        return [[7] * len(statement.selected_columns)]


@pytest.fixture(scope="module")
def statements():
    session, rows = Recorder(), sa.table("t", *map(sa.column, TYPES))
    described = {name: (name, python_type, None, None, 19, 4) for name, python_type in TYPES.items()}
    columns = {n: session.dialect.readings(session, Column(n, Kind.TEXT, n), described[n], rows.c[n])[0] for n in TYPES}
    engine = SqlEngine(Relation(session, rows, columns), 2**30)
    engine._texts._commonest_masks["text"] = (text.FEW_MASKS + 1, [])
    questions = [
        lambda: engine.blanks("text"),
        lambda: engine.lengths("text", True, True),
        lambda: engine.shapes("text", ShapeRule(" ", "", False), 10),
        lambda: engine.commonest("text", 20),
        lambda: engine._numbers.moments("money", True),
        lambda: engine._numbers.moments("float", True),
        lambda: engine.at_ranks("moment", [3]),
        lambda: engine.count_below("date", [Fraction(1)]),
        lambda: engine.repeats(("int", "bit"), 5),
        lambda: engine._groups.least_violations(("text",), ["int", "time"]),
        lambda: engine.dissents(("int",), "text", 5),
    ]
    for question in questions:
        before = len(session.statements)
        with suppress(TypeError, AttributeError):  # the answers are not texts or named rows
            question()
        assert len(session.statements) > before
    return session.statements


@pytest.mark.parametrize(
    "trap",
    [
        r"\bCOUNT\(",
        r"\bAVG\(",
        r"\bLIMIT\b",
        r"\bLN\(",
        "CHAR_LENGTH",
        "REGEXP",
        "NULLS FIRST",
        r"\|\|",
        r"SUM\(\(CASE",
        r"LEN\(\(?t\.",
    ],
)
def test_no_statement_falls_into_a_known_trap(statements, trap):
    assert not [statement for statement in statements if re.search(trap, statement)]


def test_text_is_compared_by_code_point_with_its_trailing_spaces(statements):
    about_text = [statement for statement in statements if "t.text" in statement]
    assert all("NCHAR(1)) COLLATE Latin1_General_100_BIN2" in statement for statement in about_text)
    assert any("+ N'x') COLLATE Latin1_General_100_CS_AS_SC) - 1" in statement for statement in about_text)


@pytest.mark.parametrize(
    ("part", "expected"),
    [
        (Scope(limit=5), "SELECT TOP 5"),
        (Scope(offset=5), r"ORDER BY \(SELECT NULL\)\s+OFFSET"),
        (Scope(sample_rows=5), "NEWID"),
    ],
)
def test_limits_offsets_and_samples(part, expected):
    rows = scope.filtered(scope.origin(TableChoice(TableName("t", "dbo"))), [scope.named("c")], "", SQLServer.syntax)
    assert re.search(expected, compiled(scope.narrowed(rows, part, 1000, [], SQLServer())))
