"""What views and loaded tables are made from. Only names are kept, since SQL may quote values."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum

from workbench.model.safety import Safe
from workbench.model.selection import TableName


class Making(StrEnum):
    VIEW = "view"
    MATERIALIZED = "materialized"
    LOAD = "load"  # by statements in a query log


class Role(StrEnum):
    VALUE = "value"  # its values flow into a column
    ROWS = "rows"  # it joins, filters, groups or sorts the rows
    NAMED = "named"  # it does neither, but the SQL would break without it


class Obstacle(StrEnum):
    """Why something could not be traced in full."""

    HIDDEN = "hidden"
    UNPARSED = "unparsed"
    UNSUPPORTED = "unsupported"
    UNKNOWN_TABLE = "unknown-table"
    UNKNOWN_COLUMN = "unknown-column"
    FUNCTION = "function"


@dataclass(frozen=True)
class Feed:
    """One use of a column. Without a `column`, it is of the table's rows, as in COUNT(*)."""

    table: Safe[TableName]
    column: Safe[str] = ""
    into: Safe[str] = ""  # the column that takes its values
    role: Safe[Role] = Role.VALUE


@dataclass(frozen=True)
class Derivation:
    """What one view or loaded table is made from. With an `obstacle`, the feeds are true but may not be all."""

    table: Safe[TableName]
    making: Safe[Making] = Making.VIEW
    feeds: Safe[tuple[Feed, ...]] = ()
    obstacle: Safe[Obstacle | None] = None
    suspects: Safe[tuple[TableName, ...]] = ()  # other tables whose names occur in SQL that was not traced in full

    def merged_with(self, other: "Derivation") -> "Derivation":
        """Combines the derivations of two statements that load the same table."""
        return replace(
            self,
            feeds=tuple(dict.fromkeys(self.feeds + other.feeds)),
            obstacle=self.obstacle or other.obstacle,
            suspects=tuple(dict.fromkeys(self.suspects + other.suspects)),
        )


@dataclass(frozen=True)
class Lineage:
    """Every view of a database, whether or not it could be traced."""

    derivations: Safe[tuple[Derivation, ...]] = ()


def saved_name(column: str) -> str:
    """Cuts a column's name at its first quoted value.

    Some databases name a column that has no alias after its expression, quoted values and all.
    """
    return re.sub(r"(?<!\w)'.*", "…", column, flags=re.DOTALL)
