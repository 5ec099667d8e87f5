"""Delivers the results of background work on the GUI thread."""

from PySide6.QtCore import QObject, QTimer
from shiboken6 import isValid

from workbench.workspace.tasks import Tasks


def tasks_for(window: QObject) -> Tasks:
    timer = QTimer(window, interval=15)
    tasks = Tasks(timer.start, isValid)

    def deliver() -> None:
        tasks.deliver()
        if not tasks.busy:
            timer.stop()

    timer.timeout.connect(deliver)
    return tasks
