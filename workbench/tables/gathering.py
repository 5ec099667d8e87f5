"""Rows that arrive in chunks, each with distinct values of its own, as one table in memory."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa

from workbench.conditions.values import Chunk, Flags
from workbench.model.amounts import size_text
from workbench.model.control import WorkbenchError
from workbench.model.report import Column
from workbench.sources.arrow import TEXT, to_numpy
from workbench.sources.base import Encoded, Fetched


def gathered(columns: tuple[Column, ...], chunks: Iterable[tuple[Chunk, Flags]], memory: int) -> Fetched:
    """Joins the flagged rows of the chunks into one table."""
    pieces: dict[str, list[Encoded]] = {column.name: [] for column in columns}
    rows = 0
    size = 0
    for chunk, flags in chunks:
        positions = np.flatnonzero(flags)
        rows += len(positions)
        for name, parts in pieces.items():
            parts.append(chunk.values[name].encoded.only(positions))
            size += parts[-1].codes.nbytes + parts[-1].values.nbytes
        if 2 * size > memory:  # joining the pieces takes as much again
            raise WorkbenchError(f"These rows do not fit in {size_text(memory)} of memory. Choose fewer.")
    return Fetched(rows, columns, lambda name: _joined(pieces.pop(name)))


def _concatenated(arrays: Sequence[pa.Array]) -> pa.Array:
    """A database's whole numbers come as decimals in just those chunks where one of them passes 64 bits."""
    widest = next((array.type for array in arrays if pa.types.is_decimal(array.type)), arrays[0].type)
    return pa.concat_arrays([array.cast(widest) for array in arrays])


def _joined(pieces: Sequence[Encoded]) -> Encoded:
    filled = [piece for piece in pieces if len(piece.values)]
    if not filled:
        nulls = np.zeros(sum(len(piece.codes) for piece in pieces), np.int32)
        return replace(pieces[0], codes=nulls) if pieces else Encoded.of(nulls, pa.array([], TEXT))
    values = _concatenated([piece.values for piece in filled])
    merged = to_numpy(values.dictionary_encode().indices)
    firsts = np.unique(merged, return_index=True)[1]
    codes = []
    start = 0
    for piece in pieces:
        recoded = np.append(merged[start : start + len(piece.values)], len(firsts))
        codes.append(recoded[piece.codes].astype(np.int32))
        start += len(piece.values)

    def merged_form(forms: list[pa.Array | None]) -> pa.Array | None:
        return None if forms[0] is None else _concatenated(forms).take(firsts)

    return replace(
        Encoded.of(np.concatenate(codes), values.take(firsts)),
        written=merged_form([piece.written for piece in filled]),
        parsed=merged_form([piece.parsed for piece in filled]),
    )
