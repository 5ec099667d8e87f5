"""Weighing the ways in which a table's first records can be divided into titles, header and data.

Each record earns points in each role, and the division with the most points wins. A point is roughly the evidence of
one row that is plainly data, or plainly not.
"""

import re
from dataclasses import dataclass
from itertools import accumulate, pairwise

from workbench.sources.files import header_words
from workbench.sources.files.body import Body
from workbench.sources.files.column_names import is_ruler
from workbench.sources.files.records import Record, is_datum, is_period
from workbench.sources.files.table_like import has_detail_key, has_several_cells, is_remark

CLOSE = 0.15  # a runner-up within this is worth a warning
_TALLEST_HEADER = 12
_ROWS_THAT_SETTLE = 6  # after so many plain rows of data, no header is looked for
_MOST_TEXT_ROWS = 12
_PLAIN = 0.3  # a likeness beyond this, either way, is evidence
_SURELY_NO_DATA = -0.85  # it takes words in five columns of numbers to reach this

_FOR_A_HEADER = 0.55  # if it names every column
_FOR_GROUPS = 0.2
_FOR_UNITS = -0.15
_FOR_FURTHER_NAMES = -0.3
_FOR_WRAPPED_NAMES = -0.7
_FOR_A_NEEDLESS_ROW = -0.85
_FOR_A_GAP = -0.1
_FOR_A_BROAD_TITLE = -0.7
_FOR_AN_INDENTED_TITLE = -0.2
_NEVER = -100.0
_LONGEST_GROUP_NAME = 40
_LONE_COMMENT = re.compile(r"# |```|sep=")


@dataclass(frozen=True)
class Division:
    """The records before `start` are above the header, and those from `end` on are data."""

    start: int
    end: int
    points: float


def divisions(rows: list[Record], body: Body) -> list[Division]:
    """Every way of dividing the records, with the best first."""
    total = len(rows)
    rows = rows[: _horizon(rows, body)]
    above = [0.0, *accumulate(_as_title(record, body) for record in rows)]
    data = [0.0, *accumulate(_as_data(record, body) for record in rows)]
    links = [_link(upper, lower, body) for upper, lower in pairwise(rows)]
    ways = []
    for start in range(len(rows)):
        ways.append(Division(start, start, above[start] + data[-1] - data[start]))
        for end in range(start + 1, min(start + _TALLEST_HEADER, len(rows)) + 1):
            if end == total > start + 1:  # a header of several rows needs a row of data to show it
                continue
            header = _as_header(rows[start:end], body) + sum(links[start : end - 1])
            ways.append(Division(start, end, above[start] + header + data[-1] - data[end]))
    return sorted(ways, key=lambda division: -round(division.points, 6))


def _horizon(rows: list[Record], body: Body) -> int:
    """How many records can matter."""
    like_data = 0
    without_evidence = 0
    for count, record in enumerate(rows, 1):
        if body.is_broad(record) and not _is_comment(record, body):
            likeness = body.likeness(record)
            like_data += likeness > 2 * _PLAIN
            without_evidence += likeness > -_PLAIN
        if like_data == _ROWS_THAT_SETTLE or without_evidence == _MOST_TEXT_ROWS:
            return count
    return len(rows)


def _is_comment(record: Record, body: Body) -> bool:
    if body.breadth == 1:
        return _LONE_COMMENT.match(record.first) is not None
    is_detail = record.first.endswith(":") and not all(record.cell(at).endswith(":") for at in record.filled[1:2])
    return is_detail or record.first.startswith("# ")


def _as_data(record: Record, body: Body) -> float:
    likeness = body.likeness(record)
    if body.is_broad(record):
        return min(likeness, 0) if _is_comment(record, body) else likeness
    if len(record.cells) != body.fields or is_remark(record):
        return min(likeness, 0) - 0.05
    return min(likeness, likeness * 2 * len(record.filled) / body.breadth) - 0.05


def _as_title(record: Record, body: Body) -> float:
    """Setting a record aside costs more, the more it looks like a part of a table."""
    likeness = body.likeness(record)
    if not body.is_broad(record):
        return _FOR_AN_INDENTED_TITLE if record.filled[0] and len(record.filled) > 1 else 0
    if body.numbers_the_columns(record):
        return 0
    points = _FOR_A_BROAD_TITLE - abs(likeness) / 2
    return points / 4 if _is_comment(record, body) else points


