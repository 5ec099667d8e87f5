"""The report on A4 pages. It needs a Qt application, but uses no widget, so it may run on any thread."""

from typing import BinaryIO

from PySide6.QtCore import QByteArray, QFile, QIODevice, QMarginsF, QRectF, Qt
from PySide6.QtGui import QAbstractTextDocumentLayout, QColor, QFont, QPageSize, QPainter, QPdfWriter, QTextDocument
from PySide6.QtSvg import QSvgRenderer

from workbench.charts.colours import LIGHT
from workbench.model.plan import Hiding
from workbench.model.report import Report
from workbench.reports import bars
from workbench.reports.contents import blocks
from workbench.reports.first_page import title_of
from workbench.reports.markup import STYLE, Block

_DOTS_PER_INCH = 112
_MARGIN_POINTS = 42
_FOOTER = 28
_GAP = 12


def _laid_out(block: Block, width: float) -> QTextDocument:
    document = QTextDocument()
    font = QFont()
    font.setPixelSize(13)
    font.setFeature(QFont.Tag("liga"), 0)  # or a search for "file" would miss its ﬁ
    document.setDefaultFont(font)
    document.setDocumentMargin(0)
    document.setUseDesignMetrics(True)
    document.setDefaultStyleSheet(STYLE)
    document.setHtml(f"<body>{block.html}</body>")
    document.setTextWidth(width)
    return document


def _paint(painter: QPainter, document: QTextDocument, block: Block) -> None:
    context = QAbstractTextDocumentLayout.PaintContext()
    document.documentLayout().draw(painter, context)
    for at, chart in enumerate(block.charts):
        place = QRectF(at * (bars.WIDTH + 2 * _GAP), document.size().height(), bars.WIDTH, bars.HEIGHT)
        QSvgRenderer(QByteArray(chart.encode())).render(painter, place)


def _footer(painter: QPainter, box: QRectF, title: str, page: int) -> None:
    font = QFont()
    font.setPixelSize(11)
    painter.setFont(font)
    painter.setPen(QColor(LIGHT.muted))
    shown = painter.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, int(box.width()) - 80)
    for words, side in ((shown, Qt.AlignmentFlag.AlignLeft), (str(page), Qt.AlignmentFlag.AlignRight)):
        painter.drawText(box, side | Qt.AlignmentFlag.AlignBottom, words)


def write(report: Report, hiding: Hiding, file: BinaryIO) -> None:
    title = title_of(report).replace("\n", " ")
    device = QFile()
    device.open(file.fileno(), QIODevice.OpenModeFlag.WriteOnly | QIODevice.OpenModeFlag.Unbuffered)
    writer = QPdfWriter(device)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF(*[_MARGIN_POINTS] * 4), writer.pageLayout().Unit.Point)
    writer.setResolution(_DOTS_PER_INCH)
    writer.setTitle(title)
    writer.setCreator("Data Profiling Workbench")
    width = writer.width()
    room = writer.height() - _FOOTER
    top = 0.0
    page = 1
    with QPainter(writer) as painter:
        for block in blocks(report, hiding):
            document = _laid_out(block, width)
            height = document.size().height() + (bars.HEIGHT if block.charts else 0)
            scale = min(1, room / height, width / document.size().width())  # nothing is ever cut off
            if top and (block.new_page or top + height * scale > room):
                _footer(painter, QRectF(0, room, width, _FOOTER), title, page)
                writer.newPage()
                top = 0
                page = page + 1
            painter.save()
            painter.translate(0, top)
            painter.scale(scale, scale)
            _paint(painter, document, block)
            painter.restore()
            top += height * scale + _GAP
        _footer(painter, QRectF(0, room, width, _FOOTER), title, page)
    if device.error() != QFile.FileError.NoError:
        raise OSError(device.errorString())
