import sqlite3
from contextlib import closing

from helpers import tripled, trips, weekly_feed, with_fault, write, write_trips
from lxml import html
from PySide6.QtWidgets import QApplication

import workbench
from workbench.charts.export import encoded
from workbench.charts.pictures import SLIDE
from workbench.model.plan import Hiding
from workbench.reports import Choices
from workbench.ui.exploring.pane import Entry, ShareBars


def test_from_a_change_to_the_region_of_the_fault_by_clicking(analyst, command, tmp_path):
    for week in range(6):
        command("profile", write_trips(tmp_path, week, trips(week)), "-o", tmp_path / f"{week}.xml")
    viewer = analyst.profile(write_trips(tmp_path, 6, with_fault(trips(6), "fare", tripled)))
    assert viewer.heading.counts["Changes"] == 1
    QApplication.processEvents()
    (entry,) = [own for own in viewer.findChildren(Entry) if own.isVisible() and "mean" in own.accessibleName()]
    analyst.click_at(entry, entry.rect().center())
    tab = viewer.pages.over_time.comparison
    assert tab.isVisible() and tab.pane.title.text().startswith("fare's mean rose by")
    assert tab.pane.trend.isVisible() and tab.pane.trend.trend.unusual == (6,)
    assert analyst.texts(tab.figures)[0] == "fare"
    QApplication.processEvents()
    bars = next(own for own in tab.pane.findChildren(ShareBars) if own.isVisible())
    assert bars.accessibleName() == 'region "West"'
    analyst.click_at(bars, bars.line_box(0).center())
    assert viewer.page_name == "data" and not viewer.exploration.doubt
    assert set(analyst.column_of_rows("region")[:15]) == {"West"}


def test_an_opened_profile_reads_its_source_only_when_asked(analyst, command, tmp_path):
    for week, rows in enumerate((trips(0), with_fault(trips(1), "fare", lambda _: ""))):
        command("profile", write_trips(tmp_path, week, rows), "-o", tmp_path / f"{week}.xml")
    analyst.open(tmp_path / "0.xml")
    assert "nothing to compare with" in analyst.comparison().changes.placeholder
    viewer = analyst.open(tmp_path / "1.xml")
    tab = analyst.comparison()
    assert not viewer.exploration.has_rows_at_hand
    analyst.click("Read them from the source")
    assert [own.accessibleName() for own in tab.pane.findChildren(ShareBars)][:1] == ['region "West"']
    analyst.click("Swap")
    assert "fare went from" in tab.pane.title.text() and not tab.pane.rows_button.isVisible()
    analyst.click_item(tab.figures, 2)
    assert tab.pane.title.text() == tab.figures.lines[2].name and tab.pane.chart.isVisible()


def test_a_delivery_that_comes_late_becomes_the_one_before_in_an_open_tab(analyst, tmp_path):
    first, late, newest = weekly_feed(tmp_path, 3)[0]
    analyst.profile(first)
    viewer = analyst.profile(newest)
    assert first.name in analyst.comparison().heading.text()
    analyst.profile(late)
    analyst.window.tabs.setCurrentWidget(viewer)
    analyst.wait()
    assert late.name in viewer.pages.over_time.comparison.heading.text()


def test_a_change_in_another_table_opens_that_tables_rows(analyst, tmp_path):
    for name, spoiled in (("old", 0), ("new", 40)):
        with closing(sqlite3.connect(tmp_path / f"{name}.sqlite")) as database, database:
            for table in ("a", "b"):
                database.execute(f"CREATE TABLE {table} (id INTEGER, note TEXT)")
                rows = [(n, None if table == "b" and n < spoiled else "x") for n in range(200)]
                database.executemany(f"INSERT INTO {table} VALUES (?, ?)", rows)
        workbench.profile(tmp_path / f"{name}.sqlite", table=["a", "b"]).save(tmp_path / f"{name}.xml")
    viewer = analyst.open(tmp_path / "new.xml")
    viewer.pages.tables.list.table_opened.emit(0)
    tab = analyst.comparison()
    analyst.will_pick(tmp_path / "old.xml")
    analyst.click("Another profile…")
    assert analyst.texts(tab.changes) == ["Serious", "b: note went from 0% to 20.0% null."]
    analyst.click("Show rows")
    assert (viewer.document.position, viewer.exploration.glance.rows) == (1, 40)


def test_an_exported_change_names_its_cause_unless_that_is_hidden(analyst, command, tmp_path):
    command("profile", write_trips(tmp_path, 0, trips(0)), "-o", tmp_path / "0.xml")
    viewer = analyst.profile(write_trips(tmp_path, 1, with_fault(trips(1), "fare", lambda _: "")))
    pane = analyst.comparison().pane
    pictures = []
    pane.export_requested.disconnect()
    pane.export_requested.connect(lambda picture, *_: pictures.append(encoded(picture, "svg").decode()))
    for hiding, name in ((Hiding(), "open.html"), (Hiding(columns=("region",)), "hidden.html")):
        viewer.document.choose_export_hiding(hiding)
        pane._export_shares("svg", SLIDE)
        analyst.will_pick(tmp_path / name)
        viewer.exports._save_document("html", Choices(summary=True))
        analyst.wait()
    page = html.parse(tmp_path / "open.html").getroot().text_content()
    attention = page.partition("What needs attention")[2].partition("Change since last time")[0]
    assert "fare went from 0% to" in attention and 'all have region "West"' in attention
    assert "It does not count changes" in page and "Needs a look before use" in page
    assert set(html.parse(tmp_path / "open.html").xpath("//h3/text()")).isdisjoint(set(trips(0)[0]) - {"fare"})
    assert "West" in pictures[0]
    assert "West" not in pictures[1] + (tmp_path / "hidden.html").read_text()


def test_the_figures_leave_room_for_the_names(analyst, tmp_path):
    name = "NumberChildrenAtHome"
    workbench.profile(write(tmp_path / "t.csv", f"{name}\n1\n2\n")).save(tmp_path / "old.xml")
    analyst.profile(tmp_path / "t.csv")
    analyst.window.resize(1400, 800)
    tab = analyst.comparison()
    tab.compare_with(tmp_path / "old.xml")
    analyst.wait()
    assert tab.figures.columnWidth(0) > tab.figures.fontMetrics().horizontalAdvance(name) + 50


def test_figures_scroll_rather_than_lose_their_digits(analyst, tmp_path):
    rows = "seen,amount\n2026-03-01 08:15:30,1234567.25\n2026-03-02 09:15:30,7654321.75\n"
    workbench.profile(write(tmp_path / "t.csv", rows)).save(tmp_path / "old.xml")
    analyst.profile(tmp_path / "t.csv")
    analyst.window.resize(1200, 800)
    tab = analyst.comparison()
    tab.compare_with(tmp_path / "old.xml")
    analyst.wait()
    figures = tab.figures
    advance = figures.fontMetrics().horizontalAdvance
    assert figures.columnWidth(figures.headings.index("Total")) > advance("8,888,889.00") + 11
    assert figures.horizontalScrollBar().isVisible()
