"""The changes as sentences, under their severity."""

from PySide6.QtCore import QModelIndex, QRect, Signal
from PySide6.QtGui import QPainter, QResizeEvent

from workbench.changes.change import Change, Gravity
from workbench.charts.colours import Colours
from workbench.model.names import counted
from workbench.model.views import display
from workbench.ui.exploring.painted_list import PaintedList, write
from workbench.ui.icons import icon, tone_icon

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
        self.clicked.connect(self._fold)
        self.activated.connect(lambda index: self.change_opened.emit() if self.chosen else self._fold(index))

    @property
    def chosen(self) -> Change | None:
        at = self.currentIndex().row()
        return own if 0 <= at < len(self.items) and isinstance(own := self.items[at], Change) else None

    @property
    def wanted_height(self) -> int:
        rows = max(2, len(self.items))
        return self.horizontalHeader().sizeHint().height() + rows * self.verticalHeader().defaultSectionSize() + 2

    def show_changes(self, changes: list[Change], wanted: Change | None) -> None:
        """The minor ones are folded away, unless there are no others."""
        self.changes = changes
        self._shows_minor = not any(own.needs_attention for own in changes) or bool(
            wanted and not wanted.needs_attention
        )
        self._list()
        first = 1 if changes else -1
        self.show_rows(len(self.items), self.items.index(wanted) if wanted and wanted in self.items else first)
        self.scrollTo(self.currentIndex())

    def _list(self) -> None:
        self.items = []
        for severity in dict.fromkeys(own.severity for own in self.changes):
            is_open = severity is not Gravity.MINOR or self._shows_minor
            self.items += [severity, *(own for own in self.changes if own.severity is severity and is_open)]

    def _fold(self, index: QModelIndex) -> None:
        if self.items[index.row()] is Gravity.MINOR:
            self._shows_minor = not self._shows_minor
            self._list()
            self.show_rows(len(self.items), index.row())
            self.folded.emit()

    def text(self, row: int, column: int) -> str:
        own = self.items[row] if row < len(self.items) else None
        if isinstance(own, Gravity) and column == SENTENCE:
            minor = counted(sum(not change.needs_attention for change in self.changes), "minor change")
            return minor if own is Gravity.MINOR else own.title()
        if not isinstance(own, Change):
            return ""
        return (own.sentence, f"{own.link.rows:,}" if own.link and own.link.rows is not None else "")[column]

    def background(self, row: int, colours: Colours) -> str:
        return colours.stripe if isinstance(self.items[row], Gravity) else colours.surface

    def paint_cell(self, painter: QPainter, box: QRect, row: int, column: int, colours: Colours) -> None:
        own = self.items[row]
        mark = QRect(box.left(), box.center().y() - 7, 16, 16)
        if column == ROWS:
            super().paint_cell(painter, box, row, column, colours)
        elif isinstance(own, Gravity):
            if own is Gravity.MINOR:
                icon("chevron-down" if self._shows_minor else "chevron-right").paint(painter, mark)
                box = box.adjusted(20, 0, 0, 0)
            font = painter.font()
            font.setBold(True)
            painter.setFont(font)
            write(painter, box, self.text(row, column), colours.muted)
        else:
            (tone_icon(own.severity.tone) if own.needs_attention else icon("circle-small")).paint(painter, mark)
            write(painter, box.adjusted(30, 0, 0, 0), display(own.sentence), colours.text)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        rows = self.fontMetrics().horizontalAdvance("9,999,999") + 22
        self.setColumnWidth(ROWS, rows)
        self.setColumnWidth(SENTENCE, self.viewport().width() - rows)

    def currentChanged(self, current: QModelIndex, previous: QModelIndex) -> None:  # type: ignore[override]
        super().currentChanged(current, previous)
        if current.row() != previous.row() and self.chosen:
            self.change_chosen.emit()
