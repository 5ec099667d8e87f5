"""The masks of a column, counted, and the shapes that they reduce to."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pyarrow as pa

from workbench.sources.arrow import TEXT
from workbench.sources.budget import Budget
from workbench.sources.growing import GrowingColumn
from workbench.sources.text_bytes import bytes_of, mask_of, strings_of
from workbench.tables.engine import Shape, ShapeRule
from workbench.tables.memory.column import Ints, top, totals

_BATCH = 8_000  # the bytes of so many texts stay in the cache
_PIECE = 16 * _BATCH


def _batches(texts: pa.Array) -> list[pa.Array]:
    return [texts.slice(start, _BATCH) for start in range(0, len(texts), _BATCH)]


def _grouped(
    texts: pa.Array, counts: Ints, reduce: Callable[[pa.Array], pa.Array], budget: Budget
) -> tuple[pa.Array, Ints, Ints]:
    """What the texts reduce to, the rows of each such group, and for each text the position of its group."""
    if not len(texts):
        return pa.nulls(0, TEXT), counts, counts
    column = GrowingColumn(budget)
    for start in range(0, len(texts), _PIECE):
        batches = _batches(texts.slice(start, _PIECE))
        column.add(pa.chunked_array(map(reduce, batches), TEXT), is_last=start + _PIECE >= len(texts))
    reduced = column.encoded()
    return reduced.values, totals(reduced.codes, counts), reduced.codes


def masks_of(texts: pa.Array, counts: Ints, budget: Budget) -> tuple[pa.Array, Ints]:
    return _grouped(texts, counts, mask_of, budget)[:2]


def _classes(rule: ShapeRule) -> bytes:
    letters = f"x{rule.joiners}{'' if rule.case_sensitive else 'A'}"
    return bytes.maketrans((letters + rule.delimiters).encode(), b"a" * len(letters) + b" " * len(rule.delimiters))


def _is_run(classed: Ints) -> Ints:
    found: Ints = ((classed | 32) == ord("a")) | (classed == ord("9")) | (classed == ord(" "))
    return found


def _tokens(masks: pa.Array, classes: bytes) -> tuple[Ints, Ints, Ints]:
    """Offsets of the masks, the class of each byte, and where each token starts."""
    offsets, data = bytes_of(masks)
    classed = np.frombuffer(data.tobytes().translate(classes), np.uint8)
    starts = np.ones(len(data) + 1, bool)
    starts[1:-1] = (classed[1:] != classed[:-1]) | ~_is_run(classed[1:])
    starts[offsets] = True
    return offsets, classed, np.flatnonzero(starts)


def _shape(masks: pa.Array, classes: bytes) -> pa.Array:
    offsets, classed, starts = _tokens(masks, classes)
    return strings_of(np.searchsorted(starts, offsets), classed[starts[:-1]])


def _widths(masks: pa.Array, classes: bytes) -> tuple[int | None, ...]:
    """All these masks have one shape, so their tokens line up as the columns of a matrix."""
    widths: list[int | None] | None = None
    for batch in _batches(masks):
        _, classed, starts = _tokens(batch, classes)
        lengths = np.diff(starts).reshape(len(batch), -1)
        kinds = classed[starts[: lengths.shape[1]]]
        first_bytes = bytes_of(batch)[1][starts[:-1]].reshape(lengths.shape)
        fixed = (lengths == lengths[0]).all(axis=0)
        fixed &= (kinds != ord(" ")) | ((lengths[0] == 1) & (first_bytes == ord(" ")).all(axis=0))
        runs = _is_run(kinds)
        in_batch = [int(width) if same else None for width, same in zip(lengths[0][runs], fixed[runs], strict=True)]
        widths = in_batch if widths is None else [a if a == b else None for a, b in zip(widths, in_batch, strict=True)]
    return tuple(widths or ())


def shapes_of(masks: pa.Array, counts: Ints, rule: ShapeRule, limit: int, budget: Budget) -> list[Shape]:
    classes = _classes(rule)
    shapes, rows, groups = _grouped(masks, counts, partial(_shape, classes=classes), budget)
    return [
        Shape(shapes[at].as_py(), int(rows[at]), _widths(masks.filter(groups == at), classes))
        for at in top(shapes, rows, limit).tolist()
    ]
