"""Labels that are merged over several rows.

They are filled in after the table has been found, so a merged title, header or note stays the one cell that it is.
"""

import re
from collections import defaultdict

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.sources.files.records import Batch, Numbers, is_date, is_datum
from workbench.sources.files.sheet_cells import Sheet
from workbench.sources.files.sheet_facts import Merge

YEAR = re.compile(r"(?:19|20)\d\d")
_NO_QUANTITY = re.compile(r"0\d+|\d{4}[-/]\d\d|\d\d?:\d\d.*|true|false", re.IGNORECASE)
_AMOUNT = re.compile(r"amount|total|sum|price|cost|pay|salary|qty|quantity|betrag|preis|montant", re.IGNORECASE)


def is_quantity(cell: str) -> bool:
    return is_datum(cell) and not is_date(cell) and not _NO_QUANTITY.fullmatch(cell.strip())


class MergedCells:
    """Fills merged labels into batches.

    `filled` and `counted_once` name the columns in which a merge has covered a row so far.
    """

    def __init__(self, sheet: Sheet, first_line: int) -> None:
        """`first_line` is that of the first row of data. A merge that starts above it belongs to the header."""
        self.filled: dict[str, None] = {}
        self.counted_once: dict[str, None] = {}
        merges: dict[int, list[Merge]] = defaultdict(list)
        for merge in sorted(sheet.facts.merges):
            position = merge.column - sheet.first_column
            row = sheet.rows[merge.top - 1] if first_line <= merge.top <= len(sheet.rows) else []
            if 0 <= position < len(row) and row[position].strip():
                merges[position].append(merge)
        self._columns = {position: _Column(sheet, position, in_column) for position, in_column in merges.items()}

    def fill(self, batch: Batch) -> Batch:
        columns = dict(batch.columns)
        for position, name in enumerate(columns):
            if not (merged := self._columns.get(position)):
                continue
            nearest, is_covered = merged.covering(batch.lines)
            takes_label = is_covered & merged.is_label[nearest]
            if takes_label.any():
                self.filled[name] = None
                columns[name] = pc.if_else(takes_label, merged.texts.take(nearest), columns[name])
            if (is_covered & ~takes_label).any():
                self.counted_once[name] = None
        return Batch(columns, batch.lines)


class _Column:
    """The merges of one column, from top to bottom."""

    def __init__(self, sheet: Sheet, position: int, merges: list[Merge]) -> None:
        rows = [sheet.rows[merge.top - 1] for merge in merges]
        texts = [row[position] for row in rows]
        self._tops = np.array([merge.top for merge in merges])
        self._bottoms = np.array([merge.bottom for merge in merges])
        self.texts = pa.array(texts, pa.string())
        # Repeating an amount would change its sum. Years that stand before all other numbers are labels, though.
        numbered = [row for row in rows if is_quantity(row[position])]
        are_years = all(YEAR.fullmatch(row[position]) and not any(map(is_quantity, row[:position])) for row in numbered)
        are_years = are_years and any(any(map(is_quantity, row[position + 1 :])) for row in numbered)
        heading = " ".join(
            cell for row in sheet.rows[: merges[0].top - 1][-2:] for cell in row[position : position + 1]
        )
        are_years = are_years and not _AMOUNT.search(heading)
        self.is_label = np.array([are_years or not is_quantity(text) for text in texts])

    def covering(self, lines: Numbers) -> tuple[Numbers, Numbers]:
        """For each line, the last merge that starts above it, and whether that reaches down to it."""
        nearest = np.maximum(np.searchsorted(self._tops, lines) - 1, 0)
        return nearest, (self._tops[nearest] < lines) & (lines <= self._bottoms[nearest])
