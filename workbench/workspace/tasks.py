"""Background work. Threads post to a queue, and every callback runs on the one thread that calls `deliver`."""

import logging
import queue
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, TypeVar

from workbench.model.control import Cancellation, Cancelled, WorkbenchError, explain

if TYPE_CHECKING:
    from workbench.sources.base import Job

T = TypeVar("T")
Failed = Callable[[WorkbenchError], object]
Gate = Callable[[Callable[[], None]], None]  # calls its argument once the work may start, which may be never


class _Event(Enum):
    PROGRESS = auto()
    DONE = auto()
    FAILED = auto()
    CANCELLED = auto()


@dataclass(eq=False)
class Task:
    """The work's side of a task. It holds no Qt object, so none can be destroyed on the wrong thread."""

    outbox: "queue.SimpleQueue[tuple[Task, _Event, object]]"
    cancellation: Cancellation = field(default_factory=Cancellation)
    dropped: bool = False

    @property
    def job(self) -> "Job":
        from workbench.sources.base import Job  # the window opens before NumPy is loaded

        return Job(self.cancellation, self.report)

    def report(self, progress: object) -> None:
        self.outbox.put((self, _Event.PROGRESS, progress))

    def drop(self) -> None:
        """Cancels the work, and ignores whatever it still sends."""
        self.dropped = True
        self.cancellation.cancel()


@dataclass(frozen=True)
class _Listener:
    owner: object
    callbacks: dict[_Event, Callable[[Any], object] | None]


class Tasks:
    """`wake` is called when there will be something to deliver. An owner that is not alive gets no more callbacks."""

    def __init__(
        self, wake: Callable[[], object] = lambda: None, is_alive: Callable[[object], bool] = lambda owner: True
    ) -> None:
        self._wake = wake
        self._is_alive = is_alive
        self._inbox: queue.SimpleQueue[tuple[Task, _Event, object]] = queue.SimpleQueue()
        self._listeners: dict[Task, _Listener] = {}

    @property
    def busy(self) -> bool:
        return bool(self._listeners)

    def start(
        self,
        owner: object,
        work: Callable[[Task], T],
        done: Callable[[T], object] | None = None,
        failed: Failed | None = None,
        progress: Callable[[Any], object] | None = None,
    ) -> Task:
        task = Task(self._inbox)
        self._listeners[task] = _Listener(owner, {_Event.DONE: done, _Event.FAILED: failed, _Event.PROGRESS: progress})
        threading.Thread(target=_perform, args=(task, work), name="task").start()
        self._wake()
        return task

    def drop_all(self, owner: object = None) -> None:
        """Drops the tasks of one owner, or without an owner every task."""
        for task, listener in self._listeners.items():
            if owner is None or listener.owner is owner:
                task.drop()

    def deliver(self) -> None:
        """Takes one message at a time, since a callback may fail, or open a dialog that calls this again."""
        for _ in range(self._inbox.qsize()):
            if not self._inbox.empty():
                self._deliver(*self._inbox.get())
        for task, listener in self._listeners.items():
            if not task.dropped and not self._is_alive(listener.owner):
                task.drop()

    def _deliver(self, task: Task, event: _Event, value: object) -> None:
        # A thread that the work left winding down may report after the end.
        listener = self._listeners.get(task) if event is _Event.PROGRESS else self._listeners.pop(task)
        callback = listener and listener.callbacks.get(event)
        if listener and callback and not task.dropped and self._is_alive(listener.owner):
            try:
                callback(value)
            except Exception as error:
                sys.excepthook(type(error), error, error.__traceback__)


def _perform(task: Task, work: Callable[[Task], object]) -> None:
    try:
        task.outbox.put((task, _Event.DONE, work(task)))
    except Cancelled:
        task.outbox.put((task, _Event.CANCELLED, None))
    except Exception as error:
        problem = explain(error).with_traceback(None)
        logging.getLogger(__name__).info("Failed: %s", problem.message)
        task.outbox.put((task, _Event.FAILED, problem))


class Latest:
    """Tasks of which only the latest counts: starting one drops the one before."""

    def __init__(self, tasks: Tasks, owner: object, gate: Gate = lambda go_on: go_on()) -> None:
        self._tasks = tasks
        self._owner = owner
        self._gate = gate
        self._task: Task | None = None
        self._turn = 0

    def start(
        self,
        work: Callable[[Task], T],
        done: Callable[[T], object] | None = None,
        failed: Failed | None = None,
        progress: Callable[[Any], object] | None = None,
    ) -> None:
        self.stop()
        turn = self._turn

        def go_on() -> None:
            if turn == self._turn:
                self._task = self._tasks.start(self._owner, work, done, failed, progress)

        self._gate(go_on)

    def stop(self) -> None:
        self._turn += 1
        if self._task:
            self._task.drop()
            self._task = None
