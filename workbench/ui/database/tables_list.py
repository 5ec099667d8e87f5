"""A line for each table, with its verdict and its figures."""

from collections.abc import Callable

from PySide6.QtCore import QModelIndex, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QResizeEvent

from workbench.charts.colours import Colours
from workbench.model.names import counted
from workbench.model.views import percent
from workbench.ui.exploring.minicharts import BAR_HEIGHT, paint_quality
from workbench.ui.exploring.painted_list import RIGHT, PaintedList, write
from workbench.ui.icons import tone_icon
from workbench.workspace.exploring.counting import SEGMENTS
from workbench.workspace.exploring.table_lines import TableLine

NAME, ROWS, SCORE, QUALITY, CHECKS, PERSONAL, SIZE, CHANGED, QUERIES = range(9)
_LEAST_FOR_NAMES = 250
_WIDEST_TEXTS = {
    ROWS: "99,999,999", SCORE: ">99.9%", CHECKS: "99 failing", PERSONAL: "99 columns", QUERIES: "Queries",
    QUALITY: "Valid, invalid, empty", SIZE: "999.9 MB", CHANGED: "2000-00-00 00:00",
}  # fmt: skip
# Each puts the most notable first.
_ORDERS: dict[int, Callable[[TableLine], object]] = {
    NAME: lambda own: str(own.table.table).casefold(),
    ROWS: lambda own: -(own.table.rows or 0),
    SCORE: lambda own: 2 if own.score is None else own.score,
    QUALITY: lambda own: -own.cells[1] / sum(own.cells) if own.cells else 1,
    CHECKS: lambda own: (-own.failing, -own.faults),
    PERSONAL: lambda own: -len(own.personal),
    SIZE: lambda own: -(own.table.storage.size or 0),
    CHANGED: lambda own: own.table.storage.changed or "9",
    QUERIES: lambda own: -(own.queries or 0),
}


class TablesList(PaintedList):
    table_chosen = Signal()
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
        same = (at for at, own in enumerate(self.lines) if earlier and own.position == earlier.position)
        self.show_rows(len(lines), next(same, 0 if lines else -1))
        self._size_columns()

    def _sort(self, column: int) -> None:
        """A second click goes back to the worst first."""
        self._sorted_by = None if column == self._sorted_by else column
        self.horizontalHeader().setSortIndicatorShown(self._sorted_by is not None)
        self.horizontalHeader().setSortIndicator(column, Qt.SortOrder.AscendingOrder)
        self.show_lines(self._given)
        self.scrollToTop()

    def text(self, row: int, column: int) -> str:
        if row >= len(self.lines):
            return ""
        own = self.lines[row]
        return (
            " · ".join(
                filter(None, [str(own.table.table), own.headline.words if own.headline else "", own.description])
            ),
            "" if own.table.rows is None else f"{own.table.rows:,}",
            "" if own.score is None else percent(own.score),
            ", ".join(f"{cells:,} {name}" for cells, name in zip(own.cells or (), SEGMENTS, strict=False)),
            own.checks,
            counted(len(own.personal), "column") if own.personal else "",
            own.size,
            own.changed,
            "" if own.queries is None else f"{own.queries:,}",
        )[column]

    def paint_cell(self, painter: QPainter, box: QRect, row: int, column: int, colours: Colours) -> None:
        own = self.lines[row]
        height = self.fontMetrics().height()
        first = QRect(box.left(), box.top() + 6, box.width(), height) if own.description else box
        if column == NAME:
            if own.headline:
                tone_icon(own.headline.tone).paint(painter, QRect(box.left(), first.center().y() - 7, 16, 16))
            write(painter, first.adjusted(24, 0, 0, 0), str(own.table.table) + "  (view)" * own.is_view, colours.text)
            write(
                painter,
                first.translated(0, height + 1).adjusted(24, 0, 0, 0),
                " ".join(own.description.split()),
                colours.muted,
            )
        elif column == QUALITY and own.cells:
            bar = QRectF(box.left(), box.center().y() - BAR_HEIGHT / 2, box.width(), BAR_HEIGHT)
            paint_quality(painter, bar, own.cells, colours, is_judged=True)
        elif column in self.figures:
            write(painter, box, self.text(row, column), colours.text, RIGHT)
        else:
            ink = colours.muted if column != CHECKS else colours.danger if own.failing else colours.warning
            write(painter, box, self.text(row, column), ink)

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

    def currentChanged(self, current: QModelIndex, previous: QModelIndex) -> None:  # type: ignore[override]
        super().currentChanged(current, previous)
        if current.row() != previous.row():
            self.table_chosen.emit()
