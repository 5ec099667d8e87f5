"""Writes the made-up files that the manual's examples use into the current folder."""

import csv
import random
import shutil
import sqlite3
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import xlsxwriter

from workbench.workspace.sample import sample_database

Row = dict[str, str]
PLACES = [
    ("02108", "Boston", "MA", "East"),
    ("07102", "Newark", "NJ", "East"),
    ("78701", "Austin", "TX", "South"),
    ("75201", "Dallas", "TX", "South"),
    ("80202", "Denver", "CO", "West"),
    ("98101", "Seattle", "WA", "West"),
]
QUERIES = [
    ("2026-03-02 09:00", "ana", "SELECT amount FROM orders WHERE status = 'shipped'"),
    ("2026-03-02 09:05", "ana", "SELECT amount FROM orders WHERE status = 'returned'"),
    ("2026-03-03 14:00", "reports", "SELECT city, sales FROM sales_by_city"),
    ("2026-03-04 02:00", "loader", "CREATE TABLE refunds AS SELECT order_id, amount FROM orders WHERE amount < 0"),
]
WAREHOUSE = """
CREATE TABLE IF NOT EXISTS customers (
    customer_id INTEGER PRIMARY KEY, first_name TEXT, last_name TEXT, email TEXT, phone TEXT NOT NULL,
    postal_code TEXT, city TEXT, state TEXT, country TEXT, birth_date DATE, credit_limit NUMERIC,
    newsletter BOOLEAN, fax TEXT)
"""


def orders(last_day: date) -> list[Row]:
    """A week of them, without a fault."""
    dice = random.Random(last_day.toordinal())
    rows = []
    for number in range(1_200):
        ordered = last_day - timedelta(days=dice.randrange(7))
        cents, quantity, customer = dice.randrange(500, 6_000), dice.randint(1, 5), dice.randint(1, 2_000)
        tax = round(cents * quantity * 0.08)
        rows.append(
            {
                "order_id": str(last_day.timetuple().tm_yday * 10_000 + number),
                "ordered": str(ordered),
                "customer_id": str(customer),
                "email": f"customer{customer}@example.com",
                **dict(zip(("zip", "city", "state", "region"), dice.choice(PLACES), strict=True)),
                "status": dice.choices(["delivered", "shipped", "returned"], [16, 3, 1])[0],
                "price": f"{cents / 100:.2f}",
                "quantity": str(quantity),
                "tax": f"{tax / 100:.2f}",
                "total": f"{(cents * quantity + tax) / 100:.2f}",
            }
        )
    return rows


def with_faults(rows: list[Row]) -> list[Row]:
    for row in rows[5::97]:
        row["email"] = "n/a"
    for row in rows[9::113]:
        row["city"] += " "
    for row in [row for row in rows if row["state"] == "TX"][::40]:
        row["state"] = "Texas"
    for row in rows[17::300]:
        row["total"] = f"{float(row['total']) + 20:.2f}"
    return rows


def write_csv(name: str, rows: list[Row]) -> None:
    with Path(name).open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


def write_workbook(name: str, rows: list[Row]) -> None:
    with xlsxwriter.Workbook(name) as book:
        sheet = book.add_worksheet("Orders")
        sheet.write(0, 0, "Orders of the week")
        for line, cells in enumerate([list(rows[0]), *(list(row.values()) for row in rows)], 2):
            sheet.write_row(line, 0, cells)


def main() -> None:
    dirty = with_faults(orders(date(2026, 2, 26)))
    write_csv("orders.csv", dirty)
    write_workbook("vendor.xlsx", dirty)
    copy = [row | {"status": "lost"} if at in (3, 700) else row for at, row in enumerate(dirty[:-1])]
    pq.write_table(pa.Table.from_pylist(copy), "copy.parquet")
    write_csv("orders_2026-03-05.csv", orders(date(2026, 3, 5)))
    week = orders(date(2026, 3, 12))
    write_csv("orders_2026-03-12.csv", [row | {"email": ""} if row["region"] == "West" else row for row in week])
    Path("shop.sqlite").write_bytes(sample_database())
    with closing(sqlite3.connect("shop.sqlite")) as shop:
        shop.execute(
            "CREATE VIEW sales_by_city AS SELECT city, SUM(amount) AS sales "
            "FROM orders JOIN customers USING (customer_id) GROUP BY city"
        )
    shutil.copy("shop.sqlite", "copy.sqlite")
    with closing(sqlite3.connect("warehouse.sqlite")) as warehouse:
        warehouse.execute(WAREHOUSE)
    write_csv("queries.csv", [{"time": time, "user": user, "query": query} for time, user, query in QUERIES])
    if not Path("rules.json").exists():
        shutil.copy(Path(__file__).with_name("rules.json"), "rules.json")


if __name__ == "__main__":
    main()