def _as_header(rows: list[Record], body: Body) -> float:
    if body.breadth > 1 and any(record.filled == [0] and not is_ruler(record) for record in rows):
        return _NEVER
    if is_ruler(rows[0]):
        return _NEVER
    if not any(map(body.is_broad, rows)) and any(is_remark(record) or _is_detail(record) for record in rows):
        return _NEVER
    named = {at for record in rows for at in record.filled} & body.used
    taken_from_data = sum(max(0, body.likeness(record)) for record in rows if not is_ruler(record))
    comments = sum(_is_comment(record, body) for record in rows)
    return _FOR_A_HEADER * (0.1 + 0.9 * len(named) / len(body.used)) - taken_from_data - 0.3 * comments


def _is_detail(record: Record) -> bool:
    return record.filled == [0, 1] and has_detail_key(record) and not header_words.is_common_name(record.cell(1))


def _link(upper: Record, lower: Record, body: Body) -> float:
    """The points for two neighbours being rows of one header."""
    if body.breadth > 1 and len(lower.cells) == 1 and is_ruler(lower) and body.is_broad(upper):
        return 1
    if body.breadth == 1 or len(lower.cells) <= upper.filled[-1]:
        return _NEVER
    has_gap = upper.line + "".join(upper.cells).count("\n") + 1 != lower.line
    gap = _FOR_A_GAP if has_gap else 0
    if is_ruler(lower) and len(lower.filled) == len(upper.filled):
        return 1 + gap
    if _is_comment(upper, body) and not body.is_broad(upper):
        return _NEVER
    if body.numbers_the_columns(lower):
        return gap
    if _names_groups(upper, lower, body) and (not has_gap or _may_stand_apart(upper, lower)):
        return _FOR_GROUPS + gap
    is_thin = not body.is_broad(upper)
    may_be_title = is_thin and not upper.filled[0] and (has_gap or not lower.filled[0])
    is_indented = is_thin and upper.filled[0] and len(upper.filled) > 1 and body.likeness(lower) < -_PLAIN
    may_be_units = body.typed and not body.has_text_of_its_own(lower) and body.likeness(lower) < 2 * _PLAIN
    if is_indented or (may_be_units and not may_be_title):
        return _FOR_UNITS + gap
    if body.likeness(lower) < _SURELY_NO_DATA and not may_be_title:
        return _FOR_FURTHER_NAMES + gap
    return gap + (_FOR_WRAPPED_NAMES if _lacks_names(upper, body) else _FOR_A_NEEDLESS_ROW)


def _may_stand_apart(upper: Record, lower: Record) -> bool:
    """Whether names of groups may have a gap under them. A title starts at the left, or is one or two cells."""
    return len(upper.filled) > (1 if upper.filled[0] else 2) and bool(upper.filled[0] or lower.filled[0])


def _lacks_names(record: Record, body: Body) -> bool:
    return len(set(record.gist)) < body.breadth


def _names_groups(upper: Record, lower: Record, body: Body) -> bool:
    """Whether the upper row has names that each reach over several of the lower one's."""
    cells = [upper.cell(at) for at in upper.filled]
    if len(upper.cells) != len(lower.cells) or _is_comment(upper, body) or upper.first.startswith("#"):
        return False
    if any(is_datum(cell) and not is_period(cell) for cell in cells) or body.likeness(lower) > _PLAIN:
        return False
    if len(cells) == 1:
        return upper.filled[0] > lower.filled[0] and len(cells[0]) < _LONGEST_GROUP_NAME
    if not has_several_cells(upper):
        return False
    leaves_a_name_alone = not lower.cell(upper.filled[0])
    if body.is_broad(upper) and body.likeness(lower) > -2 * _PLAIN and not leaves_a_name_alone:
        return False  # a header with blank names, over a first row of data
    starts = [at for at in upper.filled if not at or upper.cell(at) != upper.cell(at - 1)]
    reaches = [any(start < at < end for at in lower.filled) for start, end in pairwise([*starts, len(lower.cells)])]
    if not _lacks_names(lower, body):  # then the upper row is not needed, and may be a title
        is_pair = upper.filled == list(range(len(cells))) and len(starts) == len(cells)
        return 2 * sum(reaches) >= len(reaches) and not is_pair
    return any(reaches) and (upper.filled != [0, 1] or leaves_a_name_alone)
