"""Foreign keys whose parent gets new rows too, when several tables are loaded together."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from workbench.profiles.semantic.accents import without_accents
from workbench.structure.fit.column_types import ColumnType, Exact, Floating, Text
from workbench.structure.fit.demands import Names, Reference
from workbench.structure.fit.load import Groups, Load, TextRow

_BY_COLLATION = "Some values match the parent's new rows only apart from case, accents or trailing spaces."
_UNKNOWN = "The parent gets new rows too, whose keys are not all known."


def comparable(rows: Sequence[TextRow], types: Sequence[ColumnType | None]) -> list[TextRow]:
    """Drops the trailing zeros of decimals, so that the integer 5 equals the decimal 5.00."""

    def plain(text: str | None, column_type: ColumnType | None) -> str | None:
        has_decimals = text and isinstance(column_type, Exact | Floating) and "." in text and "E" not in text
        return text.rstrip("0").rstrip(".") if text and has_decimals else text

    return [tuple(map(plain, row, types)) for row in rows]


def _loosely(row: TextRow) -> TextRow:
    return tuple(text and without_accents(text.casefold().rstrip(" ")) for text in row)


@dataclass(frozen=True)
class NewKeys:
    """The values that a parent's new rows have in the columns that a foreign key refers to."""

    known: frozenset[TextRow]
    is_whole: bool

    @cached_property
    def loose(self) -> frozenset[TextRow]:
        return frozenset(map(_loosely, self.known))


# None where the parent is not among the tables that are loaded.
Arriving = Callable[[Reference], NewKeys | None]


def refuse_orphans(
    reference: Reference, supplied: Names, groups: Groups, lacking: Sequence[int], load: Load, new: Arriving
) -> None:
    """The `groups` are alike in the `supplied` columns, and the parent does not yet have the value of the `lacking`."""
    names = reference.columns
    orphans = list(lacking)
    if orphans and (keys := new(reference)):
        if not set(names) <= load.offers.keys():
            load.cannot_check(reference.title, "The table fills it in, and the parent gets new rows too.")
            return
        types = [load.demands.slot(name).type for name in names]
        values = comparable(load.admitted(names, groups.firsts[np.asarray(orphans)]), types)
        absent = {group: row for group, row in zip(orphans, values, strict=True) if row not in keys.known}
        has_text = any(isinstance(column_type, Text) for column_type in types)
        orphans = [group for group, row in absent.items() if not (has_text and _loosely(row) in keys.loose)]
        if absent and not keys.is_whole:
            load.cannot_check(reference.title, _UNKNOWN)
            return
        if len(orphans) < len(absent):
            load.cannot_check(reference.title, _BY_COLLATION)
    load.refuse(supplied, reference.title, f"is not in {reference.parent}", groups.rows(orphans))
