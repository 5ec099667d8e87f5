"""Data values inside a report.

A value is kept as text in one spelling per kind. Text holds what Python's own types cannot (nanoseconds, the year
290000, a NaN that equals itself), and it is what the saved file holds anyway.
"""

import hashlib
import math
import re
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from decimal import Context, Decimal
from enum import StrEnum
from fractions import Fraction
from typing import Any
from zoneinfo import ZoneInfo

SECOND = 10**9
DAY = 86_400 * SECOND
LONGEST_VALUE = 4_000
_CYCLE_DAYS = 146_097  # the calendar repeats every 400 years
_EPOCH = date(1970, 1, 1)
_MOMENT = re.compile(
    r"(?:(?P<year>-?\d{4,})-(?P<month>\d\d)-(?P<day>\d\d))?[ T]?"
    r"(?:(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.(?P<fraction>\d{1,9}))?)?(?P<zone>Z|[-+][\d:]+)?)?"
)


class Kind(StrEnum):
    TEXT = "text"
    INTEGER = "integer"
    DECIMAL = "decimal"
    FLOAT = "float"
    BOOLEAN = "boolean"
    DATE = "date"
    DATETIME = "datetime"
    TIME = "time"
    BINARY = "binary"
    OTHER = "other"  # a scalar that can only be compared, such as an interval
    NESTED = "nested"

    @property
    def is_number(self) -> bool:
        return self in (Kind.INTEGER, Kind.DECIMAL, Kind.FLOAT)

    @property
    def is_moment(self) -> bool:
        return self in (Kind.DATE, Kind.DATETIME, Kind.TIME)


def spell(value: object) -> str:
    match value:
        case float():
            if math.isfinite(value):
                return repr(value + 0.0).removesuffix(".0")
            return str(Decimal(value))
        case Decimal():
            return format(value if value else abs(value), "f")
        case timedelta():
            return spell_duration(value // timedelta(microseconds=1) * 1000)
        case bytes() | bytearray() | memoryview():
            return "0x" + value.hex().upper()
        case _:
            return str(value)


def shorten(text: str) -> str:
    """Keeps a report's size bounded when a column holds whole documents. A digest keeps different texts apart."""
    if len(text) <= LONGEST_VALUE:
        return text
    digest = hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=16).hexdigest()
    return f"{text[:LONGEST_VALUE]}… ‹{len(text) - LONGEST_VALUE:,} more characters, #{digest}›"


def comparable(text: str, kind: Kind) -> str:
    """One spelling for each value: 5 equals 5.00, a date its midnight, and an instant itself in any zone."""
    if kind.is_number and not text.isdecimal():
        number = native(text, Kind.DECIMAL)
        plain = format(number, "f") if isinstance(number, Decimal) else text
        return plain.rstrip("0").rstrip(".") if "." in plain else plain
    if kind is Kind.DATETIME and (zoned := re.fullmatch(r"(.{19})(\.\d+)?([-+][\d:]+)", text)):
        moment = native(zoned[1] + zoned[3], kind)
        if not isinstance(moment, str) and 1 < moment.year < 9999:
            text = str((moment - moment.utcoffset()).replace(tzinfo=None)) + (zoned[2] or "")
    return text.removesuffix(" 00:00:00") if kind is Kind.DATETIME else text


def spell_number(number: Fraction, kind: Kind, scale: int = 0) -> str:
    """A number of the column's kind. One that never ends in decimals, such as a mean, keeps at least 17 digits."""
    if kind is Kind.FLOAT and abs(number) < 2**1024 - 2**970:
        return spell(float(number))
    digits = max(17, len(str(abs(int(number)))) + scale + 6)
    text = format(Context(prec=digits).divide(Decimal(number.numerator), Decimal(number.denominator)), "f")
    whole, _, decimals = text.partition(".")
    decimals = decimals.rstrip("0").ljust(scale, "0")
    return f"{whole}.{decimals}" if decimals else whole


def civil_date(days: int) -> tuple[int, int, int]:
    """Year, month and day of a day since 1970, for any year."""
    cycles, rest = divmod(days, _CYCLE_DAYS)
    day = _EPOCH + timedelta(rest)
    return day.year + 400 * cycles, day.month, day.day


def first_of_month(year: int, month: int) -> int:
    """Days since 1970, for any year."""
    cycles, rest = divmod(year - 1970, 400)
    return (date(1970 + rest, month, 1) - _EPOCH).days + cycles * _CYCLE_DAYS


