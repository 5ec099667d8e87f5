"""A picture as it will be exported, scaled to the room that there is."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QComboBox, QSizePolicy, QWidget

from workbench.charts.colours import colours_of
from workbench.charts.pictures import DOCUMENT, SLIDE, Picture, Size
from workbench.ui.widgets import named


class SizeBox(QComboBox):
    def __init__(self) -> None:
        super().__init__()
        named(self, "Size").addItems(["For a slide (16:9)", "For a document"])

    @property
    def chosen(self) -> Size:
        return (SLIDE, DOCUMENT)[self.currentIndex()]


class Preview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.picture: Picture | None = None
        self.message = ""
        self.setAccessibleName("Preview")
        self.setMinimumSize(360, 200)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_picture(self, picture: Picture | None, message: str = "") -> None:
        """The message stands in for a missing picture."""
        self.picture = picture
        self.message = message
        self.setAccessibleDescription(picture.title if picture else message)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = colours_of(self.palette())
        page = QRectF(self.rect()).adjusted(1, 1, -1, -1)
        with QPainter(self) as painter:
            if self.picture:
                size = self.picture.size.toSizeF()
                middle = page.center()
                page.setSize(size.scaled(page.size(), Qt.AspectRatioMode.KeepAspectRatio))
                page.moveCenter(middle)
                painter.save()
                painter.translate(page.topLeft())
                painter.scale(page.width() / size.width(), page.height() / size.height())
                self.picture.paint(painter)
                painter.restore()
            else:
                painter.fillRect(page, QColor(colours.surface))
                painter.setPen(QColor(colours.muted))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(page.adjusted(40, 0, -40, 0), flags, self.message)
            painter.setPen(QColor(colours.line))
            painter.drawRect(page)
