"""Bringing a run's findings up to date with the types that were chosen, and the keys that were found, since."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from workbench.catalog.library import own_types
from workbench.catalog.store import catalog
from workbench.checks.assessment import Assessment
from workbench.checks.findings import orphans
from workbench.model.control import WorkbenchError
from workbench.model.plan import Plan, Request
from workbench.model.report import Report, TableReport
from workbench.model.results import Meaning
from workbench.model.selection import Setting
from workbench.profiles.semantic.profile import SemanticProfile
from workbench.sources.base import Job
from workbench.tables.open_table import OpenTable
from workbench.workspace.hiding import hidden
from workbench.workspace.history.recognition import data_set_of_run, decisions_for
from workbench.workspace.open_tables import OpenTables


def with_present_types(report: Report, plan: Plan) -> Plan:
    """The plan with the types that its data sets have by now."""
    with suppress(WorkbenchError), catalog() as database:
        choices = []
        for at, choice in enumerate(plan.tables):
            decided = decisions_for(database, data_set_of_run(database, report, at), report, at)
            choices.append(replace(choice, meanings=decided.meanings))
        return replace(plan, tables=tuple(choices))
    return plan


def is_up_to_date(report: Report, plan: Plan) -> bool:
    return not any(_is_stale(report, plan, at) for at in range(len(report.tables)))


def up_to_date(report: Report, plan: Plan, tables: OpenTables, job: Job) -> Report:
    """Assesses the tables again with the types that `plan` chooses. Only the tables that need it are read."""
    if is_up_to_date(report, plan):
        return report
    assessed = list(report.tables)
    for at, (table, choice) in enumerate(zip(report.tables, plan.tables, strict=True)):
        if _is_stale(report, plan, at):
            with tables.table(choice, plan.scope, job) as rows:
                typed = retyped(table, rows, _changed(table, choice.meanings), choice.meanings)
                assessed[at] = Assessment(rows, typed, not choice.columns).report(report.relationships)
    return hidden(replace(report, tables=tuple(assessed)), report.hiding)


def _is_stale(report: Report, plan: Plan, position: int) -> bool:
    table = report.tables[position]
    keys = (key for key in report.relationships if key.child == table.table and key.orphans and key.is_likely)
    reported = {finding.columns for finding in table.findings if finding.kind == orphans.KIND}
    lacks_orphans = any(key.child_columns not in reported for key in keys)
    return table.account is not None and (lacks_orphans or bool(_changed(table, plan.tables[position].meanings)))


def _changed(table: TableReport, chosen: Sequence[Setting]) -> set[str]:
    """Names the columns whose chosen type is not the one that the run had."""
    then = {(meaning.columns[0], meaning.type_name) for meaning in table.all(Meaning) if meaning.chosen}
    now = {(setting.name, setting.value) for setting in chosen}
    return {name for name, _ in then ^ now} & {column.name for column in table.columns}


def retyped(table: TableReport, rows: OpenTable, names: set[str], chosen: Sequence[Setting]) -> TableReport:
    """Returns the table with the semantic types of these columns counted anew."""
    profile = SemanticProfile()
    request = Request(profile.request_id, profile.name, types=tuple(own_types()), meanings=tuple(chosen))
    kept = [result for result in table.results if not (isinstance(result, Meaning) and result.columns[0] in names)]
    recounted = (profile.run(rows.engine, request, column) for column in table.columns if column.name in names)
    return replace(table, results=(*kept, *filter(None, recounted)))
