"""The statistics that a rule asks for, from an engine or from the cells of a text column that have a value."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from decimal import Context, Decimal
from fractions import Fraction
from math import ceil, floor
from typing import Protocol

import numpy as np
import pyarrow as pa

from workbench.conditions.measuring import Gauge
from workbench.conditions.values import Values
from workbench.model.report import Column
from workbench.model.values import spell
from workbench.sources.base import Encoded
from workbench.tables.engine import Engine, Moments
from workbench.tables.memory.numbers import SortedNumbers

_PERCENTS = {"minimum": 0, "median": 50, "maximum": 100}


class Numbers(Protocol):
    def moments(self, with_sums: bool) -> Moments: ...

    def at_ranks(self, ranks: Sequence[int]) -> list[Fraction]: ...

    def count_below(self, edges: Sequence[Fraction]) -> list[int]: ...


@dataclass(frozen=True)
class EngineNumbers:
    engine: Engine
    column: str

    def moments(self, with_sums: bool) -> Moments:
        return self.engine.moments(self.column, with_sums)

    def at_ranks(self, ranks: Sequence[int]) -> list[Fraction]:
        return self.engine.at_ranks(self.column, ranks)

    def count_below(self, edges: Sequence[Fraction]) -> list[int]:
        return self.engine.count_below(self.column, edges)


def numbers_in_text(gauge: Gauge, pieces: Iterable[Values]) -> Numbers:
    """Converts all the pieces at once, so that their numbers come out in one type."""
    fetched = list(pieces)
    texts = pa.concat_arrays([piece.texts for piece in fetched])
    counts = np.concatenate([piece.counts for piece in fetched])
    whole = Values(fetched[0].column, Encoded(np.zeros(0, np.int32), texts, counts))
    return SortedNumbers(gauge.convert(whole), counts)


class ColumnFigures:
    def __init__(self, column: Column, numbers: Numbers) -> None:
        self.column = column
        self.numbers = numbers
        moments = numbers.moments(with_sums=False)
        self.count = moments.count
        self.infinities = moments.infinities

    def statistic(self, name: str) -> Fraction:
        if name in _PERCENTS:
            return quantiles_of(self.numbers.at_ranks, self.count, (_PERCENTS[name],))[0]
        moments = self.numbers.moments(with_sums=True)
        if name == "deviation":  # the sample form, as in Great Expectations
            return Fraction(Decimal(deviation_of(moments, self.count - 1)))
        return moments.total / self.count if name == "mean" else moments.total

    def at_rank(self, rank: int) -> Fraction:
        return self.numbers.at_ranks([rank])[0]

    def count_below(self, edge: Fraction) -> int:
        return self.numbers.count_below([edge])[0]


def quantiles_of(
    at_ranks: Callable[[Sequence[int]], list[Fraction]], count: int, percents: tuple[int, ...]
) -> list[Fraction]:
    positions = [Fraction(percent * (count - 1), 100) for percent in percents]
    ranks = sorted({rank for position in positions for rank in (floor(position), ceil(position))})
    value_at = dict(zip(ranks, at_ranks(ranks), strict=True))
    return [value_at[floor(p)] + (p % 1) * (value_at[ceil(p)] - value_at[floor(p)]) for p in positions]


def deviation_of(moments: Moments, divisor: int) -> str:
    variance = (moments.squares - moments.total**2 / moments.count) / divisor
    context = Context(prec=40)
    root = context.divide(Decimal(variance.numerator), Decimal(variance.denominator)).sqrt(context)
    return spell(float(root)) if root.adjusted() < 308 else f"{root:.16e}"
