"""Keeping a DuckDB, and so the user's SQL in it, away from every file but its database and one private folder."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import sqlalchemy as sa

_CLOSED = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "allow_persistent_secrets": False,
}


def confined_engine(folder: Path, limits: Mapping[str, str], source: Path | None = None) -> sa.Engine:
    """Opens `source` read-only or, without one, a new database in `folder`. What does not fit in memory goes there.

    A source is attached to an instance of its own. If it were opened directly, all of this process's connections to
    it would share one instance, and with it one folder and the locked settings.
    """
    engine = sa.create_engine(
        sa.URL.create("duckdb", database=":memory:" if source else str(folder / "scratch.duckdb")),
        poolclass=sa.NullPool,
        isolation_level=None if source else "AUTOCOMMIT",
        connect_args={"config": {**limits, **_CLOSED, "temp_directory": str(folder)}},
    )

    @sa.event.listens_for(engine, "connect", insert=True)
    def confine(connection: Any, _record: object) -> None:
        if source:
            _attach(connection, source)
        connection.execute("SET enable_progress_bar = false")
        connection.execute("SET python_enable_replacements = false")  # or a table's name could mean a variable of ours
        connection.execute("SET enable_external_access = false")  # this spares the database and the folder
        connection.execute("SET lock_configuration = true")  # enable_logging() and its like change settings in a query

    return engine


def _attach(connection: Any, source: Path) -> None:
    """Attaches the source under the name that DuckDB gives it, which its views may use.

    That name may be "memory", so our own database is first moved out of the way.
    """
    connection.execute('ATTACH \':memory:\' AS "workbench/"; USE "workbench/"; DETACH memory')
    path = str(source.absolute()).replace("'", "''")
    connection.execute(f"ATTACH '{path}' (READ_ONLY, TYPE duckdb)")
    (name,) = connection.execute("SELECT database_name FROM duckdb_databases() WHERE path IS NOT NULL").fetchone()
    quoted = name.replace('"', '""')
    connection.execute(f'USE "{quoted}"; DETACH "workbench/"')
