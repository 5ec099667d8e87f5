"""The rows that meet a condition, a page at a time."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHeaderView, QMenu, QWidget

from workbench.conditions import EVERY_ROW
from workbench.model.conditions import Condition
from workbench.model.control import WorkbenchError
from workbench.model.names import counted
from workbench.model.scope import Scope
from workbench.model.views import Grid
from workbench.sources.base import Job
from workbench.tables import listing
from workbench.tables.listing import PAGE_ROWS, Page
from workbench.tables.open_table import OpenTable
from workbench.ui import dialogs
from workbench.ui.grid_table import GridTable
from workbench.ui.quality.exploring import Exploring
from workbench.ui.widgets import Line, Notice, button, column, row
from workbench.workspace.outputs import check_output
from workbench.workspace.rows import export_rows


class PagedRows(QWidget):
    page_shown = Signal(object)

    def __init__(self, exploring: Exploring, header: QHeaderView | None = None) -> None:
        super().__init__()
        self._exploring = exploring
        self._condition: Condition = EVERY_ROW
        self._place: tuple[int, Scope | None] = 0, None
        self.page: Page | None = None
        self.table, self.notice, self.status = GridTable("Rows", header=header), Notice(), Line(look="muted")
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
        self._exploring.stop(id(self))
        self.page, self.table.placeholder = None, placeholder
        self.table.show_grid(Grid(self.table.grid.headings, ()))
        self.status.setText("")
        self.notice.hide()
        for control in (self.previous, self.next, self._export):
            control.setEnabled(False)

    def show_rows(
        self, place: tuple[int, Scope | None], condition: Condition, start: int = 0, anew: bool = False
    ) -> None:
        self._place, self._condition = place, condition
        self.clear("Waiting for the source…")

        self._exploring.ask(
            self, place, lambda rows, _: listing.page(rows, condition, start), self._show, self.fail, anew=anew
        )

    def fail(self, error: WorkbenchError) -> None:
        self.clear("The rows could not be read.")
        self.notice.show_error(error)

    def _turn(self, step: int) -> None:
        if self.page:
            self.show_rows(self._place, self._condition, self.page.start + step)

    def _show(self, page: Page) -> None:
        self.page, self.table.placeholder, end = page, "No rows.", page.start + len(page.grid.rows)
        self.table.show_grid(page.grid)
        self.table.allow_sorting(page.total <= PAGE_ROWS)  # sorting one page would pass for sorting them all
        paged = f"Rows {page.start + 1:,} to {end:,} of {page.total:,}"
        self.status.setText(paged if page.total > PAGE_ROWS else counted(page.total, "row"))
        self.previous.setEnabled(page.start > 0)
        self.next.setEnabled(end < page.total)
        self._export.setEnabled(page.total > 0)
        self.page_shown.emit(page)

    def export(self, file_filter: str, suggestion: str) -> None:
        condition, hiding = self._condition, self._exploring.hiding
        without = " Values are hidden as in your last export." * bool(hiding)
        if path := dialogs.file_to_save(self, "Export rows", suggestion, file_filter):
            channel, profile = f"export {path}", self._exploring.profile()
            plan = self._exploring.plan

            def work(rows: OpenTable, job: Job) -> None:
                check_output(path, plan, True, [profile])
                export_rows(rows, condition, path, hiding | plan.hiding, job)

            self.notice.say(f"Writing {path.name}…", actions={"Stop": partial(self._stop_export, channel)})
            self._exploring.ask(
                self,
                self._place,
                work,
                lambda _: self.notice.say(f"Saved {path}.{without}", actions={"Close": self.notice.hide}),
                self.notice.show_error,
                channel,
            )

    def _stop_export(self, channel: str) -> None:
        self._exploring.stop(channel)
        self.notice.hide()
