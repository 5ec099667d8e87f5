"""A rule as a whole: its sentence, its id, and what makes it well formed."""

from collections.abc import Iterable
from dataclasses import replace

from workbench.conditions.base import RowTest
from workbench.model.conditions import Wording
from workbench.model.rules import Rule, id_for
from workbench.model.views import percent


def rule_sentence(rule: Rule, hide: bool = False) -> str:
    demand = Wording(must=True, hide=hide)
    text = rule.check.describe(demand)
    if rule.when:
        otherwise = f"; otherwise {rule.otherwise.describe(demand)}" if rule.otherwise else ""
        text = f"If {rule.when.describe(Wording(hide=hide))}, then {text}{otherwise}"
    allowance = f", in all but {percent(rule.tolerance)} of rows" if rule.tolerance else ""
    return f"{'T' + text[1:] if text.startswith('the ') else text}{allowance}."


def validate(rule: Rule) -> None:
    """Raises ValueError for a rule that could not be checked on any table."""
    if not 0 <= rule.tolerance <= 1:
        raise ValueError("the tolerance must be from 0 to 1")
    if rule.otherwise and not rule.when:
        raise ValueError('"otherwise" needs a "when"')
    parts = rule.conditions()
    for part in parts:
        part.validate()
        if len(parts) > 1 and not isinstance(part, RowTest):
            raise ValueError(f'a "{part.test}" test is about the whole table, and needs a rule of its own')


def with_added(rules: Iterable[Rule], others: Iterable[Rule]) -> tuple[Rule, ...]:
    """Adds rules to those of one table. A rule that is there already is not added again, and no id is used twice."""
    kept = list(rules)
    for other in others:
        if (rule := replace(other, table="", one_off=False)) not in kept:
            kept.append(replace(rule, id="") if any(rule.id == earlier.id for earlier in kept) else rule)
    return with_ids(kept)


def with_ids(rules: Iterable[Rule]) -> tuple[Rule, ...]:
    """A rule without an id gets one from its sentence, so that the same file always gives the same ids."""
    rules = list(rules)
    taken: dict[str, set[str]] = {}
    for rule in rules:
        taken.setdefault(rule.table, set()).add(rule.id)
    for position, rule in enumerate(rules):
        if not rule.id:
            rules[position] = replace(rule, id=id_for(rule_sentence(rule), taken[rule.table]))
            taken[rule.table].add(rules[position].id)
    return tuple(rules)
