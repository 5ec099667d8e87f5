"""Every selected row, without pages."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QMimeData, QPoint, QRect, Qt
from PySide6.QtGui import (
    QAction,
    QColor,
    QCursor,
    QHelpEvent,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QApplication,
    QMenu,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QToolTip,
)

from workbench.charts.colours import colours_of
from workbench.model.names import counted
from workbench.model.views import Datum, visible
from workbench.ui.exploring.actions import Actions, fill_column_menu
from workbench.ui.exploring.rows_header import ColumnHeader, LineHeader
from workbench.ui.exploring.rows_model import RowsModel, shown
from workbench.ui.grid_model import Index
from workbench.ui.painting import LEFT, PADDING, RIGHT, paint_placeholder, write
from workbench.ui.widgets import Line, tooltip
from workbench.workspace.exploring.column_lines import ColumnLines
from workbench.workspace.exploring.copying import Copy, chip_for_cell, copy_of
from workbench.workspace.exploring.selection import Chip
from workbench.workspace.exploring.sheet import Sheet

_NARROWEST = 128
_WIDEST = 280


class _CellPainter(QStyledItemDelegate):
    def __init__(self, grid: "RowsGrid") -> None:
        super().__init__(grid)
        self._grid = grid

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours = self._grid.colours
        box: QRect = option.rect
        column = index.column()
        cell, defects = self._grid.rows.cell(index.row(), column)
        state = option.state
        if defects or state & QStyle.StateFlag.State_Selected:
            painter.fillRect(
                box, QColor(colours.tint if state & QStyle.StateFlag.State_Selected else colours.danger_tint)
            )
        elif self._grid.is_found(cell):
            painter.fillRect(box, QColor(colours.warning_tint))
        if defects:  # so that the colour is not the only sign
            painter.fillRect(box.left(), box.top(), 2, box.height(), QColor(colours.danger))
        if state & QStyle.StateFlag.State_HasFocus:
            painter.setPen(QColor(colours.accent))
            painter.drawRect(box.adjusted(0, 0, -1, -1))
        side = RIGHT if column in self._grid.figures else LEFT
        write(
            painter,
            box.adjusted(PADDING, 0, -PADDING, 0),
            shown(cell),
            colours.text if cell and cell.text else colours.null,
            side,
        )


class RowsGrid(QTableView):
    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self._actions = actions
        self._exploration = actions.exploration
        self._copying = self._exploration.asker(self)
        self._suggesting = self._exploration.asker(self)
        self.placeholder = ""
        self.searched = ""
        self.figures: set[int] = set()
        self.colours = colours_of(self.palette())
        self.rows = RowsModel(self, actions)
        self.header = ColumnHeader(actions, self.rows)
        self.header.menu_wanted.connect(lambda section, point: self.menu_for(section).popup(point))
        self.setHorizontalHeader(self.header)
        self.setVerticalHeader(LineHeader(self.rows))
        self.setModel(self.rows)
        self.setItemDelegate(_CellPainter(self))
        self.setAccessibleName("Rows")
        self.setProperty("look", "flat")
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self._corner = Line("Line", "muted")
        self._corner.setParent(self)
        self._corner.setAlignment(RIGHT)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self._add("&Only rows with this value", "Return", self._pick_value)
        self._add("&Sort by this column", "Ctrl+T", lambda: self.header.sort_by(max(0, self.currentIndex().column())))
        self._add("&Filter this column…", "Alt+Down", self._open_menu)
        self._add("&Copy", "Ctrl+C", self.copy)
        self._add("Copy all these &rows", "Ctrl+Shift+C", partial(self.copy, everything=True))

    def _add(self, text: str, keys: str, act: Callable[[], object]) -> None:
        action = QAction(text, self, shortcut=QKeySequence(keys), shortcutContext=Qt.ShortcutContext.WidgetShortcut)
        action.triggered.connect(lambda: act() if self.rows.sheet else None)
        self.addAction(action)

    def show_sheet(self, sheet: Sheet | None, lines: ColumnLines) -> None:
        self.header.lines = lines
        self.header.viewport().update()
        if sheet is self.rows.sheet:
            return
        earlier = self.rows.columns
        widths = [self.columnWidth(at) for at in range(len(earlier))]
        scroll = self.horizontalScrollBar().value()
        column = self.currentIndex().column()
        self.rows.show(sheet)
        names = self.rows.columns
        self.figures = {
            at for at, name in enumerate(names) if lines.has(name) and lines.table.column(name).measured_kind.is_number
        }
        for at, width in enumerate(widths if names == earlier else [self._width(lines, name) for name in names]):
            self.setColumnWidth(at, width)
        receipt = lines.table.receipt
        self._corner.setText("Line" if receipt and receipt.has_lines else "Row")
        if column >= 0 and names == earlier:
            self.selectionModel().setCurrentIndex(
                self.rows.index(0, column), self.selectionModel().SelectionFlag.NoUpdate
            )
        self.scrollToTop()
        self.horizontalScrollBar().setValue(scroll if names == earlier else 0)

    def _width(self, lines: ColumnLines, name: str) -> int:
        letter = self.fontMetrics().horizontalAdvance("0")
        return max(
            _NARROWEST, min(_WIDEST, max(letter * len(name) + 44, letter * lines.usual_length(name) + 2 * PADDING + 2))
        )

    def is_found(self, cell: Datum | None) -> bool:
        return bool(self.searched and cell and self.searched.casefold() in (cell.text or "").casefold())

    def reveal_chip(self, chip: Chip) -> None:
        """Scrolls to the chip's column or, for a search, to the column in which the first row has the text."""
        names = chip.test.all_columns()[-1:]
        if chip.searched:
            columns = enumerate(self.rows.columns if self.rows.rowCount() else ())
            names = [name for at, name in columns if self.is_found(self.rows.cell(0, at)[0])]
        self.reveal(next(iter(names), ""))

    def reveal(self, name: str) -> None:
        """Scrolls a column into view."""
        if name in self.rows.columns:
            self.updateGeometries()
            at = self.rows.columns.index(name)
            left = self.columnViewportPosition(at)
            if left < 0 or left + self.columnWidth(at) > self.viewport().width():
                self.horizontalScrollBar().setValue(self.header.sectionPosition(at) - self.viewport().width() // 3)

    def menu_for(self, section: int) -> QMenu:
        menu = QMenu(self)
        menu.aboutToHide.connect(menu.deleteLater)
        name = self.rows.columns[section]
        if self.header.lines and self.header.lines.has(name):
            fill_column_menu(menu, self._actions, self.header.lines, name, sorts=True)
        return menu

    def _open_menu(self) -> None:
        section = max(0, self.currentIndex().column())
        self.menu_for(section).popup(self.header.mapToGlobal(self.header.box(section).bottomLeft()))

    def _pick_value(self) -> None:
        index = self.currentIndex()
        lines = self.header.lines
        if not (index.isValid() and lines and lines.has(name := self.rows.columns[index.column()])):
            return
        if cell := self.rows.cell(index.row(), index.column())[0]:
            self._actions.pick(chip_for_cell(lines.table.column(name), cell), False)

    def copy(self, everything: bool = False) -> None:
        sheet = self.rows.sheet
        assert sheet is not None
        chosen = self.selectionModel().selection()
        ranges = [] if everything else [chosen.at(at) for at in range(chosen.count())]
        spans = [(block.top(), block.bottom() + 1) for block in ranges] or [(0, sheet.rows)]
        columns = sorted({at for block in ranges for at in range(block.left(), block.right() + 1)})
        names = [sheet.columns[at] for at in columns] or list(sheet.columns)
        self._exploration.ask(
            self._copying,
            lambda table: copy_of(sheet, table, spans, names),
            self._copied,
            self._actions.notice.show_error,
        )

    def _copied(self, copy: Copy) -> None:
        content = QMimeData()
        content.setText(copy.text)
        if copy.html:
            content.setHtml(copy.html)
        QApplication.clipboard().setMimeData(content)
        if copy.rows > 1:
            self._actions.notice.say(f"Copied {counted(copy.rows, 'row')}.")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy) and self.rows.sheet:
            self.copy()
        else:
            super().keyPressEvent(event)

    def explain(self, row: int, column: int, point: QPoint) -> None:
        """The reason shows at once, and the suggestion when it is known."""
        cell, defects = self.rows.cell(row, column)
        name = self.rows.columns[column]
        text = "\n".join([shown(cell), *(defect.reason for defect in defects)])
        QToolTip.showText(point, tooltip(text), self)
        if not (cell and defects and (place := self.rows.place(row, name))):
            return
        stretch, at = place
        position = None if stretch.positions is None else int(stretch.positions[at])

        def show(suggested: str | None) -> None:
            if suggested is not None and QToolTip.isVisible():
                meant = f'"{visible(suggested)}"' if suggested else "an empty cell"
                QToolTip.showText(QCursor.pos(), tooltip(f"{text}\nSuggested: {meant}"), self)

        work = partial(self._exploration.explorer.suggestion, name=name, text=cell.text, position=position)
        self._exploration.ask(self._suggesting, work, show)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (index := self.indexAt(event.pos())).isValid():
            self.explain(index.row(), index.column(), event.globalPos())
            return True
        return super().viewportEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._corner.setGeometry(0, 6, self.verticalHeader().sizeHint().width() - 8, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        self.colours = colours_of(self.palette())
        last = self.rowAt(self.viewport().height() - 1)
        self.rows.want(self.rowAt(0), last if last >= 0 else self.rows.rowCount() - 1)
        super().paintEvent(event)
        if not self.rows.rowCount():
            paint_placeholder(self, self.placeholder)
