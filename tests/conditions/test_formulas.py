"""Formulas against the plain-Python reference, and the ways in which one could pass on bad data."""

import json
import random
import time
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from fractions import Fraction

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from formula_reference import CANNOT_TELL, EXCUSED, NULL, TRUE, UNREADABLE, Maker, Value
from helpers import make_sqlite, profiled, write

import workbench
from workbench import conditions as c
from workbench.catalog import data_sets
from workbench.catalog.store import catalog
from workbench.conditions.formulas.tree import FormulaError
from workbench.formats import expectations, rules_file
from workbench.model.rules import Rule, Verdict

NUMBERS = ["0", "0.1", "0.2", "0.3", "2.5", "-2.5", "-7", "15", "123456789012345678.9"]
DAYS = [date(2024, 1, 31), date(2024, 2, 29), date(2024, 3, 2), date(2023, 12, 31), date(1969, 3, 30)]
WORDS = ["ab", "Ab ", " b", "É", "abab", "it's"]
WORDS_OF_FORMULAS = """total note ordered paid 1 'a' '2024-01-01' NULL TRUE ( ) ( ) , + - * / || = < AND OR NOT IS IN
LIKE BETWEEN CASE WHEN THEN ELSE END INTERVAL day ROUND( LEFT( COALESCE( CAST( AS :: date ESCAPE . TODAY() DATEDIFF("""
ORDERS = """Order;Unit Price;quantity;tax;total;ordered;end;zip;paid;note
1;0,10;1;0,20;0,30;30.01.2024;2024-02-06;00530;true;ab-1
2;2,50;3;0,75;8,25;31.01.2024;2024-02-29;530;false;50%
3;n/a;2;1,00;9,00;29.02.2024;2024-03-01;10115;true;
4;4,00;0;;0,00;01.03.2024;;10115;true;AB-2
"""


def random_table(dice, comma):
    """Each cell as it is written and as it is meant. Column b has so many strays that it stays text."""

    def cell(pool, spell, mean, strays):
        draw, own = dice.random(), dice.choice(pool)
        if draw < 0.15:
            return "", Value(None, NULL)
        return (
            ("n/a", Value(None, UNREADABLE, True)) if draw < 0.15 + strays else (spell(own), Value(mean(own), "", True))
        )

    def number(text):
        return text.replace(".", ",") if comma else text

    return [
        {
            "a": cell(NUMBERS, number, Fraction, 0),
            "b": cell(NUMBERS, number, Fraction, 0.25),
            "c": cell(["0", "3", "-4", "4000000000"], str, Fraction, 0),
            "f": cell(["1.0e-1", "2.0e-1", "3.0e-1", "1.0e+22"], number, Fraction, 0),
            "d": cell(DAYS, str, lambda day: day, 0),
            "e": cell(DAYS, lambda day: day.strftime("%d.%m.%Y"), lambda day: day, 0.2),
            "s": cell(WORDS, str, str, 0),
            "t": cell(WORDS, str, str, 0),
        }
        for _ in range(40)
    ]


def outcomes(data, formulas, **options):
    return profiled(data, rule=formulas, profiles=(), **options).outcomes


