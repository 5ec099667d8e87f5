"""Each format is read rightly by both engines, or refused by its name."""

import bz2
import csv
import gzip
import io
import json
import lzma
import subprocess
import sys
import tracemalloc
import zipfile
from datetime import date, datetime
from html import escape

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pyreadstat
import pytest
import xlsxwriter
from deltalake import DeltaTable, write_deltalake
from helpers import cells_of, profiled, values_of, warnings_of, write
from pyarrow import feather, orc

import workbench
from workbench.model.codes import Code
from workbench.model.control import WorkbenchError
from workbench.model.results import LengthDistribution, Patterns
from workbench.sources.files import limits, stat_part
from workbench.workspace.profile_files import looks_like_profile

NAMES = ["id", "name", "amount", "day", "zip"]
ROWS = [
    [1, "Zoë Müller", 1234, date(2024, 3, 23), "01234"],
    [2, 'Ann "A" <B> & C', -7, date(2024, 4, 3), "55555"],
    [3, None, 1019000, None, "77777"],
    [4, "Di, Egan", 12, date(2023, 12, 1), "55555"],
]
RECORDS = [dict(zip(NAMES, row, strict=True)) for row in ROWS]
TABLE = pa.Table.from_pylist(RECORDS)
TEXTS = [["" if value is None else str(value) for value in row] for row in [NAMES, *ROWS]]


def as_csv(rows=TEXTS, **dialect):
    csv.writer(file := io.StringIO(), **dialect).writerows(rows)
    return file.getvalue().encode()


