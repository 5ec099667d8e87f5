"""Every profile against the reference, and the options that change what they count."""

import random
import runpy
from pathlib import Path

import pyarrow as pa
import pytest
import reference
import strategies
from helpers import SPILLING, profiled, values_of
from hypothesis import given
from hypothesis import strategies as st

import workbench
from workbench.model.report import Level
from workbench.model.results import CandidateKey, Dependency, LengthDistribution, Patterns, ValueDistribution


@given(strategies.columns(), st.integers(1, 3), st.sampled_from([0.5, 0.8, 0.95, 1]), st.booleans(), st.integers(0, 4))
def test_every_profile_equals_the_reference(columns, width, threshold, list_all, most):
    options = {"threshold": threshold, "all_dependencies": list_all}
    table = profiled(strategies.arrow_table(columns), key_width=width, fd_width=width, max_violations=most, **options)
    reference.check(table, strategies.as_lists(columns), width=width, most=most, **options)


@pytest.mark.parametrize("seed", range(3))
def test_a_larger_table_with_near_dependencies_equals_the_reference(seed):
    dice = random.Random(seed)
    a, b = ([dice.randrange(size) for _ in range(2500)] for size in (300, 9))
    data = {
        "a": a,
        "b": b,
        "near": [f"v{x % 17}" if dice.random() > 0.03 else None for x in a],
        "both": [(x + y) % 5 for x, y in zip(a, b, strict=True)],
        "measure": [round(dice.gauss(0, 100), 3) for _ in a],
    }
    table = profiled(data, key_width=2, fd_width=2)
    reference.check(table, data, width=2)
    assert {(("a",), "near"), (("a", "b"), "both")} <= {(d.columns, d.dependent) for d in table.all(Dependency)}


def test_the_default_run_finds_exactly_the_planted_dependencies():
    generate = runpy.run_path(Path(__file__).parents[2] / "benchmarks" / "make_data.py")["generate"]
    table = profiled(pa.concat_tables(generate(1_000_000)), profiles="dependency")
    person = ("first_name", "last_name", "phone", "birth_date", "zip", "city", "state")
    planted = {("zip", "city"), ("zip", "state"), ("city", "state"), ("sku", "category")}
    assert {(*d.columns, d.dependent) for d in table.all(Dependency)} == planted | {("customer_id", p) for p in person}


@given(st.lists(strategies.TEXTS, max_size=20), st.booleans(), st.sampled_from(["", "-", "]^\\"]), st.text(".-'[^]\\"))
def test_an_expression_matches_exactly_its_rows_whatever_the_options(texts, case_sensitive, delimiters, symbols):
    options = {"case_sensitive": case_sensitive, "delimiters": delimiters, "symbols": symbols}
    table = profiled({"c": pa.array(texts, pa.string())}, profiles="pattern", coverage=100, max_patterns=100, **options)
    assert sum(pattern.count for pattern in table.find(Patterns, "c").expressions) == len(texts)
    reference.check_expressions(table.find(Patterns, "c"), texts)


def test_patterns_read_as_one_would_write_them():
    found = profiled({"c": ["(555) 123-4567", "(212) 000-1111", "Ann", "Émile"]}).find(Patterns, "c")
    assert [(p.text, p.count) for p in found.expressions] == [(r"\(\d{3}\) \d{3}-\d{4}", 2), (r"\p{L}+", 2)]
    assert [mask.text for mask in found.masks] == ["(999) 999-9999", "Aaa", "Aaaaa"]


def test_spaces_count_in_lengths_as_the_options_say():
    def length(**options):
        return profiled({"c": ["  ab "]}, **options).find(LengthDistribution, "c").lengths[0].length

    assert (length(), length(ignore_leading_spaces=True), length(ignore_trailing_spaces=False)) == (4, 2, 5)


def test_ignoring_case_merges_values_keys_and_dependencies():
    table = profiled({"a": ["É", "é", "b", None], "b": [1, 2, 3, 4]}, ignore_case=True, dependencies=[("a", "b")])
    assert values_of(table, "a") == {"é": 2, "b": 1}
    assert table.find(CandidateKey, "a") is None
    assert table.find(Dependency, "a").violating_rows == 1


