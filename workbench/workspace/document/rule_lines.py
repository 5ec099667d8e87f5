"""A table's rules as they are now, each beside the verdict that is known of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from workbench.conditions.rules import with_ids
from workbench.model.report import TableReport
from workbench.model.rules import Outcome, Rule


@dataclass(frozen=True)
class RuleLine:
    rule: Rule | None  # none where the profile hides it, or another tool checked it
    outcome: Outcome | None  # none if it has not been checked as it is now
    is_own: bool  # it is the data set's, rather than only this run's


@dataclass(frozen=True)
class Checked:
    rules: tuple[Rule, ...]
    outcomes: tuple[Outcome, ...]
    is_of_other_rows: bool = False  # the source has changed, so these are not the run's rows
    assessed: TableReport | None = None  # the run's table, with the findings and defects that go with these outcomes


def with_the_runs(own: Sequence[Rule], in_run: Sequence[Rule], earlier: Sequence[Rule]) -> tuple[Rule, ...]:
    """The data set's rules, then those that only the run has. An `earlier` one was deleted or edited on purpose."""
    taken = {rule.id for rule in own}
    others = (replace(rule, table="", id="" if rule.id in taken else rule.id) for rule in in_run)
    return with_ids([*own, *(rule for rule in others if rule not in own and rule not in earlier)])


def rule_lines(own: Sequence[Rule], checked: Checked, shown: Sequence[Rule] | None) -> list[RuleLine]:
    """The data set's `own` rules, then the others that were checked. With `shown`, only the others among those."""
    rules = [replace(rule, table="") for rule in checked.rules]
    by_id = {rule.id: rule for rule in rules}
    if len(checked.rules) == len(checked.outcomes):  # a hidden rule's outcome has no id
        pairs: list[tuple[Rule | None, Outcome]] = list(zip(rules, checked.outcomes, strict=True))
    else:
        pairs = [(by_id.get(outcome.rule), outcome) for outcome in checked.outcomes]
    outcomes = {rule: outcome for rule, outcome in pairs if rule}
    lines = [RuleLine(rule, outcomes.get(rule), is_own=True) for rule in own]
    others = [RuleLine(rule, outcome, is_own=False) for rule, outcome in pairs if rule not in own]
    return lines + [line for line in others if shown is None or line.rule in shown]
