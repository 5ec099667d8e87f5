"""The user's own semantic types, score weights, recent profiles and DataHub server."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection
from typing import TypeVar

from workbench.catalog import settings
from workbench.catalog.notices import tell_once
from workbench.catalog.settings import Weight
from workbench.catalog.store import catalog
from workbench.checks.score import DEFAULT_WEIGHTS
from workbench.model.control import WorkbenchError
from workbench.model.semantic import SemanticType

T = TypeVar("T")
_RECENT_KEPT = 12


def _unless_unreadable(read: Callable[[Connection], T], otherwise: T) -> T:
    """Reads a setting that work can go on without. A catalog that cannot be read is reported once."""
    try:
        with catalog() as database:
            return read(database)
    except WorkbenchError as error:
        tell_once(str(error))
        return otherwise


def own_types() -> list[SemanticType]:
    return _unless_unreadable(settings.types, [])


def change_types(change: Callable[[list[SemanticType]], list[SemanticType]]) -> None:
    with catalog(writing=True) as database:
        settings.store_types(database, change(settings.types(database)))


def type_descriptions() -> dict[str, str]:
    return _unless_unreadable(settings.type_descriptions, {})


def describe_type(name: str, text: str) -> None:
    with catalog(writing=True) as database:
        settings.describe_type(database, name, text)


def chosen_weights() -> dict[str, Weight]:
    defaults = {name: Weight(weight) for name, weight in DEFAULT_WEIGHTS.items()}
    return defaults | _unless_unreadable(settings.weights, defaults)


def store_weight(dimension: str, weight: Weight) -> None:
    with catalog(writing=True) as database:
        settings.store_weight(database, dimension, weight)


def score_weights() -> dict[str, int]:
    """A dimension that is switched off weighs 0."""
    return {name: chosen.weight if chosen.on else 0 for name, chosen in chosen_weights().items()}


def datahub_server() -> str:
    """Returns the address of the server that was published to last."""
    return _unless_unreadable(lambda database: settings.preference(database, settings.DATAHUB, ""), "")


def store_datahub_server(address: str) -> None:
    with catalog(writing=True) as database:
        settings.prefer(database, settings.DATAHUB, address)


def _recent(database: Connection) -> list[str]:
    return settings.preference(database, settings.RECENT, list[str]())


def recent_profiles() -> list[Path]:
    return list(map(Path, _unless_unreadable(_recent, list[str]())))


def add_recent_profile(path: Path) -> None:
    """The list is only a convenience, so a failure to store it is ignored."""
    with suppress(WorkbenchError), catalog(writing=True) as database:
        paths = dict.fromkeys([str(path.absolute()), *_recent(database)])
        settings.prefer(database, settings.RECENT, list(paths)[:_RECENT_KEPT])
