"""The source's columns, read in one pass, each as its distinct values and the number or date that they stand for."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.compute as pc

from workbench.conditions import EVERY_ROW
from workbench.conditions.measuring import Gauge, Scale, scale_of
from workbench.conditions.values import Values
from workbench.model.values import Kind
from workbench.sources.arrow import TEXT, as_text, to_numpy
from workbench.sources.spelling import numbers
from workbench.structure.fit.column_types import CLOCK, MOMENT, NOT_FINITE, NUMBER
from workbench.tables.open_table import OpenTable

Positions = npt.NDArray[np.int64]
# Spellings that mean the same under every decimal mark and date order.
_PLAIN = {Scale.NUMBER: rf"[-+]?[0-9]+(?:[eE][-+]?[0-9]{{1,6}})?|{NOT_FINITE}", Scale.DATE: MOMENT, Scale.TIME: CLOCK}
_CURRENCY = r"(?P<sign>\p{Sc}|\b(?:EUR|USD|GBP|CHF|kr)\b)"


@dataclass(frozen=True)
class SourceColumn:
    """`codes` has each row's position among the distinct values, or one past the last for NULL."""

    name: str
    kind: Kind
    codes: Positions
    whole: pa.Array  # as a condition knows them
    written: pa.Array
    meant: pa.Array
    unsettled: str  # why some values have no meaning yet


def _matching(texts: pa.Array, expression: str) -> pa.Array:
    """Keeps the texts that match in full, and gives null for the others."""
    return pc.if_else(pc.match_substring_regex(texts, f"^(?:{expression})$"), texts, pa.scalar(None, texts.type))


def _meanings(values: Values, gauge: Gauge | None) -> pa.Array:
    """A text is taken as written wherever it can be, since a conversion may drop the very digits that do not fit."""
    column = values.column
    if gauge is None or not len(values):
        return pa.nulls(len(values), TEXT)
    plain = _matching(values.texts, _PLAIN[gauge.scale])
    if column.kind is Kind.FLOAT and gauge.scale is Scale.NUMBER and gauge.conventions[0] == ".":
        return pc.coalesce(_matching(values.texts, NUMBER), values.whole)
    if column.kind is not Kind.TEXT:
        if scale_of(column) is not gauge.scale:
            return _matching(values.whole, CLOCK) if gauge.scale is Scale.TIME else pa.nulls(len(values), TEXT)
        return values.whole if gauge.scale is Scale.NUMBER else pc.coalesce(plain, values.whole)
    if gauge.problem:
        return plain
    if gauge.scale is Scale.NUMBER:
        parsed = numbers.finite_numbers(values.texts, gauge.conventions[0])
    else:
        parsed = as_text(pa.chunked_array([gauge.convert(values)])).combine_chunks()
    return pc.coalesce(plain, parsed.cast(TEXT))


class _Collector:
    """An engine may hand a column over in several chunks, each with distinct values of its own."""

    def __init__(self, table: OpenTable, name: str, scale: Scale | None) -> None:
        self._column = table.column(name)
        self._gauge = table.gauge(name, scale) if scale else None
        self._codes = [np.zeros(0, np.int64)]
        self._whole = [pa.nulls(0, TEXT)]
        self._written = [pa.nulls(0, TEXT)]
        self._meant = [pa.nulls(0, TEXT)]
        self._values = 0

    def add(self, values: Values) -> None:
        self._codes.append(np.where(values.filled, values.encoded.codes.astype(np.int64) + self._values, -1))
        self._values += len(values)
        if len(values):
            is_spelled = values.column.kind is not Kind.BINARY
            self._whole.append(values.whole.cast(TEXT))
            self._written.append((values.texts if is_spelled else values.whole).cast(TEXT))
            self._meant.append(_meanings(values, self._gauge).cast(TEXT))

    def column(self) -> SourceColumn:
        merged = pa.concat_arrays(self._whole).dictionary_encode()
        positions = to_numpy(merged.indices).astype(np.int64)
        firsts = np.unique(positions, return_index=True)[1]
        written = pa.concat_arrays(self._written).take(firsts)
        meant = pa.concat_arrays(self._meant).take(firsts)
        # Only a text can be read in two ways. A boolean or a date that meets a number is left to the target's type.
        unsettled = self._gauge.problem if self._gauge and self._column.kind is Kind.TEXT else ""
        signs = pc.extract_regex(written.filter(meant.is_valid()), _CURRENCY).drop_null().field(0)
        if len(signs.unique()) > 1:
            meant = pc.if_else(pc.match_substring_regex(written, _CURRENCY), pa.scalar(None, TEXT), meant)
            unsettled = "Its amounts are in several currencies, which a number would not tell apart."
        codes = np.append(positions, len(firsts))[np.concatenate(self._codes)]
        return SourceColumn(self._column.name, self._column.kind, codes, merged.dictionary, written, meant, unsettled)


def read_columns(table: OpenTable, scales: Mapping[str, Scale | None]) -> dict[str, SourceColumn]:
    """`scales` names the columns to read, each with the scale of the type that it must fit."""
    collectors = {name: _Collector(table, name, scale) for name, scale in scales.items()}
    for chunk, _ in table.scan(tuple(scales), EVERY_ROW):
        for name, collector in collectors.items():
            collector.add(chunk.values[name])
    return {name: collector.column() for name, collector in collectors.items()}
