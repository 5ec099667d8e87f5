"""Rules and findings under their headings. Those that need no attention are folded away."""

from PySide6.QtCore import QModelIndex, QRect, QRectF, Signal
from PySide6.QtGui import QPainter, QResizeEvent

from workbench.charts.colours import Colours
from workbench.model.names import counted
from workbench.model.views import display
from workbench.ui.exploring.painted_list import PaintedList, paint_badges, write
from workbench.ui.grid_model import paint_strip
from workbench.ui.icons import icon, tone_icon
from workbench.workspace.exploring.check_lines import CheckLine, Section
from workbench.workspace.exploring.explorer import Glance
from workbench.workspace.history.past import Past

TITLE, ROWS, STATE = range(3)


class ChecksList(PaintedList):
    check_chosen = Signal()
    check_opened = Signal()
    headings = ("Check", "Rows", "")
    figures = (ROWS,)

    def __init__(self) -> None:
        super().__init__("Checks")
        self.items: list[CheckLine | Section] = []
        self.lines: list[CheckLine] = []
        self._unfolded: set[Section] = set()
        self._glance: Glance | None = None
        self._past = Past()
        self.clicked.connect(self._fold)
        self.activated.connect(lambda index: self.check_opened.emit() if self.chosen else self._fold(index))

    @property
    def chosen(self) -> CheckLine | None:
        at = self.currentIndex().row()
        return own if 0 <= at < len(self.items) and isinstance(own := self.items[at], CheckLine) else None

    def show_lines(self, lines: list[CheckLine], glance: Glance | None, past: Past, key: str = "") -> None:
        """`key` is the check to choose. Without one the chosen check stays, or its neighbour takes its place."""
        at = max(0, self.currentIndex().row())
        earlier = self.items[at] if self.currentIndex().isValid() else None
        self.lines = lines
        self._glance = glance
        self._past = past
        self._size_columns()
        self._unfolded |= {own.section for own in lines if own.key == key}
        has_urgent = any(own.section.needs_attention for own in lines)
        self.items = []
        for section in dict.fromkeys(own.section for own in lines):
            is_open = section.needs_attention or (section in self._unfolded) != (
                section is Section.PASSING and not has_urgent and not key
            )
            self.items += [section, *(own for own in lines if own.section is section and is_open)]
        wanted = key or (earlier.key if isinstance(earlier, CheckLine) else earlier)
        keys = [own.key if isinstance(own, CheckLine) else own for own in self.items]
        checks = [place for place, own in enumerate(self.items) if isinstance(own, CheckLine)]
        nearest = min(checks, key=lambda place: (place < at, abs(place - at)), default=-1)
        self.show_rows(len(self.items), keys.index(wanted) if wanted in keys else nearest)
        if key:
            self.scrollTo(self.currentIndex())

    def _fold(self, index: QModelIndex) -> None:
        section = self.items[index.row()]
        if isinstance(section, Section) and not section.needs_attention:
            self._unfolded ^= {section}
            self.show_lines(self.lines, self._glance, self._past)

    def text(self, row: int, column: int) -> str:
        own = self.items[row] if row < len(self.items) else None
        if isinstance(own, Section) and column == TITLE:
            count = sum(line.section is own for line in self.lines)
            folded = {Section.PASSING: counted(count, "passing rule"), Section.DISMISSED: f"{count:,} dismissed"}
            return folded.get(own, own.value)
        if not isinstance(own, CheckLine):
            return ""
        rows = f"{own.link.rows:,}" if own.link and own.link.rows is not None else ""
        inside = self._glance.rows_of(own.link) if self._glance and own.link and own.link.rows else None
        return (own.title, rows if inside is None else f"{inside:,} of {rows}", own.state)[column]

    def background(self, row: int, colours: Colours) -> str:
        return colours.stripe if isinstance(self.items[row], Section) else colours.surface

    def paint_cell(self, painter: QPainter, box: QRect, row: int, column: int, colours: Colours) -> None:
        own = self.items[row]
        mark = QRect(box.left(), box.center().y() - 7, 16, 16)
        if isinstance(own, Section):
            if column == TITLE and not own.needs_attention:
                is_open = row + 1 < len(self.items) and isinstance(self.items[row + 1], CheckLine)
                icon("chevron-down" if is_open else "chevron-right").paint(painter, mark)
            font = painter.font()
            font.setBold(True)
            painter.setFont(font)
            write(
                painter, box.adjusted(0 if own.needs_attention else 20, 0, 0, 0), self.text(row, column), colours.muted
            )
        elif column == TITLE:
            tone_icon(own.tone).paint(painter, mark)
            write(painter, box.adjusted(30, 0, 0, 0), display(own.title), colours.text)
        elif column == ROWS:
            super().paint_cell(painter, box, row, column, colours)
        elif own.rule and own.rule.outcome and (strip := self._past.strips.get(own.rule.outcome.rule)):
            paint_strip(painter, strip, QRectF(box).adjusted(0, 8, 0, -8), colours)
        else:
            paint_badges(painter, box, [own.state] if own.state else [], colours)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._size_columns()

    def _size_columns(self) -> None:
        room = self.viewport().width()
        widest = "99,999 of 99,999" if self._glance else "9,999,999"
        widths = {ROWS: self.fontMetrics().horizontalAdvance(widest) + 22, STATE: 135 if room > 620 else 0}
        for at, width in (widths | {TITLE: room - sum(widths.values())}).items():
            self.setColumnWidth(at, width)

    def currentChanged(self, current: QModelIndex, previous: QModelIndex) -> None:  # type: ignore[override]
        super().currentChanged(current, previous)
        if current.row() != previous.row():
            self.check_chosen.emit()
