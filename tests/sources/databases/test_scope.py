"""Filters, limits, samples, queries, the choice of engine, and inclusion between sources."""

import tempfile
from dataclasses import replace

import pytest
from helpers import profiled, values_of, write
from lxml import etree

import workbench
from workbench import WorkbenchError
from workbench.model.report import Level
from workbench.model.results import CandidateKey, Dependency, Inclusion, NullRatio, Statistics, ValueDistribution
from workbench.profiles import view_of
from workbench.profiles.wording import caption

ROWS = [(n, None if n % 4 == 0 else f"g{n % 3}") for n in range(1000)]


def check_parts(run):
    filtered = run(where="id < 100 AND grp LIKE 'g%' AND grp <> ':x' -- a comment")
    assert (filtered.rows, filtered.sampled) == (75, False)
    stretch = run(where="id >= 500", limit=10, offset=20)
    assert (list(values_of(stretch, "id")), stretch.total_rows) == ([str(n) for n in range(520, 530)], 500)
    assert run(offset=990).rows == 10
    for sample in (50, "5%"):
        table = run(sample=sample)
        ids = list(map(int, values_of(table, "id")))
        assert (table.rows, table.total_rows, len(ids), max(ids) - min(ids) > 400) == (50, 1000, 50, True)
        assert table.find(NullRatio, "grp").nulls == sum(n % 4 == 0 for n in ids)
        assert table.find(Statistics, "id").sum == str(sum(ids))
    assert run(sample=5000).sampled is False
    assert run(where="id < 0", sample="5%").rows == 0
    with pytest.raises(WorkbenchError, match="nope"):
        run(where="nope = 1")


def test_parts_of_a_table(database, engine):
    name = database.create({"id": "INT PRIMARY KEY", "grp": "VARCHAR(5)"}, ROWS[::-1])
    check_parts(lambda **options: profiled(database.source, table=name, engine=engine, **options))


def test_parts_of_a_file(tmp_path, engine):
    path = write(tmp_path / "t.csv", "id,grp\n" + "".join(f"{n},{group or ''}\n" for n, group in ROWS))
    check_parts(lambda **options: profiled(path, engine=engine, **options))
    assert profiled(path, engine=engine, columns="grp", where="ID < 8").rows == 8


def test_a_sample_is_marked_everywhere(tmp_path, command):
    path = write(tmp_path / "t.csv", "id\n" + "".join(f"{n}\n" for n in range(200)))
    assert "Random sample of 10 of 200 rows" in command("profile", path, "-o", tmp_path / "p.xml", "--sample", "5%")[1]
    result = workbench.open_profile(tmp_path / "p.xml")
    (table,), profiles = result.report.tables, etree.parse(tmp_path / "p.xml").xpath("//*[@ProfileRequestID]")
    assert {(found.get("IsExact"), found[1].get("RowCount")) for found in profiles} == {("false", "10")}
    key = table.find(CandidateKey, "id")
    assert "only a possible key" in view_of(key).sentence(key, table)
    assert caption(result.report, table).startswith("Random sample")
    assert result.keys["Sampled"].all()


def test_a_query_as_the_source(database, engine):
    name = database.create({"id": "INT", "grp": "VARCHAR(5)"}, ROWS[:40])
    query = f"SELECT grp, COUNT(*) AS n, '5%:x;' AS mark FROM {name} GROUP BY grp;"
    table = profiled(database.source, query=query, engine=engine, where="grp IS NOT NULL")
    assert (table.rows, table.find(Statistics, "n").sum, values_of(table, "mark")) == (3, "30", {"5%:x;": 3})


@pytest.mark.parametrize(
    "sql", ["1=1); COMMIT; DELETE FROM {}; SELECT (1", "1=1) x DELETE FROM {} SELECT * FROM (SELECT 1"]
)
def test_a_filter_cannot_break_out(database, sql):
    name = database.create({"id": "INT"}, [(1,)])
    with pytest.raises(WorkbenchError, match=r"semicolon|do not match"):
        profiled(database.source, table=name, where=sql.format(name))
    with pytest.raises(WorkbenchError):
        profiled(database.source, query=f"DELETE FROM {name} RETURNING id")
    assert profiled(database.source, table=name).rows == 1


def test_hidden_values_hide_the_filter_the_query_and_the_drivers_errors(database, tmp_path, command):
    name = database.create({"c": "VARCHAR(9)"}, [("MARKER",)])
    for arguments in (
        ["--table", name, "--where", "c = 'MARKER'"],
        ["--query", f"SELECT c FROM {name} WHERE c = 'MARKER'"],
    ):
        status, *printed = command(
            "profile", database.source, "-o", tmp_path / "p.xml", "--overwrite", "--hide-values", *arguments
        )
        assert (status, "MARKER" in "".join(printed) + (tmp_path / "p.xml").read_text()) == (0, False)
    failing = ["--table", name, "--where", "MARKER(c)", "--hide-values"]
    assert "marker" not in command("profile", database.source, "-o", tmp_path / "q.xml", *failing)[2].lower()


