"""The window: a start page, and a tab for each wizard and each profile."""

import warnings
from collections.abc import Callable
from functools import partial
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QActionGroup, QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import (
    QApplication,
    QMainWindow,
    QMenu,
    QMessageBox,
    QStackedWidget,
    QTabBar,
    QTabWidget,
    QWidget,
)

from workbench.catalog import notices
from workbench.model.history import DataSet, Run
from workbench.model.report import Report
from workbench.model.selection import Source
from workbench.model.views import Grid
from workbench.ui import dialogs
from workbench.ui.floating import Floating
from workbench.ui.start_page import StartPage
from workbench.ui.tab import Command, Tab
from workbench.ui.task_pump import tasks_for
from workbench.ui.theme import THEMES, apply_theme
from workbench.ui.trouble import LogDialog
from workbench.ui.widgets import Notice, confirm, literal, size_within_screen
from workbench.workspace.tasks import Latest, Task

if TYPE_CHECKING:
    from workbench.ui.viewer.viewer import Viewer
    from workbench.ui.wizard.wizard import Wizard
    from workbench.workspace.document.run_file import RunOrder

TITLE = "Data Profiling Workbench"
# Only modules without Qt load in the background: PySide crashes if a worker sets up its classes beside the window.
_LATER_IMPORTS = ("sqlalchemy", "sqlglot")
_LATER_WIDGETS = ("workbench.ui.wizard.wizard", "pyqtgraph", "workbench.ui.viewer.viewer")
_SLOW_IMPORTS = ("workbench.workspace.run", "workbench.workspace.profile_files")


