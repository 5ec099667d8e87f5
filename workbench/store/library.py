"""The user's own semantic types, dismissed findings and score weights."""

import hashlib
import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from workbench.formats import plain
from workbench.model.control import WorkbenchError
from workbench.model.semantic import SemanticType
from workbench.quality.score import DEFAULT_WEIGHTS
from workbench.store.files import write_atomically
from workbench.store.folders import home


def read_types(path: Path) -> list[SemanticType]:
    try:
        types = [plain.build(SemanticType, item) for item in plain.items_of(plain.read_json(path), "types", path.name)]
    except (ValueError, TypeError) as error:
        raise WorkbenchError(f"{path.name} holds a type that is not valid.", f"({error})") from None
    if any(found.checker for found in types):
        raise WorkbenchError(f"{path.name} holds a type with a checker, which only the built-in ones have.")
    return types


def write_types(types: Sequence[SemanticType], path: Path) -> None:
    write_atomically(path, plain.document("types", [plain.briefly(found) for found in types]), overwrite=True)


def own_types() -> list[SemanticType]:
    path = home() / "types.json"
    return read_types(path) if path.exists() else []


def store_types(types: Sequence[SemanticType]) -> None:
    home().mkdir(parents=True, exist_ok=True)
    write_types(types, home() / "types.json")


def preference(name: str) -> dict[str, Any]:
    with suppress(OSError, ValueError, KeyError, TypeError):
        return dict(json.loads((home() / f"{name}.json").read_bytes())[name])
    return {}


def store_preference(name: str, changes: dict[str, Any]) -> None:
    home().mkdir(parents=True, exist_ok=True)
    content = json.dumps({"version": 1, name: preference(name) | changes}, indent=1)
    write_atomically(home() / f"{name}.json", content.encode(), overwrite=True)


def score_weights() -> dict[str, int]:
    """A dimension that is switched off weighs 0."""
    stored = preference("score")
    return {
        name: stored.get(name, {}).get("weight", weight) * stored.get(name, {}).get("on", True)
        for name, weight in DEFAULT_WEIGHTS.items()
    }


def _digest(family: str) -> str:
    """A family may hold a filter's literals."""
    return hashlib.sha256(family.encode()).hexdigest()


def dismissed(family: str) -> list[str]:
    return list(preference("dismissed").get(_digest(family), []))


def store_dismissed(family: str, identities: list[str]) -> None:
    store_preference("dismissed", {_digest(family): identities})
