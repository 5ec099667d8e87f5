"""Rows grouped by a set of columns, for keys and dependencies. Groups of one row prove nothing, so they drop out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from workbench.model.results import Dissent, Repeat, Row
from workbench.sources.arrow import spell_values
from workbench.tables.engine import DissentingGroups, Repeats
from workbench.tables.memory.column import CodedColumn, Ints, contenders


def _run_starts(ordered: Ints) -> Ints:
    changes = np.ones(len(ordered), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=changes[1:])
    return np.flatnonzero(changes)


@dataclass(frozen=True)
class Groups:
    """`rows` lists the rows of each group in turn; `sizes` says how many each group has."""

    rows: Ints
    sizes: Ints

    @classmethod
    def everything(cls, rows: int) -> "Groups":
        return cls(np.arange(rows if rows > 1 else 0, dtype=np.int32), np.array([rows] if rows > 1 else [], np.int64))

    @property
    def surplus(self) -> int:
        return len(self.rows) - len(self.sizes)

    @cached_property
    def _ends(self) -> Ints:
        return np.cumsum(self.sizes)

    @property
    def starts(self) -> Ints:
        starts: Ints = self._ends - self.sizes
        return starts

    def _keys(self, codes: Ints, size: int) -> Ints:
        keys: Ints = np.repeat(np.arange(len(self.sizes), dtype=np.int64) * size, self.sizes)
        keys += codes
        return keys

    def split(self, column: CodedColumn) -> "Groups":
        if not len(self.rows):
            return self
        keys = self._keys(column.codes.take(self.rows), column.size)
        row_bits = len(column.codes).bit_length()
        if (len(self.sizes) * column.size).bit_length() + row_bits <= 63:
            # Sorting key and row as one number is several times faster than argsort.
            keys <<= row_bits
            keys |= self.rows
            keys.sort()
            rows = keys.astype(np.int32) & (2**row_bits - 1)
            keys >>= row_bits
        else:
            order = np.argsort(keys)
            keys = keys[order]
            rows = self.rows[order]
        same = np.zeros(len(keys) + 1, bool)  # as the row before
        np.equal(keys[1:], keys[:-1], out=same[1:-1])
        edges = np.flatnonzero(same[1:] != same[:-1])  # the first and the last row of each group, in turn
        return Groups(rows.compress(same[1:] | same[:-1]), edges[1::2] - edges[0::2] + 1)

    def pieces(self, rows: int) -> Iterator["Groups"]:
        """Whole groups, about `rows` rows at a time."""
        ends = self._ends
        cuts = np.unique(np.searchsorted(ends, np.arange(rows, len(self.rows) + rows, rows)).clip(max=len(ends) - 1))
        for first, last in pairwise([-1, *cuts.tolist()]):
            yield Groups(self.rows[ends[first] if first >= 0 else 0 : ends[last]], self.sizes[first + 1 : last + 1])

    def pairs(self) -> tuple[Ints, Ints]:
        """Disjoint pairs of rows from the same group. Each pair that differs in a dependent holds a violation."""
        paired = np.ones(len(self.rows), bool)
        paired[self.starts[self.sizes & 1 == 1]] = False
        rows = self.rows[paired]
        return rows[0::2], rows[1::2]

    def violating_rows(self, dependent: CodedColumn) -> int:
        return len(self.rows) - int(self._support(dependent).sum())

    def _support(self, dependent: CodedColumn) -> Ints:
        """Per group, the rows that hold its commonest dependent value."""
        keys = self._keys(dependent.codes.take(self.rows), dependent.size)
        keys.sort()
        starts = _run_starts(keys)
        support = np.zeros(len(self.sizes), np.int64)
        np.maximum.at(support, keys.take(starts) // dependent.size, np.diff(starts, append=len(keys)))
        return support

    def _largest(self, weights: Ints, columns: Sequence[CodedColumn], limit: int) -> tuple[Ints, list[Row]]:
        """The groups with the largest weights above 0, and their values."""
        positive = np.flatnonzero(weights)
        chosen = positive[np.concatenate(contenders(weights[positive], limit))]
        rows = self.rows[self.starts[chosen]]
        ranks = [column.ranks(column.codes[rows]) for column in reversed(columns)]
        order = np.lexsort([*ranks, -weights[chosen]])[:limit]
        values = [spell_values(column.take(column.codes[rows[order]])) for column in columns]
        return chosen[order], list(zip(*values, strict=True))

    def repeats(self, columns: Sequence[CodedColumn], limit: int) -> Repeats:
        chosen, values = self._largest(self.sizes, columns, limit)
        return Repeats(len(self.sizes), tuple(map(Repeat, values, self.sizes[chosen].tolist())))

    def dissents(self, determinant: Sequence[CodedColumn], dependent: CodedColumn, limit: int) -> DissentingGroups:
        support = self._support(dependent)
        violations = self.sizes - support
        chosen, values = self._largest(violations, determinant, limit)
        winners = []
        for start, size in zip(self.starts[chosen], self.sizes[chosen], strict=True):
            codes = np.sort(dependent.codes[self.rows[start : start + size]])
            starts = _run_starts(codes)
            lengths = np.diff(starts, append=size)
            tied = codes[starts[lengths == lengths.max()]]
            winners.append(tied[dependent.ranks(tied).argmin()] if len(tied) > 1 else tied[0])
        commonest = spell_values(dependent.take(np.array(winners, np.int32)))
        listed = map(Dissent, values, support[chosen].tolist(), violations[chosen].tolist(), commonest)
        return DissentingGroups(int(np.count_nonzero(violations)), tuple(listed))
