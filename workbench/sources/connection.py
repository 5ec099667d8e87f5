"""What every kind of source provides."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from functools import partial
from typing import TYPE_CHECKING, Self

from workbench.model.declared import Declared, ForeignKey
from workbench.model.report import Column, Message, Storage
from workbench.model.scope import Scope
from workbench.model.selection import Source, TableChoice, TableName
from workbench.sources.base import Fetched, Job, TableEntry
from workbench.sources.definitions import Definitions
from workbench.sources.login import Login

if TYPE_CHECKING:
    from workbench.sources.databases.relation import Relation


class Connection(ABC):
    """An open source. Open, use and close it on one thread."""

    server = ""
    database = ""
    counts = False  # whether `relation` works
    holds_transaction = False  # if so, it must not stay open while the user thinks

    def __init__(self, login: Login, job: Job) -> None:
        self.source = login.source
        self.job = job

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:  # noqa: B027  (most sources hold nothing open)
        pass

    @abstractmethod
    def tables(self) -> list[TableEntry]: ...

    @abstractmethod
    def column_names(self, choice: TableChoice) -> list[str]: ...

    @abstractmethod
    def fetch(self, choice: TableChoice, columns: Collection[str] | None, limit: int | None = None) -> Fetched:
        """Reads those of `columns` that exist, or all if it is None, in the table's order."""

    def fetch_part(self, choice: TableChoice, columns: Collection[str] | None, part: Scope) -> Fetched:
        from workbench.sources.narrowing import fetch_and_narrow

        return fetch_and_narrow(partial(self.fetch, choice), columns, part, self.job)

    def fetch_or_copy(self, choice: TableChoice, columns: Collection[str] | None, part: Scope) -> "Fetched | Relation":
        """Gives a temporary copy for the SQL engine instead, if a column turns out to be too large for the budget."""
        return self.fetch_part(choice, columns, part)

    def fits(self, choice: TableChoice, columns: Collection[str] | None, where: str, memory: int) -> bool:
        """Whether these rows are best counted by the memory engine, as far as that is known without reading them."""
        return True

    def relation(self, choice: TableChoice, columns: Collection[str] | None, part: Scope, memory: int) -> "Relation":
        raise NotImplementedError

    def databases(self) -> list[str]:
        """The databases on the same server that this login may connect to."""
        return []

    def partitions(self, choice: TableChoice) -> dict[str, str]:
        """Each partition's name, and the filter that picks its rows."""
        return {}

    def storage(self, choice: TableChoice) -> Storage:
        return Storage()

    def passed_over(self, read: Collection[TableName]) -> list[Message]:
        """Notes on what a run of these tables leaves out by design, where the user may not expect it to."""
        return []

    def has_changed(self) -> bool:
        """Whether the source was written to since it was opened, unless it is read as one snapshot."""
        return False

    def typed_columns(self, choice: TableChoice) -> list[Column]:
        """The columns with their declared types, or none where only reading the table would tell."""
        return []

    def primary_key(self, choice: TableChoice) -> tuple[str, ...]:
        return ()

    def foreign_keys(self, table: TableName) -> tuple[ForeignKey, ...]:
        return ()

    def declared(self, choice: TableChoice) -> Declared:
        """What the database declares about the table, as far as the user may read it."""
        return Declared()

    def definitions(self) -> Definitions | None:
        """The SQL of the source's views, or None if they cannot be traced."""
        return None


Connector = Callable[[Source, Job], Connection]
