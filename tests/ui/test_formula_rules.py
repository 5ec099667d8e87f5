"""Formulas, strict bounds and groups in the rule form, and the library of rules, all by clicking."""

import pytest
from helpers import write
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLineEdit

from workbench.catalog.named_rules import named_rules
from workbench.conditions import AllOf, AnyOf, Between, Formula, IsNull
from workbench.formats import rules_file
from workbench.model.rules import Rule
from workbench.ui.exploring.filter_dialog import FilterDialog
from workbench.ui.quality.apply_dialog import ApplyDialog
from workbench.ui.quality.rule_dialog import RuleDialog
from workbench.ui.quality.rule_library import RuleLibrary
from workbench.workspace.rule_library import keep_rule, proposed_columns

ADDS_UP = Rule(Formula("sum = price * count + tax"), name="Adds up")
POSITIVE = Rule(Between("amount", low="0", above_low=True), name="Positive")


@pytest.fixture
def viewer(analyst, tmp_path):
    lines = ["id,Unit Price,quantity,tax,total", "1,0.10,1,0.20,0.30", "2,2.50,2,0,5.00", "3,4.00,0,1.00,9.00"]
    return analyst.profile(write(tmp_path / "orders.csv", "\n".join(lines)))


def new_rule(analyst, viewer):
    analyst.go("Checks")
    analyst.click("New rule…")
    return viewer.findChild(RuleDialog)


def test_a_formula_is_completed_explained_counted_and_kept(analyst, viewer):
    dialog = new_rule(analyst, viewer)
    analyst.click("Formula", dialog)
    edit = dialog.check.lines[0].formula
    popup = edit.box.completer.popup()
    analyst.qtbot.keyClicks(edit.box, "TOTAL = un")
    assert analyst.texts(popup) == ["Unit Price"]
    analyst.qtbot.keyClick(popup, Qt.Key.Key_Return)
    analyst.qtbot.keyClicks(edit.box, " * quantty ")
    assert 'Did you mean "quantity"' in edit.remark.text()
    assert [mark.cursor.selectedText() for mark in edit.box.extraSelections()] == ["quantty"]
    assert not analyst.button("OK", dialog).isEnabled()
    for _ in "ty ":
        analyst.qtbot.keyClick(edit.box, Qt.Key.Key_Backspace)
    analyst.qtbot.keyClicks(edit.box, "ity + rou")
    analyst.qtbot.keyClick(popup, Qt.Key.Key_Tab)
    assert "ROUND(number, decimals)" in edit.remark.text()
    analyst.qtbot.keyClicks(edit.box, "tax, 2)")
    analyst.wait(lambda: "1 of 3 rows fail" in dialog.verdict.text())
    assert dialog.failing.model().rowCount() == 1
    assert not analyst.button("Save to the library", dialog).isEnabled()
    analyst.qtbot.keyClicks(dialog.name, "Adds up")
    analyst.click("Save to the library", dialog)
    analyst.click("OK", dialog)
    rule = Rule(Formula('total = "Unit Price" * quantity + ROUND(tax, 2)'), name="Adds up")
    assert (viewer.document.decided.rules, named_rules(), analyst.verdicts()) == ((rule,), [rule], ["Failed"])


def test_a_formula_filters_the_rows(analyst, viewer):
    analyst.go("Data")
    analyst.click("Filter")
    dialog = viewer.findChild(FilterDialog)
    analyst.click("Formula", dialog)
    box = dialog.conditions.lines[0].formula.box
    analyst.qtbot.keyClicks(box, "total - tax > 1")
    analyst.qtbot.keyClick(box, Qt.Key.Key_Return)
    analyst.wait()
    assert analyst.column_of_rows("id") == ["2", "3"]


