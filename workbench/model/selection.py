"""Where data is, and which of it is read."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from workbench.model.safety import Safe
from workbench.model.values import Kind

FILE_COLUMN = "‹file›"
LINE_COLUMN = "‹line›"
PLACE_COLUMNS = (FILE_COLUMN, LINE_COLUMN)
DATE_ORDERS = ("dmy", "mdy", "ymd")
DECIMAL_MARKS = (".", ",")
NEVER_SAVED = {"saved": False}
CHOOSABLE_KINDS = (Kind.TEXT, Kind.INTEGER, Kind.DECIMAL, Kind.FLOAT, Kind.BOOLEAN, Kind.DATE, Kind.DATETIME, Kind.TIME)


@dataclass(frozen=True)
class Setting:
    name: str
    value: str


@dataclass(frozen=True)
class Source:
    """Where the data is. `location` is a path, or a URL with its secrets taken out."""

    kind: str
    location: str
    name: str = ""
    needs_password: bool = False

    @property
    def is_url(self) -> bool:
        return self.kind != "file" and "://" in self.location

    @property
    def is_files(self) -> bool:
        return self.kind in ("file", "hdfs")

    @property
    def is_frame(self) -> bool:
        """Whether this is a DataFrame, which cannot be read again once its program has ended."""
        return self.kind == "frame"

    @property
    def is_local(self) -> bool:
        """Whether this is a DataFrame or a file on this computer. Opening a share would sign in to its server."""
        plain_url = re.fullmatch(r"(?:sqlite|duckdb):///([^?]*)", self.location) if self.kind == "url" else None
        is_path = self.kind in ("file", "sqlite", "duckdb", "frame") and not self.is_url
        path = plain_url[1] if plain_url else self.location
        return bool(plain_url or is_path) and not re.match(r"[\\/]{2}", path)


@dataclass(frozen=True)
class TableName:
    name: Safe[str]
    schema: Safe[str] = ""

    def __str__(self) -> str:
        return f"{self.schema}.{self.name}" if self.schema else self.name


def tables_called(name: str, tables: Sequence[TableName]) -> list[TableName]:
    """Finds the tables with this name, which may include a schema.

    Letter case and outer spaces matter only where they tell two tables apart.
    """
    exact = [table for table in tables if name in (str(table), table.name)]
    folded = name.strip().casefold()
    return exact or [t for t in tables if folded in (str(t).strip().casefold(), t.name.strip().casefold())]


@dataclass(frozen=True)
class ColumnSetting:
    """What the user says about the file's column called `column`."""

    column: str
    name: str = ""
    kind: Kind | None = None
    date_pattern: str = ""


@dataclass(frozen=True)
class Reading:
    """How to read a file. Whatever is left unset is worked out from the file."""

    encoding: str = ""
    separator: str = ""
    table_number: int | None = None  # without one, the first table is read and the others are left unchecked
    header_row: int | None = None  # the line on which the header starts or, with no header, the data
    header_rows: int | None = None
    null_markers: tuple[str, ...] = ()
    decimal: str = ""
    date_order: str = ""
    leave_out_totals: bool = False
    keep_notes: bool = False
    pad_short_rows: bool = False
    columns: tuple[ColumnSetting, ...] = ()
    confirmed: bool = False  # the user has seen the reader's doubts, and the file is read as they mean it
    quote: str = ""  # double, single or none
    escape: str = ""  # backslash or none
    boundaries: tuple[int, ...] = ()  # in a fixed-width file, the position from 1 at which each column starts
    number_lines: bool = field(default=False, metadata=NEVER_SAVED)  # adds the two columns that say where a row is


def boundaries_from(text: str) -> tuple[int, ...]:
    """Reads a list such as "7, 21, 33". Anything else raises ValueError."""
    return tuple(int(number) for number in text.replace(",", " ").split())


@dataclass(frozen=True)
class TableChoice:
    table: TableName
    columns: tuple[str, ...] = ()  # none means all
    reading: Reading = Reading()
    query: str = ""  # if given, `table` is only a name for its rows
    meanings: tuple[Setting, ...] = ()  # semantic types that the user chose, by column
    hidden: tuple[str, ...] = ()  # the plan's hidden columns that this table had, so that a renamed one is noticed
    # Pairs of a column and a profile type that it goes without. Only exceptions are listed, so a new column gets all.
    left_out: tuple[Setting, ...] = ()

    def moves_to_another_table(self, changes: dict[str, Any]) -> bool:
        """Whether these changes choose another table of the file. No number means table 1."""
        current = self.reading.table_number or 1
        return bool((changes.get("table_number", current) or 1) != current)

    def with_reading(self, **changes: Any) -> "TableChoice":
        reading = replace(self.reading, **changes)
        if self.moves_to_another_table(changes):
            return TableChoice(self.table, (), replace(reading, header_row=None, columns=(), confirmed=False))
        return replace(self, reading=reading)


@dataclass(frozen=True)
class Superset:
    """The other side of an inclusion, which is always read whole. With no `source` it is in the plan's own."""

    choice: TableChoice
    source: Source | None = None
