"""The changes as sentences, under their severity."""

from PySide6.QtCore import QModelIndex, QRect, Signal
from PySide6.QtGui import QPainter, QResizeEvent

from workbench.changes.change import Change, Gravity
from workbench.charts.colours import Colours
from workbench.model.names import counted
from workbench.model.views import display
from workbench.ui.exploring.painted_list import PaintedList
from workbench.ui.icons import icon, tone_icon
from workbench.ui.painting import paint_icon, write

SENTENCE, ROWS = range(2)


class ChangesList(PaintedList):
    change_chosen = Signal()
    change_opened = Signal()
    folded = Signal()
    headings = ("Change", "Rows")
    figures = (ROWS,)

    def __init__(self) -> None:
        super().__init__("Changes")
        self.changes: list[Change] = []
        self.items: list[Change | Gravity] = []
        self._shows_minor = False
        self.row_changed.connect(self._tell_of_change)
        self.clicked.connect(self._fold)
        self.activated.connect(lambda index: self.change_opened.emit() if self.chosen else self._fold(index))

    @property
    def chosen(self) -> Change | None:
        at = self.currentIndex().row()
        return item if 0 <= at < len(self.items) and isinstance(item := self.items[at], Change) else None

    @property
    def wanted_height(self) -> int:
        rows = max(2, len(self.items))
        return self.horizontalHeader().sizeHint().height() + rows * self.verticalHeader().defaultSectionSize() + 2

    def show_changes(self, changes: list[Change], wanted: Change | None) -> None:
        """The minor changes are folded away, unless there are no others or `wanted` is one of them."""
        self.changes = changes
        is_minor_wanted = wanted is not None and not wanted.needs_attention
        self._shows_minor = is_minor_wanted or not any(change.needs_attention for change in changes)
        self._list()
        first = 1 if changes else -1
        self.show_rows(len(self.items), self.items.index(wanted) if wanted and wanted in self.items else first)
        self.scrollTo(self.currentIndex())

    def _list(self) -> None:
        self.items = []
        for severity in dict.fromkeys(change.severity for change in self.changes):
            is_open = severity is not Gravity.MINOR or self._shows_minor
            self.items += [severity, *(change for change in self.changes if change.severity is severity and is_open)]

    def _fold(self, index: QModelIndex) -> None:
        if self.items[index.row()] is Gravity.MINOR:
            self._shows_minor = not self._shows_minor
            self._list()
            self.show_rows(len(self.items), index.row())
            self.folded.emit()

    def text(self, row: int, column: int) -> str:
        item = self.items[row] if row < len(self.items) else None
        if isinstance(item, Gravity) and column == SENTENCE:
            minor = counted(sum(not change.needs_attention for change in self.changes), "minor change")
            return minor if item is Gravity.MINOR else item.title()
        if not isinstance(item, Change):
            return ""
        return (item.sentence, f"{item.link.rows:,}" if item.link and item.link.rows is not None else "")[column]

    def background(self, row: int, colours: Colours) -> str:
        return colours.stripe if isinstance(self.items[row], Gravity) else colours.surface

    def paint_cell(self, painter: QPainter, box: QRect, row: int, column: int, colours: Colours) -> None:
        item = self.items[row]

        if column == ROWS:
            super().paint_cell(painter, box, row, column, colours)
        elif isinstance(item, Gravity):
            self.paint_heading(painter, box, row, colours, self._shows_minor if item is Gravity.MINOR else None)
        else:
            paint_icon(painter, box, tone_icon(item.severity.tone) if item.needs_attention else icon("circle-small"))
            write(painter, box.adjusted(30, 0, 0, 0), display(item.sentence), colours.text)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        rows = self.fontMetrics().horizontalAdvance("9,999,999") + 22
        self.setColumnWidth(ROWS, rows)
        self.setColumnWidth(SENTENCE, self.viewport().width() - rows)

    def _tell_of_change(self) -> None:
        if self.chosen:  # and not a heading
            self.change_chosen.emit()
