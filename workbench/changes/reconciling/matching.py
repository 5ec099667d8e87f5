"""Comparing one part of the left table with the same part of the right. Rows with equal keys are in the same part."""

import math
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from functools import partial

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


def joint_codes(columns: Sequence[tuple[pa.Array, pa.Array]]) -> tuple[RowIds, RowIds, int]:
    """A number for each left and each right row, which is equal where all their texts are; and one past the largest."""
    codes, size = np.zeros(sum(map(len, columns[0])), np.int64), 1
    for pair in columns:
        own = encode(pa.chunked_array(pair, TEXT))
        codes, size = codes * (len(own.values) + 1) + own.codes, size * (len(own.values) + 1)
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


def _exact_sum(numbers: pa.Array) -> Fraction:
    if pa.types.is_floating(numbers.type):
        values = to_numpy(numbers.drop_null())
        finite = values[np.isfinite(values)]
        return Fraction(math.fsum(finite / 2**32)) * 2**32  # which cannot overflow
    is_wide = pa.types.is_decimal(numbers.type) and numbers.type.precision > 28
    scale = numbers.type.scale if pa.types.is_decimal(numbers.type) else 0
    return Fraction(
        pc.sum(numbers.cast(pa.decimal256(76, scale) if is_wide else pa.decimal128(38, scale))).as_py() or 0
    )


class Matching:
    """It adds what it finds to the outcome."""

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
        everything = np.arange(len(left)), np.arange(len(right))
        matched, lone, repeated = self._by_key(left, right) if self._key else ((), (), everything)
        with ThreadPoolExecutor(THREADS) as pool:
            differing = list(pool.map(partial(self._in_column, left, right, matched), self._pairings))
        if matched:
            self._note_changes(left, right, matched, differing)
        surplus = self._as_bags(left, right, *repeated)
        sides = (left, self._outcome.only_left), (right, self._outcome.only_right)
        for at, (rows, lines) in enumerate(sides):
            columns = [(own.left, own.right)[at] for own in self._pairings]
            _note_rows(rows, columns, np.union1d(surplus[at], lone[at]) if lone else surplus[at], lines)

    def _codes(
        self, pairings: Sequence[Pairing], left: pa.Table, right: pa.Table
    ) -> tuple[RowIds, RowIds, RowIds, RowIds]:
        """Each side's codes, and then how many rows of each side have each code."""
        columns = []
        for own in pairings:
            self._cancellation.check()
            columns.append((own.canonical(cells_of(left, own.left)), own.canonical(cells_of(right, own.right))))
        one, other, size = joint_codes(columns)
        return one, other, np.bincount(one, minlength=size), np.bincount(other, minlength=size)

    def _by_key(self, left: pa.Table, right: pa.Table) -> tuple[tuple[RowIds, ...], ...]:
        """Each side's rows that have one partner, that have none, and whose key is on both sides and repeats."""
        one, other, left_counts, right_counts = self._codes(self._key, left, right)
        is_shared = (left_counts > 0) & (right_counts > 0)
        repeats = (left_counts > 1) | (right_counts > 1)
        partners = np.zeros(len(repeats), np.int64)
        partners[other] = np.arange(len(other))
        matched = np.flatnonzero((is_shared & ~repeats)[one])
        lines = self._outcome.repeated_keys
        lines.headings = (*(own.left.name for own in self._key), "Rows on the left", "Rows on the right")
        lines.count += int(repeats.sum())
        sides = (left, one, repeats & (left_counts > 0)), (right, other, repeats & (left_counts == 0))
        for at, (rows, codes, wanted) in enumerate(sides):
            having = np.flatnonzero(wanted[codes])
            firsts = np.sort(having[np.unique(codes[having], return_index=True)[1]])[: MOST_LINES - lines.kept]
            if len(firsts):
                keys = [_shown(cells_of(rows, (own.left, own.right)[at]), firsts) for own in self._key]
                lines.add([*keys, *(pa.array(counts[codes[firsts]]) for counts in (left_counts, right_counts))])
        return (
            (matched, partners[one[matched]]),
            tuple(np.flatnonzero(~is_shared[codes]) for codes in (one, other)),
            tuple(np.flatnonzero((is_shared & repeats)[codes]) for codes in (one, other)),
        )

    def _as_bags(self, left: pa.Table, right: pa.Table, *rows: RowIds) -> tuple[RowIds, ...]:
        """Of these rows of each side, those that the other side lacks."""
        if not all(map(len, rows)):
            return rows
        some = [own if len(at) == len(own) else own.take(at) for own, at in zip((left, right), rows, strict=True)]
        one, other, left_counts, right_counts = self._codes(self._pairings, *some)
        return rows[0][_surplus(one, right_counts)], rows[1][_surplus(other, left_counts)]

    def _in_column(self, left: pa.Table, right: pa.Table, matched: Sequence[RowIds], pairing: Pairing) -> RowIds:
        """The positions among the matched rows at which its cells differ. It also adds to the column's totals."""
        self._cancellation.check()
        one, other = cells_of(left, pairing.left), cells_of(right, pairing.right)
        if pairing.form is Form.NUMBER and not pairing.has_two_scales:
            total = self._outcome.totals.setdefault(pairing.left.name, Total())
            for side, cells in (("left", one), ("right", other)):
                if len(cells.values) > cells.values.null_count:
                    numbers = pairing.numbers(cells)
                    setattr(total, side, getattr(total, side) + _exact_sum(numbers))
                    total.is_of_floats |= pa.types.is_floating(numbers.type)
        if not matched or not len(matched[0]) or pairing in self._key:
            return np.zeros(0, np.int64)
        return np.flatnonzero(pairing.differing(one.take(matched[0]), other.take(matched[1])))

    def _note_changes(
        self, left: pa.Table, right: pa.Table, matched: Sequence[RowIds], differing: Sequence[RowIds]
    ) -> None:
        outcome, lines = self._outcome, self._outcome.changed_cells
        lines.headings = (*(own.left.name for own in self._key), "Column", "Left", "Right")
        outcome.changed += len(np.unique(np.concatenate(differing)))
        for pairing, at in zip(self._pairings, differing, strict=True):
            name = pairing.left.name
            room = max(0, MOST_LINES - lines.kept, _LEAST_LINES - outcome.changed_by_column[name])
            outcome.changed_by_column[name] += len(at)
            lines.count += len(at)
            if len(at := at[:room]):
                own, other = matched[0][at], matched[1][at]
                keys = [_shown(cells_of(left, part.left), own) for part in self._key]
                values = _shown(cells_of(left, pairing.left), own), _shown(cells_of(right, pairing.right), other)
                lines.add([*keys, pa.repeat(name, len(at)), *values])


def _note_rows(table: pa.Table, columns: Sequence[Column], rows: RowIds, lines: Lines) -> None:
    lines.count += len(rows)
    if len(rows := rows[: MOST_LINES - lines.kept]):
        some = table.take(rows)
        places = places_in(some)
        lines.headings = (*(_TITLES[name] for name in places), *(own.name for own in columns))
        cells = [_shown(cells_of(some, own), np.arange(len(rows))) for own in columns]
        lines.add([*(some[name].combine_chunks() for name in places), *cells])
