"""Which values and patterns a column gained, lost, or has much more of."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from workbench.changes.chance import NOVELTY, gravity_of_novelty, gravity_of_share, is_a_move
from workbench.changes.change import Change, Figure, Gravity, Side, Topic
from workbench.changes.shapes import listed_grid, shape_of
from workbench.changes.wording import brief
from workbench.conditions import HasMask, OneOf, any_of, holding
from workbench.model.conditions import Link
from workbench.model.names import counted, listing
from workbench.model.thresholds import ROWS_PER_CATEGORY
from workbench.model.values import Kind, order
from workbench.model.views import Grid, Share, percent

_MOST_FORMATS = 10

_ROUTINE = 0.02
_ROWS_TO_MISS = 10  # a sample that should hold this many rows of a value is all but sure to hold one


@dataclass(frozen=True)
class _Listed:
    """The stored counts of a side's values or masks."""

    side: Side
    of_masks: bool

    @property
    def counts(self) -> Mapping[str, int]:
        return self.side.masks if self.of_masks else self.side.counts

    @property
    def is_whole(self) -> bool:
        if not self.of_masks:
            return self.side.lists_every_value
        return self.side.patterns is not None and len(self.counts) == self.side.patterns.distinct_masks

    @property
    def noun(self) -> str:
        return "pattern" if self.of_masks else "value"

    def spelled(self, items: Sequence[str]) -> list[str]:
        return list(items) if self.of_masks else [self.side.spellings[item] for item in items]

    def examples(self, items: Sequence[str]) -> str:
        return listing([brief(item) for item in self.spelled(items)], "and", 3)

    def change(self, gravity: Gravity, size: float, sentence: str, shares: Grid | None, items: Sequence[str]) -> Change:
        """A change whose rows are those that have one of `items`."""
        name = self.side.name
        spelled = self.spelled(items)
        rows = sum(self.counts[item] for item in items)
        ignores_case = bool(self.side.values and self.side.values.ignoring_case)
        words = ""
        if not items or self.side.hidden:
            link = None
        elif self.of_masks:
            link = Link(any_of(*(HasMask(name, mask) for mask in spelled)), rows)
            words = f"{name} is like {listing([brief(mask) for mask in spelled], 'or', 3)}"
        elif len(items) == 1:
            link = Link(holding([name], spelled, ignores_case), rows)
        else:
            link = Link(OneOf(name, tuple(spelled), ignore_case=ignores_case, as_reported=True), rows)
        topic = Topic.PATTERNS if self.of_masks else Topic.VALUES
        return Change(gravity, size, topic, sentence, shares, (name,), (), link, words, self.of_masks)


def value_changes(old: Side, new: Side, has_shifted: bool) -> Iterator[Change]:
    if not (old.values and new.values) or old.values.ignoring_case != new.values.ignoring_case:
        return
    kinds = {old.column.kind, new.column.kind}
    if len(kinds) > 1 and not all(kind.is_number or kind is Kind.BOOLEAN for kind in kinds):
        return
    if kinds <= {Kind.TEXT, Kind.INTEGER, Kind.BOOLEAN} and not has_shifted and _are_categories(old, new):
        yield from _listed_changes(_Listed(old, False), _Listed(new, False))
    else:
        yield from _piled_up(old, new)


def pattern_changes(old: Side, new: Side) -> Iterator[Change]:
    if not (old.masks and new.masks) or (old.column.kind.is_number and new.column.kind.is_number):
        return
    if old.column.kind is not new.column.kind and Kind.TEXT not in (old.column.kind, new.column.kind):
        return
    first, second = _Listed(old, True), _Listed(new, True)
    if len(old.masks) <= _MOST_FORMATS:
        yield from _listed_changes(first, second)
        return
    # Names and prose come in every shape, so only shapes that are both unknown and common are news.
    unknown = [mask for mask, rows in new.masks.items() if mask not in old.masks and rows >= _ROWS_TO_MISS]
    rows = sum(new.masks[mask] for mask in unknown)
    unlisted = max(0, old.rows - (old.nulls or 0) - sum(old.masks.values()))
    if rows / new.rows > unlisted / old.rows and is_a_move(unlisted, old.rows, rows, new.rows):
        sentence = (
            f"{new.name} has patterns that were rare or absent, in {counted(rows, 'row')}: {second.examples(unknown)}."
        )
        gravity = Gravity.MINOR if _is_routine(first, second, unknown) else gravity_of_share(rows / new.rows)
        shares = _unknown_grid(old, unlisted, new, rows)
        yield second.change(gravity, rows / new.rows, sentence, shares, unknown)


def _unknown_grid(old: Side, most_before: int, new: Side, rows: int) -> Grid:
    row = "These patterns (before: at most)", Share(most_before, old.rows), Share(rows, new.rows)
    return Grid(("Pattern", "Before", "After"), (row,))


def _are_categories(old: Side, new: Side) -> bool:
    """Measurements and identifiers are new in every delivery, so only values that repeat or mostly stay are news."""
    repeat = (old.distinct or 0) * ROWS_PER_CATEGORY <= old.rows
    return repeat or len(old.counts.keys() & new.counts.keys()) >= 0.9 * len(old.counts)


