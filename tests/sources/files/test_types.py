"""Types come from the whole column, and never lose or merge a value."""

import csv
from datetime import date, datetime, time, timedelta

import pytest
import reference
import xlsxwriter
from helpers import cells_of, options_of, profiled, values_of, warnings_of, write
from hypothesis import given
from hypothesis import strategies as st

import workbench
from workbench import ColumnSetting, Kind, Reading, WorkbenchError
from workbench.model.results import NullRatio, Statistics, ValueDistribution


@pytest.fixture
def saved(tmp_path):
    def save(separator=",", **columns):
        with (tmp_path / "t.csv").open("w", newline="", encoding="utf-8") as file:
            rows = zip(*columns.values(), strict=True)
            csv.writer(file, delimiter=separator).writerows([[*columns, "n"], *([*r, n] for n, r in enumerate(rows))])
        return tmp_path / "t.csv"

    return save


def column_of(path, **reading):
    return [row[0] for row in cells_of(path, **reading)[1:]]


@pytest.mark.parametrize(
    "codes",
    [
        ["00417", "00982", "10003"],
        ["0071", "3e21", "a1f0"],
        ["123", "9e42", "456"],
        ["R20110304", "12_03_4"],
        ["+15551234567", "+442071234567"],
        ["1.2.10", "1.10.3"],
        ["10.0.0.1", "192.168.1.1"],
        ["192.168.100.101", "172.217.169.110"],
        ["(555)", "(212)"],
        ["9007199254740993", "1" * 50],
        ["NA", "NO", "Null", "None"],
        ["NO", "NO"],
        ["$5", "€5"],
        ["5%", "0.05"],
        ["2024-02-30", "2024-13-01"],
        ["2024-01-01T10:00Z", "2024-01-01T10:00"],
        ["Nan", "Inf"],
    ],
)
def test_codes_stay_text_with_no_statistics(saved, codes):
    table = profiled(saved(c=codes))
    assert (table.column("c").kind, set(values_of(table, "c"))) == (Kind.TEXT, set(codes))
    assert (table.find(Statistics, "c"), table.find(NullRatio, "c").nulls) == (None, 0)


@pytest.mark.parametrize(
    ("written", "kind", "values"),
    [
        (["300", "950", "12,500"], "integer", ["300", "950", "12500"]),
        (["12345678901234567890123", "1"], "decimal", ["12345678901234567890123", "1"]),
        (["1,23,456.5", "−2"], "decimal", ["123456.5", "-2.0"]),
        ([" 12", "+3 ", "-.5"], "decimal", ["12.0", "3.0", "-0.5"]),
        (["1.5E-07", "2e+10", "NaN"], "float", ["1.5e-07", "20000000000", "NaN"]),
        (["0.30000000000000004", "0.5"], "float", ["0.30000000000000004", "0.5"]),
        (["0.10000000000000000001", "0.1"], "decimal", ["0.10000000000000000001", "0.10000000000000000000"]),
        (["8:15", "11:59:59.5 PM", "12:00 am"], "time", ["08:15:00", "23:59:59.5", "00:00:00"]),
        (["1/23/2024 1:05 PM", "2024-01-02"], "datetime", ["2024-01-23 13:05:00", "2024-01-02 00:00:00"]),
        (["2024-01-01T10:00:00.123456789+05:30"], "datetime", ["2024-01-01 10:00:00.123456789+05:30"]),
        (
            ["2024-01-01 10:00Z", "2024-01-01 10:00-01"],
            "datetime",
            ["2024-01-01 10:00:00+00:00", "2024-01-01 11:00:00+00:00"],
        ),
        (["0001-01-01", "9999-12-31"], "date", ["0001-01-01", "9999-12-31"]),
        (["3. März 2024", "1st May 2024", "02JAN2024"], "date", ["2024-03-03", "2024-05-01", "2024-01-02"]),
        (["03/03/2024", "04/04/2024"], "date", ["2024-03-03", "2024-04-04"]),
    ],
)
def test_usual_spellings(saved, written, kind, values):
    path = saved(c=written)
    assert (profiled(path).column("c").kind, column_of(path)) == (kind, values)


