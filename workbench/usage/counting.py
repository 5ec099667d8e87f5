"""Who queries a table, and how."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.model.codes import Remedy
from workbench.model.control import WorkbenchError
from workbench.model.lineage import Lineage
from workbench.model.names import counted, without_date
from workbench.model.plan import Plan
from workbench.model.report import Report, TableReport
from workbench.model.results import ValueCount
from workbench.model.selection import TableName
from workbench.model.usage import Counts, Usage
from workbench.sources.base import Job
from workbench.sources.connection import Connector
from workbench.sources.querylog import Log, Logged
from workbench.usage.views import USUAL_SCHEMAS, Views

if TYPE_CHECKING:
    from workbench.sources.querylog.statements import Use

SERVER_SOURCES = {
    "postgres": {"statistics": "pg_stat_statements"},
    "mysql": {"statistics": "The statement digests", "general-log": "The general log"},
}
_DIALECTS = {
    "postgresql": "postgres", "mariadb": "mysql", "mssql": "tsql", "hive": "spark",
    **{name: name for name in ("postgres", "mysql", "sqlite", "duckdb", "oracle", "snowflake", "bigquery", "trino")},
}  # fmt: skip
_TOP = 100
_TOP_OF_A_DAY = 10
_FORMS_TO_REMEMBER = 50_000


@dataclass(frozen=True)
class Period:
    """Whole days in UTC, both included."""

    since: date | None = None
    until: date | None = None

    @classmethod
    def last(cls, days: int) -> "Period":
        return cls(datetime.now(UTC).date() - timedelta(days - 1))

    def holds(self, day: date) -> bool:
        return (self.since or date.min) <= day <= (self.until or date.max)


@dataclass(frozen=True)
class Tracing:
    """The views through which a query may come, and a listener for each new form of statement on the table."""

    lineage: Lineage | None = None
    watch: Callable[[Logged], object] | None = None


_UNTRACED = Tracing()


@dataclass
class _Tally:
    writes: int = 0
    top: Counter[str] = field(default_factory=Counter)
    users: Counter[str] = field(default_factory=Counter)
    columns: Counter[str] = field(default_factory=Counter)
    joined: Counter[str] = field(default_factory=Counter)

    def add(self, use: "Use", entry: Logged) -> None:
        if use.writes:
            self.writes += entry.count
        self.top[use.text] += entry.count
        self.users[entry.user] += entry.count
        self.columns.update(dict.fromkeys(use.columns, entry.count))
        self.joined.update(dict.fromkeys(use.joined, entry.count))

    def counts(self, most: int, day: str = "") -> Counts:
        def ranked(counter: Counter[str]) -> tuple[ValueCount, ...]:
            commonest_first = sorted(counter.items(), key=lambda item: (-item[1], item[0]))
            return tuple(ValueCount(name, count) for name, count in commonest_first if name)

        lists = ranked(self.top)[:most], ranked(self.users), ranked(self.columns), ranked(self.joined)[:most]
        return Counts(self.top.total(), self.writes, *lists, day)


def dialect_of(plan: Plan | None) -> str:
    if plan is None:
        return "tsql"  # SSIS profiles only SQL Server
    scheme = plan.source.location.partition(":")[0].partition("+")[0] if plan.source.is_url else plan.source.kind
    return _DIALECTS.get(scheme, "")


def from_server(
    connect: Connector,
    plan: Plan,
    table: TableReport,
    which: str,
    period: Period,
    job: Job,
    tracing: Tracing = _UNTRACED,
) -> Usage:
    from workbench.sources.databases.connection import DatabaseConnection
    from workbench.sources.querylog import servers

    dialect = dialect_of(plan)
    if which not in SERVER_SOURCES.get(dialect, ()):
        text = f"{plan.source.name} keeps no such record of its queries. Give a log file."
        raise WorkbenchError(text, options=(Remedy.LOG,))
    with ExitStack() as stack:
        connection = stack.enter_context(connect(plan.source, job))
        assert isinstance(connection, DatabaseConnection)
        namesakes = sum(entry.table.name == table.table.name for entry in connection.tables())
        if dialect == "postgres":
            log = servers.postgresql_statements(connection.session)
        elif which == "statistics":
            log = servers.mysql_digests(connection.session)
        else:
            views = Views(tracing.lineage, table, dialect)
            log = servers.mysql_general_log(connection.session, [table.table.name, *views.names])
        return _counted(log, plan, table, period, job, tracing, alone=namesakes == 1)


def database_in_logs(plan: Plan | None, dialect: str) -> str:
    """Names the database whose sessions count, or returns "" if any session may mean the plan's tables."""
    from workbench.sources.databases.urls import fields_of

    return fields_of(plan.source)["database"] if plan and plan.source.is_url and dialect != "mysql" else ""


