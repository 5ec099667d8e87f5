"""Rows that add up other rows."""

from decimal import Decimal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.sources.arrow import TEXT, to_numpy
from workbench.sources.files.layout import Layout
from workbench.sources.files.records import Numbers
from workbench.sources.spelling.numbers import normalise
from workbench.sources.text_bytes import bytes_of

MOST_ROWS_TO_ADD = 5_000  # an unlabelled total is looked for only in a table that a person could have made
_LABEL_COLUMNS = 3
_WORD = r"(?:sub-? ?)?(?:totals?|totale|totaal|totalt|totaux|insgesamt|gesamt|(?:gesamt|zwischen)?summe|zusammen)"
_ENDS_WITH_WORD = rf"(?i)(?:^sum|(?:^|[ (\[]){_WORD}|^total g[eé]n[eé]ral)[)\]:* ]*$"
_IN_A_LABEL = np.isin(np.arange(256), list(b"aelmnstuxAELMNSTUX)]:* "))  # the bytes that can end a label
_SUMMARY_WORDS = ("average", "avg", "mean", "median", "min", "minimum", "max", "maximum", "count", "mittelwert")
_SUMMARIES = pa.array(
    [spell(word) + end for word in _SUMMARY_WORDS for spell in (str.lower, str.title, str.upper) for end in ("", ":")]
)
_STARTS_WITH_WORD = rf"(?i)^ *(?:grand )?{_WORD}\b"


def labelled(columns: list[pa.ChunkedArray], layout: Layout, last: bool = False) -> Numbers:
    """Rows that say that they are totals, and have numbers but no date. Only the `last` may go on after the word."""
    is_total = np.zeros(len(columns[0]), bool)
    figures = layout.numeric
    if not figures or layout.width == 1:
        return is_total
    for column in [column for column in columns if column.null_count < len(column)][:_LABEL_COLUMNS]:
        rows = np.arange(len(column)) if last else _ending_like_a_label(column)
        if len(rows):
            expression = f"{_ENDS_WITH_WORD}|{_STARTS_WITH_WORD}" if last else _ENDS_WITH_WORD
            is_total[rows] |= to_numpy(pc.match_substring_regex(column.take(rows), expression).fill_null(False))
    if layout.typed[0] == 0:  # among names, Max or Average may be a value
        is_total |= to_numpy(pc.is_in(columns[0], _SUMMARIES))
    if is_total.any():
        rows = np.flatnonzero(is_total)
        digits = {at: _has_digits(columns[at].take(rows)) for at in layout.typed}
        is_total[rows] = np.any([digits[at] for at in figures], axis=0)
        for at in layout.dated:  # a dated row is a sale to a company called Total
            is_total[rows[digits[at]]] = False
    return is_total


def _ending_like_a_label(column: pa.ChunkedArray) -> Numbers:
    """The rows whose last two bytes could end a label. That test is far quicker than the expression."""
    flags = [np.zeros(0, bool)]
    for chunk in filter(len, column.chunks):
        offsets, data = bytes_of(chunk)
        ends = [data.take(offsets[1:] - back, mode="clip") for back in (1, 2)] if len(data) else None
        flags.append(_IN_A_LABEL.take(ends[0]) & _IN_A_LABEL.take(ends[1]) if ends else np.zeros(len(chunk), bool))
    return np.flatnonzero(np.concatenate(flags))


def _has_digits(texts: pa.Array) -> Numbers:
    return to_numpy(pc.match_substring_regex(texts, r"\d").fill_null(False))


def last_row_adds_up(columns: list[pa.Array], layout: Layout) -> bool:
    """Whether the last row holds the sums of the others, as "Australia" under its states does."""
    if layout.width == 1 or len(columns[0]) < 3:
        return False
    figures = [at for at in layout.numeric if columns[at][-1].is_valid]
    sums = sum(any(_adds_up(columns[at], decimal) for decimal in ".,") for at in figures)
    unlabelled = not columns[0][-1].is_valid and columns[0].null_count == 1
    if len(columns[0]) == 3:  # 1 + 2 = 3 is no evidence on its own
        return unlabelled and sums == len(figures) > 0
    return sums >= 1 if unlabelled else sums >= 2 and 3 * sums >= len(figures)


def _adds_up(texts: pa.Array, decimal: str) -> bool:
    *parts, last = (Decimal(text or 0) for text in normalise(texts.cast(TEXT), decimal).to_pylist())
    if not all(number.is_finite() for number in (*parts, last)):
        return False
    return sum(map(bool, parts)) > 1 and last != 0 and abs(sum(parts) - last) <= abs(last) / 10**9
