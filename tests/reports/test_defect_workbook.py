"""The defect workbook, as whoever sent the data opens it."""

import csv
import zipfile

import openpyxl
import pandas as pd
import pytest
from helpers import make_sqlite, write
from orders import orders, plant, saved

import workbench
from workbench.conditions import Between, IsNull, OneOf
from workbench.formats import rules_file, workbook
from workbench.model.fixes import COPIES
from workbench.model.rules import Rule
from workbench.workspace import defect_workbook

FEW = Rule(Between("quantity", high="5"), name="Few")
TOLERATED = Rule(Between("price", high="1"), tolerance=1, name="Cheap")


def rules_at(folder, *rules):
    (folder / "r.json").write_bytes(rules_file.to_bytes(rules))
    return folder / "r.json"


def unzipped(path):
    with zipfile.ZipFile(path) as book:
        return "".join(book.read(name).decode() for name in book.namelist())


def records(path, name):
    headings, *rows = openpyxl.load_workbook(path)[name].values
    return [dict(zip(headings, row, strict=True)) for row in rows]


def marked(path, name="Rows"):
    headings, *rows = openpyxl.load_workbook(path)[name]
    return {(row[0].value, headings[at].value) for row in rows for at, cell in enumerate(row) if cell.fill.fill_type}


def facts(path):
    return {row[0]: row[1] for row in openpyxl.load_workbook(path)["Summary"].values}


@pytest.fixture
def faulty(tmp_path):
    rows = orders()
    plant(rows, "misspelling", [3, 90])
    plant(rows, "wrong-total", [90, 200])
    source = saved(rows, tmp_path / "t.csv")
    lines = source.read_text().splitlines()
    return write(source, "\n".join([*lines[:400], lines[400] + ",too,many", *lines[401:]]))


@pytest.mark.parametrize("engine", ["memory", "sql"])
def test_the_marked_cells_are_those_of_the_entries(faulty, tmp_path, engine):
    path = tmp_path / "d.xlsx"
    workbench.profile(faulty, rules=rules_at(tmp_path, FEW, TOLERATED), engine=engine).export(path, "defects")
    entries = records(path, "Defects")
    assert marked(path) == {(own["Line"], own["Column"]) for own in entries if own["Line"] != 401}
    rows = records(path, "Rows")
    source = list(csv.DictReader(faulty.read_text().splitlines()))
    assert all(row[name] == text for row in rows for name, text in source[row["Line"] - 2].items())
    (misspelt,) = [own for own in entries if (own["Line"], own["Column"]) == (5, "category")]
    assert misspelt["Suggested"] == orders()[3]["category"]
    book = openpyxl.load_workbook(path)
    assert book.sheetnames == ["Summary", "Defects", "Rows"]
    assert all(book[name].freeze_panes == "B2" and book[name].auto_filter.ref for name in ("Defects", "Rows"))
    for number, _, _, found, listed in (row for row in book["Summary"].values if (row[0] or "").isdigit()):
        assert found == listed == sum(own["Check"] == int(number) for own in entries)
    assert (facts(path)["Source"], facts(path)["Rows checked"]) == ("t.csv", "599 rows. Whole table.")
    assert "Not checked" in facts(path)
    assert "Cheap" not in unzipped(path)


@pytest.mark.parametrize(
    ("names", "kinds"),
    [
        ((), {"rule", "rejected-record", "misspelling", "wrong-total"}),
        (("few",), {"rule"}),
        (("misspelling:category", "rejected-record"), {"misspelling", "rejected-record"}),
        (("faults",), {"misspelling", "wrong-total"}),
    ],
)
def test_checks_are_chosen_by_name(command, faulty, tmp_path, names, kinds):
    command("profile", faulty, "--rules", rules_at(tmp_path, FEW, TOLERATED), "-o", tmp_path / "p.xml")
    flags = [word for name in names for word in ("--check", name)]
    assert command("export", tmp_path / "p.xml", "--format", "defects", "-o", tmp_path / "d.csv", *flags)[0] == 0
    listed = pd.read_csv(tmp_path / "d.csv")
    assert list(listed.columns) == ["line", "column", "value", "suggested", "check", "reason"]
    assert set(listed["check"]) == kinds
    workbench.open_profile(tmp_path / "p.xml").export(tmp_path / "e.csv", checks=names)
    assert (tmp_path / "e.csv").read_bytes() == (tmp_path / "d.csv").read_bytes()


