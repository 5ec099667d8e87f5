"""From one database to another: the script runs, the rows fit and load, and the copy reconciles as equal."""

import json
import sqlite3
from contextlib import closing, contextmanager
from dataclasses import replace
from itertools import count

import openpyxl
import pymysql
import pytest
import sqlalchemy as sa
from servers import Server

import workbench
from workbench.model.declared import NativeType
from workbench.model.selection import Setting
from workbench.structure.ddl.statements import create_tables

pytestmark = pytest.mark.usefixtures("password")

LOAD_HERE = "-- Load the rows here"
SIZES = "null-ratio", "statistics", "length"
_numbers = count()


@contextmanager
def new_database(server):
    name = f"migrated{next(_numbers)}"
    server.execute(f"CREATE DATABASE {name}")
    engine = sa.create_engine(server.admin.url.set(database=name), isolation_level="AUTOCOMMIT", poolclass=sa.NullPool)
    made = Server(engine, f"{server.url.rpartition('/')[0]}/{name}")
    if engine.name == "postgresql":
        grants = (
            f"ALTER DEFAULT PRIVILEGES GRANT {what} TO reader" for what in ("SELECT ON TABLES", "USAGE ON SCHEMAS")
        )
        made.execute(*grants)
    else:
        made.execute(f"GRANT SELECT ON {name}.* TO reader")
    try:
        yield made
    finally:
        server.execute(f"DROP DATABASE {name}" + (" WITH (FORCE)" if engine.name == "postgresql" else ""))


def run(server, script):
    """As a client does, with no parameters and all statements at once."""
    url = server.admin.url
    if server.admin.name == "postgresql":
        with closing(server.admin.raw_connection()) as connection:
            connection.cursor().execute(script)
        return
    flags = pymysql.constants.CLIENT.MULTI_STATEMENTS
    place = {"host": url.host, "port": url.port, "user": url.username, "database": url.database}
    with pymysql.connect(**place, client_flag=flags, autocommit=True) as connection, connection.cursor() as cursor:
        cursor.execute(script)
        while cursor.nextset():
            pass


def halves(script):
    tables, mark, rest = script.partition(LOAD_HERE)
    return tables, mark + rest


def copy_rows(source, target, tables):
    """From PostgreSQL, with the drivers alone. `tables` has each table's name in the target."""
    with closing(source.admin.raw_connection()) as reading, closing(target.admin.raw_connection()) as writing:
        rows, into = reading.cursor(), writing.cursor()
        for old, new in tables.items():
            if target.admin.name == "postgresql":
                with rows.copy(f"COPY {old} TO STDOUT") as lines, into.copy(f"COPY {new} FROM STDIN") as loading:
                    loading.write(b"".join(lines))
            else:
                found = rows.execute(f"SELECT * FROM {old}").fetchall()
                found = [[json.dumps(own) if isinstance(own, dict) else own for own in row] for row in found]
                into.executemany(f"INSERT INTO {new} VALUES ({', '.join(['%s'] * len(rows.description))})", found)


def keys_of(server):
    """Each primary key and foreign key, as its kind, its table and its columns."""
    own = "c.table_schema = DATABASE()" if server.admin.name != "postgresql" else "c.table_schema <> 'pg_catalog'"
    found = server.execute(
        "SELECT constraint_type, c.table_name, CONCAT(c.table_schema, constraint_name), column_name "
        "FROM information_schema.table_constraints c JOIN information_schema.key_column_usage "
        f"USING (table_schema, table_name, constraint_name) WHERE {own} ORDER BY ordinal_position"
    )
    keys = {}
    for kind, table, name, column in found:
        keys.setdefault((kind, table, name), []).append(column)
    return sorted((kind, table, columns) for (kind, table, _), columns in keys.items())


@pytest.fixture(scope="module")
def profiles():
    return {}


@pytest.mark.parametrize("server", ["postgresql", "mariadb"], indirect=True)
def test_adventureworks_is_created_loaded_and_reconciled(adventureworks, server, command, profiles, tmp_path):
    listing = "SELECT schemaname, tablename FROM pg_tables WHERE schemaname NOT IN ('pg_catalog', 'information_schema')"
    names = {f"{schema}.{name}": name for schema, name in adventureworks.execute(listing)}
    if not profiles:
        profiles["path"] = tmp_path / "p.xml"
        workbench.profile(adventureworks.url, table=list(names), profiles="null-ratio").save(profiles["path"])
    dialect = server.admin.name
    assert (
        command("export", profiles["path"], "--format", "ddl", "--dialect", dialect, "-o", tmp_path / "s.sql")[0] == 0
    )
    tables, rest = halves((tmp_path / "s.sql").read_text())
    with new_database(server) as target:
        run(target, tables)
        copy_rows(adventureworks, target, {name: name for name in names} if dialect == "postgresql" else names)
        run(target, rest)
        keys = keys_of(target)
        status, said, _ = command("reconcile", adventureworks.url, target.url, "--json")
    assert keys == keys_of(adventureworks)
    assert [sum(kind == wanted for kind, *_ in keys) for wanted in ("PRIMARY KEY", "FOREIGN KEY")] == [68, 82]
    assert [own for own in json.loads(said) if not own["equal"]] == []
    assert (status, len(json.loads(said))) == (0, 68)


