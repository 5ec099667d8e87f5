"""Ties a document to the history: its runs, what changed, and its usage."""

from collections.abc import Callable
from functools import cached_property

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication

from workbench.changes.timeline import Timeline
from workbench.model.control import WorkbenchError
from workbench.model.history import Run
from workbench.model.plan import Plan
from workbench.ui.exploring.actions import Actions
from workbench.ui.history.comparison_tab import ComparisonTab
from workbench.ui.history.history_tab import HistoryTab
from workbench.ui.history.usage_tab import UsageTab
from workbench.workspace.history.recording import Filing, record
from workbench.workspace.history.scheduling import instructions, scheduled_command
from workbench.workspace.history.timeline import timeline_for
from workbench.workspace.tasks import Latest


class HistoryPages(QObject):
    page_wanted = Signal(object)
    run_opened = Signal(object)
    export_requested = Signal(object, str, object)

    def __init__(self, parent: QObject, actions: Actions) -> None:
        super().__init__(parent)
        self._actions = actions
        self._document = actions.exploration.document
        self._notice = actions.notice
        self._loading = Latest(self._document.tasks, self)

    @cached_property
    def history(self) -> HistoryTab:
        tab = HistoryTab(self._document.tasks)
        tab.changed.connect(self._changed)
        tab.decided.connect(self._document.decide_in_the_catalog)
        tab.add_requested.connect(self._add)
        tab.schedule_requested.connect(self._explain_scheduling)
        tab.comparison_requested.connect(self._compare_with)
        tab.run_opened.connect(self.run_opened)
        tab.export_requested.connect(self.export_requested)
        return tab

    @cached_property
    def comparison(self) -> ComparisonTab:
        tab = ComparisonTab(self._actions)
        tab.pane.export_requested.connect(self.export_requested)
        return tab

    @cached_property
    def usage(self) -> UsageTab:
        tab = UsageTab(self._document.tasks, self._with_access)
        tab.counted.connect(self._document.add_usage)
        return tab

    def _with_access(self, then: Callable[[Plan], None]) -> None:
        self._document.with_access(lambda: then(self._document.rows().plan))

    def show_usage(self) -> None:
        self.usage.show_table(self._document.plan, self._document.position, self._document.report)

    def show_history(self) -> None:
        self._load(self.history.show_timeline, self._notice.show_error)

    def show_comparison(self) -> None:
        def failed(error: WorkbenchError) -> None:
            self.comparison.show_table(None)  # another profile can still be chosen
            self._notice.show_error(error)

        self._load(self.comparison.show_table, failed)

    def _load(self, show: Callable[[Timeline | None], object], failed: Callable[[WorkbenchError], object]) -> None:
        """Reads the timeline anew each time, since another window or a scheduled command may have added a run."""
        report = self._document.run.report
        position = self._document.position
        if not self._document.run.is_running:
            self._loading.start(lambda _: timeline_for(report, position), show, failed)

    def _changed(self) -> None:
        self.show_history()
        self._document.decisions.sync()  # the run may be in another data set now

    def _add(self) -> None:
        report = self._document.run.report
        path = self._document.run.path
        self._document.tasks.start(
            self,
            lambda _: record(report, path, Filing(is_fresh=False)),
            lambda _: self._changed(),
            self._notice.show_error,
        )

    def _compare_with(self, run: Run) -> None:
        self.page_wanted.emit(self.comparison)
        self.comparison.compare_with(run, self.history.timeline)

    def _explain_scheduling(self) -> None:
        plan = self._document.report.plan
        timeline = self.history.timeline
        if not (timeline and plan and not plan.source.is_frame):
            self._notice.say("This profile does not say how to read its source. Profile the table anew.")
            return
        command = scheduled_command(timeline.data_set.name, plan.source)
        copy = {"Copy the command": lambda: QApplication.clipboard().setText(command)}
        self._notice.say(f"{command}\n{instructions(plan.source)}", actions=copy)
