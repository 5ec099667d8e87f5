"""Tables and declared types, from SQLAlchemy's reflection.

Our names are those that the database stores, since we always quote them. For Oracle, Snowflake and the like,
SQLAlchemy spells the stored ORDERS as orders, so names are translated on their way to it and back.
"""

import warnings
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import sqlalchemy as sa
from sqlalchemy.engine.interfaces import ReflectedForeignKeyConstraint

from workbench.model.declared import ForeignKey
from workbench.model.report import Column
from workbench.model.selection import Setting, TableName
from workbench.model.values import Kind
from workbench.sources.base import TableEntry
from workbench.sources.databases.dialect import Dialect

_KINDS: list[tuple[type | tuple[type, ...], Kind]] = [
    (sa.Boolean, Kind.BOOLEAN),
    (sa.Integer, Kind.INTEGER),
    (sa.Float, Kind.FLOAT),
    (sa.Numeric, Kind.DECIMAL),
    (sa.DateTime, Kind.DATETIME),
    (sa.Date, Kind.DATE),
    (sa.Time, Kind.TIME),
    ((sa.LargeBinary, sa.BINARY, sa.VARBINARY), Kind.BINARY),
    ((sa.JSON, sa.ARRAY), Kind.NESTED),
]
_ENFORCING_KEYS = ("postgresql", "mysql", "mariadb", "duckdb", "mssql", "oracle")


def ignore_reflection_warnings() -> None:
    """A type or an index that SQLAlchemy cannot describe is no trouble: the values decide.

    The filters are set for each connection, since a filter is lost whenever other code resets or restores the filters.
    """
    warnings.filterwarnings("ignore", "Did not recognize type|Could not instantiate type", sa.exc.SAWarning)
    warnings.filterwarnings("ignore", category=sa.exc.SAWarning, module=f"duckdb_sqlalchemy|{__name__}")


def stored_name(connection: sa.Connection, listed: str) -> str:
    dialect = connection.dialect
    return str(dialect.denormalize_name(listed)) if dialect.requires_name_normalize and listed else listed


def _stored_names(connection: sa.Connection, listed: Iterable[str]) -> tuple[str, ...]:
    return tuple(stored_name(connection, name) for name in listed)


def stored_table(connection: sa.Connection, name: str, schema: str) -> TableName:
    return TableName(stored_name(connection, name), stored_name(connection, schema))


def as_listed(connection: sa.Connection, table: TableName) -> tuple[str, str | None]:
    """The name and the schema by which an inspector knows the table."""
    dialect = connection.dialect
    if not dialect.requires_name_normalize:
        return table.name, table.schema or None
    return dialect.normalize_name(table.name), dialect.normalize_name(table.schema) if table.schema else None


def _view_names(inspector: sa.Inspector, schema: str | None) -> list[str]:
    names = inspector.get_view_names(schema)
    with suppress(NotImplementedError):  # most databases have none
        return names + inspector.get_materialized_view_names(schema)
    return names


def is_view(connection: sa.Connection, table: TableName) -> bool:
    name, schema = as_listed(connection, table)
    return name in _view_names(sa.inspect(connection), schema)


def list_tables(connection: sa.Connection, dialect: Dialect) -> list[TableEntry]:
    inspector = sa.inspect(connection)
    entries = []
    own_schema = dialect.own_schema(connection)
    for schema in dialect.schemas(connection):
        tables = dict.fromkeys(inspector.get_table_names(schema or None), "table")
        tables |= dict.fromkeys(_view_names(inspector, schema or None), "view")
        for name in sorted(tables, key=str.casefold):
            entry = TableEntry(stored_table(connection, name, schema), tables[name], default=tables[name] == "table")
            entries.append(replace(entry, is_elsewhere=bool(own_schema) and schema != own_schema))
    partitions = dialect.partitions(connection)
    return [entry for entry in entries if entry.table not in partitions]


def declared_name(declared: sa.types.TypeEngine[Any], connection: sa.Connection) -> str:
    try:
        name: str = declared.compile(connection.dialect).partition(" COLLATE")[0].partition(" CHARACTER SET")[0]
    except sa.exc.CompileError:
        return ""
    return "enum" if name.startswith(("ENUM(", "SET(")) else name.lower().replace(", ", ",")  # members are data values


