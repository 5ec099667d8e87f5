"""Seeded tables of other shapes than the orders of make_data.py: python shapes.py SHAPE ROWS FILE

trips    16 columns, mostly numbers and times, with a total that is the sum of its parts
events   12 columns, mostly long text, some of it unique
patients 30 columns, mostly short codes and sparse measurements
"""

import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv as pacsv
import pyarrow.parquet as pq
from make_data import BATCH_ROWS, join, skewed, text, with_nulls, words

Batch = Callable[[np.random.Generator, int, int], pa.Table]
VOCABULARY = words(np.random.default_rng(1), 5_000)


def pick(rng: np.random.Generator, choices: str, n: int) -> pa.Array:
    options = choices.split("|")
    return pa.array(options).take(skewed(rng, len(options), n))


def trips(rng: np.random.Generator, start: int, n: int) -> pa.Table:
    miles = rng.lognormal(0.6, 0.9, n).round(2)
    picked_up = np.datetime64("2024-01-01T00:00:00") + rng.integers(0, 92 * 86_400, n)
    fare = 3 + (miles * 4 + rng.random(n) * 6).round() * 0.7
    tip = np.where(rng.random(n) < 0.7, fare * rng.uniform(0.1, 0.3, n), 0).round(2)
    extra, tolls = rng.choice([0, 1, 2.5, 5], n), np.where(rng.random(n) < 0.07, 6.94, 0)
    zone = skewed(rng, 260, n) + 1
    return pa.table(
        {
            "vendor": skewed(rng, 3, n) + 1,
            "picked_up": picked_up,
            "dropped_off": picked_up + (60 + miles * rng.uniform(120, 400, n)).astype(np.int64),
            "passengers": with_nulls(rng, pa.array(skewed(rng, 6, n) + 1), 0.04),
            "miles": miles,
            "rate": skewed(rng, 5, n) + 1,
            "held": with_nulls(rng, pick(rng, "N|N|N|Y", n), 0.04),
            "from_zone": zone,
            "from_borough": VOCABULARY.take(zone % 6),
            "to_zone": skewed(rng, 260, n) + 1,
            "payment": pick(rng, "card|cash|app|voucher", n),
            "fare": fare.round(2),
            "extra": extra,
            "tip": tip,
            "tolls": tolls,
            "total": (fare + extra + tip + tolls).round(2),
        }
    )


def events(rng: np.random.Generator, start: int, n: int) -> pa.Table:
    digits = np.frombuffer(b"0123456789abcdef", np.uint8)[rng.integers(0, 16, (n, 36), np.uint8)]
    digits[:, [8, 13, 18, 23]] = ord("-")
    user, page = skewed(rng, 150_000, n), skewed(rng, 40_000, n)
    address = [text(user * factor % 223 + 1) for factor in (7, 31, 101)]
    version = text(user % 40 + 90)
    return pa.table(
        {
            "event_id": pa.array(digits.view("S36").ravel()).cast(pa.string()),
            "at": np.datetime64("2025-03-01T00:00:00.000")
            + np.arange(start, start + n) * 400
            + rng.integers(0, 999, n),
            "user": join("u", text(user, 7)),
            "ip": join(*address, text(user % 251), sep="."),
            "method": pick(rng, "GET|GET|POST|PUT|DELETE", n),
            "url": join(
                "https://example.com", VOCABULARY.take(page % 50), VOCABULARY.take(page // 8), text(page), sep="/"
            ),
            "status": pa.array([200, 200, 304, 302, 404, 500]).take(skewed(rng, 6, n)),
            "bytes": rng.lognormal(8, 1.5, n).astype(np.int64),
            "ms": rng.lognormal(4, 1, n).round(1),
            "agent": join("Mozilla/5.0 (X11; Linux x86_64) Gecko/20100101 Firefox/", version, ".0"),
            "country": pa.array(["US", "DE", "GB", "FR", "IN", "BR", "JP"]).take(user % 7),
            "search": with_nulls(rng, join(*(VOCABULARY.take(skewed(rng, 5_000, n)) for _ in "ab"), sep=" "), 0.85),
        }
    )


def patients(rng: np.random.Generator, start: int, n: int) -> pa.Table:
    admitted = np.datetime64("2015-01-01") + rng.integers(0, 3_650, n)
    site = skewed(rng, 400, n)
    columns = {
        "stay": np.arange(start, start + n) + 10**7,
        "patient": join("P", text(rng.integers(0, 600_000, n), 6)),
        "born": admitted - rng.integers(0, 95 * 365, n),
        "sex": pick(rng, "F|M|U", n),
        "admitted": admitted,
        "discharged": admitted + skewed(rng, 30, n),
        "site": site + 100,
        "town": VOCABULARY.take(site),
        "region": VOCABULARY.take(site % 12 + 1_000),
        "cost": rng.lognormal(8, 1, n).round(2),
    }
    for at in range(10):
        code = join(pick(rng, "I|J|E|K|M|C", n), text(skewed(rng, 100, n), 2), ".", text(skewed(rng, 10, n)))
        columns[f"diagnosis_{at + 1}"] = with_nulls(rng, code, at / 11)
        columns[f"test_{at + 1}"] = with_nulls(rng, pa.array(rng.normal(50 + 10 * at, 8, n).round(1)), 0.5)
    return pa.table(columns)


SHAPES: dict[str, Batch] = {"trips": trips, "events": events, "patients": patients}


def write(shape: str, rows: int, path: Path) -> None:
    rng = np.random.default_rng(0)
    batches = (SHAPES[shape](rng, start, min(BATCH_ROWS, rows - start)) for start in range(0, rows, BATCH_ROWS))
    first = next(batches)
    with (pacsv.CSVWriter if path.suffix == ".csv" else pq.ParquetWriter)(path, first.schema) as writer:
        writer.write_table(first)
        for batch in batches:
            writer.write_table(batch)


if __name__ == "__main__":
    write(sys.argv[1], int(sys.argv[2]), Path(sys.argv[3]))
