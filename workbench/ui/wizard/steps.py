"""The row of steps at the head of the wizard."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QTabBar

from workbench.ui.icons import icon


class Steps(QTabBar):
    chosen = Signal(int)

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__(expanding=False, drawBase=False, usesScrollButtons=False)
        self.setAccessibleName("Steps")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setIconSize(QSize(18, 18))
        for name in names:
            self.addTab(name)
        self.currentChanged.connect(self.chosen)

    def show_place(self, current: int, applying: Sequence[bool]) -> None:
        with QSignalBlocker(self):
            for position, applies in enumerate(applying):
                self.setTabVisible(position, applies)
            self.setCurrentIndex(current)
        self._draw_icons()

    def _draw_icons(self) -> None:
        shown = [position for position in range(self.count()) if self.isTabVisible(position)]
        for number, position in enumerate(shown, 1):
            if position < self.currentIndex():
                self.setTabIcon(position, icon("check-circle-outline", "accent"))
            elif position == self.currentIndex():
                self.setTabIcon(position, icon(f"numeric-{number}-circle", "accent"))
            else:
                self.setTabIcon(position, icon(f"numeric-{number}-circle-outline"))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self._draw_icons()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
