"""What the steps share."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from workbench.model.control import WorkbenchError
from workbench.model.selection import TableName
from workbench.ui.wizard.draft import Draft
from workbench.workspace import browse
from workbench.workspace.tasks import Tasks


class Page(QWidget):
    changed = Signal()
    name: str
    question: str

    def __init__(self, draft: Draft, tasks: Tasks) -> None:
        super().__init__()
        self.draft = draft
        self.tasks = tasks
        self.waiting = ""

    @staticmethod
    def applies(draft: Draft) -> bool:
        """Whether this source needs the step."""
        return True

    def enter(self) -> None:
        """Called each time that the step is shown."""

    def recognised(self) -> None:
        """Called when the tables' data sets become known while the step is shown."""

    def hidden(self) -> None:
        """Called when another step takes its place."""

    def obstacle(self) -> str:
        """Why the user cannot go on yet."""
        return ""

    def leave(self, proceed: Callable[[], None]) -> None:
        """Goes on by calling `proceed`. A step may do background work first, and need not go on if that fails."""
        proceed()

    def learn_all_columns(self, proceed: Callable[[], None], failed: Callable[[WorkbenchError], None]) -> None:
        """Reads the column names of the tables that are ticked but were never previewed, and then proceeds."""
        draft = self.draft
        unknown = [choice for choice in draft.tables() if choice.table not in draft.column_names]
        if not unknown or draft.source is None:
            proceed()
            return

        def done(names: dict[TableName, list[str]]) -> None:
            draft.column_names |= names
            self.wait("")
            proceed()

        work = partial(browse.column_names, draft.source, unknown)
        self.wait("Reading the columns…")
        self.tasks.start(self, lambda task: work(task.job), done, failed)

    def wait(self, text: str) -> None:
        self.waiting = text
        self.changed.emit()
