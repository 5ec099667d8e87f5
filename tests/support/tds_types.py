"""SQL Server's types as its protocol, TDS, sends them. A date or time is a count of 100 ns from the year 1."""

import re
import struct
import uuid
from decimal import Decimal

DAY = 864_000_000_000
OFFSET_MINUTES = 120  # of every datetimeoffset
OFFSET = OFFSET_MINUTES * 600_000_000
COLLATION = bytes.fromhex("0904d00034")  # SQL_Latin1_General_CP1_CI_AS
_DAYS_TO_1900 = 693_595
_INTEGERS = {"tinyint": "B", "smallint": "h", "int": "i", "bigint": "q"}
_UNLIMITED = 0xFFFF


def wide(text):
    return text.encode("utf-16-le")


def short_text(text):
    return bytes([len(wide(text)) // 2]) + wide(text)


def split(declared):
    """`decimal(9,2)` is ("decimal", 9, 2), and `max` is -1."""
    name, *sizes = re.findall(r"\w+", declared)
    return name, *[*(-1 if size == "max" else int(size) for size in sizes), 0, 0][:2]


def _clock(ticks, scale):
    return (ticks % DAY // 10 ** (7 - scale)).to_bytes(3 if scale < 3 else 4 if scale < 5 else 5, "little")


def _day(ticks):
    return (ticks // DAY).to_bytes(3, "little")


def _digits(value, scale):
    return int(format(Decimal(value), f".{scale}f").replace(".", ""))


def _short_type(name, size, scale):
    """The description and the encoder of a type whose values have a length of one byte."""
    match name:
        case "tinyint" | "smallint" | "int" | "bigint":
            form = struct.Struct("<" + _INTEGERS[name])
            return [0x26, form.size], form.pack
        case "bit":
            return [0x68, 1], lambda value: bytes([value])
        case "real":
            return [0x6D, 4], struct.Struct("<f").pack
        case "float":
            return [0x6D, 8], struct.Struct("<d").pack
        case "money":
            return [0x6E, 8], lambda value: struct.pack("<iI", *divmod(_digits(value, 4), 2**32))
        case "smallmoney":
            return [0x6E, 4], lambda value: struct.pack("<i", _digits(value, 4))
        case "decimal":
            return [0x6A, 17, size, scale], lambda v: bytes([v >= 0]) + abs(_digits(v, scale)).to_bytes(16, "little")
        case "uniqueidentifier":
            return [0x24, 16], lambda value: uuid.UUID(value).bytes_le
        case "date":
            return [0x28], _day
        case "time":
            return [0x29, size], lambda ticks: _clock(ticks, size)
        case "datetime2":
            return [0x2A, size], lambda ticks: _clock(ticks, size) + _day(ticks)
        case "datetimeoffset":
            minutes = struct.pack("<h", OFFSET_MINUTES)
            return [0x2B, size], lambda local: _clock(local - OFFSET, size) + _day(local - OFFSET) + minutes
        case "datetime":
            return [0x6F, 8], lambda t: struct.pack("<iI", t // DAY - _DAYS_TO_1900, round(t % DAY * 300 / 10**7))
        case "smalldatetime":
            return [0x6F, 4], lambda t: struct.pack("<HH", t // DAY - _DAYS_TO_1900, t % DAY // 600_000_000)
    raise ValueError(name)


def _with_length(form, null, encode):
    return lambda value: null if value is None else struct.pack(form, len(data := encode(value))) + data


def _in_chunks(encode):
    def chunked(value):
        if value is None:
            return b"\xff" * 8
        data = encode(value)
        return struct.pack("<Q", len(data)) + (struct.pack("<I", len(data)) + data if data else b"") + bytes(4)

    return chunked


def wire_type(declared):
    """How a column is described, and a function that encodes its values."""
    name, size, scale = split(declared)
    varying = {
        "nvarchar": (0xE7, 2, COLLATION, wide),
        "varchar": (0xA7, 1, COLLATION, lambda text: text.encode("cp1252")),
        "varbinary": (0xA5, 1, b"", bytes),
    }
    if name in varying:
        code, unit, collation, encode = varying[name]
        described = struct.pack("<BH", code, _UNLIMITED if size < 0 else size * unit) + collation
        return described, _in_chunks(encode) if size < 0 else _with_length("<H", b"\xff\xff", encode)
    if name == "xml":
        return b"\xf1\0", _in_chunks(wide)
    if name == "hierarchyid":
        assembly = "Microsoft.SqlServer.Types.SqlHierarchyId"
        names = b"".join(map(short_text, ("shop", "sys", name))) + struct.pack("<H", len(assembly)) + wide(assembly)
        return struct.pack("<BH", 0xF0, 892) + names, _in_chunks(bytes)
    if name == "sql_variant":  # here always of an integer
        return struct.pack("<BI", 0x62, 8016), _with_length("<I", bytes(4), lambda n: struct.pack("<BBi", 0x38, 0, n))
    described, encode = _short_type(name, size, scale)
    return bytes(described), _with_length("B", b"\0", encode)


def unpack(stream, form):
    return struct.unpack(form, stream.read(struct.calcsize(form)))[0]


def read_parameter(stream):
    """The value of one parameter of a remote procedure call."""
    stream.read(2 * unpack(stream, "B") + 1)  # its name and flags
    code = unpack(stream, "B")
    if code in (0xE7, 0xA7, 0xA5, 0x63):
        most = unpack(stream, "<I" if code == 0x63 else "<H")
        stream.read(0 if code == 0xA5 else len(COLLATION))
        data = _read_varying(stream, code, most)
        return data if data is None or code == 0xA5 else data.decode("cp1252" if code == 0xA7 else "utf-16-le")
    is_decimal = code in (0x6A, 0x6C)
    scale = stream.read(3 if is_decimal else 1)[-1]
    if not (data := stream.read(unpack(stream, "B"))):
        return None
    if is_decimal:
        return Decimal(f"{'' if data[0] else '-'}{int.from_bytes(data[1:], 'little')}e-{scale}")
    return struct.unpack("<d", data)[0] if code == 0x6D else int.from_bytes(data, "little", signed=len(data) > 1)


def _read_varying(stream, code, most):
    if code == 0x63 or most != _UNLIMITED:
        size = unpack(stream, "<i" if code == 0x63 else "<h")
        return None if size < 0 else stream.read(size)
    if unpack(stream, "<q") == -1:
        return None
    return b"".join(iter(lambda: stream.read(unpack(stream, "<I")), b""))
