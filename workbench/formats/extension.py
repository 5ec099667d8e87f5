"""Our own part of the profile XML: a whole report, with simple fields as attributes and the rest as elements."""

from collections.abc import Callable
from functools import cache
from typing import Any

from lxml import etree

from workbench.formats.fields import SavedField, saved_fields
from workbench.formats.xml_text import escape, unescape
from workbench.model.control import WorkbenchError
from workbench.model.report import Report
from workbench.model.results import ValueCount, ValueDistribution

NAMESPACE = "urn:data-profiling-workbench:report"
FORMAT_VERSION = 1
_PREFIX = f"{{{NAMESPACE}}}"
TAG = _PREFIX + "Report"
BULKY = _PREFIX + ValueDistribution.__name__
Ready = dict[Any, Any]


def append(parent: Any, report: Report) -> None:
    element = etree.SubElement(parent, TAG, FormatVersion=str(FORMAT_VERSION), nsmap={None: NAMESPACE})
    _fill(element, report)


def _fill(element: Any, value: Any) -> None:
    for field in saved_fields(type(value)):
        content = getattr(value, field.name)
        if content == field.default:
            continue
        if field.many:
            holder = etree.SubElement(element, _PREFIX + field.tag)
            for item in content:
                if field.structured:
                    _fill(etree.SubElement(holder, _PREFIX + type(item).__name__), item)
                else:
                    etree.SubElement(holder, _PREFIX + "Item", {} if item is None else {"Value": _text(item)})
        elif field.structured:
            _fill(etree.SubElement(element, _PREFIX + field.tag), content)
        else:
            element.set(field.tag, _text(content))


def _text(value: object) -> str:
    return escape(str(value)) if isinstance(value, str) else str(value).lower()


def read(element: Any, ready: Ready | None = None) -> Report:
    """Raises KeyError, TypeError or ValueError for a damaged element."""
    _check_version(element)
    del element.attrib["FormatVersion"]
    report: Report = _reader(Report)(element, ready or {})
    return report


def read_early(element: Any, ready: Ready) -> None:
    """Reads a BULKY element while the file is still being parsed, so that its tree need not be kept."""
    _check_version(next(element.iterancestors(TAG)))
    ready[element] = _reader(ValueDistribution)(element, ready)
    element.clear()


def _check_version(element: Any) -> None:
    if (version := int(element.attrib["FormatVersion"])) > FORMAT_VERSION:
        raise WorkbenchError(
            f"This profile has format version {version}, and this release reads up to version {FORMAT_VERSION}. "
            "Update the Data Profiling Workbench to open it."
        )


def _parser(field: SavedField) -> Callable[[str], Any]:
    special: dict[type, Callable[[str], Any]] = {str: unescape, bool: {"true": True, "false": False}.__getitem__}
    return special.get(field.types[0], field.types[0])


def _child_reader(field: SavedField) -> Callable[[Any, Ready], Any]:
    if not field.structured:
        parse = _parser(field)
        return lambda holder, _: tuple(None if (text := item.get("Value")) is None else parse(text) for item in holder)
    if not field.many:
        return _reader(field.types[0])
    if field.types == (ValueCount,):  # nine in ten elements of a profile
        return lambda holder, _: tuple([ValueCount(unescape(i.get("Value")), int(i.get("Count"))) for i in holder])
    models: dict[str, Any] = {_PREFIX + model.__name__: model for model in field.types}
    return lambda holder, ready: tuple([ready.get(item) or _reader(models[item.tag])(item, ready) for item in holder])


@cache
def _reader(model: type) -> Callable[[Any, Ready], Any]:
    fields = saved_fields(model)
    attributes = {f.tag: (f.name, _parser(f)) for f in fields if not f.many and not f.structured}
    children = {_PREFIX + f.tag: (f.name, _child_reader(f)) for f in fields if f.many or f.structured}

    def read_element(element: Any, ready: Ready) -> Any:
        values = {}
        for tag, text in element.items():
            name, parse = attributes[tag]
            values[name] = parse(text)
        if children:
            for child in element:
                name, read_child = children[child.tag]
                values[name] = read_child(child, ready)
        return model(**values)

    return read_element
