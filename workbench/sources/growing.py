"""A column that arrives in pieces. Where values repeat, each piece is encoded at once, and its cells are let go."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.compute as pc

from workbench.sources.arrow import TEXT, countable, encode, joined, to_numpy
from workbench.sources.base import Encoded
from workbench.sources.budget import Budget, needed_for

_ROWS_FOR_A_VALUE = 4  # with fewer, encoding a piece saves too little
_MOST_TO_JUDGE = 16_384
_LONG_PIECE = 1_500_000


@dataclass(frozen=True)
class _Piece:
    values: pa.ChunkedArray
    codes: npt.NDArray[Any] | None = None  # without them, the values are the cells themselves
    counts: npt.NDArray[np.int64] | int = 1

    @property
    def has_many_repeats(self) -> bool:
        return self.codes is not None and 0 < _ROWS_FOR_A_VALUE * len(self.values) <= len(self.codes)


def _repeats_enough(cells: pa.ChunkedArray) -> bool:
    """Whether values repeat enough for encoding to pay, by Chao's estimate from the first cells.

    The answer affects only when a piece is encoded, and never a count.
    """
    first = cells[: min(_MOST_TO_JUDGE, len(cells) // 16)].drop_null()
    counts = to_numpy(pc.value_counts(first).field("counts"))
    once, twice = (np.count_nonzero(counts == times) for times in (1, 2))
    return bool(_ROWS_FOR_A_VALUE * (len(counts) + once * (once - 1) / (2 * twice + 2)) <= len(cells))


class GrowingColumn:
    def __init__(self, budget: Budget) -> None:
        self.rows = 0
        self._budget = budget
        self._pieces: list[_Piece] = []
        self._waiting: list[pa.ChunkedArray] = []  # their values repeat only over a longer stretch, if at all

    @classmethod
    def of(cls, cells: pa.ChunkedArray, budget: Budget) -> "GrowingColumn":
        column = cls(budget)
        column.add(cells, is_last=True)
        return column

    @property
    def needs(self) -> int:
        """The memory that encoding and counting the column takes."""
        held = [*(piece.values for piece in self._pieces), *self._waiting]
        return needed_for(self.rows, sum(values.nbytes for values in held))

    def add(self, cells: pa.ChunkedArray, is_last: bool = False) -> None:
        is_whole = is_last and not self.rows
        self.rows += len(cells)
        is_coded = pa.types.is_dictionary(cells.type)
        cells = cells if is_coded else countable(cells)
        is_like_the_last = not self._waiting and any(piece.has_many_repeats for piece in self._pieces[-1:])
        if is_coded or is_like_the_last or (not is_whole and _repeats_enough(cells)):
            self._end_the_wait()
            self._pieces.append(self._encoded(cells))
            return
        self._waiting.append(self._budget.keep_chunks(cells))
        waiting = joined(self._waiting)
        if not is_last and (len(waiting) >= _LONG_PIECE or waiting.nbytes > self._budget.memory // 8):
            if _repeats_enough(waiting):
                self._pieces.append(self._encoded(waiting))
                self._waiting = []
            self._end_the_wait()

    def _end_the_wait(self) -> None:
        self._pieces += map(_Piece, self._waiting)
        self._waiting = []

    def _encoded(self, cells: pa.ChunkedArray) -> _Piece:
        encoded = encode(cells)
        codes = encoded.codes.astype(np.min_scalar_type(len(encoded.values)))
        values = self._budget.keep_chunks(pa.chunked_array([encoded.values]))
        return _Piece(values, self._budget.keep_numbers(codes), self._budget.keep_numbers(encoded.counts))

    def encoded(self) -> Encoded:
        """Merges the pieces into one encoded column. It lets go of them, so it can be called only once."""
        self._end_the_wait()
        pieces = self._pieces
        self._pieces = []
        parts = [piece.values for piece in pieces]
        if len({part.type for part in parts}) > 1:
            parts = [part.cast(TEXT) for part in parts]  # as encoding widens the offsets of texts
        merged = encode(joined(parts), self._budget)
        if all(piece.codes is None for piece in pieces):
            return merged
        codes = np.empty(self.rows, np.int32)
        counts = np.zeros(len(merged.values) + 1, np.int64)
        row = start = 0
        for piece in pieces:
            new_codes = merged.codes[start : start + len(piece.values)]
            start += len(piece.values)
            np.add.at(counts, new_codes.astype(np.intp), piece.counts)
            if piece.codes is not None:
                new_codes = np.append(new_codes, np.int32(len(merged.values))).take(piece.codes)
            codes[row : row + len(new_codes)] = new_codes
            row += len(new_codes)
        return Encoded(codes, merged.values, counts[:-1])
