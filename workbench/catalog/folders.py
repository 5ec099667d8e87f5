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
