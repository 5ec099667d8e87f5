"""Running something again: a data set with its present rules, a saved profile with its own, or an SSIS package."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from glob import glob
from pathlib import Path

from workbench.catalog import data_sets, runs, tables
from workbench.catalog.folders import profiles_folder
from workbench.catalog.place import Place, address_of
from workbench.catalog.store import catalog
from workbench.model.codes import Remedy
from workbench.model.control import BadArgument, WorkbenchError
from workbench.model.history import DataSet, Maker
from workbench.model.plan import HIDDEN_SQL, Plan
from workbench.model.report import Report
from workbench.model.selection import Source, TableChoice, TableName, tables_called
from workbench.model.standing import is_named_before, runs_of_newest_delivery
from workbench.sources.base import Job
from workbench.structure.keys import keys_to_keep
from workbench.workspace import consent, packages, profile_files
from workbench.workspace.access import connect
from workbench.workspace.history.databases import database_named
from workbench.workspace.history.naming import UnknownDataSet, data_set_named
from workbench.workspace.history.recognition import data_set_at, data_set_of_run, known, with_decisions
from workbench.workspace.history.recording import Filing, failed_run
from workbench.workspace.key_list import decided_keys
from workbench.workspace.plans import Wishes, find_tables
from workbench.workspace.table_list import with_present_tables

_REDACTED = (
    "{} hides values, so its filter, its null markers and any rules about them were not kept. "
    "Schedule `workbench profile` or `workbench check` with those options instead."
)
_NO_SOURCE = "{} is from SSIS or a DataFrame, so it does not say how to read its source."


@dataclass(frozen=True)
class Repetition:
    plan: Plan
    data_sets: Mapping[TableName, int]
    name: str  # for the new profile's file
    folder: Path
    profile: Path | None  # the file that the plan is from
    source_tables: tuple[TableName, ...] = ()  # as that profile found them

    def confirmed(self) -> "Repetition":
        choices = tuple(choice.with_reading(confirmed=True) for choice in self.plan.tables)
        return replace(self, plan=replace(self.plan, tables=choices))

    def require_consent(self, reads_elsewhere: bool, trust: bool) -> None:
        plan = replace(self.plan, source=Source("file", "")) if reads_elsewhere else self.plan
        consent.require(plan.reach(), trust)

    def run(
        self,
        elsewhere: Callable[[], Source] | None,
        run: Callable[[Plan], Report],
        keep: Callable[[Report, Filing], object],
    ) -> tuple[Report, Filing]:
        """A run that cannot start is given to `keep` before its error is raised, unless an argument is at fault."""
        plan = self.plan
        try:
            if elsewhere:
                source = elsewhere()
                plan = _unopened_on(self.plan, source)
                plan = _on_source(self.plan, source)
            filing = self._filing(plan)
            return run(with_present_tables(plan, self.source_tables, Job())), filing
        except BadArgument:
            raise
        except WorkbenchError as error:
            keep(failed_run(plan, error), self._filing(plan))
            raise

    def _filing(self, plan: Plan) -> Filing:
        """Files a plan that has the same tables as this one, perhaps under other names."""
        renamed = zip(self.plan.tables, plan.tables, strict=True)
        return Filing(
            data_sets={new.table: self.data_sets[old.table] for old, new in renamed if old.table in self.data_sets}
        )


@dataclass(frozen=True, kw_only=True)
class _OfPackage(Repetition):
    """A run of an SSIS package. Its plan has the package's names until a source is open to match them with."""

    part: packages.Part

    def require_consent(self, reads_elsewhere: bool, trust: bool) -> None:
        if not (reads_elsewhere or self.part.source) and self.part.requests:
            problem = f"{self.name} does not say how to reach its data. {self.part.about_source}".strip()
            raise WorkbenchError(f"{problem} Name a source that has its tables.", options=(Remedy.SOURCE,))
        super().require_consent(reads_elsewhere, trust)

    def run(
        self,
        elsewhere: Callable[[], Source] | None,
        run: Callable[[Plan], Report],
        keep: Callable[[Report, Filing], object],
    ) -> tuple[Report, Filing]:
        try:
            plan = packages.plan_on(elsewhere() if elsewhere else self.plan.source, self.part, self.name, Job())
        except WorkbenchError as error:
            if self.plan.tables and not elsewhere:  # elsewhere, its tables may have other names
                keep(failed_run(self.plan, error), Filing())
            raise
        placed = Repetition(plan, {}, self.name, self.folder, self.profile)
        is_confirmed = any(choice.reading.confirmed for choice in self.plan.tables)
        return (placed.confirmed() if is_confirmed else placed).run(None, run, keep)


