"""Changing and trying the library of semantic types."""

from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa

from workbench.catalog import library
from workbench.catalog.settings import types_in
from workbench.formats import codec, json_files
from workbench.formats.versions import TYPES
from workbench.model.control import WorkbenchError
from workbench.model.semantic import NO_TYPE, SemanticType
from workbench.profiles.semantic.built_in import BUILT_IN
from workbench.profiles.semantic.matching import Library
from workbench.sources.arrow import TEXT
from workbench.workspace.files import write_atomically
from workbench.workspace.outputs import check_output


def type_names() -> list[str]:
    return list(dict.fromkeys(semantic_type.name for semantic_type in (*library.own_types(), *BUILT_IN)))


def try_type(draft: SemanticType, others: Sequence[SemanticType], texts: Sequence[str]) -> list[bool]:
    """Says which of the texts are of the drafted type, or raises what is wrong with the type."""
    if not (draft.values or draft.pattern or draft.members):
        raise WorkbenchError("Give the type at least one value, a pattern or a member.")
    return list(Library([*others, draft]).flags(draft, pa.array(texts, TEXT)).tolist())


def _checked(types: list[SemanticType], before: list[SemanticType]) -> list[SemanticType]:
    """A type that the user made before a built-in one took its name keeps that name."""
    taken = {NO_TYPE, *(built_in.name.casefold() for built_in in BUILT_IN)} - {old.name.casefold() for old in before}
    for semantic_type in types:
        if not semantic_type.name.strip():
            raise WorkbenchError("Give the type a name.")
        if semantic_type.name.casefold() in taken:
            raise WorkbenchError(f'There is already a type called "{semantic_type.name}".')
        taken.add(semantic_type.name.casefold())
        try_type(semantic_type, types, [""])
    return types


def save_type(draft: SemanticType, replacing: str = "") -> None:
    library.change_types(lambda types: _checked([*(old for old in types if old.name != replacing), draft], types))
    if replacing != draft.name and (description := library.type_descriptions().get(replacing)):
        library.describe_type(draft.name, description)
        library.describe_type(replacing, "")


def delete_type(name: str) -> None:
    def without_it(types: list[SemanticType]) -> list[SemanticType]:
        if users := [other.name for other in types if name in other.members]:
            raise WorkbenchError(f"{name} is a member of {users[0]}.")
        return [other for other in types if other.name != name]

    library.change_types(without_it)
    library.describe_type(name, "")


def import_types(path: Path) -> None:
    """A different type of the same name is refused, so that none is lost."""
    content, version = json_files.opened(TYPES, json_files.read_json(path), path.name)
    try:
        new = types_in(TYPES.upgraded(content, version, path.name))
    except codec.MISFITS as error:
        raise WorkbenchError(f"{path.name} holds a type that is not valid.", f"({error})") from None
    library.change_types(lambda present: _checked(list(dict.fromkeys([*present, *new])), present))


def export_types(types: Sequence[SemanticType], path: Path) -> None:
    check_output(path, None, overwrite=True)
    content = [codec.to_plain(semantic_type, brief=True) for semantic_type in types]
    write_atomically(path, json_files.to_bytes(TYPES, content), overwrite=True)
