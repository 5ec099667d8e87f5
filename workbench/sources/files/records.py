"""Rows of text cells, as a delimited file or a sheet gives them, before anything is known about the table in them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import Any, Protocol

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.compute as pc

from workbench.model.receipt import MOST_LINE_TEXT
from workbench.sources.arrow import to_numpy

Numbers = npt.NDArray[Any]

DRAWN_SEPARATOR = " | "  # only for showing a record whose file has no separator
_CELL_BYTES = 16  # to turn a size in bytes into a number of rows
_NUMBER = r"[-+−($€£¥ ]*\.?\d[\d.,'’\s]*(?:e[-+]?\d+)?\s*(?:[%€$£)]|kr|eur|usd)?-?"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = rf"(?:\d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}}|\d\d?[- ]{_MONTH}[- ]\d{{2,4}}|{_MONTH} \d\d?,? \d{{4}})(?:[ t]\d.*)?"
_DATUM = re.compile(rf"{_NUMBER}|{_DATE}|\d{{4}}[-/]\d\d|\d\d?:\d\d(?::[\d.]+)?(?: ?[ap]m)?|true|false", re.IGNORECASE)
_IS_DATE = re.compile(_DATE, re.IGNORECASE)
_YEAR_OR_MONTH = re.compile(r"(19|20)\d\d([-/]\d\d)?")
_FOOTNOTE_MARK = re.compile(r" *\d\d?\) *")
_PLACEHOLDER = re.compile(
    r"[-–—.?*:]*|\\n|#.+[!?]|#?n/a|na|n\.a\.?|nan|-?inf|null|none|nil|missing|unknown|tb[acd]", re.I
)


def is_datum(cell: str) -> bool:
    """A number, date, time or boolean: something that headers seldom are."""
    return len(cell) < 60 and _DATUM.fullmatch(cell.strip()) is not None and not _FOOTNOTE_MARK.fullmatch(cell)


def is_date(cell: str) -> bool:
    return len(cell) < 60 and _IS_DATE.fullmatch(cell.strip()) is not None


def is_period(cell: str) -> bool:
    """A year, a month or a date, which can name a column as well as fill one."""
    return _YEAR_OR_MONTH.fullmatch(cell) is not None or is_date(cell)


def is_word(cell: str) -> bool:
    """Text that is no stand-in for a missing number."""
    return not is_datum(cell) and _PLACEHOLDER.fullmatch(cell.strip()) is None


@dataclass
class Record:
    line: int
    cells: Sequence[str]
    stray_quote: bool = False

    @cached_property
    def filled(self) -> list[int]:
        return [position for position, cell in enumerate(self.cells) if cell.strip()]

    @property
    def first(self) -> str:
        return self.cells[self.filled[0]].strip() if self.filled else ""

    @cached_property
    def gist(self) -> tuple[str, ...]:
        """The filled cells in lower case, which are equal for two printings of one header."""
        return tuple(self.cells[position].strip("\ufeff \t").casefold() for position in self.filled)

    def cell(self, position: int) -> str:
        return self.cells[position].strip() if position < len(self.cells) else ""

    def text(self, separator: str) -> str:
        cells = [cell[:MOST_LINE_TEXT] for cell in self.cells[: max(self.filled, default=-1) + 1]]
        if separator != DRAWN_SEPARATOR:
            return separator.join(cells)[:MOST_LINE_TEXT]
        # An empty cell gets one space, since two would be marked as if the file had them.
        return "|".join(f" {cell} " if cell else " " for cell in cells)[1:-1][:MOST_LINE_TEXT]


def between_gaps(records: list[Record]) -> list[list[Record]]:
    """The runs of filled records that the empty ones divide."""
    return [list(run) for is_filled, run in groupby(records, lambda record: bool(record.filled)) if is_filled]


@dataclass
class Block:
    """Records as columns, in which an empty cell is null. `odd` has those of another width or with a stray quote."""

    columns: list[pa.ChunkedArray]
    lines: Numbers
    blank: Numbers  # nothing at all on the line
    next_line: int
    final: bool
    odd: dict[int, Record] = field(default_factory=dict)

    @classmethod
    def of(cls, records: list[Record], width: int, next_line: int, final: bool) -> "Block":
        odd = {at: row for at, row in enumerate(records) if row.stray_quote or len(row.cells) not in (0, width)}
        rows = [row.cells if len(row.cells) == width else [*row.cells, *[""] * width][:width] for row in records]
        cells = zip(*rows, strict=True) if rows else [()] * width
        texts = (pa.chunked_array([column], pa.string()) for column in cells)
        columns = [pc.if_else(pc.equal(text, ""), None, text) for text in texts]
        lines = np.array([row.line for row in records], np.int64)
        blank = np.array([not row.cells for row in records], bool)
        return cls(columns, lines, blank, next_line, final, odd)

    def __len__(self) -> int:
        return len(self.lines)

    def line_at(self, index: int) -> int:
        return int(self.lines[index]) if index < len(self) else self.next_line

    def record(self, index: int) -> Record:
        if index in self.odd:
            return self.odd[index]
        return Record(self.line_at(index), [column[index].as_py() or "" for column in self.columns])

    def records(self, indexes: Numbers) -> list[Record]:
        """Many records at once, none of which is odd."""
        rows = zip(*(column.take(indexes).fill_null("").to_pylist() for column in self.columns), strict=True)
        return [Record(line, cells) for line, cells in zip(self.lines[indexes].tolist(), rows, strict=True)]

    @cached_property
    def filled(self) -> Numbers:
        """The number of cells with content in each record."""
        counts = np.full(len(self), len(self.columns))
        for column in self.columns:
            if column.null_count:
                counts -= to_numpy(column.is_null())
        if len(self.columns) > 1:  # in a single column, spaces are a value
            counts[self._only_spaces()] = 0
        for index, record in self.odd.items():
            counts[index] = len(record.filled)
        return counts

    def _only_spaces(self) -> Numbers:
        """The positions of the records that hold nothing but spaces. The first column rules out nearly all."""
        positions = np.flatnonzero(_is_blank(self.columns[0]))
        for column in self.columns[1:]:
            if not len(positions):
                break
            positions = positions[_is_blank(column.take(positions))]
        return positions


def _is_blank(cells: pa.ChunkedArray) -> Numbers:
    return to_numpy(pc.utf8_is_space(cells).fill_null(True))


class Rows(Protocol):
    """A cursor over records. Looking does not move it."""

    separator: str
    has_quotes: bool  # which can hold several lines together
    spaced: bool  # a space follows each separator

    def head(self, count: int) -> list[Record]: ...

    def peek(self, size: int, width: int) -> Block:
        """About `size` bytes of whole records, which may be none."""

    def advance(self, line: int) -> None:
        """Moves on to a line that the last look reached."""


class GridRows:
    """The `Rows` of a sheet or an HTML table, which is whole in memory. A row's number from 1 stands for its line."""

    separator = DRAWN_SEPARATOR
    has_quotes = False
    spaced = False

    def __init__(self, rows: list[list[str]]) -> None:
        self._rows = rows
        self._line = 1

    def head(self, count: int) -> list[Record]:
        rows = self._rows[self._line - 1 : self._line - 1 + count]
        return [Record(line, row) for line, row in enumerate(rows, self._line)]

    def peek(self, size: int, width: int) -> Block:
        records = self.head(max(1, size // (_CELL_BYTES * width)))
        next_line = self._line + len(records)
        return Block.of(records, width, next_line, next_line > len(self._rows))

    def advance(self, line: int) -> None:
        self._line = line


@dataclass(frozen=True)
class Batch:
    """Data rows, with the lines that they start on."""

    columns: dict[str, pa.ChunkedArray]
    lines: Numbers


@dataclass(frozen=True)
class Unreadable:
    """A rejected record, whole."""

    line: int
    cells: Sequence[str]
    reason: str


def constant(text: str | None, rows: int) -> pa.ChunkedArray:
    return pa.chunked_array([pa.repeat(pa.scalar(text, pa.string()), rows)])
