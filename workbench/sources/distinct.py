"""The distinct values of a column in which few repeat.

A hash table of a million values misses the cache at every step. Sorting the rows by a hash is several times faster, and
only the rows that then seem to repeat need be compared.
"""

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.compute as pc

Words = npt.NDArray[np.uint64]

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


def _hashes(values: pa.Array) -> Words:
    if not _is_text(values.type):
        words = np.frombuffer(values.buffers()[1], np.uint64)[values.offset :][: len(values)]
        return (words ^ (words >> 32)) * _ODD
    hashes = np.empty(len(values), np.uint64)
    rounds = min(_MOST_WORDS, values.nbytes // len(values) // 8)  # enough for a text of the usual length
    for start in range(0, len(values), _BATCH):
        _hash_texts(values.slice(start, _BATCH), rounds, hashes[start : start + _BATCH])
    return hashes


def _repeats(values: pa.Array) -> tuple[npt.NDArray[np.intp], npt.NDArray[np.intp]]:
    """The rows that repeat an earlier one, and for each the first row with its value."""
    keys = _hashes(values)
    low = np.uint64(2 ** len(values).bit_length() - 1)
    keys &= ~low
    keys |= np.arange(len(values), dtype=np.uint32)
    keys.sort()
    later = np.flatnonzero((keys[1:] ^ keys[:-1]) <= low) + 1
    leaders = np.maximum.accumulate(np.where(np.diff(later, prepend=-1) > 1, later - 1, 0))
    rows = (keys[later] & low).astype(np.intp)
    firsts = (keys[leaders] & low).astype(np.intp)
    exact = values if _is_text(values.type) else values.view(pa.int64())
    if len(unlike := np.flatnonzero(pc.not_equal(exact.take(rows), exact.take(firsts)).to_numpy(zero_copy_only=False))):
        # These only share a hash with their first row, so they can repeat only one another. They are in order.
        codes = pc.dictionary_encode(exact.take(rows[unlike])).indices.to_numpy()
        firsts[unlike] = rows[unlike][np.unique(codes, return_index=True)[1]][codes]
    return rows[rows != firsts], firsts[rows != firsts]


def encode_by_sorting(column: pa.ChunkedArray) -> tuple[npt.NDArray[np.int32], pa.Array, npt.NDArray[np.int64]]:
    """Codes, values in the order in which they first appear, and their counts. NULL's code is one past the last."""
    filled = column.drop_null() if column.null_count else column
    values = filled.chunk(0) if filled.num_chunks == 1 else filled.combine_chunks()
    rows, firsts = _repeats(values)
    is_first = np.ones(len(values), bool)
    is_first[rows] = False
    codes = np.cumsum(is_first, dtype=np.int32) - 1
    codes[rows] = repeated = codes[firsts]
    counts = np.bincount(repeated, minlength=len(values) - len(rows)) + 1
    if column.null_count:
        every = np.full(len(column), len(counts), np.int32)
        every[column.is_valid().to_numpy()] = codes
        codes = every
    return codes, values.filter(is_first) if len(rows) else values, counts
