"""Ticking many tables, choosing profiles for each column, and the limits."""

from dataclasses import replace

import duckdb
import pytest
from helpers import write
from PySide6.QtCore import Qt

from workbench.checks.verdict import judge_table
from workbench.model.codes import Code
from workbench.model.control import WorkbenchError
from workbench.model.results import LengthDistribution, Meaning, NullRatio, Statistics
from workbench.model.rules import Severity
from workbench.profiles.wording import table_facts
from workbench.sources import source_at
from workbench.ui.wizard.column_grid import ALL, COLUMN_PROFILES, FIRST_PROFILE, NAME
from workbench.ui.wizard.table_page import rough_rows
from workbench.workspace.plans import Wishes, plan_for
from workbench.workspace.run import run

PEOPLE = "name,contact,sku,n\nAnn,a@example.org,SKU-1,1\nBo,none,SKU-2,2\nCy,nor here,x,3\n"
AT = {profile.name: position for position, profile in enumerate(COLUMN_PROFILES, FIRST_PROFILE)}


@pytest.fixture
def people(tmp_path):
    return write(tmp_path / "people.csv", PEOPLE)


def report(analyst):
    return analyst.tab.document.report


def profiled(analyst, result_type):
    return [result.columns[0] for result in report(analyst).tables[0].all(result_type)]


def each_column(analyst):
    analyst.click("Next")
    analyst.click("For each column")
    return analyst.tab.profiles.each_column


def click_cell(analyst, grid, row, column):
    place = grid.visualRect(grid.cells.index(row, column)).center()
    analyst.qtbot.mouseClick(grid.viewport(), Qt.MouseButton.LeftButton, pos=place)


def choose(analyst, box, text):
    box.setCurrentText(text)
    box.activated.emit(box.currentIndex())
    analyst.wait()


def test_a_schema_is_ticked_at_once_and_sixty_tables_are_reviewed(analyst, tmp_path):
    with duckdb.connect(tmp_path / "t.duckdb") as database:
        database.execute("CREATE SCHEMA a; CREATE SCHEMA b; CREATE TABLE a.t (n INT); CREATE VIEW b.v AS SELECT 1")
        for number in range(59):
            database.execute(f"CREATE TABLE b.t{number} AS SELECT 1 AS n, 2 AS m")
    wizard = analyst.open(tmp_path / "t.duckdb")
    tables = wizard.table.tables
    analyst.click("None", tables)
    tables.list.setCurrentItem(schema := tables.items[1].parent())
    analyst.qtbot.keyClick(tables.list, Qt.Key.Key_Space)
    assert (tables.ticked(), schema.text(1)) == (list(range(1, 61)), "60 of 60")
    analyst.qtbot.keyClick(tables.list, Qt.Key.Key_Space)
    assert wizard.hint.text() == "Tick a table."
    analyst.click("No views")
    assert (tables.ticked(), schema.checkState(0)) == (list(range(60)), Qt.CheckState.PartiallyChecked)
    analyst.click("Next")
    analyst.click("Next")
    summary = wizard.review.summary
    assert summary.size_line.text() == "60 tables, 119 columns"
    assert [bool(row[-1]) for row in summary.tables.grid.rows] == [True] * 60


def test_the_grid_ticks_by_cell_row_and_column_and_the_choice_lasts(analyst, people, qtmodeltester):
    analyst.open(people)
    grid = each_column(analyst).grid
    qtmodeltester.check(grid.cells)
    assert not grid.cells.flags(grid.cells.index(1, AT["statistics"])) & Qt.ItemFlag.ItemIsEnabled
    click_cell(analyst, grid, 2, ALL)
    click_cell(analyst, grid, 0, AT["statistics"])
    grid.setCurrentIndex(grid.cells.index(1, AT["length"]))
    analyst.qtbot.keyClick(grid, Qt.Key.Key_Space)
    analyst.click("Run now")
    assert (profiled(analyst, NullRatio), profiled(analyst, Statistics)) == (["name", "sku", "n"], [])
    assert profiled(analyst, LengthDistribution) == ["sku", "n"]
    assert not judge_table(report(analyst), 0).gaps
    plan = report(analyst).plan
    analyst.more("Edit in the wizard…")
    analyst.click("Run now")
    assert report(analyst).plan == plan
    analyst.click("Run again")
    assert report(analyst).plan == plan

    write(people, "name,contact,sku,n,new\nAnn,a,SKU-1,1,x\nBo,b,SKU-2,2,y\n")
    analyst.open(people)
    analyst.click("Run now")
    assert profiled(analyst, LengthDistribution) == ["sku", "n", "new"]


def test_a_profile_that_is_off_can_be_ticked_for_one_column(analyst, people):
    analyst.open(people)
    view = each_column(analyst)
    for name in ("length", "hygiene"):
        click_cell(analyst, view.grid, 0, AT[name])
        click_cell(analyst, view.grid, 3, AT[name])
    assert "no score" in view.remark.text()
    analyst.click("Run now")
    assert (profiled(analyst, LengthDistribution), report(analyst).tables[0].account) == (["sku"], None)


