import json
from dataclasses import replace

import pytest
from helpers import profiled, write

import workbench
from workbench.catalog import library
from workbench.checks.score import DEFAULT_WEIGHTS, dimensions, score
from workbench.checks.suggestions import suggest
from workbench.conditions import (
    Between,
    Compare,
    Contains,
    FoundIn,
    Fresh,
    HasColumns,
    HasType,
    IsNull,
    Length,
    Matches,
    OneOf,
    Parses,
    RowCount,
    Statistic,
    Unique,
    all_of,
    any_of,
)
from workbench.conditions.measuring import Scale
from workbench.formats import rules_file
from workbench.model.rules import Rule, Severity
from workbench.model.semantic import SemanticType
from workbench.workspace import types
from workbench.workspace.rule_files import export_suite, reference_to

ENGINES = pytest.mark.parametrize("engine", ["memory", "sql"])
ORDERS = "id,kind,low,high,day\n1,a,1,2,2020-01-01\n2,a,5,3,2020-01-02\n3,b,,4,2020-01-03\n3,cc,2,2,\n"
IS_A = OneOf("kind", ("a",))
SMALL = Between("high", high="2")


@pytest.fixture
def orders(tmp_path):
    return write(tmp_path / "orders.csv", ORDERS)


def saved(folder, rules):
    (folder / "rules.json").write_bytes(rules_file.to_bytes(rules))
    assert rules_file.read(folder / "rules.json") == tuple(rules)
    return folder / "rules.json"


@ENGINES
def test_each_kind_of_rule(orders, tmp_path, engine):
    kinds = reference_to(workbench.profile(orders).report.plan, str(write(tmp_path / "k.csv", "k\na\nb\n")), "k")
    expected = {
        Rule(IsNull("low", negated=True)): ("failed", 1),
        Rule(IsNull("low", negated=True), tolerance=0.25): ("passed", 1),
        Rule(Unique(("id",))): ("failed", 2),
        Rule(IS_A): ("failed", 2),
        Rule(Between("low", low="1", high="5")): ("passed", 0),
        Rule(Length("kind", high="1")): ("failed", 1),
        Rule(Matches("kind", "[ac]")): ("failed", 2),
        Rule(HasType("kind", "UUID")): ("failed", 4),
        Rule(Compare("low", "<=", "high")): ("failed", 2),
        Rule(FoundIn(("kind",), reference=kinds)): ("failed", 1),
        Rule(all_of(IS_A, SMALL)): ("failed", 3),
        Rule(any_of(IS_A, SMALL)): ("failed", 1),
        Rule(SMALL, when=IS_A): ("failed", 1),
        Rule(SMALL, when=IS_A, otherwise=IsNull("low")): ("failed", 2),
        Rule(Statistic("high", "mean", low="2.75", high="2.75")): ("passed", None),
        Rule(RowCount(low="5")): ("failed", None),
        Rule(HasColumns(("id", "day"))): ("passed", None),
        Rule(Fresh("day", high="48")): ("failed", None),
        Rule(IsNull("gone", negated=True)): ("error", None),
        Rule(Matches("kind", "(?=a)")): ("error", None),
    }
    outcomes = profiled(orders, engine=engine, rules=saved(tmp_path, list(expected))).outcomes
    assert [(outcome.verdict, outcome.failing) for outcome in outcomes] == list(expected.values())


@pytest.mark.parametrize(
    ("rule", "status"),
    [(Rule(IsNull("id", negated=True)), 0), (Rule(IS_A), 1), (Rule(IS_A, severity=Severity.WARNING), 0),
     (Rule(IsNull("gone")), 2)],
)  # fmt: skip
def test_exit_status(command, orders, tmp_path, rule, status):
    assert command("check", orders, "--rules", saved(tmp_path, [rule]))[0] == status


def test_an_unsupported_expectation_never_passes(command, orders, tmp_path):
    suite = {"expectations": [{"type": "expect_column_values_to_be_increasing", "kwargs": {"column": "id"}}]}
    status, output, _ = command("check", orders, "--rules", write(tmp_path / "s.json", json.dumps(suite)))
    assert status == 2
    assert "0 of 1 rules passed, 1 unsupported" in output


