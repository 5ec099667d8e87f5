"""File dialogs that remember their folder."""

import re
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QFileDialog, QWidget

from workbench.catalog import folders

PROFILES = "Profiles (*.xml)"


def settings() -> QSettings:
    return QSettings(str(folders.home() / "window.ini"), QSettings.Format.IniFormat)


def _start() -> Path:
    return Path(str(settings().value("folder", str(Path.home()))))


def _chosen(name: str) -> Path | None:
    if not name:
        return None
    settings().setValue("folder", str(Path(name).parent))
    return Path(name)


def file_to_open(parent: QWidget, title: str, file_filter: str) -> Path | None:
    return _chosen(QFileDialog.getOpenFileName(parent, title, str(_start()), f"{file_filter};;All files (*)")[0])


def data_or_profile_to_open(parent: QWidget) -> Path | None:
    from workbench.sources import KINDS

    filters = [field.file_filter for kind in KINDS.values() for field in kind.fields if field.file_filter]
    filters.append("SSIS packages (*.dtsx)")
    patterns = dict.fromkeys(re.findall(r"\*\.\w+", " ".join([PROFILES, *filters])))
    return file_to_open(parent, "Open", ";;".join([f"Data and profiles ({' '.join(patterns)})", PROFILES, *filters]))


def files_to_open(parent: QWidget, title: str, file_filter: str) -> list[Path]:
    names = QFileDialog.getOpenFileNames(parent, title, str(_start()), f"{file_filter};;All files (*)")[0]
    return [path for name in names if (path := _chosen(name))]


def file_to_save(parent: QWidget, title: str, suggestion: str | Path, file_filter: str) -> Path | None:
    """The dialog asks before it returns a file that exists, so the caller may replace it."""
    dialog = QFileDialog(parent, title, str(_start() / suggestion), file_filter)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(suggestion).suffix)
    name = dialog.selectedFiles()[0] if dialog.exec() else ""
    dialog.deleteLater()
    return _chosen(name)


def folder(parent: QWidget, title: str) -> Path | None:
    return _chosen(QFileDialog.getExistingDirectory(parent, title, str(_start())))
