"""Counting a table's usage together with lineage: the queries through its views, and the loads that name it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from workbench.model.control import ConnectionLost, WorkbenchError
from workbench.model.lineage import Lineage
from workbench.model.plan import Plan
from workbench.model.report import Report, TableReport
from workbench.model.usage import Usage
from workbench.sources.base import Job
from workbench.sources.definitions import Definitions
from workbench.usage import counting
from workbench.usage.counting import Period, Tracing
from workbench.workspace.access import connect
from workbench.workspace.lineage import definitions_in, definitions_of, has_views

_NOT_TRACED = "Queries through views are not counted, since the views have not been traced."


def usage_on_server(report: Report, plan: Plan, table: TableReport, which: str, period: Period, job: Job) -> Usage:
    """The server is being asked anyway, so its views are traced if the profile has not done so."""
    from workbench.structure.lineage.views import trace_views

    count = partial(counting.from_server, connect, plan, table, which, period, job)
    if which not in counting.SERVER_SOURCES.get(counting.dialect_of(plan), ()):
        return count()  # which says what to do instead
    with connect(plan.source, job) as connection:
        try:
            definitions = definitions_of(connection)
            lineage: Lineage | None = report.lineage or trace_views(definitions, job)
        except ConnectionLost:
            raise
        except WorkbenchError:
            definitions = definitions_in(report)
            lineage = report.lineage
    return _traced(count, definitions, lineage)


def usage_in_files(
    report: Report,
    plan: Plan | None,
    table: TableReport,
    paths: Sequence[Path],
    period: Period,
    job: Job,
    date_order: str = "",
    name: str = "",
) -> Usage:
    """Counts a table's usage in log files, without connecting to anything."""
    count = partial(counting.from_files, plan, table, paths, period, job, date_order, name)
    return _traced(count, definitions_in(report), report.lineage) if has_views(plan) else count()


def _traced(count: Callable[[Tracing], Usage], definitions: Definitions, lineage: Lineage | None) -> Usage:
    from workbench.structure.lineage.loads import Loads

    loads = Loads(definitions)
    usage = count(Tracing(lineage, loads.add))
    return replace(usage, logged_loads=loads.derivations, notes=usage.notes if lineage else (*usage.notes, _NOT_TRACED))
