"""One profile in a tab: being run, or opened from its file."""

import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QComboBox, QTabWidget

from workbench.model.control import WorkbenchError
from workbench.model.plan import Plan
from workbench.model.report import Report, TableReport
from workbench.profiles.overview import messages_grid, tables_grid
from workbench.profiles.wording import table_facts
from workbench.ui.grid_table import GridTable
from workbench.ui.history.pages import HistoryPages
from workbench.ui.quality.pages import QualityPages
from workbench.ui.tab import Tab
from workbench.ui.tasks import Task, Tasks
from workbench.ui.viewer import consent
from workbench.ui.viewer.exports import Exports
from workbench.ui.viewer.migration_tab import MigrationTab
from workbench.ui.viewer.overview_tab import OverviewTab
from workbench.ui.viewer.profiles_tab import ProfilesTab
from workbench.ui.viewer.reading_tab import ReadingTab, offers
from workbench.ui.viewer.relating import find_relationships
from workbench.ui.viewer.relationships_tab import RelationshipsTab
from workbench.ui.viewer.running import RunStrip, Update, run_as_task
from workbench.ui.viewer.status import show_status
from workbench.ui.widgets import Line, Notice, button, column, frame, label, row, scrolling, splitter
from workbench.workspace import profile_files
from workbench.workspace.history import places, recording


