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

Part = tuple[str, Grid]


def _led_by(grid: Grid, heading: str, cell: Cell) -> Grid:
    return Grid((heading, *grid.headings), tuple((cell, *row) for row in grid.rows))


def _summaries(table: TableReport) -> Iterator[Part]:
    yield "Columns", overview(table)
    rows = [(f.sentence, f.kind, "" if f.rows is None else f.rows, certainty(f), f.explanation) for f in table.findings]
    yield "Findings", Grid(("Finding", "Kind", "Rows", "Certainty", "Explanation"), tuple(rows))
    counts = [["" if n is None else n for n in (o.failing, o.considered)] for o in table.outcomes]
    rules = [
        (o.title, o.severity.title(), o.verdict.title(), *n, o.remark)
        for o, n in zip(table.outcomes, counts, strict=True)
    ]
    yield "Rules", Grid(("Rule", "Severity", "Verdict", "Failing rows", "Of rows", "Remark"), tuple(rules))
    yield from ((view.title, summary_grid(view, table)) for view in VIEWS)


def _details(table: TableReport) -> Iterator[Part]:
    for result in table.results:
        view = view_of(result)
        for detail in view.details(result, table):
            grid = _led_by(detail.grid, "About", view.subject(result))
            name = f"{view.name.replace('_', ' ').capitalize()} - {detail.title}"
            yield name, Grid((*grid.headings, "Note"), tuple((*row, detail.note) for row in grid.rows))
    yield from ((f"Usage - {name}", grid) for name, grid in (usage_grids(table) if table.usage else {}).items())
    yield from [("Reading", table.receipt.grid())] if table.receipt else []


def _gathered(parts: Iterable[Part]) -> list[tuple[str, list[workbook.Block]]]:
    """Grids with the same name share a sheet, and those with the same headings too share a block."""
    sheets: dict[str, dict[tuple[str, ...], list[tuple[Cell, ...]]]] = {}
    for name, grid in parts:
        if grid.rows:
            sheets.setdefault(name, {}).setdefault(grid.headings, []).extend(grid.rows)
    return [(name, [workbook.Block(*block) for block in blocks.items()]) for name, blocks in sheets.items()]


def write(report: Report, file: BinaryIO) -> None:
    tables = tables_grid(report)
    rows = [
        (*row, score_cell(report, position), caption(report, own), judge_table(report, position).summary())
        for position, (row, own) in enumerate(zip(tables.rows, report.tables, strict=True))
    ]
    parts = [("Tables", Grid((*tables.headings, "Score", "About", "Not checked"), tuple(rows)))]
    for gather in (_summaries, _details):
        parts += [(name, _led_by(grid, "Table", str(own.table))) for own in report.tables for name, grid in gather(own)]
    parts += [("Relationships", relationships_grid(report)), ("Messages", messages_grid(report))]
    workbook.write(_gathered(parts), file)
