"""The memory engine's answer to each question of `tables.engine.Engine`."""

import copy
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import compress
from typing import TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.conditions.base import RowTest
from workbench.conditions.values import Chunk, Flags, Values
from workbench.model.control import Cancellation
from workbench.model.report import Column
from workbench.model.results import LengthCount, ValueCount
from workbench.model.values import Kind
from workbench.sources.arrow import spell_values, spell_whole, to_numpy
from workbench.sources.base import Encoded, Fetched
from workbench.sources.budget import Budget
from workbench.sources.threads import THREADS, mapped_ahead
from workbench.tables.engine import (
    Cardinality,
    DissentingGroups,
    Engine,
    Moments,
    Names,
    Repeats,
    Shape,
    ShapeRule,
    Tally,
)
from workbench.tables.memory import text
from workbench.tables.memory.column import CodedColumn, Ints, Memo, listed, top, totals
from workbench.tables.memory.groups import Groups, has_small_table, mixed_groups, violating_rows
from workbench.tables.memory.numbers import SortedNumbers
from workbench.tables.memory.sketch import Sketch

T = TypeVar("T")
U = TypeVar("U")

_TALLY_ROWS = 20_000
_BUDGET_FOR_A_CACHED_ROW = 128  # a grouping that is kept for reuse takes up to 8 bytes for each row
_ROWS_WORTH_THREADS = 50_000
_BYTES_TO_GROUP_A_ROW = 32


