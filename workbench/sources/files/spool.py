"""A file too large for memory, copied in batches to private Parquet for the SQL engine.

Our own readers do all the reading and typing, so the answers are those that the memory engine would give.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from uuid import uuid4

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import sqlalchemy as sa

from workbench.model.codes import Code
from workbench.model.control import WorkbenchError
from workbench.model.report import Column, Level, Message
from workbench.model.scope import Scope
from workbench.model.values import Kind
from workbench.sources.arrow import countable, kind_of, tick_length, ticks
from workbench.sources.databases import scope
from workbench.sources.databases.relation import Relation
from workbench.sources.databases.scratch import Scratch
from workbench.sources.databases.vocabulary import Keyed, Sql, sql

BATCH_ROWS = 122_880  # a row group of DuckDB's own
Pieces = Callable[[], Iterator[Mapping[str, pa.Array]]]


@dataclass(frozen=True)
class Stream:
    """A column in pieces. Each has "value", and may have "written" and "parsed", as in `Encoded`."""

    column: Column
    pieces: Pieces


def _parquet(path: Path) -> sa.FromClause:
    # Parquet's statistics leave NaN out, and DuckDB would take them to mean that there is none.
    return sa.func.read_parquet(str(path), sa.literal_column("can_have_nan = true")).table_valued()


def key_of(values: pa.Array) -> pa.Array:
    """The column's key, as `Keyed` defines it."""
    kind = kind_of(values.type)
    if kind.is_moment:
        return ticks(values).cast(pa.int64())
    if kind is Kind.DECIMAL:
        if values.type.precision > 38:
            raise WorkbenchError("It has more than 38 digits, which only the memory engine can count.")
        digits = values.cast(pa.decimal128(38, values.type.scale)).view(pa.decimal128(38, 0))
        return digits.cast(pa.int64()) if values.type.precision <= 18 else digits
    if kind in (Kind.BOOLEAN, Kind.INTEGER) and values.type != pa.uint64():
        return values.cast(pa.int64())
    return values


class Spool:
    """A file for each column, joined side by side when read."""

    def __init__(self, scratch: Scratch, where: str) -> None:
        self._scratch = scratch
        self._where = where
        self._files: dict[str, Path] = {}
        self._types: dict[str, dict[str, pa.DataType]] = {}
        self.columns: dict[str, Column] = {}
        self.messages: list[Message] = []

    def new_path(self) -> Path:
        return self._scratch.folder / f"{uuid4().hex}.parquet"

    def add(self, stream: Stream) -> None:
        """Copies one column. If it cannot be read, a message names it, and the other columns go on."""
        name = stream.column.name
        job = self._scratch.job
        path = self.new_path()
        writer = None
        job.say(f"Preparing {name}")
        try:
            for piece in stream.pieces():
                job.cancellation.check()
                forms = {form: countable(pa.chunked_array([values])).combine_chunks() for form, values in piece.items()}
                self._types[name] = {form: values.type for form, values in forms.items()}
                stored = {form: key_of(values) for form, values in forms.items()}
                if scope.mentions(self._where, name):  # the user's filter sees values, not keys
                    stored["natural"] = forms["value"]
                table = pa.table(stored)
                writer = writer or pq.ParquetWriter(path, table.schema, compression="lz4", write_statistics=False)
                writer.write_table(table)
            if name in self._files:
                self._files[name].unlink()
            self._files[name] = path
            self.columns[name] = stream.column
        except (WorkbenchError, pa.ArrowException) as error:
            text = f'Column "{name}" cannot be read.'
            self.messages.append(Message(Level.FAILED, text, str(error), column=name, code=Code.UNREADABLE_COLUMN))
        finally:
            if writer:
                writer.close()

    def merging(self, name: str) -> list[str]:
        """Two spellings of one value, if the column has any."""
        first, last = sql("MIN(written)"), sql("MAX(written)")
        statement = sa.select(first, last).select_from(_parquet(self._files[name])).group_by(scope.named("value"))
        return list(next(iter(self._scratch.rows(statement.having(first < last).order_by(first).limit(1))), ()))

    def relation(self, wanted: list[str], part: Scope) -> Relation:
        session = self._scratch
        dialect = self._scratch.dialect
        names = [name for name in wanted if name in self.columns]
        if not names:
            raise WorkbenchError(self.messages[0].text, self.messages[0].detail, code=Code.UNREADABLE_COLUMN)
        rows, values = self._merged(names)
        total = None
        if part.where or part.is_partial:
            statement = scope.filtered(rows, list(values.values()), part.where, dialect.syntax)
            if part.is_partial:
                counting = sa.select(dialect.count()).select_from(statement.subquery())
                total = int(session.rows(counting, "The filter failed.")[0][0])
                statement = scope.narrowed(statement, part, total, [scope.named(scope.ROW)], dialect)
            rows = sa.table(f"part{uuid4().hex}")
            with session.querying("The filter failed."):
                session.connection.execute(statement.into(rows.name))
            values = {key: scope.named(f"c{position}") for position, key in enumerate(values)}
        columns = {name: self._keyed(name, {form: values[name, form] for form in self._types[name]}) for name in names}
        return Relation(session, rows, columns, tuple(self.messages), private=True, total_rows=total)

    def _merged(self, names: list[str]) -> tuple[sa.FromClause, dict[tuple[str, str], Sql]]:
        """One file with all the columns, so that a query reads only those that it needs."""
        stored = {(name, form): f"workbench {form} {at}" for at, name in enumerate(names) for form in self._types[name]}
        labels = stored | ({(name, "natural"): name for name in self.columns if scope.mentions(self._where, name)})
        readers = {name: _even_batches(path) for name, path in self._files.items()}
        path = self.new_path()
        writer = None
        start = 0
        for batches in zip(*readers.values(), strict=True):
            self._scratch.job.cancellation.check()
            by_name = dict(zip(readers, batches, strict=True))
            numbers = np.arange(start, start + len(batches[0]))
            start += len(numbers)
            table = pa.table([*(by_name[name][form] for name, form in labels), numbers], [*labels.values(), scope.ROW])
            writer = writer or pq.ParquetWriter(path, table.schema, compression="lz4")
            writer.write_table(table)
        assert writer is not None
        writer.close()
        for file in self._files.values():
            file.unlink()
        pa.default_memory_pool().release_unused()  # DuckDB needs the room next
        return _parquet(path), {key: scope.named(label) for key, label in stored.items()}

    def _keyed(self, name: str, forms: Mapping[str, Sql]) -> Keyed:
        types = self._types[name]
        wide = {form for form, stored in types.items() if stored == pa.uint64() or kind_of(stored) is Kind.DECIMAL}
        keys = {form: sql("CAST({} AS HUGEINT)", value) if form in wide else value for form, value in forms.items()}
        keyed = Keyed(self.columns[name], keys["value"], written=keys.get("written"), parsed=keys.get("parsed"))
        measured = types.get("parsed", types["value"])
        return replace(keyed, tick=tick_length(measured)) if kind_of(measured).is_moment else keyed


def _even_batches(path: Path) -> Iterator[pa.Table]:
    """Yields at least one batch, and all but the last of the same length, however the file was written."""
    with pq.ParquetFile(path, pre_buffer=False) as file:
        pending = file.schema_arrow.empty_table()
        for batch in file.iter_batches(BATCH_ROWS):
            pending = pa.concat_tables([pending, pa.table(batch)])
            if len(pending) > BATCH_ROWS:
                yield pending[:BATCH_ROWS]
                pending = pending[BATCH_ROWS:]
        yield pending
