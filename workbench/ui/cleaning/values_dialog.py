"""A finding's values, each of which can be unticked or given another replacement."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView, QWidget

from workbench.checks.fixes import Proposal
from workbench.model.fixes import Change, Fix
from workbench.model.names import counted
from workbench.model.views import visible
from workbench.ui.grid_model import NO_INDEX, Index
from workbench.ui.painting import LEFT, RIGHT
from workbench.ui.widgets import Form, Line, button, column, dialog_buttons, label, named, row, size_within_screen

FOUND, BECOMES, CELLS, COLUMN = range(4)
_HEADINGS = ("Found", "Becomes", "Cells", "Column")

_Role = Qt.ItemDataRole


def _becomes(change: Change) -> str:
    if change.to is None:
        return "stays as it is"
    return visible(change.to)[:200] if change.to else "an empty cell"


class ChangesModel(QAbstractTableModel):
    def __init__(self, parent: QObject, proposals: Sequence[Proposal]) -> None:
        super().__init__(parent)
        self.changes = [change for proposal in proposals for change in proposal.changes]
        self.cells = [cells for proposal in proposals for cells in proposal.cells]
        self._columns = [proposal.fix.column for proposal in proposals for _ in proposal.changes]
        self._headings = _HEADINGS if len(proposals) > 1 else _HEADINGS[:COLUMN]

    def rowCount(self, parent: Index = NO_INDEX) -> int:
        return 0 if parent.isValid() else len(self.changes)

    def columnCount(self, parent: Index = NO_INDEX) -> int:
        return 0 if parent.isValid() else len(self._headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if role == _Role.TextAlignmentRole:
            return RIGHT if section == CELLS else LEFT
        return _HEADINGS[section] if orientation == Qt.Orientation.Horizontal and role == _Role.DisplayRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        extra = {FOUND: Qt.ItemFlag.ItemIsUserCheckable, BECOMES: Qt.ItemFlag.ItemIsEditable}
        return super().flags(index) | extra.get(index.column(), Qt.ItemFlag.NoItemFlags)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        at = index.row()
        change = self.changes[index.row()]
        if role == _Role.DisplayRole:
            return (visible(change.found)[:200], _becomes(change), f"{self.cells[at]:,}", self._columns[at])[
                index.column()
            ]
        if role == _Role.EditRole:
            return next((text for text in (change.to, change.suggested, change.found) if text is not None), "")
        if role == _Role.CheckStateRole and index.column() == FOUND:
            return Qt.CheckState.Unchecked if change.to is None else Qt.CheckState.Checked
        if role == _Role.ForegroundRole and index.column() == BECOMES and not change.to:
            return QApplication.palette().placeholderText()
        if role == _Role.TextAlignmentRole:
            return RIGHT if index.column() == CELLS else LEFT
        return None

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        change = self.changes[index.row()]
        if role == _Role.CheckStateRole:
            is_ticked = Qt.CheckState(value) == Qt.CheckState.Checked
            value = (change.suggested or "") if is_ticked else None
        self.changes[index.row()] = replace(change, to=None if value == change.found else value)
        self.dataChanged.emit(self.index(index.row(), FOUND), self.index(index.row(), BECOMES))
        return True

    def set_all(self, to: Callable[[Change], str | None]) -> None:
        self.changes = [replace(change, to=to(change)) for change in self.changes]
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
            "As suggested": lambda change: change.suggested,
            "None": lambda change: None,
            "Empty the unticked": lambda change: change.to or "",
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
        changed = sum(cells for change, cells in pairs if change.to is not None)
        self.summary.setText(f"{changed:,} of {counted(sum(self.model.cells), 'cell')} will change in the copy")

    def fixes(self) -> list[Fix]:
        chosen = iter(self.model.changes)
        return [proposal.accepted(list(islice(chosen, len(proposal.changes)))) for proposal in self._proposals]
