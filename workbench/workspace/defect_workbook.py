"""The defect workbook, which whoever sent the data should understand without asking."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import BinaryIO

from workbench.checks.defects import Defect
from workbench.checks.verdict import judge
from workbench.formats import workbook
from workbench.formats.laid_out_workbook import Book, Look, Sheet, book_in, sheet_name
from workbench.formats.workbook_cells import LONGEST_CELL
from workbench.model.names import counted
from workbench.model.report import Report
from workbench.model.selection import FILE_COLUMN, LINE_COLUMN
from workbench.model.views import Cell, Datum
from workbench.profiles.wording import extent
from workbench.workspace.defect_checks import Check, Group
from workbench.workspace.defect_list import Entry, Listing

MOST_PER_REASON = 100_000
_TITLES = {FILE_COLUMN: "File", LINE_COLUMN: "Line"}
_LONGEST_TEXT = 2_000
_REAL_OR_EMPTY = "(the real value, or empty if there is none)"
_CHANGED = "The source has changed since it was profiled. The lists show it as it is now."


@dataclass(frozen=True)
class _SummaryLine:
    """One check, as the first sheet lists it."""

    number: int
    table: str
    sheet: str
    check: Check
    found: int  # entries, of which a row may have one for each column
    listed: int


class _TableSheets:
    """The entries of one table, and then its whole rows."""

    def __init__(self, listing: Listing, checks: Sequence[Check], first_number: int) -> None:
        self._listing = listing
        self._checks = dict(enumerate(checks, first_number))
        self._defects = [
            (number, defect)
            for number, check in self._checks.items()
            for defect in check.defects
            if defect.can_be_listed
        ]
        self._counts = [listing.count(defect) for _, defect in self._defects]
        self._listed = Counter[int]()
        self._marks: dict[int, tuple[int, ...]] = {}  # each row's defects, as positions among `_defects`
        self._own_reasons: dict[tuple[int, int], str] = {}  # by row and defect, where they say more than the defect's
        self._unread = next((number for number, check in self._checks.items() if check.group is Group.UNREAD), None)

    @property
    def has_entries(self) -> bool:
        return any(self._counts) or self._unread is not None

    @property
    def rows_listed(self) -> int:
        return len(self._marks)

    @property
    def has_changed(self) -> bool:
        counted_then = (defect.link.rows if defect.link else None for _, defect in self._defects)
        differs = any(then not in (None, now) for then, now in zip(counted_then, self._counts, strict=True))
        return differs or self._listing.rows.rows != self._listing.table.rows

    def write_entries(self, sheet: Sheet) -> None:
        listing = self._listing
        places = [_TITLES.get(place, place) for place in listing.places]
        sheet.start_list((*places, "Column", "Value", "Suggested", "Reason", "Check"), min(len(places), 2))
        rejected = list(listing.rejected()) if self._unread else []
        limit = fair_limit(self._counts, workbook.SHEET_ROWS - 1 - len(rejected))
        lists = [
            self._noted(listing.entries(defect, limit), number, at)
            for at, (number, defect) in enumerate(self._defects)
            if limit and self._counts[at]
        ]
        if self._unread:
            lists.append(self._noted(rejected, self._unread, None))
        for entry in listing.in_order(lists):
            suggested = _REAL_OR_EMPTY if entry.suggested == Datum("") else entry.suggested
            cells = (*entry.place, entry.column, _fitted(entry.value), suggested, entry.reason, int(entry.check))
            sheet.add(cells, {len(cells) - 2: Look.SENTENCE})

    def _noted(self, entries: Iterable[Entry], number: int, defect: int | None) -> Iterator[Entry]:
        """Counts the entries, remembers their rows, and names their check by its number."""
        for entry in entries:
            self._listed[number] += 1
            if entry.row is not None and defect is not None:
                earlier = self._marks.get(entry.row, ())
                self._marks[entry.row] = earlier if defect in earlier else (*earlier, defect)
                if entry.reason != self._defects[defect][1].reason:
                    self._own_reasons[entry.row, defect] = entry.reason
            yield replace(entry, check=str(number))

    def write_rows(self, sheet: Sheet) -> None:
        listing = self._listing
        defects = [defect for _, defect in self._defects]
        profiled = (column.name for column in listing.table.columns)
        names = list(dict.fromkeys([*profiled, *(name for defect in defects for name in defect.columns)]))
        has_place = listing.has_lines or listing.counts_rows or listing.key
        places = [_TITLES.get(place, place) for place in listing.places] if has_place else []
        sheet.start_list((*places, "What is wrong", *names), min(len(places), 2))
        columns = {name: at for at, name in enumerate(names, len(places) + 1)}
        room = min(workbook.SHEET_ROWS - 1, self._listed.total())
        for whole in listing.whole_rows(defects, names):
            if marks := sorted(self._marks.get(whole.row, ())):
                in_row = [defects[at] for at in marks]
                reasons = _fitted(" ".join(self._own_reasons.get((whole.row, at), defects[at].reason) for at in marks))
                looks = {len(places): Look.SENTENCE, **_looks(in_row, columns)}
                sheet.add((*whole.place[: len(places)], reasons, *whole.cells), looks)
                if not (room := room - 1):
                    break

    def summary_lines(self, sheet: str) -> Iterator[_SummaryLine]:
        found = Counter[int]()
        for (number, _), count in zip(self._defects, self._counts, strict=True):
            found[number] += count
        for number, check in self._checks.items():
            count = (check.rows or 0) if number == self._unread else found[number]
            yield _SummaryLine(number, str(self._listing.table.table), sheet, check, count, self._listed[number])


def fair_limit(counts: Sequence[int], room: int) -> int:
    """The most entries of one reason, such that all fit the room and a rare reason loses none to a common one."""
    for done, count in enumerate(sorted(counts)):
        share = room // (len(counts) - done)
        if count > share:
            return min(share, MOST_PER_REASON)
        room -= count
    return min(max(counts, default=0), MOST_PER_REASON)


def _looks(defects: Sequence[Defect], columns: dict[str, int]) -> dict[int, Look]:
    """A defect of the whole row marks all of it."""
    return {columns[name]: Look.MARKED for defect in defects for name in defect.columns or columns}


def _fitted(cell: Cell) -> Cell:
    text = cell.text if isinstance(cell, Datum) else cell
    return text[:_LONGEST_TEXT] + "…" if isinstance(text, str) and len(text) > _LONGEST_TEXT else cell


def write(
    listings: Iterable[tuple[Listing, list[Check]]], shown: Report, is_alone: bool, comment: str, file: BinaryIO
) -> None:
    """Writes the workbook. `shown` is the report with its values hidden, and `is_alone` says it has one table."""
    with book_in(file) as book:
        summary = book.sheet("Summary")  # which comes first, and is written last
        lines: list[_SummaryLine] = []
        places: list[str] = []
        rows = 0
        has_changed = False
        for listing, checks in listings:
            sheets = _TableSheets(listing, checks, len(lines) + 1)
            name = "" if is_alone else f"{len(places) + 1} {listing.table.table.name}"
            lines += sheets.summary_lines(_write_table(book, sheets, name))
            if sheets.has_entries:
                places.append(_about_places(listing, is_alone))
            rows += sheets.rows_listed
            has_changed = has_changed or sheets.has_changed
        facts = [("Comment", comment)] if comment else []
        facts += _about_the_source(shown)
        if has_changed:
            facts.append(("Note", _CHANGED))
        facts += _about_the_lists(lines, rows, places, is_alone)
        _write_summary(summary, facts, lines, is_alone)


def _write_table(book: Book, sheets: _TableSheets, name: str) -> str:
    """Writes a table's sheets, and returns the name of its sheet of entries if it has one."""
    if not sheets.has_entries:
        return ""
    title = sheet_name(name) if name else "Defects"
    sheets.write_entries(book.sheet(title))
    if sheets.rows_listed:
        sheets.write_rows(book.sheet(sheet_name(name, " rows") if name else "Rows"))
    return title


