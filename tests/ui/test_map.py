import sqlite3
from contextlib import closing

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QAbstractButton

from workbench.charts.diagram import rect_of
from workbench.model.selection import TableName
from workbench.ui.map.neighbours import Neighbours
from workbench.workspace.history.naming import data_set_named
from workbench.workspace.history.recognition import dismissed_in
from workbench.workspace.key_list import relationships_grid


@pytest.fixture
def shop(tmp_path, command):
    """`orders.kind` is declared. `orders.customer_id` is not, and has an orphan."""
    with closing(sqlite3.connect(tmp_path / "shop.db")) as database:
        database.executescript(
            """CREATE TABLE customers (id INT); CREATE TABLE kinds (id INT PRIMARY KEY);
            CREATE TABLE "notes <b>&" (note TEXT);
            CREATE TABLE orders (customer_id INT, kind INT REFERENCES kinds (id));
            INSERT INTO kinds VALUES (1), (2); INSERT INTO orders VALUES (99, 1);"""
        )
        database.executemany("INSERT INTO customers VALUES (?)", [(n,) for n in range(1, 9)])
        database.executemany("INSERT INTO orders VALUES (?, ?)", [(1 + n % 8, 1 + n % 2) for n in range(40)])
        database.commit()
    command("profile", tmp_path / "shop.db", "-o", tmp_path / "p.xml")
    return tmp_path / "p.xml"


def open_map(analyst, path):
    analyst.open(path)
    analyst.go("Map")
    return analyst.tab.page


def place_of(view, name):
    return view.transform.map(rect_of(view.box_of(TableName(name))).center()).toPoint()


def orphan_findings(analyst):
    report = analyst.tab.document.report
    position = report.position_of("orders")
    found = [own for own in report.tables[position].findings if own.kind == "orphans"]
    return [own for own in found if own.identity not in dismissed_in(report, position)]


def test_declared_keys_show_without_the_source(analyst, shop):
    shop.with_name("shop.db").unlink()
    page = open_map(analyst, shop)
    assert [row[:3] + row[4:5] for row in page.table.grid.rows] == [("orders.kind", "kinds.id", "declared", 0)]
    assert [route.key.columns for route in page.view.diagram.layout.routes] == [("kind",)]
    assert len(page.view.diagram.layout.boxes) == 4


def test_a_rejection_is_undone_and_remembered(analyst, shop):
    page = open_map(analyst, shop)
    analyst.click("Find relationships")
    assert [row[4] for row in page.table.grid.rows] == [0, 1] and orphan_findings(analyst)
    assert page.table.chosen_row == 1  # the first guess
    analyst.click("Reject")
    assert analyst.texts(page.table, 2) == ["declared", "rejected"] and not orphan_findings(analyst)
    assert len(page.view.diagram.layout.routes) == 1
    analyst.tab.document.undo()
    analyst.wait()
    assert analyst.texts(page.table, 2) == ["declared", "likely"] and orphan_findings(analyst)
    analyst.click("Reject")
    analyst.click("Save changes")
    analyst.click("Run again")
    analyst.go("Map")
    assert analyst.tab.page is not page
    assert analyst.texts(analyst.tab.page.table, 2) == ["declared", "rejected"] and not orphan_findings(analyst)
    assert relationships_grid(analyst.tab.document.report).rows[1][2] == "rejected"


def test_an_accepted_key_becomes_a_rule_and_outlives_its_tab(analyst, shop):
    page = open_map(analyst, shop)
    analyst.click("Find relationships")
    page.table.choose(1)
    assert not page.rule_button.isEnabled()
    analyst.click("Reject")
    analyst.click("Accept")
    assert orphan_findings(analyst)
    analyst.click("Make a rule")
    assert [own.failing for own in analyst.tab.document.report.tables[3].outcomes] == [1]
    assert not page.rule_button.isEnabled()
    copy = shop.with_name("copy.xml")  # which has none of what was found
    copy.write_bytes(shop.read_bytes())
    later = open_map(analyst, copy)
    assert [row[2::2] for row in later.table.grid.rows] == [("declared", 0), ("accepted", "not counted")]


def test_finding_focusing_zooming_and_opening(analyst, shop):
    page = open_map(analyst, shop)
    view, bot = page.view, analyst.qtbot
    bot.keyClicks(page.finder, "kinds")
    assert view.emphasis.table == TableName("kinds")
    analyst.click("Only its neighbours")
    assert {box.title for box in view.diagram.layout.boxes} == {"kinds", "orders"}
    bot.keyClick(view, Qt.Key.Key_Right)
    assert view.emphasis.table == TableName("orders")
    fitted = place_of(view, "orders")
    bot.keyClick(view, Qt.Key.Key_Plus)
    zoomed = place_of(view, "orders")
    assert view.zoom > 1 and zoomed.x() > fitted.x()
    bot.mousePress(view, Qt.MouseButton.LeftButton, pos=QPoint(20, 20))
    bot.mouseMove(view, QPoint(60, 20))
    bot.mouseRelease(view, Qt.MouseButton.LeftButton, pos=QPoint(60, 20))
    assert abs(place_of(view, "orders").x() - zoomed.x() - 40) <= 1
    analyst.click("Fit")
    assert place_of(view, "orders") == fitted
    bot.mouseDClick(view, Qt.MouseButton.LeftButton, pos=fitted)
    analyst.wait()
    assert (analyst.tab.page_name, analyst.tab.document.table.table.name) == ("overview", "orders")


def test_neighbours(analyst, shop):
    document = analyst.open(shop).document
    analyst.qtbot.addWidget(widget := Neighbours())
    chosen = []
    widget.table_chosen.connect(chosen.append)
    widget.show()
    for name, neighbours in (("orders", ["kinds"]), ("customers", []), ("kinds", ["orders"])):
        widget.show_for(document, document.report.position_of(name))
        boxes = [box for box in widget.findChildren(QAbstractButton) if box.isVisible()]
        assert [box.accessibleName() for box in boxes] == neighbours and not widget.grab().isNull()
    boxes[0].click()
    assert chosen == [document.report.position_of("orders")]


def test_views_are_only_counted_and_saved_orphans_reach_the_navigator(analyst, shop, command):
    with closing(sqlite3.connect(shop.with_name("shop.db"))) as database:
        database.execute("CREATE VIEW customer AS SELECT id AS customer_id FROM customers")
        database.execute("ALTER TABLE orders ADD COLUMN n INT")
        database.execute("UPDATE orders SET n = rowid")
        database.commit()
    command("profile", shop.with_name("shop.db"), "--table", "*", "-o", shop, "--overwrite")
    page = open_map(analyst, shop)
    before = data_set_named("orders").standing.summary.faults
    analyst.click("Find relationships")
    assert len(page.view.diagram.layout.boxes) == 4 and page.status.text().startswith("4 tables · 1 view not drawn")
    analyst.click("Save changes")
    assert data_set_named("orders").standing.summary.faults == before + 1
