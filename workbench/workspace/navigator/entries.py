"""The navigator's tree, as plain values."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from workbench.model.history import DataSet, Run, Tone
from workbench.model.selection import Source, TableName


class Role(Enum):
    SECTION = auto()
    HINT = auto()  # in a section that is empty
    FILE = auto()
    CONNECTION = auto()
    SCHEMA = auto()
    TABLE = auto()
    VIEW = auto()
    LIST_TABLES = auto()
    TYPES = auto()
    RULES = auto()


@dataclass(frozen=True)
class Entry:
    key: str  # the same from one listing to the next
    role: Role
    name: str
    detail: str = ""
    tone: Tone | None = None
    verdict: str = ""  # the tone in words
    data_set: DataSet | None = None
    source: Source | None = None  # None where it cannot be read again
    table: TableName | None = None
    children: tuple["Entry", ...] = ()

    @property
    def latest_run(self) -> Run | None:
        """The latest profile of its own data set, or of any below it."""
        found = [own.data_set.last_profiled or own.data_set.last for own in walk([self]) if own.data_set]
        return max(found, key=lambda run: run.started, default=None)


def connection_key(key: str) -> str:
    """The key of an entry within a connection starts with the connection's own, on a line by itself."""
    return key.partition("\n")[0]


def walk(entries: Iterable[Entry]) -> Iterator[Entry]:
    for entry in entries:
        yield entry
        yield from walk(entry.children)


def matching(entries: Iterable[Entry], text: str) -> tuple[Entry, ...]:
    """Those that have every word of the text in their name or in the names above them, with the way to them."""
    return _with_words(entries, text.casefold().split())


def _with_words(entries: Iterable[Entry], words: list[str]) -> tuple[Entry, ...]:
    if not words:
        return tuple(entries)
    found = []
    for entry in entries:
        names = _searched(entry)
        missing = [word for word in words if word not in names]
        if not missing:
            found.append(entry)
        elif children := _with_words(entry.children, missing):
            found.append(replace(entry, children=children))
    return tuple(found)


def _searched(entry: Entry) -> str:
    if entry.role in (Role.SECTION, Role.HINT, Role.LIST_TABLES):
        return ""
    return f"{entry.name} {entry.table or ''} {entry.data_set.name if entry.data_set else ''}".casefold()
