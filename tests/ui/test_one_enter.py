"""An opened file goes to its results with one Enter."""

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter
from helpers import write
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QPushButton, QWidget

from workbench.sources import source_at
from workbench.ui.wizard.wizard import Wizard

CSV = "name,n\nAnn,1\nBo,2\n"


def make(folder, suffix):
    path = folder / f"people.{suffix}"
    if suffix == "parquet":
        pq.write_table(pa.table({"name": ["Ann", "Bo"], "n": [1, 2]}), path)
    elif suffix == "xlsx":
        with xlsxwriter.Workbook(path) as book:
            for sheet, rows in ((book.add_worksheet(), 3), (book.add_worksheet(), 2)):
                for line, cells in enumerate([["name", "n"], ["Ann", 1], ["Bo", 2]][:rows]):
                    sheet.write_row(line, 0, cells)
    else:
        write(path, CSV if suffix == "csv" else '[{"name": "Ann", "n": 1}, {"name": "Bo", "n": 2}]')
    return path


def start_opening(analyst, path):
    """Returns before any background work has been heard from."""
    analyst.window.activateWindow()
    analyst.window.new_profile()
    analyst.wait()
    analyst.tab.start_at(source_at(str(path)))
    return analyst.tab


def press_enter(analyst):
    assert analyst.tab.isAncestorOf(QApplication.focusWidget())
    analyst.qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
    analyst.wait()


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "parquet", "json"])
@pytest.mark.parametrize("moment", ["at once", "before the preview", "after the preview"])
def test_one_enter_runs(analyst, tmp_path, suffix, moment):
    wizard = start_opening(analyst, make(tmp_path, suffix))
    assert not wizard.connection.isVisible()
    if moment == "before the preview":
        while wizard.page is wizard.connection:
            analyst.window.tasks.deliver()
    elif moment == "after the preview":
        analyst.wait()
        assert analyst.texts(wizard.page.preview) == ["Ann", "Bo"]
    press_enter(analyst)
    assert [table.rows for table in analyst.tab.document.report.tables] == [2]


@pytest.mark.parametrize("suffix", ["csv", "parquet"])
def test_enter_runs_from_every_field_and_list(analyst, tmp_path, suffix, monkeypatch):
    wizard = analyst.open(make(tmp_path, suffix))
    runs = []
    monkeypatch.setattr(wizard, "_go_to", runs.append)
    stops = [own for own in wizard.findChildren(QWidget) if own.focusPolicy() & Qt.FocusPolicy.TabFocus]
    stops = [own for own in stops if own.isVisible() and own.isEnabled() and not isinstance(own, QPushButton)]
    for stop in stops:
        runs.clear()
        analyst.qtbot.keyClick(stop, Qt.Key.Key_Return)
        assert len(runs) == 1, (stop, stop.accessibleName())
    assert len(stops) > 3


@pytest.mark.parametrize("suffix", ["csv", "parquet"])
def test_an_early_enter_waits_for_the_choices_of_the_data_set(analyst, tmp_path, suffix):
    analyst.open(path := make(tmp_path, suffix))
    analyst.click("Next")
    analyst.click("Fast")
    analyst.click("Run now")
    requests = analyst.tab.document.report.plan.requests
    analyst.window.close_tab(1)
    start_opening(analyst, path)
    press_enter(analyst)
    assert analyst.tab.document.report.plan.requests == requests


def test_an_open_question_stops_an_early_enter_until_the_data_set_knows_the_answer(analyst, tmp_path):
    path = write(tmp_path / "t.csv", "day,n\n03/04/2024,1\n05/06/2024,2\n")
    start_opening(analyst, path)
    press_enter(analyst)
    analyst.click("Day first")
    assert isinstance(analyst.tab, Wizard)
    press_enter(analyst)
    analyst.window.close_tab(1)
    start_opening(analyst, path)
    press_enter(analyst)
    assert analyst.tab.document.report.plan.tables[0].reading.date_order == "dmy"


def test_a_file_that_cannot_be_opened_shows_why_and_forgets_the_enter(analyst, tmp_path):
    wizard = start_opening(analyst, tmp_path / "gone.csv")
    press_enter(analyst)
    assert (wizard.connection.isVisible(), "gone.csv" in wizard.connection.notice.text()) == (True, True)


def test_the_other_steps_stay_reachable(analyst, tmp_path):
    wizard = analyst.open(make(tmp_path, "csv"))
    for position, page in ((4, wizard.review), (0, wizard.connection), (3, wizard.profiles)):
        analyst.qtbot.mouseClick(wizard.steps, Qt.MouseButton.LeftButton, pos=wizard.steps.tabRect(position).center())
        analyst.wait()
        assert (page.isVisible(), wizard.steps.currentIndex()) == (True, position)


@pytest.mark.parametrize("step", range(5))
def test_the_tab_key_goes_through_a_page_and_then_to_its_buttons(analyst, tmp_path, step):
    wizard = start_opening(analyst, make(tmp_path, "xlsx"))
    analyst.wait()
    wizard.steps.setCurrentIndex(step)
    analyst.wait()
    wizard.steps.setFocus()
    visited = []
    while QApplication.focusWidget() is not wizard.next_button and len(visited) < 100:
        analyst.qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
        visited.append(QApplication.focusWidget())
    buttons = {own for own in wizard.page.findChildren(QPushButton) if own.isVisible() and own.isEnabled()}
    assert all(map(wizard.page.isAncestorOf, visited[:-1]))
    assert {own for own in buttons if not own.isCheckable()} <= set(visited)