def _piled_up(old: Side, new: Side) -> Iterator[Change]:
    """One value that has taken the place of many, as a default or a placeholder does."""
    if not (old.counts and new.counts):
        return
    item = max(new.counts, key=new.counts.__getitem__)
    value = new.spellings[item]
    if new.kind.is_moment and not _is_out_of_its_time(value, old, new):
        return
    most = old.counts.get(item, 0 if old.lists_every_value else min(old.counts.values()))
    gain = new.counts[item] / new.rows - most / old.rows
    if gain > 0 and is_a_move(most, old.rows, new.counts[item], new.rows):
        before, after = percent(most / old.rows), percent(new.counts[item] / new.rows)
        if item not in old.counts and most / old.rows >= 0.001:
            before = f"at most {before}"
        sentence = f'In {new.name}, the value "{brief(value)}" went from {before} to {after} of rows.'
        shares = (
            shape_of(old, new) if new.statistics else listed_grid("Value", [item], old, {item: most}, new, new.counts)
        )
        yield _Listed(new, False).change(gravity_of_share(gain), gain + NOVELTY, sentence, shares, [item])


def _is_out_of_its_time(value: str, old: Side, new: Side) -> bool:
    """Each delivery has days of its own, but none from before the last, unless the whole of it is earlier."""
    earliest = old.statistics and old.statistics.minimum
    latest = new.statistics and new.statistics.maximum
    if not (earliest and latest):
        return False
    kind = new.column.kind
    return order(value, kind) < order(earliest, kind) and (
        new.distinct == 1 or order(earliest, kind) <= order(latest, kind)
    )


def _absent(listed: _Listed, other: _Listed, sure: bool) -> list[str]:
    """The other's items that this side lacks. Its list must be whole; unless it is `sure`, rare ones come and go."""
    if not listed.is_whole:
        return []
    least: float = 1 if sure else _ROWS_TO_MISS
    if listed.side.table.sampled:
        least = _ROWS_TO_MISS * (1 + other.side.rows / listed.side.rows)
    return [item for item, count in other.counts.items() if item not in listed.counts and count >= least]


def _is_routine(first: _Listed, second: _Listed, items: Sequence[str]) -> bool:
    """Each delivery has its own days, and amounts, days and growing ids come in any number of digits."""
    side = second.side
    if not second.of_masks:
        return side.kind.is_moment
    forms = [{re.sub("9+", "9", mask) for mask in listed.counts} for listed in (first, second)]
    if any(re.sub("9+", "9", mask) not in forms[0] & forms[1] for mask in items):
        return False
    has_grown = side.distinct == side.rows and min(map(len, side.masks)) >= min(map(len, first.counts))
    return side.kind.is_number or side.kind.is_moment or has_grown


def _listed_changes(first: _Listed, second: _Listed) -> Iterator[Change]:
    old, new = first.side, second.side
    before, after = first.counts, second.counts
    # Where the earlier profile had rare items of its own, more of them are no news.
    settled = min(before.values(), default=_ROWS_TO_MISS) >= min(_ROWS_TO_MISS, old.rows / _ROWS_TO_MISS**2)
    appeared = _absent(first, second, settled)
    vanished = _absent(second, first, settled)
    both = [item for item in after if item in before]
    moves = [item for item in both if is_a_move(before[item], old.rows, after[item], new.rows)]
    shown = dict.fromkeys([*appeared, *vanished, *moves, *both])
    shares = listed_grid(second.noun.title(), shown, old, before, new, after)
    yield from _on_one_side(first, second, appeared, shares, are_new=True)
    yield from _on_one_side(first, second, vanished, shares, are_new=False)
    if moves and not (appeared or vanished):
        sizes = {item: abs(after[item] / new.rows - before[item] / old.rows) for item in moves}
        # What grew says most.
        item = max(moves, key=lambda item: (sizes[item] * after[item] / max(1, before[item]), item))
        span = f"from {percent(before[item] / old.rows)} to {percent(after[item] / new.rows)} of rows"
        sentence = f"In {new.name}, the {second.noun} {second.examples([item])} went {span}."
        gravity = Gravity.MINOR if _is_routine(first, second, [item]) else gravity_of_share(sizes[item] / 2)
        if not _follows_the_nulls(old, before[item], new, after[item]):
            yield second.change(gravity, sizes[item], sentence, shares, [item])


def _on_one_side(first: _Listed, second: _Listed, items: list[str], shares: Grid, are_new: bool) -> Iterator[Change]:
    """The change for items that only the later side has, or only the earlier one."""
    having, lacking = (second, first) if are_new else (first, second)
    touched = sum(having.counts[item] for item in items)
    if not touched:
        return
    # Among many rare items some are always missed, so those are judged by their commonest alone.
    is_open = min(lacking.counts.values(), default=_ROWS_TO_MISS) < _ROWS_TO_MISS
    evidence = max(having.counts[item] for item in items) if is_open else touched
    gravity = gravity_of_novelty(evidence, having.side.rows, lacking.side.rows)
    size = touched / having.side.rows + (NOVELTY if are_new and touched > 2 else 0)
    if _is_routine(first, second, items):
        gravity = Gravity.MINOR
        size *= _ROUTINE
    elif gravity is not Gravity.MINOR:
        gravity = gravity_of_share(touched / having.side.rows)
    rows = counted(touched, "row" if are_new else "earlier row")
    what = f"{counted(len(items), having.noun)}, in {rows}: {having.examples(items)}"
    sentence = f"{second.side.name} {'gained' if are_new else 'lost'} {what}."
    change = second.change(gravity, size, sentence, shares, items if are_new else ())
    yield change if having.of_masks else replace(change, figures=(Figure.DISTINCT,))


def _follows_the_nulls(old: Side, before: int, new: Side, after: int) -> bool:
    """More nulls leave fewer of everything else, which is no second change."""
    filled = [max(1, side.rows - (side.nulls or 0)) for side in (old, new)]
    return not is_a_move(before, filled[0], after, filled[1])
