"""What a declared type can hold, in terms that belong to no one database.

A profile may be someone else's, so a type's name counts only if it is listed here, and nothing else reaches the SQL.
"""

import math
import re
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import Enum, auto

from workbench.model.declared import NativeType
from workbench.model.report import Column, TableReport
from workbench.model.results import LengthDistribution, NullRatio, Statistics
from workbench.model.values import Kind, native


class Family(Enum):
    INTEGER = auto()
    DECIMAL = auto()
    FLOAT = auto()
    BOOLEAN = auto()
    TEXT = auto()
    BINARY = auto()
    DATE = auto()
    TIME = auto()
    TIMESTAMP = auto()
    UUID = auto()
    XML = auto()
    JSON = auto()
    OTHER = auto()  # a type that only its own database has, so that elsewhere it is text


@dataclass(frozen=True)
class Shape:
    """`size` is the bits of a signed integer, a decimal's digits, a length, or a time's decimals. None is no limit."""

    family: Family
    size: int | None = None
    scale: int = 0
    is_padded: bool = False
    is_zoned: bool = False


TEXT = Shape(Family.TEXT)
_ONLY_IN_POSTGRESQL = (
    "inet|cidr|macaddr|macaddr8|money|tsvector|tsquery|point|line|lseg|box|path|polygon|circle|oid|pg_lsn|jsonpath|"
    "bit varying|(int4|int8|num|ts|tstz|date)(multi)?range|time with time zone|"
    "interval( (year|month|day|hour|minute|second)( to (month|hour|minute|second))?)?"
)
_SHAPES = {
    "tinyint|int1": Shape(Family.INTEGER, 8),
    "smallint|int2|year|utinyint": Shape(Family.INTEGER, 16),
    "mediumint|usmallint": Shape(Family.INTEGER, 24),
    "int|integer|int4": Shape(Family.INTEGER, 32),
    "bigint|int8|uinteger": Shape(Family.INTEGER, 64),
    "ubigint": Shape(Family.INTEGER, 65),
    "hugeint|uhugeint": Shape(Family.INTEGER, 129),
    "numeric|decimal": Shape(Family.DECIMAL),
    "real|float|double|double precision": Shape(Family.FLOAT),
    "boolean|bool": Shape(Family.BOOLEAN),
    "varchar|nvarchar|character varying|text|ntext|tinytext|mediumtext|longtext|clob|bpchar": TEXT,
    "char|nchar|character": Shape(Family.TEXT, is_padded=True),
    "bytea|binary|varbinary|blob|tinyblob|mediumblob|longblob|image": Shape(Family.BINARY),
    "date": Shape(Family.DATE),
    "time|time without time zone": Shape(Family.TIME, 6),
    "timestamp|timestamp without time zone|datetime|datetime2|smalldatetime|timestamp_m?s": Shape(Family.TIMESTAMP, 6),
    "timestamp_ns": Shape(Family.TIMESTAMP, 9),
    "timestamp with time zone|datetimeoffset": Shape(Family.TIMESTAMP, 6, is_zoned=True),
    "uuid|uniqueidentifier": Shape(Family.UUID),
    "xml": Shape(Family.XML),
    "json|jsonb": Shape(Family.JSON),
    f"bit|inet4|inet6|geometry|{_ONLY_IN_POSTGRESQL}": Shape(Family.OTHER),
}
_SPELLING = re.compile(
    r"(?P<start>[a-z][a-z0-9_ ]*?) ?(?:\((?P<size>[0-9]{1,9})(?:, ?(?P<scale>-?[0-9]{1,4}))?\))?"
    r"(?P<zone> with(?:out)? time zone)?(?P<unsigned> unsigned)?(?: zerofill)?(?P<array>(?:\[\])*)"
)
# The kinds of value that a column of each family gives, unless it holds something that other databases lack.
_USUAL_KINDS = {
    Family.INTEGER: (Kind.INTEGER, Kind.DECIMAL),
    Family.DECIMAL: (Kind.INTEGER, Kind.DECIMAL, Kind.FLOAT),
    Family.FLOAT: (Kind.INTEGER, Kind.DECIMAL, Kind.FLOAT),
    Family.BOOLEAN: (Kind.BOOLEAN,),
    Family.TEXT: (Kind.TEXT, Kind.NESTED, Kind.OTHER),
    Family.BINARY: (Kind.BINARY,),
    Family.DATE: (Kind.DATE,),
    Family.TIME: (Kind.TIME,),
    Family.TIMESTAMP: (Kind.DATETIME,),
}
_OF_KINDS = {
    Kind.INTEGER: Shape(Family.INTEGER, 64),
    Kind.DECIMAL: Shape(Family.DECIMAL),
    Kind.FLOAT: Shape(Family.FLOAT),
    Kind.BOOLEAN: Shape(Family.BOOLEAN),
    Kind.BINARY: Shape(Family.BINARY),
    Kind.DATE: Shape(Family.DATE),
    Kind.TIME: Shape(Family.TIME, 6),
    Kind.DATETIME: Shape(Family.TIMESTAMP, 6),
}


