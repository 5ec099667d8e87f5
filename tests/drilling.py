"""Opens the rows behind every figure of a report."""

from contextlib import closing, contextmanager

from servers import PASSWORD

from workbench.catalog import credentials
from workbench.checks.score import dimensions
from workbench.profiles import view_of
from workbench.sources.base import Job
from workbench.sources.login import Login
from workbench.tables.listing import page
from workbench.workspace.open_tables import OpenTables


@contextmanager
def rows_of(report):
    plan = report.plan
    if plan.source.needs_password:
        credentials.remember(Login.with_password(plan.source, PASSWORD))
    with closing(OpenTables(plan)) as tables, tables.table(plan.tables[0], plan.scope, Job()) as table:
        yield table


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
                assert page(table, link.condition, 0).total == link.rows, (place, link)
                places.add(place)
    return places
