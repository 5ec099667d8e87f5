"""The tables of one plan, each read once and then shared by the run and by everything after it."""

import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache, partial

import pyarrow as pa

from workbench.catalog.library import own_types
from workbench.checks.inspection import flagged_rows
from workbench.conditions.values import Flags
from workbench.model.control import Cancellation, ConnectionLost
from workbench.model.plan import Plan
from workbench.model.scope import Scope
from workbench.model.selection import PLACE_COLUMNS, TableChoice
from workbench.profiles.semantic.matching import Library
from workbench.sources.base import Job
from workbench.sources.budget import Budget
from workbench.sources.connection import Connector
from workbench.tables.open_table import OpenTable
from workbench.tables.opener import Host, Opener
from workbench.workspace import consent
from workbench.workspace.access import connect

# A cell takes about 16 bytes, and the tables that are not in use may take a quarter of the memory budget.
_BUDGET_PER_SPARE_CELL = 64


@dataclass(frozen=True)
class _Kept:
    table: OpenTable
    columns: frozenset[str] | None  # the columns that were asked for; None is all

    def serves(self, choice: TableChoice, scope: Scope, columns: Collection[str] | None) -> bool:
        has_columns = self.columns is None or (columns is not None and self.columns.issuperset(columns))
        return has_columns and (self.table.origin.choice, self.table.origin.scope) == (choice, scope)


class _Relay(Cancellation):
    """Lets a table that outlives one task be cancelled by whichever task is using it."""

    target = Job()

    @property
    def requested(self) -> bool:
        return self.target.cancellation.requested

    @contextmanager
    def interrupting(self, interrupt: Callable[[], object]) -> Iterator[None]:
        with self.target.cancellation.interrupting(interrupt):
            yield

    def say(self, step: str) -> None:
        self.target.say(step)


class OpenTables:
    """Opens a plan's tables and keeps them for later tasks.

    It connects on its first use, and serves one task at a time. No transaction stays open between uses. Without
    `keeps`, nothing follows the run, so each column may be let go of as soon as it is counted.
    """

    def __init__(self, plan: Plan, connector: Connector = connect, keeps: bool = True) -> None:
        self.keeps = keeps
        self._plan = plan
        self._lock = threading.RLock()
        self._relay = _Relay()
        self._holders = 1
        self._kept: list[_Kept] = []  # the one that was used last comes first
        self.library = cache(lambda: Library(own_types()))
        host = Host(connector, self._type_test, consent.require, flagged_rows)
        self._opener = Opener(plan, Job(self._relay, self._relay.say, plan.timeout, Budget(plan.memory)), host)

    def _type_test(self, type_name: str) -> Callable[[pa.Array], Flags]:
        return partial(self.library().flags, self.library().named(type_name))

    @contextmanager
    def using(self, job: Job) -> Iterator[Opener]:
        with self._lock:
            job.cancellation.check()
            self._relay.target = job
            self.library.cache_clear()  # the user may have edited a type since
            try:
                yield self._opener
            except ConnectionLost:
                self.close()
                raise
            finally:
                self._opener.end_transactions()

    @contextmanager
    def table(self, choice: TableChoice, scope: Scope, job: Job) -> Iterator[OpenTable]:
        with self.using(job):
            yield self.open(choice, scope)

    def open(self, choice: TableChoice, scope: Scope, columns: Collection[str] | None = None) -> OpenTable:
        """Returns a table with at least these `columns`, or all if None. Call it only within `using`."""
        if not self.keeps:
            return self._opener.open(self._opener.connection(), choice, columns, scope)
        if not (kept := self._find(choice, scope, columns)):
            table = self._read(choice, scope, columns)
            if not table.in_memory and self._opener.connection().holds_transaction:
                return table
            kept = _Kept(table, None if columns is None else frozenset(columns))
        self._keep(kept)
        return kept.table

    def has(self, choice: TableChoice, scope: Scope, columns: Collection[str] | None) -> bool:
        return self._find(choice, scope, columns) is not None

    def has_in_memory(self, choice: TableChoice, scope: Scope, columns: Collection[str] | None) -> bool:
        kept = self._find(choice, scope, columns)
        return kept is not None and kept.table.in_memory

    def _read(self, choice: TableChoice, scope: Scope, columns: Collection[str] | None) -> OpenTable:
        if scope.conditions:
            *earlier, last = scope.conditions
            needed = None if columns is None else {*columns, *last.all_columns()}
            return self.open(choice, replace(scope, conditions=tuple(earlier)), needed).subset(last)
        needed = None if columns is None else {*columns, *PLACE_COLUMNS}
        return self._opener.open(self._opener.connection(), _as_read(choice), needed, scope)

    def _find(self, choice: TableChoice, scope: Scope, columns: Collection[str] | None) -> _Kept | None:
        return next((kept for kept in self._kept if kept.serves(_as_read(choice), scope, columns)), None)

    def _keep(self, latest: _Kept) -> None:
        others = [kept for kept in self._kept if kept is not latest]
        self._kept = [latest]
        room = self._plan.memory // _BUDGET_PER_SPARE_CELL
        for kept in others:
            # A subset holds on to the table that it was made from, so letting go of that would free nothing.
            is_parent = kept.serves(latest.table.origin.choice, latest.table.origin.scope.as_read, latest.columns)
            cells = kept.table.rows * len(kept.table.columns) if kept.table.in_memory and not is_parent else 0
            if cells <= room:
                room -= cells
                self._kept.append(kept)

    def renew(self) -> None:
        """Lets go of the kept rows, unless all that was read are local files that have not changed."""
        with self._lock:
            if not self._opener.is_known_unchanged():
                self.close()

    def shared(self) -> "OpenTables":
        """Counts one more holder, who must call `release`."""
        self._holders += 1
        return self

    def release(self) -> None:
        self._holders -= 1
        if not self._holders:  # on a thread, since closing waits for whatever still reads
            threading.Thread(target=self.close, name="close").start()

    def close(self) -> None:
        """Lets go of the rows and connections. Any later use reads the source anew."""
        with self._lock:
            self._kept.clear()
            self._opener.close()


def _as_read(choice: TableChoice) -> TableChoice:
    """Keeps only what decides the rows, so that choosing a semantic type does not make it another table."""
    return TableChoice(choice.table, reading=replace(choice.reading, number_lines=True), query=choice.query)
