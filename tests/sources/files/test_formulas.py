"""Formulas without a saved result, and workbooks that change."""

import os
import zipfile

import openpyxl
import pytest
import xlsxwriter
from helpers import profiled, values_of, warnings_of

from workbench import Reading


def never_calculated(path, rows=3):
    book = openpyxl.Workbook()
    book.active.title = "Plain"
    sums = book.create_sheet("Sums & more")
    for sheet in book:
        sheet.append(["n", "twice"])
    for line in range(2, rows + 2):
        book["Plain"].append([line, 2 * line])
        sums.append([line, f"=A{line}*2"])
    book.save(path)
    return path


def with_cell(path, xml):
    """A workbook whose cell B3 is written as given."""
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for line, cells in enumerate([["n", "twice"], [1, 2], [2, 777]]):
            sheet.write_row(line, 0, cells)
        sheet.write_formula("B2", "=A2*2", value=2)
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name).decode() for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text.replace('<c r="B3"><v>777</v></c>', xml))
    return path


@pytest.mark.parametrize("rows", [3, 15_000])
def test_only_the_sheet_that_is_read_counts(tmp_path, rows):
    path = never_calculated(tmp_path / "t.xlsx", rows)
    table = profiled(path, table="Sums & more", profiles="null-ratio", reading=Reading(confirmed=True))
    assert table.receipt.uncalculated == rows
    assert f"{rows:,} formulas have no saved result, from line 2." in warnings_of(table)
    assert profiled(path, table="Plain", profiles="null-ratio").receipt.uncalculated == 0


@pytest.mark.parametrize(
    ("xml", "uncalculated"),
    [
        ('<c r="B3"><f>A3*2</f></c>', 1),
        ('<c r="B3"><f t="shared" si="0"/><v/></c>', 1),
        ('<c r="B3" t="str">\n  <f>A3&amp;""</f>\n</c>', 1),
        ('<c r="B3" t="str"><f>""</f><v></v></c>', 0),
        ('<c r="B3" t="str"><f>""</f><v/></c>', 0),
        ('<c r="B3"><f>A3*0</f><v>0</v></c>', 0),
        ('<c r="B3" t="e"><f>A3/0</f><v>#DIV/0!</v></c>', 0),
    ],
)
def test_what_counts_as_a_result(tmp_path, xml, uncalculated):
    assert profiled(with_cell(tmp_path / "t.xlsx", xml)).receipt.uncalculated == uncalculated


def test_the_zeros_that_xlsxwriter_saves_are_no_results(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "t.xlsx") as book:
        sheet = book.add_worksheet()
        for line, cells in enumerate([["n", "twice"], [1, "=A2*2"], [2, "=A3*2"]]):
            sheet.write_row(line, 0, cells)
    assert profiled(tmp_path / "t.xlsx").receipt.uncalculated == 2


def test_an_open_document_sheet(tmp_path):
    def text(value):
        return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'

    cells = [
        text("twice"),
        '<table:table-cell table:formula="of:=1" office:value-type="float" office:value="1"/>',
        '<table:table-cell table:formula="of:=T(1)"><text:p/></table:table-cell>',
        '<table:table-cell table:formula="of:=2"/>',
    ]
    rows = "".join(f"<table:table-row>{text('name')}{cell}</table:table-row>" for cell in cells)
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    with zipfile.ZipFile(tmp_path / "t.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:document-content {spaces}><table:table table:name="S">{rows}</table:table>'
            "</office:document-content>",
        )
    assert "1 formula has no saved result, from line 4." in warnings_of(profiled(tmp_path / "t.ods"))


def test_a_workbook_rewritten_with_the_same_time_is_read_again(tmp_path):
    path = with_cell(tmp_path / "t.xlsx", '<c r="B3"><v>4</v></c>')
    before = path.stat()
    assert "4" in values_of(profiled(path), "twice")
    with_cell(path, '<c r="B3"><v>55</v></c>')
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert "55" in values_of(profiled(path), "twice")
