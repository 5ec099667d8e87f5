"""A column's distinct values, in the one form in which every engine hands them over to be tested."""

import copy
import math
import operator
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.compute as pc

from workbench.model.control import WorkbenchError
from workbench.model.report import Column
from workbench.model.values import LONGEST_VALUE, Kind, magnitude, shorten
from workbench.sources.arrow import TEXT, as_text, entries_of, to_numpy
from workbench.sources.base import Encoded, blocks, spread
from workbench.sources.text_bytes import bytes_of

Flags = npt.NDArray[np.bool_]
OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "<": operator.lt, "<=": operator.le, "=": operator.eq, "<>": operator.ne, ">=": operator.ge, ">": operator.gt,
}  # fmt: skip
_ARROW_OPERATORS = {
    "<": "less", "<=": "less_equal", "=": "equal", "<>": "not_equal", ">=": "greater_equal", ">": "greater",
}  # fmt: skip


def literal(text: str, column: Column) -> Fraction:
    """The number that a bound or a listed value stands for, when it is compared with this column."""
    kind = column.measured_kind
    try:
        return magnitude(text, kind, column.zone)
    except ValueError:
        examples = {Kind.TIME: "a time such as 08:15"}
        example = "a number such as 1234.5" if kind.is_number else examples.get(kind, "a date such as 2024-01-31")
        raise WorkbenchError(f"{column.name} can only be compared with {example}.", f'It is given "{text}".') from None


def shortened(texts: pa.Array) -> pa.Array:
    if (pc.max(pc.binary_length(texts)).as_py() or 0) > LONGEST_VALUE:
        return pa.array(map(shorten, texts.to_pylist()), TEXT)
    return texts


def compare_texts(sign: str, texts: pa.Array, others: pa.Array | pa.Scalar) -> Flags:
    """Compares by code point."""
    return to_numpy(pc.call_function(_ARROW_OPERATORS[sign], [texts, others]))


def among(texts: pa.Array, wanted: Collection[str] | pa.Array) -> Flags:
    return to_numpy(pc.is_in(texts, pa.array(wanted, TEXT)))


def positions_in(distinct: pa.Array, wanted: pa.Array) -> pa.Array:
    """Where each wanted text is, or null. Only the wanted are put in a hash table, as the others may be millions."""
    present = np.flatnonzero(among(distinct, wanted))
    return pa.array(present).take(pc.index_in(wanted, distinct.take(present)))


@dataclass(frozen=True)
class Measures:
    """What values are worth as numbers, each being its entry times `unit`. An entry counts only if it is `known`."""

    known: Flags
    entries: npt.NDArray[Any]
    unit: Fraction

    @classmethod
    def of(cls, values: pa.Array) -> "Measures":
        """Measures an array of numbers, dates or times. NULL and NaN are not known."""
        known = to_numpy(values.is_valid())
        if not known.any():
            return cls(known, np.zeros(len(values), np.int64), Fraction(1))
        present, unit = entries_of(values.drop_null())
        entries = np.zeros(len(values), present.dtype)
        entries[known] = present
        return cls(known & ~np.isnan(entries) if entries.dtype == np.float64 else known, entries, unit)

    @property
    def are_floats(self) -> bool:
        return bool(self.entries.dtype == np.float64)

    def compared(self, sign: str, number: Fraction) -> Flags:
        """Compares each value with `number` exactly. A float is compared with the float that is nearest to it."""
        bound = number / self.unit
        if self.are_floats:
            return np.asarray(self.known & OPERATORS[sign](self.entries, nearest_float(bound)))
        if sign == "=" and bound.denominator != 1:
            return np.zeros(len(self.known), bool)
        whole = math.ceil(bound) if sign in ("<", ">=") else math.floor(bound)
        return np.asarray(self.known & OPERATORS[sign](self.entries, whole), bool)


