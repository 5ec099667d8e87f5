"""A chart on the screen. The same painters draw it for export."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Signal
from PySide6.QtGui import QColor, QFont, QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from workbench.charts.colours import Colours, colours_of
from workbench.charts.lying import Boxes, Lying
from workbench.charts.plot import Plot, show_tooltip
from workbench.charts.standing import Standing
from workbench.model.views import Chart


def paint_chart(
    painter: QPainter, chart: Chart, area: QRectF, colours: Colours, font: QFont, selected: int = -1
) -> dict[int, QRectF]:
    """Paints the chart, and returns the area of each bar that it drew."""
    if not (chart.heights or chart.boxes):
        return {}
    kind: type[Plot] = Lying
    if chart.boxes:
        kind = Boxes
    elif chart.edges or chart.positions:
        kind = Standing
    plot = kind(painter, chart, colours, font, min(selected, len(chart.heights) - 1))
    plot.paint(area)
    return plot.areas


class BarChart(QWidget):
    """The chart takes no focus, since the table beside it is the way in by keyboard."""

    bar_clicked = Signal(int)
    bar_opened = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._chart = Chart("", "", (), ())
        self._selected = -1
        self.areas: dict[int, QRectF] = {}
        self.setMinimumSize(220, 130)

    def show_chart(self, chart: Chart) -> None:
        self._chart = chart
        self.areas = {}
        self.setAccessibleName(chart.title)
        self.select(-1)

    def select(self, index: int) -> None:
        self._selected = index
        self.update()

    def _bar_at(self, point: QPointF) -> int | None:
        near = [index for index, area in self.areas.items() if area.contains(point)]
        return min(near, key=lambda index: abs(self.areas[index].center().x() - point.x()), default=None)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = colours_of(self.palette())
        area = QRectF(self.rect()).adjusted(12, 8, -12, -8)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours.surface))
            self.areas = paint_chart(painter, self._chart, area, colours, self.font(), self._selected)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (index := self._bar_at(event.position())) is not None:
            self.bar_clicked.emit(index)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if (index := self._bar_at(event.position())) is not None:
            self.bar_clicked.emit(index)
            self.bar_opened.emit()

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().event(event)
        index = self._bar_at(QPointF(event.pos()))
        text = "" if index is None else f"{self._chart.labels[index][:200]}: {self._chart.heights[index]:,}"
        show_tooltip(self, event, text)
        return True
