"""Conditions that a database tests itself must pick the rows that the reference and the memory engine pick."""

import math
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from decimal import Decimal
from fractions import Fraction

import pytest
from condition_reference import SIGNS, Cell, Table
from drilling import rows_of, stretches
from helpers import write
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import workbench
from workbench import conditions as c
from workbench.conditions.measuring import Scale
from workbench.model.control import Cancellation, WorkbenchError
from workbench.sources.databases.session import Session
from workbench.tables import listing

pytestmark = pytest.mark.usefixtures("password")

LONG = "x" * 4_000
WORDS = ["no", "NO", "no ", " no", "", " ", "é", "e", "B7", "a\nb", LONG + "A", LONG + "a"]
POOLS = {
    "i": ("int64", [0, 1, 2, -1, -2, 2**63 - 1, -(2**63)]),
    "d": ("decimal128(6, 2)", [Decimal(text) for text in ("0.00", "1.00", "1.50", "1.99", "-1.50", "-1.00", "-0.01")]),
    "x": ("double", [0.0, 1.5, -1.5, 2.0, 0.25]),
    "y": ("double", [0.0, 1.5, 2.0]),
    "day": ("date32[day]", [date(2024, 1, 2), date(2024, 2, 29), date(1969, 12, 31)]),
    "due": ("date32[day]", [date(2024, 1, 2), date(2024, 3, 1)]),
    "s": ("string", WORDS),
}
FIGURES = ["0", "1", "1.5", "1.995", "-1.5", "-0.005", "9223372036854775807", "9223372036854775808"]
DAYS = ["2024-01-02", "2024-02-29", "1970-01-01"]


@contextmanager
def opened(source, **options):
    with rows_of(workbench.profile(source, profiles="null-ratio", **options).report) as table:
        yield table


def numbers_of(table, condition):
    """Column `n` of the rows that meet the condition, in the order in which they are listed."""
    at = listing.headings(table).index("n")
    chunks = ((chunk, flags.nonzero()[0]) for chunk, flags in table.scan(listing.headings(table), condition))
    return [int(row[at].text) for row in listing.cells_in(chunks, Cancellation())]


def cell_of(value):
    if value is None:
        return None
    if isinstance(value, str):
        return Cell(value)
    return Cell(str(value), value if isinstance(value, date) else Fraction(value))


def conditions():
    number, day, anything = (st.sampled_from(list(names)) for names in ("idx", ["day", "due"], POOLS))
    word = st.just("s")
    several = st.lists(anything, min_size=1, max_size=2, unique=True).map(tuple)

    def some(texts):
        return st.lists(st.sampled_from(texts), min_size=1, max_size=3).map(tuple)

    def bounded(kind, *given, literals):
        ends = st.sampled_from(literals)
        return st.builds(
            kind, *given, low=ends, high=ends | st.just(""), above_low=st.booleans(), below_high=st.booleans()
        )

    pairs = st.sampled_from([("i", "d"), ("d", "i"), ("x", "y"), ("d", "x"), ("day", "due"), ("s", "s")])
    single = st.one_of(
        st.builds(c.IsNull, anything),
        st.builds(c.OneOf, number, some(FIGURES)),
        st.builds(c.OneOf, day, some(DAYS)),
        st.builds(c.OneOf, word, some(WORDS), st.booleans()),
        bounded(c.Between, number, literals=FIGURES),
        bounded(c.Between, day, literals=DAYS),
        bounded(c.Between, word, literals=["a", "no"]),
        bounded(c.Length, word, st.booleans(), literals=["0", "1", "2", "4001"]),
        st.builds(c.Matches, word, st.sampled_from(["no", "x+A", "a.b", ".*"])),
        st.builds(c.Contains, word, st.sampled_from(["A$", r"^\w+$", "o ", "^b"])),
        st.builds(c.HasMask, word, st.sampled_from(["aa", "AA", "aa ", "a", "A9"])),
        st.builds(c.Parses, number, st.sampled_from([Scale.NUMBER, Scale.DATE])),
        st.builds(lambda pair, sign: c.Compare(pair[0], sign, pair[1]), pairs, st.sampled_from(list(SIGNS))),
        st.builds(c.Unique, several),
        st.builds(c.Surplus, several),
    )
    either_way = st.builds(lambda test, negated: replace(test, negated=negated), single, st.booleans())

    def groups(parts):
        both = st.tuples(parts, parts)
        return st.builds(c.AllOf, both) | st.builds(c.AnyOf, both) | st.builds(c.Not, parts)

    return st.recursive(either_way, groups, max_leaves=3)


ROWS = st.lists(st.tuples(*(st.sampled_from([*pool, None]) for _, pool in POOLS.values())), min_size=1, max_size=14)


