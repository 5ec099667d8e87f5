"""The key of a reconciliation, and which columns belong together."""

from PySide6.QtCore import QAbstractItemModel, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from workbench.changes.reconciling.outcome import Outcome
from workbench.changes.reconciling.terms import Terms
from workbench.model.names import listing
from workbench.ui.controls import enable_ok
from workbench.ui.grid_model import Index
from workbench.ui.widgets import Form, column, dialog_buttons, label, named, size_within_screen

LEFT, RIGHT = range(2)
_LEFT_OUT = "(leave it out)"
_NO_PARTNER = "(none yet)"


class _Partners(QStyledItemDelegate):
    def __init__(self, parent: QWidget, names: tuple[str, ...]) -> None:
        super().__init__(parent)
        self._names = names

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        box = named(QComboBox(parent, maxVisibleItems=25), "Column on the right")
        box.addItems([_LEFT_OUT, *self._names])
        box.activated.connect(lambda: self.commitData.emit(box))
        return box

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        assert isinstance(editor, QComboBox)
        model.setData(index, editor.currentText())


class TermsDialog(Form):
    def __init__(self, parent: QWidget, outcome: Outcome) -> None:
        super().__init__(parent, "Key and columns")
        self._outcome = outcome
        self.table = named(QTableWidget(len(outcome.left_columns), 2), "Columns")
        self.table.setHorizontalHeaderLabels(["On the left (tick the key)", "On the right (click to change)"])
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.verticalHeader().hide()
        self.table.setTabKeyNavigation(False)
        self.table.setEditTriggers(QTableWidget.EditTrigger.AllEditTriggers)
        self.table.setItemDelegateForColumn(RIGHT, _Partners(self, outcome.right_columns))
        self.cells: dict[str, tuple[QTableWidgetItem, QTableWidgetItem]] = {}
        for at, name in enumerate(outcome.left_columns):
            partner = outcome.pairs.get(name, _LEFT_OUT if name in outcome.ignored else _NO_PARTNER)
            self.cells[name] = left_cell, right_cell = QTableWidgetItem(name), QTableWidgetItem(partner)
            left_cell.setFlags(left_cell.flags() & ~Qt.ItemFlag.ItemIsEditable)
            left_cell.setCheckState(Qt.CheckState.Checked if name in outcome.key else Qt.CheckState.Unchecked)
            self.table.setItem(at, LEFT, left_cell)
            self.table.setItem(at, RIGHT, right_cell)
        self.leaves_out_the_rest = QCheckBox("&Leave out the columns of the right that have no partner")
        self.leaves_out_the_rest.setChecked(bool(set(outcome.ignored) - set(outcome.left_columns)))
        self.remark = label(look="muted", wrap=True)
        self._buttons = dialog_buttons(self)
        self.setLayout(column(self.table, self.leaves_out_the_rest, self.remark, self._buttons, margin=14))
        size_within_screen(self, 620, 520)
        self.table.itemChanged.connect(self._changed)
        self._changed()

    def terms(self) -> Terms:
        right = self._outcome.right_columns
        pairs = {name: right_cell.text() for name, (_, right_cell) in self.cells.items() if right_cell.text() in right}
        key = [name for name, (left_cell, _) in self.cells.items() if left_cell.checkState() == Qt.CheckState.Checked]
        ignored = [name for name, (_, right_cell) in self.cells.items() if right_cell.text() == _LEFT_OUT]
        ignored += [name for name in right if name not in pairs.values() and self.leaves_out_the_rest.isChecked()]
        return Terms(tuple(key), tuple(pairs.items()), tuple(ignored))

    def _changed(self) -> None:
        terms = self.terms()
        pairs = dict(terms.pairs)
        problem = ""
        if len(set(pairs.values())) < len(pairs):
            problem = "A column of the right can be paired with only one of the left."
        elif lone := [name for name in terms.key or () if name not in pairs]:
            problem = f"The key needs a partner for {listing(lone)}."
        without_key = "" if terms.key else "Without a key, whole rows are compared."
        self.remark.setText(problem or without_key)
        enable_ok(self._buttons, not problem)