@pytest.mark.parametrize("pair", [["1.1", "1.10"], ["0", "-0"], ["1000", "1,000"], ["2024-01-13", "13/01/2024"]])
def test_two_spellings_of_one_value_stay_apart_and_still_get_statistics(saved, pair):
    table = profiled(saved(c=pair))
    assert (set(values_of(table, "c")), table.find(Statistics, "c").count) == (set(pair), 2)


@pytest.mark.parametrize(
    ("usual", "late", "kind"),
    [
        ("{}", "1.7", "decimal"),
        ("{}", "02134", "text"),
        ("{}", "word", "text"),
        ("2024-01-01", "2024-01-01 08:15", "datetime"),
    ],
)
def test_a_value_that_first_appears_late_still_fits(tmp_path, usual, late, kind):
    values = [usual.format(n) for n in range(500_000)]
    table = profiled(write(tmp_path / "t.csv", "\n".join(["c", *values, late])), profiles=["values", "statistics"])
    assert (table.column("c").kind, table.find(ValueDistribution, "c").distinct) == (kind, len({*values, late}))
    assert [item.value for item in table.find(Statistics, "c").unparsed] == [late] * (kind == "text")


@pytest.mark.parametrize(("late", "first"), [("23/04/2024", "2024-04-03"), ("04/23/2024", "2024-03-04")])
def test_a_late_date_settles_the_order_for_its_column_and_the_others(saved, late, first):
    path = saved(a=["03/04/2024"] * 50_000 + [late], b=["03/04/2024"] * 50_001)
    assert cells_of(path)[1][:2] == [first, first]
    table = profiled(path, columns="b")
    assert (values_of(table, "b"), "Like the other columns" in warnings_of(table)) == ({first: 50_001}, True)


def test_what_nothing_settles_stays_text_and_names_the_option(saved, tmp_path, command):
    path = saved(";", day=["03/04/2024", "05/06/2024"], amount=["1,644", "2"], other=["1.644", "2"])
    status, _, errors = command("profile", path, "-o", tmp_path / "p.xml")
    assert (status, errors.count("--date-order"), errors.count("--decimal")) == (0, 1, 2)
    assert cells_of(path)[1][:3] == ["03/04/2024", "1,644", "1.644"]
    assert cells_of(path, date_order="mdy", decimal=",")[1][:3] == ["2024-03-04", "1.644", "1644"]


@pytest.mark.parametrize(
    ("separator", "other", "value"), [(",", "7", "1644"), (",", "2,5", "1.644"), (";", "2.5", "1644")]
)
def test_the_rest_of_the_file_settles_a_mark(saved, separator, other, value):
    assert column_of(saved(separator, a=["1,644"], b=[other])) == [value]


def test_two_digit_years_are_never_guessed_silently(saved):
    table = profiled(saved(c=["23/04/55", "01/12/24"]), reading=Reading(date_order="dmy"))
    assert set(values_of(table, "c")) == {"1955-04-23", "2024-12-01"}
    assert "1950 to 2049" in warnings_of(table)
    assert "date-order" in options_of(profiled(saved(c=["24/04/03", "24/05/30"])))


@pytest.mark.parametrize(
    ("name", "years", "expected"),
    [
        ("DateOfBirth", ["48", "49"], ["1948", "1949"]),
        ("patient_dob", ["49", "05"], ["1949", "2005"]),
        ("c", ["48", "62", "99"], ["1948", "1962", "1999"]),
        ("c", ["48", "49"], ["2048", "2049"]),
        ("c", ["99", "24", "40"], ["1999", "2024", "2040"]),
    ],
)
def test_two_digit_years_put_no_birth_in_the_future(saved, name, years, expected):
    table = profiled(saved(**{name: [f"23/04/{year}" for year in years]}), reading=Reading(date_order="dmy"))
    assert set(values_of(table, name)) == {f"{year}-04-23" for year in expected}
    assert "Two-digit years" in warnings_of(table)


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["45374", "25569"], ["2024-03-23", "1970-01-01"]),
        (["45374", "24/03/2024"], ["2024-03-23", "2024-03-24"]),
        (["45374.75", "45375"], ["2024-03-23 18:00:00", "2024-03-24 00:00:00"]),
        (["45374", "2024"], ["45374", "2024"]),
    ],
)
def test_day_numbers_are_dates_on_request(saved, texts, expected):
    path = saved(c=texts)
    as_date = (ColumnSetting("c", kind=Kind.DATE),)
    assert column_of(path, columns=as_date) == expected
    assert "day numbers" in warnings_of(profiled(path, reading=Reading(columns=as_date)))
    assert not profiled(path).column("c").kind.is_moment


