"""Exact arithmetic on many numbers at once.

Each number is a fraction. Its parts are 64-bit integers for as long as the result is sure to fit, and Python's own
integers after that, so nothing is ever rounded and nothing overflows.
"""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import lcm
from typing import Any

import numpy as np
import numpy.typing as npt

from workbench.conditions.values import OPERATORS, Flags, Measures
from workbench.model.control import WorkbenchError

Array = npt.NDArray[Any]  # with an entry for each row, or with one that stands for all
_ROOM = 2**63
_MOST_BITS = 6_700  # about 2,000 digits
_FLOAT_DIGITS = 15  # no two decimals of this many digits have the same float


def picked(entries: Array, rows: Array) -> Array:
    return entries if len(entries) == 1 else entries[rows]


def _whole(number: int) -> Array:
    return np.array([number], np.int64 if abs(number) < _ROOM else object)


def _largest(entries: Array) -> int:
    return max(-int(entries.min(initial=0)), int(entries.max(initial=0)))


def _wide_enough(bound: int, *sides: Array) -> list[Array]:
    if bound.bit_length() > _MOST_BITS:
        raise WorkbenchError("The formula's numbers grow past 2,000 digits.")
    return [side if bound < _ROOM else side.astype(object, copy=False) for side in sides]


def _times(first: Array, second: Array) -> Array:
    for factor, other in ((first, second), (second, first)):
        if len(factor) == 1 and factor[0] == 1:
            return other
    first, second = _wide_enough(_largest(first) * _largest(second), first, second)
    return np.asarray(first * second)


def _plus(first: Array, second: Array) -> Array:
    first, second = _wide_enough(_largest(first) + _largest(second), first, second)
    return np.asarray(first + second)


@dataclass(frozen=True)
class Exact:
    top: Array
    bottom: Array  # above zero

    @classmethod
    def of(cls, number: Fraction | int) -> "Exact":
        return cls(_whole(number.numerator), _whole(number.denominator))

    @classmethod
    def whole(cls, numbers: Array) -> "Exact":
        return cls(numbers if numbers.dtype == object else numbers.astype(np.int64, copy=False), _whole(1))

    @classmethod
    def of_each(cls, ratios: list[tuple[int, int]]) -> "Exact":
        return cls(np.array([top for top, _ in ratios], object), np.array([bottom for _, bottom in ratios], object))

    def take(self, rows: Array) -> "Exact":
        return Exact(picked(self.top, rows), picked(self.bottom, rows))

    def fractions(self) -> list[Fraction]:
        tops, bottoms = np.broadcast_arrays(self.top, self.bottom)
        return list(map(Fraction, tops.tolist(), bottoms.tolist()))

    def _beside(self, other: "Exact") -> tuple[Array, Array, Array]:
        """Brings both sides to one bottom, and returns their tops and that bottom."""
        if len(self.bottom) == len(other.bottom) == 1:
            left, right = int(self.bottom[0]), int(other.bottom[0])
            shared = lcm(left, right)
            return _times(self.top, _whole(shared // left)), _times(other.top, _whole(shared // right)), _whole(shared)
        return _times(self.top, other.bottom), _times(other.top, self.bottom), _times(self.bottom, other.bottom)

    def __add__(self, other: "Exact") -> "Exact":
        left, right, bottom = self._beside(other)
        return Exact(_plus(left, right), bottom)

    def __neg__(self) -> "Exact":
        return Exact(_times(self.top, _whole(-1)), self.bottom)

    def __sub__(self, other: "Exact") -> "Exact":
        return self + -other

    def __mul__(self, other: "Exact") -> "Exact":
        return Exact(_times(self.top, other.top), _times(self.bottom, other.bottom))

    def __truediv__(self, other: "Exact") -> "Exact":
        """Where the divisor is zero the result means nothing, and the caller must disregard it."""
        size = np.where(other.is_zero(), 1, abs(other).top)
        return self * Exact(_times(other.bottom, other.signs()), size)

    def __mod__(self, other: "Exact") -> "Exact":
        """The remainder has the sign of the dividend, as in SQL."""
        return self - (self / other).truncated() * other

    def __abs__(self) -> "Exact":
        return Exact(_times(self.top, self.signs()), self.bottom)

    def signs(self) -> Array:
        return np.where(self.top < 0, -1, 1)

    def is_zero(self) -> Flags:
        return np.asarray(self.top == 0, bool)

    def is_whole(self) -> Flags:
        return np.asarray(self.top % self.bottom == 0, bool)

    def floor(self) -> "Exact":
        return Exact.whole(self.top // self.bottom)

    def truncated(self) -> "Exact":
        return abs(self).floor() * Exact.whole(self.signs())

    def rounded(self) -> "Exact":
        """A half goes away from zero."""
        return (abs(self) + Exact.of(Fraction(1, 2))).floor() * Exact.whole(self.signs())

    def clipped(self, most: int) -> npt.NDArray[np.int64]:
        """The whole part, for use as a position or a count."""
        return np.asarray(np.clip(self.floor().top, -most, most), np.int64)

    def compared(self, sign: str, other: "Exact") -> Flags:
        left, right, _ = self._beside(other)
        return np.asarray(OPERATORS[sign](left, right), bool)

    def where(self, chosen: Flags, other: "Exact") -> "Exact":
        if len(self.bottom) == len(other.bottom) == 1:
            left, right, bottom = self._beside(other)
            return Exact(np.where(chosen, left, right), bottom)
        return Exact(np.where(chosen, self.top, other.top), np.where(chosen, self.bottom, other.bottom))


def from_measures(measures: Measures, unit: int = 1) -> tuple[Exact, Flags]:
    """The values as multiples of `unit`, and which of them are known. One unknown entry is added, for NULL."""
    known = np.append(measures.known, False)
    entries = np.append(measures.entries, np.zeros(1, measures.entries.dtype))
    if measures.are_floats:
        known &= np.isfinite(entries)
        return _as_shown(np.where(known, entries, 0.0)), known
    if entries.dtype == np.uint64:
        entries = entries.astype(object)
    return Exact.whole(entries) * Exact.of(measures.unit / unit), known


def _as_shown(floats: Array) -> Exact:
    """A float counts as the shortest decimal that stands for it, so 0.1 is a tenth."""
    largest = float(np.abs(floats).max())
    for decimals in range(_FLOAT_DIGITS):
        scale = 10**decimals
        if largest * scale >= 10**_FLOAT_DIGITS:
            break
        if np.array_equal((scaled := np.rint(floats * scale)) / scale, floats):
            return Exact(scaled.astype(np.int64), _whole(scale))
    return Exact.of_each([Decimal(repr(number)).as_integer_ratio() for number in floats.tolist()])
