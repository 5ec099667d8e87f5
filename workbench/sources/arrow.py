"""Arrow columns of any type, brought to the few types that the engines count."""

import json
import sys
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.compute as pc

from workbench.model.report import Column
from workbench.model.values import DAY, SECOND, Kind, shorten, spell, spell_duration, spell_moment
from workbench.sources.base import Encoded, Fetched
from workbench.sources.budget import Budget, needed_for
from workbench.sources.distinct import encode_by_sorting, seldom_repeats

TEXT = pa.large_string()
_NANOSECONDS = {"s": SECOND, "ms": 10**6, "us": 10**3, "ns": 1}
_PYTHON_BATCH = 10_000  # small enough that no call holds the GIL for long


def kind_of(arrow_type: pa.DataType) -> Kind:
    types = pa.types
    if types.is_dictionary(arrow_type):
        return kind_of(arrow_type.value_type)
    if isinstance(arrow_type, pa.BaseExtensionType):
        known = {"arrow.uuid": Kind.TEXT, "arrow.json": Kind.NESTED}
        return known.get(arrow_type.extension_name, Kind.NESTED if arrow_type.storage_type.num_fields else Kind.OTHER)
    for kind, tests in (
        (Kind.TEXT, (types.is_string, types.is_large_string, types.is_string_view, types.is_null)),
        (Kind.INTEGER, (types.is_integer,)),
        (Kind.DECIMAL, (types.is_decimal,)),
        (Kind.FLOAT, (types.is_floating,)),
        (Kind.BOOLEAN, (types.is_boolean,)),
        (Kind.DATE, (types.is_date,)),
        (Kind.DATETIME, (types.is_timestamp,)),
        (Kind.TIME, (types.is_time,)),
        (Kind.BINARY, (types.is_binary, types.is_large_binary, types.is_fixed_size_binary, types.is_binary_view)),
        (Kind.NESTED, (types.is_nested,)),
    ):
        if any(test(arrow_type) for test in tests):
            return kind
    return Kind.OTHER


def describe(name: str, arrow_type: pa.DataType, nullable: bool = True) -> Column:
    kind = kind_of(arrow_type)
    if pa.types.is_dictionary(arrow_type):
        arrow_type = arrow_type.value_type
    type_name = {Kind.TEXT: "text", Kind.DATE: "date", Kind.TIME: "time"}.get(kind, str(arrow_type))
    if getattr(arrow_type, "extension_name", "") == "arrow.uuid":
        type_name = "uuid"
    if kind is Kind.DECIMAL:
        precision = arrow_type.precision
        scale = arrow_type.scale
        return Column(name, kind, f"decimal({precision},{scale})", nullable, precision=precision, scale=max(scale, 0))
    zone = (arrow_type.tz or "") if kind is Kind.DATETIME else ""
    if kind is Kind.DATETIME:
        type_name = f"datetime ({zone})" if zone else "datetime"
    return Column(name, kind, type_name, nullable, zone=zone)


def countable(chunks: pa.ChunkedArray) -> pa.ChunkedArray:
    """The values cast to a type in which they are equal exactly when they should be."""
    kind = kind_of(chunks.type)
    if pa.types.is_dictionary(chunks.type):
        chunks = chunks.cast(chunks.type.value_type)
    if kind in (Kind.NESTED, Kind.OTHER) or isinstance(chunks.type, pa.BaseExtensionType):
        chunks = as_text(chunks)
    elif kind in (Kind.TEXT, Kind.BINARY) and (chunks.type != pa.string() or chunks.nbytes >= 2**31):
        chunks = chunks.cast(TEXT if kind is Kind.TEXT else pa.large_binary())
    elif kind is Kind.FLOAT:
        chunks = comparable_floats(chunks)
    elif kind is Kind.DECIMAL and chunks.type.bit_width < 128:
        chunks = chunks.cast(pa.decimal128(chunks.type.precision, chunks.type.scale))
    return chunks


def encode(data: pa.ChunkedArray, budget: Budget | None = None) -> Encoded:
    if pa.types.is_dictionary(data.type) and data.num_chunks and kind_of(data.type) is Kind.TEXT:
        return _from_dictionaries(data)
    chunks = countable(data)
    if seldom_repeats(chunks):
        codes, values, counts = encode_by_sorting(chunks, budget or Budget(sys.maxsize))
        return Encoded(codes, values.cast(TEXT) if values.type == pa.string() else values, counts)
    encoded = pc.dictionary_encode(chunks)
    values = encoded.chunks[-1].dictionary if encoded.num_chunks else pa.nulls(0, chunks.type)
    indices = pa.concat_arrays([pa.nulls(0, pa.int32()), *(chunk.indices for chunk in encoded.chunks)])
    indices = indices.fill_null(len(values)) if indices.null_count else indices
    return Encoded.of(to_numpy(indices), values.cast(TEXT) if values.type == pa.string() else values)


