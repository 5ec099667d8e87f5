import io
import json
import sqlite3
import zipfile
from contextlib import closing

import pytest
from helpers import write
from pypdf import PdfReader

import workbench
from workbench.model.plan import Hiding
from workbench.quality.hiding import hidden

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
    with closing(sqlite3.connect(next(home.glob("history.*[eb3]")))) as store:
        history = "".join(store.iterdump())
    from workbench.services.history.timeline import stored_report, timeline_for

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
