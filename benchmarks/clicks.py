"""How soon the window follows a click and a sort, and how long it stalls. window.py runs this."""

import statistics
import time
from collections.abc import Callable
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QEventLoop, QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from workbench.ui.main_window import MainWindow


def longest_stall(until: Callable[[], object], first: Callable[[], object] = lambda: None) -> float:
    """Runs the event loop, and gives the longest time between two ticks of a fast timer, in milliseconds."""
    loop, timer, ticks = QEventLoop(), QTimer(interval=2), [time.perf_counter()]

    def tick() -> None:
        ticks.append(time.perf_counter())
        if until():
            loop.quit()

    first()
    timer.timeout.connect(tick)
    timer.start()
    loop.exec()
    QApplication.processEvents()  # what is left to paint
    ticks.append(time.perf_counter())
    return 1000 * max(later - earlier for earlier, later in pairwise(ticks))


class Clicks:
    """On the tab in front, whose table is in memory. A time runs from the press to the end of the painting."""

    def __init__(self, window: MainWindow) -> None:
        self.window = window
        self.viewer = window.tabs.currentWidget()
        self.exploration = self.viewer.exploration
        self.times: dict[str, list[float]] = {}
        self.stalls: dict[str, float] = {}

    def measure(self, name: str, act: Callable[[], object]) -> None:
        began = time.perf_counter()
        stall = longest_stall(lambda: not self.exploration.is_counting, act)
        self.times.setdefault(name, []).append(1000 * (time.perf_counter() - began))
        self.stalls[name] = max(stall, longest_stall(lambda: not self.window.tasks.busy), self.stalls.get(name, 0))

    def click(self, name: str, widget: QWidget, point: QPoint) -> None:
        self.measure(name, partial(QTest.mouseClick, widget, Qt.MouseButton.LeftButton, pos=point))

    def pick_twice(self, name: str, widget: QWidget, charts: object) -> None:
        """The second click takes the chip off again."""
        if charts.line.facet.heights:
            for _ in range(2):
                self.click(name, widget, charts.bar_box(0, 0).center().toPoint())

    def run(self) -> None:
        columns = self.viewer.pages.overview.columns
        for row in range(len(columns.names)):
            columns.scrollTo(columns.model().index(row, 0))
            self.pick_twice("A bar of the Overview", columns.viewport(), columns.charts(row))
        for page in ("checks", "changes", "profiles", "about", "data"):
            self.measure(f"Opening {page.title()}", partial(self.viewer.go_to, page))
        grid = self.viewer.pages.data.grid
        for section, name in enumerate(grid.rows.columns):
            grid.reveal(name)
            self.pick_twice("A bar of the grid", grid.header.viewport(), grid.header.charts(section))
        for section, name in enumerate(grid.rows.columns):
            grid.reveal(name)
            self.click("A sort", grid.header.viewport(), grid.header.box(section).topLeft() + QPoint(20, 10))
        for part in range(1, 11):
            bar = grid.verticalScrollBar()
            self.measure("A jump of the scroll bar", partial(bar.setValue, bar.maximum() * part // 10))
        for name, times in self.times.items():
            median = statistics.median(times)
            print(f"  {name}: median {median:.0f} ms, slowest {max(times):.0f}, longest stall {self.stalls[name]:.0f}")
