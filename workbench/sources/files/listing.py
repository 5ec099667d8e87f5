"""The files that a path, folder or glob stands for, and their format."""

import glob
import gzip
import re
import zlib
from collections.abc import Sequence
from enum import Enum
from pathlib import Path, PurePath
from urllib.parse import unquote

from workbench.model.control import WorkbenchError
from workbench.sources.files.decoding import GZIP_SIGNATURE
from workbench.sources.paths import DataFile, existing_file

_NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__"


class Format(Enum):
    TEXT = "delimited text"
    JSON_LINES = "JSON Lines"
    WORKBOOK = "a workbook"
    PARQUET = "Parquet"


def is_hidden(name: str) -> bool:
    """Hadoop and Spark leave _SUCCESS and .crc files; Office leaves ~$ locks."""
    return bool(re.match(r"[._]|~\$|thumbs\.db$|desktop\.ini$", name, re.IGNORECASE))


def _everything_at(location: str) -> tuple[Path, list[Path] | None]:
    """The folder that names are given from, and what it holds; None if the location is a single file."""
    path = Path(location)
    if path.is_dir():
        root = path
        found = list(path.rglob("*"))
    elif not path.exists() and re.search(r"[*?\[]", location):
        root = next(parent for parent in path.parents if parent.is_dir())
        found = [root / name for name in glob.glob(str(path.relative_to(root)), root_dir=root, recursive=True)]  # noqa: PTH207
    else:
        return path.parent, None
    return root, [file for file in found if file.is_file()]


def _holds_data(file: Path, root: Path) -> bool:
    return bool(file.stat().st_size) and not any(map(is_hidden, file.relative_to(root).parts))


def passed_over(location: str) -> list[str]:
    """The names of the hidden and the empty files."""
    root, found = _everything_at(location)
    return sorted(file.name for file in found or () if not _holds_data(file, root))


def data_files(location: str) -> tuple[Path, list[Path]]:
    """The folder that names are given from, and the files in order."""
    path = Path(location)
    root, found = _everything_at(location)
    if found is None:
        return root, [existing_file(path)]
    files = [file for file in found if _holds_data(file, root)]
    if not files:
        raise WorkbenchError(f"There are no data files {'in' if path.is_dir() else 'matching'} {location}.")
    return root, sorted(files)


def unpacked_size(files: Sequence[DataFile]) -> int:
    """A guess, where they are gzipped."""
    return sum(path.stat().st_size * (6 if path.suffix.lower() == ".gz" else 1) for path in files)


def format_of(path: DataFile) -> Format:
    """The file's format. It goes by the content where that is plain, because extensions are often wrong."""
    with path.open("rb") as file:
        start = file.read(200)
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    if start.startswith(b"PAR1\x15") or suffix == ".parquet":
        return Format.PARQUET
    if start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return Format.WORKBOOK
    if start.startswith(GZIP_SIGNATURE):
        try:
            with path.open("rb") as file, gzip.open(file) as packed:
                start = packed.read(200)
        except (OSError, EOFError, zlib.error):
            return Format.TEXT  # whose reader says what is wrong
    objects = re.match(rb'(\xef\xbb\xbf)?\s*\{\s*"[^"]*"\s*:', start)
    return Format.JSON_LINES if objects or suffix in (".jsonl", ".ndjson", ".json") else Format.TEXT


def partition_values(root: PurePath, path: DataFile) -> dict[str, str | None]:
    """Folders named year=2024 hold a column that the files leave out."""
    pairs = [map(unquote, folder.split("=", 1)) for folder in path.relative_to(root).parts[:-1] if "=" in folder[1:]]
    return {name: None if value in ("", _NULL_PARTITION) else value for name, value in pairs}


def other_structure(name: str, first: str, difference: str) -> WorkbenchError:
    return WorkbenchError(
        f"{name} is not like {first}: {difference}. Move it away, or pick files with a glob such as *.csv."
    )
