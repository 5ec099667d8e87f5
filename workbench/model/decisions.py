"""What the user has decided about a data set, beside how it is read."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from workbench.model.declared import ForeignKey
from workbench.model.fixes import Fix
from workbench.model.report import TableReport
from workbench.model.rules import Rule
from workbench.model.selection import Setting

T = TypeVar("T")


@dataclass(frozen=True)
class KeyVerdict:
    """The user's verdict on a foreign key that was only guessed."""

    key: ForeignKey
    is_accepted: bool


@dataclass(frozen=True)
class Decisions:
    rules: tuple[Rule, ...] = ()  # each has an id, and names no table
    meanings: tuple[Setting, ...] = ()  # semantic types, by column
    dismissed: tuple[str, ...] = ()  # the identities of findings
    fixes: tuple[Fix, ...] = ()
    descriptions: tuple[Setting, ...] = ()  # by column; the table's own has no name
    keys: tuple[KeyVerdict, ...] = ()

    def changed_like(self, before: "Decisions", after: "Decisions") -> "Decisions":
        """Applies the difference between `before` and `after`, keeping what another window has decided meanwhile."""
        return Decisions(
            _merged(self.rules, before.rules, after.rules, lambda rule: rule.id),
            _merged(self.meanings, before.meanings, after.meanings, lambda setting: setting.name),
            _merged(self.dismissed, before.dismissed, after.dismissed, str),
            _merged(self.fixes, before.fixes, after.fixes, lambda fix: fix.key),
            _merged(self.descriptions, before.descriptions, after.descriptions, lambda setting: setting.name),
            _merged(self.keys, before.keys, after.keys, lambda verdict: repr(verdict.key)),
        )

    def description(self, table: TableReport, column: str = "") -> str:
        """Returns the user's description of a column, or else the source's comment. No column means the table."""
        comment = table.column(column).comment if column else table.declared.comment
        return next((setting.value for setting in self.descriptions if setting.name == column), comment)


def _merged(present: Sequence[T], before: Sequence[T], after: Sequence[T], key: Callable[[T], str]) -> tuple[T, ...]:
    if list(present) == list(before):
        return tuple(after)
    old = {key(item): item for item in before}
    new = {key(item): item for item in after}
    kept = {key(item): item for item in present if key(item) in new or key(item) not in old}
    return tuple((kept | {name: item for name, item in new.items() if old.get(name) != item}).values())