AWKWARD = r"""
CREATE SCHEMA a; CREATE SCHEMA b;
CREATE DOMAIN a.code AS varchar(7) NOT NULL; CREATE TYPE a.mood AS ENUM ('it''s', 'a\b');
CREATE TABLE a.item (
    code text PRIMARY KEY, n serial UNIQUE, short a.code DEFAULT 'x''\', mood a.mood DEFAULT 'a\b', amount numeric,
    exact numeric(12, 4) DEFAULT -1.5, id uuid DEFAULT gen_random_uuid(), page xml, doc jsonb DEFAULT '{}', raw bytea,
    clock time(3), seen timestamptz(3) DEFAULT now(), day date DEFAULT CURRENT_DATE, flag boolean DEFAULT true,
    single real, best bigint, odd int DEFAULT floor(random() * 9), note text UNIQUE);
CREATE TABLE b.item (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, code text REFERENCES a.item ON DELETE CASCADE,
    boss smallint REFERENCES b.item);
ALTER TABLE a.item ADD FOREIGN KEY (best) REFERENCES b.item;
CREATE TABLE a.empty (id int PRIMARY KEY, amount numeric, wide varchar(9000), wider varchar(9001));
CREATE TABLE a.stray (id serial PRIMARY KEY, empty int);
COMMENT ON TABLE a.item IS E'it''s \\''); DROP TABLE x; --\nsecond line';
COMMENT ON COLUMN a.item.code IS '100% \';
INSERT INTO a.item (code, amount, page, doc, raw, clock, single) VALUES
    ('k', 123456789012345678901234567890.000000001, '<a>é</a>', '{"b": 1, "a": [2]}', '\x00ff', '23:59:59.125', 0.1),
    ('K', 0.5, NULL, NULL, '', NULL, 16777216), ('k ', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO b.item (code, boss) VALUES ('K', 2), ('k ', NULL);
UPDATE a.item SET best = 1;
INSERT INTO a.stray VALUES (0, 5);
ALTER TABLE a.stray ADD FOREIGN KEY (empty) REFERENCES a.empty NOT VALID;
"""
TYPES = """
SELECT CAST(attrelid AS regclass)::text, attname, format_type(atttypid, atttypmod) FROM pg_attribute
JOIN pg_class c ON c.oid = attrelid WHERE relkind = 'r' AND c.oid >= 16384 AND attnum > 0 ORDER BY 1, attnum
"""


@pytest.fixture(scope="module")
def awkward(postgresql):
    with new_database(postgresql) as source:
        run(source, AWKWARD)
        yield source


def test_awkward_declarations_survive(awkward, server):
    names = {"a.item": "a_item", "b.item": "b_item", "a.empty": "empty", "a.stray": "stray"}
    is_same = server.admin.name == "postgresql"
    names = {name: name for name in names} if is_same else names
    profile = workbench.profile(awkward.url, table=list(names), profiles=SIZES)
    script = profile.ddl(server.admin.name)
    assert "-- The foreign key (empty) to a.empty is left out: a.empty is empty." in script
    assert "its default is left out: floor((random()" in script
    tables, rest = halves(script)
    item, other = names["a.item"], names["b.item"]
    with new_database(server) as target:
        run(target, tables)
        copy_rows(awkward, target, names)
        run(target, rest)
        copy = workbench.reconcile(awkward.url, target.url)
        assert copy.equal and len(copy.tables) == 4, copy.tables.to_dict("records")
        assert workbench.reconcile(awkward.url, target.url, table="b.*").equal
        assert [kind for kind, *_ in keys_of(target)] == ["FOREIGN KEY"] * 3 + ["PRIMARY KEY"] * 4 + ["UNIQUE"] * 2
        filled = "n, short, mood, exact, flag, id IS NULL, seen IS NULL, day IS NULL"
        new = target.execute(
            f"INSERT INTO {item} (code) VALUES ('new')", f"SELECT {filled} FROM {item} WHERE code = 'new'"
        )
        assert new == [(4, "x'\\", "a\\b", -1.5, True, False, False, False)]
        target.execute(f"UPDATE {item} SET best = NULL", f"DELETE FROM {item} WHERE code = 'K'")
        assert target.execute(f"SELECT id FROM {other}") == [(2,)]
        described = workbench.profile(target.url, table=item, profiles="null-ratio").report.tables[0]
        assert described.declared.comment == "it's \\'); DROP TABLE x; --\nsecond line"
        assert described.column("code").comment == "100% \\"
        if is_same:
            assert target.execute(TYPES) == awkward.execute(TYPES)
        else:
            target.execute("INSERT INTO `empty` (id, amount) VALUES (1, 123456789.123456789)")


def test_the_script_for_sqlite_runs(awkward):
    with closing(sqlite3.connect(":memory:")) as target:
        target.executescript(workbench.profile(awkward.url, table=["a.*", "b.*"], profiles=SIZES).ddl("sqlite"))
        assert target.execute("INSERT INTO b_item (code) VALUES ('k') RETURNING id").fetchall() == [(1,)]
        assert len(target.execute("PRAGMA foreign_key_list(b_item)").fetchall()) == 2


