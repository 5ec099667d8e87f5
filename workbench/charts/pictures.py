"""A chart as a page, with its title and source. Always light, whatever the window's theme."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter
from PySide6.QtWidgets import QApplication

from workbench.charts.bar_chart import paint_chart
from workbench.charts.colours import LIGHT
from workbench.model.views import Chart

_MARGIN = 32
_SMALLEST_TYPE = 11


@dataclass(frozen=True)
class Size:
    """A page's size and the sizes of its type, in logical pixels. A PNG has twice as many pixels each way."""

    width: int
    height: int
    title_type: int
    body_type: int
    small_type: int


SLIDE = Size(960, 540, 28, 18, 13)
DOCUMENT = Size(900, 600, 20, 14, 12)
SIZES = {"slide": SLIDE, "document": DOCUMENT}


@dataclass(frozen=True)
class Picture:
    size: QSize
    title: str
    paint: Callable[[QPainter], None]


def page(title: str, note: str, caption: str, size: Size, body: Callable[[QPainter, QRectF], object]) -> Picture:
    def paint(painter: QPainter) -> None:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
        painter.fillRect(0, 0, size.width, size.height, QColor(LIGHT.surface))
        area = QRectF(_MARGIN, 22, size.width - 2 * _MARGIN, size.height - 38)
        area.setTop(area.top() + _write(painter, title, area, font_of(size.title_type, bold=True), LIGHT.text))
        area.setTop(area.top() + _write(painter, note, area, font_of(size.small_type + 2), LIGHT.muted) + 14)
        foot = _write(painter, caption, area, font_of(size.small_type), LIGHT.muted, Qt.AlignmentFlag.AlignBottom)
        body(painter, area.adjusted(0, 0, 0, -foot - 10))

    return Picture(QSize(size.width, size.height), title, paint)


def picture_of(chart: Chart, caption: str, size: Size) -> Picture:
    def body(painter: QPainter, area: QRectF) -> None:
        pixels = size.body_type
        if chart.heights and not (chart.edges or chart.positions):  # smaller type, so that up to 20 bars fit
            pixels = max(_SMALLEST_TYPE, min(pixels, int(area.height() / (min(len(chart.heights), 20) + 2) / 1.45)))
        paint_chart(painter, chart, area, LIGHT, font_of(pixels))

    return page(chart.title, chart.note, caption, size, body)


def font_of(pixels: int, bold: bool = False) -> QFont:
    font = QFont(QApplication.font())
    font.setPixelSize(pixels)
    font.setBold(bold)
    return font


def _write(
    painter: QPainter,
    text: str,
    area: QRectF,
    font: QFont,
    colour: str,
    side: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignTop,
) -> float:
    """Writes up to about two lines, and returns their height."""
    if not text:
        return 0
    painter.setFont(font)
    painter.setPen(QColor(colour))
    shown = QFontMetricsF(font).elidedText(text.replace("\n", " "), Qt.TextElideMode.ElideMiddle, area.width() * 1.8)
    flags = side | Qt.TextFlag.TextWordWrap
    painter.drawText(area, flags, shown)
    return painter.boundingRect(area, flags, shown).height()
