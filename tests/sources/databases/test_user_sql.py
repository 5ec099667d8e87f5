"""The user's SQL is read as its own database reads it, and stays inside our brackets."""

import random
import subprocess
import sys
from contextlib import suppress
from urllib.parse import quote

import pytest
from helpers import profiled, values_of, write
from servers import PASSWORD

from workbench import WorkbenchError
from workbench.sources import connect, login_from_text
from workbench.sources.base import Job
from workbench.sources.databases.user_sql import Syntax, checked, sorts_without_limit

pytestmark = pytest.mark.usefixtures("password")

COLUMNS = {"id": "INT", "a;b": "INT", "it's (": "INT", "t": "VARCHAR(20)"}
ROWS = [(1, 1, 1, "x';)"), (2, 2, 2, " :a:b\\:")]
EVERYWHERE = ["t = 'x'';)'", "id = 1; -- it's done; (", "id /* ; ) ' */ = 1", "id = 1 -- \\\r\n", "t NOT LIKE ' :a:b%'"]
LIKE_POSTGRESQL = [
    '"a;b" = 1 AND "it\'s (" = 1',
    "t = $$x';)$$",
    "t = $q$x';)$q$",
    r"t = E'x\';)'",
    "id /* /* ; */ ' ) */ = 1",
    r"t <> ' :a:b\:'",
    r"t <> '\' AND t LIKE '%;%'",
    "(ARRAY[id, 5])[1] = 1 AND t <> ';'",
]
FIRST_ROW_ONLY = {
    "sqlite": ["[a;b] = 1", "[it's (] = 1", "`a;b` = 1", r"t <> ' :a:b\:'", "id /* /* */ = 1"],
    "duckdb": LIKE_POSTGRESQL,
    "postgresql": [*LIKE_POSTGRESQL, "id # 1 = 0 AND t <> ';'"],
    "mariadb": ["`a;b` = 1", "`it's (` = 1", r"t = 'x\';)'", 't = "x\';)"', "id = 1 # it's; (", "id--1 = 2"],
}
FIRST_ROW_ONLY["mysql"] = FIRST_ROW_ONLY["mariadb"]


def test_whatever_the_database_quotes_may_hold_any_character(database):
    name = database.create(COLUMNS, ROWS)
    for where in EVERYWHERE + FIRST_ROW_ONLY[database.kind]:
        filtered = profiled(database.source, table=name, where=where, profiles="values")
        queried = profiled(database.source, query=f"SELECT id FROM {name} WHERE {where}", profiles="values")
        assert values_of(filtered, "id") == values_of(queried, "id") == {"1": 1}, where


def test_a_filter_on_a_file_is_read_as_duckdb_reads_it(tmp_path, engine):
    path = write(tmp_path / "t.csv", "id,a;b,it's (,t\n1,1,1,x';)\n2,2,2, :a:b\\:\n")
    for where in EVERYWHERE + LIKE_POSTGRESQL:
        assert values_of(profiled(path, where=where, engine=engine, profiles="values"), "id") == {"1": 1}, where


@pytest.mark.parametrize(
    ("dialect", "text"),
    [
        ("tsql", "[a'] = 1) DELETE FROM t SELECT (1 AS [']"),
        ("tsql", "[a]]'] = 1) DROP TABLE t SELECT (1 AS [']"),
        ("tsql", "1 = 1 /* /* */ ( */ ) DELETE FROM t /* /* */ ) */ SELECT (1"),
        ("tsql", "1 = 1 /* /* */"),
        ("sqlite", "[a'] = 1) UNION SELECT (1 AS [']"),
        ("sqlite", "1 /* /* */ ) OR (1 /* */"),
        ("mysql", "1 /*! ) UNION SELECT (1 */"),
        ("mysql", "1 /*M!100000 ) UNION SELECT (1 */"),
        ("mysql", "SELECT 1 ORDER /*!) x, (SELECT 1 ORDER */ BY 1"),
        ("mysql", "1 # (\n) OR (1 # )"),
        ("mysql", "1 --1) OR (1"),
        ("mysql", "1 --/**/ '\n) OR (1 -- '"),
        ("mysql", r"'\'' ) OR ( '\''"),
        ("postgres", "$$'$$ = '') OR ('' = $$'$$"),
        ("postgres", "t = E'a'\n'\\' = ') OR (t = ' -- '"),
        ("postgres", "true -- \r) OR (true"),
        ("postgres", "true {# ); COMMIT; SELECT (1 #}"),
        ("postgres", "SHOW x) OR (true"),
        ("duckdb", "a$$ = 1) OR (a$$ = 1"),
        ("spark", r"r'\' = '') OR ('' = r'\'"),
        ("hive", "`'` = 1) OR (`'` = 1"),
        ("oracle", "q'[']' = '') OR ('' = q'[']'"),
        ("unheard-of", r"'\'' ; DELETE FROM t; SELECT '\''"),
        ("unheard-of", "[a'] = 1; DELETE FROM t; SELECT [']"),
        ("postgres", "; -- nothing"),
    ],
)
def test_no_way_out_of_the_brackets_is_accepted(dialect, text):
    with pytest.raises(WorkbenchError, match="filter"):
        checked(text, "filter", Syntax(dialect))


