"""Our own part of the profile XML: a whole report, with simple fields as attributes and the rest as elements."""

import re
from dataclasses import replace
from functools import cache
from typing import Any

from lxml import etree

from workbench.conditions import TESTS
from workbench.conditions.rules import with_ids
from workbench.formats import codec
from workbench.formats.fields import SavedField, saved_fields
from workbench.formats.versions import PROFILE
from workbench.formats.xml_text import Element, escape, unescape
from workbench.model.conditions import Condition
from workbench.model.plan import Plan
from workbench.model.report import Report
from workbench.model.results import ValueCount, ValueDistribution

NAMESPACE = "urn:data-profiling-workbench:report"
_PREFIX = f"{{{NAMESPACE}}}"
TAG = _PREFIX + "Report"
BULKY = _PREFIX + ValueDistribution.__name__
_ITEM = _PREFIX + "Item"
_VALUE_COUNT = _PREFIX + ValueCount.__name__
Ready = dict[Element, dict[str, Any]]  # the plain values of elements that were read early


def append(parent: Element, report: Report) -> None:
    element = etree.SubElement(parent, TAG, FormatVersion=str(PROFILE.version), nsmap={None: NAMESPACE})
    _fill(element, report, in_plan=False)


def _fill(element: Element, value: Any, in_plan: bool) -> None:
    """A plan's values are always written, so that a later change of a default cannot change what it runs."""
    in_plan = in_plan or isinstance(value, Plan)
    if isinstance(value, Condition):
        element.set("Test", value.test)
    for field in saved_fields(type(value)):
        content = getattr(value, field.name)
        if content == field.default and (not in_plan or content is None or field.many):
            continue
        if field.many:
            holder = etree.SubElement(element, _PREFIX + field.tag)
            for item in content:
                if isinstance(item, ValueCount):  # nine in ten elements of a profile
                    etree.SubElement(holder, _VALUE_COUNT, Value=escape(item.value), Count=str(item.count))
                elif field.structured:
                    tag = "Condition" if isinstance(item, Condition) else type(item).__name__
                    _fill(etree.SubElement(holder, _PREFIX + tag), item, in_plan)
                else:
                    etree.SubElement(holder, _ITEM, {} if item is None else {"Value": _text(item)})
        elif field.structured:
            _fill(etree.SubElement(element, _PREFIX + field.tag), content, in_plan)
        else:
            element.set(field.tag, _text(content))


def _text(value: object) -> str:
    return escape(str(value)) if isinstance(value, str) else str(value).lower()


def read(element: Element, ready: Ready | None = None) -> Report:
    """Raises one of `codec.MISFITS` for a damaged element."""
    version = _version_of(element)
    plain = _plain(element, ready or {})
    del plain["format_version"]
    report = codec.from_plain(Report, PROFILE.upgraded(plain, version, "This profile"))
    return replace(report, plan=report.plan and replace(report.plan, rules=with_ids(report.plan.rules)))


def read_early(element: Element, ready: Ready) -> None:
    """Reads a BULKY element while the file is still being parsed, so that its tree need not be kept."""
    _version_of(next(element.iterancestors(TAG)))
    ready[element] = _plain(element, ready)
    element.clear()


def _version_of(element: Element) -> int:
    return PROFILE.check(int(element.attrib["FormatVersion"]), "This profile")


def _classes_of(field: SavedField) -> tuple[type, ...]:
    return tuple(TESTS.values()) if issubclass(field.types[0], Condition) else field.types


@cache
def list_tags() -> dict[str, bool]:
    """Maps each element that holds a list to whether its items name their classes. XML itself does not say."""
    tags: dict[str, bool] = {}
    waiting: list[type] = [Report]
    seen = set(waiting)
    while waiting:
        for field in saved_fields(waiting.pop()):
            if field.many:
                tags[_PREFIX + field.tag] = field.is_tagged
            if field.structured:
                waiting += set(_classes_of(field)) - seen
                seen.update(_classes_of(field))
    return tags


@cache
def _field_name(tag: str) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", "_", tag.removeprefix(_PREFIX)).lower()


def _plain(element: Element, ready: Ready) -> dict[str, Any]:
    if element in ready:
        return dict(ready.pop(element))
    plain: dict[str, Any] = {_field_name(tag): unescape(text) for tag, text in element.items()}
    for child in element:
        is_tagged = list_tags().get(child.tag)
        plain[_field_name(child.tag)] = _plain(child, ready) if is_tagged is None else _items(child, is_tagged, ready)
    return plain


def _items(holder: Element, is_tagged: bool, ready: Ready) -> list[Any] | tuple[ValueCount, ...]:
    if is_tagged:
        return [{"type": item.tag.removeprefix(_PREFIX), **_plain(item, ready)} for item in holder]
    first = next(iter(holder), holder).tag
    if first == _VALUE_COUNT:  # nine in ten elements of a profile
        return tuple([ValueCount(unescape(item.get("Value")), int(item.get("Count"))) for item in holder])
    if first == _ITEM:
        return [None if (text := item.get("Value")) is None else unescape(text) for item in holder]
    return [_plain(item, ready) for item in holder]
