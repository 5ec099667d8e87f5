"""A viewer's way to the rows behind its profile."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject

from workbench.model.control import WorkbenchError
from workbench.model.plan import Hiding, Plan
from workbench.model.scope import Scope
from workbench.sources.base import Job
from workbench.tables.open_table import OpenTable
from workbench.ui.tasks import Task, Tasks
from workbench.workspace.open_tables import OpenTables

T = TypeVar("T")
Access = Callable[[Callable[[Plan], None]], None]


def _close(tables: list[OpenTables]) -> None:
    for own in tables:
        own.close()


class Exploring:
    """Keeps the open tables of one viewer."""

    def __init__(self, viewer: QObject, tasks: Tasks, with_access: Access, profile: Callable[[], Path | None]) -> None:
        self.profile = profile  # the viewer's file, which no export may replace
        self.tasks, self._with_access = tasks, with_access
        self._latest: dict[object, Task] = {}
        self._waiting: dict[object, Callable[[Plan], None]] = {}
        self.hiding = Hiding()  # as last chosen for an export
        self._tables = tables = list[OpenTables]()
        viewer.destroyed.connect(lambda: threading.Thread(target=_close, args=(tables,)).start())

    def tables_of(self, plan: Plan) -> OpenTables:
        self._tables += [] if self._tables else [OpenTables(plan)]
        return self._tables[0]

    def forget(self, position: int, scope: Scope) -> None:
        for own in self._tables:
            own.close()

    def stop(self, channel: object) -> None:
        self._waiting.pop(channel, None)
        if task := self._latest.pop(channel, None):
            task.drop()

    def ask(
        self,
        owner: QObject,
        place: tuple[int, Scope | None],
        work: Callable[[OpenTable, Job], T],
        done: Callable[[T], object],
        failed: Callable[[WorkbenchError], object],
        channel: object = None,
        anew: bool = False,
    ) -> None:
        """A question replaces the last one on its channel, which is its owner unless one is named."""
        channel = channel or id(owner)
        self.stop(channel)

        def start(plan: Plan) -> None:
            tables = self.tables_of(plan)

            def on_table(task: Task) -> T:
                if anew:
                    tables.renew()
                with tables.table(plan.tables[place[0]], place[1] or plan.scope, task.job) as table:
                    return work(table, task.job)

            self.plan = plan
            self._latest[channel] = self.tasks.start(owner, on_table, done, failed)

        self._waiting[channel] = start
        self._with_access(self._go_on)

    def _go_on(self, plan: Plan) -> None:
        while self._waiting:
            self._waiting.popitem()[1](plan)
