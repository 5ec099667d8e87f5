"""The saved profile: an SSIS DataProfile document whose last child is our whole report."""

import mmap
import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from lxml import etree

from workbench.formats import codec, extension
from workbench.formats.ssis import reading, spelling, writing
from workbench.formats.xml_text import Element
from workbench.model.control import WorkbenchError
from workbench.model.plan import Plan
from workbench.model.report import Report
from workbench.model.results import Dependency

_CHUNK = 1 << 16


def write(report: Report, file: BinaryIO, ssis_only: bool = False) -> None:
    root = writing.document(report)
    if not ssis_only:
        extension.append(root, report)
    file.write(b'<?xml version="1.0"?>\n')
    etree.ElementTree(root).write(file, encoding="utf-8", pretty_print=True)


def own_part(report: Report) -> bytes:
    """Returns the report's XML without SSIS's elements, as the history keeps it."""
    holder = etree.Element("Run")
    extension.append(holder, report)
    return bytes(etree.tostring(holder[0], encoding="utf-8"))


def from_own_part(content: bytes) -> Report:
    return extension.read(etree.fromstring(content, etree.XMLParser(resolve_entities=False)))


def plan_in_own_part(content: bytes) -> Plan | None:
    """Reads the plan without parsing the results, which are nearly all of the file."""
    return from_own_part(re.sub(rb"(?s)<Tables>.*?</Tables>", b"<Tables/>", content, count=1)).plan


def read(path: Path) -> Report:
    ready: extension.Ready = {}
    try:
        root = _parse(path, ready)
        if root.tag != spelling.PREFIX + "DataProfile":
            tag = etree.QName(root).localname
            raise WorkbenchError(f"{path.name} is XML, but not a data profile: it starts with <{tag}>.")
        ours = root.find(extension.TAG)
        report = reading.read(root) if ours is None else extension.read(ours, ready)
        _check_columns(report)
    except (*codec.MISFITS, StopIteration) as error:
        raise WorkbenchError(f"{path.name} is a damaged profile.", f"Missing or wrong: {error}") from None
    return report


def _needed_chunks(path: Path) -> Iterator[bytes]:
    """Reads the file, passing over SSIS's results if our part follows, since that holds the whole report."""
    opening = b"<DataProfileOutput>"
    ours = f'</DataProfileOutput>\n  <Report xmlns="{extension.NAMESPACE}"'.encode()
    with path.open("rb") as file:
        if path.stat().st_size > _CHUNK:
            with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
                start = content.find(opening)
                end = content.rfind(ours)
            if 0 < start < end:
                yield file.read(start + len(opening))
                file.seek(end)
        while chunk := file.read(_CHUNK):
            yield chunk


def _parse(path: Path, ready: extension.Ready) -> Element:
    with path.open("rb") as file:
        # XML copied out of an SSIS package calls itself UTF-16 whatever its bytes are.
        mislabelled = re.match(rb"(\xef\xbb\xbf)?<\?xml[^>]*utf-16", file.read(100), re.IGNORECASE)
    parser = etree.XMLPullParser(
        tag=extension.BULKY,
        resolve_entities=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        encoding="utf-8" if mislabelled else None,
    )
    try:
        for chunk in _needed_chunks(path):
            parser.feed(chunk)
            for _, element in parser.read_events():
                extension.read_early(element, ready)
        root = parser.close()
    except etree.XMLSyntaxError as error:
        problem = f"{path.name} is not a profile, or is cut short: it is not well-formed XML."
        raise WorkbenchError(problem, f"({error.msg})") from None
    if root.getroottree().docinfo.doctype:
        raise WorkbenchError(f"{path.name} declares a DTD or entities. No profile does, so it was not opened.")
    return root


def _check_columns(report: Report) -> None:
    """Raises one of `codec.MISFITS` if a result has no column, or names one that its table lacks."""
    if report.plan and len(report.plan.tables) != len(report.tables):
        raise ValueError("its plan and its results have different tables")
    for table in report.tables:
        for result in table.results:
            for name in (result.columns[0], *result.columns[1:]):
                table.column(name)
            if isinstance(result, Dependency):
                table.column(result.dependent)
