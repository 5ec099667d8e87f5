"""Published files, read with no options."""

import json
from decimal import Decimal

import pyarrow.parquet as pq
import pytest
from helpers import cells_of, profiled, values_of

from workbench import Reading
from workbench.model.receipt import Role
from workbench.model.report import Level
from workbench.model.results import CandidateKey, DuplicateRows, NullRatio, Statistics, ValueDistribution


@pytest.fixture
def messy(corpus):
    return lambda name, **options: profiled(next((corpus / "messy").glob(f"{name}.*")), **options)


def figures(table, part):
    (name,) = [column.name for column in table.columns if part in column.name]
    found = table.find(Statistics, name)
    return tuple(Decimal(text) for text in (found.minimum, found.maximum, found.sum))


def exact_keys(table):
    return {key.columns[0] for key in table.all(CandidateKey) if key.strength == 1}


@pytest.mark.parametrize(
    ("name", "rows", "columns", "header_row", "totals"),
    [
        ("de_election_structure_2021", 316, 52, 9, 17),
        ("de_election_structure_2017", 316, 52, 1, 17),
        ("de_destatis_cp1252", 41, 5, 6, 0),
        ("un_country_codes_fr", 249, 15, 1, 0),
        ("uk_nhs_utf16", 327, 19, 1, 0),
        ("uk_hmrc_spend", 188, 8, 1, 0),
        ("uk_two_tables_with_totals", 7, 2, 3, 1),
        ("uk_dft_three_row_header", 10, 41, 1, 0),
        ("uk_air_quality_tubes", 965, 14, 1, 0),
        ("us_nebraska_equipment", 1036, 14, 1, 0),
        ("au_abs_multisheet", 9, 15, 5, 1),
    ],
)
def test_shape(messy, name, rows, columns, header_row, totals):
    table = messy(name, profiles="null-ratio")
    assert (table.rows, len(table.columns), table.receipt.header_row) == (rows, columns, header_row)
    assert (table.receipt.data, table.receipt.totals, table.receipt.rejected) == (rows, totals, 0)


def test_german_elections(messy):
    table = messy("de_election_structure_2021")
    assert table.receipt.sentence() == "325 records = 8 above the header + 1 header + 316 data + 0 rejected"
    assert figures(table, "Fläche")[:2] == (Decimal("26.9"), 357581)
    assert "Wahlkreis-Nr." in exact_keys(table)
    assert messy("de_election_structure_2021", reading=Reading(leave_out_totals=True)).rows == 299
    assert figures(messy("de_election_structure_2017"), "Fläche")[:2] == (Decimal("26.9"), Decimal("357385.7"))


def test_destatis(messy):
    table = messy("de_destatis_cp1252")
    assert figures(table, "Insgesamt")[2] == figures(table, "männlich")[2] + figures(table, "weiblich")[2] == 510578
    assert (table.receipt.above, table.receipt.header, table.receipt.below) == (5, 2, 4)


def test_country_codes(messy):
    table = messy("un_country_codes_fr")
    assert exact_keys(table) == {"Country or Area", "M49 Code", "ISO-alpha2 Code", "ISO-alpha3 Code"}
    assert table.find(NullRatio, "ISO-alpha2 Code").nulls == 0
    assert sum(code.startswith("0") for code in values_of(table, "M49 Code")) == 30


def test_nhs(messy):
    table = messy("uk_nhs_utf16")
    assert list(values_of(table, "Organisation_classification").values()) == [207, 120]
    assert {column.kind for column in table.columns[4:]} == {"integer"}
    assert "Organisation_code" in exact_keys(table)


def test_hmrc(messy):
    table = messy("uk_hmrc_spend")
    assert figures(table, "Amount") == (Decimal("-193301.17"), Decimal("17183005.62"), Decimal("51884636.79"))
    assert {day[:7] for day in values_of(table, "Date")} == {"2011-01"}
    assert table.find(ValueDistribution, "Transaction number").distinct == 153
    assert table.all(DuplicateRows)[0].surplus == 0


