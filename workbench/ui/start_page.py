from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTabWidget, QWidget

from workbench.model.history import DataSet
from workbench.model.views import Grid
from workbench.ui.grid_table import GridTable
from workbench.ui.widgets import STRETCH, button, column, frame, label, row


class StartPage(QWidget):
    recent_opened = Signal(object)
    data_set_opened = Signal(object)
    add_requested = Signal()

    def __init__(self, new: Callable[[], None], open_results: Callable[[], None], sample: Callable[[], None]) -> None:
        super().__init__()
        self._paths: list[Path] = []
        self.recent = GridTable("Recent results", widest=420)
        self.recent.placeholder = "Profiles that you run or open will be listed here."
        self.recent.row_opened.connect(lambda at: self.recent_opened.emit(self._paths[at]))
        self._data_sets: list[DataSet] = []
        self.data_sets = GridTable("Data sets", widest=280)
        self.lists = QTabWidget()
        self.data_sets.placeholder = "Each table or feed that you profile will be listed here, with its last verdict."
        self.data_sets.row_opened.connect(lambda at: self.data_set_opened.emit(self._data_sets[at]))
        for found in (self.data_sets, self.recent):
            self.lists.addTab(found, found.accessibleName())
        self.lists.setCornerWidget(button("&Add to the history…", self.add_requested.emit, "chip"))
        cards = row(
            self._card("&New profile", "Choose a file or a database, and what to find out.", new, "primary"),
            self._card("&Open results…", "A profile saved here, or by the SSIS Data Profiling Task.", open_results),
            self._card("Try &sample data", "A made-up shop, with a few faults to find.", sample),
        )
        body = frame(
            column(
                label("Data Profiling Workbench", "hero"),
                label("Drop a data file or a saved profile anywhere in this window.", "muted"),
                label(),
                cards,
                label(),
                self.lists,
                grow=self.lists,
            )
        )
        body.setMaximumWidth(900)
        layout = row(STRETCH, body, STRETCH, margin=36)
        layout.setStretch(1, 20)
        self.setLayout(layout)

    def _card(self, title: str, text: str, action: Callable[[], None], look: str = "") -> QWidget:
        description = label(text, "muted", wrap=True)
        description.setAlignment(Qt.AlignmentFlag.AlignTop)
        return frame(column(button(title, action, look), description, grow=description, margin=14), "card")

    def show_data_sets(self, data_sets: list[DataSet], grid: Grid) -> None:
        self._data_sets = data_sets
        self.data_sets.show_grid(grid, keep_place=True)

    def show_recent(self, paths: list[Path]) -> None:
        self._paths = paths
        self.recent.show_grid(Grid(("Profile", "Folder"), tuple((path.name, str(path.parent)) for path in paths)))
