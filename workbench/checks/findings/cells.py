"""One column, as the findings about single columns see it. They get the same answers from every engine."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.checks.findings.base import Detection, Mender, such_as
from workbench.checks.findings.ladder import Ladder
from workbench.conditions import OneOf
from workbench.conditions.base import RowTest
from workbench.conditions.flagged import AtRows
from workbench.conditions.measuring import Gauge, Scale, gauge_of, scale_of
from workbench.conditions.values import Flags, Values, positions_in
from workbench.model.findings import Correction
from workbench.model.names import is_called
from workbench.model.results import ValueCount
from workbench.model.values import Kind, shorten
from workbench.sources.arrow import TEXT, to_numpy
from workbench.tables.figures import EngineNumbers, numbers_in_text
from workbench.tables.memory.column import Ints, listed, top, totals
from workbench.tables.memory.text import masks_of
from workbench.tables.open_table import OpenTable

MOST_CORRECTIONS = 20
DATE_MASK = r"(?:[Aa]{3,9},? )?(9{1,4}|[Aa]{3,9})([-/., ]{1,2})(9{1,2}|[Aa]{3,9})([-/., ]{1,2})(9{1,4})(?:[A, ]+9.*)?"
_MASKS_OF = {Scale.NUMBER: r"[^9Aa]{0,2}9[9.,' ]*[^9Aa]{0,2}", Scale.DATE: DATE_MASK}
_MOST_MASKS = 300
_LEAST_ON_A_SCALE = 0.5


class Cells:
    """A likely fault claims its values, so that no later finding objects to the same cells."""

    def __init__(self, table: OpenTable, name: str) -> None:
        self.table = table
        self.name = name
        self.column = table.column(name)
        self.is_text = self.column.kind is Kind.TEXT
        self.filled = table.rows - table.nulls(name)
        self.claimed_rows = 0
        self.claimed_numbers: list[Fraction] = []  # the extremes that a finding has explained

    def is_called(self, expression: str) -> bool:
        return is_called(self.name, expression)

    # Text

    @cached_property
    def values(self) -> Values:
        return self.table.distinct(self.name)

    @cached_property
    def unclaimed(self) -> Flags:
        """For each of `values`, whether no finding has claimed it yet."""
        return np.ones(len(self.values), bool)

    @cached_property
    def weights(self) -> Ints:
        """The rows of each value, as they would be once the faults that were found so far are mended."""
        return self.values.counts.copy()

    @cached_property
    def masks(self) -> list[ValueCount]:
        """The commonest masks, which tell cheaply whether a finding can apply."""
        if self.table.in_memory or not self.is_text:
            return self.table.engine.masks(self.name, _MOST_MASKS)[1]
        masks, counts = masks_of(self.values.texts, self.values.counts, self.table.budget)
        return listed(masks, counts, top(masks, counts, _MOST_MASKS))

    @cached_property
    def digit_widths(self) -> Counter[int]:
        """Among the values that are all digits, the rows of each length."""
        return Counter({len(mask.value): mask.count for mask in self.masks if re.fullmatch("9+", mask.value)})

    def share_masked(self, expression: str) -> float:
        """Of the rows that no finding has claimed, roughly the share whose mask matches."""
        pattern = re.compile(expression)
        matching = sum(mask.count for mask in self.masks if pattern.fullmatch(mask.value))
        return matching / max(matching, self.filled - self.claimed_rows, 1)

    # Numbers and dates

    @cached_property
    def gauge(self) -> Gauge | None:
        """How to read the cells as numbers or dates, if most are. The column may be too dirty to have been typed."""
        if scale := scale_of(self.column):
            return self.table.gauge(self.name, scale)
        if not self.is_text or self.column.conventions.chosen_as_text:
            return None
        for scale, expression in _MASKS_OF.items():
            if self.share_masked(expression) >= _LEAST_ON_A_SCALE:
                gauge = gauge_of(self.column, scale, self.filled, lambda: [self.values])
                if gauge.parsed_rows >= _LEAST_ON_A_SCALE * (self.filled - self.claimed_rows) > 0:
                    return gauge
        return None

    @cached_property
    def _ladder(self) -> Ladder | None:
        gauge = self.gauge
        if gauge is None or gauge.problem or gauge.scale is Scale.TIME:
            return None
        is_typed = scale_of(self.column) is not None
        numbers = EngineNumbers(self.table.engine, self.name) if is_typed else numbers_in_text(gauge, [self.values])
        return Ladder.of(gauge.column, numbers)

    def ladder(self, scale: Scale) -> Ladder | None:
        return self._ladder if self.gauge and self.gauge.scale is scale else None

    def spell(self, number: Decimal) -> str:
        """Writes the number with the column's decimal mark."""
        has_comma = self.gauge and self.gauge.conventions and self.gauge.conventions[0] == ","
        return format(number, "f").replace(".", "," if has_comma else ".")

    # What a finding returns

    def texts_where(self, condition: RowTest) -> tuple[pa.Array, Ints]:
        """The values of the rows that meet a condition, as the source spells them, and their rows."""
        texts = [pa.array([], TEXT)]
        counts = [np.zeros(0, np.int64)]
        for chunk, flags in self.table.scan((self.name,), condition, grouped=True):
            encoded = chunk.values[self.name].encoded
            weights = np.ones(np.count_nonzero(flags)) if chunk.weights is None else chunk.weights[flags]
            codes, groups = np.unique(encoded.codes[flags], return_inverse=True)
            some = replace(
                encoded, values=encoded.values.take(codes), written=encoded.written and encoded.written.take(codes)
            )
            texts.append(Values(self.column, some).texts)
            counts.append(totals(groups, weights))
        merged = pc.dictionary_encode(pa.concat_arrays(texts))
        return merged.dictionary, totals(to_numpy(merged.indices), np.concatenate(counts))

    def objecting_to_rows(
        self, kind: str, condition: RowTest, problem: str, mend: Mender | None = None, is_fault: bool = True
    ) -> Detection | None:
        texts, counts = self.texts_where(condition)
        return self._detection(kind, condition, texts, counts, problem, mend, is_fault) if len(texts) else None

    def objecting_to_values(
        self, kind: str, flags: Flags, problem: str, mend: Mender | None = None, is_fault: bool = True
    ) -> Detection | None:
        """`flags` runs parallel to `values`."""
        flags = flags & self.unclaimed
        if not flags.any():
            return None
        texts = self.values.texts.filter(flags)
        rows: RowTest
        if self.table.in_memory:
            rows = AtRows(np.flatnonzero(self.values.by_row(flags)))
        else:
            rows = OneOf(self.name, tuple(texts.to_pylist()), as_written=True)
        if is_fault:
            self._claim(flags, texts, mend)
        return self._detection(kind, rows, texts, self.values.counts[flags], problem, mend, is_fault)

    def _claim(self, flags: Flags, texts: pa.Array, mend: Mender | None) -> None:
        if mend:
            targets = positions_in(self.values.texts, pa.array(mend(texts), TEXT))
            np.add.at(self.weights, to_numpy(targets.drop_null()), self.weights[flags][to_numpy(targets.is_valid())])
        self.set_aside(flags)

    def set_aside(self, flags: Flags) -> None:
        """No later finding will object to these values."""
        self.claimed_rows += int(self.values.counts[flags & self.unclaimed].sum())
        self.unclaimed[flags] = False
        self.weights[flags] = 0

    def _detection(
        self, kind: str, rows: RowTest, texts: pa.Array, counts: Ints, problem: str, mend: Mender | None, is_fault: bool
    ) -> Detection:
        commonest = top(texts, counts, MOST_CORRECTIONS)
        first = texts.take(commonest)
        suggested = [text and shorten(text) for text in mend(first)] if mend else [None] * len(first)
        corrections = tuple(map(Correction, map(shorten, first.to_pylist()), suggested, counts[commonest].tolist()))
        found = Detection(kind, (self.name,), rows, int(counts.sum()), problem, is_fault, such_as(corrections))
        return replace(found, corrections=corrections, texts=texts, mend=mend)


def looking_up(suggestions: Mapping[str, str | None]) -> Mender:
    return lambda texts: [suggestions.get(text) for text in texts.to_pylist()]
