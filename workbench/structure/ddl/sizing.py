"""What a column must be able to hold, from what was measured. Nothing here depends on the database."""

import math
import re
from dataclasses import dataclass
from decimal import Decimal

from workbench.model.names import counted
from workbench.model.report import Column, TableReport
from workbench.model.results import CandidateKey, LengthDistribution, NullRatio, Statistics, ValueDistribution
from workbench.model.values import Kind

_KEY_LIKE = re.compile(r"(id|key|code|no|number)$", re.IGNORECASE)
_UNFIT_FOR_KEYS = (Kind.FLOAT, Kind.BINARY, Kind.NESTED, Kind.OTHER, Kind.BOOLEAN)


@dataclass(frozen=True)
class Need:
    """Sizes include the headroom, and are None where nothing was measured."""

    kind: Kind
    required: bool
    characters: int | None = None
    octets: int | None = None
    magnitude: int | None = None  # of the number that is furthest from 0
    scale: int = 0
    zoned: bool = False
    infinite: bool = False  # NaN or an infinity occurs
    remarks: tuple[str, ...] = ()


def need_of(column: Column, table: TableReport, headroom: int) -> Need:
    nulls = table.find(NullRatio, column.name)
    statistics = table.find(Statistics, column.name)
    required = bool(nulls and table.rows and not nulls.nulls and not table.sampled)
    always_null = nulls is not None and nulls.nulls == table.rows
    remarks = []
    if always_null:
        remarks.append("always null")
    elif nulls and nulls.nulls:
        remarks.append(f"{nulls.nulls:,} null")

    def roomy(size: int | None) -> int | None:
        return None if size is None else max(1, -(-size * (100 + headroom) // 100))

    if column.kind is Kind.TEXT:
        lengths = table.find(LengthDistribution, column.name)
        characters, octets = (lengths.most_characters, lengths.most_bytes) if lengths else (None, None)
        if characters is not None:
            remarks.append(
                f"up to {counted(characters, 'character')}" + (f", {counted(octets, 'byte')}" if octets else "")
            )
        elif not always_null:
            remarks.append("its length was not measured")
        if statistics and statistics.unparsed_rows:
            remarks.append(
                f"would be {column.measured_kind} without the text in {counted(statistics.unparsed_rows, 'row')}"
            )
        return Need(Kind.TEXT, required, roomy(characters), roomy(octets), remarks=tuple(remarks))
    extremes = (
        [statistics.minimum, statistics.maximum] if statistics and statistics.minimum and statistics.maximum else []
    )
    magnitude = None
    if extremes:
        remarks.append(f"from {extremes[0]} to {extremes[1]}")
    if extremes and column.kind in (Kind.INTEGER, Kind.DECIMAL):
        magnitude = roomy(max(math.ceil(Decimal(text).copy_abs()) for text in extremes))
    elif column.precision and ((table.rows and not always_null) or "(" in column.type_name):
        magnitude = 10 ** max(0, column.precision - (column.scale or 0)) - 1
    elif column.kind is Kind.INTEGER and column.type_name == "uint64":
        magnitude = 2**64 - 1
    if column.spelling:
        remarks.append(f"written with {column.spelling} in the file")
    kind: Kind = column.kind
    infinite = bool(statistics and (statistics.nans or statistics.infinities))
    if kind.is_moment and not _is_usual_moment(column, table, extremes):
        kind = Kind.TEXT
        remarks.append("as text, for its years or its nanoseconds")
    return Need(kind, required, None, None, magnitude, column.scale or 0, bool(column.zone), infinite, tuple(remarks))


def _is_usual_moment(column: Column, table: TableReport, extremes: list[str]) -> bool:
    """Databases agree only on the years 1 to 9999, and on microseconds."""
    values = table.find(ValueDistribution, column.name)
    seen = [*extremes, *(values.samples if values else ())]
    return not any(re.match(r"-|0000|\d{5}|.*\.\d{7}", text) for text in seen)


def best_key(table: TableReport) -> tuple[str, ...]:
    """Of the exact keys without nulls: the narrowest, then one named like a key, then the first."""
    positions = {column.name: position for position, column in enumerate(table.columns)}

    def serves(name: str) -> bool:
        nulls = table.find(NullRatio, name)
        column = table.column(name)
        return nulls is not None and not nulls.nulls and column.kind not in _UNFIT_FOR_KEYS and not column.scale

    keys = [
        key.columns
        for key in table.all(CandidateKey)
        if key.strength == 1 and not key.approximate and not table.sampled and all(map(serves, key.columns))
    ]
    return min(
        keys,
        key=lambda key: (len(key), -sum(bool(_KEY_LIKE.search(name)) for name in key), [positions[n] for n in key]),
        default=(),
    )
