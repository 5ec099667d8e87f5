import shutil
import sqlite3
import threading
from contextlib import closing

import pytest
from helpers import make_sqlite, write
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QImage
from PySide6.QtWidgets import QApplication

from workbench.model.results import Dependency, NullRatio
from workbench.model.selection import Source, TableName
from workbench.profiles.dependency import DependencyProfile
from workbench.profiles.pattern import PatternProfile
from workbench.sources import KINDS
from workbench.sources.base import TableEntry
from workbench.ui.quality.rule_dialog import RuleDialog
from workbench.ui.wizard.draft import Draft
from workbench.ui.wizard.named_dialog import NamedDialog
from workbench.workspace import profile_files
from workbench.workspace.sample import sample_source


@pytest.fixture
def small(tmp_path):
    return write(tmp_path / "small.csv", "id,city\n1,Oslo\n2,Oslo\n3,\n")


@pytest.fixture
def held_dependencies(monkeypatch):
    """Holds a run inside its last request, as a long search would."""
    reached, release = threading.Event(), threading.Event()

    def held(self, search):
        reached.set()
        release.wait(60)
        yield from ()

    monkeypatch.setattr(DependencyProfile, "run", held)
    yield reached
    release.set()


def test_wizard_run_save_reopen_and_export_a_chart(analyst, tmp_path):
    analyst.click("New profile")
    wizard = analyst.tab
    assert (wizard.next_button.isEnabled(), wizard.hint.text()) == (False, "Fill in: File.")
    analyst.click_item(wizard.connection.kinds, list(KINDS).index("sqlite"))
    analyst.will_pick(sample_source().location)
    analyst.click("Browse…")
    analyst.click("Test connection")
    assert "3 tables" in wizard.connection.notice.text()
    analyst.click("Next")

    analyst.qtbot.keyClicks(wizard.table.tables.search, "ord")
    analyst.wait()
    assert wizard.table.tables.ticked() == [0, 1, 2]
    wizard.table.tables.search.clear()
    analyst.click("None", wizard.table.tables)
    analyst.click_item(wizard.table.tables, 1, tick_box=True)
    assert analyst.texts(wizard.table.preview)[0] == "10001"
    analyst.click_item(wizard.table.columns, 1, tick_box=True)
    analyst.click("Next")

    keys = wizard.profiles.cards["key"]
    analyst.qtbot.mouseClick(keys.fold, Qt.MouseButton.LeftButton)
    analyst.qtbot.keyClick(keys.form.editors["key-width"], Qt.Key.Key_Up)
    assert keys.cost.text() == "21 combinations"
    analyst.click("Check a dependency…")
    dialog = wizard.findChild(NamedDialog)
    analyst.click_item(dialog.columns, 2, tick_box=True)
    dialog.dependent.setCurrentText("status")
    analyst.click("OK", dialog)
    analyst.click("Back")
    assert wizard.table.columns.ticked() == [0, 2, 3, 4, 5, 6]
    analyst.click("Next")
    analyst.click("Next")

    analyst.qtbot.keyClicks(wizard.review.name_edit, "Orders & more")
    wizard.review.output.setText(str(tmp_path / "orders.xml"))
    analyst.click("Run")
    report = analyst.tab.document.report
    assert "6,024 rows, 6 columns" in analyst.tab.heading.facts.text()
    assert "24 duplicate rows" in analyst.tab.heading.facts.text()
    assert report.tables[0].find(Dependency, "product_id").dependent == "status"

    analyst.window.close_tab(0)
    analyst.click_item(analyst.window.start_page.recent, 0)
    analyst.qtbot.keyClick(analyst.window.start_page.recent, Qt.Key.Key_Return)
    analyst.wait()
    viewer = analyst.tab
    assert (viewer.document.report, viewer.heading.title.text()) == (report, "Orders & more")

    analyst.click_item(viewer.page.columns, 5, tick_box=True)
    assert viewer.page.column_pane.values.shares[0].label == "delivered"
    panes = analyst.go("Profiles").panes
    (entry,) = panes.tree.findItems("Value distributions", Qt.MatchFlag.MatchStartsWith | Qt.MatchFlag.MatchRecursive)
    panes.tree.setCurrentItem(entry)
    analyst.click_item(panes.results, analyst.texts(panes.results).index("status"))
    menu = panes.details.export_button.menu()
    for name, text in (("chart.png", "PNG for a document…"), ("chart.svg", "SVG for a document…")):
        analyst.will_pick(tmp_path / name)
        analyst.choose(menu, text)
    assert QImage(str(tmp_path / "chart.png")).width() == 1800
    assert "Commonest values of status" in (tmp_path / "chart.svg").read_text(encoding="utf-8")
    analyst.choose(menu, "Copy for a document")
    assert QApplication.clipboard().image().width() == 1800


