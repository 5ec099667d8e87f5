"""Whether two samples of the same data could differ so much. Each test errs about once in 16,000 times or less."""

import math

from workbench.changes.change import Gravity

SIGMAS = 4.5
NOVELTY = 0.05  # added to a change's size, so that what was never there before outranks a drift of the same size
_SURPRISE = math.log(16_000)
_LEAST_DOUBLING = 0.03
_LEAST_SHIFT = 0.1
_SERIOUS_SHARE = 0.1


def sigmas_apart(first: int, of_first: int, second: int, of_second: int) -> float:
    """How many standard errors the second share lies above the first."""
    pooled = (first + second) / (of_first + of_second)
    error = math.sqrt(pooled * (1 - pooled) * (1 / of_first + 1 / of_second))
    return (second / of_second - first / of_first) / error if error else 0


def beyond_chance(first: int, of_first: int, second: int, of_second: int) -> bool:
    return abs(sigmas_apart(first, of_first, second, of_second)) > SIGMAS


def is_a_move(first: int, of_first: int, second: int, of_second: int) -> bool:
    """Whether the two shares differ both by much and beyond chance."""
    less, more = sorted((first / of_first, second / of_second))
    is_large = more - less >= _LEAST_SHIFT or (more - less >= _LEAST_DOUBLING and more >= 2 * less)
    return is_large and beyond_chance(first, of_first, second, of_second)


def gravity_of_share(share: float) -> Gravity:
    """The gravity of a change that is beyond chance, and touches this share of the rows."""
    return Gravity.SERIOUS if share >= _SERIOUS_SHARE else Gravity.NOTABLE


def gravity_of_novelty(rows: int, among: int, other_side: int) -> Gravity:
    """The gravity of something in some rows of one side and none of the other.

    A few rare rows may all fall to one side by chance.
    """
    if not among or rows * math.log((among + other_side) / among) < _SURPRISE:
        return Gravity.MINOR
    return gravity_of_share(rows / among)
