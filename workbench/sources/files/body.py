"""What the rows of a table are like, and how much any one record is like them."""

import re
from collections import Counter
from itertools import pairwise

from workbench.sources.files import header_words
from workbench.sources.files.cell_evidence import LIKE_A_VALUE, name_points
from workbench.sources.files.records import Record, is_date, is_datum, is_period, is_word

_MOST_COLUMNS = 40  # only the first so many columns have a vote
_MOST_VALUES = 40
_PERIOD_SHARE = 0.5
_DOUBT = 0.7  # counts as this many votes for neither side, so that few votes give a weak result
_BELOW_DETECTION = re.compile(r"< ?[\d.,].*|<? ?(n\.?d\.?|bdl|lo[dq])|trace", re.IGNORECASE)


def usual_fields(rows: list[Record]) -> int:
    """The commonest number of fields. Fuller records count for more, so that short notes do not outvote a few rows."""
    votes = Counter[int]()
    for record in rows:
        votes[len(record.cells)] += 1 if len(record.filled) == 1 else 5
    return votes.most_common(1)[0][0] if votes else 0


def typed_columns(rows: list[Record], skip: int = 1) -> list[int]:
    """The columns that hold mostly numbers or dates. The first `skip` rows may be the header, and do not vote."""
    data = Counter[int]()
    words = Counter[int]()
    broadest = max((len(record.filled) for record in rows), default=0)
    fields = usual_fields(rows)
    sample = [row for row in rows[skip:] if (len(row.filled) > 1 or broadest == 1) and row.filled[-1] < fields]
    for record in sample[: max(8, min(100, 20_000 // (broadest or 1)))]:
        data.update(at for at in record.filled if is_datum(record.cells[at]))
        words.update(at for at in record.filled if is_word(record.cells[at]))
    return sorted(at for at, count in data.items() if count >= words[at])


def counts_up(cells: list[str]) -> bool:
    """Whether the cells count 0, 1, 2 or 1, 2, 3, perhaps in brackets."""
    numbers = [cell.strip("()[]") for cell in cells]
    if len(numbers) < 2 or not all(number.isdecimal() and len(number) < 6 for number in numbers):
        return False
    return int(numbers[0]) < 2 and all(int(later) == int(earlier) + 1 for earlier, later in pairwise(numbers))


class Body:
    """Judges records against the table's rows. `rows` are its filled records, with whatever stands above it."""

    def __init__(self, rows: list[Record]) -> None:
        self.fields = usual_fields(rows)
        self.breadth = max(len(record.filled) for record in rows if len(record.cells) == self.fields)
        first = next(at for at, record in enumerate(rows) if self.is_broad(record))
        self._first = rows[first]
        self.typed = set(typed_columns(rows[first:]))
        self._sample = [record for record in rows[first + 1 :] if self._has_the_fields(record)][: 2 * _MOST_VALUES]
        self.used = {at for record in (rows[first], *self._sample) for at in record.filled}
        self._likeness: dict[int, float] = {}

    def _has_the_fields(self, record: Record) -> bool:
        return len(record.cells) == self.fields or record.filled[-1] + 1 == self.fields

    def is_broad(self, record: Record) -> bool:
        return self._has_the_fields(record) and 2 * len(record.filled) > self.breadth

    def _others(self, record: Record) -> list[Record]:
        """The sampled records below this one, without any other printing of the same row."""
        below = [other for other in self._sample if other.line > record.line and other.gist != record.gist]
        return below[-_MOST_VALUES:]

    def likeness(self, record: Record) -> float:
        """Scores a record from -1 for a heading, through 0 for no evidence, to 1 for a row of data."""
        if record.line not in self._likeness:
            votes = self._votes(record)
            self._likeness[record.line] = sum(votes) / (sum(map(abs, votes)) + _DOUBT)
        return self._likeness[record.line]

    def _votes(self, record: Record) -> list[float]:
        """Each column of numbers or dates has a vote. The columns of text share two."""
        others = self._others(record)
        columns = {at: [cell for other in others if (cell := other.cell(at))] for at in record.filled[:_MOST_COLUMNS]}
        if self.numbers_the_columns(record):
            return [-1.0 for _ in columns]
        typed = {at: values for at, values in columns.items() if at in self.typed}
        names_periods = _names_periods(record, typed)
        votes = [_typed_vote(record.cell(at), values, names_periods) for at, values in typed.items()]
        if 0 in typed and is_word(record.first):  # a label where the rows have their keys
            votes[0] *= max(1, 0.75 * len(votes))
        texts = [_text_vote(record.cell(at), values) for at, values in columns.items() if at not in typed]
        return [*votes, 2 * sum(texts) / len(texts)] if texts else votes

    def numbers_the_columns(self, record: Record) -> bool:
        """Whether the record counts 1, 2, 3, 4 over columns that hold something else."""
        columns = [at for at in record.filled if is_datum(record.cell(at)) or counts_up(["0", record.cell(at)])]
        cells = [record.cell(at) for at in columns]
        if not counts_up(cells) or len(record.filled) > len(columns) + 2:
            return False
        others = self._others(record)
        below = [other.cell(at) for other in others for at in columns[1:] if other.cell(at)]
        if not below or not cells[0].isdecimal():
            return bool(below)
        if record is self._first:  # above the names, or in their place as pandas writes it
            has_names_below = len(cells) > 2 and not any(map(is_datum, self._sample[0].cells))
            return has_names_below or not any(cell.isdecimal() for cell in below)
        if len(cells) < 3 or others[0].cell(columns[0]) == cells[1]:  # the latter is a column of row numbers
            return False
        small = sum(cell.isdecimal() and int(cell[:9]) < 10 * len(cells) for cell in below)
        stands_over_text = any(at not in self.typed and self._holds_text(at) for at in columns)
        return stands_over_text or (len(cells) > 4 and 5 * small < len(below))

    def _holds_text(self, column: int) -> bool:
        return 2 * sum(is_word(record.cell(column)) for record in self._sample) > len(self._sample)

    def has_text_of_its_own(self, record: Record) -> bool:
        """Whether the record fills a column in which other rows have text, as a row of units would not."""
        cells = {at: record.cell(at) for at in record.filled[:_MOST_COLUMNS] if at not in self.typed}
        others = self._others(record)
        return any(
            not header_words.is_unit(cell) and any(is_word(other.cell(at)) for other in others)
            for at, cell in cells.items()
        )


def _names_periods(record: Record, typed: dict[int, list[str]]) -> bool:
    """Years or dates can name columns, provided that the columns hold something else."""
    data = {at: values for at, values in typed.items() if is_datum(record.cell(at))}
    below = [value for values in data.values() for value in values[-10:]]
    are_periods = all(is_period(record.cell(at)) for at in data)
    return are_periods and sum(map(is_period, below)) < _PERIOD_SHARE * len(below)


def _typed_vote(cell: str, values: list[str], names_periods: bool) -> float:
    if is_datum(cell):
        is_other_kind = values and all(is_date(value) != is_date(cell) for value in values[-5:])
        return -0.7 if names_periods or is_other_kind else 1
    if not is_word(cell):
        return 0.5  # a placeholder
    if _BELOW_DETECTION.fullmatch(cell) or cell in values:
        return 0.3
    if header_words.stands_in_for_a_number(cell) and not header_words.has_common_word(cell):
        return -0.3
    return -1 if header_words.has_common_word(cell) or header_words.is_unit(cell) else -0.8


def _text_vote(cell: str, values: list[str]) -> float:
    points = name_points(cell, values, typed=False)
    if points == LIKE_A_VALUE:
        return 0.2 if header_words.is_common_name(cell) or is_datum(cell) else 1
    return -min(1, points / 2)
