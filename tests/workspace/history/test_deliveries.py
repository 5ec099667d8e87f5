"""Whose rules a run checks, and which runs are deliveries that set a data set's status."""

import json
import os
import shutil
import sqlite3
import time
import zlib
from contextlib import closing

import openpyxl
import pytest
from helpers import make_sqlite, weekly_feed, write

import workbench
from workbench import conditions as c
from workbench.catalog import data_sets
from workbench.catalog.store import catalog
from workbench.formats import rules_file
from workbench.model.history import Tone
from workbench.model.rules import Rule
from workbench.model.standing import is_named_before


@pytest.fixture
def feed(command, tmp_path):
    paths, rules = weekly_feed(tmp_path, 4)
    for age, path in enumerate(reversed(paths), 1):
        os.utime(path, (time.time() - 3600 * age,) * 2)
    command("profile", paths[0], "--rules", rules, "--type", "id=text", "-o", tmp_path / "first.xml")
    return paths


def status_of(command, name="orders"):
    return json.loads(command("status", name)[1])


def rules_in(folder, *checks):
    (folder / "other.json").write_bytes(rules_file.to_bytes(list(map(Rule, checks))))
    return folder / "other.json"


def test_a_data_set_runs_again_with_its_own_rules_and_reading(command, feed, tmp_path):
    command("profile", feed[3], "-o", tmp_path / "without rules.xml")
    assert command("check", feed[3], "--rules", rules_in(tmp_path, c.Unique(("id",))))[0] == 0
    status, said, _ = command("again", "ORDERS", "-o", tmp_path / "again.xml")
    again = workbench.open_profile(tmp_path / "again.xml")
    assert (status, said.splitlines()[0]) == (1, f"{feed[3].name}: 1,028 rows, 5 columns")
    assert (list(again.outcomes["Verdict"]), again.report.tables[0].column("id").kind) == (["failed", "passed"], "text")
    assert command("again", tmp_path / "without rules.xml")[0] == 0  # a profile repeats its own
    assert (workbench.again("orders", source=feed[1]).verdict, workbench.again("orders").verdict) == (
        "passed",
        "failed",
    )


def test_rules_from_the_command_line_are_stored_only_where_there_are_none(command, tmp_path):
    data = write(tmp_path / "t.csv", "a,b\n1,\n1,2\n")
    command("profile", data, "-o", tmp_path / "p.xml")
    for check in (c.Unique(("a",)), c.IsNull("b", negated=True)):
        command("check", data, "--rules", rules_in(tmp_path, check))
    again = workbench.again("t")
    assert (list(again.outcomes["Rule"]), len(again.null_ratios)) == (["a must be unique."], 2)


def test_a_data_set_whose_rules_were_hidden_does_not_pass_without_them(command, tmp_path):
    data = write(tmp_path / "t.csv", "a,b\n1,2\n1,3\n")
    command("check", data, "--rules", rules_in(tmp_path, c.Unique(("a",)), c.Unique(("b",))), "--hide-values")
    status, _, errors = command("again", "t")
    assert (status, "hides values" in errors) == (2, True)


def test_a_data_set_goes_on_hiding_what_one_of_its_runs_hid(command, feed, tmp_path):
    command("profile", feed[1], "--hide-columns", "email", "-o", tmp_path / "hidden.xml")
    command("profile", feed[2], "-o", tmp_path / "open.xml")
    assert command("again", "orders", "-o", tmp_path / "again.xml")[0] == 0
    assert "@example.com" not in (tmp_path / "again.xml").read_text()


