"""Painting text, icons and badges into the cells of lists and tables."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter
from PySide6.QtWidgets import QTableView

from workbench.charts.colours import Colours

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
PADDING = 10


def write(painter: QPainter, box: QRect, text: str, colour: str, side: Qt.AlignmentFlag = LEFT) -> int:
    """Writes the text, shortened to fit the box, and returns the width that it took."""
    shortened = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, box.width())
    painter.setPen(QColor(colour))
    painter.drawText(box, side, shortened)
    return painter.fontMetrics().horizontalAdvance(shortened)


def use_bold(painter: QPainter) -> None:
    font = painter.font()
    font.setBold(True)
    painter.setFont(font)


def paint_icon(painter: QPainter, box: QRect, icon: QIcon) -> None:
    """Paints the icon at the left end of the box, level with its text."""
    icon.paint(painter, QRect(box.left(), box.center().y() - 7, 16, 16))


def paint_badges(painter: QPainter, box: QRect, badges: Sequence[str], colours: Colours) -> None:
    """Paints as many of the badges as fit in the box, starting at its left."""
    painter.save()
    font = painter.font()
    font.setPointSizeF(font.pointSizeF() * 0.85)
    painter.setFont(font)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    height = painter.fontMetrics().height() + 4
    top = box.center().y() - height // 2
    left = box.left()
    for badge in badges:
        outline = QRectF(left + 0.5, top + 0.5, painter.fontMetrics().horizontalAdvance(badge) + 12, height)
        if outline.right() <= box.right():
            painter.setPen(QColor(colours.line))
            painter.drawRoundedRect(outline, 4, 4)
            painter.setPen(QColor(colours.muted))
            painter.drawText(outline, Qt.AlignmentFlag.AlignCenter, badge)
            left = int(outline.right()) + 5
    painter.restore()


def paint_placeholder(view: QTableView, text: str) -> None:
    """Writes the text in the middle of a table that has no rows."""
    with QPainter(view.viewport()) as painter:
        painter.setPen(view.palette().placeholderText().color())
        flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
        painter.drawText(view.viewport().rect().adjusted(16, 0, -16, 0), flags, text)
