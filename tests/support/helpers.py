import io
import json
import os
import random
import sqlite3
from contextlib import closing
from datetime import date, timedelta

import pyarrow as pa

import workbench
from workbench.model.report import Level
from workbench.model.results import ValueDistribution
from workbench.model.selection import TableChoice, TableName
from workbench.sources import source_at
from workbench.sources.base import Job
from workbench.workspace import browse

KILLED = 9 if os.name == "nt" else -9  # the exit status after os.kill(pid, 9)
SPILLING = 1  # a budget in bytes, with which the memory engine keeps everything in files


def profiled(data, **options):
    """The report of the one table in `data`; a dictionary of lists is profiled as an Arrow table."""
    (table,) = workbench.profile(pa.table(data) if isinstance(data, dict) else data, **options).report.tables
    return table


def values_of(table, column):
    return {item.value: item.count for item in table.find(ValueDistribution, column).commonest}


def make_sqlite(path, definition, rows, table="t"):
    with closing(sqlite3.connect(path)) as database:
        database.execute(f"CREATE TABLE {table} ({definition})")
        for row in rows:
            database.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)
        database.commit()
    return path


def write(path, text, encoding="utf-8"):
    path.write_bytes(text.encode(encoding))
    return path


def written(write, content):
    write(content, file := io.BytesIO())
    return file.getvalue()


def cells_of(path, table=None, **reading):
    """The names and the rows of a file, each value as a report spells it."""
    source = source_at(str(path))
    choice = TableChoice(TableName(table or source.name), reading=workbench.Reading(**reading))
    grid = browse.preview(source, choice, Job(), rows=10**9, whole=True).grid
    return [list(grid.headings), *([cell.text for cell in row] for row in grid.rows)]


def options_of(table):
    return [option for message in table.messages if message.level is Level.WARNING for option in message.options]


def warnings_of(table):
    return " ".join(message.full_text for message in table.messages if message.level is Level.WARNING)


def weekly_feed(folder, weeks=5):
    """From the fourth week on, a third of the e-mail addresses are missing."""
    paths = []
    for week in range(1, weeks + 1):
        dice = random.Random(week)
        lines = ["id,email,country,amount,day"] + [
            f"{week * 10_000 + n},{'' if week >= 4 and n % 3 == 0 else f'u{n}@example.com'},"
            f"{dice.choice(['NO', 'SE', 'DK'])},{dice.gauss(100, 20):.2f},2026-03-{week * 5 + n % 5:02}"
            for n in range(1000 + 7 * week)
        ]
        paths.append(write(folder / f"orders_2026-03-{week * 5:02}.csv", "\n".join(lines)))
    rules = [
        {"check": {"test": "null", "columns": ["email"], "negated": True}},
        {"check": {"test": "unique", "columns": ["id"]}},
    ]
    return paths, write(folder / "rules.json", json.dumps({"format": "workbench-rules", "version": 1, "rules": rules}))


REGIONS = ("North", "South", "East", "West", "Centre")


def trips(week, rows=2_000, seed=0):
    """A week of taxi trips, with ids and days that grow and with fares that vary a little from week to week."""
    dice = random.Random(f"{seed} {week}")
    monday = date(2026, 1, 5) + timedelta(weeks=week)
    level = dice.gauss(2.45, 0.015)
    return [
        {
            "trip_id": week * 10 * rows + at,
            "day": str(monday + timedelta(dice.randrange(7))),
            "region": dice.choice(REGIONS),
            "fare": f"{dice.lognormvariate(level, 0.5):.2f}",
            "miles": f"{dice.expovariate(0.4):.1f}",
            "payment": dice.choices(["card", "cash", "voucher"], [70, 27, 3])[0],
            "phone": "" if dice.random() < 0.04 else f"555-{dice.randrange(10**4):04}",
        }
        for at in range(int(rows * dice.uniform(0.95, 1.05)))
    ]


def write_trips(folder, week, rows):
    lines = [",".join(rows[0]), *(",".join(map(str, row.values())) for row in rows)]
    return write(folder / f"trips_{date(2026, 1, 5) + timedelta(weeks=week)}.csv", "\n".join(lines))


def with_fault(rows, column, fault, region="West"):
    return [row | {column: fault(row[column])} if region in (row["region"], None) else row for row in rows]


def tripled(fare):
    return f"{3 * float(fare):.2f}"