@pytest.mark.parametrize(("engine", "seed"), [("memory", 0), ("memory", 1), ("sql", 2), ("sql", 3)])
def test_formulas_agree_with_the_reference(tmp_path, engine, seed):
    dice = random.Random(seed)
    table = random_table(dice, comma=seed % 2)
    lines = [";".join(table[0]), *(";".join(text for text, _ in row.values()) for row in table)]
    rows = [{name: value for name, (_, value) in row.items()} for row in table]
    drawn = dict(Maker(dice).condition(dice.randrange(4)) for _ in range(70))
    drawn = {text: meaning for text, meaning in drawn.items() if c.Formula(text).own_columns()}
    # The second rule of each pair fails just the rows that the formula picks out as a filter, or cannot tell.
    rules = [
        rule
        for text in drawn
        for rule in (Rule(c.Formula(text)), Rule(c.Formula("a IS NULL AND FALSE"), c.Formula(text)))
    ]
    (tmp_path / "rules.json").write_bytes(rules_file.to_bytes(rules))
    path = write(tmp_path / "t.csv", "\n".join(lines))
    found = profiled(path, rules=tmp_path / "rules.json", profiles=(), engine=engine).outcomes
    assert len(drawn) > 50
    for (text, meaning), as_rule, as_filter in zip(drawn.items(), found[::2], found[1::2], strict=True):
        demanded, picked = ([meaning(row, False, in_a_rule) for row in rows] for in_a_rule in (True, False))
        expected = len(rows) - demanded.count(TRUE) - demanded.count(EXCUSED), demanded.count(CANNOT_TELL)
        assert (as_rule.failing, as_rule.cannot_tell) == expected, (text, as_rule.remark)
        expected = picked.count(TRUE), picked.count(CANNOT_TELL)
        assert (as_filter.failing - as_filter.cannot_tell, as_filter.cannot_tell) == expected, text


@pytest.fixture
def orders(tmp_path):
    return write(tmp_path / "orders.csv", ORDERS)


# Each formula's failing rows, and those of them that cannot be told.
TYPED = {
    "total = [Unit Price] * quantity + tax": (2, 1),
    "TOTAL == unit price * Quantity + COALESCE(tax, 0)": (1, 1),
    "order > 0 AND end >= ordered": (1, 0),
    "end IS NULL OR end - ordered <= 7": (1, 0),
    "end IS NULL OR end - ordered <= INTERVAL '7 days'": (1, 0),
    "DATE_DIFF(end, ordered, DAY) <= 7": (2, 0),
    "TIMESTAMPDIFF(month, ordered, end) = 0": (1, 0),
    "ordered + INTERVAL '1' MONTH = end": (3, 0),
    "ordered >= '2024-01-31' AND ordered < CURRENT_DATE AND ordered < NOW()": (1, 0),
    "ordered <> '2024-01-31'": (1, 0),
    "total > '1'": (2, 0),
    "`Unit Price` <> 4": (2, 1),
    "`Unit Price` NOT IN (4, 2.5)": (2, 0),
    "NULLIF(`Unit Price`, 'n/a') > 0": (0, 0),
    "zip = '530'": (3, 0),
    "zip = 530": (2, 0),
    "LEFT(zip, 2) < 50": (1, 0),
    "total / quantity >= 0": (1, 1),
    "total / NULLIF(quantity, 0) >= 0": (0, 0),
    "quantity / 2 = 1.5": (3, 0),
    "paid": (1, 0),
    "paid = 1 OR paid IS FALSE": (0, 0),
    "paid <> 'false'": (1, 0),
    "CASE quantity WHEN 0 THEN total = 0 WHEN 1 THEN paid END": (0, 0),
    "IF(paid, total, 0) < 9": (1, 0),
    "(tax IS NULL) = (end IS NULL)": (0, 0),
    "tax IS DISTINCT FROM 1": (1, 0),
    "note ILIKE 'ab-_'": (1, 0),
    "note NOT LIKE '%!%' ESCAPE '!'": (1, 0),
    r"REGEXP_LIKE(note, '^[a-z]+-\d$')": (2, 0),
    "CONCAT(note, '/', YEAR(ordered)) = '/2024'": (3, 0),
    "CAST(total AS INT) >= 0 AND ordered::date = ordered": (2, 2),
    "SUBSTRING(zip, quantity, 1) <> ''": (1, 1),
    "`Unit Price` NOT IN (4.0,2.5) AND quantity IN (0,1,2,3)": (2, 0),
    "order > 0 AND 0.1 + 0.2 = 0.3": (0, 0),
}


def test_what_analysts_type(orders, engine):
    found = outcomes(orders, list(TYPED), engine=engine)
    assert dict(zip(TYPED, ((own.failing, own.cannot_tell) for own in found), strict=True)) == TYPED


