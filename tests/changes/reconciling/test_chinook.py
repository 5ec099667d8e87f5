import csv
import json
import sqlite3
from contextlib import closing
from datetime import datetime
from decimal import Decimal
from itertools import combinations

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import sqlalchemy as sa
from servers import PASSWORD

CONVERTERS = {"NUMERIC": lambda own: Decimal(str(own)), "DATETIME": datetime.fromisoformat}
TYPES = {"INTEGER": sa.BigInteger, "NUMERIC": sa.Numeric(14, 4), "DATETIME": sa.DateTime, "NVARCHAR": sa.Unicode(250)}


def tables_of(path):
    """Each one's name, its columns' kinds, its key and its rows."""
    with closing(sqlite3.connect(f"file:{path}?mode=ro", uri=True)) as database:
        for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            declared = database.execute(f"PRAGMA table_info({name})").fetchall()
            kinds = {own[1]: own[2].split("(")[0] for own in declared}
            rows = [
                {
                    column: CONVERTERS[kind](cell) if cell is not None and kind in CONVERTERS else cell
                    for (column, kind), cell in zip(kinds.items(), row, strict=True)
                }
                for row in database.execute(f"SELECT * FROM {name}")
            ]
            yield name, kinds, [own[1] for own in declared if own[5]], rows


@pytest.fixture
def copies(corpus, postgresql, mariadb, tmp_path, monkeypatch):
    monkeypatch.setenv("WORKBENCH_PASSWORD", PASSWORD)
    source = corpus / "db/Chinook_Sqlite.sqlite"
    for suffix in ("csv", "parquet"):
        (tmp_path / suffix).mkdir()
    postgresql.execute("CREATE SCHEMA chinook", "GRANT USAGE ON SCHEMA chinook TO reader")
    for name, kinds, key, rows in tables_of(source):
        pq.write_table(pa.Table.from_pylist(rows), tmp_path / "parquet" / f"{name}.parquet")
        with (tmp_path / "csv" / f"{name}.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([list(kinds), *(row.values() for row in rows)])
        for server, schema, spell in ((postgresql, "chinook", str.lower), (mariadb, None, str)):
            own = [
                sa.Column(spell(column), TYPES[kind], key=column, primary_key=column in key, autoincrement=False)
                for column, kind in kinds.items()
            ]
            table = sa.Table(spell(name), sa.MetaData(), *own, schema=schema, mysql_charset="utf8mb4")
            with server.admin.begin() as connection:
                table.create(connection)
                connection.execute(table.insert(), rows)
    postgresql.execute("GRANT SELECT ON ALL TABLES IN SCHEMA chinook TO reader")
    yield [source, postgresql.url, mariadb.url, tmp_path / "parquet", tmp_path / "csv"]
    postgresql.execute("DROP SCHEMA chinook CASCADE")
    mariadb.execute(*(f"DROP TABLE {name}" for name, *_ in tables_of(source)))


def test_every_copy_equals_every_other_until_three_rows_are_corrupted(copies, command, mariadb):
    wanted = [word for name, *_ in tables_of(copies[0]) for word in ("--table", name)]
    for left, right in combinations(copies, 2):
        status, said, errors = command("reconcile", left, right, *wanted, "--json")
        found = json.loads(said)
        assert (status, len(found), sum(own["right_rows"] for own in found)) == (0, 11, 15_607), (left, right, errors)
    assert command("reconcile", copies[0], copies[4])[1].endswith("All 11 tables are equal.\n")
    mariadb.execute(
        "UPDATE Invoice SET Total = Total + 0.0001 WHERE InvoiceId = 7",
        "UPDATE Customer SET City = UPPER(City) WHERE CustomerId = 2",
        "UPDATE Track SET Composer = '' WHERE TrackId = 63",
    )
    for memory in ("4GB", "1MB"):
        status, said, _ = command("reconcile", copies[1], copies[2], *wanted, "--json", "--memory", memory)
        changed = [own["changed_by_column"] for own in json.loads(said) if not own["equal"]]
        assert (status, changed) == (1, [{"city": 1}, {"total": 1}, {"composer": 1}])
