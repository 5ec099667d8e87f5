"""One table's defects for whoever sent the data: an entry for each, and the whole rows that have one."""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

from workbench.checks import inspection
from workbench.checks.defects import REJECTED, Defect
from workbench.checks.findings.total_row import wrong_totals
from workbench.conditions import AllOf, Breaks, Flagged, Surplus, Unique, any_of
from workbench.conditions.base import Names, row_test
from workbench.model.conditions import Condition
from workbench.model.names import counted
from workbench.model.plan import Hiding
from workbench.model.receipt import Role
from workbench.model.report import TableReport
from workbench.model.scope import Scope
from workbench.model.selection import FILE_COLUMN, LINE_COLUMN
from workbench.model.views import HIDDEN, Cell, Datum, display, plain
from workbench.structure.ddl.sizing import best_key
from workbench.tables.listing import as_written
from workbench.tables.open_table import OpenTable, RowIds
from workbench.workspace.hiding import without_partitions
from workbench.workspace.slips import hidden_slips

_UNREADABLE = "The line could not be read."
_ROW = "Row"
_WHOLE_ROW = "(the whole row)"


@dataclass(frozen=True)
class Entry:
    place: tuple[Cell, ...]
    column: str
    value: Cell
    suggested: Cell  # an empty `Datum` if the cell should be empty
    check: str
    reason: str
    row: int | None = None  # tells its row from the others, and is never shown


@dataclass(frozen=True)
class WholeRow:
    row: int
    place: tuple[Cell, ...]
    cells: list[Cell]


@dataclass(frozen=True)
class _Batch:
    """Some rows, by column. `data` is as the source has it, and `cells` as it may be shown."""

    positions: RowIds
    data: dict[str, list[Datum]]
    cells: dict[str, list[Cell]]
    rows: list[int]
    places: list[tuple[Cell, ...]]


