"""What the charts share: they follow the palette, ignore the wheel, and explain a point on hover."""

import html
import math
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QHelpEvent, QResizeEvent
from PySide6.QtWidgets import QToolTip

from workbench.charts.colours import Colours, colours_of


class Canvas(pg.PlotWidget):  # type: ignore[misc]
    _ready = False  # Qt sends events while it is still being made

    def __init__(self, colours: Colours | None = None, **axes: Any) -> None:
        self._fixed_colours = colours
        super().__init__(enableMenu=False, axisItems=axes)
        self.setMouseEnabled(False, False)
        self.hideButtons()
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the table beside it is the way in by keyboard
        self.plotItem.layout.setContentsMargins(6, 10, 14, 4)
        for side in ("left", "bottom"):
            self.getAxis(side).enableAutoSIPrefix(False)

    def draw(self, colours: Colours) -> None:
        raise NotImplementedError

    def describe(self, point: QPointF) -> str:
        raise NotImplementedError

    def redraw(self) -> None:
        self._ready = True
        colours = self._fixed_colours or colours_of(self.palette())
        self.setBackground(colours.surface)
        self.plotItem.clear()
        for side in ("left", "bottom"):
            axis = self.getAxis(side)
            axis.setPen(colours.line)
            axis.setTextPen(colours.text)
            axis.setTicks(None)
            axis.setStyle(tickFont=self.font(), hideOverlappingLabels=False, tickTextOffset=6)
        self.draw(colours)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self._ready:
            self.redraw()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self._ready:
            self.redraw()

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self._ready:
            text = self.describe(self.plotItem.vb.mapSceneToView(self.mapToScene(event.pos())))
            QToolTip.showText(event.globalPos(), text and f"<p>{html.escape(text)}</p>", self)
            return True
        return bool(super().viewportEvent(event))

    def label_ticks(self, side: str, ticks: list[tuple[float, str]]) -> None:
        self.getAxis(side).setTicks([ticks])
        if side == "left":
            widest = max((self.fontMetrics().horizontalAdvance(text) for _, text in ticks), default=0)
            self.getAxis(side).setWidth(widest + 12)


def round_ticks(low: float, high: float, about: int, least: float = 0) -> list[float]:
    """Round numbers, of which the first and last enclose the range."""
    rough = max((high - low) / about, least) or 1.0
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * multiple for multiple in (1, 2, 5, 10) if power * multiple >= rough)
    first = math.floor(low / step)
    return [step * at for at in range(first, max(first + 1, math.ceil(high / step)) + 1)]
