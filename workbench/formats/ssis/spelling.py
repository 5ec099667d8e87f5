"""How SSIS names types and spells values."""

import re
from decimal import Decimal

from lxml import etree

from workbench.formats.xml_text import Element, legal
from workbench.model.report import Column
from workbench.model.selection import Setting
from workbench.model.values import Kind

NAMESPACE = "http://schemas.microsoft.com/sqlserver/2008/DataDebugger/"
PREFIX = f"{{{NAMESPACE}}}"

_TYPES = {
    Kind.INTEGER: ("BigInt", "Int", "SmallInt", "TinyInt"),
    Kind.DECIMAL: ("Decimal", "Money", "SmallMoney"),
    Kind.FLOAT: ("Float", "Real"),
    Kind.BOOLEAN: ("Bit",),
    Kind.DATE: ("Date",),
    Kind.DATETIME: ("DateTime2", "DateTime", "SmallDateTime", "DateTimeOffset"),
    Kind.TIME: ("Time",),
    Kind.BINARY: ("VarBinary", "Binary", "Image", "Timestamp"),
    Kind.TEXT: ("NVarChar", "VarChar", "NChar", "Char", "NText", "Text"),
}
_KINDS = {name: kind for kind, names in _TYPES.items() for name in names}


def add(parent: Element, tag: str, text: object = None, **attributes: object) -> Element:
    element = etree.SubElement(parent, PREFIX + tag, {name: _text(value) for name, value in attributes.items()})
    if text is not None and text != "":
        element.text = _text(text)
    return element


def _text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else legal(str(value))


def column_attributes(column: Column) -> dict[str, object]:
    if column.ssis_attributes:
        return {"Name": column.name, **{setting.name: setting.value for setting in column.ssis_attributes}}
    kind = column.kind
    sizes = {Kind.INTEGER: (19, 0), Kind.FLOAT: (53, 255), Kind.DECIMAL: (column.precision or 38, column.scale or 0)}
    precision, scale = sizes.get(kind, (255, 255))
    zoned = kind is Kind.DATETIME and column.zone
    return {
        "Name": column.name,
        "SqlDbType": "DateTimeOffset" if zoned else _TYPES.get(kind, ("Variant",))[0],
        "MaxLength": (column.length or -1) if kind in (Kind.TEXT, Kind.BINARY) else 0,
        "Precision": precision,
        "Scale": scale,
        "LCID": 1033 if kind is Kind.TEXT else -1,
        "CodePage": 0,
        "IsNullable": column.nullable,
        "StringCompareOptions": 0,
    }


def read_column(element: Element) -> Column:
    type_name = element.get("SqlDbType", "")
    kind = _KINDS.get(type_name, Kind.OTHER)
    length, precision, scale = (int(element.get(name, 0)) for name in ("MaxLength", "Precision", "Scale"))
    if type_name == "Decimal":
        size = f"({precision},{scale})"
    elif length > 0:
        size = f"({length})"
    else:
        size = ""
    return Column(
        element.attrib["Name"],
        kind,
        type_name.lower() + size,
        element.get("IsNullable") != "false",
        length=length if length > 0 else None,
        precision=precision if kind is Kind.DECIMAL else None,
        scale=scale if kind is Kind.DECIMAL else None,
        ssis_attributes=tuple(Setting(name, value) for name, value in element.items() if name != "Name"),
    )


def write_value(text: str, kind: Kind) -> str:
    if kind in (Kind.DATE, Kind.DATETIME) and (match := re.fullmatch(r"(\S+)(?: ([\d:]{8})\.?(\d*)(.*))?", text)):
        return f"{match[1]}T{match[2] or '00:00:00'}.{match[3] or '':0<7}{match[4] or ''}"
    return text


def read_value(text: str, kind: Kind) -> str:
    if kind in (Kind.DATE, Kind.DATETIME) and (match := re.fullmatch(r"(\S+)T([\d:]{8})(\.\d*)?(.*)", text)):
        clock = match[2] + (match[3] or "").rstrip("0").rstrip(".") + match[4]
        return match[1] if kind is Kind.DATE and clock == "00:00:00" else f"{match[1]} {clock}"
    return text


def write_figure(text: str) -> str:
    """Rounds a mean or deviation to SSIS's 15 digits. A whole number keeps all its digits."""
    number = Decimal(text)
    if number == number.to_integral_value() and "e" not in text.lower():
        return str(int(number))
    return f"{float(number):.15G}" if number.adjusted() < 308 else text


def write_strength(strength: float) -> str:
    """Rounds a strength to seven digits, but never up to 1."""
    return f"{min(strength, 0.9999999):.7G}"
