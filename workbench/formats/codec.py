"""Converts the model's values to dictionaries and lists, and back. Every stored format is read through here.

The model knows only the newest version of a format; `versions` brings older plain values up to it first.
"""

import dataclasses
import json
from collections.abc import Callable
from enum import Enum
from functools import cache
from typing import Any, TypeVar

from workbench.conditions import TESTS
from workbench.formats.fields import SavedField, saved_fields
from workbench.model.conditions import Condition

T = TypeVar("T")
_TRUTHS = {True: True, False: False, "true": True, "false": False}

# What reading raises for plain values that do not fit, a misspelt field included.
MISFITS = (ValueError, TypeError, LookupError, AttributeError, RecursionError)


def to_plain(value: Any, brief: bool = False) -> Any:
    """Converts a value. The `brief` form, for files that people edit, leaves out fields at their default."""
    if not dataclasses.is_dataclass(value):
        return value
    plain: dict[str, Any] = {"test": value.test} if isinstance(value, Condition) else {}
    for field in saved_fields(type(value)):
        content = getattr(value, field.name)
        if brief and content == field.default:
            continue
        if field.is_tagged:
            plain[field.name] = [{"type": type(item).__name__, **to_plain(item, brief)} for item in content]
        elif field.many:
            plain[field.name] = [to_plain(item, brief) for item in content]
        else:
            plain[field.name] = to_plain(content, brief)
    return plain


def from_plain(model: type[T], plain: Any) -> T:
    """Builds a value of the model. Numbers and booleans may come as text, as they do from XML."""
    if not isinstance(plain, dict):
        raise ValueError(f"{plain} is not an object")
    if issubclass(model, Condition):
        plain = dict(plain)
        return _built(_test_class(model, str(plain.pop("test", "")).lower()), plain)  # type: ignore[no-any-return]
    return _built(model, plain)  # type: ignore[no-any-return]


def _test_class(wanted: type, name: str) -> type:
    if name not in TESTS:
        raise ValueError(f'there is no test "{name}"')
    if not issubclass(TESTS[name], wanted):
        raise ValueError(f'a "{name}" test is about the whole table, and needs a rule of its own')
    return TESTS[name]


def _built(model: type, plain: dict[str, Any]) -> Any:
    readers, required = _readers(model)
    if unknown := plain.keys() - readers.keys():
        raise ValueError(f"there is no field {min(unknown)}")
    if missing := required - plain.keys():
        raise ValueError(f"the field {min(missing)} is missing")
    return model(**{name: readers[name](given) for name, given in plain.items()})


@cache
def _readers(model: type) -> tuple[dict[str, Callable[[Any], Any]], set[str]]:
    fields = saved_fields(model)
    readers = {field.name: _list_reader(field) if field.many else _item_reader(field) for field in fields}
    return readers, {field.name for field in fields if field.required}


def _list_reader(field: SavedField) -> Callable[[Any], tuple[Any, ...]]:
    read_item = _item_reader(field)

    def read(given: Any) -> tuple[Any, ...]:
        if isinstance(given, tuple):  # the XML reader builds the bulkiest items itself
            return given
        if not isinstance(given, list):
            raise ValueError(f"{field.name} must be a list")
        return tuple(map(read_item, given))

    return read


def _item_reader(field: SavedField) -> Callable[[Any], Any]:
    wanted = field.types[0]
    structured = field.structured
    classes = {model.__name__: model for model in field.types}

    def read(given: Any) -> Any:
        if given is None and field.nullable:
            return None
        if field.is_tagged:
            fields = {name: value for name, value in given.items() if name != "type"}
            return from_plain(classes[given["type"]], fields)
        if structured:
            return from_plain(wanted, given)
        if given is None or isinstance(given, dict | list) or (wanted is bool and given not in _TRUTHS):
            raise ValueError(f"{field.name} cannot be {json.dumps(given)}")
        if wanted is bool:
            return _TRUTHS[given]
        return wanted(given.lower() if issubclass(wanted, Enum) else given)

    return read
