"""A document's run, and the file that it is saved in."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import TypeVar

from workbench.catalog.deliveries import Intent
from workbench.model.control import WorkbenchError, explain
from workbench.model.plan import Plan
from workbench.model.report import Report, TableReport
from workbench.model.selection import TableName
from workbench.workspace import profile_files
from workbench.workspace.history.recording import Filing, Recorded, note_saved, record
from workbench.workspace.open_tables import OpenTables
from workbench.workspace.run import Progress, run
from workbench.workspace.tasks import Task, Tasks

T = TypeVar("T")
_SECONDS_BETWEEN_REPORTS = 0.4


class Stage(Enum):
    RUNNING = auto()
    SAVING = auto()  # the run that has just ended
    READY = auto()
    EMPTY = auto()  # it was cancelled before it had any results
    FAILED = auto()


@dataclass(frozen=True)
class RunOrder:
    plan: Plan
    path: Path | None  # without one, a new dated file
    overwrite: bool = False
    intent: Intent = Intent.DECIDED
    data_sets: Mapping[TableName, int] = field(default_factory=dict)
    tables: OpenTables | None = None  # open tables that have the run's rows already


@dataclass(frozen=True)
class _Saved:
    path: Path | None
    problem: WorkbenchError | None
    catalog_problem: WorkbenchError | None
    recorded: list[Recorded]


class RunFile:
    """`changed` is called when the report or the file changes, and `progressed` while the run goes on."""

    def __init__(self, tasks: Tasks, changed: Callable[[], object], progressed: Callable[[], object]) -> None:
        self.report = Report(())
        self.path: Path | None = None
        self.stage = Stage.READY
        self.order: RunOrder | None = None  # if it was run here
        self.progress: Progress | None = None
        self.problem: WorkbenchError | None = None  # of the run, or of the last attempt to save it
        self.catalog_problem: WorkbenchError | None = None
        self.recorded: list[Recorded] = []
        self.saved: Report | None = None  # as its file, or else the catalog, has it
        self._tasks = tasks
        self._changed = changed
        self._progressed = progressed
        self._task: Task | None = None

    @property
    def is_running(self) -> bool:
        return self.stage in (Stage.RUNNING, Stage.SAVING)

    def show(self, report: Report, path: Path | None) -> None:
        self.report = self.saved = report
        self.path = path
        self._changed()

    def amend(self, report: Report) -> None:
        """Replaces the report with one that has more results, such as usage that was added afterwards."""
        self.report = report
        self._changed()

    def start(self, order: RunOrder, tables: OpenTables, may_begin: threading.Event | None) -> None:
        self.order = order
        self.stage = Stage.RUNNING
        self.report = Report(tuple(TableReport(choice.table) for choice in order.plan.tables), order.plan.for_saving())
        work = partial(_run, order.plan, tables, may_begin)
        self._task = self._tasks.start(self, work, partial(self._ran, order), self._failed, self._advanced)
        self._changed()

    def cancel(self) -> None:
        if self._task:
            self._task.cancellation.cancel()

    def _advanced(self, update: tuple[Progress, Report | None]) -> None:
        self.progress, report = update
        self._progressed()
        if report and report.tables != self.report.tables:
            self.amend(report)

    def _failed(self, error: WorkbenchError) -> None:
        self.stage = Stage.FAILED
        self.problem = error
        self._changed()

    def _ran(self, order: RunOrder, report: Report) -> None:
        is_empty = report.partial and not any(table.results for table in report.tables)
        self.stage = Stage.EMPTY if is_empty else Stage.SAVING
        if not is_empty:
            self._tasks.start(self, lambda _: _save_new(report, order), partial(self._take, report))
        self.amend(report)

    def save(self, report: Report, path: Path) -> None:
        """`report` is this run, perhaps with its rules checked again. The user has agreed to replace another file."""
        is_own_file = path == self.path
        self._tasks.start(self, lambda _: _save_again(report, path, is_own_file), partial(self._take, report))

    def _take(self, report: Report, saved: _Saved) -> None:
        self.stage = Stage.READY
        self.problem = saved.problem
        self.catalog_problem = saved.catalog_problem
        self.recorded = saved.recorded or self.recorded
        if saved.path:
            self.path = saved.path
            self.saved = report
        self._changed()


def _run(plan: Plan, tables: OpenTables, may_begin: threading.Event | None, task: Task) -> Report:
    if may_begin:
        may_begin.wait(0.5)
    last = -_SECONDS_BETWEEN_REPORTS

    def watch(progress: Progress) -> None:
        nonlocal last
        is_due = progress.seconds - last >= _SECONDS_BETWEEN_REPORTS
        if is_due:
            last = progress.seconds
        task.report((progress, progress.snapshot() if is_due else None))

    return run(plan, task.cancellation, watch, tables)


def _attempt(work: Callable[[], T]) -> tuple[T | None, WorkbenchError | None]:
    try:
        return work(), None
    except Exception as error:
        return None, explain(error)


def _save_new(report: Report, order: RunOrder) -> _Saved:
    """Saves and records a run that has just ended. It enters the history even if its file cannot be written."""
    if order.path:
        path, problem = _attempt(partial(profile_files.save_run, report, order.path, order.overwrite))
    else:
        path, problem = _attempt(partial(profile_files.save_dated, report, profile_files.default_name(order.plan)))
    filing = Filing(order.intent, data_sets=order.data_sets, whole_plan=order.plan.also_hiding(report.hiding))
    recorded, catalog_problem = _attempt(partial(record, report, path, filing))
    return _Saved(path, problem, catalog_problem, recorded or [])


def _save_again(report: Report, path: Path, is_own_file: bool) -> _Saved:
    def save() -> Path:
        if not is_own_file:
            return profile_files.save_run(report, path, overwrite=True)
        profile_files.save_changes(report, path)
        return path

    saved, problem = _attempt(save)
    if saved is None:
        return _Saved(None, problem, None, [])
    _, catalog_problem = _attempt(partial(note_saved, report, saved))
    return _Saved(saved, problem, catalog_problem, [])
