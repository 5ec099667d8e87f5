"""A table header that shows each column's type under its name, and offers the other types in a menu."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QHeaderView, QMenu

from workbench.charts.colours import colours_of
from workbench.model.report import Column
from workbench.model.selection import CHOOSABLE_KINDS
from workbench.model.values import Kind
from workbench.model.views import display

_MARGIN = 6
_ARROW = " ▾"


class TypeHeader(QHeaderView):
    kind_chosen = Signal(int, object)  # a column's position, and its kind or None for automatic

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._columns: Sequence[Column] = ()
        self._chosen: Sequence[Kind | None] = ()
        self.menu = QMenu(self)
        self.sectionClicked.connect(self._offer_types)

    def show_types(self, columns: Sequence[Column], chosen: Sequence[Kind | None]) -> None:
        self._columns = columns
        self._chosen = chosen
        for section, column in enumerate(columns):
            needed = self.fontMetrics().horizontalAdvance(column.type_name + _ARROW) + 3 * _MARGIN
            self.resizeSection(section, max(needed, self.sectionSize(section)))
        self.viewport().update()

    def sizeHint(self) -> QSize:
        return QSize(100, 2 * self.fontMetrics().height() + 2 * _MARGIN)

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        colours = colours_of(self.palette())
        painter.fillRect(rect, QColor(colours.line))
        painter.fillRect(rect.adjusted(0, 0, -1, -1), QColor(colours.surface))
        if section >= len(self._columns):
            return
        column = self._columns[section]
        box = rect.adjusted(_MARGIN, _MARGIN - 1, -_MARGIN, -_MARGIN)
        side = Qt.AlignmentFlag.AlignRight if column.kind.is_number else Qt.AlignmentFlag.AlignLeft
        name = self.fontMetrics().elidedText(display(column.name), Qt.TextElideMode.ElideRight, box.width())
        painter.setPen(QColor(colours.text))
        painter.drawText(box, side | Qt.AlignmentFlag.AlignTop, name)
        painter.setPen(QColor(colours.accent))
        painter.drawText(box, side | Qt.AlignmentFlag.AlignBottom, column.type_name + _ARROW)

    def _offer_types(self, section: int) -> None:
        if not 0 <= section < len(self._columns):
            return
        self.menu.clear()
        for kind in (None, *CHOOSABLE_KINDS):
            action = self.menu.addAction(kind.value if kind else "Automatic")
            action.setCheckable(True)
            action.setChecked(kind is self._chosen[section])
            action.triggered.connect(partial(self._chose, section, kind))
        self.menu.popup(self.mapToGlobal(QPoint(max(0, self.sectionViewportPosition(section)), self.height())))

    def _chose(self, section: int, kind: Kind | None) -> None:
        self.kind_chosen.emit(section, kind)
