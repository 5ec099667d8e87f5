"""A list of flat rows that paint themselves, as the Overview and Checks have."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from workbench.charts.colours import Colours, colours_of
from workbench.ui.grid_model import Index
from workbench.ui.grid_table import paint_placeholder
from workbench.ui.widgets import tooltip

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
PADDING = 10
_ROOT = QModelIndex()


def write(painter: QPainter, box: QRect, text: str, colour: str, side: Qt.AlignmentFlag = LEFT) -> int:
    """Shortened to fit. Gives the width that it took."""
    shortened = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, box.width())
    painter.setPen(QColor(colour))
    painter.drawText(box, side, shortened)
    return painter.fontMetrics().horizontalAdvance(shortened)


def paint_badges(painter: QPainter, box: QRect, badges: Sequence[str], colours: Colours) -> None:
    """From the left, as many as fit."""
    painter.save()
    font = painter.font()
    font.setPointSizeF(font.pointSizeF() * 0.85)
    painter.setFont(font)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    left = box.left()
    for badge in badges:
        height = painter.fontMetrics().height() + 4
        outline = QRectF(
            left + 0.5,
            box.center().y() - height // 2 + 0.5,
            painter.fontMetrics().horizontalAdvance(badge) + 12,
            height,
        )
        if outline.right() <= box.right():
            painter.setPen(QColor(colours.line))
            painter.drawRoundedRect(outline, 4, 4)
            painter.setPen(QColor(colours.muted))
            painter.drawText(outline, Qt.AlignmentFlag.AlignCenter, badge)
            left = int(outline.right()) + 5
    painter.restore()


class _Model(QAbstractTableModel):
    def __init__(self, view: "PaintedList") -> None:
        super().__init__(view)
        self.rows = 0
        self._text: Callable[[int, int], str] = view.text
        self._headings = view.headings
        self._figures = view.figures

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self.rows

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole:
            return self._headings[section]
        return (RIGHT if section in self._figures else LEFT) if role == Qt.ItemDataRole.TextAlignmentRole else None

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
        """For screen readers, tooltips and copies."""
        raise NotImplementedError

    def paint_cell(self, painter: QPainter, box: QRect, row: int, column: int, colours: Colours) -> None:
        write(painter, box, self.text(row, column), colours.text, RIGHT if column in self.figures else LEFT)

    def background(self, row: int, colours: Colours) -> str:
        return colours.surface

    def inner(self, box: QRect, column: int) -> QRect:
        return box.adjusted(PADDING + 8 * (column == 0), 0, -PADDING, -1)

    def show_rows(self, count: int, chosen: int) -> None:
        """Keeps the scrolling, and tells nobody of the chosen row."""
        scroll = self.verticalScrollBar().value()
        self.blockSignals(True)
        if count != self._model.rows:
            self._model.beginResetModel()
            self._model.rows = count
            self._model.endResetModel()
        if chosen != self.currentIndex().row():
            self.setCurrentIndex(self._model.index(chosen, 0))
        self.blockSignals(False)
        self.verticalScrollBar().setValue(scroll)
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._model.rows:
            paint_placeholder(self, self.placeholder)
