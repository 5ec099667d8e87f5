from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QEvent, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QWidget

from workbench.catalog import connections, credentials
from workbench.model.codes import Code
from workbench.model.control import WorkbenchError
from workbench.model.names import counted
from workbench.model.plan import Plan
from workbench.model.reach import Reach
from workbench.model.selection import Source
from workbench.sources import KINDS, form_values
from workbench.sources.base import TableEntry
from workbench.ui.icons import icon
from workbench.ui.viewer.consent import agrees_to
from workbench.ui.widgets import STRETCH, Notice, button, column, confirm, frame, label, row
from workbench.ui.wizard.draft import Draft
from workbench.ui.wizard.package_panel import PackagePanel
from workbench.ui.wizard.page import Page
from workbench.ui.wizard.parts import Hairline, SidePane
from workbench.ui.wizard.source_form import SourceForm
from workbench.workspace import access
from workbench.workspace.browse import list_databases, list_tables, preview_size
from workbench.workspace.consent import unagreed
from workbench.workspace.packages import Package, plan_on
from workbench.workspace.tasks import Latest, Task, Tasks

_ASKED_EACH_TIME = " No system keyring took its password, so you will be asked for it each time."
_Connected = tuple[Source, list[TableEntry], int, Plan | None]
_ICONS = {
    "file": "file-table-outline",
    "hdfs": "folder-network-outline",
    "hive": "server",
    "duckdb": "file-cabinet",
    "sqlite": "file-cabinet",
    "url": "link-variant",
}


