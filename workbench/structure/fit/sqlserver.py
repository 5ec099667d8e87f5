"""SQL Server: its types' limits, from Microsoft's documentation. The rest is as for any other database."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal

from workbench.conditions.measuring import Scale
from workbench.structure.fit import column_types as types
from workbench.structure.fit.column_types import Cell, ColumnType, DoesNotFit, Unsure
from workbench.structure.fit.demands import Demands
from workbench.structure.fit.other import OtherDatabase

_COLUMNS = """
SELECT c.name, TYPE_NAME(c.system_type_id) AS base, c.max_length, c.precision, c.scale,
    CAST(COLLATIONPROPERTY(c.collation_name, 'CodePage') AS INT) AS code_page, c.is_computed
FROM sys.columns c JOIN sys.objects o ON o.object_id = c.object_id
WHERE SCHEMA_NAME(o.schema_id) = :schema AND o.name = :name
"""
_UTF_16, _UTF_8 = 1200, 65001


@dataclass(frozen=True)
class _Money(ColumnType):
    """A count of ten-thousandths."""

    scale = Scale.NUMBER

    bits: int

    def admit(self, cell: Cell) -> str:
        text = types.Exact(38, 4).admit(cell)
        low, high = (Decimal(count).scaleb(-4) for count in (-(2 ** (self.bits - 1)), 2 ** (self.bits - 1) - 1))
        if not low <= Decimal(text) <= high:
            raise DoesNotFit(f"is outside {low:,} to {high:,}")
        return text


@dataclass(frozen=True)
class _OldMoment(ColumnType):
    """A datetime counts in 300ths of a second, shown as .000, .003 and .007. A smalldatetime counts minutes."""

    scale = Scale.DATE

    first_day: str
    last_day: str
    has_seconds: bool

    def admit(self, cell: Cell) -> str:
        text = types.Moment(9).admit(cell)
        day, seconds, fraction = text[:10], text[17:19], text[20:]
        if not self.first_day <= day <= self.last_day:
            raise DoesNotFit(f"is outside {self.first_day} to {self.last_day}")
        if not self.has_seconds and int(seconds + fraction):
            raise DoesNotFit("has seconds, and would be rounded to the minute")
        if len(fraction) > 3 or fraction.ljust(3, "0")[2] not in "037":
            raise DoesNotFit("would be rounded to a 300th of a second")
        return text


@dataclass(frozen=True)
class _Time(types.Clock):
    def admit(self, cell: Cell) -> str:
        text = super().admit(cell)
        if text.startswith("24"):
            raise DoesNotFit("is not a time")
        return text


@dataclass(frozen=True)
class _Text(ColumnType):
    """A declared length counts bytes of the code page, or for nvarchar pairs of bytes."""

    other_kinds = types.Text.other_kinds

    code_page: int | None
    most_bytes: int | None

    def admit(self, cell: Cell) -> str:
        name = {_UTF_16: "utf-16-le", _UTF_8: "utf-8"}.get(self.code_page or 0, f"cp{self.code_page}")
        try:
            size = len(cell.written.encode(name))
        except LookupError:
            raise Unsure("Its code page is not known.") from None
        except UnicodeEncodeError as error:
            if re.fullmatch("[\x80-\x9f]+", cell.written[error.start : error.end]):  # Windows maps some of these
                raise Unsure("Control characters in a code page are not checked.") from None
            raise DoesNotFit(f"has a character that code page {self.code_page} lacks") from None
        if self.most_bytes is not None and size > self.most_bytes:
            if self.code_page == _UTF_16:
                raise DoesNotFit(f"is longer than {self.most_bytes // 2:,} characters, of which an emoji takes two")
            raise DoesNotFit(f"is longer than {self.most_bytes:,} bytes")
        return cell.written


def _checked_type(base: str, size: int, precision: int, scale: int, code_page: int | None) -> ColumnType | None:
    most_bytes = None if size < 0 or base in ("text", "ntext", "image") else size
    known: dict[str, ColumnType] = {
        "bit": types.Boolean(),
        "tinyint": types.Integer.of(8, unsigned=True, takes_truths=True),
        "smallint": types.Integer.of(16, takes_truths=True),
        "int": types.Integer.of(32, takes_truths=True),
        "bigint": types.Integer.of(64, takes_truths=True),
        **dict.fromkeys(("decimal", "numeric"), types.Exact(precision - scale, scale)),
        "smallmoney": _Money(32),
        "money": _Money(64),
        "real": types.Floating(single=True),
        "float": types.Floating(),
        "date": types.Moment(),
        "smalldatetime": _OldMoment("1900-01-01", "2079-06-06", has_seconds=False),
        "datetime": _OldMoment("1753-01-01", "9999-12-31", has_seconds=True),
        "datetime2": types.Moment(scale),
        "datetimeoffset": types.Moment(scale, types.Zones.KEPT),
        "time": _Time(scale),
        **dict.fromkeys(("char", "varchar", "text"), _Text(code_page, most_bytes)),
        **dict.fromkeys(("nchar", "nvarchar", "ntext"), _Text(_UTF_16, most_bytes)),
        **dict.fromkeys(("binary", "varbinary", "image"), types.Binary(most_bytes, is_padded=base == "binary")),
    }
    return known.get(base)


class SQLServer(OtherDatabase):
    def demands(self) -> Demands:
        demands = super().demands()
        columns = {column.name: column for column in self.read(_COLUMNS)}
        for at, slot in enumerate(demands.slots):
            _, base, size, precision, scale, code_page, is_computed = columns[slot.name]
            checked = _checked_type(base, size, precision, scale, code_page)
            demands.slots[at] = replace(slot, type=checked, writable=not is_computed and base != "timestamp")
        return demands