@pytest.mark.parametrize("dialect", ["postgresql", "mariadb", "mysql", "sqlite", "sqlserver"])
def test_an_edited_profile_puts_no_sql_into_the_script(awkward, dialect):
    report = workbench.profile(awkward.url, table="b.item", profiles="null-ratio").report
    (table,) = report.tables
    harm = "1); DROP TABLE t; --"
    defaults = "'a' || " + harm, "'a'::text; DROP TABLE t", "now()\n;DROP TABLE t", "(1),DROP (2)"
    for default in defaults:
        declared = replace(
            table.declared,
            types=(NativeType("id", f"int{harm}"), NativeType("code", "text", collation=f'C" {harm}')),
            defaults=(Setting("code", default), Setting("boss", default)),
            foreign_keys=tuple(replace(key, on_delete=harm) for key in table.declared.foreign_keys),
        )
        script = create_tables(replace(report, tables=(replace(table, declared=declared),)), dialect)
        assert [line for line in script.splitlines() if "DROP" in line.partition("-- ")[0]] == []


def test_mariadb_keeps_its_own_types_and_is_not_compared_with_a_neighbour(mariadb, postgresql):
    columns = (
        "id INT UNSIGNED AUTO_INCREMENT PRIMARY KEY, big BIGINT UNSIGNED, size ENUM('s', 'it''s') DEFAULT 's', "
        "name VARCHAR(9) COLLATE latin1_swedish_ci DEFAULT 'a\\\\b', y YEAR, raw VARBINARY(4), "
        "seen DATETIME(3) DEFAULT CURRENT_TIMESTAMP(3) ON UPDATE CURRENT_TIMESTAMP(3)"
    )
    with new_database(mariadb) as source, new_database(mariadb) as target, new_database(postgresql) as other:
        source.execute(f"CREATE TABLE own ({columns})", f"INSERT INTO own (big) VALUES ({2**64 - 1})")
        profile = workbench.profile(source.url, table="own", profiles=SIZES)
        run(target, profile.ddl("mariadb"))
        assert target.execute("SHOW FULL COLUMNS FROM own") == source.execute("SHOW FULL COLUMNS FROM own")
        assert workbench.reconcile(source.url, target.url).tables["only_left"].tolist() == [1]
        run(other, profile.ddl("postgresql"))
        new = other.execute(f"INSERT INTO own (big) VALUES ({2**64 - 1}) RETURNING id, size, name")
        assert new == [(2, "s", "a\\b")]


def shop(path, extra=""):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(
            "CREATE TABLE lines (id INTEGER PRIMARY KEY, sale INT REFERENCES Sales ON DELETE SET NULL,"
            "note VARCHAR(3));"
            "CREATE TABLE sales (id INTEGER PRIMARY KEY, follows INT REFERENCES sales (id));"
            "CREATE TABLE unused (id INT PRIMARY KEY);"
            "INSERT INTO sales VALUES (1, 5), (5, NULL); INSERT INTO lines VALUES (1, 1, 'longer'), (2, 5, NULL);"
            + extra
        )
    return path


@pytest.mark.parametrize("server", ["postgresql", "mariadb"], indirect=True)  # on MySQL, something is always unchecked
def test_all_tables_are_checked_as_if_loaded_together(server, command, tmp_path):
    profile = workbench.profile(shop(tmp_path / "shop.db"), table="*", profiles=SIZES)
    faults = "INSERT INTO lines VALUES (3, 3, NULL); CREATE TABLE spare (id INT); INSERT INTO spare VALUES (1)"
    workbench.profile(shop(tmp_path / "bad.db", faults), table="*", profiles=SIZES).save(tmp_path / "bad.xml")
    with new_database(server) as target:
        run(target, profile.ddl(server.admin.name))
        rules = target.execute("SELECT delete_rule FROM information_schema.referential_constraints")
        assert ("SET NULL",) in rules
        found = profile.fit(target.url)
        assert (found.fits, found.sentence) == (True, "All 3 tables fit, with 4 rows.")
        assert profile.fit(target.url, table="lines").misfits["Rows"].tolist() == [2]  # whose parent stays empty
        status, said, _ = command("fit", tmp_path / "bad.xml", target.url, "-o", tmp_path / "d.xlsx")
        assert (status, said.splitlines()[0]) == (
            1,
            "1 of 4 tables would not fit. Also, 1 table was not fully checked.",
        )
        assert "lines: 1 of 3 rows would not fit." in said
        assert len(list(openpyxl.load_workbook(tmp_path / "d.xlsx")["Defects"].values)) == 2
        target.execute("INSERT INTO sales VALUES (3, NULL)")
        status, said, _ = command("fit", tmp_path / "bad.xml", target.url)
    assert (status, said.partition(" The")[0]) == (2, "Cannot tell: 1 of 4 tables could not be fully checked.")
    assert "spare: It was not checked." in said