class ConnectionPage(Page):
    name = "Connection"
    question = "Where is the data?"
    failed = Signal()
    package_placed = Signal(object)  # the plan that an SSIS package makes on the source

    def __init__(self, draft: Draft, tasks: Tasks) -> None:
        super().__init__(draft, tasks)
        self._connecting = Latest(tasks, self)
        self._listing = Latest(tasks, self)
        self._listed: dict[str, str] | None = None  # the login whose databases were asked for
        self._given: Source | None = None  # what the form was filled from
        self._saved: list[Source] = []
        self.package: PackagePanel | None = None
        self._placed: Plan | None = None
        self.saved = QListWidget()
        self.kinds = QListWidget()
        self._forms: dict[str, SourceForm] = {}
        self._form_place = column()
        self._kind = next(iter(KINDS))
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
        for choices in (self.saved, self.kinds):
            choices.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            choices.setStyleSheet("QListView { border: none; } QListView::item { padding: 5px; border-radius: 5px; }")
            choices.setIconSize(QSize(18, 18))
        self.saved.currentRowChanged.connect(self._saved_chosen)
        self.kinds.setCurrentRow(0)
        self.kinds.currentRowChanged.connect(self._kind_chosen)
        self.test_button = button("&Test connection", partial(self._connect, None))
        self._save_button = button("&Save", self._save)
        self._delete_button = button("&Delete", self._delete)
        self._saved_box = frame(column(label("Saved", "strong"), self.saved))
        left = frame(column(self._saved_box, label("New", "strong"), self.kinds))
        left.setFixedWidth(self.fontMetrics().averageCharWidth() * 30)
        actions = row(self.test_button, label("   "), self.save_name, self._save_button, self._delete_button)
        # A notice takes its room from the foot, and so moves nothing and stays in sight on a small screen.
        pane = SidePane(column(self._form_place, actions, STRETCH))
        details = frame(column(pane, self.notice, grow=pane))
        details.setMaximumWidth(self.fontMetrics().averageCharWidth() * 100)
        whole = row(left, Hairline(upright=True), details, grow=details)
        whole.addStretch()
        whole.setSpacing(16)
        self._layout = column(whole)
        self.setLayout(self._layout)
        self._show_saved([])
        self._kind_chosen(0)
        tasks.start(self, lambda task: connections.saved_connections(), self._show_saved, self.notice.show_error)

    @property
    def form(self) -> SourceForm:
        return self._forms[self._kind]

    def show_package(self, package: Package) -> None:
        self.package = PackagePanel(package)
        self._layout.insertWidget(0, self.package)
        self._layout.setStretch(1, 1)
        self.package.chosen.connect(self._task_chosen)
        self._task_chosen()
        self.enter()

    def _task_chosen(self) -> None:
        """Fills in the task's source, unless the user has chosen another source than the package's."""
        assert self.package is not None
        is_users_choice = self._given is None or all(self._given != part.source for part in self.package.package.parts)
        if (source := self.package.part.source) and not (is_users_choice and any(self.form.values().values())):
            self.fill(source)
        self._edited()

    def _reach_of_package(self) -> Reach:
        """Gives the package's server, for as long as the form names that host.

        Any other server needs no consent, since the user typed or saved it.
        """
        if self.package is None or self._editing:
            return Reach()
        sources = [part.source for part in self.package.package.parts if part.source]
        host = self.form.values().get("host", "").strip()
        named = [source for source in sources if source.kind == self._kind and form_values(source).get("host") == host]
        return Reach.of([self._given] if self._given and self._given in named else named, ())

    def _show_form(self, kind: str) -> None:
        if kind not in self._forms:
            form = self._forms[kind] = SourceForm(KINDS[kind], self._edited, self._browse)
            self._form_place.addWidget(form)
            form.refused.connect(self.notice.show_error)
            stops = [widget for widget in form.findChildren(QWidget) if widget.focusPolicy() & Qt.FocusPolicy.TabFocus]
            for earlier, later in pairwise(
                [self.kinds, *(widget for widget in stops if widget.window() is self.window())]
            ):
                self.setTabOrder(earlier, later)
            if form.databases is not None:
                form.databases.wanted.connect(self._list_databases)
        self._kind = kind
        self._listed = None
        for name, form in self._forms.items():
            form.setVisible(name == kind)

    def _draw_icons(self) -> None:
        for choices, kinds in ((self.kinds, list(KINDS)), (self.saved, [source.kind for source in self._saved])):
            for position, kind in enumerate(kinds):
                choices.item(position).setIcon(icon(_ICONS.get(kind, "database-outline")))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._draw_icons()

    def _list_databases(self) -> None:
        form = self.form
        box = form.databases
        if box is None or form.login() == self._listed:
            return
        if not form.login()["host"].strip():
            form.listing.setText("Give the host and your login, and the databases are listed here.")
            return
        if unagreed(self._reach_of_package()):
            form.listing.setText(
                "The package's server has not been asked for its databases. Test the connection first."
            )
            return

        def listed(names: list[str]) -> None:
            box.offer(names)
            form.listing.setText(f"You may connect to {counted(len(names), 'database')}.")

        def failed(error: WorkbenchError) -> None:
            form.listing.setText(f"No databases could be listed, so type the name. {error.detail or error.message}")

        self._listed = form.login()
        form.listing.setText("Listing the databases…")
        given = self._given if self._given and self._given.kind == self._kind else None
        work = partial(list_databases, self._kind, form.values(), given)
        self._listing.start(lambda task: work(task.job), listed, failed)

    @property
    def _editing(self) -> str:
        return self._saved[self.saved.currentRow()].name if self.saved.currentRow() >= 0 else ""

    def _show_saved(self, saved: list[Source], chosen: str = "") -> None:
        self._saved = saved
        with QSignalBlocker(self.saved):
            self.saved.clear()
            self.saved.addItems([source.name for source in saved])
            self.saved.setCurrentRow(next((at for at, source in enumerate(saved) if source.name == chosen), -1))
        self._draw_icons()
        self._saved_box.setVisible(bool(saved))
        self._delete_button.setVisible(bool(self._editing))

    def fill(self, source: Source) -> None:
        position = list(KINDS).index(source.kind)
        with QSignalBlocker(self.kinds):
            self.kinds.setCurrentRow(-1 if self._editing else position)
        self._show_form(source.kind)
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
            self._show_form(list(KINDS)[position])
            self._given = None
            self.save_name.clear()
            self._edited()

    def _edited(self) -> None:
        self._connecting.stop()
        if self.form.databases is not None and self._listed != self.form.login():
            self._listed = None
            self._listing.stop()
            self.form.databases.offer([])
            self.form.listing.setText("")
        self.notice.hide()
        for action in (self.test_button, self._save_button):
            action.setEnabled(not self.obstacle())
        self.wait("")

    def obstacle(self) -> str:
        if self.package and not self.package.part.requests:
            return "This task has no request that can be run."
        values = self.form.values()
        missing = [field.label for field in self.form.kind.fields if field.required and not values[field.name].strip()]
        return f"Fill in: {', '.join(missing)}." if missing else ""

    def leave(self, proceed: Callable[[], None]) -> None:
        self._connect(proceed)

    def _source_maker(self) -> Callable[[], Source]:
        """Gives a function that makes the source, to be run in the background: it may look at files and the keyring."""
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
        if not agrees_to(self, self._reach_of_package()):
            return
        panel = self.package
        asked = (panel.part, panel.package.title(panel.part)) if panel else None

        def work(task: Task) -> _Connected:
            source = make()
            if credentials.lacks_password(source):
                raise WorkbenchError("Type the password. It is not stored on this computer.")
            if not (entries := list_tables(source, task.job)):
                raise WorkbenchError(f"Connected, but {source.name} has no tables that you may see.")
            return source, entries, preview_size(), plan_on(source, *asked, task.job) if asked else None

        self.notice.hide()
        self.wait("Connecting…")
        self._connecting.start(work, partial(self._connected, proceed), self._failed)

    def _connected(self, proceed: Callable[[], None] | None, outcome: _Connected) -> None:
        source, entries, self.draft.preview_rows, plan = outcome
        self.draft.connected(source, entries)
        if plan and plan != self._placed:  # or the user's changes since would be lost
            self._placed = plan
            self.draft.take(plan)
            self.package_placed.emit(plan)
        self.wait("")
        if proceed:
            proceed()
        else:
            self.notice.say(f"Connected. {source.name} has {counted(len(entries), 'table')}.")

    def _failed(self, error: WorkbenchError) -> None:
        self.failed.emit()
        self.wait("")
        self.notice.show_error(error)
        if (password := self.form.fields.get("password")) and error.code is Code.PASSWORD_NEEDED:
            password.setFocus()

    def _save(self) -> None:
        if not agrees_to(self, self._reach_of_package()):  # a saved connection counts as agreed
            return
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
            if in_keyring:
                where = " Its password is in the system's keyring."
            else:
                where = _ASKED_EACH_TIME if source.needs_password else ""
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
            self.kinds.setCurrentRow(list(KINDS).index(self._kind))

        if confirm(self, f"Delete the connection {name}? The data is not touched.", "Delete", "Keep"):
            self.tasks.start(self, work, done, self.notice.show_error)
