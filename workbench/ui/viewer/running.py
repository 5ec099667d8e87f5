"""A run in the background, and the strip that shows how far it is."""

from collections.abc import Callable
from dataclasses import dataclass
from threading import Event

from PySide6.QtWidgets import QFrame, QProgressBar

from workbench.model.plan import Plan
from workbench.model.report import Report
from workbench.ui.tasks import Task
from workbench.ui.widgets import Line, button, column, row
from workbench.workspace.run import Progress, run

_SECONDS_BETWEEN_REPORTS = 0.4


@dataclass(frozen=True)
class Update:
    progress: Progress
    report: Report | None


def run_as_task(plan: Plan, ready: Event, task: Task) -> Report:
    ready.wait(0.5)
    last = -_SECONDS_BETWEEN_REPORTS

    def watch(progress: Progress) -> None:
        nonlocal last
        due = progress.seconds - last >= _SECONDS_BETWEEN_REPORTS
        last = progress.seconds if due else last
        task.report(Update(progress, progress.snapshot() if due else None))

    return run(plan, task.cancellation, watch)


class RunStrip(QFrame):
    def __init__(self, cancel: Callable[[], None]) -> None:
        super().__init__()
        self.setProperty("look", "info")
        self.text, self._bar = Line("Starting…"), QProgressBar(textVisible=False, maximum=0)
        self._bar.setAccessibleName("Progress")
        self.cancel_button = button("&Cancel", cancel)
        status = column(self.text, self._bar)
        self.setLayout(row(status, self.cancel_button, grow=status, margin=8))
        self.hide()

    def show_progress(self, progress: Progress) -> None:
        minutes, seconds = divmod(int(progress.seconds), 60)
        count = f"{progress.done:,} of {progress.total:,} · " if progress.done else ""
        self.text.setText(f"{count}{progress.step} · {minutes}:{seconds:02}")
        self._bar.setRange(0, progress.total if progress.done else 0)
        self._bar.setValue(progress.done)
