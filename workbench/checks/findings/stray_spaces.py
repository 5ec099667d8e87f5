"""Spaces at either end of a value."""

from collections.abc import Iterator
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from workbench.checks.findings.base import Detection, Mender
from workbench.checks.findings.cells import Cells
from workbench.conditions import HasFlaw, flaws
from workbench.conditions.values import positions_in
from workbench.tables.memory.column import top

KIND = flaws.STRAY_SPACES
_LEAST_USUAL = 3  # rows
_MOST_USUAL = 1_000  # values
_LEAST_LETTERS = 3  # in shorter codes the case may be the meaning


def find(cells: Cells) -> Iterator[Detection]:
    if not cells.is_text or not (flags := flaws.stray_spaces(cells.values)).any():
        return
    lengths = cells.values.lengths()
    is_padding = not cells.column.written and lengths.min() == lengths.max() == cells.column.length  # as CHAR(n) does
    if found := cells.objecting_to_values(KIND, flags, "has stray spaces at an end", _trimming(cells), not is_padding):
        demand = HasFlaw(cells.name, KIND, negated=True)
        yield replace(found, demand=demand, family=KIND, together="have stray spaces at an end", least_family=3)


def _trimming(cells: Cells) -> Mender:
    """Trimming "york " must not leave a new spelling beside the usual "York"."""
    known = cells.values.texts
    counts = cells.values.counts

    def trimmed(texts: pa.Array) -> list[str]:
        bare = pc.utf8_trim(texts, flaws.SPACES)
        is_new = pc.and_(positions_in(known, bare).is_null(), pc.greater_equal(pc.utf8_length(bare), _LEAST_LETTERS))
        usual = known.take(top(known, counts, min(_MOST_USUAL, int((counts >= _LEAST_USUAL).sum()))))
        respelt = usual.take(pc.index_in(pc.utf8_lower(bare), pc.utf8_lower(usual)))
        return list(pc.if_else(is_new, pc.coalesce(respelt.cast(bare.type), bare), bare).to_pylist())

    return trimmed
