"""What sets some rows apart from the others. A sample proposes the traits, and each is then counted exactly."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from workbench.checks.findings.base import shown
from workbench.checks.findings.columns import some_of
from workbench.conditions import Between, IsNull, OneOf, Unless, all_of
from workbench.conditions.base import Names, RowTest
from workbench.conditions.flagged import AtRows
from workbench.conditions.measuring import Scale, scale_of
from workbench.conditions.statistics import spell_measure
from workbench.conditions.values import Chunk, Flags, Measures, Values
from workbench.model.values import Kind
from workbench.model.views import percent
from workbench.tables.gathering import gathered
from workbench.tables.memory.column import Ints
from workbench.tables.open_table import OpenTable, RowIds

_SAMPLE = 2_000  # rows on each side
_MOST_COLUMNS = 200
_ODDS = 200  # against a trait's showing by chance, over all the traits that were tried
_LEAST_SHARE = 0.2
_LEAST_TO_EXPLAIN = 0.6
_MOST_VALUES = 3
_FEW_VALUES = 12


@dataclass(frozen=True)
class Trait:
    """`inside` of the `selected` rows have it, and `outside` of the `others`."""

    column: str
    words: str  # as in: all have <words>
    condition: RowTest
    inside: int
    selected: int
    outside: int
    others: int

    @property
    def share(self) -> float:
        return self.inside / self.selected

    @property
    def share_elsewhere(self) -> float:
        return self.outside / self.others

    def stands_out(self, tries: float) -> bool:
        """Whether the two sides differ by enough to matter, and by more than chance would give in so many tries."""
        here = self.share
        there = self.share_elsewhere
        is_large = here >= _LEAST_SHARE and (here - there >= 0.3 or here >= 3 * there)
        return is_large and _evidence(self) >= math.log(_ODDS * tries)

    def sentence(self) -> str:
        start = "All" if self.inside == self.selected else percent(self.share)
        elsewhere = percent(self.share_elsewhere) if self.outside else "none"
        return f"{start} have {self.words}, against {elsewhere} of the other rows."


def _evidence(trait: Trait) -> float:
    """The log of how much likelier the counts are if the two sides differ than if they do not."""

    def fit(hits: int, rows: int) -> float:
        return sum(part * math.log(part / rows) for part in (hits, rows - hits) if part)

    together = fit(trait.inside + trait.outside, trait.selected + trait.others)
    return fit(trait.inside, trait.selected) + fit(trait.outside, trait.others) - together


def explanation(table: OpenTable, selection: RowTest, names: Sequence[str]) -> Trait | None:
    """The one trait that most of the rows have."""
    return next(iter(traits(table, selection, names, 1, _LEAST_TO_EXPLAIN)), None)


def traits(
    table: OpenTable, selection: RowTest, names: Sequence[str], most: int, least_share: float = _LEAST_SHARE
) -> list[Trait]:
    """Finds up to `most` traits of the selected rows, the most telling first, and at most one for each column."""
    usable = tuple(name for name in names if table.column(name).kind not in (Kind.NESTED, Kind.OTHER, Kind.BINARY))
    usable = usable[:_MOST_COLUMNS]
    selection = table.resolved(selection)
    if table.in_memory:  # the selection is asked about several times
        selection = AtRows(table.positions(selection))
    selected = table.count(selection)
    if not usable or not 1 < selected < table.rows:
        return []
    values_of, inside, outside = _samples(table, selection, usable)
    if not len(inside) or not len(outside):
        return []
    proposed = []
    for name in usable:
        table.cancellation.check()
        clear = [
            trait
            for trait, tries in _proposals(values_of(name), inside, outside)
            if trait.share >= least_share and trait.stands_out(tries * len(usable))
        ]
        proposed += sorted(clear, key=_worth, reverse=True)[:1]
    counted = []
    for trait in sorted(proposed, key=_worth, reverse=True)[:most]:
        both = table.count(all_of(selection, trait.condition))
        elsewhere = table.count(trait.condition) - both
        counted.append(
            Trait(trait.column, trait.words, trait.condition, both, selected, elsewhere, table.rows - selected)
        )
    return sorted((trait for trait in counted if trait.stands_out(len(usable))), key=_worth, reverse=True)


def _worth(trait: Trait) -> float:
    """How telling a trait is. Of two that are as good, a single value is easier to act on than a range or a list."""
    is_simple = isinstance(trait.condition, IsNull) or (
        isinstance(trait.condition, OneOf) and len(trait.condition.values) == 1
    )
    return trait.share * (trait.share - trait.share_elsewhere) + (0.05 if is_simple else 0)


def _samples(table: OpenTable, selection: RowTest, names: Names) -> tuple[Callable[[str], Values], RowIds, RowIds]:
    """A function that gives a column's values, and the positions in them of some selected rows and some others."""
    if table.in_memory:
        inside = table.positions(selection)
        dice = np.random.default_rng(0)
        if 2 * len(inside) > table.rows or table.rows <= _SAMPLE:
            outside = table.positions(Unless(selection))
        else:
            drawn = np.unique(dice.integers(0, table.rows, 2 * _SAMPLE))
            outside = drawn[inside.take(np.searchsorted(inside, drawn), mode="clip") != drawn]
        inside, outside = (dice.choice(side, min(len(side), _SAMPLE), replace=False) for side in (inside, outside))
        return table.distinct, inside, outside
    sides = [list(_first_rows(table, names, side)) for side in (selection, Unless(selection))]
    columns = tuple(map(table.column, names))
    rows = gathered(columns, [*sides[0], *sides[1]], 2**40)
    first = sum(int(flags.sum()) for _, flags in sides[0])
    return lambda name: Values(table.column(name), rows.load(name)), np.arange(first), np.arange(first, rows.rows)


