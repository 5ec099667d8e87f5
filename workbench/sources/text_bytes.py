"""Arithmetic on the bytes of Arrow strings, which is some fifty times faster than regular expressions."""

from typing import Any

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.compute as pc

Ints = npt.NDArray[Any]


def bytes_of(texts: pa.Array) -> tuple[Ints, Ints]:
    """Offsets from 0, and the bytes that they point into."""
    _, offsets, data = texts.buffers()
    bounds = np.frombuffer(offsets, np.int32 if texts.type == pa.string() else np.int64, texts.offset + len(texts) + 1)
    bounds = bounds[texts.offset :]
    return bounds - bounds[0], np.frombuffer(data or b"", np.uint8)[bounds[0] : bounds[-1]]


def strings_of(offsets: Ints, data: Ints) -> pa.Array:
    offsets = offsets.astype(np.int64, copy=False)
    return pa.LargeStringArray.from_buffers(len(offsets) - 1, pa.py_buffer(offsets), pa.py_buffer(data))


def _masked(data: Ints) -> Ints:
    """Sums on whole vectors of bytes beat a lookup for each. They wrap round, as they should."""
    place = (data | 32) - ord("a")  # in the alphabet, whatever the case
    digit = data - ord("0")
    masks: Ints = data - place * (place < 26).view(np.uint8) + (9 - digit) * (digit < 10).view(np.uint8)
    return masks


def mask_of(texts: pa.Array) -> pa.Array:
    offsets, data = bytes_of(texts)
    masks = strings_of(offsets, _masked(data))
    if not len(data) or data.max() < 128:
        return masks
    foreign = pc.invert(pc.string_is_ascii(masks))
    rest = masks.filter(foreign)
    for letters, stand_in in ((r"[^\P{Lu}A]", "A"), (r"[^\P{Ll}a]", "a"), (r"[\p{Lo}\p{Lm}\p{Lt}]", "x")):
        rest = pc.replace_substring_regex(rest, letters, stand_in)
    return pc.replace_with_mask(masks, foreign, rest)
