"""A run on the rows that meet a condition gives the figures of a table that has only those rows."""

from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest
from helpers import profiled, write
from servers import PASSWORD

import workbench
from workbench import conditions as c
from workbench.catalog import credentials
from workbench.model.report import Level
from workbench.model.scope import Scope
from workbench.sources.databases import session
from workbench.sources.login import Login
from workbench.workspace.run import run

pytestmark = pytest.mark.usefixtures("password")

TYPES = {"n": "int64", "word": "string", "price": "decimal128(6, 2)", "x": "double", "day": "date32[day]"}
WORDS = ["ab", "AB", "ab ", "é", None]
ROWS = [
    (n, WORDS[n % 5], Decimal(n % 9) / 4, n / 7 if n > 150 else None, date(2024, 1 + n % 12, 1)) for n in range(250)
]
IN_ANY_CASE = c.OneOf("word", ("ab",), ignore_case=True)
# The conditions, whether SQL can test them all, and the rows that they leave.
CASES = {
    "translated": ((c.Between("price", low="1"),), True, lambda row: row[2] >= 1),
    "window": ((c.Unique(("x",)),), True, lambda row: row[3] is not None),
    "two": ((c.Between("n", high="9"), c.IsNull("word")), True, lambda row: row[0] in (4, 9)),
    "none translated": ((c.Between("n", low="999"),), True, lambda row: False),
    "gathered": ((IN_ANY_CASE,), False, lambda row: row[1] in ("ab", "AB")),
    "none gathered": ((c.OneOf("word", ("zz",), ignore_case=True),), False, lambda row: False),
    "none fetched": ((c.AllOf((c.Between("n", low="999"), IN_ANY_CASE)),), False, lambda row: False),
}


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(session, "_BATCH_CELLS", 1)


def narrowed(source, conditions, **options):
    plan = workbench.profile(source, **options).report.plan
    if plan.source.needs_password:
        credentials.remember(Login.with_password(plan.source, PASSWORD))
    (table,) = run(replace(plan, scope=Scope(conditions=conditions))).tables
    assert not [message for message in table.messages if message.level is Level.FAILED]
    return table


@pytest.mark.parametrize("database", ["duckdb", "postgresql"], indirect=True)
@pytest.mark.parametrize("case", CASES)
def test_a_subset_equals_a_table_of_its_rows(database, engine, case):
    conditions, translates, keeps = CASES[case]
    types = {name: database.types[kind] for name, kind in TYPES.items()}
    whole, part = (database.create(types, rows) for rows in (ROWS, list(filter(keeps, ROWS))))
    found = narrowed(database.source, conditions, table=whole, engine=engine, search_on_server=True)
    fresh = profiled(database.source, table=part, engine="sql", search_on_server=True)
    assert found.engine == (engine if translates else "memory")
    assert (found.rows, found.results) == (fresh.rows, fresh.results)
    assert [column.kind for column in found.columns] == [column.kind for column in fresh.columns]


@pytest.mark.parametrize("case", CASES)
def test_a_subset_of_a_file_keeps_its_types_and_spellings(tmp_path, case):
    lines = [
        f"{n},{word or ''},€{price:.2f},{x or ''},{day:%d %b %Y},{n if n != 5 else 'n/a'}\n"
        for n, word, price, x, day in ROWS
    ]
    path = write(tmp_path / "t.csv", "n,word,price,x,day,mostly\n" + "".join(lines))
    conditions, _, keeps = CASES[case]
    in_memory, by_sql = (narrowed(path, conditions, engine=engine) for engine in ("memory", "sql"))
    assert in_memory.rows == sum(map(keeps, ROWS))
    assert (by_sql.rows, by_sql.results) == (in_memory.rows, in_memory.results)
    assert by_sql.columns == in_memory.columns == profiled(path).columns


@pytest.mark.parametrize("database", ["duckdb"], indirect=True)
def test_batches_of_small_and_of_huge_integers_are_gathered_into_one_column(database):
    rows = [("ab", n if n < 200 else 2**64 - n) for n in range(250)]
    name = database.create({"word": "VARCHAR", "big": "UBIGINT"}, rows)
    found = narrowed(database.source, (IN_ANY_CASE,), table=name, engine="sql")
    assert found.results == profiled(database.source, table=name, engine="sql").results
