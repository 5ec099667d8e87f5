"""How many rows meet each combination of some conditions."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import numpy.typing as npt

from workbench.conditions import AnyOf
from workbench.conditions.base import RowTest
from workbench.conditions.truth import TRUE
from workbench.model.control import Skipped
from workbench.tables.engine import needs_row_order
from workbench.tables.open_table import OpenTable, RowIds

Met = tuple[int, ...]  # positions among the conditions

_MOST_CELLS_TO_FETCH = 100_000_000


def overlaps(table: OpenTable, conditions: Sequence[RowTest]) -> Counter[Met]:
    """Counts the rows by the set of conditions that they meet. Rows that meet none are left out."""
    tests = [table.resolved(condition) for condition in conditions]
    if len(tests) < 2:
        return Counter[Met]({(0,): rows} if tests and (rows := table.count(tests[0])) else {})
    if table.in_memory:
        return Counter(dict(_combinations(table.rows, map(table.positions, tests), None)))
    if (counted := table.engine.overlaps_where(tests)) is not None:
        return Counter(dict(counted))
    whole = AnyOf(tuple(tests))
    columns = tuple(whole.all_columns() or table.names[:1])
    if table.rows * len(columns) > _MOST_CELLS_TO_FETCH:
        raise Skipped("The database cannot make all of these tests itself, and the table is too large to fetch.")
    evaluators = [test.bind(table) for test in tests]

    rows_meeting = Counter[Met]()
    for chunk in table.engine.scan(columns, whole, grouped=not needs_row_order(whole)):
        meeting = (np.flatnonzero(evaluate(chunk) == TRUE) for evaluate in evaluators)
        rows_meeting.update(dict(_combinations(chunk.rows, meeting, chunk.weights)))
    return rows_meeting


def _combinations(
    rows: int, meeting: Iterable[RowIds], weights: npt.NDArray[np.int64] | None
) -> Iterator[tuple[Met, int]]:
    """Each condition in turn splits the groups of the rows that meet it, so other rows cost nothing."""
    groups = np.zeros(rows, np.int32)
    met: list[Met] = [()]
    for at, positions in enumerate(meeting):
        earlier, subgroups = np.unique(groups[positions], return_inverse=True)
        groups[positions] = subgroups + len(met)
        met += [(*met[group], at) for group in earlier.tolist()]
    flagged = np.flatnonzero(groups)
    counts = np.bincount(groups[flagged], None if weights is None else weights[flagged])
    return ((met[group], int(counts[group])) for group in np.flatnonzero(counts).tolist())
