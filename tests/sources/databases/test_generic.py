"""Databases that have no module of their own, played by SQLite under other names."""

import json
import sqlite3
import time
from contextlib import closing
from importlib.util import find_spec

import pytest
import sqlalchemy as sa
import sqlglot
from helpers import profiled, values_of
from sqlalchemy.dialects import registry
from sqlalchemy.dialects.sqlite.pysqlite import SQLiteDialect_pysqlite
from sqlglot.optimizer.normalize_identifiers import normalize_identifiers

import workbench
from workbench import WorkbenchError
from workbench.model.declared import ForeignKey
from workbench.model.selection import TableName
from workbench.profiles.wording import extent
from workbench.sources.databases.session import Session

# Oracle's dialect comes with SQLAlchemy. Snowflake's is large, so it is tried only where it is installed.
FOLDING = ["oracle", *(["snowflake"] if find_spec("snowflake") else [])]


class Stranger(SQLiteDialect_pysqlite):
    """Its schemas are files beside the database, and the URL's `schema` is the default one."""

    supports_statement_cache = False
    schemas = ("SHOP", "quiet")

    def create_connect_args(self, url):
        self.url = url
        return super().create_connect_args(url.difference_update_query(["schema"]))

    def connect(self, *arguments, **options):
        connection = super().connect(*arguments, **options)
        for schema in self.schemas:
            connection.execute(f"ATTACH ? AS {schema}", [f"{self.url.database}.{schema}"])
        connection.create_function("slowly", 1, lambda seconds: time.sleep(seconds))
        return connection

    def _get_default_schema_name(self, connection):
        return self.url.query.get("schema", "main")


def folding_like(real):
    """Reflects as the `real` dialect does: it lists names in its own spelling, and finds them only by that."""

    def spelled(found):
        if isinstance(found, list):
            return list(map(spelled, found))
        if isinstance(found, dict):
            names = ("name", "constrained_columns", "referred_columns", "referred_table", "referred_schema")
            return {key: spelled(value) if key in names else value for key, value in found.items()}
        return real.normalize_name(found)

    def reflecting(method):
        def reflect(self, connection, *names, **options):
            stored = [real.denormalize_name(name) for name in (*names, options.get("schema")) if name]
            plain = Stranger()
            plain.server_version_info = self.server_version_info
            schemas = plain.get_schema_names(connection)
            if stored and stored[-1] not in schemas:
                raise sa.exc.NoSuchTableError(stored[-1])
            if len(stored) == 2 and stored[0] not in plain.get_table_names(connection, stored[1]):
                raise sa.exc.NoSuchTableError(stored[0])
            return spelled(getattr(plain, method)(connection, *stored))

        return reflect

    methods = ("get_schema_names", "get_table_names", "get_columns", "get_pk_constraint", "get_foreign_keys")
    spelling = {name: staticmethod(getattr(real, name)) for name in ("normalize_name", "denormalize_name")}
    members = {"requires_name_normalize": True, "supports_statement_cache": False}
    return type("Folding", (Stranger,), members | spelling | {method: reflecting(method) for method in methods})


@pytest.fixture
def url(tmp_path, monkeypatch):
    monkeypatch.setitem(registry.impls, "stranger", lambda: Stranger)
    with closing(sqlite3.connect(tmp_path / "db.SHOP")) as shop:
        shop.execute("CREATE TABLE PEOPLE (ID INT PRIMARY KEY)")
        shop.execute('CREATE TABLE ORDERS (ID INT PRIMARY KEY, BUYER INT REFERENCES PEOPLE (ID), "note" VARCHAR(9))')
        shop.executemany("INSERT INTO ORDERS VALUES (?, NULL, 'x')", [(n,) for n in range(1000)][::-1])
        shop.commit()
    with closing(sqlite3.connect(tmp_path / "db.quiet")) as quiet:
        quiet.executescript('CREATE TABLE orders ("Mixed" INT PRIMARY KEY); INSERT INTO orders VALUES (7)')
    return f"stranger:///{tmp_path / 'db'}"


@pytest.fixture
def statements(monkeypatch):
    """Those that read rows, as opposed to the catalog."""
    found = []
    start = Session.__init__

    def listening(self, *arguments):
        start(self, *arguments)
        sa.event.listen(self.connection, "before_execute", lambda _, statement, *rest: found.append(statement))

    monkeypatch.setattr(Session, "__init__", listening)
    return lambda: [statement for statement in found if isinstance(statement, sa.Select)]