@pytest.mark.parametrize(
    "flags",
    [["--limit", 1, "--offset", 1], ["--sample", 1], ["--where", "id = '40001'", "--data-set", "orders"]],
    ids=str,
)
def test_a_look_sets_no_status_is_no_baseline_and_is_inherited_by_nothing(command, feed, tmp_path, flags):
    assert command("again", "orders", "--source", feed[3])[0] == 1
    before = status_of(command)
    look = "--type", "id=text", "--rules", rules_in(tmp_path, c.Unique(("id",))), *flags, "-o", tmp_path / "look.xml"
    status, _, errors = command("profile", feed[3], *look)
    assert (status, "Recorded as a look" in errors, status_of(command)) == (0, True, before)
    assert "is a look" in command("history", "orders", "--pin", 3)[2]
    status, said, _ = command("again", "orders", "--source", feed[2])
    assert (status, "1,021 rows" in said, f"Since {feed[0].name}" in said, "from 1 to" in said) == (
        0,
        True,
        True,
        False,
    )


@pytest.mark.parametrize("flags", [["--sample", 500], ["--where", "country = 'NO'"]], ids=str)
def test_what_a_data_set_was_defined_with_is_part_of_its_input(command, tmp_path, flags):
    paths, rules = weekly_feed(tmp_path, 4)
    for path, status in ((paths[0], 0), (paths[3], 1)):
        command("profile", path, "--rules", rules, *flags, "--data-set", "d", "-o", tmp_path / f"{status}.xml")
        assert command("status", "d")[0] == status
    assert workbench.again("d").report.plan.scope == workbench.open_profile(tmp_path / "1.xml").report.plan.scope


def test_a_first_peek_does_not_narrow_a_data_set_for_good(command, tmp_path):
    data = weekly_feed(tmp_path, 1)[0][0]
    for number, flags in enumerate((["--limit", 10], [], ["--limit", 10])):
        command("profile", data, *flags, "-o", tmp_path / f"{number}.xml")
    assert workbench.again("orders").report.tables[0].rows == 1007


def test_a_byte_copy_is_named_and_a_near_copy_is_not(command, feed, tmp_path):
    copy = shutil.copy(feed[0], tmp_path / "orders_2026-04-01.csv")
    sentence = f"{copy.name} is the same file as {feed[0].name}"
    feed[0].unlink()
    assert sentence in command("profile", copy, "-o", tmp_path / "copy.xml")[1]
    said = command("again", tmp_path / "copy.xml")[1]
    assert (sentence in said, "No notable change" in said) == (True, False)
    write(copy, copy.read_text().replace("u501@", "u5O1@"))
    assert "Note:" not in command("again", tmp_path / "copy.xml")[1]
    assert "has not changed" in command("again", tmp_path / "copy.xml")[1]


@pytest.mark.parametrize("content", ["", "other,columns\n1,2\n"])
@pytest.mark.parametrize("scheduled", [False, True])
def test_an_older_file_does_not_clear_the_alarm_of_a_bad_delivery(command, feed, tmp_path, content, scheduled):
    bad, check = write(tmp_path / "orders_2026-04-01.csv", content), ("--rules", tmp_path / "rules.json")
    arguments = ("again", "orders", "--newest", tmp_path / "orders_*.csv") if scheduled else ("check", bad, *check)
    assert (command(*arguments)[0], command("check", feed[0], *check)[0]) == (2, 0)
    assert (status_of(command)["verdict"], status_of(command)["source"]) == ("error", bad.name)


def test_the_record_of_the_rules_shows_the_newest_deliverys_failure_whatever_is_checked_later(command, feed, tmp_path):
    assert command("again", "orders", "--source", feed[3])[0] == 1
    command("check", feed[0], "--rules", tmp_path / "rules.json")
    command("check", feed[3], "--rule", "id IS NOT NULL")
    said = command("history", "orders")[1]
    assert f"1 of 2 failing in {feed[3].name}" in said and f"Failing since {feed[3].name}" in said


def test_a_serious_change_is_in_the_verdict_of_a_feed_without_rules(command, tmp_path):
    paths, _ = weekly_feed(tmp_path, 4)
    tones = []
    for at, path in enumerate(paths[1:]):
        command("profile", path, "-o", tmp_path / f"{at}.xml")
        with catalog() as database:
            tones += [data_set.standing.summary.tone for data_set in data_sets.listed(database)]
    assert tones == [Tone.PASS, Tone.PASS, Tone.WARNING]
    assert "No rules; 1 serious change" in command("history")[1]


