import pytest
from helpers import write

import workbench
from workbench.conditions import Between, Compare, IsNull, Not, OneOf, any_of
from workbench.formats import rules_file
from workbench.model.rules import Rule
from workbench.ui.quality.rule_dialog import RuleDialog
from workbench.ui.quality.score_dialog import ScoreDialog
from workbench.ui.quality.type_dialog import TypeDialog
from workbench.ui.quality.type_library import TypeLibrary

VENDORS = ["CMT", "VTS"] * 240 + ["Uber"] * 12 + ["n/a"] * 3 + [""] * 5


@pytest.fixture
def trips(tmp_path):
    return write(tmp_path / "trips.csv", "id,vendor\n" + "".join(f"{n},{name}\n" for n, name in enumerate(VENDORS)))


@pytest.fixture
def viewer(analyst, trips, tmp_path):
    workbench.profile(trips).save(tmp_path / "trips.xml")
    return analyst.open(tmp_path / "trips.xml")


def test_a_dictionary_from_ticked_values_drives_the_bar(analyst, viewer):
    assert analyst.texts(viewer.page.columns, 1)[1] == "492 valid, 3 invalid, 5 empty"
    analyst.click_item(viewer.page.columns, 1, tick_box=True)
    analyst.click("Make a dictionary…")
    dialog = viewer.findChild(TypeDialog)
    for position in (0, 1):
        analyst.click_item(dialog.values, position, tick_box=True)
    assert "480 of the 495" in dialog.verdict.text()
    analyst.click("OK", dialog)
    assert analyst.texts(viewer.page.columns, 1)[1] == "480 valid, 15 invalid, 5 empty"
    analyst.click_segment("vendor", "invalid")
    analyst.go("Data")
    assert analyst.column_of_rows("vendor") == ["Uber"] * 12 + ["n/a"] * 3


def test_rows_say_when_the_source_has_changed(analyst, viewer, trips):
    write(trips, trips.read_text() + "500,n/a\n")
    analyst.click("Show rows", analyst.choose_check("placeholder"))
    assert analyst.lines_of_rows() == ["494", "495", "496", "502"]
    assert "counted 3, but there are 4 now. The source has changed" in viewer.rows_notice.text()


def test_a_dismissed_finding_can_be_restored(analyst, viewer):
    analyst.click("Dismiss", analyst.choose_check("placeholder"))
    assert "1 dismissed" in analyst.texts(viewer.page.list)
    assert analyst.texts(analyst.go("Overview").columns, 1)[1] == "495 valid, 5 empty"
    analyst.click("Restore", analyst.choose_check("placeholder"))
    assert analyst.texts(analyst.go("Overview").columns, 1)[1] == "492 valid, 3 invalid, 5 empty"


def test_a_finding_becomes_a_rule_that_is_saved_and_run_again(analyst, viewer, tmp_path):
    analyst.click("Make a rule", analyst.choose_check("placeholder"))
    dialog = viewer.findChild(RuleDialog)
    analyst.wait(lambda: "3 of 495 rows fail" in dialog.verdict.text())
    assert analyst.texts(dialog.failing) == ["494", "495", "496"]
    analyst.click("OK", dialog)
    assert analyst.verdicts() == ["Failed"]
    assert not viewer.unsaved  # the data set has the rule already
    analyst.click("Save changes")
    assert workbench.open_profile(tmp_path / "trips.xml").report.tables[0].outcomes[0].failing == 3
    analyst.click("Run again")
    assert analyst.tab is not viewer
    assert analyst.tab.document.report.tables[0].outcomes[0].failing == 3


def test_the_form_explains_a_bad_pattern_in_place(analyst, viewer):
    analyst.go("Checks")
    analyst.click("New rule…")
    dialog = viewer.findChild(RuleDialog)
    (line,) = dialog.check.lines
    line.test.setCurrentText("matches the pattern")
    line.fields["pattern"].setText("(a")
    analyst.wait(lambda: dialog.verdict.text().startswith("Error"))
    assert "(a" in dialog.verdict.text()
    analyst.click("Cancel", dialog)


