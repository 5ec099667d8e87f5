"""How one column's figures changed. A difference counts only if it is both large and beyond chance."""

import math
import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, pairwise

from workbench.model import results
from workbench.model.names import counted, listing
from workbench.model.report import Column, TableReport
from workbench.model.thresholds import ROWS_PER_CATEGORY
from workbench.model.values import DAY, Kind, comparable, magnitude, order
from workbench.model.views import Datum, Grid, RangeGrid, Share, display, percent, visible

_SIGMAS = 4  # chance gives this about once in 16,000 comparisons
_KOLMOGOROV = 2.3  # about as rare, for a distance between distributions
_LEAST_NULL_CHANGE = 0.01
_LEAST_DOUBLING = 0.03
_LEAST_SHIFT = 0.1
_FAR = 30  # times the earlier range, and for dates at least so many years
_MOST_FORMATS = 10
_SERIAL_NAME = re.compile(
    r"(?i:(?<![a-z])(id|no|nr|key)(?![a-z])|number|week|month|year|period|batch|date)|[a-z](Id|ID|No|Key)$"
)
_NOVELTY = 0.05  # what was never there before outranks a drift of the same size
_ROUTINE = 0.02
_ROWS_TO_MISS = 10  # a sample that should hold this many rows of a value is all but sure to hold one


@dataclass(frozen=True)
class Change:
    """`size` is about the share of the table that it touches. `shares` has both profiles' rows, on the same bins."""

    size: float
    kind: str
    sentence: str
    shares: Grid | None = None
    of_masks: bool = False  # its sentence quotes masks, which a reader could take for values


@dataclass(frozen=True)
class Side:
    table: TableReport
    column: Column

    @property
    def rows(self) -> int:
        return self.table.rows or 0


def _beyond_chance(first: int, of_first: int, second: int, of_second: int) -> bool:
    pooled = (first + second) / (of_first + of_second)
    error = math.sqrt(pooled * (1 - pooled) * (1 / of_first + 1 / of_second))
    return abs(first / of_first - second / of_second) > _SIGMAS * error


def column_changes(old: Side, new: Side) -> Iterator[Change]:
    if not (old.rows and new.rows):
        return
    yield from _nulls(old, new)
    if _moves_on(old, new):
        return
    shifts = list(_shift(old, new))
    yield from shifts or _range(old, new)
    first, second = (side.table.find(results.ValueDistribution, side.column.name) for side in (old, new))
    if first and second and first.ignoring_case == second.ignoring_case and old.column.kind is new.column.kind:
        lists = _spelled_alike(first, second, new.column.kind)
        if new.column.kind in (Kind.TEXT, Kind.INTEGER, Kind.BOOLEAN) and not shifts and _are_categories(old, *lists):
            yield from _listed(old, new, lists[0], lists[1], of_masks=False)
        else:
            yield from _piled_up(old, new, *lists)
    patterns = [side.table.find(results.Patterns, side.column.name) for side in (old, new)]
    if patterns[0] and patterns[1] and not (old.column.kind.is_number and new.column.kind.is_number):
        masks = [({mask.text: mask.count or 0 for mask in p.masks}, p.distinct_masks) for p in patterns if p]
        if len(masks[0][0]) <= _MOST_FORMATS:  # names and prose come in every shape
            yield from _listed(old, new, masks[0], masks[1], of_masks=True)


def _spelled_alike(old: results.ValueDistribution, new: results.ValueDistribution, kind: Kind) -> list["Listed"]:
    """A value that both list gets its later spelling, since one cell can change a column's decimals or its zone."""
    later = {comparable(item.value, kind): item.value for item in new.commonest}
    return [
        ({later.get(comparable(item.value, kind), item.value): item.count for item in found.commonest}, found.distinct)
        for found in (old, new)
    ]


def _moves_on(old: Side, new: Side) -> bool:
    """A serial number, or a delivery's own week or batch, is different every time."""
    values = [side.table.find(results.ValueDistribution, side.column.name) for side in (old, new)]
    if old.column.kind is new.column.kind is Kind.TEXT:
        constants = [
            re.sub(r"\d", "9", v.commonest[0].value) for v in values if v and v.distinct == len(v.commonest) == 1
        ]
        return len(constants) == 2 and constants[0] == constants[1] and bool(_SERIAL_NAME.search(new.column.name))
    first, second = (side.table.find(results.Statistics, side.column.name) for side in (old, new))
    if not (
        old.column.kind is new.column.kind is Kind.INTEGER and first and second and first.maximum and second.maximum
    ):
        return False
    high = int(first.maximum)
    distinct = values[0].distinct if values[0] else 0
    dense_key = ROWS_PER_CATEGORY < distinct == first.count and all(
        int(found.maximum or 0) - int(found.minimum or 0) < 2 * (side.table.total_rows or side.rows)
        for side, found in ((old, first), (new, second))
    )
    few = 1 < distinct * ROWS_PER_CATEGORY <= old.rows and int(second.minimum or 0) < high  # such as a shop's id
    return int(second.maximum) > high and (dense_key or (bool(_SERIAL_NAME.search(new.column.name)) and not few))