class Listing:
    """Lists one table's defects from its open rows. Every cell that it gives has been through the hiding."""

    def __init__(self, table: TableReport, rows: OpenTable, hiding: Hiding, is_file: bool = False) -> None:
        self.table = table
        self.rows = rows
        self._hiding = hiding
        receipt = table.receipt
        lines = []
        if receipt and receipt.has_lines:
            lines = [LINE_COLUMN] if receipt.files == 1 else [FILE_COLUMN, LINE_COLUMN]
        self.has_lines = bool(lines)
        names = [column.name for column in table.columns]
        shown = replace(table, results=tuple(each for each in table.results if not hiding.covers(*each.columns)))
        self.key = [] if lines else list(best_key(shown))
        # A file's rows keep their order. In a database without a key, only the whole row can say which it is.
        self.counts_rows = not (lines or self.key) and is_file and rows.in_memory and rows.origin.scope == Scope()
        visible = [name for name in names if not hiding.covers(name)] or names[:1]
        self.places = lines or self.key or ([_ROW] if self.counts_rows else visible)
        self._identity = [] if rows.in_memory else lines or list(best_key(table)) or names

    def count(self, defect: Defect) -> int:
        return self.rows.count(defect.link.condition) if defect.link else len(list(self.entries(defect)))

    def entries(self, defect: Defect, limit: int | None = None) -> Iterator[Entry]:
        if defect.is_of_total_row:
            yield from self._wrong_totals(defect)
        if defect.link is None:
            return
        column = ", ".join(defect.columns) or _WHOLE_ROW
        repeat = _repeat_in(defect.link.condition) if self.has_lines or self.counts_rows or self.key else None
        originals = self._originals(repeat) if repeat else {}
        names = (*defect.columns, *repeat.columns) if repeat else defect.columns
        for batch in self._batches(defect.link.condition, names, limit):
            suggested = self._suggested(defect, batch)
            for at, (row, place) in enumerate(zip(batch.rows, batch.places, strict=True)):
                value = joined([batch.cells[name][at] for name in defect.columns])
                original = originals.get(_likeness(repeat, batch, at)) if repeat else None
                reason = f"{defect.reason} It repeats {self._in_words(original)}." if original else defect.reason
                yield Entry(place, column, value, suggested[at], defect.check, reason, row)

    def _wrong_totals(self, defect: Defect) -> Iterator[Entry]:
        (name,) = defect.columns
        is_hidden = self._hiding.covers(name) or name in self._slipped
        for total in wrong_totals(self.rows, name):
            found: Cell = HIDDEN if is_hidden else Datum(total.found)
            added: Cell = "" if is_hidden else Datum(total.added)
            yield Entry(self._place_of(total.file, total.line), name, found, added, defect.check, defect.reason)

    def _place_of(self, file: str, line: int) -> tuple[Cell, ...]:
        return (self._file(file), line)[-len(self.places) :]

    def _originals(self, repeat: Surplus) -> dict[int, tuple[Cell, ...]]:
        """Finds where the first row of each group of like rows is."""
        first_places: dict[int, tuple[Cell, ...]] = {}
        for batch in self._batches(Unique(repeat.columns, repeat.ignore_case, negated=True), repeat.columns, None):
            for at, place in enumerate(batch.places):
                first_places.setdefault(_likeness(repeat, batch, at), place)
        return first_places

    def _in_words(self, place: tuple[Cell, ...]) -> str:
        if self.has_lines:
            return " of ".join([f"line {plain(place[-1])}", *map(display, place[:-1])])
        if self.counts_rows:
            return f"row {plain(place[0])}"
        return f"the row with {', '.join(self.key)} {', '.join(map(display, place))}"

    def whole_rows(self, defects: Sequence[Defect], names: Sequence[str]) -> Iterator[WholeRow]:
        """Gives the rows that have any of the defects."""
        condition = any_of(*(row_test(defect.link.condition) for defect in defects if defect.link))
        for batch in self._batches(condition, names, None):
            for at, (row, place) in enumerate(zip(batch.rows, batch.places, strict=True)):
                yield WholeRow(row, place, [batch.cells[name][at] for name in names])

    def _batches(self, condition: Condition, names: Sequence[str], limit: int | None) -> Iterator[_Batch]:
        wanted = list(dict.fromkeys([*(() if self.counts_rows else self.places), *self._identity, *names]))
        for positions, columns in as_written(self.rows, condition, wanted, limit):
            data = dict(zip(wanted, columns, strict=True))
            rows: list[int] = positions.tolist()
            cells = {name: self._shown(name, column, rows) for name, column in data.items()}
            places: list[tuple[Cell, ...]]
            if self.counts_rows:
                places = [(row + 1,) for row in rows]
            else:
                places = list(zip(*(cells[name] for name in self.places), strict=True))
            if self._identity:  # rows that stay in a database have no position
                rows = [hash(key) for key in zip(*(data[name] for name in self._identity), strict=True)]
            yield _Batch(positions, data, cells, rows, places)

    def _shown(self, name: str, cells: list[Datum], positions: list[int]) -> list[Cell]:
        if name == LINE_COLUMN:
            return [int(cell.text or 0) for cell in cells]
        if name == FILE_COLUMN:
            return [self._file(cell.text or "") for cell in cells]
        if self._hiding.covers(name):
            return [HIDDEN] * len(cells)
        if name in self._slipped and not self.rows.in_memory:  # those rows cannot be told from the others
            return [HIDDEN] * len(cells)
        slipped = self._slipped.get(name, set())
        return [HIDDEN if at in slipped else cell for cell, at in zip(cells, positions, strict=True)]

    def _file(self, name: str) -> Datum:
        return Datum(without_partitions(name) if self._hiding else name)

    @cached_property
    def _slipped(self) -> dict[str, set[int]]:
        """For each column, the rows in which it holds a value that belongs in a hidden one."""
        slipped: dict[str, set[int]] = {}
        for slip in hidden_slips(self.table, self._hiding):
            positions = self.rows.positions(slip.link.condition).tolist() if slip.link and self.rows.in_memory else []
            for name in slip.columns:
                slipped.setdefault(name, set()).update(positions)
        return slipped

    def _suggested(self, defect: Defect, batch: _Batch) -> list[Cell]:
        """Suggests a value for each row, except where that could give a hidden value away."""
        assert defect.link is not None
        condition = defect.link.condition
        is_sought = self.table.account is not None and len(defect.columns) == 1
        if not is_sought or self._hiding.covers(*condition.all_columns()):
            return [""] * len(batch.rows)
        (name,) = defect.columns
        is_across = isinstance(condition, Flagged) and len(condition.columns) > 1
        about_column = (finding for finding in self.table.findings if name in finding.columns)
        draws_on_hidden = any(self._hiding.covers(*finding.columns) for finding in about_column)
        among = self._among() if not self._hiding or (is_across and not draws_on_hidden) else None
        found = [cell.text for cell in batch.data[name]]
        texts = inspection.suggestions(self.rows, name, found, batch.positions, among)
        own = next((test for test in condition.walk() if isinstance(test, Flagged) and test.kind == defect.check), None)
        if own and (len(own.columns) == 1 or among is not None):
            guesses = inspection.guesses(self.rows, own, found, batch.positions)
            texts = [text if guess is None else guess for text, guess in zip(texts, guesses, strict=True)]
        pairs = zip(texts, batch.cells[name], strict=True)
        return ["" if text is None or cell is HIDDEN else Datum(text) for text, cell in pairs]

    def _among(self) -> Names:
        assert self.table.account is not None
        return tuple(account.column for account in self.table.account.columns)

    def rejected(self) -> Iterator[Entry]:
        receipt = self.table.receipt
        for line in receipt.having(Role.REJECTED) if receipt else ():
            place = self._place_of(line.file, line.number)
            text = HIDDEN if self._hiding else Datum(line.text)
            reason = f"{_UNREADABLE} {line.reason}"
            if not self.has_lines:  # its number is no key
                place = ("",) * len(self.places)
                reason = f"Line {line.number:,} could not be read. {line.reason}"
            yield Entry(place, _WHOLE_ROW, text, "", REJECTED, reason)

    def unlisted(self) -> Iterator[Entry]:
        """Gives one entry for the unreadable lines that the profile counted but did not keep."""
        receipt = self.table.receipt
        if receipt and (rest := receipt.rejected - len(receipt.having(Role.REJECTED))):
            reason = f"{counted(rest, 'more line')} could not be read, and the profile does not say which."
            yield Entry(("",) * len(self.places), _WHOLE_ROW, "", "", REJECTED, reason)

    def in_order(self, lists: Sequence[Iterator[Entry]]) -> Iterator[Entry]:
        """Merges the lists by line. A database sends the rows of one check at a time, so those stay together."""
        if not (self.rows.in_memory and self.has_lines):
            return chain(*lists)
        return heapq.merge(*lists, key=lambda entry: [plain(cell) for cell in entry.place])


def _repeat_in(condition: Condition) -> Surplus | None:
    """Returns the test by which these rows repeat an earlier one, if they all do."""
    if isinstance(condition, Breaks) and isinstance(condition.part, Surplus):
        condition = condition.part.opposite()
    parts = condition.parts if isinstance(condition, AllOf) else (condition,)
    return next((part for part in parts if isinstance(part, Surplus) and not part.negated), None)


def _likeness(repeat: Surplus, batch: _Batch, at: int) -> int:
    texts = (batch.data[name][at].text for name in repeat.columns)
    return hash(tuple(text.lower() if text and repeat.ignore_case else text for text in texts))


def joined(cells: Sequence[Cell]) -> Cell:
    if len(cells) == 1:
        return cells[0]
    return " · ".join((cell.text or "") if isinstance(cell, Datum) else f"({HIDDEN.reason})" for cell in cells)