def _about_places(listing: Listing, is_alone: bool) -> str:
    if listing.has_lines:
        how = "by its line in the file, where the first line is 1"
    elif listing.key:
        how = f"by its key, {', '.join(listing.key)}"
    elif listing.counts_rows:
        how = "by its number, where the first row of data is 1"
    else:
        how = "by its values, since there is no key to show"
    subject = "Each row" if is_alone else f"Each row of {listing.table.table}"
    return f"{subject} is identified {how}."


def _about_the_source(report: Report) -> Iterator[tuple[str, str]]:
    tables = report.tables
    source = report.plan.source.name if report.plan else ""
    yield "Source", report.origin(tables[0]) if len(tables) == 1 else f"{source}, {counted(len(tables), 'table')}"
    yield "Checked on", report.started[:16].replace("T", " ")
    extents = list(dict.fromkeys(extent(report, table) for table in tables))
    rows = counted(sum(table.rows or 0 for table in tables), "row")
    yield "Rows checked", f"{rows}. {extents[0] if len(extents) == 1 else 'Parts of the tables'}."
    if (judgement := judge(report)).gaps:
        yield "Not checked", judgement.summary()
    if hiding := report.hiding:
        names = "every column" if hiding.everything else ", ".join(hiding.columns)
        yield "Hidden", f'The values of {names} are left out, and read "hidden".'