# Without shrinking, which would make a table for each of hundreds of tries.
@settings(max_examples=settings().max_examples // 4, phases=[Phase.generate])
@given(ROWS, st.lists(conditions(), min_size=15, max_size=15))
def test_every_condition_agrees_with_the_reference(database, rows, tests):
    types = {name: database.types[kind] for name, (kind, _) in POOLS.items()}
    if database.like_mysql:
        types["s"] = "TEXT"
    name = database.create({"n": "INT"} | types, [(n, *row) for n, row in enumerate(rows)])
    with opened(database.source, table=name, engine="sql") as table:
        cells = [dict(zip(POOLS, map(cell_of, row), strict=True)) for row in rows]
        reference = Table(cells, [], {column.name: column for column in table.columns})
        for test in tests:
            truths = [reference.truth(test, at) for at in range(len(rows))]
            meeting = [at for at, truth in enumerate(truths) if truth]
            assert (table.count(test), table.count(c.Not(test))) == (len(meeting), truths.count(False)), test
            assert numbers_of(table, test) == meeting, test


def test_awkward_values_are_tested_in_the_database_as_in_memory(database):
    huge = "x" * 70_000
    texts = ["", " ", "\t", "\0", " \0", "a\0b", "a", "a ", "A", "😀", huge + "a", huge + "b", huge + "a", None]
    floats = [0.0, -0.0, math.nan, math.nan, math.inf, -math.inf, 0.1, 5e-324, 1e308, None, 0.1, 2.0, 3.0, 4.0]
    flags = [True, False, None, *(False for _ in texts[3:])]
    types = {"n": "INT", "s": "LONGTEXT" if database.like_mysql else database.types["string"]}
    types |= {"x": database.types["double"], "y": database.types["double"], "b": database.types["bool"]}
    rows = zip(range(len(texts)), texts, floats, reversed(floats), flags, strict=True)
    name = database.create(types, [tuple(map(database.can_hold, row)) for row in rows])
    tests = [
        c.IsEmpty("s"),
        c.IsEmpty("x"),
        c.OneOf("s", ("a", "", "😀")),
        c.OneOf("x", ("0", "0.1", "5e-324")),
        c.OneOf("b", ("1",) if database.like_mysql else ("True",)),
        c.Between("x", low="0", above_low=True),
        c.Between("x", low="-0", high="0.1"),
        c.Parses("x", Scale.NUMBER),
        *(c.Compare("x", sign, "y") for sign in SIGNS),
        *(kind((column,)) for kind in (c.Unique, c.Surplus) for column in "sx"),
    ]
    if database.kind != "sqlite":
        tests += [c.Length("s", high="1", trim_leading=True), c.Length("s", True, True, True, low="2", high="4")]
    tests += [*(test.opposite() for test in tests), *map(c.Not, tests)]
    with opened(database.source, table=name, engine="memory") as table:
        expected = {test: numbers_of(table, test) for test in tests}
    with opened(database.source, table=name, engine="sql") as table:
        assert {test: table.engine.count_where(test) for test in tests} == {t: len(n) for t, n in expected.items()}
        assert {test: numbers_of(table, test) for test in tests} == expected


def test_a_count_fetches_no_more_than_the_distinct_values(database, monkeypatch):
    name = database.create({"s": "VARCHAR(9)", "k": "INT"}, [("aAb"[n % 3], n % 2) for n in range(60)])
    fetched = []
    batches = Session.batches

    def counted(self, statement, problem):
        for batch in batches(self, statement, problem):
            fetched.append(len(batch))
            yield batch

    with opened(database.source, table=name, engine="sql") as table:
        monkeypatch.setattr(Session, "batches", counted)
        assert (table.count(c.Surplus(("s", "k"))), table.count(c.Between("k", low="1")), fetched) == (54, 30, [])
        assert (table.count(c.OneOf("s", ("a",), ignore_case=True)), fetched) == (40, [3])


def pages_of(table, condition):
    rows, _, cells = stretches(table, condition, 200, most=600)
    return rows, cells["n"]


PAGED = [c.EVERY_ROW, c.Between("k", low="2"), c.Unique(("k",), negated=True), c.Surplus(("k",))]


def test_pages_follow_on_from_one_another(database):
    name = database.create({"n": "INT", "k": "INT"}, [(-n, n % 7) for n in range(500)])
    found = []
    for engine in ("memory", "sql"):
        with opened(database.source, table=name, engine=engine) as table:
            found.append([pages_of(table, condition) for condition in PAGED])
    if database.kind == "mariadb":  # which cannot number its rows, so a window gives them another order
        found = [[(rows, sorted(cells)) for rows, cells in own] for own in found]
    assert found[0] == found[1]


def test_a_spooled_file_is_listed_in_the_order_of_its_lines(tmp_path):
    """It has several row groups, which DuckDB reads in parallel."""
    path = write(tmp_path / "t.csv", "n,k\n" + "".join(f"{-n},{n % 7}\n" for n in range(260_000)))
    found = []
    for engine in ("memory", "sql"):
        with opened(path, engine=engine) as table:
            found.append([pages_of(table, condition) for condition in PAGED])
            found[-1].append(pages_of(table.subset(c.Surplus(("k",))), c.Between("n", high="-245500")))
    assert found[0] == found[1]


def test_a_misfit_with_a_leading_zero_keeps_its_value(tmp_path, engine):
    cells = [*map(str, range(100, 2100)), "007", "n/a"]
    path = write(tmp_path / "t.csv", "n,v\n" + "".join(f"{n},{cell}\n" for n, cell in enumerate(cells)))
    with opened(path, engine=engine) as table:
        assert table.column("v").parses_as
        assert (table.count(c.Between("v", high="10")), table.count(c.Parses("v", Scale.NUMBER))) == (1, 2001)


def test_columns_in_different_units_are_not_compared(tmp_path, engine):
    path = write(tmp_path / "t.csv", "a,b\n$5,€6\n$7,€7\n")
    with opened(path, engine=engine) as table, pytest.raises(WorkbenchError, match="cannot be compared"):
        table.count(c.Compare("a", "<", "b"))
