"""The Map's canvas, which zooms and pans, by mouse and by keyboard."""

from dataclasses import replace
from itertools import pairwise

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QToolTip, QWidget

from workbench.charts.colours import colours_of
from workbench.charts.diagram import DETAILED, LEGEND_WIDTH, Diagram, Emphasis, paint_legend, rect_of
from workbench.model.selection import TableName
from workbench.structure.keys import Key
from workbench.structure.layout import Box, Layout
from workbench.ui.controls import ENTER_KEYS
from workbench.ui.widgets import tooltip

STEP = 1.3
_CLOSEST = 2.5
_READABLE = 0.85
_LEGEND_HEIGHT = 26
_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class MapView(QWidget):
    table_chosen = Signal(object)  # a TableName, or None
    table_opened = Signal(object)
    key_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.diagram = Diagram(Layout())
        self.emphasis = Emphasis()
        self.zoom = 1.0
        self.centre = QPointF()
        self._is_fitted = True  # a fitted map follows the size of the window
        self._grabbed: QPointF | None = None
        self._has_dragged = False
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Map")
        self.setMinimumHeight(80)
        self.setCursor(Qt.CursorShape.OpenHandCursor)

    def show_layout(self, layout: Layout, fit: bool) -> None:
        self.diagram = Diagram(layout)
        if fit or self._is_fitted:
            self.fit()
        self.update()

    def emphasise(self, emphasis: Emphasis) -> None:
        self.emphasis = emphasis
        self.setAccessibleDescription(str(emphasis.table or ""))
        self.update()

    # Zooming and panning

    @property
    def _room(self) -> QRectF:
        return QRectF(self.rect()).adjusted(0, 0, 0, -_LEGEND_HEIGHT)

    @property
    def transform(self) -> QTransform:
        middle = self._room.center()
        x = middle.x() - self.centre.x() * self._across
        y = middle.y() - self.centre.y() * self.zoom
        return QTransform(self._across, 0, 0, self.zoom, round(x), round(y))

    @property
    def _across(self) -> float:
        """From afar, widths shrink less than heights where there is room, so that the names still fit."""
        return max(self.zoom, min(DETAILED, 2.2 * self.zoom, self._room.width() / self.diagram.area.width()))

    def _on_map(self, pixels: QPointF) -> QPointF:
        return QPointF(pixels.x() / self._across, pixels.y() / self.zoom)

    @property
    def visible(self) -> QRectF:
        return self.transform.inverted()[0].mapRect(self._room)

    def _zoom_for(self, area: QRectF) -> float:
        return max(0.01, min(1, self._room.width() / area.width(), self._room.height() / area.height()))

    def _look(self, centre: QPointF, zoom: float) -> None:
        area = self.diagram.area
        self.zoom = min(max(zoom, self._zoom_for(area) / STEP), _CLOSEST)
        self.centre = QPointF(
            min(max(centre.x(), area.left()), area.right()), min(max(centre.y(), area.top()), area.bottom())
        )
        self._is_fitted = False
        self.update()

    def fit(self) -> None:
        self._look(self.diagram.area.center(), self._zoom_for(self.diagram.area))
        self._is_fitted = True

    def zoom_by(self, factor: float, around: QPointF | None = None) -> None:
        """The point `around` stays where it is on the screen."""
        offset = QPointF() if around is None else around - self._room.center()
        fixed = self.centre + self._on_map(offset)
        self._look(self.centre, self.zoom * factor)
        self._look(fixed - self._on_map(offset), self.zoom)

    def box_of(self, table: TableName | None) -> Box | None:
        return next((box for box in self.diagram.layout.boxes if box.table == table), None)

    def reveal(self, table: TableName, readable: bool = False) -> None:
        if box := self.box_of(table):
            zoom = max(self.zoom, _READABLE) if readable else self.zoom
            if zoom != self.zoom or not self.visible.contains(rect_of(box)):
                self._look(rect_of(box).center(), zoom)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._is_fitted:
            self.fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = colours_of(self.palette())
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours.surface))
            paint_legend(painter, QPointF(10, self._room.bottom() + 3), colours)
            if self.hasFocus() and self.width() > 2 * LEGEND_WIDTH:
                hint = "Arrows choose a table, Enter opens it, + and − zoom."
                painter.drawText(self.rect().adjusted(0, self.height() - 21, -10, 0), Qt.AlignmentFlag.AlignRight, hint)
            painter.setPen(QColor(colours.accent if self.hasFocus() else colours.line))
            painter.drawRect(self.rect().adjusted(0, 0, -1, -1))
            painter.setClipRect(self._room.adjusted(1, 1, -1, 0))
            painter.setTransform(self.transform)
            self.diagram.paint(painter, colours, self.visible, self.zoom, self.emphasis)

    # The mouse

    def _box_at(self, position: QPointF) -> Box | None:
        point = self.transform.inverted()[0].map(position)
        return next((box for box in self.diagram.layout.boxes if rect_of(box).contains(point)), None)

    def _key_at(self, position: QPointF) -> Key | None:
        point = self.transform.inverted()[0].map(position)
        x = point.x()
        y = point.y()
        slack = 4 / self.zoom
        for route in self.diagram.layout.routes:
            for (x1, y1), (x2, y2) in pairwise(route.points):
                if min(x1, x2) - slack <= x <= max(x1, x2) + slack and min(y1, y2) - slack <= y <= max(y1, y2) + slack:
                    return route.key
        return None

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_by(STEP ** (event.angleDelta().y() / 120), event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grabbed = event.position()
        self._has_dragged = False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grabbed is None:
            return
        moved = event.position() - self._grabbed
        if self._has_dragged or moved.manhattanLength() > 4:
            self._has_dragged = True
            self._grabbed = event.position()
            self._look(self.centre - self._on_map(moved), self.zoom)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._grabbed is not None and not self._has_dragged:
            box = self._box_at(event.position())
            if not box and (key := self._key_at(event.position())):
                self.key_chosen.emit(key)
            else:
                self.table_chosen.emit(box.table if box else None)
        self._grabbed = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if box := self._box_at(event.position()):
            self.table_opened.emit(box.table)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().event(event)
        text = ""
        if box := self._box_at(QPointF(event.pos())):
            text = "\n".join([str(box.table), *box.rows])
        elif key := self._key_at(QPointF(event.pos())):
            text = f"{' → '.join(key.names)}\n{key.standing}"
        QToolTip.showText(event.globalPos(), tooltip(text), self)
        return True

    # The keyboard

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in _ARROWS and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._look(self.centre + self._on_map(QPointF(*_ARROWS[key]) * 80), self.zoom)
        elif key in _ARROWS:
            self._step(*_ARROWS[key])
        elif key in (Qt.Key.Key_Plus, Qt.Key.Key_Equal, Qt.Key.Key_Minus):
            self.zoom_by(1 / STEP if key == Qt.Key.Key_Minus else STEP)
        elif key in (Qt.Key.Key_0, Qt.Key.Key_Home):
            self.fit()
        elif key in ENTER_KEYS and self.emphasis.table:
            self.table_opened.emit(self.emphasis.table)
        elif key == Qt.Key.Key_Escape and replace(self.emphasis, matches=()) != Emphasis():
            self.table_chosen.emit(None)
        else:
            super().keyPressEvent(event)

    def _step(self, right: int, down: int) -> None:
        """Chooses the nearest box in that direction or, if none is chosen yet, the one in the middle of the view."""
        chosen = self.box_of(self.emphasis.table)
        start = rect_of(chosen).center() if chosen else self.centre
        distances = {}
        for box in self.diagram.layout.boxes:
            way = rect_of(box).center() - start
            ahead = way.x() * right + way.y() * down
            if ahead > 0 or not chosen:
                distances[box.table] = abs(ahead) + 3 * abs(way.x() * down + way.y() * right)
        if distances:
            table = min(distances, key=distances.__getitem__)
            self.table_chosen.emit(table)
            self.reveal(table)
