"""A Grid as a Qt model, and the painting of its cells."""

from collections.abc import Collection
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPalette
from PySide6.QtWidgets import QAbstractItemView, QStyledItemDelegate, QStyleOptionViewItem, QToolTip

from workbench.charts.colours import Colours, colours_of
from workbench.model.rules import Verdict
from workbench.model.views import Absent, Cell, Datum, Grid, Share, Strip, display, is_figure, sort_key
from workbench.ui.painting import LEFT, RIGHT
from workbench.ui.widgets import tooltip

Index = QModelIndex | QPersistentModelIndex
NO_INDEX = QModelIndex()
_LONGEST_SHOWN = 500
MARK_WIDTH = 14
_SIGNS = {Verdict.PASSED: "✓", Verdict.FAILED: "✗", None: ""}


class GridModel(QAbstractTableModel):
    """`order` maps the rows on screen to the rows of the grid; sorting and filtering change only that."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.grid = Grid((), ())
        self.order: list[int] = []
        self.tinted: Collection[tuple[int, str]] = ()
        self._figures: list[bool] = []

    def show(self, grid: Grid, only: Collection[int] | None, column: int, descending: bool) -> None:
        self.beginResetModel()
        self.grid = grid
        self.order = list(range(len(grid.rows))) if only is None else sorted(only)
        if 0 <= column < len(grid.headings):
            self.order.sort(key=lambda row: sort_key(grid.rows[row][column]), reverse=descending)
        sample = grid.rows[:50]
        self._figures = [any(is_figure(row[at]) for row in sample) for at in range(len(grid.headings))]
        self.endResetModel()

    def cell(self, index: Index) -> Cell:
        return self.grid.rows[self.order[index.row()]][index.column()]

    def rowCount(self, parent: Index = NO_INDEX) -> int:
        return 0 if parent.isValid() else len(self.order)

    def columnCount(self, parent: Index = NO_INDEX) -> int:
        return 0 if parent.isValid() else len(self.grid.headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal or not 0 <= section < len(self.grid.headings):
            return None
        if role == Qt.ItemDataRole.DisplayRole:
            return display(self.grid.headings[section])
        if role == Qt.ItemDataRole.ToolTipRole:
            return tooltip(self.grid.headings[section])
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return RIGHT if self._figures[section] else LEFT
        return None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid():
            return None
        match role:
            case Qt.ItemDataRole.DisplayRole:
                cell = self.cell(index)
                return "" if isinstance(cell, Strip) else display(cell)[:_LONGEST_SHOWN]
            case Qt.ItemDataRole.AccessibleTextRole:
                return display(self.cell(index))
            case Qt.ItemDataRole.TextAlignmentRole:
                return RIGHT if self._figures[index.column()] else LEFT
            case Qt.ItemDataRole.ToolTipRole:
                return tooltip(_in_full(self.cell(index)))
        return None


def _in_full(cell: Cell) -> str:
    if isinstance(cell, Share) and cell.ratio is not None:
        return f"{cell.ratio:.5%}" if cell.rounded else f"{cell.part:,} of {cell.whole:,}"
    if isinstance(cell, Datum) and cell.derived:
        return cell.text or ""
    return display(cell)


class CellPainter(QStyledItemDelegate):
    def __init__(self, model: GridModel) -> None:
        super().__init__(model)
        self._model = model

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        cell = self._model.cell(index)
        if isinstance(cell, Absent) or (isinstance(cell, Datum) and not cell.text):
            option.font.setItalic(True)
            option.palette.setColor(QPalette.ColorRole.Text, QColor(colours_of(option.palette).muted))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        cell = self._model.cell(index)
        colours = colours_of(option.palette)
        if (self._model.order[index.row()], self._model.grid.headings[index.column()]) in self._model.tinted:
            painter.fillRect(option.rect, QColor(colours.danger_tint))
        super().paint(painter, option, index)
        box = QRectF(option.rect).adjusted(6, 4, -6, -4)
        if isinstance(cell, Share) and cell.ratio is not None:
            room = max(0, box.width() - option.fontMetrics.horizontalAdvance(">99.9%  "))
            track = QRectF(box.left() + max(0, room - 160), box.center().y() - 3, min(room, 160), 6)
            about_nulls = "null" in self._model.grid.headings[index.column()].lower()
            painter.fillRect(track, QColor(colours.line).lighter(104))
            track.setWidth(max(1.5, track.width() * min(cell.ratio, 1)) if cell.ratio else 0)
            painter.fillRect(track, QColor(colours.muted if about_nulls else colours.accent))
        elif isinstance(cell, Strip):
            paint_strip(painter, cell, box, colours)

    def helpEvent(self, event: QHelpEvent, view: QAbstractItemView, option: QStyleOptionViewItem, index: Index) -> bool:
        if not index.isValid() or not isinstance(cell := self._model.cell(index), Strip):
            return super().helpEvent(event, view, option, index)
        box = QRectF(option.rect).adjusted(6, 4, -6, -4)
        position = int((event.pos().x() - box.left()) // _step(cell, box))
        text = cell.marks[position].description if 0 <= position < len(cell.marks) else ""
        QToolTip.showText(event.globalPos(), tooltip(text), view)
        return True


def paint_strip(painter: QPainter, strip: Strip, box: QRectF, colours: Colours) -> None:
    fills = {Verdict.PASSED: colours.success, Verdict.FAILED: colours.danger, None: colours.line}
    painter.save()
    painter.setPen(QColor(colours.on_accent))
    for position, mark in enumerate(strip.marks):
        tile = QRectF(box.left() + position * _step(strip, box), box.top(), _step(strip, box) - 2, box.height())
        painter.fillRect(tile, QColor(fills.get(mark.verdict, colours.picked)))
        painter.drawText(tile, Qt.AlignmentFlag.AlignCenter, _SIGNS.get(mark.verdict, "?"))
    painter.restore()


def _step(strip: Strip, box: QRectF) -> float:
    return max(3, min(MARK_WIDTH, box.width() / len(strip.marks)))
