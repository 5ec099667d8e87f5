"""The corpus's small files that the first release misread, each with no options."""

import pytest
from helpers import cells_of, profiled, values_of

from workbench.model.codes import Code
from workbench.model.results import NullRatio, Statistics


@pytest.mark.parametrize(
    ("name", "rows", "names", "code"),
    [
        ("space_row_crash.csv", 3, "id|town|qty", None),
        ("first_table_lost.csv", 5, "Person|Firm|Topic", Code.OTHER_TABLES),
        ("table_as_footnotes.csv", 3, "Part|Field|Format", None),
        ("tables_merged.csv", 3, "Year|APR|MAY|JUN|JUL", Code.OTHER_TABLES),
        ("subheader_as_data.csv", 3, "Date|Place|Purpose|Travel / Air|Travel / Rail", None),
        ("gap_in_header.csv", 4, "Date|Place|Travel / Air|Travel / Rail|Total", None),
        ("hash_header.csv", 3, "parent|child|kind|note", None),
        ("text_no_header.csv", 4, "Column 1|Column 2", Code.DOUBTFUL_HEADER),
        ("all_rows_short.csv", 3, "id|worker|answer|approve|reject", Code.DOUBTFUL_HEADER),
        ("row_names.csv", 3, "Column 1|height|mass", Code.DOUBTFUL_HEADER),
        ("contents_sheet.xlsx", 12, "", Code.OTHER_SHEETS),
        ("formulas_never_calculated.xlsx", None, "", Code.UNCALCULATED_FORMULAS),
        ("hidden_rows.xlsx", 4, "", Code.HIDDEN_ROWS),
        ("merged_cells.xlsx", 5, "region", Code.MERGED_CELLS),
        ("backslash_quotes.csv", 4, "", None),
        ("mac_roman.csv", 3, "", Code.GUESSED_ENCODING),
        ("fixed_width.txt", 4, "", None),
        ("html_table.xls", 2, "id|town", None),
        ("json_array.json", 3, "id|town", None),
        ("delta_table", 3, "", None),
    ],
)
def test_rows_names_and_what_is_said(corpus, name, rows, names, code):
    table = profiled(corpus / "faults" / name)
    assert table.rows == rows or rows is None
    assert "|".join(column.name for column in table.columns).startswith(names)
    assert code is None or code in [message.code for message in table.messages]
    assert table.receipt.rejected == 0


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("backslash_quotes.csv", 'pipe 3" wide'),
        ("single_quotes.csv", "ab.wav"),
        ("mac_roman.csv", "libellé"),
    ],
)
def test_a_cell(corpus, name, cell):
    assert any(cell in row for row in cells_of(corpus / "faults" / name))


def test_what_a_workbook_or_a_binary_file_holds(corpus):
    faults = corpus / "faults"
    dated = profiled(faults / "dates_before_1900.xlsx")
    years = {value[:5] for column in dated.columns for value in values_of(dated, column.name)}
    assert years >= {"1880-", "1898-", "1899-"}
    padded = profiled(faults / "zero_padded_format.xlsx")
    assert any("01432" in values_of(padded, column.name) for column in padded.columns)
    assert profiled(faults / "merged_cells.xlsx").find(NullRatio, "region").nulls == 0
    assert profiled(faults / "durations.xlsx").all(Statistics)[-1].mean
    assert len(profiled(faults / "fixed_width.txt").columns) == 4
    assert profiled(faults / "binary_format.feather").rows > 0
