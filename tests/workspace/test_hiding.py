import io
import json
import re
import sqlite3
import zipfile
from contextlib import closing

import pytest
from helpers import make_sqlite, write
from pypdf import PdfReader

import workbench
from workbench.catalog import data_sets as stored_data_sets
from workbench.catalog import runs as stored_runs
from workbench.catalog.store import catalog
from workbench.model.plan import Hiding
from workbench.workspace.hiding import hidden

FORMATS = {"html": "html", "pdf": "pdf", "xlsx": "xlsx", "ddl": "sql", "xml": "xml", "ssis": "xml", "json": "json"}
FORMATS |= {"datahub": "json", "svg": "", "defects": "xlsx"}
MARKERS = ("zebra", "773415", "1931-")
SECRET = "name,pay,born"


def delivery(path, week, header="id,name,pay,born,team"):
    rows = [f"{n},zebra{week}{'abc'[n % 3]},773415{n % 7}.5,1931-0{n % 9 + 1}-11,okapi{n % 3}" for n in range(90)]
    odd = [
        rows[0],
        "91, zebraX ,773415999999.5,1931-01-01,okapi1",
        "92,ZEBRA1A,1,,okapi0",
        "93,zebra,too,many,fields,here",
    ]
    return write(path, "\n".join([header, *rows[:50], odd[3], *rows[50:], *odd[:3]]) + "\n")


def everything_in(path):
    if path.is_dir():
        return "".join(file.name + everything_in(file) for file in path.iterdir())
    content = path.read_bytes()
    if content.startswith(b"%PDF"):
        return "".join(page.extract_text() for page in PdfReader(path).pages)
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as book:
            return "".join(book.read(name).decode() for name in book.namelist() if "theme" not in name)
    return content.decode(errors="replace")


def leaks(text, run_id):
    return [marker for marker in MARKERS if marker in text.replace(run_id, "").lower()]


@pytest.fixture
def rules(tmp_path):
    checks = [
        {"test": "one-of", "columns": ["NAME"], "values": ["zebra1a"]},
        {"test": "statistic", "columns": ["pay"], "values": ["maximum"], "high": "7734159"},
        {"test": "between", "columns": ["born"], "low": "1931-02-01"},
        {"test": "one-of", "columns": ["team"], "values": ["okapi0"]},
    ]
    content = {"format": "workbench-rules", "version": 1, "rules": [{"check": check} for check in checks]}
    return write(tmp_path / "rules.json", json.dumps(content))


@pytest.mark.parametrize("flags", [(), ("--hide-values",), ("--hide-columns", SECRET)])
def test_hiding_at_export_keeps_markers_out_of_every_format(qapp, command, tmp_path, rules, flags):
    saved = tmp_path / "p.xml"
    for week, header in ((0, "id,Name_,pay,born,team"), (1, "id,name,pay,born,team")):
        data = delivery(tmp_path / f"staff{week}.csv", week, header)
        command("profile", data, "-o", saved, "--overwrite", "--rules", rules, "--data-set", "staff")
    run_id = workbench.open_profile(saved).report.run_id
    for name, suffix in FORMATS.items():
        output = tmp_path / f"{name}.{suffix}"
        extra = ["--with-history"] * (name == "datahub")
        assert command("export", saved, "--format", name, "-o", output, *flags, *extra)[0] == 0
        found = everything_in(output)
        if name == "svg":  # whose coordinates could spell a number
            assert ("zebra" in found) == (not flags)
        else:
            assert bool(leaks(found, run_id)) == (not flags), name
        assert ("okapi" in found) == ("--hide-values" not in flags) or name == "ddl", name