def test_the_first_profile_is_one_click_away(analyst):
    analyst.click("Try sample data")
    assert [table.rows for table in profile_files.open_report(analyst.tab.path).tables] == [2000, 6024, 120]
    analyst.qtbot.keyClicks(analyst.tab.page.search, "constant")
    assert analyst.texts(analyst.tab.page.columns, 5) == ['always "US"']
    analyst.click("All tables")
    analyst.go("Map")
    assert analyst.texts(analyst.tab.pages.map.table) == ["orders.product_id", "orders.customer_id"]
    assert [key.orphans for key in analyst.tab.document.report.relationships] == [0, 32]


def test_the_sample_keeps_the_rules_that_were_tried_on_it(analyst):
    analyst.click("Try sample data")
    analyst.go("Checks")
    analyst.click("Make a rule")
    analyst.click("OK", analyst.tab.findChild(RuleDialog))
    analyst.window.close_tab(0)
    analyst.click("Try sample data")
    assert [len(table.outcomes) for table in analyst.tab.document.report.tables] == [1, 0, 0]


def test_edit_and_run_again_keep_the_plan_and_write_new_files(analyst, small, tmp_path, command):
    command("profile", small, "-o", tmp_path / "p.xml", "--key", "city,*", "--threshold", 0.5, "--hide-values")
    first = analyst.open(tmp_path / "p.xml")
    analyst.click("Run again")
    second = analyst.tab
    analyst.more("Edit in the wizard")
    analyst.click("Run now")
    assert first.document.report.plan == second.document.report.plan == analyst.tab.document.report.plan
    assert len({first.path, second.path, analyst.tab.path}) == 3


def test_dropped_files_open_in_tabs(analyst, small, tmp_path, command):
    command("profile", small, "-o", tmp_path / "no extension")
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(str(path)) for path in (small, tmp_path / "no extension")])
    event = QDropEvent(QPointF(), Qt.DropAction.CopyAction, dropped, Qt.MouseButton.LeftButton, Qt.KeyboardModifier(0))
    analyst.window.dropEvent(event)
    analyst.wait()
    assert {type(analyst.window.tabs.widget(index)).__name__ for index in (0, 1)} == {"Wizard", "Viewer"}


def test_all_charts_go_into_a_folder_and_replace_only_on_request(analyst, small, tmp_path):
    analyst.open(small)
    analyst.click("Run now")
    (tmp_path / "charts").mkdir()
    for _ in range(2):
        analyst.export("Several charts…")
        picker = QApplication.activeModalWidget()
        analyst.click("All", picker)
        analyst.will_pick(tmp_path / "charts")
        analyst.click(f"Save {len(picker.charts)} charts…", picker)
    assert "already exists" in picker.notice.text()
    analyst.click("Replace the charts")
    assert f"Saved {len(list((tmp_path / 'charts').iterdir()))} charts" in analyst.tab.notice.text()


def test_results_appear_during_the_run_and_cancel_keeps_them(analyst, small, held_dependencies):
    analyst.open(small)
    analyst.click("Run now", wait=False)
    analyst.wait(lambda: held_dependencies.is_set() and bool(analyst.tab.document.report.tables[0].all(NullRatio)))
    analyst.wait(lambda: "Functional dependency in small.csv" in analyst.tab.strip.text.text())
    analyst.click("Cancel")
    saved = profile_files.open_report(analyst.tab.path)
    assert (saved.partial, saved.tables[0].find(NullRatio, "city").nulls) == (True, 1)
    assert "Not fully checked. The run was cancelled" in analyst.tab.status.text()


def test_closing_during_a_run_asks_and_saves_what_is_done(analyst, small, held_dependencies, home):
    analyst.open(small)
    analyst.click("Run now", wait=False)
    analyst.wait(held_dependencies.is_set)
    analyst.will_answer("Keep running")
    analyst.window.close()
    assert analyst.window.isVisible()
    analyst.will_answer("Stop and close")
    analyst.window.close()
    analyst.wait(analyst.window.isHidden)
    assert [profile_files.open_report(path).partial for path in (home / "profiles").iterdir()] == [True]


