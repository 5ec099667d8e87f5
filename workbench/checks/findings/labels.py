"""A word that many rows of a column of numbers or dates hold on purpose, such as "exempt" or "withheld"."""

from collections.abc import Iterator

from workbench.checks.findings.base import Detection
from workbench.checks.findings.cells import Cells
from workbench.conditions.expressions import regex_flags

KIND = "word-among-values"
_LEAST_ROWS = 20
_LEAST_SHARE = 0.05  # a rarer word is a slip


def find(cells: Cells) -> Iterator[Detection]:
    if not cells.is_text or cells.share_masked(".*9.*") < 0.6:
        return
    flags = cells.weights >= max(_LEAST_ROWS, _LEAST_SHARE * cells.filled)
    flags[flags] = regex_flags(cells.values.texts.filter(flags), r"\pL{3}[\pL ]*", whole=True)
    if found := cells.objecting_to_values(
        KIND, flags, "holds a word where the other rows have a value", is_fault=False
    ):
        cells.set_aside(flags)
        yield found
