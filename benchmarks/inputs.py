"""The benchmark's tables in each kind of file: python inputs.py TABLE ROWS FORMAT FILE"""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import islice, product
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import shapes
import xlsxwriter

RULES = 200


def generate(table: str, rows: int, path: Path) -> None:
    if table in shapes.SHAPES:
        shapes.write(table, rows, path)
    else:
        command = [sys.executable, Path(__file__).with_name("make_data.py"), str(rows), path.suffix[1:], path]
        subprocess.run([*command, *["--wide"] * (table == "wide")], check=True)


def declared(schema: pa.Schema) -> str:
    """The columns of a CREATE TABLE that SQLite, PostgreSQL and MariaDB all take."""
    names = {"string": "text", "double": "double precision", "bool": "boolean", "date32": "date", "int64": "bigint"}
    names |= {"timestamp": "timestamp(3)", "decimal128": "numeric(12,2)"}
    return ", ".join(f"{own.name} {next(names[t] for t in names if t in str(own.type))}" for own in schema)


def plain_rows(parquet: Path) -> list[tuple[object, ...]]:
    """With dates and decimals as text."""
    table = pq.read_table(parquet)
    is_plain = [not (pa.types.is_temporal(own.type) or pa.types.is_decimal(own.type)) for own in table.schema]
    columns = (own if plain else own.cast(pa.string()) for own, plain in zip(table.columns, is_plain, strict=True))
    return list(zip(*(own.to_pylist() for own in columns), strict=True))


def jsonl(parquet: Path, path: Path) -> None:
    duckdb.sql(f"COPY (FROM '{parquet}') TO '{path}' (FORMAT json)")


def plain(parquet: Path, path: Path) -> None:
    duckdb.sql(f"COPY (FROM '{parquet}') TO '{path}' (FORMAT csv)")


def european(parquet: Path, path: Path) -> None:
    """The same as `plain`, with semicolons, decimal commas, dotted dates, and an accent in cp1252."""
    values = [
        f"replace({own.name}::text, '.', ',') AS {own.name}"
        if pa.types.is_floating(own.type) or pa.types.is_decimal(own.type)
        else own.name
        for own in pq.read_schema(parquet)
    ]
    options = "FORMAT csv, DELIMITER ';', DATEFORMAT '%d.%m.%Y', TIMESTAMPFORMAT '%d.%m.%Y %H:%M:%S'"
    duckdb.sql(f"COPY (SELECT {', '.join(values)} FROM '{parquet}') TO '{path}' ({options})")
    path.write_bytes(path.read_bytes().replace(b"ash", "äsh".encode("cp1252")).replace(b"vel", "vél".encode("cp1252")))


def xlsx(parquet: Path, path: Path) -> None:
    table = pq.read_table(parquet)
    with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd hh:mm:ss", "strings_to_urls": False}) as book:
        sheet = book.add_worksheet()
        for at, name in enumerate(table.column_names):
            sheet.write_column(0, at, [name, *table[name].to_pylist()])


def sqlite(parquet: Path, path: Path) -> None:
    schema = pq.read_schema(parquet)
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(f"CREATE TABLE t ({declared(schema)})")
        database.executemany(f"INSERT INTO t VALUES ({', '.join('?' * len(schema))})", plain_rows(parquet))


def rules(parquet: Path, path: Path) -> None:
    """Of every column in turn. Some hold and some fail."""

    def check(turn: int, column: pa.Field) -> dict[str, object]:
        options: list[dict[str, object]] = [{"test": "null", "negated": True}]
        if pa.types.is_string(column.type):
            options += [
                {"test": "length", "high": str(4 * turn)},
                {"test": "matches", "pattern": f".{{1,{5 * turn + 1}}}"},
            ]
            options.append({"test": "one-of", "values": ["n/a", str(turn)], "negated": True})
        elif pa.types.is_temporal(column.type):
            options.append({"test": "between", "low": f"{2012 + turn}-01-01"})
        elif not pa.types.is_boolean(column.type):
            options.append({"test": "between", "low": "0", "high": str(10**turn)})
        return {
            "check": {
                "column": column.name,
                **options[turn % (len(options) - 1 or 1) + 1 if turn and options[1:] else 0],
            }
        }

    checks = [check(*pair) for pair in islice(product(range(RULES), pq.read_schema(parquet)), RULES)]
    path.write_text(json.dumps({"format": "workbench-rules", "version": 2, "rules": checks}))


def copy(parquet: Path, path: Path) -> None:
    """Of the orders: in another order, with one row in a thousand changed, and as many left out."""
    changed = "REPLACE (CASE WHEN order_id % 1000 = 7 THEN amount + 1 ELSE amount END AS amount)"
    duckdb.sql(
        f"COPY (SELECT * {changed} FROM '{parquet}' WHERE order_id % 1000 <> 8 ORDER BY hash(order_id)) TO '{path}'"
    )


MADE_FROM_PARQUET = {
    "jsonl": jsonl,
    "plain.csv": plain,
    "european.csv": european,
    "xlsx": xlsx,
    "sqlite": sqlite,
    "rules.json": rules,
    "copy.parquet": copy,
}


def make(table: str, rows: int, kind: str, path: Path) -> None:
    if kind not in MADE_FROM_PARQUET:
        generate(table, rows, path)
        return
    if not (parquet := path.with_name(f"{table}-{rows}.parquet")).exists():
        generate(table, rows, parquet)
    MADE_FROM_PARQUET[kind](parquet, path)


if __name__ == "__main__":
    make(sys.argv[1], int(sys.argv[2]), sys.argv[3], Path(sys.argv[4]))
