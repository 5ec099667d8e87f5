"""One pass over a file's records that yields the chosen table's rows and accounts for every other record."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.model.control import Cancellation, WorkbenchError
from workbench.model.names import counted, tell_apart
from workbench.model.receipt import MOST_LINES, Line, Role, WrongTotal
from workbench.model.report import Message
from workbench.model.selection import Reading
from workbench.sources.arrow import joined, to_numpy
from workbench.sources.files import doubts, ending, limits, totals
from workbench.sources.files.header_evidence import header_is_guessed
from workbench.sources.files.layout import HEAD_RECORDS, Layout, find_layout
from workbench.sources.files.receipt_messages import layout_messages
from workbench.sources.files.records import Batch, Block, Numbers, Record, Rows, Unreadable, is_word
from workbench.sources.files.swallowed import SwallowedRows

_FIRST_BYTES = 32_000
_MOST_BYTES = 4 * limits.MEGABYTE


class Tally:
    """The makings of a receipt. `counts` is keyed by its field names."""

    def __init__(self) -> None:
        self.counts = Counter[str]()
        self.lines: list[Line] = []
        self.unreadable: list[Unreadable] | None = None  # only for a caller who wants them all
        self._listed = Counter[Role]()

    def has_room(self, role: Role) -> bool:
        return self._listed[role] < MOST_LINES

    def note(self, line: Line) -> None:
        if self.has_room(line.role):
            self._listed[line.role] += 1
            self.lines.append(line)

    def reject(self, line: Line, cells: Sequence[str]) -> None:
        self.counts["rejected"] += 1
        self.note(line)
        if self.unreadable is not None:
            self.unreadable.append(Unreadable(line.number, cells, line.reason))


def _ends_with_a_total(columns: list[pa.ChunkedArray], all_blocks: list[list[pa.ChunkedArray]], layout: Layout) -> bool:
    """Whether the last row of the last block is labelled as a total, or holds the sums of `all_blocks`."""
    if totals.labelled([column[-1:] for column in columns], layout, last=True)[0]:
        return True
    whole_columns = [joined(pieces).combine_chunks() for pieces in zip(*all_blocks, strict=True)]
    return bool(whole_columns) and totals.last_row_adds_up(whole_columns, layout)


class Scan:
    def __init__(self, rows: Rows, reading: Reading, name: str, cancellation: Cancellation) -> None:
        self._rows = rows
        self._reading = reading
        self._name = name
        self._cancellation = cancellation
        self.tally = Tally()
        self.layout: Layout | None = None
        self.tables = 0
        self.header_guessed = False
        self.swallowed: SwallowedRows | None = None
        self.wrong_totals: list[WrongTotal] = []

    def batches(self) -> Iterator[Batch]:
        """Yields the chosen table's rows in at least one batch, unless the file is empty."""
        reading = self._reading
        chosen = 1 if reading.header_row else reading.table_number or 1
        if reading.header_row:
            self._skip(reading.header_row, Role.ABOVE)
        for number in count(1):
            place = Role.ABOVE if number <= chosen else Role.BELOW
            layout, above = self._next_layout(reading if number == chosen else Reading(), place)
            if not layout:
                break
            self.tables = number
            if number == chosen:
                self.layout = layout
                if not reading.confirmed:
                    self._question_the_start(layout, above)
                yield from self._chosen_table(layout)
            else:
                self._other_table(layout, number, place)
        if self.tables and not self.layout:
            raise WorkbenchError(f"{self._name} holds {counted(self.tables, 'table')}, so there is no table {chosen}.")
        if reading.header_row and not self.layout:
            raise WorkbenchError(f"{self._name} has nothing from line {reading.header_row:,} on.")

    def messages(self) -> list[Message]:
        if self.layout is None:
            return []
        return layout_messages(self.layout, self.header_guessed, self._reading.confirmed)

    def _note(self, record: Record, role: Role, reason: str = "") -> None:
        self.tally.note(Line(record.line, role, reason, record.text(self._rows.separator)))

    def _skip(self, line: int, place: Role) -> None:
        while head := self._rows.head(HEAD_RECORDS):
            self._cancellation.check()
            passed = [record for record in head if record.line < line]
            # Only a record's start is known, so the last one that was looked at stays unless the file ends with it.
            resume = head[min(len(passed), len(head) - 1)].line
            if len(passed) == len(head) == 1:
                resume = self._rows.peek(2 * limits.RECORD_BYTES, 1).next_line
            self._pass_over([record for record in passed if record.line < resume], place)
            self._rows.advance(resume)
            if len(passed) < len(head):
                return

    def _pass_over(self, records: list[Record], place: Role) -> None:
        self.tally.counts[place.value] += len(records)
        for record in records:
            if record.filled:
                self._note(record, place)

    def _next_layout(self, reading: Reading, place: Role) -> tuple[Layout | None, list[Record]]:
        """The next table's layout, and the records that were passed over right above it."""
        while head := self._rows.head(HEAD_RECORDS):
            limits.check_columns(max(len(record.cells) for record in head), self._name)
            first = next((at for at, record in enumerate(head) if record.filled), len(head))
            if first > len(head) // 2 and len(head) == HEAD_RECORDS:  # mostly empty so far: look further
                self._skip(head[first - 1].line + 1, place)
            elif layout := find_layout(head, reading):
                self._skip(layout.first_line, place)
                return layout, [record for record in head if record.line < layout.first_line]
            else:
                self._skip(head[-1].line + 1, place)
        return None, []

    def _question_the_start(self, layout: Layout, above: list[Record]) -> None:
        if self._reading.header_row is None and self._reading.header_rows is None:
            self.header_guessed = header_is_guessed(layout)
        self._doubt(doubts.above_header(above, layout), Role.DOUBTFUL_ABOVE, "It is above the header, and like a row")
        if self._rows.has_quotes:
            self.swallowed = SwallowedRows(layout, self._rows.separator, self._rows.spaced)
            for record in above:
                self.swallowed.look_at(record)

    def _question_the_notes(self, block: Block, first_note: int, end: int, layout: Layout) -> None:
        notes = ending.notes_from(block, first_note, end)
        doubtful = doubts.among_notes(notes, layout, ending.is_directly_under(block, first_note))
        self._doubt(doubtful, Role.DOUBTFUL_BELOW, "It is read as a note, and may be a row")

    def _doubt(self, records: list[Record], role: Role, reason: str) -> None:
        self.tally.counts["doubtful"] += len(records)
        for record in records:
            self._note(record, role, reason)

    def _blocks(self, layout: Layout) -> Iterator[tuple[Block, int, bool]]:
        """Each block, how many of its records belong to this table, and whether the table ends there."""
        size = _FIRST_BYTES
        while True:
            self._cancellation.check()
            block = self._rows.peek(size, layout.width)
            other = ending.next_table(block, layout)
            last = block.final or other is not None
            filled = np.flatnonzero(block.filled)
            # The last records may turn out to be footnotes or a title, so they are read again with the next block.
            held = int(filled[-ending.TAIL_RECORDS]) if len(filled) > ending.TAIL_RECORDS else 0
            end = len(block) if block.final else held
            if other is not None:
                end = other
            if end or last:
                yield block, end, last
                self._rows.advance(block.line_at(end))
            if last:
                return
            size = min(2 * size, max(size, _MOST_BYTES)) if end else 2 * size

    def _other_table(self, layout: Layout, number: int, place: Role) -> None:
        first = layout.header[0] if layout.header else Record(layout.first_line, [])
        self._note(first, Role.TABLE, f"Table {number} starts here")
        self.tally.counts[place.value] += sum(end for _, end, _ in self._blocks(layout))

    def _chosen_table(self, layout: Layout) -> Iterator[Batch]:
        names = tell_apart(layout.names)
        counts = self.tally.counts
        for record in layout.header:
            self._note(record, Role.HEADER)
        all_blocks: list[list[pa.ChunkedArray]] = []  # kept only while the table is small enough to add up
        for block, end, last in self._blocks(layout):
            kept = self._data_rows(block, end, last, layout)
            whole = len(kept) == end
            columns = [column[:end] if whole else column.take(kept) for column in block.columns]
            if self.swallowed:
                self.swallowed.look_at_block(block, end)
            is_total = totals.labelled(columns, layout)
            small = counts["data"] + len(kept) <= totals.MOST_ROWS_TO_ADD
            all_blocks = [*all_blocks, columns] if small else []
            if last and len(kept) and not is_total[-1]:
                is_total[-1] = _ends_with_a_total(columns, all_blocks, layout)
            counts["totals"] += int(is_total.sum())
            if last and small and is_total[-1:].any() and counts["totals"] == 1 and not counts["rejected"]:
                self._check_the_total(all_blocks, layout, names, int(block.lines[kept[-1]]))
            self._note_all(block, kept[is_total], Role.TOTAL, "Left out" if self._reading.leave_out_totals else "Kept")
            if self._reading.leave_out_totals and is_total.any():
                kept = kept[~is_total]
                columns = [column.filter(~is_total) for column in columns]
            counts["data"] += len(kept)
            yield Batch(dict(zip(names, columns, strict=True)), block.lines[kept])

    def _check_the_total(
        self, all_blocks: list[list[pa.ChunkedArray]], layout: Layout, names: Sequence[str], line: int
    ) -> None:
        """Only for a lone total. Beside subtotals there is no telling which rows it is meant to add up."""
        columns = [joined(pieces) for pieces in zip(*all_blocks, strict=True)]
        for at, found, added in totals.wrong_sums(columns, layout):
            self.wrong_totals.append(WrongTotal(line, names[at], found, added))

    def _note_all(self, block: Block, indexes: Numbers, role: Role, reason: str = "") -> None:
        for index in indexes[:MOST_LINES].tolist():
            if self.tally.has_room(role):
                self._note(block.record(index), role, reason)

    def _data_rows(self, block: Block, end: int, last: bool, layout: Layout) -> Numbers:
        """Positions of the data among the block's first `end` records. The others are tallied."""
        counts = self.tally.counts
        filled = block.filled[:end] > 0
        header = np.isin(block.lines[:end], [record.line for record in layout.header])
        header[self._repeated_headers(block, end, layout)] = True
        first_note = ending.first_footnote(block, end, layout) if last and not self._reading.keep_notes else end
        notes = filled & ~header & (np.arange(end) >= first_note)
        if notes.any() and not self._reading.confirmed:
            self._question_the_notes(block, first_note, end, layout)
        empty = ~filled
        if layout.width == 1:  # an empty line between rows is NULL
            rows = np.flatnonzero(filled | ~block.blank[:end])
            empty &= block.blank[:end] & last & (np.arange(end) > (rows[-1] if len(rows) else -1))
        data = ~(header | notes | empty)
        for index, record in block.odd.items():
            if index < end and data[index]:
                data[index] = self._accept(record, layout)
        counts.update(header=int(header.sum()), below=int(notes.sum()), empty=int(empty.sum()))
        self._note_all(block, np.flatnonzero(notes), Role.BELOW)
        return np.flatnonzero(data)

    def _repeated_headers(self, block: Block, end: int, layout: Layout) -> list[int]:
        """Finds copies of the header among the rows, as in files that were joined or printed by the page."""
        if layout.width == 1:
            return []
        copies = []
        for header in layout.header:
            if not any(map(is_word, header.gist)):  # data may count 1, 2, 3 as well
                continue
            first, last = header.filled[0], header.filled[-1]
            alike = to_numpy(pc.equal(block.columns[last][:end], header.cells[last]).fill_null(False))
            if not alike.any():
                continue
            alike = alike & to_numpy(pc.ends_with(block.columns[first][:end], header.cells[first]).fill_null(False))
            for index in np.flatnonzero(alike).tolist():
                if (record := block.record(index)).line != header.line and record.gist == header.gist:
                    self._note(record, Role.HEADER, "The header again")
                    copies.append(index)
        return copies

    def _accept(self, record: Record, layout: Layout) -> bool:
        fields = len(record.cells)
        short = fields < layout.fewest_fields and not self._reading.pad_short_rows
        trailing = layout.last_is_filled and record.filled[-1:] == [layout.width - 1]
        if short or (fields > layout.width and not trailing):
            expected = layout.fewest_fields if short else layout.width
            reason = f"{counted(fields, 'field')} instead of {expected:,}"
            if record.stray_quote:
                reason += ", and a stray quote"
            self.tally.reject(Line(record.line, Role.REJECTED, reason, record.text(self._rows.separator)), record.cells)
            return False
        if record.stray_quote:
            self._note(record, Role.QUOTE, "A quote is out of place, and is kept as an ordinary character")
        return True