def _nulls(old: Side, new: Side) -> Iterator[Change]:
    first, second = (side.table.find(results.NullRatio, side.column.name) for side in (old, new))
    if not (first and second):
        return
    before = first.nulls / old.rows
    after = second.nulls / new.rows
    began = not first.nulls and second.nulls and not old.table.sampled
    large = abs(after - before) >= _LEAST_NULL_CHANGE
    if began or (large and _beyond_chance(first.nulls, old.rows, second.nulls, new.rows)):
        sentence = f"{new.column.name} went from {percent(before)} to {percent(after)} null."
        yield Change(abs(after - before) + (_NOVELTY if began else 0), "Nulls", sentence)


Listed = tuple[Mapping[str, int], int | None]  # the stored counts, and how many different items there were


def _are_categories(old: Side, first: Listed, second: Listed) -> bool:
    """Measurements and identifiers are new in every delivery, so only values that repeat or mostly stay are news."""
    repeat = (first[1] or 0) * ROWS_PER_CATEGORY <= old.rows
    return repeat or len(first[0].keys() & second[0].keys()) >= 0.9 * len(first[0])


def _shown(item: str) -> str:
    return visible(item[:60]) + ("…" if len(item) > 60 else "")


def _is_a_move(first: int, old: Side, second: int, new: Side) -> bool:
    less, more = sorted((first / old.rows, second / new.rows))
    large = more - less >= _LEAST_SHIFT or (more - less >= _LEAST_DOUBLING and more >= 2 * less)
    return large and _beyond_chance(first, old.rows, second, new.rows)


def _piled_up(old: Side, new: Side, first: Listed, second: Listed) -> Iterator[Change]:
    """One value that has taken the place of many, as a default or a placeholder does."""
    if not (first[0] and second[0]):
        return
    item = max(second[0], key=second[0].__getitem__)
    if new.column.measured_kind.is_moment:  # each delivery has days of its own, but not days from before the last
        earlier = old.table.find(results.Statistics, old.column.name)
        if (
            not earlier
            or not earlier.minimum
            or order(item, new.column.kind) >= order(earlier.minimum, new.column.kind)
        ):
            return
    most = first[0].get(item, 0 if len(first[0]) == first[1] else min(first[0].values()))
    if second[0][item] / new.rows > most / old.rows and _is_a_move(most, old, second[0][item], new):
        before, after = percent(most / old.rows), percent(second[0][item] / new.rows)
        if item not in first[0] and most > 0 and before[0] != "<":
            before = f"at most {before}"
        sentence = f'In {new.column.name}, the value "{_shown(item)}" went from {before} to {after} of rows.'
        yield Change(second[0][item] / new.rows - most / old.rows + _NOVELTY, "Values", sentence)


def _range(old: Side, new: Side) -> Iterator[Change]:
    """The first negative numbers, or an extreme far outside all that there was."""
    first, second = (side.table.find(results.Statistics, side.column.name) for side in (old, new))
    kind = new.column.measured_kind
    name = new.column.name
    if not (first and second and first.minimum and second.minimum and old.column.measured_kind is kind):
        return
    low, high, new_low, new_high = (
        magnitude(text or "", kind, new.column.zone)
        for found in (first, second)
        for text in (found.minimum, found.maximum)
    )
    negative = _Cumulative(second, new.column).below(Fraction()) if second.histogram and kind.is_number else None
    reach = max(_FAR * (high - low), Fraction(_FAR * 365 * DAY if kind.is_moment else 0))
    if negative and low >= 0 and _beyond_chance(0, old.rows, negative, new.rows):
        sentence = f"{name} is negative in {counted(negative, 'row')}, down to {second.minimum}; before it never was."
        yield Change(negative / new.rows + _NOVELTY, "Range", sentence)
    elif reach and not old.table.sampled and (new_low < low - reach or new_high > high + reach):
        now, before = (f"from {found.minimum} to {found.maximum}" for found in (second, first))
        sentence = f"{name} now ranges {now}; before, {before}."
        yield Change(_NOVELTY, "Range", sentence)


def _absent(side: Side, listed: Listed, other: Side, other_counts: Mapping[str, int], sure: bool) -> list[str]:
    """The other's items that this side lacks. Its list must be whole; unless it is `sure`, rare ones come and go."""
    if len(listed[0]) != listed[1]:
        return []
    least = _ROWS_TO_MISS * (1 + other.rows / side.rows) if side.table.sampled else 1 if sure else _ROWS_TO_MISS
    return [item for item, count in other_counts.items() if item not in listed[0] and count >= least]


