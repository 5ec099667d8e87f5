"""Parquet files, read one column at a time so that a run never holds the whole table."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from io import BufferedReader
from pathlib import Path, PurePath
from typing import Protocol

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from workbench.model.control import WorkbenchError
from workbench.model.names import listing, tell_apart
from workbench.model.selection import Reading
from workbench.sources.arrow import describe, encode, joined, kind_of
from workbench.sources.base import Encoded, Fetched, Job, among
from workbench.sources.budget import needed_for
from workbench.sources.files import limits
from workbench.sources.files.listing import other_structure, partition_values
from workbench.sources.files.records import constant
from workbench.sources.files.text_columns import column_settings, typed_table
from workbench.sources.files.unchanged import ChangeGuard
from workbench.sources.growing import GrowingColumn
from workbench.sources.paths import DataFile
from workbench.sources.spelling.inference import Habits

_CODED_BYTES = 1.75
_MOST_ROWS_AT_ONCE = 2_000_000
_PIECE_ROWS = 2**18


def _sizes(metadata: pq.FileMetaData, leaves: Sequence[str]) -> dict[str, int]:
    """The size of each column, encoded but not compressed. `leaves` names the column that each stored one is in."""
    sizes: Counter[str] = Counter()
    for group in map(metadata.row_group, range(metadata.num_row_groups)):
        for position, name in enumerate(leaves):
            sizes[name] += group.column(position).total_uncompressed_size
    return sizes


def _readable(path: DataFile) -> Path | BufferedReader:
    return path if isinstance(path, Path) else path.open("rb")


class TypedPart(Protocol):
    """A file whose columns have types of their own."""

    path: DataFile
    name: str
    rows: int
    fields: dict[str, pa.Field]

    def column(self, name: str, rows: int) -> pa.ChunkedArray:
        """The column's first `rows` values."""

    def pieces(self, name: str, rows: int) -> Iterator[pa.Array]:
        """All the column's values, about `rows` at a time."""

    def weights(self, columns: Collection[str] | None) -> Counter[str]:
        """An estimate of the memory that counting each column takes."""


class ParquetPart:
    def __init__(self, root: PurePath, path: DataFile) -> None:
        self.path = path
        self.name = path.relative_to(root).as_posix()
        self._guard = ChangeGuard(path, self.name)
        self._metadata = None
        try:
            with self._open() as file:
                self._schema = file.schema_arrow
                self.rows = file.metadata.num_rows
                self._metadata = file.metadata
                self._int96 = {column.path for column in file.schema if column.physical_type == "INT96"}
                self._leaves = [path[0] for path in file.reader.column_paths]
        except (pa.ArrowException, OSError) as error:
            raise WorkbenchError(f"{self.name} is not a readable Parquet file.", str(error)) from None
        self._sizes = _sizes(self._metadata, self._leaves)
        limits.check_columns(len(self._schema), self.name)
        self.fields = dict(zip(tell_apart(self._schema.names), self._schema, strict=True))

    def weights(self, columns: Collection[str] | None) -> Counter[str]:
        wanted = (name for name in self._sizes if columns is None or name in columns)
        return Counter({name: needed_for(self.rows, self._sizes[name]) for name in wanted})

    def _open(self, int96_unit: str = "us", coded: Sequence[str] = ()) -> pq.ParquetFile:
        return pq.ParquetFile(
            _readable(self.path),
            metadata=self._metadata,
            read_dictionary=list(coded),
            coerce_int96_timestamp_unit=int96_unit,
            pre_buffer=False,
        )

    def column(self, name: str, rows: int) -> pa.ChunkedArray:
        position = list(self.fields).index(name)
        data = self._read(position, rows, "us")
        if self._schema.names[position] in self._int96:
            data = self._checked_int96(data, position, rows)
        self._guard.check()
        return data

    def pieces(self, name: str, rows: int) -> Iterator[pa.Array]:
        position = list(self.fields).index(name)
        if self.rows <= rows or self._schema.names[position] in self._int96:  # INT96's unit depends on all values
            yield from self.column(name, self.rows).chunks
            return
        with self._open(coded=self._coded(position, self.rows)) as file:
            yield from self._batches(file, position, rows)
        self._guard.check()

    def _batches(self, file: pq.ParquetFile, position: int, rows: int) -> Iterator[pa.Array]:
        """Reads columns by position, because names may repeat or hold dots."""
        name = self._schema.names[position]
        leaves = [leaf for leaf, top in enumerate(self._leaves) if top == name]
        for batch in file.reader.iter_batches(rows, range(file.num_row_groups), leaves):
            yield batch.column(self._schema.names[:position].count(name))

    def _coded(self, position: int, rows: int) -> list[str]:
        """Text of few bytes a row is stored as codes, and is quickest left so."""
        field = self._schema.field(position)
        is_short = self._sizes.get(field.name, 0) < _CODED_BYTES * rows
        return [field.name] if field.type == pa.string() and is_short and "." not in field.name else []

    def _read(self, position: int, rows: int, int96_unit: str) -> pa.ChunkedArray:
        with self._open(int96_unit, self._coded(position, rows)) as file:
            if rows == self.rows:
                return file.reader.read_column(position)
            return pa.chunked_array([next(self._batches(file, position, rows))])

    def _checked_int96(self, microseconds: pa.ChunkedArray, position: int, rows: int) -> pa.ChunkedArray:
        """No Arrow unit spans both the range and the precision of INT96, and Arrow wraps round silently."""
        micro = microseconds.cast(pa.int64())
        if (pc.max(pc.abs(micro)).as_py() or 0) < 2**63 // 1000:
            return self._read(position, rows, "ns")
        seconds = self._read(position, rows, "s").cast(pa.int64())
        if pc.max(pc.abs(pc.subtract(pc.divide(micro, 10**6), seconds))).as_py() > 1:
            raise pa.ArrowInvalid("It holds INT96 timestamps too far from today to be read reliably.")
        return microseconds


