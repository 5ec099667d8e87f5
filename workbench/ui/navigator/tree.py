"""The navigator's tree: which lines are shown and open, and what the mouse and the keys do to them."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QModelIndex, QPersistentModelIndex, QPoint, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QStyleOptionViewItem, QToolTip, QTreeWidget, QTreeWidgetItem

from workbench.charts.colours import colours_of
from workbench.ui.controls import ENTER_KEYS
from workbench.ui.navigator.painter import LineState, line_height, paint_line, text_start
from workbench.ui.widgets import tooltip
from workbench.workspace.navigator.entries import Entry, Role, connection_key


class _Line(QTreeWidgetItem):
    def __init__(self, entry: Entry, level: int) -> None:
        super().__init__([entry.name])
        self.entry = entry
        self.depth = max(0, level - 1)


class Tree(QTreeWidget):
    chosen = Signal(object)
    menu_wanted = Signal(object, QPoint)

    def __init__(self, folds: dict[str, bool]) -> None:
        super().__init__()
        self.folds = folds  # by key, whether the user left an entry open
        self.marked = ""
        self.waiting: set[str] = set()  # the keys of connections that are being asked for their tables
        self.lines: dict[str, _Line] = {}
        self._is_searched = False
        self._hovered = ""
        self.setProperty("look", "navigator")
        self.setAccessibleName("Files, connections and library")
        self.setHeaderHidden(True)
        self.setIndentation(0)
        self.setMouseTracking(True)
        self.setExpandsOnDoubleClick(False)
        self.setVerticalScrollMode(QTreeWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the focus in the page
        self.itemExpanded.connect(self._note_fold)
        self.itemCollapsed.connect(self._note_fold)

    def show_entries(self, sections: Sequence[Entry], is_searched: bool) -> None:
        """The current line and the scrolling stay. The results of a search are all open."""
        current = self._key_of(self.currentItem())
        scrolled = self.verticalScrollBar().value()
        self._is_searched = is_searched
        with QSignalBlocker(self):
            self.clear()
            self.lines = {}
            self.addTopLevelItems([self._line(section, 0) for section in sections])
            for key, line in self.lines.items():
                if line.entry.children and (is_searched or self.folds.get(key, _starts_open(line.entry))):
                    line.setExpanded(True)
        if current in self.lines:
            self.setCurrentItem(self.lines[current])
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)

    def _line(self, entry: Entry, level: int) -> _Line:
        line = self.lines[entry.key] = _Line(entry, level)
        line.setSizeHint(0, QSize(0, line_height(entry, self.fontMetrics().height())))
        if entry.verdict:
            line.setData(0, Qt.ItemDataRole.AccessibleTextRole, f"{entry.name}. {entry.verdict}")
        if entry.role is Role.HINT:
            line.setDisabled(True)
        if entry.children:
            line.addChildren([self._line(child, level + 1) for child in entry.children])
        return line

    @staticmethod
    def _key_of(line: QTreeWidgetItem | None) -> str:
        return line.entry.key if isinstance(line, _Line) else ""

    def _note_fold(self, line: _Line) -> None:
        if not self._is_searched:
            self.folds[line.entry.key] = line.isExpanded()

    def drawRow(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        if not isinstance(line := self.itemFromIndex(index), _Line):
            return
        key = line.entry.key
        state = LineState(
            line.depth,
            is_open=line.isExpanded(),
            is_marked=key == self.marked,
            is_hovered=key == self._hovered and not line.isDisabled(),
            has_focus=self.hasFocus() and line is self.currentItem(),
            is_waiting=line.entry.role is Role.LIST_TABLES and connection_key(key) in self.waiting,
        )
        painter.save()
        painter.setFont(self.font())
        paint_line(painter, self.visualRect(index), line.entry, state, colours_of(self.window().palette()))
        painter.restore()

    def tooltip_at(self, point: QPoint) -> str:
        if not isinstance(line := self.itemAt(point), _Line) or not (line.entry.verdict or line.entry.detail):
            return ""
        return "\n".join(filter(None, (line.entry.name, line.entry.verdict, line.entry.detail)))

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), tooltip(self.tooltip_at(event.pos())), self)
            return True
        if event.type() == QEvent.Type.Leave:
            self._hover("")
        return super().viewportEvent(event)

    def _hover(self, key: str) -> None:
        if key != self._hovered:
            self._hovered = key
            self.viewport().update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self._key_of(self.itemAt(event.position().toPoint())))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if event.button() == Qt.MouseButton.LeftButton and isinstance(line := self.itemAt(point), _Line):
            if line.isDisabled():
                return
            self.setCurrentItem(line)
            self.activate_current(on_icon=point.x() < text_start(line.depth))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click has done what there is to do."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.activate_current()
        else:
            super().keyPressEvent(event)

    def activate_current(self, on_icon: bool = False) -> None:
        if not isinstance(line := self.currentItem(), _Line):
            return
        entry = line.entry
        if entry.role is Role.CONNECTION and entry.tone and not on_icon:
            line.setExpanded(True)
            self.chosen.emit(entry)
        elif entry.children:
            line.setExpanded(not line.isExpanded())
        else:
            self.chosen.emit(entry)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        if isinstance(line := self.currentItem() if by_key else self.itemAt(event.pos()), _Line):
            point = self.visualItemRect(line).center() if by_key else event.pos()
            self.menu_wanted.emit(line.entry, self.viewport().mapToGlobal(point))


def _starts_open(entry: Entry) -> bool:
    """Whatever has been profiled starts in view."""
    return entry.role is Role.SECTION or entry.tone is not None
