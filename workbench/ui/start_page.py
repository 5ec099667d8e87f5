"""What the window shows while no tab is open."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QWidget

from workbench.model.views import Grid
from workbench.ui.grid_table import GridTable
from workbench.ui.widgets import STRETCH, TITLE, button, column, frame, label, row


class StartPage(QFrame):
    recent_opened = Signal(object)
    add_requested = Signal()

    def __init__(self, new: Callable[[], None], open_file: Callable[[], None], sample: Callable[[], None]) -> None:
        super().__init__()
        self.setProperty("look", "page")
        self._paths: list[Path] = []
        self.recent = GridTable("Recent results", widest=420)
        self.recent.setProperty("look", "flat")
        self.recent.placeholder = "Profiles that you run or open will be listed here."
        self.recent.row_opened.connect(lambda at: self.recent_opened.emit(self._paths[at]))
        add = button("&Add to the history…", self.add_requested.emit, "link")
        add.setToolTip("Takes in profiles and results that were made elsewhere")
        cards = row(
            _card("&New profile", "Choose a file or a database, and what to find out.", new, "primary"),
            _card("&Open…", "A data file, or a profile saved here or by SSIS.", open_file),
            _card("Try &sample data", "Profile a made-up shop, and see its faults.", sample),
        )
        cards.setSpacing(12)
        body = column(
            label(TITLE, "hero"),
            label("Drop a data file or a saved profile anywhere in this window.", "muted"),
        )
        body.addSpacing(14)
        body.addLayout(cards)
        body.addSpacing(18)
        body.addLayout(row(label("Recent results", "heading"), STRETCH, add))
        body.addWidget(self.recent, 1)
        middle = frame(body)
        middle.setMaximumWidth(820)
        layout = row(STRETCH, middle, STRETCH)
        layout.setContentsMargins(24, 44, 24, 16)
        layout.setStretch(1, 100)
        self.setLayout(layout)

    def show_recent(self, paths: list[Path]) -> None:
        self._paths = paths
        rows = tuple((path.name, str(path.parent)) for path in paths)
        self.recent.show_grid(Grid(("Profile", "Folder") if rows else (), rows))


def _card(title: str, text: str, action: Callable[[], None], look: str = "") -> QWidget:
    description = label(text, "muted", wrap=True)
    description.setAlignment(Qt.AlignmentFlag.AlignTop)
    return frame(column(button(title, action, look), description, grow=description, margin=14), "card")
