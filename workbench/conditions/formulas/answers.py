"""What a condition of a formula says of each row, and how those answers combine when cells are NULL."""

from dataclasses import dataclass

import numpy as np

from workbench.conditions.formulas.exact import Array, picked
from workbench.conditions.truth import CANNOT_TELL, FALSE, TRUE, Truth, negation
from workbench.conditions.values import Flags

# A rule's comparison of nothing but NULLs. It fails no row, but nor does it make up for an alternative that is false.
EXCUSED = np.int8(-1)


@dataclass(frozen=True)
class Answers:
    """Whether a condition holds in each row, and whether its opposite does. With a NULL, both or neither may."""

    holds: Truth
    opposite: Truth

    @classmethod
    def of(cls, truth: Truth) -> "Answers":
        return cls(truth, negation(truth))

    def take(self, rows: Array) -> "Answers":
        return Answers(picked(self.holds, rows), picked(self.opposite, rows))

    def but(self, rows: Flags, other: "Answers") -> "Answers":
        """These answers, with those of `other` in the given rows."""
        if not rows.any():
            return self
        return Answers(np.where(rows, other.holds, self.holds), np.where(rows, other.opposite, self.opposite))

    def __invert__(self) -> "Answers":
        return Answers(self.opposite, self.holds)

    def __and__(self, other: "Answers") -> "Answers":
        return Answers(_both(self.holds, other.holds), np.maximum(self.opposite, other.opposite))

    def __or__(self, other: "Answers") -> "Answers":
        return ~(~self & ~other)

    def choosing(self, then: "Answers", otherwise: "Answers") -> "Answers":
        """Picks between the branches of an IF, of which these answers are the condition.

        Once the row's values have chosen a branch, that branch has no excuse.
        """
        has_chosen = np.maximum(self.holds, self.opposite) != FALSE

        def chosen(*branches: Truth) -> Truth:
            first, second = (np.where(has_chosen, np.maximum(branch, FALSE), branch) for branch in branches)
            is_second = (self.holds == FALSE) | (first == second)  # in doubt, the branches may still agree
            return np.where(self.holds == TRUE, first, np.where(is_second, second, CANNOT_TELL))

        return Answers(chosen(then.holds, otherwise.holds), chosen(then.opposite, otherwise.opposite))


def _both(one: Truth, other: Truth) -> Truth:
    """Combines two truths with AND: the lesser wins, and an excuse ranks just below true."""
    lesser, greater = np.minimum(one, other), np.maximum(one, other)
    return np.where((lesser == EXCUSED) & (greater != TRUE), greater, lesser)


def with_nulls(truth: Truth, meets_null: Flags, is_excused: Flags, is_waived: Flags | bool = False) -> Answers:
    """Makes answers of a comparison. A row that meets a NULL is false both ways, unless it is excused.

    A NULL that the formula made on purpose, and so `is_waived`, counts as true where it is excused.
    """
    if not meets_null.any():
        return Answers.of(truth)
    for_null = np.where(is_excused, np.where(is_waived, TRUE, EXCUSED), FALSE)
    return Answers.of(truth).but(meets_null, Answers(for_null, for_null))


def settled(truth: Truth) -> Truth:
    """For a whole formula, an excuse is as good as true."""
    return np.where(truth == EXCUSED, TRUE, truth)
