"""Dates and times in text, converted with array arithmetic."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import partial

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.compute as pc

from workbench.model.values import SECOND
from workbench.sources.arrow import TEXT, to_numpy
from workbench.sources.spelling import date_patterns
from workbench.sources.spelling.base import SPACES, Counts, Parser, Survey, matches
from workbench.sources.spelling.centuries import FIRST_SHORT_YEAR, PAST_CAVEAT, USUAL_CAVEAT, Century
from workbench.sources.text_bytes import bytes_of, strings_of

NO_ZONE = 10**6
_ISO_TYPES = {10: pa.date32(), 19: pa.timestamp("s")}
_DAY_NUMBER = r"(?:[1-9]\d{4}|[3-9]\d{3})(?:[.,]\d+)?"  # a smaller number is more likely a year, or no date at all
_DAY_NUMBER_OF_1970 = 25_569
_DAY_NUMBERS_CAVEAT = "Numbers are read as Excel's day numbers, in which 45292 is 1 January 2024."


@dataclass
class _Moments:
    """Parallel to the texts. `offset` is in seconds, and `seconds` is already moved to UTC by it."""

    valid: npt.NDArray[np.bool_]
    seconds: Counts
    nanoseconds: Counts
    offset: Counts
    has_clock: bool = False
    short_years: bool = False
    needs_order: bool = False
    iso_pattern: str = ""  # if all the texts have it
    day_numbers: bool = False
    century: Counts | None = None  # the seconds to go back, where a two-digit year would lie in the future

    @property
    def past_seconds(self) -> Counts:
        return self.seconds if self.century is None else self.seconds - self.century


def _iso(values: pa.Array) -> _Moments | None:
    """The common case, at a tenth of the cost."""
    first = values[0].as_py()
    like_first = r"\d{4}-\d\d-\d\d" + (rf"{'T' if 'T' in first else ' '}\d\d:\d\d:\d\d" if len(first) > 10 else "")
    if len(first) in _ISO_TYPES and matches(values, like_first).all():
        with suppress(pa.ArrowInvalid):
            seconds = to_numpy(values.cast(_ISO_TYPES[len(first)]).cast(pa.timestamp("s")).view(pa.int64()))
            pattern = date_patterns.pattern_of(first, date_patterns.UNAMBIGUOUS[0])
            valid, nanoseconds, offsets = (np.full(len(values), value) for value in (True, 0, NO_ZONE))
            return _Moments(valid, seconds, nanoseconds, offsets, len(first) > 10, iso_pattern=pattern)
    return None


def _parse(values: pa.Array, expressions: list[str], day_numbers: bool = False) -> _Moments:
    if len(values) and expressions[0] == date_patterns.UNAMBIGUOUS[0] and (quick := _iso(values)):
        return quick
    everywhere = partial(np.full, len(values))
    found = _Moments(everywhere(False), everywhere(0), everywhere(0), everywhere(NO_ZONE))
    values = pc.utf8_trim(values, SPACES)
    rest = np.arange(len(values))
    for expression in expressions:
        fits = matches(values.take(rest), f"(?i){expression}")
        at, rest = rest[fits], rest[~fits]
        if len(at):
            _fill(found, at, pc.extract_regex(values.take(at), f"(?i)^(?:{expression})$"))
            found.needs_order |= expression not in date_patterns.UNAMBIGUOUS and bool(found.valid[at].any())
    if day_numbers and len(at := rest[matches(values.take(rest), _DAY_NUMBER)]):
        _fill_from_day_numbers(found, at, values.take(at))
    return found


def _fill_from_day_numbers(found: _Moments, at: Counts, texts: pa.Array) -> None:
    """The fraction is the time of day, which Excel keeps to a millisecond."""
    days = to_numpy(pc.replace_substring(texts, ",", ".").cast(pa.float64())) - _DAY_NUMBER_OF_1970
    milliseconds = np.rint(days * 86_400_000).astype(np.int64)
    found.valid[at] = True
    found.seconds[at] = milliseconds // 1000
    found.nanoseconds[at] = milliseconds % 1000 * 1_000_000
    found.has_clock |= bool((milliseconds % 86_400_000).any())
    found.day_numbers = True


def _fill(found: _Moments, at: Counts, parts: pa.StructArray) -> None:
    def text(name: str) -> pa.Array:
        return pc.utf8_lower(parts.field(name)) if name in parts.type.names else pa.repeat(pa.scalar("", TEXT), len(at))

    def number(digits: pa.Array, default: int = 0) -> Counts:
        return to_numpy(pc.if_else(pc.equal(digits, ""), None, digits).cast(pa.int64()).fill_null(default))

    year, day = number(text("year"), 1970), number(text("day"), 1)
    short = to_numpy(pc.binary_length(text("year"))) == 2
    year = np.where(short, FIRST_SHORT_YEAR + (year - FIRST_SHORT_YEAR) % 100, year)
    month = number(text("month"), 1)
    if "month_name" in parts.type.names:
        named = pc.index_in(text("month_name"), pa.array(list(date_patterns.MONTHS), TEXT))
        month = to_numpy(pa.array(list(date_patterns.MONTHS.values())).take(named).fill_null(0))
    months = ((year - 1970) * 12 + month - 1).astype("datetime64[M]")
    first, following = (m.astype("datetime64[D]").astype(np.int64) for m in (months, months + 1))
    valid = (year >= 1) & (month >= 1) & (month <= 12) & (day >= 1) & (day <= following - first)

    hour, minute, second = (number(text(name)) for name in ("hour", "minute", "second"))
    am, pm = (to_numpy(pc.equal(text("half"), half)) for half in ("am", "pm"))
    valid &= (hour <= np.where(am | pm, 12, 23)) & (minute < 60) & (second < 60)
    hour = np.where(am | pm, hour % 12 + 12 * pm, hour)

    zone = text("zone")
    clock = number(pc.utf8_rpad(pc.replace_substring_regex(zone, r"\D", ""), 4, "0"))
    offset = (clock // 100 * 3600 + clock % 100 * 60) * np.where(to_numpy(pc.starts_with(zone, "-")), -1, 1)
    found.valid[at] = valid & (np.abs(offset) < 86_400)
    found.seconds[at] = (first + day - 1) * 86_400 + hour * 3600 + minute * 60 + second - offset
    found.nanoseconds[at] = number(pc.utf8_rpad(text("fraction"), 9, "0"))
    found.offset[at] = np.where(to_numpy(pc.equal(zone, "")), NO_ZONE, offset)
    found.has_clock |= bool(pc.any(pc.not_equal(text("hour"), "")).as_py())
    if short.any():
        found.short_years = True
        in_future = short & (first + day - 1 > (date.today() - date(1970, 1, 1)).days)
        century_earlier = (months - 1200).astype("datetime64[D]").astype(np.int64)
        if found.century is None:
            found.century = np.zeros(len(found.seconds), np.int64)
        found.century[at] = np.where(in_future, (first - century_earlier) * 86_400, 0)


def _with_zeros(texts: pa.Array) -> pa.Array:
    """Each digit becomes 0, which leaves few distinct texts."""
    offsets, data = bytes_of(texts.cast(TEXT))
    zeros = np.where(data - np.uint8(ord("0")) < 10, np.uint8(ord("0")), data)
    return strings_of(offsets, zeros)


def _expressions_for(order: str) -> list[str]:
    return date_patterns.UNAMBIGUOUS + date_patterns.in_order(order) if order else date_patterns.CLOCK_ONLY


def are_moments(texts: pa.Array, order: str) -> npt.NDArray[np.bool_]:
    """Which texts are real dates in this order or, without an order, times of day."""
    return _parse(texts, _expressions_for(order)).valid


def zone_name(offsets: set[int]) -> str | None:
    if (offset := min(offsets)) == NO_ZONE:
        return None
    if len(offsets) > 1 or not offset:
        return "UTC"
    return f"{'+-'[offset < 0]}{abs(offset) // 3600:02}:{abs(offset) // 60 % 60:02}"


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
        self._expressions = [date_patterns.from_pattern(pattern)] if pattern else _expressions_for(order)
        self._pattern = pattern
        self._rows_by_pattern = Counter[str]()
        self._has_clock = with_clock
        self._iso_spellings: set[str] = set()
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
        found = _parse(values, self._expressions, self._takes_day_numbers)
        self.misfit_rows += int(counts[~found.valid].sum())
        self._iso_spellings.add(found.iso_pattern)
        if found.valid.any():
            seconds = found.seconds[found.valid]
            offsets = found.offset[found.valid]
            self._extremes += [int(seconds.min()), int(seconds.max())]
            past_seconds = found.past_seconds[found.valid]
            self._past_extremes += [int(past_seconds.min()), int(past_seconds.max())]
            self._has_day_numbers |= found.day_numbers
            self._offsets |= {int(offsets.min()), int(offsets.max())}
            self._nanoseconds |= bool((found.nanoseconds[found.valid] % 1000).any())
            self._has_clock |= found.has_clock
            self._short_years |= found.short_years
            self.needs_order |= found.needs_order and bool(self.order)
            if found.iso_pattern:
                self._rows_by_pattern[found.iso_pattern] += int(counts.sum())
            elif not self._pattern:
                self._count_patterns(values.filter(found.valid), counts[found.valid])
            self.checksum = hash((self.checksum, seconds.tobytes()))

    def _count_patterns(self, values: pa.Array, counts: Counts) -> None:
        shapes = pc.dictionary_encode(_with_zeros(values))
        weights = np.bincount(to_numpy(shapes.indices), counts).tolist()
        for shape, rows in zip(shapes.dictionary.to_pylist(), weights, strict=True):
            patterns = (date_patterns.pattern_of(shape, own) for own in self._expressions)
            if pattern := next(filter(None, patterns), ""):
                self._rows_by_pattern[pattern] += int(rows)

    @property
    def _usual_pattern(self) -> str:
        return max(sorted(self._rows_by_pattern), key=self._rows_by_pattern.__getitem__, default="")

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
            one_spelling=len(self._iso_spellings) == 1 and "" not in self._iso_spellings,
            lossless=in_nanoseconds or not self._nanoseconds,
            caveat=self._caveat(),
        )

    def _convert(self, arrow_type: pa.DataType, values: pa.Array) -> pa.Array:
        found = _parse(values, self._expressions, self._takes_day_numbers)
        seconds = found.past_seconds if self._is_in_the_past else found.seconds
        if arrow_type == pa.date32():
            return pa.array((seconds // 86_400).astype(np.int32), mask=~found.valid).view(arrow_type)
        tick = 1 if arrow_type.unit == "ns" else 1000
        return pa.array(seconds * (SECOND // tick) + found.nanoseconds // tick, mask=~found.valid).view(arrow_type)
