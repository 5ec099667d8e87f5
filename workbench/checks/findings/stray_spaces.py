"""Spaces at either end of a value."""

from collections.abc import Iterator
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from workbench.checks.findings.base import Detection
from workbench.checks.findings.cells import Cells
from workbench.conditions import HasFlaw, flaws

KIND = flaws.STRAY_SPACES


def find(cells: Cells) -> Iterator[Detection]:
    if not cells.is_text or not (flags := flaws.stray_spaces(cells.values)).any():
        return
    lengths = cells.values.lengths()
    is_padding = not cells.column.written and lengths.min() == lengths.max() == cells.column.length  # as CHAR(n) does
    if found := cells.objecting_to_values(KIND, flags, "has stray spaces at an end", _trimmed, not is_padding):
        demand = HasFlaw(cells.name, KIND, negated=True)
        yield replace(found, demand=demand, family=KIND, together="have stray spaces at an end", least_family=3)


def _trimmed(texts: pa.Array) -> list[str]:
    return list(pc.utf8_trim(texts, flaws.SPACES).to_pylist())
