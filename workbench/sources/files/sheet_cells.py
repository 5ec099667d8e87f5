"""The cells of a sheet as text in one fixed spelling."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from functools import lru_cache

from python_calamine import CalamineSheet, CellError

from workbench.model.values import spell
from workbench.sources.files.sheet_facts import Extent, SheetFacts
from workbench.sources.spelling.numbers import has_three_decimals

_HOUR = timedelta(hours=1)
# An ods file spells times and durations alike, and the library hands on those that it cannot read.
_ODS_DURATION = re.compile(r"(-?)PT(\d{1,9})H(\d\d?)M(\d\d?(?:\.\d+)?)S")


@dataclass
class Sheet:
    """Positions in a row leave out the empty columns on the left, which are only a margin."""

    facts: SheetFacts
    first_column: int = 1
    rows: list[list[str]] = field(default_factory=list)  # an empty row has no cells
    stored_numbers: set[str] = field(default_factory=set)  # the numbers that have three decimals
    durations: set[int] = field(default_factory=set)  # positions of the columns that are given in hours
    odd_times: set[int] = field(default_factory=set)  # positions of columns with times among dates, or only 00:00:00


def read_cells(source: CalamineSheet, facts: SheetFacts, is_ods: bool) -> Sheet:
    if source.start is None:
        return Sheet(facts)
    speller = _Speller(Sheet(facts, first_column=source.start[1] + 1), is_ods)
    for cells in source.iter_rows(preserve_errors=True):
        speller.add(cells)
    return speller.finish()


def extent_of(sheet: Sheet) -> Extent:
    filled = [row for row in sheet.rows if row]
    positions = (at for at, cells in enumerate(zip(*filled, strict=True)) if any(cells))
    return Extent({sheet.first_column + at for at in positions}, len(filled), len(sheet.rows))


class _Speller:
    def __init__(self, sheet: Sheet, is_ods: bool) -> None:
        self._sheet = sheet
        self._is_ods = is_ods
        self._times: dict[int, list[tuple[int, time]]] = defaultdict(list)  # by position, each with its row's index
        self._dated: set[int] = set()
        self._number = lru_cache(2**16)(self._spelled)

    def add(self, cells: Sequence[object]) -> None:
        if cells.count("") == len(cells):
            self._sheet.rows.append([])
            return
        if self._is_ods:
            cells = [_ods_cell(cell) for cell in cells]
        row = []
        for position, cell in enumerate(cells):
            if type(cell) is str:
                row.append(cell)
            elif type(cell) is float:
                row.append(self._number(cell))
            else:
                row.append(self._text(cell, position))
        self._sheet.rows.append(row)

    def _text(self, cell: object, position: int) -> str:
        if isinstance(cell, CellError):
            return cell.value
        if isinstance(cell, timedelta):
            self._sheet.durations.add(position)
            return self._number(cell / _HOUR)
        if isinstance(cell, time):
            self._times[position].append((len(self._sheet.rows), cell))
        elif isinstance(cell, date):
            self._dated.add(position)
        return str(cell)

    def _spelled(self, number: float) -> str:
        text = spell(number)
        if has_three_decimals(text):
            self._sheet.stored_numbers.add(text)
        return text

    def finish(self) -> Sheet:
        sheet = self._sheet
        sheet.durations.update(column - sheet.first_column for _, column in sheet.facts.negative_times)
        for position, times in self._times.items():
            at_midnight = sum(clock == time() for _, clock in times)
            if position in sheet.durations:  # then 8:30 is a length of time too
                for index, clock in times:
                    length = datetime.combine(date.min, clock) - datetime.min
                    sheet.rows[index][position] = self._number(length / _HOUR)
            elif position in self._dated or at_midnight == len(times):
                sheet.odd_times.add(position)
        for place, days in sheet.facts.negative_times.items():
            milliseconds = round(days * 86_400_000)  # as the library rounds the others
            self._put(place, self._number(milliseconds / 3_600_000))
        for place, text in sheet.facts.shown.items():
            self._put(place, text)
        return sheet

    def _put(self, place: tuple[int, int], text: str) -> None:
        line, column = place
        row = self._sheet.rows[line - 1] if 0 < line <= len(self._sheet.rows) else []
        position = column - self._sheet.first_column
        if 0 <= position < len(row):
            row[position] = text


def _ods_cell(cell: object) -> object:
    duration = _ODS_DURATION.fullmatch(cell) if isinstance(cell, str) else None
    if not duration:
        return cell
    length = timedelta(hours=int(duration[2]), minutes=int(duration[3]), seconds=float(duration[4]))
    return -length if duration[1] else length
