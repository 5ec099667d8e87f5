"""A table's rules as they are now, each beside the verdict that is known of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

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
    is_of_other_rows: bool = False  # than the run's, since the source has changed
    assessed: TableReport | None = None  # the run's table, with the findings and defects that go with these outcomes


def rule_lines(own: Sequence[Rule], checked: Checked, with_others: bool) -> list[RuleLine]:
    """`with_others` also lists what was checked and is not among the data set's rules."""
    rules = [replace(rule, table="") for rule in checked.rules]
    by_id = {rule.id: rule for rule in rules}
    if len(checked.rules) == len(checked.outcomes):  # a hidden rule's outcome has no id
        pairs: list[tuple[Rule | None, Outcome]] = list(zip(rules, checked.outcomes, strict=True))
    else:
        pairs = [(by_id.get(outcome.rule), outcome) for outcome in checked.outcomes]
    outcomes = {rule: outcome for rule, outcome in pairs if rule}
    lines = [RuleLine(rule, outcomes.get(rule), is_own=True) for rule in own]
    others = [RuleLine(rule, outcome, is_own=False) for rule, outcome in pairs if rule not in own]
    return lines + others if with_others else lines
