"""The navigator lists what the catalog knows, and connects only when it is asked to."""

import duckdb
import pytest
from helpers import make_sqlite, weekly_feed, write
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

from workbench import sources
from workbench.catalog import data_sets
from workbench.catalog.connections import save_connection
from workbench.catalog.store import catalog
from workbench.model.control import Cancellation
from workbench.model.history import Tone
from workbench.model.selection import Source, TableName
from workbench.ui.quality.type_library import TypeLibrary
from workbench.workspace.navigator.entries import Role, walk
from workbench.workspace.navigator.listing import read_listing


@pytest.fixture
def shop(command, tmp_path):
    """A saved connection with four tables, of which one passes and one fails."""
    path = tmp_path / "shop.duckdb"
    with duckdb.connect(path) as database:
        database.execute("CREATE SCHEMA sales; CREATE SCHEMA stock")
        for table in ("sales.invoices", "sales.customers", "stock.depots", "stock.levels"):
            database.execute(f"CREATE TABLE {table} AS SELECT range AS id, 'a' AS email FROM range(20)")
        database.execute("INSERT INTO sales.invoices VALUES (1, NULL)")
    save_connection(Source("duckdb", str(path), "Shop"))
    tables = "--table", "sales.invoices", "--table", "sales.customers"
    command("profile", "Shop", *tables, "--rules", weekly_feed(tmp_path, 1)[1], "-o", tmp_path / "shop.xml")


@pytest.fixture
def connections(monkeypatch):
    made = []
    connect = sources.connect
    monkeypatch.setattr(sources, "connect", lambda login, job: made.append(login.source.name) or connect(login, job))
    return made


@pytest.fixture
def tree(analyst):
    analyst.window.resize(1300, 700)
    analyst.wait(lambda: bool(analyst.window.navigator.tree.lines))
    return analyst.window.navigator.tree


def names(tree):
    return [line.entry.name for line in tree.lines.values()]


def line_called(analyst, tree, name):
    analyst.wait(lambda: name in names(tree))
    return next(line for line in tree.lines.values() if line.entry.name == name)


def middle_of(analyst, tree, name):
    return tree.visualItemRect(line_called(analyst, tree, name)).center()


def click(analyst, tree, name):
    analyst.qtbot.mouseClick(tree.viewport(), Qt.MouseButton.LeftButton, pos=middle_of(analyst, tree, name))
    analyst.wait()


def choose_in_menu(analyst, tree, name, item):
    tree.setCurrentItem(line_called(analyst, tree, name))
    QApplication.sendEvent(tree, QContextMenuEvent(QContextMenuEvent.Reason.Keyboard, QPoint(), QPoint()))
    menu = QApplication.activePopupWidget()
    menu.hide()
    analyst.choose(menu, item)


def marked(tree):
    return tree.lines[tree.marked].entry.name if tree.marked else None


def test_a_connection_shows_its_worst_table_and_connects_only_to_list_the_rest(shop, connections, analyst, tree):
    assert line_called(analyst, tree, "Shop").entry.tone is Tone.FAILURE
    assert names(tree)[2:8] == ["Connections", "Shop", "sales", "customers", "invoices", "List the tables"]
    assert "Not fit for use: 1 of 2 profiled tables." in tree.tooltip_at(middle_of(analyst, tree, "Shop"))
    assert "Rules: 2 of 2 failing." in tree.tooltip_at(middle_of(analyst, tree, "invoices"))
    click(analyst, tree, "Shop")
    assert (len(analyst.tab.document.report.tables), marked(tree)) == (2, "Shop")
    for _ in range(2):
        click(analyst, tree, "invoices")
    assert (analyst.window.tabs.count(), analyst.tab.document.table.table.name, connections) == (1, "invoices", [])

    click(analyst, tree, "List the tables")
    assert (names(tree)[7:11], connections) == (["stock", "depots", "levels", "Library"], ["Shop"])
    choose_in_menu(analyst, tree, "levels", "Profile…")
    assert (analyst.tab.draft.ticked, marked(tree)) == ([TableName("levels", "stock")], None)


