"""Every result table of a report, as the sheets of a workbook."""

from collections.abc import Iterable, Iterator
from typing import BinaryIO

from workbench.checks.verdict import judge_table
from workbench.checks.wording import certainty
from workbench.formats import workbook
from workbench.model.report import Report, TableReport
from workbench.model.views import Cell, Grid
from workbench.profiles import VIEWS, summary_grid, view_of
from workbench.profiles.overview import messages_grid, overview, tables_grid
from workbench.profiles.wording import caption
from workbench.reports.digest import score_cell
from workbench.usage.wording import grids as usage_grids
from workbench.workspace.key_list import relationships_grid

NamedGrid = tuple[str, Grid]


def _led_by(grid: Grid, heading: str, cell: Cell) -> Grid:
    return Grid((heading, *grid.headings), tuple((cell, *row) for row in grid.rows))


def _count(count: int | None) -> Cell:
    return "" if count is None else count


def _summaries(table: TableReport) -> Iterator[NamedGrid]:
    yield "Columns", overview(table)
    findings = tuple(
        (finding.sentence, finding.kind, _count(finding.rows), certainty(finding), finding.explanation)
        for finding in table.findings
    )
    yield "Findings", Grid(("Finding", "Kind", "Rows", "Certainty", "Explanation"), findings)
    rules = []
    for outcome in table.outcomes:
        counts = _count(outcome.failing), _count(outcome.considered)
        rules.append((outcome.title, outcome.severity.title(), outcome.verdict.title(), *counts, outcome.remark))
    yield "Rules", Grid(("Rule", "Severity", "Verdict", "Failing rows", "Of rows", "Remark"), tuple(rules))
    yield from ((view.title, summary_grid(view, table)) for view in VIEWS)


def _details(table: TableReport) -> Iterator[NamedGrid]:
    for result in table.results:
        view = view_of(result)
        for detail in view.details(result, table):
            grid = _led_by(detail.grid, "About", view.subject(result))
            name = f"{view.name.replace('_', ' ').capitalize()} - {detail.title}"
            yield name, Grid((*grid.headings, "Note"), tuple((*row, detail.note) for row in grid.rows))
    if table.usage:
        yield from ((f"Usage - {name}", grid) for name, grid in usage_grids(table).items())
    if table.receipt:
        yield "Reading", table.receipt.grid()


def _gathered(parts: Iterable[NamedGrid]) -> list[tuple[str, list[workbook.Block]]]:
    """Grids with the same name share a sheet, and those with the same headings too share a block."""
    sheets: dict[str, dict[tuple[str, ...], list[tuple[Cell, ...]]]] = {}
    for name, grid in parts:
        if grid.rows:
            sheets.setdefault(name, {}).setdefault(grid.headings, []).extend(grid.rows)
    return [(name, [workbook.Block(*block) for block in blocks.items()]) for name, blocks in sheets.items()]


def write(report: Report, file: BinaryIO) -> None:
    tables = tables_grid(report)
    rows = [
        (*row, score_cell(report, position), caption(report, table), judge_table(report, position).summary())
        for position, (row, table) in enumerate(zip(tables.rows, report.tables, strict=True))
    ]
    parts = [("Tables", Grid((*tables.headings, "Score", "About", "Not checked"), tuple(rows)))]
    for gather in (_summaries, _details):
        for table in report.tables:
            parts += [(name, _led_by(grid, "Table", str(table.table))) for name, grid in gather(table)]
    parts += [("Relationships", relationships_grid(report)), ("Messages", messages_grid(report))]
    workbook.write(_gathered(parts), file)
