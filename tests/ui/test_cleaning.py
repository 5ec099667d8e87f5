"""From a finding to a cleaned copy, by clicking."""

import csv

import pytest
from orders import orders, planted, saved
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest

from workbench.ui.cleaning.copy_dialog import CopyDialog
from workbench.ui.cleaning.values_dialog import BECOMES, FOUND, ValuesDialog
from workbench.ui.tab import Command


def open_form(analyst):
    analyst.go("Checks")
    analyst.click("Save a cleaned copy…")
    return [own for own in analyst.tab.findChildren(CopyDialog) if own.isVisible()][-1]


def save(analyst, form, path):
    analyst.will_pick(path)
    analyst.click("Save the copy…", form)
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("name", ["faults/missed.csv", "errors/beers/dirty.csv"])
def test_only_cells_without_a_suggestion_are_left_in_the_copy(analyst, corpus, tmp_path, name):
    viewer = analyst.profile(corpus / name)
    form = open_form(analyst)
    analyst.click("Accept every suggestion", form)
    copy = save(analyst, form, tmp_path / "copy.csv")
    fixed = {line.key for line in viewer.page.list.lines if line.state == "fixes accepted"}
    with (corpus / name).open(encoding="utf-8", newline="") as file:
        pairs = zip(csv.DictReader(file), copy, strict=True)
        changed = sum(before[column] != after[column] for before, after in pairs for column in before)
    assert (form.receipt.cells_changed, form.receipt.written) == (changed, viewer.document.table.rows)
    assert sum(row[-1] for row in form.table.grid.rows) == changed
    analyst.click("Profile the copy", form)
    analyst.click("Run now")
    assert len(fixed) >= 3
    left = [own for own in analyst.tab.document.table.findings if own.identity in fixed]
    assert len(left) <= 1 and all(one.suggested is None for own in left for one in own.corrections)
    assert analyst.tab.document.decisions.data_sets != viewer.document.decisions.data_sets


def test_single_values_are_unticked_and_edited_and_carry_over_to_the_next_delivery(analyst, tmp_path):
    rows = orders()
    for row in rows[:40]:
        row["state"] = {"TX": "Texas", "CA": "California", "NY": "New York"}.get(row["state"], row["state"])
    viewer = analyst.profile(saved(rows, tmp_path / "orders_1.csv"))
    analyst.click("Choose values…", analyst.choose_check("two names"))
    dialog = viewer.findChild(ValuesDialog)
    found = analyst.texts(dialog.table)
    model = dialog.model
    model.setData(model.index(found.index("Texas"), FOUND), Qt.CheckState.Unchecked, Qt.ItemDataRole.CheckStateRole)
    model.setData(model.index(found.index("California"), BECOMES), "Cal")
    analyst.click("OK", dialog)
    assert viewer.page.list.chosen.state == "fixes accepted"
    viewer.carry_out(Command.UNDO)
    assert viewer.page.list.chosen.state == "can be fixed"
    viewer.carry_out(Command.REDO)
    analyst.wait()
    for row in rows:  # the names are now the rule, so the finding would point the other way
        row["state"] = {"TX": "Texas", "CA": "California", "NY": "New York"}.get(row["state"], row["state"])
    analyst.profile(saved(rows, tmp_path / "orders_2.csv"))
    copy = save(analyst, open_form(analyst), tmp_path / "copy.csv")
    assert {row["state"] for row in copy} == {"Texas", "Cal", "NY", "OR", "FL"}


def test_a_value_that_was_wrong_in_its_row_is_not_changed_in_other_rows(analyst, tmp_path):
    analyst.profile(saved(planted("near-dependency", [7, 90, 300]), tmp_path / "orders_1.csv"))
    analyst.click("Fix in the copy", analyst.choose_check("category"))
    analyst.profile(saved(orders(seed=1), tmp_path / "orders_2.csv"))
    form = open_form(analyst)
    assert analyst.texts(form.table, 1) == ["Nothing to change here."]
    assert save(analyst, form, tmp_path / "copy.csv") == orders(seed=1)


def test_copies_are_left_out_only_of_the_delivery_in_which_that_was_chosen(analyst, tmp_path):
    rows = orders() + orders()[:5]
    analyst.profile(saved(rows, tmp_path / "orders_1.csv"))
    analyst.click("Fix in the copy", analyst.choose_check("copies"))
    form = open_form(analyst)
    assert len(save(analyst, form, tmp_path / "one.csv")) == 600
    analyst.click("Close", form)
    analyst.profile(saved(rows[1:], tmp_path / "orders_2.csv"))
    assert len(save(analyst, open_form(analyst), tmp_path / "two.csv")) == 604


def test_the_dialog_undoes_fixes_and_sets_rows_aside_for_a_rule_of_the_run(analyst, command, tmp_path):
    rows = planted("stray-spaces", [7, 90])
    command("profile", saved(rows, tmp_path / "t.csv"), "-o", tmp_path / "p.xml", "--rule", "quantity < 5")
    analyst.open(tmp_path / "p.xml")
    form = open_form(analyst)
    analyst.click("Accept every suggestion", form)
    fixes = analyst.texts(form.table)
    form.activateWindow()
    assert fixes and QTest.qWaitForWindowActive(form)
    for keys, expected in (("Ctrl+Z", []), ("Ctrl+Shift+Z", fixes)):
        QTest.keySequence(form.table, QKeySequence(keys))
        analyst.wait()
        assert analyst.texts(form.table) == expected
    form.rejects.setChecked(True)
    analyst.will_pick("copy.csv")  # in the folder that is offered
    analyst.click("Save the copy…", form)
    assert form.receipt.path == tmp_path / "copy.csv"
    assert form.receipt.written == sum(int(row["quantity"]) < 5 for row in rows) < len(rows)
