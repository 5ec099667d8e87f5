"""Opening tables, each on the engine that suits it."""

from collections.abc import Callable, Collection
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

import pyarrow as pa

from workbench.conditions.base import Names, Orphans, RowTest
from workbench.conditions.values import Flags
from workbench.model.amounts import size_text
from workbench.model.codes import Code
from workbench.model.control import WorkbenchError
from workbench.model.names import resolve
from workbench.model.plan import Plan
from workbench.model.reach import Reach
from workbench.model.report import Level, Message
from workbench.model.scope import Scope
from workbench.model.selection import Source, Superset, TableChoice
from workbench.sources.base import Fetched, Job
from workbench.sources.connection import Connection, Connector
from workbench.tables.engine import Engine
from workbench.tables.memory.engine import MemoryEngine
from workbench.tables.open_table import Method, OpenTable, Origin

if TYPE_CHECKING:
    from workbench.sources.databases.relation import Relation
    from workbench.sources.databases.session import Session
    from workbench.tables.inclusion import Comparer

_IN_MEMORY = "Read once and counted in memory"
_ON_A_COPY = "Counted by SQL on a temporary copy"


@dataclass(frozen=True)
class Host:
    """The services that a table needs and that only the layers above can provide."""

    connect: Connector
    type_test: Callable[[str], Callable[[pa.Array], Flags]]
    require_consent: Callable[[Reach], None]
    flagged: Callable[[OpenTable, str, Names, Names], RowTest]


@dataclass(frozen=True)
class Comparison:
    """`subset` counts the same rows as the table that was asked about, though perhaps where the superset is."""

    subset: Engine
    superset: Engine
    superset_columns: Names
    comparer: "Comparer"
    has_every_row: bool  # False if some of the superset's records were rejected


