"""Opens the rows behind every figure of a report."""

from contextlib import closing, contextmanager
from functools import partial

from servers import PASSWORD

from workbench.catalog import credentials
from workbench.checks.score import dimensions
from workbench.conditions.base import row_test
from workbench.profiles import view_of
from workbench.sources.base import Job
from workbench.sources.login import Login
from workbench.workspace.exploring import sheet
from workbench.workspace.exploring.counting import Selected
from workbench.workspace.exploring.selection import Chip, Selection
from workbench.workspace.open_tables import OpenTables


@contextmanager
def rows_of(report):
    plan = report.plan
    if plan.source.needs_password:
        credentials.remember(Login.with_password(plan.source, PASSWORD))
    with closing(OpenTables(plan)) as tables, tables.table(plan.tables[0], plan.scope, Job()) as table:
        yield table


def stretches(table, condition, size, order=None, most=10_000):
    """The grid's rows as the window fetches them, and how many it says there are."""
    selected = Selected(table, Selection((Chip(row_test(condition), ""),)))
    names = tuple(table.names)
    if table.in_memory:
        rows = sheet.MemorySheet(table, sheet.in_order(table, selected.positions, order), names, [])
        read = partial(rows.stretch, columns=names)
    else:
        read = partial(sheet.database_sheet(table, selected.rows, names, selected.condition, order, []).fetch, table)
    found = [read(start, size) for start in range(0, min(most, selected.rows + size), size)]
    cells = {name: [cell.text for own in found for cell in own.cells[name]] for name in names}
    return selected.rows, [line for own in found for line in own.lines], cells


def links_of(table):
    """Every figure that opens rows, as the place that shows it and its link."""
    for result in table.results:
        view = view_of(result)
        yield view.name, view.link(result, table)
        for detail in view.details(result, table):
            yield from ((detail.title, link) for link in detail.links)
    yield from ((finding.kind, finding.link) for finding in table.findings)
    yield from ((found.name, part.link) for found in dimensions(table) for part in found.parts)


def checked_places(report):
    places = set()
    with rows_of(report) as table:
        for place, link in set(links_of(report.tables[0])):
            if link and link.rows is not None:
                assert Selected(table, Selection((Chip.of(link),))).rows == link.rows, (place, link)
                places.add(place)
    return places
