"""Reading the definitions of views from each database's catalog, without a scan."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

import sqlalchemy as sa

from workbench.model.control import ConnectionLost, WorkbenchError
from workbench.model.selection import TableName
from workbench.sources.databases import catalog
from workbench.sources.databases.session import Session
from workbench.sources.definitions import Definitions, View

_PROBLEM = "Could not read the definitions of the views."
_SQLGLOT_NAMES = {"mssql": "tsql", "awsathena": "athena"}


def read_definitions(session: Session) -> Definitions:
    readers = {"postgres": _postgresql, "mysql": _mysql, "sqlite": _sqlite, "duckdb": _duckdb}
    return readers.get(session.dialect.syntax.name, reflected)(session)


def _rows(session: Session, query: str, **values: str) -> Sequence[Any]:
    return session.rows(sa.text(query).bindparams(**values), _PROBLEM)


def _by_table(rows: Iterable[tuple[str, str, str]]) -> dict[TableName, list[str]]:
    columns = defaultdict[TableName, list[str]](list)
    for schema, table, column in rows:
        columns[TableName(table, schema)].append(column)
    return dict(columns)


def _postgresql(session: Session) -> Definitions:
    """The server writes each definition anew, with a schema wherever this session's search path needs one."""
    relations = "pg_class c JOIN pg_namespace n ON n.oid = relnamespace"
    is_the_users = "nspname <> 'information_schema' AND nspname !~ '^pg_'"
    views = _rows(
        session,
        f"SELECT nspname, relname, pg_get_viewdef(c.oid), relkind = 'm' FROM {relations} "
        f"WHERE relkind IN ('v', 'm') AND {is_the_users} AND NOT EXISTS "  # an extension's views are not the user's
        "(SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype = 'e')",
    )
    columns = _rows(
        session,
        f"SELECT nspname, relname, attname FROM {relations} JOIN pg_attribute ON attrelid = c.oid "
        "WHERE relkind IN ('r', 'p', 'f', 'v', 'm') AND attnum > 0 AND NOT attisdropped ORDER BY c.oid, attnum",
    )
    functions = _rows(
        session,
        "SELECT lower(proname) FROM pg_proc JOIN pg_namespace n ON n.oid = pronamespace "
        f"JOIN pg_language l ON l.oid = prolang WHERE {is_the_users} AND provolatile <> 'i' "
        "AND (proretset OR lanname NOT IN ('c', 'internal'))",
    )
    ((path, usual),) = _rows(session, "SELECT current_schemas(true)::text[], current_schema()")
    return Definitions(
        "postgres",
        [View(TableName(name, schema), sql or "", is_stored) for schema, name, sql, is_stored in views],
        _by_table(columns),
        path,
        usual or "public",
        frozenset(name for (name,) in functions),
    )


def _mysql(session: Session) -> Definitions:
    is_the_users = "table_schema NOT IN ('information_schema', 'performance_schema', 'mysql', 'sys')"
    views = _rows(
        session, f"SELECT table_schema, table_name, view_definition FROM information_schema.views WHERE {is_the_users}"
    )
    columns = _rows(
        session,
        "SELECT table_schema, table_name, column_name FROM information_schema.columns "
        f"WHERE {is_the_users} ORDER BY ordinal_position",
    )
    functions = _rows(session, "SELECT routine_name FROM information_schema.routines WHERE routine_schema <> 'sys'")
    usual = _rows(session, "SELECT DATABASE()")[0][0] or ""
    definitions = [View(TableName(name, schema), sql or "") for schema, name, sql in views]
    return Definitions(
        "mysql",
        definitions,
        _by_table(columns),
        [usual],
        usual,
        frozenset(function.lower() for (function,) in functions),
    )


def _sqlite(session: Session) -> Definitions:
    entries = _rows(session, "SELECT name, type, sql FROM sqlite_master WHERE type IN ('table', 'view')")
    columns: dict[TableName, list[str]] = {TableName(name): [] for name, _, _ in entries}
    for table in columns:
        with suppress(WorkbenchError):  # a view whose table has been dropped has no columns
            names = _rows(session, "SELECT name FROM pragma_table_xinfo(:name) WHERE hidden <> 1", name=table.name)
            columns[table] = [name for (name,) in names]
    views = [View(TableName(name), sql) for name, kind, sql in entries if kind == "view"]
    return Definitions("sqlite", views, columns, [""], "", frozenset())


def _duckdb(session: Session) -> Definitions:
    is_the_users = "database_name = current_database() AND NOT internal"
    views = _rows(session, f"SELECT schema_name, view_name, sql FROM duckdb_views() WHERE {is_the_users}")
    columns = _rows(
        session,
        f"SELECT schema_name, table_name, column_name FROM duckdb_columns() WHERE {is_the_users} ORDER BY column_index",
    )
    # A macro can read a table only by a query of its own.
    macros = (
        f"SELECT lower(function_name) FROM duckdb_functions() WHERE {is_the_users} AND macro_definition ILIKE :word"
    )
    functions = {name for (name,) in _rows(session, macros, word="%select%")} if views else set()
    definitions = [View(TableName(name, schema), sql or "") for schema, name, sql in views]
    return Definitions(
        "duckdb", definitions, _by_table(columns), ["main"], "main", frozenset({*functions, "query", "query_table"})
    )


def reflected(session: Session) -> Definitions:
    """Reads views through SQLAlchemy. That takes a query per table, so only tables that a view may name are read."""
    from sqlglot.dialects.dialect import Dialect

    views = []
    columns: dict[TableName, list[str]] = {}
    named = partial(catalog.stored_table, session.connection)
    listed = partial(catalog.as_listed, session.connection)
    with session.querying(_PROBLEM):
        inspector = sa.inspect(session.connection)
        stored = set()
        names = []
        for schema in session.dialect.schemas(session.connection):
            columns |= {named(name, schema): [] for name in inspector.get_table_names(schema or None)}
            names += [named(name, schema) for name in inspector.get_view_names(schema or None)]
            with suppress(NotImplementedError):
                stored |= {named(name, schema) for name in inspector.get_materialized_view_names(schema or None)}
        usual = catalog.stored_name(session.connection, inspector.default_schema_name or "")
    for table in dict.fromkeys([*names, *stored]):
        sql = ""
        with _unless_refused(session):
            sql = inspector.get_view_definition(*listed(table)) or ""
        views.append(View(table, sql, table in stored))
        columns[table] = []
    words = set(re.findall(r"\w+", " ".join(f"{view.table.name} {view.sql}" for view in views).casefold()))
    for table in columns:
        if words.issuperset(re.findall(r"\w+", table.name.casefold())):
            with _unless_refused(session):
                details = inspector.get_columns(*listed(table))
                columns[table] = [catalog.stored_name(session.connection, column["name"]) for column in details]
    backend = session.connection.dialect.name
    dialect = _SQLGLOT_NAMES.get(backend, session.dialect.syntax.name)
    return Definitions(dialect if Dialect.get(dialect) else "", views, columns, [usual], usual)


@contextmanager
def _unless_refused(session: Session) -> Iterator[None]:
    try:
        with session.querying(_PROBLEM):
            yield
    except ConnectionLost:
        raise
    except WorkbenchError:
        pass
