"""A sheet is read as Excel shows it."""

import csv
import zipfile
from datetime import date, datetime, time, timedelta

import openpyxl
import pytest
import xlsxwriter
import xlwt
from helpers import cells_of, profiled, values_of, warnings_of
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from workbench import Kind
from workbench.model.codes import Code
from workbench.model.control import WorkbenchError
from workbench.model.results import Statistics
from workbench.sources.files import workbook

SHOPS = [
    ["region", "shop", "sold"],
    ["North", "a", 1],
    [None, "b", 2],
    [None, "c", 7],
    ["South", "d", 4],
    [None, "e", 5],
]


def xlsx(folder, rows, merges=(), formats=None, hidden=(), epoch=None):
    book = openpyxl.Workbook()
    book.epoch = epoch or book.epoch
    sheet = book.active
    sheet.title = "S"
    for row in rows:
        sheet.append(row)
    for cells in merges:
        sheet.merge_cells(cells)
    for column, pattern in (formats or {}).items():
        for cell in sheet[column]:
            cell.number_format = pattern
    for line in hidden:
        sheet.row_dimensions[line].hidden = True
    book.save(folder / "t.xlsx")
    return folder / "t.xlsx"


def ods(folder, rows):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    table = f'<table:table table:name="S">{"".join(rows)}</table:table>'
    with zipfile.ZipFile(folder / "t.ods", "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr("content.xml", f"<office:body {spaces}>{table}</office:body>")
    return folder / "t.ods"


def ods_text(text, attributes=""):
    return f'<table:table-cell office:value-type="string" {attributes}><text:p>{text}</text:p></table:table-cell>'


def ods_row(*cells, attributes=""):
    content = "".join(cell if cell.startswith("<") else ods_text(cell) for cell in cells)
    return f"<table:table-row {attributes}>{content}</table:table-row>"


def column(path, position):
    return [row[position] for row in cells_of(path, "S")[1:]]


def said(path, code):
    return " ".join(message.text for message in profiled(path).messages if message.code is code)


@pytest.mark.parametrize(("top", "left"), [(0, 0), (2, 1)])
def test_a_merged_label_fills_its_rows(tmp_path, top, left):
    letter = "AB"[left]
    merges = [f"{letter}{2 + top}:{letter}{4 + top}", f"{letter}{5 + top}:{letter}{6 + top}"]
    path = xlsx(tmp_path, [[]] * top + [[None] * left + row for row in SHOPS], merges)
    assert column(path, 0) == ["North", "North", "North", "South", "South"]
    assert '"region"' in said(path, Code.MERGED_CELLS)


def test_a_merged_label_fills_a_long_table(tmp_path):
    path = xlsx(tmp_path, [SHOPS[0], ["North", "a", 0], *([None, "b", n] for n in range(3000))], ["A2:A3001"])
    assert values_of(profiled(path), "region")["North"] == 3000


def test_a_merged_label_fills_its_rows_in_an_old_workbook(tmp_path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("S", cell_overwrite_ok=True)
    for line, row in enumerate(SHOPS):
        for position, value in enumerate(row):
            sheet.write(line, position, value)
    sheet.write_merge(1, 3, 0, 0, "North")
    book.save(tmp_path / "t.xls")
    assert column(tmp_path / "t.xls", 0) == ["North", "North", "North", "South", None]


def test_a_merged_title_header_or_note_stays_one_cell(tmp_path):
    note = "Source: the shops' own tills, as counted in March"
    rows = [["Sales by shop"], [], [], ["shop", "Sold"], [None, "May", "June"], ["a", 1, 2], ["b", 3, 4], [], [note]]
    path = xlsx(tmp_path, rows, ["A1:C2", "A4:A5", "B4:C4", "A9:C10"])
    assert cells_of(path, "S") == [["shop", "Sold / May", "Sold / June"], ["a", "1", "2"], ["b", "3", "4"]]
    assert not said(path, Code.MERGED_CELLS)


def test_a_merged_amount_counts_once_but_a_year_or_a_date_is_a_label(tmp_path):
    rows = [["year", "day", "shop", "sold", "rent"], [2023, date(2023, 5, 1), "a", 1, 2000], [None, None, "b", 2]]
    path = xlsx(tmp_path, rows, ["A2:A3", "B2:B3", "E2:E3"])
    assert cells_of(path, "S")[2] == ["2023", "2023-05-01", "b", "2", None]
    assert 'count once, in "rent"' in said(path, Code.MERGED_CELLS)


@pytest.mark.parametrize("epoch", [None, CALENDAR_MAC_1904])
def test_dates_before_1900_keep_their_values(tmp_path, epoch):
    days = [date(1880, 10, 30), date(1899, 12, 18), date(1950, 1, 1)]
    moments = [datetime(1880, 10, 30, 6, 30), datetime(1666, 9, 2, 1), datetime(1950, 1, 1, 12)]
    path = xlsx(tmp_path, [["day", "moment", "n"], *zip(days, moments, [-1, -2, 3], strict=True)], epoch=epoch)
    assert cells_of(path, "S")[1:] == [list(map(str, row)) for row in zip(days, moments, [-1, -2, 3], strict=True)]


def test_an_old_workbook_warns_of_the_early_dates_that_it_loses(tmp_path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("S")
    for line, value in enumerate(["born", -400, 20_000]):
        sheet.write(line, 0, value, xlwt.easyxf(num_format_str="yyyy-mm-dd"))
    book.save(tmp_path / "t.xls")
    assert '"born" may be dates before 1900' in warnings_of(profiled(tmp_path / "t.xls"))


@pytest.mark.parametrize(
    ("pattern", "numbers", "shown"),
    [
        ("00000", [1432, 16501, 123456], ["01432", "16501", "123456"]),
        ("00000;@", [1432, 1.5, -2], ["01432", "1.5", "-2"]),
        (r"000\-00\-0000", [12345678], ["012-34-5678"]),
        ('"K-"0000', [7, 12345], ["K-0007", "K-12345"]),
        ('0#" "##" "##', [12345], ["01 23 45"]),
        ("00000", ["7", "x"], ["7", "x"]),
        ("#,##0", [7, 1432], ["7", "1432"]),
        ("00.00", [7], ["7"]),
        ("00%", [1], ["1"]),
    ],
)
def test_a_padded_number_is_the_code_that_is_shown(tmp_path, pattern, numbers, shown):
    path = xlsx(tmp_path, [["town", "zip"], *(["a", number] for number in numbers)], formats={"B": pattern})
    assert [row[1] for row in cells_of(path, "S", header_rows=1)[1:]] == shown


def test_a_formula_is_padded_too_and_a_shared_text_is_not(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "t.xlsx") as book:
        sheet = book.add_worksheet("S")
        padded = book.add_format({"num_format": "00000"})
        sheet.write_column(0, 0, ["zip", 530], padded)
        sheet.write_formula(2, 0, "=A2+1", padded, 531)
    assert cells_of(tmp_path / "t.xlsx", "S") == [["zip"], ["00530"], ["00531"]]


def test_durations_are_hours_with_statistics(tmp_path):
    rows = [["job", "took", "start"], ["a", timedelta(hours=30), time(8)], ["b", time(1, 30), time(9, 15)]]
    path = xlsx(tmp_path, rows)
    table = profiled(path)
    statistics = table.find(Statistics, "took")
    assert (float(statistics.minimum), float(statistics.maximum)) == (1.5, 30)
    assert table.column("start").kind is Kind.TIME
    assert 'hours, in "took".' in said(path, Code.DURATIONS_IN_HOURS)


def test_durations_are_hours_in_an_old_workbook(tmp_path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("S")
    for line, value in enumerate(["took", 1.25, 0.5]):
        sheet.write(line, 0, value, xlwt.easyxf(num_format_str="[h]:mm"))
    book.save(tmp_path / "t.xls")
    assert column(tmp_path / "t.xls", 0) == ["30", "12"]


def test_a_negative_time_is_a_duration(tmp_path):
    path = xlsx(tmp_path, [["who", "overtime"], ["a", -1.5 / 24], ["b", 0.5 / 24]], formats={"B": "h:mm"})
    assert column(path, 1) == ["-1.5", "0.5"]


def test_hidden_rows_are_pointed_out_and_counted(tmp_path):
    path = xlsx(tmp_path, [["Sales by shop"], [], *SHOPS], hidden=[1, 5, 6, 20])
    assert profiled(path).rows == 5
    assert "2 rows are hidden or filtered out in the sheet, from line 5" in said(path, Code.HIDDEN_ROWS)


def test_an_open_document_sheet_shows_merges_hidden_rows_durations_and_early_dates(tmp_path):
    def took(text):
        return f'<table:table-cell office:value-type="time" office:time-value="{text}"/>'

    day = '<table:table-cell office:value-type="date" office:date-value="1880-10-30"/>'
    rows = [
        ods_row("region", "took", "day"),
        ods_row(ods_text("North", 'table:number-rows-spanned="2"'), took("PT30H00M00S"), day),
        ods_row("<table:covered-table-cell/>", took("PT01H30M00S"), day, attributes='table:visibility="collapse"'),
    ]
    path = ods(tmp_path, rows)
    assert cells_of(path, "S")[1:] == [["North", "30.0", "1880-10-30"], ["North", "1.5", "1880-10-30"]]
    assert "1 row is hidden" in said(path, Code.HIDDEN_ROWS)


@pytest.fixture
def never_loaded(monkeypatch):
    monkeypatch.setattr(workbook, "read_cells", lambda *arguments: pytest.fail("The sheet was loaded."))


@pytest.mark.parametrize("declared", [b"", b"A1:B2"])
@pytest.mark.parametrize("letters", ["A", "CM"])
def test_a_stray_cell_in_the_last_row_is_refused_before_the_sheet_is_loaded(tmp_path, never_loaded, letters, declared):
    with xlsxwriter.Workbook(tmp_path / "made.xlsx") as book:
        sheet = book.add_worksheet("S")
        sheet.write_column("A1", ["n", 1])
        sheet.write(f"{letters}1048576", "x")
    true_size = f"A1:{letters}1048576".encode()
    with zipfile.ZipFile(tmp_path / "made.xlsx") as made, zipfile.ZipFile(tmp_path / "t.xlsx", "w") as book:
        for name in made.namelist():
            book.writestr(name, made.read(name).replace(true_size, declared or true_size))
    with pytest.raises(WorkbenchError, match=f"row 1,048,576 and column {letters}, but nearly all of that is empty"):
        cells_of(tmp_path / "t.xlsx", "S")


def test_a_long_gap_is_refused_in_a_narrow_sheet(tmp_path, never_loaded):
    book = openpyxl.load_workbook(xlsx(tmp_path, SHOPS))
    book["S"]["A300000"] = "x"
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(WorkbenchError, match="row 300,000 and column C"):
        cells_of(tmp_path / "t.xlsx", "S")


def test_a_stray_cell_is_read_if_that_is_cheap(tmp_path):
    book = openpyxl.load_workbook(xlsx(tmp_path, SHOPS))
    book["S"]["A5000"] = "x"
    book.save(tmp_path / "t.xlsx")
    assert profiled(tmp_path / "t.xlsx").receipt.records == 5000


def test_a_stray_cell_is_refused_in_the_other_formats(tmp_path):
    gap = ods_row("<table:table-cell/>", attributes='table:number-rows-repeated="1000000"')
    book = xlwt.Workbook()
    sheet = book.add_sheet("S")
    sheet.write(0, 0, "n")
    sheet.write(65_535, 20, "x")
    book.save(tmp_path / "t.xls")
    for path in (ods(tmp_path, [ods_row("a", "b"), gap, ods_row("x")]), tmp_path / "t.xls"):
        with pytest.raises(WorkbenchError, match="Clear any stray cell"):
            cells_of(path, "S")


def test_formatting_far_away_or_a_stray_cell_in_another_sheet_does_no_harm(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "t.xlsx") as book:
        sheet = book.add_worksheet("S")
        for line, row in enumerate(SHOPS):
            sheet.write_row(line, 0, row)
        sheet.write_blank("XFD1048576", None, book.add_format({"bold": True}))
        other = book.add_worksheet("Other")
        other.write("A1", "x")
        other.write("XFD1048576", "x")
    assert profiled(tmp_path / "t.xlsx").rows == 5


PRICES = [["Date", "Price"], *([f"2020-{month:02}-15", 50 + month] for month in range(1, 13))]
LISTED = [["Sheet", "Description", "Unit"], ["Prices", "Copper", "USD"], ["Stocks", "Copper", "tonnes"]]
DESCRIBED = [["Field", "Meaning", "Unit"], ["Date", "When", "day"], ["Price", "How much", "USD"]]


@pytest.mark.parametrize(
    ("sheets", "first"),
    [
        ({"Start": LISTED, "Prices": PRICES, "Stocks": PRICES}, "Prices"),
        ({"1. Read me": DESCRIBED, "Data dictionary": DESCRIBED, "Prices": PRICES}, "Prices"),
        ({"Inhalt": DESCRIBED, "Prices": PRICES[:3]}, "Prices"),
        ({"Index": PRICES, "Other": PRICES}, "Index"),
        ({"Fields": DESCRIBED, "Unit": PRICES}, "Fields"),
        ({"Notes": DESCRIBED, "Sheet2": []}, "Notes"),
    ],
)
def test_a_workbook_opens_on_its_data(tmp_path, sheets, first):
    with xlsxwriter.Workbook(tmp_path / "t.xlsx") as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for line, row in enumerate(rows):
                sheet.write_row(line, 0, row)
    assert profiled(tmp_path / "t.xlsx").table.name == first


def test_published_workbooks_open_on_their_data(corpus):
    with (corpus / "layouts" / "TRUTH.tsv").open(encoding="utf-8") as file:
        truth = {row["file"]: row["sheet"] for row in csv.DictReader(file, delimiter="\t") if ".xls" in row["file"]}
    assert {name: workbook.sheet_names(corpus / "layouts" / name)[1] for name in truth} == truth
