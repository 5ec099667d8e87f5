"""Tests of a column's distinct values, which every engine hands over in the same form."""

import math
import operator
import re
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.compute as pc

from workbench.engines.memory.numbers import entries_of
from workbench.engines.memory.text import bytes_of
from workbench.model.control import WorkbenchError
from workbench.model.report import Column
from workbench.model.values import LONGEST_VALUE, Kind, magnitude, shorten
from workbench.sources.arrow import TEXT, as_text, to_numpy
from workbench.sources.base import Encoded

Flags = npt.NDArray[np.bool_]
OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "<": operator.lt, "<=": operator.le, "=": operator.eq, "<>": operator.ne, ">=": operator.ge, ">": operator.gt,
}  # fmt: skip

_NUMBER = r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?"
_DATE = r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?:[ T][0-9:.]+)?"
_CODE = "^0[0-9]"
_WORD = r"\p{L}\p{N}_"


def with_unicode_words(expression: str) -> str:
    r"""Python's \w takes any letter, and RE2's only ASCII."""

    def widened(found: re.Match[str]) -> str:
        whole = {r"\w": f"[{_WORD}]", r"\W": f"[^{_WORD}]", r"[^\W\d_]": r"\p{L}"}
        return whole.get(found[0]) or re.sub(r"\\.", lambda part: _WORD if part[0] == r"\w" else part[0], found[0])

    return re.sub(r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]", widened, expression)


@lru_cache(256)
def _compile_alone(expression: str) -> None:
    """So that its brackets must match."""
    pc.match_substring_regex(pa.array([""]), expression)


def regex_flags(texts: pa.Array, expression: str, whole: bool, ignore_case: bool = False) -> Flags:
    """RE2, which takes linear time whatever the expression."""
    try:
        _compile_alone(expression)
        return to_numpy(
            pc.match_substring_regex(texts, f"^(?:{expression})$" if whole else expression, ignore_case=ignore_case)
        )
    except pa.ArrowInvalid as error:
        reason = str(error).partition(": ")[2] or str(error)
        hint = " Looking ahead or back, and references to groups, are not supported." * (
            "perl" in reason or "escape" in reason
        )
        raise WorkbenchError(f"The pattern is not valid.{hint}", reason) from None


def literal(text: str, column: Column) -> Fraction:
    kind = column.measured_kind
    try:
        return magnitude(text, kind, column.zone)
    except ValueError:
        example = (
            "a number"
            if kind.is_number
            else "a time such as 08:15"
            if kind is Kind.TIME
            else "a date such as 2024-01-31"
        )
        raise WorkbenchError(f"{column.name} can only be compared with {example}.", f'It is given "{text}".') from None


