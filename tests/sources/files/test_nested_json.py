import json
from decimal import Decimal

import pytest
from helpers import profiled
from hypothesis import given
from hypothesis import strategies as st

import workbench
from workbench.sources.files.nested_json import nested_text

PLAIN = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text()


@given(st.recursive(PLAIN, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=8))
def test_ordinary_values_are_written_as_the_library_writes_them(value):
    read = json.loads(json.dumps(value), parse_float=Decimal)
    assert nested_text(read) == json.dumps(value, ensure_ascii=False, sort_keys=True)


@pytest.mark.parametrize(("suffix", "layout"), [("jsonl", "{}\n"), ("json", "[{}]")])
@pytest.mark.parametrize(
    ("left", "right", "equal"),
    [
        ("0.12345678901234567890123", "0.12345678901234567890124", False),
        ("12345678901234567.01", "12345678901234567.02", False),
        ("1e400", "2e400", False),
        ("1e-400", "0.0", False),
        ("2.50", "2.5", True),
        ("0.123456789012345678901230", "0.12345678901234567890123", True),
    ],
)
def test_a_nested_number_keeps_every_digit(tmp_path, suffix, layout, left, right, equal):
    paths = [tmp_path / f"{side}.{suffix}" for side in ("left", "right")]
    for path, number in zip(paths, (left, right), strict=True):
        path.write_text(layout.format(f'{{"id": 1, "name": "a", "n": {{"x": [{number}]}}}}'))
    assert workbench.reconcile(*paths).equal is equal


def test_a_nested_number_that_cannot_be_held_rejects_its_line(tmp_path):
    path = tmp_path / "t.jsonl"
    path.write_text('{"n": [1]}\n{"n": [1e99999999999999999999]}\n{"n": [2]}\n')
    assert profiled(path).rows == 2