def name_in_logs(plan: Plan | None, table: TableReport) -> str:
    """Guesses the table that a file was exported from, as orders for orders_2026-03-05.csv."""
    if not (plan and plan.source.is_files):
        return ""
    return without_date(table.table.name.partition(".")[0])


def from_files(
    plan: Plan | None,
    table: TableReport,
    paths: Sequence[Path],
    period: Period,
    job: Job,
    date_order: str = "",
    name: str = "",
    tracing: Tracing = _UNTRACED,
) -> Usage:
    """Counts a table's usage in log files. `name` is what the logs call the table."""
    from workbench.sources.querylog.files import read_logs

    log = read_logs(paths, job, date_order)
    if name := name.strip() or name_in_logs(plan, table):
        schema, _, bare = name.rpartition(".")
        table = replace(table, table=TableName(bare, schema))
        log.title += f", as {name}"
    if table.table.schema not in USUAL_SCHEMAS and dialect_of(plan) != "mysql":
        log.notes.append(f"A query that names {table.table.name} without a schema is taken to mean this table.")
    return _counted(log, plan, table, period, job, tracing, alone=True)


def _counted(
    log: Log, plan: Plan | None, table: TableReport, period: Period, job: Job, tracing: Tracing, alone: bool
) -> Usage:
    """Counts the log's statements on a table. `alone` says that no other schema has a table of its name."""
    from workbench.sources.databases.dialect import OUR_MARK
    from workbench.sources.querylog import statements

    if plan and any(choice.query and choice.table == table.table for choice in plan.tables):
        raise WorkbenchError("This profile is of a query. Usage is counted for a table.")
    name = table.table
    dialect = log.dialect or dialect_of(plan)
    target = statements.Target(
        name, [column.name for column in table.columns], dialect, alone or name.schema in USUAL_SCHEMAS
    )
    database = database_in_logs(plan, dialect)
    views = Views(tracing.lineage, table, dialect)
    through = Counter[str]()
    total = _Tally()
    days = defaultdict[date, _Tally](_Tally)
    uses_by_form = dict[tuple[str, str], list[statements.Use] | None]()  # None for a form that cannot be parsed
    word = name.name.casefold()
    ours = 0
    unparsed = 0
    untimed = 0
    has_times = False
    for number, entry in enumerate(log.entries):
        if not number % 200:
            job.cancellation.check()
        day = entry.time.astimezone(UTC).date() if entry.time else None
        has_times = has_times or bool(entry.time)
        elsewhere = database and entry.database and entry.database.casefold() != database.casefold()
        if elsewhere or (day and not period.holds(day)):
            continue
        text = entry.text.casefold()
        named_views = views.named_in(text)
        if word not in text and not named_views:
            continue
        if OUR_MARK in entry.text[:200]:
            ours += entry.count if word in text else 0
            continue
        form = statements.rough_form(entry.text), (entry.database if dialect == "mysql" else "")
        if form not in uses_by_form:
            if len(uses_by_form) > _FORMS_TO_REMEMBER:
                uses_by_form.clear()
            if tracing.watch:
                tracing.watch(entry)
            try:
                uses_by_form[form] = statements.uses(entry.text, target, form[1], named_views)
            except statements.Unparsed:
                uses_by_form[form] = None
        if uses_by_form[form] is None:
            unparsed += entry.count
        for use in uses_by_form[form] or ():
            through.update(dict.fromkeys(use.views, entry.count))
            if day is None:
                untimed += entry.count
            else:
                days[day].add(use, entry)
            total.add(use, entry)
    since = until = None
    if has_times:
        since = period.since or min(days, default=None)
        until = period.until or max(days, default=None)
    elif log.since:
        since = log.since.date()
        until = datetime.now(UTC).date()
    return Usage(
        log.title,
        total.counts(_TOP),
        since.isoformat() if since else "",
        until.isoformat() if until else "",
        tuple(days[day].counts(_TOP_OF_A_DAY, day.isoformat()) for day in sorted(days)),
        unparsed,
        ours,
        tuple(dict.fromkeys([*log.notes, *_gaps(log, total, untimed), *views.notes])),
        tuple(dict.fromkeys(log.options)),
        tuple(ValueCount(*item) for item in through.most_common()),
    )


def _gaps(log: Log, total: _Tally, untimed: int) -> list[str]:
    if log.since:  # the server's totals, whose notes say all this
        return []
    gaps = {"user": total.users[""], "time, so the period does not apply": untimed}
    advice = " A table of queries gives these in columns called user and time." if not log.dialect else ""
    return [
        f"{counted(count, 'query has', 'queries have')} no {what}.{advice}" for what, count in gaps.items() if count
    ]


def with_usage(report: Report, position: int, usage: Usage) -> Report:
    tables = list(report.tables)
    tables[position] = replace(tables[position], usage=usage)
    return replace(report, tables=tuple(tables))
