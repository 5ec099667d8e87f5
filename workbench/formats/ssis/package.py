"""The Data Profiling Tasks of a .dtsx package.

SSIS 2008 writes an object's properties as child elements, and later versions write them as attributes.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from lxml import etree

from workbench.formats.xml_text import Element
from workbench.model.control import WorkbenchError
from workbench.model.views import visible

_DTS = "{www.microsoft.com/SqlServer/Dts}"
_WHOLLY_ENCRYPTED = ("3", "4")  # protection levels
_ONE_VARIABLE = re.compile(r"\s*@\[?(?:(\$?\w+)::)?([^\[\]]+?)\]?\s*")


@dataclass(frozen=True)
class Manager:
    """A connection manager. `text` is its connection string, which may hold a password."""

    id: str
    name: str
    text: str
    is_computed: bool


@dataclass(frozen=True)
class Task:
    name: str  # with its containers, as in Nightly\Profile orders
    is_disabled: bool
    is_computed: bool  # an expression gives its requests when the package runs
    document: Element | None  # the DataProfile element with its requests, or None if there is none to read


def read(path: Path) -> tuple[list[Task], list[Manager]]:
    root = _parse(path)
    tasks = list(map(_task, root.iter("{*}DataProfilingTaskData")))
    if tasks:
        return tasks, [*_managers(root), *_project_managers(path.parent)]
    if etree.QName(root).localname == "EncryptedData" or _property(root, "ProtectionLevel") in _WHOLLY_ENCRYPTED:
        advice = "In Visual Studio, save a copy with the ProtectionLevel DontSaveSensitive, and open that."
        raise WorkbenchError(f"{path.name} is encrypted, so its tasks cannot be read.", advice)
    what = "has no Data Profiling Task" if root.tag == _DTS + "Executable" else "is not an SSIS package"
    raise WorkbenchError(f"{path.name} {what}.")


def _xml(content: bytes, encoding: str | None = None) -> Element:
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True, encoding=encoding)
    root = etree.fromstring(content, parser)
    if root.getroottree().docinfo.doctype:
        raise ValueError("it declares a DTD")
    return root


def _parse(path: Path) -> Element:
    try:
        return _xml(path.read_bytes())
    except (etree.XMLSyntaxError, ValueError):  # the parser's own words could quote a password
        raise WorkbenchError(f"{path.name} is not an SSIS package, or is damaged or encrypted.") from None


def _property(element: Element, name: str) -> str:
    return str(element.get(_DTS + name) or element.findtext(f"{_DTS}Property[@{_DTS}Name='{name}']") or "")


def _expressions(element: Element) -> dict[str, str]:
    return {
        expression.get(_DTS + "Name"): expression.text or ""
        for expression in element.findall(_DTS + "PropertyExpression")
    }


def _task(data: Element) -> Task:
    owners = list(data.iterancestors(_DTS + "Executable", _DTS + "EventHandler"))
    names = [_property(owner, "EventName") or _property(owner, "ObjectName") for owner in reversed(owners[:-1])]
    expression = _expressions(owners[0]).get("ProfileInputXml", "") if owners else ""
    documents = map(document_in, [_saved_value(expression, owners), data.findtext("{*}ProfileInput") or ""])
    return Task(
        visible("\\".join(names) or "Data Profiling Task"),
        any(_property(owner, "Disabled").lower() in ("true", "-1", "1") for owner in owners),
        bool(expression),
        next((document for document in documents if document is not None), None),
    )


def _saved_value(expression: str, owners: list[Element]) -> str:
    """Returns the saved value of an expression that is just a variable. The nearest container defines it."""
    if not (wanted := _ONE_VARIABLE.fullmatch(expression)):
        return ""
    for owner in owners:
        for variable in (*owner.findall(_DTS + "Variable"), *owner.findall(f"{_DTS}Variables/{_DTS}Variable")):
            if _property(variable, "ObjectName") == wanted[2] and wanted[1] in (None, _property(variable, "Namespace")):
                return str(variable.findtext(_DTS + "VariableValue") or "")
    return ""


def document_in(text: str) -> Element | None:
    with suppress(etree.XMLSyntaxError, ValueError):
        root = _xml(text.strip().encode(), "utf-8")  # it calls itself UTF-16
        return root if etree.QName(root).localname == "DataProfile" else None
    return None


def _managers(root: Element) -> Iterator[Manager]:
    for outer in root.iter(_DTS + "ConnectionManager"):
        if (inner := outer.find(f"{_DTS}ObjectData/{_DTS}ConnectionManager")) is not None:
            name = visible(_property(outer, "ObjectName"))
            is_computed = bool(_expressions(outer))
            yield Manager(_property(outer, "DTSID"), name, _property(inner, "ConnectionString"), is_computed)


def _project_managers(folder: Path) -> Iterator[Manager]:
    """Reads a project's connection managers, each of which is in a file beside its packages."""
    for path in sorted(folder.glob("*.conmgr")):
        with suppress(WorkbenchError, OSError):
            yield from _managers(_parse(path))
