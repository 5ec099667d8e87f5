"""Headers, totals, other tables and bad lines, and the receipt that accounts for them."""

import csv
import gzip
import io
import zipfile

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter
from helpers import cells_of, options_of, profiled, values_of, warnings_of, write
from hypothesis import given
from hypothesis import strategies as st

import workbench
from workbench import Reading, WorkbenchError
from workbench.model.receipt import Role
from workbench.model.results import NullRatio, Statistics
from workbench.sources.files import limits, scan


@pytest.fixture
def file(tmp_path):
    return lambda text, name="t.csv": write(tmp_path / name, text)


def lines(table, role):
    return [line.number for line in table.receipt.having(role)]


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        ("1,2.5,x\n2,3.5,y\n", ["Column 1", "Column 2", "Column 3"], 2),
        ("Title\n\n1,2.5\n2,3.5\n", ["Column 1", "Column 2"], 2),
        ("Ann,ann@example.com\nBo,bo@example.com\n", ["Column 1", "Column 2"], 2),
        ("red,small\nred,large\nblue,small\n", ["Column 1", "Column 2"], 3),
        ("x,n/a\ny,1\nz,2\n", ["Column 1", "Column 2"], 3),
        ("name,city\nAnn,Oslo\nBo,Rome\n", ["name", "city"], 2),
        ("country,2019,2020\nChad,5,6\nPeru,7,8\n", ["country", "2019", "2020"], 2),
        ("shop,2024-01-01,2024-02-01\nA,5,6\nB,7,8\n", ["shop", "2024-01-01", "2024-02-01"], 2),
        (",0,1\n0,0.5,0.7\n1,0.1,0.2\n", ["Column 1", "0", "1"], 2),
        (",value\n0,5\n1,6\n", ["Column 1", "value"], 2),
        ("#,name\n1,Ann\n", ["#", "name"], 1),
        ("# id,size\n1,2\n", ["# id", "size"], 1),
        ("name,age\nAnn,unknown\nBo,5\nCy,6\n", ["name", "age"], 3),
        ("name,age\nAnn,five\nBo,5\nCy,6\n", ["name", "age"], 3),
        ("name,age,height\nAnn,,\nBo,5,1\n", ["name", "age", "height"], 2),
        ("name,mass,height\n,kg,m\nBo,5,1\nCy,6,2\n", ["name", "mass / kg", "height / m"], 2),
        (",2023,,2024,\nshop,a,b,a,b\nA,1,2,3,4\n", ["shop", "2023 / a", "2023 / b", "2024 / a", "2024 / b"], 1),
        ("Who,,Sizes,\nname,city,w,h\nA,B,1,2\n", ["Who / name", "Who / city", "Sizes / w", "Sizes / h"], 1),
        ("name,price,n\n,$,\nBo,5,1\nCy,6,2\n", ["name", "price / $", "n"], 2),
        ("Name\tCity\nSmith, J\tAustin, TX\nDoe, J\tReno, NV\n", ["Name", "City"], 2),
        ("Address\n1 High St, Leeds\n2 Mill Rd, York\n", ["Address"], 2),
        ("lead,zinc\nND,BDL\n0.1,0.5\n0.2,0.6\n", ["lead", "zinc"], 3),
        ("Device,UV\nBy,Jo\nPoints,2\nnm,Abs\n400,0.1\n401,0.2\n", ["nm", "Abs"], 2),
        ("Report:,Sales,By:,Jo\nid,name,n,price\n1,a,2,3\n", ["id", "name", "n", "price"], 1),
        ("id|name\n--|----\n1|Ann\n", ["id", "name"], 1),
        ("Q1,Q2,Q3\nAge?,Pay?,Kids?\n{a},{b},{c}\n" + "1,2,3\n" * 3, ["Q1 / Age?", "Q2 / Pay?", "Q3 / Kids?"], 3),
        ("name,city,n\nA,B,1\nMary Ann Smith,,\nBob,,\n", ["name", "city", "n"], 3),
        ("a,b,c\n", ["a", "b", "c"], 0),
        ("a,b,c\nx,1,2\nZimbabwe,,\n", ["a", "b", "c"], 2),
        ("a,b,c\nx,1,2\n\nZimbabwe,,\n", ["a", "b", "c"], 2),
        ("a,b\nx,1\n\ny,n/a\nz,3\n", ["a", "b"], 3),
        ("name\nSmith, J\nBob\nAl\nCy\n", ["name"], 4),
        ("amount\n1,5\n2,25\n", ["amount"], 2),
        ('n\n300\n950\n"12,500"\n', ["n"], 3),
    ],
)  # fmt: skip
def test_names_and_rows(file, text, names, rows):
    table = profiled(file(text))
    assert ([column.name for column in table.columns], table.rows) == (names, rows)
    assert table.receipt.records == text.count("\n")
    assert ("No header" in warnings_of(table)) == (names[-1].startswith("Column"))


