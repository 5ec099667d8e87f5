"""A grid of columns by profile types, which ticks by cell, by row and by column."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QRect, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from workbench.charts.colours import colours_of
from workbench.model.report import Column
from workbench.model.selection import Setting, TableName
from workbench.model.views import display
from workbench.profiles import PROFILES
from workbench.profiles.base import ColumnProfile, Profile
from workbench.ui.grid_model import NO_INDEX, Index
from workbench.ui.icons import column_icon, icon
from workbench.ui.painting import LEFT
from workbench.ui.widgets import tooltip
from workbench.ui.wizard.draft import Draft
from workbench.workspace.column_tests import ColumnTest

Role = Qt.ItemDataRole
COLUMN_PROFILES: list[Profile] = [profile for profile in PROFILES.values() if isinstance(profile, ColumnProfile)]
ALL, NAME, FIRST_PROFILE = range(3)
TESTS = FIRST_PROFILE + len(COLUMN_PROFILES)

_BOXES = {
    Qt.CheckState.Checked: ("checkbox-marked", "accent", "ticked"),
    Qt.CheckState.PartiallyChecked: ("minus-box", "accent", "partly ticked"),
    Qt.CheckState.Unchecked: ("checkbox-blank-outline", "muted", "not ticked"),
    None: ("minus", "faint", "does not apply"),
}


class ColumnGridModel(QAbstractTableModel):
    """Row 0 stands for every column of the table, and column 0 for every profile type."""

    edited = Signal()

    def __init__(self, parent: QObject, draft: Draft) -> None:
        super().__init__(parent)
        self._draft = draft
        self.table = TableName("")
        self.columns: Sequence[Column] = ()
        self.tests: dict[str, ColumnTest] = {}
        self._left_out: set[Setting] = set()

    def show_table(self, table: TableName, columns: Sequence[Column]) -> None:
        self.beginResetModel()
        self.table = table
        self.columns = columns
        self.endResetModel()
        self.refresh()

    def refresh(self) -> None:
        if self.columns:
            self._left_out = set(self._draft.choice(self.table).left_out)
            self.tests = self._draft.tests_of(self.table)
            self.dataChanged.emit(self.index(0, 0), self.index(len(self.columns), TESTS))

    def rowCount(self, parent: Index = NO_INDEX) -> int:
        return len(self.columns) + 1 if self.columns and not parent.isValid() else 0

    def columnCount(self, parent: Index = NO_INDEX) -> int:
        return 0 if parent.isValid() else TESTS + 1

    def is_ticked(self, column: Column, profile: str) -> bool:
        return profile in self._draft.profiles and Setting(column.name, profile) not in self._left_out

    def _covered(self, index: Index) -> tuple[Sequence[Column], list[Profile]]:
        columns = [self.columns[index.row() - 1]] if index.row() else self.columns
        return columns, [COLUMN_PROFILES[index.column() - FIRST_PROFILE]] if index.column() > NAME else COLUMN_PROFILES

    def state(self, index: Index) -> Qt.CheckState | None:
        """Gives the state of a box, or None where the profile does not apply to the column."""
        columns, profiles = self._covered(index)
        ticks = {
            self.is_ticked(column, profile.name)
            for column in columns
            for profile in profiles
            if profile.applies(column)
        }
        if len(ticks) == 1:
            return Qt.CheckState.Checked if True in ticks else Qt.CheckState.Unchecked
        return Qt.CheckState.PartiallyChecked if ticks else None

    def toggle(self, index: Index) -> None:
        if not index.isValid() or index.column() == TESTS or (state := self.state(index)) is None:
            return
        columns, profiles = self._covered(index)
        change = self._draft.leave_out if state == Qt.CheckState.Checked else self._draft.take_in
        for profile in profiles:
            if any(map(profile.applies, columns)):
                change(self.table, [column.name for column in columns], profile.name)
        self.refresh()
        self.edited.emit()

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid() or (index.column() not in (NAME, TESTS) and self.state(index) is None):
            return Qt.ItemFlag.NoItemFlags
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        profile = COLUMN_PROFILES[section - FIRST_PROFILE] if NAME < section < TESTS else None
        if role == Role.DisplayRole:
            return profile.title.replace(" ", "\n") if profile else {NAME: "Column", TESTS: "Tested as"}.get(section)
        if role == Role.ToolTipRole and profile:
            return tooltip(profile.question)
        if role == Role.TextAlignmentRole and not profile:
            return LEFT
        return None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        column = self.columns[index.row() - 1] if index.row() else None
        name = display(column.name) if column else "All columns"
        if index.column() == NAME:
            if role == Role.DecorationRole:
                return column_icon(column) if column else icon("table-column")
            if role == Role.ToolTipRole and column:
                return tooltip(f"{column.name}: {column.type_name}")
            return name if role == Role.DisplayRole else None
        if index.column() == TESTS:
            test = self.tests.get(column.name) if column and role == Role.DisplayRole else None
            return " · ".join(filter(None, [test.type_name, test.pattern])) if test else None
        if role in (Role.AccessibleTextRole, Role.ToolTipRole):
            title = self._covered(index)[1][0].title if index.column() != ALL else "All profiles"
            text = f"{title}, {name}: {_BOXES[self.state(index)][2]}"
            return tooltip(text) if role == Role.ToolTipRole else text
        return None


class _BoxPainter(QStyledItemDelegate):
    def __init__(self, model: ColumnGridModel) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours = colours_of(option.palette)
        area = option.rect
        if index.row() == 0:
            painter.fillRect(area, QColor(colours.window))
        if index.column() in (NAME, TESTS):
            super().paint(painter, option, index)
        else:
            if option.state & QStyle.StateFlag.State_Selected:
                painter.fillRect(area, QColor(colours.tint))
            box = QRect(0, 0, 19, 19)
            box.moveCenter(area.center())
            icon(*_BOXES[self._model.state(index)][:2]).paint(painter, box)
        painter.fillRect(area.left(), area.bottom(), area.width(), 1, QColor(colours.rule))


class ColumnGrid(QTableView):
    def __init__(self, draft: Draft) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self.cells = ColumnGridModel(self, draft)
        self.setModel(self.cells)
        self.setItemDelegate(_BoxPainter(self.cells))
        self.setAccessibleName("Profiles for each column")
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 13)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setStretchLastSection(True)
        header.setSectionResizeMode(ALL, QHeaderView.ResizeMode.Fixed)
        header.sectionPressed.disconnect()  # a click on the header ticks; it should not select
        header.sectionClicked.connect(lambda section: self._clicked(self.cells.index(0, section)))
        self.setColumnWidth(ALL, 36)
        self.setColumnWidth(NAME, self.fontMetrics().averageCharWidth() * 26)
        self.setColumnWidth(TESTS, 76)
        for section, profile in enumerate(COLUMN_PROFILES, FIRST_PROFILE):
            self.setColumnWidth(
                section, max(52, *map(self.fontMetrics().horizontalAdvance, profile.title.split())) + 22
            )
        self.clicked.connect(self._clicked)

    def _clicked(self, index: QModelIndex) -> None:
        if index.column() != NAME:  # which only chooses the column
            self.cells.toggle(index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self.cells.toggle(self.currentIndex())
        else:
            super().keyPressEvent(event)
