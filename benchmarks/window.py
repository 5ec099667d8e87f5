"""How the window answers: at its start, during runs, on Cancel, and with a very wide profile. compare.py runs this."""

import os
import sys
import time
from pathlib import Path

from workbench.ui.app import open_window


def respond(folder: Path, files: list[Path]) -> None:
    import numpy as np
    import pyarrow as pa
    import pyarrow.parquet as pq
    from clicks import Clicks, longest_stall

    from workbench.workspace.access import find_source
    from workbench.workspace.document.run_file import RunOrder
    from workbench.workspace.plans import Wishes, plan_for

    _, window = open_window()
    window.resize(1366, 768)
    longest_stall(lambda: not window.tasks.busy and "workbench.ui.viewer.viewer" in sys.modules)

    def run(path: Path, cancel_after: float = 0) -> tuple[float, float]:
        wishes = Wishes(options={"key-width": 2, "fd-width": 2} if "1000000." in path.name else {})
        plan = plan_for(find_source(str(path)), wishes)
        began = time.perf_counter()
        stall = longest_stall(
            lambda: not window.tabs.currentWidget().running or 0 < cancel_after < time.perf_counter() - began,
            lambda: window.opener.run(RunOrder(plan, folder / "window.xml", True)),
        )
        viewer = window.tabs.currentWidget()
        began = time.perf_counter()
        viewer.cancel()
        longest_stall(lambda: not viewer.running)
        answered = time.perf_counter() - began
        longest_stall(lambda: not window.tasks.busy)
        if "1000000." in path.name and not cancel_after:
            Clicks(window).run()
        window.close_tab(window.tabs.currentIndex())
        return stall, answered

    for path in files:
        stall, slowest = run(path)[0], max(run(path, seconds)[1] for seconds in (0.3, 0.8, 1.5))
        print(f"{path.name}: the longest stall is {stall:.0f} ms; Cancel answers within {slowest:.2f} s", flush=True)
    if not (saved := folder / "2000.xml").exists():
        dice = np.random.default_rng(1)
        columns = {f"c{n}": dice.integers(0, 2 + n, 2000).astype([int, float, str][n % 3]) for n in range(2000)}
        pq.write_table(pa.table(columns), folder / "2000.parquet")
        os.spawnv(
            os.P_WAIT,
            sys.executable,
            [sys.executable, "-m", "workbench", "profile", str(folder / "2000.parquet"), "-o", str(saved)],
        )
    began = time.perf_counter()
    window.open_path(saved)
    stall = longest_stall(lambda: window.tabs.count() and not window.tasks.busy)
    opened, table = time.perf_counter() - began, window.tabs.currentWidget().pages.overview.columns
    bar = table.verticalScrollBar()
    frame = longest_stall(
        lambda: bar.setValue(bar.value() + 7) or table.viewport().repaint() or bar.value() == bar.maximum()
    )
    print(f"2,000 columns, {saved.stat().st_size / 2**20:.0f} MB: opens in {opened:.2f} s, stalling {stall:.0f} ms.")
    print(f"The slowest step of scrolling takes {frame:.0f} ms.")


if __name__ == "__main__":
    if sys.argv[1] == "start":
        open_window()[0].processEvents()
    else:
        respond(Path(sys.argv[2]), list(map(Path, sys.argv[3:])))
    sys.stdout.flush()
    os._exit(0)  # the window is still loading libraries in the background
