"""Text files or sheets of one structure, as one stream of batches with one receipt."""

from collections.abc import Generator, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import PurePath
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from workbench.model.codes import Code
from workbench.model.control import WorkbenchError
from workbench.model.names import listing, tell_apart
from workbench.model.receipt import MOST_LINES, Receipt, Role
from workbench.model.report import Level, Message
from workbench.model.selection import FILE_COLUMN, LINE_COLUMN, Reading
from workbench.sources.base import Job
from workbench.sources.files.keyed_part import KeyedPart
from workbench.sources.files.listing import other_structure, partition_values
from workbench.sources.files.parts import Part
from workbench.sources.files.receipt_messages import receipt_messages
from workbench.sources.files.records import Batch, Unreadable, constant

_COUNTS = ("above", "header", "data", "rejected", "empty", "below", "totals", "swallowed", "doubtful", "uncalculated")


class TextTable:
    def __init__(self, root: PurePath, parts: list[Part], reading: Reading, job: Job) -> None:
        self._root = root
        self._parts = parts
        self._reading = reading
        self._job = job
        self._begun: list[Part] = []
        self._filled: set[str] = set()
        self._names: dict[str, str] = {}  # by their lower case, where that is enough to tell them apart

    @property
    def first(self) -> Part:
        return self._begun[0]

    def stored_numbers(self) -> frozenset[str]:
        return frozenset().union(*(part.stored_numbers for part in self._begun))

    def _name_of(self, part: Part) -> str:
        return part.path.relative_to(self._root).as_posix()

    def batches(self) -> Generator[Batch, None, None]:
        """A column that a batch lacks is NULL in it."""
        rows = 0
        markers = pa.array(self._reading.null_markers, pa.string())
        for part in self._parts:
            for batch in part.batches():
                if part not in self._begun[-1:]:
                    self._begun.append(part)
                columns = self._aligned(part, batch)
                if len(markers):
                    columns = {
                        name: pc.if_else(pc.is_in(cells, markers), None, cells) for name, cells in columns.items()
                    }
                self._filled.update(name for name, column in columns.items() if column.null_count < len(column))
                if self._reading.number_lines:
                    if len(self._parts) > 1:
                        columns[FILE_COLUMN] = constant(self._name_of(part), len(batch.lines))
                    columns[LINE_COLUMN] = pa.chunked_array([batch.lines]).cast(pa.string())
                rows += len(batch.lines)
                self._job.say(f"Reading {part.path.name}: {rows:,} rows")
                yield Batch(columns, batch.lines)
        if not self._begun:
            raise WorkbenchError(f"{self._parts[0].description} is empty.")

    def unreadable(self) -> Iterator[tuple[str, Unreadable]]:
        """Reads the files for just their rejected records, each of which comes after its file's name."""
        for part in self._parts:
            part.unreadable = rejected = list[Unreadable]()
            for _ in chain(part.batches(), [None]):
                yield from ((self._name_of(part), record) for record in rejected)
                rejected.clear()

    def _aligned(self, part: Part, batch: Batch) -> dict[str, pa.ChunkedArray]:
        """Files may order their columns differently, and spell their names in another case."""
        columns = dict(zip(tell_apart(batch.columns), batch.columns.values(), strict=True))
        for name, value in partition_values(self._root, part.path).items():
            columns.setdefault(name, constant(value, len(batch.lines)))
        if part is self.first:
            self._names = dict(zip(tell_apart(name.casefold() for name in columns), columns, strict=True))
            return columns
        keys = tell_apart(name.casefold() for name in columns)
        columns = {
            self._names.get(key, name): column for key, (name, column) in zip(keys, columns.items(), strict=True)
        }
        extra = [name for name in columns if name not in self._names.values() and name not in part.unnamed]
        missing = [name for name in self._names.values() if name not in columns and name not in self.first.unnamed]
        # Records of JSON or XML may leave fields out, so there only a file with little in common is another structure.
        is_unlike = 2 * len(extra) > len(columns) if isinstance(part, KeyedPart) else bool(extra or missing)
        if is_unlike:
            differences = [f"it has {listing(extra, most=3)}"] if extra else []
            if missing:
                differences.append(f"it lacks {listing(missing, most=3)}")
            raise other_structure(self._name_of(part), self._name_of(self.first), ", and ".join(differences))
        return columns

    def spacers(self) -> set[str]:
        """Columns with neither a name nor a value, as a trailing separator makes."""
        return {name for part in self._begun for name in part.unnamed} - self._filled

    def nested(self) -> set[str]:
        return {name for part in self._begun for name in part.nested}

    def receipt(self) -> Receipt:
        receipts = {self._name_of(part): part.receipt() for part in self._begun}
        first = next(iter(receipts.values()))
        if len(self._parts) == 1:
            return first
        lines = [replace(line, file=name) for name, receipt in receipts.items() for line in receipt.lines]
        listed = []
        for role in Role:
            listed += [line for line in lines if line.role is role][:MOST_LINES]
        counts: dict[str, Any] = {
            name: sum(getattr(receipt, name) for receipt in receipts.values()) for name in _COUNTS
        }
        tables = max(receipt.tables for receipt in receipts.values())
        # The files have the same names, so one that shows them to be a header shows it for all.
        guessed = all(receipt.header_guessed for receipt in receipts.values())
        wrong_totals = tuple(
            replace(total, file=name, column=self._names.get(total.column.casefold(), total.column))
            for name, receipt in receipts.items()
            for total in receipt.wrong_totals
        )
        return replace(
            first,
            files=len(self._parts),
            tables=tables,
            header_guessed=guessed,
            lines=tuple(listed),
            wrong_totals=wrong_totals,
            **counts,
        )

    def messages(self) -> list[Message]:
        of_parts = {replace(message, detail=""): message for part in self._begun for message in part.messages()}
        messages = [*receipt_messages(self.receipt(), self._reading), *of_parts.values()]
        if len({part.receipt().separator for part in self._begun}) > 1:
            text = "The files have different separators. Check that they spell numbers and dates alike."
            messages.append(Message(Level.WARNING, text, code=Code.MIXED_SEPARATORS))
        return messages
