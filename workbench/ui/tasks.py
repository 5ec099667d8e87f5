"""Background work. Threads never touch Qt: they post to a queue that the GUI thread drains."""

import logging
import queue
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtCore import QObject, QTimer
from shiboken6 import isValid

from workbench.model.control import Cancellation, Cancelled, WorkbenchError, explain

if TYPE_CHECKING:
    from workbench.sources.base import Job

T = TypeVar("T")


@dataclass(eq=False)
class Task:
    """The work's side of a task. It holds no Qt object, so none can be destroyed on the wrong thread."""

    outbox: "queue.SimpleQueue[tuple[Task, str, Any]]"
    cancellation: Cancellation = field(default_factory=Cancellation)
    dropped: bool = False

    @property
    def job(self) -> "Job":
        from workbench.sources.base import Job

        return Job(self.cancellation)

    def report(self, progress: object) -> None:
        self.outbox.put((self, "progress", progress))

    def drop(self) -> None:
        """Cancels the work, and ignores whatever it still sends."""
        self.dropped = True
        self.cancellation.cancel()


class Tasks(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._inbox: queue.SimpleQueue[tuple[Task, str, Any]] = queue.SimpleQueue()
        self._listeners: dict[Task, tuple[QObject, dict[str, Callable[[Any], object] | None]]] = {}
        self._timer = QTimer(self, interval=15)
        self._timer.timeout.connect(self._deliver)

    @property
    def busy(self) -> bool:
        return bool(self._listeners)

    def start(
        self,
        owner: QObject,
        work: Callable[[Task], T],
        done: Callable[[T], object] | None = None,
        failed: Callable[[WorkbenchError], object] | None = None,
        progress: Callable[[Any], object] | None = None,
    ) -> Task:
        """The callbacks run on the GUI thread, for as long as `owner` lives."""
        task = Task(self._inbox)
        self._listeners[task] = owner, {"done": done, "failed": failed, "progress": progress}
        threading.Thread(target=_perform, args=(task, work), name="task").start()
        self._timer.start()
        return task

    def drop_all(self) -> None:
        for task in self._listeners:
            task.drop()

    def _deliver(self) -> None:
        messages = [self._inbox.get() for _ in range(self._inbox.qsize())]
        for task, event, value in messages:
            owner, callbacks = self._listeners[task] if event == "progress" else self._listeners.pop(task)
            callback = callbacks.get(event)
            if callback and not task.dropped and isValid(owner):
                callback(value)
        for task, (owner, _) in self._listeners.items():
            if not task.dropped and not isValid(owner):
                task.drop()
        if not self._listeners:
            self._timer.stop()


def _perform(task: Task, work: Callable[[Task], object]) -> None:
    try:
        task.outbox.put((task, "done", work(task)))
    except Cancelled:
        task.outbox.put((task, "cancelled", None))
    except Exception as error:
        problem = explain(error).with_traceback(None)
        logging.getLogger(__name__).info("Failed: %s", problem.message)
        task.outbox.put((task, "failed", problem))
