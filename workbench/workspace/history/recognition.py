"""Which data set a table belongs to, and what that data set brings to its next run."""

import hashlib
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from sqlite3 import Connection

from workbench.catalog import data_sets, runs, settings
from workbench.catalog.place import Place, address_of, likeness
from workbench.catalog.store import catalog
from workbench.conditions.rules import with_added
from workbench.model.control import WorkbenchError
from workbench.model.decisions import Decisions
from workbench.model.plan import Plan
from workbench.model.report import Report
from workbench.model.rules import Rule
from workbench.model.selection import Reading, TableChoice, TableName

_SAME_FEED = 0.5  # of the column names, where the files' names agree too
_SAME_COLUMNS = 0.8  # where they do not
_WIDE = 10


@dataclass(frozen=True)
class Known:
    """The data set that a table was recognised as."""

    id: int
    name: str
    plan: Plan | None
    decisions: Decisions


def identity_of(report: Report, position: int) -> str:
    """Returns the key of one table's run in the history. SSIS gives a run no id, so its results serve."""
    table = report.tables[position]
    run = report.run_id or hashlib.sha256(repr((report.started, table.results, table.outcomes)).encode()).hexdigest()
    return f"{run} {table.table}"


def header_of(report: Report, position: int) -> list[str]:
    """The columns' names as the source has them."""
    chosen = report.plan.tables[position].reading.columns if report.plan else ()
    renamed = {setting.name: setting.column for setting in chosen}
    return [renamed.get(column.name, column.name) for column in report.tables[position].columns]


def name_for(name: str, table: TableName, among: int) -> str:
    """Names a table's data set. Where one name is given to a run of several tables, the table's is added."""
    return f"{name.strip()} {table}" if name.strip() and among > 1 else name.strip()


def data_set_at(database: Connection, place: Place, header: Sequence[str], rules: Sequence[Rule] = ()) -> int | None:
    """Finds the data set that was read from this place, or else a feed with a like name and columns.

    A file with other columns still joins the feed whose rules it is checked with, so that the feed's status shows it.
    """
    if run := runs.latest_delivery_at(database, place):
        return runs.data_set_of(database, run)
    for run in () if _is_cleaned_copy(database, place.address) else runs.latest_read(database, place):
        earlier = runs.header(database, run)
        data_set = runs.data_set_of(database, run)
        # A wide file may have all its headers reworded.
        if not header or likeness(header, earlier) >= _SAME_FEED or len(header) == len(earlier) > _WIDE:
            return data_set
        if rules and set(with_added((), rules)) == set(data_sets.decisions(database, data_set).rules):
            return data_set
    return None


def _is_cleaned_copy(database: Connection, address: str) -> bool:
    copies = settings.cleaned_copies(database)
    return bool(copies) and os.path.normcase(os.path.realpath(address)) in map(os.path.normcase, copies)


def data_set_of_run(database: Connection, report: Report, position: int) -> int | None:
    """Returns the data set that a table's run is recorded in, or would be."""
    if run := runs.with_identity(database, identity_of(report, position)):
        return runs.data_set_of(database, run)
    plan = report.plan
    table = report.tables[position].table
    if plan and plan.data_set.strip():
        return data_sets.named(database, name_for(plan.data_set, table, len(report.tables)))
    rules = plan.rules_for(table) if plan else ()
    return data_set_at(database, Place.in_report(report, position), header_of(report, position), rules)


def decisions_for(database: Connection, data_set: int | None, report: Report, position: int) -> Decisions:
    """Returns a data set's decisions or, without a data set, those that the run itself carries."""
    if data_set:
        return data_sets.decisions(database, data_set)
    dismissed = data_sets.unclaimed_dismissals(database, Place.in_report(report, position))
    return replace(carried_by(report.plan, position), dismissed=dismissed)


def carried_by(plan: Plan | None, position: int) -> Decisions:
    if plan is None:
        return Decisions()
    choice = plan.tables[position]
    return Decisions(with_added((), plan.lasting_rules_for(choice.table)), choice.meanings)


def decisions_in(report: Report, position: int) -> Decisions:
    """Returns the decisions of the table's data set."""
    with catalog() as database:
        return decisions_for(database, data_set_of_run(database, report, position), report, position)


def dismissed_in(report: Report, position: int) -> tuple[str, ...]:
    """The identities of the findings that the table's data set has dismissed."""
    with suppress(WorkbenchError):
        return decisions_in(report, position).dismissed
    return ()


def known(database: Connection, data_set: int) -> Known:
    name = data_sets.name_of(database, data_set)
    return Known(data_set, name, data_sets.plan(database, data_set), data_sets.decisions(database, data_set))


def recognise(plan: Plan, headers: Mapping[TableName, Sequence[str]]) -> dict[TableName, Known]:
    """Finds the data set of each planned table, for the wizard.

    A filter that no data set was defined with makes the run a look at the whole table's data set.
    """
    with catalog() as database:
        ids = {
            choice.table: _recognised(database, plan, choice, headers.get(choice.table, ())) for choice in plan.tables
        }
        return {table: known(database, data_set) for table, data_set in ids.items() if data_set}


def unused_name(name: str) -> str:
    with catalog() as database:
        return data_sets.unused_name(database, name)


def _recognised(database: Connection, plan: Plan, choice: TableChoice, header: Sequence[str]) -> int | None:
    if plan.data_set.strip():
        return data_sets.named(database, name_for(plan.data_set, choice.table, len(plan.tables)))
    place = Place.of(plan, choice)
    found = data_set_at(database, place, header) or data_set_at(database, place.unfiltered, header)
    if found or not place.is_files or len(plan.tables) > 1 or _is_cleaned_copy(database, place.address):
        return found
    return _feed_like(database, place.unfiltered, header)


def _feed_like(database: Connection, place: Place, header: Sequence[str]) -> int | None:
    """Finds a feed with these columns, or one with a like file name whose reading options may reveal them."""
    rated = [(likeness(header, runs.header(database, run)), run) for run in runs.latest_read(database)]
    alike = [run for share, run in sorted(rated, key=lambda pair: -pair[0]) if share >= _SAME_COLUMNS]
    for run in alike + runs.latest_read(database, place):
        data_set = runs.data_set_of(database, run)
        plan = data_sets.plan(database, data_set)
        if plan is None or not plan.source.is_files or plan.scope.where or address_of(plan.source) == place.address:
            continue
        if _is_cleaned_copy(database, address_of(plan.source)):
            continue
        if run in alike or plan.tables[0].columns or plan.tables[0].reading != Reading():
            return data_set
    return None


def with_decisions(plan: Plan, decided: Mapping[TableName, Decisions], keeps_own_rules: bool) -> Plan:
    """Returns the plan with its data sets' rules and semantic types."""
    if not keeps_own_rules:
        plan = replace(plan, rules=())
    rules = {table: with_added(decisions.rules, plan.lasting_rules_for(table)) for table, decisions in decided.items()}
    return with_meanings(plan.with_rules(rules), decided)


def with_meanings(plan: Plan, decided: Mapping[TableName, Decisions]) -> Plan:
    tables = tuple(
        replace(choice, meanings=decided[choice.table].meanings) if choice.table in decided else choice
        for choice in plan.tables
    )
    return replace(plan, tables=tables)
