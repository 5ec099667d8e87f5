"""Unexpected errors, from any thread, and the log that they go to."""

import logging
import sys
import threading
import traceback
from contextlib import suppress

from PySide6.QtCore import QObject, Qt, QtMsgType, Signal, qInstallMessageHandler
from PySide6.QtWidgets import QApplication, QMessageBox, QPlainTextEdit, QWidget

from workbench.model.control import WorkbenchError, explain
from workbench.ui.controls import use_fixed_font
from workbench.ui.widgets import STRETCH, Form, Line, button, column, named, row, size_within_screen
from workbench.workspace.log import log_file, masked

_SHOWN_BYTES = 200_000


class LogDialog(Form):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Log")
        self.text = named(QPlainTextEdit(readOnly=True, placeholderText="Nothing has been logged yet."), "Log")
        use_fixed_font(self.text)
        with suppress(OSError):
            self.text.setPlainText(log_file().read_bytes()[-_SHOWN_BYTES:].decode(errors="replace"))
        self.text.moveCursor(self.text.textCursor().MoveOperation.End)
        copy = button("&Copy", lambda: QApplication.clipboard().setText(self.text.toPlainText()))
        about = Line(f"{log_file()} holds no passwords and no data values.", "muted")
        self.setLayout(column(about, self.text, row(copy, STRETCH, button("Close", self.reject)), margin=14))
        size_within_screen(self, 820, 440)


class Trouble(QObject):
    _happened = Signal(str, str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self.box = QMessageBox(QMessageBox.Icon.Critical, window.windowTitle(), "", parent=window)
        self.box.setTextFormat(Qt.TextFormat.PlainText)
        self.box.setDefaultButton(self.box.addButton(QMessageBox.StandardButton.Close))
        log = self.box.addButton("Show the &log", QMessageBox.ButtonRole.HelpRole)
        log.clicked.connect(lambda: LogDialog(window).open())
        self._happened.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def catch_everything(self) -> None:
        sys.excepthook = lambda kind, error, trace: self.report(error)
        threading.excepthook = lambda failure: self.report(failure.exc_value or failure.exc_type())
        qInstallMessageHandler(_log_qt_message)

    def report(self, error: BaseException) -> None:
        problem = explain(error)
        advice = "" if isinstance(error, WorkbenchError) else "\n\nYour data was not changed, and you can carry on."
        self._happened.emit(masked(str(problem))[:600] + advice, masked("".join(traceback.format_exception(error))))

    def _show(self, text: str, details: str) -> None:
        if not self.box.isVisible():  # an error in painting comes again and again
            self.box.setText(text)
            self.box.setDetailedText(details)
            self.box.open()


def _log_qt_message(kind: QtMsgType, context: object, text: str) -> None:
    if kind == QtMsgType.QtFatalMsg:
        print(text, file=sys.stderr)
    logging.getLogger(__name__).warning("Qt: %s", text)
