import json

import pytest
from helpers import write

from workbench.model.selection import TableName
from workbench.sources.querylog.statements import Target, Unparsed, uses

COLUMNS = ["id", "name", "Total"]


def read(text, dialect="postgres", schema=""):
    return uses(text, Target(TableName("t", "public"), COLUMNS, dialect), schema)


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("select count(*) from t", set()),
        ('select "Total", total from public.T', {"Total"}),
        ("select o.name, a.id from t a join o on true", {"id"}),
        ("select t.*, 1 from t", set(COLUMNS)),
        ("select name from o where exists (select * from t where t.id = o.id)", {"id"}),
        ("select 1 from t where 1 in (select name from o where o.x = t.id)", {"id"}),
        ("select id as name from t order by name", {"id"}),
        ("with t as (select id from t) select name from t", {"id"}),
        ("select name from (select id, 1 as name from t) x", {"id"}),
        ("select 1 from o join t using (id)", {"id"}),
        ("insert into t (name) select id from o", {"name"}),
        ("delete from t where id = $1 and name > date $2", {"id", "name"}),
        ("declare c no scroll cursor for select id from t", {"id"}),
        ("create table x as select id from t", {"id"}),
        ("copy t (id) to stdout", {"id"}),
        ("table t", set(COLUMNS)),
        ("with t as (select 1) select * from t", None),
        ("select * from other.t", None),
        ("select 't' from o", None),
        ("vacuum t", None),
        ("alter table t add x int", None),
    ],
)
def test_columns(text, columns):
    assert [set(use.columns) for use in read(text)] == ([] if columns is None else [columns])


@pytest.mark.parametrize(
    ("dialect", "literal"),
    [
        *(("postgres", text) for text in ("$$7zq$$", "E'7zq\\''", "U&'7zq'", "x'77'", "-7.7e7", "interval '7 days'")),
        *(
            ("postgres", text)
            for text in ("date '1977-07-07'", "array[7, 77]", "name->>'7zq'", "1 -- 7zq", "'7zq'::text")
        ),
        *(("mysql", text) for text in ('"7zq"', "0x77", "_utf8'7zq'", "'a\\'7zq'", "1 # 7zq", "interval 7 day")),
        ("tsql", "N'7zq'"),
        ("sqlite", '"7zq"'),
        ("", '"7zq"'),
        ("", "$$zq7 zq7$$"),
        ("sqlite", "$$zq7$$"),
    ],
)
def test_no_literal_is_kept(dialect, literal):
    (use,) = read(f"select id from t where name = {literal}", dialect)
    assert "7" not in use.text and "?" in use.text


@pytest.mark.parametrize("text", ["select top 5 id from t", "select [id] from [public].[t]", "select `id` from `t`"])
def test_the_syntax_tells_the_dialect(text):
    assert [use.columns for use in read(text, "")] == [{"id"}]


def test_a_query_that_does_not_parse_is_not_guessed_at():
    for text, dialect in (("select id from t where (", "postgres"), ("SELECT `id` FROM `t` WHERE `a` ...", "mysql")):
        with pytest.raises(Unparsed):
            read(text, dialect)


def test_a_table_of_queries_from_anywhere(command, tmp_path):
    command("profile", write(tmp_path / "t.csv", "id,name\n1,a"), "-o", tmp_path / "p.xml")
    lines = [
        "Export of queries",
        "",
        "Start Time;User Name;Query Text;Calls",
        "01.03.2026 10:00;ann;select id from t;3",
    ]
    lines += ["13.03.2026 10:00;bo;select name from t where id = 5;1", "14.03.2026 10:00;;select from from t (;2"]
    log = write(tmp_path / "log.csv", "\r\n".join(lines), "utf-16")

    def usage(*flags):
        return json.loads(command("usage", tmp_path / "p.xml", "--log", log, "--json", *flags)[1])["t.csv"]

    found = usage()
    assert (found["total"]["queries"], found["unparsed"], found["since"]) == (4, 2, "2026-03-01")
    assert usage("--since", "2026-03-10")["total"]["users"] == [{"value": "bo", "count": 1}]
    write(log, "query\nselect id from t")
    assert "no user" in usage()["notes"][0]
    write(log, "a,b\n1,2")
    assert "not a query log" in command("usage", tmp_path / "p.xml", "--log", log)[2]