def declared_columns(connection: sa.Connection, table: TableName) -> list[Column]:
    columns = []
    for reflected in sa.inspect(connection).get_columns(*as_listed(connection, table)):
        declared = reflected["type"]
        plain = declared.impl_instance if isinstance(declared, sa.TypeDecorator) else declared  # as Trino's JSON is
        kind = next((kind for types, kind in _KINDS if isinstance(plain, types)), Kind.TEXT)
        precision, scale = (getattr(declared, name, None) for name in ("precision", "scale"))
        columns.append(
            Column(
                stored_name(connection, reflected["name"]),
                kind,
                declared_name(declared, connection),
                reflected["nullable"],
                length=getattr(declared, "length", None),
                precision=precision if kind is Kind.DECIMAL else None,
                scale=scale if kind is Kind.DECIMAL else None,
                comment=reflected.get("comment") or "",
            )
        )
    return columns


def primary_key(connection: sa.Connection, table: TableName) -> list[str]:
    key = sa.inspect(connection).get_pk_constraint(*as_listed(connection, table))
    return list(_stored_names(connection, key["constrained_columns"]))


def unique_keys(connection: sa.Connection, table: TableName) -> list[tuple[str, ...]]:
    """Constraints and unique indexes. One on an expression, or on only some rows, says nothing about the columns."""
    inspector = sa.inspect(connection)
    listed = as_listed(connection, table)
    keys: list[Sequence[str | None]] = []  # an expression has no name
    with suppress(NotImplementedError):
        keys += [constraint["column_names"] for constraint in inspector.get_unique_constraints(*listed)]
    for index in inspector.get_indexes(*listed, include_auto_indexes=True):  # for SQLite
        is_partial = any(name.endswith("_where") for name in index.get("dialect_options", {}))
        if index["unique"] and not is_partial:
            keys.append(index["column_names"])
    return list(dict.fromkeys(_stored_names(connection, filter(None, key)) for key in keys if all(key)))


def _reflected_actions(key: ReflectedForeignKeyConstraint) -> list[str | None]:
    return [key.get("options", {}).get(event) for event in ("ondelete", "onupdate")]


def _action(declared: str | None) -> str:
    action = (declared or "").upper()
    return "" if action in ("RESTRICT", "NO ACTION") else action


def foreign_keys(connection: sa.Connection, table: TableName, dialect: Dialect) -> tuple[ForeignKey, ...]:
    inspector = sa.inspect(connection)
    name, schema = as_listed(connection, table)
    # PostgreSQL leaves the schema out for a table on the search path; elsewhere that means the table's own.
    usual = (inspector.default_schema_name if connection.dialect.name == "postgresql" else schema) or ""
    copies = dialect.partition_keys(connection, table)
    actions = dialect.key_actions(connection, table)
    unvalidated = dialect.unvalidated_keys(connection, table)

    def declared(key: ReflectedForeignKeyConstraint) -> ForeignKey:
        on_delete, on_update = map(_action, actions.get(tuple(key["constrained_columns"])) or _reflected_actions(key))
        return ForeignKey(
            _stored_names(connection, key["constrained_columns"]),
            stored_table(connection, key["referred_table"], key["referred_schema"] or usual),
            _stored_names(connection, key["referred_columns"]),
            on_delete,
            on_update,
            connection.dialect.name in _ENFORCING_KEYS and key["name"] not in unvalidated,
        )

    return tuple(declared(key) for key in inspector.get_foreign_keys(name, schema) if key["name"] not in copies)


def comment_on(connection: sa.Connection, table: TableName) -> str:
    with suppress(NotImplementedError):
        return sa.inspect(connection).get_table_comment(*as_listed(connection, table))["text"] or ""
    return ""


def checks_on(connection: sa.Connection, table: TableName, dialect: Dialect) -> tuple[str, ...]:
    if known := dialect.checks(connection, table):
        return known
    with suppress(NotImplementedError):
        checks = sa.inspect(connection).get_check_constraints(*as_listed(connection, table))
        return tuple(check["sqltext"] for check in checks)
    return ()


def defaults_in(connection: sa.Connection, table: TableName) -> tuple[Setting, ...]:
    columns = sa.inspect(connection).get_columns(*as_listed(connection, table))
    given = (column for column in columns if column.get("default") is not None)
    return tuple(Setting(stored_name(connection, column["name"]), str(column["default"])) for column in given)
