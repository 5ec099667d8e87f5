"""Every condition against the plain-Python reference, and the kinds of data on which rules used to pass wrongly."""

import csv
import json
import uuid
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from fractions import Fraction

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from condition_reference import SIGNS, Cell, Table
from drilling import checked_places
from helpers import make_sqlite, profiled, write
from hypothesis import given, settings
from hypothesis import strategies as st

import workbench
from workbench import conditions as c
from workbench.catalog import library
from workbench.changes.comparison import compare
from workbench.conditions.measuring import Scale
from workbench.formats import rules_file
from workbench.model.rules import Rule
from workbench.model.selection import Source, Superset, TableChoice, TableName
from workbench.model.semantic import SemanticType

ENGINES = pytest.mark.parametrize("engine", ["memory", "sql"])
LONG = "x" * 4_000
STRAYS = ["n/a", "-", "unknown", "tbd", "9000*", "see note", "2024-02-30", "31.02.2024", LONG + "A"]
WORDS = ["NO", "no", "se", "é", " a", "a", "B7", LONG + "A", LONG + "B", LONG + "a"]
NUMBERS = [Fraction(n) for n in ("0", "1.5", "2.75", "7", "-7", "1000", "1500", "1500.25", "123456789012345678.9")]
DAYS = [date(2024, 1, 2), date(2024, 2, 1), date(2024, 2, 29), date(2024, 12, 13), date(1999, 3, 3)]


def number_cells(decimal):
    def spellings(number):
        exact = f"{number.numerator * 100 // number.denominator:,}".replace(",", "")
        sign, digits = ("-", exact[1:]) if number < 0 else ("", exact)
        whole, cents = int(digits[:-2] or 0), digits[-2:].zfill(2)
        plain = f"{sign}{whole}.{cents}"
        found = [
            plain,
            plain.rstrip("0").rstrip("."),
            f"{sign}{whole:,}.{cents}",
            f"{sign}{whole:,}"[: 99 * (cents == "00")],
        ]
        found = [text.translate({46: 44, 44: 46}) if decimal == "," else text for text in found if text]
        return found + (["007"] if number == 7 else [])

    return [Cell(text, number) for number in NUMBERS for text in spellings(number)]


def date_cells(order):
    forms = ["%Y-%m-%d", "%d %b %Y", *(["%d.%m.%Y", "%d/%m/%Y"] if order == "dmy" else ["%m/%d/%Y"])]
    return [Cell(day.strftime(form), day) for day in DAYS for form in forms]


