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
from workbench.sources.text_bytes import bytes_of

Words = npt.NDArray[np.uint64]
Rows = npt.NDArray[np.int32]

LEAST_ROWS = 50_000
_ROWS_TO_JUDGE = 20_000
_SELDOM = 0.03
_BATCH = 16_384  # rows whose words stay in the cache
_MOST_WORDS = 8  # eight-byte words that are hashed from a text's start; its last word counts too
_ODD = np.uint64(0x9E3779B97F4A7C15)


def seldom_repeats(values: pa.ChunkedArray) -> bool:
    can_be_hashed = _is_text(values.type) or (pa.types.is_primitive(values.type) and values.type.bit_width == 64)
    if len(values) < LEAST_ROWS or not can_be_hashed:
        return False
    first = values[: min(_ROWS_TO_JUDGE, len(values) // 16)].drop_null()
    return len(first) > 1000 and len(pc.unique(first)) >= (1 - _SELDOM * len(first) / _ROWS_TO_JUDGE) * len(first)


def _is_text(arrow_type: pa.DataType) -> bool:
    return bool(arrow_type in (pa.string(), pa.large_string()))


def _hash_texts(texts: pa.Array, rounds: int, hashes: Words) -> None:
    offsets, data = bytes_of(texts)
    # Eight bytes of room before the first text, so that every text has a word that ends where it does.
    padded = np.concatenate([np.zeros(8, np.uint8), data])
    words = np.ndarray((len(padded) - 7,), "<u8", padded, strides=(1,))
    ends = offsets.astype(np.intp)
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
        block_keys = keys[block]
        if _is_text(values.type):
            _hash_texts(values[block], rounds, block_keys)
        else:
            words = values[block].view(pa.uint64()).to_numpy()
            block_keys[:] = (words ^ (words >> 32)) * _ODD
        block_keys &= ~low
        block_keys |= np.arange(block.start, block.start + len(block_keys), dtype=np.uint64)
    return keys


def _first_with_its_hash(values: pa.Array) -> Rows:
    """For each row, the first row that has the same hash."""
    low = np.uint64(2 ** len(values).bit_length() - 1)
    keys = _sort_keys(values, low)
    keys.sort()
    firsts = np.arange(len(values), dtype=np.int32)
    for block in blocks(len(keys) - 1):
        block_keys = keys[block.start : block.stop + 1]  # from the last of the block before
        later = np.flatnonzero((block_keys[1:] ^ block_keys[:-1]) <= low) + 1
        leaders = np.maximum.accumulate(np.where(np.diff(later, prepend=-1) > 1, later - 1, 0))
        leading_rows = (block_keys[leaders] & low).astype(np.intp)
        leading_rows[leaders == 0] = firsts[block_keys[0] & low]
        firsts[(block_keys[later] & low).astype(np.intp)] = leading_rows
    return firsts


def _first_with_its_value(values: pa.Array) -> Rows:
    """For each row, the first row that has the same value."""
    firsts = _first_with_its_hash(values)
    exact = values if _is_text(values.type) else values.view(pa.int64())
    unlike = []
    for block in blocks(len(values), _BATCH):
        block_firsts = firsts[block]
        rows = (
            np.flatnonzero(block_firsts != np.arange(block.start, block.start + len(block_firsts), dtype=np.int32))
            + block.start
        )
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
    # So far `codes` holds each row's first row. That gives way to its code, which the first row has by then.
    for block in blocks(len(codes)):
        block_codes = codes[block]
        later = np.flatnonzero(~is_first[block])
        firsts = block_codes[later]
        block_codes[:] = np.cumsum(is_first[block], dtype=np.int32) + (size - 1)
        size += len(block_codes) - len(later)
        block_codes[later] = codes[firsts]
        np.add.at(counts, block_codes[later].astype(np.intp), 1)
    if column.null_count:
        every = np.full(len(column), len(counts), np.int32)
        every[column.is_valid().to_numpy()] = codes
        codes = every
    return codes, values, counts
