"""The window's tabs, and closing them without losing work."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QTabBar, QTabWidget

from workbench.ui.tab import Tab
from workbench.ui.widgets import confirm, literal, tooltip

_LONGEST_TITLE = 40


class _Bar(QTabBar):
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.MiddleButton:
            self.tabCloseRequested.emit(self.tabAt(event.position().toPoint()))
        else:
            super().mouseReleaseEvent(event)


class WindowTabs(QTabWidget):
    state_changed = Signal(object)  # gives the tab
    removed = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._closing: set[Tab] = set()  # these close once their runs have stopped
        bar = _Bar(self)
        bar.setProperty("look", "window")
        bar.setAccessibleName("Open tabs")
        self.setTabBar(bar)
        self.setDocumentMode(True)
        self.setTabsClosable(True)
        self.setMovable(True)
        bar.setExpanding(False)
        self.tabCloseRequested.connect(self.close_tab)

    @property
    def front(self) -> Tab | None:
        return tab if isinstance(tab := self.currentWidget(), Tab) else None

    def all(self) -> list[Tab]:
        return [tab for index in range(self.count()) if isinstance(tab := self.widget(index), Tab)]

    def add(self, tab: Tab, title: str, behind_at: int | None = None) -> None:
        """The tab comes last and to the front. With `behind_at`, it goes to that position and stays behind."""
        tab.title_changed.connect(partial(self._retitle, tab))
        tab.state_changed.connect(partial(self._tab_state_changed, tab))
        self.insertTab(self.count() if behind_at is None else behind_at, tab, title)
        self._retitle(tab, title)
        if behind_at is None:
            self.setCurrentWidget(tab)
            tab.opened()

    def _retitle(self, tab: Tab, title: str) -> None:
        index = self.indexOf(tab)
        self.setTabText(index, literal(title if len(title) <= _LONGEST_TITLE else title[: _LONGEST_TITLE - 1] + "…"))
        self.setTabToolTip(index, tooltip(str(tab.path or title)))
        for side in QTabBar.ButtonPosition:
            if cross := self.tabBar().tabButton(index, side):
                cross.setAccessibleName(f"Close {title}")

    def step(self, by: int) -> None:
        self.setCurrentIndex((self.currentIndex() + by) % self.count())

    def close_tab(self, index: int) -> None:
        if isinstance(tab := self.widget(index), Tab) and self.may_close([tab]):
            if tab.running:
                self._closing.add(tab)
                tab.cancel()
            else:
                self.remove(tab)

    def remove(self, tab: Tab) -> None:
        self._closing.discard(tab)
        self.removeTab(self.indexOf(tab))
        tab.closed()
        if status_bar := tab.status_bar():
            status_bar.deleteLater()
        tab.deleteLater()
        self.removed.emit(tab)

    def may_close(self, tabs: list[Tab]) -> bool:
        question = "A profile has changes that are not saved. Keep it open to save them, or discard them?"
        if any(tab.unsaved for tab in tabs) and not confirm(self, question, "Discard", "Keep open"):
            return False
        question = "A profile is still running. Stop it? What is done so far will be saved."
        return not any(tab.running for tab in tabs) or confirm(self, question, "Stop and close", "Keep running")

    def _tab_state_changed(self, tab: Tab) -> None:
        if tab in self._closing and not tab.running:
            self._closing.discard(tab)
            if not tab.unsaved:  # or else it stays open, so that it can be saved elsewhere
                self.remove(tab)
        self.state_changed.emit(tab)
