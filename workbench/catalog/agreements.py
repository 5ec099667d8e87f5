"""The servers and SQL texts that this installation has agreed to reach and run.

Each is an empty file named after its digest, so that programs which run at once cannot undo each other's agreements.
"""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from workbench.catalog.folders import home

_agreed_here: set[Path] = set()  # they hold until the program ends, even where they cannot be stored


def _mark(item: str) -> Path:
    return home() / "agreed-1" / hashlib.sha256(item.encode(errors="surrogatepass")).hexdigest()


def is_agreed(item: str) -> bool:
    return _mark(item) in _agreed_here or _mark(item).is_file()


def remember(items: Iterable[str]) -> None:
    for mark in map(_mark, items):
        _agreed_here.add(mark)
        with suppress(OSError):
            mark.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            mark.touch()