@pytest.mark.parametrize("name", FOLDING)
def test_statements_name_what_is_stored_where_names_fold_to_capitals(url, statements, monkeypatch, name):
    real = registry.load(name)()
    monkeypatch.setitem(registry.impls, "stranger", lambda: folding_like(real))
    orders, quiet = workbench.profile(url, table=["shop.orders", "quiet.orders"], limit=3).report.tables
    types = {column.name: column.type_name for column in (*orders.columns, *quiet.columns)}
    assert types == {"ID": "integer", "BUYER": "integer", "note": "varchar(9)", "Mixed": "integer"}
    assert (orders.declared.primary_key, quiet.declared.primary_key) == (("ID",), ("Mixed",))
    assert orders.declared.foreign_keys == (ForeignKey(("BUYER",), TableName("PEOPLE", "SHOP"), ("ID",)),)
    assert list(values_of(orders, "ID")) == ["0", "1", "2"]

    tables, columns = set(), set()
    for statement in statements():
        text = str(statement.compile(dialect=real, compile_kwargs={"literal_binds": True}))
        tree = normalize_identifiers(sqlglot.parse_one(text, name), name)  # as the server would read each name
        tables |= {(table.db, table.name) for table in tree.find_all(sqlglot.exp.Table)}
        columns |= {column.name for column in tree.find_all(sqlglot.exp.Column) if not column.table}
    assert tables == {("SHOP", "ORDERS"), ("quiet", "orders")}
    assert columns == {"ID", "BUYER", "note", "Mixed"}


def test_the_schema_of_the_url_is_searched_first(url):
    assert str(profiled(f"{url}?schema=quiet").table) == "quiet.orders"
    assert str(profiled(f"{url}?schema=quiet", table="*").table) == "quiet.orders"
    assert str(profiled(f"{url}?schema=quiet", table="people").table) == "SHOP.PEOPLE"
    assert len(workbench.profile(url, table="*", profiles="null-ratio").report.tables) == 3


def test_a_table_that_would_not_fit_is_refused_unless_a_part_is_chosen(url):
    small = {"table": "SHOP.ORDERS", "memory": "20kB", "profiles": "null-ratio"}
    with pytest.raises(WorkbenchError, match="would not fit in 20 kB"):
        profiled(url, **small)
    parts = {"sample": 10}, {"limit": 10}, {"where": "ID < 10"}, {"engine": "memory"}
    assert [profiled(url, **small, **part).rows for part in parts] == [10, 10, 10, 1000]


def test_a_sample_is_drawn_from_all_the_rows_as_they_arrive(url, monkeypatch):
    monkeypatch.setattr("workbench.sources.databases.session._BATCH_CELLS", 1)
    for size in (50, "5%"):
        table = profiled(url, table="SHOP.ORDERS", sample=size, profiles="values")
        ids = list(map(int, values_of(table, "ID")))
        assert (len(ids), table.rows, table.total_rows, max(ids) - min(ids) > 400) == (50, 50, 1000, True)
    assert not profiled(url, table="SHOP.ORDERS", sample=5000, profiles="values").sampled
    assert profiled(url, table="SHOP.ORDERS", sample=5, where="ID < 0").rows == 0


def test_a_limit_counts_no_rows_and_claims_no_total(url, statements, tmp_path, command):
    status, said, _ = command("profile", url, "--table", "SHOP.ORDERS", "--limit", 5, "-o", tmp_path / "p.xml")
    assert (status, [own for own in statements() if "COUNT" in str(own)]) == (0, [])
    report = workbench.open_profile(tmp_path / "p.xml").report
    (table,) = report.tables
    assert (table.rows, table.sampled, table.all_rows) == (5, True, None)
    assert extent(report, table) == "Only rows 1 to 5 (the others were not counted)" and extent(report, table) in said
    assert command("export", tmp_path / "p.xml", "--format", "html", "-o", tmp_path / "p.html")[0] == 0
    assert command("export", tmp_path / "p.xml", "--format", "datahub", "-o", tmp_path / "p.json")[0] == 0
    assert "rowCount" not in json.loads((tmp_path / "p.json").read_text())[0]["aspect"]["json"]


@pytest.mark.parametrize(
    ("part", "expected"),
    [({"limit": 2000}, (False, 1000)), ({"offset": 990}, (True, 1000)), ({"offset": 2000}, (True, None))],
)
def test_a_stretch_that_reaches_the_last_row_gives_the_total(url, part, expected):
    table = profiled(url, table="SHOP.ORDERS", profiles="null-ratio", **part)
    assert (table.sampled, table.all_rows) == expected


def test_a_timeout_does_not_claim_to_have_stopped_a_query(url):
    with pytest.raises(WorkbenchError, match=r"timeout of 1 s\. The driver could not stop it"):
        profiled(url, query="SELECT slowly(1.5) AS c", engine="memory", timeout=1)


def test_a_timeout_uses_the_drivers_own_cancel(url, monkeypatch):
    class Cancellable(sqlite3.Connection):
        cancel = sqlite3.Connection.interrupt

    connect = Stranger.connect
    monkeypatch.setattr(Stranger, "connect", lambda *given, **options: connect(*given, **options, factory=Cancellable))
    endless = "WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT slowly(0.01) FROM r) SELECT COUNT(*) AS c FROM r"
    with pytest.raises(WorkbenchError, match="was asked to stop it"):
        profiled(url, query=endless, engine="memory", timeout=1)
