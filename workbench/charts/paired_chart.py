"""Two profiles' shares of rows, side by side on the same bins."""

import math

import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt

from workbench.charts.canvas import Canvas, canvas_picture
from workbench.charts.colours import LIGHT, Colours
from workbench.charts.pictures import Picture, Size
from workbench.charts.plot import round_ticks
from workbench.model.views import Grid, RangeGrid, Share, display

_MOST_CATEGORIES = 8


class PairedChart(Canvas):
    def __init__(self, colours: Colours | None = None) -> None:
        super().__init__(colours)
        self._grid = Grid(("", "", ""), ())
        self.setAccessibleName("Before and after")
        self.setMinimumSize(220, 130)

    def show_shares(self, grid: Grid) -> None:
        """Each row has a range or a value, and its share before and after."""
        self._grid = grid if isinstance(grid, RangeGrid) else Grid(grid.headings, grid.rows[:_MOST_CATEGORIES])
        self.redraw()

    def describe(self, point: QPointF) -> str:
        at = round(point.x())
        rows = self._grid.rows
        return "{}: {} before, {} after".format(*map(display, rows[at]))[:300] if 0 <= at < len(rows) else ""

    def draw(self, colours: Colours) -> None:
        rows = self._grid.rows
        metrics = self.fontMetrics()
        tallest = 0.0
        for place, colour in ((1, colours.null), (2, colours.accent)):
            heights = [cell.ratio or 0 if isinstance(cell := row[place], Share) else 0 for row in rows]
            centres = [at + 0.42 * (place - 1.5) for at in range(len(rows))]
            tallest = max(tallest, *heights, 0)
            self.plotItem.addItem(
                pg.BarGraphItem(x=centres, height=heights, width=0.4, brush=colour, pen=pg.mkPen(None))
            )
        swatch = '<span style="color:{}">■</span>'.format
        key = f"{swatch(colours.null)} Before &nbsp; {swatch(colours.accent)} After"
        self.plotItem.setTitle(key, color=colours.text, size=f"{self.font().pointSize()}pt")
        ticks = round_ticks(0, tallest, 4)
        room = max(self.width() - 70, 40) / (len(rows) + 1)
        self.label_ticks("left", [(tick, f"{tick * 100:.4g}%") for tick in ticks])
        labels = [display(row[0])[:200] for row in rows]
        if isinstance(self._grid, RangeGrid):
            edges = [start[:200] for start in self._grid.starts]
            stride = math.ceil((max(map(metrics.horizontalAdvance, edges), default=0) + 14) / room)
            self.label_ticks("bottom", [(at - 0.5, edges[at]) for at in range(0, len(edges), stride)])
        else:
            fitted = [metrics.elidedText(label, Qt.TextElideMode.ElideRight, int(room) - 4) for label in labels]
            self.label_ticks("bottom", list(enumerate(fitted)))
        self.setRange(xRange=(-1, len(rows)), yRange=(0, ticks[-1] * 1.06), padding=0)


def paired_picture(shares: Grid, title: str, caption: str, size: Size) -> Picture:
    def make() -> PairedChart:
        chart = PairedChart(LIGHT)
        chart.show_shares(shares)
        return chart

    is_cut = not isinstance(shares, RangeGrid) and len(shares.rows) > _MOST_CATEGORIES
    note = (
        f"Share of rows, for the first {_MOST_CATEGORIES} of {len(shares.rows):,} listed" if is_cut else "Share of rows"
    )
    return canvas_picture(make, title, note, caption, size)
