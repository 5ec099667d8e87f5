import json

from helpers import weekly_feed, write
from PySide6.QtCore import Qt
from servers import listener

from workbench.ui.history.datahub_dialog import DataHubDialog
from workbench.ui.tab import Command


def test_from_the_navigator_to_the_week_of_the_fault(analyst, command, tmp_path):
    paths, rules = weekly_feed(tmp_path)
    for number, path in enumerate(paths):
        command("profile", path, "--rules", rules, "-o", tmp_path / f"{number}.xml")
    listed = analyst.window.navigator.tree
    analyst.wait(lambda: "data set 1" in listed.lines and "1 of 2 failing" in listed.lines["data set 1"].entry.verdict)
    listed.setCurrentItem(listed.lines["data set 1"])
    analyst.qtbot.keyClick(listed, Qt.Key.Key_Return)
    analyst.wait()
    tab = analyst.history()
    assert tab.isVisible() and analyst.texts(tab.runs, 5)[1] == "email went from 0% to 33.4% null."
    assert tab.charts[2].trend.values[2:4] == (0, 343 / 1028) and "Size: " in tab.freshness.text()
    analyst.click_item(tab.runs, 4)
    assert analyst.texts(tab.statistics, 3)[0] == "1,007"
    analyst.click("Pin as baseline")
    for step, is_pinned in ((Command.UNDO, False), (Command.REDO, True)):
        analyst.tab.carry_out(step)
        analyst.wait()
        assert bool(tab.timeline.data_set.baseline) == is_pinned
    compared = analyst.comparison()
    assert analyst.texts(compared.changes)[1] == "email went from 0% to 33.3% null."
    analyst.click("The delivery before")
    assert "email" not in " ".join(analyst.texts(compared.changes))
    analyst.history()
    analyst.will_answer("Delete")
    analyst.choose(tab.more_button.menu(), "Delete the chosen runs…")
    assert len(tab.runs.grid.rows) == 4 and tab.timeline.data_set.baseline is None


def test_a_new_file_gets_its_feeds_settings_without_being_asked(analyst, command, tmp_path):
    paths, rules = weekly_feed(tmp_path, 4)
    for path in paths:
        path.write_text(path.read_text().replace(",NO,", ",NO ,", 1))
    command("profile", paths[0], "--rules", rules, "--type", "id=text", "-o", tmp_path / "first.xml")
    first = analyst.open(tmp_path / "first.xml")
    analyst.click("Dismiss", analyst.choose_check("spaces"))
    (dismissed,) = first.document.decided.dismissed
    wizard = analyst.open(paths[3].rename(tmp_path / "from the vendor.csv"))
    assert "its reading options, its 1 type, its 2 rules and its 1 dismissal" in wizard.recognition.text()
    analyst.click("Run now")
    (table,) = analyst.tab.document.report.tables
    assert (table.column("id").kind, [outcome.verdict for outcome in table.outcomes]) == ("text", ["failed", "passed"])
    assert [line.key for line in analyst.go("Checks").list.lines if line.section.name == "DISMISSED"] == [dismissed]
    assert analyst.history().title.text() == "orders: 2 runs"


def test_usage_from_a_log_reaches_the_overview_and_datahub(analyst, command, tmp_path):
    command("profile", write(tmp_path / "t.csv", "a,b\n1,2"), "-o", tmp_path / "p.xml")
    viewer = analyst.open(tmp_path / "p.xml")
    analyst.more("Usage")
    tab = viewer.pages.over_time.usage
    analyst.will_pick(write(tmp_path / "log.csv", "user,query\nann,select a from t\nbo,select * from t"))
    analyst.click("Count queries")
    assert tab.headline.text() == "2 queries by 2 users in log.csv, as t."
    analyst.click("Save changes")
    analyst.go("Overview").choose("b")
    assert viewer.page.column_pane.figures["In queries"] == "50.0%"
    analyst.export("DataHub…")
    dialog = viewer.findChild(DataHubDialog)
    with listener() as (address, requests):
        dialog.server.setText(address)
        dialog.token.setText("t0ken")
        dialog.instance.setText("East")
        dialog.letter_case.setCurrentText("Lower case")
        analyst.click("Publish", dialog)
    ((_, headers, body),) = requests
    assert (headers["Authorization"], len(json.loads(body)["proposals"])) == ("Bearer t0ken", 2)
    assert ",east." in json.loads(body)["proposals"][0]["entityUrn"]
    assert "No system keyring" in dialog.notice.text()
    assert not [p for p in tmp_path.rglob("*") if p.is_file() and b"t0ken" in p.read_bytes()]