APPROVALS = "id,email,phone,qty,approver\n1,a@b.de,,5,\n2,garbage,,500,\n3,c@d.de,+491,7,bob\n4,,,,\n"
WITH_EMPTY_CELLS = {
    "qty < 100 OR approver IN ('bob','ann')": 1,
    "qty < 100 OR approver <> ''": 2,
    "NOT (qty >= 100 AND approver = '')": 2,
    "qty IS NULL OR qty < 100 OR approver <> ''": 1,
    "IF(qty>=100, LENGTH(approver)>0, TRUE)": 1,
    "IF(qty>=100, approver = 'bob', TRUE)": 1,
    "IF(qty>=100, approver, 'bob') = 'bob'": 1,
    "email LIKE '%@%' OR phone LIKE '+%'": 1,
    "qty < 100 OR (id > 0 AND approver = 'bob')": 1,
    "qty < 100 OR approver IS NULL OR approver = 'bob'": 0,
    "qty < 100 OR NULLIF(qty, 500) < 0": 0,
    "id > 0 AND approver = 'bob'": 0,
    "TRIM(approver) <> ''": 3,
    "LENGTH(approver) > 0": 3,
    "approver NOT IN ('', 'n/a')": 3,
    "qty <> ''": 1,
    "phone = '' OR phone LIKE '+%'": 0,
}


def test_an_empty_cell_does_not_make_up_for_a_branch_that_is_false(tmp_path, engine):
    found = outcomes(write(tmp_path / "t.csv", APPROVALS), list(WITH_EMPTY_CELLS), engine=engine)
    assert dict(zip(WITH_EMPTY_CELLS, (own.failing for own in found), strict=True)) == WITH_EMPTY_CELLS


def test_floats_count_as_they_are_shown_and_nothing_overflows(tmp_path, engine):
    columns = {
        "a": [0.1, 1 / 3, 1e300, float("nan"), float("inf")],
        "b": [0.2, 1.0, 1e300, 1.0, 1.0],
        "sum": [0.3, 1.3333333333333333, 2e300, 1.0, float("inf")],
        "big": [2**63 - 1, -(2**63), 2**62, 0, 1],
        "cents": [Decimal("0.005"), Decimal("-0.005"), Decimal("2.675"), Decimal("1.005"), Decimal("0.015")],
    }
    pq.write_table(pa.table(columns), tmp_path / "t.parquet")
    formulas = ["a + b = sum", "big * big >= ABS(big) AND big + 1 > big", "ABS(ROUND(cents, 2)) > ABS(cents)"]
    found = outcomes(tmp_path / "t.parquet", formulas, engine=engine)
    assert [(own.failing, own.cannot_tell) for own in found] == [(2, 2), (0, 0), (0, 0)]


def test_times_go_by_their_own_zone(tmp_path, engine):
    start = datetime(2023, 12, 31, 23, 30, tzinfo=UTC)
    zoned = pa.timestamp("us", "Europe/Oslo")
    columns = {"at": pa.array([start], zoned), "until": pa.array([start + timedelta(hours=36)], zoned)}
    pq.write_table(pa.table(columns), tmp_path / "t.parquet")
    formulas = [
        "YEAR(at) = 2024 AND HOUR(at) = 0 AND DATE(at) = '2024-01-01'",
        "at + INTERVAL 30 MINUTE = '2024-01-01 01:00' AND at = TIMESTAMP '2023-12-31 23:30Z'",
        "until - at = 1.5 AND DATEDIFF(hour, at, until) = 36 AND DATEDIFF(day, at, until) = 1",
    ]
    assert [own.failing for own in outcomes(tmp_path / "t.parquet", formulas, engine=engine)] == [0, 0, 0]


