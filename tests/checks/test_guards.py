"""Faults that lie close to good data, each beside the good data that must stay silent."""

import random
import sqlite3
from contextlib import closing
from datetime import date, timedelta

import openpyxl
import pytest
from helpers import make_sqlite, profiled, write

ENGINES = pytest.mark.parametrize("engine", ["memory", "sql"])


def found(data, **options):
    return [(own.kind, own.columns[-1], own.rows, own.is_fault) for own in profiled(data, **options).findings]


def test_a_code_that_counts_up_is_an_id_under_any_name():
    codes = [f"NF-{10_000 + n}" for n in range(200)]
    codes[15] = codes[14]
    weights = [n * 7 % 200 + 0.5 for n in range(200)]
    assert found({"Consignment": codes, "weight": weights}) == [("near-key", "Consignment", 1, True)]
    assert found({"weight": weights, "Consignment": codes}) == []


def test_an_id_that_repeats_as_chance_would_have_it_is_no_near_key():
    dice = random.Random(1)
    cards = [f"L{dice.randrange(99_999):05}" for _ in range(3000)]
    invoices = [f"INV{n - (n == 50):05}" for n in range(3000)]
    table = {"txn_id": list(range(3000)), "loyalty_id": cards, "invoice_no": invoices}
    assert found(table) == [("near-key", "invoice_no", 1, False)]


@pytest.mark.parametrize(
    ("name", "years", "grades"), [("Delivered", 3, [True]), ("seen", 35, [False]), ("seen", 3, []), ("due", 35, [])]
)
def test_a_date_far_ahead_is_judged_by_its_name_and_its_distance(name, years, grades):
    days = [date.today() - timedelta(n) for n in range(1, 100)] + [date(date.today().year + years, 8, 1)]
    assert found({"row": list(range(100)), name: days}) == [("future-date", name, 1, grade) for grade in grades]


@pytest.mark.parametrize(("rate", "expected"), [(2.9, [("near-dependency", "rate", 1, False)]), (2.5, [])])
def test_a_rate_that_no_other_row_has_is_worth_a_look(rate, expected):
    services = ["Standard", "Express", "Economy"] * 100
    rates = [rate, *([1.8, 2.5, 1.2] * 100)[1:]]
    assert found({"row": list(range(300)), "service": services, "rate": rates}) == expected


@pytest.mark.parametrize(
    ("address", "times", "is_found"),
    [
        ("unknown@example.com", 3, True),
        ("NoEmail@shop.com", 150, True),
        ("test@test.com", 2, True),
        ("test@test.com", 1, False),
        ("nora@example.com", 3, False),
    ],
)
def test_a_made_up_address_that_repeats_is_a_placeholder(address, times, is_found):
    addresses = [f"buyer{n}@example.com" for n in range(100)] + [address] * times
    table = {"row": list(range(len(addresses))), "email": addresses}
    assert found(table) == [("placeholder", "email", times, True)] * is_found


def test_codes_that_lost_their_zeros_are_no_outliers_too():
    assert found({"zip": [*range(90_000, 90_200), *range(2_140, 2_149)]}) == [("lost-zeros", "zip", 9, True)]


@ENGINES
@pytest.mark.parametrize("far", [[], ["5000"]])
def test_orphans_are_no_outliers_too(tmp_path, engine, far):
    with closing(sqlite3.connect(tmp_path / "t.sqlite")) as database, database:
        database.execute("CREATE TABLE owners (owner_id INTEGER PRIMARY KEY)")
        database.execute("CREATE TABLE pets (pet_id INTEGER PRIMARY KEY, owner_id INTEGER REFERENCES owners)")
        database.executemany("INSERT INTO owners VALUES (?)", [(n,) for n in [*range(100), *far]])
        database.executemany("INSERT INTO pets VALUES (?, ?)", enumerate([*range(100), *range(100), 9001, 9002, *far]))
    table = profiled(tmp_path / "t.sqlite", table="pets", engine=engine)
    told = {own.kind: (own.rows, [each.found for each in own.corrections]) for own in table.findings}
    assert told == {"orphans": (2, []), **({"outlier": (1, far)} if far else {})}


@ENGINES
def test_the_dates_of_a_query_on_sqlite_cannot_help_being_text(tmp_path, engine):
    make_sqlite(tmp_path / "t.sqlite", "day DATE, paid TEXT", [(f"2024-01-0{n}", f"{n}.5") for n in range(1, 9)])
    assert found(tmp_path / "t.sqlite", query="SELECT * FROM t", engine=engine) == [("held-as-text", "paid", 8, False)]


def test_the_workbook_asks_for_the_value_that_a_placeholder_stands_for(command, tmp_path):
    source = write(tmp_path / "t.csv", "row,weight\n" + "".join(f"{n},{n}.5\n" for n in range(1, 40)) + "40,n/a\n")
    command("profile", source, "-o", tmp_path / "p.xml")
    command("export", tmp_path / "p.xml", "--format", "defects", "-o", tmp_path / "d.xlsx")
    _, entry = openpyxl.load_workbook(tmp_path / "d.xlsx")["Defects"].values
    assert entry[1:4] == ("weight", "n/a", "(the real value, or empty if there is none)")
