"""Two profiles' shares of rows side by side on the same bins, or one figure of each."""

import math
from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from workbench.charts.canvas import Axes, Canvas, canvas_picture, tick_text
from workbench.charts.pictures import Picture, Size
from workbench.charts.plot import CENTRE, Drawing, round_ticks
from workbench.model.views import Cell, Grid, RangeGrid, Share, display, plain

_MOST_CATEGORIES = 8
_BAR = 0.4  # of a place's width


def _height(cell: Cell) -> float:
    height = float(plain(cell) or 0)
    return height if math.isfinite(height) else 0


def _has_shares(grid: Grid) -> bool:
    return all(isinstance(row[1], Share) for row in grid.rows[:1])


def _draw(grid: Grid, drawing: Drawing, area: QRectF) -> Axes:
    """Each row has a label, and a share or a number before and after."""
    colours = drawing.colours
    rows = grid.rows if isinstance(grid, RangeGrid) else grid.rows[:_MOST_CATEGORIES]
    pairs = [[_height(cell) for cell in row[1:3]] for row in rows]
    heights = [0, *(height for pair in pairs for height in pair)]
    are_counts = any(isinstance(row[1], int) for row in rows)
    ticks = round_ticks(min(heights), max(heights), 4, least=1 if are_counts else 0)
    labels = {tick: tick_text(tick, _has_shares(grid)) for tick in ticks}
    axes = Axes(drawing, area, labels, len(rows))
    width = _BAR * min(1, len(rows) / 3)
    drawing.keys([("After", colours.accent), ("Before", colours.null)], area.right(), area.top() + drawing.line / 2)
    for at, pair in enumerate(pairs):
        for share, left, colour in zip(pair, (at - width, at), (colours.null, colours.accent), strict=True):
            bar = QRectF(QPointF(axes.x(left), axes.y(share)), QPointF(axes.x(left + width), axes.y(0)))
            drawing.painter.fillRect(bar, QColor(colour))
    if isinstance(grid, RangeGrid):
        widest = max((drawing.width(start[:200]) for start in grid.starts), default=0) + drawing.line
        for at in range(0, len(grid.starts), math.ceil(widest / max(axes.step, 1))):
            drawing.text(grid.starts[at], axes.x(at - 0.5), axes.names_y, CENTRE, colours.text)
    else:
        for at, row in enumerate(rows):
            drawing.text(display(row[0]), axes.x(at), axes.names_y, CENTRE, colours.text, axes.step - 4)
    return axes


class PairedChart(Canvas):
    def __init__(self) -> None:
        super().__init__()
        self._grid = Grid(("", "", ""), ())
        self.setAccessibleName("Before and after")
        self.setMinimumSize(220, 130)

    def show_shares(self, grid: Grid) -> None:
        self._grid = grid
        self.redraw()

    def describe(self, place: int) -> str:
        return "{}: {} before, {} after".format(*map(display, self._grid.rows[place]))[:300]

    def draw(self, drawing: Drawing, area: QRectF) -> Axes:
        return _draw(self._grid, drawing, area)


def paired_picture(shares: Grid, title: str, caption: str, size: Size) -> Picture:
    is_cut = not isinstance(shares, RangeGrid) and len(shares.rows) > _MOST_CATEGORIES
    cut = f", for the first {_MOST_CATEGORIES} of {len(shares.rows):,} listed" if is_cut else ""
    return canvas_picture(
        partial(_draw, shares), title, f"Share of rows{cut}" if _has_shares(shares) else "", caption, size
    )