def _listed(old: Side, new: Side, first: Listed, second: Listed, of_masks: bool) -> Iterator[Change]:
    noun = "pattern" if of_masks else "value"
    before = first[0]
    after = second[0]
    name = new.column.name
    # Where the earlier profile had rare items of its own, more of them are no news.
    settled = min(before.values(), default=_ROWS_TO_MISS) >= min(_ROWS_TO_MISS, old.rows / _ROWS_TO_MISS**2)
    appeared = _absent(old, first, new, after, settled)
    vanished = _absent(new, second, old, before, settled)
    both = [item for item in after if item in before]
    rows = [
        (Datum(item), Share(before.get(item, 0), old.rows), Share(after.get(item, 0), new.rows))
        for item in (*appeared, *vanished, *both)
    ]
    shares = Grid((noun.title(), "Before", "After"), tuple(rows))
    # Each delivery has its own days, and amounts come in any number of digits.
    kind = new.column.measured_kind
    weight = _ROUTINE if (kind.is_number if of_masks else kind.is_moment) else 1
    for items, counts, side, verb in ((appeared, after, new, "gained"), (vanished, before, old, "lost")):
        if touched := sum(counts[item] for item in items):
            examples = listing(list(map(_shown, items)), "and", 3)
            sentence = f"{name} {verb} {counted(len(items), noun)}, in {counted(touched, 'row')}: {examples}."
            yield Change(
                weight * (touched / side.rows + (_NOVELTY if side is new and touched > 2 else 0)),
                f"{noun.title()}s",
                sentence,
                shares,
                of_masks,
            )
    moves = {
        item: abs(after[item] / new.rows - before[item] / old.rows)
        for item in both
        if _is_a_move(before[item], old, after[item], new)
    }
    if moves and not (appeared or vanished):
        item = max(moves, key=lambda item: (moves[item] * after[item] / before[item], item))  # what grew says most
        change = f"from {percent(before[item] / old.rows)} to {percent(after[item] / new.rows)} of rows"
        sentence = f'In {name}, the {noun} "{_shown(item)}" went {change}.'
        yield Change(moves[item], f"{noun.title()}s", sentence, shares, of_masks)


class _Cumulative:
    """How many values lie below a point, where a stored histogram says so exactly."""

    def __init__(self, found: results.Statistics, column: Column) -> None:
        texts = [found.histogram[0].low, *(part.high for part in found.histogram)]
        self.labels = {magnitude(text, column.measured_kind, column.zone): text for text in texts}
        self._edges = list(self.labels)
        self._counts = [0, *accumulate(part.count for part in found.histogram)]
        self.total = self._counts[-1]

    def below(self, point: Fraction) -> int | None:
        at = bisect_left(self._edges, point)
        if at == len(self._edges):
            return self.total
        return self._counts[at] if at == 0 or self._edges[at] == point else None


def _shift(old: Side, new: Side) -> Iterator[Change]:
    """A move in the distribution. Only numbers are compared, since dates move on with every delivery."""
    first, second = (side.table.find(results.Statistics, side.column.name) for side in (old, new))
    if not (first and second and old.column.measured_kind.is_number and new.column.measured_kind.is_number):
        return
    distance = 0.0
    shares = None
    counts = first.count or old.rows, second.count or new.rows
    error = math.sqrt(1 / counts[0] + 1 / counts[1])
    if first.histogram and second.histogram:
        distance, shares = _on_shared_bins(_Cumulative(first, old.column), _Cumulative(second, new.column))
        distance *= distance > _KOLMOGOROV * error
    if None in (first.mean, second.mean):
        return
    if not distance and first.deviation and second.deviation:  # SSIS has no bins, and an outlier leaves few
        spread = max(float(first.deviation), float(second.deviation))
        apart = abs(float(second.mean or 0) - float(first.mean or 0)) / spread if spread else 0
        distance = math.erf(apart / 8**0.5) if apart > _SIGMAS * error else 0  # the distance of two such normal curves
    if distance >= _LEAST_SHIFT:
        means = (display(Datum(found.mean, new.column.measured_kind, derived=True)) for found in (first, second))
        yield Change(
            distance, "Distribution", "{} shifted; its mean went from {} to {}.".format(new.column.name, *means), shares
        )


def _on_shared_bins(old: _Cumulative, new: _Cumulative) -> tuple[float, Grid]:
    """No bin is ever split, so every share is exact."""
    labels = old.labels | new.labels
    known = [
        (labels[point], first, second)
        for point in sorted(labels)
        if (first := old.below(point)) is not None and (second := new.below(point)) is not None
    ]
    rows = tuple(
        (f"{low[0]} to under {high[0]}", Share(high[1] - low[1], old.total), Share(high[2] - low[2], new.total))
        for low, high in pairwise(known)
    )
    distance = max(abs(first / old.total - second / new.total) for _, first, second in known)
    return distance, RangeGrid(("Range", "Before", "After"), rows, tuple(start for start, _, _ in known[:-1]))
