"""How a table is queried."""

from dataclasses import dataclass

from workbench.model.results import ValueCount


@dataclass(frozen=True)
class Counts:
    """Queries on one table, in all or on one `day` (UTC). No text here holds a literal."""

    queries: int = 0
    writes: int = 0  # those of them that changed it
    top: tuple[ValueCount, ...] = ()
    users: tuple[ValueCount, ...] = ()
    columns: tuple[ValueCount, ...] = ()
    joined: tuple[ValueCount, ...] = ()
    day: str = ""


@dataclass(frozen=True)
class Usage:
    source: str
    total: Counts
    since: str = ""
    until: str = ""
    days: tuple[Counts, ...] = ()  # if the source has times
    unparsed: int = 0  # statements that name the table
    own: int = 0  # our profiling queries, left out
    notes: tuple[str, ...] = ()
