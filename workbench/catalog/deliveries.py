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
    """Whether a run of this plan covers fewer rows than the data set has.

    A filter or sample that the data set was defined with is part of its input, so it makes no look.
    """
    stored = data_sets.plan(database, data_set)
    if plan is None or stored is None:
        return False
    return plan.scope.is_narrower_than(stored.scope) and plan.scope != data_sets.first_scope(database, data_set)


def take_over(database: Connection, data_set: int, plan: Plan, intent: Intent, is_named: bool) -> None:
    """Updates a data set from a delivery's plan of one table.

    Only a data set that the user named keeps a sample or a stretch as part of its definition.
    """
    stored = data_sets.plan(database, data_set)
    new = data_sets.without_decisions(plan).for_saving()
    merged = new if stored is None or intent is Intent.DECIDED else _filled_in(stored, new, intent)
    if stored and merged.scope.is_narrower_than(stored.scope):
        merged = replace(merged, scope=stored.scope)
    if stored is None and not is_named:
        merged = replace(merged, scope=Scope(merged.scope.where, conditions=merged.scope.conditions))
    data_sets.store_plan(database, data_set, merged, first=plan.for_saving().scope)
    data_sets.store_decisions(database, data_set, _decided(data_sets.decisions(database, data_set), plan, intent))


def _filled_in(stored: Plan, new: Plan, intent: Intent) -> Plan:
    """Adds the new plan's settings to the stored one. Hiding only grows, and the scope only widens."""
    merged = (new if stored.redacted else stored).also_hiding(stored.hiding | new.hiding)
    if new.redacted or stored.redacted:
        return merged
    choice = stored.tables[0]
    reading = new.tables[0].reading
    if not stored.requests:
        requests = tuple(replace(request, table=request.table and choice.table) for request in new.requests)
        merged = replace(merged, requests=requests)
    if intent is Intent.TYPED or choice.reading == Reading():
        merged = replace(merged, tables=(replace(choice, reading=_with_given(choice.reading, reading)),))
    return replace(merged, scope=new.scope) if intent is Intent.TYPED else merged


def _with_given(stored: Reading, new: Reading) -> Reading:
    """Each option that was given replaces its counterpart, and the others stay."""
    given = {field.name: getattr(new, field.name) for field in fields(new) if getattr(new, field.name) != field.default}
    return replace(replace(stored, **given), columns=data_sets.with_settings(stored.columns, new.columns))


def _decided(stored: Decisions, plan: Plan, intent: Intent) -> Decisions:
    """Rules from the command line never replace or join the data set's. A redacted plan may lack some."""
    choice = plan.tables[0]
    takes_rules = intent is Intent.DECIDED or not (stored.rules or plan.redacted)
    rules = with_added(stored.rules, plan.lasting_rules_for(choice.table)) if takes_rules else stored.rules
    return replace(stored, rules=rules, meanings=stored.meanings or choice.meanings)
