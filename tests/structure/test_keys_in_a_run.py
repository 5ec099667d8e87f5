"""What a run, and the run that repeats it, make of foreign keys."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from helpers import profiled
from servers import PASSWORD

import workbench
from workbench.model.codes import Code
from workbench.model.history import Tone
from workbench.workspace import profile_files
from workbench.workspace.history import recording
from workbench.workspace.history.naming import data_set_named
from workbench.workspace.run import run

pytestmark = pytest.mark.usefixtures("password")


def change(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def pets_in(path, declaration="", owners=40):
    """The 200 pets have 40 owners."""
    change(
        path,
        f"""CREATE TABLE owners (id INTEGER PRIMARY KEY); CREATE TABLE pets (id INT, owner_id INT {declaration});
        INSERT INTO owners VALUES {", ".join(f"({n})" for n in range(owners))};
        INSERT INTO pets VALUES {", ".join(f"({n}, {n % 40})" for n in range(200))};""",
    )
    return path


def orphans(report, name="pets"):
    table = report.tables[report.position_of(name)]
    return [(own.link.rows, own.is_fault) for own in table.findings if own.kind == "orphans"]


def related(path):
    return run(replace(workbench.profile(path, table="*").report.plan, relates=True))


def test_the_orphans_of_a_key_in_sqlite_are_a_fault(tmp_path):
    path = pets_in(tmp_path / "t.db", "REFERENCES owners", owners=30)
    assert orphans(workbench.profile(path, table="pets").report) == [(50, True)]
    assert Code.KEY_NOT_CHECKED in [own.code for own in profiled(path, table="pets", limit=10).messages]


def test_only_a_key_that_is_not_valid_is_counted_in_postgresql(postgresql, monkeypatch):
    monkeypatch.setenv("WORKBENCH_PASSWORD", PASSWORD)
    postgresql.execute(
        "CREATE TABLE nv_bills AS SELECT n AS id FROM generate_series(1, 20) n",
        "ALTER TABLE nv_bills ADD PRIMARY KEY (id)",
        "CREATE TABLE nv_paid (good int REFERENCES nv_bills, bill int)",
        "INSERT INTO nv_paid SELECT 1, n FROM generate_series(1, 23) n",
        "ALTER TABLE nv_paid ADD FOREIGN KEY (bill) REFERENCES nv_bills NOT VALID",
    )
    try:
        report = workbench.profile(postgresql.url, table="nv_paid").report
    finally:
        postgresql.execute("DROP TABLE nv_paid, nv_bills")
    assert [(own.child_columns, own.orphans) for own in report.relationships] == [(("bill",), 3)]
    assert orphans(report, "") == [(3, True)]


def test_a_view_is_neither_a_parent_nor_a_child(tmp_path):
    path = pets_in(tmp_path / "t.db")
    change(path, "CREATE VIEW owner AS SELECT id AS owner_id FROM owners; CREATE VIEW dogs AS SELECT * FROM pets")
    assert [(own.child.name, own.parent.name) for own in related(path).relationships] == [("pets", "owners")]


@pytest.mark.parametrize(
    ("owners", "left", "expected"), [(40, 30, (50, True)), (40, 5, (175, True)), (30, 30, (50, False))]
)
def test_a_likely_key_stays_so_and_new_orphans_are_a_fault(owners, left, expected, tmp_path):
    path = pets_in(tmp_path / "t.db", owners=owners)
    profile_files.save_run(related(path), tmp_path / "1.xml", False)
    change(path, f"DELETE FROM owners WHERE id >= {left}")
    workbench.again(tmp_path / "1.xml").save(tmp_path / "2.xml")
    assert orphans(workbench.again(tmp_path / "2.xml").report) == [expected]


def test_orphans_that_are_saved_later_reach_the_history(tmp_path):
    path = pets_in(tmp_path / "t.db", owners=39)
    change(path, "CREATE TABLE refunds (id INT)")
    first = workbench.profile(path, table="*").report
    recording.record(first, None, recording.Filing())
    tones = [data_set_named(name).standing.summary.tone for name in ("pets", "refunds")]
    assert tones == [Tone.PASS, Tone.WARNING]  # as the Tables page has it for one without rows
    recording.note_saved(replace(related(path), run_id=first.run_id, started=first.started), tmp_path / "1.xml")
    summary = data_set_named("pets").standing.summary
    assert (summary.faults, summary.tone) == (1, Tone.WARNING)


@pytest.mark.parametrize(
    ("name", "declaration", "is_found"),
    [("floor", "", True), ("reports_to", "", False), ("head_id", "", False), ("floor", "REFERENCES staff", False)],
)
def test_an_empty_reference_is_not_filled_in(name, declaration, is_found, tmp_path):
    rows = ", ".join(f"({n}, {1 + n % 6}, {1 + n % 3 if n > 3 else 'NULL'})" for n in range(1, 31))
    table = f"staff (id INTEGER PRIMARY KEY, site_id INT, {name} INT {declaration})"
    change(tmp_path / "t.db", f"CREATE TABLE {table}; INSERT INTO staff VALUES {rows}")
    assert ("blank-in-group" in [own.kind for own in profiled(tmp_path / "t.db").findings]) == is_found
