"""An SSIS package, or the requests in a profile that SSIS wrote, as plans. Reading one connects to nothing."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path

from workbench import sources
from workbench.formats.ssis import package, task_requests
from workbench.model.codes import Remedy
from workbench.model.control import WorkbenchError
from workbench.model.names import listing, resolve
from workbench.model.plan import Plan, Remark, Request
from workbench.model.report import Report
from workbench.model.selection import Source, TableChoice, TableName
from workbench.model.views import visible
from workbench.profiles import PROFILES
from workbench.profiles.base import ColumnProfile
from workbench.profiles.wording import request_title
from workbench.sources.base import Job
from workbench.sources.paths import existing_file
from workbench.workspace.access import connect
from workbench.workspace.plans import numbered

_ALL = "All enabled tasks"


@dataclass(frozen=True)
class Part:
    """The requests that one task, or several together, make of one connection."""

    name: str
    requests: tuple[Request, ...] = ()
    remarks: tuple[Remark, ...] = ()
    connection: str = ""
    source: Source | None = None
    about_source: str = ""  # why there is none, or why the package may really read another
    timeout: int = 0
    is_disabled: bool = False

    def unplaced(self, name: str, source: Source) -> Plan:
        """Makes a plan that still has the package's own names of tables and columns."""
        tables = dict.fromkeys(request.table for request in self.requests)
        choices = tuple(TableChoice(table) for table in tables if table)
        return Plan(source, choices, numbered(self.requests), name, timeout=self.timeout, remarks=self.remarks)


@dataclass(frozen=True)
class Package:
    path: Path
    parts: tuple[Part, ...]
    usual: Part | None  # what SSIS would run, if that makes one profile

    @property
    def choices(self) -> list[Part]:
        return [*filter(None, [self.usual]), *(part for part in self.parts if part is not self.usual)]

    def chosen(self, task: str) -> Part:
        names = [part.name for part in self.parts]
        if task:
            alike = [name for name in names if name.rpartition("\\")[2].casefold() == task.casefold()]
            name = alike[0] if len(alike) == 1 and task not in names else resolve(task, names, "task")
            return self.parts[names.index(name)]
        if self.usual is None:
            why = "are all disabled" if all(part.is_disabled for part in self.parts) else "read several connections"
            text = f"The tasks of {self.path.name} {why}. Choose one: {listing(names, 'or', len(names))}."
            raise WorkbenchError(text, options=(Remedy.TASK,))
        return self.usual

    def title(self, part: Part) -> str:
        return f"{self.path.stem}, {part.name}" if part in self.parts and len(self.parts) > 1 else self.path.stem


def is_package(path: Path) -> bool:
    return path.suffix.lower() == ".dtsx"


def open_package(path: Path) -> Package:
    tasks, managers = package.read(existing_file(path))
    return _package(path, tuple(part for task in tasks for part in _parts_of(task, managers, len(tasks) > 1)))


def package_in(report: Report, path: Path) -> Package:
    """Reads the requests in a profile that SSIS wrote. It does not say how to connect, so no part has a source."""
    places = {
        table.source_id: visible(f'SSIS read {table.database} on the server "{table.server}".')
        for table in report.tables
        if table.database and table.server
    }
    task = package.Task(visible(path.stem), False, False, package.document_in(report.ssis_input))
    parts = _parts_of(task, (), is_one_of_several=False)
    return _package(path, tuple(replace(part, about_source=places.get(part.connection, "")) for part in parts))


def _package(path: Path, parts: tuple[Part, ...]) -> Package:
    if not any(part.requests for part in parts):
        reasons = "\n".join(remark.text for part in parts for remark in part.remarks)
        raise WorkbenchError(f"{path.name} has no request that can be run.", reasons)
    return Package(path, parts, _usual(parts))


def _parts_of(task: package.Task, managers: Sequence[package.Manager], is_one_of_several: bool) -> Iterator[Part]:
    asked = [] if task.document is None else task_requests.read(task.document)
    computed = "An expression sets its requests when the package runs"
    if not asked:
        why = f"{computed}, and none are saved in it" if task.is_computed else "It has no requests that can be read"
        yield Part(task.name, remarks=(Remark(f'Task "{task.name}" is not run. {why}.'),), is_disabled=task.is_disabled)
    by_manager: dict[package.Manager | str, list[task_requests.Asked]] = {}
    for item in asked:
        by_manager.setdefault(_manager_called(item.connection, managers), []).append(item)
    for number, (manager, group) in enumerate(by_manager.items(), 1):
        remarks = [remark for item in group for remark in item.remarks]
        if task.is_computed:
            remarks.append(Remark(f"{computed}. Those saved in it are used, and SSIS may run others."))
        if is_one_of_several:
            remarks = [replace(remark, text=f"{task.name}: {remark.text}") for remark in remarks]
        yield Part(
            task.name if len(by_manager) == 1 else f"{task.name} ({number})",
            tuple(item.request for item in group if item.request),
            tuple(remarks),
            manager if isinstance(manager, str) else manager.name,
            *_source_of(manager),
            task_requests.timeout(task.document),
            task.is_disabled,
        )


def _manager_called(name: str, managers: Sequence[package.Manager]) -> package.Manager | str:
    """Finds a connection manager by its id or its name. If there is none, the name is returned."""
    matches = (manager for manager in managers if name.casefold() in (manager.id.casefold(), manager.name.casefold()))
    return next(matches, name)


