"""Where the table ends: at another table, or at footnotes."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.sources.arrow import to_numpy
from workbench.sources.files.cell_evidence import name_points
from workbench.sources.files.first_table import changes_width
from workbench.sources.files.header_words import has_common_word
from workbench.sources.files.layout import Layout
from workbench.sources.files.records import Block, Numbers, Record, is_datum, is_period, is_word
from workbench.sources.files.table_like import has_note_marker, has_several_cells, tables_among

TAIL_RECORDS = 60  # footnotes are looked for among this many filled records
_COLUMNS_TO_WATCH = 3
_VALUES_TO_COMPARE = 40
_MOST_SUSPECTS = 50  # in a block; more are bad values, and no headers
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
    thin = filled <= (2 if layout.fewest_fields > 3 else 1)  # a title may have a remark beside it
    is_body = block.lines > (layout.header[-1].line if layout.header else layout.first_line)
    for index in _suspects(block, layout, thin).tolist():
        start = index
        while start and is_body[start - 1] and thin[start - 1] and _is_gap_or_title(block.record(start - 1), layout):
            start -= 1
        gaps = start + np.flatnonzero(filled[start:index] == 0)
        titled = bool(filled[gaps[0] if len(gaps) else start : index].any())
        if is_body[index] and _heads_a_table(block, index, layout, bool(len(gaps)), titled):
            return int(gaps[0]) if len(gaps) else start
    return None


def _is_gap_or_title(record: Record, layout: Layout) -> bool:
    if any(record.gist == header.gist for header in layout.header):
        return False
    return len(record.filled) < 2 or not any(is_datum(record.cell(at)) for at in layout.typed)


def _suspects(block: Block, layout: Layout, thin: Numbers) -> Numbers:
    """The few records that may be another header, found without looking at each."""
    fields = np.full(len(block), layout.width)
    fields[list(block.odd)] = [len(record.cells) for record in block.odd.values()]
    is_apart = np.concatenate([[False], thin[:-1] | (fields[1:] != fields[:-1])]) & (block.filled > 1)
    apart = np.flatnonzero(is_apart)
    unusual = fields[apart] != layout.width
    if len(apart):
        for at in layout.typed[:_COLUMNS_TO_WATCH]:
            unusual |= to_numpy(pc.match_substring_regex(block.columns[at].take(apart), r"^\D{2}").fill_null(False))
    if layout.header and len(apart):
        at = layout.header[0].filled[0]
        unusual |= to_numpy(pc.equal(block.columns[at].take(apart), layout.header[0].cells[at]).fill_null(False))
    unusual[:_MOST_SUSPECTS] = True  # a table of text shows nothing in the typed columns
    return np.unique(np.concatenate([apart[unusual], _with_words_for_numbers(block, layout), _named(block, layout)]))


def _named(block: Block, layout: Layout) -> Numbers:
    """Records that start with one of the header's names."""
    names = pa.array([cell for header in layout.header[-1:] for cell in header.cells if cell], pa.string())
    return np.flatnonzero(to_numpy(pc.is_in(block.columns[0], names)))[:_MOST_SUSPECTS]


def _with_words_for_numbers(block: Block, layout: Layout) -> Numbers:
    """Records with a letter at the start of several typed columns. Letters sort after digits and signs."""
    columns = layout.numeric[:_COLUMNS_TO_WATCH]
    if len(columns) < 2:
        return np.zeros(0, np.int64)
    rows = np.flatnonzero(to_numpy(pc.greater_equal(block.columns[columns[0]], "A").fill_null(False)))
    if len(rows):
        first, second = (block.columns[at].take(rows) for at in columns[:2])
        rows = rows[to_numpy(pc.and_(pc.greater_equal(second, "A"), pc.not_equal(first, second)).fill_null(False))]
    return rows[rows > 0][:_MOST_SUSPECTS]


def _heads_a_table(block: Block, index: int, layout: Layout, after_gap: bool, titled: bool) -> bool:
    record = block.record(index)
    below = [block.record(at) for at in range(index + 1, min(index + 5, len(block))) if block.filled[at] > 1]
    if not below:
        return False
    if any(record.gist == header.gist for header in layout.header):
        return titled  # without a title, the header is only printed again
    if layout.header and sorted(record.gist) == sorted(layout.header[-1].gist):
        return True  # the same columns in another order
    if (after_gap or titled) and _names_other_periods(record, layout):
        return True
    if has_note_marker(record.first):
        return False
    if len(record.cells) != layout.width and changes_width(block.record(index - 1), record, below[:3]):
        return True
    if any(is_datum(record.cell(at)) for at in layout.typed):
        return False
    if after_gap and _is_well_named(record, layout, titled):
        return True
    if len(record.cells) != layout.width:
        return after_gap and len(below[0].cells) == len(record.cells) and not any(map(is_datum, record.cells))
    names = [record.cell(at) for at in layout.typed if is_word(record.cell(at))]
    spanned = [at for at in layout.typed if at <= record.filled[-1]]
    headed = bool(names) and len(set(record.gist)) > 1 and 2 * len(names) >= len(spanned)
    if not headed or not any(any(map(is_datum, row.cells)) for row in below):
        return False
    if not (after_gap or titled):  # then only well-known names tell it from a row of bad values
        return len(set(names)) == len(spanned) > 1 and all(map(has_common_word, record.gist))
    # After a mere gap, one word among the numbers is more likely a bad value than a new table.
    sure = titled or len(set(names)) > 1 or all(map(_could_be_name, record.gist))
    return sure and (after_gap or len(set(names)) > 1)