def saved_plan(report: Report, path: Path) -> Plan:
    if report.plan is None or report.plan.source.is_frame:
        raise WorkbenchError(_NO_SOURCE.format(path.name))
    return report.plan


def to_repeat(text: str, task: str = "") -> Repetition:
    """`text` is the path of a profile or a package, a data set's name, or a database's name, file or URL."""
    path = Path(text).expanduser()
    if packages.is_package(path):
        return _of_package(packages.open_package(path), task)
    report = profile_files.open_report(path) if path.is_file() and profile_files.looks_like_profile(path) else None
    if report and report.ssis_input:
        return _of_package(packages.package_in(report, path), task)
    if task:
        raise WorkbenchError("Only an SSIS package has tasks to choose from.")
    if not report:
        try:
            return _of_data_set(data_set_named(text))
        except UnknownDataSet:
            if found := _of_database(text):
                return found
            if not (path.exists() or path.suffix.lower() == ".xml"):
                raise
    return _of_profile(report or profile_files.open_report(path), path)


def _of_package(package: packages.Package, task: str) -> Repetition:
    path = package.path
    part = package.chosen(task)
    name = package.title(part)
    source = part.source or Source("frame", "")  # a stand-in that names no place
    return _OfPackage(part.unplaced(name, source), {}, name, path.parent, path, part=part)


def _of_profile(report: Report, path: Path) -> Repetition:
    plan = replace(saved_plan(report, path), kept_keys=keys_to_keep(decided_keys(report)))
    ids: dict[TableName, int] = {}
    name = plan.name
    with suppress(WorkbenchError), catalog() as database:  # a catalog that cannot be read must not stop the run
        found = {table.table: data_set_of_run(database, report, at) for at, table in enumerate(report.tables)}
        ids = {table: data_set for table, data_set in found.items() if data_set}
        if len(found) == len(ids) == 1:
            name = name or data_sets.name_of(database, *ids.values())
    return Repetition(plan, ids, name or profile_files.default_name(plan), path.parent, path, report.source_tables)


def _of_database(text: str) -> Repetition | None:
    """Repeats a database's widest recent profile and any other table that has rules, with today's rules."""
    if not (whole := database_named(text)):
        return None
    profiles = []
    for path in whole.profiles:
        with suppress(WorkbenchError):
            profiles.append(_of_profile(profile_files.open_report(path), path))
    if not (widest := max(profiles, key=lambda profile: len(profile.plan.tables), default=None)):
        return None
    planned = {choice.table for choice in widest.plan.tables}
    with catalog() as database:
        keys = [data_set.id for data_set in whole.data_sets.values()]
        ruled = [known(database, key) for key in keys if data_sets.expects_checks(database, key)]
        first_tables = [(data_set.plan.tables[0], data_set.id) for data_set in ruled if data_set.plan]
        more = {choice: key for choice, key in first_tables if choice.table not in planned}
        ids = {**widest.data_sets, **{choice.table: key for choice, key in more.items()}}
        decided = {table: data_sets.decisions(database, key) for table, key in ids.items()}
    if redacted := [data_set.name for data_set in ruled if data_set.plan and data_set.plan.redacted]:
        raise WorkbenchError(_REDACTED.format(redacted[0]))
    plan = replace(widest.plan, tables=(*widest.plan.tables, *more))
    for data_set in ruled:
        if data_set.plan and data_set.id in more.values():
            plan = plan.also_hiding(data_set.plan.hiding)
    return replace(widest, plan=with_decisions(plan, decided, keeps_own_rules=False), data_sets=ids)


