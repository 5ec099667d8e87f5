"""The window's menus. An item that cannot be used says why in its tooltip."""

from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QMessageBox

from workbench.ui.controls import enable_if
from workbench.ui.navigator.panel import SEARCH_KEYS
from workbench.ui.opener import Opener
from workbench.ui.tab import Command
from workbench.ui.theme import THEMES
from workbench.ui.trouble import LogDialog
from workbench.ui.widgets import literal, tooltip
from workbench.ui.window_tabs import WindowTabs

_WHY_NOT = {
    Command.SAVE: "This tab has no changes to save.",
    Command.SAVE_AS: "This tab has no finished profile to save.",
    Command.UNDO: "There is nothing to undo in this tab.",
    Command.REDO: "There is nothing to redo in this tab.",
}
_NO_TAB = "No tab is open."


def _add(menu: QMenu, text: str, action: Callable[[], object], keys: str = "") -> QAction:
    item = menu.addAction(text)
    item.setShortcut(QKeySequence(keys))
    item.triggered.connect(lambda: action())
    return item


class Menus(QObject):
    """The menus appear in the order in which they are added."""

    def __init__(self, window: QMainWindow, tabs: WindowTabs) -> None:
        super().__init__(window)
        self._window = window
        self._tabs = tabs
        self._commands: dict[Command, QAction] = {}

    def _menu(self, title: str) -> QMenu:
        menu = QMenu(title, self._window, toolTipsVisible=True)
        self._window.menuBar().addMenu(menu)
        return menu

    def _add_command(self, menu: QMenu, command: Command, text: str, keys: str) -> None:
        self._commands[command] = _add(menu, text, partial(self._carry_out, command), keys)

    def add_file_menu(self, opener: Opener, add_to_history: Callable[[], object]) -> None:
        self._opener = opener
        menu = self._menu("&File")
        _add(menu, "&New profile", opener.new_profile, "Ctrl+N")
        _add(menu, "&Open…", opener.choose_file, "Ctrl+O")
        self._recent = QMenu("Open &recent", menu, toolTipsVisible=True)
        menu.addMenu(self._recent)
        _add(menu, "Reconcile two &tables…", opener.new_reconciliation)
        _add(menu, "Try sample &data", opener.try_sample)
        _add(menu, "Add to the &history…", add_to_history)
        menu.addSeparator()
        self._add_command(menu, Command.SAVE, "&Save", "Ctrl+S")
        self._add_command(menu, Command.SAVE_AS, "Save &as…", "Ctrl+Shift+S")
        menu.addSeparator()
        self._close = _add(menu, "&Close tab", lambda: self._tabs.close_tab(self._tabs.currentIndex()), "Ctrl+W")
        _add(menu, "&Quit", self._window.close, "Ctrl+Q")
        self.show_recent([])

    def add_edit_menu(self) -> None:
        menu = self._menu("&Edit")
        self._add_command(menu, Command.UNDO, "&Undo", "Ctrl+Z")
        self._add_command(menu, Command.REDO, "&Redo", "Ctrl+Shift+Z")

    def add_view_menu(
        self,
        toggle_navigator: Callable[[], object],
        search: Callable[[], object],
        theme: str,
        choose_theme: Callable[[str], object],
    ) -> None:
        menu = self._menu("&View")
        self.navigator = _add(menu, "&Navigator", toggle_navigator, "Ctrl+B")
        self.navigator.setCheckable(True)
        _add(menu, "Search &everything", search, SEARCH_KEYS)
        menu.addSeparator()
        self._steps = (
            _add(menu, "Next &tab", partial(self._tabs.step, 1), "Ctrl+Tab"),
            _add(menu, "&Previous tab", partial(self._tabs.step, -1), "Ctrl+Shift+Tab"),
        )
        menu.addSeparator()
        themes = QActionGroup(self)
        for name in THEMES:
            item = themes.addAction(_add(menu, f"&{name} colours", partial(choose_theme, name)))
            item.setCheckable(True)
            item.setChecked(name == theme)

    def add_help_menu(self) -> None:
        menu = self._menu("&Help")
        _add(menu, "Show the &log", lambda: LogDialog(self._window).open())
        _add(menu, "&About", self._about)

    def _about(self) -> None:
        title = self._window.windowTitle()
        text = (
            f"{title} {version('data-profiling-workbench')}\n\nExact data profiling on your own machine. MIT licence."
        )
        box = QMessageBox(QMessageBox.Icon.NoIcon, title, text, parent=self._window)
        box.setIconPixmap(self._window.windowIcon().pixmap(48))
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.open()

    def _carry_out(self, command: Command) -> None:
        if tab := self._tabs.front:
            tab.carry_out(command)

    def follow_tabs(self) -> None:
        tab = self._tabs.front
        offered = tab.commands() if tab else {}
        for command, item in self._commands.items():
            enable_if(item, command in offered, _WHY_NOT[command] if tab else _NO_TAB)
        for command, verb in ((Command.UNDO, "&Undo"), (Command.REDO, "&Redo")):
            self._commands[command].setText(f"{verb} {literal(offered.get(command, ''))}".strip())
        enable_if(self._close, tab is not None, _NO_TAB)
        for item in self._steps:
            enable_if(item, self._tabs.count() > 1, "No other tab is open." if tab else _NO_TAB)

    def show_recent(self, paths: list[Path]) -> None:
        self._recent.clear()
        enable_if(self._recent.menuAction(), bool(paths), "No profile has been run or opened yet.")
        for path in paths:
            item = _add(self._recent, literal(path.name), partial(self._opener.open_path, path))
            item.setToolTip(tooltip(str(path)))
