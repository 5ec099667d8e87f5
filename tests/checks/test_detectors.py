"""Each finding catches exactly the cells that were spoilt, suggests their values, and is silent on good data."""

import random
from datetime import date, timedelta

import pytest
from helpers import profiled, write
from orders import FAULTS, defect_list, orders, plant, saved

from workbench.checks.suggestions import suggest
from workbench.formats import rules_file

ACROSS_COLUMNS = {"near-dependency", "blank-in-group", "wrong-total", "dates-out-of-order"}


def faults(data, **options):
    return {(f.kind, f.columns): f.rows for f in profiled(data, **options).findings if f.is_fault}


def kinds(data):
    return [finding.kind for finding in profiled(data).findings]


def column(tmp_path, name, cells):
    return write(tmp_path / "t.csv", f"row,{name}\n" + "".join(f'{n},"{cell}"\n' for n, cell in enumerate(cells)))


@pytest.mark.parametrize("seed", range(3))
def test_a_well_kept_table_has_no_finding(tmp_path, seed):
    assert kinds(saved(orders(seed=seed), tmp_path / "t.csv")) == []


@pytest.mark.parametrize("spoilt", [3, 24])
@pytest.mark.parametrize("kind", FAULTS)
def test_the_spoilt_cells_are_listed_with_their_right_values(command, tmp_path, kind, spoilt):
    table = orders()
    right = plant(table, kind, random.Random(1).sample(range(len(table)), spoilt))
    listed = defect_list(command, saved(table, tmp_path / "t.csv"))
    assert {(int(own["line"]), own["column"], own["check"]) for own in listed} == {(*cell, kind) for cell in right}
    assert [own["value"] for own in listed] == [table[line - 2][name] for line, name in sorted(right)]
    if FAULTS[kind][2]:
        assert [own["suggested"].removesuffix(".0") for own in listed] == [
            right[cell].removesuffix(".0") for cell in sorted(right)
        ]


@pytest.mark.parametrize("kind", FAULTS)
def test_a_finding_does_not_go_quiet_when_a_sixth_of_the_rows_have_it(tmp_path, kind):
    table = orders(1200)
    plant(table, kind, random.Random(2).sample(range(1200), 200))
    found = [own for own in profiled(saved(table, tmp_path / "t.csv")).findings if own.is_fault]
    assert 170 <= sum(own.rows for own in found if own.columns[-1] == FAULTS[kind][0]) <= 200


@pytest.mark.parametrize("kind", [kind for kind in FAULTS if kind not in ACROSS_COLUMNS])
def test_a_finding_of_one_column_is_the_same_by_sql(command, tmp_path, kind):
    table = orders(300)
    plant(table, kind, range(5, 300, 40))
    source = saved(table, tmp_path / "t.csv")
    in_memory, by_sql = (defect_list(command, source, "--engine", engine) for engine in ("memory", "sql"))
    assert len(by_sql) == 8
    assert [own | {"suggested": ""} for own in in_memory] == [own | {"suggested": ""} for own in by_sql]


def test_findings_that_were_not_sought_are_named_and_are_no_gap(command, tmp_path):
    status, printed, errors = command(
        "profile", saved(orders(), tmp_path / "t.csv"), "--engine", "sql", "-o", tmp_path / "p.xml"
    )
    assert (status, "wrong totals" in errors, "Score of what was checked" in printed) == (0, True, True)


def test_a_value_that_slipped_is_put_back(command, tmp_path):
    table = orders()
    for row in table[::100]:
        row.update(town=f"{row['town']} {row['state']}", state="")
    listed = defect_list(command, saved(table, tmp_path / "t.csv"))
    clean = orders()
    assert len(listed) == 12
    assert all(own["suggested"] == clean[int(own["line"]) - 2][own["column"]] for own in listed)


def test_the_cell_that_more_columns_outvote_is_blamed(tmp_path):
    table = orders()
    table[7]["zip"] = next(row["zip"] for row in table if row["state"] != table[7]["state"])
    assert [(kind, names[-1], rows) for (kind, names), rows in faults(saved(table, tmp_path / "t.csv")).items()] == [
        ("near-dependency", "zip", 1)
    ]


