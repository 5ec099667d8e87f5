"""Room for a form that grows as lines are added to it."""

from PySide6.QtCore import QEvent, QObject, QSize
from PySide6.QtWidgets import QLayout, QScrollArea, QSizePolicy

from workbench.ui.controls import make_unobtrusive
from workbench.ui.widgets import frame


class Fitted(QScrollArea):
    """As tall as its content while the dialog has the room, and scrolling after that."""

    def __init__(self, layout: QLayout) -> None:
        self._content = frame(layout)
        super().__init__(widgetResizable=True)
        layout.setContentsMargins(0, 0, 0, 0)
        make_unobtrusive(self)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Maximum)
        self.setWidget(self._content)

    def sizeHint(self) -> QSize:
        wanted = self._content.sizeHint()
        if self._content.hasHeightForWidth():
            wanted.setHeight(self._content.heightForWidth(self.viewport().width()))
        return wanted

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self.updateGeometry()
        return super().eventFilter(watched, event)