def test_a_type_and_a_pattern_are_tested_and_can_be_changed_later(analyst, people):
    def tested():
        table = report(analyst).tables[0]
        types = [(own.columns[0], own.invalid) for own in table.all(Meaning) if own.chosen]
        return types, [(own.severity, own.failing) for own in table.outcomes]

    wizard = analyst.open(people)
    view = each_column(analyst)
    click_cell(analyst, view.grid, 2, NAME)
    email = "E-mail address"
    choose(analyst, view.type_box, email)
    click_cell(analyst, view.grid, 3, NAME)
    analyst.qtbot.keyClicks(view.pattern, r"SKU-(\d")
    assert (wizard.hint.text(), wizard.run_now_button.isEnabled()) == ('The pattern for "sku" is not valid.', False)
    analyst.qtbot.keyClicks(view.pattern, ")")
    analyst.click("Run now")
    analyst.click("Run again")
    assert tested() == ([("contact", 2)], [(Severity.WARNING, 1)])

    analyst.more("Edit in the wizard…")
    view = each_column(analyst)
    click_cell(analyst, view.grid, 2, NAME)
    assert view.type_box.currentText() == email
    choose(analyst, view.type_box, "Automatic")
    click_cell(analyst, view.grid, 3, NAME)
    analyst.qtbot.keyClicks(view.pattern, "|x")
    analyst.click("Run now")
    assert tested() == ([], [(Severity.WARNING, 0)])
    analyst.click("Run again")
    assert tested() == ([], [(Severity.WARNING, 0)])


def test_a_column_without_its_semantic_type_is_still_known_to_be_personal(analyst, tmp_path):
    analyst.open(write(tmp_path / "t.csv", "x,n\n" + "".join(f"user{n}@example.org,{n}\n" for n in range(40))))
    click_cell(analyst, each_column(analyst).grid, 1, ALL)
    analyst.click("Run now")
    assert ("x" in profiled(analyst, Meaning), report(analyst).tables[0].column("x").personal) == (False, True)


def test_choices_follow_a_renamed_column(analyst, people):
    wizard = analyst.open(people)
    click_cell(analyst, each_column(analyst).grid, 1, ALL)
    analyst.click("Back")
    analyst.qtbot.keyClicks(wizard.schema.column.name, "s")
    analyst.qtbot.keyClick(wizard.schema.column.name, Qt.Key.Key_Return)
    analyst.wait()
    analyst.click("Run now")
    assert (report(analyst).tables[0].columns[0].name, profiled(analyst, NullRatio)[0]) == ("names", "contact")


def test_a_limit_on_columns_is_named_in_the_review_and_in_the_result(analyst, people):
    wizard = analyst.open(people)
    analyst.click("Next")
    analyst.click("Next")
    wizard.review.scope.most_columns.setValue(2)
    assert wizard.review.summary.size_line.text() == "1 table, 2 columns; the limit leaves out 2"
    analyst.click("Run")
    analyst.more("Edit in the wizard…")
    analyst.click("Run now")
    analyst.click("Run again")
    (note,) = [own for own in report(analyst).tables[0].messages if own.code is Code.COLUMN_LIMIT]
    assert note.text == 'The limit on columns leaves out 2 of 4: "sku" and "n".'
    assert profiled(analyst, NullRatio) == ["name", "contact"]
    assert "Limited to 2 columns" in table_facts(report(analyst), report(analyst).tables[0], running=False)
    assert "its limit of 2 columns" in analyst.open(people).recognition.text()
    analyst.click("No, it is other data")
    analyst.click("Run now")
    assert len(profiled(analyst, NullRatio)) == 4


def test_a_limit_does_not_let_a_hidden_column_slip_through_under_another_name(people):
    plan = replace(plan_for(source_at(str(people)), Wishes(hidden_columns=["contact"])), most_columns=2)
    write(people, PEOPLE.replace("contact", "mail"))
    with pytest.raises(WorkbenchError, match="are to be hidden"):
        run(plan)


def test_the_size_of_the_preview_is_chosen_and_kept(analyst, tmp_path):
    path = write(tmp_path / "t.csv", "n,m\n" + "1,2\n" * 700)
    schema = analyst.open(path).schema
    assert len(schema.preview.grid.rows) == 100
    choose(analyst, schema.preview_size, "Show 500 rows")
    assert len(schema.preview.grid.rows) == len(analyst.open(path).schema.preview.grid.rows) == 500


@pytest.mark.parametrize(
    ("rows", "text"),
    [(0, "~0"), (999, "~999"), (1234, "~1.23k"), (999_499, "~999k"), (999_999, "~1M"), (2_500 * 10**9, "~2500bn")],
)
def test_an_estimate_of_rows_is_rounded_before_it_gets_its_unit(rows, text):
    assert rough_rows(rows) == text
