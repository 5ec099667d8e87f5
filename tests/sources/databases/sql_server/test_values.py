"""Through Microsoft's driver and the stand-in. No SQL Server is run."""

import time

import pytest
from helpers import profiled, values_of
from sql_server_stand_in import AWKWARD

import workbench
from workbench.model.control import WorkbenchError
from workbench.model.results import ValueDistribution
from workbench.model.selection import TableName
from workbench.model.values import Kind
from workbench.sources.databases.sqlserver_query import parts_of

CUSTOMERS = "[CORP\\sales.team].customers"


@pytest.mark.parametrize("source", [{"table": "awkward"}, {"query": "SELECT * FROM dbo.awkward"}], ids=str)
def test_awkward_types_keep_their_values(sql_server, engine, source):
    table = profiled(sql_server.url, engine=engine, profiles="values", **source)
    found = {name: set(values_of(table, name)) - {None} for name in AWKWARD}
    assert found == {name: set(spelled or map(str, values)) for name, (_, values, spelled) in AWKWARD.items()}
    kinds = {column.name: (column.kind, column.zone) for column in table.columns}
    assert [kinds[name] for name in ("nine", "whole", "forever", "zoned")] == [
        *[(Kind.DATETIME, "")] * 2, (Kind.TEXT, ""), (Kind.DATETIME, "UTC"),
    ]  # fmt: skip


def test_rows_come_through_the_arrow_reader(sql_server, monkeypatch):
    monkeypatch.delattr("workbench.sources.python_values.ColumnBuilder.add")
    assert profiled(sql_server.url, table="orders", engine="memory", profiles="null-ratio").rows == 40
    assert profiled(sql_server.url, table="limits", engine="memory", profiles="null-ratio").rows == 0


def test_a_timeout_stops_a_query(sql_server):
    def slow(statement, *rest):
        time.sleep(1.5 if " AS c0" in statement and "1 = 0" not in statement else 0)
        return answer(statement, *rest)

    answer, sql_server.answer = sql_server.answer, slow
    with pytest.raises(WorkbenchError, match="stopped after the timeout"):
        workbench.profile(sql_server.url, table="orders", engine="memory", profiles="null-ratio", timeout=1)


def test_a_schema_with_a_dot_is_listed_read_and_known_as_a_parent(sql_server):
    tables = workbench.profile(sql_server.url, table=["customers", "orders"], profiles="null-ratio").report.tables
    customers, orders = sorted(tables, key=lambda own: own.table.name)
    assert (customers.table, customers.rows) == (TableName("customers", "CORP\\sales.team"), 3)
    assert customers.declared.primary_key == ("id",)
    assert [key.parent for key in orders.declared.foreign_keys] == [customers.table]


def test_a_refused_snapshot_is_given_up(sql_server, engine):
    assert values_of(profiled(sql_server.url, table="names", engine=engine, profiles="values"), "who") == {"Ann": 1}
    levels = [own.partition("LEVEL ")[2] for own in sql_server.statements if own.startswith("SET ")]
    assert levels[:2] == ["SNAPSHOT", "READ COMMITTED"]


@pytest.mark.parametrize(
    "query",
    [
        f"SELECT [Customer's name] FROM {CUSTOMERS} WHERE [50% off?] = 0 AND [Customer's name] LIKE '%''%'",
        f";WITH a (n) AS (SELECT [Customer's name] FROM {CUSTOMERS} WHERE id = 2), [b c] AS (SELECT * FROM a) "
        "SELECT n AS [Customer's name] FROM [b c] ORDER BY n DESC OPTION (MAXDOP 1, RECOMPILE);",
        f"SELECT TOP 1 [Customer's name] FROM {CUSTOMERS} WHERE id < 3 ORDER BY id DESC",
        f"SELECT [Customer's name] FROM {CUSTOMERS} ORDER BY id OFFSET 1 ROWS FETCH NEXT 1 ROW ONLY",
    ],
    ids=["names", "with", "top", "offset"],
)
def test_queries_as_people_write_them(sql_server, engine, query):
    table = profiled(sql_server.url, query=query, engine=engine, rule="[Customer's name] <> 'O''Neil'")
    assert [outcome.failing for outcome in table.outcomes] == [1]
    assert values_of(table, "Customer's name") == {"O'Neil": 1}


def test_the_first_rows_of_a_sorted_query_are_its_own(sql_server):
    table = profiled(sql_server.url, query="SELECT id FROM dbo.orders ORDER BY id DESC", limit=2, profiles="values")
    assert {item.value for item in table.find(ValueDistribution, "id").commonest} == {"39", "38"}


@pytest.mark.parametrize(
    "query", ["WITH a AS (SELECT 1 x)", "WITH a DELETE t SELECT 1", "WITH a AS (SELECT 1 x),", "WITH"]
)
def test_nothing_but_tables_is_moved_out_of_the_brackets(query):
    with pytest.raises(WorkbenchError, match="must have the form"):
        parts_of(query)


def test_what_follows_the_tables_stays_inside_the_brackets():
    parts = parts_of("WITH a AS (SELECT 1 x) DELETE t OPTION (FAST 1) SELECT 1")
    assert (parts.tables, parts.hints) == ("a AS (SELECT 1 x)", "")


@pytest.mark.parametrize(
    ("column", "fitting", "misfit", "problem"),
    [
        ("fee", "922337203685477.5807", "922337203685477.5808", "is outside"),
        ("fee", "0.0001", "0.00001", "more than 4 decimals"),
        ("tip", "-214748.3648", "214748.3648", "is outside"),
        ("at", "1753-01-01 00:00:00", "1752-12-31 23:59:59", "is outside"),
        ("at", "2024-01-01 10:00:00.997", "2024-01-01 10:00:00.999", "300th"),
        ("near", "2079-06-06 23:59:00", "2024-01-01 10:00:01", "rounded to the minute"),
        ("stamp", "2024-01-01 10:00:00.12", "2024-01-01 10:00:00.123", "fractions"),
        ("latin", "é€œ", "Łód", "code page 1252"),
        ("utf", "😀", "a😀", "longer than 2"),
        ("count", "255", "256", "is outside"),
    ],
)
def test_fit_knows_the_limits_of_types(sql_server, tmp_path, column, fitting, misfit, problem):
    (path := tmp_path / "new.csv").write_text(f"{column},n\n{fitting},1\n{fitting},2\n{misfit},3\n", "utf-8")
    found = workbench.profile(path, columns=column, profiles="null-ratio").fit(sql_server.url, into="limits")
    assert len(found.misfits) == 1 and problem in found.misfits.to_csv()
    assert "1 of" in found.sentence and not found.fits
