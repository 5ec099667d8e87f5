"""The columns' names, from a header of one or more rows."""

import re

from workbench.sources.files.body import counts_up
from workbench.sources.files.records import Record

_MOST_ROWS_IN_A_NAME = 4
_RULER = re.compile(r"[-=+_ ]{2,}|\{.*\}")  # under a header, but no part of any name


def is_ruler(record: Record) -> bool:
    return all(_RULER.fullmatch(record.cell(at)) for at in record.filled)


def column_names(header: list[Record], width: int, numeric: list[int]) -> list[str]:
    """A tall header describes its columns at length, so only as many rows are used as tell them apart."""
    rows = [record for record in header if not counts_up([record.cell(at) for at in record.filled])] or header
    names = _joined(rows, width)
    if len(rows) > _MOST_ROWS_IN_A_NAME:
        shorter = (_joined(rows[:count], width) for count in range(1, len(rows)))
        names = next((candidate for candidate in shorter if _distinct(candidate[1:]) == _distinct(names[1:])), names)
    if names and 0 not in numeric:  # over numbers, the sign may mean "number of"
        names[0] = names[0].removeprefix("# ")
    return names


def _distinct(names: list[str]) -> int:
    return len(set(filter(None, names)))


def _joined(header: list[Record], width: int) -> list[str]:
    """Each column's names from top to bottom. A group name reaches right, to the next or to its parent's end."""
    parts: list[list[str]] = [[] for _ in range(width)]
    boundaries: set[int] = set()
    for level, record in enumerate(header):
        group = ""
        for at in range(width):
            name = "" if level and _RULER.fullmatch(record.cell(at)) else re.sub(r"\s*[\r\n]\s*", " ", record.cell(at))
            if name or at in boundaries:
                group = name
            is_named = name or any(lower.cell(at) for lower in header[level + 1 :])
            if is_named and group not in ("", *parts[at][-1:]):
                parts[at].append(group)
        boundaries.update(record.filled)
    return [" / ".join(names) for names in parts]
