"""Ties a viewer to the history: its History, Compare and Usage tabs."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QWidget

from workbench.model.history import Run
from workbench.model.usage import Usage
from workbench.ui.history.comparison_tab import ComparisonTab
from workbench.ui.history.history_tab import HistoryTab
from workbench.ui.history.usage_tab import UsageTab
from workbench.ui.tasks import Task
from workbench.usage.counting import with_usage
from workbench.workspace.history import recording
from workbench.workspace.history.scheduling import instructions, scheduled_command
from workbench.workspace.history.timeline import Timeline, timeline_for

if TYPE_CHECKING:
    from workbench.ui.viewer.viewer import Viewer


class HistoryPages(QObject):
    def __init__(self, viewer: "Viewer") -> None:
        super().__init__(viewer)
        self._viewer = viewer
        self._task: Task | None = None
        self.history, self.comparison = HistoryTab(viewer.tasks), ComparisonTab(viewer.tasks)
        self.usage = UsageTab(viewer.tasks, viewer.with_access)
        self.pages = {self.history: "History", self.comparison: "Compare", self.usage: "Usage"}
        self.history.changed.connect(self._reload)
        self.history.add_requested.connect(self._add)
        self.history.schedule_requested.connect(self._explain_scheduling)
        self.history.run_opened.connect(viewer.stored_run_opened)
        self.history.comparison_requested.connect(self._compare_with)
        self.usage.counted.connect(self._take_usage)

    def show_page(self, page: QWidget) -> None:
        viewer, position = self._viewer, self._viewer.table_box.currentIndex()
        if page is self.usage:
            self.usage.show_table(viewer.plan, position, viewer.report.tables[position])
        elif not viewer.running:
            self._reload()

    def _reload(self) -> None:
        """Each time, since another window or a scheduled command may have added a run."""
        viewer, report, position = self._viewer, self._viewer.report, self._viewer.table_box.currentIndex()

        def show(timeline: Timeline | None) -> None:
            if viewer.pages.currentWidget() is self.history:
                self.history.show_timeline(timeline)
            else:
                self.comparison.show_table((viewer.stem, report), position, timeline)

        if self._task:
            self._task.drop()
        if viewer.pages.currentWidget() is self.comparison:  # it must work even if the history cannot be read
            show(None)
        self._task = viewer.tasks.start(self, lambda _: timeline_for(report, position), show, viewer.notice.show_error)

    def _add(self) -> None:
        viewer, report, path = self._viewer, self._viewer.report, self._viewer.path
        viewer.tasks.start(
            self, lambda _: recording.record(report, path), lambda _: self._reload(), viewer.notice.show_error
        )

    def _compare_with(self, run: Run) -> None:
        self._viewer.pages.setCurrentWidget(self.comparison)
        self.comparison.compare_with_run(run)

    def _take_usage(self, position: int, usage: Usage) -> None:
        self._viewer.report = with_usage(self._viewer.report, position, usage)
        self.show_page(self.usage)
        self._viewer.offer_to_save("The usage figures are not saved yet.")

    def _explain_scheduling(self) -> None:
        viewer = self._viewer
        if not (viewer.path and viewer.plan and viewer.has_source):
            viewer.notice.say(
                "That takes a saved profile that can run again. Save this one, or profile the table anew."
            )
            return
        command = scheduled_command(viewer.path, viewer.plan)
        copy = {"Copy the command": lambda: QApplication.clipboard().setText(command)}
        viewer.notice.say(f"{command}\n{instructions(viewer.plan)}", actions=copy)
