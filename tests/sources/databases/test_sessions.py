"""Real servers, through a user who may only SELECT."""

import sys
import threading
import time
from dataclasses import replace

import pytest
import sqlalchemy as sa
from helpers import profiled, values_of
from servers import PASSWORD, free_port

from workbench.catalog import credentials
from workbench.model.control import Cancellation, WorkbenchError
from workbench.model.report import Level
from workbench.model.results import Statistics
from workbench.profiles.length import LengthProfile
from workbench.profiles.null_ratio import NullRatioProfile
from workbench.sources import connect, login_from_text
from workbench.sources.base import Job
from workbench.workspace import profile_files
from workbench.workspace.plans import Wishes, plan_for
from workbench.workspace.run import run

pytestmark = pytest.mark.usefixtures("password")


def test_a_password_works_as_typed_and_appears_nowhere(server, tmp_path, command, monkeypatch):
    server.execute("CREATE TABLE secretless (c INT)")
    monkeypatch.delenv("WORKBENCH_PASSWORD")
    for typed, expected in ((PASSWORD, 0), (PASSWORD + "x", 2)):
        url = server.url.replace("reader@", f"reader:{typed}@")
        status, *printed = command("profile", url, "--table", "secretless", "-o", tmp_path / "p.xml", "--overwrite")
        assert status == expected
        assert "w%rd" not in "".join(printed) + (tmp_path / "p.xml").read_text(encoding="utf-8")
    assert profile_files.open_report(tmp_path / "p.xml").plan.source.location == server.url


def test_secrets_in_the_query_of_a_url_are_kept_apart():
    source = login_from_text("postgresql://db.invalid:5432/x?user=a@b&password=hunter2&sslmode=require")
    assert "hunter2" not in repr(source)
    assert source.source.location == "postgresql://db.invalid:5432/x?sslmode=require&user=a%40b"


def test_the_session_is_read_only_even_for_an_administrator(server):
    source = login_from_text(server.admin.url.render_as_string())
    with connect(source, Job()) as connection, pytest.raises(sa.exc.DBAPIError, match=r"(?i)read.only"):
        connection.session.connection.exec_driver_sql("CREATE TABLE forbidden (c INT)")


def test_an_unreachable_server_gets_a_plain_message(tmp_path, command):
    status, _, errors = command("profile", f"postgresql://u@127.0.0.1:{free_port()}/x", "-o", tmp_path / "p.xml")
    assert (status, errors.count("\n")) == (2, 1)
    assert "Could not connect" in errors


def test_a_forbidden_table_leaves_the_others_standing(postgresql, tmp_path, command):
    postgresql.execute("CREATE TABLE d1 (c INT)", "CREATE TABLE d2 AS SELECT 1 c", "REVOKE ALL ON d1 FROM reader")
    status, _, errors = command("profile", postgresql.url, "--table", "d1", "--table", "d2", "-o", tmp_path / "p.xml")
    assert (status, "permission denied" in errors) == (2, True)
    assert [table.rows for table in profile_files.open_report(tmp_path / "p.xml").tables] == [None, 1]


@pytest.mark.parametrize("engine", ["auto", "memory", "sql"])
def test_cancel_and_timeout_stop_the_query_on_the_server(server, engine):
    on_postgresql = server.url.startswith("postgresql")
    server.execute(
        f"CREATE OR REPLACE VIEW endless AS SELECT {'pg_sleep(600)::text' if on_postgresql else 'SLEEP(600)'} AS c"
    )
    sleeping = {
        True: "SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep'",
        False: "SELECT 1 FROM information_schema.processlist WHERE state = 'User sleep'",
    }[on_postgresql]

    def wait_until(expected):
        for _ in range(600):
            if bool(server.execute(sleeping)) == expected:
                return True
            time.sleep(0.05)
        return False

    plan = plan_for(
        credentials.remember(login_from_text(server.url, PASSWORD)), Wishes(tables=["endless"], engine=engine)
    )
    cancellation = Cancellation()
    threading.Thread(target=lambda: wait_until(True) and cancellation.cancel(), daemon=True).start()
    assert run(plan, cancellation).partial
    assert wait_until(False)
    with pytest.raises(WorkbenchError, match="timeout of 1 s"):
        raise WorkbenchError(str(run(replace(plan, timeout=1)).messages(Level.FAILED)))
    assert wait_until(False)


def plan_on(server, **wishes):
    return plan_for(credentials.remember(login_from_text(server.url, PASSWORD)), Wishes(**wishes))


def test_a_run_reads_one_snapshot_even_after_a_failed_query(server, monkeypatch):
    server.execute("CREATE TABLE moving (n INT, t TEXT)", "INSERT INTO moving VALUES (1, 'a')")

    def change_the_table_and_fail(self, engine, request, column):
        server.execute("INSERT INTO moving VALUES (2, 'b')")
        engine.relation.session.rows(sa.text("SELECT nonsense"))

    monkeypatch.setattr(NullRatioProfile, "run", change_the_table_and_fail)
    report = run(plan_on(server, tables=["moving"], engine="sql"))
    assert len(report.messages(Level.FAILED)) == 2
    assert (values_of(report.tables[0], "n"), values_of(report.tables[0], "t")) == ({"1": 1}, {"a": 1})


def test_a_lost_connection_is_said_once_and_finished_results_are_kept(server, monkeypatch):
    server.execute("CREATE TABLE fragile (n INT, t TEXT)", "INSERT INTO fragile VALUES (1, 'a')")

    def cut_the_line(self, engine, request, column):
        connection = engine.relation.session.driver_connection
        on_postgresql = server.url.startswith("postgresql")
        server.execute(
            f"SELECT pg_terminate_backend({connection.info.backend_pid}, 9000)"
            if on_postgresql
            else f"KILL {connection.thread_id()}"
        )
        engine.lengths(column.name, False, False)

    monkeypatch.setattr(LengthProfile, "run", cut_the_line)
    report = run(plan_on(server, tables=["fragile"], engine="sql"))
    assert [message.text.endswith("was lost.") for message in report.messages(Level.FAILED)] == [True]
    assert (report.partial, values_of(report.tables[0], "n")) == (True, {"1": 1})


def test_one_column_that_fails_in_the_shared_scan_leaves_the_others(postgresql):
    postgresql.execute("CREATE VIEW risky AS SELECT n, 1 / (n - 2) AS bad FROM generate_series(1, 3) n")
    table = profiled(postgresql.url, table="risky", engine="sql")
    assert [(m.column, "division by zero" in m.detail) for m in table.messages if m.level is Level.FAILED] == [
        ("bad", True)
    ]
    assert table.find(Statistics, "n").sum == "6"


def test_tables_come_with_row_estimates(database):
    name = database.create({"n": "INT"}, [(n,) for n in range(30)])
    database.execute(f"ANALYZE {'TABLE ' * database.like_mysql}{name}")
    with connect(login_from_text(database.source, PASSWORD), Job()) as connection:
        assert [entry.rows for entry in connection.tables() if entry.table.name == name] == [30]


def test_a_missing_driver_gives_its_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "pymysql", None)
    with pytest.raises(WorkbenchError, match="pip install PyMySQL"):
        profiled(f"mysql://u@127.0.0.1:{free_port()}/x")
