"""Which tables a source has gained and lost since a run of several."""

from collections.abc import Sequence
from dataclasses import replace

from workbench.conditions.rules import with_added
from workbench.model.plan import Plan
from workbench.model.rules import Rule
from workbench.model.selection import TableChoice, TableName
from workbench.sources.base import Job
from workbench.sources.connection import Connection
from workbench.workspace.access import connect


def tables_in(connection: Connection) -> tuple[TableName, ...]:
    return tuple(own.table for own in connection.tables() if own.kind != "view" and not own.is_elsewhere)


def with_present_tables(plan: Plan, earlier: Sequence[TableName], job: Job) -> Plan:
    """A plan that had every table of a schema gains that schema's new ones, and loses those that are gone.

    A table that has rules, or was picked by name, stays in the plan, so that it fails if it is gone.
    """
    if not earlier:
        return plan
    with connect(plan.source, job) as connection:
        now = tables_in(connection)
    planned = {choice.table for choice in plan.tables}
    partly_chosen = {own.schema for own in earlier if own not in planned}
    known_schemas = {own.schema for own in earlier}
    new = tuple(own for own in now if own not in set(earlier))
    awaited = [own for own in plan.vanished_tables if own in planned and own not in earlier]
    vanished = tuple(own for own in (*earlier, *awaited) if own not in set(now))
    added = [own for own in new if not partly_chosen or own.schema in known_schemas - partly_chosen]
    dropped = {own for own in vanished if own.schema not in partly_chosen and not plan.rules_for(own)}
    kept = [own for own in plan.tables if own.table not in dropped]
    tables = (*kept, *(TableChoice(own) for own in added if own not in planned))
    inherited = [replace(rule, table=str(own)) for own in added if own not in planned for rule in _shared_rules(plan)]
    rules = (*plan.rules, *inherited)
    return replace(plan, tables=tables or plan.tables, rules=rules, new_tables=new, vanished_tables=vanished)


def _shared_rules(plan: Plan) -> list[Rule]:
    """Those that each of several tables has by name, and which are thus meant for a new table too."""
    first, *others = (with_added((), [r for r in plan.rules_for(own.table) if r.table]) for own in plan.tables)
    return [rule for rule in first if others and all(rule in own for own in others)]
