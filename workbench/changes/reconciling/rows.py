"""The rows of one side, as plain arrays, and their division into parts that each fit in memory."""

from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pyarrow as pa

from workbench.changes.reconciling.forms import Cells
from workbench.conditions.measuring import Scale
from workbench.model.report import Column
from workbench.model.selection import FILE_COLUMN, LINE_COLUMN
from workbench.sources.arrow import TEXT

_WRITTEN = "\0written "


@dataclass(frozen=True)
class Side:
    """Each batch has a field for every column, and one more for its spelling if that is not its value."""

    columns: tuple[Column, ...]
    rows: int
    batches: Generator[pa.Table, None, None]
    declared_key: tuple[str, ...] = ()
    gaps: list[str] = field(default_factory=list)
    # For a column of text that meets numbers or dates: the same, with the decimal mark or date order of its cells.
    settled: Callable[[Column, Scale], Column] = lambda column, scale: column
    reading: str = ""  # what became of a file's records, if some were neither header nor data


def batch_of(values: Mapping[str, pa.Array], written: Mapping[str, pa.Array]) -> pa.Table:
    return pa.table({**values, **{_WRITTEN + name: texts for name, texts in written.items()}})


def _whole(chunks: pa.ChunkedArray) -> pa.Array:
    wide = chunks.cast(TEXT) if chunks.type == pa.string() else chunks  # large strings may pass 2 GB
    return wide.chunk(0) if wide.num_chunks == 1 else wide.combine_chunks()


def cells_of(rows: pa.Table, column: Column) -> Cells:
    if column.name not in rows.column_names:  # a part without rows
        return Cells(column, pa.array([], TEXT))
    written = _WRITTEN + column.name
    return Cells(column, _whole(rows[column.name]), _whole(rows[written]) if written in rows.column_names else None)


def places_in(rows: pa.Table) -> list[str]:
    """The fields that say where a row is in its file."""
    return [name for name in (FILE_COLUMN, LINE_COLUMN) if name in rows.column_names]


def joined(batches: Sequence[pa.Table]) -> pa.Table:
    """A database sends whole numbers as decimals in just those batches where one of them passes 64 bits."""
    return pa.concat_tables(batches, promote_options="permissive") if batches else pa.table({})


class Parts:
    """With more than one part, the rows wait in files."""

    def __init__(self, count: int, stem: Path) -> None:
        self._paths = [stem.with_suffix(f".{at}") for at in range(count)]
        self._kept: list[pa.Table] = []

    def add(self, batch: pa.Table, hashes: np.typing.NDArray[np.uint64] | None) -> None:
        if hashes is None:
            self._kept.append(batch)
            return
        parts = ((hashes >> 32) % len(self._paths)).astype(np.uint32)
        in_order = batch.take(np.argsort(parts, kind="stable"))
        ends = np.cumsum(np.bincount(parts, minlength=len(self._paths))).tolist()
        options = pa.ipc.IpcWriteOptions(compression="lz4", use_threads=False)
        for path, start, end in zip(self._paths, [0, *ends], ends, strict=False):
            if end > start:
                with (
                    pa.OSFile(str(path), "ab") as file,
                    pa.ipc.new_stream(file, batch.schema, options=options) as writer,
                ):
                    writer.write_table(in_order[start:end])

    def take(self, at: int) -> pa.Table:
        """Gives a part's rows and lets go of them, so each part can be taken only once."""
        batches, self._kept = self._kept, []
        if self._paths[at].exists():
            with pa.OSFile(str(self._paths[at])) as file:
                while file.tell() < file.size():
                    batches.append(pa.ipc.open_stream(file).read_all())
            self._paths[at].unlink()
        return joined(batches)
