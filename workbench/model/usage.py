"""How a table is queried."""

from dataclasses import dataclass

from workbench.model.codes import Remedies
from workbench.model.lineage import Derivation
from workbench.model.results import ValueCount
from workbench.model.safety import Safe, SafeThroughout


@dataclass(frozen=True)
class Counts:
    """Queries on one table, in all or on one `day` (UTC). No text here holds a literal."""

    queries: Safe[int] = 0
    writes: Safe[int] = 0  # those of them that changed it
    top: SafeThroughout[tuple[ValueCount, ...]] = ()
    users: SafeThroughout[tuple[ValueCount, ...]] = ()
    columns: SafeThroughout[tuple[ValueCount, ...]] = ()
    joined: SafeThroughout[tuple[ValueCount, ...]] = ()
    day: Safe[str] = ""


@dataclass(frozen=True)
class Usage:
    source: Safe[str]
    total: Safe[Counts]
    since: Safe[str] = ""
    until: Safe[str] = ""
    days: Safe[tuple[Counts, ...]] = ()  # if the source has times
    unparsed: Safe[int] = 0  # statements that name the table
    own: Safe[int] = 0  # our profiling queries, left out
    notes: Safe[tuple[str, ...]] = ()
    options: Safe[Remedies] = ()  # the options that would settle one of the notes
    through_views: SafeThroughout[tuple[ValueCount, ...]] = ()  # how many queries came through each view
    logged_loads: Safe[tuple[Derivation, ...]] = ()  # what the statements that name the table load
