"""Small building blocks. Whatever text they are given stays plain text."""

import html
from collections.abc import Callable, Mapping
from typing import TypeVar

from PySide6.QtCore import QEvent, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QDialog,
    QDialogButtonBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMessageBox,
    QPushButton,
    QScrollArea,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

from workbench.model.control import WorkbenchError
from workbench.ui.controls import change_look, make_unobtrusive

TITLE = "Data Profiling Workbench"
STRETCH = None  # as a part of a row or a column, it takes up the spare room
_TITLE_BAR = 28
_NEWS_MILLISECONDS = 20_000  # for a notice that asks for nothing
W = TypeVar("W", bound=QWidget)
Actions = Mapping[str, Callable[[], object]]
Part = QWidget | QLayout | None


def label(text: str = "", look: str = "", wrap: bool = False) -> QLabel:
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setProperty("look", look)
    return widget


class Line(QLabel):
    """One line of any length, shortened to fit rather than widening the window."""

    def __init__(self, text: str = "", look: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setProperty("look", look)
        self.setText(text)

    def setText(self, text: str) -> None:
        super().setText(text.replace("\n", " "))
        self.setToolTip(tooltip(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(20, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
            painter.drawText(self.rect(), self.alignment(), text)


def tooltip(text: str) -> str:
    """Escapes the text and wraps it in a tag, since Qt guesses whether a tooltip is HTML."""
    return f'<p style="white-space: pre-wrap">{html.escape(text[:1000])}</p>' if text else ""


def literal(text: str) -> str:
    """Escapes a text for a menu, a tab or a button, where & would mark a shortcut."""
    return text.replace("&", "&&").replace("\n", " ")


def button(text: str, action: Callable[[], object] | None = None, look: str = "") -> QPushButton:
    widget = QPushButton(text, autoDefault=True)
    widget.setProperty("look", look)
    if action:
        widget.clicked.connect(lambda: action())
    return widget


def dialog_buttons(dialog: QDialog) -> QDialogButtonBox:
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons


def named(widget: W, name: str) -> W:
    """Gives a field without a label of its own a name for screen readers."""
    widget.setAccessibleName(name)
    return widget


class Form(QDialog):
    """A dialog to `open` once: it deletes itself when it closes."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.finished.connect(self.deleteLater)


def ask_text(parent: QWidget, question: str, text: str, then: Callable[[str], object]) -> None:
    dialog = Form(parent, TITLE)
    edit = named(QLineEdit(text), question)
    edit.selectAll()

    def answered() -> None:
        if answer := edit.text().strip():
            then(answer)

    dialog.setLayout(column(label(question), edit, dialog_buttons(dialog), margin=14))
    dialog.accepted.connect(answered)
    dialog.open()


def search_box(name: str, changed: Callable[[], object]) -> QLineEdit:
    box = QLineEdit(placeholderText=f"{name}…", clearButtonEnabled=True)
    box.setAccessibleName(name)
    box.textChanged.connect(lambda: changed())
    return box


def _filled(layout: QBoxLayout, parts: tuple[Part, ...], grow: Part, margin: int) -> QBoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(8)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, int(part is grow))
        else:
            layout.addWidget(part, int(part is grow))
    return layout


def row(*parts: Part, grow: Part = None, margin: int = 0) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, grow, margin)


def column(*parts: Part, grow: Part = None, margin: int = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, grow, margin)


def frame(layout: QLayout, look: str = "") -> QFrame:
    widget = QFrame()
    widget.setProperty("look", look)
    widget.setLayout(layout)
    return widget


def page_bar(*parts: Part, grow: Part = None, padding: int = 7) -> QFrame:
    """Makes the strip of controls that runs across the top of a page."""
    layout = row(*parts, grow=grow)
    layout.setContentsMargins(18, padding, 18, padding)
    return frame(layout, "bar")


class _Scrolled(QWidget):
    """Qt would give wrapped text its preferred height here, and so scroll long before there is any need."""

    def __init__(self, content: QWidget) -> None:
        super().__init__()
        self._content = content
        content.setParent(self)

    def minimumSizeHint(self) -> QSize:
        return self._content.minimumSizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._content.resize(event.size())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().event(event)


def scrolling(content: QWidget) -> QScrollArea:
    """Wraps the content in an area that scrolls only on a screen that is too small for it."""
    area = QScrollArea(widgetResizable=True)
    make_unobtrusive(area)
    area.setWidget(_Scrolled(content))
    return area


def size_within_screen(window: QWidget, width: int, height: int) -> None:
    room = window.screen().availableGeometry()
    window.resize(min(width, room.width()), min(height, room.height() - _TITLE_BAR))


def splitter(*parts: tuple[QWidget, int], vertical: bool = False) -> QSplitter:
    """Makes a splitter of the parts, each of which comes with its share of the room."""
    widget = QSplitter(Qt.Orientation.Vertical if vertical else Qt.Orientation.Horizontal, childrenCollapsible=False)
    widget.setHandleWidth(10)
    for part, _ in parts:
        widget.addWidget(part)
    widget.setSizes([share * 1000 for _, share in parts])
    return widget


def empty(layout: QLayout) -> None:
    """Takes every widget out of the layout, and deletes it."""
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


def confirm(parent: QWidget, question: str, yes: str, no: str) -> bool:
    box = QMessageBox(QMessageBox.Icon.Question, TITLE, question, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    accept = box.addButton(yes, QMessageBox.ButtonRole.AcceptRole)
    box.setDefaultButton(box.addButton(no, QMessageBox.ButtonRole.RejectRole))
    box.exec()
    box.deleteLater()
    return box.clickedButton() is accept


def error_text(error: WorkbenchError) -> str:
    return f"{error.message}\n{error.detail}".strip()


class Notice(QFrame):
    """A message in place, with the next step as a button. Hidden while there is nothing to say."""

    changed = Signal()

    def __init__(self, closable: bool = False) -> None:
        super().__init__()
        self._text = label(wrap=True)
        self._actions = row()
        self._closable = closable
        self._fading = QTimer(self, singleShot=True, interval=_NEWS_MILLISECONDS)
        self._fading.timeout.connect(self.hide)
        self._text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setLayout(row(self._text, self._actions, grow=self._text, margin=8))
        self.hide()

    def text(self) -> str:
        return "" if self.isHidden() else self._text.text()

    def say(self, text: str, look: str = "info", actions: Actions | None = None) -> None:
        empty(self._actions)
        steps = dict(actions or {})
        if self._closable:
            steps["Close"] = self.hide
        for name, action in steps.items():
            self._actions.addWidget(step := button(name, action))
            step.show()  # at once, since a floating notice is measured next
        change_look(self, look)
        self.update_text(text)
        if self._closable and look == "info" and not actions:
            self._fading.start()
        else:
            self._fading.stop()

    def update_text(self, text: str) -> None:
        self._text.setText(text[:1500])
        self.setVisible(bool(text))

    def setVisible(self, visible: bool) -> None:
        super().setVisible(visible)
        self.changed.emit()

    def show_error(self, error: WorkbenchError, actions: Actions | None = None) -> None:
        self.say(error_text(error), "error", actions)