def test_editing_keeps_every_part_of_a_rule(analyst, viewer, tmp_path):
    listed = OneOf("vendor", ("a, b", " c", ""))
    strict = Between("id", low="0", above_low=True)
    rule = Rule(any_of(listed, strict), Not(IsNull("id")), Compare("id", "=", "id"), tolerance=0.07)
    (tmp_path / "rules.json").write_bytes(rules_file.to_bytes([rule]))
    analyst.will_pick(tmp_path / "rules.json")
    analyst.choose(analyst.go("Checks").more_button.menu(), "Add rules from a file or suite…")
    analyst.click("Edit rule…", analyst.choose_check("must"))
    analyst.click("OK", viewer.findChild(RuleDialog))
    assert viewer.document.plan.rules == (rule,)


def test_the_score_follows_its_switches(analyst, viewer):
    viewer.page.figures.score.click()
    score = viewer.findChild(ScoreDialog)
    assert score.total.text() == "99.6%"
    score.switches["uniqueness"].click()
    assert (score.total.text(), score.sound.text()) == ("99.5%", "99.4%")
    analyst.click("Close", score)
    assert viewer.page.figures.score.figure.text() == "99.5%"


def test_check_now_reads_a_changed_file(analyst, viewer, trips):
    analyst.go("Checks")
    analyst.click("New rule…")
    analyst.click("OK", viewer.findChild(RuleDialog))
    assert analyst.verdicts() == ["Passed"]
    write(trips, trips.read_text() + ",CMT\n")
    analyst.check_now()
    assert analyst.verdicts() == ["Failed"]


def test_the_data_set_keeps_the_rules_that_a_profile_with_hidden_values_cannot(analyst, trips, tmp_path):
    workbench.profile(trips, hide_values=True).save(tmp_path / "hidden.xml")
    viewer = analyst.open(tmp_path / "hidden.xml")
    analyst.go("Checks")
    analyst.click("New rule…")
    analyst.click("OK", viewer.findChild(RuleDialog))
    assert (viewer.unsaved, viewer.document.report.plan.rules) == (False, ())
    analyst.window.close_tab(0)
    analyst.open(tmp_path / "hidden.xml")
    assert "id must not be null." in [line.title for line in analyst.go("Checks").list.lines]


def test_two_profiles_are_compared_by_clicking(analyst, viewer, trips, tmp_path):
    workbench.profile(write(trips, trips.read_text().replace("Uber", "Bolt"))).save(tmp_path / "later.xml")
    analyst.open(tmp_path / "later.xml")
    tab = analyst.comparison()
    analyst.will_pick(tmp_path / "trips.xml")
    analyst.click("Another profile…")
    assert analyst.texts(tab.changes)[1] == 'vendor gained 1 value, in 12 rows: "Bolt".'
    assert analyst.texts(tab.pane.table, 1)[:2] == ["0%", "2.4%"]
    analyst.click("Swap")
    assert analyst.texts(tab.changes)[1] == 'vendor gained 1 value, in 12 rows: "Uber".'


def test_a_type_is_made_exported_deleted_and_imported(analyst, viewer, tmp_path):
    analyst.window.navigator.types_wanted.emit()
    analyst.wait()
    library = analyst.window.findChild(TypeLibrary)
    analyst.click("New…", library)
    dialog = library.findChild(TypeDialog)
    dialog.name.setText("Ticket")
    dialog.kind.setCurrentText("Pattern")
    dialog.pattern.setText("T-[0-9]+")
    dialog.trial.setText("T-12")
    assert dialog.verdict.text() == '"T-12" is valid.'
    analyst.click("OK", dialog)
    analyst.will_pick(tmp_path / "mine.json")
    analyst.click("Export…", library)
    analyst.will_answer("Delete")
    analyst.click("Delete", library)
    assert "Ticket" not in analyst.texts(library.table)
    analyst.will_pick(tmp_path / "mine.json")
    analyst.click("Import…", library)
    assert analyst.texts(library.table)[0] == "Ticket"
    analyst.click("Close", library)


def test_the_wizard_takes_a_rules_file(analyst, trips, tmp_path):
    (tmp_path / "rules.json").write_bytes(rules_file.to_bytes([Rule(IsNull("vendor", negated=True))]))
    wizard = analyst.open(trips)
    while wizard.page is not wizard.review:
        analyst.click("Next")
    analyst.will_pick(tmp_path / "rules.json")
    analyst.click("Add from a file…")
    analyst.click("Run")
    assert [outcome.failing for outcome in analyst.tab.document.report.tables[0].outcomes] == [5]
