"""Which table or column of an earlier profile is which of a later one."""

import re
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from typing import TypeVar

from workbench.model.names import bare
from workbench.model.report import Column, TableReport
from workbench.model.results import ValueDistribution
from workbench.model.selection import TableName
from workbench.model.values import comparable

T = TypeVar("T")

_ALIKE_NAMES = 0.7
_ALIKE_VALUES = 0.8
_MOST_PAIRS = 40_000  # every pair is scored, so beyond this only respelled names are matched
_DATES = re.compile(r"\d\d?[./]\d\d?[./]\d{4}|\d{4}-\d\d-\d\d|(?<!\d)(?:19|20)\d\d(?!\d)")


def _plain(name: str) -> str:
    """The name without case, punctuation, or the dates that a yearly file has in its headers."""
    return bare(_DATES.sub("", name.casefold())) or name


def _values(table: TableReport, column: Column) -> set[str]:
    found = table.find(ValueDistribution, column.name)
    return {comparable(item.value, column.kind) for item in found.commonest} if found else set()


def _likeness(old: TableReport, first: Column, new: TableReport, second: Column) -> float:
    """0 for columns that are not the same one."""
    if first.measured_kind.is_number != second.measured_kind.is_number:
        return 0
    names = SequenceMatcher(None, _plain(first.name)[:200], _plain(second.name)[:200], autojunk=False)
    # Short names, such as q1 and q2, are alike by chance.
    if min(len(first.name), len(second.name)) > 8 and names.quick_ratio() >= _ALIKE_NAMES <= names.ratio():
        return names.ratio()
    before, after = _values(old, first), _values(new, second)
    return _ALIKE_NAMES if len(before) > 2 and len(before & after) >= _ALIKE_VALUES * len(before | after) else 0


def paired_by(old: Sequence[T], new: Sequence[T], spellings: Sequence[Callable[[T], str]]) -> dict[T, T]:
    """Pairs items by each spelling in turn, from the strictest.

    A spelling that fits several on one side pairs none of them.
    """
    pairs: dict[T, T] = {}
    for spelling in spellings:
        groups: dict[str, tuple[list[T], list[T]]] = {}
        for side, (items, taken) in enumerate(((old, set(pairs)), (new, set(pairs.values())))):
            for item in items:
                if item not in taken:
                    groups.setdefault(spelling(item), ([], []))[side].append(item)
        pairs |= {before[0]: after[0] for before, after in groups.values() if len(before) == len(after) == 1}
    return pairs


def pair_names(old: Sequence[str], new: Sequence[str]) -> dict[str, str]:
    """From earlier to later names: the same, else the same in any letter case, else but for punctuation and dates."""
    return paired_by(old, new, (str, str.casefold, _plain))


def pair_tables(old: Sequence[TableName], new: Sequence[TableName]) -> dict[TableName, TableName]:
    """As `pair_names`, in the same schema if there is one, and else in any."""
    spellings: list[Callable[[TableName], str]] = [
        str,
        lambda table: str(table).casefold(),
        lambda table: table.name,
        lambda table: table.name.casefold(),
        lambda table: bare(table.name) or table.name,
        lambda table: _plain(table.name),
    ]
    return paired_by(old, new, spellings)


def pair_columns(old: TableReport, new: TableReport) -> dict[str, str]:
    """By name, and what is left by the likeness of names or of values."""
    pairs = pair_names([column.name for column in old.columns], [column.name for column in new.columns])
    taken = set(pairs.values())
    left = [column for column in old.columns if column.name not in pairs]
    right = [column for column in new.columns if column.name not in taken]
    if len(left) * len(right) <= _MOST_PAIRS:
        scored = [(_likeness(old, a, new, b), a.name, b.name) for a in left for b in right]
        for _, before, after in sorted((entry for entry in scored if entry[0]), key=lambda entry: -entry[0]):
            if before not in pairs and after not in pairs.values():
                pairs[before] = after
    return pairs
