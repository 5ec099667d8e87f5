"""The report on A4 pages. It needs a Qt application, but uses no widget, so it may run on any thread."""

from collections.abc import Iterable
from typing import BinaryIO

from PySide6.QtCore import QByteArray, QFile, QIODevice, QMarginsF, QRectF, Qt
from PySide6.QtGui import QAbstractTextDocumentLayout, QColor, QFont, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgRenderer

from workbench.charts.colours import LIGHT
from workbench.reports.contents import SUMMARY_LINES, full_report, summary
from workbench.reports.digest import Digest, title_of
from workbench.reports.markup import WIDTH
from workbench.reports.strips import Strip, height_of, pages

_DOTS_PER_INCH = 112
_MARGIN_POINTS = 42
_FOOTER = 28
_SUMMARY_PAGES = 2


def _summary_pages(digest: Digest, comment: str, room: float) -> list[list[Strip]]:
    """Lists fewer columns or tables until the summary fits. If it never does, its second page is shrunk to fit."""
    for lines in range(SUMMARY_LINES, -1, -5):
        laid_out = list(pages(summary(digest, comment, lines), room))
        if len(laid_out) <= _SUMMARY_PAGES:
            return laid_out
    return [laid_out[0], [strip for page in laid_out[1:] for strip in page]]


def _paint_strip(painter: QPainter, strip: Strip) -> None:
    height = strip.height
    if strip.panel:
        painter.fillRect(QRectF(0, 0, WIDTH, height), QColor(strip.panel.tint))
        painter.fillRect(QRectF(0, 0, 4, height), QColor(strip.panel.stripe))
    if strip.rule:
        painter.fillRect(QRectF(0, height - 0.7, WIDTH, 0.7), QColor(strip.rule))
    for cell in strip.cells:
        painter.save()
        painter.translate(cell.left, strip.padding)
        if cell.document:
            cell.document.documentLayout().draw(painter, QAbstractTextDocumentLayout.PaintContext())
        if drawing := cell.drawing:
            place = QRectF(0, cell.text_height, drawing.width, drawing.height)
            QSvgRenderer(QByteArray(drawing.svg.encode())).render(painter, place)
        painter.restore()


def _paint_page(painter: QPainter, page: list[Strip], room: float) -> None:
    painter.save()
    scale = min(1, room / height_of(page))  # nothing is ever cut off
    painter.scale(scale, scale)
    for strip in page:
        painter.translate(0, strip.space)
        _paint_strip(painter, strip)
        painter.translate(0, strip.height)
    painter.restore()


def _footer(painter: QPainter, box: QRectF, title: str, page: int) -> None:
    font = QFont()
    font.setPixelSize(11)
    painter.setFont(font)
    painter.setPen(QColor(LIGHT.muted))
    shown = painter.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, int(box.width()) - 80)
    for words, side in ((shown, Qt.AlignmentFlag.AlignLeft), (str(page), Qt.AlignmentFlag.AlignRight)):
        painter.drawText(box, side | Qt.AlignmentFlag.AlignBottom, words)


def write(digest: Digest, comment: str, is_summary: bool, file: BinaryIO) -> None:
    title = title_of(digest.report).replace("\n", " ")
    device = QFile()
    device.open(file.fileno(), QIODevice.OpenModeFlag.WriteOnly | QIODevice.OpenModeFlag.Unbuffered)
    writer = QPdfWriter(device)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF(*[_MARGIN_POINTS] * 4), writer.pageLayout().Unit.Point)
    writer.setResolution(_DOTS_PER_INCH)
    writer.setTitle(title)
    writer.setCreator("Data Profiling Workbench")
    room = writer.height() - _FOOTER
    all_pages: Iterable[list[Strip]]
    all_pages = _summary_pages(digest, comment, room) if is_summary else pages(full_report(digest, comment), room)
    with QPainter(writer) as painter:
        for number, page in enumerate(all_pages, 1):
            if number > 1:
                writer.newPage()
            _paint_page(painter, page, room)
            _footer(painter, QRectF(0, room, WIDTH, _FOOTER), title, number)
    if device.error() != QFile.FileError.NoError:
        raise OSError(device.errorString())