def test_a_connection_that_cannot_be_listed_says_why_and_can_be_tried_again(analyst, tree, tmp_path):
    save_connection(Source("sqlite", str(tmp_path / "late.db"), "<b>Late</b>"))
    click(analyst, tree, "<b>Late</b>")
    click(analyst, tree, "List the tables")
    assert "late.db" in analyst.window.notice.text()
    make_sqlite(tmp_path / "late.db", "a", [], "arrivals")
    click(analyst, tree, "List the tables")
    assert "arrivals" in names(tree)


def test_a_server_from_someone_elses_file_is_not_reached_without_consent(shop, connections, analyst, tree):
    with catalog(writing=True) as database:
        source = '{"kind": "postgresql", "location": "postgresql://127.0.0.1:1/theirs", "name": "theirs"}'
        database.execute("UPDATE data_sets SET plan = json_set(plan, '$.source', json(?))", (source,))
    for item in ("List the tables", "Profile…"):
        line_called(analyst, tree, "theirs")
        analyst.will_answer("Cancel")
        choose_in_menu(analyst, tree, "theirs", item)
    assert (connections, analyst.window.tabs.count()) == ([], 0)


def test_it_follows_the_command_and_runs_a_data_set_again(analyst, tree, command, tmp_path):
    data = write(tmp_path / "prices.csv", "id,email\n1,a\n2,b\n")
    command("profile", data, "--rules", weekly_feed(tmp_path, 1)[1], "-o", tmp_path / "p.xml")
    assert line_called(analyst, tree, "prices").entry.tone is Tone.PASS
    write(data, "id,email\n1,a\n1,b\n3,c\n")
    choose_in_menu(analyst, tree, "prices", "Run again")
    entry = line_called(analyst, tree, "prices").entry
    assert (entry.tone, entry.data_set.runs, marked(tree)) == (Tone.FAILURE, 2, "prices")


def test_searching_by_keyboard(shop, analyst, tree):
    navigator = analyst.window.navigator
    line_called(analyst, tree, "invoices")
    analyst.qtbot.keyClicks(navigator.search, "shop INV")
    assert names(tree) == ["Connections", "Shop", "sales", "invoices"]
    analyst.qtbot.keyClick(navigator.search, Qt.Key.Key_Return)
    analyst.wait()
    assert marked(tree) == "invoices"
    analyst.qtbot.keyClicks(navigator.search, "x")
    assert (names(tree), navigator.no_match.isVisible()) == ([], True)
    analyst.qtbot.keyClick(navigator.search, Qt.Key.Key_Escape)
    click(analyst, tree, "Semantic types")
    assert analyst.window.findChild(TypeLibrary).isVisible()


def test_in_a_narrow_window_it_lies_over_the_page_on_request(shop, analyst, tree):
    window = analyst.window
    window.resize(910, 480)
    analyst.wait(window.navigator.isHidden)
    window.status_bar.switch.click()
    QApplication.processEvents()
    assert (window.navigator.isVisible(), window.width(), window.start_page.width()) == (True, 910, 910)
    click(analyst, tree, "customers")
    assert (window.navigator.isVisible(), window.tabs.count(), window.height()) == (False, 1, 480)
    window.resize(1300, 700)
    analyst.wait(window.navigator.isVisible)


def test_only_the_data_sets_that_changed_are_read_again(shop, command, tmp_path, monkeypatch):
    before = read_listing(None, {}, Cancellation())
    command("again", "sales.customers", "-o", tmp_path / "again.xml")
    read = []
    listed = data_sets.listed
    monkeypatch.setattr(data_sets, "listed", lambda database, only: read.append(only) or listed(database, only))
    after = read_listing(before, {}, Cancellation())
    runs = {entry.name: entry.data_set.runs for entry in walk(after.sections) if entry.role is Role.TABLE}
    assert (runs, len(read)) == ({"customers": 2, "invoices": 1}, 1)
