"""The generic path on a real Trino. These are collected only if WORKBENCH_TRINO is set: see docs/architecture.md."""

import os
import time
from datetime import date
from decimal import Decimal

import pytest
import reference
import sqlalchemy as sa
from helpers import profiled, values_of

import workbench
from workbench import WorkbenchError
from workbench.model.report import Level
from workbench.model.results import NullRatio, ValueDistribution

SERVER = os.environ["WORKBENCH_TRINO"]
TINY = f"{SERVER}/tpch/tiny"
FEW = {"profiles": "values"}


def execute(*statements):
    with sa.create_engine(f"{SERVER}/memory/default").connect() as connection:
        for statement in statements:
            result = connection.exec_driver_sql(statement)
            rows = result.all() if result.returns_rows else None
        return rows


def test_a_table_equals_the_reference():
    data = {
        "n": [1, 2, 2, None],
        "word": ["a", "A", "a ", "😀"],
        "price": [Decimal("1.50"), None, Decimal("-0.01"), Decimal("1.50")],
        "day": [date(2024, 1, day) for day in (1, 2, 2, 3)],
    }
    execute(
        "DROP TABLE IF EXISTS plain",
        "CREATE TABLE plain (n BIGINT, word VARCHAR, price DECIMAL(6,2), day DATE)",
        "INSERT INTO plain VALUES (1, 'a', 1.50, DATE '2024-01-01'), (2, 'A', NULL, DATE '2024-01-02'), "
        "(2, 'a ', -0.01, DATE '2024-01-02'), (NULL, '😀', 1.50, DATE '2024-01-03')",
    )
    reference.check(profiled(f"{SERVER}/memory/default", table="plain"), data)


def test_unusual_types_get_what_applies():
    cases = {
        "ARRAY[1]": None,
        "MAP(ARRAY['a'], ARRAY[1])": None,
        "CAST(ROW(1) AS ROW(x INT))": None,
        "JSON '{}'": None,
        "REAL '0.1'": "0.1",
        "X'00ff'": "0x00FF",
        "UUID '00000000-0000-0000-0000-000000000005'": "00000000-0000-0000-0000-000000000005",
        "TIME '10:11:12.5'": "10:11:12.5",
        "TIMESTAMP '2024-01-01 12:00:00.000001'": "2024-01-01 12:00:00.000001",
    }
    values = ", ".join(f"{value} AS c{n}" for n, value in enumerate(cases))
    execute("DROP TABLE IF EXISTS unusual", f"CREATE TABLE unusual AS SELECT {values}")
    table = profiled(f"{SERVER}/memory/default", table="unusual")
    assert not [message for message in table.messages if message.level is Level.FAILED]
    assert [found.nulls for found in table.all(NullRatio)] == [0] * len(cases)
    found = [table.find(ValueDistribution, column.name) for column in table.columns]
    assert [own and own.commonest[0].value for own in found] == list(cases.values())


def test_the_schema_of_the_url_is_searched_first():
    tables = workbench.profile(TINY, table=["nation", "*gion"], **FEW).report.tables
    assert [(str(table.table), table.rows) for table in tables] == [("tiny.nation", 25), ("tiny.region", 5)]


def test_parts_of_a_table():
    sample = profiled(TINY, table="customer", columns="custkey", where="custkey > 500", sample=40, **FEW)
    keys = list(map(int, values_of(sample, "custkey")))
    assert (len(keys), sample.total_rows, min(keys) > 500, max(keys) - min(keys) > 400) == (40, 1000, True, True)
    first = profiled(TINY, table="sf100000.orders", limit=5, offset=2, timeout=60, **FEW)  # of 150 billion
    assert (first.rows, first.sampled, first.all_rows) == (5, True, None)


def test_a_table_that_is_too_large_is_refused():
    with pytest.raises(WorkbenchError, match="would not fit in 1 MB"):
        profiled(TINY, table="sf100000.orders", memory="1MB", timeout=60)


def test_an_error_is_plain():
    with pytest.raises(WorkbenchError, match=r"nation\. line \d+:\d+: Column 'nope' cannot be resolved$"):
        profiled(TINY, table="nation", where="nope = 1")


def test_a_timeout_stops_the_query_on_the_server():
    endless = "SELECT SUM(totalprice) AS endless FROM sf100000.orders"
    with pytest.raises(WorkbenchError, match="was asked to stop it"):
        profiled(TINY, query=endless, engine="memory", timeout=5)
    running = "SELECT 1 FROM system.runtime.queries WHERE query LIKE '%AS end' || 'less%' AND \"end\" IS NULL"
    deadline = time.monotonic() + 30
    while execute(running):
        assert time.monotonic() < deadline
