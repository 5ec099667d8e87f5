"""Saved connections. Their secrets go to the system's keyring or nowhere."""

from workbench.catalog import settings
from workbench.catalog.credentials import put_in_keyring, remove_from_keyring
from workbench.catalog.store import catalog
from workbench.model.selection import Source


def saved_connections() -> list[Source]:
    with catalog() as database:
        return settings.connections(database)


def save_connection(source: Source, replacing: str = "") -> bool:
    """Returns whether its secrets, if it has any, are now in the keyring."""
    _replace(replacing, source)
    return put_in_keyring(source)


def delete_connection(name: str) -> None:
    _replace(name, None)


def _replace(name: str, source: Source | None) -> None:
    with catalog(writing=True) as database:
        before = {saved.location for saved in settings.connections(database) if saved.needs_password}
        settings.remove_connection(database, name)
        if source:
            settings.add_connection(database, source)
        after = {saved.location for saved in settings.connections(database) if saved.needs_password}
    for location in before - after:
        remove_from_keyring(location)
