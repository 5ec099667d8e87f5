"""A Hive or Spark server as a source. Every query is a job, so it asks as few as it can."""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from typing import Any
from urllib.parse import unquote

import pyarrow as pa
import sqlalchemy as sa

from workbench.model.control import WorkbenchError
from workbench.model.names import tell_apart
from workbench.model.report import Column, Message, Storage
from workbench.model.scope import Scope
from workbench.model.selection import TableChoice, TableName
from workbench.model.values import Kind
from workbench.sources.arrow import fetched_from
from workbench.sources.base import Fetched, Job, TableEntry, among
from workbench.sources.databases import scope, user_sql
from workbench.sources.databases.connection import DatabaseConnection, T
from workbench.sources.databases.relation import Relation, keys_as_array
from workbench.sources.databases.vocabulary import Keyed, Sql
from workbench.sources.files.listing import NULL_PARTITION
from workbench.sources.files.text_columns import typed_table
from workbench.sources.growing import GrowingColumn
from workbench.sources.hive import text_files, text_types
from workbench.sources.hive.catalog import Description, description_of, partition_filter
from workbench.sources.hive.dialect import Hive, described
from workbench.sources.hive.layout import REJECTED, Spelling
from workbench.sources.hive.literals import quoted
from workbench.sources.login import Login
from workbench.sources.spelling.inference import Habits


def full_name(table: TableName) -> str:
    return ".".join(map(quoted, filter(None, [table.schema, table.name])))


