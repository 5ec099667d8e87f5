"""The navigator itself. It follows the catalog, and tells the window what the user wants opened."""

import json
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QIcon, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QFrame, QLineEdit, QMenu

from workbench.catalog.folders import catalog_stamp
from workbench.model.control import WorkbenchError
from workbench.model.plan import Plan
from workbench.model.report import Report
from workbench.model.resources import resource
from workbench.model.selection import Source
from workbench.ui import dialogs
from workbench.ui.controls import enable_if
from workbench.ui.navigator.tree import Tree
from workbench.ui.widgets import STRETCH, Notice, button, column, label, named, row
from workbench.workspace.navigator.entries import Entry, Role, connection_key, matching, walk
from workbench.workspace.tasks import Latest, Task, Tasks

if TYPE_CHECKING:
    from workbench.sources.base import TableEntry
    from workbench.workspace.navigator.listing import Listing

SEARCH_KEYS = "Ctrl+K"
_FOLDS = "navigator/folds"
_NO_SOURCE = "Its runs came from another tool or from a DataFrame, so they do not say how to read it."


class Navigator(QFrame):
    new_wanted = Signal()
    open_wanted = Signal()
    profile_wanted = Signal(object)  # these three give the entry
    run_wanted = Signal(object)
    wizard_wanted = Signal(object)
    types_wanted = Signal()
    rules_wanted = Signal()
    results_wanted = Signal()  # these two come when the list has no match, since the full search may have one
    first_result_wanted = Signal()
    left = Signal()  # with Escape

    def __init__(self, tasks: Tasks, notice: Notice) -> None:
        super().__init__()
        self._tasks = tasks
        self._notice = notice
        self._marking = Latest(tasks, self)
        self._listing: Listing | None = None
        self._listed: dict[str, Sequence[TableEntry]] = {}
        self._stamp: tuple[int, int] | None = None
        self._is_reading = False
        self._is_stale = False
        self._report: Report | None = None  # in the tab in front
        self._watch = QTimer(self, interval=1000)
        self._watch.timeout.connect(self.refresh_if_changed)
        self.search = self._search_box()
        self.tree = Tree(_kept_folds())
        self.tree.chosen.connect(self._choose)
        self.tree.menu_wanted.connect(self._show_menu)
        self.no_match = label("No file or table has such a name.", "muted", wrap=True)
        self.no_match.hide()
        new = button("New profile", self.new_wanted.emit, "primary")
        buttons = row(new, button("Open…", self.open_wanted.emit), grow=new)
        buttons.setSpacing(6)
        layout = column(self.search, buttons, self.no_match, self.tree, grow=self.tree)
        layout.setContentsMargins(10, 11, 10, 0)
        self.setLayout(layout)
        self.setProperty("look", "navigator")
        self.setAccessibleName("Navigator")

    def _search_box(self) -> QLineEdit:
        box = named(QLineEdit(placeholderText="Search", clearButtonEnabled=True), "Search everything")
        box.addAction(QIcon(str(resource("search.svg"))), QLineEdit.ActionPosition.LeadingPosition)
        keys = label(QKeySequence(SEARCH_KEYS).toString(QKeySequence.SequenceFormat.NativeText), "small")
        layout = row(STRETCH, keys)
        layout.setContentsMargins(0, 0, 9, 0)
        box.setLayout(layout)
        box.textChanged.connect(lambda text: keys.setVisible(not text))
        box.textChanged.connect(self._show)
        box.returnPressed.connect(self._open_first_match)
        return box

    def start(self) -> None:
        """Called once the libraries and the icons are loaded."""
        self._watch.start()
        self.refresh()

    def stop(self) -> None:
        self._watch.stop()
        folds = self.tree.folds
        if self._listing:  # what is gone is forgotten
            folds = {entry.key: folds[entry.key] for entry in walk(self._listing.sections) if entry.key in folds}
        dialogs.settings().setValue(_FOLDS, json.dumps(folds))

    def refresh_if_changed(self) -> None:
        if catalog_stamp() != self._stamp:
            self.refresh()

    def refresh(self) -> None:
        """A reading that is under way is finished first, so that a busy catalog cannot keep the list from coming."""
        self._is_stale = True
        if self._is_reading or not self._watch.isActive():
            return
        self._is_stale = False
        self._is_reading = True
        self._stamp = catalog_stamp()
        before = self._listing
        listed = dict(self._listed)

        def work(task: Task) -> "Listing":
            from workbench.workspace.navigator.listing import read_listing

            return read_listing(before, listed, task.cancellation)

        self._tasks.start(self, work, self._take, self._failed)

    def _take(self, listing: "Listing") -> None:
        has_changed = not self._listing or listing.sections != self._listing.sections
        self._listing = listing
        self._is_reading = False
        if has_changed:
            self._show()
            self._find_data_set()
        if self._is_stale:
            self.refresh()

    def _failed(self, error: WorkbenchError) -> None:
        self._is_reading = False
        self._notice.show_error(error)

    def _show(self) -> None:
        if self._listing:
            text = self.search.text().strip()
            sections = matching(self._listing.sections, text)
            self.no_match.setVisible(not sections)
            self.tree.show_entries(sections, bool(text))

    def sources(self) -> list[Source]:
        """Lists the sources of the connections first, and then those of the files."""
        entries = list(walk(self._listing.sections)) if self._listing else []
        return [
            entry.source
            for role in (Role.CONNECTION, Role.FILE)
            for entry in entries
            if entry.role is role and entry.source
        ]

    def mark(self, report: Report | None) -> None:
        """Highlights the entry that this profile belongs to."""
        if report is not self._report:
            self._report = report
            self._find_data_set()

    def _find_data_set(self) -> None:
        if not (report := self._report):
            self._marking.stop()
            self._show_mark(None)
            return

        def work(task: Task) -> int | None:
            from workbench.workspace.navigator.listing import data_set_shown

            return data_set_shown(report)

        self._marking.start(work, self._show_mark)

    def _show_mark(self, data_set: int | None) -> None:
        entries = walk(self._listing.sections if self._listing and data_set else ())
        key = next((entry.key for entry in entries if entry.data_set and entry.data_set.id == data_set), "")
        has_several = self._report and len(self._report.tables) > 1
        self.tree.marked = connection_key(key) if has_several else key
        self.tree.viewport().update()

    def _choose(self, entry: Entry) -> None:
        if entry.role is Role.TYPES:
            self.types_wanted.emit()
        elif entry.role is Role.RULES:
            self.rules_wanted.emit()
        elif entry.role is Role.LIST_TABLES:
            self._list_tables(entry)
        elif entry.tone:
            self.profile_wanted.emit(entry)
        else:
            self.wizard_wanted.emit(entry)

    def _show_menu(self, entry: Entry, point: QPoint) -> None:
        menu = QMenu(self, toolTipsVisible=True)
        menu.aboutToHide.connect(menu.deleteLater)

        def add(text: str, action: Callable[[Entry], object], needs_source: bool = True) -> None:
            item = menu.addAction(text, partial(action, entry))
            if needs_source:
                enable_if(item, entry.source, _NO_SOURCE)

        if entry.data_set:
            add("Run a&gain", self.run_wanted.emit)
        elif entry.source and entry.role is not Role.LIST_TABLES:
            add("&Profile…", self.wizard_wanted.emit)
        if entry.tone:
            add("&Open the latest profile", self.profile_wanted.emit, needs_source=False)
        if entry.role is Role.CONNECTION:
            add("&List the tables", self._list_tables)
        if menu.isEmpty():
            menu.deleteLater()
        else:
            menu.popup(point)

    def _list_tables(self, entry: Entry) -> None:
        """The source may have come into the catalog from someone else's file, so it needs the user's consent."""
        from workbench.ui.viewer.consent import ask_for_access

        key = connection_key(entry.key)
        if entry.source and key not in self.tree.waiting:
            plan = Plan(entry.source, (), ())
            ask_for_access(self.window(), self._tasks, plan, partial(self._connect, key, entry.source))

    def _connect(self, key: str, source: Source) -> None:
        from workbench.workspace.browse import list_tables

        def finish() -> None:
            self.tree.waiting.discard(key)
            self.tree.viewport().update()

        def done(tables: "list[TableEntry]") -> None:
            finish()
            self._listed[key] = tables
            self.tree.folds[key] = True
            self.refresh()
            if not tables:
                self._notice.say(f"{source.name} has no tables that you may see.")

        def failed(error: WorkbenchError) -> None:
            finish()
            self._notice.show_error(error)

        self.tree.waiting.add(key)
        self.tree.viewport().update()
        self._tasks.start(self, lambda task: list_tables(source, task.job), done, failed)

    def _go_to_first_match(self) -> bool:
        lines = (
            candidate for candidate in self.tree.lines.values() if candidate.entry.role not in (Role.SECTION, Role.HINT)
        )
        if self.search.text().strip():  # not what only leads to a match
            lines = (
                candidate for candidate in lines if not candidate.entry.children or self._is_named(candidate.entry)
            )
        if line := next(lines, None):
            self.tree.setCurrentItem(line)
        return line is not None

    def _is_named(self, entry: Entry) -> bool:
        return all(word in entry.name.casefold() for word in self.search.text().casefold().split())

    def _open_first_match(self) -> None:
        if self.search.text().strip() and self._go_to_first_match():
            self.tree.activate_current()
        else:
            self.first_result_wanted.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and self.focusWidget() is self.search:
            if self._go_to_first_match():
                self.tree.setFocus()
            else:
                self.results_wanted.emit()
        elif event.key() == Qt.Key.Key_Escape and self.search.text():
            self.search.clear()
        elif event.key() == Qt.Key.Key_Escape:
            self.left.emit()
        else:
            super().keyPressEvent(event)


def _kept_folds() -> dict[str, bool]:
    try:
        return {key: bool(is_open) for key, is_open in json.loads(str(dialogs.settings().value(_FOLDS))).items()}
    except (ValueError, AttributeError):
        return {}
