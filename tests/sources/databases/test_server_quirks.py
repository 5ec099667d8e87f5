"""What PostgreSQL, MariaDB and MySQL each do in a way of their own."""

import numpy as np
import pytest
from helpers import profiled, values_of

from workbench import WorkbenchError
from workbench.model.results import Statistics

pytestmark = pytest.mark.usefixtures("password")

like_mysql = pytest.mark.parametrize("server", ["mariadb", "mysql"], indirect=True)


@like_mysql
def test_a_float_keeps_all_its_digits(server, engine):
    server.execute(
        "DROP TABLE IF EXISTS singles",
        "CREATE TABLE singles (f FLOAT, fixed FLOAT(9,2))",
        "INSERT INTO singles VALUES (12345.67, 0.1), (12345.68, 0.1), (12345.69, 12345.67), (16777215, NULL)",
    )
    for rows in ({"table": "singles"}, {"query": "SELECT * FROM singles"}):
        table = profiled(server.url, engine=engine, **rows)
        assert set(map(float, values_of(table, "f"))) == {12345.67, 12345.68, 12345.69, 16777215}
        assert float(table.find(Statistics, "f").maximum) == 16777215
        assert values_of(table, "fixed") == {"0.1": 2, "12345.67": 1}


@like_mysql
def test_a_float_of_any_size_is_spelled_as_on_other_databases(server, engine):
    drawn = np.random.default_rng(1).integers(0, 0x7F000000, 12, np.uint32).view(np.float32)
    singles = [*drawn, *-drawn[:3], np.float32(0), np.finfo(np.float32).max, np.finfo(np.float32).min]
    server.execute(
        "DROP TABLE IF EXISTS any_singles",
        "CREATE TABLE any_singles (f FLOAT)",
        f"INSERT INTO any_singles VALUES {', '.join(f'({float(single):.17e})' for single in singles)}",
    )
    table = profiled(server.url, table="any_singles", engine=engine)
    assert set(map(float, values_of(table, "f"))) == {float(str(single)) for single in singles}


def test_the_engines_agree_on_what_mysqls_own_types_are(mysql):
    mysql.execute(
        "CREATE TABLE own_types (j JSON, u BIGINT UNSIGNED, v VECTOR(1))",
        f"INSERT INTO own_types VALUES ('3', {2**64 - 1}, STRING_TO_VECTOR('[1]')), ('null', 0, NULL)",
    )
    for rows in ({"table": "own_types"}, {"query": "SELECT * FROM own_types"}):
        memory, sql = (profiled(mysql.url, engine=engine, **rows) for engine in ("memory", "sql"))
        assert [column.kind for column in memory.columns] == ["nested", "integer", "binary"]
        assert (memory.columns, memory.all(Statistics)) == (sql.columns, sql.all(Statistics))


def test_a_first_login_to_mysql_works_without_tls(mysql):
    """The server then wants the password encrypted with its RSA key."""
    mysql.execute("FLUSH PRIVILEGES")  # which empties its cache of logins
    assert profiled(f"{mysql.url}?ssl=false", query="SELECT 1 AS c").rows == 1


def test_a_materialized_view(postgresql, engine):
    postgresql.execute("CREATE MATERIALIZED VIEW IF NOT EXISTS stored AS SELECT generate_series(1, 3) AS n")
    table = profiled(postgresql.url, table="stored", engine=engine)
    assert (table.columns[0].type_name, table.find(Statistics, "n").sum) == ("integer", "6")


@pytest.mark.parametrize(
    "query",
    [
        "select * from ranked order by id desc",
        "SELECT * FROM ranked ORDER BY id DESC LIMIT 8;",
        "(SELECT * FROM ranked ORDER BY id DESC)",
        "SELECT id, 'limit 1' AS note FROM ranked ORDER BY id DESC -- no limit",
        "WITH few AS (SELECT * FROM ranked LIMIT 50) SELECT * FROM few ORDER BY id DESC",
        "SELECT * FROM ranked UNION SELECT 0 ORDER BY id DESC",
    ],
)
def test_a_limit_follows_the_order_of_a_query(server, query):
    server.execute(
        "DROP TABLE IF EXISTS ranked",
        "CREATE TABLE ranked (id INT PRIMARY KEY)",
        f"INSERT INTO ranked VALUES {', '.join(f'({n})' for n in range(1, 10))}",
    )
    assert set(values_of(profiled(server.url, query=query, limit=3), "id")) == {"9", "8", "7"}
    assert set(values_of(profiled(server.url, query=query, where="id <> 8", limit=2, offset=1), "id")) == {"7", "6"}


@pytest.mark.parametrize("options", [{}, {"engine": "sql"}, {"limit": 5}])
def test_a_grant_on_one_postgresql_column(postgresql, options):
    postgresql.execute(
        "DROP TABLE IF EXISTS guarded",
        "CREATE TABLE guarded (secret INT PRIMARY KEY, a INT)",
        "INSERT INTO guarded VALUES (1, 5), (2, 6)",
        "REVOKE ALL ON guarded FROM reader",
        "GRANT SELECT (a) ON guarded TO reader",
    )
    assert values_of(profiled(postgresql.url, table="guarded", columns="a", **options), "a") == {"5": 1, "6": 1}
    with pytest.raises(WorkbenchError, match="permission denied"):
        profiled(postgresql.url, table="guarded", **options)


def test_a_comment_may_follow_the_semicolon(server):
    for ending in ("; -- note", " ;\n/* a; note */\n-- it's more"):
        assert values_of(profiled(server.url, query=f"SELECT 'a; -- b' AS c{ending}"), "c") == {"a; -- b": 1}
    with pytest.raises(WorkbenchError, match="semicolon"):
        profiled(server.url, query="SELECT 1 AS c; -- note\nSELECT 2")


def test_a_query_with_a_name_twice_says_to_rename_one(server, engine):
    with pytest.raises(WorkbenchError, match=r'column called "id"\. Rename one'):
        profiled(server.url, query="SELECT 1 AS id, 2 AS id", engine=engine)