@dataclass(frozen=True)
class Measured:
    """What the profile knows of a column's values. Each is None if it was not measured, or is hidden."""

    filled: int | None
    characters: int | None
    low: Decimal | None
    high: Decimal | None
    scale: int
    infinite: bool

    @property
    def whole_digits(self) -> int:
        return max((len(str(int(abs(end)))) for end in (self.low, self.high) if end), default=0)


def measured(column: Column, table: TableReport) -> Measured:
    nulls = table.find(NullRatio, column.name)
    lengths = table.find(LengthDistribution, column.name)
    statistics = table.find(Statistics, column.name)
    ends = (statistics.minimum, statistics.maximum) if statistics and column.kind.is_number else (None, None)
    numbers = (native(text, Kind.DECIMAL) if text else None for text in ends)
    low, high = (number if isinstance(number, Decimal) and number.is_finite() else None for number in numbers)
    filled = table.rows if column.nullable is False or not table.rows else None
    return Measured(
        table.rows - nulls.nulls if nulls and table.rows else filled,
        lengths.most_characters if lengths else None,
        low,
        high,
        column.scale or 0,
        bool(statistics and (statistics.nans or statistics.infinities)),
    )


def declared_shape(declared: NativeType, system: str) -> Shape | None:
    """None for a type that is not listed."""
    if declared.name in ("enum", "set"):
        lengths = [len(member) for member in declared.members]
        longest = max(lengths, default=0) if declared.name == "enum" else sum(lengths) + len(lengths)
        return Shape(Family.TEXT, longest or None)
    if not (parts := _SPELLING.fullmatch(declared.name)):
        return None
    name = parts["start"] + (parts["zone"] or "")
    if system in ("mariadb", "mysql") and parts["size"] and not parts["array"]:
        if name == "bit":
            return Shape(Family.INTEGER, int(parts["size"]) + 1)
        if name == "vector":  # of four bytes each
            return Shape(Family.BINARY, 4 * int(parts["size"]))
    shape = next((shape for names, shape in _SHAPES.items() if re.fullmatch(names, name)), None)
    if shape is None or parts["array"]:
        return shape and Shape(Family.OTHER)
    size = int(parts["size"]) if parts["size"] else None
    scale = int(parts["scale"] or 0)
    match shape.family:
        case Family.INTEGER:
            is_unsigned = parts["unsigned"] or (system, name) == ("mssql", "tinyint")
            return replace(shape, size=64 if system == "sqlite" else (shape.size or 0) + bool(is_unsigned))
        case Family.DECIMAL if size:  # PostgreSQL's scale may be negative, or more than the digits
            return Shape(Family.DECIMAL, max(size - min(scale, 0), scale), max(scale, 0))
        case Family.TEXT | Family.BINARY:
            return replace(shape, size=size or None, is_padded=shape.is_padded and bool(size) and system != "sqlite")
        case Family.TIME | Family.TIMESTAMP if system in ("mariadb", "mysql"):
            return replace(shape, size=size or 0)
        case Family.TIME | Family.TIMESTAMP if size is not None and system != "sqlite":
            return replace(shape, size=size)
    return shape


def widened_to_the_values(shape: Shape | None, column: Column, values: Measured, system: str) -> Shape:
    """SQLite enforces no type, and other databases have values of their own, such as the date "infinity"."""
    of_kind = replace(_OF_KINDS.get(column.kind, TEXT), is_zoned=bool(column.zone))
    if shape is None or shape.family is Family.OTHER:
        return of_kind
    if values.filled == 0:
        return shape
    if column.kind not in _USUAL_KINDS.get(shape.family, tuple(Kind)):
        return of_kind
    if system != "sqlite":
        return shape
    match shape.family:
        case Family.TEXT if shape.size and (values.characters is None or values.characters > shape.size):
            return TEXT
        case Family.DECIMAL if column.kind is Kind.FLOAT or values.whole_digits > (shape.size or 99) - shape.scale:
            return Shape(Family.DECIMAL) if column.kind is not Kind.FLOAT else of_kind
        case Family.TIMESTAMP:
            return of_kind
        case Family.UUID | Family.XML | Family.JSON:
            return of_kind
    return shape


def digits_of(bits: int) -> int:
    return math.ceil((bits - 1) * math.log10(2))


def joined(one: Shape, other: Shape) -> Shape:
    """A type for both ends of a foreign key, which some databases want alike. Texts may differ in length."""
    families = {one.family, other.family}
    if families == {Family.INTEGER, Family.DECIMAL}:
        one, other = (
            Shape(Family.DECIMAL, digits_of(shape.size or 0)) if shape.family is Family.INTEGER else shape
            for shape in (one, other)
        )
    elif len(families) > 1 or one.family in (Family.TEXT, Family.BINARY):
        return one
    if one.size is None or other.size is None:
        return Shape(one.family)
    scale = max(one.scale, other.scale)
    return replace(one, size=max(one.size - one.scale, other.size - other.scale) + scale, scale=scale)
