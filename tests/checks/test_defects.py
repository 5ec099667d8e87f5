"""The bars, the score, the defect list and each finding's rows are one account of what is wrong."""

import json
import random
from collections import Counter

import pytest
from drilling import rows_of
from helpers import make_sqlite, profiled, write
from hypothesis import given, settings
from hypothesis import strategies as st
from orders import FAULTS, defect_list, orders, plant, saved

import workbench
from workbench.checks.account import tally_of
from workbench.checks.defects import defects_in
from workbench.checks.score import DEFAULT_WEIGHTS, dimensions, score
from workbench.conditions import Between, IsNull
from workbench.formats import rules_file
from workbench.model.plan import Hiding
from workbench.model.rules import Rule
from workbench.workspace.defect_list import Listing
from workbench.workspace.profile_files import open_report

RULES = [Rule(Between("quantity", high="5")), Rule(IsNull("category", negated=True)), Rule(Between("tax", low="0"))]


def score_of(table, dismissed=()):
    return score(dimensions(table, dismissed), DEFAULT_WEIGHTS)


@pytest.mark.parametrize("engine", ["memory", "sql"])
@settings(max_examples=6)
@given(
    kinds=st.lists(st.sampled_from(list(FAULTS)), min_size=1, max_size=5, unique_by=lambda kind: FAULTS[kind][0]),
    seed=st.integers(0, 1000),
    with_rules=st.booleans(),
)
def test_the_bars_the_score_the_list_and_the_findings_agree(tmp_path, engine, kinds, seed, with_rules):
    dice = random.Random(seed)
    rows = orders(200, seed)
    for kind in sorted(kinds, key=lambda kind: kind != "dates-out-of-order"):
        plant(rows, kind, dice.sample(range(200), dice.randint(1, 20)))
    source = saved(rows + dice.sample(rows, dice.randrange(3)), tmp_path / "t.csv")
    (tmp_path / "r.json").write_bytes(rules_file.to_bytes(RULES))
    report = workbench.profile(source, engine=engine, rules=tmp_path / "r.json" if with_rules else None).report
    (table,) = report.tables
    dismissed = [finding.identity for finding in table.findings if dice.random() < 0.3]
    tally = tally_of(table, dismissed)
    with rows_of(report) as open_table:
        listing = Listing(table, open_table, Hiding())
        entries = [(own, entry) for own in defects_in(table, dismissed) for entry in listing.entries(own)]
        links = [own.link for own in table.findings]
        links += [part.link for own in dimensions(table, dismissed) for part in own.parts if part.link]
        assert [open_table.count(link.condition) for link in links] == [link.rows for link in links]
    for position, finding in enumerate(table.findings):
        lines = {entry.place for own, entry in entries if own.finding == position}
        assert len(lines) == (finding.rows if finding.is_fault and finding.identity not in dismissed else 0)
    assert tally.defective_rows == len({entry.place for _, entry in entries})
    cells = {(entry.place, name) for own, entry in entries for name in own.columns}
    assert +Counter({name: bar.defective for name, bar in tally.bars.items()}) == Counter(name for _, name in cells)
    validity = dimensions(table, dismissed)[0]
    assert validity.total - validity.good == len(cells)


@pytest.mark.parametrize("kind", FAULTS)
def test_any_planted_fault_lowers_the_score(tmp_path, kind):
    rows = orders()
    assert score_of(profiled(saved(rows, tmp_path / "t.csv"))) == 1
    plant(rows, kind, range(0, 600, 100))
    assert score_of(profiled(saved(rows, tmp_path / "t.csv"))) < 1


def test_a_placeholder_scores_below_a_value_and_below_an_empty_cell(tmp_path):
    def scored(cell):
        lines = "".join(f"{n},{cell if n < 3 else n * 1.5}\n" for n in range(100))
        return score_of(profiled(write(tmp_path / "t.csv", "id,tip\n" + lines)))

    assert scored("N/A") < scored("") < scored("2.5") == 1


