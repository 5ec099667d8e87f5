import gc

import pytest
from PySide6.QtCore import QEvent, QPointF, Qt, QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMessageBox, QPushButton

from workbench.ui.main_window import MainWindow
from workbench.ui.tick_list import TickList
from workbench.workspace.exploring.counting import SEGMENTS


class Analyst:
    """Uses the window by mouse and keyboard, and waits for its background work."""

    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window

    @property
    def tab(self):
        return self.window.tabs.currentWidget() or self.window.start_page

    def wait(self, until=None):
        self.qtbot.waitUntil(until or (lambda: not self.window.tasks.busy), timeout=60_000)

    def button(self, text, within=None):
        buttons = (within or self.window).findChildren(QPushButton)
        (found,) = [b for b in buttons if b.isVisible() and b.text().replace("&", "") == text]
        return found

    def click(self, text, within=None, wait=True):
        QApplication.processEvents()
        assert self.button(text, within).isEnabled()
        self.qtbot.mouseClick(self.button(text, within), Qt.MouseButton.LeftButton)
        if wait:
            self.wait()

    def click_item(self, view, row, tick_box=False):
        if isinstance(view, TickList):
            view, box = view.list, view.list.visualItemRect(view.items[row])
        else:
            box = view.visualRect(view.model().index(row, 0))
        point = box.center()
        point.setX(box.left() + 10 if tick_box else point.x())
        self.qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=point)
        self.wait()

    def choose(self, menu, text):
        (action,) = [action for action in menu.actions() if action.text().replace("&", "") == text]
        action.trigger()
        self.wait()

    def export(self, item, hiding=None):
        self.choose(self.tab.exports.menu, item)
        self.answer_hiding(hiding)

    def answer_hiding(self, hiding=None):
        dialog = QApplication.activeModalWidget()
        if hiding:
            getattr(dialog, hiding).click()
        self.click("OK", dialog)
        QApplication.processEvents()
        self.wait()

    def open(self, path):
        self.window.open_path(path)
        self.wait()
        return self.tab

    def profile(self, path):
        """Opens a data file and presses Enter."""
        self.window.activateWindow()
        self.open(path)
        self.qtbot.keyClick(self.tab.focusWidget() or self.tab, Qt.Key.Key_Return)
        self.wait()
        return self.tab

    def go(self, title):
        """Clicks the name of a page, and gives the page."""
        QApplication.processEvents()
        bar = self.tab.heading.pages
        (at,) = [at for at in range(bar.count()) if bar.tabText(at).startswith(title)]
        self.click_at(bar, bar.tabRect(at).center())
        return self.tab.page

    def click_at(self, widget, point, modifier=Qt.KeyboardModifier.NoModifier):
        point = point.toPoint() if isinstance(point, QPointF) else point
        self.qtbot.mouseClick(widget, Qt.MouseButton.LeftButton, modifier, point)
        self.wait()

    def charts_of(self, name):
        """The widget on screen that has a column's small charts, and those."""
        QApplication.processEvents()
        page = self.tab.page
        if self.tab.page_name == "data":
            page.grid.reveal(name)
            return page.grid.header.viewport(), page.grid.header.charts(page.grid.rows.columns.index(name))
        at = page.columns.names.index(name)
        page.columns.scrollTo(page.columns.model().index(at, 0))
        return page.columns.viewport(), page.columns.charts(at)

    def click_segment(self, name, segment):
        widget, charts = self.charts_of(name)
        self.click_at(widget, charts.segment_boxes()[SEGMENTS.index(segment)].center())

    def click_bar(self, name, value, modifier=Qt.KeyboardModifier.NoModifier):
        widget, charts = self.charts_of(name)
        at = charts.line.facet.values.index(value)
        self.click_at(widget, charts.bar_box(at, at).center(), modifier)

    def drag_bins(self, name, first, last):
        widget, charts = self.charts_of(name)
        start, end = (charts.bar_box(at, at).center().toPoint() for at in (first, last))
        self.qtbot.mousePress(widget, Qt.MouseButton.LeftButton, pos=start)
        self.qtbot.mouseRelease(widget, Qt.MouseButton.LeftButton, pos=end)
        self.wait()

    def choose_check(self, words):
        """Clicks the first check that has these words, and gives the pane beside it."""
        page = self.go("Checks")
        for folded in ("passing rule", "dismissed"):
            texts = self.texts(page.list)
            if not any(words in text for text in texts):
                for at in [at for at, text in enumerate(texts) if folded in text]:
                    self.click_item(page.list, at)
        at = next(at for at, text in enumerate(self.texts(page.list)) if words in text)
        page.list.scrollTo(page.list.model().index(at, 0))
        self.click_item(page.list, at)
        return page.pane

    def verdicts(self):
        """Of the rules, as Checks lists them."""
        return [line.state for line in self.go("Checks").list.lines if line.rule]

    def check_now(self):
        self.choose(self.go("Checks").more_button.menu(), "Check now")

    def part(self, page, title):
        """Clicks one of the parts that Changes and About have."""
        bar = self.go(page).parts
        QApplication.processEvents()
        self.click_at(bar, bar.tabRect([bar.tabText(at) for at in range(bar.count())].index(title)).center())

    def history(self):
        self.part("Changes", "History")
        return self.tab.pages.over_time.history

    def comparison(self):
        self.part("Changes", "What changed")
        return self.tab.pages.over_time.comparison

    def more(self, text):
        self.tab.fill_more_menu()
        (action,) = [own for own in self.tab.heading.more.menu().actions() if text in own.text().replace("&", "")]
        action.trigger()
        self.wait()

    def lines_of_rows(self):
        grid = self.tab.pages.data.grid
        grid.viewport().repaint()
        self.wait()
        return [grid.rows.line(at)[0] for at in range(grid.rows.rowCount())]

    def column_of_rows(self, name):
        grid = self.tab.pages.data.grid
        grid.viewport().repaint()
        self.wait()
        return self.texts(grid, grid.rows.columns.index(name))

    def _when_modal(self, kind, act):
        def poll():
            dialog = QApplication.activeModalWidget()
            act(dialog) if isinstance(dialog, kind) else QTimer.singleShot(10, self.window, poll)

        QTimer.singleShot(0, self.window, poll)

    def will_pick(self, path):
        def pick(dialog):
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
            dialog.accept()

        self._when_modal(QFileDialog, pick)

    def will_answer(self, text):
        self._when_modal(QMessageBox, lambda box: self.button(text, box).click())

    @staticmethod
    def texts(table, column=0):
        model = table.model()
        return [model.index(row, column).data() for row in range(model.rowCount())]


@pytest.fixture
def analyst(qtbot, qapp):
    qapp.setStyle("Fusion")
    gc.disable()  # as in the app: garbage is collected on the GUI thread only
    window = MainWindow()
    window.show()
    user = Analyst(qtbot, window)
    yield user
    window.tasks.drop_all()
    user.wait()
    window.hide()
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.enable()
    gc.collect()
