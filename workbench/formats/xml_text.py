"""Characters that XML 1.0 cannot hold are written as _x0000_, as .NET and Excel do."""

import re
from typing import TypeAlias

from lxml import etree

Element: TypeAlias = etree._Element

_FORBIDDEN = "[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]"
_TO_SHOW = re.compile(_FORBIDDEN)
_TO_ESCAPE = re.compile(f"{_FORBIDDEN}|_(?=x[0-9A-F]{{4}})")
_ESCAPED = re.compile("_x([0-9A-F]{4})_")


def _code(match: re.Match[str]) -> str:
    return f"_x{ord(match[0]):04X}_"


def legal(text: str) -> str:
    """Makes text legal in XML for readers that will not unescape it. Legal characters stay exactly as they are."""
    return _TO_SHOW.sub(_code, text)


def escape(text: str) -> str:
    return _TO_ESCAPE.sub(_code, text)


def unescape(text: str) -> str:
    return _ESCAPED.sub(lambda match: chr(int(match[1], 16)), text) if "_x" in text else text
