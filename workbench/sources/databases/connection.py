"""Any database that SQLAlchemy reaches, as a source."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import pyarrow as pa
import sqlalchemy as sa

from workbench.model.codes import Code
from workbench.model.control import WorkbenchError
from workbench.model.declared import Declared, ForeignKey, UniqueKey
from workbench.model.names import tell_apart
from workbench.model.report import Column, Message, Storage
from workbench.model.scope import Scope
from workbench.model.selection import TableChoice, TableName
from workbench.model.values import Kind
from workbench.sources.arrow import describe, fetched_from, kind_of
from workbench.sources.base import Fetched, Job, TableEntry, among, instant
from workbench.sources.connection import Connection
from workbench.sources.databases import catalog, scope, user_sql, views
from workbench.sources.databases.dialect import Columns, Dialect
from workbench.sources.databases.duckdb import DuckDB
from workbench.sources.databases.generic import Generic
from workbench.sources.databases.mysql import MySQL
from workbench.sources.databases.postgresql import PostgreSQL
from workbench.sources.databases.relation import Relation, relation_of
from workbench.sources.databases.session import Session
from workbench.sources.databases.sqlite import SQLite
from workbench.sources.databases.sqlserver import SQLServer
from workbench.sources.databases.urls import url_with_secrets
from workbench.sources.databases.vocabulary import Sql, one_if, type_name
from workbench.sources.definitions import Definitions
from workbench.sources.login import Login
from workbench.sources.python_values import ColumnBuilder, with_mixed_columns

DIALECTS: dict[str, type[Dialect]] = {
    "sqlite": SQLite,
    "postgresql": PostgreSQL,
    "postgres": PostgreSQL,
    "mysql": MySQL,
    "mariadb": MySQL,
    "duckdb": DuckDB,
    "mssql": SQLServer,
}
T = TypeVar("T")
_ROWS_TO_WEIGH = 200
_REFUSED_LOGINS = (1045, 18456, "28000")  # MySQL's error number, SQL Server's, and ODBC's SQLSTATE


def _named_twice(name: str) -> WorkbenchError:
    return WorkbenchError(f'The query has more than one column called "{name}". Rename one with AS.')


def _is_refused_login(error: WorkbenchError, dialect: Dialect, url: sa.URL) -> bool:
    """While connecting, libpq gives no error code, so there the driver's own words are all there is to go by."""
    if dialect.refuses_password(url, getattr(error.__context__, "orig", None)):
        return True
    cause = getattr(error.__context__, "orig", error.__context__)
    arguments = cause.args if cause else ()
    return any(argument in _REFUSED_LOGINS for argument in arguments[:1]) or "password" in error.detail


def _file_storage(path: Path) -> Storage:
    """A database file's latest changes may still be in its log, so that counts too."""
    candidates = [path, path.with_name(f"{path.name}-wal"), path.with_name(f"{path.name}.wal")]
    statuses = [file.stat() for file in candidates if file.is_file()]
    changed = instant(max((status.st_mtime for status in statuses if status.st_size), default=None))
    size = sum(status.st_size for status in statuses)
    return Storage(changed, "the database file's time, for any table", size, "the whole database", size_is_shared=True)