def test_a_rejected_record_is_a_bad_row(command, tmp_path):
    lines = [f"{n},x{n},{n}" if n < 25 else f"{n},x,{n},surplus{',more' * (n % 3)}" for n in range(55)]
    source = write(tmp_path / "t.csv", "\n".join(["id,name,size", *lines]))
    table = profiled(source)
    assert (table.receipt.rejected, score_of(table)) == (30, pytest.approx(25 / 55))
    assert (tally_of(table).sound_rows, tally_of(table).records) == (25, 55)
    assert Counter(own["check"] for own in defect_list(command, source)) == {"rejected-record": 30}


def test_a_profile_that_measured_too_little_has_no_score(corpus, tmp_path):
    assert score_of(profiled(saved(orders(), tmp_path / "t.csv"), profiles=["null-ratio", "key"])) is None
    ssis = next(path for path in sorted(corpus.rglob("ssis/*.xml")) if b"<DataProfileOutput" in path.read_bytes())
    assert {score_of(table) for table in open_report(ssis).tables} == {None}


def test_a_rule_within_its_tolerance_yields_no_defect(tmp_path):
    (tmp_path / "r.json").write_bytes(rules_file.to_bytes([Rule(Between("quantity", high="5"), tolerance=0.5)]))
    table = profiled(saved(orders(), tmp_path / "t.csv"), rules=tmp_path / "r.json")
    assert (table.outcomes[0].failing > 0, defects_in(table), tally_of(table).defective_rows) == (True, [], 0)


def test_orphans_are_defects(command, tmp_path):
    make_sqlite(tmp_path / "t.db", "id INTEGER PRIMARY KEY", [(n,) for n in range(50)], "customers")
    rows = [(n, 77 if n == 9 else n % 50) for n in range(200)]
    make_sqlite(tmp_path / "t.db", "id INTEGER PRIMARY KEY, customer_id INTEGER REFERENCES customers", rows, "sales")
    asked = [("customer_id", "customers", "id")]
    table = profiled(tmp_path / "t.db", table="sales", inclusions=asked)
    assert [(own.check, own.columns, own.link.rows) for own in defects_in(table)] == [("orphans", ("customer_id",), 1)]
    assert tally_of(table).bars["customer_id"].invalid == 1


def test_a_finding_and_a_rule_say_what_sets_their_rows_apart(command, tmp_path):
    rows = orders()
    plant(rows, "negative", [at for at, row in enumerate(rows) if row["vendor"] == "1"][::6])
    (tmp_path / "r.json").write_bytes(rules_file.to_bytes([Rule(Between("height", low="0")), RULES[2], RULES[0]]))
    source = saved(rows, tmp_path / "t.csv")
    command("profile", source, "--rules", tmp_path / "r.json", "-o", tmp_path / "p.xml")
    command("export", tmp_path / "p.xml", "--format", "json", "-o", tmp_path / "p.json")
    (table,) = json.loads((tmp_path / "p.json").read_text())["tables"]
    (finding,) = table["findings"]
    assert finding["explanation"].startswith("All have vendor 1, against ")
    assert [own["explanation"] for own in table["outcomes"][:2]] == [finding["explanation"], ""]
    by_sql = profiled(source, engine="sql").findings[0]
    assert by_sql.explanation == finding["explanation"]
    assert profiled(source, hide_columns=["vendor"]).findings[0].explanation == ""


@pytest.mark.parametrize("seed", range(10))
def test_rows_that_are_drawn_at_random_get_no_explanation(tmp_path, seed):
    rows = orders(seed=seed)
    plant(rows, "negative", random.Random(seed).sample(range(600), 2 + 5 * seed))
    assert [finding.explanation for finding in profiled(saved(rows, tmp_path / "t.csv")).findings] == [""]


def test_a_hidden_column_is_not_given_away_by_a_suggestion(command, tmp_path):
    rows = orders()
    for kind in ("misspelling", "wrong-total"):
        plant(rows, kind, [3, 90])
    listed = defect_list(command, saved(rows, tmp_path / "t.csv"), "--hide-columns", "category,price")
    assert {(own["column"], own["suggested"]) for own in listed} == {("category", ""), ("total", "")}
    assert rows[3]["category"] not in (tmp_path / "t.xml").read_text() + str(listed)
