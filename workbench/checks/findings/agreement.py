"""How far rows that share a value in one column agree in another. Several findings build on this."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow.compute as pc

from workbench.checks.findings.columns import Columns
from workbench.conditions.values import Flags, Values
from workbench.model.values import Kind
from workbench.sources.arrow import to_numpy
from workbench.sources.base import blocks
from workbench.sources.threads import THREADS
from workbench.tables.memory.column import Ints
from workbench.tables.memory.groups import mixed, rows_with
from workbench.tables.open_table import RowIds

LEAST_GROUP = 3
_LEAST_ROWS = 15
_LEAST_BEYOND_CHANCE = 0.3
_LOOSE = 0.25  # for pairs of rows, beyond chance
_CLOSE = 0.4
_ROWS_WORTH_THREADS = 50_000
_BYTES_FOR_A_ROW = 48
_CELLS_FOR_A_SEARCH = 8
_LEAST_DEVIATIONS = 5
_MOST_DETERMINANTS = 6  # of one column
_MANY_THINGS = 10
_MOST_UNEVEN = 1.6  # 1 for errors at random
_MOST_ALIKE = 0.55  # of the pairs of dissenters in a group
_SLIPS_TO_SCREEN = 200
_MOST_SLIPS = 200_000
_MOST_PAIRS = 600
_FEWEST_PAIRS = 40
_CELLS_PER_DETERMINANT = 200_000


@dataclass(frozen=True, eq=False)
class Agreement:
    """The arrays `usual` to `total` have an entry for each group. Empty cells and known faults are left out."""

    determinant: str
    dependent: str
    usual: Ints  # the commonest code
    support: Ints  # the rows that have it
    total: Ints
    chance: float  # the share of the dependent's commonest value
    dissenters: RowIds  # in order
    groups: Ints  # of the dissenters
    company: Ints  # for each dissenter, the rows of its group that have its value
    are_slips: Flags  # for each dissenter, whether its value is the usual one mistyped
    unfilled: RowIds  # empty or faulty cells, in groups that also have a value

    @cached_property
    def rows(self) -> int:
        """The rows in the groups that are large enough to judge."""
        return int(self.total[self.total >= LEAST_GROUP].sum())

    @cached_property
    def things(self) -> int:
        """The number of groups that are large enough to judge."""
        return int(np.count_nonzero(self.total >= LEAST_GROUP))

    @cached_property
    def share(self) -> float:
        """The share of rows that agree with their group. A slip agrees, since it still shows which value was meant."""
        return 1 - int(np.count_nonzero(~self.are_slips)) / self.rows

    @cached_property
    def beyond_chance(self) -> float:
        """0 if the groups agree no more than any rows would, and 1 if they agree fully."""
        return (self.share - self.chance) / (1 - self.chance) if self.chance < 1 else 0

    @cached_property
    def stands_alone(self) -> Flags:
        """For each dissenter, whether it looks like a lone error. Among many slips, some coincide by chance."""
        return np.asarray(self.are_slips | (self.company == 1) | self.is_noise)

    @cached_property
    def is_noise(self) -> bool:
        """Errors fall evenly on the groups, and a group's have little in common. True exceptions come in clusters."""
        if self.things < _MANY_THINGS or len(self.dissenters) < _MANY_THINGS:
            return False
        judged = self.total >= LEAST_GROUP
        per_group = np.bincount(self.groups, minlength=len(self.total))
        expected = self.total[judged] * len(self.dissenters) / self.rows
        unevenness = ((per_group[judged] - expected) ** 2 / expected).mean()
        alike = (self.company - 1).sum() / max(1, (per_group[self.groups] - 1).sum())
        return bool(unevenness <= _MOST_UNEVEN and alike <= _MOST_ALIKE)

    @cached_property
    def is_outvoted(self) -> Flags:
        support = self.support[self.groups]
        return np.asarray(((2 * support > self.total[self.groups]) | self.are_slips) & (support >= 2 * self.company))


