import re
import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime, time
from decimal import Decimal

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import sqlalchemy as sa
from helpers import write

import workbench
from workbench.model.plan import Hiding
from workbench.structure.ddl.statements import create_tables
from workbench.workspace.hiding import hidden

pytestmark = pytest.mark.usefixtures("password")

AWKWARD = {
    "xmin": ["a", "A", "a "],  # a key only where case and spaces count
    "Zip": ["00530", None, ""],
    "zip": ["😀" * 10 + "   ", "é", "\n"],
    'a"b`c%d\n-- ' + "é" * 70: [2**31, -5, None],
    "huge": pa.array([2**64 - 1, 0, 0], pa.uint64()),
    "money": [Decimal("-99.990"), Decimal("0.001"), None],
    "exact": [Decimal("12345678901234567890.123456789"), None, None],
    "real": [0.1, 1e300, None],
    "flag": [True, False, None],
    "day": [date(1, 1, 1), date(9999, 12, 31), None],
    "moment": [datetime(2024, 1, 2, 3, 4, 5, 678901), None, None],
    "zoned": [datetime(2024, 1, 2, 3, 4, tzinfo=UTC), None, None],
    "clock": [time(23, 59, 59, 5), None, None],
    "bytes": [b"\0\xff", b"", None],
    "essay": ["é" * 70_000, "x", None],
    "nothing": pa.array([None] * 3, pa.string()),
}
targets = pytest.mark.parametrize("database", ["postgresql", "mariadb", "mysql", "sqlite"], indirect=True)


def loaded(database, statement, rows):
    """Creates the table, loads the rows, and reads them back."""
    database.execute(statement.replace("?", ""))
    name = statement.partition("CREATE TABLE ")[2].partition(" (")[0]
    database.execute(f"INSERT INTO {name} VALUES ({', '.join('?' * len(rows[0]))})", rows)
    if database.server:
        with database.server.admin.connect() as connection:
            return [tuple(row) for row in connection.exec_driver_sql(f"SELECT * FROM {name}")]
    with closing(sqlite3.connect(database.source)) as connection:
        return connection.execute(f"SELECT * FROM {name}").fetchall()


def as_stored(value, kind):
    if kind == "sqlite" and (isinstance(value, Decimal | date | time) or value == 2**64 - 1):
        return str(value)
    return value.replace(tzinfo=None) if kind in ("mariadb", "mysql") and isinstance(value, datetime) else value


def same(stored, value):
    if isinstance(value, time) and not isinstance(stored, time):
        return str(stored) == str(value)
    return (
        stored == value
        or (isinstance(stored, int | float) and Decimal(str(stored)) == Decimal(value))
        or stored == str(value)
    )


@targets
@pytest.mark.parametrize("headroom", [0, 25])
def test_the_profiled_rows_load_unchanged(database, tmp_path, headroom):
    pq.write_table(table := pa.table(AWKWARD), path := tmp_path / f"awkward{headroom}.parquet")
    statement = create_tables(workbench.profile(path).report, database.kind, headroom)
    rows = [tuple(as_stored(value, database.kind) for value in row.values()) for row in table.to_pylist()]
    back = {row[0]: row for row in loaded(database, statement, rows)}
    assert [(a, b) for row in rows for a, b in zip(back[row[0]], row, strict=True) if not same(a, b)] == []
    assert f"VARCHAR({17 if headroom else 13})" in statement
    assert "up to 13 characters, 43 bytes" in statement
    assert "PRIMARY KEY" in statement


@targets
@pytest.mark.parametrize("width", [40, 300])
def test_a_wide_table_stays_within_the_limits_of_a_row(database, width):
    data = pa.table({f"c{n}": ["x" * (width if n == row else 1) for row in range(150)] for n in range(150)})
    statement = create_tables(workbench.profile(data).report, database.kind).replace("DataFrame", f"wide{width}")
    assert len(loaded(database, statement, [tuple(row.values()) for row in data.to_pylist()])) == 150


def test_a_sample_promises_no_key_and_no_required_column():
    statement = create_tables(workbench.profile(pa.table({"id": range(100)}), limit=10).report, "postgresql")
    assert '"id" INTEGER ' in statement
    assert "INTEGER NOT NULL" not in statement
    assert "PRIMARY KEY" not in statement


LINES = [
    "1,abc,1.50,2024-01-01", "2,abcdef,1,2024-01-02", "3,,1,2024-01-03",
    "40000,a,1,2024-01-04", "5,a,1000,2024-01-05",
    "6,a,n/a,2024-01-06", "1,a,1,2024-01-07", "8,😀😀😀😀😀,999.99,never",
    *(f"{n},ééééé,-999.99," for n in range(10, 90)),
]  # fmt: skip


