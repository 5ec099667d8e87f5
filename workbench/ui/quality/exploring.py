"""A viewer's way to the rows behind its profile."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject

from workbench.model.control import WorkbenchError
from workbench.model.plan import Hiding, Plan
from workbench.model.selection import Scope
from workbench.services.explorer import Explorer
from workbench.sources.base import Job
from workbench.ui.tasks import Task, Tasks

T = TypeVar("T")
Access = Callable[[Callable[[Plan], None]], None]


class Exploring:
    """Keeps the explorer of one table at a time, with the profile's rows or the Data tab's sample."""

    def __init__(self, viewer: QObject, tasks: Tasks, with_access: Access, profile: Callable[[], Path | None]) -> None:
        self.profile = profile  # the viewer's file, which no export may replace
        self.tasks, self._with_access = tasks, with_access
        self._explorers: dict[tuple[int, Scope], Explorer] = {}
        self._latest: dict[object, Task] = {}
        self._waiting: dict[object, Callable[[Plan], None]] = {}
        self._unlocked: Plan | None = None
        self.hiding = Hiding()  # as last chosen for an export
        explorers = self._explorers
        viewer.destroyed.connect(lambda: _close(explorers, list(explorers)))

    def forget(self, position: int, scope: Scope) -> None:
        _close(self._explorers, [key for key in self._explorers if key == (position, scope)])

    def stop(self, channel: object) -> None:
        self._waiting.pop(channel, None)
        if task := self._latest.pop(channel, None):
            task.drop()

    def ask(
        self,
        owner: QObject,
        place: tuple[int, Scope | None],
        work: Callable[[Explorer, Job], T],
        done: Callable[[T], object],
        failed: Callable[[WorkbenchError], object],
        channel: object = None,
    ) -> None:
        """A question replaces the last one on its channel, which is its owner unless one is named."""
        channel = channel or id(owner)
        self.stop(channel)

        def start(plan: Plan) -> None:
            key = position, scope = place[0], place[1] or plan.scope
            _close(self._explorers, [other for other in self._explorers if other[0] != position])
            explorer = self._explorers.setdefault(key, Explorer(plan, plan.tables[position], scope))
            self._latest[channel] = self.tasks.start(owner, lambda task: work(explorer, task.job), done, fail)

        def fail(error: WorkbenchError) -> None:
            if self._unlocked and self._unlocked.source.needs_password:  # it may have been mistyped
                self._unlocked = None
                _close(self._explorers, list(self._explorers))
            failed(error)

        if self._unlocked:
            start(self._unlocked)
        else:
            self._waiting[channel] = start
            self._with_access(self._go_on)

    def _go_on(self, plan: Plan) -> None:
        self._unlocked = plan
        while self._waiting:
            self._waiting.popitem()[1](plan)


def _close(explorers: dict[tuple[int, Scope], Explorer], keys: list[tuple[int, Scope]]) -> None:
    for key in keys:  # on a thread, since closing waits for whatever is still reading
        threading.Thread(target=explorers.pop(key).close, name="close").start()
