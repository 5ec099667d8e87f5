"""Flat lines are cut by arithmetic and the others are parsed, and nobody can tell which was done."""

import json

import numpy as np
import pytest
from helpers import profiled, write
from hypothesis import given
from hypothesis import strategies as st

from workbench.model.control import Cancellation
from workbench.model.results import Statistics
from workbench.model.selection import Reading
from workbench.sources.files import flat_json
from workbench.sources.files.json_part import JsonLinesPart

TEXTS = st.text('ab"\\:,{} \n\té😀\ud800n', max_size=6)
BARE = st.sampled_from(
    ["1.50", "-0", "1e5", "1.234", "12345678901234567890", "true", "false", "null", "NaN", "01", "[1]", "x"]
)
VALUES = (
    BARE
    | st.builds(json.dumps, TEXTS)
    | TEXTS.map(lambda text: json.dumps(text.replace("\ud800", ""), ensure_ascii=False))
)
MEMBERS = st.builds(
    '"{}"{}{}'.format, st.sampled_from(["a", "b", "é", ":", "{", "", "\\u0061"]), st.sampled_from([":", ": "]), VALUES
)
OBJECTS = st.builds(
    lambda comma, members: "{" + comma.join(members) + "}", st.sampled_from([",", ", "]), st.lists(MEMBERS, max_size=4)
)
LINES = st.lists(
    st.tuples(OBJECTS | st.sampled_from(["", "[]", '{"a":1']), st.sampled_from(["\n", "\r\n", "\r"])), max_size=8
)


def read(path):
    part = JsonLinesPart(path, "", Reading(encoding="utf-8"), Cancellation())
    batches = list(part.batches())
    rows = [
        (line, {name: cell for name, cells in own.columns.items() if (cell := cells[at].as_py()) is not None})
        for own in batches
        for at, line in enumerate(own.lines.tolist())
    ]
    return rows, list(batches[-1].columns), part.receipt(), part.nested, "1.234" in part.stored_numbers


@given(LINES, st.sampled_from([7, 2**20]), st.sampled_from(["", '{"a": "last"}']))
def test_cutting_gives_what_parsing_gives(tmp_path, monkeypatch, lines, chunk, last):
    (path := tmp_path / "t.jsonl").write_bytes(('{"z":0}\n' + "".join(map("".join, lines)) + last).encode())
    monkeypatch.setattr("workbench.sources.files.decoding._CHUNK", chunk)
    quick = read(path)
    with monkeypatch.context() as patch:
        patch.setattr(flat_json, "matches", lambda lines, _: np.zeros(len(lines), bool))
        assert read(path) == quick


@pytest.mark.parametrize("thousand", ["1e3", "1E3", "10e2", "100.0e1", "1.0e3", "1e+3", "10000e-1"])
def test_any_json_number_is_a_number(tmp_path, thousand):
    table = profiled(write(tmp_path / "t.jsonl", f'{{"v": 2.5}}\n{{"v": {thousand}}}\n'))
    assert (table.column("v").kind.is_number, float(table.find(Statistics, "v").sum)) == (True, 1002.5)


@pytest.mark.parametrize("profiles", [["null-ratio"], ["null-ratio", "values", "statistics"]])
def test_lists_are_read_for_personal_data_in_a_run_of_few_profiles(tmp_path, profiles):
    lines = "".join(f'{{"id": {n}, "to": ["user{n}@example.org"]}}\n' for n in range(9))
    table = profiled(write(tmp_path / "t.jsonl", lines), profiles=profiles)
    assert (table.column("to").personal, table.cut_short) == (True, False)
