"""A table's rows, read and encoded once. The run, the grid, filters, checks and exports all share it."""

import copy
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Protocol, TypeVar

import numpy as np
import numpy.typing as npt
import pyarrow as pa

from workbench.conditions import EVERY_ROW, Flagged, IsNull
from workbench.conditions.base import Names, Orphans, RowTest, row_test
from workbench.conditions.flagged import AtRows
from workbench.conditions.groups import with_single_tests
from workbench.conditions.truth import TRUE
from workbench.conditions.values import Chunk, Flags
from workbench.model.conditions import Condition
from workbench.model.control import Cancellation, WorkbenchError
from workbench.model.gaps import gaps_in_reading
from workbench.model.receipt import Receipt
from workbench.model.report import Column, Message
from workbench.model.scope import Scope
from workbench.model.selection import PLACE_COLUMNS, Superset, TableChoice
from workbench.sources.base import Fetched
from workbench.sources.budget import Budget
from workbench.tables.engine import Engine, needs_row_order
from workbench.tables.gathering import gathered
from workbench.tables.memory.engine import MemoryEngine
from workbench.tables.questions import Questions

RowIds = npt.NDArray[np.int64]
T = TypeVar("T")


@dataclass(frozen=True)
class Method:
    engine: str
    reason: str


@dataclass(frozen=True)
class Origin:
    """Which rows these are, and what reading them found out."""

    choice: TableChoice
    scope: Scope
    method: Method
    columns: tuple[Column, ...]  # with those that say where in a file a row is
    messages: tuple[Message, ...]
    receipt: Receipt | None
    total_rows: int | None  # where the source gave only a sample or a stretch


class Surroundings(Protocol):
    """What a table needs from outside itself."""

    cancellation: Cancellation
    budget: Budget

    def orphans(self, table: "OpenTable", columns: Names, reference: Superset, ignore_case: bool) -> Orphans: ...

    def type_test(self, type_name: str) -> Callable[[pa.Array], Flags]: ...

    def flagged(self, table: "OpenTable", kind: str, columns: Names, among: Names) -> RowTest: ...