def faulty_rows(columns: Columns, agreement: Agreement) -> RowIds:
    """The rows whose dependent cell is known to be wrong, in groups that also have a value."""
    codes = columns.codes(agreement.dependent)[agreement.unfilled]
    return np.asarray(agreement.unfilled[codes > columns.size(agreement.dependent)])


def agreements(columns: Columns) -> list[Agreement]:
    """The agreement of each pair of columns in which one tells much about the other."""

    def in_turn(pair: tuple[str, str]) -> Agreement:
        with columns.table.budget.working(_BYTES_FOR_A_ROW * columns.rows):
            return _agreement(columns, *pair)

    def measure() -> list[Agreement]:
        with ThreadPoolExecutor(THREADS if columns.rows > _ROWS_WORTH_THREADS else 1) as pool:
            found = list(pool.map(in_turn, _likely_pairs(columns)))
        return [
            agreement
            for agreement in found
            if agreement.rows >= _LEAST_ROWS and agreement.beyond_chance >= _LEAST_BEYOND_CHANCE
        ]

    return columns.remembered("agreements", measure)


def _likely_pairs(columns: Columns) -> Iterator[tuple[str, str]]:
    """Some pairs of rows that share the determinant show whether the whole table is worth counting."""
    names = [name for name in columns.names if columns.size(name) > 1 and _repeats_enough(columns, name)]
    if len(names) < 2:
        return
    sizes = np.array([columns.size(name) for name in names])
    sample = np.stack([columns.codes(name)[columns.sample] for name in names], axis=1)
    sample[sample >= sizes] = -1
    shares = [counts / counts.sum() for counts in map(columns.value_counts, names)]
    chance = np.array([share @ share for share in shares])
    pairs = min(_MOST_PAIRS, max(_FEWEST_PAIRS, _CELLS_PER_DETERMINANT // len(names)))
    strengths = np.stack([_strengths(sample, at, pairs, chance) for at in range(len(names))])
    # Loose agreement matters only where one column loosely determines most of the others.
    is_central = (strengths >= _LOOSE).sum(axis=1) >= max(3, 0.6 * (len(names) - 2))
    for dependent, by_determinant in enumerate(strengths.T):
        for at in np.argsort(-by_determinant, kind="stable")[:_MOST_DETERMINANTS]:
            if by_determinant[at] >= (_LOOSE if is_central[at] else _CLOSE):
                yield names[at], names[dependent]


def _repeats_enough(columns: Columns, name: str) -> bool:
    if columns.size(name) > 0.8 * columns.rows:
        return False
    counts = columns.value_counts(name)
    return bool(counts[counts >= LEAST_GROUP].sum() >= max(_LEAST_ROWS, 0.1 * counts.sum()))


def _strengths(sample: Ints, determinant: int, most_pairs: int, chance: Ints) -> Ints:
    """For each column, how much more often than by chance two rows with the same determinant agree in it."""
    order = np.argsort(sample[:, determinant], kind="stable")
    keys = sample[order, determinant]
    starts = np.flatnonzero((keys[1:] == keys[:-1]) & (keys[1:] >= 0))
    starts = starts[:: -(-len(starts) // most_pairs) or 1]
    one, other = sample[order[starts]], sample[order[starts + 1]]
    filled = (one >= 0) & (other >= 0)
    pairs = np.maximum(filled.sum(axis=0), 1)
    excess = ((one == other) & filled).sum(axis=0) / pairs - chance
    is_clear = excess**2 * pairs >= _LEAST_DEVIATIONS**2 * chance * (1 - chance)
    is_clear[determinant] = False
    return np.where(is_clear & (chance < 1), excess / np.maximum(1 - chance, 1e-9), 0)


def _agreement(columns: Columns, determinant: str, dependent: str) -> Agreement:
    """Only the groups that have more than one code need sorting, and in good data those are few."""
    columns.table.cancellation.check()
    groups = columns.codes(determinant)
    codes = columns.codes(dependent)
    size = columns.size(dependent)
    usual, is_mixed = mixed(groups, columns.size(determinant) + 2, codes, size)
    is_mixed[-2:] = False
    total = np.where((usual < size) & ~is_mixed, columns.counts(determinant), 0)
    total[-2:] = 0
    support = total.copy()
    rows = rows_with(is_mixed, groups) if is_mixed.any() else np.zeros(0, np.int32)
    is_filled = codes.take(rows) < size
    unfilled = rows[~is_filled].astype(np.int64)
    rows = rows[is_filled]
    keys, counts = _pairs(groups, codes, size, rows)
    for_group = keys // size
    np.add.at(total, for_group, counts)
    rising = np.argsort(counts, kind="stable")  # of several assignments to one place, the last stands
    usual[for_group[rising]] = keys[rising] % size
    support[for_group[rising]] = counts[rising]
    judged = total >= LEAST_GROUP
    commonest = np.bincount(usual[judged], support[judged]).max(initial=0) / max(1, support[judged].sum())
    parts = (rows[block] for block in blocks(len(rows) or 1))
    dissenters = np.concatenate(
        [part[codes.take(part) != usual.take(groups.take(part))] for part in parts], dtype=np.int64
    )
    dissenters = dissenters[judged[groups[dissenters]]]
    their_groups = groups[dissenters].astype(np.int64)
    company = _looked_up(keys, counts, their_groups * size + codes[dissenters])
    are_slips = _are_slips(columns.values(dependent), codes[dissenters], usual[their_groups], usual[judged])
    # Every agreement stays until the last finding is sought, and a table may have millions of groups.
    usual, support, total, dissenters, their_groups, company = map(
        columns.table.budget.keep_numbers, (usual, support, total, dissenters, their_groups, company)
    )
    return Agreement(
        determinant, dependent, usual, support, total, commonest, dissenters, their_groups, company, are_slips, unfilled
    )


def _pairs(groups: Ints, codes: Ints, size: int, rows: Ints) -> tuple[Ints, Ints]:
    """In order, each pair of a group and a code that these rows have, as one number, and its rows."""
    pairs = np.multiply(groups.take(rows), size, dtype=np.int64)
    pairs += codes.take(rows)
    if pairs.max(initial=0) >= len(pairs):
        return np.unique(pairs, return_counts=True)
    table = np.bincount(pairs)
    return np.flatnonzero(table), table[table > 0]


def _looked_up(keys: Ints, counts: Ints, wanted: Ints) -> Ints:
    """The counts of the `wanted` keys. Many binary searches are slow, so a table is used while it is small."""
    if not len(wanted) or keys[-1] > _CELLS_FOR_A_SEARCH * len(wanted):
        return np.asarray(counts[np.searchsorted(keys, wanted)])
    table = np.zeros(keys[-1] + 1, np.int32)
    table[keys] = counts
    return table.take(wanted).astype(np.int64)


def _are_slips(values: Values, found: Ints, meant: Ints, real: Ints) -> Flags:
    """Flags each text that no group agrees on, and that is a letter or two away from its group's usual one."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    slips = np.zeros(len(found), bool)
    if values.column.kind is not Kind.TEXT:
        return slips
    some = slice(None, None, len(found) // _SLIPS_TO_SCREEN + 1)
    if len(found) > 10 * _SLIPS_TO_SCREEN and not _are_slips(values, found[some], meant[some], real).any():
        return slips
    (unknown,) = np.nonzero(~np.isin(found, real))
    if not 0 < len(unknown) <= _MOST_SLIPS:
        return slips
    texts = [values.texts.take(codes[unknown]) for codes in (found, meant)]
    letters = [pc.replace_substring_regex(side, r"\d", "") for side in texts]
    distances = process.cpdist(*(side.to_pylist() for side in texts), scorer=OSA.distance)
    lengths = to_numpy(pc.utf8_length(texts[1]))
    is_rare = 3 * values.counts[found[unknown]] <= values.counts[meant[unknown]]
    slips[unknown] = (distances <= 1 + lengths // 8) & (lengths > 1) & to_numpy(pc.not_equal(*letters)) & is_rare
    return slips
