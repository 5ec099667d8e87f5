"""The profiles that were opened or saved last."""

from contextlib import suppress
from pathlib import Path

from workbench.catalog.settings import SettingsFile, list_of
from workbench.formats.versions import RECENT
from workbench.model.control import WorkbenchError

_KEPT = 12
_FILE: SettingsFile[list[Path]] = SettingsFile(
    "recent.json", RECENT, lambda content: list(map(Path, list_of(str, content))), list
)


def recent_profiles() -> list[Path]:
    return _FILE.read_or_empty()


def remember(path: Path) -> None:
    """A convenience, so failing to store it is no reason to trouble anyone."""
    paths = list(dict.fromkeys([path.absolute(), *recent_profiles()]))[:_KEPT]
    with suppress(OSError, WorkbenchError):
        _FILE.write(list(map(str, paths)))
