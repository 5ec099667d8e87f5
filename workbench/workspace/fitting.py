"""Checking that a profile's rows fit a target. The answer is about the source as it is now."""

from collections.abc import Sequence
from functools import partial

from workbench.checks.defects import Defect
from workbench.model.report import Report
from workbench.model.selection import Source, TableName
from workbench.sources.base import Job
from workbench.structure.fit.fitting import Fit, fit, require_database
from workbench.structure.fit.together import Fits, Move, TableFit, fit_together
from workbench.workspace.access import connect
from workbench.workspace.open_tables import OpenTables
from workbench.workspace.plans import find_tables
from workbench.workspace.reconciling.sides import Input
from workbench.workspace.reconciling.tables import partners_of


def fit_into(target: Source, name: TableName, report: Report, position: int, tables: OpenTables, job: Job) -> Fit:
    assert report.plan is not None
    rows = partial(tables.open, report.plan.tables[position], report.plan.scope)
    tables.renew()
    with connect(target, job) as connection, tables.using(job) as opener:
        return fit(report.tables[position], rows, opener, connection, name, job)


def fit_all(target: Source, report: Report, positions: Sequence[int], tables: OpenTables, job: Job) -> Fits:
    """Checks each of these tables against the target's table of the same name."""
    plan = report.plan
    assert plan is not None
    tables.renew()
    with connect(target, job) as connection:
        require_database(connection)
        pairs = partners_of([Input(plan.source, choice) for choice in plan.tables], target, job)
        partners = [pair.right.choice.table if pair.right else None for pair in pairs]
        moves = [
            Move(at, report.tables[at], partial(tables.open, plan.tables[at], plan.scope), partners[at])
            for at in positions
        ]
        with tables.using(job) as opener:
            return fit_together(moves, opener, connection, job)


def fit_as_asked(target: Source, report: Report, table: str, into: str, tables: OpenTables, job: Job) -> Fits:
    """Checks the tables by the names that the user typed. Either name may be empty."""
    if not into:
        return fit_all(target, report, [report.position_of(table)] if table else range(len(report.tables)), tables, job)
    position = report.position_of(table)
    with connect(target, job) as connection:
        name = find_tables(connection, [into])[0]
    found = fit_into(target, name, report, position, tables, job)
    return Fits((TableFit(position, report.tables[position].table, name, found),))


def defects_in(fits: Fits) -> dict[int, list[Defect]]:
    """Gives the misfits as defects, by the position of each table that has any."""
    tables = sorted((table for table in fits.tables if table.fit.misfits), key=lambda table: table.position)
    return {table.position: [misfit.defect for misfit in table.fit.misfits] for table in tables}
