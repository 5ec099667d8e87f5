"""The filter chips that are on."""

from dataclasses import dataclass, field, replace

from workbench.conditions import IsNull, Not, Unless, all_of, any_of
from workbench.conditions.base import Negatable, RowTest, row_test
from workbench.model.conditions import Link, Wording
from workbench.model.rules import Rule


@dataclass(frozen=True)
class Chip:
    test: RowTest
    words: str
    origin: str = ""  # the chart that it was picked in, which has at most one chip
    is_inverted: bool = False
    searched: str = ""  # the text that it looks for in every column
    rows: int | None = field(default=None, compare=False)  # as the profile counted them
    rule: Rule | None = field(default=None, compare=False)  # a rule that would forbid these rows
    doubt: str = field(default="", compare=False)  # a likelier cause of another count than a change of the source

    @classmethod
    def of(cls, link: Link, words: str = "", rule: Rule | None = None) -> "Chip":
        return cls(row_test(link.condition), words or link.condition.describe(Wording()), rows=link.rows, rule=rule)

    @property
    def condition(self) -> RowTest:
        """An inverted chip has all the other rows, also the empty ones."""
        return Unless(self.test) if self.is_inverted else self.test

    @property
    def text(self) -> str:
        return f"not: {self.words}" if self.is_inverted else self.words


@dataclass(frozen=True)
class Selection:
    """The rows that meet every chip."""

    chips: tuple[Chip, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.chips)

    @property
    def condition(self) -> RowTest:
        return all_of(*(chip.condition for chip in self.chips))

    @property
    def words(self) -> str:
        return ", and ".join(chip.text for chip in self.chips)

    @property
    def columns(self) -> list[str]:
        return self.condition.all_columns()

    def picking(self, chip: Chip, widens: bool = False) -> "Selection":
        """A second pick in one chart replaces the first, or with `widens` joins it. The same pick takes it off."""
        rivals = (on for on in self.chips if on.test == chip.test or (chip.origin and on.origin == chip.origin))
        old = next(rivals, None)
        if old is None:
            return Selection((*self.chips, chip))
        if old.test == chip.test and not old.is_inverted:
            return self.without(old) if chip.origin else self
        if widens and not old.is_inverted:
            chip = Chip(any_of(old.test, chip.test), f"{old.words} or {chip.words}", chip.origin)
        return self._changing(old, chip)

    def without(self, chip: Chip) -> "Selection":
        return Selection(tuple(other for other in self.chips if other != chip))

    def inverting(self, chip: Chip) -> "Selection":
        return self._changing(chip, replace(chip, is_inverted=not chip.is_inverted))

    def _changing(self, old: Chip, new: Chip) -> "Selection":
        return Selection(tuple(new if chip == old else chip for chip in self.chips))

    def as_rule(self) -> Rule:
        """Makes a rule that these rows would break: if all the other chips hold, the last must not."""
        *others, last = self.chips
        if last.is_inverted:
            needed = {names[0] for names in last.test.needed_values() if len(names) == 1}
            # A rule excuses NULL unless it is told not to, and an inverted chip has those rows.
            check = all_of(*(IsNull(name, negated=True) for name in sorted(needed)), last.test)
        elif last.rule and last.rule.when is None:
            check = row_test(last.rule.check)
        else:
            check = row_test(last.test.opposite()) if isinstance(last.test, Negatable) else Not(last.test)
        return Rule(check, all_of(*(chip.condition for chip in others)) if others else None)
