"""One profile in a tab. It shows a document, and passes the user's commands on to it."""

import threading
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from workbench.model.report import Level, Report
from workbench.ui import dialogs
from workbench.ui.exploring.page import Page
from workbench.ui.floating import Floating
from workbench.ui.tab import Command, Tab
from workbench.ui.viewer.consent import ask_for_access
from workbench.ui.viewer.exports import Exports
from workbench.ui.viewer.heading import Heading
from workbench.ui.viewer.page_set import OF_ALL_TABLES, TITLES, PageSet
from workbench.ui.viewer.status import NextSteps, Status, show_saving_problem, show_status
from workbench.ui.viewer.status_bar import StatusBar
from workbench.ui.widgets import Notice
from workbench.workspace.document.document import Document, Event
from workbench.workspace.document.run_file import RunOrder, Stage
from workbench.workspace.exploring.check_lines import check_lines
from workbench.workspace.exploring.exploration import Exploration
from workbench.workspace.exploring.table_lines import all_check_lines
from workbench.workspace.history.past import Past, past_of
from workbench.workspace.packages import Package, package_in
from workbench.workspace.reconciling.sides import Input, Profiled
from workbench.workspace.tasks import Latest, Task, Tasks


class Viewer(Tab):
    run_requested = Signal(object)
    edit_requested = Signal(object)
    package_requested = Signal(object)  # the requests in a profile from SSIS, for a wizard
    reconciling_requested = Signal(object)
    file_known = Signal(object)
    stored_run_opened = Signal(object)

    def __init__(self, tasks: Tasks) -> None:
        super().__init__()
        self.document = document = Document(tasks, partial(ask_for_access, self, tasks))
        self.exploration = Exploration(document)
        self.page_name = ""
        self._names: list[str] = []  # of the pages that the heading offers
        self._stored_title = ""
        self._file_shown: tuple[object, ...] = ()
        self._past = Past()
        self._to_compare_with: Path | None = None  # once the run has ended
        self._recalling = Latest(tasks, self)
        self.status = Notice(closable=True)
        self.notice = Notice(closable=True)
        self.saving_notice = Notice()
        self.rows_notice = Notice(closable=True)
        self._status_told: Status | None = None
        self._doubt_told = ""
        self.exports = Exports(self, document, self.notice)
        self.exports.migration_wanted.connect(self._show_migration)
        self.pages = PageSet(self, self.exploration, self.exports, self.notice, self.go_to, self.run_requested.emit)
        self.pages.stored_run_opened.connect(self.stored_run_opened)
        self.pages.reconciling_requested.connect(self.reconciling_requested)
        self.pages.reading_changed.connect(self.read_differently)
        self.heading = Heading(document, partial(self.go_to, "tables"), self._explain_verdict)
        self.heading.again.clicked.connect(self.request_run)
        self.heading.export.setMenu(self.exports.menu)
        self.heading.pages.currentChanged.connect(lambda at: self.go_to(self._names[at]))
        self.heading.more.menu().aboutToShow.connect(self.fill_more_menu)
        self.strip = StatusBar(self.exploration, partial(self.carry_out, Command.SAVE), self.cancel)
        self._stack = QStackedWidget()
        self.setLayout(Page.stacked(self.heading, self._stack))
        Floating(self, self.status, self.rows_notice, self.saving_notice, self.notice)

    @cached_property
    def _steps(self) -> NextSteps:
        return NextSteps(
            self.request_run, self.read_differently, partial(self.go_to, "checks"), partial(self.go_to, "about")
        )

    # What the window asks of a tab

    @property
    def path(self) -> Path | None:
        return self.document.run.path

    @property
    def running(self) -> bool:
        return self.document.run.is_running

    @property
    def unsaved(self) -> bool:
        return self.document.would_lose_work

    def status_bar(self) -> QWidget:
        return self.strip

    def place(self) -> dict[str, str]:
        return {"page": self.page_name, "table": str(self.document.position)}

    def go_to_place(self, place: dict[str, str]) -> None:
        """The Data page is not returned to, since it would read the source."""
        table = place.get("table", "")
        if table.isdecimal() and int(table) < len(self.document.report.tables):
            self.document.choose_table(int(table))
        page = place.get("page", "")
        if page in self.pages.names(page) and page != "data":
            self.go_to(page)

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
            self._recall_the_past()  # a delivery that came late may have been run in another tab
            if self.page_name == "changes":
                self._show_page()

    def cancel(self) -> None:
        self.document.run.cancel()
        self.strip.cancel_button.setEnabled(False)

    def closed(self) -> None:
        self.exploration.close()
        self.document.close()

    # Commands

    def show_report(self, report: Report, path: Path | None, title: str = "") -> None:
        """Without a path, the report is the catalog's copy of a run."""
        self._stored_title = title
        self.document.run.show(report, path)
        self._start_showing()

    def run(self, order: RunOrder, to_compare_with: Path | None = None) -> None:
        self._to_compare_with = to_compare_with
        painted = threading.Event()  # a busy worker would make the first, slowest painting three times slower
        QTimer.singleShot(30, self, painted.set)
        self.document.start(order, painted)
        self._start_showing()

    def request_run(self) -> None:
        document = self.document
        if document.report.ssis_input:
            work = partial(_package_in, document.report, self.path or Path(self._stored_title))
            document.tasks.start(self, work, self.package_requested.emit, self.notice.show_error)
        else:
            document.order_again(self.run_requested.emit)

    def read_differently(self, changes: dict[str, Any]) -> None:
        table = self.document.table.table
        self.document.order_again(self.run_requested.emit, lambda plan: plan.with_reading(table, **changes))

    def fill_more_menu(self) -> None:
        menu = self.heading.more.menu()
        menu.clear()
        plan = self.document.report.plan
        if plan and not plan.source.is_frame:
            menu.addAction(
                "&Edit in the wizard…",
                partial(self.document.order_again, lambda order: self.edit_requested.emit(order.plan)),
            )
        if self.document.report.tables:
            menu.addAction("&Migration: CREATE TABLE, and whether the rows fit", self._show_migration)
            menu.addAction("&Usage: who queries this table", self.pages.show_usage)
        if self.document.has_source and self.document.report.tables:
            menu.addAction("&Reconcile with another table…", partial(self.document.with_access, self._reconcile))

    def _show_migration(self) -> None:
        is_whole = self.page_name in OF_ALL_TABLES and len(self.document.report.tables) > 1
        self.go_to("whole_migration" if is_whole else "migration")

    def _reconcile(self) -> None:
        plan = self.document.rows().plan
        self.reconciling_requested.emit(Profiled((Input(plan.source, plan.tables[self.document.position]),)))

    # The pages

    @property
    def page(self) -> Page:
        return self.pages[self.page_name]

    def go_to(self, name: str) -> None:
        page = self.pages[name]
        self.page_name = name
        self._offer_pages()
        had_focus = self._stack.isAncestorOf(self.focusWidget() or self)
        if self._stack.indexOf(page) < 0:
            self._stack.addWidget(page)
        self._stack.setCurrentWidget(page)
        if had_focus:
            page.setFocus()
        self.heading.refresh(name in OF_ALL_TABLES, len(self._past.serious))
        self._show_page()
        self.exploration.need(page.needs)

    def _offer_pages(self) -> None:
        self._names = names = self.pages.names(self.page_name)
        counts = {"changes": self._past.changes}
        if "checks" in names:
            counts["checks"] = sum(check.section.needs_attention for check in check_lines(self.document))
        if "all_checks" in names and not self.running:
            counts["all_checks"] = sum(
                check.section.needs_attention for _, check in all_check_lines(self.document).values()
            )
        if "about" in names:
            counts["about"] = sum(message.level is not Level.NOTE for message in self.document.table.messages)
        self.heading.offer_pages({TITLES[name]: counts.get(name, 0) for name in names}, names.index(self.page_name))

    def _show_page(self) -> None:
        """Only the page on screen is brought up to date."""
        self.page.past = self._past
        self.page.setEnabled(
            not self.running or self.page_name not in ("map", "migration", "whole_migration", "changes")
        )
        self.page.refresh()

    def _start_showing(self) -> None:
        report = self.document.report
        if report.ssis_input and report.tables:  # the page that its users know; it has too little for the Overview
            self.go_to("profiles")
        else:
            self.go_to("overview" if len(report.tables) == 1 else "tables")
        self.document.observe(self._follow)
        self.exploration.observe(self._follow_selection)
        self._show_around(Event.RUN)
        self.page.setFocus()

    def _follow(self, event: Event) -> None:
        run = self.document.run
        if event is Event.PROGRESS and run.progress:
            self.strip.show_progress(run.progress)
            return
        if event is Event.TABLE:
            self._past = Past()
        if self._to_compare_with and run.stage is Stage.READY:
            earlier, self._to_compare_with = self._to_compare_with, None
            self.go_to("changes")
            self.pages.over_time.comparison.compare_with(earlier)
        if not self.page.follows_the_selection:
            self._show_page()
        self._show_around(event)

    def _show_around(self, event: Event) -> None:
        """Brings all but the page up to date: the heading, the status bar and the notices."""
        document = self.document
        self._stack.setVisible(document.run.stage is not Stage.FAILED)
        self.heading.refresh(self.page_name in OF_ALL_TABLES, len(self._past.serious))
        self._offer_pages()
        self.strip.refresh(bool(self._stored_title))
        if event is Event.RUN:
            self._show_file()
        self._recall_the_past()
        show_saving_problem(document, self.saving_notice, partial(self.carry_out, Command.SAVE_AS))
        self._status_told = show_status(document, self.status, self._steps, self._status_told)
        self.state_changed.emit()

    def _follow_selection(self) -> None:
        if self.page.follows_the_selection:
            self._show_page()
        self.strip.refresh(bool(self._stored_title))
        exploration = self.exploration
        doubt = str(exploration.problem or exploration.doubt)
        if doubt != self._doubt_told:
            self._doubt_told = doubt
            self.rows_notice.say(doubt, "warning", {"Try again": exploration.retry} if exploration.problem else None)

    def _recall_the_past(self) -> None:
        document = self.document
        if document.run.stage is Stage.READY and document.report.tables:
            self._recalling.start(partial(_recall, document.report, document.position), self._show_past)

    def _show_past(self, past: Past) -> None:
        if past != self._past:
            self._past = past
            self.heading.refresh(self.page_name in OF_ALL_TABLES, len(past.serious))
            self._offer_pages()
            if self.page.follows_the_selection:
                self._show_page()

    def _show_file(self) -> None:
        run = self.document.run
        if self._file_shown != (run.path, run.stage):
            self._file_shown = run.path, run.stage
            self.title_changed.emit(self._stored_title if self._stored_title and not run.path else self.document.title)
            if run.path:
                self.file_known.emit(run.path)

    def _explain_verdict(self) -> None:
        if headline := self.heading.headline:
            show_status(self.document, self.status, self._steps, None)
            if not self.status.text():
                self.status.say(
                    f"{headline.words}. {headline.reason}", actions={"Show the checks": self._steps.show_rules}
                )


def _package_in(report: Report, path: Path, task: Task) -> Package:
    return package_in(report, path)


def _recall(report: Report, position: int, task: Task) -> Past:
    return past_of(report, position)
