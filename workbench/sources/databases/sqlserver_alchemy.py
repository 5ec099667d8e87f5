"""What SQLAlchemy's own dialect for SQL Server has to do differently for us."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects.mssql.base import MSIdentifierPreparer, MSSQLCompiler

from workbench.sources.databases.sqlserver_query import MARKER, parts_of

_LOG = logging.getLogger(__name__)
# SQL Server's numbers for what cannot be read in a snapshot: a READPAST hint, another database that allows none, one
# that has only begun to, a table altered since, a linked server, a columnstore index, and a memory-optimized table.
_NOT_IN_A_SNAPSHOT = (650, 3952, 3956, 3957, 3961, 7420, 35371, 41332)
_ABOUT_A_SCHEMA = ("get_table_names", "get_view_names")
_ABOUT_A_TABLE = (
    *("get_columns", "get_pk_constraint", "get_foreign_keys", "get_indexes", "get_table_comment"),
    *("get_unique_constraints", "get_view_definition"),
)


class _Preparer(MSIdentifierPreparer):
    def quote_schema(self, schema: str) -> str:
        return self.quote(schema)


class _Compiler(MSSQLCompiler):
    """Moves the WITH and the OPTION of a user's query out to the ends of our statement."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        self._tables: list[str] = []
        self._hints: list[str] = []
        super().__init__(*arguments, **options)  # type: ignore[no-untyped-call]
        if self._tables:
            self.string = f"{MARKER}WITH {', '.join(dict.fromkeys(self._tables))}\n{self.string}"
        if self._hints:
            self.string += f"\nOPTION ({', '.join(dict.fromkeys(self._hints))})"

    def visit_users_query(self, query: str) -> str:
        parts = parts_of(query)
        self._tables += filter(None, [parts.tables])
        self._hints += filter(None, [parts.hints])
        return parts.body

    def get_from_hint_text(self, table: sa.FromClause, text: str | None) -> str | None:
        """SQLAlchemy reads primary keys WITH (READPAST), which a snapshot does not allow."""
        return None


def adapt(engine: sa.Engine) -> None:
    """SQLAlchemy takes the schema `a.b` for the schema `b` of the database `a`, unless its name is marked as quoted."""
    dialect = engine.dialect
    dialect.identifier_preparer = _Preparer(dialect)  # type: ignore[no-untyped-call]
    dialect.statement_compiler = _Compiler
    for position, names in enumerate((_ABOUT_A_SCHEMA, _ABOUT_A_TABLE), 1):
        for name in names:
            setattr(dialect, name, partial(_with_whole_schema, getattr(dialect, name), position))


def _with_whole_schema(reflect: Callable[..., Any], position: int, *arguments: Any, **options: Any) -> Any:
    marked = [sa.quoted_name(value, True) if at == position and value else value for at, value in enumerate(arguments)]
    return reflect(*marked, **options)


def begin_snapshot(connection: sa.Connection) -> None:
    """Reads in a snapshot where the database allows one, until a statement is refused for being in it."""
    try:
        query = "SELECT snapshot_isolation_state FROM sys.databases WHERE database_id = DB_ID()"
        allowed = connection.exec_driver_sql(query).scalar() == 1
    except sa.exc.DBAPIError as error:
        if error.connection_invalidated:
            raise
        allowed = False
    connection.rollback()
    if allowed:
        connection.execution_options(isolation_level="SNAPSHOT")
        sa.event.listen(connection.engine, "do_execute", _leaving_snapshot_if_refused)


def _leaving_snapshot_if_refused(cursor: Any, statement: str, values: Any, context: Any) -> bool:
    try:
        cursor.execute(statement, values)
    except Exception as error:
        if (number := getattr(error, "native_error", None)) not in _NOT_IN_A_SNAPSHOT:
            raise
        _LOG.warning("SQL Server refused a snapshot (error %s), so the run goes on with READ COMMITTED.", number)
        connection = context.root_connection.connection.dbapi_connection
        connection.rollback()
        cursor.execute("SET TRANSACTION ISOLATION LEVEL READ COMMITTED")
        cursor.execute(statement, values)
    return True
