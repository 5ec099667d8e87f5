"""Changing and trying the library of semantic types."""

from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa

from workbench.catalog import library
from workbench.model.control import WorkbenchError
from workbench.model.semantic import NO_TYPE, SemanticType
from workbench.profiles.semantic.built_in import BUILT_IN
from workbench.profiles.semantic.matching import Library
from workbench.sources.arrow import TEXT


def type_names() -> list[str]:
    return [found.name for found in (*library.own_types(), *BUILT_IN)]


def try_type(draft: SemanticType, others: Sequence[SemanticType], texts: Sequence[str]) -> list[bool]:
    """Raises what is wrong with the type."""
    if not (draft.values or draft.pattern or draft.members):
        raise WorkbenchError("Give the type at least one value, a pattern or a member.")
    return list(Library([*others, draft]).flags(draft, pa.array(texts, TEXT)).tolist())


def _stored(types: list[SemanticType]) -> list[SemanticType]:
    taken = {NO_TYPE, *(found.name.casefold() for found in BUILT_IN)}
    for found in types:
        if not found.name.strip() or found.name.casefold() in taken:
            raise WorkbenchError(
                f'There is already a type called "{found.name}".' if found.name else "Give the type a name."
            )
        taken.add(found.name.casefold())
        try_type(found, types, [""])
    library.store_types(types)
    return types


def save_type(draft: SemanticType, replacing: str = "") -> list[SemanticType]:
    return _stored([*(found for found in library.own_types() if found.name != replacing), draft])


def delete_type(name: str) -> list[SemanticType]:
    kept = [found for found in library.own_types() if found.name != name]
    if users := [found.name for found in kept if name in found.members]:
        raise WorkbenchError(f"{name} is a member of {users[0]}.")
    return _stored(kept)


def import_types(path: Path) -> list[SemanticType]:
    """A different type of the same name is refused, so that none is lost."""
    return _stored(list(dict.fromkeys([*library.own_types(), *library.read_types(path)])))
