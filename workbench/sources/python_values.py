"""Python objects, as drivers and DataFrames hand them over, turned into Arrow columns without losing anything."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from workbench.model.codes import Code
from workbench.model.report import Conventions, Level, Message
from workbench.model.values import Kind
from workbench.sources.arrow import TEXT, as_text, kind_of, spell_python
from workbench.sources.base import Fetched
from workbench.sources.budget import Budget
from workbench.sources.spelling.numbers import EveryText

MIXED_TYPES = "Holds values of several types, so it is profiled as text."
OF_MIXED_TYPES = Conventions(native_numbers=True, stored_numbers=EveryText())
_ARROW_KEEPS = (str, int, float, bool, bytes, Decimal, date, datetime, time, timedelta)


def with_mixed_columns(table: Fetched, messages: Sequence[Message]) -> Fetched:
    """Marks the columns that hold several types. `messages` come from the table's `ColumnBuilder`s."""
    mixed = {message.column for message in messages}
    columns = tuple(
        replace(column, conventions=OF_MIXED_TYPES) if column.name in mixed else column for column in table.columns
    )
    return replace(table, columns=columns, messages=tuple(messages))


class ColumnBuilder:
    """Collects batches of one column. Values of types that do not mix, as SQLite allows, all become text."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._chunks: list[pa.Array] = []
        self._types: set[type] = set()

    def add(self, values: Sequence[Any]) -> None:
        types = set(map(type, values)) - {type(None)}
        self._types |= types
        self._chunks.append(self._budget.keep(_to_arrow(values, types)))

    def messages(self, column: str) -> list[Message]:
        mixed = len(self._types) > 1 and not self._types <= {int, float, Decimal} and not self._types & {dict, list}
        return [Message(Level.WARNING, MIXED_TYPES, column=column, code=Code.MIXED_TYPES)] if mixed else []

    def finish(self) -> tuple[Kind | None, pa.ChunkedArray]:
        """The column, and its kind unless it holds only NULL."""
        data = _joined(self._chunks)
        self._chunks = []
        data = self._budget.keep_chunks(data)
        if not self._types:
            return None, data
        if any(issubclass(python_type, dict | list | tuple) for python_type in self._types):
            return Kind.NESTED, data
        return Kind.OTHER if self._types == {timedelta} else kind_of(data.type), data


def _to_arrow(values: Sequence[Any], types: set[type]) -> pa.Array:
    if not types:
        return pa.nulls(len(values))
    if types == {str}:
        return pa.array(values, TEXT)
    is_one_arrow_type = len(types) == 1 and issubclass(next(iter(types)), _ARROW_KEEPS) and _zones_agree(values, types)
    if is_one_arrow_type or types == {int, float}:
        with suppress(pa.ArrowException, OverflowError, TypeError):
            return pa.array(values)
    if types <= {int, Decimal} and (exact := _exact_numbers(values)) is not None:
        return exact
    return pa.array([None if value is None else spell_python(value) for value in values], TEXT)


def _zones_agree(values: Sequence[Any], types: set[type]) -> bool:
    """Arrow would drop the zone of a time, and would take naive and zoned date-times for one kind."""
    if not issubclass(next(iter(types)), datetime | time):
        return True
    zoned = {value.tzinfo is not None for value in values if value is not None}
    return zoned == {False} or (zoned == {True} and types != {time})


def _exact_numbers(values: Sequence[int | Decimal | None]) -> pa.Array | None:
    numbers = [None if value is None else Decimal(value) for value in values]
    if all(number is None or number.is_finite() for number in numbers):
        try:
            return pa.array(numbers)
        except pa.ArrowException:
            return None
    # Only floats have NaN and infinity; they serve if every other value survives.
    if all(number is None or number.is_nan() or Decimal(repr(float(number))) == number for number in numbers):
        return pa.array([None if number is None else float(number) for number in numbers], pa.float64())
    return None


def _joined(chunks: list[pa.Array]) -> pa.ChunkedArray:
    types = {chunk.type for chunk in chunks} - {pa.null()} or {TEXT}
    if len(types) == 1:
        return pa.chunked_array([chunk.cast(*types) for chunk in chunks], *types)
    kinds = {kind_of(arrow_type) for arrow_type in types}
    try:
        if kinds == {Kind.DATETIME} and all(arrow_type.tz for arrow_type in types):
            common = pa.timestamp("us", "UTC")
        elif kinds == {Kind.DECIMAL, Kind.FLOAT}:
            return _joined([_floats_if_exact(chunk) for chunk in chunks])
        elif len(kinds) == 1 or all(kind.is_number for kind in kinds):
            schemas = [pa.schema([("value", arrow_type)]) for arrow_type in types]
            common = pa.unify_schemas(schemas, promote_options="permissive").field(0).type
        else:
            common = None
        if common is not None:
            return pa.chunked_array([chunk.cast(common) for chunk in chunks], common)
    except pa.ArrowException:  # the casts are checked: one that would lose digits ends here
        pass
    return pa.chunked_array([text for chunk in chunks for text in as_text(pa.chunked_array([chunk])).chunks], TEXT)


def _floats_if_exact(chunk: pa.Array) -> pa.Array:
    if not pa.types.is_decimal(chunk.type):
        return chunk
    floats = chunk.cast(TEXT).cast(pa.float64())
    if not pc.all(pc.equal(floats.cast(TEXT).cast(chunk.type), chunk), min_count=0).as_py():
        raise pa.ArrowInvalid("digits would be lost")
    return floats
