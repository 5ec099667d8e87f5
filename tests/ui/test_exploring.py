"""Asking the next question by clicking."""

import csv

import pytest
from helpers import make_sqlite, write
from orders import orders, saved
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QToolTip
from servers import PASSWORD

import workbench
from workbench.sources.files.text_table import TextTable
from workbench.ui.charting.dialog import ChartDialog
from workbench.ui.exploring.filter_dialog import FilterDialog
from workbench.ui.quality.rule_dialog import RuleDialog
from workbench.workspace.exploring.counting import SEGMENTS


@pytest.fixture
def rows():
    """Vendor 3 has begun to leave out the height."""
    found = orders()
    for row in found[300:]:
        row["height"] = "" if row["vendor"] == "3" else row["height"]
    for row in found[5:8]:
        row["category"] = row["category"].upper()
    return found


@pytest.fixture
def viewer(analyst, rows, tmp_path):
    analyst.window.resize(1400, 800)
    return analyst.profile(saved(rows, tmp_path / "orders.csv"))


def sort_by(analyst, name):
    grid = analyst.tab.page.grid
    grid.reveal(name)
    analyst.click_at(grid.header.viewport(), grid.header.box(grid.rows.columns.index(name)).topLeft() + QPoint(20, 10))


def export_chart(analyst, name, path):
    grid = analyst.tab.page.grid
    analyst.choose(grid.menu_for(grid.rows.columns.index(name)), "Chart…")
    dialog = analyst.tab.findChild(ChartDialog)
    analyst.will_pick(path)
    analyst.click("Save as PNG…", dialog)
    assert not QImage(str(path)).isNull()
    chart, caption = dialog.shown
    dialog.reject()
    return chart, caption


