"""Which column of an earlier profile is which of a later one."""

import re
from difflib import SequenceMatcher

from workbench.model.names import bare
from workbench.model.report import Column, TableReport
from workbench.model.results import ValueDistribution
from workbench.model.values import comparable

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


def pair_columns(old: TableReport, new: TableReport) -> dict[str, str]:
    """From earlier to later names: the same name, else the same but for spelling, else the most alike."""
    pairs: dict[str, str] = {}

    def unpaired() -> tuple[list[Column], list[Column]]:
        taken = set(pairs.values())
        return [c for c in old.columns if c.name not in pairs], [c for c in new.columns if c.name not in taken]

    for spelling in (str, str.casefold, _plain):
        groups: dict[str, tuple[list[str], list[str]]] = {}
        for side, columns in enumerate(unpaired()):
            for column in columns:
                groups.setdefault(spelling(column.name), ([], []))[side].append(column.name)
        pairs |= {before[0]: after[0] for before, after in groups.values() if len(before) == len(after) == 1}
    left, right = unpaired()
    if len(left) * len(right) <= _MOST_PAIRS:
        scored = [(_likeness(old, a, new, b), a.name, b.name) for a in left for b in right]
        for _, before, after in sorted((entry for entry in scored if entry[0]), key=lambda entry: -entry[0]):
            if before not in pairs and after not in pairs.values():
                pairs[before] = after
    return pairs
