"""A chart's labels say what its bars hold."""

import random

import pyarrow as pa
import pytest
from lxml import etree

import workbench
from workbench.changes.comparison import compare
from workbench.charts.export import encoded
from workbench.charts.paired_chart import paired_picture
from workbench.charts.pictures import SLIDE, picture_of
from workbench.model.views import Chart, Grid, Share
from workbench.reports import bars
from workbench.reports.column_charts import chart_of

pytestmark = pytest.mark.usefixtures("qapp")
MASKS = [f"{'Aaaaa ' * 20}{middle}{' Aaaaa' * 20}{end}" for middle in ("999", "AAA") for end in ("", "-9")]


def texts_in(svg):
    return [text.text.strip() for text in etree.fromstring(svg).iter("{*}text")]


def test_far_values_stand_in_a_labelled_bar_of_a_comparison():
    dice = random.Random(1)
    amounts = [dice.randrange(500, 8000) / 100 for _ in range(2000)]
    in_pence = [amount * 100 if at % 30 == 0 else amount for at, amount in enumerate(amounts)]
    old, new = (workbench.profile(pa.table({"amount": values})).report for values in (amounts, in_pence))
    grid = compare(old, new)[0].shares
    assert grid.far == (False, True)
    texts = texts_in(encoded(paired_picture(grid, "", "", SLIDE), "svg"))
    assert f"≥ {grid.starts[-1]}" in texts and grid.starts[-1] not in texts
    assert f"far values: {grid.rows[-1][0]}" in " ".join(texts)
    assert "amount" in texts


@pytest.mark.parametrize("masks", [MASKS, MASKS[1:3]])
def test_long_labels_that_differ_look_different(masks):
    grid = Grid(("Pattern", "Before", "After"), tuple((mask, Share(1, 9), Share(2, 9)) for mask in masks))
    charts = (
        encoded(paired_picture(grid, "", "", SLIDE), "svg"),
        encoded(picture_of(Chart("", "", tuple(masks), (1,) * len(masks)), "", SLIDE), "svg"),
        bars.lying("", [bars.Bar(mask, 1, "1") for mask in masks], 370).svg,
    )
    for svg in charts:
        assert len({text for text in texts_in(svg) if "Aaa" in text}) == len(masks)


def chart_of_days(*counts):
    days = [f"2026-11-{16 + at}" for at, count in enumerate(counts) for _ in range(count)]
    (table,) = workbench.profile(pa.table({"day": pa.array(days).cast(pa.date32())})).report.tables
    return chart_of(table.columns[0], table, 370)


def test_days_are_charted_only_if_they_differ_and_end_at_the_last_one():
    assert chart_of_days(466, 450, 462, 441, 438, 400, 466) is None
    assert texts_in(chart_of_days(466, 450, 462, 441, 438, 100, 466).drawing.svg)[-2:] == ["2026-11-16", "2026-11-22"]
