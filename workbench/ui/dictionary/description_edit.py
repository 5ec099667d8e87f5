"""The field in which a description is edited."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QPlainTextEdit

from workbench.ui.controls import ENTER_KEYS
from workbench.workspace.document.document import Document


class DescriptionEdit(QPlainTextEdit):
    """Enter or leaving the field keeps the text, Escape drops the change, and Shift+Enter starts a new line."""

    finished = Signal()

    def __init__(self, name: str, lines: int = 2) -> None:
        super().__init__(tabChangesFocus=True, placeholderText="Add a description")
        self._keep: Callable[[str], object] | None = None
        self._subject: object = None
        self._text = ""
        self.setAccessibleName(name)
        self.setFixedHeight(lines * self.fontMetrics().lineSpacing() + 20)

    def show_text(self, subject: object, text: str, keep: Callable[[str], object]) -> None:
        """Shows the text, but leaves the user's typing alone if the subject and its stored text are the same."""
        if (subject, text) != (self._subject, self._text):
            self._subject = subject
            self._text = text
            self.setPlainText(text)
        self._keep = keep

    def show_description(self, document: Document, position: int, column: str = "") -> None:
        text = document.decisions.of(position).description(document.report.tables[position], column)
        self.show_text((position, column), text, partial(document.describe, position, column))

    def _finish(self) -> None:
        if self._keep and self.document().isModified():
            self.document().setModified(False)
            self._keep(self.toPlainText())
        self.finished.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in ENTER_KEYS
        if event.key() == Qt.Key.Key_Escape:
            self.setPlainText(self._text)
        elif not is_enter or event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            super().keyPressEvent(event)
            return
        self._finish()
        self.clearFocus()  # so that Ctrl+Z goes to the profile, and not to the typing

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self._finish()
