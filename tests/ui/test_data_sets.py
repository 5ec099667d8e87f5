"""What a data set owns follows it through the window, and nothing that the user decided is lost."""

import json
import shlex
import shutil

import pytest
import xlsxwriter
from helpers import make_sqlite, weekly_feed, write
from PySide6.QtCore import Qt

import workbench
from workbench.sources.files.text_table import TextTable
from workbench.ui.quality.rule_dialog import RuleDialog
from workbench.ui.tab import Command


@pytest.fixture
def feed(command, tmp_path):
    paths, rules = weekly_feed(tmp_path, 4)
    command("profile", paths[0], "--rules", rules, "-o", tmp_path / "first.xml")
    return paths


def review(analyst, path):
    wizard = analyst.open(path)
    while wizard.page is not wizard.review:
        analyst.click("Next")
    return wizard.review


def verdicts(analyst):
    return [outcome.verdict for outcome in analyst.tab.document.table.outcomes]


def status_of(command, name):
    return json.loads(command("status", name)[1])


def test_a_run_that_starts_before_the_feed_is_recognised_still_has_its_rules(analyst, feed):
    wizard = analyst.open(feed[3])
    wizard.recognition.consider(None, {})  # as if the answer had not come yet
    analyst.click("Run now")
    assert verdicts(analyst) == ["failed", "passed"]


def test_declining_the_feed_leaves_it_and_its_rules_alone(analyst, command, feed):
    analyst.open(feed[3])
    analyst.click("No, it is other data")
    analyst.click("Run now")
    assert verdicts(analyst) == []
    assert (status_of(command, "orders")["rules"], status_of(command, "orders (1)")["verdict"]) == (2, "no rules")


def test_a_filtered_run_is_a_look_that_the_next_delivery_does_not_inherit(analyst, command, feed):
    review(analyst, feed[3]).scope.where.setText("id = 40001")
    analyst.click("Run")
    assert (verdicts(analyst), "A look" in analyst.tab.heading.facts.text()) == (["passed", "passed"], True)
    assert status_of(command, "orders")["source"] == feed[0].name
    assert not review(analyst, feed[2]).scope.where.text()
    analyst.click("Run")
    assert (analyst.tab.document.table.rows, status_of(command, "orders")["source"]) == (1021, feed[2].name)


def test_a_byte_copy_is_named(analyst, feed, tmp_path):
    analyst.open(shutil.copy(feed[0], tmp_path / "orders_2026-04-01.csv"))
    analyst.click("Run now")
    sentence = f"orders_2026-04-01.csv is the same file as {feed[0].name}, byte for byte."
    assert sentence in analyst.tab.status.text()
    assert sentence in analyst.comparison().notice.text()
    assert analyst.texts(analyst.history().runs, 5)[0] == sentence


def test_the_history_opens_on_the_column_that_changed(analyst, tmp_path):
    for week, factor in ((1, 1), (2, 5)):
        rows = "".join(f"{'NS'[at % 2]},{factor * (10 + at % 17)}\n" for at in range(500))
        analyst.open(write(tmp_path / f"fares_2026-01-0{week}.csv", f"zone,fare\n{rows}"))
        analyst.click("Run now")
    assert analyst.history().column.currentText() == "fare"


@pytest.mark.parametrize(("sheet", "name"), [("Sheet1", "hours Sheet1"), ("Hours", "hours")])
def test_a_sheet_goes_by_its_workbook(analyst, command, tmp_path, sheet, name):
    with xlsxwriter.Workbook(tmp_path / "hours.xlsx") as book:
        book.add_worksheet(sheet).write_column(0, 0, ["hours", 7, 8, 6])
    analyst.open(tmp_path / "hours.xlsx")
    analyst.click("Run now")
    assert (analyst.tab.document.title, status_of(command, name)["verdict"]) == (name, "no rules")


def test_the_rows_of_a_run_are_not_read_again_to_be_shown_checked_or_profiled(analyst, feed, monkeypatch):
    analyst.open(feed[3])
    analyst.click("Run now")
    viewer = analyst.tab
    monkeypatch.setattr(TextTable, "batches", lambda _: pytest.fail("The file was read again."))
    analyst.check_now()
    analyst.click("Show rows", analyst.choose_check("must not be"))
    assert (len(analyst.lines_of_rows()), analyst.lines_of_rows()[0]) == (343, "2")
    analyst.click("Profile these rows")
    look = analyst.tab.document
    assert (analyst.tab is not viewer, look.table.rows, look.run.recorded[0].is_look) == (True, 343, True)
    analyst.window.close_tab(0)
    assert analyst.go("Data").grid.rows.rowCount() == 343


