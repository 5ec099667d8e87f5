"""The whole report, as blocks: page one, then each table and its columns."""

from collections.abc import Iterator

from workbench.checks.wording import certainty, finding_text
from workbench.model.names import counted
from workbench.model.plan import Hiding
from workbench.model.report import Column, Level, Report, TableReport
from workbench.model.results import Meaning, ValueDistribution
from workbench.model.thresholds import MOST_CATEGORIES
from workbench.model.views import Chart, DetailKind, Grid, visible
from workbench.profiles import VIEWS, summary_grid, view_of
from workbench.profiles.overview import KEYS_COLUMN, column_facts, column_sentences, overview, tables_grid
from workbench.profiles.wording import table_facts
from workbench.reports import bars
from workbench.reports.first_page import first_page, rules_grid, score_cell
from workbench.reports.markup import Block, facts, long_table, tag
from workbench.structure.relate import REASONS_COLUMN, relationships_grid
from workbench.workspace.history.recognition import open_findings

# A column gets the first two that it has.
_CHARTS = {
    DetailKind.HISTOGRAM: "Rows by value",
    DetailKind.VALUES: "Commonest values",
    DetailKind.LENGTHS: "Rows by length",
    DetailKind.MASKS: "Formats (A and a are letters, 9 is a digit)",
}
_ACROSS_COLUMNS = ("keys", "dependencies", "inclusions")
_MOST_ACROSS = 20


def _column(column: Column, table: TableReport) -> Block:
    name = column.name
    results = table.about(column.name)
    charts: dict[DetailKind, Chart] = {
        detail.kind: detail.chart
        for result in results
        for detail in view_of(result).details(result, table)
        if detail.chart and detail.chart.heights and not detail.chart.sentence
    }
    values = table.find(ValueDistribution, name)
    meaning = table.find(Meaning, name)
    is_measure = column.kind.is_number or column.kind.is_moment
    if is_measure or (values and values.distinct <= MOST_CATEGORIES):
        charts.pop(DetailKind.LENGTHS, None)
    if values and values.distinct == 1:
        charts.clear()
    chosen = [bars.svg(charts[kind], title) for kind, title in _CHARTS.items() if kind in charts][:2]
    kind = " · ".join(filter(None, [column.type_name, column.spelling, meaning.type_name if meaning else ""]))
    heading = f"<h3>{tag('span', name)} {tag('span', kind, 'muted')}</h3>"
    only = (
        [f'Its one value is "{visible(values.commonest[0].value)}".']
        if values and values.distinct == 1 and values.commonest
        else []
    )
    sentences = "".join(tag("p", sentence) for sentence in only + column_sentences(column, table)[:4])
    figures = facts(column_facts(column, table, about_text=not is_measure), 8)
    return Block(heading + figures + sentences, chosen)


def _table(report: Report, position: int) -> Iterator[Block]:
    table = report.tables[position]
    about = tag("p", "  ·  ".join(table_facts(report, table, False)), "muted")
    about += tag("p", table.receipt.sentence(), "muted") if table.receipt else ""
    yield Block(tag("h1", str(table.table)) + about, new_page=True)
    yield from long_table(tag("h2", "Columns"), overview(table))
    yield from long_table(tag("h2", "Rules"), rules_grid([("", outcome) for outcome in table.outcomes]))
    found = tuple((certainty(finding), finding_text(finding)) for finding in open_findings(report, position))
    yield from long_table(tag("h2", "Findings"), Grid(("Kind", "Finding"), found))
    notable = [m for m in table.messages if m.level is not Level.NOTE]
    messages = tuple((m.level.title(), m.column or "", m.full_text) for m in notable)
    yield from long_table(tag("h2", "Messages"), Grid(("Kind", "Column", "Message"), messages))
    for view in (view for view in VIEWS if view.name in _ACROSS_COLUMNS):
        grid = summary_grid(view, table)
        part = f" (the first {_MOST_ACROSS} of {len(grid.rows):,})" if len(grid.rows) > _MOST_ACROSS else ""
        yield from long_table(tag("h2", view.title + part), Grid(grid.headings, grid.rows[:_MOST_ACROSS]))
    for at, column in enumerate(table.columns):
        block = _column(column, table)
        heading = tag("h2", f"The {counted(len(table.columns), 'column')} in detail") if not at else ""
        yield Block(heading + block.html, block.charts)


def blocks(report: Report, hiding: Hiding) -> Iterator[Block]:
    yield from first_page(report, hiding | report.hiding)
    if len(report.tables) > 1:
        grid = tables_grid(report).without(KEYS_COLUMN)
        rows = tuple((*row, score_cell(report, position)) for position, row in enumerate(grid.rows))
        yield from long_table(tag("h2", "Tables"), Grid((*grid.headings, "Score"), rows))
    yield from long_table(tag("h2", "Relationships"), relationships_grid(report.relationships).without(REASONS_COLUMN))
    for position in range(len(report.tables)):
        yield from _table(report, position)
