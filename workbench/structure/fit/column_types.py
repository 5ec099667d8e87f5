"""The column types that we check. Each says whether it would keep a value unchanged."""

import json
import math
import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from enum import Enum, auto
from typing import ClassVar

import numpy as np

from workbench.conditions.measuring import Scale
from workbench.model.values import Kind

NUMBER = r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,6})?"
NOT_FINITE = r"(?i:nan|[-+]?inf(?:inity)?)"
MOMENT = (
    r"(-?[0-9]{4,}-[0-9]{2}-[0-9]{2})"
    r"(?:[ T]([0-9]{2}:[0-9]{2}(?::[0-9]{2})?)(?:\.([0-9]+))?(Z|[-+][0-9]{2}(?::[0-9]{2}){0,2})?)?"
)
CLOCK = r"(-?)([0-9]{1,3}):([0-5][0-9])(?::([0-5][0-9])(?:\.([0-9]+))?)?"
_LEADING_ZERO = re.compile(r"\s*[-+]?0[0-9]")
_PHONE_NUMBER = re.compile(r"\s*\+[0-9 ]{8,}")
_TRUE = ("true", "t", "yes", "y", "1")
_FALSE = ("false", "f", "no", "n", "0")


class DoesNotFit(Exception):
    """The value would be refused or changed. The text goes on from "It"."""


class Unsure(Exception):
    """We cannot say what would become of the value. The text is a sentence."""


@dataclass(slots=True)
class Cell:
    """`meant` is the number, date or time that it stands for, on the type's scale, spelled as in a report."""

    kind: Kind
    written: str
    meant: str | None


class ColumnType(ABC):
    scale: ClassVar[Scale | None] = None
    other_kinds: ClassVar[tuple[Kind, ...]] = ()  # which of binary, nested and other values it can judge

    @abstractmethod
    def admit(self, cell: Cell) -> str:
        """The value in a spelling that the target reads. Raises DoesNotFit or Unsure."""

    def size(self, admitted: str) -> int:
        """No fewer than the bytes that it takes in the target."""
        return len(admitted.encode()) + 8


def _number(cell: Cell) -> Decimal:
    if cell.meant is None:
        raise DoesNotFit("is not a number")
    if _LEADING_ZERO.match(cell.written):
        raise DoesNotFit("would lose its leading zeros")
    if cell.kind is Kind.TEXT and _PHONE_NUMBER.fullmatch(cell.written):
        raise DoesNotFit("would lose its plus sign")
    return Decimal(cell.meant)


def _not_finite(number: Decimal, takes_nan: bool, takes_infinity: bool) -> str:
    if number.is_nan() and not takes_nan:
        raise DoesNotFit("is NaN, which the type cannot hold")
    if number.is_infinite() and not takes_infinity:
        raise DoesNotFit("is infinite, which the type cannot hold")
    return str(number)


def _significant_digits(number: Decimal) -> int:
    return len(bytes(number.as_tuple().digits).rstrip(b"\0"))


def _decimals(number: Decimal) -> int:
    """Negative for a multiple of ten."""
    return _significant_digits(number) - number.adjusted() - 1


@dataclass(frozen=True)
class Integer(ColumnType):
    scale = Scale.NUMBER

    low: int
    high: int
    takes_truths: bool = False  # as 1 and 0

    @classmethod
    def of(cls, bits: int, unsigned: bool = False, takes_truths: bool = False) -> "Integer":
        low = 0 if unsigned else -(2 ** (bits - 1))
        return cls(low, low + 2**bits - 1, takes_truths)

    def admit(self, cell: Cell) -> str:
        if cell.kind is Kind.BOOLEAN and self.takes_truths:
            return Boolean().admit(cell)
        number = _number(cell)
        if not number.is_finite():
            raise DoesNotFit("is not a number")
        if not self.low <= number <= self.high:
            raise DoesNotFit(f"is outside {self.low:,} to {self.high:,}")
        if number != int(number):
            raise DoesNotFit("is not a whole number")
        return str(int(number))


@dataclass(frozen=True)
class Exact(ColumnType):
    """A decimal type."""

    scale = Scale.NUMBER

    whole_digits: int
    decimals: int
    unsigned: bool = False
    takes_nan: bool = False
    takes_infinity: bool = False

    def admit(self, cell: Cell) -> str:
        number = _number(cell)
        if not number.is_finite():
            return _not_finite(number, self.takes_nan, self.takes_infinity)
        if not number:
            return "0"
        if self.unsigned and number < 0:
            raise DoesNotFit("is negative")
        if number.adjusted() >= self.whole_digits:
            raise DoesNotFit(f"has more than {self.whole_digits} digits before the point")
        if _decimals(number) > self.decimals:
            raise DoesNotFit(f"has more than {self.decimals} decimals, and would be rounded")
        return format(number, "f")


