"""Every statement that reaches the stand-in, and every script, goes to Microsoft's parser. No SQL Server is run."""

import re

import pyarrow as pa
import sqlglot
from helpers import profiled
from sqlglot import exp
from tsql_parser import syntax_errors

import workbench
from workbench.model.report import Level
from workbench.profiles import PROFILES, VIEWS

RULES = [
    "total * 2 >= weight OR code IS NULL",
    "UPPER(code) LIKE 'AB%' AND LEN(code) < 5",
    "code IN ('x', 'AB-1')",
    "day BETWEEN '2024-02-02' AND '2024-02-07'",
    "customer < id",
    "total > 1.5",
]
QUERY = "WITH a AS (SELECT * FROM dbo.orders) SELECT id, code FROM a ORDER BY id OPTION (MAXDOP 1)"
# They parse, and go wrong: 32-bit counts and sums, other databases' functions, and LEN without its last character.
TRAPS = r"\bCOUNT\(|\bAVG\(|\bLN\(|CHAR_LENGTH|REGEXP|SUM\(\(CASE|\bLEN\((?!\()"


def use_everything(url, engine):
    every = [name for name in PROFILES if name != "inclusion"]
    shop = workbench.profile(url, table=["orders", "customers"], engine=engine, profiles=every)
    awkward = workbench.profile(url, table="awkward", engine=engine, profiles=set(every) - {"dependency"})
    checked = profiled(url, table="orders", engine=engine, rule=RULES, profiles=(), where="code <> N'?'")
    profiled(
        url,
        table="orders",
        engine=engine,
        keys=[("code", "day")],
        dependencies=[("code", "day")],
        profiles="values",
        ignore_case=True,
    )
    profiled(url, table="orders", engine=engine, inclusions=[("customer", "customers", "id")], profiles=())
    for part in ({"limit": 5}, {"offset": 5}, {"offset": 5, "limit": 5}, {"sample": 5}):
        for source in ({"table": "orders"}, {"query": QUERY}):
            assert profiled(url, engine=engine, profiles="null-ratio", **source, **part).rows in (5, 35)
    assert not [
        own
        for table in (*shop.report.tables, *awkward.report.tables)
        for own in table.messages
        if own.level is Level.FAILED
    ]
    assert all(outcome.failing for outcome in checked.outcomes[1:])
    return shop, awkward, checked


def test_the_engines_agree_and_all_that_is_sent_parses(sql_server, parser_folder, monkeypatch, command):
    url = sql_server.url
    (shop, awkward, checked), (shop_by_sql, awkward_by_sql, checked_by_sql) = (
        use_everything(url, engine) for engine in ("memory", "sql")
    )
    for name in (view.name for view in VIEWS):
        for one, other in ((shop, shop_by_sql), (awkward, awkward_by_sql)):
            assert getattr(one, name).to_csv() == getattr(other, name).to_csv(), name
    assert [own.failing for own in checked.outcomes] == [own.failing for own in checked_by_sql.outcomes]
    monkeypatch.setattr("workbench.tables.sql.text.FEW_MASKS", 1)  # so that the server finds the shapes
    profiled(url, table="orders", columns="code", engine="sql", profiles="pattern")
    assert workbench.reconcile(url, url, table=["orders", "awkward"]).equal
    assert len(workbench.lineage(url).edges) == 1
    assert workbench.columns_holding("AB-1", url)["rows"].sum() == 10
    assert "customers" in command("relate", url).out
    assert shop.fit(url).misfits.empty

    sent = list(dict.fromkeys(sql_server.statements))
    assert not syntax_errors(parser_folder, [*sent, shop.ddl("sqlserver"), awkward.ddl("sqlserver")])
    assert not [own for own in sent if re.search(TRAPS, own)]
    for statement in (own for own in sent if own.count("COLLATE") > 1):
        collations = sqlglot.parse_one(statement, "tsql").find_all(exp.Collate)
        assert not any(own.this.find(exp.Collate) for own in collations), statement


def test_the_parser_refuses_what_is_not_t_sql_and_takes_a_file_s_script(parser_folder):
    data = {"a]b": [1, 2], "it's": ["x", "é"], "when": ["2024-01-01 10:00:00", None], "share": [0.5, 1e300]}
    script = workbench.profile(pa.table(data)).ddl("sqlserver")
    wrong = ["SELECT 1 AS a LIMIT 1", "SELECT * FROM (SELECT a FROM t ORDER BY a) AS q"]
    assert [error.rpartition(") in ")[2] for error in syntax_errors(parser_folder, [script, *wrong])] == wrong
