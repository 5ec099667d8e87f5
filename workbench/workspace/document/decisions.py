"""The decisions about a document's tables. They take effect at once, save themselves, and can be undone."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import count
from operator import or_
from pathlib import Path
from sqlite3 import Connection

from workbench.catalog import data_sets
from workbench.catalog.store import catalog
from workbench.model.control import WorkbenchError
from workbench.model.decisions import Decisions
from workbench.model.plan import Hiding
from workbench.model.report import Report
from workbench.model.rules import Rule
from workbench.model.selection import TableName
from workbench.workspace.history.recognition import carried_by, data_set_of_run, decisions_for
from workbench.workspace.history.recording import Filing, record
from workbench.workspace.tasks import Task, Tasks

Write = Callable[[Connection], object]


@dataclass(eq=False)
class Edit:
    title: str  # as in "Undo deleting the rule"
    position: int
    before: Decisions
    after: Decisions
    writes: tuple[Write, ...] = ()  # for a change outside `Decisions`: one write makes it, one takes it back
    is_stored: bool = False

    def reversed(self) -> "Edit":
        return Edit(self.title, self.position, self.after, self.before, self.writes[::-1])


@dataclass(frozen=True)
class Subject:
    """The run whose tables the decisions are about."""

    report: Report
    path: Path | None = None
    is_finished: bool = True
    data_sets: Mapping[TableName, int] = field(default_factory=dict)  # where the run is not recorded yet


@dataclass(frozen=True)
class Stored:
    """What the catalog held at one moment, by the tables' positions."""

    turn: int
    data_sets: Mapping[int, int]
    decisions: Mapping[int, Decisions]
    edits: tuple[Edit, ...]  # the edits that the catalog has taken in
    hiding: Hiding = Hiding()  # noqa: RUF009 (it is frozen)


class DecisionLog:
    def __init__(self, tasks: Tasks, subject: Callable[[], Subject], changed: Callable[[], object]) -> None:
        self.problem: WorkbenchError | None = None
        self._tasks = tasks
        self._subject = subject
        self._changed = changed
        self._stored = Stored(-1, {}, {}, ())
        self._waiting: list[Edit] = []
        self._done: list[Edit] = []
        self._undone: list[Edit] = []
        self._lock = threading.Lock()
        self._turns = count()

    def of(self, position: int) -> Decisions:
        decided = self._stored.decisions.get(position) or carried_by(self._subject().report.plan, position)
        for edit in self._waiting:
            if edit.position == position:
                decided = decided.changed_like(edit.before, edit.after)
        return decided

    @property
    def data_sets(self) -> Mapping[int, int]:
        return self._stored.data_sets

    @property
    def hiding(self) -> Hiding:
        """All that the tables' data sets hide."""
        return self._stored.hiding

    @property
    def is_unsaved(self) -> bool:
        return bool(self._waiting and self.problem)

    @property
    def next_undo(self) -> Edit | None:
        return self._done[-1] if self._done else None

    @property
    def next_redo(self) -> Edit | None:
        return self._undone[-1] if self._undone else None

    def earlier_rules(self, position: int) -> list[Rule]:
        """Returns the rules that the data set had before any edit that still stands."""
        return [rule for edit in self._done if edit.position == position for rule in edit.before.rules]

    def change(self, title: str, position: int, after: Decisions, *writes: Write) -> None:
        before = self.of(position)
        if after != before or writes:
            self._done.append(edit := Edit(title, position, before, after, writes))
            self._undone.clear()
            self._apply(edit)

    def undo(self) -> None:
        self._undone.append(edit := self._done.pop())
        self._apply(edit.reversed())

    def redo(self) -> None:
        self._done.append(edit := self._undone.pop())
        self._apply(replace(edit, is_stored=False))

    def _apply(self, edit: Edit) -> None:
        self._waiting.append(edit)
        self.sync()
        self._changed()

    def sync(self, then: Callable[[], object] = lambda: None) -> None:
        """Stores what waits, and reads what other windows have decided. `then` follows even if that fails."""

        def done(stored: Stored) -> None:
            self._take(stored)
            then()

        def failed(error: WorkbenchError) -> None:
            self.problem = error
            self._changed()
            then()

        self._tasks.start(self, self.storing(), done, failed)

    def storing(self) -> Callable[[Task], Stored]:
        """Returns the work of `sync`, for a task that must not get ahead of it. That work is never cancelled."""
        subject = self._subject()
        edits = tuple(self._waiting)
        # The work must not hold on to `self`, and so to the observers.
        lock = self._lock
        turns = self._turns

        def work(task: Task) -> Stored:
            with lock:
                return _synced(subject, edits, next(turns))

        return work

    def _take(self, stored: Stored) -> None:
        if stored.turn < self._stored.turn:
            return
        before = self.problem, self._stored.data_sets, list(map(self.of, stored.decisions))
        self._stored = stored
        self._waiting = [edit for edit in self._waiting if edit not in stored.edits]
        self.problem = None
        has_written = any(edit.writes for edit in stored.edits)
        if has_written or before != (None, stored.data_sets, list(map(self.of, stored.decisions))):
            self._changed()


def _data_sets_of(subject: Subject) -> dict[int, int]:
    report = subject.report
    with catalog() as database:
        if subject.is_finished:
            ids = [data_set_of_run(database, report, at) for at in range(len(report.tables))]
        else:
            ids = [subject.data_sets.get(table.table) for table in report.tables]
        return {at: data_set for at, data_set in enumerate(ids) if data_set and data_sets.name_of(database, data_set)}


def _synced(subject: Subject, edits: tuple[Edit, ...], turn: int) -> Stored:
    report = subject.report
    ids = _data_sets_of(subject)
    new = [edit for edit in edits if not edit.is_stored]
    if subject.is_finished and any(edit.position not in ids for edit in new):
        # A decision needs a data set to belong to, so the run now enters the history.
        recorded = record(report, subject.path, Filing(is_fresh=False))
        ids = {position: table.data_set for position, table in enumerate(recorded)}
    new = [edit for edit in new if edit.position in ids]
    with catalog(writing=bool(new)) as database:
        for edit in new:
            if edit.writes:
                edit.writes[0](database)
            present = data_sets.decisions(database, ids[edit.position])
            data_sets.store_decisions(database, ids[edit.position], present.changed_like(edit.before, edit.after))
        decisions = {at: decisions_for(database, ids.get(at), report, at) for at in range(len(report.tables))}
        plans = [data_sets.plan(database, data_set) for data_set in ids.values()]
    for edit in new:
        edit.is_stored = True
    hiding = reduce(or_, (plan.hiding for plan in plans if plan), Hiding())
    return Stored(turn, ids, decisions, tuple(edit for edit in edits if edit.is_stored), hiding)
