"""Under any chips, each figure that the window shows equals that of a fresh profile of the same rows."""

import random
from collections import Counter
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from drilling import rows_of, stretches
from helpers import write
from hypothesis import given, settings
from hypothesis import strategies as st
from orders import FAULTS, orders, saved
from strategies import arrow_table, columns

import workbench
from workbench.conditions import EVERY_ROW, AnyOf, IsEmpty, Unless
from workbench.conditions.base import row_test
from workbench.model.results import NullRatio
from workbench.model.selection import ColumnSetting
from workbench.model.views import Datum
from workbench.profiles.overview import column_facts
from workbench.tables.engine import Order
from workbench.workspace.exploring.copying import chip_for_cell, chip_for_search, copy_of
from workbench.workspace.exploring.explorer import Explorer
from workbench.workspace.exploring.facets import masks_of
from workbench.workspace.exploring.selection import Chip, Selection


def offered_chips(explorer, dice):
    """Of every bar, stretch of bins, mask, segment and finding."""
    table = explorer.report
    chips = [Chip.of(own.link) for own in table.findings if own.link]
    for column in table.columns[1:]:
        chips.append(Chip(IsEmpty(column.name), "empty"))
        for facet in (explorer.facet(column.name), masks_of(column, table)):
            bars = range(len(facet.heights))
            chips += [facet.chip(dice.choice(bars), dice.choice(bars)) for _ in bars[:2]]
    return chips


def any_selection(explorer, dice):
    selection = Selection()
    chips = offered_chips(explorer, dice)
    for chip in dice.choices(chips, k=dice.randint(1, 3)):
        selection = selection.picking(chip, widens=dice.random() < 0.3)
        if selection and dice.random() < 0.5:
            selection = selection.inverting(selection.chips[-1])
    return selection or Selection((chips[0],))


def in_the_grid(table, condition):
    """The first column numbers the rows."""
    return set(stretches(table, row_test(condition), 1_000)[2][table.names[0]])


def assert_figures_are_fresh(report, dice, profile_of):
    explorer = Explorer(report.tables[0], [])
    selection = any_selection(explorer, dice)
    with rows_of(report) as table:
        glance = explorer.glance(table, selection, None, None)
        figures = explorer.profile(table, selection)
        chosen = everything = in_the_grid(table, EVERY_ROW)
        for chip in selection.chips:
            met = in_the_grid(table, chip.test)
            assert chip.rows in (None, len(met)), chip.words
            chosen = chosen & (everything - met if chip.is_inverted else met)
        assert in_the_grid(table, selection.condition) == chosen
        defects = [row_test(own.link.condition) for own in explorer.defects]
        assert (glance.rows, figures.rows) == (len(chosen), len(chosen))
        assert glance.defective_rows == len(chosen & in_the_grid(table, AnyOf(tuple(defects))))
        for check, rows in glance.checks.items():
            assert rows == len(chosen & in_the_grid(table, check))
        objected_to = {
            name: in_the_grid(table, AnyOf(explorer.objections(name))) & in_the_grid(table, Unless(IsEmpty(name)))
            for name in table.names
        }
    if not chosen:
        assert not any(any(counts.heights) or any(counts.segments) for counts in glance.counts.values())
        return
    fresh = profile_of(chosen)
    with rows_of(fresh) as table:
        for column in figures.columns:
            name = column.name
            assert column_facts(column, figures, False) == column_facts(column, fresh.tables[0], False), name
            nulls = fresh.tables[0].find(NullRatio, name)
            empty, invalid = nulls.nulls + (nulls.blanks or 0), len(chosen & objected_to[name])
            assert glance.counts[name].segments == (len(chosen) - empty - invalid, invalid, empty), name
            facet = explorer.facet(name)
            if table.column(name).measured_kind is column.measured_kind:
                bars = tuple(table.count(facet.condition(at)) for at in range(len(facet.heights)))
                assert glance.counts[name].heights == bars, name


