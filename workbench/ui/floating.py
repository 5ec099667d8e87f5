"""Notices that float over the foot of a page, so that nothing under the pointer moves when they come and go."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QGraphicsDropShadowEffect, QWidget

from workbench.ui.widgets import Notice, column

_WIDEST = 720
_MARGIN = 14


def _width_on_one_line(notice: Notice) -> int:
    """Adds the text's width to the notice's minimum width, which covers its buttons and margins."""
    return notice.minimumSizeHint().width() + notice.fontMetrics().size(0, notice.text()).width()


class Floating(QWidget):
    def __init__(self, page: QWidget, *notices: Notice) -> None:
        super().__init__(page)
        self._page = page
        self._notices = notices
        self.setLayout(column(*notices))
        shadow = QGraphicsDropShadowEffect(self, blurRadius=22, color=QColor(0, 0, 0, 60))
        shadow.setOffset(0, 4)
        self.setGraphicsEffect(shadow)
        page.installEventFilter(self)
        self.hide()
        for notice in notices:
            notice.changed.connect(self._place)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _place(self) -> None:
        shown = [notice for notice in self._notices if not notice.isHidden()]
        wanted = max((_width_on_one_line(notice) for notice in shown), default=0)
        width = min(wanted, _WIDEST, self._page.width() - 2 * _MARGIN)
        height = sum(max(notice.heightForWidth(width), notice.minimumSizeHint().height()) + 8 for notice in shown) - 8
        self.setGeometry((self._page.width() - width) // 2, self._page.height() - height - _MARGIN, width, height)
        self.setVisible(bool(shown))
        self.raise_()
