"""What every kind of source provides."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from decimal import Decimal
from typing import TYPE_CHECKING, Self

import numpy as np
import numpy.typing as npt
import pyarrow as pa

from workbench.model.control import Cancellation, WorkbenchError
from workbench.model.receipt import Receipt
from workbench.model.report import Column, Message, Storage
from workbench.model.selection import Scope, Source, TableChoice, TableName
from workbench.model.views import Grid

if TYPE_CHECKING:
    from workbench.sources.databases.relation import Relation

PREVIEW_ROWS = 100
THREADS = min(8, os.cpu_count() or 1)

# Once glibc has freed a block this large, it reuses buffers up to that size instead of faulting in fresh pages for
# each. Reading a large text file then takes a fifth of the page faults.
bytes(30 * 2**20)


@dataclass(frozen=True)
class TableEntry:
    table: TableName
    kind: str = "table"
    has_schema_step: bool = False  # its columns and types are worked out, and can be corrected
    rows: int | None = None  # an estimate
    default: bool = True  # profiled when no table is named


@dataclass(frozen=True)
class Encoded:
    """A column as its distinct values and, for each row, the position of its value (one past the last for NULL).

    `counts`, `written` and `parsed` run parallel to `values`: each value's rows, the value as the file spells it, and
    the number or date that a text stands for (null where it stands for none).
    """

    codes: npt.NDArray[np.int32]
    values: pa.Array
    counts: npt.NDArray[np.int64]
    written: pa.Array | None = None
    parsed: pa.Array | None = None

    @classmethod
    def of(cls, codes: npt.NDArray[np.int32], values: pa.Array) -> "Encoded":
        return cls(codes, values, np.bincount(codes, minlength=len(values))[: len(values)])

    def take(self, codes: npt.NDArray[np.int32]) -> pa.Array:
        return self.values.take(pa.array(codes, mask=codes == len(self.values)))


@dataclass(frozen=True)
class Question:
    """A reading option that nothing in the file settles, and the values that would fit."""

    option: str
    answers: tuple[str, ...]


@dataclass(frozen=True)
class FileFacts:
    """What reading a text file or a sheet found out, beside the data."""

    receipt: Receipt
    whole: bool  # read to its end
    names_in_file: Mapping[str, str]  # of the columns, before any was renamed
    questions: Mapping[str, Question]  # for each column whose spelling is ambiguous


@dataclass(frozen=True)
class Fetched:
    """A table ready for counting in memory. `load` may be called from several threads, once for each column."""

    rows: int
    columns: tuple[Column, ...]
    load: Callable[[str], Encoded]
    messages: tuple[Message, ...] = ()
    file: FileFacts | None = None
    total_rows: int | None = None  # where these are only some of them
    sizes: Mapping[str, int] = field(default_factory=dict)  # roughly, so that the heaviest columns can start first


@dataclass(frozen=True)
class Preview:
    """`misfits` lists, for a column that is mostly of one type, the values that are not."""

    columns: tuple[Column, ...]
    grid: Grid
    messages: tuple[Message, ...] = ()
    file: FileFacts | None = None
    misfits: Mapping[str, Grid] = field(default_factory=dict)
    partitions: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Job:
    """What slow work needs from its caller."""

    cancellation: Cancellation = field(default_factory=Cancellation)
    say: Callable[[str], None] = lambda text: None
    timeout: int = 0


class Connection(ABC):
    """An open source. Open, use and close it on one thread."""

    server = ""
    database = ""
    counts = False  # whether `relation` works

    def __init__(self, source: Source, job: Job) -> None:
        self.source = source
        self.job = job

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:  # noqa: B027  (most sources hold nothing open)
        pass

    @abstractmethod
    def tables(self) -> list[TableEntry]: ...

    @abstractmethod
    def column_names(self, choice: TableChoice) -> list[str]: ...

    @abstractmethod
    def fetch(self, choice: TableChoice, columns: Collection[str] | None, limit: int | None = None) -> Fetched:
        """Those of `columns` that exist, or with None all, in the table's order."""

    def fetch_part(self, choice: TableChoice, columns: Collection[str] | None, part: Scope) -> Fetched:
        from workbench.sources.narrowing import fetch_and_narrow

        return fetch_and_narrow(self, choice, columns, part)

    def fits(self, choice: TableChoice, columns: Collection[str] | None, where: str, memory: int) -> bool:
        """Whether counting these rows in memory would take about this many bytes at most."""
        return True

    def fits_by_column(self, choice: TableChoice, columns: Collection[str] | None, memory: int) -> bool:
        """Likewise if each column is let go once it is counted, for a source that can read them singly."""
        return False

    def relation(self, choice: TableChoice, columns: Collection[str] | None, part: Scope, memory: int) -> "Relation":
        raise NotImplementedError

    def partitions(self, choice: TableChoice) -> dict[str, str]:
        """Each one's name, and the filter that picks its rows."""
        return {}

    def storage(self, choice: TableChoice) -> Storage:
        return Storage()

    def left_out(self, read: Collection[TableName]) -> list[str]:
        """Sentences that name what a run of these tables passes over by design, and the user may not expect it to."""
        return []

    def has_changed(self) -> bool:
        """Whether the source was written to since it was opened, unless it is read as one snapshot."""
        return False

    def foreign_keys(self, table: TableName) -> list[tuple[tuple[str, ...], TableName, tuple[str, ...]]]:
        return []


def among(names: Iterable[str], wanted: Collection[str] | None) -> list[str]:
    found = [name for name in names if wanted is None or name in wanted]
    if not found:
        raise WorkbenchError("The table has no columns." if wanted is None else "None of the chosen columns exists.")
    return found


def instant(seconds: float | Decimal | None) -> str:
    """Seconds since 1970, as a report spells them."""
    return "" if seconds is None else datetime.fromtimestamp(int(seconds), UTC).isoformat()
