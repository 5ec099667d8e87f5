"""The tab that asks a source which of its columns hold a value, and shows their rows."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox

from workbench.model.control import WorkbenchError
from workbench.model.names import counted
from workbench.model.plan import Plan
from workbench.model.selection import Source
from workbench.model.views import Grid, visible
from workbench.sources.base import Job
from workbench.ui.controls import enable_if
from workbench.ui.grid_table import GridTable
from workbench.ui.tab import Tab
from workbench.ui.viewer.consent import ask_for_access
from workbench.ui.widgets import Line, button, column, frame, label, row, splitter
from workbench.workspace.holders import Answer, Holder, answers, first_rows
from workbench.workspace.tasks import Latest, Task, Tasks

_NO_ROWS = Grid((), ())


class HoldersTab(Tab):
    profile_wanted = Signal(object)  # at the rows of this holder

    def __init__(self, tasks: Tasks, source: Source, value: str) -> None:
        super().__init__()
        self._source = source
        self._value = value
        self._access = partial(ask_for_access, self, tasks, Plan(source, (), ()))
        self._asking = Latest(tasks, self)
        self._reading = Latest(tasks, self, self._access)
        self._answer = Answer()
        title = Line(f'Which columns of {source.name} hold "{visible(value)}"?', "title")
        self.status = label("The source has not been asked.", "muted", wrap=True)
        self.views = QCheckBox("Look in the &views too")
        self.views.setVisible(not source.is_files)
        self.again = button("&Look again", self.start)
        self.stop = button("&Cancel", self.cancel)
        self.stop.hide()
        self.holders = GridTable("Columns that hold the value")
        self.missed = GridTable("Not looked in", widest=420)
        self.rows = GridTable("Rows")
        self.rows.placeholder = "Choose a column to see its rows."
        self.rows_title = Line("Rows", "heading")
        self.open_button = button("&Open in the profile", self._open_profile)
        self.holders.row_chosen.connect(self._read_rows)
        self.holders.row_opened.connect(self.open_button.click)
        self._missed_part = frame(column(label("Not looked in", "heading"), self.missed))
        columns = frame(column(label("Columns", "heading"), self.holders))
        rows = frame(column(row(self.rows_title, self.open_button, grow=self.rows_title), self.rows))
        body = splitter((splitter((columns, 1), (self._missed_part, 1)), 1), (rows, 1), vertical=True)
        top = row(title, self.views, self.again, self.stop, grow=title)
        self.setLayout(column(frame(column(top, self.status, body, grow=body, margin=18), "page")))
        self._clear()

    def start(self) -> None:
        self._access(self._ask)

    def _ask(self) -> None:
        source = self._source
        value = self._value
        with_views = self.views.isChecked()

        def work(task: Task) -> None:
            for answer in answers(source, value, Job(task.cancellation), with_views):
                task.report(answer)

        self._clear()
        self._show_state(f"Connecting to {source.name}…", is_asking=True)
        self._asking.start(work, lambda _: self._show_state(self._answer.sentence), self._failed, self._take)

    def _clear(self) -> None:
        self._reading.stop()
        self._show_answer(Answer())
        self._show_rows("Rows", _NO_ROWS)
        self._offer_profile(None)

    def _take(self, answer: Answer) -> None:
        self._show_answer(answer)
        self.status.setText(f"Looked in {answer.done:,} of {counted(answer.tables, 'table')}…")

    def _show_answer(self, answer: Answer) -> None:
        self._answer = answer
        holders = tuple((str(holder.choice.table), holder.test.column, holder.rows) for holder in answer.holders)
        missed = tuple((miss.place, miss.reason) for miss in sorted(answer.missed, key=lambda miss: miss.is_by_design))
        for table, grid in (
            (self.holders, Grid(("Table", "Column", "Rows"), holders)),
            (self.missed, Grid(("Where", "Why"), missed)),
        ):
            if grid != table.grid:
                table.show_grid(grid, keep_place=True)
        self._missed_part.setVisible(bool(missed))

    def _show_state(self, text: str, is_asking: bool = False) -> None:
        self.status.setText(text)
        self.again.setVisible(not is_asking)
        self.stop.setVisible(is_asking)

    def _failed(self, error: WorkbenchError) -> None:
        self._show_state(str(error))

    def cancel(self) -> None:
        self._asking.stop()
        self._show_state(f"Cancelled. {self._answer.sentence if self._answer.done else ''}".strip())

    def closed(self) -> None:
        self._asking.stop()
        self._reading.stop()

    def _read_rows(self, at: int) -> None:
        if not 0 <= at < len(self._answer.holders):
            return
        holder = self._answer.holders[at]
        source = self._source

        def show(grid: Grid) -> None:
            part = f"The first {len(grid.rows):,} of " if len(grid.rows) < holder.rows else ""
            rows = counted(max(holder.rows, len(grid.rows)), "row")
            self._show_rows(f"{part}{rows} of {holder.choice.table}", grid)

        self._offer_profile(holder)
        self._show_rows("Reading the rows…", _NO_ROWS)
        self._reading.start(
            lambda task: first_rows(source, holder, task.job), show, lambda error: self._show_rows(str(error), _NO_ROWS)
        )

    def _show_rows(self, title: str, grid: Grid) -> None:
        self.rows_title.setText(title)
        self.rows.show_grid(grid)

    def _offer_profile(self, holder: Holder | None) -> None:

        why_not = "This table has not been profiled." if holder else "Choose a column first."
        enable_if(self.open_button, holder and holder.run, why_not)

    def _open_profile(self) -> None:
        self.profile_wanted.emit(self._answer.holders[self.holders.chosen_row])