def read(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_from_a_null_share_of_the_taxis_to_a_chart(analyst, corpus, tmp_path):
    analyst.window.resize(1400, 800)
    viewer = analyst.profile(corpus / "errors/ordinary/taxis.csv")
    analyst.click_segment("payment", "empty")
    analyst.go("Data")
    trait = viewer.exploration.traits[0]
    assert (trait.words, trait.share) == ("tip 0.00", 1)
    analyst.click_bar("pickup_borough", "Manhattan")
    sort_by(analyst, "fare")
    trips = read(corpus / "errors/ordinary/taxis.csv")
    fares = [own["fare"] for own in trips if not own["payment"] and own["pickup_borough"] == "Manhattan"]
    assert analyst.column_of_rows("fare") == sorted(fares, key=float)
    chart, caption = export_chart(analyst, "fare", tmp_path / "fares.png")
    assert sum(chart.heights) == len(fares)
    assert "payment is empty, and pickup_borough is Manhattan" in caption


def test_from_a_finding_of_the_flights_to_a_chart(analyst, corpus, tmp_path):
    analyst.window.resize(1400, 800)
    viewer = analyst.profile(corpus / "errors/ordinary/nycflights.csv")
    analyst.click("Show rows", analyst.choose_check("together"))
    before = viewer.exploration.glance.rows
    assert viewer.exploration.traits
    analyst.click_bar("origin", "EWR")
    sort_by(analyst, "distance")
    sort_by(analyst, "distance")
    distances = list(map(int, analyst.column_of_rows("distance")))
    assert (distances, set(analyst.column_of_rows("origin"))) == (sorted(distances, reverse=True), {"EWR"})
    assert 0 < len(distances) < before
    chart, _ = export_chart(analyst, "carrier", tmp_path / "carriers.png")
    assert sum(chart.heights) == len(distances)


def test_every_null_comes_from_one_vendor(analyst, viewer, rows):
    empty = sum(not row["height"] for row in rows)
    analyst.click_segment("height", "empty")
    assert viewer.page.bar.count.text() == str(empty)
    assert analyst.texts(viewer.page.columns, 5)[3] == 'always "3"'
    page = analyst.go("Data")
    assert page.apart.split_box.currentText() == "vendor"
    assert [own.label for own in page.apart.split.shares if own.part] == ["3"]
    assert 0 <= page.grid.columnViewportPosition(page.grid.rows.columns.index("height")) < page.grid.width()


def test_rows_are_not_split_by_the_column_that_selected_them(analyst, tmp_path):
    rows = [f"{'ab'[n % 2]},{'xyz'[n % 3]}" for n in range(60)]
    (tmp_path / "even.csv").write_text("\n".join(["kind,place", *rows]))
    analyst.profile(tmp_path / "even.csv")
    analyst.click_bar("kind", "a")
    assert analyst.go("Data").apart.split_box.currentText() == "place"


def test_chips_combine_widen_invert_and_come_off(analyst, viewer, rows):
    def selected():
        return viewer.exploration.glance.rows

    analyst.click_bar("state", "TX")
    analyst.click_bar("state", "NY", Qt.KeyboardModifier.ControlModifier)
    assert selected() == sum(row["state"] in ("TX", "NY") for row in rows)
    analyst.drag_bins("quantity", 3, 1)
    assert selected() == sum(row["state"] in ("TX", "NY") and row["quantity"] in "234" for row in rows)
    analyst.choose(analyst.button("quantity is 2 to 4").menu(), "Invert")
    assert selected() == sum(row["state"] in ("TX", "NY") and row["quantity"] in "156" for row in rows)
    analyst.choose(analyst.button("state is TX or state is NY").menu(), "Take off")
    assert selected() == sum(row["quantity"] in "156" for row in rows)
    analyst.click("Clear")
    assert not viewer.exploration.selection


def test_each_part_of_a_quality_bar_selects_as_many_rows_as_it_shows(analyst, viewer):
    for name in ("category", "height"):
        for segment, rows in zip(SEGMENTS, viewer.page.columns.lines.of(name).segments, strict=True):
            if rows:
                analyst.click_segment(name, segment)
                assert (viewer.exploration.glance.rows, viewer.rows_notice.text()) == (rows, "")
                analyst.click("Clear")


def test_a_defective_cell_gives_its_reason_and_its_suggestion(analyst, viewer, rows):
    grid = analyst.go("Data").grid
    column = grid.rows.columns.index("category")
    assert [at for at in range(64) if grid.rows.cell(at, column)[1]] == [5, 6, 7]
    grid.explain(5, column, grid.mapToGlobal(grid.rect().center()))
    analyst.wait()
    assert f"Suggested: &quot;{rows[5]['category'].title()}&quot;" in QToolTip.text()
    QToolTip.hideText()


def test_a_selection_becomes_a_rule_that_those_rows_break(analyst, viewer, rows):
    analyst.drag_bins("vendor", 2, 2)
    analyst.click_segment("height", "empty")
    analyst.go("Data")
    analyst.click("Make a rule")
    analyst.click("OK", viewer.findChild(RuleDialog))
    assert viewer.document.table.outcomes[0].failing == sum(not row["height"] for row in rows)


def test_a_rule_from_an_inverted_chip_fails_its_empty_rows_too(analyst, viewer):
    analyst.drag_bins("height", 3, 12)
    viewer.exploration.select(viewer.exploration.selection.inverting(viewer.exploration.selection.chips[0]))
    analyst.go("Data")
    analyst.click("Make a rule")
    analyst.click("OK", viewer.findChild(RuleDialog))
    assert viewer.document.table.outcomes[0].failing == viewer.exploration.glance.rows


def test_the_panes_keep_to_the_selection(analyst, viewer, rows):
    viewer.page.setFocus()
    assert viewer.page.columns.chosen == ""
    analyst.click_bar("town", rows[6]["town"])
    assert viewer.page.figures.score.title.text() == "Trust score, all rows"
    lines = [str(at + 2) for at in range(5, 8) if rows[at]["town"] == rows[6]["town"]]
    assert analyst.texts(analyst.choose_check("category").rows) == lines


def test_an_export_has_the_order_of_the_grid(analyst, viewer, tmp_path):
    page = analyst.go("Data")
    sort_by(analyst, "price")
    analyst.will_pick(tmp_path / "rows.csv")
    analyst.choose(page.rows_button.menu(), "Export as CSV…")
    assert [row["price"] for row in read(tmp_path / "rows.csv")] == analyst.column_of_rows("price")


def test_a_file_that_has_changed_is_named_even_if_the_counts_agree(analyst, rows, tmp_path):
    workbench.profile(saved(rows, tmp_path / "t.csv")).save(tmp_path / "p.xml")
    saved([row | {"town": "Oslo"} for row in rows], tmp_path / "t.csv")
    viewer = analyst.open(tmp_path / "p.xml")
    analyst.click_bar("state", "TX")
    assert viewer.rows_notice.text().startswith("The file has changed")


def test_a_table_without_rows_is_no_pass(analyst, tmp_path):
    assert analyst.profile(write(tmp_path / "t.csv", "id,name\n")).heading.verdict.text() == "No rows"


def test_a_filter_from_the_form_and_a_search(analyst, viewer, rows):
    page = analyst.go("Data")
    analyst.click("Filter")
    dialog = viewer.findChild(FilterDialog)
    dialog.conditions.lines[0].column.setCurrentText("height")
    analyst.click("OK", dialog)
    analyst.qtbot.keyClicks(page.search, "salem\r")
    analyst.wait()
    assert analyst.column_of_rows("order_id") == [
        row["order_id"] for row in rows if row["town"] == "Salem" and not row["height"]
    ]


def test_an_opened_profile_reads_nothing_until_rows_are_asked_for(analyst, rows, tmp_path, monkeypatch):
    workbench.profile(saved(rows, tmp_path / "t.csv")).save(tmp_path / "p.xml")
    monkeypatch.setattr(TextTable, "batches", lambda _: pytest.fail("The source was read."))
    (tmp_path / "t.csv").unlink()
    viewer = analyst.open(tmp_path / "p.xml")
    for title in ("Checks", "Changes", "Profiles", "About", "Overview"):
        analyst.go(title)
    viewer.page.choose("town")
    assert (viewer.rows_notice.text(), viewer.page.column_pane.figures["Distinct"]) == ("", "10")
    analyst.click_bar("state", "TX")
    assert "There is no file" in viewer.rows_notice.text()
    analyst.click("Clear")
    assert analyst.texts(viewer.page.columns, 4)[5] == "10"


def test_each_table_has_its_own_selection(analyst, tmp_path):
    make_sqlite(tmp_path / "t.db", "a TEXT", [("x",), ("x",), ("y",)], "first")
    make_sqlite(tmp_path / "t.db", "b TEXT", [("p",), ("q",), ("q",), ("q",)], "second")
    workbench.profile(tmp_path / "t.db").save(tmp_path / "p.xml")
    viewer = analyst.open(tmp_path / "p.xml")
    viewer.page.list.table_opened.emit(0)
    analyst.click_bar("a", "x")
    analyst.go("Data")
    for position, name, cells in ((1, "b", list("pqqq")), (0, "a", list("xx"))):
        viewer.heading.table_box.activated.emit(position)
        analyst.wait()
        assert analyst.column_of_rows(name) == cells


def test_on_a_server_the_filters_run_there_and_can_be_cancelled(analyst, postgresql, tmp_path, monkeypatch):
    monkeypatch.setenv("WORKBENCH_PASSWORD", PASSWORD)
    postgresql.execute(
        "CREATE TABLE sales_made AS SELECT n AS id, 'shop ' || n % 3 AS shop FROM generate_series(1, 3000) n",
        "CREATE VIEW sales_seen AS SELECT * FROM sales_made",
    )
    workbench.profile(postgresql.url, table="sales_seen", engine="sql").save(tmp_path / "p.xml")
    viewer = analyst.open(tmp_path / "p.xml")
    analyst.will_answer("Connect")
    analyst.click_bar("shop", "shop 1")
    analyst.go("Data")
    sort_by(analyst, "id")
    sort_by(analyst, "id")
    assert (viewer.page.grid.rows.rowCount(), analyst.column_of_rows("id")[:2]) == (1000, ["2998", "2995"])
    viewer.page.grid.scrollToBottom()
    assert analyst.column_of_rows("id")[-1] == "1"
    postgresql.execute("CREATE OR REPLACE VIEW sales_seen AS SELECT * FROM sales_made WHERE pg_sleep(1) IS NOT NULL")
    viewer.exploration.pick(viewer.exploration.explorer.facet("id").chip(0))
    analyst.click("Cancel")
    assert (viewer.exploration.selection.words, viewer.rows_notice.text()) == (
        "shop is shop 1",
        "Counting was cancelled.",
    )
