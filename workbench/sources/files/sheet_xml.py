"""Reading the XML inside an xlsx or ods workbook."""

from collections.abc import Iterator
from typing import IO

from lxml import etree

from workbench.sources.files import limits


def parsed(xml: bytes) -> etree._Element:
    """Parses a part of the workbook as leniently as the library does."""
    root = etree.fromstring(xml.lstrip() or b"<empty/>", etree.XMLParser(recover=True, resolve_entities=False))
    return etree.Element("unreadable") if root is None else root


def whole_rows(xml: IO[bytes]) -> Iterator[bytes]:
    """The XML in stretches that cut no row in two. What follows the last row is left out."""
    unfinished: list[bytes] = []
    carried = b""
    while chunk := xml.read(limits.MEGABYTE):
        rows, end_tag, rest = (carried + chunk).rpartition(b"row>")
        if end_tag:
            yield b"".join([*unfinished, rows, end_tag])
            unfinished = []
        unfinished.append(rest[:-3])
        carried = rest[-3:]  # it may be the start of the end tag
