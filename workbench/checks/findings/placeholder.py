"""A word, number or date that stands for "no value"."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pyarrow as pa

from workbench.checks.findings.base import Detection
from workbench.checks.findings.cells import Cells
from workbench.checks.findings.ladder import Ladder
from workbench.conditions import Between, HasFlaw, OneOf, all_of, any_of, flaws
from workbench.conditions.base import RowTest
from workbench.conditions.expressions import regex_flags
from workbench.conditions.measuring import Scale
from workbench.conditions.values import Flags, Values, among
from workbench.model.thresholds import names_an_identifier
from workbench.model.values import DAY, Kind, magnitude

KIND = flaws.PLACEHOLDER
DAYS = ("0001-01-01", "1753-01-01", "1899-12-30", "1899-12-31", "1900-01-01", "1970-01-01", "2999-12-31", "9999-12-31")
OPEN_ENDS = r"\b(end|to|until|thru|through|bis)\b|expir|enddate|validto"  # where a far date means "no end yet"
_NUMBERS = {sign * (10**digits - 1) for digits in range(2, 10) for sign in (1, -1)}
_PRICES = r"price|fee|cost|amount|preis"  # which often end in nines
_NO_ADDRESS = (
    r"(?i)(?:unknown|none|null|n/?a|no|nobody|missing|dummy|fake|test|x+|declined|refused"
    r"|no[-_.]?(?:e-?)?mail|not[-_.]?(?:provided|given|available|known))@\S+"
)
_LEAST_GAP = 365 * DAY  # between a placeholder date and the others
_FEW_CODES = 5
_PROBLEM = "has a placeholder instead of a value"


def find(cells: Cells) -> Iterator[Detection]:
    spans = [*_days(cells), *_numbers(cells)]
    if found := (_words(cells) if cells.is_text else None) or _in_spans(cells, spans):
        together = "have placeholders instead of values"
        yield replace(found, family=KIND, together=together, least_family=3)


def _emptied(texts: pa.Array) -> list[str]:
    return [""] * len(texts)


def _words(cells: Cells) -> Detection | None:
    values = cells.values
    read_as = Values(cells.gauge.column, values.encoded) if cells.gauge else values
    flags = flaws.placeholders(read_as)
    if cells.share_masked(r"(?=.*9).{4,}") > 0.8:  # among long codes, NA is neither Namibia nor North America
        flags = flags | among(values.texts, ["NA"])
    addresses = _made_up_addresses(cells)
    flags = flags | addresses
    if not flags.any():
        return None
    flags &= values.octets() > 0  # the empty text is plainly empty, and is counted so
    if among(values.texts, ["+"]).any():  # then the dash is a minus
        flags &= ~among(values.texts, ["-"])
    if cells.share_masked("AAA") > 0.8 and len(values) > 20:  # such as the codes of airports
        flags &= ~among(values.texts, ["TBA", "TBD", "NIL", "NAN"])
    if np.count_nonzero(is_code := regex_flags(values.texts, "[A-Z]{2} *", whole=True)) > _FEW_CODES:
        flags &= ~is_code  # ND is North Dakota, even beside regions that have numbers
    if cells.is_called(OPEN_ENDS):
        flags &= ~among(values.texts, DAYS[-2:])
    found = cells.objecting_to_values(KIND, flags, _PROBLEM, _emptied)
    demand: RowTest = HasFlaw(cells.name, KIND, negated=True)
    if addresses.any():
        demand = all_of(demand, OneOf(cells.name, tuple(values.texts.filter(addresses).to_pylist()), negated=True))
    return found and replace(found, demand=demand)


def _made_up_addresses(cells: Cells) -> Flags:
    """Flags what people type where a form insists on an e-mail address, if it repeats and most others do not."""
    values = cells.values
    flags = np.zeros(len(values), bool)
    if cells.share_masked(".+@.+") > 0.5:
        flags = values.counts > 1
        flags[flags] = regex_flags(values.texts.filter(flags), _NO_ADDRESS, whole=True)
    return flags & bool(2 * len(values) > values.counts[~flags].sum())


def _in_spans(cells: Cells, spans: list[Between]) -> Detection | None:
    found = cells.objecting_to_rows(KIND, any_of(*spans), _PROBLEM, _emptied) if spans else None
    denied: list[RowTest] = [span.opposite() for span in spans]
    return found and replace(found, demand=all_of(*denied))


def day_span(ladder: Ladder, day: str) -> Between:
    end = ladder.spell(magnitude(day, Kind.DATE, ladder.column.zone) + DAY)
    return Between(ladder.column.name, low=day, high=end, below_high=True)


def _days(cells: Cells) -> Iterator[Between]:
    """Among other dates of its time, 1 January 1900 is just a date."""
    if not (ladder := cells.ladder(Scale.DATE)):
        return
    for day in DAYS[:-2] if cells.is_called(OPEN_ENDS) else DAYS:
        start = magnitude(day, Kind.DATE, ladder.column.zone)
        if ladder.lows[0] < start + DAY and start <= ladder.highs[0]:
            before, first, end, after = ladder.below(start - _LEAST_GAP, start, start + DAY, start + _LEAST_GAP)
            is_lonely = day == "1970-01-01" and after - before == end - first and (not before or end - first > 1)
            if end > first and (is_lonely or (day != "1970-01-01" and after - before < 3 * (end - first))):
                yield day_span(ladder, day)


def _numbers(cells: Cells) -> Iterator[Between]:
    """Finds numbers such as -999, at the far end of the column's numbers and well apart from the next."""
    ladder = cells.ladder(Scale.NUMBER)
    if not ladder or ladder.count < 20 or names_an_identifier(cells.name):
        return
    for extreme in {ladder.lows[0], ladder.highs[0]} & _NUMBERS:
        first, end = ladder.below(extreme, extreme + Fraction(1, 1000))
        if end - first > ladder.count // 2 or (0 < extreme < 10_000 and cells.is_called(_PRICES)):
            continue
        nearest = ladder.at_rank(end if extreme == ladder.lows[0] else first - 1)
        reach = max(abs(nearest - ladder.median), abs(ladder.median), ladder.high(0.25) - ladder.low(0.25))
        is_apart = abs(extreme - nearest) > 2 * reach or (extreme < 0 < nearest and extreme < -99)
        if is_apart and (end - first > 1 or abs(extreme) > 99):
            cells.claimed_numbers.append(extreme)
            yield Between(cells.name, low=ladder.spell(extreme), high=ladder.spell(extreme))
