"""The one chart widget: lying bars for categories, standing bars for histograms and lengths."""

import html
import math
import re
from decimal import Decimal

import pyqtgraph as pg
from pyqtgraph.GraphicsScene.mouseEvents import MouseClickEvent
from PySide6.QtCore import QPointF, Qt, Signal

from workbench.charts.canvas import Canvas
from workbench.charts.colours import Colours
from workbench.model.views import Chart

MOST_LYING_BARS = 20


class _CountAxis(pg.AxisItem):  # type: ignore[misc]
    """Whole numbers only, written out."""

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        least = max(1.0, (high - low) / max(2.0, size / (90 if self.orientation == "bottom" else 45)))
        power = 10 ** math.floor(math.log10(least))
        step = next(power * multiple for multiple in (1, 2, 5, 10) if power * multiple >= least)
        return [(step, [float(tick) for tick in range(math.ceil(low / step) * step, int(high) + 1, step)])]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        return [f"{value:,.0f}" for value in values]


class BarChart(Canvas):
    bar_clicked = Signal(int)
    bar_opened = Signal()

    def __init__(self, colours: Colours | None = None) -> None:
        super().__init__(colours, **{side: _CountAxis(side, maxTickLength=4) for side in ("left", "bottom")})
        self._chart: Chart | None = None
        self._selected = -1
        self._shown = range(0)
        self.setMinimumSize(220, 130)
        self.scene().sigMouseClicked.connect(self._clicked)

    def show_chart(self, chart: Chart) -> None:
        self._chart = chart
        self._selected = -1
        self.setAccessibleName(chart.title)
        self.redraw()

    def select(self, index: int) -> None:
        self._selected = index
        self.redraw()

    def describe(self, point: QPointF) -> str:
        chart = self._chart
        index = self._bar_at(point)
        return "" if chart is None or index is None else f"{chart.labels[index][:200]}: {chart.heights[index]:,}"

    def _clicked(self, event: MouseClickEvent) -> None:
        if (index := self._bar_at(self.plotItem.vb.mapSceneToView(event.scenePos()))) is not None:
            self.bar_clicked.emit(index)
            if event.double():
                self.bar_opened.emit()

    def _bar_at(self, point: QPointF) -> int | None:
        if not self._chart:
            return None
        along = point.x() if self._chart.edges or self._chart.positions else point.y()
        centres = self._centres(self._chart)
        nearest = min(self._shown, key=lambda index: abs(centres[index] - along), default=None)
        reach = max(0.5, 4 * self.plotItem.vb.viewPixelSize()[0]) if self._chart.positions else 0.5
        return nearest if nearest is not None and abs(centres[nearest] - along) <= reach else None

    def _centres(self, chart: Chart) -> range | tuple[int, ...]:
        return chart.positions or range(len(chart.heights))

    def draw(self, colours: Colours) -> None:
        if (chart := self._chart) is None:
            return
        if chart.edges or chart.positions:
            self._draw_standing(chart, colours)
        else:
            self._draw_lying(chart, colours)

    def _label(self, side: str, text: str, colours: Colours) -> None:
        room = self.width() - 80 if side == "bottom" else self.height() - 30
        shown = self.fontMetrics().elidedText(text.replace("\n", " "), Qt.TextElideMode.ElideRight, room)
        self.getAxis(side).setLabel(html.escape(shown), color=colours.muted)

    def _bars(self, chart: Chart, colours: Colours, **geometry: object) -> None:
        usual = colours.danger if chart.violations else colours.accent
        brushes = [pg.mkBrush(colours.picked if index == self._selected else usual) for index in self._shown]
        # Outlined bars turn into black blocks in some SVG renderers.
        self.plotItem.addItem(pg.BarGraphItem(brushes=brushes, pen=pg.mkPen(None), **geometry))

    def _draw_standing(self, chart: Chart, colours: Colours) -> None:
        metrics = self.fontMetrics()
        centres = self._centres(chart)
        tallest = max(chart.heights)
        self._shown = range(len(chart.heights))
        span = max(centres[-1] - centres[0] + 1, 6)
        # A bar of one row in a million must not vanish.
        heights = [height and max(height, tallest / max(self.height() - 60, 60)) for height in chart.heights]
        self._bars(chart, colours, x=list(centres), height=heights, width=max(0.9, span / 300))
        self._label("left", chart.height_label, colours)
        self._label("bottom", chart.category_label, colours)
        axis_width = metrics.horizontalAdvance(f"{tallest * 2:,}") + metrics.height() + 18
        self.getAxis("left").setWidth(axis_width)
        margin = 0.6
        room = self.width() - axis_width - 30
        if chart.edges:
            labels = list(chart.edges)
            for ending in (" 00:00:00", "-01", "-01"):  # what every edge shares says nothing
                if all(label.endswith(ending) for label in labels):
                    labels = [label.removesuffix(ending) for label in labels]
            if any(re.fullmatch(r"-?\d{6,}(\.0*)?", label) for label in labels):
                labels = [f"{Decimal(label):,}" for label in labels]
            widest = max(map(metrics.horizontalAdvance, labels)) + 16
            margin = max(margin, span * widest / 2 / max(room - widest, 40))
            stride = math.ceil(widest * (span + 2 * margin) / max(room, 40))
            self.getAxis("bottom").setTicks([[(i - 0.5, labels[i]) for i in range(0, len(labels), stride)]])
        middle = (centres[0] + centres[-1]) / 2
        self.plotItem.vb.invertY(False)
        self.setRange(
            xRange=(middle - span / 2 - margin, middle + span / 2 + margin), yRange=(0, tallest * 1.06), padding=0
        )

    def _draw_lying(self, chart: Chart, colours: Colours) -> None:
        metrics = self.fontMetrics()
        total = len(chart.heights)
        fitting = max(3, min(MOST_LYING_BARS, (self.height() - 60) // (metrics.height() + 4)))
        first = max(0, self._selected - fitting + 1)
        self._shown = range(first, min(total, first + fitting))
        heights = [chart.heights[index] for index in self._shown]
        longest = max(*heights, 1)
        widths = [height and max(height, longest / 300) for height in heights]
        self._bars(chart, colours, x0=0, y=list(self._shown), width=widths, height=0.72)
        for index, height in zip(self._shown, heights, strict=True):
            number = pg.TextItem(f"{height:,}", colours.muted, anchor=(0, 0.5))
            number.setPos(height, index)
            self.plotItem.addItem(number)
        room = int(self.width() * 0.42)
        labels = [metrics.elidedText(chart.labels[i][:200], Qt.TextElideMode.ElideRight, room) for i in self._shown]
        axis_width = max(map(metrics.horizontalAdvance, labels)) + metrics.height() + 20
        self.getAxis("left").setTicks([list(zip(self._shown, labels, strict=True))])
        self.getAxis("left").setWidth(axis_width)
        span = f"{first + 1:,} to {self._shown[-1] + 1:,}" if first else f"first {len(self._shown)}"
        part = f" ({span} of the {total:,} listed)" if len(self._shown) < total else ""
        self._label("left", chart.category_label, colours)
        self._label("bottom", chart.height_label + part, colours)
        plot_width = self.width() - axis_width - 20
        number_width = metrics.horizontalAdvance(f"{longest:,}") + 14
        slack = max(0, min(fitting, 6) - len(heights)) / 2
        self.plotItem.vb.invertY(True)
        self.setRange(
            xRange=(0, longest * max(plot_width, 60) / max(plot_width - number_width, 30)),
            yRange=(first - 0.6 - slack, self._shown[-1] + 0.6 + slack),
            padding=0,
        )
