"""Standing bars, for histograms, lengths and first digits."""

import math

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from workbench.charts.plot import CENTRE, LEFT, RIGHT, Plot, Scale, round_ticks

_FEWEST_SLOTS = 6


class Standing(Plot):
    def paint(self, area: QRectF) -> None:
        chart = self.chart
        line = self.line
        expected = [share * (1 if chart.as_shares else chart.total) for share in chart.expected]
        about = max(2, min(6, int(area.height() / line / 3)))
        scale = Scale([*self.values, *self.whole, *expected], chart, about)
        ticks = {tick: f"{tick * 100:.6g}%" if chart.as_shares else f"{tick:,.0f}" for tick in scale.ticks}
        box = area.adjusted(max(map(self.width, ticks.values())) + line / 2, line * 2, 0, -line * 2.9)
        self.text(self.measure, area.left(), area.top() + line / 2, LEFT, self.colours.muted)
        self.legend(area.right(), area.top() + line / 2)
        for tick, words in ticks.items():
            y = box.bottom() - scale.part(tick) * box.height()
            self.stroke(QPointF(box.left(), y), QPointF(box.right(), y), self.colours.rule)
            self.text(words, box.left() - line / 2, y, RIGHT, self.colours.muted)
        centres, slot = self._places(box)
        for index, centre in enumerate(centres):
            self._bar(index, centre, slot, box, scale)
        for centre, value in zip(centres, expected, strict=False):
            y = box.bottom() - scale.part(value) * box.height()
            self.stroke(QPointF(centre - slot * 0.44, y), QPointF(centre + slot * 0.44, y), self.colours.text, 2.5)
        self.stroke(box.bottomLeft(), box.bottomRight(), self.colours.null)
        self._label_bars(centres, slot, box, area)
        self.text(
            chart.category_label, box.center().x(), area.bottom() - line / 2, CENTRE, self.colours.muted, box.width()
        )

    def _is_far(self, index: int) -> bool:
        return (index == 0 and self.chart.far[0]) or (index == len(self.values) - 1 and self.chart.far[1])

    @property
    def _near_bars(self) -> tuple[int, int]:
        """The first and the last bar that does not hold far values."""
        far_low, far_high = self.chart.far
        last = len(self.values) - 1
        return 1 if far_low else 0, last - 1 if far_high else last

    def _places(self, box: QRectF) -> tuple[list[float], float]:
        """Gives the middle of each bar, and the room for one.

        A bar of far values stands apart, with room for its label.
        """
        places = self.chart.positions or range(len(self.values))
        far_low, far_high = self.chart.far
        ends = [min(self.width(self.chart.labels[at]) + self.line, box.width() / 4) for at in (0, -1)]
        margin = self.line / 2
        left = box.left() + (ends[0] if far_low else 0) + margin
        right = box.right() - (ends[1] if far_high else 0) - margin
        first, last = (places[at] for at in self._near_bars)
        slots = last - first + 1
        slot = (right - left) / max(slots, _FEWEST_SLOTS)
        left = (left + right - slots * slot) / 2
        centres = [left + (place - first + 0.5) * slot for place in places]
        if far_low:
            centres[0] = left - margin - ends[0] / 2
        if far_high:
            centres[-1] = left + slots * slot + margin + ends[1] / 2
        return centres, slot

    def _bar(self, index: int, centre: float, slot: float, box: QRectF, scale: Scale) -> None:
        def fill(value: float, wide: float, colour: QColor) -> float:
            # One row in a million must not vanish.
            height = max(1.5, scale.part(value) * box.height()) if value else 0
            self.painter.fillRect(QRectF(centre - wide / 2, box.bottom() - height, wide, height), colour)
            return box.bottom() - height

        is_far = self._is_far(index)
        width = max(1.5, slot * (0.92 if self.chart.edges else 0.8))
        if is_far:
            width = min(max(width, self.line / 2), self.line * 2)
        top = box.bottom()
        if self.whole:
            top = fill(self.whole[index], width, QColor(self.colours.faint))
        # A selection's share may pass the whole's, and would hide it.
        narrowing = 0.55 if self.whole and self.chart.as_shares else 1
        top = min(top, fill(self.values[index], width * narrowing, self.bar_colour(index, pale=is_far)))
        has_room = len(self.values) <= 12 and self.width(self.figure(max(self.values))) < slot
        if (is_far or has_room) and self.values[index] and not (self.chart.expected or self.whole):
            self.text(self.figure(self.values[index]), centre, top - self.line * 0.6, CENTRE, self.colours.text)
        reach = max(slot, width, 8)
        self.areas[index] = QRectF(centre - reach / 2, box.top(), reach, box.height())

    def _ticks(self, centres: list[float], slot: float) -> list[tuple[float, str]]:
        """Gives the axis's labels with their places. They stay within the data's range, so that no length is -2."""
        chart = self.chart
        first, last = self._near_bars
        if chart.edges:
            edges = chart.edges[first : last + 2]
            room = (max(map(self.width, edges)) + self.line) / slot
            strides = [step for step in (1, 2, 4, 5, 10) if room <= step <= len(edges) / 3] or [math.ceil(room)]
            series = [range(start, len(edges), step) for step in strides for start in range(min(step, len(edges)))]
            roundest = min(series, key=lambda places: _roughness([edges[at] for at in places]))
            repeated = (0 if chart.far[0] else -1, len(edges) - 1 if chart.far[1] else -1)  # by an end bar's label
            return [(centres[first] + (at - 0.5) * slot, edges[at]) for at in roundest if at not in repeated]
        low = chart.positions[first]
        high = chart.positions[last]
        room = (self.width(str(high)) + self.line) / slot
        rounds = [int(tick) for tick in round_ticks(low, high, 20, least=max(1, room)) if low <= tick <= high]
        return [(centres[first] + (tick - low) * slot, str(tick)) for tick in rounds or [low]]

    def _label_bars(self, centres: list[float], slot: float, box: QRectF, area: QRectF) -> None:
        ends = [(centres[at], self.chart.labels[at]) for at in (0, len(centres) - 1) if self._is_far(at)]
        taken: list[tuple[float, float]] = []
        for x, words in [*ends, *self._ticks(centres, slot)]:
            half = self.width(words) / 2
            middle = min(max(x, area.left() + half), area.right() - half)
            if all(abs(middle - other) > half + reach + self.line / 3 for other, reach in taken):
                taken.append((middle, half))
                self.stroke(QPointF(x, box.bottom()), QPointF(x, box.bottom() + 4), self.colours.null)
                self.text(words, middle, box.bottom() + self.line * 0.9, CENTRE, self.colours.text)


def _roughness(labels: list[str]) -> int:
    """Round numbers have few significant digits."""
    return max(len(label.strip("-0,.:")) for label in labels)