def test_the_user_can_say_where_the_header_is(file):
    path = file("a,b\nc,d\ne,f\ng,h\n")
    assert cells_of(path, header_row=2) == [["c", "d"], ["e", "f"], ["g", "h"]]
    assert cells_of(path, header_rows=2) == [["a / c", "b / d"], ["e", "f"], ["g", "h"]]
    assert cells_of(path, header_row=4, header_rows=0) == [["Column 1", "Column 2"], ["g", "h"]]
    with pytest.raises(WorkbenchError, match="nothing from line 9"):
        cells_of(path, header_row=9)


def test_the_user_can_keep_notes_and_a_thin_first_row_as_data(file):
    assert len(cells_of(file("name,n\nAnn,1\nSource: Bo,\n"), keep_notes=True)) == 3
    assert cells_of(file("Ann,,\nBo,1,2\nCy,3,4\n"), header_rows=0)[1] == ["Ann", None, None]


def test_in_a_single_column_an_empty_line_between_rows_is_null(file):
    assert cells_of(file('c\n\na\n\n\nb\n""\n\n\n')) == [["c"], [None], ["a"], [None], [None], ["b"], [None]]


@pytest.mark.parametrize("rows", [5, 30_000])
@pytest.mark.parametrize(("bad", "reason"), [("7,x", "2 fields"), ("7,x,1,2", "4 fields"), ("oops", "1 field")])
def test_a_line_of_the_wrong_width_is_reported_and_the_rest_is_read(file, tmp_path, command, rows, bad, reason):
    good = [f"{n},x,1" for n in range(rows)]
    for position in (0, rows // 2, rows):
        path = file("\n".join(["id,name,n", *good[:position], bad, *good[position:]]))
        status, output, _ = command("profile", path, "-o", tmp_path / "p.xml", "--overwrite", "--profiles", "length")
        assert (status, f"Rejected line {position + 2}: {reason} instead of 3" in output) == (0, True), _
        assert f"{rows + 2:,} records = 0 above the header + 1 header + {rows:,} data + 1 rejected" in output


def test_short_rows_can_be_filled_and_a_shifted_row_is_not_taken_for_a_trailing_separator(file):
    assert cells_of(file("a,b,c\n1,2,3\n4,5\n6,7,8\n"), pad_short_rows=True)[2] == ["4", "5", None]
    assert lines(profiled(file("id,name,note\n1,Ann,\n2,Smith, Bo,\n3,Cy,x\n")), Role.REJECTED) == [3]


@pytest.mark.parametrize("rows", [10, 20_000])
@pytest.mark.parametrize("cell", ['"open', '5" pipe', 'closed"', '"a"b'])
@pytest.mark.parametrize("others", ["x", '"x, y"'])
def test_a_stray_quote_swallows_no_rows(file, rows, cell, others):
    text = "id,name,n\n" + "".join(f"{n},{cell if n == 3 else others},1\n" for n in range(rows))
    table = profiled(file(text), profiles="values")
    assert (table.rows, values_of(table, "name")[cell]) == (rows, 1)
    assert lines(table, Role.QUOTE) == [5] * cell.startswith('"')


def test_two_stray_quotes_that_pair_up_are_named(file):
    table = profiled(file('id,name,n\n1,a,1\n2,"b,1\n3,c,1\n4,d",1\n5,e,1\n'))
    assert "Check line 3" in warnings_of(table)


@pytest.mark.parametrize(
    "label", ["Total", "Grand total:", "TOTAL", "Summe", "North (Total)", "Total of all", "", "World"]
)
def test_a_total_is_pointed_out_and_left_out_only_on_request(file, label):
    path = file(f"place,a,b\nx,1,10\ny,2,20\nz,4,40\n{label},7,70\n")
    kept, left_out = profiled(path), profiled(path, reading=Reading(leave_out_totals=True))
    assert (kept.rows, lines(kept, Role.TOTAL), "leave-out-totals" in options_of(kept)) == (4, [5], True)
    assert (left_out.rows, left_out.find(Statistics, "a").sum, left_out.receipt.records) == (3, "7", 5)


def test_rows_that_only_mention_a_total_are_not_totals(file):
    assert profiled(file("film,year\nTotal Recall,1990\nUp,2009\n")).receipt.totals == 0
    assert profiled(file("seller,day,n\nTotal,2024-01-01,5\nShell,2024-01-02,6\n")).receipt.totals == 0


@pytest.mark.parametrize("first_rows", [3, 20_000])
@pytest.mark.parametrize(
    "second", ["\nStaff\nshop,n\n", "\ncity,people\n", "\nStaff\n\nname,age,pay,grade\n", "Staff,\nshop,n\n"]
)
def test_a_second_table_is_pointed_out_and_can_be_chosen(file, first_rows, second):
    names = second.splitlines()[-1].split(",")
    text = "shop,n\n" + "A,1\n" * first_rows + second + ("B" + ",2" * (len(names) - 1) + "\n") * 2
    first, other = profiled(file(text)), profiled(file(text), reading=Reading(table_number=2))
    assert (first.rows, other.rows, [column.name for column in other.columns]) == (first_rows, 2, names)
    assert first.receipt.records == other.receipt.records == text.count("\n")
    assert "2 tables" in warnings_of(first)


CELLS = st.text('ab1 ,;"\n\ré', max_size=5)


@given(st.lists(st.tuples(CELLS, CELLS), max_size=90), st.sampled_from(["\n", "\r\n"]), st.integers(8, 400))
def test_any_well_formed_file_reads_back_whatever_the_block_size(file, monkeypatch, rows, ending, size):
    monkeypatch.setattr(scan, "_FIRST_BYTES", size)
    rows = [[f"k{n}", f"x{a}", b and f"y{b}"] for n, (a, b) in enumerate(rows)]
    text = io.StringIO()
    csv.writer(text, lineterminator=ending, quoting=csv.QUOTE_ALL).writerows([["k", "a", "b"], *rows])
    assert cells_of(file(text.getvalue()), separator=",")[1:] == [[cell or None for cell in row] for row in rows]


@given(st.text('ab12.,,;"\n\n\r #', max_size=120), st.integers(8, 200))
def test_any_text_is_accounted_for_alike_at_any_block_size(file, monkeypatch, text, size):
    def read():
        try:
            return profiled(file(text), profiles="values")
        except WorkbenchError as error:
            return error.message

    whole = read()
    monkeypatch.setattr(scan, "_FIRST_BYTES", size)
    assert read() == whole
    if isinstance(whole, str):
        assert "is empty" in whole
    elif '"' not in text:
        assert (whole.receipt.records, whole.receipt.data) == (len(text.splitlines()), whole.rows)


def test_an_accent_far_into_a_file_is_read_and_a_change_of_encoding_is_named(tmp_path):
    plain = b"name,n\n" + b"abcdefghijklmnopqrstuvwxyz,1\n" * 200_000
    (tmp_path / "t.csv").write_bytes(plain + "£5 café,2\n".encode("cp1252"))
    assert "£5 café" in values_of(profiled(tmp_path / "t.csv", profiles="values"), "name")
    (tmp_path / "t.csv").write_bytes("é,é\n".encode() + plain + "café,2\n".encode("cp1252"))
    with pytest.raises(WorkbenchError, match=r"Line 200,003 .* Choose the encoding"):
        profiled(tmp_path / "t.csv")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Málaga Logroño Cádiz León Ávila ¿Perú? München Gießen 5 €", "cp1252"),
        ("Dvořák Jiří Černý Šťastný", "cp1250"),
        ("Москва, Иван Петров", "cp1251"),
        ("Łódź Kraków Gdańsk Wrocław Częstochowa", "cp1250"),
    ],
)
def test_other_code_pages(tmp_path, text, encoding):
    assert cells_of(write(tmp_path / "t.csv", f"id;name\n1;{text}\n", encoding))[1] == ["1", text]


