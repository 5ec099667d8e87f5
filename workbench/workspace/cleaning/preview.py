"""What some fixes would do to a table, before any copy is saved."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from workbench.conditions import EVERY_ROW, Surplus
from workbench.conditions.base import Names
from workbench.model.fixes import COPIES, Fix
from workbench.model.views import Cell, Grid, visible
from workbench.tables.open_table import OpenTable
from workbench.workspace.cleaning.cleaner import mendings_for

_EXAMPLES = 3
_ROWS_FOR_EXAMPLES = 1_000


def before_and_after(table: OpenTable, fixes: Sequence[Fix], among: Names) -> Grid:
    """A line for each fix, with the cells that it changes here and the commonest of its first changes."""
    cells = Counter[Fix]()
    examples = {fix: Counter[tuple[str | None, str | None]]() for fix in fixes}
    for name, mending in mendings_for(table, fixes, among):
        for chunk, _ in table.scan((name,), EVERY_ROW):
            mended = mending.mended(chunk)
            source = chunk.values[name]
            for at, fix in enumerate(mending.fixes):
                rows = np.flatnonzero(mended.fixes == at)
                cells[fix] += len(rows)
                first = rows[: max(0, _ROWS_FOR_EXAMPLES - examples[fix].total())]
                before = source.as_text().take(source.encoded.codes[first]).to_pylist()
                examples[fix].update(zip(before, mended.texts.take(mended.texts.codes[first]).to_pylist(), strict=True))

    def line(fix: Fix) -> tuple[Cell, ...]:
        if fix.kind == COPIES:
            return fix.title, "The first of each stays.", f"{table.count(Surplus(tuple(table.names))):,} rows"
        pairs = [" → ".join(visible(text)[:40] for text in pair) for pair, _ in examples[fix].most_common(_EXAMPLES)]
        nothing = "Nothing to change here." if fix.column in table.names else "There is no such column."
        return fix.title, ",   ".join(pairs) or nothing, cells[fix]

    return Grid(("Fix", "Before and after", "Cells"), tuple(map(line, fixes)))
