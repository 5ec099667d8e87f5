"""Saved connections. Their secrets go to the system's keyring or nowhere."""

import json
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Any

from workbench.formats import codec
from workbench.formats.versions import CONNECTIONS
from workbench.model.control import WorkbenchError
from workbench.model.selection import Setting, Source
from workbench.store.folders import APP_NAME
from workbench.store.settings import SettingsFile, list_of

if TYPE_CHECKING:
    from keyring.backend import KeyringBackend


def _sources(content: Any) -> list[Source]:
    return [codec.from_plain(Source, item) for item in list_of(dict, content)]


_FILE: SettingsFile[list[Source]] = SettingsFile("connections.json", CONNECTIONS, _sources, list)


def saved_connections() -> list[Source]:
    return _FILE.read()


def _store(sources: list[Source], before: list[Source]) -> None:
    _FILE.write([codec.to_plain(source) for source in sorted(sources, key=lambda source: source.name.casefold())])
    for location in {s.location for s in before if s.needs_password} - {
        s.location for s in sources if s.needs_password
    }:
        _forget(location)


def save_connection(source: Source, replacing: str = "") -> bool:
    """Returns whether its secrets, if it has any, are now in the keyring."""
    before = saved_connections()
    others = [found for found in before if found.name != replacing]
    if any(found.name.casefold() == source.name.casefold() for found in others):
        raise WorkbenchError(f'There is already a connection called "{source.name}".')
    _store([*others, source], before)
    return store_secrets(source)


def store_secrets(source: Source) -> bool:
    if source.secrets and (keyring := system_keyring()):
        with suppress(Exception):  # locked, or refused by the user
            keyring.set_password(APP_NAME, source.location, json.dumps({s.name: s.value for s in source.secrets}))
            return True
    return False


def delete_connection(name: str) -> None:
    before = saved_connections()
    _store([found for found in before if found.name != name], before)


@cache
def system_keyring() -> "KeyringBackend | None":
    """Only one that the library recommends: some others keep passwords in a file."""
    import keyring
    from keyring.backends.chainer import ChainerBackend

    found = keyring.get_keyring()
    candidates = found.backends if isinstance(found, ChainerBackend) else [found]
    return next((backend for backend in candidates if backend.priority >= 1), None)


def stored_secrets(source: Source) -> tuple[Setting, ...]:
    """By location, so that a password goes only to the server and user that it was saved for."""
    if keyring := system_keyring():
        with suppress(Exception):
            stored = json.loads(keyring.get_password(APP_NAME, source.location) or "{}")
            return tuple(Setting(name, value) for name, value in stored.items())
    return ()


def _forget(location: str) -> None:
    if keyring := system_keyring():
        with suppress(Exception):
            keyring.delete_password(APP_NAME, location)
