"""Tells rows of a table from the titles, details and notes around one."""

import re
from itertools import groupby

from workbench.model.names import words_of
from workbench.sources.files.header_words import is_common_name
from workbench.sources.files.records import Record, between_gaps, is_datum, is_word

_NOTE = re.compile(
    r"[©*†‡¹²³]|# |[-_=`~]{3,}|\(?[a-z\d]\) |\[\w\] |\(?\d[\d,]* (rows?|records?)\b|end of (report|file|data)"
    r"|((data )?sources?|notes?|footnotes?|n\.?b\.?|quelle|stand|anmerkungen|hinweis|fuente|copyright|disclaimer"
    r"|(report )?generated|exported|extracted|downloaded|prepared|printed|last updated)"
    r"\b(\s*\d*:| on | by | at |$)",
    re.IGNORECASE,
)
_KEY = re.compile(r".*:$|[^:=]{1,40}(: |=)")
_DETAILS = """
account address author balance by company contact coverage created currency customer database dataset date department
description device email end export exported file filter format frequency from generated instrument language licence
license location method mode model modified name number operator organisation organization owner page period phone
prepared project published publisher records region release report rows run sample serial site software source start
station status subject system time title to type unit units updated user version year
autor bis datum erstellt konto kontonummer quelle stand titel von zeitraum
"""
_DETAIL_WORDS = frozenset(_DETAILS.split())
_WORDS_IN_A_NAME = 2
_SHORTEST_TABLE = 3  # rows, if it has only one or two columns and no well-known names
_SHORTEST_BARE_LIST = 6


def has_note_marker(text: str) -> bool:
    return _NOTE.match(text) is not None


def has_several_cells(record: Record) -> bool:
    """A sentence that its commas have split is still one cell."""
    return any(not record.cells[at].startswith(" ") for at in record.filled[1:])


def is_remark(record: Record) -> bool:
    """Whether the record is a note with a marker, or a "key: value" line."""
    return has_note_marker(record.first) or _KEY.match(record.first) is not None


def has_detail_key(record: Record) -> bool:
    """Whether a record starts with a label such as those in "Author, Ann" or "Export date, 2024-01-31"."""
    words = words_of(record.first)
    return bool(words) and not any(map(str.isdigit, record.first)) and words[-1] in _DETAIL_WORDS


def are_details(rows: list[Record]) -> bool:
    return 2 * sum(map(has_detail_key, rows)) > len(rows)


def tables_among(records: list[Record]) -> list[list[Record]]:
    """The rows of each stretch that looks like a table. Empty records divide the stretches."""
    runs = between_gaps(records)
    if all(len(run) == 1 for run in runs):  # some files have an empty line after every line
        runs = [[record for run in runs for record in run]]
    return [rows for run in runs if (rows := _table_in(run) or _list_in(run))]


def _table_in(run: list[Record]) -> list[Record]:
    rows = [record for record in run if has_several_cells(record) and not is_remark(record)]
    if len(rows) < 2 or are_details(rows):
        return []
    well_named = all(is_common_name(rows[0].cell(at)) for at in rows[0].filled)
    broad = sum(len(record.filled) > 2 for record in rows) > 1
    return rows if well_named or broad or (not has_note_marker(run[0].first) and _pairs_are_a_table(rows)) else []


def _pairs_are_a_table(rows: list[Record]) -> bool:
    """Details and legends also come in two columns, but have no header, and values of all kinds."""
    header, *body = rows
    if len(rows) < _SHORTEST_TABLE or any(map(has_detail_key, body)):
        return False
    headed = len(header.first) > 2 and all(_is_short_word(header.cell(at)) for at in header.filled)
    numbers = sum(is_datum(record.cell(record.filled[1])) for record in body)
    return headed and 5 * min(numbers, len(body) - numbers) < len(body)


def _is_short_word(text: str) -> bool:
    return is_word(text) and len(text.split()) <= _WORDS_IN_A_NAME


def _list_in(run: list[Record]) -> list[Record]:
    """The rows of a table of one column.

    A few short lines may be titles, so it takes a name, numbers or some length.
    """

    def is_item(record: Record) -> bool:
        return len(record.filled) == 1 and not is_remark(record) and len(record.first.split()) <= _WORDS_IN_A_NAME

    for items in (list(group) for are_items, group in groupby(run, is_item) if are_items):
        headed = is_common_name(items[0].first) or all(is_datum(record.first) for record in items[1:])
        if len(items) >= (_SHORTEST_TABLE if headed else _SHORTEST_BARE_LIST):
            return items
    return []