def common_fields(files: Sequence[TypedPart]) -> dict[str, pa.Field]:
    """Files may differ in the width of a type, or have a column of nothing but NULL."""
    first = files[0]
    fields = dict(files[0].fields)
    for file in files[1:]:
        if different := [name for name in fields | file.fields if name not in fields or name not in file.fields]:
            raise other_structure(file.name, first.name, f"only one of them has {listing(different, most=3)}")
        for name, field in file.fields.items():
            known = fields[name].type
            alike = pa.null() in (known, field.type) or kind_of(known) is kind_of(field.type)
            try:
                schemas = [pa.schema([fields[name]]), pa.schema([field.with_name(fields[name].name)])]
                fields[name] = pa.unify_schemas(schemas, promote_options="permissive").field(0)
            except pa.ArrowException:
                alike = False
            if not alike:
                raise other_structure(file.name, first.name, f'its column "{name}" is {field.type}, not {known}')
    return fields


def _unified(parts: list[pa.ChunkedArray], common: pa.DataType) -> pa.ChunkedArray:
    common = parts[0].type if len({part.type for part in parts}) == 1 else common
    return joined([part.cast(common) for part in parts])


def _in_pieces(files: Sequence[TypedPart], name: str, common: pa.DataType, job: Job) -> Encoded:
    column = GrowingColumn(job.budget)
    is_mixed = len({file.fields[name].type for file in files}) > 1
    for file in files:
        for piece in file.pieces(name, _PIECE_ROWS):
            job.cancellation.check()
            column.add(pa.chunked_array([piece.cast(common) if is_mixed else piece]))
    return column.encoded()


def fetch_typed(
    root: PurePath, files: Sequence[TypedPart], wanted: Collection[str] | None, limit: int | None, job: Job
) -> Fetched:
    fields = common_fields(files)
    taken = dict[TypedPart, int]()
    rows = 0
    for file in files:
        count = file.rows if limit is None else min(file.rows, limit - rows)
        if count or not taken:
            taken[file] = count
            rows += count
    folders = {file: partition_values(root, file.path) for file in taken}
    texts = {}
    for name in dict.fromkeys(name for values in folders.values() for name in values if name not in fields):
        cells = [constant(folders[file].get(name), count) for file, count in taken.items()]
        texts[name] = GrowingColumn.of(joined(cells), job.budget)
    names = among([*fields, *texts], wanted)
    settings = column_settings(list(texts), Reading())
    partitions, _ = typed_table(texts, [name for name in names if name in texts], settings, Reading(), Habits("."), job)

    def load(name: str) -> Encoded:
        if name not in fields:
            return partitions.load(name)
        try:
            if limit is None and rows > _MOST_ROWS_AT_ONCE:
                return _in_pieces(files, name, fields[name].type, job)
            return encode(_unified([file.column(name, count) for file, count in taken.items()], fields[name].type))
        except (pa.ArrowException, OSError) as error:
            raise WorkbenchError(f'Column "{name}" cannot be read.', str(error)) from None

    stored = [describe(name, fields[name].type, fields[name].nullable) for name in names if name in fields]
    needs = sum((file.weights(names) for file in taken), Counter())
    return replace(partitions, rows=rows, columns=(*stored, *partitions.columns), load=load, needs=needs)
