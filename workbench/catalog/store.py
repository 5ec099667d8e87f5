"""Opening the catalog. Several programs may use it at once."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from workbench.catalog import schema
from workbench.catalog.folders import catalog_file, first_release_files, home
from workbench.catalog.notices import set_aside
from workbench.model.control import WorkbenchError

_WAIT_SECONDS = 60


@contextmanager
def catalog(writing: bool = False) -> Iterator[sqlite3.Connection]:
    """One transaction: all of it is on disk when the block ends, and none of it after a crash."""
    path = catalog_file()
    try:
        with closing(_opened(path, writing)) as database, _transaction(database, writing):
            yield database
    except (sqlite3.Error, OSError) as error:
        raise WorkbenchError(f"The catalog {path} could not be {'written' if writing else 'read'}: {error}.") from None


@contextmanager
def _transaction(database: sqlite3.Connection, writing: bool) -> Iterator[None]:
    """Commits when the block ends well. After an error, closing the connection rolls the work back."""
    database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
    yield
    if writing and database.execute("SELECT 1 FROM search_changes").fetchone():
        from workbench.catalog import search_index

        search_index.catch_up(database)
    database.execute("COMMIT")


def _opened(path: Path, writing: bool) -> sqlite3.Connection:
    try:
        return _ready(path, writing)
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode not in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
            raise
    set_aside(path)
    return _ready(path, writing)


def _ready(path: Path, writing: bool) -> sqlite3.Connection:
    has_old_files = bool(first_release_files())
    if (writing or has_old_files) and not path.exists():  # touching an open file would drop this process's locks on it
        home().mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
    database = sqlite3.connect(path if path.exists() else ":memory:", timeout=_WAIT_SECONDS, isolation_level=None)
    try:
        # Without secure_delete, a deleted run's values would stay in the file's free pages.
        database.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA synchronous = FULL")
        if schema.version_of(database) != schema.CATALOG.version:
            with _transaction(database, writing=True):
                schema.bring_up_to_date(database, str(path))
        if has_old_files:
            _adopt_old_files(database)
    except BaseException:
        database.close()
        raise
    return database


def _adopt_old_files(database: sqlite3.Connection) -> None:
    """Takes over the first release's files, and removes them once their content is safely in the catalog."""
    from workbench.catalog import first_release

    with _transaction(database, writing=True):
        first_release.adopt(database)
    with _transaction(database, writing=True):
        first_release.remove_adopted(database)