@ENGINES
@pytest.mark.parametrize("name", ["pass", "fail"])
def test_verdicts_and_counts_are_those_of_great_expectations(corpus, tmp_path, name, engine):
    folder = corpus / "rules"
    results = json.loads((folder / f"gx_result_{name}.json").read_text())["results"]
    theirs = {r["expectation_config"]["id"]: (r["success"], r["result"].get("unexpected_count")) for r in results}
    order = [item["id"] for item in json.loads((folder / "gx_suite.json").read_text())["expectations"]]
    report = workbench.profile(folder / f"taxi_{name}.csv", rules=folder / "gx_suite.json", engine=engine).report
    assert [(o.verdict == "passed", o.failing) for o in report.tables[0].outcomes] == [theirs[key] for key in order]
    assert export_suite(report.plan.rules, report.tables[0], tmp_path / "again.json", report.plan) == []
    again = profiled(folder / f"taxi_{name}.csv", rules=tmp_path / "again.json")
    assert [(o.verdict == "passed", o.failing) for o in again.outcomes] == [theirs[key] for key in order]


def test_suggested_rules_pass_on_the_data_that_they_came_from(corpus, tmp_path):
    data = corpus / "rules/taxi_pass.csv"
    rules = [rule for rule, _ in suggest(profiled(data), whole_width=True)]
    assert len(rules) > 10
    assert {outcome.verdict for outcome in profiled(data, rules=saved(tmp_path, rules)).outcomes} == {"passed"}


def test_the_score_leaves_out_what_was_not_measured(orders):
    measured = dimensions(profiled(orders), ())
    assert {found.name: (found.good, found.total) for found in measured if found.total} == {
        "validity": (20, 20),
        "completeness": (18, 20),
        "uniqueness": (4, 4),
    }
    assert score(measured, DEFAULT_WEIGHTS) == pytest.approx(6.8 / 7)
    assert score(measured, DEFAULT_WEIGHTS | {"uniqueness": 0}) == pytest.approx(4.8 / 5)


def test_own_types_combine_and_travel(tmp_path):
    vendor, code = SemanticType("Vendor", ("CMT",), ignore_case=True), SemanticType("Code", pattern=r"V\d+")
    either = SemanticType("Either", members=("Vendor", "Code"))
    for found in (vendor, code, either):
        types.save_type(found)
    assert types.try_type(either, [vendor, code], ["cmt", "V12", "V12x"]) == [True, True, False]
    types.export_types(library.own_types(), tmp_path / "types.json")
    with pytest.raises(workbench.WorkbenchError, match="member of Either"):
        types.delete_type("Code")
    with pytest.raises(workbench.WorkbenchError):
        types.save_type(replace(code, name="Bad", pattern="(a"))
    types.delete_type("Either")
    types.import_types(tmp_path / "types.json")
    assert library.own_types() == [vendor, code, either]


@ENGINES
@pytest.mark.parametrize("junk", [0, 1, 30])
def test_stray_words_do_not_change_how_numbers_compare(tmp_path, engine, junk):
    data = write(
        tmp_path / "t.csv", "id,q\n" + "".join(f"{n},{q}\n" for n, q in enumerate([*range(100), *["x"] * junk]))
    )
    rules = [Rule(Between("q", high="10")), Rule(Parses("q", Scale.NUMBER))]
    rules.append(Rule(OneOf("q", ("0.0",), negated=True)))
    outcomes = profiled(data, engine=engine, rules=saved(tmp_path, rules)).outcomes
    assert [outcome.failing for outcome in outcomes] == [89 + junk, junk, 1]


@ENGINES
def test_a_set_is_compared_by_value_despite_a_placeholder(tmp_path, engine):
    data = write(tmp_path / "t.csv", "p;d\n" + "1,50;21/03/2024\n2,50;22/03/2024\n" * 50 + "n/a;n/a\n")
    banned = {"p": "1.5", "d": "2024-03-21"}
    rules = [Rule(OneOf(name, (value,), negated=True)) for name, value in banned.items()]
    assert [o.failing for o in profiled(data, engine=engine, rules=saved(tmp_path, rules)).outcomes] == [50, 50]


def test_a_suites_words_are_unicode_and_infinity_has_no_maximum(tmp_path):
    rules = [Rule(Contains("a", text)) for text in (r"^\w+$", r"^[\w-]+$", r"^[^\W\d_]+$")]
    rules.append(Rule(Statistic("x", "maximum", high="3")))
    outcomes = profiled({"a": ["Zürich", "Bern"], "x": [1.5, float("inf")]}, rules=saved(tmp_path, rules)).outcomes
    assert [outcome.verdict for outcome in outcomes] == ["passed", "passed", "passed", "error"]


def test_unread_records_stop_a_pipeline(command, tmp_path):
    data = write(tmp_path / "t.csv", "id,v\n" + "1,a\n" * 20 + "2,b,c,d\n" + "3,a\n" * 20)
    status, output, _ = command("check", data, "--rules", saved(tmp_path, [Rule(IsNull("id", negated=True))]))
    assert status == 2
    assert "1 record could not be read" in output
