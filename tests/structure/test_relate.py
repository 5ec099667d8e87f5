import json
import sqlite3
from contextlib import closing

import pytest
from helpers import write
from lxml import etree

import workbench

pytestmark = pytest.mark.usefixtures("password")

CHINOOK = """Album.ArtistId>Artist Customer.SupportRepId>Employee Employee.ReportsTo>Employee
Invoice.CustomerId>Customer InvoiceLine.InvoiceId>Invoice InvoiceLine.TrackId>Track PlaylistTrack.PlaylistId>Playlist
PlaylistTrack.TrackId>Track Track.AlbumId>Album Track.GenreId>Genre Track.MediaTypeId>MediaType"""


def related(command, *arguments):
    status, output, errors = command("relate", *arguments, "--json")
    assert status == 0, errors
    return json.loads(output)


def test_chinook_without_its_declared_keys(corpus, tmp_path, command):
    original, expected = corpus / "db" / "Chinook_Sqlite.sqlite", set(CHINOOK.split())
    with closing(sqlite3.connect(tmp_path / "bare.db", uri=True)) as copy:
        copy.execute("ATTACH ? AS original", [f"{original.as_uri()}?mode=ro"])
        for (name,) in copy.execute("SELECT name FROM original.sqlite_master WHERE type = 'table'").fetchall():
            copy.execute(f"CREATE TABLE main.{name} AS SELECT * FROM original.{name}")
    for source, top, declared in ((tmp_path / "bare.db", 14, False), (original, 11, True)):
        found = related(command, source)[:top]
        assert {f"{item['from']}>{item['to'].partition('.')[0]}" for item in found} >= expected
        assert {item["declared"] for item in found} == {declared}


def test_names_orphans_and_declared_keys(database, tmp_path, command):
    stem = f"r{database.kind[0]}"
    database.create(
        {"id": "INT PRIMARY KEY", "name": "VARCHAR(9)"}, [(n, f"n{n}") for n in range(1, 21)], f"{stem}_cities"
    )
    database.create({"id": "INT PRIMARY KEY"}, [(n,) for n in range(1, 31)], f"{stem}_kinds")
    columns = {"id": "INT", f"{stem}_city_id": "INT", "sort": f"INT REFERENCES {stem}_kinds (id)", "quantity": "INT"}
    database.create(columns, [(n, n % 22, 1 + n % 3, 1) for n in range(1, 101)], f"{stem}_shops")
    found = related(command, database.source, "--table", f"*{stem}_*", "--diagram", tmp_path / "d.svg")
    summary = [
        (item["from"].split(".")[-1], item["to"].split(".")[-2], item["orphans"], item["declared"]) for item in found
    ]
    assert summary == [("sort", f"{stem}_kinds", 0, True), (f"{stem}_city_id", f"{stem}_cities", 8, False)]
    assert {"sort", "8"} <= {text.strip() for text in etree.parse(tmp_path / "d.svg").getroot().itertext()}


def test_the_files_of_a_folder(tmp_path, command):
    write(tmp_path / "products.csv", "sku,name\nA-1,Pan\nA-2,Pot\n")
    write(tmp_path / "sales.csv", "day,SKU\n2024-01-01,A-1\n2024-01-01,A-2\n2024-01-02,A-1\n")
    assert [(item["from"], item["to"]) for item in related(command, tmp_path)] == [
        ("sales.csv.SKU", "products.csv.sku")
    ]


def test_a_partitioned_table_is_one_table_with_one_key(postgresql, command):
    postgresql.execute(
        "CREATE TABLE split_orders (id INT PRIMARY KEY) PARTITION BY RANGE (id)",
        "CREATE TABLE split_orders_1 PARTITION OF split_orders FOR VALUES FROM (0) TO (10)",
        "CREATE TABLE split_orders_2 PARTITION OF split_orders FOR VALUES FROM (10) TO (20)",
        "CREATE TABLE split_lines (sale INT REFERENCES split_orders)",
        "INSERT INTO split_orders VALUES (1), (11)",
        "INSERT INTO split_lines VALUES (1), (11), (11)",
    )
    found = related(command, postgresql.url, "--table", "public.split_*")
    assert [(item["to"], item["orphans"]) for item in found] == [("public.split_orders.id", 0)]
    tables = workbench.profile(postgresql.url, table="public.split_*").report.tables
    assert [table.rows for table in tables] == [3, 2]


