"""Lineage from the definitions of views, and from query logs."""

import csv
import json
from collections import defaultdict

import pytest

import workbench
from workbench.model.impact import Graph
from workbench.model.lineage import Obstacle, Role
from workbench.model.plan import Hiding
from workbench.model.selection import TableName
from workbench.sources.base import Job
from workbench.sources.databases.views import reflected
from workbench.sources.definitions import Definitions, View
from workbench.structure.lineage.views import trace_views
from workbench.structure.lineage.wording import impact_in, reach_sentence
from workbench.workspace.access import connect, find_source
from workbench.workspace.hiding import hidden

pytestmark = pytest.mark.usefixtures("password")

# Each view's query, and its edges without the prefix "ln_".
VIEWS = {
    "star": ("SELECT * FROM ln_a", "a.id>id a.x>x a.y>y"),
    "joined": (
        "SELECT p.x + q.z AS s FROM ln_a p LEFT JOIN ln_b q ON q.a_id = p.id WHERE y > 4711",
        "a.x>s b.z>s a.id>* a.y>* b.a_id>*",
    ),
    "cte": (
        "WITH ln_b (k, n) AS (SELECT y, SUM(x) FROM ln_a GROUP BY 1) SELECT n FROM ln_b",
        "a.x>n a.y>*",
    ),
    "inner": (
        "SELECT (SELECT MAX(z) FROM ln_b WHERE a_id = d.id) AS m FROM (SELECT id FROM ln_a) d "
        "WHERE EXISTS (SELECT 1 FROM ln_a WHERE ln_a.x = d.id)",
        "b.z>m b.a_id>* a.id>* a.x>*",
    ),
    "sets": ("SELECT x FROM ln_a UNION SELECT z FROM ln_b EXCEPT SELECT y FROM ln_a", "a.x>x b.z>x a.y>*"),
    "shared": ("SELECT * FROM ln_a JOIN ln_b USING (id)", "a.id>id a.x>x a.y>y b.a_id>a_id b.z>z b.id>*"),
    "counted": ("SELECT COUNT(*) AS n FROM LN_JOINED", "joined.*>*"),
    "upper": ("SELECT S AS t FROM ln_joined ORDER BY t", "joined.s>t"),
    "ranked": ("SELECT SUM(x) OVER w AS r FROM ln_a WINDOW w AS (PARTITION BY y)", "a.x>r a.y>r"),
    "recursive": (
        "WITH RECURSIVE r (p, q) AS (SELECT x, y FROM ln_a UNION SELECT q, z FROM r JOIN ln_b ON p = a_id) "
        "SELECT p FROM r",
        "a.x>p a.y>p b.z>p b.a_id>*",
    ),
}


def short(end):
    return ".".join(end.split(".")[-2:]).removeprefix("ln_")


@pytest.fixture
def views(database):
    database.execute("CREATE TABLE ln_a (id INT, x INT, y INT)")
    database.execute("CREATE TABLE ln_b (id INT, a_id INT, z INT)")
    database.execute("INSERT INTO ln_a VALUES (1, 2, 3), (2, NULL, 4)")
    if database.like_mysql:
        database.execute("GRANT SHOW VIEW ON test.* TO reader")
    for name, (query, _) in VIEWS.items():
        database.execute(
            f"CREATE VIEW ln_{name} AS {query.replace('LN_JOINED', 'ln_joined') if database.server else query}"
        )
    yield database
    if database.server:
        for name in reversed(VIEWS):
            database.execute(f"DROP VIEW ln_{name}")
        database.execute("DROP TABLE ln_a, ln_b")
    if database.like_mysql:
        database.execute("REVOKE SHOW VIEW ON test.* FROM reader")


