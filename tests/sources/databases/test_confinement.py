"""SQL on a database file, or a filter on a data file, touches no other file."""

import sqlite3
import tempfile
from contextlib import closing

import duckdb
import pytest
from helpers import make_sqlite, profiled, values_of, write

from workbench import WorkbenchError
from workbench.sources import connect, login_from_text
from workbench.sources.base import Job

REACHING_OUT = [
    "read_csv('secret.csv')",
    "'secret.csv'",
    "glob('*')",
    "read_duckdb('other.duckdb')",
    "enable_logging(storage = 'file', storage_path = 'log.csv')",
    "enable_logging(storage = 'stdout')",
    "query('FROM enable_logging(storage = ''file'', storage_path = ''logs'')')",
    "enable_profiling(format = 'json', save_location = 'secret.csv')",
]


def make_duckdb(path, *statements):
    with duckdb.connect(path, config={"autoinstall_known_extensions": False}) as database:
        for statement in ("CREATE TABLE t AS SELECT 1 AS id", *statements):
            database.execute(statement)
    return path


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The working folder, with the system's temporary folder inside it."""
    folder = tmp_path / "user"
    (folder / "temporary").mkdir(parents=True)
    monkeypatch.chdir(folder)
    monkeypatch.setattr(tempfile, "tempdir", str(folder / "temporary"))
    write(folder / "secret.csv", "id\n7\n")
    write(folder / "data.csv", "id\n1\n")
    make_duckdb(folder / "other.duckdb")
    make_duckdb(folder / "data.duckdb", "CREATE VIEW outside AS FROM read_csv('secret.csv')")
    return folder


@pytest.mark.parametrize("rows", REACHING_OUT)
def test_no_query_or_filter_reaches_another_file(folder, engine, rows):
    before = contents(folder)
    where = f"(SELECT COUNT(*) FROM {rows}) >= 0"
    for source, options in [
        ("data.duckdb", {"query": f"SELECT * FROM {rows}"}),
        ("data.duckdb", {"table": "t", "where": where}),
        ("data.csv", {"where": where}),
    ]:
        with pytest.raises(WorkbenchError, match="may not use other files"):
            profiled(source, engine=engine, **options)
    assert contents(folder) == before


def test_nor_does_a_view(folder, engine):
    with pytest.raises(WorkbenchError, match="may not use other files"):
        profiled("data.duckdb", table="outside", engine=engine)


@pytest.mark.parametrize("setting", ["autoload_known_extensions", "autoinstall_known_extensions"])
def test_no_extension_is_loaded_on_demand(folder, setting):
    where = f"NOT current_setting('{setting}')"
    assert profiled("data.duckdb", table="t", where=where).rows == profiled("data.csv", where=where).rows == 1


@pytest.mark.parametrize(
    "option",
    [
        "enable_external_access=true",
        "LOCK_CONFIGURATION=false",
        "allowed_directories=['.']",
        "temp_directory=.",
        "log_query_path=log.txt",
        "access_mode=read_write",
        "read_only=false",
    ],
)
def test_no_option_undoes_it(folder, option):
    before = contents(folder)
    with pytest.raises(WorkbenchError, match=r"no allowed DuckDB option|read-only"):
        profiled(f"duckdb:///data.duckdb?{option}", table="t")
    assert contents(folder) == before


def test_what_does_not_fit_in_memory_goes_to_a_private_folder(folder):
    before = contents(folder)
    url = "duckdb:///data.duckdb?memory_limit=40MB&threads=1&access_mode=READ_ONLY"
    with connect(login_from_text(url), Job()) as connection:
        run = connection.session.connection.exec_driver_sql
        run("CREATE TEMPORARY TABLE large AS SELECT md5(range::VARCHAR) FROM range(1500000)")
        spilled = run("SELECT path FROM duckdb_temporary_files()").scalars().all()
        assert spilled and all(path.startswith(str(folder / "temporary")) for path in spilled)
    assert contents(folder) == before


@pytest.mark.parametrize("name", ["memory", "main", "it's", "two.parts"])
def test_a_file_of_any_name_opens_beside_other_connections_to_it(tmp_path, name):
    path = make_duckdb(tmp_path / f"{name}.duckdb")
    with duckdb.connect(path, read_only=True) as hosts, connect(login_from_text(str(path)), Job()):
        (own_name,) = hosts.execute("SELECT current_database()").fetchone()
        assert values_of(profiled(path, query=f'SELECT id FROM "{own_name}".main.t'), "id") == {"1": 1}
        assert hosts.execute("SELECT current_setting('lock_configuration')").fetchone() == (False,)


@pytest.mark.filterwarnings("error")
def test_fetching_from_duckdb_warns_of_nothing(folder):
    assert profiled("data.duckdb", table="t", limit=1).rows == profiled("data.csv", where="id = 1").rows == 1


def test_sqlite_reaches_no_other_file_whatever_its_url_says(folder):
    make_sqlite(folder / "data.sqlite", "id INT", [(1,)])
    before = contents(folder)
    url = "sqlite:///data.sqlite?mode=rwc&uri=true"
    with pytest.raises(WorkbenchError, match=r"not authorized|no such function"):
        profiled(url, query="SELECT load_extension('secret.csv') AS c")
    with connect(login_from_text(url), Job()) as connection, closing(connection.session.driver_connection) as database:
        database.rollback()
        for statement in ("ATTACH 'new.sqlite' AS other", "VACUUM INTO 'copy.sqlite'", "DELETE FROM t"):
            with pytest.raises(sqlite3.OperationalError, match=r"too many attached|readonly"):
                database.execute(statement)
    assert contents(folder) == before
