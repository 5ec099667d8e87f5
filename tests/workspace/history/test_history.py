import json
import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest
from helpers import KILLED, make_sqlite, weekly_feed, write

import workbench
from workbench.catalog import data_sets as stored_data_sets
from workbench.catalog import runs as stored_runs
from workbench.catalog.store import catalog
from workbench.changes.rule_record import rules_grid
from workbench.model.views import display
from workbench.workspace.history import timeline


def data_sets():
    return {found.name: found for found in timeline.all_data_sets()[0]}


def line_of(name):
    with catalog() as store:
        return timeline.timeline_of(store, stored_data_sets.named(store, name))


@pytest.fixture
def weeks(command, tmp_path):
    paths, rules = weekly_feed(tmp_path)
    codes = [command("profile", p, "--rules", rules, "-o", tmp_path / f"{n}.xml")[0] for n, p in enumerate(paths, 1)]
    assert codes == [0, 0, 0, 1, 1]
    return paths


def test_the_history_shows_when_a_fault_began_and_comparison_names_it_first(weeks, command, tmp_path):
    assert {name: found.runs for name, found in data_sets().items()} == {"orders": 5}
    summary, rules = rules_grid(line := line_of("orders"))
    assert summary.startswith("1 of 2 failing")
    assert display(rules.rows[0][1]) == "passed passed passed failed failed"
    assert rules.rows[0][2].startswith(f"Failing since {weeks[3].name}")
    rows, _, nulls, *_ = timeline.trends(line, line.columns[0])
    assert (line.columns[0], rows.values) == ("email", (1007, 1014, 1021, 1028, 1035))
    assert nulls.values == (0, 0, 0, 343 / 1028, 345 / 1035)
    assert command("compare", tmp_path / "4.xml")[1].splitlines()[1] == "email went from 0% to 33.4% null. [serious]"
    assert "email went" not in command("compare", tmp_path / "5.xml")[1]
    assert command("history", "orders", "--pin", line.runs[-1].id)[0] == 0
    assert command("compare", tmp_path / "5.xml")[1].splitlines()[1] == "email went from 0% to 33.3% null. [serious]"


def test_status(weeks, command, tmp_path):
    code, out, _ = command("status", "ORDERS", "--date-column", "DAY")
    found = json.loads(out)
    assert (code, found["verdict"], found["rows"], found["last_changed"]) == (1, "failed", 1035, "2026-03-29")
    assert (found["size_in_bytes"], found["not_passing"][0]["rows"]) == (weeks[4].stat().st_size, 345)
    assert [command("status", name)[0] for name in (weeks[0], tmp_path / "1.xml", "nothing")] == [0, 1, 2]
    assert command("status", weeks[0], "--max-age", 0)[0] == 2


def test_again_takes_the_newest_file_and_a_run_that_fails_is_the_latest_verdict(command, tmp_path):
    paths, rules = weekly_feed(tmp_path, 4)
    os.utime(paths[0], (time.time() - 7200,) * 2)
    command("profile", paths[0], "--rules", rules, "--key", "id", "-o", tmp_path / "first.xml")
    code, out, _ = command("again", tmp_path / "first.xml", "--newest", tmp_path / "orders_*.csv")
    assert code == 1 and "  email went from 0% to 33.4% null." in out
    assert command("again", tmp_path / "first.xml")[0] == 0
    command("profile", paths[3], "-o", tmp_path / "a look.xml")
    assert command("status", "orders")[0] == command("status", paths[3])[0] == 1
    assert [command("status", paths[0], "--max-data-age", hours)[0] for hours in (1, 3)] == [2, 0]
    paths[0].unlink()
    assert command("again", tmp_path / "first.xml")[0] == 2
    code, out, _ = command("status", "orders")
    assert code == 2 and "no file" in json.loads(out)["problem"]
    assert (data_sets()["orders"].runs, len(list(tmp_path.glob("*.xml")))) == (5, 4)


def test_what_is_one_data_set(command, tmp_path):
    def profile(path, *flags):
        assert command("profile", path, *flags, "-o", tmp_path / "out.xml", "--overwrite")[0] == 0

    for name, text in {
        "s1.csv": "a,b\n1,2",
        "s2.csv": "a,b\n3,4",
        "s3.csv": "x,y\n1,2",
        "other.csv": "a,b\n1,2",
    }.items():
        profile(write(tmp_path / name, text))
    profile(tmp_path / "s1.csv", "--where", "a > 0")
    profile(tmp_path / "s1.csv", "--no-history")
    profile(write(tmp_path / "late.csv", "a,b\n5,6"), "--data-set", "S")
    profile(make_sqlite(tmp_path / "d.sqlite", "a", [(1,)], "s"))
    counts = {name: found.runs for name, found in data_sets().items()}
    assert counts == {"s": 3, "s (s3.csv)": 1, "other": 1, "s (filtered)": 1, "s (d.sqlite)": 1}


def test_adding_a_file_twice_records_it_once(weeks, command, tmp_path, monkeypatch, corpus):
    monkeypatch.setenv("WORKBENCH_HOME", str(tmp_path / "elsewhere"))
    for path in [tmp_path / "1.xml", tmp_path / "2.xml", corpus / "ssis/aw-customers.xml"] * 2:
        assert command("history", "--add", path)[0] == 0
    assert sorted(found.runs for found in data_sets().values()) == [1, 2]
    assert (
        timeline.stored_report(line_of("orders").runs[0].id).tables
        == workbench.open_profile(tmp_path / "2.xml").report.tables
    )
    assert "neither a profile" in command("history", "--add", tmp_path / "rules.json")[2]


