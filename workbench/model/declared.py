"""What a database declares about one of its tables. It is read from the catalog, without a scan."""

from dataclasses import dataclass, field

from workbench.model.safety import Safe
from workbench.model.selection import Setting, TableName


@dataclass(frozen=True)
class UniqueKey:
    columns: Safe[tuple[str, ...]]


@dataclass(frozen=True)
class ForeignKey:
    columns: Safe[tuple[str, ...]]
    parent: Safe[TableName]
    parent_columns: Safe[tuple[str, ...]]
    on_delete: Safe[str] = ""  # CASCADE, SET NULL or SET DEFAULT; empty where the change is refused
    on_update: Safe[str] = ""
    # A key that is NOT VALID, or any key in SQLite, may not hold for every row. It is the same key either way.
    is_enforced: Safe[bool] = field(default=True, compare=False)


@dataclass(frozen=True)
class NativeType:
    """A column's type as the catalog spells it. For a domain, `name` is the type that the domain rests on."""

    column: Safe[str]
    name: Safe[str]
    defined_as: Safe[TableName | None] = None  # the name of a domain or an enum
    members: tuple[str, ...] = ()  # of an enum or a set
    collation: Safe[str] = ""
    required: Safe[bool] = False  # by the column or by its domain
    counts: Safe[bool] = False  # the database numbers new rows in it
    generated: Safe[bool] = False  # the database works it out from other columns


@dataclass(frozen=True)
class Declared:
    primary_key: Safe[tuple[str, ...]] = ()
    unique_keys: Safe[tuple[UniqueKey, ...]] = ()  # other than the primary one
    foreign_keys: Safe[tuple[ForeignKey, ...]] = ()
    comment: str = ""
    defaults: tuple[Setting, ...] = ()  # by column, as SQL of the source's own dialect
    system: Safe[str] = ""  # SQLAlchemy's name for the kind of database; empty for a file or a query
    types: Safe[tuple[NativeType, ...]] = ()
    checks: tuple[str, ...] = ()  # the conditions of its CHECK constraints, as SQL of the source's own dialect
    is_view: Safe[bool] = False

    def role_of(self, columns: tuple[str, ...]) -> str:
        """Names the kind of key that exactly these columns are declared to be, or returns "" if they are none."""
        if self.primary_key and set(columns) == set(self.primary_key):
            return "primary key"
        return "unique key" if any(set(columns) == set(key.columns) for key in self.unique_keys) else ""