def _from_dictionaries(data: pa.ChunkedArray) -> Encoded:
    """Encodes a column that has dictionaries, which may hold a value twice, one that no row has, or NULL."""
    merged = encode(pa.chunked_array([chunk.dictionary for chunk in data.chunks]))
    starts = np.cumsum([0, *(len(chunk.dictionary) for chunk in data.chunks)])
    known = pa.array(merged.codes, mask=merged.codes == len(merged.values))
    pieces = [known[start:].take(chunk.indices) for start, chunk in zip(starts, data.chunks, strict=False)]
    used = encode(pa.chunked_array(pieces))
    return Encoded(used.codes, merged.values.take(used.values), used.counts)


def comparable_floats(chunks: pa.ChunkedArray) -> pa.ChunkedArray:
    """Makes doubles with one zero and one NaN. A single-precision 0.1 stays 0.1 rather than 0.10000000149."""
    if chunks.type != pa.float64():
        chunks = chunks.cast(pa.float32()).cast(TEXT).cast(pa.float64())
    return pc.if_else(pc.is_nan(chunks), float("nan"), pc.add(chunks, 0.0))


def as_text(chunks: pa.ChunkedArray) -> pa.ChunkedArray:
    """Each value in its report spelling."""
    pieces = [chunks.slice(start, _PYTHON_BATCH) for start in range(0, len(chunks), _PYTHON_BATCH)]
    return pa.chunked_array([pa.array(spell_whole(piece.combine_chunks()), TEXT) for piece in pieces], TEXT)


def spell_python(value: object) -> str:
    if isinstance(value, dict | list | tuple):
        return json.dumps(value, default=spell, ensure_ascii=False)
    return spell(value)


def spell_whole(values: pa.Array) -> list[str | None]:
    kind = kind_of(values.type)
    if kind.is_moment:
        unit = tick_length(values.type)
        zone = getattr(values.type, "tz", None) or ""
        return [None if n is None else spell_moment(n * unit, kind, zone) for n in ticks(values).to_pylist()]
    if pa.types.is_duration(values.type):
        return [None if n is None else spell_duration(n * tick_length(values.type)) for n in ticks(values).to_pylist()]
    try:
        return [None if value is None else spell_python(value) for value in values.to_pylist()]
    except (ValueError, OverflowError):  # a record with a date or time that Python cannot hold
        whole = {"window": len(values), "container_window": 2**30, "element_size_limit": 2**30, "skip_new_lines": True}
        return [values[at : at + 1].to_string(**whole) if item.is_valid else None for at, item in enumerate(values)]


def spell_values(values: pa.Array) -> list[str | None]:
    return [text and shorten(text) for text in spell_whole(values)]


def ticks(moments: pa.Array) -> pa.Array:
    return moments.view(pa.int32() if moments.type.bit_width == 32 else pa.int64())


def tick_length(moment_type: pa.DataType) -> int:
    """The nanoseconds in one tick of a date, time or duration type."""
    if pa.types.is_date(moment_type):
        return DAY if pa.types.is_date32(moment_type) else 10**6
    return _NANOSECONDS[moment_type.unit]


def to_numpy(values: pa.Array) -> npt.NDArray[Any]:
    return np.asarray(values.to_numpy(zero_copy_only=False))


def entries_of(values: pa.Array) -> tuple[npt.NDArray[Any], Fraction]:
    """Numbers, dates or times without nulls, as plain entries and the unit that each entry counts."""
    kind = kind_of(values.type)
    if kind.is_moment:
        return to_numpy(ticks(values)).astype(np.int64, copy=False), Fraction(tick_length(values.type))
    if kind is Kind.DECIMAL:
        return _unscaled(values), Fraction(10) ** -values.type.scale
    numbers = to_numpy(values)
    return numbers if numbers.dtype.itemsize == 8 else numbers.astype(np.int64), Fraction(1)


def _unscaled(decimals: pa.Array) -> npt.NDArray[Any]:
    words = decimals.type.bit_width // 64
    stored = np.frombuffer(decimals.buffers()[1] or b"", np.int64, (decimals.offset + len(decimals)) * words)
    stored = stored.reshape(-1, words)[decimals.offset :]
    if (stored[:, 1:] == stored[:, :1] >> 63).all():
        return stored[:, 0].copy()
    return np.array([int.from_bytes(row.tobytes(), "little", signed=True) for row in stored], object)


def joined(parts: Sequence[pa.ChunkedArray]) -> pa.ChunkedArray:
    return pa.chunked_array([chunk for part in parts for chunk in part.chunks], parts[0].type)


def fetched_from(rows: int, columns: Mapping[Column, pa.ChunkedArray]) -> Fetched:
    data = {column.name: chunks for column, chunks in columns.items()}
    needs = {name: needed_for(rows, chunks.nbytes) for name, chunks in data.items()}
    return Fetched(rows, tuple(columns), lambda name: encode(data.pop(name)), needs=needs, cells=data.pop)