@pytest.mark.parametrize("flags", [("--hide-values",), ("--hide-columns", "NAME", "--hide-columns", "Pay,born")])
def test_hiding_in_the_run_keeps_markers_out_of_the_file_the_history_and_the_log(command, tmp_path, home, rules, flags):
    data, saved = delivery(tmp_path / "staff.csv", 1), tmp_path / "p.xml"
    printed = command("profile", data, "-o", saved, "--rules", rules, *flags)
    report = workbench.open_profile(saved).report
    with closing(sqlite3.connect(home / "catalog.sqlite")) as store:
        history = "".join(store.iterdump())
    from workbench.workspace.history.timeline import stored_report, timeline_for

    stored = repr(stored_report(timeline_for(report, 0).own))
    readable = [printed[1], printed[2], everything_in(saved), stored, everything_in(home / "workbench.log")]
    assert not leaks("".join(readable).replace(str(tmp_path), ""), report.run_id)
    assert "zebra" not in history
    assert len(report.plan.rules) == (flags[0] == "--hide-columns")


def test_hiding_afterwards_equals_hiding_in_the_run(tmp_path, rules):
    data = delivery(tmp_path / "staff.csv", 1)
    whole, chosen = (workbench.profile(data, rules=rules, hide_columns=names).report for names in ((), ["name", "pay"]))
    later = hidden(whole, Hiding(columns=("name", "pay")))
    assert (later.tables, later.plan) == (chosen.tables, chosen.plan)


def test_a_misspelt_column_to_hide_stops_the_work(command, tmp_path):
    data, saved = delivery(tmp_path / "staff.csv", 1), tmp_path / "p.xml"
    assert 'Did you mean "name"' in command("profile", data, "-o", saved, "--hide-columns", "nmae")[2]
    command("profile", data, "-o", saved)
    assert command("export", saved, "--format", "html", "-o", tmp_path / "r.html", "--hide-columns", "nmae")[0] == 2
    assert not (tmp_path / "r.html").exists()


def test_a_hidden_column_that_is_renamed_stops_the_next_run(command, tmp_path):
    command("profile", delivery(tmp_path / "staff.csv", 1), "-o", tmp_path / "p.xml", "--hide-columns", "name")
    delivery(tmp_path / "staff.csv", 2, "id,surname,pay,born,team")
    status, _, problem = command("again", tmp_path / "p.xml", "-o", tmp_path / "q.xml")
    assert (status, (tmp_path / "q.xml").exists()) == (2, False)
    assert '"name" are to be hidden' in problem


def stored_text(*paths):
    with catalog() as store:
        reports = [
            stored_runs.report(store, run.id)
            for own in stored_data_sets.listed(store)
            for run in stored_runs.listed(store, own.id)
        ]
    return repr(reports) + "".join(path.read_text("utf-8") for path in paths)


def test_a_hidden_column_that_is_renamed_in_one_of_several_tables_stops_that_table(tmp_path, command):
    for table in "ab":
        data = make_sqlite(tmp_path / "t.db", "id INTEGER, email TEXT", [(1, f"SECRET{table}")], table)
    assert command("profile", data, "--hide-columns", "email", "-o", tmp_path / "p.xml")[0] == 0
    with closing(sqlite3.connect(data)) as database:
        database.execute("ALTER TABLE b RENAME email TO contact")
    for earlier, later in (("p.xml", "q.xml"), ("q.xml", "r.xml")):
        status, _, errors = command("again", tmp_path / earlier, "-o", tmp_path / later)
        assert (status, "In case it was renamed" in errors) == (2, True)
        assert "SECRET" not in stored_text(tmp_path / later)


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("id,ssn,SSN,ssn\n1,SECRET1,SECRET2,SECRET3\n2,SECRET4,SECRET5,SECRET6\n", ["--hide-columns", "ssn"]),
        ("id,ssn\n1,SECRET1\n2,SECRET2\n", ["--hide-columns", "code", "--rename", "ssn=code"]),
        ("id,ssn\n1,SECRET1\n2,SECRET2,x,y\n3,SECRET3\n4,SECRET4\n\nSource: SECRET\n", ["--columns", "id"]),
        ("id;ssn\n1;SECRET \xe9\n2;SECRET\n", ["--columns", "id"]),
        ("id,ssn\n1,1.50\n2,1.5\n3,x\n".replace("1.5", "7654321.5"), ["--columns", "id"]),
    ],
)
@pytest.mark.parametrize("with_rules", [False, True])
def test_values_that_were_left_out_are_nowhere(tmp_path, command, text, flags, with_rules):
    rules = {"version": 1, "rules": [{"check": {"test": "unique", "columns": ["id"]}}]}
    flags = [*flags, "--rules", write(tmp_path / "r.json", json.dumps(rules))] if with_rules else flags
    command("profile", write(tmp_path / "t.csv", text, "cp1252"), *flags, "-o", tmp_path / "p.xml")
    assert not re.search("SECRET|7654321", stored_text(tmp_path / "p.xml"))


