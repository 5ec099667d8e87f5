from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QStackedWidget

from workbench.catalog import connections, credentials
from workbench.model.codes import Code
from workbench.model.control import WorkbenchError
from workbench.model.names import counted
from workbench.model.selection import Source
from workbench.sources import KINDS, form_values
from workbench.sources.base import TableEntry
from workbench.ui.widgets import STRETCH, Notice, button, column, confirm, frame, label, row
from workbench.ui.wizard.draft import Draft
from workbench.ui.wizard.page import Page
from workbench.ui.wizard.source_form import SourceForm
from workbench.workspace import access
from workbench.workspace.browse import list_tables
from workbench.workspace.tasks import Latest, Task, Tasks

_ASKED_EACH_TIME = " No system keyring took its password, so you will be asked for it each time."


class ConnectionPage(Page):
    name = "Connection"
    question = "Where is the data?"

    def __init__(self, draft: Draft, tasks: Tasks) -> None:
        super().__init__(draft, tasks)
        self._connecting = Latest(tasks, self)
        self._given: Source | None = None  # what the form was filled from
        self._saved: list[Source] = []
        self.saved = QListWidget()
        self.kinds = QListWidget()
        self._forms = QStackedWidget()
        self.notice = Notice()
        self.save_name = QLineEdit(placeholderText="A name for this connection")
        for widget, name in (
            (self.saved, "Saved connections"),
            (self.kinds, "Kind of source"),
            (self.save_name, "Name"),
        ):
            widget.setAccessibleName(name)
        for kind in KINDS.values():
            QListWidgetItem(kind.title, self.kinds)
            self._forms.addWidget(SourceForm(kind, self._edited, self._browse))
        self.saved.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.saved.currentRowChanged.connect(self._saved_chosen)
        self.kinds.setCurrentRow(0)
        self.kinds.currentRowChanged.connect(self._kind_chosen)
        self.test_button = button("&Test connection", partial(self._connect, None))
        self._save_button = button("&Save", self._save)
        self._delete_button = button("&Delete", self._delete)
        self._saved_box = frame(column(label("Saved", "strong"), self.saved))
        left = frame(column(self._saved_box, label("New", "strong"), self.kinds))
        left.setFixedWidth(self.fontMetrics().averageCharWidth() * 32)
        actions = row(self.test_button, label("   "), self.save_name, self._save_button, self._delete_button)
        card = frame(column(self._forms, actions, self.notice, STRETCH, margin=16), "card")
        self.setLayout(row(left, card, grow=card))
        self._show_saved([])
        self._kind_chosen(0)
        tasks.start(self, lambda task: connections.saved_connections(), self._show_saved, self.notice.show_error)

    @property
    def form(self) -> SourceForm:
        form = self._forms.currentWidget()
        assert isinstance(form, SourceForm)
        return form

    @property
    def _editing(self) -> str:
        return self._saved[self.saved.currentRow()].name if self.saved.currentRow() >= 0 else ""

    def _show_saved(self, saved: list[Source], chosen: str = "") -> None:
        self._saved = saved
        self.saved.blockSignals(True)
        self.saved.clear()
        self.saved.addItems([source.name for source in saved])
        self.saved.setCurrentRow(next((at for at, source in enumerate(saved) if source.name == chosen), -1))
        self.saved.blockSignals(False)
        self._saved_box.setVisible(bool(saved))
        self._delete_button.setVisible(bool(self._editing))

    def fill(self, source: Source) -> None:
        position = list(KINDS).index(source.kind)
        self.kinds.blockSignals(True)
        self.kinds.setCurrentRow(-1 if self._editing else position)
        self.kinds.blockSignals(False)
        self._forms.setCurrentIndex(position)
        self.form.fill(form_values(source), source.needs_password)
        self._given = source
        self._delete_button.setVisible(bool(self._editing))

    def enter(self) -> None:
        next(iter(self.form.fields.values())).setFocus()

    def _saved_chosen(self, position: int) -> None:
        if position >= 0:
            self.fill(self._saved[position])
            self.save_name.setText(self._editing)

    def _kind_chosen(self, position: int) -> None:
        if position >= 0:
            self._show_saved(self._saved)
            self._forms.setCurrentIndex(position)
            self._given = None
            self.save_name.clear()
            self._edited()

    def _edited(self) -> None:
        self._connecting.stop()
        self.notice.hide()
        for action in (self.test_button, self._save_button):
            action.setEnabled(not self.obstacle())
        self.wait("")

    def obstacle(self) -> str:
        values = self.form.values()
        missing = [field.label for field in self.form.kind.fields if field.required and not values[field.name].strip()]
        return f"Fill in: {', '.join(missing)}." if missing else ""

    def leave(self, proceed: Callable[[], None]) -> None:
        self._connect(proceed)

    def _source_maker(self) -> Callable[[], Source]:
        """A function that makes the source. It runs in the background, as it may look at files and the keyring."""
        return partial(access.source_in_form, self.form.kind.name, self.form.values(), self._given)

    def _browse(self, path: QLineEdit) -> None:
        from workbench.ui.wizard.hdfs_browser import HdfsBrowser

        if reason := self.obstacle():
            self.notice.say(reason)
            return
        browser = HdfsBrowser(self, self.tasks, self._source_maker(), path.text().strip())
        browser.accepted.connect(lambda: path.setText(browser.chosen))
        browser.open()

    def _connect(self, proceed: Callable[[], None] | None) -> None:
        make = self._source_maker()
        if any(field.browsed and not self.form.values()[field.name].strip() for field in self.form.kind.fields):
            self._browse(self.form.fields["database"])
            return

        def work(task: Task) -> tuple[Source, list[TableEntry]]:
            source = make()
            if credentials.lacks_password(source):
                raise WorkbenchError("Type the password. It is not stored on this computer.")
            if not (entries := list_tables(source, task.job)):
                raise WorkbenchError(f"Connected, but {source.name} has no tables that you may see.")
            return source, entries

        self.notice.hide()
        self.wait("Connecting…")
        self._connecting.start(work, partial(self._connected, proceed), self._failed)

    def _connected(self, proceed: Callable[[], None] | None, found: tuple[Source, list[TableEntry]]) -> None:
        self.draft.connected(*found)
        self.wait("")
        if proceed:
            proceed()
        else:
            self.notice.say(f"Connected. {found[0].name} has {counted(len(found[1]), 'table')}.")

    def _failed(self, error: WorkbenchError) -> None:
        self.wait("")
        self.notice.show_error(error)
        if (password := self.form.fields.get("password")) and error.code is Code.PASSWORD_NEEDED:
            password.setFocus()

    def _save(self) -> None:
        make = self._source_maker()
        name = self.save_name.text().strip()
        replacing = self._editing

        def work(task: Task) -> tuple[Source, bool, list[Source]]:
            source = make()
            source = replace(source, name=name or source.name)
            return source, connections.save_connection(source, replacing), connections.saved_connections()

        def done(outcome: tuple[Source, bool, list[Source]]) -> None:
            source, in_keyring, saved = outcome
            self._show_saved(saved, source.name)
            self.fill(source)
            self.save_name.setText(source.name)
            where = (
                " Its password is in the system's keyring."
                if in_keyring
                else (_ASKED_EACH_TIME if source.needs_password else "")
            )
            self.notice.say(f"Saved {source.name}.{where}")
            self.wait("")

        self.wait("Saving…")
        self.tasks.start(self, work, done, self._failed)

    def _delete(self) -> None:
        name = self._editing

        def work(task: Task) -> list[Source]:
            connections.delete_connection(name)
            return connections.saved_connections()

        def done(saved: list[Source]) -> None:
            self._saved = saved
            self.kinds.setCurrentRow(self._forms.currentIndex())

        if confirm(self, f"Delete the connection {name}? The data is not touched.", "Delete", "Keep"):
            self.tasks.start(self, work, done, self.notice.show_error)
