"""A scripted workload by two users, read back from every source of usage."""

import json
import time
from datetime import UTC, datetime
from pathlib import Path

import pytest
import sqlalchemy as sa
from helpers import profiled

pytestmark = pytest.mark.usefixtures("password")

WORKLOAD = {
    "alice": [f"SELECT amount FROM sales WHERE name = 'SECRET{n}'" for n in range(5)]
    + ["select s.amount, r.name from sales s join regions r on r.id = s.region"] * 2,
    "bob": [f"select amount\n  from sales /* SECRET */ where name = 'SECRET{n}'" for n in range(2)]
    + ["SELECT * FROM sales WHERE id IN (4711, 4712)", "UPDATE sales SET amount = 4711 WHERE id = 2"]
    + ["SELECT name FROM regions", "SELECT name FROM sales_archive"],
}


def counts(items):
    return {item["value"]: item["count"] for item in items}


@pytest.fixture
def usage(server, command, tmp_path):
    """Runs the workload and two profiles, and gives a way to ask for the usage."""
    on_postgresql, users = server.url.startswith("postgresql"), ["alice", "bob"]
    server.execute(
        *(f"DROP TABLE IF EXISTS {name}" for name in ("sales", "regions", "sales_archive")),
        "CREATE TABLE sales (id INT, name TEXT, amount INT, region INT, unused INT)",
        "CREATE TABLE regions (id INT, name TEXT)",
        "CREATE TABLE sales_archive (name TEXT)",
        "INSERT INTO sales VALUES (1, 'a', 2, 3, 4), (2, 'b', 2, 3, 4)",
        *(f"DROP USER IF EXISTS {user}" for user in users),
        *(f"CREATE USER {user} {'PASSWORD' if on_postgresql else 'IDENTIFIED BY'} 'x'" for user in users),
        *(f"GRANT ALL ON {name} TO alice, bob" for name in ("sales", "regions", "sales_archive")),
    )
    if on_postgresql:
        server.execute(
            "CREATE EXTENSION IF NOT EXISTS pg_stat_statements",
            "GRANT pg_read_all_stats TO reader",
            *(f"ALTER USER {user} SET log_statement = 'all'" for user in (*users, "reader")),
            "SELECT pg_stat_statements_reset()",
        )
        logs = Path(server.execute("SHOW data_directory")[0][0], "log")
        for path in logs.iterdir():
            path.write_text("")
    else:
        logs = Path(server.execute("SELECT @@datadir")[0][0], f"{tmp_path.name}.log")
        server.execute(
            "GRANT SELECT ON performance_schema.* TO reader",
            "GRANT SELECT ON mysql.general_log TO reader",
            "TRUNCATE mysql.general_log",
            "TRUNCATE performance_schema.events_statements_summary_by_digest",
            f"SET GLOBAL log_output = 'TABLE,FILE', general_log_file = '{logs}', general_log = 1",
        )
    for user, statements in WORKLOAD.items():
        with sa.create_engine(
            server.admin.url.set(username=user, password="x"), poolclass=sa.NullPool
        ).begin() as session:
            for statement in statements:
                session.exec_driver_sql(statement)
    for engine in ("memory", "sql"):
        flags = (
            "--table",
            "public.sales" if on_postgresql else "test.sales",
            "--engine",
            engine,
            "-o",
            tmp_path / "p.xml",
            "--overwrite",
        )
        code, _, errors = command("profile", server.url, *flags)
        assert code == 0, errors

    def ask(*flags):
        code, out, errors = command("usage", tmp_path / "p.xml", "--json", *flags)
        assert code == 0, errors
        assert "SECRET" not in out and "4711" not in out
        return next(iter(json.loads(out).values()))

    ask.logs = logs
    yield ask
    server.execute("ALTER USER reader RESET log_statement" if on_postgresql else "SET GLOBAL general_log = 0")


def check(found, users=True):
    total = found["total"]
    assert list(counts(total["top"]).items()) == [
        ("SELECT amount FROM sales WHERE name = ?", 7),
        ("SELECT s.amount, r.name FROM sales AS s JOIN regions AS r ON r.id = s.region", 2),
        ("SELECT * FROM sales WHERE id IN (?)", 1),
        ("UPDATE sales SET amount = ? WHERE id = ?", 1),
    ]
    assert counts(total["users"]) == ({"alice": 7, "bob": 4} if users else {})
    assert counts(total["columns"]) == {"amount": 11, "name": 8, "region": 3, "id": 2, "unused": 1}
    assert (total["queries"], total["writes"], counts(total["joined"])) == (11, 1, {"regions": 2})
    assert found["own"] > 10 and not found["unparsed"]


def test_every_source_counts_the_workload(server, usage):
    on_postgresql = server.url.startswith("postgresql")
    check(totals := usage(), users=on_postgresql)
    assert "without times" in " ".join(totals["notes"])
    logs = (
        [["--log", p] for p in (usage.logs, *usage.logs.glob("*.csv"))]
        if on_postgresql
        else [["--general-log"], ["--log", usage.logs]]
    )
    for flags in logs:
        check(found := usage(*flags, "--days", 2))
        assert sum(day["queries"] for day in found["days"]) == 11
        assert usage(*flags, "--until", "2020-01-01")["total"]["queries"] == 0


def test_a_source_that_is_off_or_closed_says_how_to_enable_it(server, usage, command, tmp_path):
    if server.url.startswith("postgresql"):
        server.execute("REVOKE pg_read_all_stats FROM reader")
        assert "GRANT pg_read_all_stats" in usage()["notes"][0]
        server.execute("DROP EXTENSION pg_stat_statements")
        assert "CREATE EXTENSION" in command("usage", tmp_path / "p.xml")[2]
    else:
        server.execute(
            "REVOKE SELECT ON performance_schema.* FROM reader", "SET GLOBAL log_output = 'NONE', general_log = 0"
        )
        assert "GRANT SELECT ON performance_schema" in command("usage", tmp_path / "p.xml")[2]
        assert "general_log = 1" in command("usage", tmp_path / "p.xml", "--general-log")[2]


def test_freshness_and_size(database):
    began = time.time() - 2
    name = database.create({"c": "INT"}, [(1,)])
    storage = profiled(database.source, table=name).storage
    assert began <= datetime.fromisoformat(storage.changed).timestamp() <= datetime.now(UTC).timestamp()
    assert storage.size >= 4096
    if database.server:
        database.execute(f"CREATE VIEW {name}_view AS SELECT * FROM {name}")
        unknown = profiled(database.source, table=f"{name}_view").storage
        assert (unknown.changed, unknown.size) == ("", None)


def test_a_query_through_a_view_counts_for_its_table(server, usage):
    on_postgresql = server.url.startswith("postgresql")
    server.execute("CREATE VIEW big AS SELECT amount AS paid FROM sales WHERE region > 1", "GRANT ALL ON big TO bob")
    try:
        if not on_postgresql:
            server.execute("GRANT SHOW VIEW ON test.* TO reader")
        bob = sa.create_engine(server.admin.url.set(username="bob", password="x"), poolclass=sa.NullPool)
        with bob.begin() as session:
            session.exec_driver_sql("SELECT paid FROM big")
        found = usage(*([] if on_postgresql else ["--general-log"]))
    finally:
        server.execute("DROP VIEW big", *([] if on_postgresql else ["REVOKE SHOW VIEW ON test.* FROM reader"]))
    assert counts(found["through_views"]) == {"public.big" if on_postgresql else "test.big": 1}
    assert counts(found["total"]["top"])["SELECT paid FROM big"] == 1
