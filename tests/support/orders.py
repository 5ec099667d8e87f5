"""A well-kept table of orders, and faults to plant in it."""

import csv
import random
from datetime import date, timedelta

STATES = {"TX": "Texas", "CA": "California", "NY": "New York", "OR": "Oregon", "FL": "Florida"}
TOWNS = ["Austin", "Fresno", "Albany", "Portland", "Tampa", "Dallas", "Oakland", "Buffalo", "Salem", "Orlando"]
CATEGORIES = ["Garden", "Kitchen", "Lighting", "Furniture", "Outdoor"]


def orders(rows=600, seed=0):
    dice = random.Random(seed)
    categories = [dice.choice(CATEGORIES) for _ in range(30)]
    table = []
    for number in range(rows):
        town = dice.randrange(len(TOWNS))
        product = dice.randrange(len(categories))
        cents, quantity, tax = dice.randrange(1500, 6000), dice.randint(1, 6), dice.randrange(50, 900)
        day = date(2024, 1, 1) + timedelta(dice.randrange(300))
        row = {
            "order_id": str(10_000 + number),
            "ordered": str(day),
            "shipped": str(day + timedelta(dice.randint(1, 9))),
            "vendor": str(dice.randint(1, 4)),
            "zip": f"{2_100 + 4_321 * town:05}",
            "town": TOWNS[town],
            "state": list(STATES)[town % 5],
            "sku": f"SKU-{product * 37:04}",
            "category": categories[product],
            "price": f"{cents / 100:.2f}",
            "quantity": str(quantity),
            "tax": f"{tax / 100:.2f}",
            "total": f"{(cents * quantity + tax) / 100:.2f}",
            "weight": f"{dice.randrange(20, 60)} kg",
            "height": f"{dice.gauss(170, 9):.1f}",
            "email": f"user{number}@example.org",
        }
        table.append(row)
    return table


def _other_category(row):
    return CATEGORIES[(CATEGORIES.index(row["category"]) + 1 + int(row["order_id"]) % 4) % 5]


def _day(row):
    return date.fromisoformat(row["ordered"])


# By the kind of finding: the column, what a fault makes of its cell, and whether the right value can be suggested.
FAULTS = {
    "placeholder": ("email", lambda row: "N/A", False),
    "stray-spaces": ("town", lambda row: row["town"] + " ", True),
    "variant": ("category", lambda row: row["category"].upper(), True),
    "misspelling": ("category", lambda row: row["category"][:2] + row["category"][3:], True),
    "name-and-code": ("state", lambda row: STATES[row["state"]], True),
    "date-formats": ("ordered", lambda row: _day(row).strftime("%d %b %Y"), True),
    "day-numbers": ("ordered", lambda row: str((_day(row) - date(1899, 12, 30)).days), True),
    "units": ("weight", lambda row: row["weight"].replace(" kg", "KG"), True),
    "rare-pattern": ("sku", lambda row: row["sku"].replace("-", ""), True),
    "held-as-text": ("height", lambda row: row["height"].replace(".", "o"), False),
    "wrong-scale": ("height", lambda row: str(round(float(row["height"]) * 100)), True),
    "negative": ("height", lambda row: "-" + row["height"], False),
    "zero": ("height", lambda row: "0.0", False),
    "implausible-date": ("ordered", lambda row: "1" + row["ordered"][1:], False),
    "invalid": ("email", lambda row: row["email"].replace("@", "."), False),
    "near-dependency": ("category", _other_category, True),
    "blank-in-group": ("category", lambda row: "", True),
    "wrong-total": ("total", lambda row: f"{float(row['total']) + 3 + int(row['order_id']) % 40:.2f}", True),
    "dates-out-of-order": ("shipped", lambda row: str(_day(row) - timedelta(20)), False),
}


def plant(table, kind, positions):
    """Gives the right value of each cell that it spoils, by line and column."""
    column, spoil, _ = FAULTS[kind]
    right = {(at + 2, column): table[at][column] for at in positions}
    for at in positions:
        table[at][column] = spoil(table[at])
    return right


def planted(kind, positions):
    table = orders()
    plant(table, kind, positions)
    return table


def saved(table, path):
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(table[0]))
        writer.writeheader()
        writer.writerows(table)
    return path


def defect_list(command, source, *flags):
    profile, listing = source.with_suffix(".xml"), source.with_name("defects.csv")
    assert command("profile", source, "-o", profile, "--overwrite", *flags)[0] == 0
    assert command("export", profile, "--format", "defects", "-o", listing, "--overwrite")[0] == 0
    with listing.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
