"""A made-up shop database with planted faults, for trying the app."""

import random
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import date, datetime, timedelta

from workbench.catalog.folders import home
from workbench.model.selection import Source
from workbench.workspace.document.run_file import RunOrder
from workbench.workspace.files import write_atomically
from workbench.workspace.history.recognition import recognise, with_decisions
from workbench.workspace.plans import Wishes, plan_for

_SCHEMA = """
CREATE TABLE customers (
    customer_id INTEGER PRIMARY KEY, first_name VARCHAR(40) NOT NULL, last_name VARCHAR(40) NOT NULL,
    email VARCHAR(120), phone VARCHAR(20), postal_code VARCHAR(10), city VARCHAR(40), state VARCHAR(2),
    country VARCHAR(2), birth_date DATE, credit_limit NUMERIC(8,2), newsletter BOOLEAN, fax VARCHAR(20));
CREATE TABLE products (
    product_id INTEGER PRIMARY KEY, sku VARCHAR(12), name VARCHAR(60), category VARCHAR(20), price NUMERIC(8,2),
    weight_kg REAL);
CREATE TABLE orders (
    order_id INTEGER, customer_id INTEGER, product_id INTEGER, ordered_at DATETIME, quantity INTEGER,
    amount NUMERIC(10,2), status VARCHAR(12));
"""
_FIRST = (
    "Ada",
    "Bram",
    "Chloé",
    "Dev",
    "Elif",
    "Femi",
    "Greta",
    "Hugo",
    "Ines",
    "Jun",
    "Kofi",
    "Lena",
    "Mateo",
    "Noor",
)
_LAST = ("Alder", "Birch", "Cedar", "Elm", "Hazel", "Juniper", "Larch", "Maple", "O'Rowan", "Poplar", "Tamarack", "Yew")
_CITIES = (
    ("Boston", "MA", "021"), ("Newark", "NJ", "071"), ("Austin", "TX", "787"), ("Dallas", "TX", "752"),
    ("Denver", "CO", "802"), ("Fresno", "CA", "937"), ("Oakland", "CA", "946"), ("Seattle", "WA", "981"),
)  # fmt: skip
_LAST_BEFORE_IMPORT = 1900  # later customers came through a spreadsheet, which dropped their leading zeros
_GOODS = {"Kitchen": ("kettle", "pan", "whisk"), "Garden": ("rake", "trowel"), "Office": ("lamp", "stapler", "tray")}


def sample_order() -> RunOrder:
    """All the tables and their relationships, with the rules and the hiding that the user has tried out on them."""
    plan = replace(plan_for(sample_source(), Wishes()), relates=True)
    known = recognise(plan, {})
    for data_set in known.values():
        plan = plan.also_hiding(data_set.plan.hiding) if data_set.plan else plan
    decided = {table: data_set.decisions for table, data_set in known.items()}
    ids = {table: data_set.id for table, data_set in known.items()}
    return RunOrder(with_decisions(plan, decided, keeps_own_rules=False), None, data_sets=ids)


def sample_source() -> Source:
    path = home() / "sample-shop.sqlite"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, sample_database(), overwrite=True)
    return Source("sqlite", str(path), "Sample shop")


def sample_database() -> bytes:
    dice = random.Random(7)
    customers = [_customer(dice, number) for number in range(1, 2001)]
    products = [_product(dice, number) for number in range(1, 121)]
    orders = [_order(dice, number, products) for number in range(1, 6001)]
    orders += dice.sample(orders, 24)  # a batch that was loaded twice
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(_SCHEMA)
        for table, rows in (("customers", customers), ("products", products), ("orders", orders)):
            database.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)
        database.commit()
        return database.serialize()


def _customer(dice: random.Random, number: int) -> tuple[object, ...]:
    def rarely(share: float, fault: object, usual: object) -> object:
        return fault if dice.random() < share else usual

    first, last = dice.choice(_FIRST), dice.choice(_LAST)
    city, state, area = dice.choices(_CITIES, range(len(_CITIES), 0, -1))[0]
    code = dice.randint(201, 989)
    line = dice.randint(100, 199)
    # Some faults gather in one place, so that "What sets these rows apart" has something to tell.
    dialled = f"{code}-555-0{line}" if state == "CA" else f"({code}) 555-0{line}"
    phone = dice.choices([dialled, "n/a", None], [90, 2, 8])[0]
    born = date(1984, 1, 1) + timedelta(days=round(dice.triangular(-14_000, 8_000, 0)))
    mailbox = f"{first[0]}.{last}{number}".lower().replace("'", "")
    email = rarely(0.015, "unknown@example.com", f"{mailbox}@example.com")
    postal_code = f"{area}{dice.randint(1, 9):02}"
    return (
        number,
        first,
        last,
        email,
        phone,
        postal_code.lstrip("0") if number > _LAST_BEFORE_IMPORT else postal_code,
        rarely(0.005, city + " ", rarely(0.005, city.upper(), city)),
        rarely(0.006, "NY", state),
        "US",
        rarely(0.04, None, rarely(0.004, "1900-01-01", born.isoformat())),
        round(dice.lognormvariate(7, 0.5), -1),
        dice.random() < 0.35,
        rarely(0.98, None, phone),
    )


def _product(dice: random.Random, number: int) -> tuple[int, str, str, str, float, float]:
    category = dice.choice(list(_GOODS))
    name = f"{dice.choice(('Small', 'Large', 'Steel', 'Oak'))} {dice.choice(_GOODS[category])}"
    sku = f"{category[:3].upper()}-{number:04}" if number % 40 else f"{category[:3].lower()}{number}"
    return number, sku, name, category, round(dice.randint(3, 90) + 0.99, 2), round(dice.lognormvariate(0, 0.8), 3)


def _order(
    dice: random.Random, number: int, products: list[tuple[int, str, str, str, float, float]]
) -> tuple[object, ...]:
    product = dice.choice(products)
    quantity = dice.choices([1, 2, 3, 5, -1], [600, 250, 100, 47, 3])[0]
    return (
        10_000 + number,
        dice.randint(1, 2010),  # the last ten customers do not exist
        product[0],
        str(datetime(2024, 1, 1) + timedelta(seconds=number * 9000 + dice.randint(0, 8999))),
        quantity,
        round(product[4] * quantity, 2),
        dice.choices(["delivered", "shipped", "returned", "Delivered", None], [800, 130, 50, 12, 8])[0],
    )
