"""The window: the navigator, a tab for each wizard and each profile, and the start page while there is none."""

import warnings
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow

from workbench.catalog import notices
from workbench.model.control import WorkbenchError
from workbench.ui import dialogs
from workbench.ui.floating import Floating
from workbench.ui.loading import Loader
from workbench.ui.menus import Menus
from workbench.ui.navigator.panel import Navigator
from workbench.ui.navigator.sidebar import Sidebar
from workbench.ui.opener import Opener
from workbench.ui.restart import TabKeeper
from workbench.ui.search.searching import Searching
from workbench.ui.start_page import StartPage
from workbench.ui.status_bar import StatusBar
from workbench.ui.tab import Tab
from workbench.ui.task_pump import tasks_for
from workbench.ui.theme import THEMES, apply_theme
from workbench.ui.widgets import TITLE, Form, Notice, column, frame, size_within_screen
from workbench.ui.window_tabs import WindowTabs
from workbench.workspace.tasks import Task


class MainWindow(QMainWindow):
    settings_trouble = Signal(str)  # from any thread

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle(TITLE)
        self.setAcceptDrops(True)
        self._theme = str(dialogs.settings().value("theme", THEMES[0]))
        self._apply_theme()
        QApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)
        self._closing = False
        self.tasks = tasks_for(self)
        self.notice = Notice(closable=True)
        self.settings_notice = Notice(closable=True)
        self.settings_trouble.connect(self._tell_about_settings, Qt.ConnectionType.QueuedConnection)
        notices.tell_with(self.settings_trouble.emit)
        self.destroyed.connect(lambda: notices.tell_with(warnings.warn))
        self._loader = Loader(self, self.tasks, self.notice.show_error)
        self.tabs = WindowTabs()
        self.opener = Opener(self.tabs, self.tasks, self._loader, self.notice)
        self.opener.file_known.connect(self._remember)
        self.keeper = TabKeeper(self.tabs, self.tasks, self.opener)
        self._build_pages()
        self._build_menus()
        self._connect_navigator()
        self.tabs.currentChanged.connect(self._tab_changed)
        self.tabs.currentChanged.connect(self.sidebar.uncover_page)
        self.tabs.state_changed.connect(self._state_changed)
        self.tabs.removed.connect(self.menus.follow_tabs)
        size_within_screen(self, 1360, 820)
        if isinstance(geometry := dialogs.settings().value("geometry"), QByteArray):
            self.restoreGeometry(geometry)
        self._remember(None)
        self._tab_changed()
        self._loader.load_everything(self.navigator.start, self.keeper.reopen)

    def _build_pages(self) -> None:
        self.start_page = StartPage(self.new_profile, self.opener.choose_file, self.opener.try_sample)
        self.start_page.recent_opened.connect(self.open_path)
        self.start_page.add_requested.connect(self._add_to_history)
        page = frame(column(self.start_page, self.tabs))
        Floating(page, self.settings_notice, self.keeper.notice, self.notice)
        self.navigator = Navigator(self.tasks, self.notice)
        self.searching = Searching(page, self.navigator, self.tabs, self.opener, self.tasks)
        self.sidebar = Sidebar(self.navigator, page)
        self.setCentralWidget(self.sidebar)
        self.status_bar = StatusBar(self._toggle_navigator)
        self.setStatusBar(self.status_bar)

    def _build_menus(self) -> None:
        self.menus = Menus(self, self.tabs)
        self.menus.add_file_menu(self.opener, self._add_to_history)
        self.menus.add_edit_menu()
        self.menus.add_view_menu(self._toggle_navigator, self._search, self._theme, self.choose_theme)
        self.menus.add_help_menu()
        self.menus.navigator.setChecked(self.sidebar.is_shown)
        self.sidebar.changed.connect(self.menus.navigator.setChecked)

    def _connect_navigator(self) -> None:
        navigator = self.navigator
        for wanted, action in (
            (navigator.new_wanted, self.new_profile),
            (navigator.open_wanted, self.opener.choose_file),
            (navigator.profile_wanted, self.opener.open_entry),
            (navigator.run_wanted, self.opener.run_entry_again),
            (navigator.wizard_wanted, self.opener.profile_entry),
            (navigator.types_wanted, self._show_types),
            (navigator.rules_wanted, self._show_rules),
            (navigator.left, self._focus_page),
        ):
            wanted.connect(self.sidebar.uncover_page)
            wanted.connect(self.searching.results.hide)
            wanted.connect(action)

    def new_profile(self) -> None:
        self.opener.new_profile()

    def open_path(self, path: Path) -> None:
        self.opener.open_path(path)

    def close_tab(self, index: int) -> None:
        self.tabs.close_tab(index)

    def choose_theme(self, theme: str) -> None:
        self._theme = theme
        dialogs.settings().setValue("theme", theme)
        self._apply_theme()

    def _apply_theme(self) -> None:
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        apply_theme(app, self._theme)

    def _toggle_navigator(self) -> None:
        self.sidebar.show_navigator(not self.sidebar.is_shown)
        if self.sidebar.is_shown:
            self.navigator.search.setFocus()

    def _search(self) -> None:
        self.sidebar.show_navigator(True)
        self.navigator.search.setFocus()
        self.navigator.search.selectAll()
        self.searching.show_results()

    def _focus_page(self) -> None:
        tab = self.tabs.front
        ((tab.focusWidget() or self.tabs) if tab else self.start_page.recent).setFocus()

    def _show_types(self) -> None:
        from workbench.ui.quality.type_library import TypeLibrary

        self._open_library(TypeLibrary)

    def _show_rules(self) -> None:
        from workbench.ui.quality.rule_library import RuleLibrary

        self._open_library(RuleLibrary)

    def _open_library(self, library: Callable[[QMainWindow], Form]) -> None:
        try:
            library(self).open()
        except WorkbenchError as error:
            self.notice.show_error(error)

    def _add_to_history(self) -> None:
        def ask() -> None:
            from workbench.ui.history.history_tab import add_to_history

            add_to_history(self, self.tasks, "", self.navigator.refresh, self.notice)

        self._loader.when_loaded(ask)

    def _tell_about_settings(self, text: str) -> None:
        self.settings_notice.say(f"{self.settings_notice.text()} {text}".strip(), "warning")

    def _remember(self, path: Path | None) -> None:
        def store(task: Task) -> list[Path]:
            from workbench.catalog import library

            if path:
                library.add_recent_profile(path)
            return library.recent_profiles()

        self.tasks.start(self, store, self._show_recent)

    def _show_recent(self, paths: list[Path]) -> None:
        self.start_page.show_recent(paths)
        self.menus.show_recent(paths)

    def _tab_changed(self) -> None:
        tab = self.tabs.front
        # Hiding comes before showing, since both together would make the window grow.
        (self.start_page if tab else self.tabs).hide()
        (self.tabs if tab else self.start_page).show()
        self.menus.follow_tabs()
        self.status_bar.show_tab(tab)
        self.navigator.mark(self.opener.report_in(tab))
        self.navigator.refresh_if_changed()
        if tab:
            tab.revisited()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():  # a command may have run meanwhile
            self._tab_changed()

    def _state_changed(self, tab: Tab) -> None:
        self.menus.follow_tabs()
        if tab.running:
            return
        self.navigator.mark(self.opener.report_in(self.tabs.front))
        self.navigator.refresh_if_changed()
        if tab.unsaved:  # stay open, so that it can be saved elsewhere
            self._closing = False
        if self._closing and not any(other.running for other in self.tabs.all()):
            self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        tabs = self.tabs.all()
        if not self._closing and not self.tabs.may_close(tabs):
            event.ignore()
        elif running := [tab for tab in tabs if tab.running]:
            self._closing = True
            for tab in running:
                tab.cancel()
            event.ignore()
        else:
            self._loader.stop()
            self.keeper.stop()
            self.navigator.stop()
            self.sidebar.remember()
            for tab in self.tabs.all():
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
