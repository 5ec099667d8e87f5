"""For every kind of gap, the exit status, `status`, the window and the report agree, and none says passed."""

import json
import os
import re

import openpyxl
import pytest
from helpers import make_sqlite, write
from servers import PASSWORD

import workbench
from workbench import conditions as c
from workbench.formats import rules_file
from workbench.model.control import Cancelled
from workbench.model.report import GapKind
from workbench.model.rules import Rule
from workbench.profiles import lattice
from workbench.profiles.key import KeyProfile
from workbench.sources.files.text_table import TextTable

FILLED = Rule(c.IsNull("id", negated=True))
ROWS = "".join(f"{n},town {n},{n}.5\n" for n in range(1, 9))
CLEAN = "id,town,amount\n" + ROWS


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


SHEET = [["id", "town", "amount"], *([n, f"town {n}", n + 0.5] for n in range(1, 9))]


def csv_with(text, rule=FILLED):
    return lambda folder, _: (write(folder / "t.csv", text), [rule], [])


def other_sheet(folder, _):
    data = workbook(folder / "t.xlsx", Jan=SHEET, Feb=SHEET)
    return data, [FILLED, Rule(FILLED.check, table="Feb")], ["--sheet", "Jan"]


def vanished_sheet(folder, _):
    return workbook(folder / "t.xlsx", Jan=SHEET), [Rule(FILLED.check, table="Feb")], []


def vanished_table(folder, _):
    data = make_sqlite(folder / "t.db", "id INTEGER", [(1,)], "Orders")
    return data, [Rule(FILLED.check, table="orders"), Rule(FILLED.check, table="lines")], []


def formulas(folder, _):
    return workbook(folder / "t.xlsx", Jan=[SHEET[0], *([*row[:2], "=1+1"] for row in SHEET[1:])]), [FILLED], []


def rewritten(folder, monkeypatch):
    data, batches = write(folder / "t.csv", CLEAN), TextTable.batches

    def while_written(table):
        yield from batches(table)
        times = data.stat()
        write(data, CLEAN.replace("town 1", "TOWN 1"))
        os.utime(data, ns=(times.st_atime_ns, times.st_mtime_ns))  # as a copy that keeps the time would

    monkeypatch.setattr(TextTable, "batches", while_written)
    return data, [FILLED], []


def raising(error):
    def prepare(folder, monkeypatch):
        def run(*_):
            raise error

        monkeypatch.setattr(KeyProfile, "run", run)
        return write(folder / "t.csv", CLEAN), [FILLED], []

    return prepare


def too_wide(folder, monkeypatch):
    monkeypatch.setattr(lattice, "MOST_COMBINATIONS", 1)
    return write(folder / "t.csv", CLEAN), [FILLED], ["--profiles", "null-ratio,key", "--key-width", "2"]


CASES = {
    "a rejected record": (GapKind.REJECTED_RECORDS, csv_with(CLEAN + "9,a,1,2,3\n" + ROWS)),
    "two stray quotes": (GapKind.SWALLOWED_LINES, csv_with(CLEAN + '9,"a,1\n,b,2\n11,c",3\n' + ROWS)),
    "a second table": (GapKind.FURTHER_TABLE, csv_with(CLEAN + "\nReturns\nkey,reason,sum\n,x,1\n2,y,2\n3,z,4\n")),
    "a long last row": (
        GapKind.DOUBTFUL_RECORDS,
        csv_with("town,id,amount\n" + "Oslo,1,2.5\n" * 8 + "The town with the very longest name of all,,\n"),
    ),
    "no rows": (GapKind.RULE_ERROR, csv_with("id,town,amount\n")),
    "a column that is gone": (GapKind.RULE_ERROR, csv_with(CLEAN, Rule(c.IsNull("gone", negated=True)))),
    "an unsupported expectation": (GapKind.UNSUPPORTED_RULE, csv_with(CLEAN, Rule(c.Unsupported("expect_more")))),
    "a rule for another sheet": (GapKind.MISSING_TABLE, other_sheet),
    "a rule for a sheet that is gone": (GapKind.MISSING_TABLE, vanished_sheet),
    "a rule for a table that is gone": (GapKind.MISSING_TABLE, vanished_table),
    "formulas without results": (GapKind.UNCALCULATED_FORMULAS, formulas),
    "a file that is rewritten": (GapKind.CHANGED_SOURCE, rewritten),
    "a request that times out": (GapKind.FAILED_REQUEST, raising(workbench.WorkbenchError("A query was stopped."))),
    "a run that is cancelled": (GapKind.CUT_SHORT, raising(Cancelled())),
    "a named search that is skipped": (GapKind.SKIPPED_REQUEST, too_wide),
}


