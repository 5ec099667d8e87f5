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
        """The latest profile of this entry's data set, or of any data set below it."""
        found = [entry.data_set.last_profiled or entry.data_set.last for entry in walk([self]) if entry.data_set]
        return max(found, key=lambda run: run.started, default=None)


def connection_key(key: str) -> str:
    """The key of an entry within a connection starts with the connection's own, on a line by itself."""
    return key.partition("\n")[0]


def walk(entries: Iterable[Entry]) -> Iterator[Entry]:
    for entry in entries:
        yield entry
        yield from walk(entry.children)


def matching(entries: Iterable[Entry], text: str) -> tuple[Entry, ...]:
    """Keeps the entries that have every word in their name or the names above them, and the way to them."""
    return _with_words(entries, text.casefold().split())


def _with_words(entries: Iterable[Entry], words: list[str]) -> tuple[Entry, ...]:
    if not words:
        return tuple(entries)
    kept = []
    for entry in entries:
        names = _searched(entry)
        missing = [word for word in words if word not in names]
        if not missing:
            kept.append(entry)
        elif children := _with_words(entry.children, missing):
            kept.append(replace(entry, children=children))
    return tuple(kept)


def _searched(entry: Entry) -> str:
    if entry.role in (Role.SECTION, Role.HINT, Role.LIST_TABLES):
        return ""
    return f"{entry.name} {entry.table or ''} {entry.data_set.name if entry.data_set else ''}".casefold()