def test_json_lines_with_late_keys_nesting_and_bad_lines(file):
    text = '{"a": 1.10}\n' * 120_000 + '\n{"a": 2, "b": [1], "c": ""}\n{oops\n[1]\n'
    table = profiled(file(text, "t.jsonl"), profiles=["null-ratio", "values"])
    assert [(column.kind, table.find(NullRatio, column.name).nulls) for column in table.columns] == [
        ("decimal", 0), ("nested", 120_000), ("text", 120_000),
    ]  # fmt: skip
    assert (lines(table, Role.REJECTED), table.receipt.records) == ([120_003, 120_004], 120_004)


def test_a_folder_of_parquet_with_partitions(tmp_path):
    for year, values in ((2023, pa.array([1], pa.int32())), (2024, pa.array([2**40, None]))):
        (tmp_path / "data" / f"year={year}").mkdir(parents=True)
        pq.write_table(pa.table({"n": values}), tmp_path / "data" / f"year={year}" / "part.parquet")
    assert cells_of(tmp_path / "data") == [["n", "year"], ["1", "2023"], [str(2**40), "2024"], [None, "2024"]]
    pq.write_table(pa.table({"n": ["x"]}), tmp_path / "data" / "z.parquet")
    with pytest.raises(WorkbenchError, match=r'z\.parquet is not like .* "n" is string'):
        profiled(tmp_path / "data")


