"""Columns that changed places: each holds what the other held."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from workbench.changes.change import Change, Figure, Gravity, Side, Topic
from workbench.changes.shapes import shape_of, shared_bins

_UNLIKE = 0.3
_ALIKE = 0.2
_FEWEST_ROWS = 30
_MOST_CANDIDATES = 40  # every two are tried


def _gap(first: Mapping[str, int], second: Mapping[str, int]) -> float:
    totals = sum(first.values()) or 1, sum(second.values()) or 1
    return 1 - sum(min(rows / totals[0], second.get(item, 0) / totals[1]) for item, rows in first.items())


def _distance(old: Side, new: Side) -> float:
    """From 0 for the same contents to 1 for nothing in common."""
    if old.kind.is_number != new.kind.is_number or old.kind.is_moment != new.kind.is_moment:
        return 1
    nulls = abs((old.nulls or 0) / old.rows - (new.nulls or 0) / new.rows)
    if old.kind.is_moment:  # dates move on anyway
        return nulls
    if bins := shared_bins(old, new):
        return max(nulls, bins.distance)
    repeats = all(
        side.counts and 2 * sum(side.counts.values()) >= side.rows >= 3 * len(side.counts) for side in (old, new)
    )
    if repeats:
        return max(nulls, _gap(old.counts, new.counts))
    return max(nulls, _gap(old.masks, new.masks) if old.masks and new.masks else 0)


def swaps(pairs: Sequence[tuple[Side, Side]]) -> Iterator[Change]:
    usable = [(old, new) for old, new in pairs if min(old.rows, new.rows) >= _FEWEST_ROWS and not new.hidden]
    moved = [(old, new, distance) for old, new in usable if (distance := _distance(old, new)) >= _UNLIKE]
    candidates = []
    for (old_a, new_a, far_a), (old_b, new_b, far_b) in combinations(moved[:_MOST_CANDIDATES], 2):
        crossed = max(_distance(old_a, new_b), _distance(old_b, new_a))
        if crossed <= min(_ALIKE, far_a / 3, far_b / 3):
            candidates.append((crossed, old_a, new_a, new_b.name))
    taken: set[str] = set()
    for _, old, new, other in sorted(candidates, key=lambda swap: swap[0]):
        if not taken & {new.name, other}:
            taken |= {new.name, other}
            sentence = f"{new.name} and {other} seem to be swapped: each holds what the other held."
            yield Change(Gravity.SERIOUS, 1, Topic.SWAP, sentence, shape_of(old, new), (new.name, other), tuple(Figure))
