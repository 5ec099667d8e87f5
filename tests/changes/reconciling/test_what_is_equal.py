import sqlite3
from contextlib import closing

import duckdb
import pytest
import xlsxwriter
from helpers import write

import workbench


def reconciled(tmp_path, left, right, names=("v", "v")):
    paths = [
        write(tmp_path / f"{at}.csv", f"id,{name}\n" + "".join(f"{n},{cell}\n" for n, cell in enumerate(cells.split())))
        for at, (name, cells) in enumerate(zip(names, (left, right), strict=True))
    ]
    return workbench.reconcile(*paths).tables.iloc[0]


@pytest.mark.parametrize(
    ("left", "right", "changed"),
    [
        ("5% 6%", "5 6", 2),
        ("5% 6% 100% 0%", "0.05 0.060 1 0", 0),
        ("5% 6% 7%", "5% 6 7%", 1),
        ("+4712345678 +4712345679", "4712345678 4712345679", 2),
        ("+5 -3", "5 -3", 0),
    ],
)
def test_a_sign_is_part_of_the_value(tmp_path, left, right, changed):
    assert reconciled(tmp_path, left, right).changed == changed


def test_what_is_only_written_differently_is_counted(tmp_path):
    found = reconciled(tmp_path, "1.10 2.1 3.5", "1.1 2.10 3.5")
    assert found.equal and "2 cells are equal as a number" in found.notes[0]


def test_columns_in_two_currencies_are_not_paired(tmp_path):
    assert not reconciled(tmp_path, "1 2", "1 2", ("cost $", "cost €")).equal


def test_dates_that_could_be_read_two_ways_are_a_gap(tmp_path):
    found = reconciled(tmp_path, "01/02/2026 03/04/2026", "2026-02-01 2026-04-03")
    assert "day or the month first" in found.gaps[0]


def test_lines_that_were_set_aside_are_named(tmp_path):
    left = write(tmp_path / "a.csv", "Weekly orders\n\nid,v\n1,a\n2,b\n")
    (notes,) = workbench.reconcile(left, write(tmp_path / "b.csv", "id,v\n1,a\n2,b\n")).tables.notes
    assert len(notes) == 1 and notes[0].startswith("On the left") and "above the header" in notes[0]


def test_a_lost_sheet_is_a_difference_and_one_beside_a_file_is_named(tmp_path):
    for name, sheets in (("two", "AB"), ("one", "A")):
        with xlsxwriter.Workbook(tmp_path / f"{name}.xlsx") as book:
            for sheet in map(book.add_worksheet, sheets):
                for line, cells in enumerate([("id", "v"), (1, "a"), (2, "b")]):
                    sheet.write_row(line, 0, cells)
    assert not workbench.reconcile(tmp_path / "two.xlsx", tmp_path / "one.xlsx").equal
    assert not workbench.reconcile(tmp_path / "one.xlsx", tmp_path / "two.xlsx").equal
    found = workbench.reconcile(tmp_path / "two.xlsx", write(tmp_path / "A.csv", "id,v\n1,a\n2,b\n"))
    assert found.tables.other_tables.tolist() == [["B"]]


def test_a_view_is_paired_with_the_table_that_was_made_of_it(tmp_path):
    for name, kind in (("a", "VIEW"), ("b", "TABLE")):
        with closing(sqlite3.connect(tmp_path / f"{name}.db")) as database:
            database.executescript(f"CREATE TABLE t AS SELECT 1 n; CREATE {kind} v AS SELECT n FROM t")
    found = workbench.reconcile(tmp_path / "a.db", tmp_path / "b.db")
    assert found.equal and found.tables.table.tolist() == ["t", "v"]


@pytest.mark.parametrize(
    ("left", "right", "changed"),
    [
        ("1234567890123456789012345678901", "1234567890123456789012345678902", 1),
        ("0.1000000000000000000000000000001", "0.1", 1),
        ("100", "1.0e2", 0),
        ("-0.0", "0", 0),
    ],
)
def test_every_digit_of_a_number_in_json_counts(tmp_path, left, right, changed):
    for name, number in (("a", left), ("b", right)):
        with duckdb.connect(tmp_path / f"{name}.duckdb") as database:
            database.execute("CREATE TABLE t AS SELECT 1 id, CAST(? AS JSON) v", [f'{{"n": {number}}}'])
    assert workbench.reconcile(tmp_path / "a.duckdb", tmp_path / "b.duckdb").tables.changed.tolist() == [changed]
