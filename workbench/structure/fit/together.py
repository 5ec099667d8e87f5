"""Whether several tables will fit when they are loaded together, and the one verdict on them all."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from workbench.model.control import Cancelled, ConnectionLost, WorkbenchError
from workbench.model.history import Tone
from workbench.model.names import counted
from workbench.model.report import TableReport
from workbench.model.selection import TableName
from workbench.model.views import Grid
from workbench.sources.base import Job
from workbench.sources.connection import Connection
from workbench.structure.fit import columns
from workbench.structure.fit.demands import Demands, Reference, Unchecked
from workbench.structure.fit.fitting import Company, Fit, check_rows, demands_of, paired_columns, target_in
from workbench.structure.fit.parents import NewKeys, comparable
from workbench.structure.fit.target import Target
from workbench.tables.open_table import OpenTable
from workbench.tables.opener import Opener


@dataclass(frozen=True)
class Move:
    """A profiled table, and the target's table that it is meant for."""

    position: int
    table: TableReport
    rows: Callable[[], OpenTable]
    into: TableName | None


@dataclass(frozen=True)
class TableFit:
    position: int
    table: TableName
    into: TableName | None
    fit: Fit


@dataclass(frozen=True)
class Fits:
    """The verdict on each table, the worst first."""

    tables: tuple[TableFit, ...] = ()

    @property
    def tone(self) -> Tone:
        return self.tables[0].fit.tone if self.tables else Tone.UNCHECKED

    def sentence(self) -> str:
        if len(self.tables) == 1:
            return self.tables[0].fit.sentence()
        tones = [table.fit.tone for table in self.tables]
        failing, unsure, fitting = (tones.count(tone) for tone in (Tone.FAILURE, Tone.UNCHECKED, Tone.PASS))
        tables = counted(len(tones), "table")
        if failing:
            also = f" Also, {counted(unsure, 'table was', 'tables were')} not fully checked." if unsure else ""
            return f"{failing:,} of {tables} would not fit.{also}"
        if unsure:
            others = f" The other {counted(fitting, 'table fits', 'tables fit')}." if fitting else ""
            return f"Cannot tell: {unsure:,} of {tables} could not be fully checked.{others}"
        return f"All {tables} fit, with {counted(sum(table.fit.rows for table in self.tables), 'row')}."

    def grid(self) -> Grid:
        rows = tuple(
            (str(table.table), table.fit.verdict, *table.fit.counts, str(table.into) if table.into else "")
            for table in self.tables
        )
        return Grid(("Table", "Verdict", "Rows", "Failing", "Into"), rows)

    def misfits_grid(self) -> Grid:
        rows = tuple((str(table.table), *row) for table in self.tables for row in table.fit.grid().rows)
        return Grid(("Table", *Fit().grid().headings), rows)

    def unchecked_grid(self) -> Grid:
        rows = tuple(
            (str(table.table), item.subject, item.reason) for table in self.tables for item in table.fit.unchecked
        )
        return Grid(("Table", "Subject", "Reason"), rows)


class _Parents:
    """Reads a parent's key from the source when a foreign key first needs it."""

    def __init__(self) -> None:
        self._tables: dict[str, tuple[Move, Target, Demands]] = {}
        self._keys: dict[tuple[str, ...], NewKeys] = {}

    def add(self, move: Move, target: Target, demands: Demands) -> None:
        self._tables[target.as_known(target.table)] = move, target, demands

    def new_keys(self, asker: Target, reference: Reference) -> NewKeys | None:
        parent = asker.as_known(reference.parent.removeprefix("ONLY "))
        if parent not in self._tables:
            return None
        key = parent, *map(asker.as_known, reference.parent_columns)
        if key not in self._keys:
            self._keys[key] = self._read(*self._tables[parent], key[1:])
        return self._keys[key]

    def _read(self, move: Move, target: Target, demands: Demands, quoted: Sequence[str]) -> NewKeys:
        source = move.rows()
        pairs = paired_columns(source.names, demands)
        by_name = {target.as_known(target.quoted(slot.name)): slot for slot in demands.slots if slot.name in pairs}
        slots = [by_name[name] for name in quoted if name in by_name and by_name[name].writable]
        if len(slots) < len(quoted):
            return NewKeys(frozenset(), is_whole=not source.rows)
        read, load = columns.read_supplied(slots, pairs, source, demands)
        for slot in slots:
            columns.check_supplied(slot, read[slot.name], load, target)
        names = tuple(slot.name for slot in slots)
        rows = comparable(load.admitted(names, np.flatnonzero(load.usable(names))), [slot.type for slot in slots])
        return NewKeys(frozenset(rows), is_whole=not load.unknown and not source.origin.scope.is_partial)


def _not_checked(reason: str) -> Fit:
    return Fit(unchecked=(Unchecked("The whole table", reason),), was_read=False)


def _attempt(work: Callable[[], Fit | None]) -> Fit | None:
    """A table that cannot be checked does not stop the others."""
    try:
        return work()
    except (Cancelled, ConnectionLost):
        raise
    except WorkbenchError as error:
        return _not_checked(str(error))


def fit_together(moves: Sequence[Move], opener: Opener, into: Connection, job: Job) -> Fits:
    parents = _Parents()
    ready: dict[int, tuple[Target, Demands]] = {}
    # Among tables with rows, an empty one is no sign that the source was misread.
    has_rows = any(move.table.rows for move in moves)

    def prepare(move: Move, target: Target) -> None:
        job.say(f"Reading the definition of {move.into}")
        ready[move.position] = target, demands_of(target)
        parents.add(move, *ready[move.position])

    def check(move: Move) -> Fit:
        target, demands = ready[move.position]
        company = Company(partial(parents.new_keys, target), may_be_empty=has_rows and len(moves) > 1)
        job.say(f"Checking {move.table.table}")
        return check_rows(move.table, move.rows(), opener, target, demands, job, company)

    fits = {}
    for move in moves:
        if move.into is None:
            fits[move.position] = _not_checked("The target has no table of this name, or several.")
        elif problem := _attempt(partial(prepare, move, target_in(into, move.into))):
            fits[move.position] = problem
    for move in moves:
        if move.position in ready and (fit := _attempt(partial(check, move))):
            fits[move.position] = fit
    tables = [TableFit(move.position, move.table.table, move.into, fits[move.position]) for move in moves]
    return Fits(tuple(sorted(tables, key=lambda table: table.fit.tone.value)))
