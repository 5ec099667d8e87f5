"""A total under the rows is checked against them."""

import random

import pytest
from helpers import profiled, write

from workbench.model.selection import Reading
from workbench.sources.files.records import DRAWN_SEPARATOR, Record

ROWS = "place;amount\nLeeds;100.25\nYork;200.51\nHull;300.12\nEly;50.01\n"


def wrong_totals(tmp_path, text, **options):
    table = profiled(write(tmp_path / "t.csv", text), **options)
    assert not [own for own in table.messages if "not the sum" in own.text]
    return [own.sentence for own in table.findings if own.kind == "wrong-total-row" and own.is_fault]


@pytest.mark.parametrize("decimal", ".,")
@pytest.mark.parametrize("left_out", [True, False])
def test_a_total_that_is_not_the_sum_is_told(tmp_path, left_out, decimal):
    text = f"{ROWS}Total;660.89\n".replace(".", decimal)
    assert wrong_totals(tmp_path, text, reading=Reading(leave_out_totals=left_out)) == [
        f"The total of amount on line 6 is not the sum of the rows. It says 660{decimal}89, "
        f"and they add up to 650{decimal}89."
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
    assert wrong_totals(tmp_path, f"{ROWS}{end}\n") == []


def test_the_total_of_the_last_group_is_no_wrong_total(tmp_path):
    text = ROWS.replace("Leeds", "Bath;10.11\nRye;12.13\nSouth total;22.24\nLeeds") + "North total;650.89\n"
    assert wrong_totals(tmp_path, text) == []


def test_the_figures_of_a_hidden_column_stay_out_of_the_profile(command, tmp_path):
    source = write(tmp_path / "t.csv", f"{ROWS}Total;660.89\n")
    command("profile", source, "--hide-columns", "amount", "-o", tmp_path / "p.xml")
    saved = (tmp_path / "p.xml").read_text(encoding="utf-8")
    assert ("is not the sum" in saved, "660.89" in saved, "650.89" in saved) == (True, False, False)


def test_the_empty_cells_of_a_sheet_are_shown_without_spaces_of_their_own():
    assert Record(1, ["", "Total", "", "", "7", ""]).text(DRAWN_SEPARATOR) == "| Total | | | 7"


def invoices(tmp_path, excess=0, stray=""):
    """Their sum is round, as an amount in cents would be."""
    cents = [*random.Random(1).sample(range(1_000, 40_000), 59)]
    cents.append(20_000 - sum(cents) % 100)
    rows = "".join(f"INV-{1000 + at},{amount / 100:.2f}\n" for at, amount in enumerate(cents))
    total = sum(cents) // 100 + excess
    return write(tmp_path / "t.csv", f"invoice,amount\n{stray}{rows}Total,{total}.00\n"), total


@pytest.mark.parametrize("engine", ["memory", "sql"])
@pytest.mark.parametrize("stray", ["", "INV-0998,18050.00\nINV-0999,21075.00\n"])
def test_a_total_that_counts_as_data_is_not_scaled_down_in_the_copy(command, tmp_path, stray, engine):
    source, total = invoices(tmp_path, stray=stray)
    command("profile", source, "--engine", engine, "-o", tmp_path / "p.xml")
    command("clean", tmp_path / "p.xml", "--accept-suggestions", "-o", tmp_path / "copy.csv")
    lines = (tmp_path / "copy.csv").read_text(encoding="utf-8-sig").splitlines()
    assert lines[-1] == f"Total,{total}.00"
    assert not stray or lines[1:3] == ["INV-0998,180.5", "INV-0999,210.75"]


@pytest.mark.parametrize("flags", [(), ("--leave-out-totals",)])
def test_the_defect_list_has_a_wrong_total_once_and_suggests_the_sum(command, tmp_path, flags):
    source, total = invoices(tmp_path, excess=100)
    command("profile", source, *flags, "-o", tmp_path / "p.xml")
    command("export", tmp_path / "p.xml", "--format", "defects", "-o", tmp_path / "d.csv")
    entries = [line.split(",")[:5] for line in (tmp_path / "d.csv").read_text(encoding="utf-8").splitlines()[1:]]
    assert entries == [["62", "amount", f"{total}.00", f"{total - 100}.00", "wrong-total-row"]]