def test_two_sheets_of_one_workbook_are_two_data_sets(command, tmp_path):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name in ("Jan", "Feb"):
        sheet = book.create_sheet(name)
        for row in (["a", "b"], [1, 2], [3, 4]):
            sheet.append(row)
    for name in ("book1", "book2"):
        book.save(tmp_path / f"{name}.xlsx")
        command(
            "profile", tmp_path / f"{name}.xlsx", "--sheet", "Jan", "--sheet", "Feb", "-o", tmp_path / f"{name}.xml"
        )
    listed = [line.split() for line in command("history")[1].splitlines()[1:]]
    assert sorted((words[1], words[-1]) for words in listed) == [("Feb", "2"), ("Jan", "2")]


def test_one_table_of_a_database_runs_again_alone(command, tmp_path):
    for table in ("a", "b"):
        database = make_sqlite(tmp_path / "d.db", "id INTEGER", [(1,), (1,)], table)
    (tmp_path / "r.json").write_bytes(
        rules_file.to_bytes([Rule(c.Unique(("id",)), table="a"), Rule(c.RowCount(low="1"))])
    )
    command("profile", database, "--rules", tmp_path / "r.json", "-o", tmp_path / "p.xml")
    assert (command("again", "a")[0], command("again", "b")[0]) == (1, 0)
    assert command("status", database)[0] == 1  # one verdict for the database


@pytest.mark.parametrize("damage", ["summary = '['", "report = x'00'", "header = '{'"])
def test_one_unreadable_run_breaks_no_listing_and_passes_nothing(command, feed, home, tmp_path, damage):
    command("again", "orders", "--source", feed[1])
    command("profile", write(tmp_path / "t.csv", "a,b\n1,2\n"), "-o", tmp_path / "t.xml")
    with closing(sqlite3.connect(home / "catalog.sqlite")) as database, database:
        database.execute(f"UPDATE runs SET {damage} WHERE id = 2")
    assert [command(*words)[0] for words in (["history"], ["history", "orders"], ["status", "t"])] == [0, 0, 0]
    assert command("status", "orders")[0] == (0 if damage.startswith("header") else 2)
    assert command("again", tmp_path / "first.xml", "--source", feed[2])[0] == 0


def test_an_unknown_name_is_refused_with_the_names_that_there_are(command, feed, tmp_path):
    assert 'Did you mean "orders"?' in command("again", "ordres")[2]
    assert "There is no file" in command("again", tmp_path / "gone.xml")[2]


def catalog_text(home):
    with closing(sqlite3.connect(home / "catalog.sqlite")) as database:
        return [zlib.decompress(report).decode() for (report,) in database.execute("SELECT report FROM runs")]


def test_the_catalog_keeps_later_runs_without_what_the_data_set_hides(command, feed, home, tmp_path):
    command("profile", feed[1], "--hide-columns", "email", "-o", tmp_path / "hidden.xml")
    assert "hides values that open.xml shows" in command("profile", feed[2], "-o", tmp_path / "open.xml")[2]
    command("again", tmp_path / "first.xml", "--source", feed[2])
    workbench.profile(feed[2], data_set="orders")
    assert ["@example.com" in text for text in catalog_text(home)] == [True, False, False, False, False]


def test_a_first_stretch_is_not_what_the_schedule_checks(command, tmp_path):
    paths, rules = weekly_feed(tmp_path, 4)
    peek = "--rules", rules, "--limit", 1, "--offset", 1, "--overwrite", "-o", tmp_path / "p.xml"
    command("profile", paths[0], *peek)
    assert "(sample)" in command("history")[1]
    assert command("again", "orders", "--source", paths[3])[0] == 1
    assert (command("profile", paths[3], *peek)[0], status_of(command)["verdict"]) == (0, "failed")


