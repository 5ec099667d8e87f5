"""Times us beside the peers: whole processes, in turn, medians. Prints the tables of docs/performance.md.

python benchmarks/compare.py FOLDER [--only PART] [--table NAME] [--rounds N]

FOLDER keeps the generated data and each peer's environment. It needs Linux, micromamba for qsv, and the programs of
PostgreSQL and MariaDB.
"""

import argparse
import compileall
import json
import os
import subprocess
import sys
from pathlib import Path

from harness import FIVE, HERE, Bench, Command, measure

TABLES = ["trips", "orders", "events", "patients"]
KINDS = {"parquet": "Parquet", "csv": "CSV"}
NO_TELEMETRY = {"DO_NOT_TRACK": "1", "DATAHUB_TELEMETRY_ENABLED": "false", "YDATA_PROFILING_NO_ANALYTICS": "1"}
SUMMARIZE = "`SUMMARIZE`"
DEFAULT_RUN = "Our default run"


def default(bench: Bench) -> None:
    for table in bench.tables:
        for kind, name in KINDS.items():
            data = bench.data(table, kind)
            bench.row(f"{table}, {name}", bench.ours(data), SUMMARIZE, bench.peer("summarize", data))


def sizes(bench: Bench) -> None:
    for work, data in (
        ("25 rows, CSV", bench.data(bench.table, "csv", 25)),
        ("100,000 × 200, Parquet", bench.data("wide", "parquet", 100_000)),
        ("100,000 × 200, CSV", bench.data("wide", "csv", 100_000)),
    ):
        bench.row(work, bench.ours(data), SUMMARIZE, bench.peer("summarize", data))


def in_little_memory(bench: Bench, millions: int) -> Command:
    return bench.ours(bench.data(bench.table, "parquet", millions * 10**6), "--memory", "1500MB")


def large(bench: Bench) -> None:
    theirs = bench.peer("summarize", bench.data(bench.table, "parquet", 12 * 10**6))
    bench.row(f"12M {bench.table} in 1500 MB", in_little_memory(bench, 12), SUMMARIZE, theirs, 3)


def huge(bench: Bench) -> None:
    work = f"50M {bench.table} in 1500 MB"
    bench.row(work, in_little_memory(bench, 50), "Our own 12M", in_little_memory(bench, 12), 1)


def formats(bench: Bench) -> None:
    lines = bench.data(bench.table, "jsonl")
    bench.row("JSON Lines", bench.ours(lines), SUMMARIZE, bench.peer("summarize", lines), 3)
    european, plain = (bench.ours(bench.data(bench.table, kind)) for kind in ("european.csv", "plain.csv"))
    bench.row("A European CSV", european, "The same rows written plainly", plain)
    book = bench.data(bench.table, "xlsx", 100_000)
    bench.row("xlsx, 100,000 rows", bench.ours(book), "calamine's bare read", bench.peer("calamine", book), 3)


def databases(bench: Bench) -> None:
    from loaded import mariadb_with, postgresql_with

    def row(name: str, source: str | Path, place: str | Path | int) -> None:
        theirs = bench.peer("fetchall", name, place)
        bench.row(name, bench.ours(source, "--table", "t"), "The driver's bare `fetchall`", theirs, 3)

    csv, parquet, file = (bench.data(bench.table, kind) for kind in ("csv", "parquet", "sqlite"))
    row("SQLite", file, file)
    with postgresql_with(csv, parquet) as port:
        row("PostgreSQL", f"postgresql://postgres@127.0.0.1:{port}/postgres", port)
    with mariadb_with(bench.data(bench.table, "parquet", 250_000)) as port:
        row("MariaDB", f"mariadb://root@127.0.0.1:{port}/test", port)


def five(bench: Bench) -> None:
    for table in bench.tables[:2]:
        csv, parquet = (bench.data(table, kind) for kind in ("csv", "parquet"))
        for data, peer, theirs in (
            (parquet, "A Polars script", bench.peer("polars", parquet)),
            (csv, "A Polars script", bench.peer("polars", csv)),
            (csv, "qsv", bench.qsv(csv)),
            (csv, "dataprof", bench.peer("dataprof", csv)),
        ):
            work = f"Five profiles, {table}, {KINDS[data.suffix[1:]]}"
            bench.row(work, bench.ours(data, "--profiles", FIVE), peer, theirs, 3)


