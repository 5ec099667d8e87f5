"""From what a rule demands to the rows that fail it.

NULL is treated as Great Expectations treats it: a row is excused from a test of values that it does not have. A row
that ends as "cannot tell" fails.
"""

from abc import abstractmethod
from dataclasses import dataclass, replace

from workbench.conditions.base import Evaluator, Negatable, RowTest, Table, row_test
from workbench.conditions.formula import Formula
from workbench.conditions.groups import EVERY_ROW, AllOf, AnyOf, Group, Not, Unless, Wrapper, all_of, any_of
from workbench.conditions.presence import IsEmpty, IsNull
from workbench.model.conditions import Wording
from workbench.model.rules import Rule


def _with_values(check: RowTest) -> RowTest:
    needs = (any_of(*(IsNull(name, negated=True) for name in names)) for names in check.needed_values())
    return all_of(*needs)


def as_demand(check: RowTest) -> RowTest:
    """Rewrites a check so that it is also true for the rows that a rule excuses."""
    if isinstance(check, Group):
        return replace(check, parts=tuple(map(as_demand, check.parts)))
    if isinstance(check, Formula):  # each of its comparisons excuses rows of its own
        return check.demanded()
    if check.is_excused_by_blanks():
        return AnyOf((*map(IsEmpty, check.own_columns()), check))
    return AnyOf((Not(_with_values(check)), check)) if check.needed_values() else check


@dataclass(frozen=True)
class Shorthand(Wrapper):
    """A condition that has wording of its own, and is evaluated as the longer one that it stands for."""

    @abstractmethod
    def meaning(self) -> RowTest: ...

    def bind(self, table: Table) -> Evaluator:
        return self.meaning().bind(table)


@dataclass(frozen=True)
class Breaks(Shorthand):
    """The rows that fail a check."""

    test = "breaks"

    def meaning(self) -> RowTest:
        return Unless(as_demand(self.part))

    def describe(self, wording: Wording) -> str:
        return _denial(self.part).describe(wording)


@dataclass(frozen=True)
class Possibly(Shorthand):
    """The rows for which the part is true, or cannot be told."""

    test = "possibly"

    def meaning(self) -> RowTest:
        return Unless(Not(self.part))

    def describe(self, wording: Wording) -> str:
        return self.part.describe(wording)


def _denial(check: RowTest) -> RowTest:
    """The opposite of a test, to be put into words but not evaluated."""
    if isinstance(check, Group):
        return (AnyOf if isinstance(check, AllOf) else AllOf)(tuple(map(_denial, check.parts)))
    if isinstance(check, Not):
        return check.part
    return check.opposite() if isinstance(check, Negatable) else Not(check)


def failing_rows(rule: Rule) -> RowTest:
    check = Breaks(row_test(rule.check))
    if rule.when is None:
        return check
    when = row_test(rule.when)
    branches = [all_of(Possibly(when), check)]
    if rule.otherwise:
        branches.append(all_of(Unless(when), Breaks(row_test(rule.otherwise))))
    return any_of(*branches)


def surely(failing: RowTest) -> RowTest:
    """A rule's `failing_rows`, without those that fail only because they cannot be told."""
    match failing:
        case Breaks():
            return Not(as_demand(failing.part))
        case Possibly():
            return failing.part
        case Unless():
            return Not(failing.part)
        case Group():
            return replace(failing, parts=tuple(map(surely, failing.parts)))
    return failing


def considered_rows(rule: Rule) -> RowTest:
    """The rows that a tolerance is a share of."""
    if rule.when is None:
        return _with_values(row_test(rule.check))
    return EVERY_ROW if rule.otherwise else Possibly(row_test(rule.when))
