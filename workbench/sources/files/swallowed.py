"""Rows that two stray quotes have made into one cell.

Such a cell is valid CSV, so only its contents give it away. Its lines are split as they would be without the quotes,
and each gets points for looking like a row of this table, or loses some for looking like prose.
"""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from enum import Enum
from statistics import median

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.model.receipt import MOST_LINES, Line, Role
from workbench.sources.arrow import to_numpy
from workbench.sources.files.layout import Layout
from workbench.sources.files.records import Block, Numbers, Record, is_datum, is_word

_LINE_BREAK = re.compile(r"\r\n|\r|\n")
_AMOUNT_IN_PROSE = re.compile(r"\d,[\d.]+ [a-z]")
# The points of a line.
_TYPED_ROW = 2
_ROW = 1
_NOTHING = 0
_FRAGMENT = -1
_PROSE = -2
_SURE_POINTS = 3
_WORDS_IN_PROSE = 4
_LINES_IN_A_PARAGRAPH = 3
_ENOUGH_TO_BE_USUAL = 1_000  # cells of several lines in one column


class _Look(Enum):
    TEXT = "text"
    PERHAPS_ROWS = "perhaps rows"  # text after all, if line breaks are usual in its column
    ROWS = "rows"


@dataclass(frozen=True)
class _InnerLine:
    """The `fields` of a line that lie between the quotes. Only the first and the last line have others."""

    fields_before: int
    fields: list[str]
    fields_after: int

    @property
    def width(self) -> int:
        return self.fields_before + len(self.fields) + self.fields_after


@dataclass
class _Suspects:
    cells: int = 0
    rows: int = 0
    lines: list[Line] = field(default_factory=list)


