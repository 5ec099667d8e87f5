"""Hiding follows lineage into views, and personal columns that turn up later are hidden too."""

import json
import sqlite3
from contextlib import closing

import pytest
from helpers import profiled

import workbench
from workbench.model.plan import Hiding
from workbench.workspace.hiding import hidden
from workbench.workspace.lookalikes import warnings_about


def change(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


@pytest.fixture
def clinic(tmp_path):
    rows = ", ".join(f"({n}, 'Vortigern{n}', {777000 + n}, 'Oslo')" for n in range(20))
    change(
        tmp_path / "clinic.db",
        f"""CREATE TABLE staff (id INT, full_name TEXT, salary INT, city TEXT); INSERT INTO staff VALUES {rows};
        CREATE VIEW pay AS SELECT id, salary AS amount, 'x>' || full_name AS p, city FROM staff;
        CREATE VIEW top AS SELECT amount AS most, city FROM pay WHERE p <> '';""",
    )
    return tmp_path / "clinic.db"


def shown(report):
    return [secret for secret in ("Vortigern", "777019", "Oslo") if secret in repr(report.tables)]


def test_what_comes_from_a_hidden_column_is_hidden_in_a_run_and_in_an_export(clinic):
    whole = workbench.profile(clinic, table="*").report
    marked = {str(table.table): [own.name for own in table.columns if own.personal] for table in whole.tables}
    assert marked == {"staff": ["full_name", "salary"], "pay": ["amount", "p"], "top": ["most"]}
    assert shown(whole) == ["Vortigern", "777019", "Oslo"]
    exported = hidden(whole, Hiding(columns=("salary",)))
    assert (exported.hiding.columns, shown(exported)) == (("salary", "amount", "most"), ["Vortigern", "Oslo"])
    assert shown(workbench.profile(clinic, table="*", hide_columns="full_name").report) == ["777019", "Oslo"]


@pytest.mark.parametrize("table", ["*", "pay"])
def test_the_personal_columns_of_views_are_hidden(clinic, table):
    assert shown(workbench.profile(clinic, table=table, hide_personal=True).report) == ["Oslo"]


def test_the_warning_about_a_copy_names_both_tables(clinic):
    change(clinic, "CREATE TABLE old AS SELECT full_name AS who FROM staff")
    report = workbench.profile(clinic, table="*").report
    assert warnings_about(report, Hiding(columns=("full_name",))) == [
        "old.who: It holds the same values as the hidden column staff.full_name, and they are shown. Hide it as well."
    ]


def test_a_later_run_hides_new_personal_columns(clinic, command, tmp_path):
    command("profile", clinic, "--table", "*", "--hide-personal", "-o", tmp_path / "1.xml")
    change(
        clinic,
        """CREATE TABLE leads (cell_phone TEXT); INSERT INTO leads VALUES ('+44 7700 900123');
        ALTER TABLE staff ADD COLUMN c9 TEXT; UPDATE staff SET c9 = 'secret' || id || '@example.org';""",
    )
    done = command("again", tmp_path / "1.xml", "-o", tmp_path / "2.xml")
    saved = (tmp_path / "2.xml").read_text("utf-8")
    assert '"cell_phone"' in done[1] and "Oslo" in saved
    assert "900123" not in saved + done[1] and "@example.org" not in saved + done[1]


@pytest.mark.parametrize("engine", ["memory", "sql"])
def test_lists_free_text_and_a_persons_address_on_the_net_are_personal(engine, tmp_path):
    import pyarrow as pa
    import pyarrow.parquet as pq

    numbers = range(20)
    personal = {
        "ni_number": [f"AB{123400 + n}C" for n in numbers],
        "alt_phones": [["555 0100"] for _ in numbers],
        "ip": [f"10.1.{n}.7" for n in numbers],
        "notes": [f"call on a{n}@example.org." if n % 4 == 0 else None for n in numbers],
        "extra": [{"to": f"a{n}@example.org"} for n in numbers],
    }
    others = {
        "phones": [n % 5 for n in numbers],
        "picture": [f"see logo{n}@2x.png" for n in numbers],
        "origin": [f"git@git.example.org:team/{n}" for n in numbers],
        "settings": [json.dumps({"n": n}) for n in numbers],
    }
    pq.write_table(pa.table(personal | others), tmp_path / "owners.parquet")
    table = profiled(tmp_path / "owners.parquet", engine=engine)
    assert [own.name for own in table.columns if own.personal] == list(personal)
