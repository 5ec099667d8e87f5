"""Comparing one part of the left table with the same part of the right. Rows with equal keys are in the same part."""

import math
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from functools import partial
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.changes.reconciling.forms import Cells, Form, Pairing
from workbench.changes.reconciling.outcome import MOST_LINES, Lines, Outcome, Total
from workbench.changes.reconciling.rows import cells_of, places_in
from workbench.model.control import Cancellation
from workbench.model.report import Column
from workbench.model.selection import FILE_COLUMN, LINE_COLUMN
from workbench.model.values import shorten
from workbench.sources.arrow import TEXT, encode, to_numpy
from workbench.sources.threads import THREADS
from workbench.tables.open_table import RowIds

_TITLES = {FILE_COLUMN: "File", LINE_COLUMN: "Line"}
_LEAST_LINES = 1_000  # of changed cells in each column, however many the other columns have


class _Rows(NamedTuple):
    """Some positions in the left table, and some in the right."""

    left: RowIds
    right: RowIds


def canonical_pair(pairing: Pairing, left: pa.Table, right: pa.Table) -> tuple[pa.Array, pa.Array]:
    return pairing.canonical(cells_of(left, pairing.left)), pairing.canonical(cells_of(right, pairing.right))


def joint_codes(columns: Sequence[tuple[pa.Array, pa.Array]]) -> tuple[RowIds, RowIds, int]:
    """A number for each left and each right row, which is equal where all their texts are; and one past the largest."""
    codes = np.zeros(sum(map(len, columns[0])), np.int64)
    size = 1
    for pair in columns:
        encoded = encode(pa.chunked_array(pair, TEXT))
        codes = codes * (len(encoded.values) + 1) + encoded.codes
        size *= len(encoded.values) + 1
        if size > 2 * len(codes) + 2:
            distinct, codes = np.unique(codes, return_inverse=True)
            size = len(distinct)
    return codes[: len(columns[0][0])], codes[len(columns[0][0]) :], size


def _surplus(codes: RowIds, other_counts: RowIds) -> RowIds:
    """Of each set of equal rows, those beyond the number that the other side has."""
    order = np.argsort(codes, kind="stable")
    in_order = codes[order]
    ranks = np.arange(len(codes)) - np.searchsorted(in_order, in_order)
    return np.sort(order[ranks >= other_counts[in_order]])


def _shown(cells: Cells, rows: RowIds) -> pa.Array:
    texts = cells.take(rows).texts()
    is_long = (pc.max(pc.binary_length(texts)).as_py() or 0) > 4_000
    return pa.array([text and shorten(text) for text in texts.to_pylist()], TEXT) if is_long else texts


def _numbers_in(pairing: Pairing, cells: Cells) -> pa.Array:
    """Cells that are all NULL may be of any type, so they give an empty array of integers."""
    return pairing.numbers(cells) if len(cells.values) > cells.values.null_count else pa.array([], pa.int64())


def _exact_sum(numbers: pa.Array) -> Fraction:
    if pa.types.is_floating(numbers.type):
        values = to_numpy(numbers.drop_null())
        finite = values[np.isfinite(values)]
        return Fraction(math.fsum(finite / 2**32)) * 2**32  # scaled down, the sum cannot overflow
    is_wide = pa.types.is_decimal(numbers.type) and numbers.type.precision > 28
    scale = numbers.type.scale if pa.types.is_decimal(numbers.type) else 0
    return Fraction(
        pc.sum(numbers.cast(pa.decimal256(76, scale) if is_wide else pa.decimal128(38, scale))).as_py() or 0
    )