class DatabaseConnection(Connection):
    holds_transaction = True

    def __init__(self, login: Login, job: Job, dialect: Dialect | None = None) -> None:
        super().__init__(login, job)
        catalog.ignore_reflection_warnings()
        source = login.source
        url = url_with_secrets(login) if source.is_url else sa.URL.create(source.kind, database=source.location)
        self._dialect = dialect or DIALECTS.get(url.get_backend_name(), Generic)()
        self.database = source.name
        self.counts = self._dialect.counts
        self._location = url.database or ""
        self.server = "" if isinstance(self._dialect, SQLite | DuckDB) else url.host or "localhost"
        try:
            engine = self._dialect.engine(url)
        except ImportError as error:
            package = self._dialect.install if "+" not in url.drivername else error.name
            advice = f"Install it with: pip install {package or error.name}"
            raise WorkbenchError(f"The driver for {url.drivername} is not installed. {advice}") from None
        except sa.exc.NoSuchModuleError:
            advice = "Check its spelling, or install its package."
            raise WorkbenchError(f'No SQLAlchemy dialect for "{url.drivername}" is installed. {advice}') from None
        try:
            self.session = Session(engine, self._dialect, login, job)
        except WorkbenchError as error:
            if _is_refused_login(error, self._dialect, url):
                error.code = Code.PASSWORD_NEEDED
            raise
        self._known: dict[tuple[TableName, str], dict[str, Column]] = {}
        self._copies = ExitStack()

    def close(self) -> None:
        self._copies.close()
        self.session.close()

    def tables(self) -> list[TableEntry]:
        with self.session.querying(f"Could not list the tables of {self.source.name}."):
            entries = catalog.list_tables(self.session.connection, self._dialect)
        with suppress(WorkbenchError), self.session.querying("Could not estimate the sizes."):
            estimates = self._dialect.estimates(self.session.connection)
            entries = [replace(entry, rows=estimates.get(entry.table)) for entry in entries]
        return entries

    def databases(self) -> list[str]:
        if not (query := self._dialect.databases_query):
            return []
        return [row[0] for row in self.session.rows(sa.text(query), "Could not list the databases.")]

    def storage(self, choice: TableChoice) -> Storage:
        if not self.server:
            return _file_storage(Path(self._location))
        with suppress(WorkbenchError):
            return Storage() if choice.query else self._dialect.storage(self.session, choice.table)
        return Storage()

    def _reflected(self, read: Callable[[sa.Connection, TableName], T], table: TableName, otherwise: T) -> T:
        with suppress(WorkbenchError), self.session.querying(f"Could not read what is declared about {table}."):
            return read(self.session.connection, table)
        return otherwise

    def primary_key(self, choice: TableChoice) -> tuple[str, ...]:
        return () if choice.query else tuple(self._reflected(catalog.primary_key, choice.table, []))

    def foreign_keys(self, table: TableName) -> tuple[ForeignKey, ...]:
        return self._reflected(partial(catalog.foreign_keys, dialect=self._dialect), table, ())

    def declared(self, choice: TableChoice) -> Declared:
        if choice.query:
            return Declared()
        table = choice.table
        key = self.primary_key(choice)
        unique = self._reflected(catalog.unique_keys, table, list[tuple[str, ...]]())
        return Declared(
            key,
            tuple(UniqueKey(columns) for columns in unique if set(columns) != set(key)),
            self.foreign_keys(table),
            self._reflected(catalog.comment_on, table, ""),
            self._reflected(catalog.defaults_in, table, ()),
            self._system,
            self._reflected(self._dialect.native_types, table, ()),
            self._reflected(partial(catalog.checks_on, dialect=self._dialect), table, ()),
            self._reflected(catalog.is_view, table, False),
        )

    def definitions(self) -> Definitions | None:
        return None if self._dialect.is_cluster else views.read_definitions(self.session)

    @property
    def _system(self) -> str:
        dialect = self.session.connection.dialect
        return "mariadb" if getattr(dialect, "is_mariadb", False) else dialect.name

    def orphans(self, child: TableName, child_key: Sequence[str], parent: TableName, parent_key: Sequence[str]) -> int:
        """Finds orphans by the database's own comparison, which is the one that its foreign keys enforce."""
        sides = (self._dialect.exactly(child), child_key), (self._dialect.exactly(parent), parent_key)
        rows, keys = (
            sa.table(sa.quoted_name(table.name, True), *map(scope.named, names), schema=table.schema or None).alias()
            for table, names in sides
        )
        # The parent comes first, as SQLite takes the collation from the left.
        matched = sa.exists().where(
            *(keys.c[key] == rows.c[name] for name, key in zip(child_key, parent_key, strict=True))
        )
        lacking = sa.select(*rows.c).where(*(value.is_not(None) for value in rows.c), ~matched)
        return self._count(lacking.subquery(), child)

    def _origin(self, choice: TableChoice) -> sa.FromClause:
        return scope.origin(replace(choice, table=self._dialect.exactly(choice.table)), self._dialect.syntax)

    def _filtered(self, choice: TableChoice, values: Sequence[Sql], where: str) -> sa.Select[Any]:
        return scope.filtered(self._origin(choice), values, where, self._dialect.syntax)

    def _undeclared_columns(self, choice: TableChoice) -> list[Column]:
        try:
            return [*map(self._dialect.undeclared, self.session.describe(self._origin(choice), str(choice.table)))]
        except WorkbenchError as error:
            if choice.query and (twice := re.fullmatch("Duplicate column name '(.*)'", error.detail)):
                raise _named_twice(twice[1]) from None
            if not choice.query:  # "SELECT *" is refused to one who may read only some of the columns
                with suppress(WorkbenchError), self.session.querying(f"Could not list the columns of {choice.table}."):
                    if names := self._dialect.column_names(self.session.connection, choice.table):
                        return [Column(name, Kind.TEXT, "") for name in names]
            raise

    def _readable_key(self, choice: TableChoice) -> list[Sql]:
        """The columns of the primary key, or none if the table has no key that the user may read."""
        with suppress(WorkbenchError):
            key: list[Sql] = [*map(scope.named, self.primary_key(choice))]
            if key:
                self.session.describe(self._filtered(choice, key, "").subquery(), str(choice.table))
            return key
        return []

    def _declared_columns(self, choice: TableChoice) -> dict[str, Column]:
        if (key := (choice.table, choice.query)) not in self._known:
            undeclared = self._undeclared_columns(choice)
            reflected: dict[str, Column] = {}
            # MySQL describes a view only to those who may see its definition.
            with suppress(WorkbenchError), self.session.querying(f"Could not read the types of {choice.table}."):
                declared = [] if choice.query else catalog.declared_columns(self.session.connection, choice.table)
                reflected = {column.name: column for column in declared}
            columns = [reflected.get(column.name, column) for column in undeclared]
            names = [column.name for column in columns]
            self._known[key] = dict(zip(tell_apart(names), columns, strict=True))
        return self._known[key]

    def typed_columns(self, choice: TableChoice) -> list[Column]:
        return [replace(column, name=name) for name, column in self._declared_columns(choice).items()]

    def column_names(self, choice: TableChoice) -> list[str]:
        return list(self._declared_columns(choice))

    def _select(
        self, choice: TableChoice, columns: Collection[str] | None, where: str
    ) -> tuple[list[Column], sa.Select[Any]]:
        declared = self._declared_columns(choice)
        names = among(declared, columns)
        uses = Counter(column.name for column in declared.values())
        if twice := [declared[name].name for name in names if uses[declared[name].name] > 1]:
            raise _named_twice(twice[0])
        statement = self._filtered(choice, [scope.named(declared[name].name) for name in names], where)
        statement = self._dialect.unrounded(self.session, statement, str(choice.table))
        return [replace(declared[name], name=name) for name in names], statement

    def _count(self, rows: sa.FromClause, subject: TableName) -> int:
        statement = sa.select(self._dialect.count()).select_from(rows)
        return int(self.session.rows(statement, f"Could not read {subject}.")[0][0])

    def fits(self, choice: TableChoice, columns: Collection[str] | None, where: str, memory: int) -> bool:
        """Weighs the first rows, then counts no further than the number of such rows that would fit."""
        _, statement = self._select(choice, columns, where)
        weighed = self._dialect.for_weighing(self.session, statement, str(choice.table))
        first = self.session.rows(weighed.limit(_ROWS_TO_WEIGH), f"Could not read {choice.table}.")
        if len(first) < _ROWS_TO_WEIGH:
            return True
        weight = sum(8 + (len(value) if isinstance(value, str | bytes) else 8) for row in first for value in row)
        most = memory * _ROWS_TO_WEIGH // (2 * weight)
        if self._dialect.counts_rows_cheaply:
            return self._count(scope.first_rows(statement, most + 1), choice.table) <= most
        # Trino may not stop at the limit unless some column has to be read.
        rows = statement.limit(most + 1).subquery()
        counting = sa.select(self._dialect.count(), sa.func.max(one_if(rows.c[0].is_(None))))
        return int(self.session.rows(counting, f"Could not read {choice.table}.")[0][0]) <= most

    def relation(self, choice: TableChoice, columns: Collection[str] | None, part: Scope, memory: int) -> Relation:
        declared, statement = self._select(choice, columns, part.where)
        return relation_of(self.session, statement.subquery("source"), declared, str(choice.table))

    def fetch(self, choice: TableChoice, columns: Collection[str] | None, limit: int | None = None) -> Fetched:
        declared, statement = self._select(choice, columns, "")
        return self._fetched(statement.limit(limit), declared, str(choice.table))

    def fetch_or_copy(self, choice: TableChoice, columns: Collection[str] | None, part: Scope) -> Fetched | Relation:
        fetched = self.fetch_part(choice, columns, part)
        memory = self.job.budget.memory
        if fetched.cells is None or max(fetched.needs.values(), default=0) <= memory:
            return fetched
        from workbench.sources.databases.scratch import Scratch
        from workbench.sources.files.spool import Spool
        from workbench.sources.files.spooling import fetched_relation

        return fetched_relation(Spool(self._copies.enter_context(closing(Scratch(self.job, memory))), ""), fetched)

    def fetch_part(self, choice: TableChoice, columns: Collection[str] | None, part: Scope) -> Fetched:
        if choice.query and part.is_partial and not part.is_sample:
            query = user_sql.checked(choice.query, "query", self._dialect.syntax)
            choice = replace(choice, query=self._dialect.keeping_order(query))
        declared, statement = self._select(choice, columns, part.where)
        subject = str(choice.table)
        if not part.is_partial:
            return self._fetched(statement, declared, subject)
        total = None
        if part.is_sample or self._dialect.counts_rows_cheaply:
            total = self._count(statement.subquery(), choice.table)
        if total is not None and part.is_sample and self._dialect.random() is None:
            batches = self.session.batches(statement, f"Could not read {subject}.")
            sample = scope.drawn(batches, part.sample_size(total), total)
            return replace(self._row_by_row(sample, declared, subject), total_rows=total)
        order = [] if part.is_sample or choice.query else self._readable_key(choice)
        fetched = self._fetched(scope.narrowed(statement, part, total or 0, order, self._dialect), declared, subject)
        reached_the_end = (part.limit is None or fetched.rows < part.limit) and (fetched.rows or not part.offset)
        if total is None and reached_the_end:
            total = part.offset + fetched.rows
        return replace(fetched, total_rows=total)

    def _fetched(self, statement: sa.Select[Any], declared: list[Column], subject: str) -> Fetched:
        columns = self._dialect.fetch_in_bulk(self.session, statement.subquery(), subject)
        if columns is None:
            return self._row_by_row(self.session.batches(statement, f"Could not read {subject}."), declared, subject)
        return self._settled(declared, columns, [])

    def _settled(self, declared: list[Column], columns: Columns, messages: list[Message]) -> Fetched:
        data = dict(self._settle(column, *values) for column, values in zip(declared, columns, strict=True))
        return with_mixed_columns(fetched_from(len(columns[0][1]), data), messages)

    def _row_by_row(self, batches: Iterable[Sequence[Any]], declared: list[Column], subject: str) -> Fetched:
        builders = [ColumnBuilder(self.job.budget) for _ in declared]
        rows = 0
        for batch in batches:
            for builder, values in zip(builders, zip(*batch, strict=True), strict=True):
                builder.add(values)
            rows += len(batch)
            self.job.say(f"Reading {subject}: {rows:,} rows")
        messages = []
        for column, builder in zip(declared, builders, strict=True):
            messages += builder.messages(column.name)
        return self._settled(declared, [builder.finish() for builder in builders], messages)

    def _settle(self, declared: Column, kind: Kind | None, data: pa.ChunkedArray) -> tuple[Column, pa.ChunkedArray]:
        """The values have the last word on a column's kind: a declared type is only a wish in some databases."""
        if kind is None:
            return replace(declared, type_name=declared.type_name or "text"), data
        if (refined := self._dialect.refine(declared, data)) is not data:
            kind = kind_of(refined.type)
            data = refined
        kind = Kind.NESTED if declared.kind is Kind.NESTED else kind
        actual = describe(declared.name, data.type)
        column = replace(
            declared,
            kind=kind,
            type_name=type_name(declared, kind),
            precision=declared.precision or actual.precision,
            scale=actual.scale,
            zone=actual.zone,
        )
        return column, data
