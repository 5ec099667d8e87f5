"""Reconciling two tables of any size. Both are divided by their keys into parts that fit in memory."""

import math
from collections.abc import Sequence
from contextlib import closing
from itertools import chain, zip_longest

import numpy as np
import pyarrow as pa

from workbench.changes.reconciling.forms import Form, Pairing
from workbench.changes.reconciling.matching import Matching
from workbench.changes.reconciling.outcome import Outcome
from workbench.changes.reconciling.proposing import discovered_key, paired_names
from workbench.changes.reconciling.rows import Parts, Side, cells_of
from workbench.changes.reconciling.terms import Terms
from workbench.model.control import WorkbenchError
from workbench.model.names import counted, listing, resolve
from workbench.model.values import Kind
from workbench.sources.base import Job
from workbench.sources.distinct import stable_hashes
from workbench.sources.temporary import TemporaryFolder

# Comparing a part takes a few times the size of its rows, and more if every column is spelled out to be a key.
_ROOM_WITH_A_KEY = 4
_ROOM_FOR_BAGS = 10
_ODD = np.uint64(0x9E3779B97F4A7C15)


def reconcile(left: Side, right: Side, outcome: Outcome, memory: int, job: Job) -> None:
    """Fills in the outcome, which has its name and its terms."""
    name = outcome.name
    terms = outcome.terms
    outcome.left_columns = tuple(column.name for column in left.columns)
    outcome.right_columns = tuple(column.name for column in right.columns)
    pairings = _pairings(left, right, terms, outcome)
    firsts = [next(side.batches, pa.table({})) for side in (left, right)]
    are_whole = (len(firsts[0]), len(firsts[1])) == (left.rows, right.rows)
    key = _key(pairings, left, right, outcome)
    if not key and terms.key is None:
        key = discovered_key(pairings, firsts[0], firsts[1], are_whole)
        outcome.key_origin = "discovered"
    outcome.key = tuple(pairing.left.name for pairing in key)
    if not key and any(pairing.tolerance for pairing in pairings):
        raise WorkbenchError("A tolerance needs a key, to say which rows to compare. Name one.")
    size = sum(side.rows * first.nbytes / max(1, len(first)) for side, first in zip((left, right), firsts, strict=True))
    count = max(1, math.ceil(size * (_ROOM_WITH_A_KEY if key else _ROOM_FOR_BAGS) / memory))
    matching = Matching(pairings, key, outcome, job.cancellation)
    with closing(TemporaryFolder()) as folder:
        parts = Parts(count, folder.path / "left"), Parts(count, folder.path / "right")
        read = 0
        # In turns, since a server gives up on a client that stops reading for long.
        for batches in zip_longest(*(chain([firsts.pop(0)], side.batches) for side in (left, right))):
            for at, batch in enumerate(batches):
                job.cancellation.check()
                if batch is not None and len(batch):
                    parts[at].add(batch, _hashes(batch, key or pairings, at) if count > 1 else None)
                    read += len(batch)
            job.say(f"Reading {name}: {read:,} of {left.rows + right.rows:,} rows")
        for at in range(count):
            job.say(f"Comparing {name}" + (f": part {at + 1:,} of {count:,}" if count > 1 else ""))
            pa.default_memory_pool().release_unused()
            matching.compare(parts[0].take(at), parts[1].take(at))
    _note_spellings(pairings, outcome)


def _note_spellings(pairings: Sequence[Pairing], outcome: Outcome) -> None:
    if respelt := [pairing for pairing in pairings if pairing.respelt]:
        cells = counted(sum(pairing.respelt for pairing in respelt), "cell is", "cells are")
        names = listing([pairing.left.name for pairing in respelt])
        outcome.notes.append(f"In {names}, {cells} equal as a number but written differently.")
    if undecided := [pairing.left.name for pairing in pairings if pairing.has_open_dates]:
        outcome.gaps.append(
            f"The dates of {listing(undecided)} could have the day or the month first, so they count as different. "
            "Give the file's date order."
        )


