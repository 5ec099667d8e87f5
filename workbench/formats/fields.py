"""The saved fields of the model's dataclasses. The XML, its schema and the JSON are all derived from these."""

import dataclasses
import types
import typing
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any


@dataclass(frozen=True)
class SavedField:
    name: str
    tag: str
    types: tuple[type, ...]  # of the value, or of the items if `many`; several for a union of dataclasses
    many: bool
    nullable: bool
    default: Any

    @property
    def required(self) -> bool:
        return self.default is dataclasses.MISSING

    @cached_property
    def structured(self) -> bool:
        return dataclasses.is_dataclass(self.types[0])

    @property
    def is_tagged(self) -> bool:
        """Whether the field's items are of several classes, so that each must name its class."""
        return len(self.types) > 1


def _saved_fields(model: type) -> tuple[SavedField, ...]:
    hints = typing.get_type_hints(model)
    fields = []
    for field in dataclasses.fields(model):
        if field.metadata.get("saved", True):
            hint = hints[field.name]
            many = typing.get_origin(hint) is tuple
            item = typing.get_args(hint)[0] if many else hint
            options = typing.get_args(item) if typing.get_origin(item) in (types.UnionType, typing.Union) else (item,)
            given = tuple(option for option in options if option is not type(None))
            tag = field.name.title().replace("_", "")
            fields.append(SavedField(field.name, tag, given, many, len(given) < len(options), field.default))
    return tuple(fields)


saved_fields: Callable[[type], tuple[SavedField, ...]] = cache(_saved_fields)
