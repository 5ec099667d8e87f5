"""A total under a file's rows that is not their sum. Reading the file finds it, and no cell of data is to blame."""

from collections.abc import Iterator
from pathlib import PurePath

from workbench.checks.findings.cells import MOST_CORRECTIONS
from workbench.model.findings import Correction, Finding
from workbench.model.names import counted
from workbench.model.receipt import WrongTotal
from workbench.model.report import TableReport
from workbench.tables.open_table import OpenTable

KIND = "wrong-total-row"


def wrong_totals(table: OpenTable, name: str) -> list[WrongTotal]:
    """At most one for each of the table's files."""
    receipt = table.origin.receipt
    return [total for total in receipt.wrong_totals if total.column == name] if receipt else []


def findings(table: OpenTable, report: TableReport) -> Iterator[Finding]:
    for column in report.columns:
        if totals := wrong_totals(table, column.name):
            yield _finding(totals)


def _finding(totals: list[WrongTotal]) -> Finding:
    first = totals[0]
    problem = f"The total of {first.column} is not the sum of the rows"
    if first.file:
        claim = f"{problem} in {counted(len(totals), 'file')}"
        where = f"Line {first.line:,} of {PurePath(first.file).name}"  # a folder's name may hold a hidden value
    else:
        claim = f"The total of {first.column} on line {first.line:,} is not the sum of the rows"
        where = "It"
    return Finding(
        KIND,
        (first.column,),
        f"{claim}. {where} says {first.found.strip()}, and they add up to {first.added}.",
        weight=1.0,
        is_fault=True,
        claim=claim,
        reasons=(f"{problem}.",),
        corrections=tuple(Correction(total.found, total.added, 1) for total in totals[:MOST_CORRECTIONS]),
    )
