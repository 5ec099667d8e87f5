import errno
import json
import os
import re
from dataclasses import replace
from datetime import date

import pyarrow as pa
import pytest
import strategies
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

import workbench
from workbench.formats import extension, schema
from workbench.formats.ssis.spelling import NAMESPACE
from workbench.model.resources import resource
from workbench.model.results import Patterns, Statistics, ValueDistribution
from workbench.workspace import profile_files

D = {"d": NAMESPACE}
DATA = pa.table({"id": [1, 2, 3, 4], "city": ["Oslo ", "", None, "Oslo "], "day": [date(2004, 5, 29)] * 4})


@pytest.fixture
def saved(tmp_path):
    workbench.profile(DATA, dependencies=[("day", "city")], keys=["city"]).save(tmp_path / "p.xml")
    return tmp_path / "p.xml"


@given(strategies.columns(), st.lists(strategies.TEXTS, min_size=4, max_size=4), st.booleans())
def test_save_then_open_gives_an_equal_report(tmp_path, columns, names, hidden):
    data = strategies.arrow_table(columns).rename_columns(names[: len(columns)])
    result = workbench.profile(data, threshold=0.5, key_width=2, all_dependencies=True, hide_values=hidden)
    report = replace(result.report, plan=replace(result.report.plan, name=names[0], description=names[1]))
    profile_files.save_report(report, tmp_path / "p.xml", overwrite=True)
    assert profile_files.open_report(tmp_path / "p.xml") == report
    ours = etree.parse(tmp_path / "p.xml").getroot()[-1]
    etree.XMLSchema(file=resource("report.xsd")).assertValid(ours)


def test_the_shipped_schema_is_current():
    assert resource("report.xsd").read_bytes() == schema.schema()


def test_ssis_consumers_find_what_they_ask_for(saved):
    root = etree.parse(saved)

    def texts(path):
        return root.xpath(f"/d:DataProfile/d:DataProfileOutput/d:Profiles/{path}", namespaces=D)

    nulls = "d:ColumnNullRatioProfile[d:Column/@Name='city']"
    assert texts(f"{nulls}/d:NullCount/text()") + texts(f"{nulls}/d:Table/@RowCount") == ["1", "4"]
    assert texts("d:ColumnPatternProfile/d:TopRegexPatterns/*[1]/*/text()") == [r"\p{L}{4} ", "67"]
    assert texts("*[d:Column/@Name='day']/d:MinValue/text()") == ["2004-05-29T00:00:00.0000000"]
    assert texts("*[d:Column/@Name='id']/d:StdDev/text()") == ["1.11803398874989"]
    assert texts("d:CandidateKeyProfile[d:IsExactKey='false']/d:KeyStrength/text()") == ["0.75"]
    assert texts("d:CandidateKeyProfile[d:IsExactKey='true']/d:KeyStrength") == []
    assert set(texts("*/@ProfileRequestID")) <= set(root.xpath("//d:Requests/*/@ID", namespaces=D))
    assert root.getroot()[-1].tag == extension.TAG


def test_the_ssis_export_holds_nothing_of_ours_and_opens(saved, tmp_path, command):
    assert command("export", saved, "--format", "ssis", "-o", tmp_path / "s.xml")[0] == 0
    assert {etree.QName(e).namespace for e in etree.parse(tmp_path / "s.xml").iter()} == {NAMESPACE}
    (table,) = profile_files.open_report(tmp_path / "s.xml").tables
    assert [item.value for item in table.find(ValueDistribution, "city").commonest] == ["Oslo ", ""]
    assert table.find(Statistics, "day").minimum == "2004-05-29"


def test_the_json_export_holds_every_result(saved, tmp_path, command):
    command("export", saved, "--format", "json", "-o", tmp_path / "p.json")
    document = json.loads((tmp_path / "p.json").read_text(encoding="utf-8"))
    kinds = [type(result).__name__ for result in profile_files.open_report(saved).tables[0].results]
    assert (document["format_version"], [r["type"] for r in document["tables"][0]["results"]]) == (2, kinds)


def test_hidden_values_are_in_no_output(tmp_path, command):
    rows = ["text,number,day,sign"] + [f"MARKER{n % 3},{7654321 + n % 2},1987-06-05,{'€§'[n % 2]}" for n in range(40)]
    (tmp_path / "t.csv").write_text("\n".join([*rows, "x,MARKER,1987-06-05,???"]), encoding="utf-8")
    out = tmp_path / "out"
    out.mkdir()
    named = ["--key", "text", "--dependency", "text:number"]
    assert command("profile", tmp_path / "t.csv", "-o", out / "p.xml", "--hide-values", *named)[0] == 0
    for kind in ("ssis", "json", "svg"):
        assert command("export", out / "p.xml", "--format", kind, "-o", out / kind)[0] == 0
    for path in out.rglob("*"):
        assert path.is_dir() or not re.search(r"MARKER|76543|1987-|€|§|\?\?\?", path.read_text(encoding="utf-8")), path
    (table,) = profile_files.open_report(out / "p.xml").tables
    assert table.find(ValueDistribution, "text").distinct == 4
    assert table.find(Patterns, "text").masks[0].text == "AAAAAA9"


ENTITY = b'<!DOCTYPE a [<!ENTITY x SYSTEM "secret.txt"><!ENTITY y "yy">]>'


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda xml: xml[: len(xml) // 2], "cut short"),
        (lambda xml: b"", "not well-formed"),
        (lambda xml: b"\x89PNG\r\n\x00", "not well-formed"),
        (lambda xml: b"<catalog/>", "not a data profile"),
        (lambda xml: xml.replace(b"?>", b"?>" + ENTITY, 1).replace(b">1.0<", b">&x;&y;<"), "entities"),
        (lambda xml: xml.replace(b'FormatVersion="2"', b'FormatVersion="99"'), "format version 99"),
        (lambda xml: xml.replace(b'Nulls="1"', b'Nulls="one"'), "damaged"),
        (lambda xml: xml.replace(b'<Item Value="city"', b'<Item Value="town"'), "damaged"),
    ],
)
def test_a_bad_file_gets_one_plain_message(saved, tmp_path, command, damage, words):
    saved.write_bytes(damage(saved.read_bytes()))
    status, _, errors = command("export", saved, "--format", "json", "-o", tmp_path / "p.json")
    assert (status, errors.count("\n")) == (2, 1)
    assert words in errors


def test_a_false_utf16_label_is_ignored(saved):
    report = profile_files.open_report(saved)
    saved.write_bytes(saved.read_bytes().replace(b"?>", b' encoding="utf-16"?>', 1))
    assert profile_files.open_report(saved) == report


def test_a_full_disk_leaves_the_earlier_file_and_no_litter(saved, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    before = saved.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(workbench.WorkbenchError, match="No space left"):
        workbench.profile(DATA.slice(0, 1)).save(saved, overwrite=True)
    assert saved.read_bytes() == before
    assert list(saved.parent.iterdir()) == [saved]
