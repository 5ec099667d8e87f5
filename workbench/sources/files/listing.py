"""The files that a path, folder or glob stands for."""

import glob
import re
from collections.abc import Sequence
from pathlib import Path, PurePath
from urllib.parse import unquote

from workbench.model.codes import Remedy
from workbench.model.control import WorkbenchError
from workbench.sources.files import lakes
from workbench.sources.files.packing import PackedFile, likely_size
from workbench.sources.paths import DataFile, existing_file

NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__"
_DOCUMENTATION = re.compile(r"^(read_?me|licen[cs]e)(\.txt|\.html?)?$|\.(pdf|md|docx?|rtf|png|jpe?g)$", re.IGNORECASE)


def is_hidden(name: str) -> bool:
    """Hadoop and Spark leave _SUCCESS and .crc files; Office leaves ~$ locks."""
    return bool(re.match(r"[._]|~\$|thumbs\.db$|desktop\.ini$", name, re.IGNORECASE))


def _everything_at(location: str) -> tuple[Path, list[Path] | None]:
    """The folder that names are given from, and what it holds; None if the location is a single file."""
    path = Path(location)
    if path.is_dir():
        root = path
        entries = list(path.rglob("*"))
    elif not path.exists() and re.search(r"[*?\[]", location):
        nearest = next((parent for parent in path.parents if parent.is_dir()), None)
        if nearest is None:
            raise WorkbenchError(f"The drive or share {path.anchor} cannot be reached.")
        root = nearest
        entries = [root / name for name in glob.glob(str(path.relative_to(root)), root_dir=root, recursive=True)]  # noqa: PTH207
    else:
        return path.parent, None
    return root, [file for file in entries if file.is_file()]


def _holds_data(file: Path, root: Path) -> bool:
    return bool(file.stat().st_size) and not any(map(is_hidden, file.relative_to(root).parts))


def is_data_member(file: DataFile) -> bool:
    """An archive often carries its documentation along."""
    if not (isinstance(file, PackedFile) and file.member):
        return True
    parts = PurePath(file.member).parts
    return bool(file.member_size) and not any(map(is_hidden, parts)) and not _DOCUMENTATION.search(file.name)


def refuse_logged_tables(location: str) -> None:
    """A folder or glob must neither hold a table that has a log, nor lie inside one."""
    root, files = _everything_at(location)
    if files is not None:
        lakes.refuse_logged_tables(root.name, (PurePath(root.name, file.relative_to(root)) for file in files))
        for folder in {file.parent for file in files}:
            lakes.refuse_part_of_a_table(folder)


def passed_over(location: str) -> list[str]:
    """The names of the hidden and the empty files."""
    root, files = _everything_at(location)
    return sorted(file.name for file in files or () if not _holds_data(file, root))


def data_files(location: str) -> tuple[Path, list[Path]]:
    """The folder that names are given from, and the files in order. A Delta table's log is among them."""
    path = Path(location)
    root, everything = _everything_at(location)
    if everything is None:
        return root, [existing_file(path)]
    is_delta = lakes.is_delta(location)
    files = [file for file in everything if is_delta or _holds_data(file, root)]
    if not files:
        raise WorkbenchError(f"There are no data files {'in' if path.is_dir() else 'matching'} {location}.")
    return root, sorted(files)


def unpacked_size(files: Sequence[DataFile]) -> int:
    """The size of the files' contents, which is a guess where they are packed."""
    return sum(map(likely_size, files))


def partition_values(root: PurePath, path: DataFile) -> dict[str, str | None]:
    """Folders named year=2024 hold a column that the files leave out."""
    pairs = [map(unquote, folder.split("=", 1)) for folder in path.relative_to(root).parts[:-1] if "=" in folder[1:]]
    return {name: None if value in ("", NULL_PARTITION) else value for name, value in pairs}


def other_structure(name: str, first: str, difference: str) -> WorkbenchError:
    text = f"{name} is not like {first}: {difference}."
    if ".zip/" in name.lower():
        advice = "Choose one file of the archive as the table, or unpack it."
        return WorkbenchError(f"{text} {advice}", options=(Remedy.TABLE,))
    return WorkbenchError(f"{text} Move it away, or pick files with a glob such as *.csv.")
