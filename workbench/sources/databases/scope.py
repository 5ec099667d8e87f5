"""The rows that a run reads: a table or the user's query, filtered, limited or sampled."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
import sqlalchemy as sa
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler

from workbench.model.scope import Scope
from workbench.model.selection import TableChoice
from workbench.sources.databases.dialect import Dialect
from workbench.sources.databases.user_sql import Syntax, checked
from workbench.sources.databases.vocabulary import Sql, number, sql

ROW = "workbench row"  # the position of a row of a file


class _AsTyped(sa.TextClause):
    """SQLAlchemy's own text would take :name for a parameter, even inside quotes."""

    inherit_cache = True

    def __init__(self, text: str) -> None:
        super().__init__("")
        self.text = text


@compiles(_AsTyped)
def _compile(element: _AsTyped, compiler: SQLCompiler, **options: Any) -> str:
    text: str = compiler.post_process_text(element.text)  # type: ignore[no-untyped-call]
    return text


class _Query(_AsTyped):
    inherit_cache = True


@compiles(_Query)
def _compile_query(element: _Query, compiler: SQLCompiler, **options: Any) -> str:
    """A database's compiler may have to move parts of the user's query out of our brackets."""
    text = _compile(element, compiler, **options)
    return compiler.visit_users_query(text) if hasattr(compiler, "visit_users_query") else text


def origin(choice: TableChoice, syntax: Syntax = Dialect.syntax) -> sa.FromClause:
    """The table, or the user's query as a subquery. `syntax` matters only for a query."""
    if choice.query:
        return _Query(checked(choice.query, "query", syntax)).columns().subquery("query")
    return sa.table(sa.quoted_name(choice.table.name, True), schema=choice.table.schema or None)


def named(name: str) -> sa.ColumnClause[Any]:
    return sa.column(sa.quoted_name(name, True))


def filtered(rows: sa.FromClause, values: Sequence[Sql], where: str, syntax: Syntax) -> sa.Select[Any]:
    statement = sa.select(*(value.label(f"c{position}") for position, value in enumerate(values))).select_from(rows)
    return statement.where(_AsTyped(f"({checked(where, 'filter', syntax)})")) if where.strip() else statement


def narrowed(
    statement: sa.Select[Any], scope: Scope, total: int, order: Sequence[Sql], dialect: Dialect
) -> sa.Select[Any]:
    """A sample needs `total`, the rows that `statement` has. `order` makes "first" mean the same each time."""
    if not scope.is_sample:
        ordered = statement.order_by(*order) if order else statement
        if scope.offset and not order and dialect.offset_needs_order:
            ordered = ordered.order_by(sql("SELECT NULL"))
        return ordered.limit(scope.limit).offset(scope.offset or None)
    chance = dialect.random()
    assert chance is not None, "without one, rows are drawn as they arrive"
    size = scope.sample_size(total)
    share = (size + 8 * math.sqrt(size) + 64) / max(total, 1)  # falls short less than once in a trillion
    if share < 1:  # so that the server shuffles little more than the sample
        statement = statement.where(sql("{} < {}", chance, share))
    return statement.order_by(chance).limit(size)


def drawn(batches: Iterable[Sequence[Any]], size: int, total: int) -> Iterator[Sequence[Any]]:
    """A random `size` of `total` rows, for a database that cannot draw them. Only those are kept."""
    chosen = np.sort(np.random.default_rng().choice(total, size, replace=False, shuffle=False))
    start = 0
    for batch in batches:
        first, last = np.searchsorted(chosen, (start, start + len(batch)))
        if first < last:
            yield [batch[position - start] for position in chosen[first:last].tolist()]
        start += len(batch)


def first_rows(statement: sa.Select[Any], count: int) -> sa.Subquery:
    return statement.with_only_columns(number(1).label("one")).limit(count).subquery()


def mentions(where: str, column: str) -> bool:
    """Whether a filter may name the column. In doubt, it says yes."""
    return column.replace('"', '""').casefold() in where.casefold()
