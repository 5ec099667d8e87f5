"""Saved connections. Their secrets go to the system's keyring or nowhere."""

from typing import Any

from workbench.catalog.credentials import put_in_keyring, remove_from_keyring
from workbench.catalog.settings import SettingsFile, list_of
from workbench.formats import codec
from workbench.formats.versions import CONNECTIONS
from workbench.model.control import WorkbenchError
from workbench.model.selection import Source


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
        remove_from_keyring(location)


def save_connection(source: Source, replacing: str = "") -> bool:
    """Returns whether its secrets, if it has any, are now in the keyring."""
    before = saved_connections()
    others = [found for found in before if found.name != replacing]
    if any(found.name.casefold() == source.name.casefold() for found in others):
        raise WorkbenchError(f'There is already a connection called "{source.name}".')
    _store([*others, source], before)
    return put_in_keyring(source)


def delete_connection(name: str) -> None:
    before = saved_connections()
    _store([found for found in before if found.name != name], before)
