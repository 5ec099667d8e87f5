"""Every profile on every database and on both engines, against the reference."""

import random
from datetime import date
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import reference
import strategies
from drilling import checked_places
from helpers import SPILLING, profiled, values_of, warnings_of
from hypothesis import given, settings
from hypothesis import strategies as st

import workbench
from workbench.model.report import Level
from workbench.model.results import DuplicateRows, Inclusion, NullRatio, Patterns, Statistics, ValueDistribution
from workbench.sources.databases.connection import DatabaseConnection
from workbench.tables.sql import text

pytestmark = pytest.mark.usefixtures("password")

FEWER = settings(max_examples=settings().max_examples // 4)
NAMES = ["value", "select", "a%s", "a:b", 'a"b', "a`b", "a.b", "<b>x</b>", "%(x)s", "n", "k0", "c1", "{0}"]


def drawn(draw, database):
    columns = draw(strategies.columns(tuple(pair for pair in strategies.TYPES if str(pair[0]) in database.types)))
    data = {name: list(map(database.can_hold, values)) for name, _, values in columns}
    return {name: database.types[str(arrow_type)] for name, arrow_type, _ in columns}, data


@FEWER
@given(st.data(), st.integers(1, 2), st.sampled_from([0.6, 0.95, 1]), st.booleans())
def test_every_profile_equals_the_reference(database, data, width, threshold, list_all):
    types, values = drawn(data.draw, database)
    name = database.create(types, zip(*values.values(), strict=True))
    options = {"threshold": threshold, "all_dependencies": list_all}
    for engine, memory in (("memory", "4GB"), ("memory", SPILLING), ("sql", "4GB")):
        searches = {"key_width": width, "fd_width": width, "max_violations": 3, "search_on_server": True}
        table = profiled(database.source, table=name, engine=engine, memory=memory, **searches, **options)
        assert table.engine == engine
        reference.check(table, values, width=width, most=3, **options)


@settings(max_examples=settings().max_examples // 16)
@given(st.data())
def test_every_figure_opens_as_many_rows_as_it_counts(database, engine, data):
    types, values = drawn(data.draw, database)
    name = database.create(types, zip(*values.values(), strict=True))
    report = workbench.profile(database.source, table=name, engine=engine, keys=["c0"], search_on_server=True).report
    assert checked_places(report)


@FEWER
@given(strategies.columns(), st.integers(1, 2))
@pytest.mark.parametrize("way", [{"engine": "sql"}, {"engine": "memory", "memory": SPILLING}])
def test_a_file_beyond_memory_equals_the_reference(tmp_path, way, columns, width):
    pq.write_table(strategies.arrow_table(columns), tmp_path / "t.parquet")
    table = profiled(tmp_path / "t.parquet", **way, key_width=width, fd_width=width, threshold=0.7)
    reference.check(table, strategies.as_lists(columns), width=width, threshold=0.7)


@settings(max_examples=settings().max_examples // 8)
@given(st.data(), st.sampled_from(["4GB", "1MB"]))
def test_a_table_reconciles_with_its_values_in_a_file(database, tmp_path, monkeypatch, data, memory):
    types, values = drawn(data.draw, database)
    name = database.create(types, zip(*values.values(), strict=True))
    if memory == "1MB":
        monkeypatch.setattr(DatabaseConnection, "fits", lambda *_: False)
    arrow_types = {database.types[str(own)]: own for own, *_ in strategies.TYPES if str(own) in database.types}
    as_stored = {"BOOLEAN": pa.int8()} if database.like_mysql else {}
    table = pa.table({own: pa.array(cells, (arrow_types | as_stored)[types[own]]) for own, cells in values.items()})
    pq.write_table(table, tmp_path / "t.parquet")
    found = workbench.reconcile(database.source, tmp_path / "t.parquet", table=name, memory=memory)
    assert found.equal, (found.tables["gaps"][0], found.differences())


def test_a_larger_table_equals_the_reference(database, engine):
    dice = random.Random(1)
    a = [dice.randrange(200) for _ in range(1500)]
    data = {
        "a": a,
        "near": [f"v{x % 17}" if dice.random() > 0.03 else None for x in a],
        "words": [" ".join("é" + "x" * dice.randrange(7) for _ in range(dice.randrange(4, 7))) + "-12" for _ in a],
        "measure": [dice.gauss(0, 100) for _ in a],
    }
    types = [database.types[name] for name in ("int64", "string", "string", "double")]
    name = database.create(dict(zip(data, types, strict=True)), zip(*data.values(), strict=True))
    table = profiled(database.source, table=name, engine=engine, search_on_server=True)
    reference.check(table, data)
    assert table.find(Patterns, "words").distinct_masks > text.FEW_MASKS
    assert r"\p{L}+ \p{L}+ \p{L}+ \p{L}+-\d{2}" in [found.text for found in table.find(Patterns, "words").expressions]


@FEWER
@given(
    st.lists(strategies.TEXTS, min_size=2, max_size=12), st.booleans(), st.sampled_from(["", "-]^\\"]), st.text(".-'[^")
)
def test_patterns_found_by_sql_equal_those_found_in_memory(database, monkeypatch, texts, capitals, delimiters, symbols):
    monkeypatch.setattr(text, "FEW_MASKS", 1)
    name = database.create({"c": database.types["string"]}, [(database.can_hold(value),) for value in texts])
    options = {"case_sensitive": capitals, "delimiters": delimiters, "symbols": symbols, "profiles": "pattern"}
    found = [profiled(database.source, table=name, engine=engine, **options) for engine in ("memory", "sql")]
    assert found[0].results[0].expressions == found[1].results[0].expressions


@FEWER
@given(st.data())
def test_inclusion_equals_the_reference(database, data):
    types, values = drawn(data.draw, database)
    rows = list(zip(*values.values(), strict=True))
    superset = rows[data.draw(st.integers(0, len(rows))) :]
    child, parent = database.create(types, rows), database.create(types, superset)
    for engine in ("memory", "sql"):
        table = profiled(database.source, table=child, engine=engine, profiles=[], inclusions=[(types, parent, types)])
        reference.check_inclusion(table.all(Inclusion)[0], table, rows, superset)


def test_awkward_names(database, engine):
    name = database.create(dict.fromkeys(NAMES, "INT"), [range(len(NAMES))] * 2, name=f'a%s:"{engine}.x')
    table = profiled(database.source, table=name, engine=engine, dependencies=[("a%s", "n")])
    assert {name: values_of(table, name) for name in NAMES} == {name: {str(n): 2} for n, name in enumerate(NAMES)}
    assert not [message for message in table.messages if message.level is Level.FAILED]


def test_awkward_values(database, engine):
    texts = ["a", "A", "a ", "á", "", " ", "😀", "😁", "NULL", "x" * 3000 + "a", "x" * 3000 + "b"]
    rows = [
        (value, 2**63 - 1, 2**53 + n, None, date(*[(1, 1, 1), (9999, 12, 31)][n % 2])) for n, value in enumerate(texts)
    ]
    types = {"text": "TEXT", "constant": "BIGINT", "big": "BIGINT", "nothing": "INT", "far": "DATE"}
    table = profiled(database.source, table=database.create(types, rows), engine=engine, search_on_server=True)
    reference.check(table, dict(zip(types, map(list, zip(*rows, strict=True)), strict=True)))
    assert (table.find(Statistics, "constant").mean, table.find(Statistics, "constant").deviation) == (
        str(2**63 - 1),
        "0",
    )


def test_ignoring_case(database, engine):
    name = database.create({"c": "VARCHAR(9)"}, [("É",), ("é",), ("a ",), ("A",)])
    assert values_of(profiled(database.source, table=name, engine=engine, ignore_case=True), "c") == {
        "é": 2,
        "a": 1,
        "a ": 1,
    }


UNUSUAL = {
    "postgresql": [
        ("JSON", "'{}'", None),
        ("INT[]", "'{1}'", None),
        ("UUID", "'00000000-0000-0000-0000-000000000005'", "00000000-0000-0000-0000-000000000005"),
        ("INTERVAL", "'1 mon'", "1 mon"),
        ("POINT", "'(1,2)'", "(1,2)"),
        ("NUMERIC", "1.50", "1.50"),
        ("NUMERIC", "'NaN'", "NaN"),
        ("REAL", "0.1", "0.1"),
        ("CHAR(3)", "'a'", "a"),
        ("DATE", "'infinity'", "infinity"),
        ("DATE", "'0044-03-15 BC'", "0044-03-15 BC"),
        ("TIME", "'24:00'", "24:00:00"),
        ("TIMESTAMPTZ", "'infinity'", "infinity"),
        ("DATE[]", "'{infinity}'", None),
        ("DATERANGE", "'[2024-01-01,infinity)'", "[2024-01-01,infinity)"),
        ("TIMESTAMPTZ", "'2024-01-01 12:00+02'", "2024-01-01 10:00:00+00:00"),
    ],
    "mariadb": [
        ("ENUM('b', 'a')", "'a'", "a"),
        ("DATE", "'0000-00-00'", "0000-00-00"),
        ("YEAR", "2024", "2024"),
        ("BIT(3)", "5", "5"),
        ("FLOAT", "0.1", "0.1"),
        ("VARCHAR(3) CHARACTER SET latin1", "'é'", "é"),
        ("TIME", "'10:11:12'", "10:11:12"),
        ("TIME(6)", "'10:11:12.000001'", "10:11:12.000001"),
        ("TIME(2)", "'-00:00:00.5'", "-00:00:00.5"),
        ("TIME", "'24:00:00'", "1 day 00:00:00"),
        ("TIME(3)", "'-100:10:20.05'", "-4 days 04:10:20.05"),
    ],
    "duckdb": [
        ("STRUCT(x INT)", "{x: 1}", None),
        ("INT[]", "[1]", None),
        ("UUID", "'00000000-0000-0000-0000-000000000005'", "00000000-0000-0000-0000-000000000005"),
        ("INTERVAL", "'1 day'", "1 day"),
        ("ENUM('b', 'a')", "'a'", "a"),
        ("HUGEINT", str(10**30), str(10**30)),
        ("FLOAT", "0.1", "0.1"),
        ("DATE", "'infinity'", "infinity"),
        ("TIMESTAMP_NS", "'2024-01-01 00:00:00.000000001'", "2024-01-01 00:00:00.000000001"),
        ("TIMESTAMPTZ", "'2024-01-01 12:00:00+02'", "2024-01-01 10:00:00+00:00"),
    ],
    "spark": [
        ("ARRAY<INT>", "array(1)", None),
        ("MAP<STRING,INT>", "map('a', 1)", None),
        ("STRUCT<x:INT>", "named_struct('x', 1)", None),
        ("FLOAT", "0.1", "0.1"),
        ("VARCHAR(9)", "'é'", "é"),
        ("DECIMAL(38,20)", "-0.00000000000000000001", "-0.00000000000000000001"),
        ("TIMESTAMP", "TIMESTAMP '2024-01-01 12:00:00+02:00'", "2024-01-01 10:00:00+00:00"),
    ],
    "sqlite": [
        ("DATE", "'soon'", "soon"),
        ("DATETIME", "'2024-01-01T12:00+02:00'", "2024-01-01 10:00:00+00:00"),
        ("", "x'00'", "0x00"),
    ],
}
UNUSUAL["mysql"] = [
    *UNUSUAL["mariadb"],
    ("JSON", "'{}'", None),
    ("FLOAT", "3.402823466e38", "3.4028235e+38"),
    ("VECTOR(2)", "STRING_TO_VECTOR('[1, 2]')", "0x0000803F00000040"),
    ("BIGINT UNSIGNED", str(2**64 - 1), str(2**64 - 1)),
]


@pytest.mark.parametrize("engine", ["auto", "memory", "sql"])
def test_unusual_types_get_what_applies(database, engine):
    cases = {f"c{n}": case for n, case in enumerate(UNUSUAL[database.kind])}
    name = database.create({column: case[0] for column, case in cases.items()}, [[None] * len(cases)])
    for _ in range(2):
        database.execute(f"INSERT INTO {name} VALUES ({', '.join(case[1] for case in cases.values())})")
    table = profiled(database.source, table=name, engine=engine)
    assert not [message for message in table.messages if message.level is Level.FAILED]
    assert ({found.nulls for found in table.all(NullRatio)}, table.all(DuplicateRows)[0].surplus) == ({1}, 1)
    shown = {
        column: found.commonest[0].value if (found := table.find(ValueDistribution, column)) else None
        for column in cases
    }
    assert shown == {column: case[2] for column, case in cases.items()}


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_mixed_sqlite_columns_are_text(database, engine):
    name = database.create({"c": "INT", "d": "DECIMAL(5,2)"}, [(1, Decimal("0.1")), ("two", Decimal("0.2")), (2.5, 1)])
    table = profiled(database.source, table=name, engine=engine)
    assert (set(values_of(table, "c")), table.find(Statistics, "d").sum) == ({"1", "two", "2.5"}, "1.30")
    assert "several types" in warnings_of(table)


@pytest.mark.parametrize("database", ["duckdb", "postgresql"], indirect=True)
def test_one_failing_column_leaves_the_others_standing(database):
    data = {"n": [1, 2, 2], "x": [0.5, 1.5, None], "word": ["1", "two", "two"]}
    types = [database.types[name] for name in ("int64", "double", "string")]
    name = database.create(dict(zip(data, types, strict=True)), zip(*data.values(), strict=True))
    database.execute(f"CREATE VIEW {name}_risky AS SELECT n, CAST(word AS INT) AS bad, x, word FROM {name}")
    options = {"engine": "sql", "profiles": ["null-ratio", "length", "values", "statistics", "pattern"]}
    risky, sound = (profiled(database.source, table=table, **options) for table in (f"{name}_risky", name))
    assert [(m.column, "two" in m.detail) for m in risky.messages if m.level is Level.FAILED] == [("bad", True)]
    assert risky.results == sound.results and risky.find(Statistics, "n").sum == "5"


def test_a_nan_between_ordinary_floats_is_counted_in_a_spooled_file(tmp_path):
    columns = [("x", pa.float64(), [1.0, float("nan"), 2.0])]
    pq.write_table(strategies.arrow_table(columns), tmp_path / "t.parquet")
    found = profiled(tmp_path / "t.parquet", engine="sql").find(Statistics, "x")
    assert (found.count, found.nans, float(found.sum)) == (2, 1, 3)
