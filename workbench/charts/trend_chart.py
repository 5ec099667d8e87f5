"""A figure over the deliveries, which stand at equal distances. A sample's point is hollow, an unusual one ringed."""

import math
from dataclasses import replace
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPen

from workbench.charts.canvas import Axes, Canvas, canvas_picture, tick_text
from workbench.charts.pictures import Picture, Size
from workbench.charts.plot import CENTRE, LEFT, RIGHT, Drawing, round_ticks
from workbench.model.views import Trend, trend_text

_MANY_RUNS = 40
_UNUSUAL = "far outside its past"


def _ticks(trend: Trend) -> dict[float, str]:
    values = [value for value in trend.values if value is not None]
    if not values:
        return {0: "", 1: ""}
    are_counts = all(float(value).is_integer() for value in values) and not trend.is_share
    highest = max(0, *values) or (0.01 if trend.is_share else 0)
    ticks = round_ticks(min(0, *values), highest, 3, least=1 if are_counts else 0)
    return {tick: tick_text(tick, trend.is_share) for tick in ticks}


def _draw(trend: Trend, marked: int, drawing: Drawing, area: QRectF) -> Axes:
    colours = drawing.colours
    count = len(trend.values)
    title = trend.title + (f": {trend_text(trend, marked)}" if 0 <= marked < count else "")
    drawing.text(title, area.left(), area.top() + drawing.line / 2, LEFT, colours.text, area.width())
    if trend.unusual and drawing.width(title + _UNUSUAL) + 3 * drawing.line < area.width():
        drawing.text(f"◯ {_UNUSUAL}", area.right(), area.top() + drawing.line / 2, RIGHT, colours.warning)
    axes = Axes(drawing, area, _ticks(trend), count)
    room = min(max(map(drawing.width, trend.days), default=0) + 1, area.width() / 3)
    stride = math.ceil((room + drawing.line / 2) / max(axes.step, 1))
    for at in range(count - 1, -1, -stride):  # the latest delivery is always named
        drawing.text(
            trend.days[at], min(axes.x(at), area.right() + 8 - room / 2), axes.names_y, CENTRE, colours.muted, room
        )
    points = {at: QPointF(axes.x(at), axes.y(value)) for at, value in enumerate(trend.values) if value is not None}
    for start, end in pairwise(points.values()):
        drawing.stroke(start, end, colours.accent, 2)
    radius = drawing.line / (4 if count < _MANY_RUNS else 8)
    drawing.painter.setPen(QPen(QColor(colours.accent), 2))
    for at, point in points.items():
        usual = colours.surface if trend.sampled[at] else colours.accent
        drawing.painter.setBrush(QColor(colours.picked if at == marked else usual))
        drawing.painter.drawEllipse(point, radius, radius)
    drawing.painter.setPen(QPen(QColor(colours.warning), 2))
    drawing.painter.setBrush(Qt.BrushStyle.NoBrush)
    for at in trend.unusual:
        drawing.painter.drawEllipse(points[at], drawing.line / 2, drawing.line / 2)
    return axes


class TrendChart(Canvas):
    run_clicked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.trend = Trend("", (), (), (), ())
        self._marked = -1
        self.setMinimumSize(150, 105)

    def show_trend(self, trend: Trend) -> None:
        self.trend = trend
        self.setAccessibleName(f"{trend.title} over time")
        self.redraw()

    def mark(self, position: int) -> None:
        self._marked = position
        self.update()

    def describe(self, place: int) -> str:
        text = f"{self.trend.runs[place]}: {trend_text(self.trend, place)}"
        return f"{text}, {_UNUSUAL}" if place in self.trend.unusual else text

    def draw(self, drawing: Drawing, area: QRectF) -> Axes:
        return _draw(self.trend, self._marked, drawing, area)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (place := self.place_at(event.position())) is not None:
            self.run_clicked.emit(place)


def trend_picture(trend: Trend, title: str, caption: str, size: Size, cause: str = "") -> Picture:
    note = "A hollow point is from a sample" if any(trend.sampled) else ""
    note = ". ".join(filter(None, ["" if title.startswith(trend.title) else trend.title, note]))
    return canvas_picture(partial(_draw, replace(trend, title=""), -1), title, f"{cause} {note}".strip(), caption, size)
