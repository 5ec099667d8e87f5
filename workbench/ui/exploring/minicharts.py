"""The small chart and the quality bar of a column: how they are painted, and what a click or a drag on them picks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QMouseEvent, QPainter, QPainterPath

from workbench.charts.colours import Colours
from workbench.workspace.exploring.column_lines import ColumnLine, ColumnLines
from workbench.workspace.exploring.selection import Chip

_WIDEST_BAR = 22
_NARROWEST_SEGMENT = 5  # so that even one row in a million can be seen and clicked
_NARROWER = 0.5  # the relative width of bars that have a scale of their own
BAR_HEIGHT = 6


@dataclass(frozen=True)
class Charts:
    """Where a column's two pictures are. Either box may be empty."""

    line: ColumnLine
    quality: QRectF
    chart: QRectF
    widest_bar: float = _WIDEST_BAR

    @property
    def _step(self) -> float:
        return min(self.widest_bar, self.chart.width() / max(1, len(self.line.facet.heights)))

    def bar_at(self, x: float) -> int:
        """Gives the position of the bar that is nearest to `x`."""
        return max(0, min(len(self.line.facet.heights) - 1, int((x - self.chart.left()) // self._step)))

    def bar_box(self, first: int, last: int) -> QRectF:
        first, last = sorted((first, last))
        return QRectF(
            self.chart.left() + first * self._step,
            self.chart.top(),
            (last - first + 1) * self._step,
            self.chart.height(),
        )

    def has_bar_at(self, point: QPointF) -> bool:
        bars = len(self.line.facet.heights)
        return bars > 0 and not self.chart.isEmpty() and self.bar_box(0, bars - 1).adjusted(0, -2, 0, 2).contains(point)

    def segment_boxes(self) -> dict[int, QRectF]:
        return _segment_boxes(self.quality, self.line.segments or ())

    def segment_at(self, point: QPointF) -> int | None:
        return next((at for at, box in self.segment_boxes().items() if box.adjusted(0, -5, 0, 4).contains(point)), None)

    def describe(self, point: QPointF) -> str:
        if self.segment_at(point) is not None:
            return self.line.describe_segments()
        return self.line.describe_bar(self.bar_at(point.x())) if self.has_bar_at(point) else ""

    def paint(self, painter: QPainter, colours: Colours, dragged: tuple[int, int] | None = None) -> None:
        painter.save()
        if dragged:
            painter.fillRect(self.bar_box(*dragged), QColor(colours.tint))
        if not self.chart.isEmpty():
            self._paint_bars(painter, colours)
        if not self.quality.isEmpty():
            paint_quality(painter, self.quality, self.line.segments or (), colours, self.line.is_judged)
        painter.restore()

    def _paint_bars(self, painter: QPainter, colours: Colours) -> None:
        line = self.line
        tallest = max(line.facet.heights, default=0) or 1
        self._paint_layer(
            painter, line.facet.heights, tallest, colours.accent if line.selected is None else colours.faint
        )
        if line.selected and line.is_enlarged:
            self._paint_layer(painter, line.selected, max(line.selected) or 1, colours.accent, _NARROWER)
        elif line.selected:
            self._paint_layer(painter, line.selected, tallest, colours.accent)

    def _paint_layer(self, painter: QPainter, heights: Sequence[int], tallest: int, ink: str, part: float = 1) -> None:
        """Each bar takes this `part` of its place's width."""
        step = self._step
        bottom = self.chart.bottom()
        room = self.chart.height()
        width = max((step - 1) * part, 1)
        left = self.chart.left() + (step - 1 - width) / 2
        sizes = {at: max(1.5, room * min(1, rows / tallest)) for at, rows in enumerate(heights) if rows}
        boxes = {at: QRectF(left + at * step, bottom - tall, width, tall) for at, tall in sizes.items()}
        ends = [at for at, is_far in zip((0, len(heights) - 1), self.line.facet.far, strict=True) if is_far]
        painter.setPen(Qt.PenStyle.NoPen)
        for at in ends:  # hatched, as in the large charts
            if box := boxes.pop(at, None):
                painter.fillRect(box, QBrush(QColor(ink), Qt.BrushStyle.Dense4Pattern))
        if boxes:
            painter.setBrush(QColor(ink))
            painter.drawRects(list(boxes.values()))


def _segment_boxes(bar: QRectF, segments: Sequence[int]) -> dict[int, QRectF]:
    counts = {at: rows for at, rows in enumerate(segments) if rows and not bar.isEmpty()}
    room = bar.width() - _NARROWEST_SEGMENT * len(counts)
    left = bar.left()
    boxes = {}
    for at, rows in counts.items():
        width = _NARROWEST_SEGMENT + room * rows / sum(counts.values())
        boxes[at] = QRectF(left, bar.top(), width, bar.height())
        left += width
    return boxes


def paint_quality(painter: QPainter, bar: QRectF, segments: Sequence[int], colours: Colours, is_judged: bool) -> None:
    outline = QPainterPath()
    outline.addRoundedRect(bar, BAR_HEIGHT / 2, BAR_HEIGHT / 2)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setClipPath(outline, Qt.ClipOperation.IntersectClip)
    painter.fillRect(bar, QColor(colours.rule))
    inks = (colours.success if is_judged else colours.muted, colours.danger, colours.faint)
    for at, box in _segment_boxes(bar, segments).items():
        painter.fillRect(box, QColor(inks[at]))


class Picking:
    """Turns the mouse on any widget's charts into chips. Each handler says whether the event was for a chart."""

    def __init__(self, pick: Callable[[Chip, bool], object], repaint: Callable[[], object]) -> None:
        self._pick = pick
        self._repaint = repaint
        self._charts: Charts | None = None
        self._bars = 0, 0

    def dragged(self, name: str) -> tuple[int, int] | None:
        return self._bars if self._charts and self._charts.line.column.name == name else None

    def press(self, event: QMouseEvent, charts: Charts | None, lines: ColumnLines) -> bool:
        if charts is None or event.button() != Qt.MouseButton.LeftButton:
            return False
        if (segment := charts.segment_at(event.position())) is not None:
            self._pick(lines.chip(charts.line.column.name, segment), widens(event))
            return True
        if not charts.has_bar_at(event.position()):
            return False
        self._charts = charts
        bar = charts.bar_at(event.position().x())
        self._bars = bar, bar
        self._repaint()
        return True

    def move(self, event: QMouseEvent) -> bool:
        if self._charts and self._charts.line.facet.bins:
            self._bars = self._bars[0], self._charts.bar_at(event.position().x())
            self._repaint()
        return self._charts is not None

    def release(self, event: QMouseEvent) -> bool:
        if not self.move(event) or self._charts is None:
            return False
        facet = self._charts.line.facet
        self._charts = None
        self._pick(facet.chip(*self._bars), widens(event))
        self._repaint()
        return True


def widens(event: QMouseEvent) -> bool:
    """Whether the click adds to what is selected in its chart, in place of replacing it."""
    return bool(event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier))


def is_over_a_chart(charts: Charts | None, point: QPointF) -> bool:
    return charts is not None and (charts.has_bar_at(point) or charts.segment_at(point) is not None)