def test_auto_pushes_down_what_does_not_fit_and_then_asks_before_searching_on_a_server(database):
    name = database.create({"id": "INT", "grp": "VARCHAR(5)", "again": "VARCHAR(5)"}, [(*row, row[1]) for row in ROWS])
    small, large = (profiled(database.source, table=name, memory=size) for size in ("1MB", "20kB"))
    assert (small.engine, large.engine, "would not fit" in large.engine_reason) == ("memory", "sql", True)
    skipped = [message.text for message in large.messages if message.level is Level.SKIPPED and message.request]
    assert ["6 combinations" in text for text in skipped] == [True] * bool(database.server)
    assert profiled(database.source, table=name, memory="20kB", profiles="dependency").all(Dependency) == small.all(
        Dependency
    )


def test_the_fast_preset_and_single_statistics_can_be_switched_off(database, engine):
    name = database.create({"id": "INT"}, [(1,), (3,)])
    fast = profiled(database.source, table=name, engine=engine, fast=True)
    found = fast.find(Statistics, "id")
    assert (found.mean, found.quantiles, found.histogram, fast.all(CandidateKey)) == ("2", (), (), [])
    assert (fast.find(ValueDistribution, "id").distinct, values_of(fast, "id")) == (2, {})
    found = profiled(database.source, table=name, engine=engine, mean=False, extremes=False).find(Statistics, "id")
    assert (found.mean, found.minimum, found.deviation) == (None, None, "1")


def test_a_messy_file_gives_equal_profiles_on_both_engines_and_leaves_nothing_behind(tmp_path, monkeypatch):
    rows = [
        f"Köln {n % 7};{n % 50}.{n % 9}00,{n % 4}5;{n % 28 + 1:02}.03.2024;{n % 30 or 'k.A.'};1,1{'0' * (n % 2)}"
        for n in range(300)
    ]
    text = "\r\n".join(["Übersicht", "", "Ort;Betrag €;Tag;Zahl;Version", *rows, "kaputt;1", "Quelle: Amt"])
    path = write(tmp_path / "t.csv", text.replace(";0.", ";1."), "cp1252")
    (tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))
    memory, sql = profiled(path, key_width=2), profiled(path, key_width=2, memory="1kB")
    assert [column.measured_kind for column in memory.columns] == ["text", "decimal", "date", "integer", "decimal"]
    told = tuple(message for message in sql.messages if message.code != "findings-not-sought")
    sql = replace(sql, messages=told, account=replace(sql.account, is_partial=False))
    assert (memory.engine, replace(sql, engine="memory", engine_reason=memory.engine_reason)) == ("memory", memory)
    assert not list((tmp_path / "temporary").iterdir())


def test_inclusion_between_a_file_and_a_table(database, engine, tmp_path, command):
    name = database.create({"code": "VARCHAR(5)", "price": "DECIMAL(6,2)"}, [("10", 5), ("1,000", 7)])
    path = write(tmp_path / "t.csv", 'code,price\n10,5\n"1,000",7\n30,5\n30,5\n,9\n')
    named = ["--inclusion", f"code,price:{name}:code,price", "--inclusion", f"price:{name}:PRICE", "--engine", engine]
    assert command("profile", path, "-o", tmp_path / "p.xml", "--inclusion-source", database.source, *named)[0] == 0
    pair, single = workbench.open_profile(tmp_path / "p.xml").report.tables[0].all(Inclusion)
    assert (pair.strength, [(item.values, item.count) for item in pair.violations]) == (0.5, [(("30", "5"), 2)])
    assert (single.strength, single.violations[0].values) == (0.8, ("9",))
    assert "w%rd" not in (tmp_path / "p.xml").read_text(encoding="utf-8")
    back = profiled(database.source, table=name, engine=engine, inclusions=[("price", "", "price", path)])
    assert back.all(Inclusion)[0].strength == 1


def test_inclusion_with_any_column_tries_near_keys_only(database, tmp_path):
    parent = database.create(
        {"id": "INT", "flag": "INT", "name": "VARCHAR(5)"}, [(n, n % 2, f"n{n}") for n in range(9)]
    )
    child = database.create({"a": "INT", "b": "INT", "c": "VARCHAR(5)"}, [(0, 1, "n1"), (1, 50, "n2")])
    result = workbench.profile(database.source, table=child, profiles=[], inclusions=[("*", parent, "*")])
    found = [(*i.columns, *i.superset_columns) for i in result.report.tables[0].all(Inclusion)]
    assert found == [("a", "id"), ("c", "name")]
    result.save(tmp_path / "s.xml", format="ssis")
    assert list(workbench.open_profile(tmp_path / "s.xml").inclusions["Strength"]) == [1, 1]