def _source_of(manager: package.Manager | str) -> tuple[Source | None, str]:
    if isinstance(manager, str):
        return None, "Its connection manager is neither in the package nor in a .conmgr file beside it."
    try:
        source = _without_secrets(manager.text)
    except WorkbenchError as error:
        return None, f'Its connection "{manager.name}" cannot be used. {error.message}'
    computed = f'An expression sets the connection "{manager.name}" when the package runs. Its saved value is used.'
    return source, computed if manager.is_computed else ""


def _without_secrets(connection_string: str) -> Source:
    """A password that the package holds is someone else's, and is never used."""
    from workbench.sources.databases import sqlserver_login

    if not sources.is_connection_string(f"{connection_string};"):
        raise WorkbenchError("It names no server.")
    fields = sqlserver_login.fields_in(connection_string)
    source = sqlserver_login.login_from_fields(fields | {"password": ""}).source
    return replace(source, needs_password=fields["login"] in ("sql", "entra-application") or bool(fields["password"]))


def _usual(parts: Sequence[Part]) -> Part | None:
    """Joins the enabled tasks into the one part that SSIS would run, if they all read one connection."""
    if len(parts) == 1 and not parts[0].is_disabled:
        return parts[0]
    enabled = [part for part in parts if not part.is_disabled]
    working = [part for part in enabled if part.requests]
    if len({part.source or part.connection for part in working}) != 1:
        return None
    remarks = [remark for part in enabled for remark in part.remarks]
    if disabled := [part.name for part in parts if part.is_disabled]:
        remarks.append(Remark(f"Disabled in the package, and so not run: {listing(disabled)}.", is_gap=False))
    timeouts = [part.timeout for part in working]
    timeout = 0 if 0 in timeouts else max(timeouts)  # 0 is no limit
    requests = tuple(request for part in working for request in part.requests)
    return replace(working[0], name=_ALL, requests=requests, remarks=tuple(remarks), timeout=timeout)


def plan_on(source: Source, part: Part, name: str, job: Job) -> Plan:
    """The part's requests, with the names that its tables and columns have in this source."""
    if not part.requests:
        raise WorkbenchError("The task has no request that can be run.", "\n".join(note.text for note in part.remarks))
    wanted = list(dict.fromkeys(table for request in part.requests for table in _tables_of(request)))
    with connect(source, job) as connection:
        present = [entry.table for entry in connection.tables()]
        matched = _matched(wanted, present, source.is_files)
        columns = {table: connection.column_names(TableChoice(table)) for table in matched.values()}
    missing = [str(table) for table in wanted if table not in matched]
    runnable = (request for request in part.requests if matched.keys() >= set(_tables_of(request)))
    requests = [_placed(request, matched, columns) for request in runnable]
    if not requests:
        raise WorkbenchError(f"{source.name} has no table {listing(missing, 'or')}, which the requests name.")
    requests = list(dict.fromkeys(requests))
    remarks = [*part.remarks, *_about_overlaps(requests)]
    remarks += [Remark(f"{source.name} has no table {table}, so its requests are not run.") for table in missing]
    if source == part.source and part.about_source:
        remarks.append(Remark(part.about_source, is_gap=False))
    return replace(part, requests=tuple(requests), remarks=tuple(remarks)).unplaced(name, source)


def _tables_of(request: Request) -> list[TableName]:
    assert request.table is not None
    return [request.table, *([request.superset.choice.table] if request.superset else [])]


def _matched(wanted: Sequence[TableName], present: Sequence[TableName], is_files: bool) -> dict[TableName, TableName]:
    """A schema that the source does not have, such as dbo, is passed over wherever the name alone leaves no doubt."""
    if is_files and len(wanted) == len(present) == 1:
        return {wanted[0]: present[0]}
    schemas = {other.schema.casefold() for other in present}
    namesakes = Counter(other.name.casefold() for other in wanted)
    matched = {}
    for table in wanted:
        alike = [other for other in present if other.name.casefold() == table.name.casefold()]
        if table.schema.casefold() in schemas or namesakes[table.name.casefold()] > 1:
            alike = [other for other in alike if other.schema.casefold() == table.schema.casefold()]
        if table in alike or len(alike) == 1:
            matched[table] = table if table in alike else alike[0]
    return matched


def _placed(request: Request, tables: dict[TableName, TableName], columns: dict[TableName, list[str]]) -> Request:
    def spelt(name: str, table: TableName) -> str:
        """A column that is missing keeps its name, and the run reports it."""
        alike = [column for column in columns[table] if column.casefold() == name.casefold()]
        return alike[0] if len(alike) == 1 else name

    table, *others = (tables[name] for name in _tables_of(request))
    if superset := request.superset:
        theirs = tuple(spelt(name, others[0]) for name in superset.choice.columns)
        superset = replace(superset, choice=TableChoice(others[0], theirs))
    return replace(
        request,
        table=table,
        columns=tuple(spelt(name, table) for name in request.columns),
        dependent=request.dependent and spelt(request.dependent, table),
        superset=superset,
    )


def _about_overlaps(requests: Sequence[Request]) -> list[Remark]:
    """A column has one result of each profile type, where SSIS writes one for each request."""
    groups: dict[tuple[TableName | None, str], list[Request]] = {}
    for request in requests:
        if isinstance(PROFILES[request.profile], ColumnProfile):
            groups.setdefault((request.table, request.profile), []).append(request)
    texts = (
        f"{later.table}: {request_title(later if later.columns else first)} is asked for again with other options, "
        "and only the first are used."
        for group in groups.values()
        for first, later in combinations(group, 2)
        if first.options != later.options and (first.columns == later.columns or not (first.columns and later.columns))
    )
    return list(map(Remark, dict.fromkeys(texts)))
