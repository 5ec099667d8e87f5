"""Exporting the rows behind a profile."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from workbench.formats import delimited_text, workbook
from workbench.model.conditions import Condition
from workbench.model.plan import Hiding
from workbench.model.selection import PLACE_COLUMNS
from workbench.model.views import Cell
from workbench.sources.base import Job
from workbench.tables import listing
from workbench.tables.engine import Order
from workbench.tables.open_table import OpenTable
from workbench.workspace.exploring.sheet import chunks_in_order, narrowed
from workbench.workspace.files import writing

_HIDDEN = "(hidden)"


def export_rows(
    table: OpenTable, condition: Condition, path: Path, hiding: Hiding, job: Job, order: Order | None = None
) -> None:
    names = listing.headings(table)
    hidden = [name not in PLACE_COLUMNS and hiding.covers(name) for name in names]
    if order:
        chosen = narrowed(table, condition)
        chunks = chunks_in_order(chosen, names, order, 0, chosen.rows)
    else:
        chunks = ((chunk, np.flatnonzero(flags)) for chunk, flags in table.scan(names, condition))

    def rows() -> Iterator[tuple[Cell, ...]]:
        for row in listing.cells_in(chunks, job.cancellation):
            yield tuple(_HIDDEN if hide else cell for cell, hide in zip(row, hidden, strict=True))

    with writing(path, overwrite=True) as file:
        if path.suffix.lower() == ".xlsx":
            workbook.write([("Rows", [workbook.Block(names, rows())])], file)
        else:
            delimited_text.write_csv(names, rows(), file)