def test_a_rule_that_passed_cannot_be_chosen(faulty, tmp_path):
    result = workbench.profile(faulty, rules=rules_at(tmp_path, FEW, TOLERATED))
    with pytest.raises(workbench.WorkbenchError, match=r'called "Cheap".*Few.*misspelling:category'):
        result.export(tmp_path / "d.xlsx", checks="Cheap")
    assert not (tmp_path / "d.xlsx").exists()


def test_what_is_only_worth_a_look_is_sent_when_asked_for(tmp_path):
    lines = [f"{n},{10**7 if n == 70 else 50 + n % 31}" for n in range(300)]
    result = workbench.profile(write(tmp_path / "t.csv", "\n".join(["id,size", *lines])))
    with pytest.raises(workbench.WorkbenchError, match="no defects"):
        result.export(tmp_path / "d.xlsx", "defects")
    result.export(tmp_path / "d.xlsx", checks="looks", comment="=1+1\n<b>Is it right?</b>")
    assert marked(tmp_path / "d.xlsx") == {(72, "size")}
    assert facts(tmp_path / "d.xlsx")["Comment"] == "=1+1\n<b>Is it right?</b>"
    assert "<f>" not in unzipped(tmp_path / "d.xlsx")


def test_a_full_sheet_says_so_and_keeps_the_rare_defects(faulty, tmp_path, monkeypatch):
    monkeypatch.setattr(workbook, "SHEET_ROWS", 21)
    workbench.profile(faulty, rules=rules_at(tmp_path, FEW)).export(tmp_path / "d.xlsx", "defects")
    entries = records(tmp_path / "d.xlsx", "Defects")
    assert (len(entries), sum(own["Column"] == "total" for own in entries)) == (20, 2)
    assert "An Excel sheet holds 21 rows" in facts(tmp_path / "d.xlsx")["Not listed"]
    assert {row["Line"] for row in records(tmp_path / "d.xlsx", "Rows")} == {own["Line"] for own in entries} - {401}
    assert defect_workbook.fair_limit([10**7], 10**6) == defect_workbook.MOST_PER_REASON


def test_a_source_that_changed_is_noted(faulty, tmp_path):
    result = workbench.profile(faulty, rules=rules_at(tmp_path, FEW))
    write(faulty, "\n".join(faulty.read_text().splitlines()[:300]))
    result.export(tmp_path / "d.xlsx", "defects")
    assert "has changed" in facts(tmp_path / "d.xlsx")["Note"]


@pytest.mark.parametrize("engine", ["memory", "sql"])
def test_orphans_of_a_database_go_by_its_key(command, tmp_path, engine):
    source = make_sqlite(tmp_path / "t.db", "id INTEGER PRIMARY KEY", [(n,) for n in range(50)], "customers")
    rows = [(n, 77 if n == 9 else n % 50, f"{n % 7:05}") for n in range(200)]
    make_sqlite(source, "id INTEGER PRIMARY KEY, customer_id INTEGER REFERENCES customers, code TEXT", rows, "sales")
    inclusions = [("customer_id", "customers", "id")]
    workbench.profile(source, table="sales", inclusions=inclusions, engine=engine).export(
        tmp_path / "d.xlsx", "defects"
    )
    assert marked(tmp_path / "d.xlsx") == {(9, "customer_id")}
    assert records(tmp_path / "d.xlsx", "Rows")[0]["code"] == "00002"
    assert "by its key, id" in facts(tmp_path / "d.xlsx")["How to read"]


@pytest.mark.parametrize("engine", ["memory", "sql"])
def test_a_hidden_key_identifies_no_row(tmp_path, engine):
    source = make_sqlite(tmp_path / "t.db", "id TEXT, n INT", [(f"zebra{n}", n % 9 or None) for n in range(40)])
    result = workbench.profile(source, rules=rules_at(tmp_path, Rule(IsNull("n", negated=True))), engine=engine)
    for hidden in ((), "id"):
        result.export(tmp_path / "d.xlsx", "defects", True, hide_columns=hidden)
        assert ("zebra" in unzipped(tmp_path / "d.xlsx")) == (not hidden)
        assert len(records(tmp_path / "d.xlsx", "Rows")) == 5


