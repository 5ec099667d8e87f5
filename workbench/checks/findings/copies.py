"""Rows that repeat an earlier one in every column, more often than chance explains."""

import math
from collections.abc import Iterator
from dataclasses import replace

from workbench.checks.findings.base import Detection
from workbench.conditions import Surplus, all_of
from workbench.model.fixes import COPIES
from workbench.model.names import counted
from workbench.model.report import TableReport
from workbench.model.results import DuplicateRows, Hygiene
from workbench.model.thresholds import is_meant_to_be_unique
from workbench.model.values import Kind
from workbench.tables.open_table import OpenTable

KIND = COPIES
_NEARLY_UNIQUE = 0.9
_LEAST_OTHERS = 5


def find(table: OpenTable, report: TableReport) -> Iterator[Detection]:
    for copies in report.all(DuplicateRows):
        is_fault = _beyond_chance(table, report, copies) if copies.surplus else None
        if is_fault is not None:
            claim = f"{counted(copies.surplus, 'row is a copy', 'rows are copies')} of an earlier row"
            claim += "" if is_fault else ", which may be a coincidence"
            rows = Surplus(copies.columns, copies.ignoring_case)
            problem = "The row is a copy of an earlier one"
            yield Detection(KIND, (), rows, copies.surplus, problem, is_fault, demand=rows.opposite(), claim=claim)
    if table.in_memory and report.all(Hygiene):
        for copies in report.all(DuplicateRows):
            yield from _under_new_ids(table, report, copies)


def _under_new_ids(table: OpenTable, report: TableReport, copies: DuplicateRows) -> Iterator[Detection]:
    """A batch that was loaded twice often gets new ids. Two real sales can be alike too, so it is worth a look."""
    rows = table.rows - copies.surplus
    ids = [
        name for name in copies.columns if is_meant_to_be_unique(name, report) and table.distinct_count(name) == rows
    ]
    others = tuple(name for name in copies.columns if name not in ids)
    if not ids or len(others) < _LEAST_OTHERS:
        return
    surplus = table.rows - (next(table.engine.combinations([others])) or 0)
    if surplus > copies.surplus and _beyond_chance(table, report, replace(copies, columns=others, surplus=surplus)):
        repeats = all_of(Surplus(others), Surplus(copies.columns, negated=True))
        count = surplus - copies.surplus
        claim = f"{counted(count, 'row repeats', 'rows repeat')} an earlier row in everything but {', '.join(ids)}"
        demand = Surplus(others, negated=True)
        yield Detection("copies-with-new-ids", (), repeats, count, claim, False, demand=demand, claim=claim)


def _beyond_chance(table: OpenTable, report: TableReport, copies: DuplicateRows) -> bool | None:
    """True if chance cannot explain the copies, False if it might, and None if it does."""
    engine = table.engine
    rows = table.rows
    sizes = {name: engine.cardinality(name).distinct for name in copies.columns}
    for name in (name for name, size in sizes.items() if size >= _NEARLY_UNIQUE * (rows - copies.surplus)):
        tells_rows_apart = len(sizes) > 2 and table.column(name).measured_kind in (Kind.TEXT, Kind.DATETIME)
        if (tells_rows_apart or is_meant_to_be_unique(name, report)) and (len(sizes) > 2 or 5 * copies.surplus < rows):
            return True
    meeting = math.prod(max(1 / (size + 1), (engine.largest_group(name) / rows) ** 2) for name, size in sizes.items())
    expected = (
        rows**2 / 2 * meeting / copies.surplus
    )  # for each copy, if the columns had nothing to do with one another
    if expected > 0.01:
        return None
    if expected < 1e-9:
        return True
    # Columns that go together make chance copies likelier than that, but then rows also agree in all columns but one.
    coarser = tuple(sorted(sizes, key=sizes.__getitem__)[:-1])
    near_misses = rows - (next(engine.combinations([coarser])) or 0) - copies.surplus if coarser else rows
    return expected < 1e-4 and 10 * near_misses <= copies.surplus