def _about_the_lists(
    lines: Sequence[_SummaryLine], rows: int, places: list[str], is_alone: bool
) -> Iterator[tuple[str, str]]:
    found = sum(line.found for line in lines)
    listed = sum(line.listed for line in lines)
    unread = sum(line.listed for line in lines if line.check.group is Group.UNREAD)
    totals = sum(line.listed for line in lines if any(defect.is_of_total_row for defect in line.check.defects))
    counts = {"row": rows, "total": totals, "unreadable record": unread}
    where = " and ".join(counted(count, noun) for noun, count in counts.items() if count) or "0 rows"
    yield "Listed", f"{counted(listed, 'defect')} in {where}, found by {counted(len(lines), 'check')}."
    if listed < found:
        limits = (
            f"An Excel sheet holds {workbook.SHEET_ROWS:,} rows, and this workbook lists at most the first "
            f"{MOST_PER_REASON:,} for each reason. Of unreadable records, only the first are kept."
        )
        yield "Not listed", f"{counted(found - listed, 'more defect')}. {limits} Ask for the CSV list if you need more."
    if places:
        entries = "The sheet Defects" if is_alone else "A table's first sheet"
        whole = "The sheet Rows" if is_alone else "The second"
        guide = (
            f"{entries} has a line for each defect, with the value as it was received and the number of its check. "
            f"A suggested value is a guess, so please confirm it. {whole} has the whole rows, with those cells in red."
        )
        yield "How to read", " ".join([guide, *places])


def _write_summary(
    sheet: Sheet, facts: Sequence[tuple[str, str]], lines: Sequence[_SummaryLine], is_alone: bool
) -> None:
    headings = ["Check", "Kind", "What is wrong", "Defects", "Listed"]
    widths = [14, 18, 80, 10, 10]
    if not is_alone:
        headings += ["Table", "Sheet"]
        widths += [24, 24]
    sheet.set_widths(widths)
    sheet.add(["Defects found in the data"], {0: Look.TITLE})
    sheet.add()
    for name, text in facts:
        sheet.add_fact(name, text[:LONGEST_CELL])
    sheet.add()
    sheet.add(headings, dict.fromkeys(range(len(headings)), Look.HEADING))
    for line in lines:
        check = line.check
        has_rows = check.group is Group.UNREAD or any(defect.can_be_listed for defect in check.defects)
        words = f"{check.title} {check.explanation if has_rows else 'This check has no rows to list.'}".strip()
        counts: tuple[Cell, Cell] = (line.found, line.listed) if has_rows else ("", "")
        cells = (str(line.number), check.group.value, _fitted(words), *counts, line.table, line.sheet)
        sheet.add(cells[: len(headings)], {2: Look.WRAPPED})
