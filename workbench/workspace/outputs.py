"""No output may take the place of anything that the same piece of work reads."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from workbench.catalog import folders
from workbench.model.control import BadArgument, WorkbenchError
from workbench.model.plan import Plan
from workbench.model.selection import Source
from workbench.sources.files.listing import data_files
from workbench.workspace import files

_COMPANIONS = ("", "-wal", "-shm", "-journal", ".wal")  # a database's latest changes may be in these


def check_output(path: Path, plan: Plan | None, overwrite: bool, inputs: Iterable[Path | Source | None] = ()) -> None:
    """Raises unless `path` may be written."""
    refuse_inputs(path, plan, inputs)
    if path.parent == folders.profiles_folder():
        path.parent.mkdir(parents=True, exist_ok=True)
    files.check_writable(path, overwrite)


def refuse_inputs(path: Path, plan: Plan | None, inputs: Iterable[Path | Source | None] = ()) -> None:
    """Raises if the path is one of the plan's sources, the catalog, or `inputs` such as a rules file."""
    for given in (*(plan.sources() if plan else ()), *inputs, folders.catalog_file(), *folders.first_release_files()):
        if isinstance(given, Source):
            _refuse_source(path, given)
        elif given and (_is_same(path, given) or given.resolve() in path.resolve().parents):
            raise BadArgument(f"{path} is read for this, so it cannot be written too. Choose another file.")


def _is_same(one: Path, other: Path) -> bool:
    """Whether two paths are one file, even through a link or in another letter case."""
    with suppress(OSError, ValueError):
        return one.resolve() == other.expanduser().resolve() or one.samefile(other.expanduser())
    return False


def _refuse_source(path: Path, source: Source) -> None:
    if any(_is_same(path, file) for file in _files_of(source)):
        raise BadArgument(f"{path} is the data being profiled. Choose another file for the results.")
    if source.kind == "file" and not Path(source.location).is_file():
        place = Path(source.location)
        if place.resolve() in path.resolve().parents or path.absolute().match(source.location):
            raise BadArgument(f"{path} would lie among the files being profiled. Choose another folder.")


def _files_of(source: Source) -> Iterator[Path]:
    if source.kind == "file":
        yield Path(source.location)
        with suppress(WorkbenchError, OSError):
            yield from data_files(source.location)[1]
        return
    database = source.location
    if source.is_url:
        from sqlalchemy import make_url

        url = make_url(source.location)
        named = [Path(value) for values in url.normalized_query.values() for value in values]  # such as a certificate
        yield from (path for path in named if path.is_file())
        database = "" if url.host or not url.drivername.startswith(("sqlite", "duckdb")) else url.database or ""
    yield from (Path(database + ending) for ending in _COMPANIONS if database)
