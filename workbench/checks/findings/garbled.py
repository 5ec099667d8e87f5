"""Text that was read in the wrong encoding before it came to us."""

from collections.abc import Iterator
from dataclasses import replace

import pyarrow as pa

from workbench.checks.findings.base import Detection
from workbench.checks.findings.cells import Cells
from workbench.conditions import HasFlaw, flaws

KIND = flaws.GARBLED


def find(cells: Cells) -> Iterator[Detection]:
    problem = "has garbled letters, as from a wrong encoding,"
    if cells.is_text and (found := cells.objecting_to_values(KIND, flaws.garbled(cells.values), problem, _decoded)):
        yield replace(found, demand=HasFlaw(cells.name, KIND, negated=True))


def _decoded(texts: pa.Array) -> list[str | None]:
    return [_as_utf8(text, "cp1252") or _as_utf8(text, "latin-1") for text in texts.to_pylist()]


def _as_utf8(text: str, misread_as: str) -> str | None:
    try:
        return text.encode(misread_as).decode("utf-8-sig")
    except UnicodeError:
        return None
