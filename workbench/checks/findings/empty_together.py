"""Columns that are empty in just the same rows, as when a join or a form has failed for them."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from workbench.checks.findings.base import Detection
from workbench.checks.findings.columns import Columns
from workbench.conditions import IsNull
from workbench.conditions.flagged import AtRows
from workbench.model.names import counted, listing

KIND = "empty-together"
_LEAST_ROWS = 2


def find(columns: Columns) -> Iterator[Detection]:
    by_count = defaultdict(list)
    for name in columns.names:
        if _LEAST_ROWS <= (blanks := columns.empty_cells(name)) <= columns.rows // 2:
            by_count[blanks].append(name)
    for names in (alike for alike in by_count.values() if len(alike) > 1):
        by_rows = defaultdict(list)
        for name in names:
            by_rows[np.flatnonzero(columns.codes(name) == columns.size(name)).tobytes()].append(name)
        for key, same in by_rows.items():
            if len(same) > 1:
                rows = np.frombuffer(key, np.int64)
                named = listing(same, most=6).replace('"', "")
                empty = "empty" if columns.table.nulls(same[0]) == len(rows) else "without a value"
                claim = f"{named} are {empty} together, in the same {counted(len(rows), 'row')}"
                demand = IsNull(same[0], negated=True)
                yield Detection(
                    KIND, tuple(same), AtRows(rows), len(rows), "is empty", False, demand=demand, claim=claim
                )
