"""An age that no person reaches, in a column of people's ages."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from workbench.checks.findings.base import Detection
from workbench.checks.findings.cells import Cells
from workbench.conditions import Between
from workbench.conditions.measuring import Scale

KIND = "impossible-age"
_OLDEST = 122
_OLD = 100  # more than a few beyond it, and these are months, or trees


def find(cells: Cells) -> Iterator[Detection]:
    ladder = cells.ladder(Scale.NUMBER) if cells.is_called(r"^(\w+ )?(age|alter)( years)?$") else None
    if not ladder or ladder.highs[0] <= _OLDEST or ladder.highs[0] in cells.claimed_numbers:
        return
    young, alive = ladder.below(Fraction(_OLD), Fraction(_OLDEST + 1))
    if (
        ladder.median >= 18
        and young >= 0.9 * ladder.count
        and alive - young <= (ladder.count - alive) // 2 + young // 200
    ):
        possible = Between(cells.name, high=str(_OLDEST))
        if found := cells.objecting_to_rows(KIND, possible.opposite(), "is higher than any person's"):
            cells.claimed_numbers.append(ladder.highs[0])
            yield replace(found, demand=possible)
