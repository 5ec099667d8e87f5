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
from helpers import write

from workbench.structure.fit import asking, fitting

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
        elif self._kind == "mariadb":
            self._admin(f"CREATE DATABASE {self._schema}", f"GRANT SELECT ON {self._schema}.* TO reader")
        return self

    def __exit__(self, *_):
        if self._kind == "postgresql":
            self._admin(f"DROP SCHEMA {self._schema} CASCADE")
        elif self._kind == "mariadb":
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
        server = request.getfixturevalue(kind) if kind in ("postgresql", "mariadb") else None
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


UUID = "123e4567-e89b-12d3-a456-426614174000"
PARENT = "CREATE TABLE p (i int PRIMARY KEY) ; INSERT INTO p VALUES (1)"
EVERYWHERE = [
    ("(v int PRIMARY KEY, w varchar(9) NOT NULL) ; INSERT INTO f VALUES (0, 7, 'x')", [("1", "a"), ("2", "b")]),
    ("(v int PRIMARY KEY) ; INSERT INTO f VALUES (0, 7)", ["7", "8", "8", "7"]),
    ("(v int UNIQUE)", ["", "", "1"]),
    ("(v int, w int, UNIQUE (v, w))", [("1", "1"), ("1", "2"), ("1", ""), ("1", ""), ("1", "2")]),
    ("(v int, w int, CHECK (v < w))", [("1", "2"), ("2", "1"), ("", "1")]),
    ("(v varchar(9) CHECK (v LIKE 'a%' AND v <> 'a:b?'))", ["a", "b", "a:b?", "a'\"\\"]),
    ("(v int, w int DEFAULT 5, CHECK (v < w))", ["4", "5"]),
    ("(v int, w int NOT NULL DEFAULT 5 UNIQUE)", ["1", "2", "2"]),
    ("(v int, w int NOT NULL DEFAULT NULL)", ["1"]),
    ("(v int, w timestamp NOT NULL DEFAULT CURRENT_TIMESTAMP, x varchar(3) DEFAULT 'abc')", ["1"]),
    ("(v int, w int GENERATED ALWAYS AS (v + 1) STORED)", [("1", "2")]),
    (f"{PARENT} ; (v int, FOREIGN KEY (v) REFERENCES p (i))", ["1", "2", ""]),
    ("(v date UNIQUE, w time)", [("2024-02-29", "08:00:00"), ("0001-01-01", "23:59:59")]),
    ("(v double precision UNIQUE, w decimal(5,2))", [("0.1", "999.99"), ("1e300", "-0.5"), ("0.10", "0")]),
    ("(v varchar(9)) ; CREATE UNIQUE INDEX i ON f (v)", ["a", "b", "a"]),
]
POSTGRESQL = [
    ("(v xml, w daterange)", [("<a/>", "[2024-01-01,)"), ("<a>", "empty"), ("<a/>", "[2024-02-30,)")]),
    ("(v numeric, w int)", [("1e999999", "1"), ("1", "1e99999999999999999999"), ("1", "٣"), ("1", "1")]),
    ("(v text, w date)", [("a\0b", "2024-01-01"), ("a", "2023-02-29"), ("a", "2024-01-01 25:00")]),
    ("(v text CHECK (CAST(v AS int) > 0), w text CHECK (w ~ '^[a-z]+$'))", [("1", "a"), ("x", "a"), ("1", "A")]),
    ('(v int, "c0 %s:x{}" int DEFAULT 1, value int, CHECK (v > "c0 %s:x{}" AND value IS NULL))', ["1", "2"]),
    ("(v int) ; INSERT INTO f VALUES (0, 0) ; ALTER TABLE f ADD CHECK (v > 0) NOT VALID", ["0", "1"]),
    ("(v real UNIQUE CHECK (v <> 0.5), w timestamp(0))", [("0.5", ""), ("0.1", ""), ("0.100000001", "")]),
    ("(v int, w boolean NOT NULL DEFAULT false, x jsonb DEFAULT '{}', y zip5 DEFAULT 'a', z bytea DEFAULT '')", ["1"]),
    ("CREATE EXTENSION IF NOT EXISTS citext SCHEMA public ; (v public.citext UNIQUE)", ["a", "A", "b"]),
    (
        "CREATE DOMAIN d AS int NOT NULL CHECK (VALUE > 0) ; CREATE DOMAIN e AS d CHECK (VALUE < 9) ; (v e)",
        ["1", "0", "9", ""],
    ),
    ("CREATE DOMAIN d AS int NOT NULL ; (v int, w d)", ["1"]),
    ("CREATE DOMAIN d AS int DEFAULT 0 CHECK (VALUE > 0) ; (v int, w d)", ["1"]),
    ("CREATE DOMAIN d AS int CHECK (VALUE IS NOT NULL) ; (v int, w d)", ["1"]),
    ("CREATE TYPE m AS ENUM ('a', 'b') ; (v m UNIQUE CHECK (v <> 'b'))", ["a", "A", "b", "a"]),
    ("(v int UNIQUE NULLS NOT DISTINCT)", ["", "1", ""]),
    ("(v int, w int, UNIQUE NULLS NOT DISTINCT (v, w)) ; INSERT INTO f (v) VALUES (1)", ["1", "2"]),
    ("(v text, w int) ; CREATE UNIQUE INDEX ON f (v) WHERE w > 0", [("a", "0"), ("a", "0"), ("a", "1"), ("a", "2")]),
    ("(v text) ; CREATE UNIQUE INDEX ON f (lower(v)) ; INSERT INTO f VALUES (0, 'AB')", ["ab", "c", "C"]),
    ("(v int, w int) ; CREATE UNIQUE INDEX ON f (v) INCLUDE (w)", [("1", "1"), ("1", "2")]),
    ("(v text) ; CREATE INDEX ON f (CAST(length(v) * 20000 AS smallint))", ["a", "ab"]),
    (
        "CREATE COLLATION c (provider = icu, locale = 'und-u-ks-level1', deterministic = false) ; "
        "(v text COLLATE c UNIQUE)",
        ["Jose", "josé", "x"],
    ),
    ("(v char(3) UNIQUE)", ["a", "a ", "b"]),
    ("(v numeric UNIQUE)", ["1.0", "1.00", "NaN", "Infinity"]),
    ("(v numeric(4,2))", ["NaN", "Infinity", "1"]),
    ("(v float8, w real)", [("NaN", "0.1"), ("-Infinity", "1e38"), ("1", "1e39"), ("1e-400", "1")]),
    ("(v jsonb UNIQUE)", ['{"a": 1, "b": 2}', '{"b":2,"a":1}', "NaN", '"\\u0000"', "[]"]),
    ("(v json, w inet)", [("{}", "10.0.0.1"), ("{", "::1"), ("[]", "10.0.0.256")]),
    ("(v int[], w interval)", [("{1,2}", "1 day"), ("{1,x}", "1 day"), ("{}", "soon")]),
    ("(v uuid PRIMARY KEY)", [UUID, UUID.upper(), "x"]),
    ("(v timestamptz UNIQUE)", ["2024-01-01 02:00:00+02:00", "2024-01-01 00:00:00+00:00"]),
    ("(v bytea UNIQUE, w money)", [("a", "1.50"), ("b", "2"), ("a", "3")]),
    ("(v int CHECK (10 / v > 0))", ["1", "0", "20"]),
    ("(v int, w smallint GENERATED ALWAYS AS (v * 2) STORED UNIQUE)", ["1", "2"]),
    ("(v int, w smallint GENERATED ALWAYS AS (v * 2) STORED)", ["1", "20000"]),
    ("(v text, w varchar(2) NOT NULL GENERATED ALWAYS AS (upper(v)) STORED)", ["ab", "abc", ""]),
    ("(v int, w varchar(2) DEFAULT 'abc')", ["1"]),
    ("(v int, w serial PRIMARY KEY, x uuid UNIQUE DEFAULT gen_random_uuid())", ["1", "1"]),
    (
        "(v int, w int GENERATED ALWAYS AS IDENTITY PRIMARY KEY) ; INSERT INTO f (v) VALUES (1) ; "
        "GRANT SELECT ON f_w_seq TO reader",
        ["1"],
    ),
    (
        "CREATE TABLE p (i int, j int, UNIQUE (i, j)) ; "
        "(v int, w int, FOREIGN KEY (v, w) REFERENCES p (i, j) MATCH FULL)",
        [("", ""), ("1", "")],
    ),
    (f"{PARENT} ; CREATE TABLE q () INHERITS (p) ; INSERT INTO q VALUES (2) ; (v int REFERENCES p)", ["1", "2"]),
    ("(v int PRIMARY KEY) ; CREATE TABLE q () INHERITS (f) ; INSERT INTO q VALUES (0, 2)", ["1", "2"]),
]
MARIADB = [
    (
        "(v varchar(9) CHECK (v = BINARY upper(v)), w varchar(9) CHECK (w COLLATE utf8mb4_bin <> 'a'))",
        [("a", "b"), ("A", "A"), ("A", "a")],
    ),
    ("(v varchar(9), w varchar(9) COLLATE utf8mb4_bin, CHECK (v = w))", [("a", "a"), ("a", "A")]),
    ("(v varchar(9) CHECK (v <> '😀') ) COLLATE utf8mb4_bin", ["😀", "a"]),
    ("(v varchar(9) CHECK (v = 'a'), w varchar(9) CHECK (w = BINARY 'a'))", [("A", "a"), ("a", "A")]),
    ("(v varchar(9) COLLATE utf8mb4_bin CHECK (v IN ('a', 'é')))", ["A", "a", "é", "e"]),
    ("(v enum('a','b') NOT NULL UNIQUE CHECK (v <> 'b')) ; INSERT INTO f VALUES (0, 'a')", ["a", "b"]),
    ("(v int, w int INVISIBLE DEFAULT 1 UNIQUE)", ["1", "2"]),
    (
        "(v datetime UNIQUE, w decimal(4,2) UNIQUE) ; INSERT INTO f VALUES (0, '2024-01-01', 1.5)",
        [("2024-01-01 00:00:00", "1"), ("2024-01-02 00:00:00", "1.50")],
    ),
    (
        "(v float UNIQUE, w bigint unsigned UNIQUE) ; INSERT INTO f VALUES (0, 0.1, 18446744073709551615)",
        [("0.1", "1"), ("0.2", "18446744073709551615"), ("0.3", "18446744073709551614")],
    ),
    ("(v varchar(9) COLLATE utf8mb4_uca1400_ai_ci UNIQUE)", ["a", "Á ", "a\u200b", "b"]),
    ("(v varchar(9) COLLATE utf8mb4_general_nopad_ci UNIQUE)", ["a", "A", "a "]),
    ("(v blob, UNIQUE (v(2))) ; INSERT INTO f VALUES (0, 'abc')", ["abd", "Abd"]),
    ("(v int PRIMARY KEY) WITH SYSTEM VERSIONING ; INSERT INTO f VALUES (0, 1)", ["1", "2"]),
    (
        "CREATE TABLE p (i varchar(3) PRIMARY KEY) ; INSERT INTO p VALUES ('a') ; (v varchar(3) REFERENCES p (i))",
        ["A ", "b"],
    ),
    ("(v varchar(9) UNIQUE) ; INSERT INTO f VALUES (0, 'JOSÉ ')", ["jose", "b", "B ", "😀", "😁"]),
    ("(v varchar(9) COLLATE utf8mb4_unicode_ci UNIQUE)", ["ß", "ss", "a", "a\u00a0", "b"]),
    ("(v varchar(9) COLLATE utf8mb4_bin UNIQUE)", ["a", "A", "a "]),
    ("(v varchar(9) COLLATE utf8mb4_nopad_bin UNIQUE)", ["a", "A", "a "]),
    ("(v varchar(9) CHARACTER SET latin1 UNIQUE)", ["é", "E", "€", "漢"]),
    ("(v varchar(9), w int, UNIQUE (v(2), w)) ; INSERT INTO f VALUES (0, 'abc', 1)", [("ABx", "1"), ("ab", "2")]),
    ("(v text UNIQUE) ; INSERT INTO f VALUES (0, 'a')", ["A", "b", "b"]),
    (
        "(v tinytext CHARACTER SET utf16, w varchar(3) CHARACTER SET utf8mb3)",
        [("a" * 128, "a"), ("a", "😀"), ("a", "é")],
    ),
    ("(v json, w year)", [("{}", "1901"), ("{", "2000"), ("[]", "2156")]),
    ("(v set('a','b''c'), w enum('x','y\\\\z'))", [("a,b'c", "y\\z"), ("c", "x")]),
    ("(v varbinary(3) UNIQUE, w inet6)", [("é", "::1"), ("éé", "::1"), ("a", "x"), ("é", "::2")]),
    ("(v uuid PRIMARY KEY) ; INSERT INTO f VALUES (0, '" + UUID + "')", [UUID.upper(), UUID[:-1] + "1"]),
    ("(v timestamp NULL)", ["1969-01-01 00:00:00", "2024-01-01 00:00:00", "2200-01-01 00:00:00"]),
    ("(v time, w double unsigned)", [("838:59:59", "1"), ("839:00:00", "1"), ("-01:00:00", "-1"), ("01:00:00", "inf")]),
    ("(v float UNIQUE)", ["1.000001", "1.000002"]),
    ("(v varchar(9) CHECK (v > 0))", ["1", "1x", "0"]),
    ("(v int CHECK (10 / v > 0))", ["1", "0"]),
    ("(v int unsigned, w int unsigned, CHECK (v - w >= 0))", [("2", "1"), ("1", "2")]),
    ("(v int, w int AUTO_INCREMENT PRIMARY KEY) ; INSERT INTO f (v) VALUES (1)", ["1", "1"]),
    ("(v int) ; CREATE TABLE g (i int) ; CREATE TRIGGER t BEFORE INSERT ON g FOR EACH ROW SET NEW.i = 1", ["1"]),
]
SQLITE = [
    (
        "(v datetime UNIQUE) ; INSERT INTO f VALUES (0, '2024-01-01T08:00:00')",
        ["2024-01-01T08:00:00", "2024-01-02T08:00:00"],
    ),
    ("(v text COLLATE RTRIM UNIQUE ON CONFLICT ABORT)", ["a", "a ", "A"]),
    ("(v text, w int) ; CREATE UNIQUE INDEX i ON f (lower(v)) WHERE w > 0", [("a", "0"), ("a", "1"), ("A", "2")]),
    ("(v blob) STRICT", ["a"]),
    ("(v text PRIMARY KEY) WITHOUT ROWID", ["a", ""]),
    ("(v text, w AS (json_extract(v, '$.a')) NOT NULL)", ['{"a": 1}', "{}", "{"]),
    ("(v varchar(1), w integer PRIMARY KEY AUTOINCREMENT) ; INSERT INTO f (v) VALUES ('a')", ["abc"]),
]
DUCKDB = [
    ("(v utinyint, w json)", [("255", "{}"), ("256", "{}"), ("1", "{")]),
    ("(v ENUM('a', 'b''c') UNIQUE, w uuid)", [("b'c", UUID), ("A", UUID), ("a", "x")]),
    ("(v int, w tinyint AS (v * 2))", ["1", "100"]),
    ("(v int, w AS (v * 2))", [("1", "2")]),
    ("CREATE SEQUENCE s ; (v int, w int PRIMARY KEY DEFAULT nextval('s')) ; INSERT INTO f (v) VALUES (1)", ["1"]),
]
OWN_CASES = {"postgresql": POSTGRESQL, "mariadb": MARIADB, "sqlite": SQLITE, "duckdb": DUCKDB}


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
        ("duckdb", "(v float)", ["16777217"], "would change"),
    ],
)
def test_a_value_that_would_be_changed_does_not_fit(kind, definition, rows, problem, trial):
    with trial(kind) as own:
        own.create(with_k(definition))
        status, said = own.fit(rows)
    assert (status, problem in said) == (MISFITS, True), said


