"""How a column's numbers moved: their mean and total, their distribution, and their extremes."""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations

from workbench.changes.chance import NOVELTY, SIGMAS, beyond_chance, gravity_of_novelty, sigmas_apart
from workbench.changes.change import Change, Figure, Gravity, Side, Topic
from workbench.changes.shapes import Cumulative, SharedBins, shape_of, shared_bins
from workbench.changes.wording import move, rounded
from workbench.conditions import Between
from workbench.model.conditions import Link
from workbench.model.names import counted
from workbench.model.results import Statistics
from workbench.model.thresholds import names_an_identifier
from workbench.model.values import DAY, magnitude
from workbench.model.views import Datum, Grid, percent

_KOLMOGOROV = 2.4  # as rare as SIGMAS, for a distance between distributions
_SIGMAS_OF_A_STRETCH = 5.5  # since the best of some 400 stretches is taken
_LEAST_SHIFT = 0.1
_LEAST_GAIN = 0.03
_LEAST_MEAN_MOVE = 0.15
_SERIOUS_MEAN_MOVE = 0.25
_SERIOUS_SHIFT = 0.25
_FEWEST_FOR_A_MEAN = 20  # values; the mean of fewer is not near enough to normal
_FAR = 30  # times the earlier range, and for dates at least so many years
_STALE = 3  # times the span of the earlier dates


def shift(old: Side, new: Side) -> Iterator[Change]:
    """Only numbers are compared, since dates move on with every delivery."""
    first, second = old.statistics, new.statistics
    if not (first and second and first.mean and second.mean and old.kind.is_number and new.kind.is_number):
        return
    counts = first.count or old.rows, second.count or new.rows
    bins = shared_bins(old, new)
    distance = bins.distance if bins and bins.distance > _KOLMOGOROV * math.sqrt(1 / counts[0] + 1 / counts[1]) else 0
    mean_move, mean_distance = _move_of_mean(first, second, counts)
    distance = distance or mean_distance
    stretch = _fullest_stretch(bins) if bins else None
    gain = _sure_gain(bins, *stretch) if bins and stretch else 0
    if distance < _LEAST_SHIFT and mean_move < _LEAST_MEAN_MOVE and not gain:
        return
    is_serious = mean_move >= _SERIOUS_MEAN_MOVE or distance >= _SERIOUS_SHIFT or gain >= _LEAST_SHIFT
    link, words = bins.rows_between(*stretch) if bins and stretch else (None, "")
    figures: tuple[Figure, ...] = ()
    if bins and stretch and (mean_move < _LEAST_GAIN or names_an_identifier(new.name)):
        before, after = bins.counts(*stretch)
        sentence = f"{words} in {percent(after / counts[1])} of its values; before, in {percent(before / counts[0])}."
    else:
        sentence = f"{new.name}'s mean {move(float(first.mean), float(second.mean))}{_total(old, new)}."
        figures = (Figure.MEAN, Figure.TOTAL)
    yield Change(
        Gravity.SERIOUS if is_serious else Gravity.NOTABLE,
        max(distance, gain, min(1, mean_move) / 2),
        Topic.DISTRIBUTION,
        sentence,
        bins.grid() if bins else _means_grid(first, second, new),
        (new.name,),
        figures,
        link,
        words,
    )


def _means_grid(first: Statistics, second: Statistics, new: Side) -> Grid:
    """For a profile from SSIS, which has no bins."""
    means = (Datum(found.mean, new.kind, derived=True) for found in (first, second))
    return Grid(("Figure", "Before", "After"), (("Mean", *means),))


def _total(old: Side, new: Side) -> str:
    before, after = (side.statistics and side.statistics.sum for side in (old, new))
    if not before or not after or old.table.sampled or new.table.sampled:
        return ""
    return f", and its total went from {rounded(float(before))} to {rounded(float(after))}"


def _move_of_mean(first: Statistics, second: Statistics, counts: tuple[int, int]) -> tuple[float, float]:
    """How far the mean moved: as a share of the smaller mean, and as the distance of two such normal curves.

    Both are 0 if chance explains the move.
    """
    if not (first.deviation and second.deviation) or min(counts) < _FEWEST_FOR_A_MEAN:
        return 0, 0
    before, after = float(first.mean or 0), float(second.mean or 0)
    spreads = float(first.deviation), float(second.deviation)
    apart = abs(after - before)
    # A much smaller sample of a skewed column understates its spread, so it gets the other side's if that is wider.
    fewer, more = sorted(zip(counts, spreads, strict=True))
    spread = max(spreads) if 2 * fewer[0] < more[0] else fewer[1]
    error = math.hypot(spread / math.sqrt(fewer[0]), more[1] / math.sqrt(more[0]))
    if not apart > SIGMAS * error:
        return 0, 0
    # A mean near zero, as of gains and losses, moves by a large share of itself at no cost.
    scale = max(min(abs(before), abs(after)), min(spreads) / 2)
    distance = math.erf(apart / max(spreads) / 8**0.5) if max(spreads) else 1
    return apart / scale if scale else 1, distance


