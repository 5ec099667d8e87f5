import openpyxl
from helpers import make_sqlite, write
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from workbench.model.history import Tone
from workbench.workspace.reconciling.running import summary_of


def choose_right(analyst, path):
    analyst.will_pick(path)
    analyst.tab.right.source_row.itemAt(1).widget().click()
    analyst.wait()


def test_from_a_profile_to_the_changed_cells_and_a_workbook(analyst, tmp_path):
    analyst.profile(write(tmp_path / "a.csv", "id,town,amount\n1,Oslo,2.50\n2,Bergen,3.25\n3,Bodø,4.00\n"))
    analyst.more("Reconcile")
    tab = analyst.tab
    choose_right(analyst, write(tmp_path / "b.csv", "ID,City,Amount\n1,OSLO,2.5\n2,Bergen,3.30\n4,Alta,1\n"))
    analyst.click("Reconcile")
    assert (tab.verdict.text(), analyst.texts(tab.view.table, 3)) == ("Different", ["3.30"])
    assert 'only the left has them: "town"' in tab.view.remarks.text()
    analyst.click("Key and columns…")
    dialog = QApplication.activeModalWidget()
    dialog.cells["town"][1].setText("City")
    analyst.click("OK", dialog)
    assert analyst.texts(tab.view.table, 3) == ["OSLO", "3.30"]
    tab.view.lists.setCurrentIndex(tab.view.lists.count() - 1)
    assert analyst.texts(tab.view.table, 3)[2] == "6.8"
    analyst.click_item(tab.view.table, 1)
    analyst.qtbot.keyClick(tab.view.table, Qt.Key.Key_Return)
    analyst.wait()
    assert analyst.texts(tab.view.table, 3) == ["OSLO"]
    tab.allowances[0].click()
    tab.tolerance.setText("0.05")
    analyst.click("Reconcile")
    assert tab.view.sentence.text() == "a: 2 rows are equal, 1 only on the left, 1 only on the right."
    analyst.will_pick(tmp_path / "d.xlsx")
    analyst.click("Save the differences…")
    assert list(openpyxl.load_workbook(tmp_path / "d.xlsx")["Only on the left"].values)[1][:3] == ("4", "3", "Bodø")


def test_all_tables_of_two_databases_with_the_worst_first(analyst, tmp_path):
    for file, last in (("a.db", 2), ("b.db", 3)):
        make_sqlite(tmp_path / file, "id INTEGER PRIMARY KEY, n INTEGER", [(1, 1), (2, 2)], "first")
        make_sqlite(tmp_path / file, "id INTEGER PRIMARY KEY, n INTEGER", [(1, 1), (2, last)], "second")
    analyst.window.opener.new_reconciliation()
    analyst.wait()
    tab = analyst.tab
    analyst.will_pick(tmp_path / "a.db")
    tab.left.source_row.itemAt(1).widget().click()
    choose_right(analyst, tmp_path / "b.db")
    analyst.click("Reconcile", wait=False)
    tab.cancel_button.click()
    analyst.wait()
    assert (tab.results, tab.verdict.isVisible()) == ({}, False)
    analyst.click("Reconcile")
    assert tab.verdict.text() == "Of 2 tables: 1 equal, 1 different"
    assert tab.tables.grid.headings[2:] == ("Rows compared", "Rows that differ")
    assert tab.tables.grid.rows == (("second", "Different", 2, 1), ("first", "Equal", 2, 0))
    assert "declared key" in tab.view.remarks.text()
    analyst.click("Leave out")
    analyst.click("Reconcile")
    assert tab.verdict.text() == "Of 2 tables: 1 equal, 1 left out"
    analyst.will_pick(tmp_path / "d.xlsx")
    analyst.click("Save the differences…")
    assert ("second", "Left out") in [row[:2] for row in openpyxl.load_workbook(tmp_path / "d.xlsx")["Summary"].values]
    tab.tables.choose(analyst.texts(tab.tables).index("first"))
    analyst.click("Leave out")
    assert summary_of(list(tab.results.values())) == (Tone.UNCHECKED, "Of 2 tables: 2 left out")
    analyst.click("Compare it")
    assert tab.verdict.text() == "Of 2 tables: 1 equal, 1 left out"
    tab.right.tables.setCurrentText("first")
    tab.right.changed.emit()
    analyst.click("Reconcile")
    assert tab.verdict.text() == "Equal"
