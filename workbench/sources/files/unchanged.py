"""A file that is read one column at a time must stay as it is, or its columns would be of different versions."""

from pathlib import Path

from workbench.model.codes import Code
from workbench.model.control import WorkbenchError
from workbench.sources.paths import DataFile


class ChangeGuard:
    def __init__(self, path: DataFile, name: str) -> None:
        self._path = path
        self._name = name
        self._stamp = self._current_stamp()

    def _current_stamp(self) -> tuple[int, int] | None:
        """The folder of a Delta table has none, because the files of a version never change."""
        if isinstance(self._path, Path) and self._path.is_dir():
            return None
        status = self._path.stat()
        return status.st_size, status.st_mtime_ns

    def check(self) -> None:
        if self._current_stamp() != self._stamp:
            text = f"{self._name} changed while it was being profiled. Run again."
            raise WorkbenchError(text, code=Code.CHANGED_SOURCE)
