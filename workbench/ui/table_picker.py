"""Choosing a table in some other source: a saved connection, a file or an address."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, QSignalBlocker, Signal
from PySide6.QtWidgets import QComboBox, QWidget

from workbench.catalog import credentials
from workbench.catalog.connections import saved_connections
from workbench.model.selection import Source, TableName
from workbench.sources import login_from_text
from workbench.sources.base import TableEntry
from workbench.ui import dialogs
from workbench.ui.controls import keep_narrow
from workbench.ui.passwords import with_passwords
from workbench.ui.widgets import Notice, ask_text, button, named, row
from workbench.workspace import browse
from workbench.workspace.tasks import Latest, Tasks


class TablePicker(QObject):
    changed = Signal()

    def __init__(
        self, parent: QWidget, tasks: Tasks, notice: Notice, files: bool = True, several: bool = False
    ) -> None:
        """Without `files`, saved connections to data files are left out. With `several`, all tables can be chosen."""
        super().__init__(parent)
        self._parent = parent
        self._tasks = tasks
        self._notice = notice
        self._files = files
        self._several = several
        self._sources: list[Source] = []
        self._entries: list[TableEntry] = []
        self._listing = Latest(tasks, self)
        self.sources = named(QComboBox(placeholderText="Choose a connection"), "Other source")
        self.tables = named(QComboBox(maxVisibleItems=25), "Other table")
        for box in (self.sources, self.tables):
            keep_narrow(box)
        ways = [button("A f&ile…", self._choose_file), button("A se&rver…", self._ask_address)]
        if several:  # two of these stand side by side, and cannot share a letter
            ways.insert(1, button("A folder…", self._choose_folder))
            for way in ways:
                way.setText(way.text().replace("&", ""))
        self.source_row = row(self.sources, *ways, grow=self.sources)
        self.sources.currentIndexChanged.connect(self._source_chosen)
        self.tables.activated.connect(self.changed)

    @property
    def chosen(self) -> tuple[Source, TableName] | None:
        position = self.tables.currentIndex() - (self.tables.count() - len(self._entries))
        return (self.source, self._entries[position].table) if self.source and position >= 0 else None

    @property
    def source(self) -> Source | None:
        """The chosen source, or None until its tables are known."""
        return self._sources[self.sources.currentIndex()] if self._entries else None

    def start_at(self, source: Source, title: str, entries: list[TableEntry]) -> None:
        self._sources.append(source)
        with QSignalBlocker(self.sources):
            self.sources.addItem(title)
            self.sources.setCurrentIndex(0)
        self._show_tables(entries)

    def offer_saved(self) -> None:
        def offer(saved: list[Source]) -> None:
            self._offer([source for source in saved if self._files or not source.is_files])

        self._tasks.start(self, lambda task: saved_connections(), offer, self._notice.show_error)

    def _offer(self, sources: Sequence[Source]) -> None:
        new = [source for source in sources if source.location not in {known.location for known in self._sources}]
        self._sources += new
        self.sources.addItems([source.name for source in new])

    def _choose_file(self) -> None:
        title = "Choose a file" if self._files else "Choose a database file"
        if path := dialogs.file_to_open(self._parent, title, "All files (*)"):
            self._find(str(path))

    def _choose_folder(self) -> None:
        if path := dialogs.folder(self._parent, "Choose a folder"):
            self._find(str(path))

    def _ask_address(self) -> None:
        ask_text(self._parent, "The server's address, such as postgresql://user@host/database", "", self._find)

    def _find(self, text: str) -> None:
        self._tasks.start(
            self, lambda task: credentials.remember(login_from_text(text)), self.use, self._notice.show_error
        )

    def use(self, source: Source) -> None:
        if source.is_url and not source.is_files:  # so that it is asked for in a masked field
            source = replace(source, needs_password=True)
        self._offer([source])
        position = [known.location for known in self._sources].index(source.location)
        self._sources[position] = replace(source, name=self._sources[position].name)
        if position == self.sources.currentIndex():
            self._source_chosen(position)
        self.sources.setCurrentIndex(position)

    def _source_chosen(self, position: int) -> None:
        def list_tables() -> None:
            work = partial(browse.list_tables, self._sources[position])
            self._listing.start(lambda task: work(task.job), self._show_tables, self._notice.show_error)

        self._listing.stop()
        self._notice.hide()
        self._show_tables([])
        with_passwords(self._parent, self._tasks, [self._sources[position]], list_tables)

    def _show_tables(self, entries: list[TableEntry]) -> None:
        self._entries = entries
        self.tables.clear()
        if self._several and len(entries) > 1:
            self.tables.addItem("All tables")
        self.tables.addItems([str(entry.table) for entry in entries])
        self.changed.emit()