def features(bench: Bench) -> None:
    data, saved = bench.data(bench.table, "csv"), bench.folder / "saved.xml"
    usual = bench.ours(data)
    measure(bench.command("profile", data, "-o", saved, "--overwrite"))

    def writing(command: str, output: str, *flags: str) -> Command:
        return bench.command(command, saved, *flags, "-o", bench.folder / output, "--overwrite")

    for work, ours in {
        "200 rules": bench.command("check", data, "--rules", bench.data(bench.table, "rules.json"), "--no-history"),
        "The defect list": writing("export", "defects.csv", "--format", "defects"),
        "The cleaned copy": writing("clean", "clean.csv", "--accept-suggestions"),
        "Every chart as PNG": writing("export", "charts", "--format", "png"),
        "The PDF report": writing("export", "report.pdf", "--format", "pdf"),
        "The default run through the API": [
            sys.executable,
            "-c",
            f"import workbench; workbench.profile({str(data)!r})",
        ],
    }.items():
        bench.row(work, ours, DEFAULT_RUN, usual, 3)


def searches(bench: Bench) -> None:
    ours = bench.ours(data := bench.data("orders", "csv"), "--key-width", 2, "--fd-width", 2)
    bench.row(
        "Keys and dependencies of width 2, orders, CSV", ours, "A pandas loop", bench.peer("pandas_loop", data), 3
    )


def reconcile(bench: Bench) -> None:
    def pair(rows: int) -> list[Path]:
        return [bench.data("orders", kind, rows) for kind in ("parquet", "copy.parquet")]

    one, ten = bench.command("reconcile", *pair(10**6)), bench.command("reconcile", *pair(10**7), "--memory", "1GB")
    bench.row("Reconciling orders, Parquet", one, "datacompy on pandas", bench.peer("datacompy", *pair(10**6)), 3)
    bench.row("The same, 10M rows in 1 GB", ten, "Our own 1M", one, 1)


def slow_peers(bench: Bench) -> None:
    from loaded import postgresql_with

    import workbench

    data, listed = bench.data("orders", "csv"), bench.folder / "desbordante.json"
    theirs = bench.peer("fg_data_profiling", data)
    bench.row(
        "Five profiles, orders, CSV", bench.ours(data, "--profiles", FIVE), "fg-data-profiling, minimal", theirs, 1
    )
    ours = bench.ours(data, "--profiles", "dependency", "--all-dependencies")
    bench.row("Dependencies at 0.95, orders, CSV", ours, "Desbordante", bench.peer("desbordante", data, listed), 1)
    found = workbench.open_profile(bench.profile).dependencies
    own = set(zip(found["Determinant"], found["Dependent"], strict=True))
    others = {(", ".join(determinant), dependent) for determinant, dependent in json.loads(listed.read_text())}
    print(f"Both list the same {len(own)}." if own == others else f"The lists differ: {own ^ others}", file=sys.stderr)
    with postgresql_with(data, bench.data("orders", "parquet")) as port:
        ours = bench.ours(f"postgresql://postgres@127.0.0.1:{port}/postgres", "--table", "t", "--profiles", FIVE)
        theirs = bench.peer("datahub", port, bench.folder / "datahub.json")
        bench.row("Five profiles, orders, PostgreSQL", ours, "DataHub's profiler", theirs, 1)


def window(bench: Bench) -> None:
    ours: Command = [sys.executable, HERE / "window.py", "start"]
    bench.row("First window", ours, "An empty one", bench.peer("empty_window"))
    files = bench.data("orders", "parquet"), bench.data("orders", "csv"), bench.data("wide", "csv", 100_000)
    as_the_app = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    subprocess.run([sys.executable, HERE / "window.py", "respond", bench.folder, *files], check=True, env=as_the_app)


PARTS = {
    part.__name__: part
    for part in (
        default,
        sizes,
        large,
        huge,
        formats,
        databases,
        five,
        features,
        searches,
        reconcile,
        slow_peers,
        window,
    )
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", action="append", choices=PARTS)
    parser.add_argument("--table", action="append", choices=TABLES)
    parser.add_argument("--rounds", type=int, default=5)
    given = parser.parse_args()
    given.folder.mkdir(exist_ok=True)
    os.environ.update(NO_TELEMETRY, WORKBENCH_HOME=str(given.folder.resolve() / "home"))
    os.environ.setdefault("QT_QPA_PLATFORM", "xcb" if os.environ.get("DISPLAY") else "offscreen")
    compileall.compile_dir(HERE.parent / "workbench", quiet=1)  # as pip has done for the peers, and does for users
    print("| Work | Ours | Beside | Theirs | Ratio |\n|---|---|---|---|---|", flush=True)
    for name in given.only or PARTS:
        PARTS[name](Bench(given.folder.resolve(), given.rounds, given.table or TABLES))
