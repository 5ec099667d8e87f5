"""Frozen beside the app, with the same libraries, to prove that the build is whole. It is not shipped.

Its argument is a file that lists modules. It works in the current folder.
"""

import sqlite3
import sys
from contextlib import closing
from importlib import import_module
from pathlib import Path


def unimportable(modules: list[str]) -> list[str]:
    problems = []
    for module in modules:
        try:
            import_module(module)
        except Exception as error:
            problems.append(f"{module}: {error!r}")
    return problems


def write_sources() -> list[str]:
    """One for each reader that has a library of its own."""
    import deltalake
    import pyarrow as pa
    import xlsxwriter
    from pyarrow import parquet

    Path("t.csv").write_bytes("id,town,country,iban\n1,Tromsø ,NO,NO9386011117947\n2,Malmö,SE,\n".encode("cp1252"))
    Path("t.json").write_text('[{"id": 1}, {"id": 2}]')
    Path("t.xml").write_text("<rows><row><id>1</id></row><row><id>2</id></row></rows>")
    table = pa.table({"id": [1, 2], "at": pa.array([0, 1], pa.timestamp("s", "Europe/Oslo"))})
    parquet.write_table(table, "t.parquet")
    deltalake.write_deltalake("delta", table.select(["id"]))
    with xlsxwriter.Workbook("t.xlsx") as book:
        book.add_worksheet().write_column(0, 0, ["id", 1, 2])
    with closing(sqlite3.connect("t.sqlite")) as database:
        database.executescript("CREATE TABLE t (id); INSERT INTO t VALUES (1); CREATE VIEW v AS SELECT id FROM t")
    return ["t.json", "t.xml", "t.parquet", "delta", "t.xlsx", "t.sqlite", "t.csv --engine sql", "t.csv"]


def failing_commands() -> list[str]:
    """Importing shows neither a missing data file nor what a library loads by name."""
    from workbench.cli import main

    lines = [f"profile {source} -o p.xml --overwrite" for source in write_sources()]
    lines += [f"export p.xml --format {kind} -o out.{kind}" for kind in ("html", "pdf", "xlsx", "png")]
    lines += ["lineage t.sqlite"]
    problems = []
    for line in lines:
        try:
            main(line.split())
        except SystemExit as stop:
            if stop.code:
                problems.append(f"workbench {line}: exit status {stop.code}")
    return problems


def use_data_files() -> None:
    """Each line raises if its library's data is missing."""
    import pycountry
    from stdnum import iban

    from workbench.ui.icons import icon

    pycountry.countries.lookup("NO")
    pycountry.currencies.lookup("NOK")
    iban.validate("NO9386011117947")
    icon("table")


if __name__ == "__main__":
    from workbench.cli.streams import prepare_streams

    prepare_streams()
    if found := unimportable(Path(sys.argv[1]).read_text("utf-8").split()) or failing_commands():
        sys.exit("\n".join(found))
    use_data_files()
