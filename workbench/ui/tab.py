from enum import Enum, auto
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget


class Command(Enum):
    SAVE = auto()
    SAVE_AS = auto()
    UNDO = auto()
    REDO = auto()


class Tab(QWidget):
    """What the window needs to know of a wizard or a profile, to offer its menus and to close it safely."""

    title_changed = Signal(str)
    state_changed = Signal()

    @property
    def path(self) -> Path | None:
        return None

    @property
    def running(self) -> bool:
        return False

    @property
    def unsaved(self) -> bool:
        """Whether closing the tab would lose something."""
        return False

    def status_bar(self) -> QWidget | None:
        """What the window's status bar shows while this tab is in front."""
        return None

    def place(self) -> dict[str, str]:
        """Where the user is within the tab, such as the table and the page. The place is kept over a restart."""
        return {}

    def go_to_place(self, place: dict[str, str]) -> None:
        """Any part of the place may be missing, or name something that is no longer there."""

    def commands(self) -> dict[Command, str]:
        """The window's commands that the tab can carry out now, each with words on what it would do."""
        return {}

    def carry_out(self, command: Command) -> None:
        pass

    def opened(self) -> None:
        """Called once the tab is in the window, and can take the focus."""

    def revisited(self) -> None:
        """Called when the tab comes to the front, since other tabs and programs may have changed the catalog."""

    def cancel(self) -> None:
        pass

    def closed(self) -> None:
        pass
