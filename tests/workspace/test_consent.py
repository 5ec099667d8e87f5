"""Someone else's file reaches no server and runs no SQL until the user agrees."""

import json
import socket
from dataclasses import replace

import pytest
from helpers import make_sqlite, write, written
from servers import PASSWORD

import workbench
from workbench.conditions import FoundIn
from workbench.formats import profile_xml, rules_file
from workbench.model.conditions import Link
from workbench.model.rules import Rule
from workbench.model.selection import Source, Superset, TableChoice, TableName


@pytest.fixture
def stranger(monkeypatch):
    """A server of our own that only notices whether anything connects to it."""
    monkeypatch.setenv("WORKBENCH_PASSWORD", "mine")
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        yield Source("url", f"postgresql://x@127.0.0.1:{server.getsockname()[1]}/x", "x", True)
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.fixture
def report(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    make_sqlite(tmp_path / "t.db", "id TEXT", [("1",), ("n/a",)])
    return workbench.profile("t.db").report


def saved(folder, report, **changes):
    (folder / "p.xml").write_bytes(written(profile_xml.write, replace(report, plan=replace(report.plan, **changes))))


def lookup(source=None, query=""):
    return FoundIn(("id",), Superset(TableChoice(TableName("t"), ("id",), query=query), source))


USES = ["again p.xml", "export p.xml --format defects -o d.xlsx", "fit p.xml t.db --into t"]


@pytest.mark.parametrize("line", [*USES, "usage p.xml"])
def test_a_profiles_server_is_shown_and_not_reached(report, stranger, command, tmp_path, line):
    saved(tmp_path, report, source=stranger)
    command("history", "--add", "p.xml")  # which is no consent
    status, _, errors = command(*line.split())
    assert (status, stranger.location in errors, "--trust" in errors) == (2, True, True)


@pytest.mark.parametrize("line", USES)
@pytest.mark.parametrize("where", ["query", "filter", "rule", "inclusion"])
def test_sql_is_shown_and_then_remembered(report, command, tmp_path, line, where):
    plan, sql = report.plan, "id = 1" if where == "filter" else "SELECT id FROM t"
    request = replace(
        plan.requests[0], id="In", profile="inclusion", columns=("id",), superset=lookup(query=sql).reference
    )
    changes = {
        "query": {"tables": (replace(plan.tables[0], query=sql),)},
        "filter": {"scope": replace(plan.scope, where=sql)},
        "rule": {"rules": (Rule(lookup(query=sql)),)},
        "inclusion": {"requests": (request,)},
    }
    saved(tmp_path, report, **changes[where])
    status, _, errors = command(*line.split())
    assert (status, sql in errors) == (2, True)
    assert command(*line.split(), "--trust")[0] == 0
    assert command("again", "p.xml")[0] == 0


@pytest.mark.parametrize("kind", ["postgresql", "mysql", "url"])
def test_a_server_is_not_taken_for_a_file(kind):
    for location in ("shop", "//host/share/t.csv", "sqlite://///host/share/t.db", "duckdb:///t.db?threads=1"):
        assert not Source(kind, location).is_local
    assert not Source("file", r"\\host\share\t.csv").is_local


def test_a_server_that_only_a_saved_link_names_is_not_reached(report, stranger, command, tmp_path):
    (table,) = report.tables
    finding = replace(table.findings[0], link=Link(lookup(replace(stranger, needs_password=False)), 1))
    saved(tmp_path, replace(report, tables=(replace(table, findings=(finding,)),)))
    status, _, errors = command("export", "p.xml", "--format", "defects", "-o", "d.xlsx")
    assert (status, stranger.location in errors) == (2, True)


def test_a_rules_file_needs_consent_too(report, stranger, command, tmp_path):
    (tmp_path / "r.json").write_bytes(rules_file.to_bytes([Rule(lookup(stranger))]))
    for line in ("check t.db --rules r.json", "profile t.db --rules r.json -o q.xml"):
        assert stranger.location in command(*line.split())[2]
    with pytest.raises(workbench.WorkbenchError, match="trust=True"):
        workbench.profile("t.db", rules="r.json")


def test_another_source_needs_no_consent_for_the_first(report, stranger, command, tmp_path):
    saved(tmp_path, report, source=stranger)
    assert command("again", "p.xml", "--source", "t.db")[0] == 0


def test_what_was_typed_or_trusted_goes_on(postgresql, command, tmp_path, monkeypatch):
    monkeypatch.setenv("WORKBENCH_PASSWORD", PASSWORD)
    monkeypatch.chdir(tmp_path)
    assert command("profile", postgresql.url, "--query", "SELECT 1 AS id", "--no-history", "-o", "p.xml")[0] == 0
    assert command("again", "p.xml")[0] == 0
    server = Source("url", postgresql.url, "postgres", True)
    (tmp_path / "r.json").write_bytes(rules_file.to_bytes([Rule(lookup(server, "SELECT 2 AS id"))]))
    write(tmp_path / "t.csv", "id\n2\n")
    assert [command("check", "t.csv", "--rules", "r.json", *flag)[0] for flag in ([], ["--trust"], [])] == [2, 0, 0]
    assert json.loads(command("status", "t")[1])["verdict"] == "passed"
