"""Timing whole processes in turn, and the data and the peers' environments that they need."""

import os
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
FIVE = "null-ratio,length,values,statistics,pattern"
PACKAGES = {
    "summarize": ["duckdb"],
    "polars": ["polars"],
    "dataprof": ["dataprof"],
    "pandas_loop": ["pandas", "pyarrow"],
    "fg_data_profiling": ["fg-data-profiling"],
    "desbordante": ["desbordante"],
    "datacompy": ["datacompy", "pandas", "pyarrow"],
    "datahub": ["acryl-datahub[postgres]"],
}
Command = list[str | Path | int]


def measure(command: Command) -> tuple[float, float]:
    """Seconds and peak megabytes."""
    start = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    may_object = "reconcile" in command or "--rules" in command
    if os.waitstatus_to_exitcode(status) not in ((0, 1) if may_object else (0,)):
        sys.exit(f"Failed: {' '.join(map(str, command))}")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


@dataclass(frozen=True)
class Bench:
    """`table` is for the rows that need only one, and `tables` for those that try several."""

    folder: Path
    rounds: int
    tables: list[str]

    @property
    def table(self) -> str:
        return self.tables[0]

    @property
    def profile(self) -> Path:
        return self.folder / "out.xml"

    def data(self, table: str, kind: str, rows: int = 1_000_000) -> Path:
        path = self.folder / f"{table}-{rows}.{kind}"
        if not path.exists():
            measure([sys.executable, HERE / "inputs.py", table, rows, kind, path])
        return path

    def peer(self, name: str, *arguments: str | Path | int) -> Command:
        """One that needs only our own libraries runs in our environment."""
        home = self.folder / "peers" / name
        if name in PACKAGES and not (home / "ready").exists():
            measure([sys.executable, "-m", "venv", home])
            measure([home / "bin/python", "-m", "pip", "install", *PACKAGES[name]])
            (home / "ready").touch()
        return [home / "bin/python" if name in PACKAGES else sys.executable, "-P", HERE / "peers.py", name, *arguments]

    def qsv(self, data: Path) -> Command:
        home = self.folder / "peers" / "qsv"
        if not home.exists():
            measure(["micromamba", "create", "-y", "-p", home, "-c", "conda-forge", "qsv"])
        # Without its cache, which would answer the second round at once.
        script = '"$0" stats --everything --infer-dates --cache-threshold 0 "$1" && "$0" frequency "$1"'
        return ["env", "QSV_NO_UPDATE=1", "sh", "-c", script, home / "bin/qsv", data]

    def command(self, *words: str | Path | int) -> Command:
        return [sys.executable, "-m", "workbench", *words]

    def ours(self, source: str | Path, *flags: str | Path | int) -> Command:
        return self.command("profile", source, "-o", self.profile, "--overwrite", *flags)

    def row(self, work: str, ours: Command, peer: str, theirs: Command, most_rounds: int = 99) -> None:
        if most_rounds > 1:
            measure(ours)  # so that both find the file in the system's cache
        rounds = [(measure(theirs), measure(ours)) for _ in range(min(most_rounds, self.rounds))]
        ratio = statistics.median(own[0] / other[0] for other, own in rounds)
        other, own = (
            f"{statistics.median(t for t, _ in side):.2f} s, {max(m for _, m in side):,.0f} MB"
            for side in zip(*rounds, strict=True)
        )
        print(f"| {work} | {own} | {peer} | {other} | {ratio:.2f} |", flush=True)
