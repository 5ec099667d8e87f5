"""Browsing HDFS, and laying a table over one of its folders."""

from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import PurePosixPath

from workbench.catalog.credentials import login_for
from workbench.model.amounts import size_text
from workbench.model.control import WorkbenchError
from workbench.model.selection import Source, TableChoice, TableName
from workbench.model.views import Absent, Cell, Grid
from workbench.sources.base import Job
from workbench.sources.files.connection import FileConnection
from workbench.sources.files.hdfs import Hdfs, HdfsFile
from workbench.sources.hive import external_table
from workbench.sources.hive.connection import HiveConnection, full_name
from workbench.sources.hive.external_table import Folder
from workbench.workspace.access import connect

SIMPLE_STATISTICS = ("null-ratio", "values", "statistics")
_FOLDERS_TO_WEIGH = 200


@dataclass(frozen=True)
class Listing:
    folder: PurePosixPath
    entries: list[HdfsFile]
    grid: Grid


def list_folder(source: Source, path: str, job: Job, with_sizes: bool) -> Listing:
    """Lists a folder, or the folder that a file or a pattern is in. Each folder's size costs a request."""
    hdfs = Hdfs(login_for(source), job.cancellation)
    folder = PurePosixPath("/", path.strip())
    folder = folder.parent if "*" in folder.name or not hdfs.find(folder).is_folder else folder
    entries = sorted(hdfs.entries(folder), key=lambda entry: (not entry.is_folder, entry.name.casefold()))

    def size(position: int, entry: HdfsFile) -> Cell:
        if entry.is_folder and not (with_sizes and position < _FOLDERS_TO_WEIGH):
            return Absent("")
        found = hdfs.folder_size(entry.path) if entry.is_folder else entry.status.st_size
        return Absent("no access") if found is None else size_text(found)

    rows = []
    for position, entry in enumerate(entries):
        name = f"{entry.name}/" if entry.is_folder else entry.name
        rows.append((name, size(position, entry), f"{datetime.fromtimestamp(entry.status.st_mtime):%Y-%m-%d %H:%M}"))
    return Listing(folder, entries, Grid(("Name", "Size", "Changed"), tuple(rows)))


def examine(source: Source, choice: TableChoice, job: Job) -> Folder:
    if source.kind != "hdfs":
        raise WorkbenchError("A table can be laid only over a folder of HDFS, such as webhdfs://user@host:9870/data.")
    with connect(source, job) as connection:
        assert isinstance(connection, FileConnection)
        return external_table.examine(connection, choice)


def proposed_name(source: Source) -> str:
    return external_table.plain_names([source.name], "table")[0]


@dataclass(frozen=True)
class Proposal:
    server: Source
    table: TableName
    statements: tuple[str, ...]

    @property
    def text(self) -> str:
        return ";\n\n".join(self.statements)


def _hive(server: Source, job: Job) -> HiveConnection:
    connection = connect(server, job)
    if not isinstance(connection, HiveConnection):
        connection.close()
        raise WorkbenchError(f"{server.name} is not a Hive connection, such as hive://user@host:10000/default.")
    return connection


def propose(folder: Folder, server: Source, name: str, job: Job, location: str = "") -> Proposal:
    """Writes the statements that would lay a table over the folder, without running them."""
    with _hive(server, job) as connection:
        schema, _, bare = name.strip().rpartition(".")
        table = TableName(bare, schema or connection.schema)
        if any(str(entry.table).casefold() == str(table).casefold() for entry in connection.tables()):
            raise WorkbenchError(f"There is already a table called {table}. It is never replaced: choose another name.")
        placed = replace(folder, location=location.strip() or folder.location)
        return Proposal(server, table, tuple(external_table.statements(placed, table, connection.is_spark)))


def create(proposal: Proposal, job: Job) -> None:
    with _hive(proposal.server, job) as connection:
        connection.command(proposal.statements[0], f"{proposal.table} was not created.")
        try:
            for statement in proposal.statements[1:]:
                connection.command(statement, "Its partitions were not found.")
            connection.preview_files(TableChoice(proposal.table))
        except WorkbenchError as error:  # we have just made the table, and dropping an external one keeps its files
            connection.command(
                f"DROP TABLE {full_name(proposal.table)}", f"{proposal.table} cannot be read, or dropped."
            )
            raise error.reworded(
                f"The new table could not be read, so it was dropped again. {error.message}", error.detail
            ) from None
