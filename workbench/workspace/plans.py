"""Plans from what a user asks for."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase

from workbench.model.codes import Remedy
from workbench.model.control import WorkbenchError
from workbench.model.names import listing, resolve
from workbench.model.plan import DEFAULT_MEMORY, ENGINES, Hiding, Plan, Request
from workbench.model.rules import Rule
from workbench.model.scope import Scope
from workbench.model.selection import Reading, Setting, Source, Superset, TableChoice, TableName, tables_called
from workbench.profiles import OPTIONS, PROFILES
from workbench.profiles.dependency import FD_WIDTH, ON_SERVER
from workbench.profiles.key import KEY_WIDTH
from workbench.sources.base import Job, TableEntry
from workbench.sources.connection import Connection, Connector
from workbench.workspace.access import connect
from workbench.workspace.hiding import without_partitions

ANY = "*"
QUERY = TableName("Query")
FAST_PROFILES = ("null-ratio", "length", "values", "statistics")
FAST_OPTIONS = dict.fromkeys(("value-lists", "sample-values", "quantiles", "histogram"), False)


@dataclass(frozen=True)
class Named:
    """A key, dependency or inclusion asked for by name. A `*` in place of a column stands for any."""

    profile: str
    columns: tuple[str, ...]
    dependent: str | None = None
    table: TableName | None = None
    superset: Superset | None = None


@dataclass(frozen=True)
class Wishes:
    """What a user asks for, by name and in any letter case. Tables or columns that are left empty mean all."""

    tables: Sequence[str] = ()
    columns: Sequence[str] = ()
    profiles: Sequence[str] | None = None
    options: Mapping[str, object] = field(default_factory=dict)
    named: Sequence[Named] = ()
    reading: Reading = field(default_factory=Reading)
    name: str = ""
    description: str = ""
    hide_values: bool = False
    query: str = ""
    fast: bool = False
    scope: Scope = field(default_factory=Scope)
    engine: str = "auto"
    memory: int = DEFAULT_MEMORY
    timeout: int = 0
    rules: tuple[Rule, ...] = ()
    data_set: str = ""
    hidden_columns: Sequence[str] = ()


def make_request(profile_name: str, options: Mapping[str, object], named: Named | None = None) -> Request:
    profile = PROFILES[profile_name]
    request = Request(profile.request_id, profile.name)
    if named:
        columns = tuple(name for name in named.columns if name != ANY)
        width = KEY_WIDTH if profile.name == "key" else FD_WIDTH
        options = {**options, width.name: len(named.columns) - len(columns)}
        dependent = None if named.dependent == ANY else named.dependent
        request = replace(request, columns=columns, dependent=dependent, table=named.table, superset=named.superset)
        if len(set(request.named_columns)) < len(request.named_columns) or not named.columns:
            raise WorkbenchError(f"A {profile.name} needs at least one column, and can name each only once.")
    # Defaults are written too, so that a saved plan does not change with them.
    settings = tuple(Setting(option.name, str(options.get(option.name, option.default))) for option in profile.options)
    request = replace(request, options=settings)
    profile.validate(request)
    return request


def named_of(request: Request) -> Named:
    """The reverse of `make_request`, for editing a saved plan."""
    if request.superset:
        return Named(request.profile, request.columns or (ANY,), None, request.table, request.superset)
    if request.profile == "key":
        return Named("key", (*request.columns, *[ANY] * KEY_WIDTH.of(request)), None, request.table)
    dependent = ANY if request.dependent is None else request.dependent
    return Named(request.profile, (*request.columns, *[ANY] * FD_WIDTH.of(request)), dependent, request.table)


def numbered(requests: Iterable[Request]) -> tuple[Request, ...]:
    """Gives the requests ids as SSIS does: KeyReq, KeyReq1, and so on."""
    copies: dict[str, int] = {}
    result = []
    for request in requests:
        copies[request.id] = copies.get(request.id, -1) + 1
        result.append(replace(request, id=f"{request.id}{copies[request.id] or ''}"))
    return tuple(result)


def plan_for(source: Source, wishes: Wishes, connector: Connector = connect) -> Plan:
    """Checks every name against the source, so that a slip is reported before any work."""
    try:
        with connector(source, Job(timeout=wishes.timeout)) as connection:
            return _plan(connection, wishes)
    except WorkbenchError as error:
        if wishes.hide_values or wishes.hidden_columns:
            raise error.reworded(without_partitions(error.message), error.detail) from None
        raise


def _plan(connection: Connection, wishes: Wishes) -> Plan:
    for name in wishes.options:
        resolve(name, list(OPTIONS), "option")
    check_scope(wishes.scope)
    options = dict(wishes.options)
    profiles = wishes.profiles
    if profiles is not None:  # to name the search is to choose it, wherever it runs
        options.setdefault(ON_SERVER.name, True)
    if wishes.fast:
        options = FAST_OPTIONS | options
        profiles = FAST_PROFILES if profiles is None else profiles
    wanted = PROFILES if profiles is None else {resolve(name, list(PROFILES), "profile") for name in profiles}
    general = [make_request(name, options) for name in PROFILES if name in wanted and PROFILES[name].general]
    if wishes.profiles is not None:
        general = [replace(request, listed=True) for request in general]
    if wishes.query and (connection.source.is_files or connection.source.is_frame):
        raise WorkbenchError("A query needs a database. For a file, give a filter.", options=(Remedy.WHERE,))
    tables = [QUERY] if wishes.query else _tables_for(connection, wishes)
    choices = [TableChoice(table, reading=wishes.reading, query=wishes.query) for table in tables]
    requests: list[Request] = []
    if wishes.columns or wishes.named:
        names = {choice.table: connection.column_names(choice) for choice in choices}
        for named in wishes.named:
            checked = replace(named, superset=named.superset and _found_superset(connection, named.superset))
            requests += [make_request(named.profile, options, found) for found in _placed(checked, names)]
        if wishes.columns:
            choices = _narrowed(choices, wishes.columns, names)
    if not requests and not general and not wishes.rules:
        raise WorkbenchError("Choose at least one profile.")
    return Plan(
        connection.source,
        tuple(choices),
        numbered([*requests, *general]),
        wishes.name,
        wishes.description,
        wishes.hide_values,
        wishes.scope,
        resolve(wishes.engine, ENGINES, "engine"),
        wishes.memory,
        wishes.timeout,
        wishes.rules,
        wishes.data_set,
        hidden_columns=_hidden_columns(connection, choices, wishes.hidden_columns),
    )


def _tables_for(connection: Connection, wishes: Wishes) -> list[TableName]:
    """Unless the user names tables, the rules do. A rule whose table is not among them is a gap in the run."""
    names = list(dict.fromkeys(rule.table for rule in wishes.rules))
    if not any(names):
        return find_tables(connection, wishes.tables)
    known = [entry.table for entry in connection.tables()]
    ruled = {name: tables_called(name, known) for name in names if name}
    if wishes.tables:
        tables = find_tables(connection, wishes.tables)
    else:
        named = [table for meant in ruled.values() for table in meant]
        usual = find_tables(connection, ()) if "" in names or not named else []
        tables = list(dict.fromkeys([*usual, *named]))
    for name, meant in ruled.items():
        if meant and (others := set(tables_called(name, tables)) - set(meant)):
            raise WorkbenchError(f'There are rules for "{name}", which is another table than "{others.pop()}".')
    return tables


def check_scope(scope: Scope) -> None:
    if scope.is_sample and (scope.limit is not None or scope.offset):
        raise WorkbenchError("Choose either a sample, or a limit and an offset.")
    sizes = [size for size in (scope.limit, scope.sample_rows, scope.sample_percent) if size is not None]
    if any(not size > 0 for size in sizes) or scope.offset < 0 or (scope.sample_percent or 0) > 100:
        raise WorkbenchError("A limit or a sample must be above 0, and a sample at most 100%.")


def _found_superset(main: Connection, superset: Superset) -> Superset:
    with connect(superset.source, main.job) if superset.source else nullcontext(main) as connection:
        name = str(superset.choice.table)
        tables = find_tables(connection, [name] if name else [])
        if len(tables) > 1:
            raise WorkbenchError(
                f"Name the other table of the inclusion. There are: {listing(list(map(str, tables)))}."
            )
        names = connection.column_names(TableChoice(tables[0]))
    columns = tuple(resolve(column, names, "column") for column in superset.choice.columns if column != ANY)
    return replace(superset, choice=TableChoice(tables[0], columns))


def find_tables(connection: Connection, wanted: Sequence[str]) -> list[TableName]:
    entries = connection.tables()
    by_name = {str(entry.table): entry.table for entry in entries}
    if not entries:
        raise WorkbenchError(f"{connection.source.name} has no tables.")
    here = [entry for entry in entries if not entry.is_elsewhere]
    if not wanted:
        if connection.server and len(here) != 1:
            raise WorkbenchError(
                f"There are several tables: {listing(list(by_name))}. Name some; * stands for any.",
                options=(Remedy.TABLE,),
            )
        return [entry.table for entry in here if entry.default] or [here[0].table]
    tables = []
    for name in wanted:
        bare = _called(name, here) or _called(name, entries)
        searched = entries if "." in name else here  # only a pattern with a schema reaches other databases
        matching = _matching(name.casefold(), [entry.table for entry in searched]) if ANY in name else []
        exact = [by_name[name]] if name in by_name else [table for table in bare if table.name == name] or bare
        if len(exact) > 1:
            raise WorkbenchError(f'"{name}" could be {listing(list(map(str, exact)), "or")}. Give its full name.')
        tables += exact or matching or [by_name[resolve(name, list(by_name), "table")]]
    return list(dict.fromkeys(tables))


def _matching(pattern: str, tables: Sequence[TableName]) -> list[TableName]:
    """Without a dot, a pattern is first for the tables' own names, so that p* is not all of the schema public."""
    in_full = [table for table in tables if fnmatchcase(str(table).casefold(), pattern)]
    by_name = [table for table in tables if fnmatchcase(table.name.casefold(), pattern)]
    return (in_full or by_name) if "." in pattern else (by_name or in_full)


