"""Saving a cleaned copy, with its rejects and its list of changes."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import BinaryIO

import pyarrow as pa

from workbench.catalog import settings
from workbench.catalog.store import catalog
from workbench.checks.fixes import sought_among, with_every_suggestion
from workbench.conditions.values import Chunk
from workbench.formats import data_files
from workbench.formats.data_files import CsvStyle
from workbench.model.codes import Code
from workbench.model.control import WorkbenchError
from workbench.model.decisions import Decisions
from workbench.model.fixes import COPIES, Fix, fixes_in_force
from workbench.model.gaps import gaps_in_reading
from workbench.model.names import listing
from workbench.model.plan import Plan
from workbench.model.receipt import Receipt
from workbench.model.report import GapKind, Level, Report, TableReport
from workbench.model.scope import Scope
from workbench.model.values import Kind
from workbench.sources.base import Job
from workbench.sources.files.connection import FileConnection
from workbench.sources.files.delimited import SEPARATORS
from workbench.sources.temporary import TemporaryFolder
from workbench.tables.open_table import OpenTable
from workbench.workspace.cleaning.cleaner import CHANGE_HEADINGS, Cleaner, Sidelines
from workbench.workspace.cleaning.receipt import CopyReceipt
from workbench.workspace.cleaning.side_files import Waiting
from workbench.workspace.cleaning.source_text import NullMarkers, unreadable_records
from workbench.workspace.files import writing
from workbench.workspace.open_tables import OpenTables
from workbench.workspace.outputs import check_output

_KEPT_SEPARATORS = ("comma", "semicolon", "tab", "pipe")


@dataclass(frozen=True)
class CopyOrder:
    path: Path
    rejects: Path | None = None
    changes: Path | None = None
    accepts_suggestions: bool = False
    drops_copies: bool = False
    overwrite: bool = False

    @property
    def paths(self) -> list[Path]:
        return [path for path in (self.path, self.rejects, self.changes) if path]

    def check(self, plan: Plan, inputs: Sequence[Path | None]) -> None:
        if len({str(path.resolve()).casefold() for path in self.paths}) < len(self.paths):
            raise WorkbenchError("The copy, its rejects and its list of changes each need a file of their own.")
        for path in self.paths:
            if path.suffix.lower() not in data_files.SUFFIXES:
                raise WorkbenchError(
                    f"The name {path.name} must end in .csv, .xlsx or .parquet, which sets its format."
                )
            check_output(path, plan, self.overwrite, inputs)


@dataclass(frozen=True)
class _Forms:
    """What the formats keep of how the source stores its cells."""

    style: CsvStyle
    types: Mapping[str, pa.DataType] = field(default_factory=dict)
    in_hours: Sequence[str] = ()


def save_copy(
    report: Report,
    position: int,
    plan: Plan,
    decided: Decisions,
    tables: OpenTables,
    order: CopyOrder,
    job: Job,
    inputs: Sequence[Path | None] = (),
) -> CopyReceipt:
    """Copies every row that passes the plan's filters, even if only a sample was profiled.

    The rules that send rows to the rejects are the plan's.
    """
    order.check(plan, inputs)
    profiled = report.tables[position]
    choice = plan.tables[position]
    tables.renew()
    with tables.using(job) as opener, ExitStack() as stack:
        table = tables.open(choice, Scope(plan.scope.where, conditions=plan.scope.conditions))
        _require_every_column(table)
        fixes = fixes_in_force(decided.fixes, report.run_id)
        if order.drops_copies:
            fixes += (Fix(COPIES),)
        if order.accepts_suggestions:
            fixes = with_every_suggestion(table, profiled, decided.dismissed, fixes)
        receipt = CopyReceipt(order.path, order.rejects, table.origin.receipt)
        rules = plan.rules_for(profiled.table) if order.rejects else ()
        cleaner = Cleaner(table, fixes, sought_among(profiled, table), rules, receipt, job)
        folder = stack.enter_context(closing(TemporaryFolder())).path

        def waiting(name: str, headings: Sequence[str]) -> Waiting:
            return stack.enter_context(closing(Waiting(folder / name, headings)))

        rejects = waiting("rejects", [*table.names, "reason"]) if order.rejects else None
        changes = waiting("changes", CHANGE_HEADINGS) if order.changes else None
        style = _style_of(table.origin.receipt)
        is_csv = order.path.suffix.lower() == ".csv"
        source = opener.connection()
        if receipt.reading and receipt.reading.has_lines and isinstance(source, FileConnection):
            cleaner.markers = NullMarkers(source, choice) if choice.reading.null_markers else None
            if rejects and receipt.unreadable:
                for columns in unreadable_records(source, choice, len(table.names), style.separator):
                    rejects.add(columns)
        # No file takes its name until all are whole.
        files_of = {path: stack.enter_context(writing(path, order.overwrite)) for path in order.paths}
        rows = cleaner.chunks(not is_csv, Sidelines(rejects, changes))
        stored = source.stored_types(choice) if isinstance(source, FileConnection) else {}
        mended = {fix.column for fix in fixes}
        forms = _Forms(style, {name: stored[name] for name in stored.keys() - mended}, _in_hours(table))
        receipt.formulas += _write(order.path, table.names, rows, files_of[order.path], forms)
        with_header = _Forms(replace(style, has_header=True))
        for path, lines in ((order.rejects, rejects), (order.changes, changes)):
            if path and lines:
                receipt.formulas += _write(path, lines.names, lines.chunks(), files_of[path], with_header)
        if opener.changed_sources():
            raise WorkbenchError("The source changed while it was being copied, so nothing was saved. Try again.")
        receipt.notes += _notes(table, profiled, plan, fixes)
        if forms.in_hours and order.path.suffix.lower() != ".xlsx":
            receipt.notes.append(f"The durations of {listing(forms.in_hours)} are written as numbers of hours.")
    with suppress(WorkbenchError), catalog(writing=True) as database:
        settings.add_cleaned_copies(database, order.paths)
    return receipt


def _require_every_column(table: OpenTable) -> None:
    if unread := [message for message in table.origin.messages if message.level is Level.FAILED]:
        names = listing([message.column or "" for message in unread])
        raise WorkbenchError(f"A copy would lack {names}, which could not be read.", unread[0].full_text)


def _in_hours(table: OpenTable) -> list[str]:
    return [note.column for note in table.origin.messages if note.column and note.code is Code.DURATIONS_IN_HOURS]


def _style_of(source: Receipt | None) -> CsvStyle:
    """The separator stays, since it is a sign of how the numbers are written."""
    if source is None or source.format not in ("text", "workbook"):
        return CsvStyle()
    separator = SEPARATORS[source.separator] if source.separator in _KEPT_SEPARATORS else ","
    return CsvStyle(separator, source.header_rows > 0, source.encoding.lower() not in ("utf-8", "ascii"))


def _write(path: Path, names: Sequence[str], chunks: Iterable[Chunk], file: BinaryIO, forms: _Forms) -> int:
    """Writes a file in the format that its name sets, and returns how many cells a spreadsheet would run."""
    if path.suffix.lower() == ".csv":
        return data_files.write_csv(names, chunks, file, forms.style)
    if path.suffix.lower() == ".xlsx":
        data_files.write_workbook(names, chunks, file, forms.in_hours)
    else:
        data_files.write_parquet(names, chunks, file, forms.types)
    return 0


def _notes(table: OpenTable, profiled: TableReport, plan: Plan, fixes: Sequence[Fix]) -> list[str]:
    gaps = gaps_in_reading(table.origin.receipt, table.origin.choice.reading)
    notes = [gap.text for gap in gaps if gap.kind is not GapKind.REJECTED_RECORDS]
    if plan.scope.is_filtered:
        notes.append("The copy has only the rows that pass this profile's filter.")
    if plan.scope.is_partial:
        notes.append("The profile is of only some rows, but the copy is of all.")
    elif table.rows != profiled.rows:
        notes.append(f"The source has changed: the profile counted {profiled.rows or 0:,} rows.")
    gone = [fix for fix in fixes if fix.column and fix.column not in table.names]
    notes += [f'The fix "{fix.title}" was not made, as there is no such column.' for fix in gone]
    if nested := [column.name for column in table.columns if column.kind is Kind.NESTED]:
        notes.append(f"The nested values of {listing(nested)} are written as JSON text.")
    return notes
