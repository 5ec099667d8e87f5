"""The work that each peer does, as a program for its own environment: python peers.py NAME ARGUMENT..."""

import json
import os
import sys
from pathlib import Path


def summarize(path: str) -> None:
    import duckdb

    duckdb.connect(config={"autoinstall_known_extensions": False}).sql(f"SUMMARIZE FROM {path!r}").fetchall()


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