@pytest.mark.parametrize(
    "text", ["Ann Lee,Oslo\nBo Ray,Bergen\nCy Fox,Bodo\n", "Ann Lee,pending\nBo Ray,500\nCy Fox,700\n"]
)
def test_a_row_that_may_be_data_is_not_kept_as_names(tmp_path, command, text):
    data = write(tmp_path / "t.csv", text)
    status, _, errors = command("profile", data, "--hide-values", "-o", tmp_path / "p.xml")
    assert (status, "--no-header" in errors, (tmp_path / "p.xml").exists()) == (2, True, False)
    assert command("profile", data, "--hide-values", "--no-header", "-o", tmp_path / "p.xml")[0] == 0
    assert "Ann" not in stored_text(tmp_path / "p.xml")
    command("profile", data, "-o", tmp_path / "open.xml")
    assert (
        command("export", tmp_path / "open.xml", "--hide-values", "--format", "json", "-o", tmp_path / "p.json")[0] == 2
    )


def test_a_column_with_the_same_values_as_a_hidden_one_is_named(tmp_path, command):
    rows = "".join(f"{n},u{n}@example.com,U{n}@example.com,{n % 7},x{n}\n" for n in range(50))
    data = write(tmp_path / "t.csv", "id,email,login,floor,code\n" + rows)
    in_run = command("profile", data, "--hide-columns", "email,floor", "-o", tmp_path / "p.xml")[2]
    command("profile", data, "-o", tmp_path / "q.xml")
    in_export = command(
        "export", tmp_path / "q.xml", "--hide-columns", "email", "--format", "html", "-o", tmp_path / "q"
    )[2]
    for errors in (in_run, in_export):
        assert re.findall(r"(\w+)\)?: It holds the same values as the hidden column (\w+)", errors) == [
            ("login", "email")
        ]


def test_a_hidden_rule_keeps_neither_its_name_nor_its_id(tmp_path, command):
    rules = [
        {"id": "SECRET-id", "name": "Not SECRET", "check": {"test": "one-of", "column": "v", "values": ["SECRET"]}}
    ]
    asked = (
        write(tmp_path / "t.csv", "id,v\n1,a\n"),
        "--rules",
        write(tmp_path / "r.json", json.dumps({"version": 2, "rules": rules})),
    )
    command("profile", *asked, "--hide-columns", "v", "-o", tmp_path / "p.xml")
    assert "SECRET" not in stored_text(tmp_path / "p.xml")
    command("profile", *asked, "-o", tmp_path / "q.xml")
    command("export", tmp_path / "q.xml", "--hide-columns", "v", "--format", "xml", "-o", tmp_path / "r.xml")
    assert "SECRET" not in (tmp_path / "r.xml").read_text("utf-8")


@pytest.mark.parametrize("content", ["id,x\n1,2\n3\n4,5\n", "id,x\n1,2\n4,5\nTotal,7\n", "other,names,here\n1,2,3\n"])
@pytest.mark.parametrize("flags", [["--hide-values"], ["--hide-columns", "name"]])
def test_a_partition_folder_gives_no_value_away(tmp_path, command, content, flags):
    for name, text in (("Bob", "id,x\n2,3\n5,6\n"), ("Zebulon", content)):
        (folder := tmp_path / "parts" / f"name={name}").mkdir(parents=True)
        write(folder / "a.csv", text)
    _, said, errors = command("profile", tmp_path / "parts", *flags, "-o", tmp_path / "p.xml")
    saved = "".join(path.read_text() for path in tmp_path.glob("p.xml"))
    assert (said + errors).strip() and "Zebulon" not in said + errors + saved
