"""One small table, saved in each ordinary way, gives one profile."""

import csv
import gzip
import io
import json
import zipfile
from datetime import date
from decimal import Decimal
from itertools import product

import pytest
import xlsxwriter
import xlwt
from helpers import profiled, warnings_of, write

from workbench.model.results import LengthDistribution, Patterns

NAMES = ["id", "name", "amount", "day", "member", "zip"]
ROWS = [
    [1, "Zoë Müller", Decimal("1234.50"), date(2024, 3, 23), True, "01234"],
    [2, 'Ann "Annie", B; C', Decimal("-7.25"), date(2024, 4, 3), False, "55555"],
    [3, None, Decimal("1019000.00"), None, True, "77777"],
    [4, "£ two\nlines", None, date(2023, 12, 1), True, "55555"],
]
NUMBERS = {
    "plain": str,
    "grouped": "{:,}".format,
    "comma": lambda n: str(n).replace(".", ","),
    "german": lambda n: f"{n:,}".translate(str.maketrans(",.", ".,")),
    "french": lambda n: f"{n:,}".replace(",", "\u202f").replace(".", ",") + " €",
    "swiss": lambda n: "CHF " + f"{n:,}".replace(",", "'"),
    "accounts": lambda n: f"${n:,}" if n > 0 else f"(${-n:,})",
    "trailing minus": lambda n: f"{abs(n)}{'-' * (n < 0)}",
    "percent": "{}%".format,
    "short": lambda n: f"{n.normalize():f}",
}
DATES = [
    "%Y/%m/%d",
    "%d/%m/%Y",
    "%m/%d/%Y",
    "%d.%m.%Y",
    "%d-%m-%Y",
    "%d %b %Y",
    "%d-%b-%y",
    "%B %d, %Y",
    "%a, %d %B %Y",
]


def saved(number=str, day="%Y-%m-%d", truth=("true", "false"), above=(), below=(), rows=ROWS, **dialect):
    def text(value):
        if isinstance(value, bool):
            return truth[not value]
        return number(value) if isinstance(value, Decimal) else f"{value:{day}}" if isinstance(value, date) else value

    file = io.StringIO()
    csv.writer(file, **dialect).writerows([*above, NAMES, *(map(text, row) for row in rows), *below])
    return file.getvalue()


def essence(table):
    """Lengths and patterns are of the spelling, and so differ by design."""
    kinds = [(column.name, column.kind) for column in table.columns]
    return kinds, [result for result in table.results if not isinstance(result, LengthDistribution | Patterns)]


@pytest.fixture
def same(tmp_path):
    expected = essence(profiled(write(tmp_path / "clean.csv", saved())))
    assert [kind for _, kind in expected[0]] == ["integer", "text", "decimal", "date", "boolean", "text"]

    def check(content, name="variant.csv", encoding="utf-8"):
        path = tmp_path / name
        if content is not None:
            path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        table = profiled(path)
        assert essence(table) == expected
        return table

    return check


@pytest.mark.parametrize(("separator", "ending"), list(product(",;\t|", ["\n", "\r\n", "\r"])))
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_separators_line_ends_and_quoting(same, separator, ending, quoting):
    text = saved(delimiter=separator, quoting=quoting).replace("\r\n", ending)
    assert warnings_of(same(text)) == warnings_of(same(text.removesuffix(ending))) == ""


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_encodings(same, encoding):
    same(saved(), encoding=encoding)
    same(gzip.compress(saved().encode(encoding)), "variant.CSV.gz")


@pytest.mark.parametrize(("style", "separator"), list(product(NUMBERS, ",;")))
def test_number_spellings(same, style, separator):
    same(saved(NUMBERS[style], delimiter=separator))


@pytest.mark.parametrize("day", DATES)
def test_date_spellings(same, day):
    same(saved(day=day))


@pytest.mark.parametrize("truth", [("TRUE", "FALSE"), ("Yes", "No"), ("WAHR", "FALSCH")])
def test_boolean_spellings(same, truth):
    same(saved(truth=truth))


ABOVE = [
    [["Members"]],
    [["Members"], []],
    [["Members", "March", "2024"]],
    [["# exported by a tool"], ["# rows: 4"]],
    [["Exported:", "2024-05-01"], ["By:", "Ann"]],
    [["Report", "Members"], ["Rows", "4"], []],
    [[]] * 700,
    [["", "A title in the second column, which is rather long"], []],
]
BELOW = [
    [[]] * 3,
    [["Source: the club's own records"]],
    [[], ["Figures are provisional and may be revised"], ["See page 2", "or ask"]],
    [["(4 rows affected)"]],
    [["* provisional"], *[[]] * 20_000],
]