class SwallowedRows:
    """Looks at the records of one table as they are read, and can say at any time which rows quotes have swallowed."""

    def __init__(self, layout: Layout, separator: str, spaced: bool) -> None:
        self._layout = layout
        self._separator = separator
        self._spaced = spaced  # a space after the separator is then no sign of prose
        self._sure = _Suspects()
        self._unsure = defaultdict[int, _Suspects](_Suspects)  # by column
        self._texts = Counter[int]()  # cells that really have several lines, by column
        self._values = [record.first for record in layout.sample if not _LINE_BREAK.search(record.first)]
        self._outlines = {_outline(value) for value in self._values}

    def _believed(self) -> list[_Suspects]:
        return [self._sure, *(suspects for at, suspects in self._unsure.items() if suspects.cells > self._texts[at])]

    def count(self) -> int:
        return sum(suspects.rows for suspects in self._believed())

    def lines(self) -> list[Line]:
        lines = [line for suspects in self._believed() for line in suspects.lines]
        return sorted(lines, key=lambda line: line.number)[:MOST_LINES]

    def look_at_block(self, block: Block, end: int) -> None:
        """Looks at the block's first `end` records."""
        if block.line_at(end) - block.line_at(0) == end:  # every record is one line
            return
        tall = np.flatnonzero(np.diff(block.lines, append=block.next_line)[:end] > 1)
        is_odd = np.isin(tall, list(block.odd))
        regular = tall[~is_odd]
        is_header = block.lines[regular] == self._layout.first_line
        for index in tall[is_odd].tolist():
            self.look_at(block.record(index))
        for at, column in enumerate(block.columns):
            if not _may_hold_line_breaks(column):
                continue
            cells = column.take(regular)
            broken = _holds(cells, "\n")
            if not broken.all():
                broken = broken | _holds(cells, "\r")
            worth_a_look = broken & (self._has_separators_enough(cells, at) | is_header)
            self._texts[at] += int((broken & ~worth_a_look).sum())
            for record in block.records(regular[worth_a_look]):
                self._look_at_cell(record, at)

    def _has_separators_enough(self, cells: pa.ChunkedArray, at: int) -> Numbers:
        """A quick test, so that a large file of addresses or comments is not looked at cell by cell."""
        breaks_are_usual = self._texts[at] >= _ENOUGH_TO_BE_USUAL
        if self._layout.width == 1:
            return np.full(len(cells), not breaks_are_usual or bool(self._layout.typed))
        in_a_row = self._layout.fewest_fields - 1
        needed = max(1, in_a_row if breaks_are_usual else in_a_row // 4)
        separators = _occurrences(cells, self._separator)
        if not self._spaced and separators.max(initial=0) >= needed:
            separators = separators - _occurrences(cells, self._separator + " ")
        return separators >= needed

    def look_at(self, record: Record) -> None:
        for at, cell in enumerate(record.cells):
            if _LINE_BREAK.search(cell):
                self._look_at_cell(record, at)

    def _look_at_cell(self, record: Record, at: int) -> None:
        pieces = _LINE_BREAK.split(record.cells[at])
        filled = [piece.strip() for piece in pieces if piece.strip()]
        if len(filled) < 2:
            look = _Look.TEXT
        elif self._layout.width == 1:
            look = self._look_of_values(filled, record)
        else:
            look = self._look_of_rows(pieces, record, at)
        if look is _Look.TEXT:
            self._texts[at] += 1
            return
        suspects = self._sure if look is _Look.ROWS else self._unsure[at]
        suspects.cells += 1
        suspects.rows += len(filled) - 1
        if len(suspects.lines) < MOST_LINES:
            reason = f"Quotes make one record of {len(filled):,} lines that look like rows of their own"
            suspects.lines.append(Line(record.line, Role.SWALLOWED, reason, record.text(self._separator)))

    def _look_of_rows(self, pieces: list[str], record: Record, at: int) -> _Look:
        lines = []
        for number, piece in enumerate(pieces):
            before = at if number == 0 else 0
            after = len(record.cells) - at - 1 if number == len(pieces) - 1 else 0
            if piece.strip():
                lines.append(_InnerLine(before, piece.split(self._separator), after))
        widths = range(self._layout.fewest_fields, self._layout.width + 1)
        may_be_header = record.line <= self._layout.first_line
        if may_be_header and len({line.width for line in lines}) == 1:
            # Quotes in the header have given the table a false width, so the lines need only agree with each other.
            widths = range(lines[0].width, lines[0].width + 1)
        points = [self._points(lines[0], widths, [] if may_be_header else self._layout.typed)]
        points += [self._points(line, widths, self._layout.typed) for line in lines[1:]]
        if sum(points) <= 0:
            return _Look.TEXT
        return _Look.ROWS if _TYPED_ROW in points or sum(points) >= _SURE_POINTS else _Look.PERHAPS_ROWS

    def _points(self, line: _InnerLine, widths: range, typed_columns: list[int]) -> int:
        fields = line.fields
        fits = line.width in widths
        typed = [cell for at, cell in enumerate(fields, line.fields_before) if at in typed_columns]
        agreement = sum(map(is_datum, typed)) - sum(map(is_word, typed))
        if len(fields) == 1:  # the first or last line of any cell can complete a row in this way
            return _NOTHING if fits else _FRAGMENT
        if agreement < 0 or self._is_prose(fields):
            return _PROSE
        only_at_an_end = sum(bool(cell.strip()) for cell in fields) < 2  # as in "Dear Ann,"
        if fits and not only_at_an_end:
            return _TYPED_ROW if agreement > 0 else _ROW
        return _ROW if agreement > 0 and (fits or not only_at_an_end) else _NOTHING

    def _is_prose(self, fields: list[str]) -> bool:
        later = [cell for cell in fields[1:] if cell]
        if later and not self._spaced and all(cell.startswith(" ") for cell in later):
            return True
        return len(fields) == 2 and _AMOUNT_IN_PROSE.search(self._separator.join(fields)) is not None

    def _look_of_values(self, lines: list[str], record: Record) -> _Look:
        """In a file of one column there are no fields to count, so the lines must resemble the other values."""
        if record.line <= self._layout.first_line:
            lines = lines[1:]  # the first may be the column's name
        if self._layout.typed:
            return _Look.ROWS if 2 * sum(map(is_datum, lines)) > len(lines) else _Look.TEXT
        outlines = [_outline(line) for line in lines]
        if not self._values:
            alike = len(lines) > 1 and len(set(outlines)) == 1
            return _Look.PERHAPS_ROWS if alike and len(self._layout.sample) <= 1 else _Look.TEXT
        is_prose = median(len(line.split()) for line in lines) >= _WORDS_IN_PROSE
        if is_prose and len(lines) <= _LINES_IN_A_PARAGRAPH:
            return _Look.TEXT
        familiar = sum(outline in self._outlines for outline in outlines)
        return _Look.PERHAPS_ROWS if 3 * familiar > 2 * len(lines) else _Look.TEXT


def _outline(text: str) -> tuple[bool, ...]:
    """What the values of one column tend to share, and the lines of an address or a letter do not."""
    words = len(text.split())
    return text[0].isdigit(), text[0].islower(), text[-1] in ",;:", "@" in text, words >= _WORDS_IN_PROSE


def _may_hold_line_breaks(column: pa.ChunkedArray) -> bool:
    """Searches all the column's bytes at once, which is much quicker than searching each cell."""
    texts = (bytes(chunk.buffers()[2] or b"") for chunk in column.chunks)
    return any(b"\n" in text or b"\r" in text for text in texts)


def _holds(cells: pa.ChunkedArray, text: str) -> Numbers:
    return to_numpy(pc.match_substring(cells, text).fill_null(False))


def _occurrences(cells: pa.ChunkedArray, text: str) -> Numbers:
    return to_numpy(pc.count_substring(cells, text).fill_null(0))
