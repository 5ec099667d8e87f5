"""Saving the defects of the chosen checks, as a workbook or as CSV."""

import re
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import chain
from pathlib import Path

from workbench.formats import delimited_text
from workbench.model.control import WorkbenchError
from workbench.model.plan import Hiding, Plan
from workbench.model.report import Report
from workbench.model.values import Kind
from workbench.model.views import Cell, Datum
from workbench.sources.base import Job
from workbench.workspace import defect_workbook
from workbench.workspace.defect_checks import Check, Checks, Group, checks_in, named
from workbench.workspace.defect_list import Entry, Listing, joined
from workbench.workspace.files import writing
from workbench.workspace.hiding import hidden
from workbench.workspace.open_tables import OpenTables
from workbench.workspace.outputs import check_output
from workbench.workspace.retyping import up_to_date, with_present_types

NO_DEFECTS = "There are no defects to list: no rule fails, and no finding is a likely fault."
_CSV_HEADINGS = ("line", "column", "value", "suggested", "check", "reason")


def export_defects(report: Report, plan: Plan, names: Sequence[str], path: Path, hiding: Hiding, comment: str) -> None:
    """Saves the named checks' defects, reading the source again. The command and the Python API use this."""
    job = Job()
    with closing(OpenTables(plan)) as tables:
        report = up_to_date(report, with_present_types(report, plan), tables, job)
        save_defects(report, plan, named(checks_in(report, hiding), names), tables, path, hiding, job, comment)


def save_defects(
    report: Report,
    plan: Plan,
    checks: Checks,
    tables: OpenTables,
    path: Path,
    hiding: Hiding,
    job: Job,
    comment: str = "",
) -> None:
    """Saves CSV if the path ends in .csv, and otherwise a workbook.

    `plan` is the report's plan, with whatever hiding took out of it.
    """
    shown = hidden(report, hiding)

    def listings() -> Generator[tuple[Listing, list[Check]]]:
        for position, of_table in checks.items():
            if of_table:
                table = report.tables[position]
                job.say(f"Listing the defects of {table.table}")
                with tables.table(plan.tables[position], plan.scope, job) as rows:
                    yield Listing(table, rows, hiding | shown.hiding, plan.source.is_files), of_table

    is_csv = path.suffix.lower() == ".csv"
    if not is_csv and not any(checks.values()):
        raise WorkbenchError(NO_DEFECTS)
    check_output(path, plan, overwrite=True)
    with writing(path, overwrite=True) as file, closing(listings()) as each:
        if is_csv:
            says_where = len(checks) > 1 or any(table.receipt and table.receipt.files > 1 for table in report.tables)
            headings = (*_CSV_HEADINGS, "in") if says_where else _CSV_HEADINGS
            delimited_text.write_csv(headings, _csv_rows(each, says_where), file)
        else:
            defect_workbook.write(each, shown, len(checks) == 1, comment, file)


def _csv_rows(listings: Iterable[tuple[Listing, list[Check]]], says_where: bool) -> Iterator[list[Cell]]:
    for listing, checks in listings:
        lists = [listing.entries(defect) for check in checks for defect in check.defects]
        if any(check.group is Group.UNREAD for check in checks):
            entries: Iterator[Entry] = chain(listing.in_order([*lists, listing.rejected()]), listing.unlisted())
        else:
            entries = listing.in_order(lists)
        for entry in entries:
            line = entry.place[-1] if listing.has_lines else joined(entry.place)
            row = [line, entry.column, _for_csv(entry.value), _for_csv(entry.suggested), entry.check, entry.reason]
            if says_where:
                is_of_files = listing.has_lines and len(entry.place) > 1
                row.append(entry.place[0] if is_of_files else str(listing.table.table))
            yield row


def _for_csv(cell: Cell) -> Cell:
    """A negative number is no formula, and needs no apostrophe."""
    if isinstance(cell, Datum) and re.fullmatch(r"-[\d.]+", cell.text or ""):
        return Datum(cell.text, Kind.DECIMAL)
    return cell
