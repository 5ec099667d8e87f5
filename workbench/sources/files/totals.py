"""Rows that add up other rows."""

import math
import re
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction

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
_PLAIN = re.compile(r"-?\d{0,20}\.?\d{1,20}(?:e-\d\d?)?")
_MOST_PLACES = 9  # further places of a sum are the noise of a sheet's binary fractions
_FARTHEST_SUM = Decimal("0.2")  # a figure further from the sum is rather a rate, or the total of something else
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


def wrong_sums(columns: list[pa.ChunkedArray], layout: Layout) -> Iterator[tuple[int, str, str]]:
    """Each column in which the last row, a total, is not the sum of the rows: its position, that total and the sum."""
    for at in layout.numeric:
        readings = {decimal: numbers for decimal in ".," if (numbers := _numbers(columns[at], decimal))}
        if readings and all(map(_misses_the_sum, readings.values())):
            decimal, numbers = next(iter(readings.items()))
            added = f"{sum(numbers[:-1], Decimal()):f}"
            if len(added.partition(".")[2]) > _MOST_PLACES:
                added = f"{Decimal(added):.{_MOST_PLACES}f}".rstrip("0").rstrip(".")
            yield at, columns[at][-1].as_py(), added.replace(".", decimal)


def _numbers(column: pa.ChunkedArray, decimal: str) -> list[Decimal]:
    """Nothing if a cell is no number, since a figure that is withheld may still be in the total."""
    texts = pc.utf8_trim_whitespace(column.combine_chunks().cast(TEXT)).fill_null("")
    normal = normalise(pc.if_else(pc.equal(texts, ""), "0", texts), decimal).to_pylist()
    return [Decimal(text) for text in normal] if all(text and _PLAIN.fullmatch(text) for text in normal) else []


def _misses_the_sum(numbers: list[Decimal]) -> bool:
    *above, total = numbers
    parts = [number for number in above if number]
    if len(parts) < 2 or min(parts) <= total <= max(parts) or total in (len(parts), len(above)):
        return False  # it may be an average or a count
    # Rounding errors mostly cancel out, so they grow with the root of the rows.
    slack = _step(parts) * Decimal(min(len(parts) / 2, 1.5 * math.sqrt(len(parts)))) + _step([total]) / 2
    slack = max(slack, abs(total) / 10**9)
    return slack < abs(sum(parts) - total) <= _FARTHEST_SUM * abs(total)


def _step(numbers: list[Decimal]) -> Decimal:
    """What the numbers may have been rounded to, such as 0.01, 5 or 100."""
    step = Decimal(10) ** min(int(number.normalize().as_tuple().exponent) for number in numbers)
    return 5 * step if all(Fraction(number) % Fraction(5 * step) == 0 for number in numbers) else step