@pytest.mark.parametrize("database", ["mariadb", "sqlite"], indirect=True)
def test_a_declared_key_is_judged_by_its_collation(database, command):
    code = "VARCHAR(2)" if database.server else "TEXT COLLATE NOCASE"
    database.create({"code": f"{code} PRIMARY KEY"}, [("US",), ("DE",)], "loose_lands")
    rows = [("us",), ("US",), ("de",), (None,)]
    database.create({"land": "VARCHAR(2) REFERENCES loose_lands (code)"}, rows, "loose_towns")
    (found,) = related(command, database.source, "--table", "*loose_*")
    assert (found["declared"], found["strength"], found["orphans"]) == (True, 1, 0)
    assert "2 rows match only as the database compares" in found["reasons"][1]
    unchecked = "SET STATEMENT foreign_key_checks = 0 FOR " if database.server else ""
    database.execute(f"{unchecked}INSERT INTO loose_towns VALUES ('FR')")
    (found,) = related(command, database.source, "--table", "*loose_*")
    assert (found["strength"], found["orphans"]) == (0.75, 1)


@pytest.mark.parametrize(
    "names",
    [
        "status statuses",
        "status status",
        "person people",
        "category categories",
        "address addresses",
        "bus buses",
        "movie movies",
        "child children",
        "alias aliases",
        "warehouse warehouses",
        "case cases",
        "specimen specimens",
    ],
)
def test_a_name_finds_its_plural_despite_orphans(tmp_path, command, names):
    one, many = names.split()
    write(tmp_path / f"{many}.csv", "id\n" + "".join(f"{n}\n" for n in range(1, 6)))
    write(tmp_path / "others.csv", "id\n" + "".join(f"{n}\n" for n in range(1, 10)))
    write(tmp_path / "facts.csv", f"id,{one}_id\n" + "".join(f"{n},{1 + n % 6}\n" for n in range(60)))
    assert [(item["to"], item["orphans"]) for item in related(command, tmp_path)] == [(f"{many}.csv.id", 10)]


def test_hierarchies(database, command):
    def create(name, column, values):
        database.create({"id": "INT PRIMARY KEY", column: "INT"}, list(enumerate(values, 1)), f"tree_{name}")

    create("people", "manager_id", [None, *(1 + n % 4 for n in range(59))])
    create("topics", "parent_id", [None, *(1 + n % 3 for n in range(39))])
    create("teams", "manager_id", [1, 2, 3, 4, 4])
    found = related(command, database.source, "--table", "*tree_*")
    assert {(item["from"].partition("tree_")[2], item["to"].partition("tree_")[2]) for item in found} == {
        ("people.manager_id", "people.id"),
        ("topics.parent_id", "topics.id"),
        ("teams.manager_id", "people.id"),
    }
    assert min(item["score"] for item in found) >= 0.5


def test_the_diagram_leaves_out_what_is_only_possible(tmp_path, command):
    write(tmp_path / "kinds.csv", "id\n" + "".join(f"{n}\n" for n in range(9)))
    write(tmp_path / "sales.csv", "id,quantity\n" + "".join(f"{100 + n},{n % 3}\n" for n in range(30)))
    (found,) = related(command, tmp_path, "--diagram", tmp_path / "d.svg")
    assert (found["from"], found["score"] < 0.5) == ("sales.csv.quantity", True)
    assert "quantity" not in (tmp_path / "d.svg").read_text(encoding="utf-8")


def test_booleans_and_uuids_are_found_in_their_own_copy_on_another_server(postgresql, mariadb, engine):
    key = "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"
    name = f"copied_{engine}"
    postgresql.execute(
        f"CREATE TABLE {name} (flag boolean, id uuid, shouted text)",
        f"INSERT INTO {name} VALUES (true, '{key}', upper('{key}')), (false, NULL, NULL)",
    )
    mariadb.execute(
        f"CREATE TABLE {name} (flag boolean, one_bit bit(1), id char(36))",
        f"INSERT INTO {name} VALUES (true, 1, upper('{key}')), (false, 0, NULL)",
    )
    elsewhere = [
        (own, name, theirs, mariadb.url) for own, theirs in (("flag", "flag"), ("flag", "one_bit"), ("id", "id"))
    ]
    there = workbench.profile(
        postgresql.url, table=name, engine=engine, inclusions=[*elsewhere, ("shouted", name, "id")]
    )
    back = workbench.profile(
        mariadb.url, table=name, engine=engine, inclusions=[("flag", name, "flag", postgresql.url)]
    )
    assert [*there.inclusions["Strength"], *back.inclusions["Strength"]] == [1] * 5
