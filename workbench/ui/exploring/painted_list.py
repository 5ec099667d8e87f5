"""A list of flat rows that paint themselves, as the Overview and Checks have."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QRect, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from workbench.charts.colours import Colours, colours_of
from workbench.ui.grid_model import NO_INDEX, Index
from workbench.ui.icons import icon
from workbench.ui.painting import LEFT, PADDING, RIGHT, paint_icon, paint_placeholder, use_bold, write
from workbench.ui.widgets import tooltip


class _Model(QAbstractTableModel):
    def __init__(self, view: "PaintedList") -> None:
        super().__init__(view)
        self.rows = 0
        self._text: Callable[[int, int], str] = view.text
        self._headings = view.headings
        self._figures = view.figures

    def rowCount(self, parent: Index = NO_INDEX) -> int:
        return 0 if parent.isValid() else self.rows

    def columnCount(self, parent: Index = NO_INDEX) -> int:
        return 0 if parent.isValid() else len(self._headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole:
            return self._headings[section]
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return RIGHT if section in self._figures else LEFT
        return None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            return self._text(index.row(), index.column())
        return tooltip(self._text(index.row(), index.column())) if role == Qt.ItemDataRole.ToolTipRole else None


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: "PaintedList") -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours = colours_of(option.palette)
        box = option.rect
        is_chosen = bool(option.state & QStyle.StateFlag.State_Selected)
        painter.fillRect(box, QColor(colours.tint if is_chosen else self._view.background(index.row(), colours)))
        painter.fillRect(box.left(), box.bottom(), box.width(), 1, QColor(colours.rule))
        painter.save()
        self._view.paint_cell(painter, self._view.inner(box, index.column()), index.row(), index.column(), colours)
        painter.restore()


class PaintedList(QTableView):
    row_changed = Signal()  # when the user goes to another row, or to none
    headings: tuple[str, ...] = ()
    figures: tuple[int, ...] = ()  # the columns that align right

    def __init__(self, name: str) -> None:
        super().__init__()
        self.placeholder = ""
        self._model = _Model(self)
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self))
        self.setAccessibleName(name)
        self.setProperty("look", "flat")
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 19)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setSectionsClickable(False)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setMinimumSectionSize(0)

    def text(self, row: int, column: int) -> str:
        """Gives a cell's text, for screen readers, tooltips and copies."""
        raise NotImplementedError

    def paint_cell(self, painter: QPainter, box: QRect, row: int, column: int, colours: Colours) -> None:
        write(painter, box, self.text(row, column), colours.text, RIGHT if column in self.figures else LEFT)

    def background(self, row: int, colours: Colours) -> str:
        return colours.surface

    def paint_heading(self, painter: QPainter, box: QRect, row: int, colours: Colours, is_open: bool | None) -> None:
        """Paints a row that heads a section. `is_open` is None for a section that cannot be folded."""
        if is_open is not None:
            paint_icon(painter, box, icon("chevron-down" if is_open else "chevron-right"))
            box = box.adjusted(20, 0, 0, 0)
        use_bold(painter)
        write(painter, box, self.text(row, 0), colours.muted)

    def inner(self, box: QRect, column: int) -> QRect:
        """Gives the part of a cell that is inside its padding."""
        return box.adjusted(PADDING + 8 if column == 0 else PADDING, 0, -PADDING, -1)

    def share_width(self, shares: Sequence[float]) -> None:
        """Gives each of the first columns its share of the width, and the last column the rest."""
        room = self.viewport().width()
        widths = [int(share * room) for share in shares]
        for at, width in enumerate([*widths, room - sum(widths)]):
            self.setColumnWidth(at, width)

    def currentChanged(self, current: QModelIndex, previous: QModelIndex) -> None:  # type: ignore[override]
        super().currentChanged(current, previous)
        if current.row() != previous.row():
            self.row_changed.emit()

    def show_rows(self, count: int, chosen: int) -> None:
        """Repaints the list with this many rows and chooses one, without scrolling and without `row_changed`."""
        scroll = self.verticalScrollBar().value()
        with QSignalBlocker(self):
            if count != self._model.rows:
                self._model.beginResetModel()
                self._model.rows = count
                self._model.endResetModel()
            if chosen != self.currentIndex().row():
                self.setCurrentIndex(self._model.index(chosen, 0))
        self.verticalScrollBar().setValue(scroll)
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._model.rows:
            paint_placeholder(self, self.placeholder)
