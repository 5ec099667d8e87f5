"""Notices that float over the foot of a page, so that nothing under the pointer moves when they come and go."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget

from workbench.ui.widgets import Notice, column

_WIDEST = 720
_MARGIN = 14


class Floating(QWidget):
    def __init__(self, page: QWidget, *notices: Notice) -> None:
        super().__init__(page)
        self._page = page
        self._notices = notices
        self.setLayout(column(*notices))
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
        width = min(_WIDEST, self._page.width() - 2 * _MARGIN)
        height = sum(max(own.heightForWidth(width), own.minimumSizeHint().height()) + 8 for own in shown) - 8
        self.setGeometry((self._page.width() - width) // 2, self._page.height() - height - _MARGIN, width, height)
        self.setVisible(bool(shown))
        self.raise_()
