"""Two profiles' shares of rows side by side on the same bins, or one figure of each."""

import math
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from workbench.charts.canvas import Axes, Canvas, canvas_picture, tick_text
from workbench.charts.pictures import Picture, Size
from workbench.charts.plot import CENTRE, LEFT, PALE, RIGHT, Drawing, round_ticks
from workbench.model.views import Cell, Grid, RangeGrid, Share, display, plain

_MOST_CATEGORIES = 8
_BAR = 0.4  # of a place's width
_ROOM_UNDER_BARS = 0.85  # of a page's width, which the scale and the gaps leave to the labels


def _height(cell: Cell) -> float:
    height = float(plain(cell) or 0)
    return height if math.isfinite(height) else 0


def _has_shares(grid: Grid) -> bool:
    return all(isinstance(row[1], Share) for row in grid.rows[:1])


def _shown_rows(grid: Grid) -> Sequence[Sequence[Cell]]:
    """Each row has a label, and a share or a number before and after."""
    return grid.rows if isinstance(grid, RangeGrid) else grid.rows[:_MOST_CATEGORIES]


def far_labels(grid: Grid) -> dict[int, str]:
    """The labels of the ranges that gather far values, by their places."""
    if not isinstance(grid, RangeGrid):
        return {}
    low = {0: f"< {grid.starts[1]}"} if grid.far[0] else {}
    return low | ({len(grid.rows) - 1: f"≥ {grid.starts[-1]}"} if grid.far[1] else {})


def _legend(drawing: Drawing, area: QRectF) -> None:
    keys = [("After", drawing.colours.accent), ("Before", drawing.colours.null)]
    drawing.keys(keys, area.right(), area.top() + drawing.line / 2)


def _draw(grid: Grid, drawing: Drawing, area: QRectF) -> Axes:
    colours = drawing.colours
    rows = _shown_rows(grid)
    pairs = [[_height(cell) for cell in row[1:3]] for row in rows]
    heights = [0, *(height for pair in pairs for height in pair)]
    are_counts = any(isinstance(row[1], int) for row in rows)
    ticks = round_ticks(min(heights), max(heights), 4, least=1 if are_counts else 0)
    labels = {tick: tick_text(tick, _has_shares(grid)) for tick in ticks}
    far = far_labels(grid)
    rooms = {at: min(drawing.width(label) + drawing.line, area.width() / 4) for at, label in far.items()}
    axes = Axes(drawing, area, labels, len(rows), (rooms.get(0, 0), rooms.get(len(rows) - 1, 0)))
    centres = [axes.x(at) + rooms.get(at, 0) * (0.5 if at else -0.5) for at in range(len(rows))]
    width = _BAR * min(1, len(rows) / 3) * axes.step
    _legend(drawing, area)
    for at, (centre, pair) in enumerate(zip(centres, pairs, strict=True)):
        for share, left, name in zip(pair, (centre - width, centre), (colours.null, colours.accent), strict=True):
            colour = QColor(name)
            colour.setAlphaF(PALE if at in far else 1)
            drawing.painter.fillRect(QRectF(QPointF(left, axes.y(share)), QPointF(left + width, axes.y(0))), colour)
    for at, label in far.items():
        drawing.text(label, centres[at], axes.names_y, CENTRE, colours.text, rooms[at] + axes.step)
    if isinstance(grid, RangeGrid):
        _label_edges(grid, drawing, axes)
    else:
        for centre, name in zip(centres, drawing.fitted([display(row[0]) for row in rows], axes.step - 4), strict=True):
            drawing.text(name, centre, axes.names_y, CENTRE, colours.text)
    return axes


def _label_edges(grid: RangeGrid, drawing: Drawing, axes: Axes) -> None:
    """Leaves out the edges that the label of a far range gives, or would touch."""
    widest = max((drawing.width(start[:200]) for start in grid.starts), default=0) + drawing.line
    stride = math.ceil(widest / max(axes.step, 1))
    clearance = math.ceil(stride / 2)
    first = 1 + clearance if grid.far[0] else 0
    for at in range(first, len(grid.starts) - (clearance if grid.far[1] else 0), stride):
        drawing.text(grid.starts[at], axes.x(at - 0.5), axes.names_y, CENTRE, drawing.colours.text)


def _draw_page(grid: Grid, drawing: Drawing, area: QRectF) -> None:
    """A page has no tooltips, so its bars lie down where their labels need the room."""
    rows = _shown_rows(grid)
    names = [display(row[0]) for row in rows]
    widest = max((drawing.width(name[:200]) for name in names), default=0)
    colours, line = drawing.colours, drawing.line
    if isinstance(grid, RangeGrid):
        axes = _draw(grid, drawing, area.adjusted(0, 0, 0, -1.5 * line))
        middle, room = axes.box.center().x(), axes.box.width()
        drawing.text(grid.headings[0], middle, axes.names_y + 1.5 * line, CENTRE, colours.muted, room)
        return
    if widest * len(rows) < _ROOM_UNDER_BARS * area.width():
        _draw(grid, drawing, area)
        return
    _legend(drawing, area)
    names_width = min(widest + 2, area.width() / 2)
    left, top = area.left() + names_width + line / 2, area.top() + 1.5 * line
    step = min((area.bottom() - top) / len(rows), 3 * line)
    figures = [f"{display(row[1])} → {display(row[2])}" for row in rows]
    longest = max(_height(cell) for row in rows for cell in row[1:3]) or 1
    scale = (area.right() - left - max(map(drawing.width, figures)) - line / 2) / longest
    for at, name in enumerate(drawing.fitted(names, names_width)):
        y = top + (at + 0.5) * step
        before, after = (scale * _height(cell) for cell in rows[at][1:3])
        drawing.painter.fillRect(QRectF(left, y - _BAR * step, before, _BAR * step), QColor(colours.null))
        drawing.painter.fillRect(QRectF(left, y, after, _BAR * step), QColor(colours.accent))
        drawing.text(name, left - line / 2, y, RIGHT, colours.text)
        drawing.text(figures[at], left + max(before, after) + line / 3, y, LEFT, colours.muted)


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


def paired_picture(shares: Grid, title: str, caption: str, size: Size, cause: str = "") -> Picture:
    is_cut = not isinstance(shares, RangeGrid) and len(shares.rows) > _MOST_CATEGORIES
    cut = f", for the first {_MOST_CATEGORIES} of {len(shares.rows):,} listed" if is_cut else ""
    notes = [cause, f"The bars are shares of rows{cut}." if _has_shares(shares) else ""]
    if far := [display(shares.rows[at][0]) for at in far_labels(shares)]:
        notes.append(f"The pale ones gather the far values: {', and '.join(far)}.")
    return canvas_picture(partial(_draw_page, shares), title, " ".join(filter(None, notes)), caption, size)