def test_decisions_save_themselves_and_are_undone_by_keyboard(analyst, command, feed, tmp_path):
    viewer = analyst.open(tmp_path / "first.xml")
    analyst.click("Delete", analyst.choose_check("must not be"))
    assert (status_of(command, "orders")["rules"], viewer.commands()[Command.UNDO]) == (1, "deleting the rule")
    analyst.window.activateWindow()
    analyst.wait(analyst.window.isActiveWindow)
    analyst.qtbot.keyClick(viewer.page.list, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    analyst.wait()
    assert (analyst.verdicts(), status_of(command, "orders")["rules"]) == (["Passed"] * 2, 2)


def test_the_schedule_runs_the_data_set_with_the_rules_that_it_has_by_then(analyst, command, feed, tmp_path):
    viewer = analyst.open(tmp_path / "first.xml")
    history = analyst.history()
    analyst.choose(history.more_button.menu(), "Run it on a schedule…")
    words = shlex.split(viewer.notice.text().splitlines()[0])
    scheduled = words[words.index("again") :]
    assert (scheduled[-1], command(*scheduled)[0]) == ("orders", 1)
    analyst.click("Delete", analyst.choose_check("must not be"))
    assert command(*scheduled)[0] == 0


def test_rules_that_could_not_be_stored_keep_the_tab_open(analyst, feed, home, tmp_path):
    viewer = analyst.open(tmp_path / "first.xml")
    analyst.go("Checks")
    (home / "catalog.sqlite").rename(home / "away")
    (home / "catalog.sqlite").mkdir()
    analyst.click("New rule…")
    analyst.click("OK", viewer.findChild(RuleDialog))
    analyst.will_pick(tmp_path / "kept.json")
    viewer.pages.rules.save_file(False)
    assert viewer.unsaved and "not saved" in viewer.saving_notice.text()
    analyst.will_answer("Keep open")
    analyst.window.close_tab(0)
    (home / "catalog.sqlite").rmdir()
    (home / "away").rename(home / "catalog.sqlite")
    analyst.click("Try again")
    assert (viewer.unsaved, len(workbench.again("orders").outcomes)) == (False, 3)


def test_saving_does_not_replace_a_newer_run_in_the_same_file(analyst, command, feed, tmp_path):
    viewer = analyst.open(tmp_path / "first.xml")
    analyst.click("Delete", analyst.choose_check("must not be"))
    command("profile", feed[1], "-o", tmp_path / "first.xml", "--overwrite")
    newer = (tmp_path / "first.xml").read_bytes()
    analyst.click("Save changes")
    assert "holds another run" in viewer.saving_notice.text()
    assert (tmp_path / "first.xml").read_bytes() == newer
    assert analyst.open(tmp_path / "first.xml").document.table.rows == 1014


def test_a_rerun_finds_the_relationships_again(analyst, command, tmp_path):
    make_sqlite(tmp_path / "shop.db", "id INTEGER", [(n,) for n in range(1, 9)], "customers")
    make_sqlite(tmp_path / "shop.db", "customer_id INTEGER", [(n % 8 + 1,) for n in range(30)], "orders")
    command("profile", tmp_path / "shop.db", "-o", tmp_path / "p.xml")
    viewer = analyst.open(tmp_path / "p.xml")
    analyst.go("Map")
    analyst.click("Find relationships")
    assert viewer.unsaved
    analyst.click("Save changes")
    make_sqlite(tmp_path / "shop.db", "x", [], "later")
    analyst.click("Run again")
    command("again", tmp_path / "p.xml", "-o", tmp_path / "q.xml")
    for report in (analyst.tab.document.report, workbench.open_profile(tmp_path / "q.xml").report):
        assert [key.child_columns for key in report.relationships] == [("customer_id",)]


def test_the_navigator_shows_the_last_run_beside_the_verdict_that_stands(analyst, command, feed, tmp_path):
    def listed():
        return " ".join(
            f"{line.entry.verdict} {line.entry.detail}" for line in analyst.window.navigator.tree.lines.values()
        )

    analyst.open(write(feed[1], feed[1].read_text()))
    analyst.click("Run now", wait=False)
    analyst.wait(lambda: analyst.tab.running)
    analyst.wait(lambda: "1,014 rows" in listed())
    command("profile", feed[2], "-o", tmp_path / "without rules.xml")
    analyst.wait(lambda: "1,021 rows" in listed())
    assert "Not fully checked" in listed()


def test_a_profile_keeps_its_own_verdicts_when_its_source_has_changed(analyst, command, feed, tmp_path):
    command("again", "orders", "--source", feed[3], "-o", tmp_path / "bad.xml")
    write(feed[3], feed[2].read_text())
    viewer = analyst.open(tmp_path / "bad.xml")
    analyst.go("Checks")
    analyst.check_now()
    assert (analyst.verdicts(), "has changed" in viewer.page.differences.text()) == (["Passed"] * 2, True)
    assert (verdicts(analyst), viewer.document.is_modified) == (["failed", "passed"], False)


def test_running_an_old_profile_again_hides_what_its_data_set_hides_by_now(analyst, command, feed, tmp_path):
    command("profile", feed[1], "--hide-columns", "country", "-o", tmp_path / "hidden.xml")
    analyst.open(tmp_path / "first.xml")
    analyst.click("Run again")
    assert analyst.tab.document.report.hiding.columns == ("country",)
