"""Times us beside the peers: whole processes, in turn, medians. Prints the table of docs/performance.md.

python benchmarks/compare.py FOLDER [--only WORD] [--rounds N]

FOLDER keeps the generated data and each peer's environment. It needs Linux, and PostgreSQL's programs for one row.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

HERE = Path(__file__).resolve().parent
FIVE = "null-ratio,length,values,statistics,pattern"
PEERS = {
    "summarize": ["duckdb"],
    "pandas_loop": ["pandas", "pyarrow"],
    "fg_data_profiling": ["fg-data-profiling"],
    "desbordante": ["desbordante"],
    "datacompy": ["datacompy", "pandas", "pyarrow"],
    "datahub": ["acryl-datahub[postgres]"],
}
NO_TELEMETRY = {"DO_NOT_TRACK": "1", "DATAHUB_TELEMETRY_ENABLED": "false", "YDATA_PROFILING_NO_ANALYTICS": "1"}
Command = list[str | Path | int]


def measure(command: Command) -> tuple[float, float]:
    """Seconds and peak megabytes."""
    start = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in ((0, 1) if "reconcile" in command else (0,)):
        sys.exit(f"Failed: {' '.join(map(str, command))}")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


class Bench:
    def __init__(self, folder: Path, rounds: int) -> None:
        self.folder, self.rounds = folder, rounds

    def data(self, suffix: str, rows: int = 1_000_000, wide: bool = False) -> Path:
        path = self.folder / f"{'wide' if wide else 'orders'}-{rows}.{suffix}"
        if not path.exists():
            measure([sys.executable, HERE / "make_data.py", rows, suffix, path, *["--wide"] * wide])
        return path

    def peer(self, name: str, *arguments: str | Path | int) -> Command:
        home = self.folder / "peers" / name
        if not (home / "ready").exists():
            measure([sys.executable, "-m", "venv", home])
            measure([home / "bin/python", "-m", "pip", "install", *PEERS[name]])
            (home / "ready").touch()
        return [home / "bin/python", "-P", HERE / "peers.py", name, *arguments]

    def ours(self, source: str | Path, *flags: str | int) -> Command:
        return [
            sys.executable,
            "-m",
            "workbench",
            "profile",
            source,
            "-o",
            self.folder / "out.xml",
            "--overwrite",
            *flags,
        ]

    def row(self, work: str, ours: Command, peer: str, theirs: Command, slow: bool = False) -> None:
        measure(ours)  # so that both find the file in the system's cache
        rounds = [(measure(theirs), measure(ours)) for _ in range(min(3, self.rounds) if slow else self.rounds)]
        ratio = statistics.median(own[0] / other[0] for other, own in rounds)
        other, own = (
            f"{statistics.median(t for t, _ in side):.2f} s, {max(m for _, m in side):,.0f} MB"
            for side in zip(*rounds, strict=True)
        )
        verdict = f"{ratio:.2f} times" if ratio > 0.5 else f"{1 / ratio:.1f} times faster"
        print(f"| {work} | {own} | {peer} | {other} | {verdict} |", flush=True)

    def single(self) -> None:
        for name, suffix in (("Parquet", "parquet"), ("CSV", "csv")):
            data = self.data(suffix)
            self.row(
                f"Five single-column profiles, {name}",
                self.ours(data, "--profiles", FIVE),
                "`SUMMARIZE`",
                self.peer("summarize", data),
            )

    def minimal(self) -> None:
        data, peer = self.data("csv"), "fg-data-profiling, minimal"
        self.row("The same", self.ours(data, "--profiles", FIVE), peer, self.peer("fg_data_profiling", data), slow=True)

    def everything(self) -> None:
        ours = self.ours(data := self.data("csv"), "--key-width", 2, "--fd-width", 2)
        self.row("Everything at width 2, CSV", ours, "A pandas loop", self.peer("pandas_loop", data))

    def dependencies(self) -> None:
        import workbench

        data, listed = self.data("csv"), self.folder / "desbordante.json"
        ours = self.ours(data, "--profiles", "dependency", "--all-dependencies")
        self.row("Dependencies at 0.95, CSV", ours, "Desbordante", self.peer("desbordante", data, listed), slow=True)
        found = workbench.open_profile(self.folder / "out.xml").dependencies
        own = set(zip(found["Determinant"], found["Dependent"], strict=True))
        theirs = {(", ".join(determinant), dependent) for determinant, dependent in json.loads(listed.read_text())}
        print(
            f"Both list the same {len(own)}." if own == theirs else f"The lists differ: {own ^ theirs}", file=sys.stderr
        )

    def postgresql(self) -> None:
        with postgresql_with(self.data("csv")) as port:
            ours = self.ours(
                f"postgresql://postgres@127.0.0.1:{port}/postgres", "--table", "orders", "--profiles", FIVE
            )
            theirs = self.peer("datahub", port, self.folder / "datahub.json")
            self.row("Five single-column profiles, PostgreSQL", ours, "DataHub's profiler", theirs, slow=True)

    def large(self) -> None:
        ten, one = (self.ours(self.data("parquet", rows), "--profiles", FIVE) for rows in (10**7, 10**6))
        self.row("The same, 10M rows of Parquet", ten, "Our own time for 1M", one, slow=True)

    def wide(self) -> None:
        for name, suffix in (("Parquet", "parquet"), ("CSV", "csv")):
            data = self.data(suffix, 100_000, wide=True)
            self.row(
                f"Default run, 100,000 × 200, {name}", self.ours(data), "`SUMMARIZE`", self.peer("summarize", data)
            )

    def reconcile(self) -> None:
        def ours(rows: int, *flags: str) -> Command:
            return [sys.executable, "-m", "workbench", "reconcile", *self.pair(rows), *flags]

        theirs = self.peer("datacompy", *self.pair(10**6))
        self.row("Reconciling two Parquet files", ours(10**6), "datacompy on pandas", theirs, slow=True)
        self.row(
            "The same, 10M rows in 1 GB", ours(10**7, "--memory", "1GB"), "Our own time for 1M", ours(10**6), slow=True
        )

    def pair(self, rows: int) -> tuple[Path, Path]:
        """The second has its rows in another order, one in a thousand changed, and as many left out."""
        left = self.data("parquet", rows)
        if not (right := left.with_stem(f"{left.stem}-copy")).exists():
            changed = "REPLACE (CASE WHEN order_id % 1000 = 7 THEN amount + 1 ELSE amount END AS amount)"
            query = f"SELECT * {changed} FROM '{left}' WHERE order_id % 1000 <> 8 ORDER BY hash(order_id)"
            measure([sys.executable, "-c", f"import duckdb; duckdb.sql({f'COPY ({query}) TO {str(right)!r}'!r})"])
        return left, right

    def start(self) -> None:
        ours, theirs = (
            [sys.executable, HERE / name, task] for name, task in (("window.py", "start"), ("peers.py", "empty_window"))
        )
        self.row("First window", ours, "An empty one", theirs)

    def window(self) -> None:
        files = (
            self.data("parquet"),
            self.data("csv"),
            self.data("csv", 100_000, wide=True),
            self.data("parquet", 10**7),
        )
        as_the_app = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
        subprocess.run([sys.executable, HERE / "window.py", "respond", self.folder, *files], check=True, env=as_the_app)


@contextmanager
def postgresql_with(data: Path) -> Iterator[int]:
    sys.path.insert(0, str(HERE.parent / "tests"))
    import pyarrow.parquet as pq
    from servers import running_postgresql

    names = {"string": "text", "large_string": "text", "double": "float8", "bool": "boolean", "date32[day]": "date"}
    schema = pq.read_schema(data.with_suffix(".parquet"))
    types = [
        names.get(
            str(f.type), "timestamp" if "time" in str(f.type) else "numeric(12,2)" if "dec" in str(f.type) else "bigint"
        )
        for f in schema
    ]
    with running_postgresql() as server, server.admin.connect() as connection:
        server.execute(f"CREATE TABLE orders ({', '.join(map(' '.join, zip(schema.names, types, strict=True)))})")
        with (
            connection.connection.cursor().copy("COPY orders FROM STDIN (FORMAT csv, HEADER)") as copy,
            data.open("rb") as file,
        ):
            while chunk := file.read(2**20):
                copy.write(chunk)
        server.execute("VACUUM ANALYZE orders")
        yield server.admin.url.port


PARTS = (
    "single",
    "minimal",
    "everything",
    "dependencies",
    "postgresql",
    "large",
    "wide",
    "reconcile",
    "start",
    "window",
)

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", action="append", choices=PARTS)
    parser.add_argument("--rounds", type=int, default=5)
    given = parser.parse_args()
    given.folder.mkdir(exist_ok=True)
    os.environ.update(NO_TELEMETRY, WORKBENCH_HOME=str(given.folder.resolve() / "home"))
    os.environ.setdefault("QT_QPA_PLATFORM", "xcb" if os.environ.get("DISPLAY") else "offscreen")
    bench = Bench(given.folder.resolve(), given.rounds)
    bench.data("parquet")
    print("| Work | Ours | Peer | Theirs | Ours is |\n|---|---|---|---|---|", flush=True)
    for part in given.only or PARTS:
        getattr(bench, part)()
