"""A private DuckDB in a temporary folder that only this user can enter, and that is removed afterwards."""

from workbench.model.selection import Source
from workbench.sources.base import Job
from workbench.sources.databases.duckdb import DuckDB
from workbench.sources.databases.duckdb_confinement import confined_engine
from workbench.sources.databases.session import Session
from workbench.sources.login import Login

_LEAST_MEMORY = 200 * 2**20


class Scratch(Session):
    def __init__(self, job: Job, memory: int) -> None:
        dialect = DuckDB()
        self.folder = dialect.folder.path
        # DuckDB overshoots its limit a little, and Python, Arrow and the reader need room too.
        engine = confined_engine(self.folder, {"memory_limit": f"{max(_LEAST_MEMORY, memory * 3 // 4)}B"})
        super().__init__(engine, dialect, Login(Source("duckdb", "", "the temporary database")), job)
