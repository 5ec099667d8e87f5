"""Where the navigator goes: beside the page or, in a narrow window, over it and only on request."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QSplitter, QWidget

from workbench.ui import dialogs
from workbench.ui.widgets import column

_USUAL = 232
_NARROWEST = 190
_WIDEST = 480
_ROOM_FOR_BOTH = 910 + _NARROWEST  # every page fits 910 pixels


class Sidebar(QWidget):
    changed = Signal(bool)  # whether the navigator is shown

    def __init__(self, navigator: QWidget, page: QWidget) -> None:
        super().__init__()
        self._navigator = navigator
        self._page = page
        settings = dialogs.settings()
        width = str(settings.value("navigator/width"))
        self._width = min(max(int(width), _NARROWEST), _WIDEST) if width.isdecimal() else _USUAL
        self._is_wanted = settings.value("navigator/state") != "hidden"
        self._is_narrow = False
        navigator.setMinimumWidth(_NARROWEST)
        navigator.setMaximumWidth(_WIDEST)
        self.splitter = QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False, handleWidth=0)
        self.splitter.addWidget(page)
        self.splitter.splitterMoved.connect(self._dragged)
        self.setLayout(column(self.splitter))
        self._arrange()
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._focus_moved)

    @property
    def is_shown(self) -> bool:
        return not self._navigator.isHidden()

    def show_navigator(self, shown: bool) -> None:
        if not self._is_narrow:
            self._is_wanted = shown
        self._navigator.setVisible(shown)
        self.changed.emit(shown)

    def uncover_page(self) -> None:
        if self._is_narrow:
            self.show_navigator(False)

    def remember(self) -> None:
        settings = dialogs.settings()
        settings.setValue("navigator/width", self._width)
        settings.setValue("navigator/state", "shown" if self._is_wanted else "hidden")

    def minimumSizeHint(self) -> QSize:
        return self._page.minimumSizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._is_narrow != (self.width() < _ROOM_FOR_BOTH):
            self._is_narrow = not self._is_narrow
            self._arrange()
        if self._is_narrow:
            self._navigator.setGeometry(0, 0, self._width, self.height())
        else:
            self.splitter.setSizes([self._width, self.width() - self._width])

    def _arrange(self) -> None:
        if self._is_narrow:
            self._navigator.setParent(self)
            self._navigator.raise_()
        else:
            self.splitter.insertWidget(0, self._navigator)
            self.splitter.setStretchFactor(1, 1)
        self.show_navigator(self._is_wanted and not self._is_narrow)

    def _dragged(self) -> None:
        self._width = self._navigator.width()

    def _focus_moved(self, old: QWidget | None, new: QWidget | None) -> None:
        if self._is_narrow and self.is_shown and new and self._page.isAncestorOf(new):
            self.uncover_page()