def nearest_float(number: Fraction) -> float:
    try:
        return float(number)
    except OverflowError:
        return math.inf if number > 0 else -math.inf


class Values:
    """A column's distinct values, with their counts and the code of each row's value."""

    def __init__(self, column: Column, encoded: Encoded) -> None:
        self.column = column
        self.encoded = encoded
        self.counts = encoded.counts

    def __len__(self) -> int:
        return len(self.counts)

    @cached_property
    def whole(self) -> pa.Array:
        """The values as a report spells them, but never cut short."""
        values = self.encoded.values
        if self.column.kind in (Kind.TEXT, Kind.INTEGER, Kind.NESTED, Kind.OTHER):
            return values if values.type == TEXT else values.cast(TEXT)
        return as_text(pa.chunked_array([values])).combine_chunks()

    @cached_property
    def spelled(self) -> pa.Array:
        """The values as a report spells them."""
        return shortened(self.whole)

    @property
    def texts(self) -> pa.Array:
        """The values as the source spells them."""
        return self.whole if self.encoded.written is None else self.encoded.written

    def as_text(self) -> Encoded:
        """The column as the source spells it."""
        return Encoded(self.encoded.codes, self.texts, self.counts)

    @property
    def typed(self) -> pa.Array:
        """The values as numbers, dates or times, in a column that is all or nearly all of those. A misfit is null."""
        return self.encoded.values if self.encoded.parsed is None else self.encoded.parsed

    @property
    def filled(self) -> Flags:
        """For each row, whether it is not NULL."""
        return self.encoded.codes < len(self)

    def lengths(self, leading: bool = False, trailing: bool = False) -> npt.NDArray[np.int64]:
        texts = pc.ascii_ltrim(self.texts, " ") if leading else self.texts
        return to_numpy(pc.utf8_length(pc.ascii_rtrim(texts, " ") if trailing else texts))

    def octets(self) -> npt.NDArray[np.int64]:
        return to_numpy(pc.binary_length(self.texts))

    def meant(self) -> pa.Array:
        """The values as a report spells them, including the numbers or dates in a column of text."""
        if self.encoded.parsed is None:
            return self.whole
        return pc.coalesce(as_text(pa.chunked_array([self.encoded.parsed])).combine_chunks(), self.whole)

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
        """Whether the texts have both capital and small ASCII letters."""
        data = bytes_of(self.texts)[1]
        return all(
            any((data[block] - np.uint8(ord(first))).min() < 26 for block in blocks(len(data))) for first in "Aa"
        )

    def has_space_at_an_end(self) -> Flags:
        """Whether a text starts or ends with a space or a control character."""
        offsets, data = bytes_of(self.texts)
        if not len(data):
            return np.zeros(len(self), bool)
        return np.minimum(data.take(offsets[:-1], mode="clip"), data.take(offsets[1:] - 1, mode="clip")) <= ord(" ")

    def by_row(self, flags: Flags) -> Flags:
        """Gives each row the flag of its value, and false for NULL."""
        return spread(np.append(flags, False), self.encoded.codes)


_PART_ROWS = 2**20


@dataclass(frozen=True)
class Chunk:
    """Some rows. With `weights`, each stands for that many equal ones."""

    rows: int
    values: Mapping[str, Values]
    weights: npt.NDArray[np.int64] | None = None

    def parts(self, columns: Collection[str]) -> Iterator["Chunk"]:
        """Divides the rows, for work on each row alone.

        Every part keeps all the distinct values, so the parts are larger where there are many.
        """
        size = max(_PART_ROWS, 2 * max((len(self.values[name]) for name in columns), default=0))
        if 0 < self.rows <= size:
            yield self
            return
        for block in blocks(self.rows, size):
            part = {name: copy.copy(self.values[name]) for name in columns}
            for values in part.values():
                values.encoded = replace(values.encoded, codes=values.encoded.codes[block])
            yield Chunk(min(block.stop, self.rows) - block.start, part)