def test_strict_bounds_and_groups_are_made_and_edited_by_clicking(analyst, viewer):
    dialog = new_rule(analyst, viewer)
    analyst.click("Add a group", dialog)
    line = dialog.check.lines[1].lines[0]
    line.column.setCurrentText("quantity")
    line.test.setCurrentText("is between")
    analyst.qtbot.keyClicks(line.fields["low"], "0")
    analyst.qtbot.keyClick(line.ends["low end"], Qt.Key.Key_Down)
    dialog.check.lines[1].lines[1].test.setCurrentText("is null")
    analyst.wait(lambda: "1 of 3 rows fail" in dialog.verdict.text())
    analyst.click("OK", dialog)
    filled, positive = IsNull("id", negated=True), Between("quantity", low="0", above_low=True)
    assert viewer.document.decided.rules == (Rule(AllOf((filled, AnyOf((positive, IsNull("id")))))),)
    analyst.click("Edit rule…", analyst.choose_check("above 0"))
    dialog = QApplication.activeModalWidget()
    group = dialog.check.lines[1]
    assert group.lines[0].ends["low end"].currentText() == "above"
    analyst.click("Remove", group.lines[1])
    analyst.click("OK", dialog)
    assert viewer.document.decided.rules == (Rule(AllOf((filled, positive))),)


def test_library_rules_are_applied_to_other_columns(analyst, viewer):
    keep_rule(ADDS_UP)
    keep_rule(POSITIVE)
    menu = analyst.go("Checks").more_button.menu()
    analyst.choose(menu, "Apply a rule from the library…")
    dialog = viewer.findChild(ApplyDialog)
    assert [box.currentText() for box in dialog.choices.values()] == ["", "Unit Price", "", "tax"]
    assert not analyst.button("OK", dialog).isEnabled()
    dialog.choices["sum"].setCurrentText("total")
    dialog.choices["count"].setCurrentText("quantity")
    analyst.wait(lambda: "1 of 3 rows fail" in dialog.verdict.text())
    analyst.click("OK", dialog)
    analyst.choose(menu, "Apply a rule from the library…")
    dialog = QApplication.activeModalWidget()
    analyst.click_item(dialog.table, 1)
    for at in (1, 2):
        analyst.click_item(dialog.ticks, at, tick_box=True)
    analyst.wait(lambda: "1 of 2 rules passed" in dialog.verdict.text())
    analyst.click("OK", dialog)
    assert [rule.check for rule in viewer.document.decided.rules] == [
        Formula('total = "Unit Price" * quantity + tax'),
        *(Between(name, low="0", above_low=True) for name in ("Unit Price", "quantity")),
    ]


def test_a_doubtful_column_is_not_proposed():
    names = ["net price", "list price", "ShipDate", "Quantitiy"]
    assert proposed_columns(["price", "ship_date", "quantity"], names) == {
        "ship_date": "ShipDate",
        "quantity": "Quantitiy",
    }


def test_the_library_is_tended_from_the_navigator_and_data_sets_keep_their_copies(analyst, viewer, tmp_path):
    own = Rule(Formula("total > 0"), name="Positive")
    viewer.document.add_rules([own])
    keep_rule(own)
    keep_rule(ADDS_UP)
    tree = analyst.window.navigator.tree
    analyst.window.sidebar.show_navigator(True)
    analyst.wait(lambda: "rules" in tree.lines)
    analyst.click_at(tree.viewport(), tree.visualItemRect(tree.lines["rules"]).center())
    library = analyst.window.findChild(RuleLibrary)
    analyst.will_pick(tmp_path / "library.json")
    analyst.click("Export…", library)
    assert rules_file.read(tmp_path / "library.json") == (ADDS_UP, own)
    for name in ("POSITIVE", "Sums"):
        analyst.click("Rename…", library)
        asking = QApplication.activeModalWidget()
        asking.findChild(QLineEdit).setText(name)
        analyst.click("OK", asking)
        assert ("already has" in library.notice.text()) == (name == "POSITIVE")
    analyst.click_item(library.table, 0)
    analyst.will_answer("Delete")
    analyst.click("Delete", library)
    assert (analyst.texts(library.table), viewer.document.decided.rules) == (["Sums"], (own,))
    analyst.will_pick(tmp_path / "library.json")
    analyst.click("Import…", library)
    assert analyst.texts(library.table) == ["Adds up", "Positive", "Sums"]
    analyst.click("Close", library)
