"""Column headers that carry the type and a valid / empty / invalid bar."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter
from PySide6.QtWidgets import QHeaderView

from workbench.charts.colours import colours_of
from workbench.checks.quality_bars import Quality
from workbench.model.views import percent, visible

_MARGIN = 6
_NARROWEST_SEGMENT = 8
_BAR = 10
_VALID = "#2e9e6b"


class QualityHeader(QHeaderView):
    picked = Signal(str, str)  # a column, and its segment or nothing

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.qualities: dict[str, Quality] = {}

    def show_qualities(self, qualities: Sequence[Quality]) -> None:
        self.qualities = {quality.column.name: quality for quality in qualities}
        self.viewport().update()

    def sizeHint(self) -> QSize:
        return QSize(100, 3 * self.fontMetrics().height() + _BAR + 14)

    def _name(self, section: int) -> str:
        return str(self.model().grid.headings[section])  # type: ignore[attr-defined]

    def segments(self, section: int) -> dict[str, QRect]:
        """Where each is drawn. Even one row in a million gets room for a click."""
        quality = self.qualities.get(self._name(section)) if section >= 0 else None
        counts = {name: count for name, count in quality.counts.items() if count} if quality else {}
        room = self.sectionSize(section) - 2 * _MARGIN - _NARROWEST_SEGMENT * len(counts)
        left = self.sectionViewportPosition(section) + _MARGIN
        boxes = {}
        for name, count in counts.items():
            width = _NARROWEST_SEGMENT + round(room * count / sum(counts.values()))
            boxes[name] = QRect(left, 2 * self.fontMetrics().height() + 7, width, _BAR)
            left += width
        return boxes

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        colours = colours_of(self.palette())
        metrics = self.fontMetrics()
        name = self._name(section)
        painter.fillRect(rect, QColor(colours.line))
        painter.fillRect(rect.adjusted(0, 0, -1, -1), QColor(colours.surface))
        box = rect.adjusted(_MARGIN, 4, -_MARGIN, -3)

        def write(text: str, colour: str, top: int, side: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft) -> None:
            painter.setPen(QColor(colour))
            shortened = metrics.elidedText(text, Qt.TextElideMode.ElideRight, box.width())
            painter.drawText(box.adjusted(0, top, 0, 0), side, shortened)

        write(visible(name), colours.text, 0)
        if not (quality := self.qualities.get(name)):
            return
        write(quality.type_name or quality.column.type_name, colours.muted, metrics.height())
        inks = {"valid": _VALID, "empty": colours.muted, "invalid": colours.danger}
        for segment, place in self.segments(section).items():
            painter.fillRect(place.adjusted(0, 0, -1, 0), QColor(inks[segment]))
        sides = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignHCenter, Qt.AlignmentFlag.AlignRight
        for (segment, count), side in zip(quality.counts.items(), sides, strict=True):
            share = percent(count / (sum(quality.counts.values()) or 1))
            write(share, inks[segment] if count else colours.null, 2 * metrics.height() + _BAR + 5, side)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        section = self.logicalIndexAt(point)
        if section >= 0 and self._name(section) in self.qualities:
            hit = [name for name, box in self.segments(section).items() if box.adjusted(0, -3, 0, 3).contains(point)]
            self.picked.emit(self._name(section), "".join(hit))
        super().mousePressEvent(event)
