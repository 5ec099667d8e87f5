"""The window's menus, its status bar, and what comes back after a restart."""

import pytest
from helpers import make_sqlite, write
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel, QMessageBox

from workbench import sources
from workbench.catalog import library
from workbench.charts.colours import DARK, LIGHT, colours_of
from workbench.ui import dialogs
from workbench.ui.main_window import MainWindow
from workbench.ui.tab import Command, Tab
from workbench.ui.trouble import LogDialog
from workbench.ui.viewer.viewer import Viewer
from workbench.workspace.kept_tabs import from_text


@pytest.fixture
def profiles(command, tmp_path):
    for name in "abc":
        command("profile", write(tmp_path / f"{name}.csv", f"{name}\n1\n2\n"), "-o", tmp_path / f"{name}.xml")
    return [tmp_path / f"{name}.xml" for name in "abc"]


@pytest.fixture
def restart(analyst):
    first = analyst.window

    def start_again(wait=True):
        analyst.window.close()
        analyst.wait()
        if analyst.window is not first:
            analyst.window.deleteLater()
        analyst.window = MainWindow()
        analyst.window.show()
        if wait:
            QApplication.processEvents()
            analyst.wait()
        return analyst.window

    yield start_again
    analyst.window.close()
    analyst.wait()
    analyst.window.deleteLater()
    analyst.window = first


def shown(window):
    return [str(tab.document.report.tables[0].table) for tab in window.tabs.all()]


def test_the_same_tabs_come_back_without_connecting(analyst, restart, profiles, command, tmp_path, monkeypatch):
    make_sqlite(tmp_path / "d.db", "n", [(1,)], "stored")
    command("profile", tmp_path / "d.db", "-o", tmp_path / "d.xml")
    (tmp_path / "d.xml").unlink()
    analyst.open(profiles[1])
    tree = analyst.window.navigator.tree
    analyst.wait(lambda: any(line.entry.name == "stored" for line in tree.lines.values()))
    analyst.window.opener.open_entry(next(own.entry for own in tree.lines.values() if own.entry.name == "stored"))
    analyst.wait()
    analyst.open(tmp_path / "a.csv")  # a wizard
    analyst.open(profiles[0])
    analyst.open(profiles[2])
    analyst.window.tabs.setCurrentIndex(3)
    places = []
    monkeypatch.setattr(Viewer, "place", lambda self: {"table": str(self.document.table.table)})
    monkeypatch.setattr(Viewer, "go_to_place", lambda self, place: places.append(place["table"]))
    monkeypatch.setattr(sources, "connect", lambda *_: places.append("connected"))
    restart(wait=False)  # closed again before any tab is back
    window = restart()
    assert shown(window) == ["b.csv", "stored", "a.csv", "c.csv"]
    assert (window.tabs.currentIndex(), sorted(places)) == (2, sorted(shown(window)))
    assert (window.notice.text(), window.keeper.notice.text()) == ("", "")


def test_files_that_are_gone_give_one_notice_once(analyst, restart, profiles):
    for path in profiles:
        analyst.open(path)
    profiles[0].unlink()
    write(profiles[2], "damaged")
    window = restart()
    assert (shown(window), window.notice.text()) == (["b.csv"], "")
    assert window.keeper.notice.text().endswith(": c.xml, a.xml.")
    assert restart().keeper.notice.text() == ""


def test_a_file_named_at_the_start_is_in_front_and_open_once(analyst, restart, profiles):
    for path in profiles[:2]:
        analyst.open(path)
    window = restart(wait=False)
    analyst.open(profiles[0])
    assert (sorted(shown(window)), analyst.tab.path) == (["a.csv", "b.csv"], profiles[0])


@pytest.mark.parametrize("text", ["", "7", "[7]", '[{"new": 1}]', '[{"title": "a", "path": 7}]'])
def test_a_damaged_list_of_tabs_is_an_empty_one(text):
    assert from_text(text) == []


def test_the_navigator_keeps_its_width_its_folds_and_its_state(analyst, restart):
    window = analyst.window
    window.resize(1300, 700)
    analyst.wait(lambda: bool(window.navigator.tree.lines))
    window.sidebar.splitter.moveSplitter(300, 1)
    window.navigator.tree.lines["Library"].setExpanded(False)
    window.menus.navigator.trigger()
    window = restart()
    window.resize(1300, 700)
    QApplication.processEvents()
    assert (window.navigator.isVisible(), window.menus.navigator.isChecked()) == (False, False)
    window.menus.navigator.trigger()
    QApplication.processEvents()
    assert (window.navigator.width(), window.navigator.tree.lines["Library"].isExpanded()) == (300, False)


