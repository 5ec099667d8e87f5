"""Counting the orphans of declared foreign keys that the database does not vouch for."""

from collections.abc import Iterator

from workbench.model.codes import Code
from workbench.model.control import ConnectionLost, WorkbenchError
from workbench.model.declared import ForeignKey
from workbench.model.names import listing
from workbench.model.report import Level, Message, Relationship, TableReport
from workbench.model.results import NullRatio
from workbench.sources.connection import Connection


def unenforced_keys(table: TableReport, connection: Connection, is_whole: bool) -> Iterator[Relationship | Message]:
    """Counts each key's orphans. That takes a scan of the whole table, so a run of some rows only warns."""
    for key in table.declared.foreign_keys:
        if key.is_enforced:
            continue
        if not is_whole:
            yield _unchecked(key, "since only some of the table's rows were read")
            continue
        try:
            yield _counted(table, key, connection)
        except ConnectionLost:
            raise
        except WorkbenchError as error:
            yield _unchecked(key, "since the two could not be compared", str(error))


def _counted(table: TableReport, key: ForeignKey, connection: Connection) -> Relationship:
    from workbench.sources.databases.connection import DatabaseConnection  # which is loaded if a table has keys

    if not isinstance(connection, DatabaseConnection) or len(key.columns) != len(key.parent_columns):
        raise WorkbenchError(f"The key of {key.parent} is not known.")
    ends = table.table, key.columns, key.parent, key.parent_columns
    orphans = connection.orphans(*ends)
    nulls = max((ratio.nulls for name in key.columns if (ratio := table.find(NullRatio, name))), default=0)
    rows = max((table.rows or 0) - nulls, orphans, 1)
    return Relationship(*ends, 1 - orphans / rows, orphans, 1.0, declared=True, reasons=("declared",))


def _unchecked(key: ForeignKey, reason: str, detail: str = "") -> Message:
    text = (
        f"The database does not guarantee the foreign key from {listing(key.columns)} to {key.parent}. "
        f"It was not checked, {reason}."
    )
    return Message(Level.WARNING, text, detail, code=Code.KEY_NOT_CHECKED)
