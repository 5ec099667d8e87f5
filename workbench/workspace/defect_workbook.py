"""The workbook for whoever sent the data: each failing row, with its line, column, value and reason."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from workbench.checks import findings
from workbench.checks.defects import Defect, columns_to_name
from workbench.conditions import AnyOf
from workbench.formats import workbook
from workbench.model.conditions import Condition
from workbench.model.control import WorkbenchError
from workbench.model.plan import Hiding, Plan
from workbench.model.receipt import Role
from workbench.model.report import Report, TableReport
from workbench.model.rules import Verdict
from workbench.model.selection import FILE_COLUMN, LINE_COLUMN
from workbench.model.views import HIDDEN, Cell, Datum, plain
from workbench.profiles.wording import caption
from workbench.sources.base import Job
from workbench.structure.ddl.sizing import best_key
from workbench.tables.listing import as_written
from workbench.tables.open_table import OpenTable
from workbench.workspace.files import writing
from workbench.workspace.hiding import hidden
from workbench.workspace.history.recognition import open_findings
from workbench.workspace.open_tables import OpenTables
from workbench.workspace.outputs import check_output

MOST_PER_REASON = 100_000
_REJECTED = "The line could not be read."


def defects_of(report: Report, position: int, hiding: Hiding) -> list[Defect]:
    """Rules that rows break, then the findings that are faults and were not dismissed."""
    table = report.tables[position]
    worded = hidden(report, hiding).tables[position]
    found = [
        Defect(f"{shown.title} {shown.remark}".strip(), outcome.link, outcome.failing)
        for outcome, shown in zip(table.outcomes, worded.outcomes, strict=True)
        if outcome.failing or outcome.verdict not in (Verdict.PASSED, Verdict.INCOMPLETE)
    ]
    checks = {rule.check for rule in report.plan.rules_for(table.table) if not rule.when} if report.plan else set()
    for finding in open_findings(report, position):
        is_a_rule = finding.rule is not None and finding.rule.check in checks
        if not is_a_rule and (reason := findings.fault_of(finding)):
            found.append(Defect(reason, finding.link, finding.link.rows if finding.link else None))
    return found


def _by_column(condition: Condition) -> Sequence[Condition]:
    """One habit of many columns is listed cell by cell."""
    parts = condition.parts if isinstance(condition, AnyOf) else ()
    apart = all(len(part.all_columns()) == 1 for part in parts) and len(condition.all_columns()) == len(parts)
    return parts if parts and apart else [condition]


class _Listing:
    """The lines of one table."""

    def __init__(self, table: TableReport, rows: OpenTable, hiding: Hiding, job: Job) -> None:
        self._table = table
        self._rows = rows
        self._hiding = hiding
        self._job = job
        receipt = table.receipt
        names = [column.name for column in table.columns]
        lines = [FILE_COLUMN, LINE_COLUMN][receipt.files == 1 :] if receipt and receipt.has_lines else []
        self._places = lines or list(best_key(table)) or names  # with neither lines nor a key, only the row can say
        titles = {FILE_COLUMN: "File", LINE_COLUMN: "Line"}
        self.headings = (*(titles.get(name, name) for name in self._places), "Column", "Value", "Reason")
        self.lines: list[tuple[Cell, ...]] = []

    def add(self, defect: Defect) -> int:
        before = len(self.lines)
        self._job.say(f"Listing rows: {defect.reason}")
        for condition in _by_column(defect.link.condition) if defect.link else ():
            about = columns_to_name(condition)
            wanted = list(dict.fromkeys([*self._places, *about]))
            for row in as_written(self._rows, condition, wanted, MOST_PER_REASON):
                cells = {name: self._shown(name, cell) for name, cell in zip(wanted, row, strict=True)}
                place = [cells[name] for name in self._places]
                value = _joined([cells[name] for name in about])
                self.lines.append((*place, ", ".join(about) or "(the whole row)", value, defect.reason))
        return len(self.lines) - before

    def add_rejected(self) -> int:
        receipt = self._table.receipt
        rejected = receipt.having(Role.REJECTED) if receipt else []
        for line in rejected:
            place = (Datum(line.file), line.number)[-len(self._places) :]
            text = HIDDEN if self._hiding else Datum(line.text)
            self.lines.append((*place, "(the whole row)", text, f"{_REJECTED} {line.reason}"))
        return len(rejected)

    def _shown(self, name: str, cell: Datum) -> Cell:
        if name == LINE_COLUMN:
            return int(cell.text or 0)
        return HIDDEN if name != FILE_COLUMN and self._hiding.covers(name) else cell

    def in_order(self) -> list[tuple[Cell, ...]]:
        if self._table.receipt and self._table.receipt.has_lines:
            self.lines.sort(key=lambda line: [plain(cell) for cell in line[: len(self._places)]])
        return self.lines


def _joined(cells: list[Cell]) -> Cell:
    if len(cells) == 1:
        return cells[0]
    return " · ".join((cell.text or "") if isinstance(cell, Datum) else f"({HIDDEN.reason})" for cell in cells)


def _sheets(
    report: Report, plan: Plan, wanted: dict[int, list[Defect]], tables: OpenTables, hiding: Hiding, job: Job
) -> Iterator[tuple[str, list[workbook.Block]]]:
    summary: list[tuple[Cell, ...]] = []
    notes: list[tuple[Cell, ...]] = []
    listings: list[tuple[str, list[workbook.Block]]] = []
    shown = hidden(report, hiding)
    for position, defects in wanted.items():
        table = report.tables[position]
        name = str(table.table)
        with tables.table(plan.tables[position], plan.scope, job) as rows:
            listing = _Listing(table, rows, hiding, job)
            summary += [(name, d.columns, d.reason, "" if d.rows is None else d.rows, listing.add(d)) for d in defects]
        if table.receipt and table.receipt.rejected:
            summary.append((name, "", _REJECTED, table.receipt.rejected, listing.add_rejected()))
        notes.append((name, caption(shown, table)))
        if listing.lines:
            title = "Defects" if len(wanted) == 1 else f"{len(listings) + 1} {table.table.name}"
            listings.append((title, [workbook.Block(listing.headings, listing.in_order())]))
    if not summary:
        raise WorkbenchError("There are no defects to list: no row breaks a rule, and no finding is a fault.")
    notes.append(("", f"At most {MOST_PER_REASON:,} rows are listed for each reason."))
    blocks = (
        workbook.Block(("Table", "Column", "Reason", "Rows counted", "Listed"), summary),
        workbook.Block(("", "About"), notes),
    )
    yield "Summary", list(blocks)
    yield from listings


def all_defects(report: Report, hiding: Hiding) -> dict[int, list[Defect]]:
    return {at: defects_of(report, at, hiding) for at, table in enumerate(report.tables) if table.columns}


def save_defects(
    report: Report,
    plan: Plan,
    defects: dict[int, list[Defect]],
    tables: OpenTables,
    path: Path,
    hiding: Hiding,
    job: Job,
) -> None:
    """`plan` is the report's, with whatever hiding took out of it. `defects` go by their table's position."""
    check_output(path, plan, overwrite=True)
    with writing(path, overwrite=True) as file:
        workbook.write(_sheets(report, plan, defects, tables, hiding | report.hiding, job), file)
