"""Ordinary values and names that other profilers get wrong."""

import math
import uuid
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from helpers import make_sqlite, profiled, values_of, write, written

import workbench
from workbench.formats import profile_xml
from workbench.model.report import Level
from workbench.model.results import CandidateKey, DuplicateRows, NullRatio, Statistics, ValueDistribution
from workbench.model.values import Kind
from workbench.model.views import display, spreadsheet_text
from workbench.profiles import VIEWS, summary_grid, view_of

NAMES = ["value", "select", "a%s", "a:b", 'a"b', "a.b", "<b>x</b>", "Näme (€)", "%(x)s", "?", "*"]


@pytest.fixture(params=["arrow", "parquet", "sqlite", "csv"])
def on_each_source(request, tmp_path):
    def run(**columns):
        rows = list(zip(*columns.values(), strict=True))
        if request.param == "arrow":
            return profiled(columns)
        if request.param == "parquet":
            pq.write_table(pa.table(columns), tmp_path / "t.parquet")
            return profiled(tmp_path / "t.parquet")
        quoted = ", ".join('"{}"'.format(name.replace('"', '""')) for name in columns)
        if request.param == "sqlite":
            return profiled(make_sqlite(tmp_path / "t.db", quoted, rows))
        lines = [",".join("" if value is None else str(value) for value in row) for row in rows]
        return profiled(write(tmp_path / "t.csv", "\n".join([quoted.replace(", ", ","), *lines, ""])))

    return run


def test_words_for_nothing_are_values(on_each_source):
    table = on_each_source(c=["NA", "Null", "None", "NULL", "nan", "N/A"])
    assert (table.find(NullRatio, "c").nulls, table.find(ValueDistribution, "c").distinct) == (0, 6)


def test_rows_with_nulls_are_duplicates_of_each_other(on_each_source):
    assert on_each_source(a=[None, None, 2], b=[7, 7, 3]).all(DuplicateRows)[0].surplus == 1


def test_a_key_is_counted_exactly(on_each_source):
    assert on_each_source(id=[f"k{n}" for n in range(600)]).find(CandidateKey, "id").distinct == 600


def test_infinities_are_counted_apart(on_each_source):
    found = on_each_source(c=[1.5, math.inf, -math.inf, 2.5]).find(Statistics, "c")
    assert (found.count, found.infinities, found.minimum, found.maximum, found.mean) == (2, 2, "1.5", "2.5", "2")


def test_all_nans_are_one_value_and_so_are_both_zeros():
    table = profiled({"c": [math.nan, -math.nan, 0.0, -0.0, None]})
    assert values_of(table, "c") == {"0": 2, "NaN": 2}
    assert table.find(Statistics, "c").nans == 2


def test_integers_above_two_to_the_53_stay_apart(on_each_source):
    table = on_each_source(c=[2**53 + n for n in range(5)])
    found = table.find(Statistics, "c")
    assert (int(found.minimum), int(found.maximum), int(found.mean)) == (2**53, 2**53 + 4, 2**53 + 2)
    assert [item.count for item in found.histogram] == [1] * 5


@pytest.mark.parametrize("value", [2**63 - 1, Decimal("1234567890123456789012345678.0123456789")])
def test_a_large_constant_has_an_exact_mean_and_no_deviation(value):
    found = profiled({"c": [value] * 5000}).find(Statistics, "c")
    assert (found.mean, found.deviation) == (str(value), "0")
    assert found.sum.replace(".", "") == str(int(str(value).replace(".", "")) * 5000)


def test_float_sums_survive_cancellation_and_overflow():
    assert profiled({"c": [1e16, 1.0, -1e16]}).find(Statistics, "c").sum == "1"
    assert profiled({"c": [1.5e308, 1.5e308]}).find(Statistics, "c").mean == "1.5e+308"


def test_one_far_value_does_not_multiply_the_bins(on_each_source):
    bins = on_each_source(c=[1 + n * 1e-12 for n in range(500)] + [1e15]).find(Statistics, "c").histogram
    assert len(bins) <= 32
    assert (sum(item.count for item in bins[:-1]), bins[-1].count) == (500, 1)


def test_far_dates_and_zones_are_shown_as_they_are():
    summer = datetime(2024, 7, 1, 10, tzinfo=UTC)
    zoned = pa.array([summer, summer.replace(month=1)], pa.timestamp("s", "Europe/Paris"))
    table = profiled({"far": [date(1, 1, 1), date(9999, 12, 31)], "zoned": zoned})
    assert list(values_of(table, "far")) == ["0001-01-01", "9999-12-31"]
    assert list(values_of(table, "zoned")) == ["2024-01-01 11:00:00+01:00", "2024-07-01 12:00:00+02:00"]
    assert "Europe/Paris" in table.column("zoned").type_name


def test_int96_keeps_far_dates_and_nanoseconds(tmp_path):
    data = {"far": pa.array([datetime(9999, 12, 31)]), "fine": pa.array([1], pa.timestamp("ns"))}
    pq.write_table(pa.table(data), tmp_path / "t.parquet", use_deprecated_int96_timestamps=True, store_schema=False)
    table = profiled(tmp_path / "t.parquet")
    assert values_of(table, "far") == {"9999-12-31 00:00:00": 1}
    assert values_of(table, "fine") == {"1970-01-01 00:00:00.000000001": 1}