@pytest.mark.parametrize(
    ("formula", "problem"),
    [
        ("", "is empty"),
        ("1 = 1", "names no column"),
        ("'total' > 0", "names no column"),
        ("total + 1", "true or false"),
        ("total", "needs a condition"),
        ("total > 0 OR note", "needs a condition"),
        ('"totl" <> 0', 'Did you mean "total"'),
        ('note <> "x"', "single quotes"),
        ("total >= 0 AND 'note' IS NOT NULL", "Single quotes make a text"),
        ("total >= 0; DROP TABLE orders", "semicolon"),
        ("total >= 0 -- AND tax > 5", "comment"),
        ("total >= 0 /* AND tax > 5 */", "comment"),
        ("total >= 0 tax > 5", "operator"),
        ("total IN (SELECT total FROM orders)", "cannot hold a query"),
        ("EXISTS (SELECT 1)", "no function EXISTS"),
        ("LENGTH(read_text('notes.txt')) > total", "no function READ_TEXT"),
        ("SUM(total) > 0", "no function SUM"),
        ("total <> NULL", "IS NULL"),
        ("total NOT IN (1, NULL)", "IS NULL"),
        ("total NOT IN ()", "missing"),
        ("0 <= total <= 1", "chained"),
        ("total > -1,5", "comma"),
        ("total NOT IN (8,25)", "one number or two"),
        ("[Unit Price] <= GREATEST(tax, 2,50)", "one number or two"),
        ("quantity NOT BETWEEN 10 AND 9", "reversed"),
        ("ordered NOT BETWEEN '2024-02-01' AND '2024-01-01'", "reversed"),
        ("ordered > 2024-01-01", "single quotes"),
        ("ordered <> '31/01/2024'", "needs a date"),
        ("ordered <> '2024-02-30'", "needs a date"),
        ("ordered + 1 > total", "needs a date"),
        ("DATEDIFF(ordered, end, day) < 99", "disagree"),
        ("zip NOT LIKE '%[^0-9]%'", "REGEXP_LIKE"),
        ("total < 1e999999999", "exponent"),
        ("POWER(total, 999999999) >= 0", "exponent"),
        ("POWER(POWER(POWER(total, 20), 20), 20) >= 0", "2,000 digits"),
        ("ROUND(total, 999999999) >= 0", "decimals"),
        pytest.param("(" * 5000 + "total > 0" + ")" * 5000, "nested", id="brackets"),
        pytest.param("NOT " * 3000 + "total > 0", "nested", id="nots"),
        pytest.param("total" + " + 1" * 3000 + " > 0", "nested", id="terms"),
        pytest.param("NULLIF(" * 19 + "total" + ", 1)" * 19 + " >= 0", "nested", id="doubling"),
        pytest.param("REPLACE(" * 9 + "note" + f", 'a', '{'a' * 900}')" * 9 + " <> ''", "too long", id="growing"),
    ],
)
def test_what_cannot_be_checked_is_refused_quickly(command, orders, formula, problem):
    started = time.monotonic()
    status, output, errors = command("check", orders, "--rule", formula)
    assert status == 2 and problem in " ".join((output + errors).split())
    assert time.monotonic() - started < 10


def test_any_jumble_of_words_is_read_or_refused_by_name(orders):
    words = WORDS_OF_FORMULAS.split()
    dice = random.Random(1)
    readable = []
    for _ in range(12_000):
        text = " ".join(dice.choices(words, k=dice.randint(1, 7)))
        try:
            c.Formula(text).validate()
            readable.append(text)
        except FormulaError as error:
            assert str(error).endswith((".", "?"))
    assert len(outcomes(orders, readable)) == len(set(readable)) > 50


def test_columns_that_are_all_null_check_nothing_and_do_not_pass(tmp_path, engine):
    path = make_sqlite(tmp_path / "t.db", "a INTEGER, b INTEGER, c INTEGER", [(None, None, 1), (None, None, 2)])
    found = outcomes(path, ["a > b + 1", "c = a + b", "a > 0 OR a IS NULL"], engine=engine)
    assert [own.verdict for own in found] == [Verdict.ERROR, Verdict.FAILED, Verdict.PASSED]