@settings(max_examples=25)
@given(found=columns(most_rows=30), seed=st.integers(0, 10**6))
def test_any_table_under_any_chips(tmp_path, engine, found, seed):
    whole = arrow_table(found)
    whole = whole.add_column(0, "row", pa.array(range(len(whole)), pa.int64()))

    def profile_of(chosen):
        pq.write_table(whole.take(sorted(map(int, chosen))), tmp_path / "part.parquet")
        return workbench.profile(tmp_path / "part.parquet").report

    pq.write_table(whole, tmp_path / "t.parquet")
    if len(whole):
        report = workbench.profile(tmp_path / "t.parquet", engine=engine).report
        assert_figures_are_fresh(report, random.Random(seed), profile_of)


@pytest.mark.parametrize("seed", range(2))
def test_a_dirty_file_under_any_chips(tmp_path, engine, seed):
    dice = random.Random(seed)
    rows = [{name: row[name] for name in [*list(row)[:10], "email"]} for row in orders(seed=seed)]
    for kind in ("placeholder", "stray-spaces", "misspelling", "name-and-code", "blank-in-group", "invalid"):
        name, fault, _ = FAULTS[kind]
        for row in dice.sample(rows, 4):
            row[name] = fault(row) if (row[name] and kind != "name-and-code") or len(row[name]) == 2 else row[name]
    report = workbench.profile(saved(rows, tmp_path / "t.csv"), engine=engine).report

    kinds = tuple(ColumnSetting(own.name, kind=own.kind) for own in report.tables[0].columns if own.kind == "text")

    def profile_of(chosen):
        part = saved([row for row in rows if row["order_id"] in chosen], tmp_path / "part.csv")
        return workbench.profile(part, reading=workbench.Reading(columns=kinds)).report

    for _ in range(3):
        assert_figures_are_fresh(report, dice, profile_of)


@pytest.mark.parametrize("descending", [False, True])
def test_rows_sort_by_value_with_nulls_last_and_ties_in_the_order_of_the_file(tmp_path, engine, descending):
    cells = ["10", "9", "", "-2.5", "9", "100"]
    data = write(tmp_path / "t.csv", "row,n\n" + "".join(f"{at},{own}\n" for at, own in enumerate(cells)))
    with rows_of(workbench.profile(data, engine=engine).report) as table:
        found = stretches(table, EVERY_ROW, 4, Order("n", descending))[2]["row"]
    assert "".join(found) == ("501432" if descending else "314052")


def test_a_search_finds_any_part_of_any_cell_and_is_no_pattern(tmp_path, engine):
    data = write(tmp_path / "t.csv", "row,a,n\n0,Oslo (N.),1.5\n1,OSLO,105\n2,Bergen,7\n")
    report = workbench.profile(data, engine=engine).report
    with rows_of(report) as table:
        found = {
            text: "".join(sorted(in_the_grid(table, chip_for_search(report.tables[0].columns, text).test)))
            for text in ("oslo", "(n.", "1.5", ".*")
        }
    assert found == {"oslo": "01", "(n.": "0", "1.5": "0", ".*": ""}


def test_every_cell_picks_the_rows_that_show_the_same(tmp_path, engine):
    lines = [
        f"{at},{['a', 'A', 'a ', ''][at % 4]},{at % 3}.50,0{at % 2}/02/2024".replace("00/", "13/") for at in range(24)
    ]
    report = workbench.profile(write(tmp_path / "t.csv", "\n".join(["row,t,n,d", *lines])), engine=engine).report
    with rows_of(report) as table:
        cells = stretches(table, EVERY_ROW, 100)[2]
        for column in report.tables[0].columns[1:]:
            for text, rows in Counter(cells[column.name]).items():
                assert table.count(chip_for_cell(column, Datum(text)).test) == rows, (column.name, text)


def test_a_copy_has_every_selected_row(tmp_path, engine):
    data = write(tmp_path / "t.csv", "n,zip,note\n" + "".join(f"-{n}.5,0{n % 9}530,=A{n}\n" for n in range(6_000)))
    report = workbench.profile(data, engine=engine).report
    with rows_of(report) as table:
        sheet = Explorer(report.tables[0], []).glance(table, Selection(), Order("n"), None).sheet
        lines = copy_of(sheet, table, [(0, sheet.rows)], sheet.columns).text.splitlines()
    assert (len(lines), lines[1]) == (6_001, "-5999.5\t05530\t'=A5999")
    assert sum(Decimal(line.split()[0]) for line in lines[1:]) == -18_000_000
