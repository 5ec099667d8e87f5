"""Records that were set aside as titles or notes, and may be data."""

import re
from itertools import takewhile

from workbench.sources.files.body import counts_up
from workbench.sources.files.header_evidence import header_is_guessed
from workbench.sources.files.layout import Layout
from workbench.sources.files.records import Record, is_datum, is_period, is_word
from workbench.sources.files.table_like import (
    has_detail_key,
    has_note_marker,
    has_several_cells,
    is_remark,
    tables_among,
)

_RAISED_MARKER = re.compile(r"1[.)/]? +[A-Z].*\.$|[a-z] +[A-Z]")  # in a spreadsheet, it was a superscript


def above_header(records: list[Record], layout: Layout) -> list[Record]:
    """The records that may be data, among all those above the table. `records` includes the empty ones."""
    records = list(records)
    while layout.header and records and _spreads_over_columns(records[-1]):
        records.pop()
    lines = {record.line for rows in tables_among(records) for record in rows}
    lines.update(record.line for record in records if _fits_the_columns(record, layout))
    if records and _belongs_to_the_table(records[-1], layout):
        lines.add(records[-1].line)
    return [record for record in records if record.line in lines]


def among_notes(records: list[Record], layout: Layout, directly_under: bool) -> list[Record]:
    """The notes that may be data.

    `records` starts with the first note, which may be `directly_under` the data, and includes the empty ones.
    """
    lines = {record.line for rows in tables_among(records) for record in rows}
    # A sentence in a column of numbers or dates is no value of it.
    if directly_under and records[0].filled[0] not in layout.typed:
        lines.update(record.line for record in takewhile(_is_unmarked, records))
    return [record for record in records if record.line in lines]


def _is_unmarked(record: Record) -> bool:
    text = record.first
    return bool(text) and not (has_note_marker(text) or text.endswith(":") or _RAISED_MARKER.match(text))


def _spreads_over_columns(record: Record) -> bool:
    """Whether the record names groups of columns, with empty cells between them, as a tall header can leave over."""
    columns = record.filled
    spread = bool(columns) and columns[0] > 0 and columns[-1] - columns[0] >= len(columns)
    return spread and all(is_word(record.cell(at)) or is_period(record.cell(at)) for at in columns)


def _has_figures_in_place(record: Record, layout: Layout) -> bool:
    cells = [record.cell(at) for at in layout.typed]
    has_figures = any(is_datum(cell) and not is_period(cell) for cell in cells)
    return len(record.cells) == layout.width and has_figures and not any(map(is_word, cells))


def _fits_the_columns(record: Record, layout: Layout) -> bool:
    if not has_several_cells(record) or is_remark(record) or not _has_figures_in_place(record, layout):
        return False
    if layout.header and counts_up([record.cell(at) for at in record.filled if is_datum(record.cell(at))]):
        return False
    return is_datum(record.first) or len(record.filled) > max(2, layout.fewest_fields / 2)


def _belongs_to_the_table(record: Record, layout: Layout) -> bool:
    """Whether the record right above the table may be its thin first row, or its true header."""
    if not layout.header:
        return not is_remark(record) and not has_detail_key(record) and _has_figures_in_place(record, layout)
    header = layout.header[0]
    if not has_several_cells(record):
        return False
    if record.first.endswith(":"):  # a "key: value" line, which is fine unless the header is the next of them
        return header.first.endswith(":") and header_is_guessed(layout)
    return record.filled == header.filled and header_is_guessed(layout)