@dataclass(frozen=True)
class Floating(ColumnType):
    """A value is kept if the nearest float gives back all of its digits."""

    scale = Scale.NUMBER

    single: bool = False
    takes_nan: bool = False
    takes_infinity: bool = False
    within: Exact | None = None  # MariaDB's FLOAT(7,2) and DOUBLE UNSIGNED

    def admit(self, cell: Cell) -> str:
        number = _number(cell)
        if not number.is_finite():
            return _not_finite(number, self.takes_nan, self.takes_infinity)
        if self.within:
            self.within.admit(cell)
        if not number:
            return "0"
        stored = float(number)
        if math.isinf(stored) or (self.single and abs(stored) > float(np.finfo(np.float32).max)):
            raise DoesNotFit("is too large for the type")
        nearest = np.float32(stored) if self.single else stored
        if number != Decimal(str(nearest)) and number != Decimal(f"{nearest:.{_significant_digits(number) - 1}e}"):
            raise DoesNotFit("has more digits than the type keeps, or is too small, and would change")
        return str(number)


@dataclass(frozen=True)
class Boolean(ColumnType):
    def admit(self, cell: Cell) -> str:
        word = cell.written.lower()
        if word not in _TRUE + _FALSE:
            raise DoesNotFit("is neither true nor false")
        return "1" if word in _TRUE else "0"


def _fraction(digits: str | None, most: int) -> str:
    kept = (digits or "").rstrip("0")
    if len(kept) > most:
        raise DoesNotFit("has fractions of a second, which would be lost")
    return f".{kept}" if kept else ""


class Zones(Enum):
    """What a type does with a time that has a zone."""

    KEPT = auto()
    DROPPED = auto()
    AS_UTC = auto()


@dataclass(frozen=True)
class Moment(ColumnType):
    """A date, or with `fraction_digits` a date and time."""

    scale = Scale.DATE

    fraction_digits: int | None = None
    zones: Zones = Zones.DROPPED
    takes_infinity: bool = False

    def admit(self, cell: Cell) -> str:
        if self.takes_infinity and cell.written in ("infinity", "-infinity"):
            return cell.written
        if not (found := re.fullmatch(MOMENT, cell.meant or "")):
            raise DoesNotFit("is not a date")
        day, clock, fraction, zone = found.groups()
        if len(day) > len("9999-12-31"):
            raise Unsure("Years before 1 or after 9999 are not checked.")
        try:
            moment = datetime.fromisoformat(f"{day} {clock or '00:00'}{zone or ''}")
            in_utc = moment.astimezone(UTC) if zone else moment
        except (ValueError, OverflowError):
            raise DoesNotFit("is not a date") from None
        has_clock = moment.hour or moment.minute or moment.second or int(fraction or 0)
        if self.fraction_digits is None and has_clock:
            raise DoesNotFit("has a time of day, which would be lost")
        if self.zones is Zones.DROPPED and moment.utcoffset():
            raise DoesNotFit("has a time zone, which would be lost")
        if self.fraction_digits is None:
            return day
        text = str(in_utc.replace(tzinfo=None)) + _fraction(fraction, self.fraction_digits)
        return f"{text}+00:00" if zone and self.zones is Zones.KEPT else text


@dataclass(frozen=True)
class Clock(ColumnType):
    scale = Scale.TIME
    other_kinds = (Kind.OTHER,)  # a duration

    fraction_digits: int
    is_duration: bool = False  # MariaDB's, which may be negative or longer than a day

    def admit(self, cell: Cell) -> str:
        if not (found := re.fullmatch(CLOCK, cell.meant or "")):
            if cell.kind is Kind.OTHER:
                raise Unsure("Durations that are not written as hours, minutes and seconds are not checked.")
            raise DoesNotFit("is not a time")
        sign, hours, minutes, seconds, digits = found.groups(default="0")
        fraction = _fraction(digits, self.fraction_digits)
        length = timedelta(hours=int(hours), minutes=int(minutes), seconds=int(seconds) + bool(fraction))
        longest = timedelta(hours=839, seconds=-1) if self.is_duration else timedelta(hours=24)
        if length > longest or (sign and not self.is_duration):
            raise DoesNotFit("is not a time")
        return f"{sign}{int(hours):02}:{minutes}:{int(seconds):02}{fraction}"


@dataclass(frozen=True)
class Text(ColumnType):
    other_kinds: ClassVar[tuple[Kind, ...]] = (Kind.NESTED, Kind.OTHER)

    most_characters: int | None = None
    most_bytes: int | None = None  # in UTF-8
    takes_nul: bool = True
    drops_trailing_spaces: bool = False

    def admit(self, cell: Cell) -> str:
        text = cell.written
        if self.most_characters is not None and len(text) > self.most_characters:
            raise DoesNotFit(f"is longer than {self.most_characters:,} characters")
        if self.most_bytes is not None and len(text.encode()) > self.most_bytes:
            raise DoesNotFit(f"is longer than {self.most_bytes:,} bytes")
        if not self.takes_nul and "\0" in text:
            raise DoesNotFit("holds a NUL character")
        if self.drops_trailing_spaces and text.endswith(" "):
            raise DoesNotFit("would lose its trailing spaces")
        return text


