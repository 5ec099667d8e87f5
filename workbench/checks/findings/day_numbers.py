"""Dates that a spreadsheet has turned into its day numbers, in which 45292 is 1 January 2024."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date, datetime, timedelta

import pyarrow as pa

from workbench.checks.findings.base import Detection, Mender
from workbench.checks.findings.cells import Cells
from workbench.checks.findings.date_formats import formats_of, order_of, usual_format
from workbench.conditions import Between, Parses
from workbench.conditions.expressions import regex_flags
from workbench.conditions.measuring import Scale
from workbench.model.thresholds import names_an_identifier

KIND = "day-numbers"
_DAY_ZERO = datetime(1899, 12, 30)
_FIRST, _LAST = 10_000, 60_000  # 1927 to 2064
_DATE_NAMES = r"\b(dates?|datum|fecha|dob|dt|birthday|timestamp)\b|(?<!candi)(?<!up)(?<!vali)date\b|ed (on|at)$"
_COUNTING_NAMES = r"\b(to date|days|ytd|count)\b"
_PROBLEM = "holds a spreadsheet's day number instead of a date"


def find(cells: Cells) -> Iterator[Detection]:
    if cells.is_text and cells.share_masked(r"9{5}([.,]9+)?") and (found := _among_dates(cells)):
        yield replace(found, demand=Parses(cells.name, Scale.DATE))
    elif found := _whole_column(cells):
        yield found


def _as_dates(spell: Callable[[date], str | None]) -> Mender:
    def mend(texts: pa.Array) -> list[str | None]:
        mended = []
        for text in texts.to_pylist():
            try:
                moment = _DAY_ZERO + timedelta(seconds=round(float(text.replace(",", ".")) * 86_400))
            except (ValueError, OverflowError):  # such as 45,292.5
                moment = _DAY_ZERO
            day = spell(moment.date()) if moment.year > 1900 else None
            mended.append(f"{day} {moment.time()}" if day and moment.time() != _DAY_ZERO.time() else day)
        return mended

    return mend


def _among_dates(cells: Cells) -> Detection | None:
    if not (formats := formats_of(cells)):
        return None
    usual = usual_format(formats)
    order = order_of(cells, usual)
    flags = regex_flags(cells.values.texts, r"[1-5]\d{4}(?:[.,]\d+)?", whole=True)
    return cells.objecting_to_values(KIND, flags, _PROBLEM, _as_dates(lambda day: usual.spell(day, order)))


def _whole_column(cells: Cells) -> Detection | None:
    is_named = cells.is_called(_DATE_NAMES) and not cells.is_called(_COUNTING_NAMES)
    ladder = cells.ladder(Scale.NUMBER) if is_named and not names_an_identifier(cells.name) else None
    # R, SAS and Stata count days from 1960 or 1970, which gives numbers up to about 25,000.
    if not ladder or ladder.low(0.05) < _FIRST or ladder.high(0.05) > _LAST or ladder.high(0.25) < 27_000:
        return None
    numbers = Between(cells.name, low=str(_FIRST), high=str(_LAST))
    if cells.is_text:  # the real dates among them are no misfits
        cells.set_aside(regex_flags(cells.values.texts, r"\d+[-/.]\w+[-/.]\d+.*", whole=True))
    return cells.objecting_to_rows(KIND, numbers, _PROBLEM, _as_dates(date.isoformat))
