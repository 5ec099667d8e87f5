"""A chart as a picture, with its title and source. Always light, whatever the window's theme."""

import os
from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QBuffer, QEvent, QIODevice, QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication

from workbench.charts.bar_chart import BarChart
from workbench.charts.colours import LIGHT
from workbench.formats.xml_text import legal
from workbench.model.views import Chart

_PAGE = QRect(0, 0, 900, 600)
_PLOT = QRect(14, 66, 872, 502)
_PNG_SCALE = 2


def headless_application() -> None:
    if QApplication.instance() is None:
        # Qt's offscreen platform has no fonts on Windows, where the usual one needs no screen either.
        QApplication(["workbench"] if os.name == "nt" else ["workbench", "-platform", "offscreen"])


@dataclass(frozen=True)
class Picture:
    size: QSize
    title: str
    paint: Callable[[QPainter], None]


def picture_of(chart: Chart, caption: str) -> Picture:
    return Picture(_PAGE.size(), chart.title, lambda painter: _paint(painter, chart, caption))


def image_of(picture: Picture) -> QImage:
    image = QImage(picture.size * _PNG_SCALE, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        painter.scale(_PNG_SCALE, _PNG_SCALE)
        picture.paint(painter)
    return image


def png_bytes(image: QImage) -> bytes:
    """Safe on any thread."""
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def encoded(picture: Picture, file_format: str) -> bytes:
    if file_format == "png":
        return png_bytes(image_of(picture))
    # pyqtgraph's own SVG exporter cannot parse the paths that this Qt writes.
    buffer = QBuffer()
    svg = QSvgGenerator()
    svg.setOutputDevice(buffer)
    svg.setSize(picture.size)
    svg.setViewBox(QRect(QPoint(), picture.size))
    svg.setResolution(QImage(1, 1, QImage.Format.Format_RGB32).logicalDpiX())
    svg.setTitle(picture.title)
    with QPainter(svg) as painter:
        picture.paint(painter)
    return legal(bytes(buffer.data().data()).decode()).encode()


def _paint(painter: QPainter, chart: Chart, caption: str) -> None:
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
    painter.fillRect(_PAGE, QColor(LIGHT.surface))
    _line(painter, chart.title, 14, 19, LIGHT.text, bold=True)
    _line(painter, chart.note, 40, 13, LIGHT.muted)
    _line(painter, caption, _PLOT.bottom() + 2, 12, LIGHT.muted)
    widget = BarChart(colours=LIGHT)
    widget.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    widget.resize(_PLOT.size())
    widget.show()
    widget.show_chart(chart)
    widget.plotItem.layout.activate()
    widget.render(painter, QRectF(_PLOT), widget.rect())
    widget.hide()
    widget.deleteLater()
    QApplication.sendPostedEvents(widget, QEvent.Type.DeferredDelete)


def _line(painter: QPainter, text: str, top: int, pixels: int, colour: str, bold: bool = False) -> None:
    font = QFont(QApplication.font())
    font.setPixelSize(pixels)
    font.setBold(bold)
    painter.setFont(font)
    painter.setPen(QColor(colour))
    box = QRect(24, top, _PAGE.width() - 48, 26)
    shown = painter.fontMetrics().elidedText(text.replace("\n", " "), Qt.TextElideMode.ElideMiddle, box.width())
    painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, shown)