def _pair_names(left: Sequence[str], right: Sequence[str], terms: Terms, outcome: Outcome) -> None:
    """Notes in the outcome which columns are compared, which are left out as asked, and which have no partner."""
    given = {resolve(one, left, "column"): resolve(other, right, "column") for one, other in terms.pairs}
    if len(set(given.values())) < len(given):
        raise WorkbenchError("A column of the right can be paired with only one of the left.")
    alike = paired_names(*_unpaired(left, right, given))
    pairs = given | {one: other for one, other in alike.items() if not _name_two_units(one, other)}
    unwanted = {name.casefold() for name in terms.ignored}
    left_out = [
        one for one, other in pairs.items() if one not in given and {one.casefold(), other.casefold()} & unwanted
    ]
    alone = _unpaired(left, right, pairs)
    outcome.ignored = (*left_out, *(name for names in alone for name in names if name.casefold() in unwanted))
    for side, names in zip(("left", "right"), alone, strict=True):
        if unpaired := [name for name in names if name.casefold() not in unwanted]:
            outcome.not_compared += tuple(unpaired)
            outcome.gaps.append(f"Not compared, as only the {side} has them: {listing(unpaired)}.")
    outcome.pairs = {name: pairs[name] for name in left if name in pairs and name not in left_out}


def _unpaired(left: Sequence[str], right: Sequence[str], pairs: dict[str, str]) -> tuple[list[str], list[str]]:
    return [name for name in left if name not in pairs], [name for name in right if name not in pairs.values()]


def _pairings(left: Side, right: Side, terms: Terms, outcome: Outcome) -> list[Pairing]:
    on_the_left, on_the_right = ({column.name: column for column in side.columns} for side in (left, right))
    _pair_names(list(on_the_left), list(on_the_right), terms, outcome)
    if not outcome.pairs:
        raise WorkbenchError("The two tables have no column in common. Say which belong together.")
    pairings = [Pairing(on_the_left[one], on_the_right[other], terms.leniency) for one, other in outcome.pairs.items()]
    for pairing in pairings:
        if scale := pairing.scale:
            pairing.left = left.settled(pairing.left, scale)
            pairing.right = right.settled(pairing.right, scale)
    if half_zoned := [pairing.left.name for pairing in pairings if _has_one_zone(pairing)]:
        outcome.notes.append(f"Only one side of {listing(half_zoned)} has a time zone, so the other is taken as UTC.")
    return pairings


def _has_one_zone(pairing: Pairing) -> bool:
    are_times = pairing.form is Form.MOMENT and pairing.left.kind is pairing.right.kind is Kind.DATETIME
    return are_times and bool(pairing.left.zone) != bool(pairing.right.zone)


def _name_two_units(one: str, other: str) -> bool:
    """As "cost $" and "cost €" do, which differ only in punctuation."""
    signs = [set(name) & set("$€£¥₹%") for name in (one, other)]
    return all(signs) and signs[0] != signs[1]


def _key(pairings: Sequence[Pairing], left: Side, right: Side, outcome: Outcome) -> list[Pairing]:
    """The key that was given, or else a declared one of which every column is compared."""
    by_left = {pairing.left.name: pairing for pairing in pairings}
    by_right = {pairing.right.name: pairing for pairing in pairings}
    if outcome.terms.key is not None:
        outcome.key_origin = "given"
        known = {
            name: pairing for name, pairing in by_right.items() if name.casefold() != pairing.left.name.casefold()
        } | by_left
        return list(dict.fromkeys(known[resolve(name, list(known), "compared column")] for name in outcome.terms.key))
    outcome.key_origin = "declared"
    for declared, known in ((left.declared_key, by_left), (right.declared_key, by_right)):
        if declared and set(declared) <= known.keys():
            return [known[name] for name in declared]
    return []


def _hashes(batch: pa.Table, key: Sequence[Pairing], side: int) -> np.typing.NDArray[np.uint64]:
    hashes = np.zeros(len(batch), np.uint64)
    for pairing in key:
        texts = pairing.canonical(cells_of(batch, pairing.column(side)))
        hashes = (hashes ^ stable_hashes(texts.fill_null(""))) * _ODD
    return hashes