def as_zip(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def as_bytes(writer):
    writer(TABLE, file := io.BytesIO())
    return file.getvalue()


def as_xml(field, record):
    rows = ["".join(field.format(n, escape(cell)) for n, cell in zip(NAMES, row, strict=True)) for row in TEXTS[1:]]
    return f"<export><by>Ann</by><rows>{''.join(map(record.format, rows))}</rows></export>".encode()


def as_workbook(table, file):
    with xlsxwriter.Workbook(file, {"default_date_format": "yyyy-mm-dd"}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([NAMES, *ROWS]):
            sheet.write_row(number, 0, row)


HTML = "".join("<tr>" + "".join(f"<td>\n {escape(cell) or '&nbsp;'}</td>" for cell in row) for row in TEXTS)
JSON = json.dumps(RECORDS, default=str).encode()
SAVED = {
    "t.csv.gz": gzip.compress(as_csv()),
    "t.csv.bz2": bz2.compress(as_csv()),
    "t.csv.xz": lzma.compress(as_csv()),
    "t.zip": as_zip({"in/t.csv": as_csv(), "README.txt": "Hello", "__MACOSX/._t.csv": "x"}),
    "parts.zip": as_zip({"a.csv": as_csv(TEXTS[:3]), "b.csv": as_csv([NAMES, *TEXTS[3:]])}),
    "parquet.zip": as_zip({"t.parquet": as_bytes(pq.write_table)}),
    "book.zip": as_zip({"t.xlsx": as_bytes(as_workbook)}),
    "escaped.csv": as_csv(doublequote=False, escapechar="\\", quoting=csv.QUOTE_ALL),
    "single.csv": as_csv(quotechar="'", quoting=csv.QUOTE_ALL),
    "fixed.txt": "".join("{:<4}{:<18}{:>8}  {:<12}{}\n".format(*row) for row in TEXTS).encode(),
    "t.json": JSON,
    "t.json.gz": gzip.compress(JSON),
    "wide.json": JSON.decode().encode("utf-16"),
    "line.json": b'{"count": 4, "data": ' + JSON + b"}\n",
    "wrapped.json": json.dumps({"tags": ["a"], "result": {"rows": RECORDS}}, default=str, indent=1).encode(),
    "t.jsonl": "\n".join(json.dumps(record, default=str) for record in RECORDS).encode(),
    "elements.xml": as_xml("<{0}>{1}</{0}>", "<row>{}</row>"),
    "attributes.xml": as_xml(' {}="{}"', "<row{}/>"),
    "page.xls": f"<meta charset=utf-8><table>{HTML}</table>".encode(),
    "t.xlsx": as_bytes(as_workbook),
    "t.parquet": as_bytes(pq.write_table),
    "t.feather": as_bytes(feather.write_feather),
    "feather.gz": gzip.compress(as_bytes(feather.write_feather)),
    "t.orc": as_bytes(orc.write_table),
}
WRITERS = {
    "delta": lambda path: write_deltalake(path, TABLE),
    "t.dta": lambda path: pyreadstat.write_dta(pd.DataFrame(RECORDS), path),
    "t.xpt": lambda path: pyreadstat.write_xport(pd.DataFrame(RECORDS), path),
}


@pytest.fixture
def file(tmp_path):
    def save(name, content):
        (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


def figures(table):
    """A number or a date that is stored as one has no spelling, and so no lengths or patterns."""
    of_spelling = LengthDistribution | Patterns
    return [r for r in table.results if not isinstance(r, of_spelling) or r.columns[0] in ("name", "zip")]


def refusal(path, **options):
    with pytest.raises(WorkbenchError) as caught:
        profiled(path, **options)
    return caught.value


@pytest.mark.parametrize("engine", ["memory", "sql"])
@pytest.mark.parametrize("name", [*SAVED, *WRITERS])
def test_one_table_in_every_format_gives_one_profile(tmp_path, file, name, engine):
    if name in WRITERS:
        WRITERS[name](tmp_path / name)
    else:
        file(name, SAVED[name])
    expected = profiled(file("plain.csv", as_csv()))
    table = profiled(tmp_path / name, engine=engine)
    assert [(c.name, c.kind) for c in table.columns] == [(c.name, c.kind) for c in expected.columns]
    assert figures(table) == figures(expected)
    assert (table.receipt.data, table.receipt.rejected, warnings_of(table)) == (4, 0, "")


@pytest.mark.parametrize("engine", ["memory", "sql"])
def test_a_delta_table_is_read_by_its_log(tmp_path, engine):
    def rows(start, **more):
        return pa.table({"id": range(start, start + 100), "part": ["a b/c", "007", None, "x"] * 25, **more})

    folder = tmp_path / "my table"
    write_deltalake(folder, rows(0), partition_by=["part"])
    write_deltalake(folder, rows(100), mode="overwrite")
    DeltaTable(folder).create_checkpoint()
    for commit in (folder / "_delta_log").glob("*0.json"):
        commit.unlink()
    DeltaTable(folder).delete("part = 'x'")
    write_deltalake(folder, rows(200, at=[datetime(2024, 1, 1)] * 100), mode="append", schema_mode="merge")
    table = profiled(folder, engine=engine)
    assert (table.rows, table.receipt.data, table.receipt.method()) == (175, 175, "Delta")
    assert values_of(table, "part") == {"a b/c": 50, "007": 50, "x": 25}
    assert values_of(table, "at") == {"2024-01-01 00:00:00": 100}
    DeltaTable(folder).delete()
    assert profiled(folder, engine=engine).rows == 0


def test_a_delta_table_that_cannot_be_read_rightly_is_refused(tmp_path):
    write_deltalake(tmp_path / "vectors", TABLE, configuration={"delta.enableDeletionVectors": "true"})
    assert "deletion vectors" in str(refusal(tmp_path / "vectors"))
    write_deltalake(tmp_path / "t", TABLE, partition_by=["zip"])
    for part in (tmp_path, tmp_path / "t" / "zip=55555", tmp_path / "t" / "*" / "*.parquet"):
        assert "Delta table" in str(refusal(part))
    next((tmp_path / "t").rglob("*.parquet")).unlink()
    assert refusal(tmp_path / "t").code is Code.DAMAGED_FILE
    write(tmp_path / "t" / "_delta_log" / f"{0:020}.json", "{oops")
    assert refusal(tmp_path / "t").code is Code.DAMAGED_FILE


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("t.mdb", b"\0\x01\0\0Standard Jet DB\0", "Access"),
        ("t.dbf", b"\x03\x7c\x01\x05\x02\0\0\0\x41\0\x0b\0" + bytes(20), "dBase"),
        ("t.csv", b"Obj\x01\x04\x14avro.codec", "Avro"),
        ("t.rds", gzip.compress(b"X\n\0\0\0\x03"), "R data"),
        ("t.tar.gz", gzip.compress(b"t.csv".ljust(257, b"\0") + b"ustar\0"), "tar archive"),
        ("t.zip", as_zip({"t.gz": gzip.compress(b"a")}), "inside an archive"),
        ("t/metadata/v1.metadata.json", b"{}", "Iceberg"),
        ("t/.hoodie/hoodie.properties", b"a=b", "Hudi"),
        ("t.xml", '<?xml version="1.0"?><Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"/>', "2003"),
        ("t.xml", '<!DOCTYPE r [<!ENTITY e "x">]><r><a b="&e;"/><a b="2"/></r>', "DTD"),
        ("t.txt", '["a", "b"]', "without a list of objects"),
        ("t.json", '{"a": {"0": 1}}', "without a list of objects"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_other_formats_are_refused_by_name(tmp_path, file, name, content, words):
    file(name, content)
    error = refusal(tmp_path / name.partition("/")[0])
    assert words in str(error)
    assert error.code is Code.UNSUPPORTED_FORMAT


def test_spss_and_cloud_addresses_are_refused_by_name(tmp_path):
    pyreadstat.write_sav(pd.DataFrame({"a": [1]}), tmp_path / "t.sav")
    assert "SPSS" in str(refusal(tmp_path / "t.sav"))
    with pytest.raises(WorkbenchError, match="Amazon S3"):
        workbench.sources.login_from_text("s3://bucket/t.csv")


@pytest.mark.parametrize("name", ["t.csv.bz2", "t.csv.xz", "t.zip", "t.json", "elements.xml", "t.feather", "t.orc"])
def test_a_file_that_is_cut_short_is_refused(file, name):
    assert refusal(file(name, SAVED[name][:-30])).code is Code.DAMAGED_FILE


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lambda d: lzma.compress(d, preset=1), None])
def test_a_bomb_is_refused_before_it_is_kept(file, pack):
    piece = b"a" * 99 + b"\n"
    piece *= limits.MEGABYTE // len(piece)
    if pack is gzip.compress:
        piece = b"1,2\n" * 2**18
    path = file("bomb", pack(piece) * 100 if pack else as_zip({"t.csv": b"1,2\n" * 2**18 * 70}))
    tracemalloc.start()
    error = refusal(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert error.code is Code.OVER_LIMIT
    assert peak < limits.PACKING_ALLOWANCE


def test_a_small_file_may_be_packed_tightly(file):
    path = file("t.gz", gzip.compress(b"a,b\n" + (b"x" * 500 + b",1\n") * 20_000))
    assert profiled(path, profiles="null-ratio").rows == 20_000


def test_one_file_of_an_archive_can_be_chosen(file):
    path = file("t.zip", as_zip({"a.csv": "x,y\n1,2\n", "b.json": JSON}))
    assert "Choose one file of the archive" in str(refusal(path))
    assert [profiled(path, table=name).rows for name in ("a.csv", "b.json")] == [1, 4]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.json", '{"links": [{"to": "x"}], "rows": [{"a": 1}, {"a": 2}, {"a": 3}]}'),
        ("t.xml", '<r><l to="x"/><l to="y"/><row a="1"/><row a="2"/><row a="3"/></r>'),
        ("t.htm", "<table><tr><td>to<tr><td>x</table><table><tr><th>a<tr><td>1<tr><td>2<tr><td>3</table>"),
    ],
)
def test_the_largest_table_of_a_document_is_read_and_the_others_are_pointed_out(file, name, text):
    table = profiled(path := file(name, text))
    assert (table.rows, table.receipt.tables) == (3, 2)
    assert Code.OTHER_TABLES in [message.code for message in table.messages]
    assert cells_of(path, table_number=2)[:2] == [["to"], ["x"]]


def test_json_keeps_its_digits_and_rejects_what_is_no_record(file):
    path = file("t.json", '[{"a": 0.00000010, "b": [1.5], "c": 123456789012345678901}, 7, {"d": true}]')
    assert cells_of(path)[1] == ["0.00000010", "[1.5]", "123456789012345678901", None]
    assert profiled(path).receipt.sentence() == "3 records = 0 above the header + 0 header + 2 data + 1 rejected"


def test_json_under_a_comment_is_not_read_as_text(file):
    assert "not valid JSON" in str(refusal(file("t.json", b"// exported today\n" + JSON)))


def test_xml_fields_are_named_by_their_path(file):
    text = '<r xmlns="urn:x"><p id="1"><at><town>York</town></at><t>a</t><t>b</t></p><p id="2"/></r>'
    assert cells_of(file("t.xml", text)) == [["id", "at/town", "t"], ["1", "York", '["a", "b"]'], ["2", None, None]]


def test_a_profile_is_told_from_xml_records(tmp_path, file):
    workbench.profile(TABLE).save(tmp_path / "profile.xml")
    assert looks_like_profile(tmp_path / "profile.xml")
    assert not looks_like_profile(file("t.xml", SAVED["elements.xml"]))
    assert "saved profile" in str(refusal(tmp_path / "profile.xml"))


@pytest.mark.parametrize("header", ["<b>a&b</b>,n", "<TICKER>,<DATE>", "[id],[n]", "ORCID,n"])
def test_a_header_that_starts_as_another_format_does_is_text(file, header):
    assert cells_of(file("t.txt", f"{header}\n1,2\n")) == [header.split(","), ["1", "2"]]


def test_html_spans_and_line_breaks(file):
    text = "<table><tr><td colspan=3>Sales<tr><th>area<th>town<th>n<tr><td rowspan=2>N<td>a<br>b<td>1<tr><td>c<td>2"
    assert cells_of(file("t.xls", text)) == [["area", "town", "n"], ["N", "a\nb", "1"], ["N", "c", "2"]]


@pytest.mark.parametrize("write_file", [pyreadstat.write_dta, pyreadstat.write_xport])
@pytest.mark.parametrize("rows", [6, 7])
def test_stata_and_sas_are_read_in_batches(tmp_path, monkeypatch, write_file, rows):
    monkeypatch.setattr(stat_part, "_BATCH_CELLS", 3)
    write_file(pd.DataFrame({"a": [n + 0.5 for n in range(rows)]}), tmp_path / "t")
    assert cells_of(tmp_path / "t")[1:] == [[f"{n}.5"] for n in range(rows)]


def test_reading_a_csv_file_loads_no_library_of_another_format(file):
    script = "import sys, workbench.cli; workbench.profile(sys.argv[1]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script, file("t.csv", "a,b\n1,2\n")], text=True).split()
    assert not {"deltalake", "ijson", "pyreadstat", "chardet"} & set(loaded)


def test_the_corpus_of_faults(corpus):
    rows = {"delta_table": 3, "html_table.xls": 2, "json_array.json": 3, "fixed_width.txt": 4, "mac_roman.csv": 3}
    assert {name: profiled(corpus / "faults" / name).rows for name in rows} == rows