@pytest.mark.parametrize("hidden", [(), ("pet", "state")])
def test_a_hidden_column_shows_nowhere(qapp, tmp_path, hidden):
    """Not in a suggestion, a rule, an explanation, a rejected record, a folder's name, or the cell it slipped into."""
    pets = ["zebrafinch", "zebramussel", "zebrashark"]
    lines = [
        f"{n},{pets[n % 3]},{-5 if n % 33 == 0 else 5 + n % 7},{f'Town{n % 5}'},{'QX' if n % 2 else 'QZ'}"
        for n in range(600)
    ]
    lines[7] = "7,zebramusel,5,Town2,QX"
    lines[100] = "100,zebramussel,5,Town0,QZ,too,many"
    for n in range(201, 221, 2):
        lines[n] = f"{n},{pets[n % 3]},6,Town{n % 5} QX,"
    for name, part in (("a", lines[:300]), ("b", lines[300:])):
        (tmp_path / "feed" / f"pet=zebra{name}").mkdir(parents=True)
        write(tmp_path / "feed" / f"pet=zebra{name}" / "t.csv", "\n".join(["id,pet,fee,city,state", *part]))
    rules = rules_at(tmp_path, Rule(OneOf("pet", tuple(pets)), name="zebras"), Rule(Between("fee", low="0")))
    result = workbench.profile(tmp_path / "feed", rules=rules)
    assert {"misspelling", "slipped-value"} <= set(result.findings["Kind"])
    assert "zebrafinch" in result.report.tables[0].outcomes[1].explanation
    result.export(tmp_path / "d.xlsx", checks="all", hide_columns=hidden)
    result.export(tmp_path / "d.csv", checks="all", hide_columns=hidden)
    for text in (unzipped(tmp_path / "d.xlsx"), (tmp_path / "d.csv").read_text("utf-8")):
        assert ("zebra" in text, "QX" in text, "-5" in text) == (not hidden, not hidden, True)
    for summary in (False, True):
        result.export(tmp_path / "r.html", overwrite=True, summary=summary, hide_columns=hidden)
        text = (tmp_path / "r.html").read_text("utf-8")
        assert ("zebra" in text, "QX" in text) == (not hidden, not hidden)


@pytest.mark.parametrize("engine", ["memory", "sql"])
def test_each_line_has_its_own_reason(tmp_path, engine):
    rows = orders()
    rows[3]["quantity"], rows[5]["quantity"] = "n/a", "-1"
    source = saved([*rows, rows[50], rows[70], rows[50]], tmp_path / "t.csv")
    path = tmp_path / "d.xlsx"
    workbench.profile(source, rule="quantity > 0", engine=engine).export(path, "defects", checks=["rule", COPIES])
    reasons = {own["Line"]: own["Reason"] for own in records(path, "Defects")}
    assert reasons == {own["Line"]: own["What is wrong"] for own in records(path, "Rows")}
    assert "We cannot tell for this row" in reasons.pop(5)
    assert reasons.pop(7) == "quantity > 0 must be true."
    assert {line: own.split(". ")[-1] for line, own in reasons.items()} == {
        602: "It repeats line 52.",
        603: "It repeats line 72.",
        604: "It repeats line 52.",
    }


def test_what_is_only_worth_a_look_has_its_suggestion(tmp_path):
    amounts = [f"{50 + n % 31}.{n % 89 + 10}" for n in range(300)]
    amounts[70] = "6512.37"
    result = workbench.profile(
        write(tmp_path / "t.csv", "\n".join(["id,amount", *map("{},{}".format, range(300), amounts)]))
    )
    result.export(tmp_path / "d.xlsx", checks="looks")
    assert [(entry["Value"], entry["Suggested"]) for entry in records(tmp_path / "d.xlsx", "Defects")] == [
        ("6512.37", "65.1237")
    ]
