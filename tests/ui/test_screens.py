import re

import pytest
from helpers import make_sqlite
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QLabel,
    QLineEdit,
    QTreeWidgetItemIterator,
)

from workbench.charts.colours import DARK, LIGHT
from workbench.model.control import WorkbenchError
from workbench.model.values import Kind
from workbench.model.views import Datum, Grid, Share, percent
from workbench.ui.grid_table import GridTable
from workbench.ui.system import require_libraries
from workbench.ui.viewer.page_set import TITLES

NAME = "<b>a&b</b>" + " long" * 60


def meets_the_baseline(analyst):
    QApplication.processEvents()
    size = analyst.window.minimumSizeHint()
    assert size.width() <= 910  # 1366 by 768 at 150%
    assert size.height() <= 480
    for label in analyst.tab.findChildren(QLabel):
        assert "<b>" not in label.text() or label.textFormat() == Qt.TextFormat.PlainText
    buddies = {label.buddy() for label in analyst.tab.findChildren(QLabel)}
    for control in analyst.tab.findChildren(QLineEdit) + analyst.tab.findChildren(QAbstractItemView):
        if control.isVisible() and control.focusPolicy() != Qt.FocusPolicy.NoFocus:
            assert control.accessibleName() or control.parent().accessibleName() or control in buddies, control
    marked = analyst.tab.findChildren(QAbstractButton) + [a for a in analyst.tab.findChildren(QLabel) if a.buddy()]
    letters = [m[1].lower() for own in marked if own.isVisible() and (m := re.search(r"(?<!&)&(\w)", own.text()))]
    assert [letter for letter in letters if (letters + list("fevh")).count(letter) > 1] == []  # the menus have those
    assert not analyst.window.grab().isNull()


def visit_every_profile(analyst):
    analyst.tab.go_to("profiles")
    panes = analyst.tab.page.panes
    shown = 0
    for entry in QTreeWidgetItemIterator(panes.tree):
        if not entry.value().childCount():
            panes.tree.setCurrentItem(entry.value())
            shown += panes.results.model().rowCount()
    return shown


@pytest.mark.parametrize("rows", [[], [("<i>x</i>", 1), (None, 2), ("", 2)]])
@pytest.mark.parametrize("theme", ["Light", "Dark"])
def test_every_screen_meets_the_baseline(analyst, tmp_path, rows, theme):
    analyst.window.choose_theme(theme)
    meets_the_baseline(analyst)
    make_sqlite(tmp_path / "t.db", "c", [], "other")
    wizard = analyst.open(make_sqlite(tmp_path / "t.db", f'"{NAME}" TEXT, n INT', rows, f'"{NAME}"'))
    analyst.click("All", wizard.table.tables)
    analyst.click("Back")
    for step in ("Next", "Next", "Next", "Run"):
        meets_the_baseline(analyst)
        analyst.click(step)
    for page in TITLES:
        analyst.tab.go_to(page)
        analyst.wait()
        meets_the_baseline(analyst)
    assert visit_every_profile(analyst) == sum(len(table.results) for table in analyst.tab.document.report.tables)


def test_chart_and_table_share_a_selection_and_follow_the_theme(analyst):
    analyst.click("Try sample data")
    panes = analyst.go("Profiles").panes
    entry = panes.tree.findItems("Value distributions", Qt.MatchFlag.MatchStartsWith | Qt.MatchFlag.MatchRecursive)[0]
    panes.tree.setCurrentItem(entry)
    analyst.click_item(panes.results, analyst.texts(panes.results).index("state"))
    pane = panes.details
    QApplication.processEvents()
    pane.chart.grab()
    analyst.qtbot.mouseClick(pane.chart, Qt.MouseButton.LeftButton, pos=pane.chart.areas[1].center().toPoint())
    assert pane.table.chosen_row == 1
    for theme, colours in (("Dark", DARK), ("Light", LIGHT)):
        analyst.window.choose_theme(theme)
        QApplication.processEvents()
        assert pane.chart.grab().toImage().pixelColor(1, 1).name() == colours.surface


@pytest.mark.parametrize("name", ["aw-customers", "orders-patterns", "uk-accidents-fd", "master-db", "uk-lookups"])
def test_the_viewer_lists_every_result_of_an_ssis_file(analyst, corpus, name):
    viewer = analyst.open(corpus / "ssis" / f"{name}.xml")
    assert visit_every_profile(analyst) == sum(len(table.results) for table in viewer.document.report.tables) > 0


def test_a_table_sorts_by_value_and_copies_text_as_text(qtbot, qtmodeltester):
    table = GridTable("Test")
    qtbot.addWidget(table)
    rows = [("10", "=1+1"), ("9", None), ("-2", "a\tb")]
    table.show_grid(Grid(("n", "t", "s"), tuple((Datum(n, Kind.INTEGER), Datum(t), Share(1, 4)) for n, t in rows)))
    table.horizontalHeader().setSortIndicator(0, Qt.SortOrder.AscendingOrder)
    qtmodeltester.check(table.model())
    table.selectAll()
    qtbot.keyClick(table, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    assert QApplication.clipboard().text() == 'n\tt\ts\n-2\t"a\tb"\t0.25\n9\t\t0.25\n10\t\'=1+1\t0.25\n'
    assert [table.model().index(row, 1).data() for row in range(3)] == ["a⇥b", "‹null›", "=1+1"]


def test_rounding_never_lies():
    assert [percent(ratio) for ratio in (0, 1e-9, 0.5, 0.99999, 1)] == ["0%", "<0.1%", "50.0%", ">99.9%", "100%"]


def test_a_missing_system_library_is_named_with_its_install_command():
    with pytest.raises(WorkbenchError, match=r"libabsent\.so\.1.*\n.*sudo apt-get install libabsent1$"):
        require_libraries({"libc.so.6": "libc6", "libabsent.so.1": "libabsent1"})
