"""What a database declares about one of its tables. It is read from the catalog, without a scan."""

from dataclasses import dataclass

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


@dataclass(frozen=True)
class Declared:
    primary_key: Safe[tuple[str, ...]] = ()
    unique_keys: Safe[tuple[UniqueKey, ...]] = ()  # other than the primary one
    foreign_keys: Safe[tuple[ForeignKey, ...]] = ()
    comment: str = ""
    defaults: tuple[Setting, ...] = ()  # by column, as SQL of the source's own dialect

    def role_of(self, columns: tuple[str, ...]) -> str:
        """Empty unless just these columns are declared to be a key."""
        if self.primary_key and set(columns) == set(self.primary_key):
            return "primary key"
        return "unique key" if any(set(columns) == set(own.columns) for own in self.unique_keys) else ""