def test_views_are_traced_by_column(views, command):
    code, out, errors = command("lineage", views.source, "--json")
    assert code == 0 and "ln_" not in errors
    found = defaultdict(set)
    for edge in json.loads(out):
        assert list(edge) == ["from", "to"]
        if ".ln_" in f".{edge['to']}":
            view, column = short(edge["to"]).split(".")
            found[view].add(f"{short(edge['from'])}>{column}")
    assert found == {name: set(edges.split()) for name, (_, edges) in VIEWS.items()}

    of_z = workbench.lineage(views.source, table="LN_B", column="Z")
    assert {name.rpartition("ln_")[2] for name in of_z.dependents} == set(VIEWS) - {"star", "cte", "ranked"}
    of_t = workbench.lineage(views.source, table="ln_upper", column="t")
    assert [short(edge["from"]) for edge in of_t.edges] == ["joined.s", "a.x", "b.z"]

    with connect(find_source(views.source), Job()) as connection:
        own, general = (trace_views(d, Job()) for d in (connection.definitions(), reflected(connection.session)))
    assert [d for d in general.derivations if "ln_" in d.table.name] == [
        d for d in own.derivations if "ln_" in d.table.name
    ]


def test_a_run_saves_names_only_and_says_where_a_failure_goes(views, tmp_path):
    rule = {"check": {"test": "null", "columns": ["x"], "negated": True}, "table": "ln_a"}
    (tmp_path / "r.json").write_text(json.dumps({"version": 1, "rules": [rule]}))
    options = {"profiles": "null-ratio", "rules": tmp_path / "r.json"}
    workbench.profile(views.source, table=["ln_a", "ln_b"], **options).save(tmp_path / "p.xml")
    report = workbench.open_profile(tmp_path / "p.xml").report
    assert "4711" not in repr(report.lineage) and hidden(report, Hiding(everything=True)).lineage == report.lineage
    remarks = {line.table.name: line.remark for line in impact_in(report, 0).dependents}
    assert remarks["ln_joined"] == "s comes from x, which fails a rule"
    assert remarks["ln_inner"] == "its rows depend on x, which fails a rule"
    assert remarks["ln_upper"].startswith("t comes from x, which fails a rule · through ")
    remarks = {line.table.name: line.remark for line in impact_in(report, 1, "a_id").dependents}
    assert remarks["ln_joined"] == "uses it only to join, filter, group or sort"
    assert "ln_upper" in reach_sentence(report, 1, ["a_id"]) and "ln_star" not in reach_sentence(report, 1, ["a_id"])


def table_in(end):
    return ".".join(end.split(".")[:2])  # some columns have dots in their names


def test_adventureworks_agrees_with_the_servers_own_record(adventureworks):
    answer = workbench.lineage(adventureworks.url)
    found = defaultdict(set)
    for edge in answer.edges:
        found[table_in(edge["to"])].add(table_in(edge["from"]))
    is_own = "schemaname NOT IN ('pg_catalog', 'information_schema')"
    names = adventureworks.execute(f"SELECT schemaname || '.' || viewname FROM pg_views WHERE {is_own}")
    expected = {name: set() for (name,) in names}
    for view, table in adventureworks.execute(
        "SELECT view_schema || '.' || view_name, table_schema || '.' || table_name "
        "FROM information_schema.view_table_usage WHERE view_schema NOT IN ('pg_catalog', 'information_schema')"
    ):
        expected[view].add(table)
    traced = expected.keys() - answer.untraced.keys()
    assert len(expected) == 87 and len(traced) >= 80
    assert {view: found[view] for view in traced} == {view: expected[view] for view in traced}

    # The server also records each column that a view, materialized or not, depends on.
    columns = defaultdict(set)
    for view, column in adventureworks.execute(
        "SELECT ev_class::regclass::text, refobjid::regclass::text || '.' || attname FROM pg_depend "
        "JOIN pg_rewrite r ON r.oid = objid AND classid = 'pg_rewrite'::regclass "
        "JOIN pg_attribute ON attrelid = refobjid AND attnum = refobjsubid WHERE ev_class >= 16384"
    ):
        columns[view].add(column)
    for view in columns.keys() - answer.untraced.keys():
        assert {e["from"] for e in answer.edges if table_in(e["to"]) == view} == columns[view], view
    assert len(columns) == 88  # all but the one that reads through crosstab


