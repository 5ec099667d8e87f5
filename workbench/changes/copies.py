"""Two tables that should be the same, as after a migration. There, even the smallest difference is news."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Context, Decimal

from workbench.changes.change import Change, Figure, Gravity, Side, Topic
from workbench.changes.shapes import are_measured_alike, shape_of, shared_bins
from workbench.changes.wording import brief, exact
from workbench.conditions import Between, IsNull, holding
from workbench.model.conditions import Link
from workbench.model.results import LengthDistribution
from workbench.model.values import DAY, Kind, magnitude

_FEW_ROWS = 3
_CLOSE = 0.3  # of the rows that would move between two independent samples
_EVIDENCE = math.log(10_000)
_FLOAT_ERROR = 1e-12
_MOST_SAID = 3


@dataclass(frozen=True)
class _Likeness:
    is_close: bool
    evidence: float  # the log of the odds against two independent samples being so close


@dataclass(frozen=True)
class _Difference:
    figure: Figure | None
    words: str
    link: Link | None = None


def _lengths(side: Side) -> dict[int, int]:
    found = side.table.find(LengthDistribution, side.name) if side.column.kind is Kind.TEXT else None
    return {item.length: item.count for item in found.lengths} if found else {}


def _counts(old: Side, new: Side) -> list[tuple[int, int]]:
    if bins := shared_bins(old, new):
        return bins.each
    if old.lists_every_value and new.lists_every_value:
        return [(old.counts.get(item, 0), new.counts.get(item, 0)) for item in old.counts | new.counts]
    before, after = _lengths(old), _lengths(new)
    return [(before.get(length, 0), after.get(length, 0)) for length in before | after] if before and after else []


def _likeness(old: Side, new: Side) -> _Likeness | None:
    counts = [pair for pair in [*_counts(old, new), (old.nulls or 0, new.nulls or 0)] if any(pair)]
    if len(counts) < 2:
        return None
    moved = sum(abs(after - before) for before, after in counts) / 2
    by_chance = sum(math.sqrt((before + after) / 2 / math.pi) for before, after in counts)
    is_close = moved <= max(_FEW_ROWS, _CLOSE * by_chance)
    if is_close and new.kind is Kind.INTEGER and new.distinct == new.rows:  # rows numbered from 1 are alike in any week
        return None
    return _Likeness(is_close, max(0, (len(counts) - 1) * math.log(by_chance / (moved + 0.5))) if is_close else 0)


def _is_later(old: Side, new: Side) -> bool:
    """Whether its dates begin and end at least a day later, as those of the next delivery do."""
    first, second = old.statistics, new.statistics
    if not (first and second and old.kind is new.kind and new.kind in (Kind.DATE, Kind.DATETIME)):
        return False
    ends = ((first.minimum, second.minimum), (first.maximum, second.maximum))
    return all(a and b and magnitude(b, new.kind) - magnitude(a, old.kind) >= DAY for a, b in ends)


def copy_changes(pairs: Sequence[tuple[Side, Side]], across_systems: bool) -> Iterator[Change]:
    """Yields nothing unless the tables have as many rows and are more alike than two deliveries would be."""
    if not pairs or any(_is_later(*pair) for pair in pairs):
        return
    first, second = pairs[0]
    if first.rows != second.rows or first.table.sampled or second.table.sampled:
        return
    likenesses = [_likeness(*pair) for pair in pairs]
    known = list(filter(None, likenesses))
    unlike = sum(not likeness.is_close for likeness in known)
    evidence = sum(likeness.evidence for likeness in known)
    if not across_systems and (4 * unlike > len(known) or evidence < _EVIDENCE):
        return
    for (old, new), likeness in zip(pairs, likenesses, strict=True):
        if differences := list(_differences(old, new)):
            if across_systems:
                gravity = Gravity.SERIOUS
            elif likeness and not likeness.is_close:
                # A list of shops may stay the same from week to week, while the takings beside it are all new.
                gravity = Gravity.MINOR
            else:
                gravity = Gravity.NOTABLE
            words = "; ".join(difference.words for difference in differences[:_MOST_SAID])
            yield Change(
                gravity,
                0.01 * len(differences),
                Topic.COPY,
                f"{new.name} differs although the row count is the same: {words}.",
                shape_of(old, new),
                (new.name,),
                tuple(difference.figure for difference in differences if difference.figure),
                next((difference.link for difference in differences if difference.link), None),
            )


def _differ(old: Side, before: str, new: Side, after: str) -> bool:
    first, second = magnitude(before, old.kind, old.column.zone), magnitude(after, new.kind, new.column.zone)
    if old.kind is not new.kind and Kind.FLOAT in (old.kind, new.kind):  # no float is exactly 0.1
        return abs(first - second) > _FLOAT_ERROR * max(abs(first), abs(second))
    # A time that lost its zone may have kept either its instant or its clock.
    return first != second and (bool(old.column.zone) == bool(new.column.zone) or not after.startswith(before[:19]))


def _differences(old: Side, new: Side) -> Iterator[_Difference]:
    measured = list(_of_measures(old, new)) if are_measured_alike(old, new) else []
    yield from measured
    if old.nulls is not None and new.nulls is not None and old.nulls != new.nulls:
        link = Link(IsNull(new.name), new.nulls) if new.nulls > old.nulls else None
        yield _Difference(Figure.NULLS, f"its nulls went from {old.nulls:,} to {new.nulls:,}", link)
    if old.distinct is not None and new.distinct is not None and old.distinct != new.distinct:
        yield _Difference(Figure.DISTINCT, f"its distinct values went from {old.distinct:,} to {new.distinct:,}")
    if not measured:
        yield from list(_of_values(old, new))[:1] or _of_lengths(old, new)


def _of_measures(old: Side, new: Side) -> Iterator[_Difference]:
    first, second = old.statistics, new.statistics
    if not (first and second):
        return
    if first.sum and second.sum and _differ(old, first.sum, new, second.sum):
        by = Context(prec=12).subtract(Decimal(second.sum), Decimal(first.sum))
        span = f"from {exact(first.sum, old.kind)} to {exact(second.sum, new.kind)}"
        yield _Difference(Figure.TOTAL, f"its total went {span} ({by:+,f})")
    for figure, before, after in (
        (Figure.MINIMUM, first.minimum, second.minimum),
        (Figure.MAXIMUM, first.maximum, second.maximum),
    ):
        if before and after and _differ(old, before, new, after):
            is_higher = magnitude(after, new.kind, new.column.zone) > magnitude(before, old.kind, old.column.zone)
            beyond = (
                Between(new.name, low=before, above_low=True)
                if is_higher
                else Between(new.name, high=before, below_high=True)
            )
            link = Link(beyond) if is_higher == (figure is Figure.MAXIMUM) else None
            yield _Difference(figure, f"its {figure} went from {before} to {after}", link)


def _of_values(old: Side, new: Side) -> Iterator[_Difference]:
    """The value that gained most comes first."""
    if old.column.kind is not new.column.kind and {old.column.kind, new.column.kind} != {Kind.BOOLEAN, Kind.INTEGER}:
        return
    if (
        not (old.values and new.values)
        or old.values.ignoring_case != new.values.ignoring_case
        or old.column.zone != new.column.zone
    ):
        return
    known = [item for item in new.counts if item in old.counts or old.lists_every_value]
    for item in sorted(known, key=lambda item: old.counts.get(item, 0) - new.counts[item]):
        before, after = old.counts.get(item, 0), new.counts[item]
        if before != after:
            value = new.spellings[item]
            link = Link(holding([new.name], [value], new.values.ignoring_case), after) if after > before else None
            yield _Difference(None, f'the rows with "{brief(value)}" went from {before:,} to {after:,}', link)


def _of_lengths(old: Side, new: Side) -> Iterator[_Difference]:
    before, after = (sum(length * rows for length, rows in _lengths(side).items()) for side in (old, new))
    if before and after and before != after:
        yield _Difference(None, f"its characters in all went from {before:,} to {after:,}")
