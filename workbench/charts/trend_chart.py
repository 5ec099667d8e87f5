"""A figure from run to run. Runs stand at equal distances, and a sample's point is hollow."""

import html
import math
from dataclasses import replace

import pyqtgraph as pg
from pyqtgraph.GraphicsScene.mouseEvents import MouseClickEvent
from PySide6.QtCore import QPointF, Signal

from workbench.charts.canvas import Canvas, canvas_picture
from workbench.charts.colours import LIGHT, Colours
from workbench.charts.pictures import Picture, Size
from workbench.charts.plot import round_ticks
from workbench.model.views import Trend, trend_text


def _short(value: float) -> str:
    size, unit = next(((s, u) for s, u in ((1e9, "bn"), (1e6, "M"), (1e4, "k")) if abs(value) >= s), (1, ""))
    return f"{value:.3g}" if abs(value) >= 1e13 else f"{value / (1e3 if unit == 'k' else size):,.6g}{unit}"


class TrendChart(Canvas):
    run_clicked = Signal(int)

    def __init__(self, colours: Colours | None = None) -> None:
        super().__init__(colours)
        self.trend = Trend("", (), (), (), ())
        self._marked = -1
        self.setMinimumSize(150, 110)
        self.scene().sigMouseClicked.connect(self._clicked)

    def show_trend(self, trend: Trend) -> None:
        self.trend = trend
        self.setAccessibleName(f"{trend.title} over time")
        self.redraw()

    def mark(self, position: int) -> None:
        self._marked = position
        self.redraw()

    def _clicked(self, event: MouseClickEvent) -> None:
        if 0 <= (at := round(self.plotItem.vb.mapSceneToView(event.scenePos()).x())) < len(self.trend.values):
            self.run_clicked.emit(at)

    def describe(self, point: QPointF) -> str:
        at = round(point.x())
        return f"{self.trend.runs[at]}: {trend_text(self.trend, at)}" if 0 <= at < len(self.trend.values) else ""

    def draw(self, colours: Colours) -> None:
        trend = self.trend
        count = len(self.trend.values)
        points = [(at, value) for at, value in enumerate(trend.values) if value is not None]
        shown = f": {trend_text(trend, self._marked)}" if 0 <= self._marked < count else ""
        self.plotItem.setTitle(
            html.escape(trend.title + shown), color=colours.text, size=f"{self.font().pointSize()}pt"
        )
        self.plotItem.titleLabel.setMinimumWidth(0)
        values = [value for _, value in points] or [0.0]
        whole = all(float(value).is_integer() for value in values) and not trend.is_share
        ticks = round_ticks(min(0, *values), max(0, *values) or (0.01 if trend.is_share else 0), 3, least=whole)
        self.label_ticks("left", [(t, f"{t * 100:.4g}%" if trend.is_share else _short(t)) for t in ticks if points])
        days = trend.days
        width = self.fontMetrics().horizontalAdvance(days[0] if days else "") + 14
        stride = math.ceil(count * width / max(self.width() - 70, width)) or 1
        self.label_ticks("bottom", [(at, days[at]) for at in range(stride // 2, count, stride)])
        if points:
            brushes = [
                pg.mkBrush(
                    colours.picked if at == self._marked else colours.surface if trend.sampled[at] else colours.accent
                )
                for at, _ in points
            ]
            look = {"symbol": "o", "symbolSize": 8 if count < 40 else 4, "antialias": True}
            pen = pg.mkPen(colours.accent, width=2 * self.magnification)
            self.plot([at for at, _ in points], values, pen=pen, symbolPen=pen, symbolBrush=brushes, **look)
        margin = (ticks[-1] - ticks[0]) * 0.09
        self.setRange(xRange=(-0.6, count - 0.4), yRange=(ticks[0] - margin, ticks[-1] + margin), padding=0)


def trend_picture(trend: Trend, title: str, caption: str, size: Size) -> Picture:
    def make() -> TrendChart:
        chart = TrendChart(LIGHT)
        chart.show_trend(replace(trend, title=""))
        return chart

    return canvas_picture(make, title, "A hollow point is from a sample" if any(trend.sampled) else "", caption, size)