def test_a_code_that_fits_neither_of_its_facts_is_blamed_though_a_town_has_several(tmp_path):
    table = orders()
    for at, row in enumerate(table):
        row["zip"] = f"{int(row['zip']) + at % 2:05}"
    dice = random.Random(1)
    for row in table[50::100]:
        row["zip"] = dice.choice([other["zip"] for other in table if other["state"] != row["state"]])
    assert [(names[-1], rows) for (_, names), rows in faults(saved(table, tmp_path / "t.csv")).items()] == [("zip", 6)]


@pytest.mark.parametrize(
    ("customers", "is_explained"), [((800, 830, 890, 935), False), (tuple(range(800, 936, 12)), True)]
)
def test_a_few_rows_that_lie_near_each_other_are_put_down_to_chance(tmp_path, customers, is_explained):
    rows = [f"{n},{'n/a' if n in customers else 'Oslo'}" for n in range(1200)]
    (finding,) = profiled(write(tmp_path / "t.csv", "\n".join(["customer,city", *rows]))).findings
    assert bool(finding.explanation) == is_explained


def test_refunds_may_be_negative(tmp_path):
    table = [row | {"type": "Refund" if at % 40 == 0 else "Sale"} for at, row in enumerate(orders())]
    plant(table, "negative", range(0, 600, 40))
    (finding,) = profiled(saved(table, tmp_path / "t.csv")).findings
    assert (finding.kind, finding.is_fault, 'type "Refund"' in finding.explanation) == ("negative", False, True)


def test_a_batch_that_was_loaded_twice_under_new_ids_is_worth_a_look(tmp_path):
    table = orders()
    table += [row | {"order_id": str(20_000 + at)} for at, row in enumerate(table[:30])]
    found = {own.kind: own.rows for own in profiled(saved(table, tmp_path / "t.csv")).findings}
    assert found == {"copies-with-new-ids": 30}


def test_a_total_with_an_odd_part_gets_no_suggestion(command, tmp_path):
    table = orders()
    table[8]["quantity"] = str(100 * int(table[8]["quantity"]))
    listed = defect_list(command, saved(table, tmp_path / "t.csv"))
    assert listed and not [own for own in listed if own["check"] == "wrong-total" and own["suggested"]]


def test_postal_codes_of_another_length_are_no_fault_beside_countries(tmp_path):
    rows = [f"{10115 + 7 * n},DE" for n in range(200)] + [f"{1010 + n},AT" for n in range(9)]
    assert faults(write(tmp_path / "t.csv", "\n".join(["zip,country", *rows]))) == {}


def test_a_single_country_does_not_excuse_short_postal_codes(tmp_path):
    rows = [f"{10115 + 7 * n},US" for n in range(200)] + [f"{2108 + n},US" for n in range(9)]
    assert faults(write(tmp_path / "t.csv", "\n".join(["zip,country", *rows]))) == {("lost-zeros", ("zip",)): 9}


def test_codes_of_several_countries_have_no_lost_zeros_or_placeholders(tmp_path):
    postal = [*range(90_001, 90_200), *range(2_000, 2_040), *["02148", "RG7 5HT"] * 9]
    assert faults(column(tmp_path, "postal_code", postal)) == {}
    regions = [*range(10, 95), "ND", "SD", "TX", "WA", "OR", "BC", "ON"] * 3
    assert "placeholder" not in kinds(column(tmp_path, "region", regions))


def test_a_total_that_a_later_sum_confirms_gets_no_suggestion(command, tmp_path):
    table = [row | {"net": f"{float(row['price']) * int(row['quantity']):.2f}"} for row in orders()]
    for row in table[::100]:
        row["quantity"] = str(int(row["quantity"]) + 1)
    assert {(own["column"], own["suggested"]) for own in defect_list(command, saved(table, tmp_path / "t.csv"))} == {
        ("net", "")
    }