def test_great_expectations_results_join_the_same_strips(command, corpus):
    folder = corpus / "rules"
    command("check", folder / "taxi_fail.csv", "--rules", folder / "gx_suite.json", "--data-set", "taxi")
    command("history", "taxi", "--add", folder / "gx_result_pass.json", "--add", folder / "gx_result_fail.json")
    _, rules = rules_grid(line := line_of("taxi"))
    assert len(rules.rows) == 9 and all(mark.verdict for row in rules.rows for mark in row[1].marks)
    assert all(sum("expect_" in mark.description for mark in row[1].marks) == 2 for row in rules.rows)
    failing = [
        {(o.gist, o.failing, o.considered) for o in run.summary.outcomes if o.verdict == "failed"} for run in line.runs
    ]
    assert sorted(map(len, failing)) == [0, 4, 4] and len({frozenset(found) for found in failing}) == 2


def stored_text(home):
    with catalog() as store:
        reports = [
            stored_runs.report(store, run.id)
            for found in stored_data_sets.listed(store)
            for run in stored_runs.listed(store, found.id)
        ]
    return repr(reports) + (home / "catalog.sqlite").read_bytes().decode("latin-1")


def test_hidden_values_are_not_stored_and_deleted_runs_leave_none(command, tmp_path, home):
    data = write(tmp_path / "t.csv", "name,amount\n" + "MARKER,987654\n" * 20)
    rule = {"check": {"test": "one-of", "columns": ["name"], "values": ["MARKER"]}}
    rules = write(tmp_path / "r.json", json.dumps({"format": "workbench-rules", "version": 1, "rules": [rule]}))
    flags = "--rules", rules, "--where", "name = 'MARKER'", "-o", tmp_path / "o.xml", "--overwrite"
    command("profile", data, *flags, "--hide-values")
    assert "MARKER" not in stored_text(home) and "987654" not in stored_text(home)
    assert timeline.trends(line_of("t (filtered)"), "amount")[-1].values == (None,)
    command("profile", data, *flags, "--data-set", "open")
    assert "MARKER" in stored_text(home)
    command("history", "open", "--delete", line_of("open").runs[0].id)
    assert "MARKER" not in stored_text(home) and list(data_sets()) == ["t (filtered)"]


WRITER = """
import os, sys, pathlib, dataclasses, itertools, uuid
from workbench.workspace import profile_files
from workbench.workspace.history import recording
from workbench.catalog import runs
path, mode = pathlib.Path(sys.argv[1]), sys.argv[2]
report = profile_files.open_report(path)
def die(*_):
    os.kill(os.getpid(), 9)
if mode == "in the file":
    os.fsync = die
if mode == "in the store":
    add = runs.add
    runs.add = lambda store, *given: (store.execute("PRAGMA cache_size = 1"), add(store, *given), die())
for _ in range(15) if mode == "15" else itertools.count():
    report = dataclasses.replace(report, run_id=uuid.uuid4().hex)
    profile_files.save_report(report, path, overwrite=True)
    recording.record(report, path, recording.Filing())
    print(flush=True)
"""


@pytest.fixture
def saved(command, tmp_path):
    command("profile", weekly_feed(tmp_path, 1)[0][0], "-o", tmp_path / "p.xml")
    return tmp_path / "p.xml"


def test_three_programs_record_at_once(saved):
    writers = [
        subprocess.Popen([sys.executable, "-c", WRITER, saved, "15"], stdout=subprocess.DEVNULL) for _ in range(3)
    ]
    while any(writer.poll() is None for writer in writers):
        assert list(data_sets()) == ["orders"]
    assert ([writer.returncode for writer in writers], data_sets()["orders"].runs) == ([0, 0, 0], 46)


@pytest.mark.parametrize("moment", ["in the file", "in the store", "at any time"])
def test_a_killed_save_loses_nothing(saved, home, moment):
    before = workbench.open_profile(saved).report.tables
    with subprocess.Popen([sys.executable, "-c", WRITER, saved, moment], stdout=subprocess.PIPE) as writer:
        finished = sum(bool(writer.stdout.readline()) for _ in range(5))
        if finished:
            os.kill(writer.pid, 9)
        finished += len(writer.stdout.readlines())
    assert writer.returncode == KILLED and workbench.open_profile(saved).report.tables == before
    runs = line_of("orders").runs
    assert 1 + finished <= len(runs) <= 1 + finished + bool(finished)
    assert all(timeline.stored_report(run.id).tables == before for run in runs)
    with closing(sqlite3.connect(home / "catalog.sqlite")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_a_newer_catalog_is_left_alone_and_stops_no_run(saved, command, home, tmp_path):
    with closing(sqlite3.connect(home / "catalog.sqlite")) as database:
        database.execute("PRAGMA user_version = 99")
    before = (home / "catalog.sqlite").read_bytes()
    assert "newer release" in command("status", "orders")[2]
    for arguments in (["profile", next(tmp_path.glob("*.csv")), "-o", tmp_path / "b.xml"], ["again", saved]):
        code, _, errors = command(*arguments)
        assert code == 0 and "not in the history" in errors
    assert (home / "catalog.sqlite").read_bytes() == before


def test_a_damaged_catalog_is_set_aside_and_stops_no_run(saved, command, home):
    (home / "catalog.sqlite").write_text("not a database at all")
    code, _, errors = command("again", saved)
    (kept,) = home.glob("catalog.sqlite.damaged-*")
    assert (code, kept.name in errors, kept.read_text()) == (0, True, "not a database at all")