@st.composite
def tables(draw):
    """Two columns of numbers, two of dates and two of words, with stray words in any share."""
    decimal, order, size = draw(st.sampled_from(".,")), draw(st.sampled_from(["dmy", "mdy"])), draw(st.integers(1, 24))
    rows = [{} for _ in range(size)]
    for names, good in (("ab", number_cells(decimal)), ("de", date_cells(order)), ("st", list(map(Cell, WORDS)))):
        for name in names:
            pool = draw(st.lists(st.sampled_from(good), min_size=1, max_size=6))
            odd = draw(st.lists(st.none() | st.sampled_from(STRAYS).map(Cell), min_size=1, max_size=3))
            strays = draw(st.sampled_from([0, 1, 2, size // 2, size]))
            cells = [draw(st.sampled_from(odd if at < strays else pool)) for at in range(size)]
            for row, cell in zip(rows, draw(st.permutations(cells)), strict=True):
                row[name] = cell
    return rows, workbench.Reading(decimal=decimal, date_order=order, header_row=1, header_rows=1, keep_notes=True)


def bounded(kind, *given, literals):
    ends = st.sampled_from(literals)
    both = {"above_low": st.booleans(), "below_high": st.booleans()}
    return st.builds(kind, *given, low=ends, high=ends | st.just(""), **both) | st.builds(kind, *given, high=ends)


def row_conditions(other):
    number, day, word, anything = (st.sampled_from(names) for names in ("ab", "de", "st", "abdest"))
    figures, days = ["1.5", "7", "1000", "1500.250", "-7", "123456789012345678.9"], [str(own) for own in DAYS]
    several = st.lists(anything, min_size=1, max_size=2, unique=True).map(tuple)

    def some(texts):
        return st.lists(st.sampled_from(texts), min_size=1, max_size=3).map(tuple)

    signs = st.sampled_from(list(SIGNS))
    single = st.one_of(
        st.builds(c.IsNull, anything) | st.builds(c.IsEmpty, anything),
        st.builds(c.OneOf, number, some([*figures, "n/a"])) | st.builds(c.OneOf, day, some([*days, "-"])),
        st.builds(c.OneOf, word, some(WORDS), st.booleans()),
        bounded(c.Between, number, literals=figures) | bounded(c.Between, day, literals=days),
        bounded(c.Between, word, literals=["a", "no", LONG + "A"]),
        bounded(c.Length, anything, st.booleans(), literals=["1", "4", "4001"]),
        st.builds(c.Matches, anything, st.sampled_from([r"[0-9]+", r"x+A", r".*/.*"])),
        st.builds(c.Contains, anything, st.sampled_from([r"A$", r"^\w+$", ","])),
        st.builds(c.HasMask, anything, st.sampled_from(["9", "aa", "9999-99-99"])),
        st.builds(c.HasType, word, st.just("Nordic")) | st.builds(c.HasFlaw, word, st.just("stray-spaces")),
        st.builds(c.Parses, anything, st.sampled_from([Scale.NUMBER, Scale.DATE])),
        *(st.builds(c.Compare, st.just(left), signs, st.just(right)) for left, right in ("ab", "de", "st")),
        st.builds(c.Unique, several) | st.builds(c.Surplus, several) | st.builds(c.Dissents, st.just(("a", "s"))),
        st.builds(c.FoundIn, anything.map(lambda name: (name,)), st.just(other)),
    )
    either_way = st.builds(lambda test, negated: replace(test, negated=negated), single, st.booleans())

    def groups(parts):
        pairs = st.tuples(parts, parts)
        return st.builds(c.AllOf, pairs) | st.builds(c.AnyOf, pairs) | st.builds(c.Not, parts)

    return st.recursive(either_way, groups, max_leaves=3)


def outcomes_of(data, rules, folder, **options):
    (folder / "rules.json").write_bytes(rules_file.to_bytes([r if isinstance(r, Rule) else Rule(r) for r in rules]))
    return profiled(data, rules=folder / "rules.json", profiles=["null-ratio"], **options)


@pytest.mark.parametrize(("kind", "engine"), [("csv", "memory"), ("csv", "sql"), ("sqlite", "sql")])
@settings(max_examples=settings.default.max_examples // 2)
@given(found=tables(), data=st.data())
def test_every_condition_agrees_with_the_reference(tmp_path, kind, engine, found, data):
    rows, reading = found
    others = ["1,500", "1.500", "7", "2024-01-02", "no", LONG + "A", "words"]
    with (tmp_path / "others.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["key", "n"], *([text, 1] for text in others)])
    other = Superset(TableChoice(TableName("others.csv"), ("key",)), Source("file", str(tmp_path / "others.csv"), "o"))
    library.change_types(lambda _: [SemanticType("Nordic", ("NO", "SE"), ignore_case=True)])
    tests = row_conditions(other)
    rule = st.builds(Rule, tests) | st.builds(Rule, tests, tests, st.none() | tests)
    figures = st.sampled_from(["minimum", "maximum", "sum", "mean"])
    statistic = st.builds(Rule, bounded(c.Statistic, st.sampled_from("ab"), figures, literals=["1.5", "1500", "-7"]))
    rules = [*data.draw(st.lists(rule, min_size=12, max_size=12)), data.draw(statistic)]

    lines = [[at, "row", *(row[name] and row[name].text for name in "abdest")] for at, row in enumerate(rows)]
    (path := tmp_path / f"t.{kind}").unlink(missing_ok=True)
    if kind == "csv":
        with path.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file, delimiter=";").writerows([["n", "label", *"abdest"], *lines])
    else:
        make_sqlite(path, "n INTEGER, label TEXT, " + ", ".join(f"{name} TEXT" for name in "abdest"), lines)
    report = outcomes_of(path, rules, tmp_path, engine=engine, reading=reading)
    table = Table(rows, others, {column.name: column for column in report.columns})

    for rule, outcome in zip(rules[:-1], report.outcomes, strict=False):
        truths = [table.of_rule(rule, at) for at in range(len(rows))]
        expected = len(truths) - truths.count(True), truths.count(None)
        assert (outcome.failing, outcome.cannot_tell) == expected, (outcome.sentence[:300], outcome.remark)
        assert (outcome.verdict == "passed") == (expected[0] == 0)
    holds = table.statistic_holds(rules[-1].check)
    assert report.outcomes[-1].verdict == {True: "passed", False: "failed", None: "error"}[holds], report.outcomes[-1]


def checked(folder, text, *rules, **options):
    return outcomes_of(write(folder / "t.csv", text), rules, folder, **options).outcomes


@ENGINES
def test_columns_are_compared_by_value_despite_stray_words(tmp_path, engine):
    (outcome,) = checked(tmp_path, "paid,due\n100,20\nn/a,n/a\n5,7\n", c.Compare("paid", "<=", "due"), engine=engine)
    assert (outcome.verdict, outcome.failing, outcome.cannot_tell) == ("failed", 2, 1)
    assert "cannot tell for 1 row" in outcome.remark


@ENGINES
@pytest.mark.parametrize("strays", [0, 5])
@pytest.mark.parametrize(
    ("row", "bound", "option", "answers"),
    [("02/03/2024;03/02/2024", "2024-03-01", "date_order", ("dmy", "mdy")), ("1.500;2,5", "2", "decimal", (".", ","))],
)
def test_an_unsettled_convention_is_an_error_that_names_the_option(
    tmp_path, engine, strays, row, bound, option, answers
):
    text = "n;a;b\n" + f"1;{row}\n" * 5 + "2;n/a;n/a\n" * strays
    if option == "decimal":
        text = text.replace("2,5", "2")
    rules = [c.Compare("a", "<=", "b"), c.Between("a", high=bound), c.OneOf("a", (bound,), negated=True)]
    rules.append(c.Statistic("a", "maximum", high=bound))
    for outcome in checked(tmp_path, text, *rules, engine=engine):
        assert (outcome.verdict, option.replace("_", "-") in outcome.options) == ("error", True)
    settled = [
        checked(tmp_path, text, rules[0], engine=engine, reading=workbench.Reading(**{option: own})) for own in answers
    ]
    assert sorted(outcome.failing for (outcome,) in settled) == [strays, 5 + strays]


@ENGINES
@pytest.mark.parametrize("strays", [0, 10, 11, 99])
def test_the_share_of_stray_words_changes_nothing_else(tmp_path, engine, strays):
    text = "n;amount;approver\n" + "1;1.500,00;\n" * (100 - strays) + "2;n/a;\n" * strays + "3;n/a;Ann\n4;5;\n"
    rule = Rule(c.IsNull("approver", negated=True), when=c.Between("amount", low="1000"))
    (outcome,) = checked(tmp_path, text, rule, engine=engine)
    assert (outcome.failing, outcome.cannot_tell, outcome.considered) == (100, strays, 101)


@ENGINES
@pytest.mark.parametrize(
    ("cells", "check", "verdict", "failing"),
    [
        (["1,50", "2,75", "n/a"], c.OneOf("v", ("1.5",), negated=True), "failed", 1),
        (["1,50", "2.75", "3.25"], c.OneOf("v", ("1.5",), negated=True), "failed", 1),
        (["1,50", "2,75"], c.OneOf("v", ("1,5",), negated=True), "failed", 1),
        (["00530", "x"], c.OneOf("v", ("530",), negated=True), "passed", 0),
        (["1.10", "x", "y"], c.OneOf("v", ("1.1", "x", "y"), as_written=True), "failed", 1),
        (["1.10", "1.20"], c.OneOf("v", ("1.1", "1.20"), as_written=True), "failed", 1),
        (["530", "1234"], c.OneOf("v", ("00530", "1234")), "failed", 1),
        (["2099-01-01", "n/a"], c.Between("v", high="today"), "error", None),
        (["500", "900", "n/a"], c.Between("v", low="1k"), "error", None),
        (["Ann", "Zoe", "7"], c.Between("v", high="M"), "failed", 1),
        (["a\u00a0b", "c"], c.Contains("v", r"\s", negated=True), "failed", 1),
        (["x٣", "c"], c.Contains("v", r"[\d]", negated=True), "failed", 1),
        (["2024-02-30", "2024-13-45", "2024-02-29"], c.Parses("v", Scale.DATE), "failed", 2),
        (["08:15", "09:00"], c.Parses("v", Scale.DATE), "failed", 2),
        (["NaN", "1.5"], c.Parses("v", Scale.NUMBER), "failed", 1),
        (["NaN", "1.5"], c.Between("v", low="5", negated=True), "failed", 1),
        (["25:00", "8:15", "x"], c.Between("v", low="08:00", high="09:00"), "failed", 2),
        (["13/01/2024", "x", "y"], c.Between("v", low="01/01/2024"), "error", None),
        (["5"] * 20 + ["9000*"], c.Statistic("v", "maximum", high="100"), "failed", None),
        (["5"] * 20 + ["9000*"], c.Statistic("v", "maximum", low="100", negated=True), "failed", None),
        (["5", "9000*", "9000*"], c.Statistic("v", "mean", high="100"), "failed", None),
        (["05", "07"], c.Statistic("v", "sum", low="12", high="12"), "passed", None),
        ([LONG + end for end in "AABCD"], c.Unique(("v",)), "failed", 2),
        ([LONG + end for end in "AaBCD"], c.Unique(("v",), ignore_case=True), "failed", 2),
    ],
    ids=lambda value: str(value)[:30],
)
def test_single_columns(tmp_path, engine, cells, check, verdict, failing):
    text = "n;v\n" + "".join(f"{n};{cell}\n" for n, cell in enumerate(cells))
    (outcome,) = checked(tmp_path, text, check, engine=engine)
    assert (outcome.verdict, outcome.failing) == (verdict, failing)


@ENGINES
def test_long_texts_open_their_own_rows(tmp_path, engine):
    data = write(tmp_path / "t.csv", "n,v\n" + "".join(f"{n},{LONG}{end}\n" for n, end in enumerate("AABCD")))
    assert checked_places(workbench.profile(data, engine=engine, keys=["v"]).report) >= {"Values", "keys"}


def test_names_stay_text_beside_a_stray_number(tmp_path):
    text = "n,a,b\n1,ann,ann\n2,bo,bo\n3,cy,cy\n4,0,0.0\n"
    assert checked(tmp_path, text, c.Compare("a", "=", "b"))[0].verdict == "passed"


@ENGINES
@pytest.mark.parametrize("strays", [0, 30])
@pytest.mark.parametrize("form", ["%Y-%m-%d", "%d %b %Y %H:%M", "%Y-%m-%dT%H:%M:%SZ"])
def test_a_date_in_the_future_makes_nothing_fresh(tmp_path, command, engine, strays, form):
    def freshness(newest):
        days = [datetime(2020, 1, 6), newest, datetime(2062, 1, 6), datetime.now() + timedelta(days=3)]
        text = "n,loaded\n" + "".join(f"1,{day:{form}}\n" for day in days) + "2,n/a\n" * strays
        return checked(tmp_path, text, c.Fresh("loaded", high="24"), engine=engine, data_set="loads")[0]

    stale = freshness(datetime(2020, 1, 7))
    assert (stale.verdict, stale.remark[:16]) == ("failed", "It is 2020-01-07")
    assert "2 dates lie in the future, up to 2062-01-06" in stale.remark
    assert freshness(datetime.now(UTC if "Z" in form else None)).verdict == "passed"


def test_status_takes_no_future_date_for_a_recent_change(tmp_path, command):
    command("profile", write(tmp_path / "t.csv", "n,day\n1,2020-01-05\n2,2062-01-06\n"), "-o", tmp_path / "p.xml")
    status, said, _ = command("status", "t", "--date-column", "day", "--max-data-age", 24)
    assert (status, json.loads(said)["last_changed"]) == (2, "unknown")


@pytest.mark.parametrize(
    ("usual", "odd"),
    [
        (["1", "2", "3"], "3.25"),
        (["1.0", "2.5", "3.5"], "3.25"),
        (["2024-01-01 08:00+02:00"], "2024-01-01 09:00+03:00"),
    ],
)
def test_one_cell_that_changes_a_columns_spelling_is_no_shift(tmp_path, usual, odd):
    cells = [usual[0]] * 300 + usual * 70
    before, after = (
        workbench.profile(
            write(tmp_path / "t.csv", "n,v\n" + "".join(f"{n},{v}\n" for n, v in enumerate([*cells, last])))
        )
        for last in (usual[-1], odd)
    )
    assert [change.sentence for change in compare(before.report, after.report) if change.kind == "Values"] == []


@ENGINES
def test_a_number_as_its_file_spells_it_is_an_orphan_among_texts(tmp_path, engine):
    other = write(tmp_path / "codes.csv", "code\nA1\nB2\n5\n")
    reference = Superset(TableChoice(TableName("codes.csv"), ("code",)), Source("file", str(other), "codes.csv"))
    (outcome,) = checked(tmp_path, 'n,v\n1,"1,000"\n2,5\n', c.FoundIn(("v",), reference), engine=engine)
    assert outcome.failing == 1


def test_a_value_is_not_called_absent_from_a_table_that_was_not_read_whole(tmp_path):
    other = write(tmp_path / "banned.csv", "id,why\n1,a\n2,b\n5,c,d,e\n3,f\n4,g\n")
    reference = Superset(TableChoice(TableName("banned.csv"), ("id",)), Source("file", str(other), "banned.csv"))
    (outcome,) = checked(tmp_path, "n,v\n1,5\n2,6\n", c.FoundIn(("v",), reference, negated=True))
    assert (outcome.verdict, outcome.remark) == ("error", "Not every record of banned.csv could be read.")


def test_a_uuid_is_found_in_any_letter_case(tmp_path):
    ids = [uuid.UUID(int=n * 0xABCDEF) for n in range(1, 4)]
    pq.write_table(pa.table({"id": pa.array([own.bytes for own in ids], pa.uuid())}), tmp_path / "ids.parquet")
    data = write(tmp_path / "t.csv", f"n,id\n1,{str(ids[0]).upper()}\n2,{{{ids[1]}}}\n3,{uuid.UUID(int=5)}\n")
    found = workbench.profile(data, inclusions=[("id", "ids.parquet", "id", str(tmp_path / "ids.parquet"))]).inclusions
    assert found["Missing rows"].tolist() == [1]


def test_rules_keep_their_ids_and_names(tmp_path, command):
    rules = [Rule(c.IsNull("v", negated=True), name="No gaps"), Rule(c.IsNull("v", negated=True), id="mine")]
    first, second = checked(tmp_path, "n,v\n1,\n2,5\n", *rules, data_set="feed")
    assert (first.name, len(first.rule), second.rule) == ("No gaps", 10, "mine")
    checked(tmp_path, "n,v\n1,\n2,5\n", replace(rules[1], tolerance=0.5), data_set="feed")
    assert "failed passed" in command("history", "feed")[1]  # the edited rule goes on in the same strip
    (tmp_path / "twice.json").write_bytes(rules_file.to_bytes([rules[1], rules[1]]))
    with pytest.raises(workbench.WorkbenchError, match="has the id of rule 1"):
        rules_file.read(tmp_path / "twice.json")


@ENGINES
@pytest.mark.parametrize(
    ("rows", "verdict", "failing"),
    [
        (["12,12", "14,14", "7a,7a"], "passed", 0),
        (["12,12", "14,14", "n/a,n/a"], "failed", 1),
        (["530,00530", "1234,01234"], "failed", 2),
        (["$5,€5", "$7,€7"], "error", None),
    ],
)
def test_two_columns_are_the_same_only_in_the_same_thing(tmp_path, engine, rows, verdict, failing):
    (outcome,) = checked(tmp_path, "\n".join(["a,b", *rows]), Rule(c.Compare("a", "=", "b")), engine=engine)
    assert (outcome.verdict, outcome.failing) == (verdict, failing)


@ENGINES
@pytest.mark.parametrize("ending", [".xlsx", ".jsonl", ".db"])
@pytest.mark.parametrize("odd", ["1500,5", "n/a"])
def test_a_stored_number_is_never_read_with_a_decimal_comma(tmp_path, engine, ending, odd):
    rows, data = [(1, 1.234), (2, odd), (3, 2.125)], tmp_path / f"t{ending}"
    if ending == ".db":
        make_sqlite(data, "id INTEGER, kg REAL", rows)
    elif ending == ".jsonl":
        write(data, "\n".join(json.dumps({"id": n, "kg": kg}) for n, kg in rows))
    else:
        book = openpyxl.Workbook()
        for row in [("id", "kg"), *rows]:
            book.active.append(row)
        book.save(data)
    (rules := tmp_path / "r.json").write_bytes(rules_file.to_bytes([Rule(c.Between("kg", high="10"))]))
    table = profiled(data, rules=rules, engine=engine)
    assert (table.outcomes[0].failing, table.outcomes[0].cannot_tell) == (1, 1)
    assert table.column("kg").kind == "text"


def test_a_rule_says_that_it_covers_only_the_first_column_of_its_name(tmp_path):
    (outcome,) = checked(tmp_path, "id,amt,amt\n1,5,999\n2,6,999\n", Rule(c.Between("amt", high="100")))
    assert outcome.remark == 'It does not cover "amt (2)".'
