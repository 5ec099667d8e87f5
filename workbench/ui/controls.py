"""Setting up Qt's own controls, and changing their state, in the same way on every screen."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QFontDatabase
from PySide6.QtWidgets import (
    QButtonGroup,
    QComboBox,
    QDialogButtonBox,
    QFrame,
    QLabel,
    QPlainTextEdit,
    QPushButton,
    QScrollArea,
    QTabBar,
    QWidget,
)

ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def enable_if(control: QWidget | QAction, is_possible: object, why_not: str, tip: str = "") -> None:
    """A disabled control says `why_not` in its tooltip, and an enabled one says `tip`."""
    control.setEnabled(bool(is_possible))
    control.setToolTip(tip if is_possible else why_not)


def enable_ok(buttons: QDialogButtonBox, is_enabled: bool) -> None:
    buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled(is_enabled)


def show_or_hide(label: QLabel, text: str) -> None:
    """Sets the label's text. A label without any is hidden, so that it leaves no gap."""
    label.setText(text)
    label.setVisible(bool(text))


def change_look(widget: QWidget, look: str) -> None:
    """Gives a widget another of the theme's looks. Qt does not restyle it by itself when a property changes."""
    widget.setProperty("look", look)
    widget.style().polish(widget)


def keep_narrow(box: QComboBox) -> None:
    """Stops a combo box from growing to the width of its longest item, which may be a user's text."""
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)


def use_fixed_font(edit: QPlainTextEdit) -> None:
    edit.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))


def make_unobtrusive(area: QScrollArea) -> None:
    """Takes away a scroll area's frame, and lets the Tab key pass it by."""
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)


def exclusive_group(parent: QWidget, buttons: Iterable[QPushButton]) -> QButtonGroup:
    """Makes the buttons act as radio buttons, with the first one checked."""
    group = QButtonGroup(parent)
    for position, button in enumerate(buttons):
        button.setCheckable(True)
        button.setChecked(position == 0)
        group.addButton(button)
    return group


def replace_tabs(bar: QTabBar, titles: Iterable[str]) -> None:
    while bar.count():
        bar.removeTab(0)
    for title in titles:
        bar.addTab(title)