class HiveConnection(DatabaseConnection):
    _dialect: Hive

    holds_transaction = False

    def __init__(self, login: Login, job: Job) -> None:
        super().__init__(login, job, Hive())
        self.is_spark = self._dialect.is_spark
        self.schema = self._location or "default"
        self._selected_spellings: dict[str, Spelling] = {}  # by name, for the columns of the last `_select`
        self._descriptions: dict[tuple[TableName, str], Description] = {}

    def command(self, text: str, problem: str) -> list[Any]:
        with self.session.querying(problem):
            result = self.session.connection.exec_driver_sql(text.replace("%", "%%"))
            return list(result) if result.returns_rows else []

    def tables(self) -> list[TableEntry]:
        with self.session.querying(f"Could not list the tables of {self.source.name}."):
            listed = sorted(self._dialect.client.tables())
        kinds = {
            TableName(name, schema): "view" if "VIEW" in kind else "table" for schema, name, kind in listed if schema
        }
        return [TableEntry(table, kind, default=kind == "table") for table, kind in kinds.items()]

    def databases(self) -> list[str]:
        return [row[0] for row in self.command("SHOW DATABASES", "Could not list the databases.")]

    def _description(self, choice: TableChoice) -> Description:
        if (key := (choice.table, choice.query)) not in self._descriptions:
            problem = f"Could not read {choice.table}."
            if not choice.query:
                description = description_of(self.command(f"DESCRIBE FORMATTED {full_name(choice.table)}", problem))
            elif self.is_spark:
                typed = user_sql.checked(choice.query, "query", self._dialect.syntax)
                query = f"DESCRIBE QUERY SELECT * FROM ({typed}) q"
                description = Description(
                    tuple(described(name, kind) for name, kind, _ in self.command(query, problem))
                )
            else:  # the protocol does not tell a decimal's scale, so those are counted as text
                types = self.session.describe(self._origin(choice), str(choice.table))
                names = ((name, kind.removesuffix("_TYPE").replace("DECIMAL", "string")) for name, kind, *_ in types)
                description = Description(tuple(described(*pair) for pair in names))
            self._descriptions[key] = description
        return self._descriptions[key]

    def _spellings(self, choice: TableChoice) -> dict[str, Spelling]:
        layout = self._description(choice).layout
        return {spelling.stored: spelling for spelling in layout.columns} if layout else {}

    def _declared(self, choice: TableChoice) -> dict[str, Column]:
        description = self._description(choice)
        spellings = self._spellings(choice)
        columns = [column for column in description.columns if not (description.layout and column.name == REJECTED)]
        # Apache Hive has no way to spell a list or a record.
        columns = [column for column in columns if self.is_spark or column.kind is not Kind.NESTED]
        names = (spellings[column.name].name if column.name in spellings else column.name for column in columns)
        return dict(zip(tell_apart(names), columns, strict=True))

    def partitions(self, choice: TableChoice) -> dict[str, str]:
        if not self._description(choice).partitioned:
            return {}
        with suppress(WorkbenchError):
            specs = self.command(f"SHOW PARTITIONS {full_name(choice.table)}", "Could not list the partitions.")
            return {unquote(spec).replace(NULL_PARTITION, "‹null›"): partition_filter(spec) for (spec,) in specs}
        return {}

    def storage(self, choice: TableChoice) -> Storage:
        size = self._description(choice).size
        return Storage(size=size, size_of="the table's statistics") if size else Storage()

    def _reflected(self, read: Callable[[sa.Connection, TableName], T], table: TableName, otherwise: T) -> T:
        """Hive enforces no keys."""
        return otherwise

    def fits(self, choice: TableChoice, columns: Collection[str] | None, where: str, memory: int) -> bool:
        return False

    def _value(self, choice: TableChoice, column: Column) -> Sql:
        layout = self._description(choice).layout
        ours = layout and column.name in self._spellings(choice)
        return text_files.text_of(column.name, layout) if layout and ours else scope.named(column.name)

    def _select(
        self, choice: TableChoice, columns: Collection[str] | None, where: str
    ) -> tuple[list[Column], sa.Select[Any]]:
        declared = self._declared(choice)
        names = among(declared, columns)
        statement = self._filtered(choice, [self._value(choice, declared[name]) for name in names], where)
        statement = statement.where(*text_files.record_tests(self._description(choice)))
        by_stored_name = self._spellings(choice)
        self._selected_spellings = {
            name: by_stored_name[declared[name].name] for name in names if declared[name].name in by_stored_name
        }
        return [replace(declared[name], name=name) for name in names], statement

    def check_files(self, choice: TableChoice) -> list[Message]:
        return text_files.check(self.session, choice, self._description(choice), self.is_spark)

    def preview_files(self, choice: TableChoice) -> None:
        """Raises unless a first row can be read."""
        if not self.fetch(choice, None, 1).rows:
            raise WorkbenchError(f"There are no rows in {self._description(choice).location}.")

    def relation(self, choice: TableChoice, columns: Collection[str] | None, part: Scope, memory: int) -> Relation:
        about_files = self.check_files(choice)
        declared, statement = self._select(choice, columns, part.where)
        selected = self._selected_spellings
        spellings = {at: selected[column.name] for at, column in enumerate(declared) if column.name in selected}
        rows, keyed, about_types = text_types.typed(self.session, statement.subquery("source"), spellings)
        for at, column in enumerate(declared):
            keyed.setdefault(at, self._keyed(column, rows.c[at]))
        by_name = {column.name: keyed[at] for at, column in enumerate(declared)}
        location = self._description(choice).location
        return Relation(self.session, rows, by_name, (*about_files, *about_types), location=location)

    def _keyed(self, column: Column, value: Sql) -> Keyed:
        return self._dialect.readings(self.session, column, None, value)[0]

    def fetch_part(self, choice: TableChoice, columns: Collection[str] | None, part: Scope) -> Fetched:
        messages = self.check_files(choice)
        fetched = super().fetch_part(choice, columns, part)
        return replace(fetched, messages=(*messages, *fetched.messages))

    def _fetched(self, statement: sa.Select[Any], declared: list[Column], subject: str) -> Fetched:
        """Fetches keys, which the driver cannot round. Text from files gets its types here, as a local file's does."""
        rows = statement.subquery()
        spellings = self._selected_spellings
        readings = [self._keyed(column, value) for column, value in zip(declared, rows.c, strict=True)]
        keys: list[list[Any]] = [[] for _ in readings]
        for batch in self.session.batches(sa.select(*(keyed.key for keyed in readings)), f"Could not read {subject}."):
            for column_keys, values in zip(keys, zip(*batch, strict=True), strict=True):
                column_keys += values
            self.job.say(f"Reading {subject}: {len(keys[0]):,} rows")
        data = {
            keyed.column: pa.chunked_array([keys_as_array(keyed, keyed.column.kind, column_keys, self._dialect)])
            for keyed, column_keys in zip(readings, keys, strict=True)
        }
        native = fetched_from(len(keys[0]), data)
        texts = {
            column.name: GrowingColumn.of(values, self.job.budget)
            for column, values in data.items()
            if column.name in spellings
        }
        settings = {name: text_types.setting_of(spelling) for name, spelling in spellings.items()}
        reading = text_types.reading_of(spellings.values())
        typed, _ = typed_table(texts, list(texts), settings, reading, Habits("."), self.job)
        typed_columns = {column.name: column for column in typed.columns}
        columns = tuple(typed_columns.get(column.name, column) for column in native.columns)
        return Fetched(
            native.rows, columns, lambda name: (typed if name in spellings else native).load(name), typed.messages
        )