def _called(name: str, entries: Sequence[TableEntry]) -> list[TableName]:
    return [entry.table for entry in entries if entry.table.name.casefold() == name.casefold()]


def _in_each_table(wanted: Sequence[str], names: Mapping[TableName, list[str]]) -> dict[TableName, list[str]]:
    """Finds the wanted columns in each table that has them all, spelled as that table spells them."""
    spelled = {}
    problem = None
    for table, columns in names.items():
        try:
            spelled[table] = [name if name == ANY else resolve(name, columns, "column") for name in wanted]
        except WorkbenchError as error:
            problem = error
    if problem and not spelled:
        raise problem
    return spelled


def _placed(named: Named, names: Mapping[TableName, list[str]]) -> list[Named]:
    dependent = [] if named.dependent is None else [named.dependent]
    return [
        replace(
            named,
            columns=tuple(columns[: len(named.columns)]),
            dependent=columns[-1] if dependent else None,
            table=table,
        )
        for table, columns in _in_each_table([*named.columns, *dependent], names).items()
    ]


def _narrowed(
    choices: list[TableChoice], wanted: Sequence[str], names: Mapping[TableName, list[str]]
) -> list[TableChoice]:
    chosen = {(table, found[0]) for name in wanted for table, found in _in_each_table([name], names).items()}
    narrowed = []
    for choice in choices:
        columns = tuple(name for name in names[choice.table] if (choice.table, name) in chosen)
        if not columns:
            raise WorkbenchError(f"{choice.table} has none of the columns {listing(wanted)}.")
        narrowed.append(replace(choice, columns=columns))
    return narrowed


def _hidden_columns(connection: Connection, choices: Sequence[TableChoice], wanted: Sequence[str]) -> tuple[str, ...]:
    """A misspelt name must stop the run, or its column would be given away."""
    names = [name for choice in choices for name in connection.column_names(choice)] if wanted else []
    return checked_hiding(names, wanted).columns


def checked_hiding(names: Sequence[str], wanted: Sequence[str]) -> Hiding:
    once = list({name.strip().casefold(): name for name in names}.values())
    return Hiding(columns=tuple(resolve(name, once, "column") for name in wanted))
