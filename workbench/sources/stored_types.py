"""The way back from the few types that the engines count to the type that a file stores."""

import re
from fractions import Fraction
from uuid import UUID

import pyarrow as pa

from workbench.model.values import DAY, SECOND, Kind
from workbench.sources.arrow import kind_of, tick_length


def as_stored(values: pa.Array, stored: pa.DataType) -> pa.Array:
    """Casts values without nulls back to the type of the column that they were read from. Nested values stay JSON."""
    if pa.types.is_dictionary(stored):
        stored = stored.value_type
    if pa.types.is_duration(stored):
        return pa.array([_nanoseconds(text) // tick_length(stored) for text in values.to_pylist()], stored)
    if getattr(stored, "extension_name", "") == "arrow.uuid":
        return pa.array([UUID(text).bytes for text in values.to_pylist()], stored)
    is_spelled = kind_of(stored) in (Kind.NESTED, Kind.OTHER) or isinstance(stored, pa.BaseExtensionType)
    is_view = pa.types.is_string_view(stored) or pa.types.is_binary_view(stored)  # Parquet has no such type
    return values if is_spelled or is_view or pa.types.is_null(stored) else values.cast(stored)


def _nanoseconds(duration: str) -> int:
    """The reverse of `spell_duration`."""
    *days, hours, minutes, seconds = map(Fraction, re.findall(r"[\d.]+", duration))
    length = int(sum(days) * DAY + (hours * 3600 + minutes * 60 + seconds) * SECOND)
    return -length if duration.startswith("-") else length
