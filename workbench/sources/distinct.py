"""The distinct values of a column in which few repeat.

A hash table of a million values misses the cache at every step. Sorting the rows by a hash is several times faster, and
only the rows that then seem to repeat need be compared.
"""

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.compute as pc

from workbench.sources.base import blocks
from workbench.sources.budget import Budget

Words = npt.NDArray[np.uint64]
Rows = npt.NDArray[np.int32]

LEAST_ROWS = 50_000
_ROWS_TO_JUDGE = 20_000
_SELDOM = 0.03
_BATCH = 16_384  # whose words stay in the cache
_MOST_WORDS = 8  # of a text, from its start; its last word counts too
_ODD = np.uint64(0x9E3779B97F4A7C15)


def seldom_repeats(values: pa.ChunkedArray) -> bool:
    if len(values) < LEAST_ROWS or not (
        _is_text(values.type) or (pa.types.is_primitive(values.type) and values.type.bit_width == 64)
    ):
        return False
    first = values[: min(_ROWS_TO_JUDGE, len(values) // 16)].drop_null()
    return len(first) > 1000 and len(pc.unique(first)) >= (1 - _SELDOM * len(first) / _ROWS_TO_JUDGE) * len(first)


def _is_text(arrow_type: pa.DataType) -> bool:
    return bool(arrow_type in (pa.string(), pa.large_string()))


def _hash_texts(texts: pa.Array, rounds: int, hashes: Words) -> None:
    _, offsets, data = texts.buffers()
    bounds = np.frombuffer(offsets, np.int32 if texts.type == pa.string() else np.int64)[texts.offset :][
        : len(texts) + 1
    ]
    # Eight bytes of room before the first text, so that every text has a word that ends where it does.
    padded = np.concatenate([np.zeros(8, np.uint8), np.frombuffer(data or b"", np.uint8)[bounds[0] : bounds[-1]]])
    words = np.ndarray((len(padded) - 7,), "<u8", padded, strides=(1,))
    ends = (bounds - bounds[0]).astype(np.intp)
    lengths = np.diff(ends)
    starts = ends[:-1] + 8
    ends = ends[1:]
    others = (8 * np.maximum(8 - lengths, 0)).astype(np.uint64)  # bits of a short text's word that are not its own
    hashes[:] = lengths
    for word in range(rounds, -1, -1):
        hashes ^= words[np.minimum(starts + 8 * (word - 1), ends) if word else ends] >> others
        hashes *= _ODD
        hashes ^= hashes >> 32
    hashes *= _ODD


def stable_hashes(texts: pa.Array) -> Words:
    """Equal texts get equal hashes, whatever else their arrays hold."""
    hashes = np.empty(len(texts), np.uint64)
    _hash_texts(texts, _MOST_WORDS, hashes)
    return hashes


def _sort_keys(values: pa.Array, low: np.uint64) -> Words:
    """Each row's hash, with its position in the `low` bits."""
    keys = np.empty(len(values), np.uint64)
    rounds = min(_MOST_WORDS, values.nbytes // len(values) // 8)  # enough for a text of the usual length
    for block in blocks(len(values), _BATCH):
        own = keys[block]
        if _is_text(values.type):
            _hash_texts(values[block], rounds, own)
        else:
            words = values[block].view(pa.uint64()).to_numpy()
            own[:] = (words ^ (words >> 32)) * _ODD
        own &= ~low
        own |= np.arange(block.start, block.start + len(own), dtype=np.uint64)
    return keys


def _first_with_its_hash(values: pa.Array) -> Rows:
    """For each row."""
    low = np.uint64(2 ** len(values).bit_length() - 1)
    keys = _sort_keys(values, low)
    keys.sort()
    firsts = np.arange(len(values), dtype=np.int32)
    for block in blocks(len(keys) - 1):
        own = keys[block.start : block.stop + 1]  # from the last of the block before
        later = np.flatnonzero((own[1:] ^ own[:-1]) <= low) + 1
        leaders = np.maximum.accumulate(np.where(np.diff(later, prepend=-1) > 1, later - 1, 0))
        found = (own[leaders] & low).astype(np.intp)
        found[leaders == 0] = firsts[own[0] & low]
        firsts[(own[later] & low).astype(np.intp)] = found
    return firsts


def _first_with_its_value(values: pa.Array) -> Rows:
    firsts = _first_with_its_hash(values)
    exact = values if _is_text(values.type) else values.view(pa.int64())
    unlike = []
    for block in blocks(len(values), _BATCH):
        own = firsts[block]
        rows = np.flatnonzero(own != np.arange(block.start, block.start + len(own), dtype=np.int32)) + block.start
        unlike.append(rows[pc.not_equal(exact.take(rows), exact.take(firsts[rows])).to_numpy(zero_copy_only=False)])
    if len(rows := np.concatenate(unlike)):
        # These only share a hash with their first row, so they can repeat only one another.
        codes = pc.dictionary_encode(exact.take(rows)).indices.to_numpy()
        firsts[rows] = rows[np.unique(codes, return_index=True)[1]][codes]
    return firsts


def encode_by_sorting(column: pa.ChunkedArray, budget: Budget) -> tuple[Rows, pa.Array, npt.NDArray[np.int64]]:
    """Codes, values in the order in which they first appear, and their counts. NULL's code is one past the last."""
    filled = column.drop_null() if column.null_count else column
    values = filled.chunk(0) if filled.num_chunks == 1 else budget.joined(filled.chunks, filled)
    codes = _first_with_its_value(values)
    is_first = np.empty(len(values), bool)
    for block in blocks(len(values)):
        is_first[block] = codes[block] == np.arange(*block.indices(len(values)), dtype=np.int32)
    if not is_first.all():
        values = budget.joined((values[block].filter(is_first[block]) for block in blocks(len(values), 2**20)), values)
    counts = np.ones(len(values), np.int64)
    size = 0
    for block in blocks(len(codes)):  # each row's first gives way to its code, which an earlier row has by then
        own, later = codes[block], np.flatnonzero(~is_first[block])
        firsts = own[later]
        own[:] = np.cumsum(is_first[block], dtype=np.int32) + (size - 1)
        size += len(own) - len(later)
        own[later] = codes[firsts]
        np.add.at(counts, own[later].astype(np.intp), 1)
    if column.null_count:
        every = np.full(len(column), len(counts), np.int32)
        every[column.is_valid().to_numpy()] = codes
        codes = every
    return codes, values, counts