def test_units_that_do_not_go_together_are_an_error(tmp_path):
    path = write(tmp_path / "t.csv", "a,b,opens,closes\n$1.50,€2.50,08:00,17:30\n$3.50,€4.50,09:00,12:00\n")
    found = outcomes(path, ["a + b > 0", "closes - opens <= 8", "closes - opens <= INTERVAL 8 HOUR"])
    assert [own.verdict for own in found] == [Verdict.ERROR, Verdict.ERROR, Verdict.FAILED]


def stored_rules():
    with catalog() as database:
        return [rule for own in data_sets.listed(database) for rule in data_sets.decisions(database, own.id).rules]


def test_the_command_checks_formulas_and_never_stores_them(command, orders, tmp_path):
    assert command("check", orders, "--rule", "total >= 0", "--rule", "quantity >= 0")[0] == 0
    status, output, _ = command("check", orders, "--rule", "total >= 0", "--rule", '"unit price" > 0')
    assert status == 1 and "cannot tell for 1 row" in output
    assert command("profile", orders, "-o", tmp_path / "p.xml", "--rule", "quantity > 0")[0] == 1
    assert command("again", tmp_path / "p.xml", "-o", tmp_path / "q.xml")[0] == 1
    workbench.profile(orders, rule="quantity > 0", data_set="orders")
    assert stored_rules() == []
    kept = Rule(c.Formula("tax < 5"))
    (tmp_path / "rules.json").write_bytes(rules_file.to_bytes([kept]))
    assert command("check", orders, "--rules", tmp_path / "rules.json", "--rule", "quantity > 0")[0] == 1
    assert stored_rules() == [kept]
    assert command("check", orders)[0] == 2


def test_a_formula_is_saved_and_its_values_are_hidden(command, orders, tmp_path):
    formulas = ["note <> 'Secret' AND total < 98765", "ordered <> '77/77/7777'"]
    workbench.profile(orders, rule=formulas).save(tmp_path / "p.xml")
    assert [rule.check.text for rule in workbench.open_profile(tmp_path / "p.xml").report.plan.rules] == formulas
    for hiding in (["--hide-values"], ["--hide-columns", "NOTE,ordered"]):
        typed = [word for formula in formulas for word in ("--rule", formula)]
        _, output, errors = command("profile", orders, "-o", tmp_path / "h.xml", "--overwrite", *typed, *hiding)
        everything = output + errors + (tmp_path / "h.xml").read_text()
        assert "note <> (hidden)" in output
        assert not any(value in everything for value in ("Secret", "98765", "7777"))


def test_great_expectations_leaves_a_formula_out_by_name():
    content, left_out = expectations.to_suite([Rule(c.Formula("a > b + 1"))], "suite", lambda _: None)
    assert (json.loads(content)["expectations"], left_out) == ([], ["a > b + 1 must be true."])


@pytest.mark.parametrize(
    ("rate", "expected"),
    [("2", '"Line total" = price * rate'), ("1.195", '"Line total" = ROUND(price * rate, 2)')],
)
def test_a_wrong_total_proposes_a_formula_that_fails_the_same_rows(tmp_path, rate, expected):
    dice = random.Random(3)
    lines = ["price,rate,Line total"]
    for at in range(200):
        price, own = Decimal(dice.randrange(100, 90_000)) / 100, Decimal(rate) + at % 5
        lines.append(f"{price},{own},{(price * own).quantize(Decimal('0.01'), 'ROUND_HALF_UP') + at * (at % 70 == 9)}")
    path = write(tmp_path / "t.csv", "\n".join(lines))
    (finding,) = [own for own in profiled(path).findings if own.kind == "wrong-total"]
    assert finding.rule == Rule(c.Formula(expected))
    assert outcomes(path, expected)[0].failing == finding.link.rows == 3
