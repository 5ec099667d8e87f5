"""Dates and times in text, converted with array arithmetic."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import cache, partial

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.compute as pc

from workbench.model.values import SECOND
from workbench.sources.arrow import to_numpy
from workbench.sources.base import blocks
from workbench.sources.spelling import date_patterns
from workbench.sources.spelling.base import SPACES, Counts, Parser, Survey, matches
from workbench.sources.spelling.centuries import FIRST_SHORT_YEAR, PAST_CAVEAT, USUAL_CAVEAT, Century
from workbench.sources.spelling.date_fields import Fields, Layout
from workbench.sources.text_bytes import Ints

NO_ZONE = 10**6
_NANOSECONDS_FOR_DIGITS = 10 ** np.arange(9, -1, -1)
_DAY_NUMBER = r"(?:[1-9]\d{4}|[3-9]\d{3})(?:[.,]\d+)?"  # a smaller number is more likely a year, or no date at all
_DAY_NUMBER_OF_1970 = 25_569
_DAY_NUMBERS_CAVEAT = "Numbers are read as Excel's day numbers, in which 45292 is 1 January 2024."


@dataclass
class _Moments:
    """What texts stand for, in parallel arrays. `offset` is in seconds, and `seconds` is already moved to UTC by it."""

    fields: Fields
    valid: npt.NDArray[np.bool_]
    seconds: Counts
    nanoseconds: Counts
    offset: Counts
    has_clock: bool = False
    short_years: bool = False
    needs_order: bool = False
    day_numbers: bool = False
    century: Counts | None = None  # the seconds to go back, where a two-digit year would lie in the future

    @property
    def past_seconds(self) -> Counts:
        return self.seconds if self.century is None else self.seconds - self.century


def _parse(values: pa.Array, expressions: list[str], day_numbers: bool = False) -> _Moments:
    moments = _moments(Fields(values, expressions), len(values))
    if day_numbers:
        values = pc.utf8_trim(values, SPACES)
        if len(at := np.flatnonzero(matches(values, _DAY_NUMBER) & ~moments.fields.fits[moments.fields.shape_of])):
            _fill_from_day_numbers(moments, at, values.take(at))
    return moments


def _fill_from_day_numbers(moments: _Moments, at: Counts, texts: pa.Array) -> None:
    """The fraction is the time of day, which Excel keeps to a millisecond."""
    days = to_numpy(pc.replace_substring(texts, ",", ".").cast(pa.float64())) - _DAY_NUMBER_OF_1970
    milliseconds = np.rint(days * 86_400_000).astype(np.int64)
    moments.valid[at] = True
    moments.seconds[at] = milliseconds // 1000
    moments.nanoseconds[at] = milliseconds % 1000 * 1_000_000
    moments.has_clock |= bool((milliseconds % 86_400_000).any())
    moments.day_numbers = True


@cache
def _first_days() -> Counts:
    """The first day of each month from the year 0 on, counted in days from 1970."""
    return np.arange(-1970 * 12, 8_040 * 12).astype("datetime64[M]").astype("datetime64[D]").astype(np.int64)


def _moments(fields: Fields, count: int) -> _Moments:
    def everywhere(entries: Ints, kind: type = np.int64) -> Ints:
        return np.broadcast_to(entries, count).astype(kind)

    def has(test: Callable[[Layout], object]) -> Ints:
        passing = {at: 1 for at, layout in layouts.items() if test(layout)}
        return fields.each(passing).astype(bool) if passing else np.zeros(1, bool)

    layouts = fields.layouts
    year, month, day = fields.number("year", 1970), fields.number("month", 1), fields.number("day", 1)
    if (short := has(lambda layout: layout.spans.get("year", (0, 0))[1] == 2)).any():
        year = np.where(short, FIRST_SHORT_YEAR + (year - FIRST_SHORT_YEAR) % 100, year)
    if named := {at: layout.month for at, layout in layouts.items() if layout.month is not None}:
        month = np.where(has(lambda layout: layout.month is not None), fields.each(named), month)
    months = year * 12 + month - 1
    first, following = (_first_days().take(index, mode="clip") for index in (months, months + 1))
    has_layout = has(lambda layout: True)
    valid = has_layout & (year >= 1) & (month >= 1) & (month <= 12) & (day >= 1) & (day <= following - first)

    hour, minute, second = map(fields.number, ("hour", "minute", "second"))
    halved = has(lambda layout: layout.half)
    valid = valid & (hour <= np.where(halved, 12, 23)) & (minute < 60) & (second < 60)
    if halved.any():
        hour = np.where(halved, hour % 12 + 12 * has(lambda layout: layout.half == "pm"), hour)

    sign = fields.each({at: layout.zone_sign for at, layout in layouts.items()})
    offset = (fields.number("zone_hour") * 3600 + fields.number("zone_minute") * 60) * sign
    moments = _Moments(
        fields,
        everywhere(valid & (np.abs(offset) < 86_400), bool),
        everywhere((first + (day - 1)) * 86_400 + (hour * 3600 + minute * 60 + second - offset)),
        everywhere(fields.number("fraction") * _NANOSECONDS_FOR_DIGITS.take(fields.width("fraction"))),
        everywhere(np.where(sign, offset, NO_ZONE)),
        has_clock=any("hour" in layout.spans for layout in layouts.values()),
        short_years=bool(short.any()),
    )
    moments.needs_order = bool(
        (moments.valid & has(lambda layout: layout.expression not in date_patterns.UNAMBIGUOUS)).any()
    )
    if moments.short_years:
        in_future = short & (first + day - 1 > (date.today() - date(1970, 1, 1)).days)
        century_earlier = _first_days().take(months - 1200, mode="clip")
        moments.century = everywhere(np.where(in_future, (first - century_earlier) * 86_400, 0))
    return moments


def expressions_for(order: str) -> list[str]:
    return date_patterns.UNAMBIGUOUS + date_patterns.in_order(order) if order else date_patterns.CLOCK_ONLY


def are_moments(texts: pa.Array, order: str) -> npt.NDArray[np.bool_]:
    """Which texts are real dates in this order or, without an order, times of day."""
    return _parse(texts, expressions_for(order)).valid


def zone_name(offsets: set[int]) -> str | None:
    if (offset := min(offsets)) == NO_ZONE:
        return None
    if len(offsets) > 1 or not offset:
        return "UTC"
    return f"{'-' if offset < 0 else '+'}{abs(offset) // 3600:02}:{abs(offset) // 60 % 60:02}"


class DateSurvey(Survey):
    """Dates in one `order` of day, month and year, or in the user's `pattern`; with neither, times of day."""

    def __init__(
        self,
        order: str = "",
        pattern: str = "",
        with_clock: bool = False,
        century: Century = Century.USUAL,
        day_numbers: bool = False,
    ) -> None:
        self.order = order
        self._century = century
        self._takes_day_numbers = day_numbers
        self._has_day_numbers = False
        self._expressions = [date_patterns.from_pattern(pattern)] if pattern else expressions_for(order)
        self._pattern = pattern
        self._rows_by_pattern = Counter[str]()
        self._has_clock = with_clock
        self._shapes: set[str] = set()  # with an empty one for texts that may spell a moment in several ways
        self._offsets: set[int] = set()
        self._extremes: list[int] = []
        self._past_extremes: list[int] = []
        self._short_years = self._nanoseconds = self.needs_order = False
        self.checksum = 0  # equal for two orders only where every date reads the same both ways, such as 03/03

    @property
    def span(self) -> int:
        return max(self._extremes, default=0) - min(self._extremes, default=0)

    @property
    def _is_in_the_past(self) -> bool:
        if self._century is Century.CLOSEST:
            # Moving every date by a century can change the span by a leap day, which is no evidence.
            return max(self._past_extremes) - min(self._past_extremes) < self.span - 2 * 86_400
        return self._century is Century.PAST

    def _caveat(self) -> str:
        caveats = [_DAY_NUMBERS_CAVEAT] if self._has_day_numbers else []
        if self._short_years:
            caveats.append(PAST_CAVEAT if self._is_in_the_past else USUAL_CAVEAT)
        return " ".join(caveats)

    def add(self, values: pa.Array, counts: Counts) -> None:
        moments = _parse(values, self._expressions, self._takes_day_numbers)
        self.misfit_rows += int(counts[~moments.valid].sum())
        if moments.valid.any():
            seconds = moments.seconds[moments.valid]
            offsets = moments.offset[moments.valid]
            self._extremes += [int(seconds.min()), int(seconds.max())]
            past_seconds = moments.past_seconds[moments.valid]
            self._past_extremes += [int(past_seconds.min()), int(past_seconds.max())]
            self._has_day_numbers |= moments.day_numbers
            self._offsets |= {int(offsets.min()), int(offsets.max())}
            self._nanoseconds |= bool((moments.nanoseconds[moments.valid] % 1000).any())
            self._has_clock |= moments.has_clock
            self._short_years |= moments.short_years
            self.needs_order |= moments.needs_order and bool(self.order)
            self._count_patterns(moments.fields, counts * moments.valid)
            self.checksum = hash((self.checksum, seconds.tobytes()))

    def _count_patterns(self, fields: Fields, counts: Counts) -> None:
        rows = np.bincount(fields.shape_of, counts)
        for at, layout in fields.layouts.items():
            if rows[at]:
                self._shapes.add(fields.shapes[at] if layout.spells_each_once else "")
                self._rows_by_pattern[date_patterns.pattern_of(fields.shapes[at], layout.expression)] += int(rows[at])

    @property
    def _usual_pattern(self) -> str:
        return max(sorted(self._rows_by_pattern), key=self._rows_by_pattern.__getitem__, default="")

    def take_zoneless_as_utc(self) -> None:
        """Lets the times so far be compared, even if only some of them have a zone."""
        self._offsets = {0 if offset == NO_ZONE else offset for offset in self._offsets}

    def parser(self) -> Parser | None:
        if not self._extremes or (NO_ZONE in self._offsets and len(self._offsets) > 1):
            return None  # times with and without a zone cannot be compared
        in_nanoseconds = self._nanoseconds and max(map(abs, self._extremes)) < 2**63 // SECOND - 1
        if "<year>" not in self._expressions[0]:
            arrow_type = pa.time64("ns")
        elif self._has_clock:
            arrow_type = pa.timestamp("ns" if in_nanoseconds else "us", zone_name(self._offsets))
        else:
            arrow_type = pa.date32()
        return Parser(
            arrow_type,
            partial(self._convert, arrow_type),
            self.misfit_rows,
            question="date_order" if self.needs_order else "",
            answer=self.order,
            spelling=self._pattern or self._usual_pattern,
            one_spelling=len(self._shapes) == 1 and "" not in self._shapes and not self._has_day_numbers,
            lossless=in_nanoseconds or not self._nanoseconds,
            caveat=self._caveat(),
        )

    def _convert(self, arrow_type: pa.DataType, values: pa.Array) -> pa.Array:
        pieces = [self._convert_some(arrow_type, values[block]) for block in blocks(len(values), 2**15)]
        return pa.concat_arrays([pa.nulls(0, arrow_type), *pieces])

    def _convert_some(self, arrow_type: pa.DataType, values: pa.Array) -> pa.Array:
        moments = _parse(values, self._expressions, self._takes_day_numbers)
        seconds = moments.past_seconds if self._is_in_the_past else moments.seconds
        if arrow_type == pa.date32():
            return pa.array((seconds // 86_400).astype(np.int32), mask=~moments.valid).view(arrow_type)
        tick = 1 if arrow_type.unit == "ns" else 1000
        return pa.array(seconds * (SECOND // tick) + moments.nanoseconds // tick, mask=~moments.valid).view(arrow_type)
