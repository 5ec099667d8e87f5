"""Rules and findings under their headings. Those that need no attention are folded away."""

from PySide6.QtCore import QModelIndex, QRect, QRectF, Signal
from PySide6.QtGui import QPainter, QResizeEvent

from workbench.charts.colours import Colours
from workbench.model.names import counted
from workbench.model.views import display
from workbench.ui.exploring.painted_list import PaintedList
from workbench.ui.grid_model import paint_strip
from workbench.ui.icons import tone_icon
from workbench.ui.painting import paint_badges, paint_icon, write
from workbench.workspace.exploring.check_lines import CheckLine, Section
from workbench.workspace.exploring.explorer import Glance
from workbench.workspace.history.past import Past

TITLE, ROWS, STATE = range(3)


class ChecksList(PaintedList):
    check_opened = Signal()
    headings = ("Check", "Rows", "")
    figures = (ROWS,)

    def __init__(self) -> None:
        super().__init__("Checks")
        self.items: list[CheckLine | Section] = []
        self.lines: list[CheckLine] = []
        self._toggled: set[Section] = set()  # the sections that are not folded as they would be at first
        self._glance: Glance | None = None
        self._past = Past()
        self.clicked.connect(self._fold)
        self.activated.connect(lambda index: self.check_opened.emit() if self.chosen else self._fold(index))

    @property
    def chosen(self) -> CheckLine | None:
        at = self.currentIndex().row()
        return item if 0 <= at < len(self.items) and isinstance(item := self.items[at], CheckLine) else None

    def show_lines(self, lines: list[CheckLine], glance: Glance | None, past: Past, key: str = "") -> None:
        """`key` is the check to choose. Without one the chosen check stays, or its neighbour takes its place."""
        at = max(0, self.currentIndex().row())
        earlier = self.items[at] if self.currentIndex().isValid() else None
        self.lines = lines
        self._glance = glance
        self._past = past
        self._size_columns()
        self._toggled |= {line.section for line in lines if line.key == key}
        has_urgent = any(line.section.needs_attention for line in lines)
        self.items = []
        for section in dict.fromkeys(line.section for line in lines):
            starts_open = section is Section.PASSING and not has_urgent and not key
            is_open = section.needs_attention or starts_open != (section in self._toggled)
            self.items += [section, *(line for line in lines if line.section is section and is_open)]
        wanted = key or (earlier.key if isinstance(earlier, CheckLine) else earlier)
        keys = [item.key if isinstance(item, CheckLine) else item for item in self.items]
        checks = [place for place, item in enumerate(self.items) if isinstance(item, CheckLine)]
        nearest = min(checks, key=lambda place: (place < at, abs(place - at)), default=-1)
        self.show_rows(len(self.items), keys.index(wanted) if wanted in keys else nearest)
        if key:
            self.scrollTo(self.currentIndex())

    def _fold(self, index: QModelIndex) -> None:
        section = self.items[index.row()]
        if isinstance(section, Section) and not section.needs_attention:
            self._toggled ^= {section}
            self.show_lines(self.lines, self._glance, self._past)

    def text(self, row: int, column: int) -> str:
        item = self.items[row] if row < len(self.items) else None
        if isinstance(item, Section) and column == TITLE:
            count = sum(line.section is item for line in self.lines)
            folded = {Section.PASSING: counted(count, "passing rule"), Section.DISMISSED: f"{count:,} dismissed"}
            return folded.get(item, item.value)
        if not isinstance(item, CheckLine):
            return ""
        rows = f"{item.link.rows:,}" if item.link and item.link.rows is not None else ""
        inside = self._glance.rows_of(item.link) if self._glance and item.link and item.link.rows else None
        return (item.title, rows if inside is None else f"{inside:,} of {rows}", item.state)[column]

    def background(self, row: int, colours: Colours) -> str:
        return colours.stripe if isinstance(self.items[row], Section) else colours.surface

    def paint_cell(self, painter: QPainter, box: QRect, row: int, column: int, colours: Colours) -> None:
        item = self.items[row]
        if isinstance(item, Section):
            if column == TITLE:
                is_open = row + 1 < len(self.items) and isinstance(self.items[row + 1], CheckLine)
                self.paint_heading(painter, box, row, colours, None if item.needs_attention else is_open)
        elif column == TITLE:
            paint_icon(painter, box, tone_icon(item.tone))
            write(painter, box.adjusted(30, 0, 0, 0), display(item.title), colours.text)
        elif column == ROWS:
            super().paint_cell(painter, box, row, column, colours)
        elif item.rule and item.rule.outcome and (strip := self._past.strips.get(item.rule.outcome.rule)):
            paint_strip(painter, strip, QRectF(box).adjusted(0, 8, 0, -8), colours)
        else:
            paint_badges(painter, box, [item.state] if item.state else [], colours)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._size_columns()

    def _size_columns(self) -> None:
        room = self.viewport().width()
        widest = "99,999 of 99,999" if self._glance else "9,999,999"
        widths = {ROWS: self.fontMetrics().horizontalAdvance(widest) + 22, STATE: 135 if room > 620 else 0}
        for at, width in (widths | {TITLE: room - sum(widths.values())}).items():
            self.setColumnWidth(at, width)
