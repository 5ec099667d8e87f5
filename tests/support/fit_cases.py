"""Target tables, and rows to try in them, for the tests of "Will it fit?"."""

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
