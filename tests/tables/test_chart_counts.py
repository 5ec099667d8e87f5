"""The counts behind charts, against plain Python, in memory and by SQL."""

import random
from collections import Counter
from datetime import date, timedelta
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from helpers import profiled

import workbench
from workbench.conditions import holding
from workbench.model.control import WorkbenchError
from workbench.model.results import LengthDistribution, Statistics, ValueDistribution
from workbench.profiles import view_of
from workbench.profiles.histogram import far_ends
from workbench.sources.base import Job
from workbench.workspace.charting.choice import ChartChoice, ChartKind, Reach
from workbench.workspace.charting.counting import counted_chart
from workbench.workspace.open_tables import OpenTables

dice = random.Random(1)
ROWS = range(600)
DATA = {
    "shop": [dice.choice("aab") for _ in ROWS],
    "price": [-999.0, 1e7, 0.3, -0.3, 0.0, 1e-5, *(round(dice.uniform(5, 60), 2) for _ in ROWS[6:])],
    "change": [dice.randint(-2000, 2000) if n % 9 else None for n in ROWS],
    "rate": [Decimal(dice.randint(-300, 3000)).scaleb(-3) for _ in ROWS],
    "day": [date(2024, 1, 3) + timedelta(dice.randrange(500)) for _ in ROWS],
    "note": ["x" * 900, *("y" * dice.randint(1, 9) for _ in ROWS[1:])],
}
SHOP_B = holding(("shop",), ["b"], False)


def of_shop_b(name):
    return [value for value, shop in zip(DATA[name], DATA["shop"], strict=True) if shop == "b"]


@pytest.fixture(params=["memory", "sql"])
def report(request, tmp_path):
    pq.write_table(pa.table(DATA), tmp_path / "t.parquet")
    return workbench.profile(tmp_path / "t.parquet", engine=request.param).report


@pytest.fixture
def chart(report):
    tables = OpenTables(report.plan)

    def count(kind, name="", selection=None, **options):
        with tables.table(report.plan.tables[0], report.plan.scope, Job()) as table:
            return counted_chart(table, ChartChoice(kind, name, over_whole=True, **options), selection)[0]

    yield count
    tables.close()


def test_the_saved_histogram_sets_far_values_apart(report):
    (table,) = report.tables
    bins = table.find(Statistics, "price").histogram
    assert far_ends(bins, table.column("price")) == (True, True)
    assert [b.count for b in bins] == [sum(float(b.low) <= v < float(b.high) for v in DATA["price"]) for b in bins]
    assert sum(b.count for b in bins) == 600
    assert max(b.count for b in bins) < 100
    for name in ("change", "day"):
        assert far_ends(table.find(Statistics, name).histogram, table.column(name)) == (False, False)


def test_a_selection_is_counted_on_the_bins_of_the_whole(chart):
    found = chart(ChartKind.HISTOGRAM, "price", SHOP_B, reach=Reach.MIDDLE_90, bins=10)
    edges = [float(edge.replace(",", "")) for edge in found.edges]
    for heights, values in ((found.heights, of_shop_b("price")), (found.whole, DATA["price"])):
        assert list(heights) == [sum(edges[at] <= v < edges[at + 1] for v in values) for at in range(len(heights))]
        assert sum(heights) == len(values)
    assert (found.far, found.total, found.whole_total) == ((True, True), len(of_shop_b("price")), 600)


def test_dates_are_grouped_by_the_calendar(chart):
    keys = {"week": lambda d: d.isocalendar()[:2], "month": lambda d: (d.year, d.month), "year": lambda d: d.year}
    for period, key in {**keys, "day": lambda d: d}.items():
        heights = chart(ChartKind.HISTOGRAM, "day", period=period).heights
        assert [rows for rows in heights if rows] == [n for _, n in sorted(Counter(map(key, DATA["day"])).items())]


def test_first_digits_ignore_signs_and_zeros(chart):
    for name in ("price", "change", "rate"):
        digits = Counter(Decimal(str(value)).as_tuple().digits[0] for value in DATA[name] if value)
        assert chart(ChartKind.FIRST_DIGITS, name).heights == tuple(digits[digit] for digit in range(1, 10))


def test_values_lengths_and_nulls_of_a_selection(chart):
    values = chart(ChartKind.VALUES, "note", SHOP_B, top=5)
    assert list(values.heights) == [rows for _, rows in Counter(of_shop_b("note")).most_common(5)]
    assert list(values.whole) == [DATA["note"].count(label) for label in values.labels]
    lengths = chart(ChartKind.LENGTHS, "note", SHOP_B)
    own = Counter(min(len(text), 10) for text in of_shop_b("note"))
    assert (lengths.labels[-1], list(lengths.heights)) == ("> 9", [own[length] for length in range(1, 11)])
    nulls = chart(ChartKind.NULLS, selection=SHOP_B)
    assert (nulls.labels, nulls.heights, nulls.whole) == (("change",), (of_shop_b("change").count(None),), (67,))
    with pytest.raises(WorkbenchError, match="no rows"):
        chart(ChartKind.BOX, "price", holding(("shop",), ["z"], False))


def test_a_chart_that_would_say_nothing_is_a_sentence():
    table = profiled({"id": list(range(100)), "land": ["NO"] * 100, "size": [n * n for n in range(100)]})

    def sentence(kind, name):
        result = table.find(kind, name)
        return view_of(result).details(result, table)[0].chart.sentence

    assert sentence(Statistics, "id") == "id looks like an identifier. It runs from 0 to 99."
    assert sentence(ValueDistribution, "land") == "The only value of land is NO."
    assert sentence(LengthDistribution, "land") == "Every value of land is 2 characters long."
    assert sentence(Statistics, "size") == ""
