"""The list for whoever sent the data: each defect's line, column, value, suggested value and reason."""

import heapq
import re
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from workbench.checks import inspection
from workbench.checks.defects import REJECTED, Defect, defects_in, of_rule
from workbench.conditions import Flagged
from workbench.conditions.base import Names
from workbench.formats import delimited_text, workbook
from workbench.model.control import WorkbenchError
from workbench.model.names import counted
from workbench.model.plan import Hiding, Plan
from workbench.model.receipt import Role
from workbench.model.report import Report, TableReport
from workbench.model.rules import Verdict
from workbench.model.scope import Scope
from workbench.model.selection import FILE_COLUMN, LINE_COLUMN
from workbench.model.values import Kind
from workbench.model.views import HIDDEN, Cell, Datum, plain
from workbench.profiles.wording import caption
from workbench.sources.base import Job
from workbench.structure.ddl.sizing import best_key
from workbench.tables.listing import as_written
from workbench.tables.open_table import OpenTable, RowIds
from workbench.workspace.files import writing
from workbench.workspace.hiding import hidden
from workbench.workspace.history.recognition import dismissed_in
from workbench.workspace.open_tables import OpenTables
from workbench.workspace.outputs import check_output

MOST_PER_REASON = 100_000  # in a workbook, whose sheets hold a million rows
_UNREADABLE = "The line could not be read."
_ROW = "Row"
_WHOLE_ROW = "(the whole row)"
_CSV_HEADINGS = ("line", "column", "value", "suggested", "check", "reason")


def defects_of(report: Report, position: int, hiding: Hiding) -> list[Defect]:
    """Worded without hidden values. Rules that could not be checked come last, and have no rows."""
    table = report.tables[position]
    dismissed = dismissed_in(report, position)
    worded = hidden(report, hiding).tables[position]
    pairs = zip(defects_in(table, dismissed), _reasons(table, worded, dismissed), strict=True)
    found = [Defect(own.check, reason, own.link, own.columns, own.finding) for own, reason in pairs]
    return found + [of_rule(own) for own in worded.outcomes if own.verdict in (Verdict.ERROR, Verdict.UNSUPPORTED)]


def _reasons(table: TableReport, worded: TableReport, dismissed: Sequence[str]) -> list[str]:
    """Only a rule's reason can quote a value."""
    return [own.reason for own in defects_in(replace(table, outcomes=worded.outcomes), dismissed)]


def all_defects(report: Report, hiding: Hiding) -> dict[int, list[Defect]]:
    return {at: defects_of(report, at, hiding) for at, table in enumerate(report.tables) if table.columns}


@dataclass(frozen=True)
class Entry:
    place: tuple[Cell, ...]
    column: str
    value: Cell
    suggested: Cell
    check: str
    reason: str


class Listing:
    """The entries of one table."""

    def __init__(self, table: TableReport, rows: OpenTable, hiding: Hiding, is_file: bool = False) -> None:
        self._table = table
        self._rows = rows
        self._hiding = hiding
        receipt = table.receipt
        lines = [FILE_COLUMN, LINE_COLUMN][receipt.files == 1 :] if receipt and receipt.has_lines else []
        self.has_lines = bool(lines)
        self.places = lines or list(best_key(table))
        # A file's rows keep their order. In a database without a key, only the whole row can say which it is.
        self._counts_rows = not self.places and is_file and rows.in_memory and rows.origin.scope == Scope()
        self.places = self.places or ([_ROW] if self._counts_rows else [column.name for column in table.columns])

    def entries(self, defect: Defect, limit: int | None = None) -> Iterator[Entry]:
        if defect.link is None:
            return
        wanted = list(dict.fromkeys([*(() if self._counts_rows else self.places), *defect.columns]))
        column = ", ".join(defect.columns) or _WHOLE_ROW
        for positions, columns in as_written(self._rows, defect.link.condition, wanted, limit):
            data = dict(zip(wanted, columns, strict=True))
            cells = {name: [self._shown(name, cell) for cell in own] for name, own in data.items()}
            suggested = self._suggested(defect, data, positions)
            for at in range(len(positions)):
                place = (
                    (int(positions[at]) + 1,) if self._counts_rows else tuple(cells[name][at] for name in self.places)
                )
                value = _joined([cells[name][at] for name in defect.columns])
                yield Entry(place, column, value, suggested[at], defect.check, defect.reason)

    def _suggested(self, defect: Defect, data: dict[str, list[Datum]], positions: RowIds) -> list[Cell]:
        """None where it could give a hidden value away."""
        assert defect.link is not None
        condition = defect.link.condition
        is_sought = self._table.account is not None and len(defect.columns) == 1
        if not is_sought or self._hiding.covers(*condition.all_columns()):
            return [""] * len(positions)
        (name,) = defect.columns
        is_across = isinstance(condition, Flagged) and len(condition.columns) > 1
        among = self._among() if is_across or not self._hiding else None
        texts = inspection.suggestions(self._rows, name, [cell.text for cell in data[name]], positions, among)
        return [Datum(text) if text else "" for text in texts]

    def _among(self) -> Names:
        assert self._table.account is not None
        return tuple(own.column for own in self._table.account.columns)

    def rejected(self) -> Iterator[Entry]:
        receipt = self._table.receipt
        for line in receipt.having(Role.REJECTED) if receipt else ():
            place = (Datum(line.file), line.number)[-len(self.places) :]
            text = HIDDEN if self._hiding else Datum(line.text)
            yield Entry(place, _WHOLE_ROW, text, "", REJECTED, f"{_UNREADABLE} {line.reason}")

    def unlisted(self) -> Iterator[Entry]:
        """A profile keeps only the first of the lines that could not be read."""
        receipt = self._table.receipt
        if receipt and (rest := receipt.rejected - len(receipt.having(Role.REJECTED))):
            reason = f"{counted(rest, 'more line')} could not be read, and the profile does not say which."
            yield Entry(("",) * len(self.places), _WHOLE_ROW, "", "", REJECTED, reason)

    def in_order(self, lists: Sequence[Iterator[Entry] | list[Entry]]) -> Iterator[Entry]:
        """By line. A database sends the rows of one check at a time, so those stay together."""
        if not self.has_lines or (not self._rows.in_memory and not all(isinstance(own, list) for own in lists)):
            return chain(*lists)
        return heapq.merge(*lists, key=lambda entry: [plain(cell) for cell in entry.place])

    def _shown(self, name: str, cell: Datum) -> Cell:
        if name == LINE_COLUMN:
            return int(cell.text or 0)
        return HIDDEN if name != FILE_COLUMN and self._hiding.covers(name) else cell