@pytest.mark.parametrize("age", [0, 48])
def test_a_delivery_that_kept_an_old_time_is_still_the_newest(command, feed, tmp_path, age):
    os.utime(feed[3], (feed[0].stat().st_mtime - 3600 * age,) * 2)
    for path in feed[1:3]:
        path.unlink()
    assert command("again", "orders", "--newest", tmp_path / "orders_*.csv")[0] == 1
    feed[0].touch()
    assert command("again", tmp_path / "first.xml")[0] == 0
    assert (status_of(command)["verdict"], command("again", "orders")[0]) == ("failed", 1)


@pytest.mark.parametrize(
    ("name", "other", "is_before"),
    [
        ("a_9.csv", "a_10.csv", True),
        ("a_2026-04-01.csv", "a_2026-03-30.csv", False),
        ("a_20260330.csv", "a_20260401.csv", True),
        ("a_30-03-2026.csv", "a_01-04-2026.csv", None),
        ("a_30032026.csv", "a_01042026.csv", None),
        ("a_march.csv", "a_april.csv", None),
    ],
)
def test_names_give_an_order_only_where_it_is_plain(name, other, is_before):
    assert is_named_before(name, other) is is_before


def test_a_delivery_that_was_never_checked_is_no_pass(command, feed, tmp_path):
    command("profile", feed[0], "-o", tmp_path / "same.xml")
    assert status_of(command)["verdict"] == "passed"
    command("profile", feed[1], "-o", tmp_path / "new.xml")
    found = status_of(command)
    assert (found["verdict"], found["source"], found["gaps"][0]["kind"]) == (
        "error",
        feed[1].name,
        "unchecked-delivery",
    )
    assert (command("again", "orders")[0], status_of(command)["verdict"]) == (0, "passed")
    empty = write(tmp_path / "orders_2026-04-01.csv", "")
    command("profile", empty, "--rules", tmp_path / "rules.json", "-o", tmp_path / "empty.xml")
    assert status_of(command)["verdict"] == "error"


def test_a_run_with_other_rules_says_so_and_they_can_replace_the_data_sets(command, feed, tmp_path):
    weaker = rules_in(tmp_path, c.Unique(("id",)))
    assert "1 rule that this run did not check" in command("check", feed[3], "--rules", weaker)[2]
    assert (status_of(command)["own_rules_left_out"], command("again", "orders")[0]) == (1, 1)
    command("history", "orders", "--rules", weaker)
    assert (command("again", "orders")[0], status_of(command)["own_rules_left_out"]) == (0, 0)


def test_a_reading_flag_replaces_only_its_own_option_and_a_mistyped_name_nothing(command, feed, tmp_path):
    rules = "--rules", tmp_path / "rules.json"
    command("check", feed[1], *rules, "--encoding", "utf-8", "--rename", "country=land")
    assert command("check", tmp_path / "orders_2026-03-122.csv", *rules)[0] == 2
    table = workbench.again("orders").report.tables[0]
    assert (table.rows, table.column("id").kind, table.columns[2].name) == (1014, "text", "land")


def test_a_confirmed_reading_is_not_passed_on_to_the_next_delivery(command, feed, tmp_path):
    command("check", feed[1], "--rules", tmp_path / "rules.json", "--confirm-reading")
    write(feed[2], feed[2].read_text().replace("u5@", '"u5@').replace("u7@example.com", 'u7@example.com"'))
    assert command("again", "orders", "--source", feed[2])[0] == 2
    assert command("again", "orders", "--confirm-reading")[0] == 0


def test_runs_that_are_moved_bring_their_hidden_columns_and_types(command, feed, tmp_path):
    command("profile", feed[1], "--hide-columns", "email", "-o", tmp_path / "hidden.xml")
    command("profile", feed[2], "--data-set", "vendor", "-o", tmp_path / "vendor.xml")
    with catalog(writing=True) as database:
        data_sets.move_runs(database, [1, 2], "vendor")
    report = workbench.again("vendor").report
    assert (report.hiding.columns, report.tables[0].column("id").kind) == (("email",), "text")