def test_postgresql_tells_schemas_and_letter_case_apart(postgresql):
    postgresql.execute(
        "CREATE SCHEMA ln",
        'CREATE TABLE ln.twin ("Id" INT, id INT)',
        'CREATE TABLE ln."Twin" ("a.b" INT, doc JSON)',
        "CREATE TABLE public.twin (id INT)",
        "CREATE FUNCTION ln.peek() RETURNS INT LANGUAGE sql AS 'SELECT 1 FROM ln.twin'",
        'CREATE MATERIALIZED VIEW ln.m AS SELECT "Id" AS a, (SELECT id FROM twin) AS b FROM ln.twin',
        'CREATE VIEW ln.v AS SELECT "a.b", e.key FROM ln."Twin", LATERAL json_each(doc) e',
        "CREATE VIEW ln.f AS SELECT ln.peek() + id AS n FROM twin",
    )
    try:
        answer = workbench.lineage(postgresql.url)
    finally:
        postgresql.execute("DROP SCHEMA ln CASCADE", "DROP TABLE public.twin")
    assert {(e["from"], e["to"]) for e in answer.edges if e["to"].startswith("ln.")} == {
        ("ln.twin.Id", "ln.m.a"),
        ("public.twin.id", "ln.m.b"),
        ("ln.Twin.a.b", "ln.v.a.b"),
        ("ln.Twin.doc", "ln.v.key"),
        ("public.twin.id", "ln.f.n"),
    }
    assert [name for name in answer.untraced if name.startswith("ln.")] == ["ln.f"]


def test_a_definition_that_may_not_be_seen_is_named(mariadb, command):
    mariadb.execute("CREATE TABLE ln_closed (n INT)", "CREATE VIEW ln_unseen AS SELECT n FROM ln_closed")
    try:
        code, out, errors = command("lineage", mariadb.url, "--table", "ln_closed")
        report = workbench.profile(mariadb.url, table=["ln_closed", "ln_unseen"], profiles="null-ratio").report
    finally:
        mariadb.execute("DROP VIEW ln_unseen", "DROP TABLE ln_closed")
    assert code == 0 and "may still depend on it" in out
    assert "Not traced: test.ln_unseen: this user may not see its definition." in errors
    assert "may still depend on it" in impact_in(report, 0).dependents_note
    assert "could not be traced" in impact_in(report, 1).origins_note


def traced(sql, dialect, columns=()):
    tables = {TableName("t"): ["a", "b"], TableName("u"): ["a", "c"], TableName("v"): list(columns)}
    (found,) = trace_views(Definitions(dialect, [View(TableName("v"), sql)], tables, [""]), Job()).derivations
    return found


@pytest.mark.parametrize(
    ("sql", "dialect", "obstacle"),
    [
        ("SELECT a FROM t WHERE ((", "sqlite", Obstacle.UNPARSED),
        ("SELECT a FROM gone", "sqlite", Obstacle.UNKNOWN_TABLE),
        ("SELECT gone FROM t", "sqlite", Obstacle.UNKNOWN_COLUMN),
        ("SELECT * FROM t PIVOT (SUM(a) FOR b IN (1, 2))", "duckdb", Obstacle.UNSUPPORTED),
        ("SELECT * FROM rows_of(1)", "tsql", Obstacle.FUNCTION),
    ],
)
def test_what_cannot_be_traced_says_why(sql, dialect, obstacle):
    found = traced(sql, dialect)
    assert found.obstacle is obstacle
    assert found.suspects == ((TableName("t"),) if obstacle is Obstacle.UNPARSED else ())


