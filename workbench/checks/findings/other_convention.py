"""Numbers with the other decimal mark than their column's, and dates with day and month the other way round."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from workbench.checks.findings.base import Detection
from workbench.checks.findings.cells import Cells, looking_up
from workbench.checks.findings.misfit import misfits_of
from workbench.conditions import Parses
from workbench.conditions.measuring import Scale, parses

_OTHER = {".": ",", ",": ".", "dmy": "mdy", "mdy": "dmy"}


def find(cells: Cells) -> Iterator[Detection]:
    gauge = cells.gauge if cells.is_text else None
    if gauge is None or gauge.problem or gauge.conventions[0] not in _OTHER:
        return
    flags = misfits_of(cells, gauge).copy()
    if not flags.any():
        return
    flags[flags] = parses(cells.values.texts.filter(flags), gauge.scale, _OTHER[gauge.conventions[0]])
    texts = cells.values.texts.take(np.flatnonzero(flags)).to_pylist()
    if gauge.scale is Scale.NUMBER:
        kind = "decimal-marks"
        problem = "has another decimal mark than most of its column"
        swapped = {text: text.translate(str.maketrans(".,", ",.")) for text in texts}
    else:
        kind = "day-and-month"
        problem = "has day and month the other way round from most of its column"
        swapped = {text: re.sub(r"^(\d+)(\D)(\d+)", r"\3\2\1", text) for text in texts}
    if found := cells.objecting_to_values(kind, flags, problem, looking_up(swapped)):
        yield replace(found, demand=Parses(cells.name, gauge.scale))
