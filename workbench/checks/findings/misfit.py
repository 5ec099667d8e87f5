"""What is neither a number nor a date in a column of those, and a database's column that holds them as text."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from workbench.checks.findings.base import Detection
from workbench.checks.findings.cells import Cells
from workbench.conditions import IsNull, Parses
from workbench.conditions.expressions import regex_flags
from workbench.conditions.measuring import Gauge, Scale, are_codes, parses
from workbench.conditions.values import Flags
from workbench.model.names import counted
from workbench.model.report import Column
from workbench.model.thresholds import names_an_identifier
from workbench.sources.arrow import to_numpy
from workbench.sources.spelling.numbers import NOT_FINITE
from workbench.sources.text_bytes import mask_of

KIND = "held-as-text"
# As in <5, 10+, 20-29, the list "3, 4", the house number 7A, T for a trace, and a British or Canadian postcode.
_ON_PURPOSE = (
    r"[<>≤≥~]=? ?[\d.,]+|[\d.,]+ ?\+|[\d.,]+ ?(?:-|–|to) ?[\d.,]+|\d+(?:[,;] \d+)+|\d{0,3}[A-Z]"
    r"|[A-Z]{1,2}\d[\dA-Z]? ?\d[A-Z][A-Z\d]"
)
_FEW_VALUES = 20
_LEAST_FITTING = 0.6


def find(cells: Cells) -> Iterator[Detection]:
    gauge = cells.gauge if cells.is_text else None
    if gauge is None:
        return
    values = cells.values
    misfits = misfits_of(cells, gauge)
    rows = int(values.counts[misfits].sum())
    demand = Parses(cells.name, gauge.scale)
    if rows and gauge.parsed_rows >= _LEAST_FITTING * (gauge.parsed_rows + rows):
        is_fault = gauge.scale is not Scale.NUMBER or _are_slips(cells, gauge, misfits)
        problem = f"is not a {gauge.scale}, unlike the rest of its column,"
        if found := cells.objecting_to_values(KIND, misfits, problem, is_fault=is_fault):
            yield replace(found, demand=demand)
    elif not rows and not _must_be_text(cells.column, gauge) and len(values) > 2 and not _are_codes(cells):
        claim = f"{cells.name} holds {counted(gauge.parsed_rows, gauge.scale)} as text"
        filled = IsNull(cells.name, negated=True)
        yield Detection(KIND, (cells.name,), filled, cells.filled, "is held as text", False, claim=claim)


def _must_be_text(column: Column, gauge: Gauge) -> bool:
    return column.written or (gauge.scale is Scale.DATE and column.conventions.dates_are_text)


def misfits_of(cells: Cells, gauge: Gauge) -> Flags:
    values = cells.values
    misfits = cells.unclaimed & ~values.blank()
    if values.encoded.parsed is not None:
        misfits &= to_numpy(values.encoded.parsed.is_null())
    if misfits.any():
        texts = values.texts.filter(misfits)
        is_infinite = regex_flags(texts, NOT_FINITE, whole=True) & (gauge.scale is Scale.NUMBER)
        misfits[misfits] = ~parses(texts, gauge.scale, gauge.conventions[0]) & ~is_infinite
    return misfits


def _are_codes(cells: Cells) -> bool:
    return names_an_identifier(cells.name) or cells.is_called("phone|fax") or bool(are_codes(cells.values.texts).any())


def _are_slips(cells: Cells, gauge: Gauge, misfits: Flags) -> bool:
    """A column may mean to have other values too: ranges, the last step of a scale, or codes with a letter in them."""
    values = cells.values
    texts = values.texts.filter(misfits)
    counts = values.counts[misfits]
    if 2 * counts[regex_flags(texts, _ON_PURPOSE, whole=True)].sum() >= counts.sum():
        return False
    if np.count_nonzero(cells.unclaimed) <= _FEW_VALUES and counts.max() > max(1, 0.02 * cells.filled):
        return False
    widths = cells.digit_widths
    is_whole = widths.total() >= 0.95 * gauge.parsed_rows
    are_long = 2 * sum(rows for width, rows in widths.items() if width > 4) > widths.total()
    if not is_whole or not (_are_codes(cells) or are_long):
        return True
    forms = Counter(mask_of(texts).to_pylist())
    is_systematic = (
        len(texts) >= 3 and 2 * max(forms.values()) > len(texts) and "A" in max(forms, key=forms.__getitem__)
    )
    are_longer = 2 * np.count_nonzero(values.lengths()[misfits] > max(widths) + 1) > len(texts) > 2
    return not is_systematic and not are_longer
