"""A picture as PNG or SVG."""

import os

from PySide6.QtCore import QBuffer, QIODevice, QPoint, QRect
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
    """Safe on any thread."""
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def encoded(picture: Picture, file_format: str) -> bytes:
    if file_format == "png":
        return png_bytes(image_of(picture))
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
