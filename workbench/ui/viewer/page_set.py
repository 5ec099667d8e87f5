"""A viewer's pages, each built when it is first shown, and the ways from one to another."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from workbench.changes.change import Change
from workbench.model.conditions import Condition, Link
from workbench.model.report import Relationship
from workbench.model.rules import Rule
from workbench.structure.relate import orphans_of
from workbench.ui.charting import open_chart
from workbench.ui.cleaning.copy_dialog import CopyDialog
from workbench.ui.database.changes_page import AllChangesPage
from workbench.ui.database.checks_page import AllChecksPage
from workbench.ui.database.tables_page import TablesPage
from workbench.ui.dictionary.page import DictionaryPage
from workbench.ui.exploring.actions import Actions
from workbench.ui.exploring.checks_page import ChecksPage
from workbench.ui.exploring.data_page import DataPage
from workbench.ui.exploring.filter_dialog import FilterDialog
from workbench.ui.exploring.overview_page import OverviewPage
from workbench.ui.exploring.page import Page
from workbench.ui.history.pages import HistoryPages
from workbench.ui.map.page import MapPage
from workbench.ui.migration.all_tables import WholeMigrationTab
from workbench.ui.migration.one_table import MigrationTab
from workbench.ui.quality.rule_commands import RuleCommands
from workbench.ui.viewer.exports import Exports
from workbench.ui.viewer.pages import AboutPage, ChangesPage, Framed, ProfilesPage
from workbench.ui.widgets import Notice
from workbench.workspace.document.run_file import RunOrder
from workbench.workspace.exploring.exploration import Exploration
from workbench.workspace.exploring.selection import Chip, Selection

OF_ALL_TABLES = ("tables", "all_checks", "dictionary", "map", "all_changes", "whole_migration")
OF_A_TABLE = ("overview", "data", "checks", "changes", "profiles", "about")
TITLES = {name: name.split("_")[-1].title() for name in (*OF_ALL_TABLES, *OF_A_TABLE, "migration")}


class PageSet(QObject):
    stored_run_opened = Signal(object)
    reading_changed = Signal(object)
    file_requested = Signal(object)
    reconciling_requested = Signal(object)

    def __init__(
        self,
        viewer: QWidget,
        exploration: Exploration,
        exports: Exports,
        notice: Notice,
        go_to: Callable[[str], object],
        run: Callable[[RunOrder], object],
    ) -> None:
        super().__init__(viewer)
        self._viewer = viewer
        self._exploration = exploration
        self._document = exploration.document
        self._exports = exports
        self._notice = notice
        self._go_to = go_to
        self.rules = RuleCommands(viewer, self._document, notice, self._show_rule)
        self.actions = Actions(
            exploration,
            notice,
            pick=self._pick,
            show_rows=self._show_rows,
            show_check=self._show_check,
            show_page=go_to,
            make_rule=self._make_rule,
            filter_by=self._filter_by,
            profile_rows=lambda: self._document.order_look(exploration.selection.condition, run),
            chart=self.chart,
            save_copy=self.save_copy,
        )
        exports.chart_wanted.connect(lambda: self.chart(None))

    def __getitem__(self, name: str) -> Page:
        page: Page = getattr(self, name)
        return page

    def names(self, current: str) -> list[str]:
        """Names the pages to offer beside the current one. A page that cannot apply is left out."""
        report = self._document.report
        if current in OF_ALL_TABLES or not report.tables:
            if len(report.tables) < 2:
                return ["tables"]
            return list(OF_ALL_TABLES) if report.plan else ["tables", "dictionary", "whole_migration"]
        table = self._document.table
        has_checks = report.plan is not None or bool(table.outcomes)
        applies = {"data": self._document.has_source, "checks": has_checks, "migration": current == "migration"}
        return [name for name in (*OF_A_TABLE, "migration") if applies.get(name, True) or name == current == "checks"]

    @cached_property
    def overview(self) -> OverviewPage:
        return OverviewPage(self.actions, self._show_change)

    @cached_property
    def data(self) -> DataPage:
        return DataPage(self.actions)

    @cached_property
    def checks(self) -> ChecksPage:
        return ChecksPage(self.actions, self.rules, partial(self._exports.defects, None))

    @cached_property
    def over_time(self) -> HistoryPages:
        pages = HistoryPages(self._viewer, self.actions)
        pages.run_opened.connect(self.stored_run_opened)
        pages.export_requested.connect(self._exports.picture)
        return pages

    @cached_property
    def changes(self) -> ChangesPage:
        return ChangesPage(self.over_time)

    @cached_property
    def profiles(self) -> ProfilesPage:
        page = ProfilesPage(self.actions, self.show_link)
        page.panes.details.export_requested.connect(self._exports.chart)
        page.panes.details.dialog_requested.connect(self.chart)
        return page

    @cached_property
    def about(self) -> AboutPage:
        page = AboutPage(self._document, lambda: self.over_time)
        page.reading.reading_changed.connect(self.reading_changed)
        return page

    @cached_property
    def tables(self) -> TablesPage:
        return TablesPage(self._document, self._open_table)

    @cached_property
    def all_checks(self) -> AllChecksPage:
        return AllChecksPage(self.actions, self.rules)

    @cached_property
    def all_changes(self) -> AllChangesPage:
        page = AllChangesPage(self.actions)
        page.pane.export_requested.connect(self._exports.picture)
        return page

    @cached_property
    def dictionary(self) -> DictionaryPage:
        return DictionaryPage(self._document, self.open_column)

    @cached_property
    def map(self) -> MapPage:
        page = MapPage(self._document, self._notice)
        page.export_requested.connect(self._exports.picture)
        page.orphans_requested.connect(self._show_orphans)
        page.table_opened.connect(self._open_table)
        return page

    @cached_property
    def fitting(self) -> MigrationTab:
        tab = MigrationTab(self._document, self._exports)
        tab.details.rows_requested.connect(self.show_link)
        return tab

    @cached_property
    def migration(self) -> Framed:
        return Framed(self.fitting, self.fitting.refresh)

    @cached_property
    def fitting_all(self) -> WholeMigrationTab:
        tab = WholeMigrationTab(self._document, self._exports)
        tab.rows_requested.connect(self.show_link)
        tab.reconciling_requested.connect(self.reconciling_requested)
        return tab

    @cached_property
    def whole_migration(self) -> Framed:
        return Framed(self.fitting_all, self.fitting_all.refresh)

    def _open_table(self, position: int) -> None:
        self._document.choose_table(position)
        self._go_to("overview")
        self.overview.setFocus()

    def open_column(self, position: int, name: str, rows: Condition | None = None) -> None:
        """Shows a column in the Overview. With `rows`, it goes on to those rows if the source can be read."""
        self._open_table(position)
        self.overview.reveal(name)
        if rows and self._exploration.is_possible:
            self.show_link(Link(rows))

    def show_usage(self) -> None:
        self._go_to("about")
        self.about.offer_usage()
        self.about.show_part(self.over_time.usage)

    def _can_read_rows(self) -> bool:
        plan = self._document.report.plan
        if self._document.run.is_running:
            self._notice.say("The rows can be filtered when the run is done.")
        elif not self._exploration.is_possible:
            is_redacted = plan and plan.redacted
            cause = "Hiding values took rules, filters or queries out of" if is_redacted else "No source is recorded in"
            self._notice.say(f"{cause} this profile, so its rows cannot be read. Profile the table anew.")
        return self._exploration.is_possible

    def _pick(self, chip: Chip, widens: bool) -> None:
        if self._can_read_rows():
            self._exploration.pick(chip, widens)

    def _show_rows(self, chip: Chip) -> None:
        """Shows the chip's rows on the Data page, in place of whatever was selected before."""
        if self._can_read_rows():
            self._exploration.select(Selection((chip,)))
            self._go_to("data")
            self.data.setFocus()

    def show_link(self, link: Link | None) -> None:
        if link is None:
            self._notice.say("This line does not stand for a set of rows.")
        else:
            self._show_rows(Chip.of(link))

    def _show_orphans(self, key: Relationship) -> None:
        report = self._document.report
        self._document.choose_table([table.table for table in report.tables].index(key.child))
        doubt = "The source has changed, or the database ignores case, accents or spaces here" if key.declared else ""
        is_whole = not report.is_filtered and not self._document.table.sampled
        self._show_rows(
            replace(Chip.of(orphans_of(key)), doubt=doubt if is_whole else "These are only the profiled rows")
        )

    def _show_check(self, key: str) -> None:
        self._go_to("checks")
        self.checks.refresh(key)
        self.checks.setFocus()

    def _show_change(self, change: Change) -> None:
        self.over_time.comparison.show_usual_change(change)
        self.changes.show_part(self.over_time.comparison)
        self._go_to("changes")
        self.over_time.comparison.setFocus()

    def _make_rule(self, rule: Rule | None) -> None:
        if self._can_read_rows():
            self.rules.add(rule)

    def _show_rule(self, rule: Rule) -> None:
        self._show_check(next((f"rule {stored.id}" for stored in self._document.decided.rules if stored == rule), ""))

    def _filter_by(self, name: str) -> None:
        if self._can_read_rows():
            dialog = FilterDialog(self._viewer, self._document, name)
            dialog.accepted.connect(lambda: self._exploration.pick(dialog.chip()))
            dialog.open()

    def save_copy(self) -> None:
        if self._can_read_rows():
            dialog = CopyDialog(self._viewer, self._exploration)
            dialog.profile_requested.connect(self.file_requested)
            dialog.open()

    def chart(self, name: str | None) -> None:
        """Charts a column of the selected rows. Without a name, it charts the null share of every column."""
        selection = self._exploration.selection
        open_chart(self._viewer, self._document, name, selection.condition if selection else None, selection.words)
