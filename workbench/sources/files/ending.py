"""Where the table ends: at another table, or at footnotes."""

import re

import numpy as np
import pyarrow.compute as pc

from workbench.sources.arrow import to_numpy
from workbench.sources.files.layout import Layout
from workbench.sources.files.records import Block, Record, is_datum, is_word
from workbench.sources.files.table_like import has_note_marker, has_several_cells, tables_among

TAIL_RECORDS = 60  # footnotes are looked for among this many filled records
_LONGEST_MARKER = len("Notes")


def next_table(block: Block, layout: Layout) -> int | None:
    """Where the title or header of another table begins."""
    if layout.width == 1 or not len(block):
        return None
    start = _headed_table(block, layout)
    return _table_among_notes(block, layout) if start is None and block.final else start


def _table_among_notes(block: Block, layout: Layout) -> int | None:
    """A narrow table under a long title would pass for notes."""
    first_note = first_footnote(block, len(block), layout)
    tables = tables_among(notes_from(block, first_note, len(block)))
    if not tables:
        return None
    first_row = int(np.searchsorted(block.lines, tables[0][0].line))
    gaps = [index for index in range(max(first_note - 1, 1), first_row) if not block.filled[index]]
    return gaps[-1] if gaps else None


def _headed_table(block: Block, layout: Layout) -> int | None:
    filled = block.filled
    suspects = np.flatnonzero((filled[1:] > 1) & (filled[:-1] <= 1)) + 1
    if not len(suspects):
        return None
    unusual = np.isin(suspects, list(block.odd))
    for at in layout.typed[:3]:
        unusual |= to_numpy(pc.match_substring_regex(block.columns[at].take(suspects), r"^\D{2}").fill_null(False))
    if layout.header:
        at = layout.header[0].filled[0]
        unusual |= to_numpy(pc.equal(block.columns[at].take(suspects), layout.header[0].cells[at]).fill_null(False))
    for index in suspects[unusual].tolist():
        start = index
        while start and filled[start - 1] <= 1:
            start -= 1
        gaps = start + np.flatnonzero(filled[start:index] == 0)
        titled = bool(filled[gaps[0] if len(gaps) else start : index].any())
        if _heads_a_table(block, index, layout, bool(len(gaps)), titled):
            return int(gaps[0]) if len(gaps) else start
    return None


def _heads_a_table(block: Block, index: int, layout: Layout, after_gap: bool, titled: bool) -> bool:
    record = block.record(index)
    below = [block.record(at) for at in range(index + 1, min(index + 5, len(block))) if block.filled[at] > 1]
    if not below:
        return False
    if layout.header and record.gist == layout.header[0].gist:
        return titled  # without a title, the header is only printed again
    if any(is_datum(record.cells[at]) for at in record.filled if at in layout.typed) or has_note_marker(record.first):
        return False
    if len(record.cells) != layout.width:
        return after_gap and len(below[0].cells) == len(record.cells) and not any(map(is_datum, record.cells))
    names = [record.cell(at) for at in layout.typed if is_word(record.cell(at))]
    spanned = [at for at in layout.typed if at <= record.filled[-1]]
    headed = bool(names) and len(set(record.gist)) > 1 and 2 * len(names) >= len(spanned)
    # After a mere gap, one word among the numbers is more likely a bad value than a new table.
    sure = titled or len(set(names)) > 1 or all(map(_could_be_name, record.gist))
    return headed and sure and (after_gap or len(set(names)) > 1) and any(any(map(is_datum, r.cells)) for r in below)


def _could_be_name(text: str) -> bool:
    return is_word(text) and not re.search(r"\d", text)


def first_footnote(block: Block, end: int, layout: Layout) -> int:
    """Where the notes under the table begin, or `end`. They start with a plain note, and no data follows them."""
    if layout.width == 1:
        return end
    tail: list[int] = np.flatnonzero(block.filled[:end])[-TAIL_RECORDS:].tolist()
    records = {index: block.record(index) for index in tail}
    solid = [index for index in tail if _is_solid(records[index], layout)]
    rows = [records[index] for index in solid]
    for index in tail:
        if index <= max(solid, default=-1):
            continue
        earlier = [records[before] for before in tail if before < index]
        if is_directly_under(block, index) and _is_plainly_a_row(records[index], earlier):
            continue
        set_apart = index in block.odd or (index > 0 and not block.filled[index - 1])
        if _is_note(records[index], rows, layout, set_apart):
            return index
    return end


def notes_from(block: Block, first_note: int, end: int) -> list[Record]:
    """The notes, with one empty record for each gap between them."""
    filled = block.filled[first_note:end] > 0
    follows_a_note = np.concatenate([[False], filled])[:-1]
    return [block.record(first_note + index) for index in np.flatnonzero(filled | follows_a_note).tolist()]


def is_directly_under(block: Block, index: int) -> bool:
    """Whether no gap sets the record apart. An empty line after every row is no gap."""
    above: list[bool] = (block.filled[max(0, index - 6) : index] > 0).tolist()
    return above[-1:] != [False] or above == [True, False] * 3


def _is_plainly_a_row(record: Record, earlier: list[Record]) -> bool:
    """However long its first cell is, a note has no others beside it, unless that cell is its marker."""
    if not has_several_cells(record) or record.first.endswith(":"):
        return False
    if has_note_marker(record.first):
        return len(record.first) > _LONGEST_MARKER and any(row.filled == record.filled for row in earlier)
    return True


def _is_solid(record: Record, layout: Layout) -> bool:
    """Surely data."""
    if len(record.cells) < layout.fewest_fields or len(record.filled) < 2 or record.filled[-1] >= layout.width:
        return False
    if len(record.filled) == 2 and has_note_marker(record.first) and record.first.endswith(":"):
        return False
    numbers = sum(is_datum(record.cell(at)) for at in layout.typed)
    return (
        numbers > sum(is_word(record.cell(at)) for at in layout.typed) or 2 * len(record.filled) > layout.fewest_fields
    )


def _is_note(record: Record, rows: list[Record], layout: Layout, set_apart: bool) -> bool:
    text = record.first
    at = record.filled[0]
    words = len(record.first.split())
    if has_note_marker(text) and not any(has_note_marker(row.cell(at)) for row in rows):
        return True
    longest = max((len(row.cell(at)) for row in rows), default=0)
    sentence = words >= 3 if at in layout.typed else words >= (4 if set_apart else 6) and len(text) > 1.2 * longest
    return bool(rows) and at <= rows[0].filled[0] + 1 and (sentence or (set_apart and text.endswith(":")))
