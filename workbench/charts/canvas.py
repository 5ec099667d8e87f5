"""What the trend and paired charts share: they follow the palette, ignore the wheel, and explain a point on hover."""

import html
from collections.abc import Callable
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QHelpEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QApplication, QToolTip

from workbench.charts.colours import Colours, colours_of
from workbench.charts.pictures import Picture, Size, page


class Canvas(pg.PlotWidget):  # type: ignore[misc]
    magnification = 1.0  # lines and points are sized in device pixels, which an export multiplies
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


def canvas_picture(make: Callable[[], Canvas], title: str, note: str, caption: str, size: Size) -> Picture:
    """Draws a copy of one of the window's charts, magnified so that its type suits the page."""

    def body(painter: QPainter, area: QRectF) -> None:
        widget = make()
        zoom = size.body_type / widget.fontInfo().pixelSize()
        widget.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        widget.resize((area.size() / zoom).toSize())
        widget.magnification = zoom * painter.transform().m11()
        widget.show()
        widget.redraw()
        for item in widget.scene().items():
            if isinstance(item, pg.ScatterPlotItem):  # as shapes, rather than from its cache of pixels
                item.setExportMode(True, {"antialias": True, "resolutionScale": widget.magnification})
        widget.plotItem.layout.activate()
        widget.render(painter, area, widget.rect())
        widget.hide()
        widget.deleteLater()
        QApplication.sendPostedEvents(widget, QEvent.Type.DeferredDelete)

    return page(title, note, caption, size, body)