class Viewer(Tab):
    run_requested = Signal(object, object)
    edit_requested = Signal(object)
    file_known = Signal(object)
    stored_run_opened = Signal(object)

    def __init__(self, tasks: Tasks) -> None:
        super().__init__()
        self.tasks, self.report = tasks, Report(())
        self.plan: Plan | None = None  # unlike the report's, this one still has its password
        self._task: Task | None = None
        self.exports = Exports(self)
        self.title, self.facts, self._description, self._footer = Line(look="title"), Line(), Line(), Line(look="muted")
        self.table_box = QComboBox(maxVisibleItems=25, minimumContentsLength=22)
        self.table_box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.table_box.setAccessibleName("Table")
        self.table_box.currentIndexChanged.connect(self.refresh)
        self._edit = button("E&dit…", self._request_edit)
        self._save = button("Save changes", self.save_changes, "primary")
        self._save.hide()
        self._again = button("Run a&gain", self.request_run)
        self.export_button = button("E&xport", look="menu")
        self.export_button.setMenu(self.exports.menu)
        self.strip, self.notice, self.status = RunStrip(self.cancel), Notice(closable=True), Notice()
        self._build_pages()
        heading = column(self.title, self.facts, self._description)
        heading.setSpacing(2)
        top = row(heading, self.table_box, self._save, self._edit, self._again, self.export_button, grow=heading)
        self.pages.setMinimumHeight(200)  # so that the rows below never push the window past the screen
        body = scrolling(splitter((self.pages, 3), (self.quality.drill, 2), vertical=True))
        parts = top, self.strip, self.status, self.notice, body, self._footer
        self.setLayout(column(*parts, grow=body, margin=12))

    def _build_pages(self) -> None:
        self.tables, self.messages = GridTable("Tables", widest=360), GridTable("Messages", widest=320)
        self.tables.row_opened.connect(self._open_table)
        self.messages.placeholder = "Nothing failed, and nothing was skipped."
        whole_message = label(wrap=True)
        self.messages.row_chosen.connect(lambda at: whole_message.setText(str(self.messages.grid.rows[at][-1])))
        self.overview, self.profiles = OverviewTab(), ProfilesTab()
        self.profiles.table_chosen.connect(self._follow_tree)
        for pane in (self.overview.details, self.profiles.details):
            pane.export_requested.connect(self.exports.chart)
        hint = label("Double-click a table, or press Enter, to open it.", "muted")
        self._tables_page = frame(column(self.tables, hint, margin=4))
        self.messages_page = frame(column(self.messages, whole_message, grow=self.messages, margin=4))
        self.pages = QTabWidget()
        self.pages.addTab(self._tables_page, "Tables")
        self.pages.addTab(self.overview, "Overview")
        self.pages.addTab(self.profiles, "Profiles")
        self.quality = QualityPages(self)
        for page, name in ((self.quality.data, "Data"), (self.quality.rules, "Rules"), (self.quality.score, "Score")):
            self.pages.addTab(page, name)
        self.over_time = HistoryPages(self)
        for other, name in self.over_time.pages.items():
            self.pages.addTab(other, name)
        self.migration = MigrationTab(self)
        self.pages.addTab(self.migration, "Migration")
        self.relationships = RelationshipsTab(lambda: self.with_access(partial(find_relationships, self)))
        self.relationships.export_requested.connect(self.exports.picture)
        self.relationships.table.row_opened.connect(self.quality.open_orphans)
        self.pages.addTab(self.relationships, "Relationships")
        self.reading = ReadingTab()
        self.reading.reading_changed.connect(self.read_differently)
        self.pages.addTab(self.reading, "Reading")
        self.pages.addTab(self.messages_page, "Messages")
        self.pages.currentChanged.connect(self.refresh)
        for moved in (self.pages.currentChanged, self.table_box.currentIndexChanged):
            moved.connect(self.quality.drill.put_away)

    @property
    def stem(self) -> str:
        if self.path:
            return self.path.stem
        return profile_files.file_stem(profile_files.default_name(self.plan)) if self.plan else "profile"

    @property
    def has_source(self) -> bool:
        return self.plan is not None and self.plan.source.kind != "frame" and not self.plan.redacted

    def offer_to_save(self, text: str) -> None:
        self.unsaved = True
        self._save.show()
        self.notice.say(text)

    def save_changes(self) -> None:
        if self._save.isVisibleTo(self) or (self.unsaved and not self.path):
            self.save(self.path, self.path is not None)

    def show_saved(self, report: Report, path: Path) -> None:
        self.plan, self.path = report.plan, path
        self._start_showing(report)
        self._now_saved(path)

    def show_stored(self, report: Report, title: str) -> None:
        """The history's own copy of a run."""
        self.plan = report.plan
        self._start_showing(report)
        self._footer.setText("From the history")
        self.title_changed.emit(title)
        self._stop_running()

    def run(self, plan: Plan, path: Path | None, overwrite: bool) -> None:
        self.plan = plan
        self.running = True
        self.strip.show()
        tables = tuple(TableReport(choice.table) for choice in plan.tables)
        self._start_showing(Report(tables, plan.for_saving()))
        finish = partial(self._finish, path, overwrite)
        painted = threading.Event()  # a busy worker would make the first, slowest painting three times slower
        QTimer.singleShot(30, self, painted.set)
        self._task = self.tasks.start(
            self, partial(run_as_task, plan, painted), finish, self._run_failed, self._progress
        )

    def cancel(self) -> None:
        if self._task:
            self._task.cancellation.cancel()
            self.strip.cancel_button.setEnabled(False)

    def _progress(self, update: Update) -> None:
        self.strip.show_progress(update.progress)
        if update.report and update.report.tables != self.report.tables:
            self.report = update.report
            self.refresh()

    def _finish(self, path: Path | None, overwrite: bool, report: Report) -> None:
        self.report = report
        if report.partial and not any(table.results for table in report.tables):
            self._stop_running()
            self.status.say("The run was cancelled before it had any results, so nothing was saved.", "warning")
        else:
            self.strip.text.setText("Saving…")
            self.strip.cancel_button.setEnabled(False)
            self.save(path, overwrite)

    def _run_failed(self, error: WorkbenchError) -> None:
        self._stop_running()
        self.pages.hide()
        self.status.show_error(error, {"Retry": self.request_run})

    def save(self, path: Path | None, overwrite: bool) -> None:
        """With no path, into a new dated file."""
        report, name, is_new = self.report, self.stem, self.running

        def write(task: Task) -> tuple[Path, str]:
            try:
                target = (
                    profile_files.save_run(report, path, overwrite) if path else profile_files.save_dated(report, name)
                )
            except WorkbenchError:
                recording.keep(report, None, is_new)
                raise
            return target, recording.keep(report, target, is_new)

        self.tasks.start(self, write, lambda outcome: self._now_saved(*outcome), self._not_saved)

    def _now_saved(self, path: Path, problem: str = "") -> None:
        self.path, self.unsaved = path, False
        self._save.hide()
        self.notice.say(problem, "warning")
        self._footer.setText(str(path))
        self.title_changed.emit(path.stem)
        self.file_known.emit(path)
        self._stop_running()

    def _not_saved(self, error: WorkbenchError) -> None:
        self.unsaved = self.path is None
        self._footer.setText(str(self.path or "Not saved"))
        self._stop_running()
        self.notice.show_error(error, {"Save elsewhere…": self.exports.save_as})

    def _stop_running(self) -> None:
        self.running = False
        self.strip.hide()
        self.refresh()
        show_status(self)
        self.settled.emit()

    def reading_offers(self) -> dict[str, dict[str, Any]]:
        position = self.table_box.currentIndex()
        receipt = self.report.tables[position].receipt
        return offers(receipt, self.plan.tables[position].reading) if receipt and self.plan else {}

    def with_access(self, then: Callable[[Plan], None]) -> None:
        if self.plan and consent.agrees_to(self, self.plan.reach()):
            consent.unlocked(self, self.tasks, self.plan, then)

    def read_differently(self, changes: dict[str, Any]) -> None:
        position = self.table_box.currentIndex()
        self.with_access(lambda plan: self._run_again(plan.with_reading(plan.tables[position].table, **changes)))

    def request_run(self) -> None:
        self.with_access(self._run_again)

    def _run_again(self, plan: Plan) -> None:
        folder = self.path.parent if self.path else None
        self.run_requested.emit(plan, profile_files.dated_path(profile_files.default_name(plan), folder))

    def _request_edit(self) -> None:
        self.with_access(self.edit_requested.emit)

    def _start_showing(self, report: Report) -> None:
        self.report, several = report, len(report.tables) != 1
        self.table_box.blockSignals(True)
        self.table_box.addItems([str(table.table) for table in report.tables])
        self.table_box.blockSignals(False)
        self.table_box.setVisible(len(report.tables) > 1)
        self.tables.placeholder = "This profile holds no results."
        self.pages.setTabVisible(0, several)
        self.pages.setTabVisible(self.pages.indexOf(self.relationships), several and self.plan is not None)
        self.pages.setTabVisible(self.pages.indexOf(self.quality.data), self.has_source)
        self.pages.setTabVisible(self.pages.indexOf(self.quality.rules), self.plan is not None)
        for page in (self.quality.score, self.migration, *self.over_time.pages):
            self.pages.setTabVisible(self.pages.indexOf(page), bool(report.tables))
        self.pages.setCurrentIndex(0 if several else 1)
        self._description.setText(self.plan.description if self.plan else "")
        self._description.setVisible(bool(self._description.text()))
        for action in (self._edit, self._again):
            action.setVisible(self.plan is not None and self.plan.source.kind != "frame")
        self.title_changed.emit(self.stem)
        self.refresh()
        (self.tables if several else self.overview.columns).setFocus()

    def _open_table(self, position: int) -> None:
        self.table_box.setCurrentIndex(position)
        self.pages.setCurrentWidget(self.overview)
        self.overview.columns.setFocus()

    def _follow_tree(self, position: int) -> None:
        self.table_box.blockSignals(True)
        self.table_box.setCurrentIndex(position)
        self.table_box.blockSignals(False)
        self._show_heading()

    def _show_heading(self) -> None:
        report, name = self.report, self.plan.name if self.plan else ""
        if self.pages.currentWidget() in (self._tables_page, self.relationships) or not report.tables:
            title, table = self.plan.source.name if self.plan else self.stem, None
        else:
            table = report.tables[self.table_box.currentIndex()]
            title = report.origin(table)
        self.title.setText(f"{name}: {title}" if name else title)
        self.facts.setText("  ·  ".join(table_facts(report, table, self.running)))

    def refresh(self) -> None:
        """Only the page on screen is brought up to date."""
        report, page, position = self.report, self.pages.currentWidget(), self.table_box.currentIndex()
        self._show_heading()
        self.export_button.setEnabled(not self.running and any(table.results for table in report.tables))
        self._again.setEnabled(not self.running)
        for waiting in (self.relationships, self.quality.rules, self.migration, *self.over_time.pages):
            waiting.setEnabled(not self.running)
        count = sum(len(table.messages) for table in report.tables)
        self.pages.setTabText(self.pages.indexOf(self.messages_page), f"Messages ({count:,})" if count else "Messages")
        self.pages.setTabVisible(self.pages.indexOf(self.reading), any(table.receipt for table in report.tables))
        if page is self._tables_page:
            self.tables.show_grid(tables_grid(report), keep_place=True)
        elif page is self.messages_page:
            self.messages.show_grid(messages_grid(report), keep_place=True)
            self.messages.choose_first_if_none()
        elif page is self.relationships:
            self.relationships.show_relationships(report.relationships, self.plan.source.name if self.plan else "")
        elif page in self.over_time.pages:
            self.over_time.show_page(page)
        elif page is self.migration:
            self.migration.show_table(position)
        elif page is self.reading:
            self.reading.show_receipt(report.tables[position].receipt, self.reading_offers())
        elif page is self.profiles:
            self.profiles.show_report(report, position, self.running)
        elif page in (self.quality.data, self.quality.rules, self.quality.score):
            self.quality.show_page(page)
        elif report.tables:
            self.overview.findings.show_findings(report.tables[position].findings, places.family_in(report, position))
            self.overview.show_table(report.tables[position], self.running)