def test_sources_that_disagree_are_found_but_changes_over_time_are_not():
    dice = random.Random(3)
    pairs = [(f"F{thing}", f"site {source}") for thing in range(40) for source in "abcdefghij"]
    facts = {
        name: [f"{name}{int(thing[1:]) * 7 + (dice.random() < 0.25) * dice.randint(1, 3)}" for thing, _ in pairs]
        for name in ("gate", "belt", "stand")
    }
    things, sources = map(list, zip(*pairs, strict=True))
    assert "conflicting-reports" in kinds({"flight": things, "source": sources, **facts})
    assert "conflicting-reports" not in kinds({"flight": things, "month": sources, **facts})


def test_columns_that_are_empty_together_are_worth_a_look(tmp_path):
    table = orders()
    for row in table[::50]:
        row.update(email="", height="")
    (finding,) = profiled(saved(table, tmp_path / "t.csv")).findings
    assert (finding.kind, finding.columns, finding.rows, finding.is_fault) == (
        "empty-together", ("height", "email"), 12, False,
    )  # fmt: skip


@pytest.mark.parametrize(
    ("name", "usual", "odd", "suggested"),
    [
        ("zip", ["90210", "10001", "60614"], "2148", "02148"),
        ("account", ["000123", "004567", "123456"], "4567", "004567"),
        ("gender", ["Female", "Male"], "F", "Female"),
        ("active", ["Y", "N"], "yes", "Y"),
        ("size", ["Small", "Medium", "Large", "Large", "Small", "Medium"] * 20 + ["S"], "L", "Large"),
        ("country", ["DE", "FR", "GB"], "United Kingdom", "GB"),
        ("rate", ["0.05", "0.07", "0.125"], "6%", "0.06"),
        ("paid", ["25/12/2023", "14/01/2024"], "2024-02-03", "03/02/2024"),
        ("paid", ["25/12/2023", "14/01/2024"], "01/13/2024", "13/01/2024"),
        ("cost", ["12,50", "7,25", "130,00"], "209.16", "209,16"),
        ("weight", ["0.75", "2.5", "12"], "1.5 kg", "1.5"),
        ("weight", ["0.75", "2.5", "12"], "500 g", ""),
        ("weight_kg", ["0.75", "2.5", "12"], "5 lb", ""),
        ("weight_kg", ["0.75", "2.5", "12"], "90 kg", "90"),
        ("price_eur", ["12.75", "22.50", "40.00"], "20 USD", ""),
        ("price_eur", ["12.75", "22.50", "40.00"], "$20.00", ""),
        ("town", ["York", "Leeds"], "york ", "York"),
        ("age", [str(n) for n in range(20, 70)], "150", ""),
        ("ordered", ["2020-01-05", "2021-03-04"], f"{date.today().year + 15}-01-05", ""),
        ("town", ["Orléans", "Paris", "Lyon"], "OrlÃ©ans", "Orléans"),
    ],
)
def test_what_analysts_meet_daily(command, tmp_path, name, usual, odd, suggested):
    listed = defect_list(command, column(tmp_path, name, [*(usual * 40)[:121], odd]))
    assert (listed[-1]["value"], listed[-1]["suggested"]) == (odd, suggested)


def test_a_date_that_could_be_two_gets_no_suggestion(command, tmp_path):
    (listed,) = defect_list(command, column(tmp_path, "hired", ["3/30/2015", "4/12/2016"] * 30 + ["07-05-2011"]))
    assert (listed["check"], listed["suggested"]) == ("date-formats", "")