def test_a_value_right_at_the_threshold_is_not_frequent():
    data = {"c": [0] * 3 + [1] * 2 + list(range(2, 1997))}
    assert profiled(data).find(ValueDistribution, "c").frequent == 1
    assert len(profiled(data, all_values=True).find(ValueDistribution, "c").commonest) == 1997


def test_named_requests_are_judged_however_weak_and_listed_once():
    data = {"id": [1, 2, 3, 4], "a": [1, 1, 1, 1], "b": [1, 2, 1, 2]}
    table = profiled(data, keys=["A", "id"], dependencies=[("a", "b")])
    assert [(key.columns, key.strength) for key in table.all(CandidateKey)] == [(("a",), 0.25), (("id",), 1)]
    assert [(d.columns, d.dependent, d.strength) for d in table.all(Dependency)] == [(("a",), "b", 0.5)]


def test_names_and_wildcards_mix():
    data = {"a": [1, 1, 2, 2] * 2, "b": [1, 2, 1, 2] * 2, "c": [1, 2, 3, 4] * 2, "d": [0] * 4 + [1] * 4}
    table = profiled(data, profiles=[], keys=[("d", "*")], dependencies=[("*", "a"), (("a", "b"), "*")])
    assert [key.columns for key in table.all(CandidateKey)] == [("d", "c")]
    assert [(d.columns, d.dependent) for d in table.all(Dependency)] == [(("c",), "a"), (("a", "b"), "c")]


def test_a_search_past_the_limit_is_skipped_and_the_rest_runs():
    table = profiled({f"c{n}": [1, 1] for n in range(60)}, key_width=6)
    (skipped,) = [message for message in table.messages if message.level is Level.SKIPPED]
    assert "56,049,057 combinations" in skipped.text
    assert len(table.all(ValueDistribution)) == 60


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"threshold": 95}, "from 0 to 1"),
        ({"key_widht": 2}, 'Did you mean "key-width"'),
        ({"keys": ["nope"]}, 'no column called "nope"'),
        ({"dependencies": [("a", "a")]}, "only once"),
        ({"profiles": "nulls"}, "no profile called"),
        ({"symbols": "x"}, "ASCII punctuation"),
    ],
)
def test_a_bad_request_is_refused(options, words):
    with pytest.raises(workbench.WorkbenchError, match=words):
        profiled({"a": [1]}, **options)


def test_many_equivalent_columns_are_one_group():
    codes = [n % 30 for n in range(300)]
    data = {f"c{at}": [own + 100 * at for own in codes] for at in range(12)}
    table = profiled(data | {"half": [own // 2 for own in codes], "other": [n // 10 for n in range(300)]})
    found = {(*own.columns, own.dependent) for own in table.all(Dependency)}
    assert found == {("c0", name) for name in [*list(data)[1:], "half"]}
    assert any("12 columns each determine all the others" in own.text for own in table.messages)


def test_the_search_for_dependencies_stops_at_its_limit_and_says_so(monkeypatch):
    monkeypatch.setattr("workbench.profiles.dependency.MOST_LISTED", 20)
    table = profiled({f"c{at}": list(range(9)) for at in range(9)}, all_dependencies=True)
    assert len(table.all(Dependency)) == 20 and any("The search stopped" in own.text for own in table.messages)


@pytest.mark.parametrize("threshold", [0.5, 0.9])
def test_dependencies_are_exact_when_the_rows_are_taken_in_pieces(monkeypatch, threshold):
    for name, size in (("_PIECE_ROWS", 50), ("_MOST_TO_SORT", 200), ("_LEAST_CELLS", 1), ("_MOST_CELLS", 100)):
        monkeypatch.setattr(f"workbench.tables.memory.groups.{name}", size)
    monkeypatch.setattr("workbench.tables.memory.engine._piece_rows", lambda most: 100)
    dice = random.Random(2)
    base = [dice.randrange(900) for _ in range(1200)]
    data = {
        f"c{size}": [(own % size or None) if dice.random() > 0.04 else dice.randrange(size) for own in base]
        for size in (900, 300, 30, 10, 2)
    }
    for memory in ("4GB", SPILLING):
        options = {"threshold": threshold, "all_dependencies": True}
        table = profiled(data, engine="memory", memory=memory, key_width=2, fd_width=2, **options)
        reference.check(table, data, width=2, **options)