@pytest.mark.parametrize(
    ("dialect", "text", "sent"),
    [
        ("tsql", "[a;b] = N'it''s' AND [x]](] = 1;", "[a;b] = N'it''s' AND [x]](] = 1"),
        ("tsql", ";SELECT 1 /* /* ; */ ' */ AS a", "SELECT 1 AS a"),
        ("spark", r"SELECT /*+ BROADCAST(t) */ r'\', `a;b`", r"SELECT /*+ BROADCAST(t) */ r'\', `a;b`"),
        ("spark", "SELECT /*+ ) ' */ 1", "SELECT 1"),
        ("postgres", "a\N{NO-BREAK SPACE}$$;$$", "a $$;$$"),
        ("unheard-of", "a = ';' -- why", "a = ';'"),
    ],
)
def test_what_is_sent(dialect, text, sent):
    assert checked(text, "query", Syntax(dialect)) == sent


def test_the_database_finds_one_value_in_whatever_is_accepted(database):
    """Each text tries to hide ") AS a, (" from us. If one did, the database would give two columns."""
    marks = [*"'\"`[]\\#\n\r e1-", "''", "\\'", "--", "-- ", "/*", "*/", "/*!", "/*+", "$$", "$a$", "E'", "1e'", "'a'"]
    dice = random.Random(1)
    widths = []
    database.create(COLUMNS)
    with connect(login_from_text(database.source, PASSWORD), Job()) as connection:
        session = connection.session
        for _ in range(6000):
            before, after = ("".join(dice.choices(marks, k=dice.randint(1, 4))) for _ in range(2))
            text = f"{dice.choice(['', '1 '])}{before}) AS a, ({dice.choice(['', '1 '])}{after}"
            with suppress(WorkbenchError):
                statement = f"SELECT ({checked(text, 'filter', session.dialect.syntax)}) AS b"
                with session.querying("It is no SQL."):
                    widths.append((len(session.connection.exec_driver_sql(statement).one()), text))
    assert len(widths) > 20
    assert [text for width, text in widths if width != 1] == []


@pytest.mark.parametrize(
    ("mode", "good", "bad"),
    [
        ("NO_BACKSLASH_ESCAPES", r"t <> '\' AND t LIKE '%;%'", r"t = '\') OR (1 -- '"),
        ("ANSI_QUOTES", '"a;b" = 1', r'(SELECT 1 AS "\")) OR ((1 -- ")'),
        ("MSSQL", "[it's (] = 1", "(SELECT 1 AS ['])) OR ((SELECT 1 AS ['])"),
    ],
)
@pytest.mark.parametrize("database", ["mariadb"], indirect=True)
def test_the_mode_of_a_mysql_server_is_followed(database, mode, good, bad):
    name = database.create(COLUMNS, ROWS)
    url = f"{database.source}?sql_mode={mode}"
    assert profiled(url, table=name, where=good).rows == 1
    with pytest.raises(WorkbenchError, match="do not match"):
        profiled(url, table=name, where=bad)


def test_a_backslash_is_plain_whatever_postgresql_is_set_to(postgresql):
    url = f"{postgresql.url}?options={quote('-c standard_conforming_strings=off')}"
    assert values_of(profiled(url, query=r"SELECT '\' AS c"), "c") == {"\\": 1}


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("SELECT a FROM t order\nby a", True),
        ("SELECT 'limit', `limit`, t.limit, (SELECT 1 LIMIT 1) FROM t ORDER BY offset", True),
        ("SELECT a FROM t ORDER BY a LIMIT 5", False),
        ("SELECT a FROM t ORDER BY a OFFSET 5 ROWS", False),
        ("SELECT 'order by' FROM t", False),
    ],
)
def test_an_order_without_a_limit_is_recognised(query, expected):
    assert sorts_without_limit(query, Syntax("mysql")) is expected


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_sqlglot_is_loaded_only_for_the_users_sql(database):
    database.create(COLUMNS, ROWS)
    script = "import sys, workbench; workbench.profile(sys.argv[1]); print('sqlglot' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script, database.source], text=True).strip() == "False"