RAISING = "CREATE FUNCTION no() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE division_by_zero;END'"
OWN_FUNCTION = "CREATE FUNCTION ok(int) RETURNS boolean IMMUTABLE LANGUAGE sql AS 'SELECT false'"
NAMED = [
    ("postgresql", f"{RAISING} ; (v int) ; CREATE TRIGGER t BEFORE INSERT ON f EXECUTE FUNCTION no()", 'Trigger "t"'),
    ("postgresql", "(v int) ; CREATE RULE r AS ON INSERT TO f DO INSTEAD NOTHING", 'Rule "r"'),
    ("postgresql", "(v int) ; ALTER TABLE f ENABLE ROW LEVEL SECURITY", "Row-level security"),
    ("postgresql", "(v int) PARTITION BY RANGE (v)", "Partitions"),
    ("postgresql", "(v int, CONSTRAINT x EXCLUDE (v WITH =))", 'Constraint "x"'),
    ("postgresql", f"{OWN_FUNCTION} ; (v int CONSTRAINT c CHECK (ok(v)))", 'Check "c"'),
    ("postgresql", f"{OWN_FUNCTION} ; (v int, w boolean DEFAULT ok(1))", 'Column "w"'),
    ("postgresql", "(v int, w date UNIQUE DEFAULT current_date)", 'Key "f_w_key"'),
    ("postgresql", "(v point)", 'Column "v" (point)'),
    ("postgresql", "(v varchar(2)[])", 'Column "v"'),
    ("postgresql", "(v int, w serial PRIMARY KEY) ; INSERT INTO f VALUES (0, 0, 1)", "may not read the sequence"),
    (
        "postgresql",
        "(v int, w serial PRIMARY KEY) ; INSERT INTO f VALUES (0, 0, 1) ; GRANT SELECT ON f_w_seq TO reader",
        "is behind",
    ),
    ("postgresql", "(v int PRIMARY KEY) ; REVOKE SELECT ON f FROM reader", "permission denied"),
    ("postgresql", "(v int, w serial PRIMARY KEY) ; REVOKE SELECT ON f FROM reader", "permission denied"),
    ("postgresql", f"{PARENT} ; (v int REFERENCES p) ; REVOKE SELECT ON p FROM reader", "permission denied"),
    ("mariadb", "(v int) ; CREATE TRIGGER t BEFORE INSERT ON f FOR EACH ROW SIGNAL SQLSTATE '45000'", "Triggers"),
    ("mariadb", "(v int) PARTITION BY RANGE (v) (PARTITION p VALUES LESS THAN (0))", "Partitions"),
    ("mariadb", "(v int, w tinyint AS (v * 200) STORED)", 'Column "w"'),
    ("mariadb", "(v int, w tinyint AUTO_INCREMENT PRIMARY KEY) AUTO_INCREMENT = 127", "run out"),
    ("mariadb", "(v bit(1))", 'Column "v"'),
    ("mariadb", "(v int) ENGINE = MEMORY", "MEMORY"),
    ("sqlite", "(v int) ; CREATE TRIGGER t BEFORE INSERT ON f BEGIN SELECT RAISE(ABORT, 'no');END", 'Trigger "t"'),
    ("sqlite", "CREATE VIRTUAL TABLE f USING fts5 (k, v)", "not an ordinary table"),
    (
        "duckdb",
        "CREATE TABLE g (i int) ; (v int) ; "
        "CREATE TRIGGER t AFTER INSERT ON f FOR EACH STATEMENT INSERT INTO g VALUES (1)",
        'Trigger "t"',
    ),
    ("duckdb", "(v text COLLATE nocase CHECK (v <> 'a'))", "Collations"),
    (
        "duckdb",
        "CREATE SEQUENCE s ; (v int, w int PRIMARY KEY DEFAULT nextval('s')) ; INSERT INTO f (v) VALUES (1) ; "
        "INSERT INTO f VALUES (0, 0, 2)",
        "is behind",
    ),
    ("mariadb", "(v enum('😀', '1', '2'))", 'Column "v"'),
    ("mariadb", "(v varchar(9) COLLATE utf8mb4_uca1400_as_cs UNIQUE)", "several levels"),
    ("mariadb", "(v int, a date DEFAULT '2024-01-01', b date DEFAULT '2020-01-01', PERIOD FOR p (a, b))", "period"),
    ("duckdb", "(v int[])", 'Column "v"'),
    ("duckdb", "(v text) ; CREATE UNIQUE INDEX i ON f (lower(v))", 'Index "i"'),
    (
        "duckdb",
        "CREATE SEQUENCE s ; (v int, w int PRIMARY KEY DEFAULT nextval('s')) ; INSERT INTO f VALUES (0, 0, 1)",
        "is behind",
    ),
    *(
        (kind, "CREATE TABLE g (k int, v int) ; CREATE VIEW f AS SELECT * FROM g", "not an ordinary")
        for kind in OWN_CASES
    ),
    *((kind, "(v int PRIMARY KEY, w int, FOREIGN KEY (k) REFERENCES f (v))", "its own table") for kind in OWN_CASES),
]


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
    values = COPIED[database.kind]
    columns = {"id": "int PRIMARY KEY"} | {f"c{at}": declared for at, declared in enumerate(values)}
    full = database.create(columns)
    empty = database.create(columns)
    database.execute(f"INSERT INTO {full} VALUES (1, {', '.join(values.values())})")
    database.execute(f"INSERT INTO {full} (id) VALUES (2)")
    command("profile", database.source, "--table", full, "--engine", engine, "-o", tmp_path / "p.xml")
    status, said, errors = command("fit", tmp_path / "p.xml", database.source, "--into", empty)
    assert status == FITS, said + errors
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
