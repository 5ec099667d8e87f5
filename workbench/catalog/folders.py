"""Where things are kept. WORKBENCH_HOME moves all of it."""

import os
from pathlib import Path

import platformdirs

APP_NAME = "data-profiling-workbench"


def home() -> Path:
    return Path(os.environ.get("WORKBENCH_HOME") or platformdirs.user_data_dir(APP_NAME, appauthor=False)).absolute()


def profiles_folder() -> Path:
    if os.environ.get("WORKBENCH_HOME"):
        return home() / "profiles"
    return platformdirs.user_documents_path() / "Data profiles"


def catalog_file() -> Path:
    return home() / "catalog.sqlite"


def catalog_stamp() -> tuple[int, int] | None:
    """Returns a value that changes when any program writes to the catalog. The file is not opened."""
    try:
        status = catalog_file().stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def first_release_files() -> list[Path]:
    """Lists the old files that are still there. The history comes first, as dismissals need its data sets."""
    names = (
        "history.sqlite",
        "connections.json",
        "types.json",
        "dismissed.json",
        "score.json",
        "recent.json",
        "datahub.json",
    )
    folder = home()
    return [folder / name for name in names if (folder / name).is_file()]
