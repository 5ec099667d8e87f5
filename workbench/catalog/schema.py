"""The catalog's tables, made by numbered steps. To change them, add a step; a released one is never edited."""

from sqlite3 import Connection

from workbench.formats.versions import Format

_VERSION_1 = (
    """CREATE TABLE sources (
        id INTEGER PRIMARY KEY, address TEXT NOT NULL, database TEXT NOT NULL, UNIQUE (address, database))""",
    """CREATE TABLE connections (
        id INTEGER PRIMARY KEY, source INTEGER NOT NULL REFERENCES sources, name TEXT NOT NULL,
        folded_name TEXT NOT NULL UNIQUE, kind TEXT NOT NULL, location TEXT NOT NULL,
        needs_password INTEGER NOT NULL)""",
    """CREATE TABLE tables (
        id INTEGER PRIMARY KEY, source INTEGER NOT NULL REFERENCES sources, name TEXT NOT NULL,
        number INTEGER NOT NULL, query TEXT NOT NULL, filter TEXT NOT NULL, family TEXT NOT NULL,
        UNIQUE (source, name, number, query, filter))""",
    """CREATE TABLE data_sets (
        id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, folded_name TEXT NOT NULL UNIQUE,
        baseline INTEGER REFERENCES runs ON DELETE SET NULL, date_column TEXT NOT NULL DEFAULT '',
        plan TEXT, first_scope TEXT, decisions TEXT NOT NULL DEFAULT '{}')""",
    """CREATE TABLE columns (
        id INTEGER PRIMARY KEY, data_set INTEGER NOT NULL REFERENCES data_sets ON DELETE CASCADE, name TEXT NOT NULL,
        UNIQUE (data_set, name))""",
    """CREATE TABLE runs (
        id INTEGER PRIMARY KEY AUTOINCREMENT, data_set INTEGER NOT NULL REFERENCES data_sets,
        table_id INTEGER NOT NULL REFERENCES tables, identity TEXT NOT NULL UNIQUE, started REAL NOT NULL,
        is_look INTEGER NOT NULL, checksum TEXT NOT NULL, path TEXT NOT NULL, summary TEXT NOT NULL,
        header TEXT NOT NULL, report BLOB NOT NULL)""",
    """CREATE TABLE figures (
        run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
        column_id INTEGER NOT NULL REFERENCES columns ON DELETE CASCADE,
        null_share REAL, distinct_values INTEGER, mean REAL, total REAL, mean_error REAL,
        PRIMARY KEY (run, column_id)) WITHOUT ROWID""",
    "CREATE TABLE types (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, definition TEXT NOT NULL)",
    "CREATE TABLE named_rules (folded_name TEXT PRIMARY KEY, definition TEXT NOT NULL)",
    "CREATE TABLE preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    "CREATE TABLE agreements (digest TEXT PRIMARY KEY)",
    # The first release kept dismissals even for tables that had no run in its history.
    "CREATE TABLE unclaimed_dismissals (family TEXT NOT NULL, finding TEXT NOT NULL, UNIQUE (family, finding))",
    "CREATE TABLE adopted_files (name TEXT PRIMARY KEY, stamp TEXT NOT NULL)",
    "CREATE INDEX runs_in_order ON runs (data_set, started)",
    "CREATE INDEX runs_by_table ON runs (table_id)",
    "CREATE INDEX tables_by_family ON tables (family)",
    "CREATE INDEX figures_by_column ON figures (column_id)",
)

# Whatever writes to a data set or its runs is noted in `search_changes`, from which `search_index` catches up.
_SEARCH = (
    """CREATE TABLE search_tables (
        data_set INTEGER PRIMARY KEY REFERENCES data_sets ON DELETE CASCADE, run INTEGER NOT NULL,
        source TEXT NOT NULL, table_name TEXT NOT NULL, searched_name BLOB NOT NULL)""",
    """CREATE TABLE search_terms (
        id INTEGER PRIMARY KEY, data_set INTEGER NOT NULL REFERENCES search_tables ON DELETE CASCADE,
        column_name TEXT NOT NULL, kind TEXT NOT NULL, searched BLOB NOT NULL, texts BLOB NOT NULL)""",
    # A row without a name stands for every column.
    """CREATE TABLE ever_hidden (
        data_set INTEGER NOT NULL REFERENCES data_sets ON DELETE CASCADE, name TEXT, was_there INTEGER NOT NULL)""",
    "CREATE TABLE search_changes (data_set INTEGER NOT NULL, run INTEGER)",
    "CREATE INDEX terms_by_column ON search_terms (data_set, column_name)",
    "CREATE INDEX hidden_by_data_set ON ever_hidden (data_set)",
    "CREATE TRIGGER run_added AFTER INSERT ON runs BEGIN INSERT INTO search_changes VALUES (NEW.data_set, NEW.id); END",
    "CREATE TRIGGER run_deleted AFTER DELETE ON runs BEGIN INSERT INTO search_changes VALUES (OLD.data_set, NULL); END",
    """CREATE TRIGGER run_changed AFTER UPDATE ON runs BEGIN
        INSERT INTO search_changes VALUES (OLD.data_set, NULL), (NEW.data_set, NEW.id);
        INSERT INTO ever_hidden SELECT NEW.data_set, name, was_there FROM ever_hidden WHERE data_set = OLD.data_set
        EXCEPT SELECT * FROM ever_hidden WHERE data_set = NEW.data_set; END""",
    """CREATE TRIGGER data_set_changed AFTER UPDATE ON data_sets
        WHEN OLD.name <> NEW.name OR OLD.plan IS NOT NEW.plan OR CASE
            WHEN json_valid(OLD.decisions) AND json_valid(NEW.decisions)
            THEN json_extract(OLD.decisions, '$.descriptions') IS NOT json_extract(NEW.decisions, '$.descriptions')
            ELSE 1 END
        BEGIN INSERT INTO search_changes VALUES (NEW.id, NULL); END""",
)

CATALOG = Format("catalog")  # its steps take the open database, and return it


def version_of(database: Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def bring_up_to_date(database: Connection, subject: str) -> None:
    """Creates or upgrades the tables. Call it in a transaction, so that an interrupted upgrade does no harm."""
    version = version_of(database)
    if not version:
        for statement in (*_VERSION_1, *_SEARCH):
            database.execute(statement)
    CATALOG.upgraded(database, version or 1, subject)
    database.execute(f"PRAGMA user_version = {CATALOG.version}")
