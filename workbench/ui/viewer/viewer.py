"""One profile in a tab. It shows a document, and passes the user's commands on to it."""

import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QComboBox, QTabWidget, QWidget

from workbench.model.report import Report
from workbench.profiles.overview import messages_grid, tables_grid
from workbench.profiles.wording import table_facts
from workbench.ui import dialogs
from workbench.ui.grid_table import GridTable
from workbench.ui.history.pages import HistoryPages
from workbench.ui.quality.pages import QualityPages
from workbench.ui.tab import Command, Tab
from workbench.ui.viewer.consent import ask_for_access
from workbench.ui.viewer.exports import Exports
from workbench.ui.viewer.migration_tab import MigrationTab
from workbench.ui.viewer.overview_tab import OverviewTab
from workbench.ui.viewer.profiles_tab import ProfilesTab
from workbench.ui.viewer.reading_tab import ReadingTab
from workbench.ui.viewer.relationships_tab import RelationshipsTab
from workbench.ui.viewer.running import RunStrip
from workbench.ui.viewer.status import NextSteps, reading_offers, show_status
from workbench.ui.widgets import Line, Notice, button, column, frame, label, row, scrolling, splitter
from workbench.workspace.document.document import Document, Event
from workbench.workspace.document.run_file import RunOrder, Stage
from workbench.workspace.tasks import Tasks


