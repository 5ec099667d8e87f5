"""Telling the user about the data folder, when that must not stop the work in hand."""

import warnings
from collections.abc import Callable
from datetime import datetime
from itertools import count
from pathlib import Path

from workbench.model.control import WorkbenchError

_listeners: list[Callable[[str], object]] = [warnings.warn]
_told: set[str] = set()


def tell_with(listener: Callable[[str], object]) -> None:
    """The listener may be called on any thread."""
    _listeners[:] = [listener]
    _told.clear()


def tell_once(text: str) -> None:
    if text not in _told:
        _told.add(text)
        _listeners[0](text)


def set_aside(path: Path) -> None:
    """A damaged file is never overwritten, since its owner may be able to mend it."""
    stem = f"{path.name}.damaged-{datetime.now():%Y-%m-%d-%H%M%S}"
    candidates = (path.with_name(stem if copy == 1 else f"{stem}-{copy}") for copy in count(1))
    kept = next(candidate for candidate in candidates if not candidate.exists())
    try:
        path.rename(kept)
    except FileNotFoundError:  # another program has just done so
        return
    except OSError as error:
        raise WorkbenchError(f"{path} is damaged, and could not be set aside: {error.strerror}.") from None
    tell_once(f"{path} is damaged. It was set aside as {kept.name}, and work goes on without it.")
