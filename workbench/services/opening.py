"""Opening the tables of a plan, each on the engine that suits it."""

from collections.abc import Callable, Collection
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TYPE_CHECKING, Self

from workbench.conditions.base import Names, Orphans
from workbench.engines.base import Engine
from workbench.engines.memory.engine import MemoryEngine
from workbench.model.control import WorkbenchError
from workbench.model.names import resolve
from workbench.model.plan import Plan, Request
from workbench.model.reach import Reach
from workbench.model.receipt import Receipt
from workbench.model.report import Column, Level, Message
from workbench.model.selection import FILE_COLUMN, LINE_COLUMN, Reading, Scope, Source, Superset, TableChoice, TableName
from workbench.profiles import PROFILES
from workbench.profiles.base import ColumnProfile, Comparison
from workbench.profiles.dependency import ON_SERVER
from workbench.profiles.semantic.matching import Library
from workbench.quality.matcher import Matcher
from workbench.quality.verdict import gaps_in_reading
from workbench.services import consent
from workbench.services.access import connect
from workbench.services.amounts import size_text
from workbench.sources.base import Connection, Job
from workbench.store.library import own_types

if TYPE_CHECKING:
    from workbench.engines.inclusion import Comparer
    from workbench.sources.databases.session import Session

Connector = Callable[[Source, Job], Connection]


@dataclass(frozen=True)
class Method:
    engine: str
    reason: str


@dataclass(frozen=True)
class Opened:
    engine: Engine
    columns: tuple[Column, ...]
    messages: tuple[Message, ...]
    receipt: Receipt | None
    total_rows: int | None
    method: Method

    def has_every_row(self, reading: Reading) -> bool:
        return not any(gaps_in_reading(self.receipt, reading)) and not any(message.gap for message in self.messages)


