"""What differs between databases."""

import re
import string
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, Protocol

import pyarrow as pa
import sqlalchemy as sa

from workbench.model.declared import NativeType
from workbench.model.report import Column, Storage
from workbench.model.selection import TableName
from workbench.model.values import Kind
from workbench.sources.base import Job
from workbench.sources.databases.user_sql import Syntax
from workbench.sources.databases.vocabulary import Keyed, Sql, sql


class Queries(Protocol):
    """What a dialect may ask of its session."""

    connection: sa.Connection
    driver_connection: Any
    job: Job

    def querying(self, problem: str) -> AbstractContextManager[None]: ...

    def rows(self, statement: sa.Executable, problem: str = ...) -> Sequence[Any]: ...

    def batches(self, statement: sa.Select[Any], problem: str) -> Iterator[Sequence[Any]]: ...

    def describe(self, rows: sa.FromClause, subject: str) -> list[Any]: ...


CONNECT_SECONDS = 10
OUR_MARK = "workbench_profiling"
# Statistics of statements drop comments, or merge statements that differ only in them.
LASTING_MARKER = f"WITH {OUR_MARK} AS (SELECT 1) "
ASCII_CHARACTERS = string.ascii_uppercase + string.ascii_lowercase + string.digits
ASCII_STAND_INS = "A" * 26 + "a" * 26 + "9" * 10
LETTER_STAND_INS = {"Lu": "A", "Ll": "a", "Lo": "x", "Lm": "x", "Lt": "x"}  # in a mask, by Unicode category
Columns = list[tuple[Kind | None, pa.ChunkedArray]]


def character_class(characters: str, negated: bool = False) -> str:
    """A class of ASCII characters, in the syntax that all the databases' regular expressions share."""
    members = re.sub(r"[\\^\-\[\]]", r"\\\g<0>", characters)
    return f"[^{members}]" if negated else f"[{members}]"


