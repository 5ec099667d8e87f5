"""A byte of every cell's code, row by row, so that one pass over pairs of rows tests every dependent column."""

from collections.abc import Sequence

import numpy as np

from workbench.tables.memory.column import Ints

_BYTES_AT_ONCE = 2**18  # which stay in the cache


class Sketch:
    def __init__(self, codes: Sequence[Ints]) -> None:
        self._columns = len(codes)
        # NumPy copies rows of 16 or 32 bytes fastest.
        self._rows = np.zeros((len(codes[0]), -(-len(codes) // 16) * 16), np.uint8)
        for position, column in enumerate(codes):
            self._rows[:, position] = column

    def disagreeing(self, left: Ints, right: Ints) -> Ints:
        """For each column, a lower bound on the pairs of rows that differ in it."""
        width = self._rows.shape[1]
        total = np.zeros(width, np.int64)
        step = max(255, _BYTES_AT_ONCE // width)
        for start in range(0, len(left), step):
            ours, theirs = (self._rows.take(side[start : start + step], axis=0) for side in (left, right))
            # Eight columns add up in one word, as long as no byte passes 255.
            words = (ours != theirs).view(np.uint64)
            total += np.add.reduceat(words, np.arange(0, len(words), 255)).view(np.uint8).sum(axis=0, dtype=np.int64)
        return total[: self._columns]
