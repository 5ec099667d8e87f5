"""The name, type and date pattern of one column of a file."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from workbench.model.report import Column
from workbench.model.selection import CHOOSABLE_KINDS, ColumnSetting
from workbench.ui.controls import keep_narrow
from workbench.ui.widgets import label
from workbench.ui.wizard.parts import add_field, form_layout

_KINDS = (None, *CHOOSABLE_KINDS)


class ColumnForm(QWidget):
    edited = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._setting = ColumnSetting("")
        self.name = QLineEdit()
        self.kind = QComboBox()
        self.date_pattern = QLineEdit()
        self.kind.addItems(["Automatic", *(kind.value for kind in CHOOSABLE_KINDS)])
        keep_narrow(self.kind)
        self.date_pattern.setToolTip("yyyy year, MM month, MMM its name, dd day, HH hour, mm minute, ss second")
        self.verdict = label(wrap=True)
        form = form_layout()
        self.setLayout(form)
        add_field(form, "N&ame", self.name)
        add_field(form, "T&ype", self.kind)
        add_field(form, "&Date pattern", self.date_pattern)
        form.addRow(self.verdict)
        for signal in (self.name.editingFinished, self.kind.activated, self.date_pattern.editingFinished):
            signal.connect(self._entered)

    def show_column(self, column: Column, setting: ColumnSetting, verdict: str) -> None:
        # A preview may arrive while the user is typing; the fields are left alone unless it is of another column.
        if setting != self._setting or not (self.name.hasFocus() or self.date_pattern.hasFocus()):
            self.name.setText(setting.name or setting.column)
            self.date_pattern.setText(setting.date_pattern)
        self._setting = setting
        self.kind.setItemText(0, "Automatic" if setting.kind else f"Found: {column.type_name}")
        self.kind.setCurrentIndex(_KINDS.index(setting.kind))
        self.date_pattern.setEnabled(setting.kind is None or setting.kind.is_moment)
        self.date_pattern.setPlaceholderText(f"Found: {column.spelling}" if column.measured_kind.is_moment else "")
        self.verdict.setText(verdict)

    def _entered(self) -> None:
        name = self.name.text().strip()
        kind = _KINDS[self.kind.currentIndex()]
        pattern = self.date_pattern.text().strip() if kind is None or kind.is_moment else ""
        setting = replace(
            self._setting, name="" if name == self._setting.column else name, kind=kind, date_pattern=pattern
        )
        if setting != self._setting:
            self._setting = setting
            self.edited.emit(setting)