def test_every_kind_of_gap_has_a_case():
    assert {kind for kind, _ in CASES.values()} == set(GapKind) - {
        GapKind.UNCHECKED_DELIVERY
    }  # of a data set, not a run


def saved(folder, rules):
    (folder / "rules.json").write_bytes(rules_file.to_bytes(rules))
    return folder / "rules.json"


@pytest.mark.parametrize("case", CASES)
def test_a_gap_shows_everywhere(case, analyst, command, tmp_path, monkeypatch):
    kind, prepare = CASES[case]
    data, rules, flags = prepare(tmp_path, monkeypatch)
    rules, profile = saved(tmp_path, rules), tmp_path / "p.xml"
    runs = [("profile", data, "--rules", rules, "-o", profile, "--data-set", "d", *flags), ("again", profile)]
    if kind not in (GapKind.FAILED_REQUEST, GapKind.CUT_SHORT, GapKind.SKIPPED_REQUEST):  # check makes no requests
        runs.append(("check", data, "--rules", rules, "--data-set", "d", *flags))
    for arguments in runs:
        status, said, _ = command(*arguments)
        assert (status, "Not fully checked" in said) == (2, True), arguments
        status, said, _ = command("status", "d")
        facts = json.loads(said)
        assert (status, facts["verdict"], facts["gaps"][0]["kind"]) == (2, "error", kind), arguments

    opened = workbench.open_profile(profile)
    assert (opened.verdict, opened.gaps["Kind"][0]) == ("error", kind)
    command("export", profile, "--format", "html", "-o", tmp_path / "p.html")
    page = (tmp_path / "p.html").read_text("utf-8")
    assert ("Not fully checked" in page, "Fit for use" in page, "Trust score" in page) == (True, False, False)
    viewer = analyst.open(profile)
    assert viewer.status.text().startswith("Not fully checked.")
    assert viewer.heading.verdict.text() == "Not fully checked"
    analyst.tab.go_to("overview")
    assert viewer.page.figures.score.title.text() == "Score of what was checked"
    no_rule_is_in_doubt = kind in (GapKind.FAILED_REQUEST, GapKind.SKIPPED_REQUEST, GapKind.MISSING_TABLE)
    assert no_rule_is_in_doubt or "Passed" not in analyst.verdicts()
    tree = analyst.window.navigator.tree
    analyst.wait(lambda: tree.marked in tree.lines)
    assert tree.lines[tree.marked].entry.verdict.startswith("Not fully checked")


def test_checking_again_in_the_window_notices_a_new_gap(analyst, command, tmp_path):
    data = write(tmp_path / "t.csv", CLEAN)
    command("profile", data, "--rules", saved(tmp_path, [FILLED]), "-o", tmp_path / "p.xml")
    viewer = analyst.open(tmp_path / "p.xml")
    assert (viewer.status.text(), analyst.verdicts()) == ("", ["Passed"])
    write(data, CLEAN + "9,a,1,2,3\n" + ROWS)
    analyst.check_now()
    assert viewer.status.text().startswith("The source has changed")
    assert (analyst.verdicts(), command("status", "t")[0]) == (["Incomplete"], 2)


def test_a_healthy_file_passes_and_all_that_is_set_aside_is_named(command, tmp_path):
    notes = [[], ["Source: the shop"], ["Figures are provisional and may be revised later on."]]
    data = workbook(tmp_path / "t.xlsx", Data=[["Orders of 2024"], [], *SHEET, *notes], About=[["Made by Ann"]])
    status, said, errors = command("check", data, "--rules", saved(tmp_path, [FILLED]), "--data-set", "d")
    assert (status, command("status", "d")[0]) == (0, 0)
    assert "Set aside above the header: line 1\n  Set aside below the table: lines 13, 14" in said
    assert 'also has "About"' in errors
    (folder := tmp_path / "parts").mkdir()
    write(folder / "a.csv", CLEAN), write(folder / "_SUCCESS", "")
    status, _, errors = command("check", folder, "--rules", tmp_path / "rules.json")
    assert (status, '"_SUCCESS"' in errors) == (0, True)


