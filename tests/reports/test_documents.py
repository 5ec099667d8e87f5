import csv
import json
import random
from datetime import datetime

import openpyxl
import pytest
from helpers import make_sqlite, weekly_feed, write, written
from lxml import html
from pypdf import PdfReader

from workbench.formats import workbook
from workbench.model.values import Kind
from workbench.model.views import Datum

HOSTILE = ["=1+1", "<script>alert(1)</script>", "<r><t>x</t></r>", "@SUM(A1)", "{=1+1}", "http://example.com", "00530"]


@pytest.fixture
def exported(qapp, command, tmp_path):
    def run(source, *formats, flags=()):
        command("profile", source, "-o", tmp_path / "p.xml", "--overwrite", *flags)
        paths = [tmp_path / f"{name}.{'xlsx' if name == 'defects' else name}" for name in formats]
        for name, path in zip(formats, paths, strict=True):
            assert command("export", tmp_path / "p.xml", "--format", name, "-o", path, "--overwrite")[::2] == (0, "")
        return paths

    return run


def rules_file(folder, *checks):
    content = {"format": "workbench-rules", "version": 1, "rules": [{"check": check} for check in checks]}
    return "--rules", write(folder / "rules.json", json.dumps(content))


def rows_of(path, sheet):
    return list(openpyxl.load_workbook(path)[sheet].values)


def test_formulas_and_markup_stay_inert(exported, tmp_path):
    with (tmp_path / "=x<img src=x>.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["id", "=2+2", "<script>"], *([n, v, v] for n, v in enumerate(HOSTILE * 3))])
    flags = rules_file(tmp_path, {"test": "one-of", "columns": ["=2+2"], "values": ["<script>"]})
    page, pdf, *books = exported(file.name, "html", "pdf", "xlsx", "defects", flags=(*flags, "--name", "<script>"))
    document = html.parse(page)
    assert not document.xpath("//script | //img | //a | //link | //*[@src or @href]")
    assert "<script>alert(1)" in document.getroot().text_content()
    assert "<script>" in PdfReader(pdf).pages[0].extract_text()
    for book in books:
        cells = [cell for sheet in openpyxl.load_workbook(book) for row in sheet for cell in row]
        assert not [cell for cell in cells if cell.data_type == "f" or cell.hyperlink]
        assert set(HOSTILE) <= {cell.value for cell in cells}


def test_page_one_gives_the_verdict_and_the_change(exported, tmp_path):
    weeks, _ = weekly_feed(tmp_path)
    name = weeks[0].read_text().splitlines()[0].split(",")[0]
    for week, low, verdict in ((2, "1", "Fit for use"), (3, "1000000", "Not fit for use")):
        flags = rules_file(
            tmp_path, {"test": "row-count", "low": low}, {"test": "null", "columns": [name], "negated": True}
        )
        (pdf,) = exported(weeks[week], "pdf", flags=flags)
        first = " ".join(PdfReader(pdf).pages[0].extract_text().split())
        for words in (verdict, "Trust score", "Rows checked", weeks[week].name, "of 2 rules passed"):
            assert words in first
        assert (f"Compared with {weeks[2].name}" in first) == (week == 3)


def test_a_report_of_a_hundred_columns_is_small(exported, tmp_path):
    dice = random.Random(1)
    rows = [[f"c{n}" for n in range(100)]]
    rows += [
        [dice.choice("abc") * dice.randrange(200) if n % 2 else dice.randrange(99) for n in range(100)]
        for _ in range(300)
    ]
    paths = exported(write(tmp_path / "wide.csv", "\n".join(",".join(map(str, row)) for row in rows)), "html", "pdf")
    assert paths[0].read_text().count("<svg") > 100
    assert max(path.stat().st_size for path in paths) < 2**20


def test_result_tables_are_typed(exported, tmp_path):
    data = "zip,amount,day,big\n00530,1.5,2024-01-31,12345678901234567\n00530,,2024-02-01,1\n01000,2,2024-02-01,2\n"
    (book,) = exported(write(tmp_path / "t.csv", data), "xlsx")
    statistics = {row[1]: row[2:4] for row in rows_of(book, "Statistics")}
    assert statistics["amount"] == (1.5, 2)
    assert statistics["day"] == (datetime(2024, 1, 31), datetime(2024, 2, 1))
    assert statistics["big"] == (1, "12345678901234567")
    assert ("t.csv", "zip", "00530", 2, pytest.approx(2 / 3)) in [row[:5] for row in rows_of(book, "Values - Values")]


def test_defects_name_the_line_the_column_and_the_value_as_written(exported, tmp_path):
    lines = ["Spend for May", "", "zip,amount", *(f'{n:05},"£1,{n:03}.50"' for n in range(40))]
    lines[10:10] = ['00530,"£9,999.00"', "1,2,3"]
    flags = rules_file(
        tmp_path,
        {"test": "between", "columns": ["amount"], "high": "5000"},
        {"test": "length", "columns": ["zip"], "high": "5"},
        {"test": "one-of", "columns": ["zip"], "values": ["00530"], "negated": True},
    )
    (book,) = exported(write(tmp_path / "t.csv", "\n".join(lines)), "defects", flags=flags)
    found = rows_of(book, "Defects")
    assert found[0] == ("Line", "Column", "Value", "Suggested", "Reason", "Check")
    assert (11, "amount", "£9,999.00", "", "amount must be at most 5000.", 1) in found
    assert (11, "zip", "00530", "", 'zip must not be "00530".', 2) in found
    assert found[-1][:3] == (12, "(the whole row)", "1,2,3")


def test_defects_of_a_database_go_by_its_key(exported, tmp_path):
    source = make_sqlite(tmp_path / "t.db", "n INT, id INT", [(n % 3 or None, n) for n in range(7)])
    (book,) = exported(
        source, "defects", flags=rules_file(tmp_path, {"test": "null", "columns": ["n"], "negated": True})
    )
    assert [row[:3] for row in rows_of(book, "Defects")] == [
        ("id", "Column", "Value"),
        *((n, "n", None) for n in (0, 3, 6)),
    ]


def test_a_full_sheet_goes_on_in_another(tmp_path, monkeypatch):
    monkeypatch.setattr(workbook, "SHEET_ROWS", 5)
    block = workbook.Block(["n"], [[Datum(str(n), Kind.INTEGER)] for n in range(6)])
    (path := tmp_path / "w.xlsx").write_bytes(written(workbook.write, [("Rows", [block])]))
    assert [[row[0] for row in rows_of(path, name)] for name in ("Rows", "Rows 2")] == [["n", 0, 1, 2, 3], ["n", 4, 5]]


def test_every_ssis_profile_exports(qapp, command, corpus, tmp_path):
    profiles = [path for path in corpus.rglob("*.xml") if b"<DataProfileOutput" in path.read_bytes()]
    assert profiles
    for path in profiles:
        for name in ("html", "pdf", "xlsx", "ddl"):
            status, _, problem = command("export", path, "--format", name, "-o", tmp_path / "out", "--overwrite")
            assert status == 0 or "no columns" in problem, (path, problem)
