"""Opening files, runs and sources in tabs."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from workbench.model.history import Run
from workbench.model.reach import Reach
from workbench.model.report import Report
from workbench.model.selection import Source
from workbench.ui import dialogs
from workbench.ui.loading import Loader
from workbench.ui.tab import Tab
from workbench.ui.widgets import Notice
from workbench.ui.window_tabs import WindowTabs
from workbench.workspace.kept_tabs import KeptTab
from workbench.workspace.navigator.entries import Entry
from workbench.workspace.tasks import Task, Tasks

if TYPE_CHECKING:
    from workbench.ui.viewer.viewer import Viewer
    from workbench.ui.wizard.wizard import Wizard
    from workbench.workspace.document.run_file import RunOrder
    from workbench.workspace.packages import Package
    from workbench.workspace.reconciling.sides import Profiled


class Opener(QObject):
    file_known = Signal(object)

    def __init__(self, tabs: WindowTabs, tasks: Tasks, loader: Loader, notice: Notice) -> None:
        super().__init__(tabs)
        self._tabs = tabs
        self._tasks = tasks
        self._loader = loader
        self._notice = notice
        self._viewers: dict[Tab, Viewer] = {}
        self._stored: dict[Tab, KeptTab] = {}  # for the tabs that show the catalog's copy of a run
        tabs.removed.connect(self._forget)

    def _when_loaded(self, action: Callable[[], object]) -> None:
        self._notice.hide()
        self._loader.when_loaded(action)

    # Wizards

    def new_profile(self) -> None:
        self._when_loaded(self._add_wizard)

    def try_sample(self) -> None:
        """Profiles the whole shop, and shows its first table, the customers, which has the most to find."""

        def order(task: Task) -> "RunOrder":
            from workbench.workspace.sample import sample_order

            return sample_order()

        def show(order: "RunOrder") -> None:
            viewer = self._add_viewer()
            viewer.run(order)
            viewer.go_to("overview")

        self._when_loaded(lambda: self._tasks.start(self, order, show, self._notice.show_error))

    def profile_entry(self, entry: Entry) -> None:
        """Asks for consent first, since the wizard connects at once and the source may be from someone else's file."""
        from workbench.ui.viewer.consent import agrees_to

        if entry.source and agrees_to(self._tabs.window(), Reach.of([entry.source], ())):
            wizard = self._add_wizard()
            sheets = (child.table for child in entry.children if child.table and entry.source.is_files)
            if table := entry.table or next(sheets, None):
                wizard.draft.ticked = [table]
            wizard.start_at(entry.source)

    def _add_wizard(self, repeated: Path | None = None) -> "Wizard":
        """Its result is compared with the `repeated` profile, which no history would connect it with."""
        from workbench.ui.wizard.wizard import Wizard

        wizard = Wizard(self._tasks)
        wizard.run_requested.connect(partial(self._run_from, wizard, repeated))
        wizard.cancelled.connect(partial(self._tabs.remove, wizard))
        self._tabs.add(wizard, "New profile")
        return wizard

    def _run_from(self, wizard: Tab, repeated: Path | None, order: "RunOrder") -> None:
        self._add_viewer().run(order, repeated)
        self._tabs.remove(wizard)

    def new_reconciliation(self, profiled: "Profiled | None" = None) -> None:
        def add() -> None:
            from workbench.ui.reconciling.reconcile_tab import ReconcileTab

            tab = ReconcileTab(self._tasks)
            self._tabs.add(tab, "Reconcile")
            if profiled:
                tab.start_from(profiled)

        self._when_loaded(add)

    # Files

    def choose_file(self) -> None:
        if path := dialogs.data_or_profile_to_open(self._tabs.window()):
            self.open_path(path)

    def open_path(self, path: Path) -> None:
        """A profile opens in the viewer, anything else in the wizard."""
        path = path.absolute()

        def look(task: Task) -> "Report | Source | Package":
            from workbench.sources import source_at
            from workbench.workspace import packages, profile_files

            if packages.is_package(path):
                return packages.open_package(path)
            if not profile_files.looks_like_profile(path):
                return source_at(str(path))
            return profile_files.open_report(path)

        def show(content: "Report | Source | Package") -> None:
            self._notice.hide()
            if isinstance(content, Source):
                self._add_wizard().start_at(content)
            elif not isinstance(content, Report):
                self._add_wizard().open_package(content)
            elif viewer := self._showing(content, path):
                self._tabs.setCurrentWidget(viewer)
            else:
                self._add_viewer().show_report(content, path)

        self._when_loaded(lambda: self._tasks.start(self, look, show, self._notice.show_error))
        self._notice.say(f"Opening {path.name}…")

    # Runs

    def run(self, order: "RunOrder") -> None:
        self._add_viewer().run(order)

    def open_entry(self, entry: Entry, then: Callable[["Viewer"], object] | None = None) -> None:
        """Opens the entry's latest run.

        If the navigator shows the verdict of another run, it opens at the Changes page, which shows both.
        """
        if not (run := entry.latest_run):
            return
        if entry.data_set:
            self._open_run(run, "overview" if entry.data_set.standing.id == run.id else "changes", then)
        else:
            self._open_run(run, with_other_tables=True)

    def run_entry_again(self, entry: Entry) -> None:
        self.open_entry(entry, lambda viewer: viewer.request_run())

    def _open_run(
        self,
        run: Run,
        page: str = "",
        then: Callable[["Viewer"], object] | None = None,
        with_other_tables: bool = False,
    ) -> None:
        """Opens the run at this page, unless a tab shows it already. That tab then stays on its own page."""
        from workbench.changes.timeline import run_title
        from workbench.workspace.history.timeline import report_to_show

        def show(loaded: tuple[Report, Path | None]) -> None:
            report, path = loaded
            if not (viewer := self._showing(report, path, run.id) or self._turned_to(report)):
                viewer = self.show_kept(KeptTab(run_title(run), str(path or ""), run.id, report.run_id), report)
                if page:
                    viewer.go_to_place({"page": page})
            self._tabs.setCurrentWidget(viewer)
            if then:
                then(viewer)

        self._notice.hide()
        self._tasks.start(self, lambda _: report_to_show(run, with_other_tables), show, self._notice.show_error)

    def open_table_of(self, run: int, then: Callable[["Viewer", int], object]) -> None:
        """Opens a stored run's table, among the other tables that were profiled with it if their file is still there.

        `then` gets the viewer and the table's position.
        """
        from workbench.changes.timeline import run_title
        from workbench.workspace.history.timeline import report_to_show, run_with_id, stored_report

        of_several_tables = [viewer for viewer in self._viewers.values() if len(viewer.document.report.tables) > 1]
        shown = {viewer.document.report.run_id: viewer for viewer in of_several_tables}
        run_ids = set(shown) - {""}

        def read(task: Task) -> tuple[Run, Report, tuple[Report, Path | None] | None]:
            record = run_with_id(run)
            stored = stored_report(run)
            return record, stored, None if stored.run_id in run_ids else report_to_show(record, with_other_tables=True)

        def show(read: tuple[Run, Report, tuple[Report, Path | None] | None]) -> None:
            record, stored, to_show = read
            viewer = shown.get(stored.run_id)
            if to_show or viewer not in self._viewers:
                report, path = to_show or (stored, None)
                viewer = self.show_kept(KeptTab(run_title(record), str(path or ""), run, report.run_id), report)
            assert viewer is not None
            self._notice.hide()
            self._tabs.setCurrentWidget(viewer)
            then(viewer, [profiled.table for profiled in viewer.document.report.tables].index(stored.tables[0].table))

        self._notice.say("Opening the profile…")
        self._tasks.start(self, read, show, self._notice.show_error)

    # Viewers

    def report_in(self, tab: Tab | None) -> Report | None:
        return self._viewers[tab].document.report if tab in self._viewers else None

    def kept(self, tab: Tab) -> KeptTab | None:
        """Describes the tab for the next start. A tab that cannot be opened again, such as a wizard, gives None."""
        kept = KeptTab(tab.path.name, str(tab.path)) if tab.path else self._stored.get(tab)
        return kept and replace(kept, place=tab.place(), in_front=tab is self._tabs.front)

    def show_kept(self, kept: KeptTab, report: Report, behind_at: int | None = None) -> "Viewer":
        path = Path(kept.path) if kept.path else None
        if viewer := self._showing(report, path, kept.run):
            return viewer
        viewer = self._add_viewer(behind_at)
        if not path:
            self._stored[viewer] = kept
        viewer.show_report(report, path, "" if path else kept.title)
        if kept.place:
            viewer.go_to_place(kept.place)
        return viewer

    def _showing(self, report: Report, path: Path | None, run: int = 0) -> "Viewer | None":
        """Finds the tab that shows this report. Its path is not enough, since a file may now hold a newer run."""
        for tab in reversed(self._tabs.all()):
            is_same_place = tab.path == path if path else tab in self._stored and self._stored[tab].run == run
            if is_same_place and (shown := self.report_in(tab)) and shown.run_id == report.run_id:
                return self._viewers[tab]
        return None

    def _turned_to(self, report: Report) -> "Viewer | None":
        """Finds a tab that has this report's one table among others, and turns it to that table."""
        for viewer in self._viewers.values():
            shown = viewer.document.report
            names = [profiled.table for profiled in shown.tables]
            if report.run_id and shown.run_id == report.run_id and len(report.tables) == 1 < len(names):
                viewer.go_to_place({"table": str(names.index(report.tables[0].table)), "page": "overview"})
                return viewer
        return None

    def _add_viewer(self, behind_at: int | None = None) -> "Viewer":
        from workbench.ui.viewer.viewer import Viewer

        viewer = Viewer(self._tasks)
        viewer.run_requested.connect(self.run)
        viewer.edit_requested.connect(lambda plan: self._add_wizard().edit(plan))
        viewer.package_requested.connect(lambda package: self._add_wizard(viewer.path).open_package(package))
        viewer.pages.file_requested.connect(self.open_path)
        viewer.reconciling_requested.connect(self.new_reconciliation)
        viewer.file_known.connect(self.file_known)
        viewer.stored_run_opened.connect(lambda run: self._open_run(run, "overview"))
        self._viewers[viewer] = viewer
        self._tabs.add(viewer, "Profile", behind_at)
        return viewer

    def _forget(self, tab: Tab) -> None:
        self._viewers.pop(tab, None)
        self._stored.pop(tab, None)
