"""The work that each peer does, as a program for its own environment: python peers.py NAME ARGUMENT..."""

import json
import os
import sys
from pathlib import Path


def summarize(path: str) -> None:
    import duckdb

    duckdb.connect(config={"autoinstall_known_extensions": False}).sql(f"SUMMARIZE FROM {path!r}").fetchall()


def polars(path: str) -> None:
    """The figures of our five single-column profiles, from each column's distinct values as we get them."""
    import polars as pl

    table = pl.read_parquet(path) if path.endswith(".parquet") else pl.read_csv(path, try_parse_dates=True)
    value, rows, questions = pl.col("value"), pl.col("len"), []
    for name, kind in table.schema.items():
        column = table.lazy().select(value=pl.col(name))
        counts = column.drop_nulls().group_by("value").len()
        questions += [column.null_count(), counts.top_k(100, by="len")]
        questions.append(counts.select(distinct=pl.len(), once=(rows == 1).sum()))
        if kind == pl.String:
            mask = value.str.replace_all(r"\p{Ll}", "a").str.replace_all(r"\p{Lu}", "A").str.replace_all(r"\d", "9")
            questions += [counts.group_by(key).agg(rows.sum()) for key in (value.str.len_chars(), mask)]
        elif kind != pl.Boolean:
            number = value.to_physical().cast(pl.Float64)
            quartiles = {f"q{share}": number.quantile(share) for share in (0.25, 0.5, 0.75)}
            questions.append(column.select(a=value.min(), b=value.max(), c=number.mean(), d=number.std(), **quartiles))
            questions.append(column.select(number.hist(bin_count=20)))
    pl.collect_all(questions)


def dataprof(path: str) -> None:
    import dataprof

    dataprof.profile(path).to_json()


def calamine(path: str) -> None:
    from python_calamine import CalamineWorkbook

    CalamineWorkbook.from_path(path).get_sheet_by_index(0).to_python()


def fetchall(system: str, place: str) -> None:
    if system == "SQLite":
        import sqlite3

        cursor = sqlite3.connect(place).cursor()
    elif system == "PostgreSQL":
        import psycopg

        cursor = psycopg.connect(host="127.0.0.1", port=place, user="postgres").cursor()
    else:
        import pymysql

        cursor = pymysql.connect(host="127.0.0.1", port=int(place), user="root", database="test").cursor()
    cursor.execute("SELECT * FROM t")
    cursor.fetchall()


def pandas_loop(path: str) -> None:
    import pandas as pd

    for _, column in pd.read_csv(path).items():
        column.isna().sum()
        column.value_counts()
        column.describe()
        if pd.api.types.is_string_dtype(column):
            column.str.len().value_counts()


def fg_data_profiling(path: str) -> None:
    import pandas as pd
    from data_profiling import ProfileReport

    ProfileReport(pd.read_csv(path), minimal=True, progress_bar=False).get_description()


def desbordante(path: str, output: str) -> None:
    import desbordante

    search = desbordante.afd.algorithms.Tane()
    search.load_data(table=(path, ",", True))
    search.execute(error=0.05, afd_error_measure="g3", max_lhs=1)
    Path(output).write_text(json.dumps([found.to_name_tuple() for found in search.get_fds()]))


def datahub(port: str, output: str) -> None:
    """Its default figures, from all the rows."""
    from datahub.ingestion.run.pipeline import Pipeline

    server = {"host_port": f"127.0.0.1:{port}", "database": "postgres", "username": "postgres"}
    source = {"type": "postgres", "config": {**server, "profiling": {"enabled": True}}}
    pipeline = Pipeline.create({"source": source, "sink": {"type": "file", "config": {"filename": output}}})
    pipeline.run()
    if "uniqueCount" not in Path(output).read_text():
        sys.exit("DataHub profiled nothing.")


def datacompy(left: str, right: str) -> None:
    import pandas as pd
    from datacompy import PandasCompare

    PandasCompare(pd.read_parquet(left), pd.read_parquet(right), join_columns="order_id").report()


def empty_window() -> None:
    from PySide6.QtWidgets import QApplication, QMainWindow

    app, window = QApplication([]), QMainWindow()
    window.show()
    app.processEvents()
    os._exit(0)


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
