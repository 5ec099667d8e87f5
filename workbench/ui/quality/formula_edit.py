"""The box for a formula. It completes names, and underlines and explains a slip as you type."""

import re
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QCompleter, QPlainTextEdit, QTextEdit, QWidget

from workbench.conditions import Formula
from workbench.conditions.formulas.tree import FormulaError
from workbench.conditions.formulas.vocabulary import FUNCTIONS, KEYWORDS, OTHER_NAMES, quoted
from workbench.model.names import resolve
from workbench.ui.controls import ENTER_KEYS, change_look
from workbench.ui.widgets import column, label, named

_ADVICE = "Write 'text' and '2024-01-31' in single quotes. Ctrl+Space lists columns and functions."
_CLOSED = r"""'[^']*'|"[^"]*"|\[[^\]]*\]|`[^`]*`"""
# All that is finished, and then the name or the open quote that is being typed.
_TYPING = re.compile(rf"""(?:{_CLOSED}|\w++(?!\Z)|[^'"\[`\w])*+(.*)""", re.DOTALL)

_MOST_OFFERS = 200


def _utf16_length(text: str) -> int:
    """Gives the length as Qt counts it, in which an emoji is two characters."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


class _Box(QPlainTextEdit):
    def __init__(self, names: Sequence[str]) -> None:
        super().__init__(tabChangesFocus=True)
        self._names = names
        self._offers: dict[str, str] = {}  # what the list shows, and what choosing it types
        self._listed = QStringListModel(self)
        self.completer = QCompleter(self._listed, self)
        self.completer.setWidget(self)
        self.completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.completer.activated.connect(self._complete)
        self.setFixedHeight(3 * self.fontMetrics().lineSpacing() + 4)

    def before_cursor(self) -> str:
        cursor = self.textCursor()
        cursor.movePosition(QTextCursor.MoveOperation.Start, QTextCursor.MoveMode.KeepAnchor)
        return cursor.selectedText()

    def _being_typed(self) -> str:
        match = _TYPING.match(self.before_cursor())
        return match[1] if match else ""

    def _is_offering(self) -> bool:
        popup = self.completer.popup()
        return bool(popup and popup.isVisible())

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """While the list shows, Tab chooses from it."""
        return not self._is_offering() and super().focusNextPrevChild(forwards)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_offering = self._is_offering()
        has_shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if is_offering and event.key() in (*ENTER_KEYS, Qt.Key.Key_Tab, Qt.Key.Key_Backtab, Qt.Key.Key_Escape):
            event.ignore()  # the list takes it
        elif event.key() in ENTER_KEYS and not has_shift:
            event.ignore()  # the dialog takes it, as in any other field
        elif event.key() == Qt.Key.Key_Space and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._offer(is_asked=True)
        else:
            super().keyPressEvent(event)
            if event.text() or is_offering:
                self._offer(is_asked=False)

    def _offers_for(self, typed: str) -> dict[str, str]:
        """Offers the columns that start with the text, then functions and keywords, then columns that contain it."""
        word = typed.lstrip('"[`').casefold()
        offers = {name: quoted(name) for name in self._names if name.casefold().startswith(word)}
        if word == typed.casefold():
            offers |= {
                function.usage: f"{name}(" for name, function in FUNCTIONS.items() if name.casefold().startswith(word)
            }
            offers |= {key: f"{key} " for key in KEYWORDS if key.casefold().startswith(word) and key not in offers}
        return offers | {name: quoted(name) for name in self._names if word in name.casefold()}

    def _offer(self, is_asked: bool) -> None:
        popup = self.completer.popup()
        assert popup is not None
        typed = self._being_typed()
        is_whole = typed.upper() in KEYWORDS or typed in self._names
        is_a_name = bool(typed) and not typed[0].isdigit() and typed[0] != "'"
        self._offers = self._offers_for(typed) if is_asked or (is_a_name and not is_whole) else {}
        if not self._offers:
            popup.hide()
            return
        self._listed.setStringList(list(self._offers)[:_MOST_OFFERS])
        place = self.cursorRect()
        place.setWidth(min(popup.sizeHintForColumn(0) + 40, 480))
        self.completer.complete(place)
        popup.setCurrentIndex(self.completer.completionModel().index(0, 0))

    def _complete(self, shown: str) -> None:
        cursor = self.textCursor()
        cursor.setPosition(cursor.position() - _utf16_length(self._being_typed()), QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(self._offers[shown])


class FormulaEdit(QWidget):
    changed = Signal()

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__()
        self._names = names
        self.box = named(_Box(names), "Formula")
        self.box.setPlaceholderText("Such as total = price * quantity + tax")
        self.remark = label(_ADVICE, "muted", wrap=True)
        self.remark.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.remark.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + 2)  # so that typing moves nothing below
        layout = column(self.box, self.remark)
        layout.setSpacing(3)
        self.setLayout(layout)
        self.setFocusProxy(self.box)
        self.box.textChanged.connect(self._explain)
        self.box.textChanged.connect(self.changed)

    def formula(self) -> Formula:
        """Gives the formula, with each column's name spelled as the table has it. Raises FormulaError."""
        return Formula(self.box.toPlainText()).with_names(partial(resolve, names=self._names, what="column"))

    def _usage(self) -> str:
        """Says how to call the function whose arguments are being typed."""
        calls: list[str] = []
        for bracket in re.finditer(r"(\w*)\(|\)", re.sub(_CLOSED, "", self.box.before_cursor()[-500:])):
            calls = calls[:-1] if bracket[0] == ")" else [*calls, bracket[1].upper()]
        name = calls[-1] if calls else ""
        function = FUNCTIONS.get(OTHER_NAMES.get(name, name))
        return function.usage if function else ""

    def _explain(self) -> None:
        text = self.box.toPlainText()
        problem = None
        try:
            if text.strip():
                self.formula()
        except FormulaError as error:
            problem = error
        self.remark.setText(f"{problem}  {self._usage()}".strip()[:400] if problem else _ADVICE)
        change_look(self.remark, "problem" if problem else "muted")
        self.box.setAccessibleDescription(self.remark.text())
        self.box.setExtraSelections([self._underline(text, *problem.span)] if problem and problem.span else [])

    def _underline(self, text: str, start: int, end: int) -> QTextEdit.ExtraSelection:
        cursor = self.box.textCursor()
        cursor.setPosition(_utf16_length(text[:start]))
        cursor.setPosition(_utf16_length(text[:end]), QTextCursor.MoveMode.KeepAnchor)
        look = QTextCharFormat()
        look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        look.setUnderlineColor(self.remark.palette().windowText().color())
        look.setForeground(self.remark.palette().windowText())
        mark = QTextEdit.ExtraSelection()
        mark.cursor = cursor
        mark.format = look
        return mark
