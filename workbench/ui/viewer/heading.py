"""The top of a profile: what it is of, its verdict, its commands and its pages."""

from collections.abc import Callable

from PySide6.QtWidgets import QComboBox, QFrame, QMenu, QTabBar

from workbench.checks.headline import Headline, headline_of
from workbench.profiles.wording import table_facts
from workbench.ui.icons import Iconed, VerdictButton
from workbench.ui.widgets import Line, column, label, named, row
from workbench.workspace.document.document import Document
from workbench.workspace.document.run_file import Stage
from workbench.workspace.history.recording import alone


class Heading(QFrame):
    def __init__(self, document: Document, show_tables: Callable[[], object], explain: Callable[[], object]) -> None:
        super().__init__()
        self.setProperty("look", "bar")
        self._document = document
        self.headline: Headline | None = None
        self.counts: dict[str, int] = {}
        self.back = named(Iconed.button("", "arrow-left", show_tables, "figure"), "All tables")
        self.back.setToolTip("All tables")
        self.title = Line(look="title")
        self.table_box = named(QComboBox(maxVisibleItems=25, minimumContentsLength=14), "Table")
        self.table_box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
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
        layout = column(top, row(self.pages, None))
        layout.setSpacing(4)
        top.setContentsMargins(9, 0, 0, 0)  # the pages' names have that much room around them
        layout.setContentsMargins(9, 12, 18, 0)
        self.setLayout(layout)

    def refresh(self, is_of_all: bool, serious_changes: int) -> None:
        """`is_of_all` says that the page is about every table of the profile."""
        document = self._document
        report, run = document.report, document.run
        plan = report.plan
        table = None if is_of_all or not report.tables else document.table
        several = len(report.tables) > 1
        if self.table_box.count() != len(report.tables):
            self.table_box.addItems([str(own.table) for own in report.tables])
        self.table_box.setCurrentIndex(document.position)
        for part in (self.back, self.table_box):
            part.setVisible(several and table is not None)
        source = plan.source.name if plan else document.stem
        title = plan.name if plan and plan.name else str(table.table) if table and not several else source
        self.title.setText(title)
        facts = [report.origin(table)] if table and not several and report.origin(table) != title else []
        facts += table_facts(report, table, run.is_running, with_method=False)
        facts += ["A look, which sets no status"] if any(own.is_look for own in run.recorded) else []
        self.facts.setText("  ·  ".join(facts))
        self.again.setVisible(plan is not None and plan.source.kind != "frame")
        self.again.setEnabled(not run.is_running)
        self.export.setEnabled(not run.is_running and any(own.results or own.outcomes for own in report.tables))
        self.more.setEnabled(not run.is_running)
        positions = range(len(report.tables)) if table is None else [document.position]
        faults = sum(
            own.is_fault and own.identity not in document.decisions.of(at).dismissed
            for at in positions
            for own in report.tables[at].findings
        )
        is_ready = run.stage is Stage.READY and bool(report.tables)
        judged = alone(report, document.position) if table and several else report
        self.headline = headline_of(judged, faults, serious_changes if table else 0) if is_ready else None
        self._show_verdict()

    def offer_pages(self, counts: dict[str, int], current: int) -> None:
        """`counts` has each page's title, and how many things there need a look."""
        bar = self.pages
        bar.blockSignals(True)
        if list(counts) != list(self.counts):
            while bar.count():
                bar.removeTab(0)
            for title in counts:
                bar.addTab(title)
        for at, count in enumerate(counts.values() if counts != self.counts else ()):
            if earlier := bar.tabButton(at, QTabBar.ButtonPosition.RightSide):
                earlier.deleteLater()
            bar.setTabButton(at, QTabBar.ButtonPosition.RightSide, label(f"{count:,}", "count") if count else None)
        self.counts = counts
        bar.setCurrentIndex(current)
        bar.blockSignals(False)

    def _show_verdict(self) -> None:
        self.verdict.setVisible(self.headline is not None)
        if self.headline:
            self.verdict.say(self.headline.tone, self.headline.words, self.headline.reason)
