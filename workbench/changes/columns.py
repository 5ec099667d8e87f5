"""How one column changed. A difference counts only if it is both large and beyond chance."""

import re
from collections.abc import Iterator

from workbench.changes.categories import pattern_changes, value_changes
from workbench.changes.chance import NOVELTY, beyond_chance, gravity_of_novelty, gravity_of_share
from workbench.changes.change import Change, Figure, Gravity, Side, Topic
from workbench.changes.numbers import far_extremes, negatives, shift, stale_dates
from workbench.changes.shapes import nulls_grid, shape_of
from workbench.conditions import IsNull, Parses
from workbench.model.conditions import Link
from workbench.model.results import Statistics
from workbench.model.thresholds import ROWS_PER_CATEGORY
from workbench.model.values import Kind
from workbench.model.views import percent

SERIAL_NAME = re.compile(
    r"(?i:(?<![a-z])(id|no|nr|key)(?![a-z])|number|week|month|year|period|batch|date)|[a-z](Id|ID|No|Key)$"
)
_LEAST_NULL_CHANGE = 0.01

_RETYPED = 0.7
_RESIZED = 0.05


def column_changes(old: Side, new: Side) -> Iterator[Change]:
    if not (old.rows and new.rows):  # a file without rows has no types either
        return
    yield from _retyped(old, new)
    yield from _nulls(old, new)
    if _moves_on(old, new) or new.nulls == new.rows or old.nulls == old.rows:
        return
    shifts = list(shift(old, new))
    values = list(value_changes(old, new, bool(shifts)))
    ranges = [*negatives(old, new), *stale_dates(old, new)]
    # A value that piled up, or the first negative ones, say more than the range that they fell in.
    is_explained = any(change.needs_attention for change in (*values, *ranges))
    yield from (
        change for change in shifts if not is_explained or (change.severity is Gravity.SERIOUS and change.figures)
    )
    yield from ranges or ([] if shifts else far_extremes(old, new))
    yield from values
    # New values bring their own patterns along.
    told = min((change.severity.rank for change in values), default=len(Gravity))
    yield from (change for change in pattern_changes(old, new) if change.severity.rank < told)


def _nulls(old: Side, new: Side) -> Iterator[Change]:
    if old.nulls is None or new.nulls is None:
        return
    before, after = old.nulls / old.rows, new.nulls / new.rows
    size = abs(after - before)
    if not old.nulls and new.nulls and not old.table.sampled:
        gravity = gravity_of_novelty(new.nulls, new.rows, old.rows)
        size += NOVELTY
    elif size >= _LEAST_NULL_CHANGE and beyond_chance(old.nulls, old.rows, new.nulls, new.rows):
        # In a large table, even the drift from 30% to 31% is beyond chance.
        is_drift = size < 0.05 and size < min(before, after) / 2
        if is_drift:
            gravity = Gravity.MINOR
        elif after > before:
            gravity = gravity_of_share(size)
        else:
            gravity = Gravity.NOTABLE
    else:
        return
    sentence = f"{new.name} went from {percent(before)} to {percent(after)} null."
    link = Link(IsNull(new.name), new.nulls) if new.nulls else None
    yield Change(gravity, size, Topic.NULLS, sentence, nulls_grid(old, new), (new.name,), (Figure.NULLS,), link)


def _is_flag(side: Side) -> bool:
    """A boolean, or the integer of 0 and 1 that stands for one where there are none."""
    if side.column.kind is not Kind.INTEGER:
        return side.column.kind is Kind.BOOLEAN
    return (side.distinct or 0) <= 2 and set(side.counts) <= {"0", "1"}


def are_equivalent(old: Side, new: Side) -> bool:
    """Whether the types differ only as two systems' names and sizes for one thing do."""
    if old.column.kind is new.column.kind or (_is_flag(old) and _is_flag(new)):
        return True
    return {old.column.kind, new.column.kind} == {Kind.INTEGER, Kind.DECIMAL} and not (
        old.column.scale or new.column.scale
    )


def _retyped(old: Side, new: Side) -> Iterator[Change]:
    first, second = old.column, new.column
    link = None
    if are_equivalent(old, new):
        is_narrower = first.length and second.length and second.length < first.length
        system = old.table.declared.system
        is_altered = system and system == new.table.declared.system and first.type_name != second.type_name
        if not (is_narrower or is_altered) or first.written or second.written or old.table.server != new.table.server:
            return
        gravity = Gravity.MINOR
    elif old.nulls == old.rows or new.nulls == new.rows or (first.kind.is_number and second.kind.is_number):
        gravity = Gravity.MINOR
    elif old.kind is new.kind or (old.kind.is_number and new.kind.is_number):  # a few words among the numbers or dates
        wordy, other = (new, old) if second.kind is Kind.TEXT else (old, new)
        found = wordy.table.find(Statistics, wordy.name)
        strays = found.unparsed_rows if found else 0
        gravity = gravity_of_novelty(strays, wordy.rows, other.rows) if strays else Gravity.NOTABLE
        link = Link(Parses(new.name, negated=True), strays) if strays and wordy is new else None
    else:
        gravity = Gravity.SERIOUS
    sentence = f"{new.name} went from {first.type_name} to {second.type_name}."
    size = _RESIZED if gravity is Gravity.MINOR else _RETYPED
    yield Change(gravity, size, Topic.COLUMNS, sentence, shape_of(old, new), (new.name,), (Figure.TYPE,), link)


def _moves_on(old: Side, new: Side) -> bool:
    """A serial number, or a delivery's own week or batch, is different every time."""
    is_so_called = bool(SERIAL_NAME.search(new.name))
    if old.column.kind is new.column.kind is Kind.TEXT:
        constants = [re.sub(r"\d", "9", value) for side in (old, new) if side.distinct == 1 for value in side.counts]
        return len(constants) == 2 and constants[0] == constants[1] and is_so_called
    first, second = old.statistics, new.statistics
    if not (
        old.column.kind is new.column.kind is Kind.INTEGER and first and second and first.maximum and second.maximum
    ):
        return False
    high = int(first.maximum)
    distinct = old.distinct or 0
    dense_key = ROWS_PER_CATEGORY < distinct == first.count and all(
        int(statistics.maximum or 0) - int(statistics.minimum or 0) < 2 * (side.table.total_rows or side.rows)
        for side, statistics in ((old, first), (new, second))
    )
    few = 1 < distinct * ROWS_PER_CATEGORY <= old.rows and int(second.minimum or 0) < high  # such as a shop's id
    return dense_key or (int(second.maximum) > high and is_so_called and not few)
