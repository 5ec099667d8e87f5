"""What the model needs to know of a condition. The tests themselves are in `workbench.conditions`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import ClassVar, Self

from workbench.model.selection import Superset


@dataclass(frozen=True)
class Wording:
    """How a condition is put: as a statement ("is null") or a demand ("must be null"), with or without its values."""

    must: bool = False
    hide: bool = False


@dataclass(frozen=True)
class Condition(ABC):
    """A test of rows or of a whole table. It says which rows a figure counts, and what a rule demands."""

    test: ClassVar[str]  # its name in files
    names_its_columns: ClassVar[bool] = True  # if not, it may quote values of any column

    @abstractmethod
    def describe(self, wording: Wording) -> str: ...

    @abstractmethod
    def with_names(self, rename: Callable[[str], str]) -> Self:
        """The same test, with each column's name passed through `rename`."""

    def validate(self) -> None:  # noqa: B027  (most tests are complete once they are built)
        """Raises ValueError if something that the test needs is missing."""

    def children(self) -> tuple["Condition", ...]:
        return ()

    def own_columns(self) -> tuple[str, ...]:
        """Returns the columns that this test names, without those of its children."""
        return ()

    def other_table(self) -> Superset | None:
        """The table in which the test looks values up, if it does."""
        return None

    def walk(self) -> Iterator["Condition"]:
        yield self
        for child in self.children():
            yield from child.walk()

    def all_columns(self) -> list[str]:
        return list(dict.fromkeys(name for part in self.walk() for name in part.own_columns()))


@dataclass(frozen=True)
class Link:
    """A figure's rows: what picks them out, and how many were counted."""

    condition: Condition
    rows: int | None = None