def _of_data_set(data_set: DataSet) -> Repetition:
    """Repeats a data set on whatever its newest delivery was read from."""
    with catalog() as database:
        stored = known(database, data_set.id)
        ours = [
            run for run in runs.listed(database, stored.id, with_looks=False) if run.summary.maker is Maker.WORKBENCH
        ]
        delivered = [run for run in ours if run.summary.delivered] or ours  # a mistyped name is no delivery
        newest = runs.plan(database, runs_of_newest_delivery(delivered)[0].id) if ours else None
    if stored.plan is None or newest is None or newest.source.is_frame:
        raise WorkbenchError(_NO_SOURCE.format(stored.name))
    plan = _retargeted(stored.plan, newest.source, newest.tables[0].table)
    query = newest.tables[0].query
    plan = replace(plan, tables=(replace(plan.tables[0], query=query),), redacted=plan.redacted or query == HIDDEN_SQL)
    plan = with_decisions(plan, {plan.tables[0].table: stored.decisions}, keeps_own_rules=False)
    if plan.redacted:
        raise WorkbenchError(_REDACTED.format(stored.name))
    if not (plan.requests or plan.rules):
        raise WorkbenchError(f"{stored.name} has neither profiles nor rules to run.")
    saved = [Path(run.path).parent for run in ours if run.path]
    folder = saved[0] if saved and saved[0].is_dir() else profiles_folder()
    return Repetition(plan, {plan.tables[0].table: stored.id}, stored.name, folder, None)


def newest_file(pattern: str) -> str:
    """Finds the newest file that matches. XML files are passed over, since our profiles may lie among them."""
    paths = [path for path in map(Path, glob(str(Path(pattern).expanduser()))) if path.suffix.lower() != ".xml"]  # noqa: PTH207
    if not paths:
        raise WorkbenchError(f"No file matches {pattern}.")
    newest = max(paths, key=lambda path: (path.stat().st_mtime, path.name))
    for path in sorted(paths, key=lambda path: path.stat().st_ctime):  # a copy can keep its original's time
        if path.stat().st_ctime > newest.stat().st_ctime and is_named_before(newest.name, path.name):
            newest = path
    return str(newest)


def _retargeted(plan: Plan, source: Source, table: TableName) -> Plan:
    """Points a plan of one table at another table."""
    old = plan.tables[0].table
    own_rules = plan.rules_for(old) if old.name == plan.source.name else []  # one that names a sheet stays with that
    return replace(
        plan,
        source=source,
        tables=(replace(plan.tables[0], table=table),),
        requests=tuple(replace(request, table=request.table and table) for request in plan.requests_for(old)),
        rules=tuple(replace(rule, table="") if rule in own_rules else rule for rule in plan.rules),
    )


def _unopened_on(plan: Plan, source: Source) -> Plan:
    """Moves a plan to another source, as far as that can be done without opening the source."""
    if source.is_files and len(plan.tables) == 1 and plan.tables[0].table.name == plan.source.name:
        return _retargeted(plan, source, TableName(source.name))
    return replace(plan, source=source)


def _on_source(plan: Plan, source: Source) -> Plan:
    """A file takes the place of the plan's whatever it is called. Sheets and tables keep their names."""
    if not (source.is_files and len(plan.tables) == 1):
        return replace(plan, source=source)
    with connect(source, Job()) as connection:
        names = [entry.table for entry in connection.tables()]
        table = plan.tables[0].table if plan.tables[0].table in names else find_tables(connection, [])[0]
    return _retargeted(plan, source, table)


def meant_plan(source: Source, wishes: Wishes) -> Plan | None:
    """Guesses the plan for a source that cannot be opened, if the catalog knows which tables were meant."""
    meant = Plan(source, (), (), hide_values=wishes.hide_values, scope=wishes.scope, rules=wishes.rules)
    names = wishes.tables or [rule.table for rule in wishes.rules if rule.table and not source.is_files]
    read: list[TableName] = []
    with suppress(WorkbenchError), catalog() as database:
        read = [_table_name(name, source) for name in tables.names_at(database, address_of(source), wishes.scope.where)]
        if not read and source.is_files and not names:  # a new delivery of a feed
            new = TableChoice(TableName(source.name), reading=wishes.reading)
            read = [new.table] if data_set_at(database, Place.of(meant, new), ()) else []
    wanted = [table for name in names for table in tables_called(name, read)] if names else read
    if not wanted and wishes.data_set and len(names) < 2:
        wanted = [TableName(source.name)]
    choices = tuple(TableChoice(table, reading=wishes.reading) for table in dict.fromkeys(wanted))
    return replace(meant, tables=choices, data_set=wishes.data_set) if choices else None


def _table_name(name: str, source: Source) -> TableName:
    if source.is_files or "." not in name:
        return TableName(name or source.name)
    schema, _, table = name.partition(".")
    return TableName(table, schema)
