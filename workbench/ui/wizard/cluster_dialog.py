"""Lays a table over an HDFS folder, once the user has seen the statement."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QPlainTextEdit, QWidget

from workbench.catalog import connections
from workbench.model.control import WorkbenchError
from workbench.model.plan import Plan
from workbench.model.selection import Source, TableChoice
from workbench.sources import KINDS, form_values
from workbench.sources.hive.external_table import Folder
from workbench.ui.controls import use_fixed_font
from workbench.ui.widgets import STRETCH, Form, Notice, button, column, frame, label, named, row, size_within_screen
from workbench.ui.wizard.source_form import SourceForm
from workbench.workspace import access, cluster
from workbench.workspace.plans import make_request
from workbench.workspace.tasks import Latest, Task, Tasks

_ABOUT = (
    "The table only points at the files. Text is declared STRING, so that a value which misses its type is reported "
    "instead of lost; your types are kept in a property."
)


class ClusterDialog(Form):
    created = Signal(object)  # a plan for the new table

    def __init__(self, parent: QWidget, tasks: Tasks, source: Source, choice: TableChoice) -> None:
        super().__init__(parent, "Profile on the cluster")
        self._tasks = tasks
        self._choice = choice
        self._saved = list[Source]()
        self._folder: Folder | None = None
        self._proposal: cluster.Proposal | None = None
        self._asking = Latest(tasks, self)
        self.notice = Notice()
        self.statement = named(QPlainTextEdit(readOnly=True), "Statement")
        use_fixed_font(self.statement)
        self.statement.setPlaceholderText("The statement appears here before anything is run.")
        self.show_button = button("&Show the statement", self._propose)
        self.create_button = button("&Create the table", self._create, "primary")
        self.name = QLineEdit(cluster.proposed_name(source))
        self.location = QLineEdit()
        self.saved = QComboBox()
        self.server = SourceForm(KINDS["hive"], self._edited)
        self.keep = QCheckBox("Sa&ve this connection")
        self.keep.setChecked(True)
        self.saved.addItem("A new connection")
        self.saved.activated.connect(self._saved_chosen)
        form = QFormLayout()
        for title, field in (("Table &name", self.name), ("&Location", self.location), ("C&onnection", self.saved)):
            form.addRow(title, field)
        for edit in (self.name, self.location):
            edit.textChanged.connect(self._edited)
        about = label(_ABOUT, "muted", wrap=True)
        left = frame(column(about, form, self.server, self.keep, STRETCH))
        left.setFixedWidth(self.fontMetrics().averageCharWidth() * 60)
        buttons = row(button("Cancel", self.reject), STRETCH, self.show_button, self.create_button)
        body = row(left, self.statement)
        self.setLayout(column(body, self.notice, buttons, grow=body, margin=14))
        size_within_screen(self, 1040, 590)
        self._edited()
        self.notice.say("Checking the files…")
        tasks.start(self, lambda _: connections.saved_connections(), self._show_saved)
        tasks.start(
            self, lambda task: cluster.examine(source, choice, task.job), self._examined, self.notice.show_error
        )

    def _show_saved(self, saved: list[Source]) -> None:
        self._saved = [source for source in saved if source.kind == "hive"]
        self.saved.addItems([source.name for source in self._saved])
        self.saved.setCurrentIndex(int(bool(self._saved)))
        self._saved_chosen()

    def _saved_chosen(self) -> None:
        known = self._known
        self.server.fill(form_values(known) if known else {}, bool(known and known.needs_password))
        self.keep.setVisible(known is None)

    @property
    def _known(self) -> Source | None:
        return self._saved[self.saved.currentIndex() - 1] if self.saved.currentIndex() > 0 else None

    def _examined(self, folder: Folder) -> None:
        self._folder = folder
        self.location.setText(folder.location)

    def _edited(self) -> None:
        """Drops the proposal, since only the statement that is on show may be run."""
        self._asking.stop()
        self._proposal = None
        self.statement.clear()
        self.create_button.setEnabled(False)
        self.show_button.setEnabled(bool(self._folder and self.server.values()["host"].strip()))
        if self._folder:
            self.notice.hide()

    def _propose(self) -> None:
        folder = self._folder
        values = self.server.values()
        known = self._known
        name = self.name.text()
        location = self.location.text()
        assert folder is not None

        def work(task: Task) -> cluster.Proposal:
            server = access.source_in_form("hive", values, known)
            if not known:
                server = replace(server, name=f"Hive on {values['host'].strip()}")
            return cluster.propose(folder, server, name, task.job, location)

        self.notice.say("Connecting…")
        self._asking.start(work, self._proposed, self.notice.show_error)

    def _proposed(self, proposal: cluster.Proposal) -> None:
        self._proposal = proposal
        self.statement.setPlainText(proposal.text)
        self.notice.say("Nothing has been run yet.")
        self.create_button.setEnabled(True)

    def _create(self) -> None:
        proposal = self._proposal
        keep = self._known is None and self.keep.isChecked()
        assert proposal is not None

        def work(task: Task) -> None:
            cluster.create(proposal, task.job)
            if keep:
                with suppress(WorkbenchError):  # one of that name is saved already
                    connections.save_connection(proposal.server)

        def failed(error: WorkbenchError) -> None:
            self.setEnabled(True)
            self.notice.show_error(error)

        self.setEnabled(False)
        self.notice.say(f"Creating {proposal.table}…")
        self._tasks.start(self, work, partial(self._done, proposal), failed)

    def _done(self, proposal: cluster.Proposal, _: None) -> None:
        requests = tuple(make_request(name, {}) for name in cluster.SIMPLE_STATISTICS)
        self.created.emit(Plan(proposal.server, (TableChoice(proposal.table, self._choice.columns),), requests))
        self.accept()
