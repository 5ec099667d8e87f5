"""Finding the personal columns before a run, so that it can hide them from the start."""

from collections.abc import Sequence

from workbench.catalog.library import own_types
from workbench.model.control import ConnectionLost, WorkbenchError
from workbench.model.plan import Hiding, Plan
from workbench.model.selection import Source, TableChoice
from workbench.profiles.semantic.matching import Library
from workbench.profiles.semantic.personal import looks_personal
from workbench.sources.base import Job
from workbench.sources.connection import Connection, Connector
from workbench.tables.memory.engine import MemoryEngine
from workbench.workspace.access import connect

_FIRST_ROWS = 1_000


def personal_at(connection: Connection, choices: Sequence[TableChoice], job: Job) -> tuple[str, ...]:
    """Names the columns that look personal. A table that cannot be read has none, and the run will say why."""
    library = Library(own_types())
    names: list[str] = []
    for choice in choices:
        try:
            fetched = connection.fetch(choice, choice.columns or None, _FIRST_ROWS)
        except ConnectionLost:
            raise
        except WorkbenchError:
            continue
        engine = MemoryEngine(fetched, job.cancellation, job.budget)
        names += [c.name for c in fetched.columns if looks_personal(c, choice.table.name, engine, library)]
    return tuple(dict.fromkeys(names))


def personal_in_first_rows(
    source: Source, choices: Sequence[TableChoice], job: Job, connector: Connector = connect
) -> tuple[str, ...]:
    with connector(source, job) as connection:
        return personal_at(connection, choices, job)


def plan_hiding_personal(plan: Plan, connector: Connector = connect) -> Plan:
    """Hides the personal columns ahead of the run, so that not even a failed run's record shows their values."""
    names = personal_in_first_rows(plan.source, plan.tables, Job(timeout=plan.timeout), connector)
    return plan.also_hiding(Hiding(columns=names, personal=True))
