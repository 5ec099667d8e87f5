"""Sorted numbers with exact sums. Dates and times are numbers of nanoseconds."""

import math
from collections.abc import Sequence
from fractions import Fraction

import numpy as np
import pyarrow as pa

from workbench.sources.arrow import entries_of, to_numpy
from workbench.tables.engine import Moments
from workbench.tables.memory.column import Ints


class SortedNumbers:
    """The finite values of a column, each being its entry times `unit`."""

    def __init__(self, values: pa.Array, counts: Ints) -> None:
        if values.null_count:
            values, counts = values.drop_null(), counts[to_numpy(values.is_valid())]
        entries, self._unit = entries_of(values)
        self._floats = entries.dtype == np.float64
        self._nans = self._infinities = 0
        if self._floats:
            self._nans = int(counts[np.isnan(entries)].sum())
            self._infinities = int(counts[np.isinf(entries)].sum())
            entries, counts = entries[np.isfinite(entries)], counts[np.isfinite(entries)]
        order = np.argsort(entries)
        self._entries = entries[order]
        self._counts = counts[order]
        self._below = np.concatenate([[0], np.cumsum(self._counts)])

    def moments(self, with_sums: bool) -> Moments:
        sums = _float_sums if self._floats else _integer_sums
        total, squares = sums(self._entries, self._counts) if with_sums else (Fraction(), Fraction())
        unit = self._unit
        return Moments(int(self._below[-1]), self._nans, self._infinities, total * unit, squares * unit * unit)

    def at_ranks(self, ranks: Sequence[int]) -> list[Fraction]:
        entries = self._entries[np.searchsorted(self._below, ranks, side="right") - 1]
        return [Fraction(entry) * self._unit for entry in entries.tolist()]

    def count_below(self, edges: Sequence[Fraction]) -> list[int]:
        first, last = self._entries[[0, -1]].tolist()
        counts = []
        for edge in edges:
            bound = float(edge) if self._floats else math.ceil(edge / self._unit)
            inside = np.array(min(max(bound, first), last), self._entries.dtype)
            counts.append(int(self._below[-1 if bound > last else np.searchsorted(self._entries, inside)]))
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
    for start, end in zip(bounds, bounds[1:] if len(entries) else [], strict=False):
        unit = Fraction(2) ** (int(exponents[start]) - 53)
        part, part_squares = _integer_sums(mantissas[start:end], counts[start:end])
        total = total + part * unit
        squares = squares + part_squares * unit * unit
    return total, squares
