"""A picture as PNG or SVG."""

import io
import os
from collections.abc import Callable
from functools import partial

import png
from PySide6.QtCore import QBuffer, QPoint, QRect
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication

from workbench.charts.pictures import Picture
from workbench.formats.xml_text import legal

_PNG_SCALE = 2


def headless_application() -> None:
    if QApplication.instance() is None:
        # Qt's offscreen platform has no fonts on Windows, where the usual one needs no screen either.
        QApplication(["workbench"] if os.name == "nt" else ["workbench", "-platform", "offscreen"])


def image_of(picture: Picture) -> QImage:
    image = QImage(picture.size * _PNG_SCALE, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        painter.scale(_PNG_SCALE, _PNG_SCALE)
        picture.paint(painter)
    return image


def png_bytes(image: QImage) -> bytes:
    """Encodes the image, on any thread.

    Qt's own writer tries every filter on every line, which takes four times as long.
    """
    packed = image.convertToFormat(QImage.Format.Format_RGB888)
    pixels = memoryview(packed.constBits())
    step = packed.bytesPerLine()
    lines = (pixels[start : start + 3 * packed.width()] for start in range(0, len(pixels), step))
    density = {"x_pixels_per_unit": image.dotsPerMeterX(), "y_pixels_per_unit": image.dotsPerMeterY()}
    writer = png.Writer(image.width(), image.height(), greyscale=False, compression=3, unit_is_meter=True, **density)
    writer.write_packed(file := io.BytesIO(), lines)
    return file.getvalue()


def painted(picture: Picture, file_format: str) -> Callable[[], bytes]:
    """Paints the picture, which only the GUI thread may do, and returns a function that encodes it on any thread."""
    return partial(png_bytes, image_of(picture)) if file_format == "png" else partial(bytes, _svg(picture))


def encoded(picture: Picture, file_format: str) -> bytes:
    return painted(picture, file_format)()


def _svg(picture: Picture) -> bytes:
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
