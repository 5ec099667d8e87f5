"""A form made from a profile's declared options."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QFormLayout, QLineEdit, QWidget

from workbench.profiles.options import Option
from workbench.ui.widgets import tooltip


class _NumberBox(QDoubleSpinBox):
    def __init__(self, option: Option[Any]) -> None:
        super().__init__(decimals=0 if isinstance(option.default, int) else 6)
        self.setLocale(QLocale.c())
        self.setRange(option.minimum, option.maximum)
        self.setSingleStep(0.01 if option.maximum == 1 else 1)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFixedWidth(110)

    def textFromValue(self, value: float) -> str:
        return f"{value:f}".rstrip("0").rstrip(".")

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the page must not change a threshold


class OptionForm(QWidget):
    """Edits `values` in place."""

    def __init__(self, options: Sequence[Option[Any]], values: dict[str, object], edited: Callable[[], None]) -> None:
        super().__init__()
        self._values = values
        self._edited = edited
        self.editors: dict[str, QWidget] = {}
        form = QFormLayout(self)
        form.setContentsMargins(24, 0, 0, 0)
        for option in options:
            editor = self.editors[option.name] = self._editor(option, values.get(option.name, option.default))
            editor.setToolTip(tooltip(option.help))
            editor.setAccessibleName(option.label)
            form.addRow("" if isinstance(editor, QCheckBox) else option.label, editor)

    def _editor(self, option: Option[Any], value: Any) -> QWidget:
        def store(entered: object) -> None:
            self._values[option.name] = type(option.default)(entered)
            self._edited()

        if isinstance(option.default, bool):
            box = QCheckBox(option.label)
            box.setChecked(value)
            box.toggled.connect(store)
            return box
        if isinstance(option.default, str):
            edit = QLineEdit(value)
            edit.setMaximumWidth(320)
            edit.textChanged.connect(store)
            return edit
        number = _NumberBox(option)
        number.setValue(value)
        number.valueChanged.connect(store)
        return number