@pytest.mark.parametrize("values", [[], [None, None], [5]])
def test_next_to_nothing_gives_a_normal_report(on_each_source, values):
    table = on_each_source(a=values, b=[1] * len(values))
    assert table.rows == len(values)
    assert not [message for message in table.messages if message.level is Level.FAILED]
    shares = [display(row[2]) for row in summary_grid(VIEWS[0], table).rows]
    assert shares[0] == {0: "not applicable", 2: "100%", 1: "0%"}[len(values)]
    for result in table.results:
        view_of(result).details(result, table)


def test_awkward_names_are_shown_as_typed(on_each_source):
    table = on_each_source(**{name: [position] for position, name in enumerate(NAMES)})
    assert {name: values_of(table, name) for name in NAMES} == {name: {str(n): 1} for n, name in enumerate(NAMES)}


def test_blank_and_repeated_names_are_told_apart(tmp_path):
    data = pa.Table.from_arrays([pa.array([n] * 200) for n in range(5)], ["a", "", "a", "A", "a (2)"])
    pq.write_table(data, tmp_path / "t.parquet")
    for source in (data, tmp_path / "t.parquet", write(tmp_path / "t.csv", "a,,a,A,a (2)\n" + "0,1,2,3,4\n" * 200)):
        table = profiled(source)
        assert [column.name for column in table.columns] == ["a", "Column 2", "a (3)", "A", "a (2)"]
        assert [values_of(table, column.name) for column in table.columns] == [{str(n): 200} for n in range(5)]


def test_unusual_types_get_what_applies():
    identifier = uuid.UUID(int=5)
    table = profiled(
        {
            "list": [[1], None, [2]],
            "struct": [{"x": 1}] * 3,
            "uuid": pa.array([identifier.bytes] * 3, pa.uuid()),
            "binary": [b"\x00"] * 3,
            "interval": [timedelta(days=1)] * 3,
            "enum": pa.array(["a"] * 3, pa.dictionary(pa.int8(), pa.string())),
            "single": pa.array([0.1] * 3, pa.float32()),
        }
    )
    assert table.find(NullRatio, "list").nulls == 1
    assert [m.column for m in table.messages if m.level is Level.SKIPPED] == ["list", "struct"]
    firsts = [next(iter(values_of(table, name))) for name in ("uuid", "binary", "interval", "enum", "single")]
    assert firsts == [str(identifier), "0x00", "1 day 00:00:00", "a", "0.1"]
    assert table.all(DuplicateRows)[0].surplus == 0


def test_text_and_numbers_in_one_sqlite_column_are_text(tmp_path):
    table = profiled(make_sqlite(tmp_path / "t.db", "c INTEGER", [(1,), ("two",), (2.5,), (b"\x01",), (None,)]))
    assert table.column("c").kind is Kind.TEXT
    assert set(values_of(table, "c")) == {"1", "two", "2.5", "0x01"}
    assert any("several types" in message.text for message in table.messages)


def test_a_type_that_changes_late_in_a_sqlite_column_loses_nothing(tmp_path):
    rows = [(n, 2**53 + 1) for n in range(30_000)] + [(0.5, 0.5)]
    table = profiled(make_sqlite(tmp_path / "t.db", "small, large", rows), profiles=["values", "statistics"])
    assert table.find(Statistics, "small").sum == "449985000.5"
    assert values_of(table, "large") == {str(2**53 + 1): 30_000, "0.5": 1}


def test_sqlite_declared_types_hold_only_if_every_value_fits(tmp_path):
    rows = [(0.1, 0.125, "2024-01-02", "2024-01-02", 1, 1), (0.2, 1, "2024-01-03", "soon", 0, 2)]
    definition = "a NUMERIC(5,2), b NUMERIC(5,2), c DATE, d DATE, e BOOLEAN, f BOOLEAN"
    table = profiled(make_sqlite(tmp_path / "t.db", definition, rows))
    assert [column.kind for column in table.columns] == ["decimal", "float", "date", "text", "boolean", "integer"]
    assert table.find(Statistics, "a").sum == "0.30"


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1+1", "@SUM(A1)", "\t=1"])
def test_a_copied_value_never_becomes_a_formula(text):
    table = profiled({text: [text], "n": [-5]})
    copied = {}
    for name in (text, "n"):
        result = table.find(ValueDistribution, name)
        copied[name] = spreadsheet_text(view_of(result).details(result, table)[0].grid.rows[0][0])
    assert copied == {text: "'" + text, "n": "-5"}


def test_values_that_each_occur_once_are_all_listed_and_none_is_invented():
    values = [f"v{n:03}" for n in range(140)]
    assert list(workbench.profile(pd.DataFrame({"c": values})).details("c")["Values"]["Value"]) == values


def test_size_is_bounded_per_column():
    data = {f"c{n}": [f"{n}-{row}" for row in range(5000)] for n in range(10)}
    data["documents"] = ["x" * 1_000_000] + [None] * 4999
    report = workbench.profile(pa.table(data), profiles=["null-ratio", "length", "values", "pattern"]).report
    assert len(written(profile_xml.write, report)) < 11 * 12_000
