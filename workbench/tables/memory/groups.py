"""Rows grouped by a set of columns, for keys and dependencies. Groups of one row prove nothing, so they drop out."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import pairwise

import numpy as np

from workbench.model.results import Dissent, Repeat, Row
from workbench.sources.arrow import spell_values
from workbench.sources.base import blocks
from workbench.tables.engine import DissentingGroups, Repeats
from workbench.tables.memory.column import CodedColumn, Ints, contenders

_ROWS_FOR_A_PART = 8
_MOST_TO_SORT = 2**22
_PIECE_ROWS = 2**17  # so many rows can be sorted within the cache
_LEAST_CELLS = 2**12  # this and the next bound the size of a table of counts
_MOST_CELLS = 2**19


def rows_where(codes: Ints, test: Callable[[Ints], Ints]) -> Ints:
    found = [np.flatnonzero(test(codes[block])).astype(np.int32) + block.start for block in blocks(len(codes))]
    return np.concatenate([np.zeros(0, np.int32), *found])


def rows_with(flags: Ints, codes: Ints) -> Ints:
    """The rows whose code is flagged."""
    return rows_where(codes, flags.take)


def has_small_table(determinant: CodedColumn, dependent: CodedColumn) -> bool:
    return determinant.size * dependent.size <= min(max(2 * len(determinant.codes), _LEAST_CELLS), _MOST_CELLS)


def violating_rows(determinant: CodedColumn, dependent: CodedColumn, most: int) -> int:
    """Counts the rows that differ from their group's commonest dependent value, without sorting every row."""
    groups = determinant.codes
    codes = dependent.codes
    if has_small_table(determinant, dependent):
        table = np.zeros(determinant.size * dependent.size, np.int64)
        for block in blocks(len(codes), max(2**16, len(table))):
            table += np.bincount(groups[block] * dependent.size + codes[block], minlength=len(table))
        return len(codes) - int(table.reshape(determinant.size, -1).max(axis=1).sum())
    return mixed_groups(determinant, dependent).violating_rows(dependent, most)


def mixed_groups(determinant: CodedColumn, dependent: CodedColumn) -> "Groups":
    """The determinant's groups that have more than one value of the dependent."""
    is_mixed = mixed(determinant.codes, determinant.size, dependent.codes)[1]
    return Groups.by(determinant, rows_with(is_mixed, determinant.codes) if is_mixed.any() else np.zeros(0, np.int32))


def mixed(groups: Ints, size: int, codes: Ints, absent: int = 0) -> tuple[Ints, Ints]:
    """For each of the `size` groups, the code of one of its rows, and whether its other rows have other codes."""
    some = np.full(size, absent, np.int32)
    is_mixed = np.zeros(size, bool)
    for block in blocks(len(groups), 2**16):
        some[groups[block].astype(np.intp)] = codes[block]
    for block in blocks(len(groups), 2**16):
        block_groups = groups[block]
        is_mixed[block_groups[some.take(block_groups) != codes[block]]] = True
    return some, is_mixed


def _run_starts(ordered: Ints) -> Ints:
    changes = np.ones(len(ordered), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=changes[1:])
    return np.flatnonzero(changes)


def _keys(codes: Ints, sizes: Ints, size: int) -> Ints:
    """One number for each row's group and code. `sizes` are the groups', and `size` is the column's."""
    keys: Ints = np.repeat(np.arange(len(sizes), dtype=np.int64) * size, sizes)
    keys += codes
    return keys


