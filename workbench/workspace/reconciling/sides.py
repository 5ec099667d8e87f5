"""A table of any source as one side of a reconciliation."""

from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from functools import partial

import pyarrow as pa

from workbench.changes.reconciling.rows import Side, batch_of, joined
from workbench.conditions import EVERY_ROW
from workbench.conditions.measuring import Scale
from workbench.model.gaps import gaps_in_reading
from workbench.model.plan import Plan
from workbench.model.report import Column, Level
from workbench.model.scope import Scope
from workbench.model.selection import PLACE_COLUMNS, Source, TableChoice, TableName
from workbench.model.values import Kind
from workbench.sources.base import Job
from workbench.sources.files.connection import FileConnection
from workbench.tables.open_table import OpenTable
from workbench.tables.opener import Opener
from workbench.workspace.open_tables import OpenTables

_CELLS_AT_ONCE = 2_000_000
_BUDGET_PER_CELL = 500  # which leaves most of it for the parts


@dataclass(frozen=True)
class Input:
    source: Source
    choice: TableChoice

    @property
    def title(self) -> str:
        table = str(self.choice.table)
        return table if table == self.source.name else f"{self.source.name} › {table}"


@dataclass(frozen=True)
class Profiled:
    """A profile's tables, which are read as they were for it, and the source that has their copies if that is known."""

    tables: tuple[Input, ...]
    copy: Source | None = None
    unread_views: tuple[TableName, ...] = ()


class Reader:
    """Opens one side's tables in turn. Those of a database share a connection, and so are read as one snapshot."""

    def __init__(self, memory: int, timeout: int, job: Job) -> None:
        self._memory = memory
        self._timeout = timeout
        self._job = job
        self._held = ExitStack()
        self._openers: dict[Source, Opener] = {}

    def close(self) -> None:
        self._openers.clear()
        self._held.close()

    def _opener(self, source: Source) -> Opener:
        if source not in self._openers:
            plan = Plan(source, (), (), memory=self._memory // 4, timeout=self._timeout)
            tables = self._held.enter_context(closing(OpenTables(plan, keeps=False)))
            self._openers[source] = self._held.enter_context(tables.using(self._job))
        return self._openers[source]

    @contextmanager
    def opened(self, given: Input) -> Iterator[Side]:
        """Opens a table as a side, whose `gaps` are complete once its rows have all been read."""
        choice = replace(given.choice, columns=(), reading=replace(given.choice.reading, number_lines=True))
        is_reusable = False  # a file may have a temporary copy, and a failure may have ended the connection
        try:
            opener = self._opener(given.source)
            side = _side(opener, choice, min(_CELLS_AT_ONCE, self._memory // _BUDGET_PER_CELL))
            with closing(side.batches):
                yield side
            if opener.connection().has_changed():
                side.gaps.append("It changed while it was being read.")
            is_reusable = not given.source.is_files
        finally:
            if not is_reusable:
                self.close()


def _side(opener: Opener, choice: TableChoice, cells: int) -> Side:
    connection = opener.connection()
    key = connection.primary_key(choice)
    if isinstance(connection, FileConnection) and (typed := connection.typed_rows(choice, cells)):
        return Side(typed.columns, typed.rows, typed.batches, key, [])
    table = opener.open(connection, choice, None, Scope())
    receipt = table.origin.receipt
    reading = ""
    if receipt and receipt.records > receipt.data + receipt.header_rows * receipt.files:
        reading = receipt.sentence(briefly=True)
    return Side(table.columns, table.rows, _batches(table, cells), key, _gaps(table), partial(_settled, table), reading)


def _settled(table: OpenTable, column: Column, scale: Scale) -> Column:
    """Gives a text column the one decimal mark or date order that fits all its values, if only one does."""
    fitting = table.gauge(column.name, scale).conventions if column.kind is Kind.TEXT else ()
    if len(fitting) != 1 or scale is Scale.TIME:
        return column
    known = column.conventions
    chosen = replace(known, decimal=fitting[0]) if scale is Scale.NUMBER else replace(known, date_order=fitting[0])
    return replace(column, conventions=chosen)


def _gaps(table: OpenTable) -> list[str]:
    origin = table.origin
    unread = [note.full_text for note in origin.messages if note.gap or note.level is Level.FAILED]
    return [*(gap.text for gap in gaps_in_reading(origin.receipt, origin.choice.reading)), *unread]


def _batches(table: OpenTable, cells: int) -> Generator[pa.Table, None, None]:
    names = tuple(column.name for column in table.origin.columns)
    size = max(1, cells // len(names))
    waiting: list[pa.Table] = []
    for chunk, _ in table.scan(names, EVERY_ROW):
        for start in range(0, chunk.rows, size):
            values = {}
            written = {}
            for name, column in chunk.values.items():
                codes = column.encoded.codes[start : start + size]
                rows = pa.array(codes, mask=codes == len(column))
                values[name] = column.encoded.values.take(rows)
                if column.encoded.written is not None and name not in PLACE_COLUMNS:
                    written[name] = column.encoded.written.take(rows)
            waiting.append(batch_of(values, written))
            if sum(map(len, waiting)) >= size:
                yield joined(waiting)
                waiting = []
    if waiting:
        yield joined(waiting)
