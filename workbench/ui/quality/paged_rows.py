"""The rows that meet a condition, a page at a time."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHeaderView, QMenu, QWidget

from workbench.conditions import EVERY_ROW
from workbench.model.conditions import Condition
from workbench.model.control import WorkbenchError
from workbench.model.names import counted
from workbench.model.views import Grid
from workbench.tables.listing import PAGE_ROWS, Page
from workbench.ui import dialogs
from workbench.ui.grid_table import GridTable
from workbench.ui.widgets import Line, Notice, button, column, row
from workbench.workspace.document.document import Document
from workbench.workspace.document.rows import Rows
from workbench.workspace.tasks import Latest


class PagedRows(QWidget):
    page_shown = Signal(object)

    def __init__(self, document: Document, header: QHeaderView | None = None) -> None:
        super().__init__()
        self._document = document
        self._reading = document.asker(self)
        self._condition: Condition = EVERY_ROW
        self._rows: Rows | None = None
        self.page: Page | None = None
        self.table = GridTable("Rows", header=header)
        self.notice = Notice()
        self.status = Line(look="muted")
        self.previous = button("Previous", partial(self._turn, -PAGE_ROWS), "chip")
        self.next = button("Next", partial(self._turn, PAGE_ROWS), "chip")
        self._export = button("Export rows", look="menu")
        menu = QMenu(self._export)
        menu.addAction("As &CSV…", partial(self.export, "CSV (*.csv)", "rows.csv"))
        menu.addAction("As &Excel…", partial(self.export, "Excel (*.xlsx)", "rows.xlsx"))
        self._export.setMenu(menu)
        self.footer = row(self.status, self.previous, self.next, self._export, grow=self.status)
        self.setLayout(column(self.notice, self.table, self.footer, grow=self.table))
        self.clear("")

    def clear(self, placeholder: str) -> None:
        self._reading.stop()
        self.page = None
        self.table.placeholder = placeholder
        self.table.show_grid(Grid(self.table.grid.headings, ()))
        self.status.setText("")
        self.notice.hide()
        for control in (self.previous, self.next, self._export):
            control.setEnabled(False)

    def show_rows(self, rows: Rows, condition: Condition, start: int = 0) -> None:
        self._rows = rows
        self._condition = condition
        self.clear("Waiting for the source…")
        self._reading.start(partial(rows.page, condition, start), self._show, self.fail)

    def fail(self, error: WorkbenchError) -> None:
        self.clear("The rows could not be read.")
        self.notice.show_error(error)

    def _turn(self, step: int) -> None:
        if self.page and self._rows:
            self.show_rows(self._rows, self._condition, self.page.start + step)

    def _show(self, page: Page) -> None:
        self.page = page
        self.table.placeholder = "No rows."
        end = page.start + len(page.grid.rows)
        self.table.show_grid(page.grid)
        self.table.allow_sorting(page.total <= PAGE_ROWS)  # sorting one page would pass for sorting them all
        paged = f"Rows {page.start + 1:,} to {end:,} of {page.total:,}"
        self.status.setText(paged if page.total > PAGE_ROWS else counted(page.total, "row"))
        self.previous.setEnabled(page.start > 0)
        self.next.setEnabled(end < page.total)
        self._export.setEnabled(page.total > 0)
        self.page_shown.emit(page)

    def export(self, file_filter: str, suggestion: str) -> None:
        if not (self._rows and (path := dialogs.file_to_save(self, "Export rows", suggestion, file_filter))):
            return
        hiding = self._document.export_hiding
        saved = f"Saved {path}. Values are hidden as in your last export." if hiding else f"Saved {path}."
        writing = self._document.asker(self)
        self.notice.say(f"Writing {path.name}…", actions={"Stop": partial(self._stop, writing)})
        writing.start(
            partial(self._rows.export, self._condition, path, hiding),
            lambda _: self.notice.say(saved, actions={"Close": self.notice.hide}),
            self.notice.show_error,
        )

    def _stop(self, writing: Latest) -> None:
        writing.stop()
        self.notice.hide()