def _first_rows(table: OpenTable, names: Names, condition: RowTest) -> Iterator[tuple[Chunk, Flags]]:
    seen = 0
    needed = tuple(dict.fromkeys([*names, *condition.all_columns()]))
    for chunk, flags in table.scan(needed, condition, limit=_SAMPLE):
        if flags.any():
            yield chunk, flags & (np.cumsum(flags) <= _SAMPLE - seen)
        if (seen := seen + int(flags.sum())) >= _SAMPLE:
            return


def _proposals(values: Values, inside: RowIds, outside: RowIds) -> Iterator[tuple[Trait, float]]:
    """Yields a column's likely traits, each with the number of like traits among which it was the best."""
    present, groups = np.unique(values.encoded.codes[np.concatenate([inside, outside])], return_inverse=True)
    here, there = (np.bincount(side, minlength=len(present)) for side in np.split(groups, [len(inside)]))
    name = values.column.name

    def trait(words: str, condition: RowTest, chosen: Ints | Flags) -> Trait:
        return Trait(
            name, words, condition, int(here[chosen].sum()), len(inside), int(there[chosen].sum()), len(outside)
        )

    excess = here / len(inside) - there / len(outside)
    best = np.argsort(-excess, kind="stable")[:_MOST_VALUES]
    if present[best[0]] == len(values):
        yield trait(f"no {name}", IsNull(name), best[:1]), len(present)
    best = best[(present[best] < len(values)) & (here[best] >= 0.1 * len(inside)) & (excess[best] > 0)]
    texts = some_of(values, present[best]).spelled.to_pylist() if len(best) else []
    quote = '"' if values.column.kind is Kind.TEXT else ""
    for count in range(1, len(texts) + 1):
        listed = " or ".join(f"{quote}{shown(text)}{quote}" for text in texts[:count])
        among = OneOf(name, tuple(texts[:count]), as_reported=True)
        yield trait(f"{name} {listed}", among, best[:count]), math.comb(len(present), count)
    filled = present < len(values)
    if values.column.kind is not Kind.TEXT and scale_of(values.column) and filled.sum() > _FEW_VALUES:
        measures = Measures.of(some_of(values, present[filled]).typed)
        for words, condition, within in _ranges(values, measures, here[filled], there[filled]):
            found = trait(f"{name} {words}", condition, np.flatnonzero(filled)[within])
            yield found, _ranges_tried(found, has_two_ends=bool(condition.low and condition.high))


def _ranges_tried(trait: Trait, has_two_ends: bool) -> float:
    """Any two selected rows could have been the ends, and a narrow range could have lain in many places."""
    ends = min(trait.selected, 100)
    places = trait.others / max(trait.outside, 1) if has_two_ends else 1
    return ends * max(ends, places)


def _ranges(values: Values, measures: Measures, here: Ints, there: Ints) -> Iterator[tuple[str, Between, Ints]]:
    """The stretch of values in which the selected rows most outweigh the others."""
    known = np.flatnonzero(measures.known)
    order = known[np.argsort(measures.entries[known], kind="stable")]
    if not here[order].sum() or not there[order].sum():
        return
    lead = np.concatenate([[0], np.cumsum(here[order] / here.sum() - there[order] / there.sum())])
    end = int((lead - np.minimum.accumulate(lead)).argmax())
    start = int(lead[: end + 1].argmin())
    # A few stragglers are worth taking in, since "all" says more than "98%".
    (used,) = np.nonzero(here[order])
    if there[order[used[0] : used[-1] + 1]].sum() - there[order[start:end]].sum() <= 0.05 * there.sum():
        start, end = int(used[0]), int(used[-1]) + 1
    ends = measures.entries[order[[start, end - 1]]].tolist() if start < end else []
    if not ends or not all(map(math.isfinite, ends)):
        return
    low, high = (spell_measure(values.column, Fraction(entry) * measures.unit) for entry in ends)
    name = values.column.name
    is_number = scale_of(values.column) is Scale.NUMBER
    if there[order[end:]].sum() <= 0.002 * there.sum() and not here[order[end:]].any():
        yield f"{low} or {'more' if is_number else 'later'}", Between(name, low=low), order[start:]
    elif there[order[:start]].sum() <= 0.002 * there.sum() and not here[order[:start]].any():
        yield f"{high} or {'less' if is_number else 'earlier'}", Between(name, high=high), order[:end]
    else:
        yield f"from {low} to {high}", Between(name, low=low, high=high), order[start:end]