@pytest.mark.parametrize("database", ["postgresql", "mariadb"], indirect=True)
def test_the_rows_said_not_to_fit_are_those_that_the_database_refuses(database, command, tmp_path):
    columns = {"id": "SMALLINT PRIMARY KEY", "short_name": "VARCHAR(5) NOT NULL", "pay": "DECIMAL(5,2)", "day": "DATE"}
    name, refused = database.create(columns), set()
    if database.kind == "mariadb":
        database.execute(f"ALTER TABLE {name} CONVERT TO CHARACTER SET utf8mb4")
    data = write(tmp_path / "t.csv", "\n".join(["ID,Short Name,pay,day", *LINES]))
    command("profile", data, "-o", tmp_path / "p.xml")
    status, said, _ = command("fit", tmp_path / "p.xml", database.source, "--into", name, "-o", tmp_path / "d.xlsx")
    for number, line in enumerate(LINES, 2):
        try:
            database.execute(f"INSERT INTO {name} VALUES (?, ?, ?, ?)", [tuple(v or None for v in line.split(","))])
        except sa.exc.DBAPIError:
            refused.add(number)
    assert (status, said.splitlines()[0]) == (1, "7 of 88 rows would not fit.")
    assert sorted(row[0] for row in list(openpyxl.load_workbook(tmp_path / "d.xlsx")["Defects"].values)[1:]) == sorted(
        refused
    )


def test_what_would_be_rounded_or_left_behind_does_not_fit(database, command, tmp_path):
    name = database.create(
        {"n": "INTEGER", "day": "DATE", "needed": "INTEGER NOT NULL", "own": "INTEGER DEFAULT 1 NOT NULL"}
    )
    data = write(tmp_path / "t.csv", "n,day,extra\n1.0,2024-01-01 00:00:00,a\n2.5,2024-01-01 08:00:00,b\n")
    command("profile", data, "-o", tmp_path / "p.xml")
    said = command("fit", tmp_path / "p.xml", database.source, "--into", name)[1].splitlines()
    assert said[0].startswith('2 of 2 rows would not fit. The table requires "needed"')
    assert said[0].partition(" Also, ")[0].endswith('The table has no column for "extra".')
    assert (" Also, " in said[0]) == (database.kind == "mysql")  # which always leaves something unchecked
    assert [(line.split()[0], line.partition("  It ")[0].split()[-1]) for line in said[2:5]] == [
        ("n", "1"),
        ("day", "1"),
        ("needed", "2"),
    ]


@targets
def test_the_rows_fit_the_table_that_was_made_for_them(database, command, tmp_path):
    pq.write_table(pa.table(AWKWARD), path := tmp_path / "own.parquet")
    command("profile", path, "-o", tmp_path / "p.xml")
    database.execute(create_tables(workbench.open_profile(tmp_path / "p.xml").report, database.kind))
    status, said, _ = command("fit", tmp_path / "p.xml", database.source, "--into", "own")
    expected = (2, "found no misfit in 3 rows.") if database.kind == "mysql" else (0, "All 3 rows fit.")
    assert status == expected[0] and expected[1] in said.splitlines()[0], said


@pytest.mark.parametrize("database", ["postgresql"], indirect=True)
def test_values_that_postgresql_would_change_do_not_fit(database, command, tmp_path):
    name = database.create({"id": "INT", "ts": "TIMESTAMP(0)", "tm": "TIME", "r": "REAL"})
    lines = ["id,ts,tm,r", "1,2024-12-31 23:59:59.000,23:00:00,0.5", "01,2024-12-31 23:59:59.678,25:00:00,16777217"]
    command("profile", write(tmp_path / "t.csv", "\n".join([*lines, "0,,,1e-50"])), "-o", tmp_path / "p.xml")
    said = command("fit", tmp_path / "p.xml", database.source, "--into", name)[1].splitlines()
    found = [(line.split()[0], line.partition("  It ")[0].split()[-1]) for line in said[2:]]
    assert found == [("id", "1"), ("ts", "1"), ("tm", "1"), ("r", "2")]


@pytest.mark.parametrize(
    ("value", "status", "sentence"), [(True, 0, "The only row fits"), (date(2024, 1, 1), 1, "would not fit")]
)
def test_a_value_that_is_no_number_is_judged_by_an_integer_column(command, tmp_path, value, status, sentence):
    pq.write_table(pa.table({"v": [value]}), path := tmp_path / "t.parquet")
    with closing(sqlite3.connect(target := tmp_path / "target.db")) as database:
        database.execute("CREATE TABLE t (v INTEGER)")
    command("profile", path, "-o", tmp_path / "p.xml")
    found, said, _ = command("fit", tmp_path / "p.xml", target, "--into", "t")
    assert found == status and sentence in said.splitlines()[0], said


@pytest.mark.parametrize("database", ["postgresql", "mariadb", "sqlite", "duckdb"], indirect=True)
def test_the_script_names_a_view_and_the_checks_that_it_leaves_out(database):
    database.execute("CREATE TABLE doses (id INT, qty INT CHECK (qty > 17), PRIMARY KEY (id))")
    database.execute("CREATE VIEW large_doses AS SELECT * FROM doses")
    report = workbench.profile(database.source, table=["doses", "large_doses"]).report
    table, view = (part for part in create_tables(report, "postgresql").split("\n\n") if "CREATE TABLE" in part)
    assert re.search(r"^-- The constraint CHECK \(\W?qty\W? > 17\)+ is left out\.$", table, re.MULTILINE)
    assert ("this is a view" in table, "this is a view" in view) == (False, True)
    assert "> 17" not in create_tables(hidden(report, Hiding(columns=("qty",))), "postgresql")
