"""Whether anything shows that the header is not a row of data.

Names are never hidden, so a row of data that is taken for the header would be given away. Each cell of the header gets
points for differing from the values under it, and loses some for being like them.
"""

from itertools import pairwise

from workbench.sources.files import header_words
from workbench.sources.files.cell_evidence import LIKE_A_VALUE, name_points
from workbench.sources.files.layout import Layout
from workbench.sources.files.records import Record, is_period, is_word

_MOST_COLUMNS = 60  # only the first so many are looked at
_MOST_VALUES = 200
_ENOUGH_POINTS = 2


def header_is_guessed(layout: Layout) -> bool:
    """The header is a guess unless one row shows that it holds names, and no header row under that looks like data."""
    for position, record in enumerate(layout.header):
        if _holds_names(record, layout):
            return not all(_adds_to_names(lower, upper, layout) for upper, lower in pairwise(layout.header[position:]))
    return bool(layout.header)


def _values(layout: Layout, at: int) -> list[str]:
    """The values under the header, leaving out any place where the header is printed again."""
    printings = [record.gist for record in layout.header]
    rows = [record for record in layout.sample[:_MOST_VALUES] if record.gist not in printings]
    return [record.cell(at) for record in rows if record.cell(at)]


def _holds_names(record: Record, layout: Layout) -> bool:
    columns = record.filled[:_MOST_COLUMNS]
    points = sum(name_points(record.cell(at), _values(layout, at), at in layout.typed) for at in columns)
    # The same word over several columns of numbers may be one way of saying "missing", so it counts once.
    points += len({record.cell(at) for at in columns if at in layout.typed and _could_name_numbers(record.cell(at))})
    points += _points_for_a_series([record.cell(at) for at in columns if not is_word(record.cell(at))])
    if len(columns) == 1 and header_words.is_common_name(record.first) and len(record.first) > 1:
        points += 1
    if record.filled[0] == 1 and len(_values(layout, 0)) == len(layout.sample[:_MOST_VALUES]):
        points += 1  # the empty corner over the labels of the rows
    return points >= max(_ENOUGH_POINTS, len(columns) / 3)


def _adds_to_names(record: Record, upper: Record, layout: Layout) -> bool:
    """Whether a lower row of the header holds units or further names."""
    columns = [at for at in record.filled[:_MOST_COLUMNS] if not header_words.is_unit(record.cell(at))]
    points = {at: name_points(record.cell(at), _values(layout, at), at in layout.typed) for at in columns}
    if any(points[at] <= 0 and upper.cell(at) and _values(layout, at) for at in columns if at not in layout.typed):
        return False  # where the other rows have their labels, it has what may be one
    if any(header_words.stands_in_for_a_number(record.cell(at)) and points[at] <= 0 for at in columns):
        return False
    names_are_lacking = len(set(upper.gist)) < layout.fewest_fields - (upper.filled[0] > 0)
    return sum(points.values()) >= (0 if names_are_lacking else len(columns) / 2)


def _could_name_numbers(cell: str) -> bool:
    return is_word(cell) and not header_words.stands_in_for_a_number(cell)


def _points_for_a_series(cells: list[str]) -> int:
    """Years, dates or 0, 1, 2 in their order can name columns. One year alone may be any number."""
    periods = [cell for cell in cells if is_period(cell)]
    years = [int(cell) for cell in periods if cell.isdecimal()]
    in_order = years in (sorted(years), sorted(years, reverse=True))
    if in_order and len(set(periods)) == len(periods) > 1:
        return len(periods) - 1
    if len(cells) > 1 and cells in ([str(first + n) for n in range(len(cells))] for first in (0, 1)):
        return len(cells) - 1 - LIKE_A_VALUE * len(cells)  # this takes back the points that they lost as numbers
    return 0
