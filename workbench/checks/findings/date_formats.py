"""Dates that are not written as most of their column's are."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date

import pyarrow as pa

from workbench.checks.findings.base import Detection, Mender
from workbench.checks.findings.cells import DATE_MASK, Cells
from workbench.conditions import Matches
from workbench.conditions.expressions import regex_flags
from workbench.conditions.measuring import Scale, parse, parses
from workbench.model.selection import DATE_ORDERS

KIND = "date-formats"
_MONTH = "month"
_DATE_PART = re.compile(r"(?:\w+,? )??\w+[-/., ]{1,2}\w+[-/., ]{1,2}\d+")
_EXPRESSIONS = {"yyyy": r"\d{4}", "n": r"\d\d?", _MONTH: r"\pL{3,9}"}


def _field_of(mask: str) -> str:
    if "9" not in mask:
        return _MONTH
    return "yyyy" if len(mask) == 4 else "n"


@dataclass(frozen=True, order=True)
class DateFormat:
    """Three fields and the marks between them. It tells neither 3/4 from 03/04, nor a date from a date and time."""

    parts: tuple[str, ...]

    @classmethod
    def of(cls, mask: str) -> "DateFormat | None":
        if not (found := re.fullmatch(DATE_MASK, mask)):
            return None
        fields = [_field_of(part) for part in found.groups()[::2]]
        return cls((fields[0], found[2], fields[1], found[4], fields[2]))

    @property
    def expression(self) -> str:
        fields = "".join(_EXPRESSIONS.get(part) or re.escape(part).replace("\\ ", " ") for part in self.parts)
        return rf"(?:\pL{{3,9}},? )?{fields}(?:[T, ]+\d.*)?"

    def spell(self, day: date, order: str) -> str | None:
        """`order` settles which of two numbers is the day."""
        first, mark, second, other_mark, third = self.parts
        fields = (first, second, third)
        if first == "yyyy":
            order = "ymd"
        elif _MONTH in fields:
            order = "mdy" if first == _MONTH else "dmy"
        if not order:
            return None
        month = day.strftime("%b") if _MONTH in fields else f"{day.month:02}"
        year = f"{day.year:04}" if "yyyy" in fields else f"{day.year % 100:02}"
        texts = [{"d": f"{day.day:02}", "m": month, "y": year}[letter] for letter in order]
        return f"{texts[0]}{mark}{texts[1]}{other_mark}{texts[2]}"


def formats_of(cells: Cells) -> Counter[DateFormat]:
    formats = Counter[DateFormat]()
    if cells.column.has_text and cells.gauge and cells.gauge.scale is Scale.DATE:
        for mask in cells.masks:
            if date_format := DateFormat.of(mask.value):
                formats[date_format] += mask.count
    return formats


def usual_format(formats: Counter[DateFormat]) -> DateFormat:
    return max(sorted(formats, reverse=True), key=formats.__getitem__)


def order_of(cells: Cells, date_format: DateFormat) -> str:
    """The order of day and month in the dates of one format, if those settle it themselves."""
    if date_format.parts[0] != "n" or _MONTH in date_format.parts:
        return "dmy"  # any will do
    texts, counts = cells.texts_where(Matches(cells.name, date_format.expression))
    fitting = {order: int(counts[parses(texts, Scale.DATE, order)].sum()) for order in DATE_ORDERS[:2]}
    return "" if len(set(fitting.values())) == 1 else max(fitting, key=fitting.__getitem__)


def find(cells: Cells) -> Iterator[Detection]:
    formats = formats_of(cells)
    if len(formats) < 2:
        return
    usual = usual_format(formats)
    others = sorted(formats.keys() - {usual})
    expression = "|".join(other.expression for other in others)
    mend = _respelling(usual, order_of(cells, usual), {other: order_of(cells, other) for other in others[:10]})
    problem = "is in another date format than most of its column"
    if cells.is_text:
        texts = cells.values.texts
        flags = regex_flags(texts, expression, whole=True).copy()
        odd = texts.filter(flags)
        flags[flags] = parses(odd, Scale.DATE, "dmy") | parses(odd, Scale.DATE, "mdy")
        found = cells.objecting_to_values(KIND, flags, problem, mend)
    else:
        found = cells.objecting_to_rows(KIND, Matches(cells.name, expression), problem, mend)
    if found:
        yield replace(found, demand=Matches(cells.name, usual.expression))


def _respelling(usual: DateFormat, usual_order: str, orders: dict[DateFormat, str]) -> Mender:
    def mend(texts: pa.Array) -> list[str | None]:
        mended: list[str | None] = [None] * len(texts)
        written = texts.to_pylist()
        for other, order in orders.items():
            (positions,) = regex_flags(texts, other.expression, whole=True).nonzero()
            parts = [_DATE_PART.match(written[at]) for at in positions.tolist()]
            days = pa.array([part[0] if part else "" for part in parts], texts.type)
            readings = [parse(days, Scale.DATE, one).to_pylist() for one in ([order] if order else DATE_ORDERS[:2])]
            for at, part, *meant in zip(positions.tolist(), parts, *readings, strict=True) if len(days) else ():
                if part and meant[0] and len(set(meant)) == 1 and (text := usual.spell(meant[0], usual_order)):
                    mended[at] = text + written[at][part.end() :]
        return mended

    return mend
