"""The XSD of our own part of the profile XML. `python -m workbench.formats.schema` writes it to `resources/`."""

from enum import Enum

from lxml import etree
from lxml.builder import ElementMaker

from workbench.conditions import TESTS
from workbench.formats.extension import NAMESPACE
from workbench.formats.fields import SavedField, saved_fields
from workbench.formats.xml_text import Element
from workbench.model.conditions import Condition
from workbench.model.report import Report
from workbench.model.resources import resource

_XS = "http://www.w3.org/2001/XMLSchema"
_SIMPLE = {str: "xs:string", int: "xs:integer", float: "xs:double", bool: "xs:boolean"}
_make = ElementMaker(namespace=_XS, nsmap={"xs": _XS, None: NAMESPACE})


def schema() -> bytes:
    definitions: dict[str, Element] = {}
    _define(Report, definitions)
    definitions["Report"].append(_make.attribute(name="FormatVersion", type="xs:integer", use="required"))
    root = _make.schema(
        _make.element(name="Report", type="Report"),
        *(definitions[name] for name in sorted(definitions)),
        targetNamespace=NAMESPACE,
        elementFormDefault="qualified",
    )
    return bytes(etree.tostring(root, xml_declaration=True, encoding="utf-8", pretty_print=True))


def _define(model: type, definitions: dict[str, Element]) -> str:
    """Returns the name of the model's type, defining the type first if need be."""
    model = Condition if issubclass(model, Condition) else model
    name = model.__name__
    if model in _SIMPLE or name in definitions:
        return _SIMPLE.get(model, name)
    if issubclass(model, Enum):
        members = [_make.enumeration(value=member.value) for member in model]
        definitions[name] = _make.simpleType(_make.restriction(*members, base="xs:string"), name=name)
        return name
    definitions[name] = None  # so that a type which holds itself ends the recursion
    if model is Condition:
        definitions[name] = _condition(definitions)
        return name
    children = []
    attributes = []
    for field in saved_fields(model):
        if field.many or field.structured:
            children.append(_child(field, definitions))
        else:
            use = "required" if field.required else "optional"
            attributes.append(_make.attribute(name=field.tag, type=_define(field.types[0], definitions), use=use))
    definitions[name] = _make.complexType(*([_make.sequence(*children)] if children else []), *attributes, name=name)
    return name


def _condition(definitions: dict[str, Element]) -> Element:
    """Defines one type for all tests, with the fields of each."""
    fields = {field.tag: field for kind in TESTS.values() for field in saved_fields(kind)}
    children = []
    attributes = [_make.attribute(name="Test", type="xs:string", use="required")]
    for tag, field in sorted(fields.items()):
        if field.many or field.structured:
            children.append(_child(field, definitions))
        else:
            attributes.append(_make.attribute(name=tag, type=_define(field.types[0], definitions), use="optional"))
    return _make.complexType(
        _make.choice(*children, minOccurs="0", maxOccurs="unbounded"), *attributes, name="Condition"
    )


def _child(field: SavedField, definitions: dict[str, Element]) -> Element:
    element = _make.element(name=field.tag, minOccurs="1" if field.required else "0")
    names = [_define(model, definitions) for model in field.types]
    if not field.many:
        element.set("type", names[0])
        return element
    if field.structured:
        items = [_make.element(name=name, type=name) for name in names]
    else:
        value = _make.attribute(name="Value", type=names[0], use="optional" if field.nullable else "required")
        items = [_make.element(_make.complexType(value), name="Item")]
    element.append(_make.complexType(_make.choice(*items, minOccurs="0", maxOccurs="unbounded")))
    return element


if __name__ == "__main__":
    resource("report.xsd").write_bytes(schema())
