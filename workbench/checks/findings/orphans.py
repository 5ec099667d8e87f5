"""Values that the table they refer to does not have."""

from collections.abc import Iterator

from workbench.checks.findings.base import Detection
from workbench.conditions import FoundIn
from workbench.model.report import TableReport
from workbench.model.results import Inclusion
from workbench.tables.open_table import OpenTable

KIND = "orphans"


def find(table: OpenTable, report: TableReport) -> Iterator[Detection]:
    for inclusion in report.all(Inclusion):
        if inclusion.missing_rows and inclusion.reference:
            reference = FoundIn(inclusion.columns, inclusion.reference, inclusion.ignoring_case)
            yield lacking(reference, inclusion.missing_rows, is_fault=inclusion.strength >= 0.5)


def lacking(reference: FoundIn, rows: int, is_fault: bool) -> Detection:
    other = reference.reference.choice
    problem = f"is not found in {other.table} ({', '.join(other.columns)})"
    missing = reference.opposite()
    return Detection(KIND, reference.columns, missing, rows, problem, is_fault, demand=reference, blames_all=True)
