"""The top of a profile: what it is of, its verdict, its commands and its pages."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox, QFrame, QMenu, QTabBar

from workbench.checks.headline import Headline, headline_of
from workbench.model.report import TableReport
from workbench.profiles.wording import table_facts
from workbench.ui.controls import keep_narrow, replace_tabs
from workbench.ui.icons import Iconed, VerdictButton
from workbench.ui.widgets import STRETCH, Line, column, label, named, row
from workbench.workspace.document.document import Document
from workbench.workspace.document.run_file import Stage


class Heading(QFrame):
    def __init__(self, document: Document, show_tables: Callable[[], object], explain: Callable[[], object]) -> None:
        super().__init__()
        self.setProperty("look", "bar")
        self._document = document
        self.headline: Headline | None = None
        self.counts: dict[str, int] = {}
        self.back = Iconed.button("All tables", "arrow-left", show_tables)
        self.title = Line(look="title")
        self.table_box = named(QComboBox(maxVisibleItems=25, minimumContentsLength=14), "Table")
        keep_narrow(self.table_box)
        self.table_box.activated.connect(document.choose_table)
        self.verdict = VerdictButton(explain)
        self.facts = Line(look="muted")
        self.again = Iconed.button("Run a&gain", "refresh", None)
        self.export = Iconed.button("E&xport", "export-variant", None, "menu")
        self.more = named(Iconed.button("", "dots-horizontal", None, "more"), "More")
        self.more.setMenu(QMenu(self.more))
        self.pages = named(QTabBar(drawBase=False, expanding=False), "Pages")
        self.pages.setProperty("look", "pages")
        top = row(
            self.back,
            self.title,
            self.table_box,
            self.verdict,
            self.facts,
            self.again,
            self.export,
            self.more,
            grow=self.facts,
        )
        layout = column(top, row(self.pages, STRETCH))
        layout.setSpacing(4)
        top.setContentsMargins(9, 0, 0, 0)  # the pages' names have that much room around them
        layout.setContentsMargins(9, 12, 18, 0)
        self.setLayout(layout)

    def refresh(self, is_of_all: bool, serious_changes: int) -> None:
        """`is_of_all` says that the page is about every table of the profile."""
        document = self._document
        report = document.report
        run = document.run
        plan = report.plan
        table = None if is_of_all or not report.tables else document.table
        several = len(report.tables) > 1
        if self.table_box.count() != len(report.tables):
            self.table_box.addItems([str(profiled.table) for profiled in report.tables])
        self.table_box.setCurrentIndex(document.position)
        for part in (self.back, self.table_box):
            part.setVisible(several and table is not None)
        self._show_subject(table)
        self.again.setVisible(not plan.source.is_frame if plan else bool(report.ssis_input))
        self.again.setEnabled(not run.is_running)
        self.export.setEnabled(
            not run.is_running and any(profiled.results or profiled.outcomes for profiled in report.tables)
        )
        self.more.setEnabled(not run.is_running)
        positions = range(len(report.tables)) if table is None else [document.position]
        faults = sum(
            finding.is_fault and finding.identity not in document.decisions.of(at).dismissed
            for at in positions
            for finding in report.tables[at].findings
        )
        is_ready = run.stage is Stage.READY and bool(report.tables)
        judged = report.alone(document.position) if table and several else report
        self.headline = headline_of(judged, faults, serious_changes if table else 0) if is_ready else None
        self._show_verdict()

    def _show_subject(self, table: TableReport | None) -> None:
        """Shows the title and the facts of this table, or with None those of the whole profile."""
        report = self._document.report
        run = self._document.run
        only_table = table if len(report.tables) == 1 else None
        if report.plan and report.plan.name:
            title = report.plan.name
        elif only_table:
            title = str(only_table.table)
        else:
            title = report.plan.source.name if report.plan else self._document.stem
        self.title.setText(title)
        facts = [report.origin(only_table)] if only_table and report.origin(only_table) != title else []
        facts += table_facts(report, table, run.is_running, with_method=False)
        if any(recorded.is_look for recorded in run.recorded):
            facts.append("A look, which sets no status")
        self.facts.setText("  ·  ".join(facts))

    def offer_pages(self, counts: dict[str, int], current: int) -> None:
        """`counts` has each page's title, and how many things there need a look."""
        bar = self.pages
        with QSignalBlocker(bar):
            if list(counts) != list(self.counts):
                replace_tabs(bar, counts)
            for at, count in enumerate(counts.values() if counts != self.counts else ()):
                if earlier := bar.tabButton(at, QTabBar.ButtonPosition.RightSide):
                    earlier.deleteLater()
                bar.setTabButton(at, QTabBar.ButtonPosition.RightSide, label(f"{count:,}", "count") if count else None)
            self.counts = counts
            bar.setCurrentIndex(current)

    def _show_verdict(self) -> None:
        self.verdict.setVisible(self.headline is not None)
        if self.headline:
            self.verdict.say(self.headline.tone, self.headline.words, self.headline.reason)
