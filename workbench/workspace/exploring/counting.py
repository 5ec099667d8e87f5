"""The counts behind the small charts and the quality bars, for the selected rows."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.conditions import AnyOf, IsEmpty
from workbench.conditions.base import RowTest
from workbench.conditions.values import Flags, Measures, literal
from workbench.model.values import Kind
from workbench.sources.arrow import TEXT, to_numpy
from workbench.sources.threads import THREADS
from workbench.tables.memory.column import Ints
from workbench.tables.open_table import OpenTable, RowIds
from workbench.tables.overlaps import overlaps
from workbench.workspace.exploring.facets import Facet
from workbench.workspace.exploring.selection import Selection

SEGMENTS = ("valid", "invalid", "empty")
_ROWS_WORTH_THREADS = 100_000


@dataclass(frozen=True)
class Counts:
    """How many of one column's rows are in each bar of a facet, and in each of `SEGMENTS`."""

    heights: tuple[int, ...]
    segments: tuple[int, int, int]


@dataclass(frozen=True)
class Question:
    facet: Facet
    objections: tuple[RowTest, ...] = ()  # the defects of its column


def rows_meeting(table: OpenTable, condition: RowTest) -> RowIds:
    """Remembers the rows of a check on a table in memory, since they are asked for again at every click."""
    return table.remembered(("rows", condition), partial(table.positions, condition))


class Selected:
    """The selected rows of one open table. In memory a count takes a few milliseconds, and else one statement."""

    def __init__(self, table: OpenTable, selection: Selection, known: Mapping[RowTest, Flags] | None = None) -> None:
        """`known` has the rows of chips that were tested before."""
        self.table = table
        self.condition = selection.condition
        self.flags: dict[RowTest, Flags] = {}
        if not table.in_memory:
            self.rows = table.count(self.condition)
            return
        self._is_selected = np.ones(table.rows, bool)
        for chip in selection.chips:
            flags = known[chip.test] if known and chip.test in known else self._tested(chip.test)
            self.flags[chip.test] = flags
            self._is_selected &= flags ^ chip.is_inverted
        self.positions = np.flatnonzero(self._is_selected)
        self.rows = len(self.positions)

    def _tested(self, test: RowTest) -> Flags:
        flags = np.zeros(self.table.rows, bool)
        flags[self.table.positions(test)] = True
        return flags

    def counts(self, questions: Sequence[Question]) -> list[Counts]:
        if not self.table.in_memory:
            return list(map(self._by_statement, questions))
        # The whole is known, so the smaller of the two parts is enough to count.
        is_most = 2 * self.rows > self.table.rows
        count = partial(self._in_memory, np.flatnonzero(~self._is_selected) if is_most else self.positions, is_most)
        if self.table.rows < _ROWS_WORTH_THREADS:
            return list(map(count, questions))
        with ThreadPoolExecutor(THREADS) as pool:
            return list(pool.map(count, questions))

    def meeting(self, conditions: Sequence[RowTest]) -> tuple[list[int], int]:
        """How many of the rows meet each condition, and how many meet any."""
        if self.table.in_memory:
            in_table = (rows_meeting(self.table, condition) for condition in conditions)
            selected = [rows[self._is_selected[rows]] for rows in in_table]
            meets_any = np.zeros(self.table.rows if selected else 0, bool)
            for rows in selected:
                meets_any[rows] = True
            return list(map(len, selected)), int(np.count_nonzero(meets_any))
        inside = self._inside(conditions)
        each = [sum(rows for met, rows in inside if at in met) for at in range(len(conditions))]
        return each, sum(rows for met, rows in inside if met)

    def _inside(self, conditions: Sequence[RowTest]) -> list[tuple[set[int], int]]:
        """Gives each combination of the conditions that selected rows meet, with the number of those rows."""
        combinations = overlaps(self.table, [*conditions, self.condition]) if conditions else {}
        return [(set(met[:-1]), rows) for met, rows in combinations.items() if met[-1] == len(conditions)]

    def _by_statement(self, question: Question) -> Counts:
        facet = question.facet
        bars = len(facet.heights)
        empty = IsEmpty(facet.column.name)
        inside = self._inside([*map(facet.condition, range(bars)), empty, AnyOf(question.objections)])
        *heights, empties = (sum(rows for met, rows in inside if at in met) for at in range(bars + 1))
        invalid = sum(rows for met, rows in inside if bars + 1 in met and bars not in met)
        return Counts(tuple(heights), (self.rows - invalid - empties, invalid, empties))

    def _in_memory(self, rows: RowIds, are_the_others: bool, question: Question) -> Counts:
        self.table.cancellation.check()
        cells, whole = prepared(self.table, question)
        counts = np.bincount(cells.take(rows), minlength=len(whole))
        by_bar = (whole - counts if are_the_others else counts).reshape(-1, len(SEGMENTS))
        valid, invalid, empty = by_bar.sum(axis=0).tolist()
        return Counts(tuple(by_bar[:-1].sum(axis=1).tolist()), (valid, invalid, empty))


def prepared(table: OpenTable, question: Question) -> tuple[Ints, Ints]:
    """Gives each row one small number for both its bar and its segment, and counts the rows with each number."""

    def prepare() -> tuple[Ints, Ints]:
        facet = question.facet
        values = table.distinct(facet.column.name)
        size = (len(facet.heights) + 1) * len(SEGMENTS)
        by_value = np.append(_bars_of_values(table, facet), len(facet.heights)) * len(SEGMENTS)
        by_value[np.append(values.blank(), True)] += SEGMENTS.index("empty")
        cells = by_value.astype(np.min_scalar_type(size))[values.encoded.codes]
        for rows in (rows_meeting(table, objection) for objection in question.objections):
            cells[rows[cells[rows] % len(SEGMENTS) == 0]] += SEGMENTS.index("invalid")
        return cells, np.bincount(cells, minlength=size)

    return table.remembered(question, prepare)


def _bars_of_values(table: OpenTable, facet: Facet) -> Ints:
    """Gives the bar of each distinct value. A value that is in no bar gets one past the last."""
    values = table.distinct(facet.column.name)
    none = len(facet.heights)
    if facet.bins and len(values):
        measures = Measures.of(values.typed)
        bars = np.full(len(values), -1, np.int16)
        for bar in facet.bins:
            bars += measures.compared(">=", literal(bar.low, facet.column))
        is_inside = (bars >= 0) & measures.compared("<=", literal(facet.bins[-1].high, facet.column))
        return np.where(is_inside, bars, none)
    if facet.values and facet.column.kind is Kind.TEXT and not (facet.are_masks or facet.ignores_case):
        return to_numpy(pc.index_in(values.spelled, pa.array(facet.values, TEXT)).fill_null(none))
    bars = np.full(len(values), none, np.int16)
    for at in range(none):
        bars[values.encoded.codes[table.positions(facet.condition(at))]] = at
    return bars