def test_two_tables(messy):
    assert [line.number for line in messy("uk_two_tables_with_totals").receipt.having(Role.TABLE)] == [14]
    for number, total in ((1, "9692209.6"), (2, "1058117.09")):
        table = messy("uk_two_tables_with_totals", reading=Reading(table_number=number, leave_out_totals=True))
        assert (figures(table, "Sum of")[2], table.receipt.records) == (Decimal(total), 17)


def test_air_quality(messy):
    table = messy("uk_air_quality_tubes", keys=[("Diffusion tube", "Year")])
    months = [column.name for column in table.columns[2:]]
    unparsed = [item for name in months for item in table.find(Statistics, name).unparsed]
    assert [sum(item.count for item in unparsed if item.value == text) for text in ("missing", " ", "-")] == [29, 2, 1]
    assert sum(table.find(NullRatio, name).nulls for name in months) == 2117
    assert table.find(CandidateKey, "Diffusion tube", "Year").distinct == 897


def test_workbooks(messy):
    table = messy("us_nebraska_equipment")
    assert (table.all(DuplicateRows)[0].surplus, table.find(ValueDistribution, "county").distinct) == (875, 35)
    assert figures(table, "total_cost")[2] == Decimal("5553135.17")
    assert "31001" in values_of(table, "fips")
    days = table.find(Statistics, "ship_date")
    assert (days.minimum, days.maximum) == ("2006-03-07", "2014-01-30")
    divisions = messy("au_abs_multisheet", table="Table 2", reading=Reading(leave_out_totals=True))
    assert (figures(divisions, "Yes / no.")[2], divisions.receipt.totals) == (7817247, 9)


def test_csv_spectrum(corpus):
    paths = sorted((corpus / "formats" / "csv-spectrum").glob("*.csv"))
    assert len(paths) == 11
    for path in paths:
        rows = json.loads(path.with_suffix(".json").read_bytes())
        assert cells_of(path) == [list(rows[0]), *([value or None for value in row.values()] for row in rows)], path


def test_parquet_shapes_and_nulls(corpus):
    paths = sorted((corpus / "formats" / "parquet").glob("*.parquet"))
    assert len(paths) == 16
    for path in paths:
        table, expected = profiled(path), pq.read_table(path)
        failed = [message.column for message in table.messages if message.level is Level.FAILED]
        assert (table.rows, [column.name for column in table.columns]) == (len(expected), expected.column_names)
        assert failed == [] or path.stem == "int96_from_spark"
        assert all(found.nulls == expected[found.columns[0]].null_count for found in table.all(NullRatio))
        assert len(table.all(NullRatio)) + len(failed) == expected.num_columns


def test_parquet_values(corpus):
    def statistics(name):
        return profiled(corpus / "formats" / "parquet" / f"{name}.parquet").all(Statistics)[0]

    for name in ("byte_array_decimal", "fixed_length_decimal", "int32_decimal", "int64_decimal"):
        found = statistics(name)
        assert (found.minimum, found.maximum, found.sum, found.mean) == ("1.00", "24.00", "300.00", "12.50")
    half, pages = statistics("float16_nonzeros_and_nans"), statistics("int32_with_null_pages")
    assert (half.nans, half.minimum, half.maximum, statistics("nan_in_stats").maximum) == (1, "-2", "2", "1")
    assert (pages.minimum, pages.maximum, pages.sum) == ("-2136906554", "2145722375", "-12383254597")
    assert list(values_of(profiled(corpus / "formats" / "parquet" / "binary.parquet"), "foo"))[-1] == "0x0B"
    far = profiled(corpus / "formats" / "parquet" / "int96_from_spark.parquet")
    assert [message.column for message in far.messages if message.level is Level.FAILED] == ["a"]
