"""The user's own semantic types, dismissed findings, score weights and DataHub server."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa

from workbench.catalog.files import write_atomically
from workbench.catalog.settings import SettingsFile, list_of
from workbench.checks.score import DEFAULT_WEIGHTS
from workbench.formats import codec, json_files
from workbench.formats.versions import DATAHUB, DISMISSED, SCORE, TYPES
from workbench.model.control import WorkbenchError
from workbench.model.semantic import SemanticType
from workbench.profiles.semantic.matching import Library
from workbench.sources.arrow import TEXT


@dataclass(frozen=True)
class Weight:
    """What the user chose for one dimension of the score."""

    weight: int
    on: bool = True


def _types(content: Any) -> list[SemanticType]:
    types = [codec.from_plain(SemanticType, item) for item in list_of(dict, content)]
    if any(found.checker for found in types):
        raise ValueError("only the built-in types have a checker")
    return types


def _usable_types(content: Any) -> list[SemanticType]:
    """One broken pattern would otherwise fail every column of every run."""
    library = Library(types := _types(content))
    for found in types:
        library.flags(found, pa.array([""], TEXT))
    return types


def _weights(content: Any) -> dict[str, Weight]:
    return {name: codec.from_plain(Weight, {"weight": DEFAULT_WEIGHTS[name]} | own) for name, own in content.items()}


def _dismissals(content: Any) -> dict[str, list[str]]:
    return {family: list_of(str, identities) for family, identities in content.items()}


_TYPES: SettingsFile[list[SemanticType]] = SettingsFile("types.json", TYPES, _usable_types, list)
_WEIGHTS: SettingsFile[dict[str, Weight]] = SettingsFile("score.json", SCORE, _weights, dict)
_DISMISSED: SettingsFile[dict[str, list[str]]] = SettingsFile("dismissed.json", DISMISSED, _dismissals, dict)
_DATAHUB: SettingsFile[str] = SettingsFile("datahub.json", DATAHUB, lambda content: content["server"].strip(), str)


def read_types(path: Path) -> list[SemanticType]:
    content, version = json_files.opened(TYPES, json_files.read_json(path), path.name)
    try:
        return _types(TYPES.upgraded(content, version, path.name))
    except codec.MISFITS as error:
        raise WorkbenchError(f"{path.name} holds a type that is not valid.", f"({error})") from None


def _plain_types(types: Sequence[SemanticType]) -> list[Any]:
    return [codec.to_plain(found, brief=True) for found in types]


def write_types(types: Sequence[SemanticType], path: Path) -> None:
    write_atomically(path, json_files.to_bytes(TYPES, _plain_types(types)), overwrite=True)


def own_types() -> list[SemanticType]:
    return _TYPES.read()


def store_types(types: Sequence[SemanticType]) -> None:
    _TYPES.write(_plain_types(types))


def chosen_weights() -> dict[str, Weight]:
    return {name: Weight(weight) for name, weight in DEFAULT_WEIGHTS.items()} | _WEIGHTS.read_or_empty()


def store_weight(dimension: str, weight: Weight) -> None:
    _WEIGHTS.write({name: codec.to_plain(own) for name, own in (_WEIGHTS.read() | {dimension: weight}).items()})


def score_weights() -> dict[str, int]:
    """A dimension that is switched off weighs 0."""
    return {name: own.weight if own.on else 0 for name, own in chosen_weights().items()}


def datahub_server() -> str:
    """The one that was published to last."""
    return _DATAHUB.read_or_empty()


def store_datahub_server(address: str) -> None:
    _DATAHUB.write({"server": address})


def _digest(family: str) -> str:
    """A family may hold a filter's literals."""
    return hashlib.sha256(family.encode()).hexdigest()


def dismissed(family: str) -> list[str]:
    return _DISMISSED.read_or_empty().get(_digest(family), [])


def store_dismissed(family: str, identities: list[str]) -> None:
    _DISMISSED.write(_DISMISSED.read() | {_digest(family): identities})