@pytest.mark.parametrize("padded", [False, True])
@pytest.mark.parametrize(("above", "below"), [(above, []) for above in ABOVE] + [([], below) for below in BELOW])
def test_titles_and_footnotes(same, above, below, padded):
    above, below = ([row + [""] * (6 - len(row)) * padded for row in rows] for rows in (above, below))
    receipt = same(saved(above=above, below=below)).receipt
    assert (receipt.above, receipt.below + receipt.empty, receipt.rejected) == (len(above), len(below), 0)


def test_other_marks_of_hand_and_tool(same):
    same("sep=;\r\n" + saved(delimiter=";"))
    same(saved(lineterminator=",\r\n"))
    same(saved(lineterminator=",\r\n").replace(",\r\n", "\r\n", 1))
    same(saved().replace("\r\n", ",\r\n", 1))
    same(saved().replace("\r\n", "\r\n\r\n"))
    same(saved().replace("\r\n", "\r\n  \r\n", 2))
    same(saved(quoting=csv.QUOTE_ALL).replace('","', '", "'))
    same(saved(rows=ROWS[:2]) + "\ufeff" + saved(rows=ROWS[2:]))
    same(saved().replace("id,name", " id ,name "), "really text.xls")


@pytest.mark.parametrize(("top", "left"), [(0, 0), (3, 0), (3, 2)])
def test_a_workbook(same, tmp_path, top, left):
    with xlsxwriter.Workbook(tmp_path / "book.xlsx", {"default_date_format": "mm/dd/yy"}) as book:
        book.add_worksheet("Cover").write_column(0, 0, ["Members", "See the next sheet"])
        book.add_worksheet("Empty")
        sheet = book.add_worksheet("Data")
        sheet.write(0, left, "Members")
        for number, row in enumerate([NAMES, *ROWS], top):
            sheet.write_row(number, left, row)
    table = same(None, "book.xlsx")
    assert (table.table.name, table.receipt.header_row) == ("Data", top + 1)


def test_an_old_workbook(same, tmp_path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data")
    for number, row in enumerate([NAMES, *ROWS]):
        for position, value in enumerate(row):
            sheet.write(number, position, value, xlwt.easyxf(num_format_str="D-MMM-YY" if position == 3 else "general"))
    book.save(tmp_path / "book.xls")
    same(None, "book.xls")


def test_an_open_document_sheet(same, tmp_path):
    def cell(value):
        kinds = {bool: "boolean", date: "date", str: "string"}
        kind = kinds.get(type(value), "float")
        attribute = f'office:{"" if kind == "float" else kind + "-"}value="{str(value).lower()}"' * (kind != "string")
        text = "".join(f"<text:p>{line}</text:p>" for line in str(value).split("\n"))
        return f'<table:table-cell office:value-type="{kind}" {attribute}>{text}</table:table-cell>'

    rows = ["".join("<table:table-cell/>" if value is None else cell(value) for value in row) for row in [NAMES, *ROWS]]
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    with zipfile.ZipFile(tmp_path / "book.ods", "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr("content.xml", f'<office:body><table:table table:name="S">{body}</table:table></office:body>')
    same(None, "book.ods")


def test_json_lines(same):
    def plain(value):
        return float(value) if isinstance(value, Decimal) else str(value)

    objects = [{name: value for name, value in zip(NAMES, row, strict=True) if value is not None} for row in ROWS]
    text = "\n".join(json.dumps(row, default=plain) for row in objects)
    same(text, "variant.jsonl")
    same(gzip.compress(text.encode()), "variant.gz")


def test_a_folder_or_glob_of_parts(same, tmp_path):
    (tmp_path / "parts").mkdir()
    write(tmp_path / "parts" / "a.csv", saved(rows=ROWS[:2]))
    write(tmp_path / "parts" / "b.csv", saved(rows=ROWS[2:], delimiter=";").replace("id;", "ID;"), "cp1252")
    for name, text in (("_SUCCESS", "ok"), (".a.csv.crc", "x"), ("empty.csv", "")):
        write(tmp_path / "parts" / name, text)
    assert same(None, "parts").receipt.header == same(None, "parts/*.csv").receipt.files == 2
