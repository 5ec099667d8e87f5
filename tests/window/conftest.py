import gc

import pytest
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMessageBox, QPushButton

from workbench.ui.main_window import MainWindow
from workbench.ui.tick_list import TickList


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
