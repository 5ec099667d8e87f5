"""Answering a question about lineage for the command and the Python API."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from workbench.model.control import WorkbenchError
from workbench.model.impact import Graph
from workbench.model.lineage import Derivation, saved_name
from workbench.model.names import listing, resolve
from workbench.model.plan import Plan
from workbench.model.report import Report
from workbench.model.selection import Source, TableName
from workbench.sources.base import Job
from workbench.sources.definitions import Definitions
from workbench.structure.lineage.answer import Answer, graph_of
from workbench.usage.counting import database_in_logs
from workbench.workspace import profile_files
from workbench.workspace.access import connect, find_source
from workbench.workspace.lineage import definitions_in, definitions_of


def subject_of(text: str) -> Report | Source:
    """Opens the saved profile that the text names, or else finds the database."""
    is_profile = "://" not in text and Path(text).suffix.lower() == ".xml"
    return profile_files.open_report(Path(text)) if is_profile else find_source(text)


def ask_lineage(subject: Report | Source, table: str, column: str, logs: Sequence[Path], job: Job) -> Answer:
    """A profile answers from what it has saved, and connects to nothing."""
    from workbench.structure.lineage.views import trace_views

    if column and not table:
        raise WorkbenchError("Name the column's table too.")
    if isinstance(subject, Report):
        if subject.lineage is None:
            raise WorkbenchError("The views were not traced for this profile. Ask its database instead.")
        plan = subject.plan
        definitions = definitions_in(subject)
        derivations = graph_of(subject).derivations
    else:
        with connect(subject, job) as connection:
            definitions = definitions_of(connection)
        plan = Plan(subject, (), ())
        derivations = trace_views(definitions, job).derivations
    graph = Graph([*derivations, *(_loads(logs, plan, definitions, job) if logs else ())])
    if not table:
        return Answer(graph)
    mentioned = [name for made in graph.derivations for name in (made.table, *(feed.table for feed in made.feeds))]
    known: Mapping[TableName, Sequence[str]] = {**dict.fromkeys(mentioned, ()), **definitions.columns}
    meant = _table_called(table, list(known))
    traced = [*graph.used_columns(meant), *(feed.into for made in graph.makers(meant) for feed in made.feeds)]
    columns = known[meant] or [name for name in dict.fromkeys(traced) if name]
    return Answer(graph, meant, saved_name(resolve(column, columns, "column")) if column else "")


def _loads(paths: Sequence[Path], plan: Plan | None, definitions: Definitions, job: Job) -> tuple[Derivation, ...]:
    from workbench.sources.querylog.files import read_logs
    from workbench.structure.lineage.loads import Loads

    loads = Loads(definitions)
    database = database_in_logs(plan, definitions.dialect).casefold()
    for entry in read_logs(paths, job).entries:
        job.cancellation.check()
        if not database or entry.database.casefold() in ("", database):
            loads.add(entry)
    return loads.derivations


def _table_called(name: str, tables: Sequence[TableName]) -> TableName:
    by_name = {str(table): table for table in tables}
    alike = [table for table in tables if table.name.casefold() == name.casefold()]
    if name in by_name or not alike:
        return by_name[resolve(name, list(by_name), "table")]
    if len(meant := [table for table in alike if table.name == name] or alike) > 1:
        raise WorkbenchError(f'"{name}" could be {listing(list(map(str, meant)), "or")}. Give its full name.')
    return meant[0]
