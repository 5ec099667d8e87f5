"""Small, readable, versioned JSON files."""

import json
from pathlib import Path
from typing import Any

from workbench.formats.versions import Format
from workbench.model.control import WorkbenchError
from workbench.sources.paths import existing_file


class Number(float):
    """A number with a fraction, which stays as it was written when it is turned into text."""

    def __init__(self, text: str) -> None:
        self._text = text

    def __str__(self) -> str:
        return self._text


def read_json(path: str | Path) -> Any:
    try:
        return json.loads(existing_file(path).read_bytes(), parse_float=Number)
    except (ValueError, RecursionError) as error:
        raise WorkbenchError(f"{Path(path).name} is not valid JSON.", str(error)) from None


def to_bytes(stored: Format, content: Any) -> bytes:
    document = {"format": f"workbench-{stored.name}", "version": stored.version, stored.name: content}
    return json.dumps(document, indent=2, ensure_ascii=False).encode(errors="backslashreplace") + b"\n"


def opened(stored: Format, document: Any, name: str) -> tuple[Any, int]:
    """Checks that a document is a file of this format, and returns its content and its version."""
    label = f"workbench-{stored.name}"
    if not isinstance(document, dict) or document.get("format", label) != label:
        raise WorkbenchError(f"{name} is not a file of {stored.name}.")
    version = document.get("version")
    if type(version) is int and version > 0:
        stored.check(version, name)  # first, since a newer release may lay the file out in another way
        if stored.name in document:
            return document[stored.name], version
    raise WorkbenchError(f"{name} is not a file of {stored.name}, or does not say its format version.")