def _piece_rows(most: int) -> int:
    """How many rows are enough to show more than `most` violations, where nearly every pair of rows is one."""
    return min(2 * most + most // 2 + 512, 2**20)


class MemoryEngine(Engine):
    threads = THREADS

    def __init__(
        self, table: Fetched, cancellation: Cancellation, budget: Budget, original: "MemoryEngine | None" = None
    ) -> None:
        self.rows = table.rows
        self._table = table
        self._cancellation = cancellation
        self._budget = budget
        self._original = original
        self._columns = {column.name: column for column in table.columns}
        self._memo = Memo()
        self._surplus: dict[frozenset[str], int] = {}
        room = budget.memory // (_BUDGET_FOR_A_CACHED_ROW * (table.rows + 1))
        self._groups = lru_cache(min(1024, max(2, room)))(self._group)

    def column(self, name: str) -> Column:
        return self._columns[name]

    def weight(self, column: str) -> int:
        return self._table.needs.get(column, 0)

    def open(self, column: str) -> None:
        self._coded(column)

    def release(self, column: str, keep_codes: bool) -> None:
        for part in ("masks", "numbers", "values"):
            self._memo.drop((part, column))
        if not keep_codes:
            self._memo.drop(("coded", column))

    def cancelled_by(self, cancellation: Cancellation) -> "MemoryEngine":
        """The same rows and the same answers so far, for work that goes on beside other work."""
        twin = copy.copy(self)
        twin._cancellation = cancellation
        return twin

    def ignoring_case(self) -> "MemoryEngine":
        return self._memo.get("lower", lambda: MemoryEngine(self._table, self._cancellation, self._budget, self))

    def _coded(self, name: str) -> CodedColumn:
        self._cancellation.check()
        return self._memo.get(("coded", name), lambda: self._load(name))

    def _load(self, name: str) -> CodedColumn:
        if self._original is None:
            return CodedColumn(self._table.load(name).kept(self._budget))
        coded = self._original._coded(name)
        return CodedColumn(coded.lowered().kept(self._budget)) if self._columns[name].kind is Kind.TEXT else coded

    def encoded(self, column: str) -> Encoded:
        return self._coded(column).encoded

    def nulls(self, column: str) -> int:
        return self._coded(column).nulls

    def blanks(self, column: str) -> int:
        def count() -> int:
            values = self.distinct(column)
            return int(values.counts[values.blank()].sum())

        return self._memo.get(("blanks", column), count)

    def cardinality(self, column: str) -> Cardinality:
        counts = self._coded(column).counts
        return Cardinality(len(counts), int(np.count_nonzero(counts == 1)))

    def largest_group(self, column: str) -> int:
        return int(self._coded(column).counts.max(initial=self.nulls(column)))

    def first_values(self, column: str, limit: int) -> list[ValueCount]:
        coded = self._coded(column)
        return listed(coded.values, coded.counts, np.arange(min(limit, len(coded.values))))

    def distinct(self, column: str) -> Values:
        return self._memo.get(("values", column), lambda: Values(self._columns[column], self._coded(column).encoded))

    def scan(self, columns: Names, wanted: RowTest, grouped: bool) -> Iterator[Chunk]:
        yield Chunk(self.rows, {name: self.distinct(name) for name in columns})

    def tallies(self, columns: Names, as_written: Sequence[bool]) -> Iterator[Tally]:
        coded = [self._coded(name) for name in columns]
        rows = np.flatnonzero(np.all([column.codes < len(column.values) for column in coded], axis=0))
        ranks = np.stack([column.ranks(column.codes[rows]) for column in coded])
        order = np.lexsort(ranks[::-1])
        starts = np.flatnonzero(np.diff(ranks[:, order], prepend=0).any(axis=0))
        firsts = rows[order[starts]]
        counts = np.diff(starts, append=len(rows))
        for start in range(0, len(starts), _TALLY_ROWS):
            part = slice(start, start + _TALLY_ROWS)
            forms = zip(coded, as_written, strict=True)
            values = [(c.texts if written else c.values).take(c.codes[firsts[part]]) for c, written in forms]
            yield Tally([[text or "" for text in spell_whole(array)] for array in values], counts[part].tolist())

    def values_above(self, column: str, count: int) -> int:
        return int(np.count_nonzero(self._coded(column).counts > count))

    def commonest(self, column: str, limit: int) -> list[ValueCount]:
        coded = self._coded(column)
        return listed(coded.values, coded.counts, self._top(column, 1, limit))

    def _top(self, column: str, sign: int, limit: int) -> Ints:
        coded = self._coded(column)
        same = len(coded.counts) + coded.nulls == self.rows  # no value repeats, so the commonest are also the rarest
        return self._memo.get(
            ("top", column, limit, sign > 0 or same), lambda: top(coded.values, sign * coded.counts, limit)
        )

    def rarest(self, column: str, limit: int) -> list[ValueCount]:
        coded = self._coded(column)
        return listed(coded.values, coded.counts, self._top(column, -1, limit))

    def samples(self, column: str, limit: int) -> list[str]:
        return [value or "" for value in spell_values(self._coded(column).values[:limit])]

    def lengths(self, column: str, trim_leading: bool, trim_trailing: bool) -> list[LengthCount]:
        coded = self._coded(column)
        texts = coded.texts
        if trim_leading:
            texts = pc.ascii_ltrim(texts, " ")
        if trim_trailing and pc.any(pc.ends_with(texts, " ")).as_py():
            texts = pc.ascii_rtrim(texts, " ")
        rows = totals(to_numpy(pc.utf8_length(texts)), coded.counts)
        return [LengthCount(length, int(rows[length])) for length in np.flatnonzero(rows).tolist()]

    def widest(self, column: str) -> tuple[int | None, int | None]:
        texts = self._coded(column).texts
        most = pc.max(pc.binary_length(texts)).as_py()
        return most if self.distinct(column).is_ascii else pc.max(pc.utf8_length(texts)).as_py(), most

    def _masks(self, column: str) -> tuple[pa.Array, Ints]:
        coded = self._coded(column)
        return self._memo.get(("masks", column), lambda: text.masks_of(coded.texts, coded.counts, self._budget))

    def masks(self, column: str, limit: int) -> tuple[int, list[ValueCount]]:
        masks, counts = self._masks(column)
        return len(masks), listed(masks, counts, top(masks, counts, limit))

    def shapes(self, column: str, rule: ShapeRule, limit: int) -> list[Shape]:
        return text.shapes_of(*self._masks(column), rule, limit, self._budget)

    def _numbers(self, column: str) -> SortedNumbers:
        coded = self._coded(column)
        values = coded.values if coded.parsed is None else coded.parsed
        return self._memo.get(("numbers", column), lambda: SortedNumbers(values, coded.counts))

    def moments(self, column: str, with_sums: bool) -> Moments:
        return self._numbers(column).moments(with_sums) if self.nulls(column) < self.rows else Moments(0)

    def at_ranks(self, column: str, ranks: Sequence[int]) -> list[Fraction]:
        return self._numbers(column).at_ranks(ranks)

    def count_below(self, column: str, edges: Sequence[Fraction]) -> list[int]:
        return self._numbers(column).count_below(edges)

    def unparsed(self, column: str, limit: int) -> tuple[int, list[ValueCount]]:
        return self._coded(column).unparsed(limit)

    def _group(self, columns: Names) -> Groups:
        # Resume from a prefix only while that keeps the recursion shallow.
        if len(columns) < 2:
            return Groups.of(self._coded(columns[0])) if columns else Groups.everything(self.rows)
        known = columns[:-1] if len(columns) <= 32 else columns[:1]
        groups = self._groups(known)
        for name in columns[len(known) :]:
            groups = groups.split(self._coded(name))
        return groups

    def _in_order(self, columns: Names) -> Names:
        """The most selective column goes first: it leaves the fewest rows for the others to split."""
        return tuple(sorted(columns, key=lambda name: (-self._coded(name).size, name)))

    def _groups_of(self, columns: Names) -> Groups:
        groups = self._groups(self._in_order(columns))
        self._surplus[frozenset(columns)] = groups.surplus
        return groups

    def _pieces_of(self, columns: Names, rows: int) -> Iterator[tuple[float, Groups]]:
        """Yields the groups a few at a time, each with the share that is done, since most candidates fail early."""
        *wider, last = self._in_order(columns)
        if self._has_large_groups(columns):
            yield from Groups.pieces_of(self._coded(last), rows)
            return
        whole = self._groups(tuple(wider or [last]))
        done = 0
        for piece in whole.pieces(rows):
            done += len(piece.rows)
            yield done / len(whole.rows), piece.split(self._coded(last)) if wider else piece

    def _known_surplus(self, columns: Names) -> int | None:
        return self.rows - self._coded(columns[0]).size if len(columns) == 1 else self._surplus.get(frozenset(columns))

    def combinations(self, sets: Sequence[Names], needed: int = 0) -> Iterator[int | None]:
        def count(columns: Names) -> int | None:
            if (known := self._known_surplus(columns)) is not None:
                return self.rows - known
            if math.prod(self._coded(name).size for name in columns) < needed:
                return None
            surplus = 0
            most = self.rows - needed
            for done, piece in self._pieces_of(columns, _piece_rows(most)) if needed else ():
                if (surplus := surplus + piece.surplus) > most:
                    return None
                if surplus <= done * most:  # on course to pass
                    break
            return self.rows - self._groups_of(columns).surplus

        return self._map(count, sets) if len(sets) > 1 else map(count, sets)

    def repeats(self, columns: Names, limit: int) -> Repeats:
        return self._groups_of(columns).repeats([self._coded(name) for name in columns], limit)

    def surplus_rows(self, columns: Names) -> Flags:
        groups = self._groups_of(columns)
        surplus = np.zeros(self.rows, bool)
        if len(groups.rows):
            surplus[groups.rows] = True
            surplus[np.minimum.reduceat(groups.rows, groups.starts)] = False
        return surplus

    def violating_rows(self, candidates: Mapping[Names, Names], most: int, unwanted: int) -> Iterator[dict[str, int]]:
        if not (names := list(set().union(*candidates.values()))):
            return ({} for _ in candidates)
        sketch = Sketch([self._coded(name).codes for name in names], self._budget.memory * 3 // 5)
        positions = {name: position for position, name in enumerate(names)}
        sizes = np.array([self._coded(name).size for name in names])

        def judge(determinant: Names) -> dict[str, int]:
            dependents = candidates[determinant]
            surplus = self._known_surplus(determinant)
            if surplus is not None and surplus <= unwanted:
                return dict.fromkeys(dependents, 0)
            in_sketch = np.fromiter(map(positions.__getitem__, dependents), np.intp)
            # A determinant of n values agrees with at most n of the dependent's; each other one is a violation.
            hopeful = sizes[in_sketch] <= self.rows - (surplus or 0) + most
            at_least = np.zeros(len(in_sketch), np.int64)
            is_cheap = np.array([self._is_cheap(determinant, name) for name in dependents], bool)
            for done, piece in self._pieces_of(determinant, _piece_rows(most)):
                at_least += sketch.disagreeing(*piece.pairs())[in_sketch]
                hopeful &= at_least <= most
                # More pieces are worth it only for one that is on course to fail, soon or at less cost than counting.
                if not (hopeful & (at_least > np.where(is_cheap, 3, 1) * done * most)).any():
                    break
            judged = {name: self._violating_rows(determinant, name, most) for name in compress(dependents, hopeful)}
            return {name: violations for name, violations in judged.items() if violations <= most}

        return self._map(judge, candidates)

    def _is_cheap(self, determinant: Names, dependent: str) -> bool:
        return len(determinant) == 1 and has_small_table(self._coded(determinant[0]), self._coded(dependent))

    def _has_large_groups(self, determinant: Names) -> bool:
        """Whether the determinant is one column whose groups have two rows or more on average.

        Otherwise most rows drop out of the groups, and those that stay are best grouped once for all dependents.
        """
        return len(determinant) == 1 and 2 * self._coded(determinant[0]).size <= self.rows

    def _violating_rows(self, determinant: Names, dependent: str, most: int) -> int:
        if self._is_cheap(determinant, dependent) or self._has_large_groups(determinant):
            return violating_rows(self._coded(determinant[0]), self._coded(dependent), most)
        return self._groups_of(determinant).violating_rows(self._coded(dependent), most)

    def dissents(self, determinant: Names, dependent: str, limit: int) -> DissentingGroups:
        columns = [self._coded(name) for name in determinant]
        other = self._coded(dependent)
        groups = (
            mixed_groups(columns[0], other) if self._has_large_groups(determinant) else self._groups_of(determinant)
        )
        return groups.dissents(columns, other, limit)

    def _map(self, function: Callable[[T], U], items: Iterable[T]) -> Iterator[U]:
        def in_turn(item: T) -> U:
            with self._budget.working(_BYTES_TO_GROUP_A_ROW * self.rows):
                return function(item)

        return map(function, items) if self.rows < _ROWS_WORTH_THREADS else mapped_ahead(in_turn, items)
