import threading

import pytest
from helpers import make_sqlite
from PySide6.QtCore import Qt

import workbench
from workbench.catalog.library import type_descriptions
from workbench.model.selection import Source
from workbench.ui.dictionary.lines_list import DESCRIPTION
from workbench.ui.quality.type_library import TypeLibrary
from workbench.workspace import holders


@pytest.fixture
def shop(command, tmp_path):
    buyers = [(n, f"u{n}@example.com", "Oslo" if n % 4 else "Bergen") for n in range(20)]
    path = make_sqlite(tmp_path / "shop.sqlite", "id INTEGER PRIMARY KEY, email TEXT, city TEXT", buyers, "buyer")
    make_sqlite(path, "amount INTEGER, Ship_To TEXT", [(5, "Bergen"), (6, "Oslo")], "sale")
    make_sqlite(path, "place TEXT", [("Bergen",)], "unprofiled")
    command("profile", path, "--table", "buyer", "--table", "sale", "-o", tmp_path / "shop.xml")
    return tmp_path / "shop.xml"


def type_into(analyst, field, text, key=Qt.Key.Key_Return):
    analyst.qtbot.keyClicks(field, text)
    analyst.qtbot.keyClick(field, key)
    analyst.wait()


def search(analyst, text):
    analyst.wait(lambda: bool(analyst.window.navigator.sources()))
    analyst.window.navigator.search.clear()
    analyst.qtbot.keyClicks(analyst.window.navigator.search, text)
    analyst.wait()
    return analyst.window.searching.results


def test_the_dictionary_is_filtered_edited_and_opened(shop, analyst, tmp_path):
    viewer = analyst.open(shop)
    page = analyst.go("Dictionary")
    lines = page.list
    analyst.click("Personal data")
    assert [own.name for own in lines.lines] == ["buyer", "email"]
    cell = lines.visualRect(lines.model().index(1, DESCRIPTION)).center()
    for text, key in (("For <b>receipts</b>", Qt.Key.Key_Return), (" dropped", Qt.Key.Key_Escape)):
        analyst.click_at(lines.viewport(), cell)
        type_into(analyst, lines.editor, text, key)
    assert lines.text(1, DESCRIPTION) == "For <b>receipts</b>"
    assert workbench.search("receipts")["column"].tolist() == ["email"]
    analyst.will_pick(tmp_path / "d.md")
    analyst.choose(viewer.exports.dictionary_menu, "As Markdown…")
    analyst.answer_hiding()
    analyst.wait((tmp_path / "d.md").exists)
    assert "receipts" in (tmp_path / "d.md").read_text()
    viewer.document.undo()
    analyst.wait()
    assert lines.text(1, DESCRIPTION) == "" and workbench.search("receipts").empty
    analyst.click("All")
    analyst.qtbot.keyClicks(page.search, "shipto")
    analyst.click_item(lines, 1)
    analyst.qtbot.keyClick(lines, Qt.Key.Key_Return)
    assert (viewer.document.table.table.name, viewer.page.columns.chosen) == ("sale", "Ship_To")
    type_into(analyst, viewer.page.column_pane.description, "A town")
    type_into(analyst, analyst.go("About").description, "What was sold")
    assert {own.name: own.value for own in viewer.document.decided.descriptions} == {
        "Ship_To": "A town",
        "": "What was sold",
    }


def test_a_semantic_type_is_described_in_the_library(analyst):
    library = TypeLibrary(analyst.window)
    library.table.choose(1)
    type_into(analyst, library.description, "Ring it")
    assert type_descriptions() == {library.table.grid.rows[1][0]: "Ring it"}


def test_results_open_a_column_or_the_rows_of_a_value(shop, analyst):
    results = search(analyst, "ship to")
    analyst.qtbot.keyClick(analyst.window.navigator.search, Qt.Key.Key_Return)
    analyst.wait()
    assert (results.isVisible(), analyst.tab.path, analyst.tab.page.columns.chosen) == (False, shop, "Ship_To")
    analyst.click_item(search(analyst, "bergen").list, 0)
    assert (analyst.window.tabs.count(), analyst.column_of_rows("city")) == (1, ["Bergen"] * 5)


def test_the_source_is_asked_and_its_rows_open(shop, analyst):
    search(analyst, "Bergen")
    analyst.click("Which columns hold this value?")
    tab = analyst.tab
    assert tab.holders.grid.rows == (("buyer", "city", 5), ("sale", "Ship_To", 1), ("unprofiled", "place", 1))
    analyst.click_item(tab.holders, 2)
    assert (analyst.texts(tab.rows), tab.open_button.isEnabled()) == (["Bergen"], False)
    analyst.click_item(tab.holders, 0)
    analyst.click("Open in the profile")
    assert analyst.column_of_rows("city") == ["Bergen"] * 5


def test_asking_can_be_cancelled(shop, analyst, monkeypatch):
    look_in = holders._look_in

    def stuck_at_the_second(opener, choice, *rest):
        if choice.table.name == "sale":
            interrupted = threading.Event()
            with opener.cancellation.interrupting(interrupted.set):
                interrupted.wait(30)
        return look_in(opener, choice, *rest)

    monkeypatch.setattr(holders, "_look_in", stuck_at_the_second)
    search(analyst, "Bergen")
    analyst.click("Which columns hold this value?", wait=False)
    analyst.wait(lambda: bool(analyst.tab.holders.grid.rows))
    analyst.click("Cancel")
    assert analyst.tab.status.text() == "Cancelled. Found in 1 column, after looking in 1 of 3 tables."


def test_a_server_from_someone_elses_file_needs_consent(analyst, monkeypatch):
    connected = []
    monkeypatch.setattr("workbench.sources.connect", lambda *given: connected.append(given))
    analyst.will_answer("Cancel")
    analyst.window.searching.results.holders_wanted.emit(Source("postgresql", "postgresql://u@127.0.0.1/x", "x"), "a")
    analyst.wait()
    assert (connected, analyst.tab.status.text()) == ([], "The source has not been asked.")