@dataclass(frozen=True)
class Literal(Text):
    """A type such as an address or an array, whose text the target parses. A nested value has no such text."""

    other_kinds: ClassVar[tuple[Kind, ...]] = (Kind.OTHER,)

    def size(self, admitted: str) -> int:
        return 8 * len(admitted.encode()) + 32  # each digit of an array may become a number


@dataclass(frozen=True)
class Interval(Literal):
    def admit(self, cell: Cell) -> str:
        if re.search(r"\.[0-9]{6}0*[1-9]", cell.written):
            raise DoesNotFit("has fractions of a microsecond, which would be lost")
        if re.search(r"\.0*[1-9][0-9]*\s*(?![0-9]|s|\s|$)", cell.written, re.IGNORECASE):
            raise Unsure("An interval with a fraction of a unit other than seconds is not checked.")
        return super().admit(cell)


@dataclass(frozen=True)
class DayRange(Literal):
    def admit(self, cell: Cell) -> str:
        if any(re.search("[1-9]", clock) for clock in re.findall(r"[0-9]{1,2}:[0-9:.]+", cell.written)):
            raise DoesNotFit("has a time of day, which would be lost")
        return super().admit(cell)


@dataclass(frozen=True)
class Numbers(Literal):
    """An array or a range of numbers."""

    def admit(self, cell: Cell) -> str:
        if any(map(_LEADING_ZERO.match, re.split(r'[{\[(,"]', cell.written))):
            raise DoesNotFit("would lose its leading zeros")
        return super().admit(cell)


@dataclass(frozen=True)
class ParsedJson(Literal):
    """PostgreSQL's jsonb, which keeps only the last of two equal keys."""

    other_kinds = (Kind.NESTED, Kind.OTHER)

    def admit(self, cell: Cell) -> str:
        try:
            json.loads(cell.written, object_pairs_hook=_refuse_repeated_keys, parse_int=str)
        except ValueError:
            raise DoesNotFit("is not valid JSON") from None
        except RecursionError:
            raise Unsure("JSON that is nested so deeply is not checked.") from None
        return super().admit(cell)


def _refuse_repeated_keys(pairs: list[tuple[str, object]]) -> None:
    if len(dict(pairs)) < len(pairs):
        raise DoesNotFit("repeats a JSON key, and would lose all but its last value")


@dataclass(frozen=True)
class Binary(ColumnType):
    """It admits values as hexadecimal digits. A text is loaded as UTF-8."""

    other_kinds = (Kind.BINARY,)

    most_bytes: int | None = None
    is_padded: bool = False
    reads_escapes: bool = False

    def admit(self, cell: Cell) -> str:
        is_text = cell.kind is not Kind.BINARY
        if is_text and self.reads_escapes and not re.fullmatch(r"[ -\[\]-~]*", cell.written):
            raise Unsure("What becomes of a text that is not plain ASCII, or has a backslash, depends on the loader.")
        digits = cell.written.encode().hex() if is_text else cell.written.removeprefix("0x")
        if self.most_bytes is not None and len(digits) > 2 * self.most_bytes:
            raise DoesNotFit(f"is longer than {self.most_bytes:,} bytes")
        if self.is_padded and len(digits) // 2 != self.most_bytes:
            raise DoesNotFit(f"would be padded to {self.most_bytes} bytes")
        return digits

    def size(self, admitted: str) -> int:
        return len(admitted) // 2 + 8


@dataclass(frozen=True)
class Members(ColumnType):
    """An enum, or with `several` MariaDB's set. It admits a value as the member that it stands for."""

    members: frozenset[str]
    several: bool = False
    ignores_case: bool = False
    pairs_ascii_letters: bool = False  # as Turkish, for one, does not with I and i

    def admit(self, cell: Cell) -> str:
        if self.several and not cell.written:
            return ""
        chosen = cell.written.split(",") if self.several else [cell.written]
        return ",".join(sorted(set(map(self._member, chosen))))

    def _member(self, text: str) -> str:
        if text in self.members:
            return text
        alike = [member for member in self.members if member.lower() == text.lower()] if self.ignores_case else []
        if not alike:
            raise DoesNotFit("is not one of the type's values")
        # Bytes change their case only in ASCII.
        if len(alike) > 1 or not self.pairs_ascii_letters or alike[0].encode().lower() != text.encode().lower():
            raise Unsure("Whether its collation takes these letters in another case is not checked.")
        return alike[0]


@dataclass(frozen=True)
class Uuid(ColumnType):
    other_kinds = (Kind.OTHER,)

    def admit(self, cell: Cell) -> str:
        text = cell.written.lower()
        if re.fullmatch(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{32}", text):
            return text
        if re.fullmatch(r"[0-9a-f]{32}", re.sub(r"[-{}]", "", text)):
            raise Unsure("A UUID with braces or unusual hyphens is not checked.")
        raise DoesNotFit("is not a UUID")