def _names_other_periods(record: Record, layout: Layout) -> bool:
    """Whether the record is like "Region, 2024, 2025" under a table that is headed "Region, 2022, 2023"."""
    header = layout.header[-1] if layout.header else Record(0, [])
    periods = [at for at in header.filled if is_period(header.cell(at))]
    cells = [record.cell(at) for at in periods if record.cell(at)]
    return len(set(cells)) > 1 and all(map(is_period, cells)) and record.cell(0) == header.cell(0)


def _is_well_named(record: Record, layout: Layout, titled: bool) -> bool:
    """Whether the record has mostly well-known names, none like its column's values, and a sign of a new start."""
    rows = [row for row in layout.sample[:_VALUES_TO_COMPARE] if row.line < record.line]
    values = [[row.cell(at) for row in rows if row.cell(at)] for at in record.filled]
    cells = [record.cell(at) for at in record.filled]
    points = [name_points(cell, above, typed=False) for cell, above in zip(cells, values, strict=True)]
    known = [cell for cell, score in zip(cells, points, strict=True) if score > 0 and has_common_word(cell)]
    shares_a_name = any(set(record.gist) & set(header.gist) for header in layout.header)
    return min(points) >= 0 and 2 * len(known) > max(3, len(cells)) and (titled or shares_a_name)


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
    last_row = max(solid, default=-1)
    for index in tail:
        if index <= last_row:
            continue
        earlier = [records[before] for before in tail if before < index]
        if is_directly_under(block, index) and _is_plainly_a_row(records[index], earlier):
            continue
        set_apart = index in block.odd or (index > 0 and not block.filled[index - 1])
        rest = [records[at] for at in tail if at >= index]
        if _is_note(records[index], rows, layout, set_apart) or _are_scribbles(rest, layout):
            return _start_of_notes(block, index, last_row)
    return end


def _start_of_notes(block: Block, note: int, last_row: int) -> int:
    """Lone cells between a gap and a note are notes too."""
    start = note
    while start - 1 > last_row and block.filled[start - 1] == 1:
        start -= 1
    return note if is_directly_under(block, start) else start


def _are_scribbles(last: list[Record], layout: Layout) -> bool:
    """Whether several last records have no figure, and some have words where the rows have figures."""
    cells = [record.cell(at) for record in last for at in layout.typed]
    is_unaligned = len({record.filled[0] for record in last}) > 1
    return len(last) > 2 and is_unaligned and any(map(is_word, cells)) and not any(map(is_datum, cells))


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
    if has_note_marker(record.first) and record.filled[0] == 0:
        return len(record.first) > _LONGEST_MARKER and any(row.filled == record.filled for row in earlier)
    return True


def _is_solid(record: Record, layout: Layout) -> bool:
    """Whether the record is surely data."""
    if len(record.cells) < layout.fewest_fields or len(record.filled) < 2 or record.filled[-1] >= layout.width:
        return False
    if len(record.filled) == 2 and has_note_marker(record.first) and record.first.endswith(":"):
        return False
    numbers = sum(is_datum(record.cell(at)) for at in layout.typed)
    words = sum(is_word(record.cell(at)) for at in layout.typed)
    return numbers > words or 2 * len(record.filled) > layout.fewest_fields


def _is_note(record: Record, rows: list[Record], layout: Layout, set_apart: bool) -> bool:
    text = record.first
    at = record.filled[0]
    words = len(record.first.split())
    if has_note_marker(text) and not any(has_note_marker(row.cell(at)) for row in rows):
        return True
    longest = max((len(row.cell(at)) for row in rows), default=0)
    if at in layout.typed:
        sentence = words >= 3
    else:
        fewest_words = 4 if set_apart else 6
        sentence = words >= fewest_words and len(text) > 1.2 * longest
    return bool(rows) and at <= rows[0].filled[0] + 1 and (sentence or (set_apart and text.endswith(":")))
