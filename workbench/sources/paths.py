"""The files that sources read."""

from io import BufferedReader
from pathlib import Path, PurePath
from typing import Any, Literal, Protocol

from workbench.model.control import WorkbenchError


def existing_file(location: str | Path) -> Path:
    path = Path(location).expanduser()
    if not path.exists():
        raise WorkbenchError(f"There is no file at {path}.")
    if not path.is_file():
        raise WorkbenchError(f"{path} is not a file.")
    return path


class DataFile(Protocol):
    """What the readers need of a file, which may be local or in HDFS."""

    @property
    def name(self) -> str: ...

    @property
    def suffix(self) -> str: ...

    def __hash__(self) -> int: ...

    def stat(self) -> Any: ...

    def relative_to(self, root: PurePath, /) -> PurePath: ...

    def open(self, mode: Literal["rb"], /) -> BufferedReader: ...
