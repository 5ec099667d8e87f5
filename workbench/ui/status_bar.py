"""The window's status bar: the switch for the navigator, and whatever the tab in front has to say."""

from collections.abc import Callable

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QStatusBar, QToolButton, QWidget

from workbench.model.resources import resource
from workbench.ui.tab import Tab
from workbench.ui.widgets import frame, row


class StatusBar(QStatusBar):
    def __init__(self, toggle_navigator: Callable[[], object]) -> None:
        super().__init__(sizeGripEnabled=False)
        self.switch = QToolButton()
        self.switch.setIcon(QIcon(str(resource("navigator.svg"))))
        self.switch.setAccessibleName("Show or hide the navigator")
        self.switch.setToolTip("Show or hide the navigator")
        self.switch.clicked.connect(lambda: toggle_navigator())
        self._contents = QStackedWidget()
        self._contents.addWidget(QWidget())
        # A long status must neither widen the window nor move the page.
        self._contents.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        layout = row(self.switch, self._contents, grow=self._contents)
        layout.setContentsMargins(6, 0, 10, 0)
        self.addPermanentWidget(frame(layout), 1)
        self.setFixedHeight(self.fontMetrics().height() + 11)

    def show_tab(self, tab: Tab | None) -> None:
        content = tab.status_bar() if tab else None
        if content and self._contents.indexOf(content) < 0:
            self._contents.addWidget(content)
        self._contents.setCurrentIndex(self._contents.indexOf(content) if content else 0)
