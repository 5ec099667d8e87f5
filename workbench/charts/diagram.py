"""Paints tables as boxes, and foreign keys as lines that point at the parent."""

import math
from collections.abc import Container
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from workbench.charts.colours import LIGHT, Colours
from workbench.charts.pictures import SLIDE, Picture, Size, font_of, page
from workbench.model.selection import TableName
from workbench.structure.keys import Ends, Key, Standing
from workbench.structure.layout import HEAD, ROW, Box, Layout, Route

_MARGIN = 24
_MOST_PIXELS = 12_000_000
DETAILED = 0.7  # below this zoom a box has only its table's name, in type that can still be read
_NAMED = 0.18  # and below this not even that
_LEGEND = {Standing.DECLARED: "Declared", Standing.ACCEPTED: "Accepted", Standing.LIKELY: "Guessed"}
_DASHES = {Standing.ACCEPTED: [7.0, 2.0, 1.0, 2.0], Standing.LIKELY: [3.0, 3.0]}
LEGEND_WIDTH = 430


@dataclass(frozen=True)
class Emphasis:
    table: TableName | None = None
    key: Ends | None = None
    matches: Container[TableName] = ()

    def covers(self, key: Key) -> bool:
        return key.ends == self.key or self.table in (key.child, key.parent)


_PLAIN = Emphasis()


def key_pen(standing: Standing, colours: Colours, width: float = 1.3) -> QPen:
    colour = {Standing.ACCEPTED: colours.success, Standing.LIKELY: colours.accent}.get(standing, colours.muted)
    pen = QPen(QColor(colour), width, c=Qt.PenCapStyle.FlatCap)
    if standing in _DASHES:
        pen.setDashPattern(_DASHES[standing])
    return pen


def rect_of(box: Box) -> QRectF:
    return QRectF(box.x, box.y, box.width, box.height)


def write(painter: QPainter, text: str, area: QRectF, colour: str, centred: bool = False) -> None:
    painter.setPen(QColor(colour))
    shown = painter.fontMetrics().elidedText(text.replace("\n", " "), Qt.TextElideMode.ElideMiddle, int(area.width()))
    painter.drawText(area, Qt.AlignmentFlag.AlignCenter if centred else Qt.AlignmentFlag.AlignVCenter, shown)


