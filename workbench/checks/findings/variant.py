"""A spelling that differs from a commoner one only in letter case or accents."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from workbench.checks.findings.base import Detection
from workbench.checks.findings.cells import Cells, looking_up
from workbench.conditions import HasFlaw, flaws
from workbench.conditions.expressions import regex_flags

KIND = flaws.VARIANT
_LEAST_USUAL = 3
_LEAST_LETTERS = 3  # in shorter codes, such as Mb and MB, the case may be the meaning


def find(cells: Cells) -> Iterator[Detection]:
    if not cells.is_text or not any(letter in mask.value for mask in cells.masks for letter in "Aa"):
        return
    values = cells.values
    usual = flaws.usual_spellings(values, cells.weights)
    flags = (usual != np.arange(len(values))) & cells.unclaimed
    if not flags.any():
        return
    # Between two rows, or two short codes that are about as common, nothing says that either is wrong.
    commoner = cells.weights[usual]
    is_word = values.lengths() >= _LEAST_LETTERS
    is_plain = flags.copy()
    is_plain[flags] = ~regex_flags(values.texts.filter(flags), r"\p{Ll}\p{Lu}", whole=True)  # mW is meant so
    sure = flags & (commoner >= _LEAST_USUAL) & (is_word | (is_plain & (commoner >= 4 * cells.weights)))
    flags = sure if sure.any() else flags
    texts = values.texts
    mend = looking_up(dict(zip(texts.filter(flags).to_pylist(), texts.take(usual[flags]).to_pylist(), strict=True)))
    problem = "differs from a commoner spelling only in case or accents"
    if found := cells.objecting_to_values(KIND, flags, problem, mend, bool(sure.any())):
        yield replace(found, demand=HasFlaw(cells.name, KIND, negated=True))
