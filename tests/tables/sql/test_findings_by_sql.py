"""Findings of one column, and the count of defects, do not depend on the engine or on the table's size."""

import duckdb
from helpers import profiled

from workbench.checks.account import tally_of

COLUMNS = {"id": "INTEGER", "state": "VARCHAR(20)", "sku": "VARCHAR(20)", "price": "DECIMAL(10, 2)"}


def told(table):
    return [(own.sentence, own.is_fault, own.corrections) for own in table.findings]


def test_every_database_finds_what_the_memory_engine_does(database):
    rows = [[n, ["TX", "CA", "NY"][n % 3], f"AB-{n:04}", 20 + n * 37 % 4000 / 100] for n in range(300)]
    rows[4][1], rows[9][1], rows[20][2], rows[30][3], rows[9][3] = "Texas", "n/a", "AB0020", -31.5, 2731
    name = database.create(COLUMNS, [*map(tuple, rows), tuple(rows[4])])
    in_memory, by_sql = (profiled(database.source, table=name, engine=own) for own in ("memory", "sql"))
    kinds = {"name-and-code", "placeholder", "rare-pattern", "negative", "wrong-scale", "duplicate-rows"}
    assert {own.kind for own in by_sql.findings} == kinds
    assert (told(by_sql), tally_of(by_sql)) == (told(in_memory), tally_of(in_memory))
    assert tally_of(by_sql).defective_rows == 5


def test_a_column_of_many_values_keeps_its_findings(tmp_path):
    spoilt = "CASE n WHEN 5 THEN 'n/a' WHEN 6 THEN 'u6@example.org ' WHEN 7 THEN 'u7.example.org' END"
    with duckdb.connect(tmp_path / "t.duckdb") as database:
        database.execute(
            f"CREATE TABLE t AS SELECT coalesce({spoilt}, 'u' || n || '@example.org') AS mail FROM range(120000) r(n)"
        )
    table = profiled(tmp_path / "t.duckdb", engine="sql", profiles=["semantic", "hygiene"], memory="50MB")
    assert {(own.kind, own.rows) for own in table.findings} == {("placeholder", 1), ("stray-spaces", 1), ("invalid", 1)}