def write_name(painter: QPainter, name: str, area: QRectF, colour: str, pixels: int) -> None:
    """Writes a name in smaller type, or on as many lines as fit, before it leaves any of it out."""
    painter.setFont(font_of(pixels))
    if painter.fontMetrics().horizontalAdvance(name) > area.width():
        pixels -= 1
        painter.setFont(font_of(pixels))
    width = painter.fontMetrics().horizontalAdvance(name)
    needed = 1 if width <= area.width() else math.ceil(1.1 * width / area.width())
    lines = max(1, min(needed, int(area.height() // pixels)))
    length = math.ceil(len(name) / lines)
    step = min(pixels + 2, area.height() / lines)
    for at in range(lines):
        line = QRectF(area.left(), area.center().y() + (at - (lines - 1) / 2) * step - 10, area.width(), 20)
        write(painter, name[at * length : (at + 1) * length], line, colour, centred=True)


def paint_legend(painter: QPainter, corner: QPointF, colours: Colours) -> None:
    painter.setFont(font_of(12))
    marks = [(text, key_pen(standing, colours)) for standing, text in _LEGEND.items()]
    for at, (text, pen) in enumerate([*marks, ("Has orphans", QPen(QColor(colours.danger), 4))]):
        start = corner + QPointF(100 * at, ROW / 2)
        painter.setPen(pen)
        painter.drawLine(start, start + QPointF(24, 0))
        write(painter, text, QRectF(start.x() + 30, corner.y(), 100, ROW), colours.muted)


class Diagram:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.area = QRectF(0, 0, layout.width, layout.height).adjusted(-_MARGIN, -_MARGIN, _MARGIN, _MARGIN)
        self._lines: dict[int, tuple[QPolygonF, QRectF]] = {}
        self._orphans = {
            (route.key.child, ", ".join(route.key.columns)): route.key.orphans
            for route in layout.routes
            if route.key.orphans
        }
        self._with_orphans = {table for table, _ in self._orphans}

    def paint(
        self, painter: QPainter, colours: Colours, visible: QRectF, zoom: float = 1, emphasis: Emphasis = _PLAIN
    ) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, zoom >= DETAILED)
        routes = self.layout.routes
        marked = [at for at, route in enumerate(routes) if emphasis.covers(route.key)]
        usual_opacity = 1 if zoom >= DETAILED else 0.7
        painter.setOpacity(0.3 if marked else usual_opacity)
        for at in range(len(routes)):
            self._paint_route(painter, at, colours, visible, zoom, 1)
        painter.setOpacity(1)
        for at in marked:
            self._paint_route(painter, at, colours, visible, zoom, 2)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, zoom >= _NAMED)
        for box in self.layout.boxes:
            if visible.intersects(rect_of(box)):
                self._paint_box(painter, box, colours, zoom, emphasis)

    def _paint_route(
        self, painter: QPainter, at: int, colours: Colours, visible: QRectF, zoom: float, weight: int
    ) -> None:
        route = self.layout.routes[at]
        if at not in self._lines:
            line = QPolygonF([QPointF(*point) for point in route.points])
            self._lines[at] = line, line.boundingRect().adjusted(-5, -5, 5, 5)
        line, bounds = self._lines[at]
        if not visible.intersects(bounds):
            return
        # Lines that share their way all start at the parent, so their dashes coincide.
        pen = key_pen(route.key.standing, colours, weight * (1.3 if zoom >= DETAILED else 1))
        pen.setCosmetic(zoom < DETAILED)
        if zoom < _NAMED:  # dashes cannot be seen from this far, and are slow to draw
            pen.setStyle(Qt.PenStyle.SolidLine)
        painter.setPen(pen)
        painter.drawPolyline(line)
        if zoom >= _NAMED:
            _paint_arrow(painter, route, pen.color())

    def _paint_box(self, painter: QPainter, box: Box, colours: Colours, zoom: float, emphasis: Emphasis) -> None:
        area = rect_of(box)
        is_chosen = box.table == emphasis.table
        is_match = box.table in emphasis.matches
        fill = colours.tint if is_chosen else colours.stripe
        edge = colours.null
        if is_match:
            fill = colours.warning_tint
            edge = colours.picked
        if is_chosen:
            edge = colours.accent
        outline = QPen(QColor(edge), 2 if is_chosen or is_match else 1)
        outline.setCosmetic(zoom < DETAILED)
        painter.setPen(outline)
        painter.setBrush(QColor(fill))
        painter.drawRoundedRect(area, 5, 5)
        if zoom < DETAILED:
            if box.table in self._with_orphans:
                painter.fillRect(QRectF(box.x, box.y, 2 / zoom, box.height), QColor(colours.danger))
            if zoom >= _NAMED:
                _paint_name(painter, box, colours, zoom)
            return
        painter.setFont(font_of(12, bold=True))
        write(painter, box.title, QRectF(box.x + 8, box.y, box.width - 14, HEAD), colours.text)
        if box.rows:
            painter.setPen(QColor(colours.line))
            painter.drawLine(box.x + 1, box.y + HEAD - 1, box.x + box.width - 1, box.y + HEAD - 1)
        painter.setFont(font_of(12))
        for at, text in enumerate(box.rows):
            line = QRectF(box.x + 8, box.y + HEAD + at * ROW, box.width - 14, ROW - 1)
            if orphans := self._orphans.get((box.table, text)):
                painter.fillRect(QRectF(box.x, line.y() + 2, 4, ROW - 4), QColor(colours.danger))
                painter.setPen(QColor(colours.danger))
                painter.drawText(line, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, f"{orphans:,}")
                line.setWidth(line.width() - painter.fontMetrics().horizontalAdvance(f" {orphans:,}"))
            write(painter, text, line, colours.muted)


def _paint_arrow(painter: QPainter, route: Route, colour: QColor) -> None:
    tip = QPointF(*route.points[0])
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawPolygon(QPolygonF([tip, tip + QPointF(9, 4), tip + QPointF(9, -4)]))


def _paint_name(painter: QPainter, box: Box, colours: Colours, zoom: float) -> None:
    """Writes a box's name at the screen's own scale, so that it can be read from afar."""
    area = painter.transform().mapRect(rect_of(box)).adjusted(3, 0, -2, 0)
    painter.save()
    painter.resetTransform()
    write_name(painter, box.title, area, colours.text, 11 if zoom > 0.4 else 10)
    painter.restore()


def diagram_picture(layout: Layout, source: str, size: Size | None = None) -> Picture:
    """On a slide the diagram is scaled to fit. Otherwise the picture grows with it, so that it stays legible."""
    title = f"Relationships in {source}"
    diagram = Diagram(layout)
    whole = diagram.area

    def body(painter: QPainter, area: QRectF) -> None:
        paint_legend(painter, area.bottomLeft() - QPointF(0, ROW), LIGHT)
        area = area.adjusted(0, 0, 0, -ROW)
        zoom = min(1.5, area.width() / whole.width(), area.height() / whole.height())
        painter.translate(area.center())
        painter.scale(zoom, zoom)
        painter.translate(-whole.center())
        diagram.paint(painter, LIGHT, whole)

    if size == SLIDE:
        return page(title, "", "", SLIDE, body)
    shrunk = min(1, math.sqrt(_MOST_PIXELS / (whole.width() * whole.height())))
    width = max(620, int(shrunk * whole.width()) + 64)
    height = int(shrunk * whole.height()) + 120
    return page(title, "", "", Size(width, height, 18, 12, 12), body)