def _joined(cells: Sequence[Cell]) -> Cell:
    if len(cells) == 1:
        return cells[0]
    return " · ".join((cell.text or "") if isinstance(cell, Datum) else f"({HIDDEN.reason})" for cell in cells)


def _for_csv(cell: Cell) -> Cell:
    """A negative number is no formula, and needs no apostrophe."""
    is_negative = isinstance(cell, Datum) and re.fullmatch(r"-[\d.]+", cell.text or "")
    return Datum(cell.text, Kind.DECIMAL) if isinstance(cell, Datum) and is_negative else cell


def _csv_rows(listings: Iterator[tuple[TableReport, Listing, list[Defect]]], says_where: bool) -> Iterator[list[Cell]]:
    for table, listing, defects in listings:
        for entry in chain(listing.in_order([*map(listing.entries, defects), listing.rejected()]), listing.unlisted()):
            line = entry.place[-1] if listing.has_lines else _joined(entry.place)
            row = [line, entry.column, _for_csv(entry.value), _for_csv(entry.suggested), entry.check, entry.reason]
            is_of_files = listing.has_lines and len(entry.place) > 1
            yield [*row, entry.place[0] if is_of_files else str(table.table)] if says_where else row


def _sheets(
    listings: Iterator[tuple[TableReport, Listing, list[Defect]]], shown: Report, is_alone: bool
) -> Iterator[tuple[str, list[workbook.Block]]]:
    summary: list[tuple[Cell, ...]] = []
    notes: list[tuple[Cell, ...]] = []
    sheets: list[tuple[str, list[workbook.Block]]] = []
    for table, listing, defects in listings:
        name = str(table.table)
        lists = [list(listing.entries(own, MOST_PER_REASON)) for own in defects]
        for own, entries in zip(defects, lists, strict=True):
            rows = own.link.rows if own.link and own.link.rows is not None else len(entries) if own.link else ""
            summary.append((name, ", ".join(own.columns), own.reason, rows, len(entries)))
        if table.receipt and table.receipt.rejected:
            lists.append(list(listing.rejected()))
            summary.append((name, "", _UNREADABLE, table.receipt.rejected, len(lists[-1])))
        notes.append((name, caption(shown, table)))
        titles = {FILE_COLUMN: "File", LINE_COLUMN: "Line"}
        headings = (*(titles.get(place, place) for place in listing.places), "Column", "Value", "Reason", "Suggested")
        if lines := [(*own.place, own.column, own.value, own.reason, own.suggested) for own in listing.in_order(lists)]:
            title = "Defects" if is_alone else f"{len(sheets) + 1} {table.table.name}"
            sheets.append((title, [workbook.Block(headings, lines)]))
    if not summary:
        raise WorkbenchError("There are no defects to list: no rule fails, and no finding is a likely fault.")
    notes.append(("", f"At most {MOST_PER_REASON:,} rows are listed for each reason."))
    blocks = (
        workbook.Block(("Table", "Column", "Reason", "Rows counted", "Listed"), summary),
        workbook.Block(("", "About"), notes),
    )
    yield "Summary", list(blocks)
    yield from sheets


def save_defects(
    report: Report,
    plan: Plan,
    defects: dict[int, list[Defect]],
    tables: OpenTables,
    path: Path,
    hiding: Hiding,
    job: Job,
) -> None:
    """A CSV file if the path ends so, and else a workbook.

    `plan` is the report's, with whatever hiding took out of it. `defects` go by their table's position.
    """
    hiding |= report.hiding

    def listings() -> Generator[tuple[TableReport, Listing, list[Defect]]]:
        for position, own in defects.items():
            table = report.tables[position]
            job.say(f"Listing the defects of {table.table}")
            with tables.table(plan.tables[position], plan.scope, job) as rows:
                yield table, Listing(table, rows, hiding, plan.source.is_files), own

    check_output(path, plan, overwrite=True)
    with writing(path, overwrite=True) as file, closing(listings()) as each:
        if path.suffix.lower() == ".csv":
            says_where = len(defects) > 1 or any(own.receipt and own.receipt.files > 1 for own in report.tables)
            delimited_text.write_csv(
                (*_CSV_HEADINGS, "in")[: 7 if says_where else 6], _csv_rows(each, says_where), file
            )
        else:
            workbook.write(_sheets(each, hidden(report, hiding), len(defects) == 1), file)