class Dialect:
    counts = False  # whether the SQL engine can run here
    counts_rows_cheaply = True  # if so, a run with a row limit also says how many rows there are
    offset_needs_order = False
    is_cluster = False  # where every query is a job, so that statements take the long form
    key_types: Mapping[Kind, str] = {}  # for the long form: the SQL type that holds each kind of key
    tests_lengths = True  # whether conditions on lengths are left to the database
    tests_masks = True  # whether conditions on masks are
    install = ""  # what pip needs for the driver
    syntax = Syntax()  # for checking the user's SQL
    failure_ends_transaction = True
    system_schemas: frozenset[str] = frozenset({"information_schema", "sys"})
    marker = ""  # starts each of our queries, so that they can be left out of usage figures
    estimates_query = ""  # gives each table's schema, its name, and about how many rows it has
    databases_query = ""  # gives the names of the databases that the login may connect to

    def engine(self, url: sa.URL) -> sa.Engine:
        """An engine whose sessions are read-only, where the database has such a mode."""
        self.syntax = Syntax(url.get_backend_name())  # sqlglot knows many databases by the same name
        return sa.create_engine(url, poolclass=sa.NullPool)

    def begin(self, connection: sa.Connection) -> None:
        """Starts the snapshot that a run reads, if the engine's settings have not done so."""

    def close(self) -> None:
        """Gives up whatever was kept for the session, which has ended or could not begin."""

    def interrupt(self, engine: sa.Engine, driver_connection: Any, cursor: Any) -> None:
        """Stops the running statement. Called from another thread."""

    def timeout_text(self, seconds: int) -> str:
        return f"A query was stopped after the timeout of {seconds:,} s."

    def reason(self, error: BaseException) -> str:
        numbered = len(error.args) == 2 and isinstance(error.args[0], int)
        return str(error.args[1] if numbered else error).strip().partition("\n")[0]

    def refuses_password(self, url: sa.URL, error: BaseException | None) -> bool:
        """Whether the error is a refused login, for a driver whose error does not start with its code."""
        return False

    def is_lost(self, error: BaseException) -> bool:
        """Whether the error means a lost connection, for a driver whose errors SQLAlchemy cannot judge."""
        return False

    def exactly(self, table: TableName) -> TableName:
        """The name to put in a statement."""
        return table

    def schemas(self, connection: sa.Connection) -> list[str]:
        return [name for name in sa.inspect(connection).get_schema_names() if name.lower() not in self.system_schemas]

    def column_names(self, connection: sa.Connection, table: TableName) -> list[str]:
        """A table's columns from the catalog, for a database that can grant rights on single columns."""
        return []

    def native_types(self, connection: sa.Connection, table: TableName) -> tuple[NativeType, ...]:
        """The columns' types as the database names them, or none where only SQLAlchemy's reflection tells."""
        return ()

    def checks(self, connection: sa.Connection, table: TableName) -> tuple[str, ...]:
        """The conditions of the table's CHECK constraints, or none where only SQLAlchemy's reflection tells."""
        return ()

    def unvalidated_keys(self, connection: sa.Connection, table: TableName) -> set[str]:
        """The names of the foreign keys against which the rows that were there already were not checked."""
        return set()

    def key_actions(self, connection: sa.Connection, table: TableName) -> Mapping[tuple[str, ...], tuple[str, str]]:
        """ON DELETE and ON UPDATE by a foreign key's columns, where SQLAlchemy's reflection would miss them."""
        return {}

    def own_schema(self, connection: sa.Connection) -> str:
        """The database that the address names, where the server's other databases are listed as schemas beside it."""
        return ""

    def partitions(self, connection: sa.Connection) -> set[TableName]:
        """Tables whose rows are also those of a partitioned table."""
        return set()

    def partition_keys(self, connection: sa.Connection, table: TableName) -> set[str]:
        """The names of the copies of a table's foreign keys that the database keeps for each partition of a parent."""
        return set()

    def estimates(self, connection: sa.Connection) -> Mapping[TableName, int]:
        counts = connection.exec_driver_sql(self.estimates_query) if self.estimates_query else ()
        return {TableName(name, schema): int(rows) for schema, name, rows in counts if rows is not None and rows >= 0}

    def storage(self, session: Queries, table: TableName) -> Storage:
        return Storage()

    def keeping_order(self, query: str) -> str:
        """The user's query, such that its ORDER BY holds when it is a subquery."""
        return query

    def undeclared(self, described: Any) -> Column:
        """A column known only from its entry in `cursor.description`, as in a query. Its values settle its kind."""
        return Column(described[0], Kind.TEXT, "")

    def unrounded(self, session: Queries, statement: sa.Select[Any], subject: str) -> sa.Select[Any]:
        """The same rows, for a database that would round some type in sending it."""
        return statement

    def for_weighing(self, session: Queries, statement: sa.Select[Any], subject: str) -> sa.Select[Any]:
        """Rows of about the same size, with no value that the driver would refuse."""
        return statement

    def fetch_in_bulk(self, session: Queries, rows: sa.Subquery, subject: str) -> Columns | None:
        """All the columns of `rows`, by a faster way than row by row; None if there is none."""
        return None

    def refine(self, declared: Column, data: pa.ChunkedArray) -> pa.ChunkedArray:
        """Values in their declared type, for a driver that hands them over in another."""
        return data

    def readings(self, session: Queries, declared: Column, described: Any, value: Sql) -> list[Keyed]:
        """The ways to count a column, best first. No value may object to the last.

        `described` is the column's entry in `cursor.description`.
        """
        raise NotImplementedError

    def text_of(self, key: str) -> str:
        """The text that a fetched key stands for."""
        return key

    def unkeyed(self, key: Sql) -> Sql:
        return key

    def keyed(self, text: Sql) -> Sql:
        """Text that compares and sorts by code point."""
        return text

    def random(self) -> Sql | None:
        """A number from 0 up to 1 that is drawn anew for each row, or None if the database has none."""
        return None

    def position(self) -> Sql | None:
        """Numbers the rows in the order in which they come; None where that cannot be done."""
        return sql("ROW_NUMBER() OVER ()")

    def partition_key(self, keyed: Keyed) -> Sql:
        """What a window must be partitioned by to tell all of a column's values apart."""
        return keyed.key

    def long_form(self, rows: sa.FromClause, records: Sequence[Mapping[str, Sql]]) -> sa.Subquery:
        """A row for each record of each row: the record's position `c`, then its fields. Only a cluster needs it."""
        raise NotImplementedError

    def estimated_distinct(self, key: Sql) -> Sql | None:
        """An estimate of the distinct values, or None unless an estimate saves work."""
        return None

    def estimated_quantiles(self, value: Sql, percents: Sequence[int]) -> list[Sql]:
        """An estimate of each quantile, or none unless an estimate saves work."""
        return []

    def count(self, value: Sql | None = None) -> Sql:
        return sql("COUNT(*)") if value is None else sql("COUNT({})", value)

    def count_over(self) -> Sql:
        """The rows of the whole result, beside each of them."""
        return sql("COUNT(*) OVER ()")

    def rows_total(self, rows: Sql) -> Sql:
        """A sum of row counts, which fits 64 bits."""
        return sql("SUM({})", rows)

    def total(self, integer: Sql) -> Sql:
        """A sum that cannot overflow."""
        return sql("SUM({})", integer)

    def big_integer(self, value: Sql) -> Sql:
        return sql("CAST({} AS BIGINT)", value)

    def quotient(self, multiple: Sql, divisor: int) -> Sql:
        return sql("{} / {}", multiple, divisor)

    def binary_exponent(self, value: Sql) -> Sql:
        """The power of two of a float that is not 0, to within 1."""
        return sql("FLOOR(LN(ABS({})) / LN(2e0))", value)

    def times_two_to(self, value: Sql, exponent: Sql) -> Sql:
        return sql("{} * POWER(2e0, {})", value, exponent)

    def is_nan(self, value: Sql) -> Sql:
        return sql("1 = 0")

    def is_infinite(self, value: Sql) -> Sql:
        return sql("1 = 0")

    def lower(self, text: Sql) -> Sql:
        return sql("LOWER({})", text)

    def octets(self, text: Sql) -> Sql:
        return sql("OCTET_LENGTH({})", text)

    def length(self, text: Sql) -> Sql:
        return sql("CHAR_LENGTH({})", text)

    def trimmed(self, text: Sql, leading: bool, trailing: bool) -> Sql:
        text = sql("LTRIM({}, ' ')", text) if leading else text
        return sql("RTRIM({}, ' ')", text) if trailing else text

    def is_blank(self, key: Sql) -> Sql:
        """Whether a text is empty or only spaces."""
        return sql("{} = 0", self.length(self.trimmed(self.unkeyed(key), leading=True, trailing=False)))

    def matches(self, text: Sql, expression: str, whole: bool) -> Sql | None:
        """Whether the text matches a valid RE2 expression; None unless the database would read that as RE2 does."""
        return None

    def replaced(self, text: Sql, expression: str, replacement: str) -> Sql:
        return sql("REGEXP_REPLACE({}, {}, {}, 'g')", text, expression, replacement)

    def starts_like(self, text: Sql, expression: str) -> Sql | None:
        """Whether the text, with a 0 after it, starts with a match; None where there are no regular expressions."""
        return None

    def mask(self, text: Sql) -> Sql:
        for characters, stand_in in (
            (r"\p{Ll}", "a"),
            (r"\p{Lu}", "A"),
            (r"[\p{Lo}\p{Lm}\p{Lt}]", "x"),
            ("[0-8]", "9"),
        ):
            text = self.replaced(text, characters, stand_in)
        return text

    def collapsed(self, mask: Sql, characters: str, stand_in: str) -> Sql:
        """Each run of these characters as one `stand_in`."""
        return self.replaced(mask, character_class(characters) + "+", stand_in)
