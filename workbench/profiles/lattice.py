"""Column sets, level by level, for the searches for keys and dependencies."""

import math
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations

from workbench.model.codes import Code, Remedy
from workbench.model.control import Skipped
from workbench.tables.engine import Names

MOST_COMBINATIONS = 5_000_000


def count_sets(columns: int, width: int, named: bool) -> int:
    """Sets of up to `width` free columns; with `named` ones, the named alone are a set too."""
    return sum(math.comb(max(columns, 0), size) for size in range(0 if named else 1, min(width, max(columns, 0)) + 1))


def refuse_if_too_many(cost: int, width: Remedy) -> None:
    if cost > MOST_COMBINATIONS:
        raise Skipped(
            f"The search would try {cost:,} combinations, and the limit is {MOST_COMBINATIONS:,}. "
            "Choose fewer columns, or a smaller width.",
            code=Code.TOO_COSTLY,
            options=(width,),
        )


def first_level(named: Names, free: Sequence[str]) -> list[Names]:
    """Sets hold only their free columns; the named ones join each when it is judged."""
    return [()] if named else [(name,) for name in free]


def next_level(open_sets: Collection[Names], free: Sequence[str]) -> Iterator[tuple[Names, list[Names]]]:
    """Each set one column wider whose subsets are all still open, with those subsets."""
    position = {name: index for index, name in enumerate(free)}
    for smaller in open_sets:
        for name in free[position[smaller[-1]] + 1 if smaller else 0 :]:
            subsets = list(combinations((*smaller, name), len(smaller)))
            if all(subset in open_sets for subset in subsets):
                yield (*smaller, name), subsets
