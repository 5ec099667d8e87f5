"""The rows of typed files as plain Arrow batches, for work that has no use for their distinct values."""

from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import pyarrow as pa

from workbench.model.control import WorkbenchError
from workbench.model.report import Column
from workbench.sources.arrow import countable, describe
from workbench.sources.files.parquet import TypedPart, common_fields
from workbench.sources.threads import THREADS


@dataclass(frozen=True)
class TypedRows:
    columns: tuple[Column, ...]
    rows: int
    batches: Generator[pa.Table, None, None]


def typed_rows(files: Sequence[TypedPart], cells: int) -> TypedRows:
    """Reads the files in batches of about `cells` cells each."""
    fields = common_fields(files)
    size = max(1, cells // max(1, len(fields)))

    def evenly(name: str) -> Iterator[pa.ChunkedArray]:
        """A column's own pieces need not end where another's do."""
        common = fields[name].type
        waiting = pa.chunked_array([], common)
        try:
            for piece in (piece for file in files if file.rows for piece in file.pieces(name, size)):
                left_over = waiting.chunks if len(waiting) else []
                waiting = pa.chunked_array([*left_over, piece.cast(common)])
                while len(waiting) >= size:
                    yield countable(waiting[:size])
                    waiting = waiting[size:]
        except (pa.ArrowException, OSError) as error:
            raise WorkbenchError(f'Column "{name}" cannot be read.', str(error)) from None
        if len(waiting):
            yield countable(waiting)

    def batches() -> Generator[pa.Table, None, None]:
        readers = list(map(evenly, fields))
        with ThreadPoolExecutor(THREADS) as pool:
            while (columns := list(pool.map(lambda reader: next(reader, None), readers))) and columns[0] is not None:
                yield pa.table(columns, list(fields))

    columns = tuple(describe(name, field.type, field.nullable) for name, field in fields.items())
    return TypedRows(columns, sum(file.rows for file in files), batches())