@pytest.mark.parametrize(
    ("sql", "dialect", "columns", "expected"),
    [
        ("SELECT * EXCLUDE (a) REPLACE (a + 1 AS b) FROM t", "duckdb", "b", "t.a>b"),
        ("SELECT a.field AS f, f + 1 AS g FROM t", "duckdb", "f g", "t.a>f t.a>g"),
        ("SELECT b, a FROM t UNION BY NAME SELECT a, c FROM u", "duckdb", "b a c", "t.b>b t.a>a u.a>a u.c>c"),
        ("SELECT a FROM t NATURAL FULL JOIN u", "postgres", "a", "t.a>a u.a>a t.a>rows u.a>rows"),
        ("SELECT a FROM (SELECT a, b FROM t) s", "postgres", "a", "t.a>a t.b>named"),
        ("SELECT b AS a FROM t ORDER BY a", "postgres", "a", "t.b>a t.b>rows"),
        ('SELECT a || "SECRET" FROM t', "sqlite", "x", "t.a>x"),
        ("SELECT a||'SECRET' FROM t", "sqlite", "a||'SECRET'", "t.a>a||…"),
    ],
)
def test_awkward_queries(sql, dialect, columns, expected):
    found = traced(sql, dialect, columns.split())
    assert found.obstacle is None
    assert {f"{own.table}.{own.column}>{own.into or own.role}" for own in found.feeds} == set(expected.split())


def test_a_view_on_a_view_breaks_with_it_though_no_value_arrives():
    tables = {TableName("t"): ["a", "b"], TableName("v"): ["a", "b"], TableName("w"): ["a"]}
    both = [View(TableName("v"), "SELECT * FROM t"), View(TableName("w"), "SELECT a FROM v")]
    lineage = trace_views(Definitions("sqlite", both, tables, [""]), Job())
    effects = Graph(lineage.derivations).effects(TableName("t"), "b")
    assert [(str(name), own.changes_data) for name, own in effects.items()] == [("v", True), ("w", False)]
    assert {feed.role for made in lineage.derivations for feed in made.feeds} == {Role.VALUE}


LOG = [
    "SELECT t FROM ln_upper WHERE t > 4711",
    "SELECT x FROM ln_star JOIN ln_a USING (x)",
    "SELECT z FROM ln_b",
    "CREATE TABLE ln_copy AS SELECT x AS n, y FROM ln_a WHERE id = 4711",
    "INSERT INTO ln_b (z) SELECT x FROM ln_a",
    "INSERT INTO ln_b SELECT 1, n, 2 FROM ln_copy",
    "INSERT INTO ln_b VALUES (1, 2, 3)",
    "INSERT INTO ln_odd SELECT (( 'SECRET' FROM ln_a",
]


@pytest.mark.parametrize("database", ["sqlite", "postgresql"], indirect=True)
def test_logs_add_loads_and_queries_through_views(views, command, tmp_path):
    log, profile = tmp_path / "log.csv", tmp_path / "p.xml"
    with log.open("w", newline="") as file:
        csv.writer(file).writerows([("query", "user"), *((own, "ann") for own in LOG)])
    answer = workbench.lineage(views.source, logs=[log])
    loads = {f"{short(e['from'])}>{short(e['to'])}" for e in answer.edges if short(e["to"]).startswith(("b.", "copy."))}
    assert loads == {"a.x>copy.n", "a.y>copy.y", "a.id>copy.*", "a.x>b.z", "copy.n>b.a_id"}
    assert [name.rpartition(".")[2] for name in answer.untraced if "ln_" in name] == ["ln_odd"]

    workbench.profile(views.source, table="ln_a", profiles="null-ratio").save(profile)
    assert "views have not been traced" in command("usage", profile, "--log", log)[1]
    assert command("lineage", profile)[0] == 2
    assert command("lineage", profile, "--save")[0] == 0
    assert command("usage", profile, "--log", log, "--save")[0] == 0
    saved = workbench.open_profile(profile)
    usage = saved.report.tables[0].usage
    assert (usage.total.queries, usage.unparsed) == (4, 1)
    assert {own.value: own.count for own in usage.total.columns} == {"x": 4, "y": 2, "id": 2}
    assert sorted(own.value.rpartition("ln_")[2] for own in usage.through_views) == ["star", "upper"]
    assert "SECRET" not in repr(usage) and "4711" not in repr(usage)
    dependents = workbench.lineage(saved, table="ln_a", column="y").dependents
    assert any(name.endswith("ln_copy") for name in dependents)
    assert workbench.again(profile).report.lineage == saved.report.lineage
