"""What each database provides: the table's demands, and a way to test those that concern more than a value's type."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from workbench.model.selection import TableName
from workbench.sources.databases.session import Session
from workbench.structure.fit.demands import Demands, ValueDemand
from workbench.structure.fit.load import Load
from workbench.structure.fit.parents import Arriving

TRIGGER = "A trigger can refuse or change any row."
NOT_A_TABLE = "It is not an ordinary table, so what it does with new rows is decided elsewhere."
UNKNOWN_FUNCTION = "It uses a function that is not built in, or whose result can change."
UNKNOWN_COLUMN = 'It depends on "{}", whose values are not all known.'

CatalogRow = sa.Row[*tuple[Any, ...]]  # its fields are the columns of the query that read it


class Target(ABC):
    ignores_case_of_names = False

    def __init__(self, session: Session, table: TableName) -> None:
        self.session = session
        self.name = table.name
        self.schema = table.schema or session.connection.dialect.default_schema_name or ""
        self.table = self.qualified(self.schema, self.name)

    @abstractmethod
    def demands(self) -> Demands:
        """Reads the catalog. Whatever it finds and cannot express goes into `unchecked`."""

    @abstractmethod
    def check_constraints(self, load: Load, arriving: Arriving) -> None: ...

    def refused_values(self, demand: ValueDemand, values: Sequence[str]) -> tuple[list[int], str]:
        """The positions of those that fail, and why some were not tested, if so."""
        return [], "This database cannot be asked about values."

    def quoted(self, name: str) -> str:
        return '"' + name.replace('"', '""') + '"'

    def as_known(self, name: str) -> str:
        """One spelling for all that the database takes for this name."""
        return name.casefold() if self.ignores_case_of_names else name

    def qualified(self, schema: str, name: str) -> str:
        return f"{self.quoted(schema)}.{self.quoted(name)}" if schema else self.quoted(name)

    def read(self, query: str, **values: object) -> Sequence[CatalogRow]:
        """For our own SQL, in which :schema and :name are the table's."""
        bound = {"schema": self.schema, "name": self.name, **values}
        return self.session.connection.execute(sa.text(query), bound).all()

    def row(self, query: str) -> Any:
        """The first row of SQL that has names from the catalog in it, and no parameters."""
        return self.session.connection.exec_driver_sql(query, execution_options={"no_parameters": True}).first()
