"""The parts of a formula that have a value, once they are bound to a table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from functools import reduce
from typing import Any, Protocol, Self, TypeVar

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.compute as pc

from workbench.conditions.formulas.exact import Array, Exact, picked
from workbench.conditions.values import Chunk, Flags, Values
from workbench.sources.arrow import TEXT

# What a row has in place of a value. Of two operands, the later one in this order decides.
KNOWN = np.int8(0)
UNREADABLE = np.int8(1)  # such as n/a, or a division by zero
MISSING = np.int8(2)  # a NULL in the data
WAIVED = np.int8(3)  # a NULL that the formula made on purpose, as with NULLIF


class Sort(Enum):
    NUMBER = "a number"
    DATE = "a date"  # in days since 1970, with any time of day as their fraction
    TIME = "a time of day"  # as a fraction of a day
    SPAN = "an interval"  # in days
    TEXT = "text"
    TRUTH = "true or false"  # as 1 or 0


@dataclass(frozen=True)
class Cells:
    """A term's value in each row. `data` means something only where the state is KNOWN."""

    data: Any  # an Arrow array without nulls for text, and otherwise Exact
    state: npt.NDArray[np.int8]
    filled: Flags  # whether any cell that it comes from has a value

    def take(self, rows: Array) -> "Cells":
        return Cells(self.data.take(rows), picked(self.state, rows), picked(self.filled, rows))

    def where(self, chosen: Flags, other: "Cells") -> "Cells":
        if isinstance(self.data, Exact):
            data = self.data.where(chosen, other.data)
        else:
            data = pc.if_else(np.broadcast_to(chosen, len(self.data)).copy(), self.data, other.data)
        return Cells(data, np.where(chosen, self.state, other.state), np.where(chosen, self.filled, other.filled))

    def doubting(self, rows: Flags) -> "Cells":
        return replace(self, state=np.maximum(self.state, rows * UNREADABLE))


def from_operands(data: Any, operands: Sequence[Cells]) -> Cells:
    """A result that has a value only where all of its operands have one."""
    state = reduce(np.maximum, (operand.state for operand in operands))
    return Cells(data, state, reduce(np.logical_or, (operand.filled for operand in operands)) & (state != WAIVED))


def _unsure() -> None:
    return None


@dataclass(frozen=True)
class Term:
    sort: Sort
    compute: Callable[[Chunk], Cells]
    columns: tuple[str, ...] = ()
    name: str = ""  # set if the term is a column and nothing more
    literal: str | None = None  # set if the term is a literal and nothing more
    zone: str = ""  # of dates that are instants
    unit: str = ""  # a currency, a percent sign, or days
    read_as: Callable[[Sort], "Term"] | None = None  # reads the term's cells anew as another sort
    is_open: bool = False  # plain text, which is read as whatever it meets
    likely: Callable[[], Sort | None] = _unsure  # what an open term mostly holds

    @property
    def label(self) -> str:
        """What errors call the term, since they must quote no value."""
        return self.name or (f"the part with {self.columns[0]}" if self.columns else "a value in the formula")


def constant(sort: Sort, value: Exact | str, state: np.int8 = KNOWN) -> Term:
    def compute(chunk: Chunk) -> Cells:
        data = pa.repeat(pa.scalar(value, TEXT), chunk.rows) if isinstance(value, str) else value
        return Cells(data, np.array([state]), np.array([False]))

    return Term(sort, compute)


def columns_of(terms: Sequence[Term]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for term in terms for name in term.columns))


def derived(
    sort: Sort, function: Callable[..., Any], *operands: Term, doubt: Callable[..., Flags] | None = None
) -> Term:
    """`function` gives the result from the operands' data, and `doubt` the rows in which there is none."""

    def compute(chunk: Chunk) -> Cells:
        given = [operand.compute(chunk) for operand in operands]
        data = [operand_cells.data for operand_cells in given]
        cells = from_operands(function(*data), given)
        return cells.doubting(doubt(*data)) if doubt else cells

    return Term(sort, compute, columns_of(operands))


class _ByRow(Protocol):
    def take(self, rows: Array) -> Self: ...


R = TypeVar("R", bound=_ByRow)


class _EachValue(Chunk):
    """A row for each distinct value of one column, and a last one for NULL."""


def once_for_each_value(compute: Callable[[Chunk], R], columns: Sequence[str]) -> Callable[[Chunk], R]:
    """Whatever depends on one column alone is worked out for its distinct values, and then spread over the rows."""
    if len(columns) != 1:
        return compute

    def spread(chunk: Chunk) -> R:
        if isinstance(chunk, _EachValue):
            return compute(chunk)
        values = chunk.values[columns[0]]
        each = replace(values.encoded, codes=np.arange(len(values) + 1, dtype=np.int32))
        for_each_value = compute(_EachValue(len(values) + 1, {columns[0]: Values(values.column, each)}))
        return for_each_value.take(values.encoded.codes)

    return spread
