"""`fit` is held to real INSERTs: it exits 0 only if they succeed, and what it cannot check it names."""

import csv
import json
import re
import sqlite3
from contextlib import closing
from itertools import count

import duckdb
import openpyxl
import pytest
import sqlalchemy as sa
from fit_cases import EVERYWHERE, NAMED, OWN_CASES, UUID
from helpers import write

from workbench.structure.fit import asking, fitting

pytestmark = pytest.mark.usefixtures("password")

FITS, MISFITS, UNCHECKED = 0, 1, 2
REFUSALS = (sa.exc.DBAPIError, sqlite3.Error, duckdb.Error)
_numbers = count()


class Trial:
    """One table, `f`, in a schema of its own, and one file of rows for it."""

    def __init__(self, kind, server, folder, command):
        self._kind = kind
        self._server = server
        self._source = server.url if server else str(folder / f"data.{kind}")
        self._folder = folder
        self._command = command
        self._schema = f"fit{next(_numbers)}" if self._server else ""

    def __enter__(self):
        if self._kind == "postgresql":
            self._admin(f"CREATE SCHEMA {self._schema}", f"GRANT USAGE ON SCHEMA {self._schema} TO reader")
            self.run("CREATE DOMAIN zip5 AS varchar(5)")
        elif self._server:
            self._admin(f"CREATE DATABASE {self._schema}", f"GRANT SELECT ON {self._schema}.* TO reader")
        return self

    def __exit__(self, *_):
        if self._kind == "postgresql":
            self._admin(f"DROP SCHEMA {self._schema} CASCADE")
        elif self._server:
            self._admin(f"DROP DATABASE {self._schema}", f"REVOKE SELECT ON {self._schema}.* FROM reader")

    def _admin(self, *statements):
        self._server.execute(*statements)

    def run(self, statement, row=None):
        kind = self._kind
        if self._schema:
            with self._server.admin.connect() as connection:
                connection.exec_driver_sql(
                    f"SET search_path = {self._schema}" if kind == "postgresql" else f"USE {self._schema}"
                )
                statement = statement.replace("%", "%%")
                connection.exec_driver_sql(statement.replace("?", "%s") if row else statement, row)
        elif kind == "sqlite":
            with closing(sqlite3.connect(self._source, isolation_level=None)) as connection:
                connection.execute("PRAGMA foreign_keys = ON")
                connection.execute(statement, row or ())
        else:
            with duckdb.connect(self._source, config={"autoinstall_known_extensions": False}) as connection:
                connection.execute(statement, row)

    def create(self, definition):
        """Statements with " ; " between them. One in brackets is the columns of `f`."""
        for statement in definition.split(" ; "):
            self.run(f"CREATE TABLE f {statement}" if statement.startswith("(") else statement)

    def fit(self, rows, *options, profiling=()):
        """The rows are for `v`, or for `v` and `w`. A column `k` keeps a row of nulls from being a blank line."""
        self.rows = [row if isinstance(row, tuple) else (row,) for row in rows]
        self.names = ["v", "w"][: len(self.rows[0])]
        with (self._folder / "t.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([["k", *self.names], *([at, *row] for at, row in enumerate(self.rows))])
        profile = self._folder / "p.xml"
        assert self._command("profile", self._folder / "t.csv", "-o", profile, "--overwrite", *profiling)[0] == 0
        into = f"{self._schema}.f" if self._schema else "f"
        status, said, errors = self._command("fit", profile, self._source, "--into", into, *options)
        assert said, errors
        return status, said

    def refused_rows(self):
        """Inserts them one by one, as they are written."""
        refused = []
        statement = f"INSERT INTO f (k, {', '.join(self.names)}) VALUES (?{', ?' * len(self.names)})"
        for at, row in enumerate(self.rows):
            try:
                self.run(statement, (at, *(value or None for value in row)))
            except REFUSALS:
                refused.append(at)
        return refused


@pytest.fixture
def trial(request, tmp_path, command):
    def start(kind):
        folder = tmp_path / f"trial{next(_numbers)}"
        folder.mkdir()
        server = request.getfixturevalue(kind) if kind in ("postgresql", "mariadb", "mysql") else None
        return Trial(kind, server, folder, command)

    return start


def with_k(definition):
    return re.sub(r"(^| ; )\(", r"\1(k int, ", definition)


def listed_rows(workbook):
    """Their positions in the file, from their lines."""
    return sorted({row[0] - 2 for row in list(openpyxl.load_workbook(workbook)["Defects"].values)[1:]})


@pytest.mark.parametrize("kind", ["postgresql", "mariadb", "sqlite"])
def test_every_hard_case_of_the_corpus_is_found_not_to_fit(kind, corpus, trial):
    lines = (corpus / "faults" / "fit.tsv").read_text(encoding="utf-8").splitlines()[1:]
    cases = [line.split("\t") for line in lines if line.startswith(kind)]
    statuses = {}
    for _, column, values, *more in cases:
        with trial(kind) as own:
            own.create(f"(k int, {column})")
            for statement in filter(None, more):
                own.run(statement.replace("into f values", "into f (v) values"))
            status, said = own.fit(json.loads(values))
            assert status != FITS or not own.refused_rows(), (column, said)
            statuses[column, values] = status
    assert statuses and statuses == dict.fromkeys(statuses, MISFITS)


@pytest.mark.parametrize(
    ("kind", "definition", "rows"), [(kind, *case) for kind, own in OWN_CASES.items() for case in EVERYWHERE + own]
)
def test_the_rows_said_not_to_fit_are_exactly_those_that_are_refused(kind, definition, rows, trial, tmp_path):
    if kind == "duckdb":
        definition = definition.replace(" STORED", "")
    if kind == "mariadb":
        definition = definition.replace(" DEFAULT NULL", "")
    with trial(kind) as own:
        own.create(with_k(definition))
        status, said = own.fit(rows, "-o", tmp_path / "d.xlsx")
        refused = own.refused_rows()
    assert "Unchecked" not in said or "is generated" in said
    assert status == (MISFITS if refused else FITS), said
    if refused:
        assert said.startswith(f"{len(refused)} of "), said
        assert listed_rows(tmp_path / "d.xlsx") == refused


@pytest.mark.parametrize(
    ("kind", "definition", "rows", "problem"),
    [
        ("postgresql", "(v int UNIQUE)", ["1", "1.0", "2"], "repeats an earlier row"),
        ("postgresql", "(v int)", ["1", "01"], "leading zeros"),
        ("postgresql", "(v jsonb)", ['{"a": 1, "a": 2}'], "repeats a JSON key"),
        ("postgresql", "(v money)", ["1.005", "2.5"], "rounded"),
        ("postgresql", "(v timestamp)", ["2024-01-01 00:00:00+02:00"], "time zone"),
        ("postgresql", "(v timestamp)", ["2024-01-01 00:00:00.1234567"], "fractions"),
        ("postgresql", "(v varchar(2))", ["ab "], "longer than 2"),
        ("mariadb", "(v int AUTO_INCREMENT PRIMARY KEY)", ["0", "5"], "next number"),
        ("mariadb", "(v char(3))", ["a "], "trailing spaces"),
        ("mariadb", "(v binary(3))", ["a"], "padded"),
        ("mariadb", "(v year)", ["24"], "outside"),
        ("mariadb", "(v float(5,2))", ["1.234", "2.5"], "rounded"),
        ("sqlite", "(v string)", ["007", "x"], "leading zeros"),
        ("sqlite", "(v numeric)", ["0.12345678901234567891"], "would change"),
        ("sqlite", "(v real)", ["NaN", "1.5"], "NaN"),
        ("sqlite", "(v int UNIQUE ON CONFLICT REPLACE)", ["1", "1"], "UNIQUE"),
        ("sqlite", "(v integer PRIMARY KEY)", ["", "5"], "is null"),
        ("sqlite", "(v string)", ["1.10", "1.1.2"], "spelling would change"),
        ("sqlite", "(v json)", ["1e5", "abc"], "spelling would change"),
        ("duckdb", "(v float)", ["16777217"], "would change"),
        ("duckdb", "(v date)", ["2024-01-01 00:00:00+02:00"], "time zone"),
        ("duckdb", "(v bigint)", ["+447911123456"], "plus sign"),
        ("duckdb", "(v interval)", ["0.0000001 seconds"], "microsecond"),
        ("postgresql", "(v daterange)", ["[2024-01-01 10:00,2024-02-01)"], "time of day"),
        ("postgresql", "(v int[])", ["{1,007}"], "leading zeros"),
    ],
)
def test_a_value_that_would_be_changed_does_not_fit(kind, definition, rows, problem, trial):
    with trial(kind) as own:
        own.create(with_k(definition))
        status, said = own.fit(rows)
    assert (status, problem in said) == (MISFITS, True), said


@pytest.mark.parametrize(
    ("definition", "rows", "named"),
    [("(v int)", ["$5", "€5"], "several currencies"), ("(v interval)", ["1.55 years", "1.5 s"], "fraction of a unit")],
)
def test_a_value_whose_fate_is_open_is_no_pass(definition, rows, named, trial):
    with trial("duckdb") as own:
        own.create(with_k(definition))
        status, said = own.fit(rows)
    assert (status, named in said) == (UNCHECKED, True), said


@pytest.mark.parametrize(("kind", "definition", "named"), NAMED)
def test_what_is_not_checked_is_named_and_is_no_pass(kind, definition, named, trial):
    with trial(kind) as own:
        own.create(with_k(definition))
        status, said = own.fit(["1", "2"])
        assert own.fit(["1", "2"], "--allow-unchecked") == (FITS, said)
    assert status == UNCHECKED
    assert said.startswith("Cannot tell")
    assert any(line.startswith("Unchecked: ") and named in line for line in said.splitlines()), said


COPIED = {
    "postgresql": {
        "numeric": "1.50", "real": "0.1", "float8": "'NaN'", "date": "'infinity'", "timestamptz": "now()",
        "time": "'08:00'", "uuid": f"'{UUID}'", "jsonb": "'{\"a\": [1]}'", "bytea": "'\\x00ff'", "boolean": "true",
        "char(3)": "'a'", "inet": "'::1'", "interval": "'1 day 02:00'",
    },
    "mariadb": {
        "float": "0.1", "time(2)": "'10:00:00.25'", "json": "'[1]'", "binary(2)": "'a'", "year": "2024",
        "set('a','b')": "'a,b'", "datetime(3)": "now(3)", "boolean": "true",
    },
    "sqlite": {"blob": "x'00ff'", "real": "0.1", "datetime": "'2024-01-01T08:00:00'", "decimal(5,2)": "1.5", "": "1"},
    "duckdb": {"float": "0.1", "hugeint": "1e30", "blob": "'\\x00'", "uuid": f"'{UUID}'", "timestamptz": "now()"},
}  # fmt: skip


def test_a_tables_rows_fit_an_empty_copy_of_it_but_not_the_table_itself(database, engine, command, tmp_path):
    values = COPIED["mariadb" if database.like_mysql else database.kind]
    columns = {"id": "int PRIMARY KEY"} | {f"c{at}": declared for at, declared in enumerate(values)}
    full = database.create(columns)
    empty = database.create(columns)
    database.execute(f"INSERT INTO {full} VALUES (1, {', '.join(values.values())})")
    database.execute(f"INSERT INTO {full} (id) VALUES (2)")
    command("profile", database.source, "--table", full, "--engine", engine, "-o", tmp_path / "p.xml")
    status, said, errors = command("fit", tmp_path / "p.xml", database.source, "--into", empty)
    assert status == (UNCHECKED if database.kind == "mysql" else FITS), said + errors
    assert command("fit", tmp_path / "p.xml", database.source, "--into", full)[1].startswith("2 of 2 rows would not")


def test_a_login_that_sees_only_some_columns_gets_no_pass(mariadb, command, tmp_path):
    mariadb.execute(
        "CREATE DATABASE few", "CREATE TABLE few.f (v int, w int NOT NULL)", "GRANT SELECT (v) ON few.f TO reader"
    )
    command("profile", write(tmp_path / "t.csv", "v\n1\n2\n"), "-o", tmp_path / "p.xml")
    status, _, errors = command("fit", tmp_path / "p.xml", mariadb.url, "--into", "few.f")
    mariadb.execute("REVOKE SELECT (v) ON few.f FROM reader", "DROP DATABASE few")
    assert (status, "Could not read the definition" in errors) == (2, True)


def test_a_value_that_may_be_too_long_for_an_index_is_unchecked(trial):
    with trial("postgresql") as own:
        own.create("(k int, v text) ; CREATE INDEX i ON f (v)")
        status, said = own.fit(["".join(chr(0x4E00 + n * n % 20011) for n in range(1500))])
        assert own.refused_rows() == [0]
    assert (status, 'entry of "i"' in said) == (UNCHECKED, True)


def test_a_misfit_outranks_what_is_unchecked_even_when_that_is_allowed(trial):
    with trial("postgresql") as own:
        own.create("(k int, v int, w point)")
        status, said = own.fit([("x", "y")], "--allow-unchecked")
    assert status == MISFITS
    assert 'Unchecked: Column "w"' in said


def test_the_target_is_not_asked_about_endless_bad_values(trial, monkeypatch):
    monkeypatch.setattr(asking, "MOST_ERRORS", 3)
    with trial("postgresql") as own:
        own.create("(k int, v inet)")
        status, said = own.fit([f"x{n}" for n in range(20)])
    assert (status, said[:7], "was not asked about the rest" in said) == (MISFITS, "3 of 20", True)


@pytest.mark.parametrize("kind", OWN_CASES)
def test_keys_collide_across_batches_and_chunks(kind, trial, monkeypatch, tmp_path):
    monkeypatch.setattr(asking, "_BATCH_ROWS", 7)
    monkeypatch.setattr("workbench.sources.databases.session._BATCH_CELLS", 1)
    with trial(kind) as own:
        own.create("(k int, v int PRIMARY KEY CHECK (v <> 150)) ; INSERT INTO f VALUES (0, 200)")
        rows = [*map(str, range(1, 251)), "3.0", "4"]
        status, _ = own.fit(rows, "-o", tmp_path / "d.xlsx", profiling=["--engine", "sql"])
    assert (status, listed_rows(tmp_path / "d.xlsx")) == (MISFITS, [149, 199, 250, 251])


def test_another_database_is_never_said_to_fit(trial, monkeypatch):
    monkeypatch.delitem(fitting._DATABASES, "sqlite")
    with trial("sqlite") as own:
        own.create("(k int, v varchar(2) PRIMARY KEY)")
        assert own.fit(["a", "b"])[0] == UNCHECKED
        assert own.fit(["a", "a", "abc"])[1].startswith("2 of 3 rows")


GOOD = "k,v\n" + "".join(f"{n},{n}\n" for n in range(30))


@pytest.mark.parametrize(
    ("profiled", "options", "later", "named"),
    [
        (GOOD, ["--limit", "5"], GOOD, "sample or a stretch"),
        (GOOD, ["--columns", "k"], GOOD, 'does not cover "v"'),
        (GOOD + "1,2,3,4\n5,5\n", [], None, "could not be read"),
        (GOOD, [], GOOD.replace("\n", ",1\n").replace("v,1", "v,w"), 'does not cover "w"'),
        (GOOD, [], GOOD.replace("k,v", "k,w"), 'no longer has "v"'),
        (GOOD, [], "k,v\n", "There are none"),
        ("k;v\n1;1,200\n2;1,300\n", [], None, "decimal mark"),
    ],
)
def test_rows_and_columns_that_were_not_looked_at_are_unchecked(profiled, options, later, named, command, tmp_path):
    with closing(sqlite3.connect(tmp_path / "t.db")) as target:
        target.execute("CREATE TABLE f (k int, v real)")
    command("profile", write(tmp_path / "t.csv", profiled), "-o", tmp_path / "p.xml", *options)
    write(tmp_path / "t.csv", later or profiled)
    status, said, _ = command("fit", tmp_path / "p.xml", tmp_path / "t.db", "--into", "f")
    assert (status, named in said, "rows fit" in said) == (UNCHECKED, True, False), said


@pytest.mark.parametrize("kind", ["mariadb", "mysql"])
@pytest.mark.parametrize(
    ("definition", "rows"),
    [
        ("(v timestamp(1) NULL)", ["2020-01-01 00:00:00", "2038-01-19 03:14:07.9", "2040-01-01 00:00:00"]),
        ("(v enum('a','b') UNIQUE)", ["A", "a", "B", "c"]),
        ("(v enum('a','b') COLLATE utf8mb4_bin)", ["A", "a"]),
        ("(v set('a','b'))", ["B,a", "A,c"]),
        ("(v varchar(9) UNIQUE) ; INSERT INTO f VALUES (0, 'x')", ["a", "A", "a ", "b", "X", "null", "", ""]),
        ("(v varchar(9) CHARACTER SET latin1 UNIQUE)", ["é", "É", "b"]),
        ("(v varchar(9) CHECK (v IN ('a', 'b')))", ["a", "B", "c", ""]),
        ("(v varchar(9) CHECK (BINARY v = UPPER(v)))", ["a", "B"]),
        ("(v varchar(9) CHECK (v COLLATE utf8mb4_bin = UPPER(v)))", ["a", "B"]),
    ],
)
def test_mysql_and_mariadb_each_refuse_just_the_rows_said_not_to_fit(kind, definition, rows, trial, tmp_path):
    with trial(kind) as own:
        own.create(with_k(definition))
        status, said = own.fit(rows, "-o", tmp_path / "d.xlsx")
        refused = own.refused_rows()
    assert status == MISFITS, said
    assert listed_rows(tmp_path / "d.xlsx") == refused, said
