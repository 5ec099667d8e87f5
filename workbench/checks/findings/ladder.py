"""A column's numbers or dates at fixed ranks, which an engine gives in one answer."""

from dataclasses import dataclass
from fractions import Fraction

from workbench.conditions.statistics import spell_measure
from workbench.model.report import Column
from workbench.tables.figures import Numbers

_SHARES = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5)
_OUTERMOST = 11


@dataclass(frozen=True)
class Ladder:
    """`lows[n]` and `highs[n]` are the values that have `depths[n]` rows beyond them, so both end at the median."""

    column: Column
    numbers: Numbers
    count: int
    depths: list[int]
    lows: list[Fraction]
    highs: list[Fraction]

    @classmethod
    def of(cls, column: Column, numbers: Numbers) -> "Ladder | None":
        count = numbers.moments(with_sums=False).count
        if not count:
            return None
        steps = {*range(_OUTERMOST), *(int(share * (count - 1)) for share in _SHARES)}
        depths = sorted(depth for depth in steps if depth <= (count - 1) // 2)
        ranks = sorted({*depths, *(count - 1 - depth for depth in depths)})
        at = dict(zip(ranks, numbers.at_ranks(ranks), strict=True))
        return cls(column, numbers, count, depths, [at[n] for n in depths], [at[count - 1 - n] for n in depths])

    @property
    def median(self) -> Fraction:
        return self.lows[-1]

    def low(self, share: float) -> Fraction:
        """The value with about this share of the rows below it."""
        return self.lows[self._step(share)]

    def high(self, share: float) -> Fraction:
        return self.highs[self._step(share)]

    def _step(self, share: float) -> int:
        return max(at for at, depth in enumerate(self.depths) if depth <= share * (self.count - 1))

    def below(self, *edges: Fraction) -> list[int]:
        return self.numbers.count_below(edges)

    def at_rank(self, rank: int) -> Fraction:
        return self.numbers.at_ranks([rank])[0]

    def spell(self, number: Fraction) -> str:
        """Writes the number as a condition's bound."""
        return spell_measure(self.column, number)
