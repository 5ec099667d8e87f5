"""Joins the navigator's search box to its results, and those to the tabs."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from workbench.model.conditions import Condition
from workbench.model.search import Hit, Matched
from workbench.model.selection import Source
from workbench.ui.navigator.panel import Navigator
from workbench.ui.opener import Opener
from workbench.ui.search.results import SearchResults
from workbench.ui.window_tabs import WindowTabs
from workbench.workspace.tasks import Tasks

if TYPE_CHECKING:
    from workbench.workspace.holders import Holder


class Searching(QObject):
    def __init__(self, page: QWidget, navigator: Navigator, tabs: WindowTabs, opener: Opener, tasks: Tasks) -> None:
        super().__init__(page)
        self._navigator = navigator
        self._tabs = tabs
        self._opener = opener
        self._tasks = tasks
        self.results = SearchResults(page, tasks)
        self.results.hit_wanted.connect(self._open_hit)
        self.results.holders_wanted.connect(self._ask_source)
        self.results.dismissed.connect(navigator.search.clear)
        self.results.dismissed.connect(navigator.left)
        navigator.search.textChanged.connect(self.show_results)
        navigator.first_result_wanted.connect(self.results.open_first)
        navigator.results_wanted.connect(self.results.go_to_first)
        tabs.currentChanged.connect(self.results.hide)

    def show_results(self) -> None:
        """The source of the profile in front is the one that is proposed for asking."""
        report = self._opener.report_in(self._tabs.front)
        in_front = [report.plan.source] if report and report.plan and not report.plan.source.is_frame else []
        sources: dict[str, Source] = {}
        for source in (*in_front, *self._navigator.sources()):
            sources.setdefault(source.location, source)
        self.results.offer_sources(list(sources.values()))
        self.results.search(self._navigator.search.text())

    def _open_hit(self, hit: Hit) -> None:
        from workbench.conditions import holding

        self._open(hit.run, hit.column, holding([hit.column], [hit.text]) if hit.matched is Matched.VALUE else None)

    def _open_holder(self, holder: "Holder") -> None:
        if holder.run:
            self._open(holder.run, holder.test.column, holder.test)

    def _open(self, run: int, column: str, rows: Condition | None) -> None:
        self.results.hide()
        self._opener.open_table_of(run, lambda viewer, position: viewer.pages.open_column(position, column, rows))

    def _ask_source(self, source: Source, value: str) -> None:
        from workbench.ui.search.holders_tab import HoldersTab

        self.results.hide()
        tab = HoldersTab(self._tasks, source, value)
        tab.profile_wanted.connect(self._open_holder)
        self._tabs.add(tab, f"Where is {value}?")
        tab.start()
