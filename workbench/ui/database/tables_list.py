"""A line for each table, with its verdict and its figures."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QResizeEvent

from workbench.charts.colours import Colours
from workbench.model.names import counted
from workbench.model.views import percent
from workbench.ui.exploring.minicharts import BAR_HEIGHT, paint_quality
from workbench.ui.exploring.painted_list import PaintedList
from workbench.ui.icons import tone_icon
from workbench.ui.painting import RIGHT, paint_icon, write
from workbench.workspace.exploring.counting import SEGMENTS
from workbench.workspace.exploring.table_lines import TableLine

NAME, ROWS, SCORE, QUALITY, CHECKS, PERSONAL, SIZE, CHANGED, QUERIES = range(9)
_LEAST_FOR_NAMES = 250
_WIDEST_TEXTS = {
    ROWS: "99,999,999", SCORE: ">99.9%", CHECKS: "99 failing", PERSONAL: "99 columns", QUERIES: "Queries",
    QUALITY: "Valid, invalid, empty", SIZE: "999.9 MB", CHANGED: "2000-00-00 00:00",
}  # fmt: skip
# Each order puts the most notable first.
_ORDERS: dict[int, Callable[[TableLine], object]] = {
    NAME: lambda line: str(line.table.table).casefold(),
    ROWS: lambda line: -(line.table.rows or 0),
    SCORE: lambda line: 2 if line.score is None else line.score,
    QUALITY: lambda line: -line.cells[1] / sum(line.cells) if line.cells else 1,
    CHECKS: lambda line: (-line.failing, -line.faults),
    PERSONAL: lambda line: -len(line.personal),
    SIZE: lambda line: -(line.table.storage.size or 0),
    CHANGED: lambda line: line.table.storage.changed or "9",
    QUERIES: lambda line: -(line.queries or 0),
}


class TablesList(PaintedList):
    table_opened = Signal(int)
    headings = (
        "Table",
        "Rows",
        "Score",
        "Valid, invalid, empty",
        "Checks",
        "Personal",
        "Size",
        "Last changed",
        "Queries",
    )
    figures = (ROWS, SCORE, SIZE, QUERIES)

    def __init__(self) -> None:
        super().__init__("Tables")
        self.lines: list[TableLine] = []
        self._given: list[TableLine] = []
        self._sorted_by: int | None = None
        self.verticalHeader().setDefaultSectionSize(2 * self.fontMetrics().height() + 14)
        self.horizontalHeader().setSectionsClickable(True)
        self.horizontalHeader().sectionClicked.connect(self._sort)
        self.activated.connect(lambda index: self.table_opened.emit(self.lines[index.row()].position))

    @property
    def chosen(self) -> TableLine | None:
        return self.lines[at] if 0 <= (at := self.currentIndex().row()) < len(self.lines) else None

    def show_lines(self, lines: list[TableLine]) -> None:
        earlier = self.chosen
        if earlier and not earlier.headline and self.currentIndex().row() == 0:
            earlier = None  # it was only the first of a run in progress, and now the worst may be another
        self._given = lines
        self.lines = lines if self._sorted_by is None else sorted(lines, key=_ORDERS[self._sorted_by])  # type: ignore[arg-type]
        same = (at for at, line in enumerate(self.lines) if earlier and line.position == earlier.position)
        self.show_rows(len(lines), next(same, 0 if lines else -1))
        self._size_columns()

    def _sort(self, column: int) -> None:
        """A second click on the same heading goes back to the first order, which has the worst table first."""
        self._sorted_by = None if column == self._sorted_by else column
        self.horizontalHeader().setSortIndicatorShown(self._sorted_by is not None)
        self.horizontalHeader().setSortIndicator(column, Qt.SortOrder.AscendingOrder)
        self.show_lines(self._given)
        self.scrollToTop()

    def text(self, row: int, column: int) -> str:
        if row >= len(self.lines):
            return ""
        line = self.lines[row]
        verdict = line.headline.words if line.headline else ""
        return (
            " · ".join(filter(None, [str(line.table.table), verdict, line.description])),
            "" if line.table.rows is None else f"{line.table.rows:,}",
            "" if line.score is None else percent(line.score),
            ", ".join(f"{cells:,} {name}" for cells, name in zip(line.cells or (), SEGMENTS, strict=False)),
            line.checks,
            counted(len(line.personal), "column") if line.personal else "",
            line.size,
            line.changed,
            "" if line.queries is None else f"{line.queries:,}",
        )[column]

    def paint_cell(self, painter: QPainter, box: QRect, row: int, column: int, colours: Colours) -> None:
        line = self.lines[row]
        height = self.fontMetrics().height()
        first = QRect(box.left(), box.top() + 6, box.width(), height) if line.description else box
        if column == NAME:
            if line.headline:
                paint_icon(painter, first, tone_icon(line.headline.tone))
            name = f"{line.table.table}  (view)" if line.is_view else str(line.table.table)
            name_box = first.adjusted(24, 0, 0, 0)
            write(painter, name_box, name, colours.text)
            write(painter, name_box.translated(0, height + 1), " ".join(line.description.split()), colours.muted)
        elif column == QUALITY and line.cells:
            bar = QRectF(box.left(), box.center().y() - BAR_HEIGHT / 2, box.width(), BAR_HEIGHT)
            paint_quality(painter, bar, line.cells, colours, is_judged=True)
        elif column in self.figures:
            write(painter, box, self.text(row, column), colours.text, RIGHT)
        elif column == CHECKS:
            write(painter, box, self.text(row, column), colours.danger if line.failing else colours.warning)
        else:
            write(painter, box, self.text(row, column), colours.muted)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._size_columns()

    def _size_columns(self) -> None:
        """A column that says nothing takes no room, and the last ones give way in a narrow window."""
        room = self.viewport().width()
        for column, widest in _WIDEST_TEXTS.items():
            width = self.fontMetrics().horizontalAdvance(widest) + 22
            says_something = any(self.text(row, column) for row in range(len(self.lines)))
            self.setColumnWidth(column, width if says_something and room - width >= _LEAST_FOR_NAMES else 0)
            room -= self.columnWidth(column)
        self.setColumnWidth(NAME, room)