class OpenTable(Questions):
    """One implementation finds a condition's rows on every engine, so a figure and its rows always agree."""

    def __init__(self, engine: Engine, origin: Origin, surroundings: Surroundings) -> None:
        super().__init__(engine, origin.choice.reading)
        self.origin = origin
        self.columns = tuple(column for column in origin.columns if column.name not in PLACE_COLUMNS)
        self.names: Sequence[str] = [column.name for column in self.columns]
        self.cancellation = surroundings.cancellation
        self.budget = surroundings.budget
        self._surroundings = surroundings

    @property
    def in_memory(self) -> bool:
        return isinstance(self.engine, MemoryEngine)

    @property
    def has_every_row(self) -> bool:
        return not self.reading_gaps

    @property
    def reading_gaps(self) -> list[str]:
        """Why rows may be missing."""
        origin = self.origin
        gaps = gaps_in_reading(origin.receipt, origin.choice.reading)
        return [message.text for message in origin.messages if message.gap] + [gap.text for gap in gaps]

    def count(self, condition: Condition) -> int:
        test = self.resolved(condition)
        if test == EVERY_ROW:
            return self.rows
        if isinstance(test, AtRows):
            return len(test.positions)
        if type(test) is IsNull:
            return self.rows - self.nulls(test.column) if test.negated else self.nulls(test.column)
        if (count := self.engine.count_where(test)) is not None:
            return count

        return sum(
            int(np.count_nonzero(flags) if chunk.weights is None else chunk.weights[flags].sum())
            for chunk, flags in self.scan(self._needed_by(test), test, grouped=not needs_row_order(test))
        )

    def scan(
        self, columns: Names, condition: Condition, grouped: bool = False, limit: int | None = None
    ) -> Iterator[tuple[Chunk, Flags]]:
        """Yields chunks, each with a flag for the rows that meet the condition.

        Only an engine that tests the condition itself heeds the `limit`.
        """
        test = self.resolved(condition)
        if (chunks := self.engine.rows_where(columns, test, limit)) is not None:
            yield from ((chunk, np.ones(chunk.rows, bool)) for chunk in chunks)
            return
        evaluate = test.bind(self)
        for chunk in self.engine.scan(columns, test, grouped):
            yield chunk, evaluate(chunk) == TRUE

    def subset(self, condition: Condition) -> "OpenTable":
        """The rows that meet the condition, without reading the source again."""
        test = self.resolved(condition)
        scope = replace(self.origin.scope, conditions=(*self.origin.scope.conditions, condition))
        origin = replace(self.origin, scope=scope)
        if self.in_memory:
            positions = self.positions(test)
            rows = Fetched(len(positions), origin.columns, lambda name: self.distinct(name).encoded.only(positions))
            return self._in_memory(rows, origin)
        if narrowed := self.engine.where(test):
            return OpenTable(narrowed, origin, self._surroundings)
        chunks = self.scan(tuple(column.name for column in origin.columns), test)
        origin = replace(origin, method=Method("memory", "Picked out as they were read, and counted in memory."))
        return self._in_memory(gathered(origin.columns, chunks, self.budget.memory), origin)

    def holding(self, chunk: Chunk, rows: RowIds) -> "OpenTable":
        """A table of these rows of the chunk, which may have other values than this table has."""
        columns = tuple(values.column for values in chunk.values.values())
        fetched = Fetched(len(rows), columns, lambda name: chunk.values[name].encoded.only(rows))
        return self._in_memory(fetched, replace(self.origin, columns=columns))

    def orphans(self, columns: Names, reference: Superset, ignore_case: bool) -> Orphans:
        asked = columns, reference, ignore_case
        return self._memo.get(("orphans", *asked), partial(self._surroundings.orphans, self, *asked))

    def type_test(self, type_name: str) -> Callable[[pa.Array], Flags]:
        return self._surroundings.type_test(type_name)

    def flagged(self, kind: str, columns: Names, among: Names) -> RowTest:
        return self._surroundings.flagged(self, kind, columns, among)

    def cancelled_by(self, cancellation: Cancellation) -> "OpenTable":
        """Makes a twin that shares the rows and the answers, but has another cancellation.

        A table in memory never changes, so several tasks may use it at once, each through a twin.
        """
        assert isinstance(self.engine, MemoryEngine)
        twin = copy.copy(self)
        twin.engine = self.engine.cancelled_by(cancellation)
        twin.cancellation = cancellation
        return twin

    def remembered(self, key: object, compute: Callable[[], T]) -> T:
        """Computes something about these rows once, for the layers above, and keeps it under `key`."""
        return self._memo.get(("remembered", key), compute)

    def resolved(self, condition: Condition) -> RowTest:
        """The condition with a plain test in place of each finding, so that an engine may be able to make it."""
        if gone := set(condition.all_columns()).difference(self.names):
            raise WorkbenchError(f'There is no column called "{min(gone)}".')
        return with_single_tests(
            row_test(condition),
            lambda test: self.flagged(test.kind, test.columns, test.among) if isinstance(test, Flagged) else test,
        )

    def positions(self, condition: Condition) -> RowIds:
        """The positions of the rows that meet the condition. The table must be in memory."""
        test = self.resolved(condition)
        if isinstance(test, AtRows):
            return test.positions
        ((_, flags),) = self.scan(self._needed_by(test), test)
        return np.flatnonzero(flags)

    def _needed_by(self, condition: Condition) -> Names:
        return tuple(condition.all_columns() or self.names[:1])

    def _in_memory(self, rows: Fetched, origin: Origin) -> "OpenTable":
        return OpenTable(MemoryEngine(rows, self.cancellation, self.budget), origin, self._surroundings)
