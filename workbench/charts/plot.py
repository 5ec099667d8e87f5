"""What the painters of charts share: text, the scale of the bars, and the legend."""

import html
import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QHelpEvent, QPainter, QPen
from PySide6.QtWidgets import QToolTip, QWidget

from workbench.charts.colours import Colours
from workbench.charts.shortening import told_apart
from workbench.model.views import Chart, percent

LEFT = Qt.AlignmentFlag.AlignLeft
RIGHT = Qt.AlignmentFlag.AlignRight
CENTRE = Qt.AlignmentFlag.AlignHCenter
PALE = 0.45  # the opacity of a bar of far values


def round_ticks(low: float, high: float, about: int, least: float = 0) -> list[float]:
    """Gives `about` so many round numbers, at least `least` apart, of which the first and last enclose the range."""
    rough = max((high - low) / about, least) or 1.0
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * multiple for multiple in (1, 2, 5, 10) if power * multiple >= rough)
    first = math.floor(low / step)
    return [step * at for at in range(first, max(first + 1, math.ceil(high / step)) + 1)]


def show_tooltip(chart: QWidget, event: QHelpEvent, text: str) -> None:
    """The tag makes Qt take the text for HTML, so that its escapes are undone. No text hides the tooltip."""
    QToolTip.showText(event.globalPos(), f"<p>{html.escape(text)}</p>" if text else "", chart)


class Scale:
    """Turns a count or a share into a part of the axis."""

    def __init__(self, values: Sequence[float], chart: Chart, about: int) -> None:
        positive = [value for value in values if value > 0] or [1]
        self._logarithmic = chart.logarithmic
        if chart.logarithmic:
            least = math.floor(math.log10(min(positive)))
            most = max(least, math.ceil(math.log10(max(positive))))
            self._floor = least - 0.3  # so that the smallest bar still shows
            self.ticks = [10.0**power for power in range(least, most + 1)]
        else:
            self.ticks = round_ticks(0, max(positive), about, least=0 if chart.as_shares else 1)

    def part(self, value: float) -> float:
        if value <= 0:
            return 0
        if self._logarithmic:
            return (math.log10(value) - self._floor) / (math.log10(self.ticks[-1]) - self._floor)
        return value / self.ticks[-1]


class Drawing:
    """Every measure follows from the font, so that one painter serves screen and slide."""

    def __init__(self, painter: QPainter, colours: Colours, font: QFont) -> None:
        self.painter = painter
        self.colours = colours
        self.metrics = QFontMetricsF(font)
        self.line = self.metrics.height()
        painter.setFont(font)
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)

    def width(self, text: str) -> float:
        return self.metrics.horizontalAdvance(text)

    def _cut(self, text: str, room: float) -> str:
        return self.metrics.elidedText(text[:300].replace("\n", " "), Qt.TextElideMode.ElideRight, room)

    def fitted(self, labels: Sequence[str], room: float) -> list[str]:
        return told_apart(labels, lambda label: self._cut(label, room))

    def text(self, text: str, x: float, y: float, side: Qt.AlignmentFlag, colour: str, room: float = 1e6) -> None:
        """Writes one line, whose `side` is at x and whose middle is at y."""
        shown = self._cut(text, room)
        left = x - self.width(shown) * {LEFT: 0, CENTRE: 0.5, RIGHT: 1}[side]
        self.painter.setPen(QColor(colour))
        self.painter.drawText(QPointF(left, y - self.line / 2 + self.metrics.ascent()), shown)

    def stroke(self, start: QPointF, end: QPointF, colour: str, width: float = 1) -> None:
        self.painter.setPen(QPen(QColor(colour), width))
        self.painter.drawLine(start, end)

    def keys(self, keys: Sequence[tuple[str, str]], right: float, y: float) -> None:
        """Paints a legend of names and their colours, from right to left."""
        side = self.line * 0.6
        for name, colour in keys:
            self.text(name, right, y, RIGHT, self.colours.muted)
            right -= self.width(name) + side * 1.6
            height = 2.5 if colour == self.colours.text else side
            self.painter.fillRect(QRectF(right, y - height / 2, side, height), QColor(colour))
            right -= self.line


class Plot(Drawing):
    """Paints one chart of bars once."""

    def __init__(self, painter: QPainter, chart: Chart, colours: Colours, font: QFont, selected: int = -1) -> None:
        super().__init__(painter, colours, font)
        self.chart = chart
        self.selected = selected
        self.areas: dict[int, QRectF] = {}  # where each bar answers the pointer
        self.values = self._values(chart.heights, chart.total)
        self.whole = self._values(chart.whole, chart.whole_total)

    def paint(self, area: QRectF) -> None:
        raise NotImplementedError

    def _values(self, counts: Sequence[int], total: int) -> list[float]:
        return [count / (total or 1) if self.chart.as_shares else count for count in counts]

    def figure(self, value: float) -> str:
        return percent(value) if self.chart.as_shares else f"{value:,.0f}"

    @property
    def measure(self) -> str:
        return self.chart.height_label + (" (log scale)" if self.chart.logarithmic else "")

    def bar_colour(self, index: int, pale: bool = False) -> QColor:
        usual = self.colours.danger if self.chart.violations else self.colours.accent
        colour = QColor(self.colours.picked if index == self.selected else usual)
        colour.setAlphaF(PALE if pale else 1)
        return colour

    def legend(self, right: float, y: float) -> None:
        keys = [("Expected by Benford's law", self.colours.text)] if self.chart.expected else []
        if self.chart.whole:
            keys += [("All rows", self.colours.faint), ("Selected rows", self.colours.accent)]
        self.keys(keys, right, y)