def _longest_runs(codes: Ints, sizes: Ints, size: int) -> Ints:
    """For each group, the rows that have its commonest code."""
    keys = _keys(codes, sizes, size)
    if 0 < size * len(sizes) <= len(codes):
        table = np.bincount(keys, minlength=size * len(sizes)).reshape(-1, size)
        return np.asarray(table.max(axis=1) if size > 8 else reduce(np.maximum, table.T))  # max is slow on short rows
    keys = keys.astype(np.int32) if size * len(sizes) < 2**31 else keys  # 32 bits sort in half the time
    keys.sort()
    starts = _run_starts(keys)
    longest = np.zeros(len(sizes), np.int64)
    np.maximum.at(longest, keys.take(starts) // size, np.diff(starts, append=len(keys)))
    return longest


@dataclass(frozen=True)
class Groups:
    """`rows` lists the rows of each group in turn; `sizes` says how many each group has."""

    rows: Ints
    sizes: Ints

    @classmethod
    def everything(cls, rows: int) -> "Groups":
        return cls(np.arange(rows if rows > 1 else 0, dtype=np.int32), np.array([rows] if rows > 1 else [], np.int64))

    @classmethod
    def by(cls, column: CodedColumn, rows: Ints) -> "Groups":
        """Groups only these rows by the column."""
        if len(rows) < 2:
            return cls.everything(0)
        return cls(rows.astype(np.int32, copy=False), np.array([len(rows)], np.int64)).split(column)

    @classmethod
    def of(cls, column: CodedColumn) -> "Groups":
        if 2 * column.size > len(column.codes):
            return cls.by(column, rows_with(np.append(column.counts > 1, column.nulls > 1), column.codes))
        if len(column.codes) <= _MOST_TO_SORT:
            return cls.by(column, np.arange(len(column.codes), dtype=np.int32))
        return cls.joined(piece for _, piece in cls._whole_groups(column, _MOST_TO_SORT))

    @classmethod
    def joined(cls, pieces: Iterable["Groups"]) -> "Groups":
        every = list(pieces)
        return cls(np.concatenate([piece.rows for piece in every]), np.concatenate([piece.sizes for piece in every]))

    @classmethod
    def pieces_of(cls, column: CodedColumn, rows: int) -> Iterator[tuple[float, "Groups"]]:
        """Groups or parts of groups, with no row twice, and for each piece the share of the rows that is done.

        Where groups are large, the rows come in their order. Otherwise the groups do, since few would meet in a piece.
        """
        codes = column.codes
        if _ROWS_FOR_A_PART * column.size <= rows:
            for start in range(0, len(codes), rows):
                end = min(start + rows, len(codes))
                yield end / len(codes), cls.by(column, np.arange(start, end, dtype=np.int32))
        else:
            yield from cls._whole_groups(column, rows)

    @classmethod
    def _whole_groups(cls, column: CodedColumn, rows: int) -> Iterator[tuple[float, "Groups"]]:
        """Yields whole groups by ranges of codes. Each piece takes a pass over the column, so the pieces grow."""
        codes = column.codes
        ends = np.cumsum(column.counts, dtype=np.int32)
        first = done = 0
        while done < len(codes):
            last = int(np.searchsorted(ends, np.int32(min(done + rows, len(codes)))))  # past the end is NULL
            members = rows_where(codes, lambda block: (block >= first) & (block <= last))  # noqa: B023
            first = last + 1
            done += len(members)
            rows = min(2 * rows, _MOST_TO_SORT)
            yield done / len(codes), cls.by(column, members)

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

    def split(self, column: CodedColumn) -> "Groups":
        if not len(self.rows):
            return self
        if len(self.rows) > _PIECE_ROWS and len(pieces := list(self.pieces(_PIECE_ROWS))) > 1:
            return Groups.joined(piece.split(column) for piece in pieces)
        keys = _keys(column.codes.take(self.rows), self.sizes, column.size)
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

    def violating_rows(self, dependent: CodedColumn, most: int) -> int:
        """The count stops once it passes `most`."""
        violations = 0
        for piece in self.pieces(_PIECE_ROWS // 2):
            codes = dependent.codes.take(piece.rows)
            is_new = np.append(False, codes[1:] != codes[:-1])
            is_new[piece.starts] = False
            if is_new.any():
                violations += len(codes) - int(_longest_runs(codes, piece.sizes, dependent.size).sum())
            if violations > most:
                break
        return violations

    def _support(self, dependent: CodedColumn) -> Ints:
        """Per group, the rows that hold its commonest dependent value."""
        if len(self.rows) > _PIECE_ROWS and len(pieces := list(self.pieces(_PIECE_ROWS))) > 1:
            return np.concatenate([piece._support(dependent) for piece in pieces])
        return _longest_runs(dependent.codes.take(self.rows), self.sizes, dependent.size)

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
