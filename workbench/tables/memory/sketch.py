"""A byte of every cell's code, row by row, so that one pass over pairs of rows tests every dependent column."""

from collections.abc import Sequence

import numpy as np

from workbench.sources.base import blocks
from workbench.tables.memory.column import Ints

_BYTES_AT_ONCE = 2**18  # so many stay in the cache


class Sketch:
    """If it would take more than `room` bytes, the columns are compared one by one instead."""

    def __init__(self, codes: Sequence[Ints], room: int) -> None:
        self._codes = codes
        width = -(-len(codes) // 16) * 16  # NumPy copies rows of 16 or 32 bytes fastest
        self._rows = np.zeros((len(codes[0]) if len(codes[0]) * width <= room else 0, width), np.uint8)
        for block in blocks(len(self._rows), max(2**12, _BYTES_AT_ONCE // self._rows.shape[1])):
            for position, column in enumerate(codes):
                self._rows[block, position] = column[block]

    def disagreeing(self, left: Ints, right: Ints) -> Ints:
        """For each column, a lower bound on the pairs of rows that differ in it."""
        if not len(self._rows):
            return np.array([np.count_nonzero(codes.take(left) != codes.take(right)) for codes in self._codes])
        width = self._rows.shape[1]
        total = np.zeros(width, np.int64)
        step = max(255, _BYTES_AT_ONCE // width)
        for start in range(0, len(left), step):
            ours, theirs = (self._rows.take(side[start : start + step], axis=0) for side in (left, right))
            # Eight columns add up in one word, as long as no byte passes 255.
            words = (ours != theirs).view(np.uint64)
            total += np.add.reduceat(words, np.arange(0, len(words), 255)).view(np.uint8).sum(axis=0, dtype=np.int64)
        return total[: len(self._codes)]