def _fullest_stretch(bins: SharedBins) -> tuple[int, int] | None:
    """The range into which the rows moved: the one whose growth is least like chance."""

    def growth(stretch: tuple[int, int]) -> tuple[float, int]:
        before, after = bins.counts(*stretch)
        return sigmas_apart(before, bins.before[-1], after, bins.after[-1]), stretch[1] - stretch[0]

    best = max(combinations(range(len(bins.edges)), 2), key=growth)
    return best if growth(best)[0] > 0 else None


def _sure_gain(bins: SharedBins, start: int, end: int) -> float:
    """The share of the values that a stretch gained, if it at least doubled beyond chance."""
    before, after = bins.counts(start, end)
    was, now = before / bins.before[-1], after / bins.after[-1]
    is_sure = sigmas_apart(before, bins.before[-1], after, bins.after[-1]) > _SIGMAS_OF_A_STRETCH
    return now - was if is_sure and now >= 2 * was and now - was >= _LEAST_GAIN else 0


def negatives(old: Side, new: Side) -> Iterator[Change]:
    first, second = old.statistics, new.statistics
    if not (first and second and first.minimum and second.histogram and old.kind.is_number and new.kind.is_number):
        return
    rows = Cumulative(new).below(Fraction())
    if rows and float(first.minimum) >= 0 and beyond_chance(0, old.rows, rows, new.rows):
        lowest = f", down to {second.minimum}" if second.minimum else ""
        yield Change(
            gravity_of_novelty(rows, new.rows, old.rows),
            rows / new.rows + NOVELTY,
            Topic.RANGE,
            f"{new.name} is negative in {counted(rows, 'row')}{lowest}; before it never was.",
            shape_of(old, new),
            (new.name,),
            (Figure.MINIMUM,),
            Link(Between(new.name, high="0", below_high=True), rows),
        )


def stale_dates(old: Side, new: Side) -> Iterator[Change]:
    """A feed's dates move on, so many rows from long before its last delivery are news."""
    first, second = old.statistics, new.statistics
    if not (old.kind.is_moment and new.kind.is_moment and first and second and second.histogram) or old.table.sampled:
        return
    if not (first.minimum and first.maximum and second.maximum):
        return
    low, high = (magnitude(text, old.kind, old.column.zone) for text in (first.minimum, first.maximum))
    if magnitude(second.maximum, new.kind, new.column.zone) < low:  # the whole delivery is an earlier one
        return
    long_before = low - max(_STALE * (high - low), Fraction(30 * DAY))
    counts = Cumulative(new)
    edges = [point for point in counts.labels if point <= long_before]
    if not edges:
        return
    # Far values share one end bin, whose rows lie long before the others.
    edge = edges[-1] if len(edges) > 1 else list(counts.labels)[1]
    rows = counts.below(edge) or 0
    if not low < edge <= high and beyond_chance(0, old.rows, rows, new.rows):
        yield Change(
            gravity_of_novelty(rows, new.rows, old.rows),
            rows / new.rows + NOVELTY,
            Topic.RANGE,
            f"{new.name} goes back to {second.minimum}; before, only to {first.minimum}.",
            shape_of(old, new),
            (new.name,),
            (Figure.MINIMUM,),
            Link(Between(new.name, high=counts.labels[edge], below_high=True), rows),
        )


def far_extremes(old: Side, new: Side) -> Iterator[Change]:
    first, second = old.statistics, new.statistics
    if not (first and second and first.minimum and first.maximum and second.minimum and second.maximum):
        return
    if old.table.sampled or not (old.kind is new.kind or (old.kind.is_number and new.kind.is_number)):
        return
    low, high = (magnitude(text, old.kind, old.column.zone) for text in (first.minimum, first.maximum))
    new_low, new_high = (magnitude(text, new.kind, new.column.zone) for text in (second.minimum, second.maximum))
    reach = max(_FAR * (high - low), Fraction(_FAR * 365 * DAY if new.kind.is_moment else 0))
    if not reach or (new_low >= low - reach and new_high <= high + reach):
        return
    is_above = new_high > high + reach
    above = Between(new.name, low=first.maximum, above_low=True)
    now, before = (f"from {statistics.minimum} to {statistics.maximum}" for statistics in (second, first))
    # One wild value always falls to one sample or the other. It is news if it carries the mean with it.
    means = [float(statistics.mean or 0) if new.kind.is_number else 0 for statistics in (first, second)]
    moves_the_mean = abs(means[1] - means[0]) > _LEAST_MEAN_MOVE * abs(means[0])
    consequence = f" Its mean {move(*means)}." if moves_the_mean else ""
    yield Change(
        Gravity.NOTABLE if moves_the_mean else Gravity.MINOR,
        NOVELTY,
        Topic.RANGE,
        f"{new.name} now ranges {now}; before, {before}.{consequence}",
        shape_of(old, new),
        (new.name,),
        (Figure.MAXIMUM if is_above else Figure.MINIMUM, *([Figure.MEAN] if moves_the_mean else [])),
        Link(above if is_above else Between(new.name, high=first.minimum, below_high=True)),
    )
