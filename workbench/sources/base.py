"""What sources hand over, and what they need from their caller."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.compute as pc

from workbench.model.control import Cancellation, WorkbenchError
from workbench.model.receipt import Receipt
from workbench.model.report import Column, Message
from workbench.model.selection import TableName
from workbench.model.views import Grid
from workbench.sources.budget import Budget
from workbench.sources.paths import DataFile

PREVIEW_ROWS = 100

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
    is_elsewhere: bool = False  # in another database of the server than the one that was connected to


def blocks(rows: int, size: int = 2**18) -> Iterator[slice]:
    """Slices that cover the rows.

    Work on a block at a time stays in the cache, and needs no more memory for more rows.
    """
    return (slice(start, start + size) for start in range(0, rows, size))


def spread(entries: npt.NDArray[Any], codes: npt.NDArray[Any]) -> npt.NDArray[Any]:
    """Each row's entry, by its code."""
    if len(entries) < len(codes) and (entries == entries[0]).all():
        return np.full(len(codes), entries[0])
    by_row = np.empty(len(codes), entries.dtype)
    for block in blocks(len(codes), 2**16):
        entries.take(codes[block], out=by_row[block], mode="clip")
    return by_row


def tally(codes: npt.NDArray[Any], size: int) -> npt.NDArray[np.int64]:
    """Counts the rows of each code. NumPy's own count would first copy all the codes to 64 bits."""
    counts = np.zeros(size, np.int64)
    for block in blocks(len(codes), max(2**16, 2 * size)):
        counts += np.bincount(codes[block], minlength=size)
    return counts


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
        return cls(codes, values, tally(codes, len(values) + 1)[:-1])

    def kept(self, budget: Budget) -> "Encoded":
        codes, counts = budget.keep_numbers(self.codes), budget.keep_numbers(self.counts)
        written, parsed = (None if form is None else budget.keep(form) for form in (self.written, self.parsed))
        return Encoded(codes, budget.keep(self.values), counts, written, parsed)

    def take(self, codes: npt.NDArray[np.int32]) -> pa.Array:
        return self.values.take(pa.array(codes, mask=codes == len(self.values)))

    def only(self, rows: npt.NDArray[np.int64]) -> "Encoded":
        """These rows, without the values that none of them has."""
        codes = self.codes[rows]
        recoded = pc.dictionary_encode(pa.array(codes, mask=codes == len(self.values)))
        kept = recoded.dictionary
        written, parsed = (None if form is None else form.take(kept) for form in (self.written, self.parsed))
        narrow = Encoded.of(recoded.indices.fill_null(len(kept)).to_numpy(), self.values.take(kept))
        return replace(narrow, written=written, parsed=parsed)


@dataclass(frozen=True)
class Question:
    """A reading option that nothing in the file settles, and the values that would fit."""

    option: str
    answers: tuple[str, ...]


@dataclass(frozen=True)
class FileFacts:
    """What reading a text file or a sheet found out, beside the data."""

    receipt: Receipt
    whole: bool  # the file was read to its end
    names_in_file: Mapping[str, str]  # each column's name before any was renamed
    questions: Mapping[str, Question]  # for each column whose spelling is ambiguous
    first_file: DataFile | None = None


@dataclass(frozen=True)
class RawLines:
    """The first lines of a file, from line 1 on. A text file has one cell in each, and a sheet has its own."""

    headings: tuple[str, ...]
    lines: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Fetched:
    """A table ready for counting in memory. `load` may be called from several threads, once for each column."""

    rows: int
    columns: tuple[Column, ...]
    load: Callable[[str], Encoded]
    messages: tuple[Message, ...] = ()
    file: FileFacts | None = None
    total_rows: int | None = None  # the rows of the whole table, if these are only some of them
    needs: Mapping[str, int] = field(default_factory=dict)  # roughly, the memory for counting each column
    cells: Callable[[str], pa.ChunkedArray] | None = None  # gives a column's cells unencoded, in place of `load`


@dataclass(frozen=True)
class Preview:
    """`misfits` lists, for a column that is mostly of one type, the values that are not."""

    columns: tuple[Column, ...]
    grid: Grid
    messages: tuple[Message, ...] = ()
    file: FileFacts | None = None
    misfits: Mapping[str, Grid] = field(default_factory=dict)
    partitions: Mapping[str, str] = field(default_factory=dict)
    raw: RawLines | None = None


@dataclass(frozen=True)
class Job:
    """What slow work needs from its caller."""

    cancellation: Cancellation = field(default_factory=Cancellation)
    say: Callable[[str], None] = lambda text: None
    timeout: int = 0
    budget: Budget = field(default_factory=Budget)


def among(names: Iterable[str], wanted: Collection[str] | None) -> list[str]:
    """The names that are wanted, in their order, or all of them if `wanted` is None. Raises if none is left."""
    chosen = [name for name in names if wanted is None or name in wanted]
    if not chosen:
        raise WorkbenchError("The table has no columns." if wanted is None else "None of the chosen columns exists.")
    return chosen


def instant(seconds: float | Decimal | None) -> str:
    """Seconds since 1970, as a report spells them."""
    return "" if seconds is None else datetime.fromtimestamp(int(seconds), UTC).isoformat()