class Opener:
    """Holds each source's one connection, and whatever else must be closed when the work ends."""

    def __init__(self, plan: Plan, job: Job, connector: Connector = connect, for_a_run: bool = False) -> None:
        self._for_a_run = for_a_run
        self._plan, self._job, self._connector = plan, job, connector
        self._connections: dict[Source, Connection] = {}
        self._open = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._open.close()

    def connection(self, source: Source | None = None) -> Connection:
        source = next((known for known in self._plan.sources() if known == source), source or self._plan.source)
        if source not in self._connections:
            self._connections[source] = self._open.enter_context(self._connector(source, self._job))
        return self._connections[source]

    def changed_sources(self) -> list[Source]:
        return [source for source, connection in self._connections.items() if connection.has_changed()]

    def method(
        self, connection: Connection, choice: TableChoice, columns: Collection[str] | None, scope: Scope
    ) -> Method:
        plan, is_file = self._plan, connection.source.is_files
        by_sql = "Counted by SQL on a temporary copy" if is_file else "Counted by SQL in the database"
        in_memory = "Read once and counted in memory"
        if not connection.counts:
            if plan.engine == "sql":
                raise WorkbenchError("The SQL engine does not know this kind of source. Choose the memory engine.")
            return Method("memory", f"{in_memory}, as the SQL engine does not know this kind of source.")
        if scope.is_partial and not is_file:
            return Method("memory", f"{in_memory}, so that every figure describes the same rows.")
        if plan.engine != "auto":
            return Method(plan.engine, f"{by_sql if plan.engine == 'sql' else in_memory}, as chosen.")
        if connection.source.kind == "hive":
            return Method("sql", "Counted by SQL on the cluster.")
        singly = all(isinstance(PROFILES[r.profile], ColumnProfile) for r in plan.requests) and self._for_a_run
        by_column = (
            singly and not plan.rules and scope == Scope() and connection.fits_by_column(choice, columns, plan.memory)
        )
        if by_column or connection.fits(choice, columns, scope.where, plan.memory):
            return Method("memory", f"{in_memory}, as it fits in {size_text(plan.memory)}.")
        return Method("sql", f"{by_sql}, as it would not fit in {size_text(plan.memory)} of memory.")

    def open(
        self,
        connection: Connection,
        choice: TableChoice,
        columns: Collection[str] | None,
        scope: Scope,
        method: Method | None = None,
    ) -> Opened:
        method = method or self.method(connection, choice, columns, scope)
        if method.engine == "memory":
            table = connection.fetch_part(choice, columns, scope)
            engine, receipt = MemoryEngine(table, self._job.cancellation), table.file.receipt if table.file else None
            return Opened(engine, table.columns, table.messages, receipt, table.total_rows, method)
        from workbench.engines.cluster.engine import ClusterEngine
        from workbench.engines.sql.engine import SqlEngine

        rows = connection.relation(choice, columns, scope, self._plan.memory)
        described, receipt = tuple(k.column for k in rows.columns.values()), rows.file.receipt if rows.file else None
        counter = (ClusterEngine if rows.session.dialect.is_cluster else SqlEngine)(rows)
        absent = f"It has no rows. If it should, see whether its folder still exists: {rows.location}"
        warnings = (Message(Level.WARNING, absent),) if rows.location and not counter.rows and not scope.where else ()
        return Opened(counter, described, rows.messages + warnings, receipt, rows.total_rows, method)

    def in_place(self, connection: Connection) -> Method | None:
        """Two tables of one database are best compared there, whatever their size."""
        there = connection.counts and not connection.source.is_files and self._plan.engine != "memory"
        return Method("sql", "") if there else None

    @cached_property
    def comparer(self) -> "Comparer":
        from workbench.engines.inclusion import Comparer
        from workbench.sources.databases.scratch import Scratch

        def scratch() -> "Session":
            return self._open.enter_context(closing(Scratch(self._job, self._plan.memory)))

        return Comparer(cache(scratch))

    def matcher(self, table: Opened, choice: TableChoice, scope: Scope) -> Matcher:
        def orphans(columns: Names, reference: Superset, ignore_case: bool) -> Orphans:
            from workbench.engines.inclusion import Side

            request = Request("", "inclusion", columns=columns, superset=reference)
            found = self.comparison(table.engine, choice, request, scope)
            own, other = (e.ignoring_case() if ignore_case else e for e in (found.subset, found.superset))
            sides = Side(own, columns), Side(other, reference.choice.columns)
            overlap = self.comparer.overlap(*sides, max(table.engine.rows, 1))
            return Orphans([repeat.values for repeat in overlap.missing], overlap.as_written, found.has_every_row)

        names = [column.name for column in table.columns if column.name not in (FILE_COLUMN, LINE_COLUMN)]
        return Matcher(table.engine, names, choice.reading, cache(lambda: Library(own_types())), orphans)

    def comparison(
        self, subset: Engine, choice: TableChoice, request: Request, scope: Scope | None = None
    ) -> Comparison:
        assert request.superset is not None
        other, scope = request.superset.choice, scope or self._plan.scope
        # A saved link may name a server or a query that the plan, and so the user's consent, does not.
        consent.require(Reach.of(filter(None, [request.superset.source]), [other.query]) - self._plan.reach())
        connection = self.connection(request.superset.source)
        method = self.in_place(connection) if connection is self.connection() and not scope.is_partial else None
        if method and isinstance(subset, MemoryEngine):
            subset = self.open(connection, choice, request.columns or None, scope, method).engine
        superset = self.open(connection, other, other.columns or None, Scope(), method)
        names = [column.name for column in superset.columns]
        for name in other.columns:
            resolve(name, names, "column")
        return Comparison(subset, superset.engine, tuple(names), self.comparer, superset.has_every_row(other.reading))


def methods(plan: Plan, job: Job) -> dict[TableName, Method]:
    """What a run would choose for each table, for showing beforehand."""
    with Opener(plan, job, for_a_run=True) as opener:
        return {c.table: opener.method(opener.connection(), c, c.columns or None, plan.scope) for c in plan.tables}


def method_text(plan: Plan, chosen: dict[TableName, Method]) -> str:
    by_reason: dict[str, list[str]] = {}
    for table, method in chosen.items():
        by_reason.setdefault(method.reason, []).append(str(table))
    parts = [
        reason if len(by_reason) == 1 else f"{', '.join(tables)}: {reason}" for reason, tables in by_reason.items()
    ]
    on_server = (
        plan.source.is_url and not plan.source.is_files and any(method.engine == "sql" for method in chosen.values())
    )
    left_out = any(r.profile == "dependency" and r.is_general and not ON_SERVER.of(r) for r in plan.requests)
    note = f'There, dependencies are searched only with the option "{ON_SERVER.label}".'
    return " ".join(parts + [note] * (on_server and left_out))