class Willing(Tab):
    """It offers every command."""

    def __init__(self):
        super().__init__()
        self.done = []
        self.status = QLabel("Saved " * 200)

    def status_bar(self):
        return self.status

    def commands(self):
        return dict.fromkeys(Command, "")

    def carry_out(self, command):
        self.done.append(command)


def menu_items(window):
    def within(menu):
        for item in menu.actions():
            assert menu.toolTipsVisible()
            if item.menu() and item.isEnabled():
                yield from within(item.menu())
            elif not item.isSeparator():
                yield item

    return {item.text().replace("&", ""): item for top in window.menuBar().actions() for item in within(top.menu())}


def test_the_status_bar_is_that_of_the_tab_in_front(analyst):
    window = analyst.window
    tabs = Willing(), Willing()
    for tab in tabs:
        window.tabs.add(tab, "Tab")
    assert [tab.status.isVisible() for tab in tabs] == [False, True]
    assert window.minimumSizeHint().width() <= 910
    window.close_tab(1)
    assert (tabs[0].status.isVisible(), window.start_page.isVisible()) == (True, False)
    window.close_tab(0)
    assert (tabs[0].status.isVisible(), window.start_page.isVisible()) == (False, True)


def test_a_disabled_menu_item_says_why(analyst):
    def reasons():
        return {name: item.toolTip() for name, item in menu_items(analyst.window).items() if not item.isEnabled()}

    without_tabs = reasons()
    analyst.window.tabs.add(Tab(), "Idle")
    assert without_tabs.keys() - reasons().keys() == {"Close tab"}
    assert len(without_tabs) == 8
    assert all(reason.endswith(".") for reason in (*without_tabs.values(), *reasons().values()))


@pytest.mark.parametrize("by_keys", [False, True])
def test_every_menu_item_and_shortcut_has_its_effect(analyst, profiles, tmp_path, monkeypatch, by_keys):
    window = analyst.window
    tabs = window.tabs
    window.resize(1300, 700)
    analyst.open(profiles[0])
    willing = Willing()
    tabs.add(willing, "Willing")
    window.activateWindow()
    analyst.wait(window.isActiveWindow)
    monkeypatch.setattr(dialogs, "file_to_open", lambda *_: tmp_path / "b.csv")
    monkeypatch.setattr(dialogs, "files_to_open", lambda *_: [write(tmp_path / "broken.xml", "<")])
    effects = {
        "Save": lambda: willing.done.pop() is Command.SAVE,
        "Save as…": lambda: willing.done.pop() is Command.SAVE_AS,
        "Undo": lambda: willing.done.pop() is Command.UNDO,
        "Redo": lambda: willing.done.pop() is Command.REDO,
        "New profile": lambda: tabs.currentIndex() == 2 and analyst.tab.draft.source is None,
        "Previous tab": lambda: tabs.currentIndex() == 1,
        "Next tab": lambda: tabs.currentIndex() == 2,
        "Close tab": lambda: tabs.count() == 2,
        "Open…": lambda: analyst.tab.draft.source.name == "b.csv",
        "a.xml": lambda: [analyst.tab.path] == library.recent_profiles(),
        "Try sample data": lambda: analyst.tab.heading.title.text() == "Sample shop",
        "Add to the history…": lambda: "broken.xml" in window.notice.text(),
        "Navigator": window.navigator.isHidden,
        "Search everything": lambda: window.navigator.isVisible() and window.navigator.search.hasFocus(),
        "Dark colours": lambda: colours_of(QApplication.palette()) is DARK,
        "Light colours": lambda: colours_of(QApplication.palette()) is LIGHT,
        "System colours": lambda: dialogs.settings().value("theme") == "System",
        "Show the log": lambda: window.findChild(LogDialog).isVisible() and window.findChild(LogDialog).close(),
        "About": lambda: "MIT" in window.findChild(QMessageBox).text() and window.findChild(QMessageBox).close(),
        "Reconcile two tables…": lambda: analyst.tab.results == {},
        "Quit": window.isHidden,
    }
    assert effects.keys() == menu_items(window).keys()
    for name, has_effect in effects.items():
        item = menu_items(window)[name]
        if by_keys and not item.shortcut().isEmpty():
            window.activateWindow()
            analyst.wait(window.isActiveWindow)
            keys = item.shortcut()[0]
            analyst.qtbot.keyClick(window, Qt.Key(keys.key()), keys.keyboardModifiers())
        else:
            item.trigger()
        analyst.wait()
        assert has_effect(), name
