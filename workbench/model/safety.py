"""Which saved fields survive "hide values". A field is blanked unless its type is marked here."""

import dataclasses
from enum import Enum, auto
from functools import cache
from typing import Annotated, TypeVar, get_args, get_origin, get_type_hints

T = TypeVar("T")


class _Mark(Enum):
    SAFE = auto()
    SAFE_THROUGHOUT = auto()


# The field holds no data value. If it holds records, their own fields are judged in turn.
Safe = Annotated[T, _Mark.SAFE]
# The field is kept whole. This is for a record that holds names here, but may hold data values elsewhere.
SafeThroughout = Annotated[T, _Mark.SAFE_THROUGHOUT]


def blanked(value: T) -> T:
    """A copy in which each saved field that is not marked safe has its default, or is empty if it has none."""
    if isinstance(value, tuple):
        return tuple(map(blanked, value))  # type: ignore[return-value]
    if not dataclasses.is_dataclass(value) or isinstance(value, type):
        return value
    changes = {}
    for field, mark in _marks(value.__class__):
        content = getattr(value, field.name)
        if mark is None:
            changes[field.name] = _blank(field, content)
        elif mark is _Mark.SAFE:
            changes[field.name] = blanked(content)
    return dataclasses.replace(value, **changes)


def _blank(field: dataclasses.Field[object], content: object) -> object:
    if field.default is not dataclasses.MISSING:
        return field.default
    return type(content)() if type(content) in (str, int, float, bool, tuple) else None


@cache
def _marks(model: type) -> list[tuple[dataclasses.Field[object], _Mark | None]]:
    hints = get_type_hints(model, include_extras=True)
    saved = [field for field in dataclasses.fields(model) if field.metadata.get("saved", True)]
    return [(field, _mark_of(hints[field.name])) for field in saved]


def _mark_of(hint: object) -> _Mark | None:
    extras = get_args(hint)[1:] if get_origin(hint) is Annotated else ()
    return next((extra for extra in extras if isinstance(extra, _Mark)), None)
