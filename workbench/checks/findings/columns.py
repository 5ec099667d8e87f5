"""A table in memory, as the findings across columns see it: with the faults of single columns mended or set aside."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.compute as pc

from workbench.checks.findings.base import Detection
from workbench.checks.findings.cells import MOST_CORRECTIONS
from workbench.conditions.base import Names
from workbench.conditions.flagged import AtRows
from workbench.conditions.measuring import Gauge, Scale
from workbench.conditions.values import Flags, Measures, Values, positions_in
from workbench.model.findings import Correction
from workbench.model.values import Kind, shorten
from workbench.sources.arrow import TEXT, to_numpy
from workbench.sources.base import Encoded, blocks, tally
from workbench.tables.memory.column import Ints, Memo
from workbench.tables.open_table import OpenTable, RowIds

T = TypeVar("T")
Floats = npt.NDArray[np.float64]
_LEAST_SAMPLE = 3_000


@dataclass(frozen=True)
class Hint:
    """What some cells of a column should hold, going by their rows."""

    rows: RowIds
    texts: Sequence[str | None]


def texts_of(values: Values, codes: Ints) -> list[str | None]:
    """As the source spells them. A code past the last value gives None."""
    present, groups = np.unique(codes, return_inverse=True)
    texts = some_of(values, present[present < len(values)]).texts.to_pylist()
    texts += [None] * (len(present) - len(texts))
    return [texts[group] for group in groups.tolist()]


def some_of(values: Values, codes: Ints) -> Values:
    encoded = values.encoded
    written, parsed = (None if form is None else form.take(codes) for form in (encoded.written, encoded.parsed))
    return Values(values.column, Encoded(codes, encoded.values.take(codes), encoded.counts[codes], written, parsed))


class Columns:
    """In `codes`, a column's size stands for an empty cell, and one more for a cell that is known to be wrong."""

    def __init__(
        self, table: OpenTable, found: Mapping[str, Sequence[Detection]], gauges: Mapping[str, Gauge | None]
    ) -> None:
        self.table = table
        self.rows = table.rows
        self.names: Names = tuple(name for name in found if table.column(name).kind is not Kind.NESTED)
        self.hints: dict[str, list[Hint]] = {}
        self._faults = {
            name: [detection for detection in detections if detection.is_fault] for name, detections in found.items()
        }
        self._gauges = gauges
        self._claimed = {
            name: [table.positions(detection.rows) for detection in faults] for name, faults in self._faults.items()
        }
        self._doubted: dict[str, list[RowIds]] = {}
        self._memo = Memo()

    def remembered(self, key: object, compute: Callable[[], T]) -> T:
        return self._memo.get(key, compute)

    def values(self, name: str) -> Values:
        return self.table.distinct(name)

    def size(self, name: str) -> int:
        return len(self.values(name))

    def codes(self, name: str) -> Ints:
        return self.remembered(("codes", self._state(name)), lambda: self._without_doubts(name, self._mended(name)))

    def doubt(self, name: str, rows: RowIds) -> None:
        """From now on, these cells are no evidence for others."""
        self._doubted.setdefault(name, []).append(rows)

    def _state(self, name: str) -> tuple[str, int]:
        return name, len(self._doubted.get(name, ()))

    def _without_doubts(self, name: str, codes: Ints) -> Ints:
        if name in self._doubted:
            codes = codes.copy()
            codes[np.concatenate(self._doubted[name])] = self.size(name) + 1
        return codes

    def counts(self, name: str) -> Ints:
        """The rows of each of `codes`."""
        values = self.values(name)
        if self.codes(name) is values.encoded.codes:
            return self.remembered(
                ("counts", self._state(name)), lambda: np.append(values.counts, [self.table.nulls(name), 0])
            )
        return self.remembered(("counts", self._state(name)), lambda: tally(self.codes(name), len(values) + 2))

    def value_counts(self, name: str) -> Ints:
        """The rows of each value, without the empty cells and those that are known to be wrong."""
        return self.counts(name)[:-2]

    def empty_cells(self, name: str) -> int:
        return int(self.counts(name)[-2])

    def _mended(self, name: str) -> Ints:
        values = self.values(name)
        codes = values.encoded.codes
        has_blanks = values.column.kind is Kind.TEXT and self.table.engine.blanks(name)
        if not self._faults[name] and not has_blanks:
            return codes
        recoded = np.arange(len(values) + 1, dtype=np.int32)
        recoded[:-1][values.blank()] = len(values)
        for fault, rows in zip(self._faults[name], self._claimed[name], strict=False):
            wrong = np.unique(codes[rows])
            suggested = pa.array(fault.mend(some_of(values, wrong).texts) if fault.mend else [None] * len(wrong), TEXT)
            meant = wrong.copy()
            if values.column.kind is Kind.TEXT:
                meant = to_numpy(pc.coalesce(positions_in(values.texts, suggested), pa.array(wrong))).copy()
            meant[to_numpy(pc.equal(suggested, "").fill_null(False))] = len(values)
            meant[to_numpy(suggested.is_null())] = len(values) + 1
            recoded[wrong] = meant
        twice = np.append(recoded, len(values) + 1)[recoded]  # a mended value may itself be a slip
        return self.table.budget.keep_numbers(np.asarray(twice[codes]))

    @cached_property
    def sample(self) -> RowIds:
        """Enough rows, in a fixed random order, for some hundreds of pairs to share a value that occurs thrice."""
        size = max(_LEAST_SAMPLE, 30 * math.isqrt(self.rows))
        return np.random.default_rng(0).choice(self.rows, min(size, self.rows), replace=False)

    def on_scale(self, scale: Scale) -> list[str]:
        def find() -> list[str]:
            return [
                name
                for name in self.names
                if (gauge := self._gauges[name]) and gauge.scale is scale and not gauge.problem
            ]

        return self.remembered(scale, find)

    def gauge(self, name: str) -> Gauge:
        gauge = self._gauges[name]
        assert gauge is not None
        return gauge

    def numbers(self, name: str, rows: RowIds) -> Floats:
        """NaN for a cell without a value, or with a fault. Dates count nanoseconds."""
        values = self.values(name)
        codes: Ints = values.encoded.codes[rows]
        if self.gauge(name).column.kind is not Kind.TEXT:
            present, codes = np.unique(codes, return_inverse=True)
            values = some_of(values, present[present < len(values)])
        numbers: Floats = self._worth(name, values)[codes]
        if self._claimed[name]:
            numbers[self.is_claimed(name)[rows]] = np.nan
        return numbers

    def numbers_in_blocks(self, names: Sequence[str]) -> Iterator[tuple[int, list[Floats]]]:
        """Yields `numbers` for all the rows, a block at a time, each with the position of its first row."""
        values = [self.values(name) for name in names]
        worth = [self._worth(name, column) for name, column in zip(names, values, strict=True)]
        claimed = {at: self.is_claimed(name) for at, name in enumerate(names) if self._claimed[name]}
        for block in blocks(self.rows, 2**16):
            self.table.cancellation.check()
            numbers = [table.take(column.encoded.codes[block]) for table, column in zip(worth, values, strict=True)]
            for at, flags in claimed.items():
                numbers[at][flags[block]] = np.nan
            yield block.start, numbers

    def _worth(self, name: str, values: Values) -> Floats:
        """Each value as a float, with a last entry of NaN for NULL."""
        converted = self.gauge(name).convert(values)
        worth = np.full(len(converted) + 1, np.nan)
        for block in blocks(len(converted)):
            measures = Measures.of(converted[block])
            numbers = measures.entries.astype(np.float64) * float(measures.unit)
            worth[:-1][block] = np.where(measures.known & np.isfinite(numbers), numbers, np.nan)
        return worth

    def is_claimed(self, name: str) -> Flags:
        """For each row, whether a likely fault objects to this cell already."""
        claimed = np.zeros(self.rows, bool)
        for rows in self._claimed[name]:
            claimed[rows] = True
        return claimed

    def hint(self, name: str, rows: RowIds, texts: Sequence[str | None]) -> None:
        self.hints.setdefault(name, []).append(Hint(rows, texts))

    def objecting(
        self,
        kind: str,
        columns: Names,
        rows: RowIds,
        problem: str,
        suggested: Sequence[str | None] | None = None,
        is_fault: bool = True,
        **more: Any,
    ) -> Detection | None:
        """Objects to the last column's cells in these sorted rows, but for those that a likely fault has claimed."""
        name = columns[-1]
        if is_fault and suggested is not None:
            self.hint(name, rows, suggested)
        (free,) = np.nonzero(~self.is_claimed(name)[rows])
        if not len(free):
            return None
        rows = rows[free]
        if is_fault:
            self._claimed[name].append(rows)
        values = self.values(name)
        meant = [None if suggested is None else suggested[at] for at in free.tolist()]
        pairs = Counter(zip(texts_of(values, values.encoded.codes[rows]), meant, strict=True))
        corrections = tuple(
            Correction(text and shorten(text), better and shorten(better), count)
            for (text, better), count in pairs.most_common(MOST_CORRECTIONS)
        )
        detection = Detection(kind, columns, AtRows(rows), len(rows), problem, is_fault, corrections=corrections)
        return replace(detection, meant=meant, **more)
