"""Values that the table they refer to does not have."""

from collections.abc import Iterator

from workbench.checks.findings.base import Detection
from workbench.conditions import FoundIn
from workbench.model.report import TableReport
from workbench.model.results import Inclusion
from workbench.tables.open_table import OpenTable

KIND = "orphans"


def find(table: OpenTable, report: TableReport) -> Iterator[Detection]:
    for found in report.all(Inclusion):
        if found.missing_rows and found.reference:
            reference = FoundIn(found.columns, found.reference, found.ignoring_case)
            yield lacking(reference, found.missing_rows, is_fault=found.strength >= 0.5)


def lacking(reference: FoundIn, rows: int, is_fault: bool) -> Detection:
    other = reference.reference.choice
    problem = f"is not found in {other.table} ({', '.join(other.columns)})"
    missing = reference.opposite()
    return Detection(KIND, reference.columns, missing, rows, problem, is_fault, demand=reference, blames_all=True)
