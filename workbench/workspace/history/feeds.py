"""Treating a new file as an earlier one of its feed was treated."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from uuid import uuid4

from workbench.catalog.history import history
from workbench.catalog.library import dismissed, store_dismissed
from workbench.model.control import WorkbenchError
from workbench.model.names import counted
from workbench.model.plan import Plan
from workbench.model.report import Level, Message, Report, TableReport
from workbench.model.selection import Reading, Source, TableChoice, TableName, tables_called
from workbench.sources.base import Job
from workbench.workspace.access import connect
from workbench.workspace.hiding import error_to_show
from workbench.workspace.history import places
from workbench.workspace.plans import Wishes, find_tables

_SAME_COLUMNS = 0.8


@dataclass(frozen=True)
class Feed:
    name: str
    plan: Plan
    brings: tuple[str, ...]


def _brings(plan: Plan) -> tuple[str, ...]:
    choice = plan.tables[0]
    types = len(choice.meanings) + sum(bool(setting.kind) for setting in choice.reading.columns)
    counts = {"type": types, "rule": len(plan.rules), "dismissal": len(dismissed(_family(plan)))}
    found = [f"its {counted(count, noun)}" for noun, count in counts.items() if count]
    return (*["its reading options"] * (choice.reading != Reading()), *found)


def _family(plan: Plan) -> str:
    return places.family_of(plan, plan.tables[0])


def known_feed(new: Plan, names: Sequence[str]) -> Feed | None:
    """The feed with these columns or, since its reading options may be what reveals them, with such a file name."""
    with history() as store:
        relatives = store.latest_profiled(_family(new))
        rated = [(places.likeness(names, store.names(run)), run) for run in store.latest_profiled()]
        alike = [run for likeness, run in sorted(rated, key=lambda pair: -pair[0]) if likeness >= _SAME_COLUMNS]
        for run in sorted(alike, key=lambda run: run not in relatives) + relatives:
            plan, data_set = store.report(run).plan, store.data_set_of(run)
            if plan and data_set and plan.source.is_files and not plan.redacted:
                choice = plan.tables[0]
                if run in alike or choice.columns or choice.reading != Reading():
                    return Feed(store.data_sets(data_set)[0].name, plan, _brings(plan))
    return None


def retargeted(plan: Plan, source: Source, table: TableName) -> Plan:
    """A plan of one table, for another. What was dismissed for the one is dismissed for the other."""
    old = plan.tables[0].table
    is_whole_file = old.name == plan.source.name
    new = replace(
        plan,
        source=source,
        tables=(replace(plan.tables[0], table=table),),
        requests=tuple(replace(r, table=r.table and table) for r in plan.requests_for(old)),
        # A rule that names a sheet stays with that sheet.
        rules=tuple(replace(r, table="") if is_whole_file and r in plan.rules_for(old) else r for r in plan.rules),
    )
    if identities := dismissed(_family(plan)):
        store_dismissed(_family(new), sorted({*identities, *dismissed(_family(new))}))
    return new


def on_source(plan: Plan, source: Source) -> Plan:
    """A file takes the place of the plan's whatever it is called. Sheets and tables keep their names."""
    if not (source.is_files and len(plan.tables) == 1):
        return replace(plan, source=source)
    with connect(source, Job()) as connection:
        tables = [entry.table for entry in connection.tables()]
        table = plan.tables[0].table if plan.tables[0].table in tables else find_tables(connection, [])[0]
    return retargeted(plan, source, table)


def earlier_plan(source: Source, wishes: Wishes) -> Plan | None:
    """For a source that cannot be opened: the plan that was meant, if the history knows which tables that was."""
    meant = Plan(source, (), (), hide_values=wishes.hide_values, scope=wishes.scope, rules=wishes.rules)
    names = wishes.tables or [rule.table for rule in wishes.rules if rule.table and not source.is_files]
    with suppress(WorkbenchError), history() as store:
        known = store.places_starting(places.location_of(source) + "\n")
        tables = [places.table_at(place, source) for place in known if place.endswith(f"\n\n{wishes.scope.where}")]
        wanted = [table for name in names for table in tables_called(name, tables)] if names else tables
        if choices := tuple(TableChoice(table, reading=wishes.reading) for table in dict.fromkeys(wanted)):
            return replace(meant, tables=choices, data_set=wishes.data_set)
    if wishes.data_set and len(names) < 2:
        return replace(meant, tables=(TableChoice(TableName(source.name)),), data_set=wishes.data_set)
    return None


def failed_run(plan: Plan, error: WorkbenchError) -> Report:
    """Recorded, so that an old pass does not stand as the latest verdict."""
    tables = tuple(
        TableReport(choice.table, messages=(Message(Level.FAILED, error_to_show(error, plan.hiding).message),))
        for choice in plan.tables
    )
    return Report(tables, plan.for_saving(), datetime.now().astimezone().isoformat(), run_id=uuid4().hex)
