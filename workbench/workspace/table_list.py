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
    return tuple(entry.table for entry in connection.tables() if entry.kind != "view" and not entry.is_elsewhere)


def with_present_tables(plan: Plan, earlier: Sequence[TableName], job: Job) -> Plan:
    """A plan that had every table of a schema gains that schema's new ones, and loses those that are gone.

    A table that has rules, or was picked by name, stays in the plan, so that it fails if it is gone.
    """
    if not earlier:
        return plan
    with connect(plan.source, job) as connection:
        now = tables_in(connection)
    was_there = set(earlier)
    is_there = set(now)
    planned = {choice.table for choice in plan.tables}
    partly_chosen = {table.schema for table in was_there - planned}
    wholly_chosen = {table.schema for table in earlier} - partly_chosen

    new = tuple(table for table in now if table not in was_there)
    added = [table for table in new if table not in planned and (not partly_chosen or table.schema in wholly_chosen)]
    awaited = [table for table in plan.vanished_tables if table in planned and table not in was_there]
    vanished = tuple(table for table in (*earlier, *awaited) if table not in is_there)
    dropped = {table for table in vanished if table.schema not in partly_chosen and not plan.rules_for(table)}

    tables = (*(choice for choice in plan.tables if choice.table not in dropped), *map(TableChoice, added))
    inherited = [replace(rule, table=str(table)) for table in added for rule in _shared_rules(plan)]
    rules = (*plan.rules, *inherited)
    return replace(plan, tables=tables or plan.tables, rules=rules, new_tables=new, vanished_tables=vanished)


def _shared_rules(plan: Plan) -> list[Rule]:
    """Returns the rules that each of several tables has by name, and which are thus meant for a new table too."""
    by_table = ([rule for rule in plan.rules_for(choice.table) if rule.table] for choice in plan.tables)
    first, *others = (with_added((), rules) for rules in by_table)
    return [rule for rule in first if others and all(rule in rules for rules in others)]