def time_zone(name: str) -> tzinfo:
    if offset := re.fullmatch(r"([+-])(\d\d):?(\d\d)", name):
        return timezone(int(offset[1] + "1") * timedelta(hours=int(offset[2]), minutes=int(offset[3])))
    return ZoneInfo(name)


def zone_offset(nanoseconds: int, zone: str) -> int:
    """Nanoseconds that the zone's clocks are ahead of UTC at this instant."""
    if not zone:
        return 0
    seconds = min(max(nanoseconds // SECOND, -62_000_000_000), 253_000_000_000)  # what datetime can hold
    instant = datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=seconds)
    offset = instant.astimezone(time_zone(zone)).utcoffset() or timedelta()
    return int(offset.total_seconds()) * SECOND


def spell_moment(nanoseconds: int, kind: Kind, zone: str = "") -> str:
    """A date or date and time, counted from 1970, or a time, counted from midnight."""
    if kind is Kind.TIME:
        return _clock(nanoseconds)
    offset = zone_offset(nanoseconds, zone)
    days, rest = divmod(nanoseconds + offset, DAY)
    year, month, day = civil_date(days)
    text = f"{'-' if year < 0 else ''}{abs(year):04}-{month:02}-{day:02}"
    if kind is Kind.DATE and not rest:
        return text
    sign = "-" if offset < 0 else "+"
    suffix = sign + _clock(abs(offset)).removesuffix(":00") if zone else ""
    return f"{text} {_clock(rest)}{suffix}"


def spell_duration(nanoseconds: int) -> str:
    days, rest = divmod(abs(nanoseconds), DAY)
    sign = "-" if nanoseconds < 0 else ""
    if not days:
        return sign + _clock(rest)
    return f"{sign}{days} {'day' if days == 1 else 'days'} {_clock(rest)}"


def _clock(nanoseconds: int) -> str:
    seconds, fraction = divmod(nanoseconds, SECOND)
    text = f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"
    return f"{text}.{fraction:09}".rstrip("0") if fraction else text


def native(text: str, kind: Kind) -> Any:
    """The Python value that a spelling stands for, or the spelling itself where Python's types would lose something."""
    try:
        match kind:
            case Kind.INTEGER:
                return int(text) if text.lstrip("-").isdigit() else Decimal(text)
            case Kind.DECIMAL:
                return Decimal(text)
            case Kind.FLOAT:
                return float(text)
            case Kind.BOOLEAN:
                return text == "True"
            case Kind.BINARY:
                return bytes.fromhex(text[2:])
            case Kind.DATE | Kind.DATETIME | Kind.TIME if not re.search(r"\.\d{7}", text):
                if kind is Kind.TIME:
                    return time.fromisoformat(text)
                return datetime.fromisoformat(text) if " " in text else date.fromisoformat(text)
    except (ValueError, ArithmeticError):
        pass
    return text


def order(text: str, kind: Kind) -> tuple[Decimal | int, str]:
    """A sort key that puts spellings in the order of their values."""
    if kind.is_number:
        number = native(text, Kind.DECIMAL)
        return (number, "") if isinstance(number, Decimal) and not number.is_nan() else (Decimal("Infinity"), text)
    year = re.match(r"-?\d+(?=-)", text) if kind.is_moment else None
    return int(year[0]) if year else 0, text


def magnitude(text: str, kind: Kind, zone: str = "") -> Fraction:
    """The number that a spelling stands for, in nanoseconds for a date or time. Raises ValueError if there is none."""
    if kind.is_number:
        if not re.fullmatch(r"\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,3})?\s*", text):
            raise ValueError(text)
        return Fraction(Decimal(text))
    match = _MOMENT.fullmatch(text.strip())
    if not match or not match["hour" if kind is Kind.TIME else "year"]:
        raise ValueError(text)
    part = {name: int(digits or 0) for name, digits in match.groupdict().items() if name not in ("fraction", "zone")}
    seconds = part["hour"] * 3600 + part["minute"] * 60 + part["second"]
    moment = seconds * SECOND + int((match["fraction"] or "").ljust(9, "0"))
    if kind is Kind.TIME:
        return Fraction(moment)
    date(2000 + part["year"] % 400, part["month"], part["day"])  # raises for 31 February
    moment += (first_of_month(part["year"], part["month"]) + part["day"] - 1) * DAY
    if not match["zone"]:
        return Fraction(moment - zone_offset(moment - zone_offset(moment, zone), zone))
    offset = 0 if match["zone"] == "Z" else magnitude(match["zone"][1:], Kind.TIME)
    return Fraction(moment + (offset if match["zone"][0] == "-" else -offset))
