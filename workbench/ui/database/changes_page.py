"""What changed in all the tables since each one's last run, and which tables came or went."""

from dataclasses import replace
from functools import partial

from workbench.model.report import Report
from workbench.ui.exploring.actions import Actions
from workbench.ui.exploring.page import Page
from workbench.ui.exploring.pane import beside
from workbench.ui.history.change_pane import ChangePane
from workbench.ui.history.changes_list import ChangesList
from workbench.ui.widgets import Line, page_bar
from workbench.workspace.history.database_changes import DatabaseChanges, database_changes
from workbench.workspace.tasks import Latest, Task


class AllChangesPage(Page):
    follows_the_selection = False

    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self._document = actions.exploration.document
        self._comparing = Latest(self._document.tasks, self)
        self._failed = actions.notice.show_error
        self._asked: Report | None = None
        self.found: DatabaseChanges | None = None
        self.summary = Line(look="muted")
        self.list = ChangesList()
        self.pane = ChangePane(actions)
        self.list.change_chosen.connect(self._show_change)
        self.list.change_opened.connect(self.pane.show_rows)

        self.setLayout(self.stacked(page_bar(self.summary, padding=10), beside(self.list, self.pane, 380)))
        self.setFocusProxy(self.list)

    def refresh(self) -> None:
        if self._document.run.is_running:
            self.list.placeholder = "The changes come when the counting is done."
        elif self._asked is not self._document.report:
            self._asked = self._document.report
            self.list.placeholder = "Comparing each table with its last run…"
            self._comparing.start(partial(_compare, self._asked), self._show, self._failed)

    def _show(self, changes: DatabaseChanges) -> None:
        self.found = changes
        self.summary.setText(changes.summary(len(self._document.report.tables)))
        first = "There is nothing to compare with yet. Run it again, and each table is compared with this run."
        self.list.placeholder = "No table's figures changed." if changes.compared else first
        self.list.show_changes(changes.changes, None)
        self._show_change()

    def _show_change(self) -> None:
        change = self.list.chosen
        if self.found and change and change.table is not None:
            # Each comparison is of one table, which is its first.
            self.pane.show_change(self.found.compared[change.table], replace(change, table=0), change.table)
        else:
            self.pane.show_nothing(change.sentence if change else "")


def _compare(report: Report, task: Task) -> DatabaseChanges:
    return database_changes(report, task.cancellation)
