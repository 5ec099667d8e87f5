"""A total under the rows is checked against them."""

import pytest
from helpers import profiled, write

from workbench.model.codes import Code
from workbench.model.selection import Reading
from workbench.sources.files.records import DRAWN_SEPARATOR, Record

ROWS = "place;amount\nLeeds;100.25\nYork;200.51\nHull;300.12\nEly;50.01\n"


def warnings(tmp_path, text, **options):
    messages = profiled(write(tmp_path / "t.csv", text), **options).messages
    return [(own.column, own.full_text) for own in messages if own.code is Code.WRONG_TOTAL_ROW]


@pytest.mark.parametrize("decimal", ".,")
@pytest.mark.parametrize("left_out", [True, False])
def test_a_total_that_is_not_the_sum_is_told(tmp_path, left_out, decimal):
    text = f"{ROWS}Total;660.89\n".replace(".", decimal)
    assert warnings(tmp_path, text, reading=Reading(leave_out_totals=left_out)) == [
        (
            "amount",
            "In t.csv, the total on line 6 is not the sum of the rows. It says 660.89, and they add up to 650.89.",
        )
    ]


@pytest.mark.parametrize(
    "end",
    [
        "Total;650.89",
        "Total;650.90",
        "Total;651",
        "Total;162.72",
        "Total;4",
        "Subtotal;650.89\nTax;65.09\nTotal;715.98",
        "Bath;withheld\nTotal;660.89",
        "Bath;10;rejected;record\nTotal;660.89",
    ],
)
def test_rounding_averages_counts_and_subtotals_are_no_wrong_totals(tmp_path, end):
    assert warnings(tmp_path, f"{ROWS}{end}\n") == []


def test_the_total_of_the_last_group_is_no_wrong_total(tmp_path):
    text = ROWS.replace("Leeds", "Bath;10.11\nRye;12.13\nSouth total;22.24\nLeeds") + "North total;650.89\n"
    assert warnings(tmp_path, text) == []


def test_the_figures_of_a_hidden_column_stay_out_of_the_profile(command, tmp_path):
    source = write(tmp_path / "t.csv", f"{ROWS}Total;660.89\n")
    command("profile", source, "--hide-columns", "amount", "-o", tmp_path / "p.xml")
    saved = (tmp_path / "p.xml").read_text(encoding="utf-8")
    assert ("is not the sum" in saved, "660.89" in saved, "650.89" in saved) == (True, False, False)


def test_the_empty_cells_of_a_sheet_are_shown_without_spaces_of_their_own():
    assert Record(1, ["", "Total", "", "", "7", ""]).text(DRAWN_SEPARATOR) == "| Total | | | 7"