def test_null_markers_apply_only_when_declared(saved):
    path = saved(c=["1", "NA", "-", "4"])
    assert (column_of(path), column_of(path, null_markers=("NA", "-"))) == (
        ["1", "NA", "-", "4"],
        ["1", None, None, "4"],
    )


def test_chosen_names_types_and_patterns(saved, tmp_path, command):
    path = saved(a=["20240131", "20240201"], b=["007", "8"], c=["Y", "n"], d=["1", "2"])
    flags = ["--date-pattern", "a=yyyyMMdd", "--type", "B=integer", "--type", "c=boolean", "--type", "d=text"]
    assert command("profile", path, "-o", tmp_path / "p.xml", *flags, "--rename", "a=day")[0] == 0
    (table,) = workbench.open_profile(tmp_path / "p.xml").report.tables
    assert [list(values_of(table, name)) for name in ("day", "b")] == [["2024-01-31", "2024-02-01"], ["7", "8"]]
    assert [column.kind for column in table.columns[:4]] == ["date", "integer", "boolean", "text"]


def test_values_that_do_not_fit_a_chosen_type_are_counted_and_listed_and_never_null(saved):
    reading = Reading(columns=(ColumnSetting("c", kind=Kind.INTEGER),))
    table = profiled(saved(c=["1", "x", "x", "2.5"]), reading=reading)
    assert [(item.value, item.count) for item in table.find(Statistics, "c").unparsed] == [("x", 2), ("2.5", 1)]
    assert (table.find(NullRatio, "c").nulls, "3 values are not whole numbers" in warnings_of(table)) == (0, True)


@pytest.mark.parametrize(
    "setting", [ColumnSetting("c", date_pattern="qq"), ColumnSetting("c", "n"), ColumnSetting("x")]
)
def test_a_bad_column_setting_is_refused(saved, setting):
    with pytest.raises(WorkbenchError, match=r"date pattern|Two columns|no column"):
        profiled(saved(c=["1"]), reading=Reading(columns=(setting,)))


def test_workbook_cells_keep_their_meaning(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "t.xlsx") as book:
        sheet = book.add_worksheet("S")
        sheet.write_row(0, 0, ["time", "moment", "code", "number", "error", "text"])
        sheet.write(1, 0, time(8, 15), book.add_format({"num_format": "hh:mm:ss"}))
        sheet.write(1, 1, datetime(2024, 1, 2, 3, 4), book.add_format({"num_format": "yyyy-mm-dd hh:mm"}))
        sheet.write_row(1, 2, ["00417", 1.234])
        sheet.write_formula(1, 4, "=1/0", value="#DIV/0!")
        sheet.write(1, 5, "2,5")
    assert cells_of(tmp_path / "t.xlsx", "S")[1] == [
        "08:15:00",
        "2024-01-02 03:04:00",
        "00417",
        "1.234",
        "#DIV/0!",
        "2.5",
    ]


@given(st.lists(st.text("0123456789.,-+e/: %$", max_size=10), min_size=1, max_size=12))
def test_typing_never_changes_a_count(saved, texts):
    table = profiled(saved(c=texts), reading=Reading(separator=",", header_row=1, header_rows=1))
    found = table.find(ValueDistribution, "c")
    assert (found.distinct, found.nulls) == (len(set(texts) - {""}), texts.count(""))
    assert not [message for message in table.messages if message.level == "failed"]


@given(st.lists(st.tuples(st.none() | st.decimals(-(10**7), 10**7, places=2), st.integers(0, 9000)), max_size=30))
def test_a_typed_file_equals_the_reference(saved, rows):
    amounts = [None if amount is None else amount + 0 for amount, _ in rows]
    days = [date(2000, 1, 1) + timedelta(day) for _, day in rows]
    written = {"a": [None if a is None else f"{a:,}" for a in amounts], "d": [f"{day:%d %b %Y}" for day in days]}
    numbers = list(range(len(rows)))
    table = profiled(saved(**written))
    reference.check(table, {"a": amounts, "d": days, "n": numbers}, written | {"n": list(map(str, numbers))})