class Opener:
    """Holds each source's one connection, and whatever else must be closed when the work ends."""

    def __init__(self, plan: Plan, job: Job, host: Host) -> None:
        self.cancellation = job.cancellation
        self.memory = plan.memory
        self.budget = job.budget
        self._plan = plan
        self._job = job
        self._host = host
        self._connections: dict[Source, Connection] = {}
        self._lasting = ExitStack()
        self._passing = ExitStack()
        self._comparer: Comparer | None = None
        self._only_local_files = True

    def end_transactions(self) -> None:
        """Tables that are in memory, or in a temporary copy, can still be used afterwards."""
        self._connections = {
            source: connection for source, connection in self._connections.items() if not connection.holds_transaction
        }
        self._comparer = None
        self._passing.close()

    def close(self) -> None:
        self.end_transactions()
        self._connections.clear()
        self._only_local_files = True
        self._lasting.close()

    def connection(self, source: Source | None = None) -> Connection:
        source = source or self._plan.source
        if source not in self._connections:
            opened = self._host.connect(source, self._job)
            (self._passing if opened.holds_transaction else self._lasting).enter_context(opened)
            self._connections[source] = opened
            self._only_local_files &= source.kind == "file"
        return self._connections[source]

    def changed_sources(self) -> list[Source]:
        return [source for source, connection in self._connections.items() if connection.has_changed()]

    def is_known_unchanged(self) -> bool:
        """Whether the sources are surely as they were when they were read. Only local files can tell."""
        return self._only_local_files and not self.changed_sources()

    def method(
        self, connection: Connection, choice: TableChoice, columns: Collection[str] | None, scope: Scope
    ) -> Method:
        chosen = self._plan.engine
        is_file = connection.source.is_files
        by_sql = _ON_A_COPY if is_file else "Counted by SQL in the database"
        if not connection.counts:
            if chosen == "sql":
                raise WorkbenchError("The SQL engine does not know this kind of source. Choose the memory engine.")
            is_unbounded = chosen == "auto" and not scope.is_sample and scope.limit is None
            if is_unbounded and not connection.fits(choice, columns, scope.where, self.memory):
                raise WorkbenchError(
                    f"{choice.table} would not fit in {size_text(self.memory)} of memory, and the SQL engine does not "
                    "know this kind of source. Choose a sample, a filter or fewer columns, or allow more memory."
                )
            return Method("memory", f"{_IN_MEMORY}, as the SQL engine does not know this kind of source.")
        if scope.is_partial and not is_file:
            return Method("memory", f"{_IN_MEMORY}, so that every figure describes the same rows.")
        if chosen != "auto":
            return Method(chosen, f"{by_sql if chosen == 'sql' else _IN_MEMORY}, as chosen.")
        if connection.source.kind == "hive":
            return Method("sql", "Counted by SQL on the cluster.")
        if connection.fits(choice, columns, scope.where, self.memory):
            room = size_text(self.memory)
            return Method(
                "memory", f"{_IN_MEMORY}, within {room}." if is_file else f"{_IN_MEMORY}, as it fits in {room}."
            )
        return self._too_large(by_sql)

    def _too_large(self, by_sql: str) -> Method:
        return Method("sql", f"{by_sql}, as it would not fit in {size_text(self.memory)} of memory.")

    def in_place(self, connection: Connection) -> Method | None:
        """Two tables of one database are best compared there, whatever their size."""
        there = connection.counts and not connection.source.is_files and self._plan.engine != "memory"
        return Method("sql", "") if there else None

    def open(
        self,
        connection: Connection,
        choice: TableChoice,
        columns: Collection[str] | None,
        scope: Scope,
        method: Method | None = None,
    ) -> OpenTable:
        """Opens the table with at least these `columns`, or with all of them if that is None."""
        if columns is not None:
            columns = {*columns, *(name for condition in scope.conditions for name in condition.all_columns())}
        method = method or self.method(connection, choice, columns, scope)
        rows: Fetched | Relation
        if method.engine == "sql":
            rows = connection.relation(choice, columns, scope.as_read, self.memory)
        elif self._plan.engine == "memory":
            rows = connection.fetch_part(choice, columns, scope.as_read)
        else:
            rows = connection.fetch_or_copy(choice, columns, scope.as_read)
            method = method if isinstance(rows, Fetched) else self._too_large(_ON_A_COPY)
        if isinstance(rows, Fetched):
            table = self._fetched(rows, choice, scope.as_read, method)
        else:
            table = self._in_database(rows, choice, scope.as_read, method)
        for condition in scope.conditions:
            table = table.subset(condition)
        return table

    def _fetched(self, rows: Fetched, choice: TableChoice, scope: Scope, method: Method) -> OpenTable:
        receipt = rows.file.receipt if rows.file else None
        origin = Origin(choice, scope, method, rows.columns, rows.messages, receipt, rows.total_rows)
        return OpenTable(MemoryEngine(rows, self.cancellation, self.budget), origin, self)

    def _in_database(self, rows: "Relation", choice: TableChoice, scope: Scope, method: Method) -> OpenTable:
        from workbench.tables.cluster.engine import ClusterEngine
        from workbench.tables.sql.engine import SqlEngine

        engine = (ClusterEngine if rows.session.dialect.is_cluster else SqlEngine)(rows, self.memory)
        messages = rows.messages
        if rows.location and not engine.rows and not scope.where:
            absent = f"It has no rows. If it should, see whether its folder still exists: {rows.location}"
            messages += (Message(Level.WARNING, absent, code=Code.EMPTY_TABLE),)
        described = tuple(keyed.column for keyed in rows.columns.values())
        receipt = rows.file.receipt if rows.file else None
        return OpenTable(engine, Origin(choice, scope, method, described, messages, receipt, rows.total_rows), self)

    @property
    def comparer(self) -> "Comparer":
        from workbench.sources.databases.scratch import Scratch
        from workbench.tables.inclusion import Comparer

        def scratch() -> "Session":
            return self._passing.enter_context(closing(Scratch(self._job, self.memory)))

        self._comparer = self._comparer or Comparer(cache(scratch))
        return self._comparer

    def comparison(self, table: OpenTable, columns: Names, reference: Superset) -> Comparison:
        other = reference.choice
        scope = table.origin.scope
        # A saved link may name a server or a query that the plan, and so the user's consent, does not.
        self._host.require_consent(Reach.of(filter(None, [reference.source]), [other.query]) - self._plan.reach())
        connection = self.connection(reference.source)
        is_beside = connection.source == self._plan.source and not scope.is_partial and not scope.conditions
        method = self.in_place(connection) if is_beside else None
        if method and table.in_memory:
            table = self.open(connection, table.origin.choice, columns or None, scope, method)
        superset = self.open(connection, other, other.columns or None, Scope(), method)
        for name in other.columns:
            resolve(name, superset.names, "column")
        return Comparison(table.engine, superset.engine, tuple(superset.names), self.comparer, superset.has_every_row)

    def orphans(self, table: OpenTable, columns: Names, reference: Superset, ignore_case: bool) -> Orphans:
        from workbench.tables.inclusion import Side

        comparison = self.comparison(table, columns, reference)
        subset, superset = (
            engine.ignoring_case() if ignore_case else engine for engine in (comparison.subset, comparison.superset)
        )
        sides = Side(subset, columns), Side(superset, reference.choice.columns)
        overlap = self.comparer.overlap(*sides, max(table.rows, 1))
        return Orphans([repeat.values for repeat in overlap.missing], overlap.as_written, comparison.has_every_row)

    def type_test(self, type_name: str) -> Callable[[pa.Array], Flags]:
        return self._host.type_test(type_name)

    def flagged(self, table: OpenTable, kind: str, columns: Names, among: Names) -> RowTest:
        return self._host.flagged(table, kind, columns, among)
