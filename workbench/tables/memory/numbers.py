"""Sorted numbers with exact sums. Dates and times are numbers of nanoseconds."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pyarrow as pa

from workbench.sources.arrow import entries_of, to_numpy
from workbench.sources.base import blocks
from workbench.tables.engine import Moments
from workbench.tables.memory.column import Ints


class SortedNumbers:
    """The finite values of a column, each being its entry times `unit`.

    Sorting numbers is several times faster than ordering them, so only those that repeat keep their counts.
    """

    def __init__(self, values: pa.Array, counts: Ints) -> None:
        if values.null_count:
            counts = counts[to_numpy(values.is_valid())]
            values = values.drop_null()
        entries, self._unit = entries_of(values)
        self._floats = entries.dtype == np.float64
        self._nans = self._infinities = 0
        if self._floats and not (finite := np.isfinite(entries)).all():
            self._nans = int(counts[np.isnan(entries)].sum())
            self._infinities = int(counts[np.isinf(entries)].sum())
            entries, counts = entries[finite], counts[finite]
        self._entries = np.sort(entries)
        (repeated,) = np.nonzero(counts > 1)
        repeated = repeated[np.argsort(entries[repeated])]
        self._repeated = entries[repeated]
        self._repeats_below = np.concatenate([[0], np.cumsum(counts[repeated] - 1)])
        self._rows = len(entries) + int(self._repeats_below[-1])

    def moments(self, with_sums: bool) -> Moments:
        total, squares = self._sums() if with_sums else (Fraction(), Fraction())
        return Moments(self._rows, self._nans, self._infinities, total * self._unit, squares * self._unit**2)

    def _sums(self) -> tuple[Fraction, Fraction]:
        """Adds up every entry once, and then the further copies of those that repeat."""
        sums = _float_sums if self._floats else _integer_sums
        total = squares = Fraction()
        once = np.broadcast_to(np.int64(1), len(self._entries))
        for entries, counts in ((self._entries, once), (self._repeated, np.diff(self._repeats_below))):
            for block in blocks(len(entries), 2**16):
                part, part_squares = sums(entries[block], counts[block])
                total += part
                squares += part_squares
        return total, squares

    def _rows_below(self, entries: Ints) -> Ints:
        return np.asarray(
            self._entries.searchsorted(entries) + self._repeats_below[self._repeated.searchsorted(entries)]
        )

    def at_ranks(self, ranks: Sequence[int]) -> list[Fraction]:
        """A binary search for all the ranks at once."""
        wanted = np.array(ranks, np.int64)
        places = np.zeros(len(wanted), np.int64)
        for bit in reversed(range(len(self._entries).bit_length())):
            tried = np.minimum(places + 2**bit, len(self._entries) - 1)
            places = np.where(self._rows_below(self._entries[tried]) <= wanted, tried, places)
        return [Fraction(entry) * self._unit for entry in self._entries[places].tolist()]

    def count_below(self, edges: Sequence[Fraction]) -> list[int]:
        first, last = self._entries[[0, -1]].tolist()
        counts = []
        for edge in edges:
            bound = float(edge) if self._floats else math.ceil(edge / self._unit)
            inside = np.array(min(max(bound, first), last), self._entries.dtype)
            counts.append(self._rows if bound > last else int(self._rows_below(inside)))
        return counts


def _integer_sums(entries: Ints, counts: Ints) -> tuple[Fraction, Fraction]:
    """Splits the entries into limbs so short that no sum of products overflows 64 bits."""
    if not len(entries):
        return Fraction(), Fraction()
    if entries.dtype == object:
        pairs = list(zip(entries, counts.tolist(), strict=True))
        return Fraction(sum(e * c for e, c in pairs)), Fraction(sum(e * e * c for e, c in pairs))
    rows = int(counts.sum())
    base = int(entries.min())
    rest = (entries - entries.min()).view(np.uint64)
    bits = (63 - rows.bit_length()) // 2
    limbs = {
        shift: ((rest >> shift) & (2**bits - 1)).view(np.int64)
        for shift in range(0, int(rest.max()).bit_length(), bits)
    }
    total = squares = 0
    for shift, limb in limbs.items():
        weighted = limb * counts
        total += int(weighted.sum()) << shift
        squares += sum(int(weighted @ other) << (shift + other_shift) for other_shift, other in limbs.items())
    return Fraction(total + base * rows), Fraction(squares + 2 * base * total + base * base * rows)


def _float_sums(entries: Ints, counts: Ints) -> tuple[Fraction, Fraction]:
    """A float is an integer times a power of two, and sorted floats of one power lie together."""
    fractions, exponents = np.frexp(entries)
    mantissas = np.ldexp(fractions, 53).astype(np.int64)
    bounds = np.flatnonzero(np.diff(exponents, prepend=-9999, append=9999)).tolist()
    total = squares = Fraction()
    for start, end in pairwise(bounds):
        unit = Fraction(2) ** (int(exponents[start]) - 53)
        part, part_squares = _integer_sums(mantissas[start:end], counts[start:end])
        total += part * unit
        squares += part_squares * unit * unit
    return total, squares
