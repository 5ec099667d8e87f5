"""A finding's values, each of which can be unticked or given another replacement."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView, QWidget

from workbench.checks.fixes import Proposal
from workbench.model.fixes import Change, Fix
from workbench.model.names import counted
from workbench.model.views import visible
from workbench.ui.exploring.painted_list import LEFT, RIGHT
from workbench.ui.grid_model import Index
from workbench.ui.widgets import Form, Line, button, column, dialog_buttons, label, named, row, size_within_screen

FOUND, BECOMES, CELLS, COLUMN = range(4)
_HEADINGS = ("Found", "Becomes", "Cells", "Column")
_ROOT = QModelIndex()
_Role = Qt.ItemDataRole


class ChangesModel(QAbstractTableModel):
    def __init__(self, parent: QObject, proposals: Sequence[Proposal]) -> None:
        super().__init__(parent)
        self.changes = [change for own in proposals for change in own.changes]
        self.cells = [cells for own in proposals for cells in own.cells]
        self._columns = [own.fix.column for own in proposals for _ in own.changes]
        self._has_several_columns = len(proposals) > 1

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.changes)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else COLUMN + self._has_several_columns

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if role == _Role.TextAlignmentRole:
            return RIGHT if section == CELLS else LEFT
        return _HEADINGS[section] if orientation == Qt.Orientation.Horizontal and role == _Role.DisplayRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        extra = {FOUND: Qt.ItemFlag.ItemIsUserCheckable, BECOMES: Qt.ItemFlag.ItemIsEditable}
        return super().flags(index) | extra.get(index.column(), Qt.ItemFlag.NoItemFlags)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        at, own = index.row(), self.changes[index.row()]
        if role == _Role.DisplayRole:
            becomes = "stays as it is" if own.to is None else visible(own.to)[:200] if own.to else "an empty cell"
            return (visible(own.found)[:200], becomes, f"{self.cells[at]:,}", self._columns[at])[index.column()]
        if role == _Role.EditRole:
            return next((text for text in (own.to, own.suggested, own.found) if text is not None), "")
        if role == _Role.CheckStateRole and index.column() == FOUND:
            return Qt.CheckState.Unchecked if own.to is None else Qt.CheckState.Checked
        if role == _Role.ForegroundRole and index.column() == BECOMES and not own.to:
            return QApplication.palette().placeholderText()
        return (RIGHT if index.column() == CELLS else LEFT) if role == _Role.TextAlignmentRole else None

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        own = self.changes[index.row()]
        if role == _Role.CheckStateRole:
            value = (own.suggested or "") if Qt.CheckState(value) == Qt.CheckState.Checked else None
        self.changes[index.row()] = replace(own, to=None if value == own.found else value)
        self.dataChanged.emit(self.index(index.row(), FOUND), self.index(index.row(), BECOMES))
        return True

    def set_all(self, to: Callable[[Change], str | None]) -> None:
        self.changes = [replace(own, to=to(own)) for own in self.changes]
        self.dataChanged.emit(self.index(0, FOUND), self.index(len(self.changes) - 1, BECOMES))


class ValuesDialog(Form):
    def __init__(self, parent: QWidget, title: str, proposals: Sequence[Proposal]) -> None:
        super().__init__(parent, "Fix in the copy")
        self._proposals = proposals
        self.model = ChangesModel(self, proposals)
        self.table = named(QTableView(showGrid=False), "Values")
        self.table.setTabKeyNavigation(False)
        self.table.setModel(self.model)
        self.table.verticalHeader().hide()
        self.table.setEditTriggers(self.table.editTriggers() | QTableView.EditTrigger.SelectedClicked)
        for stretching in (FOUND, BECOMES):
            self.table.horizontalHeader().setSectionResizeMode(stretching, QHeaderView.ResizeMode.Stretch)
        self.summary = Line(look="muted")
        self.summary.setAlignment(RIGHT)
        ways: dict[str, Callable[[Change], str | None]] = {
            "As suggested": lambda own: own.suggested,
            "None": lambda own: None,
            "Empty the unticked": lambda own: own.to or "",
        }
        choices = [button(text, partial(self.model.set_all, to), "chip") for text, to in ways.items()]
        hint = "Untick what is right as it stands. Double-click under Becomes to type another value."
        parts = label(title[:300], "heading", wrap=True), label(hint, "muted", wrap=True), self.table
        self.setLayout(column(*parts, row(*choices, self.summary, grow=self.summary), dialog_buttons(self), margin=14))
        size_within_screen(self, 700, 520)
        self.model.dataChanged.connect(self._count)
        self._count()

    def _count(self) -> None:
        pairs = zip(self.model.changes, self.model.cells, strict=True)
        changed = sum(cells for own, cells in pairs if own.to is not None)
        self.summary.setText(f"{changed:,} of {counted(sum(self.model.cells), 'cell')} will change in the copy")

    def fixes(self) -> list[Fix]:
        chosen = iter(self.model.changes)
        return [own.accepted(list(islice(chosen, len(own.changes)))) for own in self._proposals]
