"""The selected rows as a Qt model. It holds only the stretches that were last on screen."""

from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt

from workbench.checks.defects import Defect
from workbench.model.views import Datum, display
from workbench.ui.exploring.actions import Actions
from workbench.ui.grid_model import NO_INDEX, Index
from workbench.workspace.exploring.sheet import WHOLE_ROW, DatabaseSheet, MemorySheet, Sheet, Stretch

_ROWS_AT_HAND = 64
_ROWS_TO_FETCH = 500
_MOST_KEPT = 300
_MOST_FETCHED_KEPT = 20
_LONGEST_SHOWN = 300


class RowsModel(QAbstractTableModel):
    def __init__(self, parent: QObject, actions: Actions) -> None:
        super().__init__(parent)
        self.sheet: Sheet | None = None
        self.columns: tuple[str, ...] = ()
        self._rows = 0
        self._actions = actions
        self._fetching = actions.exploration.asker(self)
        self._wanted: int | None = None
        self._kept: dict[tuple[int, str | None], Stretch] = {}  # by first row and, in memory, by column

    def show(self, sheet: Sheet | None) -> None:
        """Without a sheet, the model keeps its columns and has no rows."""
        self.beginResetModel()
        self.sheet = sheet
        self.columns = sheet.columns if sheet else self.columns
        self._rows = sheet.rows if sheet else 0
        self._kept.clear()
        self._fetching.stop()
        self._wanted = None
        self.endResetModel()

    def place(self, row: int, name: str) -> tuple[Stretch, int] | None:
        """Gives the stretch that has this row, and the row's place in it. It is None while that is being fetched."""
        sheet = self.sheet
        if isinstance(sheet, MemorySheet):
            start = row - row % _ROWS_AT_HAND
            if (start, name) not in self._kept:
                self._keep((start, name), sheet.stretch(start, _ROWS_AT_HAND, [name] if name else []))
            return self._kept[start, name], row - start
        start = row - row % _ROWS_TO_FETCH
        stretch = self._kept.get((start, None))
        return (stretch, row - start) if stretch and row - start < len(stretch.lines) else None

    def want(self, first: int, last: int) -> None:
        """Fetches what is missing of the rows on screen, one stretch at a time."""
        starts = (row - row % _ROWS_TO_FETCH for row in (first, last) if 0 <= row < self._rows)
        start = next((first_row for first_row in starts if (first_row, None) not in self._kept), None)
        if isinstance(self.sheet, DatabaseSheet) and start not in (None, self._wanted):
            self._wanted = start
            work = partial(self.sheet.fetch, start=start, count=_ROWS_TO_FETCH)
            self._actions.exploration.ask(
                self._fetching, work, partial(self._fetched, start), self._actions.notice.show_error
            )

    def _fetched(self, start: int, stretch: Stretch) -> None:
        self._keep((start, None), stretch)
        last = min(self._rows, start + _ROWS_TO_FETCH) - 1
        self.dataChanged.emit(self.index(start, 0), self.index(last, len(self.columns) - 1))
        self.headerDataChanged.emit(Qt.Orientation.Vertical, start, last)

    def _keep(self, key: tuple[int, str | None], stretch: Stretch) -> None:
        if len(self._kept) >= (_MOST_KEPT if key[1] is not None else _MOST_FETCHED_KEPT):
            del self._kept[next(iter(self._kept))]
        self._kept[key] = stretch

    def cell(self, row: int, column: int) -> tuple[Datum | None, list[Defect]]:
        name = self.columns[column]
        if not (place := self.place(row, name)):
            return None, []
        stretch, at = place
        return stretch.cells[name][at], stretch.defects.get((at, name), [])

    def line(self, row: int) -> tuple[str, list[Defect]]:
        if not (place := self.place(row, WHOLE_ROW)):
            return "", []
        stretch, at = place
        return stretch.lines[at], stretch.defects.get((at, WHOLE_ROW), [])

    def rowCount(self, parent: Index = NO_INDEX) -> int:
        return 0 if parent.isValid() else self._rows

    def columnCount(self, parent: Index = NO_INDEX) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            return None
        if orientation == Qt.Orientation.Horizontal:
            return self.columns[section] if 0 <= section < len(self.columns) else None
        return self.line(section)[0] if 0 <= section < self._rows else None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole) or not index.isValid():
            return None
        cell, defects = self.cell(index.row(), index.column())
        text = shown(cell)
        return " ".join([text, *(defect.reason for defect in defects)]) if role != Qt.ItemDataRole.DisplayRole else text


def shown(cell: Datum | None) -> str:
    return "…" if cell is None else display(cell)[:_LONGEST_SHOWN]
