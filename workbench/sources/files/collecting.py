"""A text table's batches, gathered into columns. Other threads encode what has been read while the reading goes on."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing

import pyarrow as pa

from workbench.sources.arrow import joined
from workbench.sources.budget import Budget, TooLarge
from workbench.sources.files.records import Batch, constant
from workbench.sources.files.text_table import TextTable
from workbench.sources.growing import GrowingColumn
from workbench.sources.threads import THREADS

_PIECE_ROWS = 2**17
_PIECE_BYTES = 32 * 2**20


def collected(
    table: TextTable, limit: int | None, budget: Budget, strict: bool
) -> tuple[dict[str, GrowingColumn], int, bool]:
    """The columns, their rows, and whether those are all. With a limit, it stops after the batch that passes it."""
    columns: dict[str, GrowingColumn] = {}
    adding: list[Future[None]] = []
    rows = 0

    def finish_adding() -> None:
        for future in adding:
            future.result()
        if strict and any(column.needs > budget.memory for column in columns.values()):
            raise TooLarge

    with closing(table.batches()) as batches, ThreadPoolExecutor(THREADS) as pool:
        for piece, is_last in _pieces(batches, limit, min(_PIECE_BYTES, budget.memory // 16)):
            finish_adding()
            for name in (name for batch in piece for name in batch.columns if name not in columns):
                columns[name] = GrowingColumn(budget)
                if rows:
                    columns[name].add(constant(None, rows))
            adding = [pool.submit(column.add, _cells(piece, name), is_last) for name, column in columns.items()]
            rows += sum(len(batch.lines) for batch in piece)
        finish_adding()
    return columns, rows, limit is None or rows <= limit


def _pieces(batches: Iterable[Batch], limit: int | None, most_bytes: int) -> Iterator[tuple[list[Batch], bool]]:
    """Batches that are worth encoding together, and whether they are the last."""
    piece: list[Batch] = []
    rows = size = all_rows = 0
    for batch in batches:
        if piece and (rows >= _PIECE_ROWS or size >= most_bytes):
            yield piece, False
            piece = []
            rows = size = 0
        piece.append(batch)
        rows += len(batch.lines)
        size += sum(column.get_total_buffer_size() for column in batch.columns.values())
        all_rows += len(batch.lines)
        if limit is not None and all_rows > limit:
            break
    yield piece, True


def _cells(piece: list[Batch], name: str) -> pa.ChunkedArray:
    parts = [batch.columns[name] if name in batch.columns else constant(None, len(batch.lines)) for batch in piece]
    return joined(parts)
