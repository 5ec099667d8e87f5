"""Whether a run is a delivery or only a look, and what its data set takes over from it."""

from dataclasses import fields, replace
from enum import Enum, auto
from sqlite3 import Connection

from workbench.catalog import data_sets
from workbench.conditions.rules import with_added
from workbench.model.decisions import Decisions
from workbench.model.plan import Plan
from workbench.model.scope import Scope
from workbench.model.selection import Reading


class Intent(Enum):
    """How much a run says about what the user wants of its data set."""

    DECIDED = auto()  # in the window, starting from what the data set had
    TYPED = auto()  # on the command line, which knows nothing of the data set
    REPEATED = auto()  # an earlier plan was run or added again


def is_look(database: Connection, data_set: int, plan: Plan | None) -> bool:
    """A filter or sample that the data set was defined with is part of its input, so it makes no look."""
    own = data_sets.plan(database, data_set)
    if plan is None or own is None:
        return False
    return plan.scope.is_narrower_than(own.scope) and plan.scope != data_sets.first_scope(database, data_set)


def take_over(database: Connection, data_set: int, plan: Plan, intent: Intent, is_named: bool) -> None:
    """From a delivery's plan of one table. Only a data set that the user named is defined by a sample or a stretch."""
    own = data_sets.plan(database, data_set)
    new = data_sets.without_decisions(plan).for_saving()
    merged = new if own is None or intent is Intent.DECIDED else _filled_in(own, new, intent)
    if own and merged.scope.is_narrower_than(own.scope):
        merged = replace(merged, scope=own.scope)
    if own is None and not is_named:
        merged = replace(merged, scope=Scope(merged.scope.where, conditions=merged.scope.conditions))
    data_sets.store_plan(database, data_set, merged, first=plan.for_saving().scope)
    data_sets.store_decisions(database, data_set, _decided(data_sets.decisions(database, data_set), plan, intent))


def _filled_in(own: Plan, new: Plan, intent: Intent) -> Plan:
    """Nothing is taken away. Hiding only grows, and the scope only widens."""
    merged = (new if own.redacted else own).also_hiding(own.hiding | new.hiding)
    if new.redacted or own.redacted:
        return merged
    choice = own.tables[0]
    reading = new.tables[0].reading
    if not own.requests:
        requests = tuple(replace(request, table=request.table and choice.table) for request in new.requests)
        merged = replace(merged, requests=requests)
    if intent is Intent.TYPED or choice.reading == Reading():
        merged = replace(merged, tables=(replace(choice, reading=_with_given(choice.reading, reading)),))
    return replace(merged, scope=new.scope) if intent is Intent.TYPED else merged


def _with_given(own: Reading, new: Reading) -> Reading:
    """Each option that was given replaces its counterpart, and the others stay."""
    given = {field.name: getattr(new, field.name) for field in fields(new) if getattr(new, field.name) != field.default}
    return replace(replace(own, **given), columns=data_sets.with_settings(own.columns, new.columns))


def _decided(own: Decisions, plan: Plan, intent: Intent) -> Decisions:
    """Rules from the command line never replace or join the data set's. A redacted plan may lack some."""
    choice = plan.tables[0]
    takes_rules = intent is Intent.DECIDED or not (own.rules or plan.redacted)
    rules = with_added(own.rules, plan.lasting_rules_for(choice.table)) if takes_rules else own.rules
    return replace(own, rules=rules, meanings=own.meanings or choice.meanings)
