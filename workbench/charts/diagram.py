"""Tables as boxes and foreign keys as arrows, with each parent to the right of its children."""

from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPainterPath, QPen, QPolygonF
from PySide6.QtWidgets import QApplication

from workbench.charts.colours import LIGHT, Colours
from workbench.charts.pictures import SLIDE, Picture, Size, page
from workbench.model.report import Relationship
from workbench.model.selection import TableName

_ROW = 21
_GAP_X = 84
_GAP_Y = 26
_MARGIN = 24
_WIDEST = 260
_LEGEND = "Solid: declared.  Dashed: likely.  Red, with a count: has orphan rows.  Possible ones are not drawn."


def _levels(relationships: Sequence[Relationship]) -> dict[TableName, int]:
    """Each table's level, which is one more than its deepest child's. A cycle's weakest link does not count."""
    children: dict[TableName, set[TableName]] = {t: set() for r in relationships for t in (r.child, r.parent)}
    for found in (r for r in relationships if r.child != r.parent and r.child not in children[r.parent]):
        children[found.parent].add(found.child)
        try:
            TopologicalSorter(children).prepare()
        except CycleError:
            children[found.parent].remove(found.child)
    levels: dict[TableName, int] = {}
    for table in TopologicalSorter(children).static_order():
        levels[table] = max((levels[child] + 1 for child in children[table]), default=0)
    return {table: levels[table] for table in children}


class Diagram:
    def __init__(self, relationships: Sequence[Relationship], title: str = "") -> None:
        # By their places in the whole list, which is how one is chosen.
        self._drawn = {at: found for at, found in enumerate(relationships) if found.declared or found.is_likely}
        self._relationships = relationships = list(self._drawn.values())
        self._title = title
        self._font = QFont(QApplication.font())
        self._bold = QFont(QApplication.font())
        for font in (self._font, self._bold):
            font.setPixelSize(12)
        self._bold.setBold(True)
        self._columns: dict[TableName, list[str]] = {}
        ends = [(r.parent, r.parent_columns) for r in relationships] + [
            (r.child, r.child_columns) for r in relationships
        ]
        for table, names in dict.fromkeys(ends):
            self._columns.setdefault(table, []).append(", ".join(names))
        self._boxes = self._arranged(_MARGIN + (30 if title else 0))
        right, bottom = (max(map(edge, self._boxes.values()), default=60) for edge in (QRectF.right, QRectF.bottom))
        self.size = QSize(max(int(right) + 2 * _MARGIN, 620), int(bottom) + 2 * _MARGIN)

    def _arranged(self, top: float) -> dict[TableName, QRectF]:
        advance = QFontMetrics(self._bold).horizontalAdvance
        levels = _levels(self._relationships)
        boxes: dict[TableName, QRectF] = {}

        def wanted_top(table: TableName) -> float:
            """Level with the columns that refer to it, so that few arrows cross."""
            starts = [
                self._y(boxes[r.child], r.child, r.child_columns)
                for r in self._relationships
                if r.parent == table and r.child in boxes
            ]
            return sum(starts) / len(starts) - 1.5 * _ROW if starts else top

        left = float(_MARGIN)
        for level in sorted(set(levels.values())):
            tables = sorted((t for t in levels if levels[t] == level), key=wanted_top)
            y = top
            width = min(_WIDEST, 20 + max(advance(text) for t in tables for text in (str(t), *self._columns[t])))
            for table in tables:
                boxes[table] = QRectF(left, max(y, wanted_top(table)), width, _ROW * (1 + len(self._columns[table])))
                y = boxes[table].bottom() + _GAP_Y
            left += width + _GAP_X
        return boxes

    def _y(self, box: QRectF, table: TableName, names: tuple[str, ...]) -> float:
        return box.top() + _ROW * (1.5 + self._columns[table].index(", ".join(names)))

    def paint(self, painter: QPainter, colours: Colours = LIGHT, chosen: int = -1) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillRect(0, 0, self.size.width(), self.size.height(), QColor(colours.surface))
        for position, found in self._drawn.items():
            self._arrow(painter, found, colours, position == chosen)
        for table, box in self._boxes.items():
            painter.fillRect(box, QColor(colours.stripe))
            painter.fillRect(QRectF(box.topLeft(), box.topRight() + QPointF(0, _ROW)), QColor(colours.tint))
            painter.setPen(QColor(colours.muted))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(box)
            for line, text in enumerate([str(table), *self._columns[table]]):
                self._text(
                    painter, text, box.left() + 8, box.top() + line * _ROW, box.width() - 14, colours.text, not line
                )
        self._text(painter, self._title, _MARGIN, 14, self.size.width() - 2 * _MARGIN, colours.text, True)
        self._text(painter, _LEGEND, _MARGIN, self.size.height() - 30, self.size.width(), colours.muted)

    def _text(
        self, painter: QPainter, text: str, x: float, y: float, width: float, colour: str, bold: bool = False
    ) -> None:
        painter.setFont(self._bold if bold else self._font)
        painter.setPen(QColor(colour))
        shown = painter.fontMetrics().elidedText(text.replace("\n", " "), Qt.TextElideMode.ElideMiddle, int(width))
        painter.drawText(QRectF(x, y, width + 4, _ROW), Qt.AlignmentFlag.AlignVCenter, shown)

    def _arrow(self, painter: QPainter, found: Relationship, colours: Colours, chosen: bool) -> None:
        child = self._boxes[found.child]
        parent = self._boxes[found.parent]
        forwards = parent.left() > child.right()
        start = QPointF(child.right(), self._y(child, found.child, found.child_columns))
        end = QPointF(
            parent.left() if forwards else parent.right(), self._y(parent, found.parent, found.parent_columns)
        )
        back = QPointF(-1 if forwards else 1, 0)
        path = QPainterPath(start)
        path.cubicTo(start + QPointF(46, 0), end + back * 46, end + back * 7)
        colour = QColor(colours.picked if chosen else colours.danger if found.orphans else colours.accent)
        style = Qt.PenStyle.SolidLine if found.declared else Qt.PenStyle.DashLine
        painter.strokePath(path, QPen(colour, 2.6 if chosen else 1.4, style))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        painter.drawPolygon(QPolygonF([end, end + back * 8 + QPointF(0, 4), end + back * 8 - QPointF(0, 4)]))
        if found.orphans:
            self._text(painter, f"{found.orphans:,}", start.x() + 4, start.y() - _ROW + 2, _GAP_X, colours.danger)


def diagram_picture(relationships: Sequence[Relationship], source: str, size: Size | None = None) -> Picture:
    """On a slide it is scaled to fit. Otherwise the picture grows with the diagram, so that it stays legible."""
    title = f"Relationships in {source}"
    if size != SLIDE:
        diagram = Diagram(relationships, title)
        return Picture(diagram.size, title, diagram.paint)
    diagram = Diagram(relationships)

    def body(painter: QPainter, area: QRectF) -> None:
        zoom = min(area.width() / diagram.size.width(), area.height() / diagram.size.height())
        painter.translate(area.center())
        painter.scale(zoom, zoom)
        painter.translate(-diagram.size.width() / 2, -diagram.size.height() / 2)
        diagram.paint(painter)

    return page(title, "", "", SLIDE, body)