class MainWindow(QMainWindow):
    settings_trouble = Signal(str)  # from any thread

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle(TITLE)
        self.setAcceptDrops(True)
        self.tasks = tasks_for(self)
        self._listing = Latest(self.tasks, self)
        self._tabs_closing: set[Tab] = set()  # once their runs have stopped
        self.notice = Notice(closable=True)
        self.settings_notice = Notice(closable=True)
        self.settings_trouble.connect(self._tell_about_settings, Qt.ConnectionType.QueuedConnection)
        notices.tell_with(self.settings_trouble.emit)
        self.destroyed.connect(lambda: notices.tell_with(warnings.warn))
        self.start_page = StartPage(self.new_profile, self.choose_profile, self.try_sample)
        self.start_page.recent_opened.connect(self.open_path)
        self.start_page.data_set_opened.connect(self._open_data_set)
        self.start_page.add_requested.connect(partial(self._when_loaded, self._add_to_history))
        self.tabs = QTabWidget(tabsClosable=True, documentMode=True)
        self.tabs.tabBar().setDrawBase(False)
        self.tabs.addTab(self.start_page, "Start")
        for side in QTabBar.ButtonPosition:
            self.tabs.tabBar().setTabButton(0, side, None)
        self.tabs.tabCloseRequested.connect(self.close_tab)
        self.tabs.currentChanged.connect(self._tab_changed)
        self.setCentralWidget(self.tabs)
        Floating(self.tabs, self.settings_notice, self.notice)
        self._status_bars = QStackedWidget()
        self._status_bars.addWidget(QWidget())
        self.statusBar().addPermanentWidget(self._status_bars, 1)
        self._theme = str(dialogs.settings().value("theme", THEMES[0]))
        self._closing = False
        self._build_menus()
        self._apply_theme()
        QApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)
        size_within_screen(self, 1280, 720)
        if isinstance(geometry := dialogs.settings().value("geometry"), QByteArray):
            self.restoreGeometry(geometry)
        self._remember(None)
        self._tab_changed()
        QTimer.singleShot(0, self, lambda: self._when_loaded(self._load_the_rest))

    def _build_menus(self) -> None:
        def add(menu: QMenu, text: str, action: Callable[[], object], keys: str = "") -> QAction:
            item = menu.addAction(text)
            item.setShortcut(QKeySequence(keys))
            item.triggered.connect(lambda: action())
            return item

        menu = self.menuBar().addMenu("&File")
        add(menu, "&New profile", self.new_profile, "Ctrl+N")
        add(menu, "&Open results…", self.choose_profile, "Ctrl+O")
        self._recent_menu = menu.addMenu("Open &recent")
        add(menu, "Try sample &data", self.try_sample)
        menu.addSeparator()
        self._commands = {
            Command.SAVE: add(menu, "&Save", partial(self._carry_out, Command.SAVE), "Ctrl+S"),
            Command.SAVE_AS: add(menu, "Save &as…", partial(self._carry_out, Command.SAVE_AS), "Ctrl+Shift+S"),
        }
        self._close = add(menu, "&Close tab", lambda: self.close_tab(self.tabs.currentIndex()), "Ctrl+W")
        add(menu, "&Quit", self.close, "Ctrl+Q")
        menu = self.menuBar().addMenu("&Edit")
        self._commands[Command.UNDO] = add(menu, "&Undo", partial(self._carry_out, Command.UNDO), "Ctrl+Z")
        self._commands[Command.REDO] = add(menu, "&Redo", partial(self._carry_out, Command.REDO), "Ctrl+Shift+Z")
        menu = self.menuBar().addMenu("&View")
        themes = QActionGroup(self)
        for theme in THEMES:
            item = themes.addAction(add(menu, f"&{theme} colours", partial(self.choose_theme, theme)))
            item.setCheckable(True)
            item.setChecked(theme == self._theme)
        menu = self.menuBar().addMenu("&Help")
        add(menu, "Show the &log", lambda: LogDialog(self).open())
        add(menu, "&About", self._about)

    def _tell_about_settings(self, text: str) -> None:
        self.settings_notice.say(f"{self.settings_notice.text()} {text}".strip(), "warning")

    def _carry_out(self, command: Command) -> None:
        if isinstance(tab := self.tabs.currentWidget(), Tab):
            tab.carry_out(command)

    def _offer_commands(self) -> None:
        offered = tab.commands() if isinstance(tab := self.tabs.currentWidget(), Tab) else {}
        for command, item in self._commands.items():
            item.setEnabled(command in offered)
        for command, verb in ((Command.UNDO, "&Undo"), (Command.REDO, "&Redo")):
            self._commands[command].setText(f"{verb} {offered.get(command, '')}".strip())
        self._close.setEnabled(self.tabs.currentIndex() > 0)

    def _tab_changed(self) -> None:
        self._offer_commands()
        own = tab.status_bar() if isinstance(tab := self.tabs.currentWidget(), Tab) else None
        self._status_bars.setCurrentIndex(self._status_bars.addWidget(own) if own else 0)
        if isinstance(tab := self.tabs.currentWidget(), Tab):
            tab.revisited()
        else:
            QTimer.singleShot(0, self, self._list_data_sets)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():  # a command may have run meanwhile
            self._tab_changed()

    def _list_data_sets(self) -> None:
        def work(task: Task) -> tuple[list[DataSet], Grid]:
            from workbench.workspace.history.timeline import all_data_sets

            return all_data_sets()

        self._listing.start(work, lambda found: self.start_page.show_data_sets(*found), self.notice.show_error)

    def _add_to_history(self) -> None:
        from workbench.ui.history.history_tab import add_to_history

        add_to_history(self, self.tasks, "", self._list_data_sets, self.notice)

    def _open_data_set(self, data_set: DataSet) -> None:
        self._open_run(True, data_set.last_profiled or data_set.last)

    def _open_run(self, at_history: bool, run: Run) -> None:
        from workbench.changes.timeline import run_title
        from workbench.ui.viewer.viewer import Viewer
        from workbench.workspace.history.timeline import report_to_show

        def show(found: tuple[Report, Path | None]) -> None:
            report, path = found
            viewer = self._tab_showing(path)
            if not isinstance(viewer, Viewer) or viewer.document.report.run_id != report.run_id:
                viewer = self._add_viewer()
                viewer.show_report(report, path, run_title(run))
            self.tabs.setCurrentWidget(viewer)
            viewer.go_to_place({"page": "changes" if at_history else "overview"})

        self.tasks.start(self, lambda _: report_to_show(run), show, self.notice.show_error)

    def _tab_showing(self, path: Path | None) -> Tab | None:
        return next((tab for tab in reversed(self._open_tabs()) if path and tab.path == path), None)

    def choose_theme(self, theme: str) -> None:
        self._theme = theme
        dialogs.settings().setValue("theme", theme)
        self._apply_theme()

    def _apply_theme(self) -> None:
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        apply_theme(app, self._theme)

    def _about(self) -> None:
        text = (
            f"{TITLE} {version('data-profiling-workbench')}\n\nExact data profiling on your own machine. MIT licence."
        )
        QMessageBox.about(self, TITLE, text)

    def _when_loaded(self, action: Callable[[], object]) -> None:
        """The window opens before the heavy libraries are imported; they load in the background."""

        def load(task: Task) -> None:
            for module in _SLOW_IMPORTS:
                import_module(module)

        self.notice.hide()
        self.tasks.start(self, load, lambda _: action(), self.notice.show_error)

    def _load_the_rest(self) -> None:
        def load_widgets(_: object) -> None:
            for module in _LATER_WIDGETS:  # one at a time, so that clicks are answered in between
                QTimer.singleShot(0, self, partial(import_module, module))

        self.tasks.start(self, lambda task: list(map(import_module, _LATER_IMPORTS)), load_widgets)

    def new_profile(self) -> None:
        self._when_loaded(self._add_wizard)

    def try_sample(self) -> None:
        from workbench.workspace.sample import FIRST_TABLE, sample_source

        def show(source: Source) -> None:
            self._when_loaded(lambda: self._add_wizard().start_at(source, FIRST_TABLE))

        self.tasks.start(self, lambda task: sample_source(), show, self.notice.show_error)

    def choose_profile(self) -> None:
        if path := dialogs.file_to_open(self, "Open results", dialogs.PROFILES):
            self.open_path(path)

    def open_path(self, path: Path) -> None:
        """A profile opens in the viewer, anything else in the wizard."""
        path = path.absolute()

        def look(task: Task) -> Report | Source:
            from workbench.sources import source_at
            from workbench.workspace import profile_files

            if not profile_files.looks_like_profile(path):
                return source_at(str(path))
            return profile_files.open_report(path)

        def show(found: Report | Source) -> None:
            self.notice.hide()
            if isinstance(found, Report):
                self._show_profile(found, path)
            else:
                self._add_wizard().start_at(found)

        self._when_loaded(lambda: self.tasks.start(self, look, show, self.notice.show_error))
        self.notice.say(f"Opening {path.name}…")

    def _show_profile(self, report: Report, path: Path) -> None:
        """The file may hold a newer run than the tab that was opened from it."""
        from workbench.ui.viewer.viewer import Viewer

        viewer = self._tab_showing(path)
        if isinstance(viewer, Viewer) and viewer.document.report.run_id == report.run_id:
            self.tabs.setCurrentWidget(viewer)
        else:
            self._add_viewer().show_report(report, path)

    def _add_wizard(self) -> "Wizard":
        from workbench.ui.wizard.wizard import Wizard

        wizard = Wizard(self.tasks)
        wizard.run_requested.connect(partial(self._run_from, wizard))
        wizard.cancelled.connect(partial(self._remove, wizard))
        self._add(wizard, "New profile")
        return wizard

    def _add_viewer(self) -> "Viewer":
        from workbench.ui.viewer.viewer import Viewer

        viewer = Viewer(self.tasks)
        viewer.run_requested.connect(self._run)
        viewer.edit_requested.connect(lambda plan: self._add_wizard().edit(plan))
        viewer.file_known.connect(self._remember)
        viewer.stored_run_opened.connect(partial(self._open_run, False))
        self._add(viewer, "Profile")
        return viewer

    def _add(self, tab: Tab, title: str) -> None:
        tab.title_changed.connect(partial(self._retitle, tab))
        tab.state_changed.connect(partial(self._state_changed, tab))
        self.tabs.setCurrentIndex(self.tabs.addTab(tab, title))
        tab.opened()

    def _retitle(self, tab: Tab, title: str) -> None:
        self.tabs.setTabText(self.tabs.indexOf(tab), literal(title if len(title) <= 40 else title[:39] + "…"))

    def _run(self, order: "RunOrder") -> None:
        self._add_viewer().run(order)

    def _run_from(self, wizard: Tab, order: "RunOrder") -> None:
        self._run(order)
        self._remove(wizard)

    def _remember(self, path: Path | None) -> None:
        def store(task: Task) -> list[Path]:
            from workbench.catalog import library

            if path:
                library.add_recent_profile(path)
            return library.recent_profiles()

        self.tasks.start(self, store, self._show_recent)

    def _show_recent(self, paths: list[Path]) -> None:
        self.start_page.show_recent(paths)
        self._recent_menu.clear()
        self._recent_menu.setEnabled(bool(paths))
        for path in paths:
            self._recent_menu.addAction(literal(path.name), partial(self.open_path, path))

    def _open_tabs(self) -> list[Tab]:
        return [tab for index in range(self.tabs.count()) if isinstance(tab := self.tabs.widget(index), Tab)]

    def close_tab(self, index: int) -> None:
        if isinstance(tab := self.tabs.widget(index), Tab) and self._may_close([tab]):
            if tab.running:
                self._tabs_closing.add(tab)
                tab.cancel()
            else:
                self._remove(tab)

    def _remove(self, tab: Tab) -> None:
        self._tabs_closing.discard(tab)
        self.tabs.removeTab(self.tabs.indexOf(tab))
        tab.closed()
        if own := tab.status_bar():
            own.deleteLater()
        tab.deleteLater()

    def _may_close(self, tabs: list[Tab]) -> bool:
        if any(tab.unsaved for tab in tabs) and not confirm(
            self,
            "A profile has changes that are not saved. Keep it open to save them, or discard them?",
            "Discard",
            "Keep open",
        ):
            return False
        question = "A profile is still running. Stop it? What is done so far will be saved."
        return not any(tab.running for tab in tabs) or confirm(self, question, "Stop and close", "Keep running")

    def _state_changed(self, tab: Tab) -> None:
        self._offer_commands()
        if tab.running:
            return
        if self.tabs.currentIndex() == 0:
            self._list_data_sets()
        if tab.unsaved:  # stay open, so that it can be saved elsewhere
            self._tabs_closing.discard(tab)
            self._closing = False
        elif tab in self._tabs_closing:
            self._remove(tab)
        if self._closing and not any(own.running for own in self._open_tabs()):
            self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._closing and not self._may_close(self._open_tabs()):
            event.ignore()
        elif running := [tab for tab in self._open_tabs() if tab.running]:
            self._closing = True
            for tab in running:
                tab.cancel()
            event.ignore()
        else:
            for tab in self._open_tabs():
                tab.closed()
            self.tasks.drop_all()
            dialogs.settings().setValue("geometry", self.saveGeometry())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        for url in event.mimeData().urls():
            if url.isLocalFile():
                self.open_path(Path(url.toLocalFile()))