def test_a_large_server_table_passes_though_searches_are_left_out(command, postgresql, tmp_path, monkeypatch):
    monkeypatch.setenv("WORKBENCH_PASSWORD", PASSWORD)
    postgresql.execute("CREATE TABLE large AS SELECT n AS id, 'note ' || n AS note FROM generate_series(1, 100001) n")
    rules, profile = saved(tmp_path, [FILLED]), tmp_path / "p.xml"
    status, _, errors = command(
        "profile", postgresql.url, "--table", "large", "--memory", "1MB", "--rules", rules, "-o", profile
    )
    assert (status, len(re.findall("Skipped", errors)) > 1) == (0, True)
    assert (command("again", profile)[0], json.loads(command("status", profile)[1])["verdict"]) == (0, "passed")


def test_a_real_timeout_and_a_vanished_key_column_are_errors(command, postgresql, tmp_path, monkeypatch):
    monkeypatch.setenv("WORKBENCH_PASSWORD", PASSWORD)
    postgresql.execute("CREATE TABLE brief AS SELECT 1 AS id, 2 AS code", "CREATE VIEW slow AS SELECT * FROM brief")
    asked = "--table", "slow", "--engine", "sql", "--profiles", "null-ratio", "--key", "code", "--timeout", 1
    assert (
        command("profile", postgresql.url, *asked, "--rules", saved(tmp_path, [FILLED]), "-o", tmp_path / "p.xml")[0]
        == 0
    )
    for view in ("SELECT id FROM brief", "SELECT id, code + length(pg_sleep(3)::text) AS code FROM brief"):
        postgresql.execute("DROP VIEW slow", f"CREATE VIEW slow AS {view}")
        assert (command("again", tmp_path / "p.xml")[0], command("status", "slow")[0]) == (2, 2), view


@pytest.mark.parametrize(
    ("text", "flags", "rules"),
    [
        ("id,town,amount\n", [], [FILLED, Rule(c.RowCount(low="0"))]),
        (CLEAN + "\nReturns\nkey,reason,sum\n,x,1\n2,y,2\n3,z,4\n", ["--table-number", 1], [FILLED]),
        (CLEAN, [], [Rule(FILLED.check, table="last week.csv")]),
    ],
    ids=["no rows are allowed", "a table is chosen", "the file has another name"],
)
def test_what_the_user_chose_is_no_gap(command, tmp_path, text, flags, rules):
    assert command("check", write(tmp_path / "t.csv", text), "--rules", saved(tmp_path, rules), *flags)[0] == 0


def test_rules_find_their_own_sheet_and_table(command, tmp_path):
    book = workbook(tmp_path / "t.xlsx", Jan=SHEET, Feb=[*SHEET, [None, "town", 1.5]])
    assert command("check", book, "--rules", saved(tmp_path, [Rule(FILLED.check, table="feb")]))[0] == 1
    make_sqlite(tmp_path / "t.db", "id INTEGER", [(None,)], "Orders")
    database = make_sqlite(tmp_path / "t.db", "id INTEGER", [(1,)], "lines")
    rules = [Rule(FILLED.check, table=name) for name in ("orders", "lines")]
    assert command("check", database, "--rules", saved(tmp_path, rules))[0] == 1


def test_a_check_that_cannot_start_ends_an_old_pass(command, tmp_path):
    data, rules = write(tmp_path / "t.csv", CLEAN), saved(tmp_path, [FILLED])
    assert command("check", data, "--rules", rules)[0] == 0
    data.unlink()
    assert (command("check", data, "--rules", rules)[0], command("status", "t")[0]) == (2, 2)


def test_a_gap_without_rules_passes_with_the_next_whole_run(command, tmp_path):
    data = write(tmp_path / "t.csv", CLEAN + "9,a,1,2,3\n" + ROWS)
    assert (command("profile", data, "-o", tmp_path / "p.xml")[0], command("status", "t")[0]) == (0, 2)
    write(data, CLEAN)
    assert (command("again", tmp_path / "p.xml")[0], command("status", "t")[0]) == (0, 0)