class Matching:
    """Compares the parts one after another, and adds what it finds to the outcome."""

    def __init__(
        self, pairings: Sequence[Pairing], key: Sequence[Pairing], outcome: Outcome, cancellation: Cancellation
    ) -> None:
        self._pairings = pairings
        self._key = key
        self._outcome = outcome
        self._cancellation = cancellation

    def compare(self, left: pa.Table, right: pa.Table) -> None:
        self._outcome.left_rows += len(left)
        self._outcome.right_rows += len(right)
        if self._key:
            matched, lone, repeated = self._by_key(left, right)
        else:
            matched = lone = _Rows(np.arange(0), np.arange(0))
            repeated = _Rows(np.arange(len(left)), np.arange(len(right)))
        with ThreadPoolExecutor(THREADS) as pool:
            differing = list(pool.map(partial(self._in_column, left, right, matched), self._pairings))
        if self._key:
            self._note_changes(left, right, matched, differing)
        surplus = self._as_bags(left, right, repeated)
        for side, (table, lines) in enumerate(((left, self._outcome.only_left), (right, self._outcome.only_right))):
            columns = [pairing.column(side) for pairing in self._pairings]
            rows = np.union1d(surplus[side], lone[side]) if self._key else surplus[side]
            _note_rows(table, columns, rows, lines)

    def _codes(
        self, pairings: Sequence[Pairing], left: pa.Table, right: pa.Table
    ) -> tuple[RowIds, RowIds, RowIds, RowIds]:
        """Each side's codes, and then how many rows of each side have each code."""
        columns = []
        for pairing in pairings:
            self._cancellation.check()
            columns.append(canonical_pair(pairing, left, right))
        one, other, size = joint_codes(columns)
        return one, other, np.bincount(one, minlength=size), np.bincount(other, minlength=size)

    def _by_key(self, left: pa.Table, right: pa.Table) -> tuple[_Rows, _Rows, _Rows]:
        """Each side's rows that have one partner, that have none, and whose key is on both sides and repeats."""
        one, other, left_counts, right_counts = self._codes(self._key, left, right)
        is_shared = (left_counts > 0) & (right_counts > 0)
        repeats = (left_counts > 1) | (right_counts > 1)
        partners = np.zeros(len(repeats), np.int64)
        partners[other] = np.arange(len(other))
        matched = np.flatnonzero((is_shared & ~repeats)[one])
        lines = self._outcome.repeated_keys
        lines.headings = (*(pairing.left.name for pairing in self._key), "Rows on the left", "Rows on the right")
        lines.count += int(repeats.sum())
        sides = (left, one, repeats & (left_counts > 0)), (right, other, repeats & (left_counts == 0))
        for side, (rows, codes, wanted) in enumerate(sides):
            having = np.flatnonzero(wanted[codes])
            firsts = np.sort(having[np.unique(codes[having], return_index=True)[1]])[: MOST_LINES - lines.kept]
            if len(firsts):
                keys = [_shown(cells_of(rows, pairing.column(side)), firsts) for pairing in self._key]
                lines.add([*keys, *(pa.array(counts[codes[firsts]]) for counts in (left_counts, right_counts))])
        return (
            _Rows(matched, partners[one[matched]]),
            _Rows(np.flatnonzero(~is_shared[one]), np.flatnonzero(~is_shared[other])),
            _Rows(np.flatnonzero((is_shared & repeats)[one]), np.flatnonzero((is_shared & repeats)[other])),
        )

    def _as_bags(self, left: pa.Table, right: pa.Table, rows: _Rows) -> _Rows:
        """Of these rows of each side, those that the other side lacks."""
        if not all(map(len, rows)):
            return rows
        some = [
            table if len(at) == len(table) else table.take(at) for table, at in zip((left, right), rows, strict=True)
        ]
        one, other, left_counts, right_counts = self._codes(self._pairings, *some)
        return _Rows(rows.left[_surplus(one, right_counts)], rows.right[_surplus(other, left_counts)])

    def _in_column(self, left: pa.Table, right: pa.Table, matched: _Rows, pairing: Pairing) -> RowIds:
        """The positions among the matched rows at which its cells differ. It also adds to the column's totals."""
        self._cancellation.check()
        one, other = cells_of(left, pairing.left), cells_of(right, pairing.right)
        if pairing.form is Form.NUMBER and not pairing.has_two_scales:
            total = self._outcome.totals.setdefault(pairing.left.name, Total())
            numbers = [_numbers_in(pairing, cells) for cells in (one, other)]
            total.left += _exact_sum(numbers[0])
            total.right += _exact_sum(numbers[1])
            total.is_of_floats |= any(pa.types.is_floating(side.type) for side in numbers)
        if not len(matched.left) or pairing in self._key:
            return np.zeros(0, np.int64)
        return np.flatnonzero(pairing.differing(one.take(matched.left), other.take(matched.right)))

    def _note_changes(self, left: pa.Table, right: pa.Table, matched: _Rows, differing: Sequence[RowIds]) -> None:
        outcome = self._outcome
        lines = outcome.changed_cells
        lines.headings = (*(part.left.name for part in self._key), "Column", "Left", "Right")
        outcome.changed += len(np.unique(np.concatenate(differing)))
        for pairing, at in zip(self._pairings, differing, strict=True):
            name = pairing.left.name
            room = max(0, MOST_LINES - lines.kept, _LEAST_LINES - outcome.changed_by_column[name])
            outcome.changed_by_column[name] += len(at)
            lines.count += len(at)
            if len(at := at[:room]):
                left_rows, right_rows = matched.left[at], matched.right[at]
                keys = [_shown(cells_of(left, part.left), left_rows) for part in self._key]
                values = (
                    _shown(cells_of(left, pairing.left), left_rows),
                    _shown(cells_of(right, pairing.right), right_rows),
                )
                lines.add([*keys, pa.repeat(name, len(at)), *values])


def _note_rows(table: pa.Table, columns: Sequence[Column], rows: RowIds, lines: Lines) -> None:
    lines.count += len(rows)
    if len(rows := rows[: MOST_LINES - lines.kept]):
        some = table.take(rows)
        places = places_in(some)
        lines.headings = (*(_TITLES[name] for name in places), *(column.name for column in columns))
        cells = [_shown(cells_of(some, column), np.arange(len(rows))) for column in columns]
        lines.add([*(some[name].combine_chunks() for name in places), *cells])
