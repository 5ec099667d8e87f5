"""Any database that has no module of its own. Its rows are fetched, and counted in memory."""

from typing import Any

import sqlalchemy as sa

from workbench.model.selection import TableName
from workbench.sources.databases.dialect import Dialect
from workbench.sources.databases.vocabulary import Sql, sql

# Functions of the same name differ in range, and some are worked out once for a whole query, so none is guessed.
_RANDOM = {"trino": "RANDOM()"}


class Generic(Dialect):
    counts_rows_cheaply = False
    _url: sa.URL
    _was_asked_to_stop = False

    def engine(self, url: sa.URL) -> sa.Engine:
        self._url = url
        return super().engine(url)

    def interrupt(self, engine: sa.Engine, driver_connection: Any, cursor: Any) -> None:
        """Python's database API has no such call, but most drivers that add one name it alike."""
        self._was_asked_to_stop = False
        if cancel := getattr(cursor, "cancel", None) or getattr(driver_connection, "cancel", None):
            cancel()
            self._was_asked_to_stop = True

    def timeout_text(self, seconds: int) -> str:
        late = f"A query took longer than the timeout of {seconds:,} s"
        if self._was_asked_to_stop:
            return f"{late}, and the database was asked to stop it."
        return f"{late}. The driver could not stop it, so it may have run to its end."

    def reason(self, error: BaseException) -> str:
        """Trino's driver prints an error as all its fields, of which `message` is meant for people."""
        message = getattr(error, "message", None)
        return message.partition("\n")[0] if isinstance(message, str) and message else super().reason(error)

    def own_schema(self, connection: sa.Connection) -> str:
        """The schema that the URL names, in its path or in an option. The login's mere default does not count."""
        usual = connection.dialect.default_schema_name or ""
        named = [(self._url.database or "").rpartition("/")[2], *self._url.normalized_query.get("schema", ())]
        return usual if usual.casefold() in map(str.casefold, named) else ""

    def exactly(self, table: TableName) -> TableName:
        """Unquoted, a schema whose name is really in lower case would be taken for one in capitals."""
        return TableName(table.name, sa.quoted_name(table.schema, True))

    def random(self) -> Sql | None:
        function = _RANDOM.get(self._url.get_backend_name())
        return sql(function) if function else None
