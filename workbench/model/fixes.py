"""What the user has accepted for a data set's cleaned copy. The source itself is never changed."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

COPIES = "duplicate-rows"  # the kind of finding whose fix leaves rows out


class Reach(StrEnum):
    """Which cells a fix changes, in this delivery and in later ones."""

    VALUES = "values"  # those that hold one of the listed values
    LISTED = "listed"  # those to which the finding objects, if their value and its suggestion are listed
    ALL = "all"  # those to which the finding objects; only the exceptions are listed


@dataclass(frozen=True)
class Change:
    """A new text for the cells that hold `found` and for which the finding suggests `suggested`."""

    found: str | None = None
    suggested: str | None = None
    to: str | None = None  # None leaves the cells as they are, and an empty text empties them
    is_by_row: bool = False  # the suggestion comes from the rest of the row, and not from the value


@dataclass(frozen=True)
class Fix:
    """The accepted remedy for one kind of finding in one column. The fix that leaves out copies has no column."""

    kind: str
    column: str = ""
    reach: Reach = Reach.LISTED
    changes: tuple[Change, ...] = ()
    spans_columns: bool = False  # its finding is sought across the columns
    run: str = ""  # rows are left out only of the run in which the user chose that

    @property
    def key(self) -> str:
        return f"{self.kind}\n{self.column}"

    @property
    def title(self) -> str:
        return f"{self.column}: {self.kind.replace('-', ' ')}" if self.column else "Leave out copies of earlier rows"


def fixes_in_force(fixes: Sequence[Fix], run: str) -> tuple[Fix, ...]:
    """Changes of values hold for every delivery, but leaving out rows only for the run in which it was chosen."""
    return tuple(fix for fix in fixes if fix.kind != COPIES or fix.run == run)
