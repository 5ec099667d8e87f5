"""Picking a file or a folder of HDFS."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from workbench.model.control import WorkbenchError
from workbench.model.selection import Source
from workbench.ui.grid_table import GridTable
from workbench.ui.widgets import STRETCH, Form, Notice, button, column, named, row, size_within_screen
from workbench.workspace.cluster import Listing, list_folder
from workbench.workspace.tasks import Latest, Tasks


class HdfsBrowser(Form):
    def __init__(self, parent: QWidget, tasks: Tasks, source: Callable[[], Source], path: str) -> None:
        super().__init__(parent, "Browse HDFS")
        self._tasks = tasks
        self._source = source
        self.chosen = ""
        self._listing: Listing | None = None
        self._reading = Latest(tasks, self)
        self.path = named(QLineEdit(path or "/"), "Folder")
        self.notice = Notice()
        self.entries = GridTable("Files", 420)
        self.path.returnPressed.connect(lambda: self._go(self.path.text()))
        self.entries.narrowest = 110
        self.entries.allow_sorting(False)
        self.entries.row_opened.connect(self._open)
        self.entries.selectionModel().selectionChanged.connect(lambda: self._name_choice())
        self._choose_button = button("", self._choose, "primary")
        up = button("&Up", lambda: self._go(str(self._listing.folder.parent) if self._listing else "/"))
        buttons = button("Cancel", self.reject), self._choose_button
        for control in (up, *buttons):
            control.setAutoDefault(False)  # Enter belongs to the path and the list
        self.setLayout(column(row(up, self.path), self.notice, self.entries, row(STRETCH, *buttons), margin=14))
        size_within_screen(self, 720, 480)
        self._name_choice()
        self._go(self.path.text())

    def _go(self, path: str, with_sizes: bool = False) -> None:
        self._reading.stop()
        self.entries.placeholder = "Reading…"
        source = self._source
        done = partial(self._show, with_sizes)
        self._reading.start(lambda task: list_folder(source(), path, task.job, with_sizes), done, self._failed)

    def _failed(self, error: WorkbenchError) -> None:
        self.entries.placeholder = ""
        self.notice.show_error(error)

    def _show(self, with_sizes: bool, listing: Listing) -> None:
        self._listing = listing
        self.entries.placeholder = "This folder is empty."
        self.entries.show_grid(listing.grid, keep_place=with_sizes)
        self._name_choice()
        if not with_sizes:
            self.notice.hide()
            self.path.setText(str(listing.folder))
            self.entries.setFocus()
            self._go(str(listing.folder), with_sizes=True)
            self.entries.placeholder = "This folder is empty."

    def _name_choice(self) -> None:
        at = next(iter(self.entries.selected_rows), -1)
        entry = self._listing.entries[at] if self._listing and at >= 0 else None
        if self._listing:
            self.chosen = str(entry.path if entry else self._listing.folder)
        self._choose_button.setText("&Choose this folder" if entry is None else "&Choose")
        self._choose_button.setEnabled(bool(self.chosen))

    def _open(self, position: int) -> None:
        if self._listing and (entry := self._listing.entries[position]).is_folder:
            self._go(str(entry.path))
        elif self._listing:
            self.chosen = str(self._listing.entries[position].path)
            self.accept()

    def _choose(self) -> None:
        self._name_choice()
        self.accept()
