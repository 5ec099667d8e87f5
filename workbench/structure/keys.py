"""All that is known of a profile's foreign keys: what is declared, what was guessed, and what the user made of it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from workbench.model.decisions import Decisions
from workbench.model.declared import ForeignKey
from workbench.model.plan import KeptKey
from workbench.model.report import Relationship, Report
from workbench.model.selection import TableName
from workbench.model.views import Cell, Grid, Share

Ends = tuple[TableName, tuple[str, ...], TableName, tuple[str, ...]]  # the child and its columns, then the parent


class Standing(StrEnum):
    DECLARED = "declared"
    ACCEPTED = "accepted"
    LIKELY = "likely"
    POSSIBLE = "possible"
    REJECTED = "rejected"


@dataclass(frozen=True)
class Key:
    child: TableName
    columns: tuple[str, ...]
    parent: TableName
    parent_columns: tuple[str, ...]
    standing: Standing
    found: Relationship | None = None  # none until the rows are read

    @property
    def ends(self) -> Ends:
        return self.child, self.columns, self.parent, self.parent_columns

    @property
    def foreign_key(self) -> ForeignKey:
        return ForeignKey(self.columns, self.parent, self.parent_columns)

    @property
    def is_drawn(self) -> bool:
        return self.standing in (Standing.DECLARED, Standing.ACCEPTED, Standing.LIKELY)

    @property
    def orphans(self) -> int | None:
        return self.found.orphans if self.found else None

    @property
    def names(self) -> tuple[str, str]:
        return names_of(self.ends)


def names_of(ends: Ends) -> tuple[str, str]:
    """Both ends as text, such as "orders.customer_id" and "customers.id"."""
    child, columns, parent, parent_columns = ends
    return f"{child}.{','.join(columns)}", f"{parent}.{','.join(parent_columns)}"


def ends_of(found: Relationship) -> Ends:
    return found.child, found.child_columns, found.parent, found.parent_columns


def with_declared(found: Sequence[Relationship], earlier: Iterable[Relationship]) -> tuple[Relationship, ...]:
    """A search leaves out a declared key whose parent is not among its tables, though a run may have counted it."""
    known = set(map(ends_of, found))
    return *found, *(key for key in earlier if key.declared and ends_of(key) not in known)


def were_sought(report: Report) -> bool:
    """Whether undeclared keys were looked for."""
    return report.plan.relates if report.plan else bool(report.relationships)


def standing_of(found: Relationship) -> Standing:
    if found.declared:
        return Standing.DECLARED
    return Standing.LIKELY if found.is_likely else Standing.POSSIBLE


def keys_found(relationships: Sequence[Relationship]) -> list[Key]:
    return [Key(*ends_of(found), standing_of(found), found) for found in relationships]


def keys_of(report: Report, decided: Callable[[int], Decisions]) -> list[Key]:
    """Those that were found come first, and deciding on one does not move it."""
    found = {ends_of(relationship): relationship for relationship in report.relationships}
    standings = {ends: standing_of(relationship) for ends, relationship in found.items()}
    for position, table in enumerate(report.tables):
        for key in table.declared.foreign_keys:
            standings[table.table, key.columns, key.parent, key.parent_columns] = Standing.DECLARED
        for verdict in decided(position).keys:
            ends = table.table, verdict.key.columns, verdict.key.parent, verdict.key.parent_columns
            if standings.get(ends) is not Standing.DECLARED:
                standings[ends] = Standing.ACCEPTED if verdict.is_accepted else Standing.REJECTED
    return [Key(*ends, standing, found.get(ends)) for ends, standing in standings.items()]


def keys_to_keep(keys: Iterable[Key]) -> tuple[KeptKey, ...]:
    """For the next search. Orphans that were only worth a look stay so, until there are more or the key is accepted."""

    def excused(key: Key) -> int:
        return key.found.orphans if key.found and key.standing is Standing.LIKELY and not key.found.is_firm else 0

    kept = (key for key in keys if key.standing in (Standing.ACCEPTED, Standing.LIKELY))
    return tuple(KeptKey(key.child, key.foreign_key, excused(key)) for key in kept)


REASONS_COLUMN = 5  # of the grid below


def keys_grid(keys: Sequence[Key]) -> Grid:
    def row(key: Key) -> tuple[Cell, ...]:
        if not (found := key.found):
            return (*key.names, key.standing.value, "", "not counted", "")
        strength = Share(found.strength, 1, rounded=True)
        return (*key.names, key.standing.value, strength, found.orphans, "; ".join(found.reasons))

    return Grid(("From", "To", "Verdict", "Strength", "Orphan rows", "Reasons"), tuple(map(row, keys)))
