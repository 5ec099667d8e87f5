"""One dictionary-encoded column."""

import threading
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.compute as pc

from workbench.model.results import ValueCount
from workbench.sources.arrow import spell_values, to_numpy
from workbench.sources.base import Encoded

Ints = npt.NDArray[Any]
T = TypeVar("T")
_FEW = 1_000


class Memo:
    """Computes each thing once, even when several threads ask at the same moment."""

    def __init__(self) -> None:
        self._values: dict[object, Any] = {}
        self._locks: dict[object, threading.Lock] = {}

    def get(self, key: object, compute: Callable[[], T]) -> T:
        with self._locks.setdefault(key, threading.Lock()):
            if key not in self._values:
                self._values[key] = compute()
            value: T = self._values[key]
            return value

    def drop(self, key: object) -> None:
        self._values.pop(key, None)


class CodedColumn:
    def __init__(self, encoded: Encoded) -> None:
        self.codes = encoded.codes
        self.values = encoded.values
        self.counts = encoded.counts
        self.parsed = encoded.parsed
        self.texts = encoded.values if encoded.written is None else encoded.written
        self.encoded = encoded
        self.take = encoded.take
        self.nulls = len(self.codes) - int(self.counts.sum())
        self.size = len(self.values) + bool(self.nulls)

    def lowered(self) -> Encoded:
        lower = pc.dictionary_encode(pc.utf8_lower(self.values))
        recoded = np.append(to_numpy(lower.indices), len(lower.dictionary)).astype(np.int32)
        return Encoded.of(recoded[self.codes], lower.dictionary)

    def unparsed(self, limit: int) -> tuple[int, list[ValueCount]]:
        if self.parsed is None:
            return 0, []
        misfits = to_numpy(self.parsed.is_null())
        values = self.values.filter(misfits)
        counts = self.counts[misfits]
        return int(counts.sum()), listed(values, counts, top(values, counts, limit))

    def ranks(self, codes: Ints) -> Ints:
        """Small integers that sort as these codes' values do, NULL first."""
        used = np.zeros(len(self.values) + 1, bool)
        used[codes] = True
        present = np.flatnonzero(used[:-1])
        ranks = np.zeros(len(used), np.int64)
        ranks[present[to_numpy(pc.sort_indices(self.values.take(present)))]] = np.arange(1, len(present) + 1)
        return ranks[codes]


def contenders(counts: Ints, limit: int) -> tuple[Ints, Ints]:
    """Positions that are surely among the `limit` largest counts, and those tied for the last places."""
    if limit >= len(counts) or not limit:
        return np.arange(min(limit, len(counts))), np.arange(0)
    # Most values of a near key occur once, and partitioning is slow among so many ties.
    above = counts[counts > (least := counts.min())]
    cutoff = least if len(above) < limit else np.partition(above, -limit)[-limit]
    return np.flatnonzero(counts > cutoff), np.flatnonzero(counts == cutoff)


def _hopefuls(values: pa.Array, tied: Ints, wanted: int) -> Ints:
    """Narrows the tied positions to those that may be among the `wanted` smallest, by a bound from a sample."""
    if len(tied) < _FEW * wanted:
        return tied
    few = values.take(tied[:: len(tied) // (_FEW * wanted // 8)])
    bound = few[pc.sort_indices(few)[wanted].as_py()]
    return np.asarray(tied[~to_numpy(pc.greater(values, bound))[tied]])


def top(values: pa.Array, counts: Ints, limit: int) -> Ints:
    """Positions of the largest counts, ties in order of value, without sorting every value."""
    sure, tied = contenders(counts, limit)
    if len(tied) > limit - len(sure):
        tied = _hopefuls(values, tied, limit - len(sure))
        pool = values.take(tied)
        if pa.types.is_floating(pool.type):  # selection would leave NaN out
            first = pc.sort_indices(pool)[: limit - len(sure)]
        else:
            first = pc.select_k_unstable(pool, limit - len(sure), [("value", "ascending")])
        tied = tied[to_numpy(first)]
    chosen: Ints = np.concatenate([sure, tied])
    chosen = chosen[to_numpy(pc.sort_indices(values.take(chosen)))]
    return np.asarray(chosen[np.argsort(-counts[chosen], kind="stable")])


def listed(values: pa.Array, counts: Ints, positions: Ints) -> list[ValueCount]:
    texts = spell_values(values.take(positions))
    return [ValueCount(text or "", count) for text, count in zip(texts, counts[positions].tolist(), strict=True)]


def totals(groups: Ints, counts: Ints, size: int = 0) -> Ints:
    """Sums of `counts` by group; exact, as row counts stay far below 2**53."""
    return np.bincount(groups, counts, size).astype(np.int64)
