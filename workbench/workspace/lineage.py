"""Tracing a source's views, and keeping the result with a profile."""

from dataclasses import replace

from workbench.model.control import WorkbenchError
from workbench.model.lineage import Lineage
from workbench.model.plan import Plan
from workbench.model.report import Report
from workbench.model.selection import TableName
from workbench.sources.base import Job
from workbench.sources.connection import Connection
from workbench.sources.definitions import Definitions
from workbench.usage.counting import dialect_of
from workbench.workspace.derived import with_personal_copies

_USUAL_SCHEMAS = {"postgres": "public", "duckdb": "main", "tsql": "dbo"}


def has_views(plan: Plan | None) -> bool:
    """Whether the plan's source is a database whose views can be traced."""
    return plan is not None and not plan.source.is_files and not plan.source.is_frame and dialect_of(plan) != "spark"


def definitions_of(connection: Connection) -> Definitions:
    if (definitions := connection.definitions()) is None:
        raise WorkbenchError(f"{connection.source.name} is not a database whose views can be traced.")
    return definitions


def lineage_of(connection: Connection, job: Job) -> Lineage:
    from workbench.structure.lineage.views import trace_views  # which loads sqlglot

    return trace_views(definitions_of(connection), job)


def with_lineage(report: Report, lineage: Lineage) -> Report:
    """Adds lineage to a report, and marks its plan so that running it again traces again."""
    tables = with_personal_copies(report.tables, lineage)
    return replace(report, tables=tables, lineage=lineage, plan=report.plan and replace(report.plan, traces=True))


def definitions_in(report: Report) -> Definitions:
    """Gives the tables and columns that a profile knows of. A partly profiled table's columns are unknown."""
    plan = report.plan
    columns: dict[TableName, list[str]] = {}
    for made in report.lineage.derivations if report.lineage else ():
        columns |= {table: [] for table in (made.table, *(feed.table for feed in made.feeds))}
    for choice, table in zip(plan.tables if plan else (), report.tables, strict=False):
        is_whole = not (choice.columns or (plan and plan.most_columns))
        columns[table.table] = [column.name for column in table.columns] if is_whole else []
    dialect = dialect_of(plan)
    usual = _USUAL_SCHEMAS.get(dialect, report.tables[0].table.schema if report.tables else "")
    return Definitions(dialect, (), columns, [usual], usual, frozenset())
