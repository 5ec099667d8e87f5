"""Treating a new file as an earlier one of its feed was treated."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from uuid import uuid4

from workbench.model.control import WorkbenchError
from workbench.model.names import counted
from workbench.model.plan import Plan
from workbench.model.report import Level, Message, Report, TableReport
from workbench.model.selection import Reading, Source, TableName
from workbench.services.access import connect
from workbench.services.history import places
from workbench.services.plans import find_tables
from workbench.sources.base import Job
from workbench.store.history import history
from workbench.store.library import dismissed, store_dismissed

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
    new = replace(
        plan,
        source=source,
        tables=(replace(plan.tables[0], table=table),),
        requests=tuple(replace(r, table=r.table and table) for r in plan.requests_for(old)),
        rules=tuple(replace(rule, table="") for rule in plan.rules_for(old)),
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


def failed_run(plan: Plan, error: WorkbenchError) -> Report:
    """Recorded, so that an old pass does not stand as the latest verdict."""
    tables = tuple(
        TableReport(choice.table, messages=(Message(Level.FAILED, error.message),)) for choice in plan.tables
    )
    return Report(tables, plan.for_saving(), datetime.now().astimezone().isoformat(), run_id=uuid4().hex)
