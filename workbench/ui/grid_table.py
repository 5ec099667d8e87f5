"""The table that shows every Grid: it sorts, filters and copies."""

from collections.abc import Collection

from PySide6.QtCore import QMimeData, QModelIndex, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QPaintEvent
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView

from workbench.formats import delimited_text
from workbench.model.views import Cell, Grid, Share, Strip, display
from workbench.ui.grid_model import MARK_WIDTH, CellPainter, GridModel
from workbench.ui.painting import paint_placeholder

_SIZED_CELLS = 3_000
_NARROWEST_PANE = 280


class GridTable(QTableView):
    """Signals and methods speak of the grid's rows, however they are sorted on screen."""

    row_chosen = Signal(int)
    row_opened = Signal(int)

    def __init__(self, name: str, widest: int = 260, header: QHeaderView | None = None) -> None:
        super().__init__()
        if header:
            self.setHorizontalHeader(header)
        self.narrowest = 0
        self._sortable = True
        self.placeholder = ""
        self._widest = widest
        self._only: Collection[int] | None = None
        self._model = GridModel(self)
        self.setModel(self._model)
        self.setItemDelegate(CellPainter(self._model))
        self.setAccessibleName(name)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 11)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.sectionPressed.disconnect()  # a click on the header sorts; it should not select a column
        header.sortIndicatorChanged.connect(self._resort)
        self.activated.connect(self._opened)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self._add_action("&Copy", "Ctrl+C").triggered.connect(self.copy)
        self._add_action("Copy the whole &table", "Ctrl+Shift+C").triggered.connect(self.copy_all)
        self._add_action("&Sort by this column", "Ctrl+T").triggered.connect(self._sort_by_current)

    def _add_action(self, text: str, keys: str) -> QAction:
        action = QAction(text, self, shortcut=QKeySequence(keys), shortcutContext=Qt.ShortcutContext.WidgetShortcut)
        self.addAction(action)
        return action

    @property
    def grid(self) -> Grid:
        return self._model.grid

    @property
    def chosen_row(self) -> int:
        index = self.currentIndex()
        return self._model.order[index.row()] if index.isValid() else -1

    def show_grid(self, grid: Grid, only: Collection[int] | None = None, keep_place: bool = False) -> None:
        """With `keep_place`, the grid is a newer state of the same one: the selection and the scrolling stay."""
        chosen = self.chosen_row
        scroll = self.verticalScrollBar().value()
        header = self.horizontalHeader()
        current_column = max(0, self.currentIndex().column())
        if grid.headings != self.grid.headings:
            with QSignalBlocker(header):
                header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        resize = grid is not self.grid
        self._only = only
        self._model.show(
            grid, only, header.sortIndicatorSection(), header.sortIndicatorOrder() != Qt.SortOrder.AscendingOrder
        )
        if resize:
            self._size_columns()
        if keep_place:
            with QSignalBlocker(self):
                self.choose(chosen, current_column)
            self.verticalScrollBar().setValue(scroll)

    def tint(self, cells: Collection[tuple[int, str]]) -> None:
        """Marks these cells, each given by its row and heading, as the ones at fault."""
        self._model.tinted = cells

    def fit_rows(self) -> None:
        """Makes the table as tall as its rows, for a pane that scrolls as a whole."""
        rows = max(1, len(self._model.order)) * self.verticalHeader().defaultSectionSize()
        scroll_bar = 14 if self.horizontalHeader().length() > _NARROWEST_PANE else 0
        self.setFixedHeight(self.horizontalHeader().sizeHint().height() + rows + 4 + scroll_bar)

    def allow_sorting(self, allowed: bool) -> None:
        self._sortable = allowed
        self.horizontalHeader().setSectionsClickable(allowed and not self.narrowest)
        if not allowed:
            self.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)

    def leave_clicks_to_header(self) -> None:
        """Turns sorting off but keeps the header clickable, for a header that has another use for clicks."""
        self._sortable = False
        self.horizontalHeader().setSectionsClickable(True)
        self.horizontalHeader().sortIndicatorChanged.disconnect(self._resort)
        self.horizontalHeader().sortIndicatorChanged.connect(self._forget_sorting)

    def _forget_sorting(self) -> None:
        self.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)

    def choose(self, row: int, column: int = 0) -> bool:
        if row not in self._model.order:
            return False
        self.setCurrentIndex(self._model.index(self._model.order.index(row), column))
        return True

    def choose_first_if_none(self) -> None:
        if self.chosen_row < 0 and self._model.order:
            self.choose(self._model.order[0])

    def currentChanged(self, current: QModelIndex, previous: QModelIndex) -> None:  # type: ignore[override]
        super().currentChanged(current, previous)
        if current.isValid() and current.row() != previous.row():
            self.row_chosen.emit(self.chosen_row)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._model.order:
            paint_placeholder(self, self.placeholder)

    @property
    def selected_rows(self) -> list[int]:
        selection = self.selectionModel().selection()
        ranges = sorted((selection.at(part).top(), selection.at(part).bottom()) for part in range(selection.count()))
        return list(dict.fromkeys(self._model.order[row] for top, bottom in ranges for row in range(top, bottom + 1)))

    def copy(self) -> None:
        self._copy(self.selected_rows or self._model.order)

    def copy_all(self) -> None:
        self._copy(self._model.order)

    def _copy(self, rows: list[int]) -> None:
        content = QMimeData()
        lines = [self.grid.rows[row] for row in rows]
        content.setText(delimited_text.to_text(self.grid.headings, lines, "\t", "\n"))
        content.setHtml(delimited_text.to_html(self.grid.headings, lines))
        QApplication.clipboard().setMimeData(content)

    def _opened(self) -> None:
        self.row_opened.emit(self.chosen_row)

    def _resort(self) -> None:
        self.show_grid(self.grid, self._only, keep_place=True)

    def _sort_by_current(self) -> None:
        if not self._sortable:
            return
        header = self.horizontalHeader()
        column = max(0, self.currentIndex().column())
        again = header.sortIndicatorSection() == column and header.sortIndicatorOrder() == Qt.SortOrder.AscendingOrder
        header.setSortIndicator(column, Qt.SortOrder.DescendingOrder if again else Qt.SortOrder.AscendingOrder)

    def _size_columns(self) -> None:
        advance = self.fontMetrics().horizontalAdvance
        headings = self.grid.headings

        def width(cell: Cell) -> int:
            if isinstance(cell, Share) and cell.ratio is not None:
                return advance(">99.9%") * 2 - 4
            return MARK_WIDTH * len(cell.marks) if isinstance(cell, Strip) else advance(display(cell)[:120])

        sample = self.grid.rows[: max(2, min(100, _SIZED_CELLS // (len(headings) or 1)))]
        # A last column of words takes whatever room is left; numbers stay near their neighbours.
        stretch = bool(headings) and all(isinstance(row[-1], str) for row in sample)
        self.horizontalHeader().setStretchLastSection(stretch)
        for position, heading in enumerate(headings):
            content = max((width(row[position]) for row in sample), default=0) + 21
            if stretch and position == len(headings) - 1:
                content = min(content, 110)
            self.setColumnWidth(position, min(self._widest, max(self.narrowest, content, advance(heading[:120]) + 26)))
