"""What the trend and paired charts share: places in a row under a scale, each of which explains itself on hover."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QEvent, QPointF, QRectF
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from workbench.charts.colours import LIGHT, colours_of
from workbench.charts.pictures import Picture, Size, font_of, page
from workbench.charts.plot import RIGHT, Drawing, show_tooltip


def _short(value: float) -> str:
    """Writes a tick's number in few characters. Numbers below 10,000 stay whole."""
    if abs(value) >= 1e13:
        return f"{value:.3g}"
    for least, size, unit in ((1e9, 1e9, "bn"), (1e6, 1e6, "M"), (1e4, 1e3, "k")):
        if abs(value) >= least:
            return f"{value / size:,.6g}{unit}"
    return f"{value:,.6g}"


def tick_text(tick: float, is_share: bool) -> str:
    return f"{tick * 100:.4g}%" if is_share else _short(tick)


class Axes:
    """Draws the scale, and leaves a line above it for a title and one below it for the names of the places.

    `margins` is further room for the first and the last place, so that they can stand apart.
    """

    def __init__(
        self,
        drawing: Drawing,
        area: QRectF,
        ticks: Mapping[float, str],
        places: int,
        margins: tuple[float, float] = (0, 0),
    ) -> None:
        line = drawing.line
        self.box = area.adjusted(max(map(drawing.width, ticks.values())) + line / 2, 2 * line, 0, -1.5 * line)
        self.step = (self.box.width() - sum(margins)) / max(1, places)
        self._left = self.box.left() + margins[0]
        self.names_y = self.box.bottom() + line
        self._places = places
        self._low = min(ticks)
        self._high = max(ticks)
        for value, text in ticks.items():
            y = self.y(value)
            drawing.stroke(QPointF(self.box.left(), y), QPointF(self.box.right(), y), drawing.colours.rule)
            drawing.text(text, self.box.left() - line / 2, y, RIGHT, drawing.colours.muted)

    def x(self, place: float) -> float:
        return self._left + (place + 0.5) * self.step

    def y(self, value: float) -> float:
        return self.box.bottom() - self.box.height() * (value - self._low) / (self._high - self._low)

    def place_at(self, x: float) -> int | None:
        if not (self._places and self.box.left() <= x < self.box.right()):
            return None
        return min(max(0, int((x - self._left) // max(self.step, 1e-9))), self._places - 1)


class Canvas(QWidget):
    """The chart takes no focus, since the table beside it is the way in by keyboard."""

    _axes: Axes | None = None

    def draw(self, drawing: Drawing, area: QRectF) -> Axes:
        raise NotImplementedError

    def describe(self, place: int) -> str:
        raise NotImplementedError

    def place_at(self, point: QPointF) -> int | None:
        return self._axes.place_at(point.x()) if self._axes else None

    def redraw(self) -> None:
        self._axes = None
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = colours_of(self.palette())
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours.surface))
            self._axes = self.draw(Drawing(painter, colours, self.font()), QRectF(self.rect()).adjusted(8, 6, -12, -4))

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().event(event)
        place = self.place_at(QPointF(event.pos()))
        show_tooltip(self, event, "" if place is None else self.describe(place))
        return True


def canvas_picture(
    draw: Callable[[Drawing, QRectF], object], title: str, note: str, caption: str, size: Size
) -> Picture:
    def body(painter: QPainter, area: QRectF) -> None:
        draw(Drawing(painter, LIGHT, font_of(size.body_type)), area)

    return page(title, note, caption, size, body)
