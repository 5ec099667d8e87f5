"""The ids of sources, and of the tables that were read from them."""

from sqlite3 import Connection

from workbench.catalog.place import Place


def source_id(database: Connection, address: str, name: str = "") -> int:
    """Returns a source's id, adding the source if it is new. `name` is that of a database on the server."""
    database.execute("INSERT OR IGNORE INTO sources (address, database) VALUES (?, ?)", (address, name))
    query = "SELECT id FROM sources WHERE address = ? AND database = ?"
    return int(database.execute(query, (address, name)).fetchone()[0])


def find(database: Connection, place: Place) -> int | None:
    found = database.execute(
        """SELECT tables.id FROM tables JOIN sources ON source = sources.id
        WHERE address = ? AND database = ? AND name = ? AND number = ? AND query = ? AND filter = ?""",
        (place.address, place.database or "", place.table, place.number, place.query, place.filter),
    ).fetchone()
    return found[0] if found else None


def table_id(database: Connection, place: Place) -> int:
    if known := find(database, place):
        return known
    source = source_id(database, place.address, place.database or "")
    values = source, place.table, place.number, place.query, place.filter, place.family
    return database.execute("INSERT INTO tables VALUES (NULL, ?, ?, ?, ?, ?, ?)", values).lastrowid or 0


def names_at(database: Connection, address: str, where: str) -> list[str]:
    """Lists the tables that were read from an address with this filter. A whole file has the empty name."""
    query = """SELECT DISTINCT name FROM tables JOIN sources ON source = sources.id
        WHERE address = ? AND filter = ? AND query = '' """
    return [name for (name,) in database.execute(query, (address, where))]


def drop_unused(database: Connection) -> None:
    """Deletes the tables and sources that nothing refers to, since a query or a filter may quote data."""
    database.execute("DELETE FROM tables WHERE id NOT IN (SELECT table_id FROM runs)")
    database.execute(
        "DELETE FROM sources WHERE id NOT IN (SELECT source FROM tables UNION SELECT source FROM connections)"
    )
