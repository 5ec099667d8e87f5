"""A database's views as SQL, with what it takes to understand the names in them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from workbench.model.selection import TableName


@dataclass(frozen=True)
class View:
    table: TableName
    sql: str  # a query or a CREATE VIEW; empty if the user may not see it
    is_materialized: bool = False


@dataclass(frozen=True)
class Definitions:
    dialect: str  # as sqlglot names it
    views: Sequence[View]
    columns: Mapping[TableName, Sequence[str]]  # of every table and view, in order; empty where they are unknown
    search_path: Sequence[str] = ()
    usual_schema: str = ""  # where a new table goes
    functions: frozenset[str] | None = None  # in lower case, those that may read tables; None if that is unknown