class Values:
    def __init__(self, column: Column, encoded: Encoded) -> None:
        self.column, self.encoded, self.counts = column, encoded, encoded.counts
        self.is_measured = column.measured_kind.is_number or column.measured_kind.is_moment

    def __len__(self) -> int:
        return len(self.counts)

    @cached_property
    def _spelled_whole(self) -> pa.Array:
        values = self.encoded.values
        if self.column.kind in (Kind.TEXT, Kind.INTEGER, Kind.NESTED, Kind.OTHER):
            return values if values.type == TEXT else values.cast(TEXT)
        return as_text(pa.chunked_array([values])).combine_chunks()

    @cached_property
    def spelled(self) -> pa.Array:
        """As a report spells them."""
        texts = self._spelled_whole
        if (pc.max(pc.binary_length(texts)).as_py() or 0) > LONGEST_VALUE:
            return pa.array(map(shorten, texts.to_pylist()), TEXT)
        return texts

    @property
    def texts(self) -> pa.Array:
        """As the source spells them."""
        return self._spelled_whole if self.encoded.written is None else self.encoded.written

    @cached_property
    def numbers(self) -> tuple[Flags, npt.NDArray[Any], Fraction]:
        """Which values are numbers or dates, those numbers, and their unit."""
        values = self.encoded.parsed if self.column.parses_as else self.encoded.values
        assert values is not None
        present = values.drop_null()
        numbers, unit = entries_of(present) if len(present) else (np.zeros(0), Fraction(1))
        return to_numpy(values.is_valid()), numbers, unit

    def compared(self, sign: str, text: str) -> Flags:
        """Exactly, whatever the digits. Text is compared as the number or date that `text` is, else by code point."""
        if not self.is_measured and re.fullmatch(_NUMBER, text):
            flags, limit = regex_flags(self._spelled_whole, f" *{_NUMBER} *", whole=True).copy(), Decimal(text)
            flags[flags] = [
                OPERATORS[sign](Decimal(own), limit) for own in self._spelled_whole.filter(flags).to_pylist()
            ]
            return flags
        if not self.is_measured:
            names = {"<": "less", "<=": "less_equal", "=": "equal", ">=": "greater_equal", ">": "greater"}
            flags = to_numpy(pc.call_function(names[sign], [self._spelled_whole, pa.scalar(text, TEXT)]))
            return flags & self.are("date") if re.fullmatch(_DATE, text) else flags
        (valid, entries, unit), found = self.numbers, np.zeros(len(self), bool)
        bound = literal(text, self.column) / unit
        if entries.dtype == np.float64:
            found[valid] = OPERATORS[sign](entries, float(text) if len(entries) else 0)
        elif sign != "=" or bound.denominator == 1:
            found[valid] = OPERATORS[sign](entries, math.ceil(bound) if sign in ("<", ">=") else math.floor(bound))
        return found

    def are(self, noun: str) -> Flags:
        """Which values are a "number", or a "date", whatever the column has become."""
        kind = self.column.measured_kind
        if kind.is_number if noun == "number" else kind.is_moment:
            return self.numbers[0] if self.column.parses_as else np.ones(len(self), bool)
        return regex_flags(self._spelled_whole, _NUMBER if noun == "number" else _DATE, whole=True)

    def one_of(self, texts: tuple[str, ...], ignore_case: bool, by_value: bool) -> Flags:
        if self.is_measured and (by_value or not self.column.parses_as):
            found, odd = np.zeros(len(self), bool), []
            for text in texts:
                try:
                    found |= self.compared("=", text)
                except WorkbenchError:  # such as NaN, or a value as the file spells it
                    odd.append(text)
            return found | _among(self.spelled, odd) | _among(self.texts, odd) if odd else found
        folded = (ignore_case and self.column.kind is Kind.TEXT) or self.column.kind is Kind.BOOLEAN
        wanted = pa.array(texts, TEXT)
        forms = [self.spelled] + ([] if self.texts is self.spelled else [self.texts])
        flags = [
            _among(pc.utf8_lower(form), pc.utf8_lower(wanted)) if folded else _among(form, wanted) for form in forms
        ]
        if by_value:  # a leading zero marks a code
            numbers = [text for text in texts if re.fullmatch(_NUMBER, text) and not re.match(_CODE, text)]
            codes = regex_flags(self.spelled, _CODE, whole=False)
            flags += [self.compared("=", text) & ~codes for text in numbers]
        return np.asarray(np.any(flags, axis=0))

    def lengths(self, leading: bool = False, trailing: bool = False) -> npt.NDArray[np.int64]:
        texts = pc.ascii_ltrim(self.texts, " ") if leading else self.texts
        return to_numpy(pc.utf8_length(pc.ascii_rtrim(texts, " ") if trailing else texts))

    def octets(self) -> npt.NDArray[np.int64]:
        return to_numpy(pc.binary_length(self.texts))

    def meant(self) -> pa.Array:
        """As a report spells them, even the numbers or dates among text."""
        if self.encoded.parsed is None:
            return self._spelled_whole
        return pc.coalesce(as_text(pa.chunked_array([self.encoded.parsed])).combine_chunks(), self._spelled_whole)

    def blank(self) -> Flags:
        if self.column.kind is not Kind.TEXT:
            return np.zeros(len(self), bool)
        maybe = to_numpy(pc.or_(pc.starts_with(self.texts, " "), pc.equal(pc.binary_length(self.texts), 0))).copy()
        maybe[maybe] = to_numpy(pc.binary_length(pc.ascii_ltrim(self.texts.filter(maybe), " "))) == 0
        return maybe

    @cached_property
    def is_ascii(self) -> bool:
        return bool(bytes_of(self.texts)[1].max(initial=0) < 128)

    def has_both_cases(self) -> bool:
        """Of ASCII letters."""
        data = bytes_of(self.texts)[1]
        return all((data - np.uint8(ord(first))).min(initial=255) < 26 for first in "Aa")

    def has_space_at_an_end(self) -> Flags:
        """Or a control character."""
        offsets, data = bytes_of(self.texts)
        if not len(data):
            return np.zeros(len(self), bool)
        return np.minimum(data.take(offsets[:-1], mode="clip"), data.take(offsets[1:] - 1, mode="clip")) <= ord(" ")

    def by_row(self, flags: Flags) -> Flags:
        """False for NULL."""
        return np.append(flags, False)[self.encoded.codes]


def _among(texts: pa.Array, wanted: Any) -> Flags:
    return to_numpy(pc.is_in(texts, pa.array(wanted, TEXT)))
