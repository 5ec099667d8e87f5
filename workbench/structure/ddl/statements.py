"""The script that creates a profile's tables in another database."""

from collections.abc import Sequence
from pathlib import Path

from workbench.model.control import WorkbenchError
from workbench.model.names import counted
from workbench.model.report import Report, TableReport
from workbench.model.selection import TableName
from workbench.profiles.wording import caption
from workbench.structure.ddl.drafts import draft_of
from workbench.structure.ddl.foreign_keys import ties_among
from workbench.structure.ddl.from_catalog import after_loading, declared_table, defined_types
from workbench.structure.ddl.from_data import measured_table
from workbench.structure.ddl.layout import comment
from workbench.structure.ddl.naming import table_names
from workbench.structure.ddl.targets import TARGETS

HEADROOM = 25
_USUAL_SCHEMAS = {"postgresql": "public", "duckdb": "main", "mssql": "dbo"}


def is_sized_from_data(table: TableReport) -> bool:
    return not table.declared.system


def _wanted_names(report: Report, tables: Sequence[TableReport]) -> list[TableName]:
    """The source's usual schema stands for the target's, and so does a lone database of MariaDB."""
    is_file = bool(report.plan and report.plan.source.is_files)
    schemas = {table.table.schema for table in tables}
    names = []
    for table in tables:
        system, schema = table.declared.system, table.table.schema
        is_usual = schema == _USUAL_SCHEMAS.get(system) or (system in ("mariadb", "mysql") and len(schemas) == 1)
        name = Path(table.table.name).stem if is_file and table.table.name == table.database else table.table.name
        names.append(TableName(name, "" if is_usual or not system else schema))
    return names


def _opening(report: Report, tables: Sequence[TableReport], title: str, headroom: int) -> str:
    notes = [f"For {title}."]
    if any(map(is_sized_from_data, tables)):
        notes[0] += f" Lengths and numbers have {headroom}% of headroom."
    if not all(map(is_sized_from_data, tables)):
        notes.append("Types, keys, defaults and comments are as the source declares them.")
        notes.append("CHECK constraints, other indexes, triggers and rights are not carried over.")
        if report.hiding:
            notes.append("Values are hidden, so defaults, comments and the members of enums are left out.")
            notes.append("For the same reason, the CHECK constraints are not named.")
    return "\n".join(map(comment, notes))


def create_tables(report: Report, dialect: str, headroom: int = HEADROOM) -> str:
    """Where nothing is declared, `headroom` is the percentage added to the longest text and the largest number."""
    target = TARGETS[dialect]
    tables = [table for table in report.tables if table.columns]
    if not tables:
        raise WorkbenchError("This profile has no columns to make a table of.")
    if any(len(table.columns) > target.most_columns for table in tables):
        raise WorkbenchError(f"A table in {target.title} holds at most {target.most_columns:,} columns.")
    named = list(zip(tables, table_names(_wanted_names(report, tables), target), strict=True))
    drafts = {table.table: draft_of(table, name, target) for table, name in named if not is_sized_from_data(table)}
    ties = ties_among(drafts, report, target)
    types = defined_types(drafts.values(), target)
    places = [name for _, name in named] + [field.declared.defined_as for field in types.values()]
    schemas = dict.fromkeys(place.schema for place in places if place and place.schema not in ("", "public"))
    unread = [
        comment(f"{table.table} is left out: it could not be read.") for table in report.tables if not table.columns
    ]
    parts = [
        _opening(report, tables, target.title, headroom),
        "\n".join([*unread, *map(target.create_schema, schemas), *types]),
    ]
    for table, name in named:
        heading = f"{caption(report, table)}, {counted(table.rows or 0, 'row')}."
        if is_sized_from_data(table):
            parts.append(measured_table(table, target.qualified(name), heading, target, headroom))
        else:
            parts.append(declared_table(drafts[table.table], ties, heading, target))
    parts.append(after_loading(drafts.values(), ties, target))
    return "\n\n".join(filter(None, parts)) + "\n"
