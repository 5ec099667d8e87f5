"""The small JSON files in the data folder. A damaged one is set aside, and one from a newer release is left alone."""

import warnings
from collections.abc import Callable
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any, Generic, TypeVar

from workbench.catalog.files import write_atomically
from workbench.catalog.folders import home
from workbench.formats import json_files
from workbench.formats.versions import Format, NewerFormat
from workbench.model.control import WorkbenchError, explain

T = TypeVar("T")
_listeners: list[Callable[[str], object]] = [warnings.warn]


def tell_with(listener: Callable[[str], object]) -> None:
    """Sets how the user hears about a settings file. The listener may be called on any thread."""
    _listeners[:] = [listener]


def list_of(kind: type[T], content: Any) -> list[T]:
    if not isinstance(content, list) or not all(isinstance(item, kind) for item in content):
        raise ValueError(f"it must be a list of {'objects' if kind is dict else 'texts'}")
    return content


class SettingsFile(Generic[T]):
    """`parse` turns the plain content into values, and raises for any that do not fit."""

    def __init__(self, name: str, stored: Format, parse: Callable[[Any], T], empty: Callable[[], T]) -> None:
        self._name = name
        self._format = stored
        self._parse = parse
        self._empty = empty
        self._told = ""

    @property
    def path(self) -> Path:
        return home() / self._name

    def read(self) -> T:
        """Raises only for a file that is from a newer release, or that cannot be opened."""
        if not self.path.is_file():
            return self._empty()
        try:
            content, version = json_files.opened(self._format, json_files.read_json(self.path), str(self.path))
            return self._parse(self._format.upgraded(content, version, str(self.path)))
        except NewerFormat:
            raise
        except OSError as error:
            raise explain(error) from None
        except (WorkbenchError, ValueError, TypeError, LookupError, AttributeError, RecursionError):
            self._set_aside()
            return self._empty()

    def read_or_empty(self) -> T:
        """For a convenience, without which work can go on."""
        try:
            return self.read()
        except WorkbenchError as error:
            if str(error) != self._told:
                self._told = str(error)
                _listeners[0](self._told)
            return self._empty()

    def write(self, content: Any) -> None:
        self.read()  # so that a file which we cannot read is never written over
        home().mkdir(parents=True, exist_ok=True)
        write_atomically(self.path, json_files.to_bytes(self._format, content), overwrite=True)

    def _set_aside(self) -> None:
        stem = f"{self._name}.damaged-{datetime.now():%Y-%m-%d-%H%M%S}"
        candidates = (self.path.with_name(stem if copy == 1 else f"{stem}-{copy}") for copy in count(1))
        kept = next(path for path in candidates if not path.exists())
        try:
            self.path.rename(kept)
        except FileNotFoundError:  # another program has just done so
            return
        except OSError as error:
            raise WorkbenchError(f"{self.path} is damaged, and could not be set aside: {error.strerror}.") from None
        _listeners[0](f"{self.path} is damaged. It was set aside as {kept.name}, and work goes on without it.")