def test_a_failed_request_shows_its_reason_and_leaves_the_rest(analyst, small, monkeypatch):
    monkeypatch.setattr(PatternProfile, "run", lambda *_: 1 / 0)
    analyst.open(small)
    analyst.click("Run now")
    assert "Not fully checked. Pattern of id: Something unexpected" in analyst.tab.status.text()
    assert analyst.texts(analyst.tab.page.columns, 4) == ["3", "1"]
    analyst.click("Show messages")
    assert "division by zero" in analyst.texts(analyst.tab.page.messages, 3)[0]


def test_a_run_that_cannot_be_saved_can_be_saved_elsewhere(analyst, small, tmp_path, monkeypatch):
    (tmp_path / "gone").mkdir()
    monkeypatch.setattr(DependencyProfile, "run", lambda *_: shutil.rmtree(tmp_path / "gone") or ())
    wizard = analyst.open(small)
    wizard.review.output.setText(str(tmp_path / "gone" / "p.xml"))
    analyst.click("Run now")
    assert "does not exist" in analyst.tab.saving_notice.text()
    analyst.will_answer("Keep open")
    analyst.window.close_tab(0)
    analyst.will_pick(tmp_path / "elsewhere.xml")
    analyst.click("Save elsewhere…")
    assert profile_files.open_report(tmp_path / "elsewhere.xml") == analyst.tab.document.report


def test_an_existing_file_is_replaced_only_on_request(analyst, small, tmp_path):
    existing, wizard = write(tmp_path / "p.xml", "precious"), analyst.open(small)
    wizard.review.output.setText(str(existing))
    analyst.click("Run now")
    assert existing.read_text() == "precious"
    analyst.click("Replace it and run")
    assert profile_files.open_report(existing).tables[0].rows == 3


def test_bad_files_get_a_message_in_place(analyst, tmp_path):
    analyst.open(write(tmp_path / "p.xml", "<DataProfile"))
    assert "not well-formed" in analyst.window.notice.text()
    assert "not a SQLite database" in analyst.open(write(tmp_path / "t.db", "words")).connection.notice.text()


def test_a_source_that_is_gone_by_the_time_of_the_run(analyst, tmp_path):
    path = make_sqlite(tmp_path / "t.db", "c", [(1,)])
    analyst.open(path)
    path.unlink()
    analyst.click("Run now")
    assert "There is no file" in analyst.tab.status.text()


@pytest.fixture
def clinic(tmp_path):
    path = make_sqlite(tmp_path / "clinic.db", "id INT", [], "audit_log")
    for name in ("owners", "pets"):
        make_sqlite(path, "id INT", [(1,)], name)
    with closing(sqlite3.connect(path)) as database:
        database.execute("CREATE VIEW v_old AS SELECT gone FROM pets")
    return path


def test_a_small_database_file_starts_with_all_its_tables_and_no_views(analyst, clinic):
    tables = analyst.open(clinic).table.tables
    assert (tables.ticked(), tables.current) == ([0, 1, 2], 1)
    analyst.click_item(tables, 0, tick_box=True)
    assert tables.ticked() == [1, 2]


def test_a_view_that_cannot_be_read_is_told_with_its_cause(analyst, clinic):
    analyst.click("All", analyst.open(clinic).table.tables)
    analyst.click("Run now")
    assert analyst.tab.status.text() == "Not fully checked. Could not read v_old (no such column: gone)."


@pytest.mark.parametrize(
    ("source", "rows"), [(Source("postgresql", "postgresql://db/clinic"), 5), (Source("duckdb", "big.duckdb"), 10**8)]
)
def test_a_server_or_a_large_file_starts_with_one_table_that_has_rows(source, rows):
    sizes = {"audit_log": 0, "owners": rows, "pets": rows}
    draft = Draft(source, [TableEntry(TableName(name), rows=size) for name, size in sizes.items()])
    draft.tick_default()
    assert draft.ticked == [TableName("owners")]


def test_the_first_tick_replaces_the_preselected_table_and_later_ones_add(analyst, clinic, monkeypatch):
    monkeypatch.setattr("workbench.ui.wizard.draft._ROWS_OF_A_SMALL_DATABASE", 1)
    tables = analyst.open(clinic).table.tables
    for row, expected in ((2, [2]), (1, [1, 2])):
        analyst.click_item(tables, row, tick_box=True)
        assert (tables.ticked(), tables.current) == (expected, row)