class Viewer(Tab):
    run_requested = Signal(object)
    edit_requested = Signal(object)
    file_known = Signal(object)
    stored_run_opened = Signal(object)

    def __init__(self, tasks: Tasks) -> None:
        super().__init__()
        self.document = document = Document(tasks, partial(ask_for_access, self, tasks))
        self._stored_title = ""
        self._file_shown: tuple[object, ...] = ()
        self.strip = RunStrip(self.cancel)
        self.status = Notice()
        self.notice = Notice(closable=True)
        self.saving_notice = Notice()
        self.exports = Exports(self, document, self.notice)
        self.title = Line(look="title")
        self.facts = Line()
        self._description = Line()
        self._footer = Line(look="muted")
        self.table_box = QComboBox(maxVisibleItems=25, minimumContentsLength=22)
        self.table_box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.table_box.setAccessibleName("Table")
        self.table_box.currentIndexChanged.connect(document.choose_table)
        self._edit = button("E&dit…", partial(document.order_again, lambda order: self.edit_requested.emit(order.plan)))
        self._save = button("Save changes", partial(self.carry_out, Command.SAVE))
        self._save.setToolTip("Puts the present rules, verdicts, usage and relationships into the profile's file")
        self._again = button("Run a&gain", self.request_run)
        self.export_button = button("E&xport", look="menu")
        self.export_button.setMenu(self.exports.menu)
        self._build_pages()
        self._steps = NextSteps(
            self.request_run,
            self.read_differently,
            partial(self.go_to, self.quality.rules),
            partial(self.go_to, self.messages_page),
        )
        heading = column(self.title, self.facts, self._description)
        heading.setSpacing(2)
        top = row(heading, self.table_box, self._save, self._edit, self._again, self.export_button, grow=heading)
        self.pages.setMinimumHeight(200)  # so that the rows below never push the window past the screen
        body = scrolling(splitter((self.pages, 3), (self.quality.drill, 2), vertical=True))
        parts = top, self.strip, self.status, self.saving_notice, self.notice, body, self._footer
        self.setLayout(column(*parts, grow=body, margin=12))

    def _build_pages(self) -> None:
        document = self.document
        self.tables = GridTable("Tables", widest=360)
        self.tables.placeholder = "This profile holds no results."
        self.tables.row_opened.connect(self._open_table)
        self.messages = GridTable("Messages", widest=320)
        self.messages.placeholder = "Nothing failed, and nothing was skipped."
        whole_message = label(wrap=True)
        self.messages.row_chosen.connect(lambda at: whole_message.setText(str(self.messages.grid.rows[at][-1])))
        hint = label("Double-click a table, or press Enter, to open it.", "muted")
        self._tables_page = frame(column(self.tables, hint, margin=4))
        self.messages_page = frame(column(self.messages, whole_message, grow=self.messages, margin=4))
        self.overview = OverviewTab()
        self.profiles = ProfilesTab()
        self.profiles.table_chosen.connect(document.choose_table)
        for pane in (self.overview.details, self.profiles.details):
            pane.export_requested.connect(self.exports.chart)
        self.quality = QualityPages(self, document, self.notice)
        self.quality.drill.look_requested.connect(lambda rows: document.order_look(rows, self.run_requested.emit))
        self.over_time = HistoryPages(self, document, self.notice)
        self.over_time.history.run_opened.connect(self.stored_run_opened)
        self.migration = MigrationTab(document, self.exports)
        self.relationships = RelationshipsTab(document, self.notice)
        self.relationships.export_requested.connect(self.exports.picture)
        self.relationships.table.row_opened.connect(self.quality.open_orphans)
        self.reading = ReadingTab()
        self.reading.reading_changed.connect(self.read_differently)
        findings = self.overview.findings
        findings.rule_requested.connect(self.quality.make_rule)
        findings.dismissed.connect(document.dismiss)
        findings.restored.connect(document.restore_findings)
        for source in (
            findings,
            self.overview,
            self.overview.details,
            self.profiles,
            self.profiles.details,
            self.migration,
        ):
            source.rows_requested.connect(self.quality.open_rows)
        self.quality.page_wanted.connect(self.go_to)
        self.over_time.page_wanted.connect(self.go_to)
        self.exports.migration_wanted.connect(partial(self.go_to, self.migration))

        # Each page, with its title and what brings it up to date.
        self._pages: dict[QWidget, tuple[str, Callable[[], object]]] = {
            self._tables_page: ("Tables", lambda: self.tables.show_grid(tables_grid(document.report), keep_place=True)),
            self.overview: ("Overview", self._show_overview),
            self.profiles: (
                "Profiles",
                lambda: self.profiles.show_report(document.report, document.position, self.running),
            ),
            self.quality.data: ("Data", self.quality.data.refresh),
            self.quality.rules: ("Rules", self.quality.rules.refresh),
            self.quality.score: ("Score", self.quality.show_score),
            self.over_time.history: ("History", self.over_time.show_history),
            self.over_time.comparison: ("Compare", self.over_time.show_comparison),
            self.over_time.usage: ("Usage", self.over_time.show_usage),
            self.migration: ("Migration", self.migration.refresh),
            self.relationships: ("Relationships", self.relationships.refresh),
            self.reading: (
                "Reading",
                lambda: self.reading.show_receipt(document.table.receipt, reading_offers(document)),
            ),
            self.messages_page: ("Messages", self._show_messages),
        }
        self.pages = QTabWidget()
        for page, (title, _) in self._pages.items():
            self.pages.addTab(page, title)

    @property
    def path(self) -> Path | None:
        return self.document.run.path

    @property
    def running(self) -> bool:
        return self.document.run.is_running

    @property
    def unsaved(self) -> bool:
        return self.document.would_lose_work

    def commands(self) -> dict[Command, str]:
        document = self.document
        edits = {Command.UNDO: document.decisions.next_undo, Command.REDO: document.decisions.next_redo}
        offered = {command: edit.title for command, edit in edits.items() if edit}
        if document.run.stage is Stage.READY and document.report.tables:
            offered[Command.SAVE_AS] = ""
        if document.is_modified:
            offered[Command.SAVE] = ""
        return offered

    def carry_out(self, command: Command) -> None:
        document = self.document
        if command is Command.UNDO:
            document.undo()
        elif command is Command.REDO:
            document.redo()
        elif command is Command.SAVE and self.path:
            document.save(self.path)
        elif path := dialogs.file_to_save(self, "Save the profile", f"{document.stem}.xml", dialogs.PROFILES):
            document.save(path)

    def revisited(self) -> None:
        if self.document.report.tables and not self.running:
            self.document.decisions.sync()

    def cancel(self) -> None:
        self.document.run.cancel()
        self.strip.cancel_button.setEnabled(False)

    def closed(self) -> None:
        self.document.close()

    def show_report(self, report: Report, path: Path | None, title: str = "") -> None:
        """Without a path, it is the catalog's own copy of a run."""
        self._stored_title = title
        self.document.run.show(report, path)
        self._start_showing()

    def run(self, order: RunOrder) -> None:
        painted = threading.Event()  # a busy worker would make the first, slowest painting three times slower
        QTimer.singleShot(30, self, painted.set)
        self.document.start(order, painted)
        self._start_showing()

    def request_run(self) -> None:
        self.document.order_again(self.run_requested.emit)

    def read_differently(self, changes: dict[str, Any]) -> None:
        table = self.document.table.table
        self.document.order_again(self.run_requested.emit, lambda plan: plan.with_reading(table, **changes))

    def go_to(self, page: QWidget) -> None:
        self.pages.setCurrentWidget(page)

    def _start_showing(self) -> None:
        report = self.document.report
        plan = report.plan
        several = len(report.tables) != 1
        self.table_box.blockSignals(True)
        self.table_box.addItems([str(table.table) for table in report.tables])
        self.table_box.blockSignals(False)
        self.table_box.setVisible(len(report.tables) > 1)
        applies = {
            self._tables_page: several,
            self.relationships: several and plan is not None,
            self.quality.data: self.document.has_source,
            self.quality.rules: plan is not None,
        } | dict.fromkeys((self.quality.score, self.migration, *self.over_time.pages), bool(report.tables))
        for page, shown in applies.items():
            self.pages.setTabVisible(self.pages.indexOf(page), shown)
        self.go_to(self._tables_page if several else self.overview)
        self._description.setText(plan.description if plan else "")
        self._description.setVisible(bool(self._description.text()))
        for action in (self._edit, self._again):
            action.setVisible(plan is not None and plan.source.kind != "frame")
        self.pages.currentChanged.connect(self._show_page)
        self.pages.currentChanged.connect(self.quality.drill.put_away)
        self.document.observe(self._follow)
        self._follow(Event.RUN)
        (self.tables if several else self.overview.columns).setFocus()

    def _follow(self, event: Event) -> None:
        document = self.document
        run = self.document.run
        if event is Event.PROGRESS and run.progress:
            self.strip.show_progress(run.progress)
            return
        if event is Event.TABLE:
            self.table_box.setCurrentIndex(document.position)
            self.quality.drill.put_away()
        if event is Event.RUN:
            self._show_stage()
        if event is not Event.DECISIONS or self.pages.currentWidget() not in self.over_time.pages:
            self._show_page()
        self._save.setVisible(document.is_modified)
        self._show_saving_problem()
        show_status(document, self.status, self._steps)
        self.state_changed.emit()

    def _show_stage(self) -> None:
        report = self.document.report
        run = self.document.run
        self.strip.setVisible(run.is_running)
        if run.stage is Stage.SAVING:
            self.strip.show_ending("Saving…")
        self.pages.setVisible(run.stage is not Stage.FAILED)
        self.export_button.setEnabled(
            not run.is_running and any(table.results or table.outcomes for table in report.tables)
        )
        self._again.setEnabled(not run.is_running)
        for waiting in (self.relationships, self.quality.rules, self.migration, *self.over_time.pages):
            waiting.setEnabled(not run.is_running)
        count = sum(len(table.messages) for table in report.tables)
        self.pages.setTabText(self.pages.indexOf(self.messages_page), f"Messages ({count:,})" if count else "Messages")
        self.pages.setTabVisible(self.pages.indexOf(self.reading), any(table.receipt for table in report.tables))
        if self._file_shown != (run.path, run.stage):
            self._file_shown = run.path, run.stage
            absent = "From the history" if self._stored_title else "" if run.is_running else "Not saved"
            self._footer.setText(str(run.path or absent))
            self.title_changed.emit(self.document.stem if run.path else self._stored_title or self.document.stem)
            if run.path:
                self.file_known.emit(run.path)

    def _show_saving_problem(self) -> None:
        run = self.document.run
        decisions = self.document.decisions
        if run.problem and run.stage is Stage.READY:
            self.saving_notice.show_error(run.problem, {"Save elsewhere…": partial(self.carry_out, Command.SAVE_AS)})
        elif decisions.is_unsaved:
            text = f"Your last changes to rules, types or findings are not saved. {decisions.problem}"
            self.saving_notice.say(text, "error", {"Try again": decisions.sync})
        elif run.catalog_problem:
            self.saving_notice.say(f"This run is not in the history. {run.catalog_problem}", "warning")
        else:
            self.saving_notice.say(str(decisions.problem or ""), "warning")

    def _open_table(self, position: int) -> None:
        self.document.choose_table(position)
        self.go_to(self.overview)
        self.overview.columns.setFocus()

    def _show_heading(self) -> None:
        report = self.document.report
        if self.pages.currentWidget() in (self._tables_page, self.relationships) or not report.tables:
            table = None
            title = report.plan.source.name if report.plan else self.document.stem
        else:
            table = self.document.table
            title = report.origin(table)
        self.title.setText(f"{report.plan.name}: {title}" if report.plan and report.plan.name else title)
        facts = table_facts(report, table, self.running)
        if any(own.is_look for own in self.document.run.recorded):
            facts.append("A look, which sets no status")
        self.facts.setText("  ·  ".join(facts))

    def _show_page(self) -> None:
        """Only the page on screen is brought up to date."""
        self._show_heading()
        self._pages[self.pages.currentWidget()][1]()

    def _show_overview(self) -> None:
        if self.document.report.tables:
            self.overview.findings.show_findings(self.document.table.findings, self.document.decided.dismissed)
            self.overview.show_table(self.document.table, self.running)

    def _show_messages(self) -> None:
        self.messages.show_grid(messages_grid(self.document.report), keep_place=True)
        self.messages.choose_first_if_none()