DICE = random.Random(4)
GOOD = {
    "address": [f"{DICE.randrange(1, 999)} {DICE.choice(['Main', 'Oak', 'Park'])} Street" for _ in range(300)]
    + ["118 4th Street"],
    "surname": ["Smith", "Jones", "Brown", "Garcia"] * 50 + ["Null", "Nan"],
    "salary": [DICE.randrange(30_000, 90_000) for _ in range(1000)],
    "birthday": [date(1950, 1, 1) + timedelta(DICE.randrange(20_000)) for _ in range(500)],
    "bytes": [int(DICE.lognormvariate(12, 2)) for _ in range(2000)],
    "temperature": [round(DICE.gauss(12, 6), 1) for _ in range(1000)],
    "country": ["Iraq"] * 80 + ["Austria"] * 80 + ["Iran", "Australia"],
    "grade": ["Grade A"] * 100 + ["Grade B"] * 100 + ["Grade C"],
    "status": ["active"] * 200 + ["inactive"],
    "blood": ["A", "B", "O"] * 60 + ["AB", "A+"],
    "ticket": [f"T-{n}" for n in range(990, 1400)],
    "days": ["2 days", "3 days", "10 days"] * 40 + ["1 day"],
    "valid_to": [date(2024, 1, 1) + timedelta(n) for n in range(100)] + [date(9999, 12, 31)] * 30,
    "founded": [date(1850, 1, 1) + timedelta(300 * n) for n in range(200)],
    "sign": ["+", "-"] * 50,
    "account": ["Deactivated"] * 200 + ["Open"] * 50 + ["Reactivated"] * 3,
    "fabric": ["Polyester"] * 200 + ["Cotton"] * 50 + ["Polyether"] * 3,
    "price": [9.99, 19.99, 29.99] * 50 + [999] * 4,
    "user": [f"{'abcdefghi'[: 4 + n % 5]}{n + 10}" for n in range(80)] + ["ao'brien37"],
    "huge": [n + 0.5 for n in range(100)] + [1e250] * 3,
}


@pytest.mark.parametrize("name", GOOD)
def test_good_data_raises_nothing(tmp_path, name):
    assert [
        own.sentence for own in profiled(column(tmp_path, name, GOOD[name])).findings if own.kind != "outlier"
    ] == []


def test_copies_that_chance_explains_are_no_finding():
    dice = random.Random(5)
    narrow = {"colour": [dice.choice("rgb") for _ in range(500)], "size": [dice.randrange(40) for _ in range(500)]}
    assert kinds(narrow) == []
    named = {"id": [*range(500), 7], **{name: [*cells, cells[7]] for name, cells in narrow.items()}}
    assert faults(named) == {("duplicate-rows", ()): 1}


def test_a_dependency_rests_on_no_placeholder_and_is_told_once():
    towns = [f"Town {'ABCDEFGHIJ'[n % 10] * 4}" for n in range(400)]
    zips = [f"Z{n % 10}" for n in range(400)]
    assert [kind for kind, _ in faults({"zip": ["n/a"] * 30 + zips[30:], "town": towns, "n": list(range(400))})] == [
        "placeholder"
    ]
    assert kinds({"zip": zips, "town": [towns[1], *towns[1:]], "n": list(range(400))}) == ["near-dependency"]


@pytest.mark.parametrize("kind", FAULTS)
def test_no_suggested_rule_approves_what_a_finding_flags(tmp_path, kind):
    table = orders()
    name = FAULTS[kind][0]
    plant(table, kind, range(0, 600, 30))
    source = saved(table, tmp_path / "t.csv")
    rules = [rule for rule, _ in suggest(profiled(source), whole_width=True) if rule.check.all_columns() == [name]]
    (tmp_path / "r.json").write_bytes(rules_file.to_bytes(rules))
    outcomes = profiled(source, rules=tmp_path / "r.json").outcomes if rules else ()
    passed = [rule.check.test for rule, own in zip(rules, outcomes, strict=True) if own.verdict == "passed"]
    approving = {"null"} if kind == "blank-in-group" else {"one-of", "between", "matches"}
    assert not approving & set(passed)


def test_a_term_that_is_nearly_always_zero_belongs_to_the_total(tmp_path):
    rows = orders(2_000)
    for at, row in enumerate(rows):
        row["toll"] = "6.94" if at % 150 == 7 else "0.00"
        row["total"] = f"{float(row['total']) + float(row['toll']):.2f}"
    assert not [own for own in profiled(saved(rows, tmp_path / "a.csv")).findings if own.kind == "wrong-total"]
    rows[3]["total"] = "99.99"
    (found,) = [own for own in profiled(saved(rows, tmp_path / "b.csv")).findings if own.kind == "wrong-total"]
    assert found.rows == 1 and "price × quantity + tax + toll" in found.sentence
