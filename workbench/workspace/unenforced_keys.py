"""Counting the orphans of declared foreign keys that the database does not vouch for."""

from collections.abc import Iterator

from workbench.model.codes import Code
from workbench.model.control import Cancelled, ConnectionLost, WorkbenchError
from workbench.model.declared import ForeignKey
from workbench.model.names import listing
from workbench.model.report import Level, Message, Relationship, TableReport
from workbench.model.results import NullRatio
from workbench.sources.connection import Connection


def unenforced_keys(table: TableReport, connection: Connection, is_whole: bool) -> Iterator[Relationship | Message]:
    """Each takes one statement over the whole table, which a run of only some rows should not pay for."""
    for key in (own for own in table.declared.foreign_keys if not own.is_enforced):
        if not is_whole:
            yield _unchecked(key, "since only some of the table's rows were read")
            continue
        try:
            yield _counted(table, key, connection)
        except (Cancelled, ConnectionLost):
            raise
        except WorkbenchError as error:
            yield _unchecked(key, "since the two could not be compared", str(error))


def _counted(table: TableReport, key: ForeignKey, connection: Connection) -> Relationship:
    from workbench.sources.databases.connection import DatabaseConnection  # which is loaded if a table has keys

    if not isinstance(connection, DatabaseConnection) or len(key.columns) != len(key.parent_columns):
        raise WorkbenchError(f"The key of {key.parent} is not known.")
    ends = table.table, key.columns, key.parent, key.parent_columns
    orphans = connection.orphans(*ends)
    nulls = max((own.nulls for name in key.columns if (own := table.find(NullRatio, name))), default=0)
    rows = max((table.rows or 0) - nulls, orphans, 1)
    return Relationship(*ends, 1 - orphans / rows, orphans, 1.0, declared=True, reasons=("declared",))


def _unchecked(key: ForeignKey, reason: str, detail: str = "") -> Message:
    text = (
        f"The database does not guarantee the foreign key from {listing(key.columns)} to {key.parent}. "
        f"It was not checked, {reason}."
    )
    return Message(Level.WARNING, text, detail, code=Code.KEY_NOT_CHECKED)
