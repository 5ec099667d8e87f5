"""A small picture of one table, with its parents on the left and its children on the right."""

from functools import partial

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QMenu, QWidget

from workbench.charts.colours import colours_of
from workbench.charts.diagram import key_pen, write, write_name
from workbench.model.selection import TableName
from workbench.structure.keys import Key, were_sought
from workbench.ui.widgets import literal, tooltip
from workbench.workspace.document.document import Document
from workbench.workspace.document.keys import keys_in

_HEIGHT = 28
_PITCH = 36
_GAP = 16
_MOST = 5  # boxes on a side; the last one then stands for the rest


class _Box(QAbstractButton):
    def __init__(self, parent: QWidget, text: str, tip: str) -> None:
        super().__init__(parent)
        self.words = text
        self.setAccessibleName(text)
        self.setToolTip(tooltip(tip))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.show()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = colours_of(self.palette())
        is_lit = self.isEnabled() and (self.hasFocus() or self.underMouse())
        with QPainter(self) as painter:
            ink = colours.text if self.isEnabled() else colours.muted
            _paint_box(
                painter, self.rect(), self.words, colours.surface, colours.accent if is_lit else colours.faint, ink
            )


def _paint_box(painter: QPainter, area: QRect, text: str, fill: str, edge: str, ink: str) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(edge), 1))
    painter.setBrush(QColor(fill))
    painter.drawRoundedRect(QRectF(area).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
    write_name(painter, text, QRectF(area).adjusted(4, 1, -4, -1), ink, 11)


class Neighbours(QWidget):
    """The picture reads nothing from the source. Call `show_for` again whenever the document changes."""

    table_chosen = Signal(int)  # a position among the profile's tables

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Neighbours")
        self.setMinimumWidth(240)
        self._shown: tuple[TableName, list[Key], dict[TableName, int]] | None = None
        self._sides: list[list[tuple[_Box, Key]]] = [[], []]
        self._note = ""

    def sizeHint(self) -> QSize:
        return QSize(330, self.minimumHeight())

    def show_for(self, document: Document, position: int) -> None:
        report = document.report
        table = report.tables[position].table
        keys = [key for key in keys_in(document) if key.is_drawn and table in (key.child, key.parent)]
        positions = {profiled.table: at for at, profiled in enumerate(report.tables)}
        was_sought = were_sought(report)
        self._note = (
            "No key to or from it was found." if was_sought else "No key is declared. The Map can look for some."
        )
        self.update()
        if self._shown == (table, keys, positions):
            return
        self._shown = table, keys, positions
        for box, _ in (*self._sides[0], *self._sides[1]):
            box.hide()
            box.deleteLater()
        parents: dict[TableName, list[Key]] = {}
        children: dict[TableName, list[Key]] = {}
        for key in keys:
            side, other = (parents, key.parent) if key.child == table else (children, key.child)
            side.setdefault(other, []).append(key)
        self._sides = [self._boxes(side, positions) for side in (parents, children)]
        self.setFixedHeight(max(1, *map(len, self._sides)) * _PITCH - _PITCH + _HEIGHT)
        self._place()

    def _boxes(self, side: dict[TableName, list[Key]], positions: dict[TableName, int]) -> list[tuple[_Box, Key]]:
        tables = list(side)
        shown = tables if len(tables) <= _MOST else tables[: _MOST - 1]
        boxes = []
        for table in shown:
            lines = [f"{' → '.join(key.names)} ({key.standing})" for key in side[table]]
            box = _Box(self, table.name, "\n".join(lines if table in positions else [*lines, "Not in this profile."]))
            box.setEnabled(table in positions)
            box.clicked.connect(partial(self._choose, positions.get(table, -1)))
            boxes.append((box, side[table][0]))
        if rest := tables[len(shown) :]:
            box = _Box(self, f"{len(rest):,} more…", "\n".join(map(str, rest)))
            menu = QMenu(box)
            for table in (table for table in rest if table in positions):
                menu.addAction(literal(str(table)), partial(self._choose, positions[table]))
            box.setEnabled(not menu.isEmpty())
            box.clicked.connect(lambda: menu.popup(box.mapToGlobal(box.rect().bottomLeft())))
            boxes.append((box, side[rest[0]][0]))
        return boxes

    def _choose(self, position: int, checked: bool = False) -> None:
        self.table_chosen.emit(position)

    def _cell(self, column: int, row: int = 0, rows: int = 1) -> QRect:
        """Places a box in the parents' column (0), the table's (1) or the children's (2).

        A side without boxes gives its room to the others.
        """
        used = [at for at, boxes in enumerate((self._sides[0], True, self._sides[1])) if boxes]
        width = (self.width() - (len(used) - 1) * _GAP) // len(used)
        top = (self.height() - (rows - 1) * _PITCH - _HEIGHT) // 2
        return QRect(used.index(column) * (width + _GAP), top + row * _PITCH, width, _HEIGHT)

    def _place(self) -> None:
        for side, boxes in enumerate(self._sides):
            for row, (box, _) in enumerate(boxes):
                box.setGeometry(self._cell(2 * side, row, len(boxes)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._shown:
            return
        colours = colours_of(self.palette())
        middle = self._cell(1)
        with QPainter(self) as painter:
            if not any(self._sides):
                write(painter, self._note, QRectF(self.rect()), colours.muted)
                return
            for side, boxes in enumerate(self._sides):
                way = 1 if side else -1
                start = QPointF(middle.right() + 1 if side else middle.left(), middle.center().y())
                turn = start.x() + way * _GAP / 2
                for box, key in boxes:
                    y = box.geometry().center().y()
                    painter.setPen(key_pen(key.standing, colours, 1))
                    ends = QPointF(turn, start.y()), QPointF(turn, y), QPointF(start.x() + way * _GAP, y)
                    painter.drawPolyline(QPolygonF([start, *ends]))
            _paint_box(painter, middle, self._shown[0].name, colours.tint, colours.accent, colours.text)