@pytest.mark.parametrize("odd", ["a,c\n1,2\n", "a,b,c\n1,2,3\n", '{"a": 1}\n'])
def test_a_file_of_another_structure_is_refused_by_name(file, tmp_path, odd):
    for name, text in (("1.csv", "a,b\n1,2\n"), ("2.csv", "B,a\n1,2\n"), ("odd.txt", odd)):
        file(text, name)
    with pytest.raises(WorkbenchError, match=r"odd\.txt is not like 1\.csv"):
        profiled(tmp_path)
    assert cells_of(tmp_path / "*.csv") == [["a", "b"], ["1", "2"], ["2", "1"]]


def test_hidden_values_leave_the_receipt_its_counts_only(file, tmp_path, command):
    path = file("SECRET title\n\nid,n\n1,2\nSECRET\n3,SECRETNULL\n5,6\nSource: SECRET\n")
    _, *printed = command("profile", path, "-o", tmp_path / "p.xml", "--hide-values", "--null-marker", "SECRETNULL")
    assert "SECRET" not in "".join(printed) + (tmp_path / "p.xml").read_text(encoding="utf-8")
    report = workbench.open_profile(tmp_path / "p.xml").report
    assert (lines(report.tables[0], Role.REJECTED), report.plan.redacted) == ([5], True)


def far_corner(path):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        sheet.write("A1", 1)
        sheet.write("XFD1048576", 1)


def inflating(path):
    with zipfile.ZipFile(path, "w") as book:
        book.writestr("xl/sharedStrings.xml", "x")
        book.infolist()[0].file_size = limits.WORKBOOK_BYTES + 1


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (b"", "is empty"),
        (b"\n\n,,\n", "is empty"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 20, "not a text file"),
        (b"<html><p>Not found", "HTML page without a table"),
        (b"PK\x03\x04 and no more", "not a readable workbook"),
        (gzip.compress(b"a,b\n1,2\n" * 9000)[:60], "incomplete gzip"),
        (lambda path: path.write_bytes(b"c," * limits.COLUMNS + b"c\n"), "limit is 20,000"),
        (lambda path: path.write_bytes(b"a,b\n1," + b"x" * (limits.RECORD_BYTES + 1) + b"\n"), "over 32 MB"),
        (lambda path: path.write_bytes(gzip.compress((b"x" * 2**20 + b"\n") * 4) * 70), "400 times its size"),
        (far_corner, "limit is 100,000,000"),
        (inflating, "unpacks to over"),
    ],
    ids=range(11),
)
def test_what_cannot_be_read_is_refused_plainly(tmp_path, command, make, words):
    path = tmp_path / "t.csv"
    make(path) if callable(make) else path.write_bytes(make)
    status, _, errors = command("profile", path, "-o", tmp_path / "p.xml")
    assert (status, words in errors.splitlines()[-1]) == (2, True), errors
