"""Lying bars for categories, and box plots."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from workbench.charts.plot import CENTRE, LEFT, RIGHT, Plot, Scale
from workbench.model.views import Box

_MOST_BARS = 30
_ROW = 1.15  # lines of text


class Lying(Plot):
    def paint(self, area: QRectF) -> None:
        chart = self.chart
        line = self.line
        box = area.adjusted(0, line * 1.5, 0, 0)
        fitting = max(1, min(_MOST_BARS, int(box.height() / (line * _ROW))))
        first = max(0, self.selected - fitting + 1)
        shown = range(first, min(len(self.values), first + fitting))
        step = min(box.height() / len(shown), line * 3)
        names_width = min(area.width() * 0.4, max(self.width(chart.labels[at][:200]) for at in shown) + 2)
        names_width = max(names_width, self.width(chart.category_label) + 2)
        left = box.left() + names_width + line / 2
        every = [values[at] for values in (self.values, self.whole) if values for at in shown]
        scale = Scale(every, chart, 5)
        room = box.right() - left - max(self.width(self._figures(at)) for at in shown) - line / 2
        room /= scale.part(max(every)) or 1
        span = f"{first + 1:,} to {shown[-1] + 1:,}" if first else f"first {len(shown)}"
        part = f" ({span} of the {len(self.values):,} listed)" if len(shown) < len(self.values) else ""
        self.text(chart.category_label, left - line / 2, area.top() + line / 2, RIGHT, self.colours.muted)
        self.text(self.measure + part, left, area.top() + line / 2, LEFT, self.colours.muted)
        self.legend(area.right(), area.top() + line / 2)
        for at, name in zip(shown, self.fitted(chart.labels[first : shown.stop], names_width), strict=True):
            y = box.top() + (at - first + 0.5) * step
            layers = [(self.whole[at], 0.72, QColor(self.colours.faint))] if self.whole else []
            layers.append((self.values[at], 0.4 if self.whole and chart.as_shares else 0.72, self.bar_colour(at)))
            end = left
            for value, thickness, colour in layers:
                length = max(1.5, scale.part(value) * room) if value else 0
                self.painter.fillRect(QRectF(left, y - step * thickness / 2, length, step * thickness), colour)
                end = max(end, left + length)
            self.text(name, left - line / 2, y, RIGHT, self.colours.text)
            self.text(self._figures(at), end + line / 3, y, LEFT, self.colours.muted)
            self.areas[at] = QRectF(box.left(), y - step / 2, box.width(), step)
        self.stroke(QPointF(left, box.top()), QPointF(left, box.top() + step * len(shown)), self.colours.null)

    def _figures(self, at: int) -> str:
        selected = self.figure(self.values[at])
        if not self.whole:
            return selected
        return f"{selected} {'against' if self.chart.as_shares else 'of'} {self.figure(self.whole[at])}"


class Boxes(Plot):
    """Each point carries its own value, so there is no axis."""

    def paint(self, area: QRectF) -> None:
        boxes = self.chart.boxes
        low = min(box.points[0] for box in boxes)
        high = max(box.points[-1] for box in boxes)
        margin = max(self.width(text) for box in boxes for text in box.texts) / 2 + self.line
        left = area.left() + margin + max(self.width(box.name) for box in boxes)
        room = area.right() - margin - left
        step = area.height() / len(boxes)
        for at, box in enumerate(boxes):
            y = area.top() + (at + 0.5) * step
            parts = [(point - low) / (high - low) if high > low else 0.5 for point in box.points]
            self.text(box.name, area.left(), y, LEFT, self.colours.muted)
            self._box(box, [left + part * room for part in parts], y, min(step / 6, self.line * 2.2), at > 0)

    def _box(self, box: Box, xs: list[float], y: float, half: float, is_whole: bool) -> None:
        """Paints one box. `xs` has the places of its minimum, lower quartile, median, upper quartile and maximum."""
        colour = self.colours.null if is_whole else self.colours.accent
        self.stroke(QPointF(xs[0], y), QPointF(xs[4], y), colour, 2)
        for x in (xs[0], xs[4]):
            self.stroke(QPointF(x, y - half / 2), QPointF(x, y + half / 2), colour, 2)
        self.painter.fillRect(QRectF(xs[1], y - half, xs[3] - xs[1], 2 * half), QColor(colour))
        self.stroke(QPointF(xs[2], y - half), QPointF(xs[2], y + half), self.colours.text, 3)
        self.text(f"Median {box.texts[2]}", xs[2], y - half - self.line * 0.8, CENTRE, self.colours.text)
        ends = [float("-inf")] * 2  # labels that would touch go on a second line
        for at in (0, 1, 3, 4):
            reach = self.width(box.texts[at]) / 2 + self.line / 4
            level = next((level for level, end in enumerate(ends) if xs[at] - reach > end), None)
            is_repeat = at > 0 and box.texts[at] == box.texts[1 if at == 3 else at - 1]
            if level is not None and not is_repeat:
                ends[level] = xs[at] + reach
                self.text(box.texts[at], xs[at], y + half + self.line * (level + 0.8), CENTRE, self.colours.text)
