"""One pass over a table's rows, which mends their cells and sends each row to the copy, to the rejects, or nowhere."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial

import numpy as np
import pyarrow as pa

from workbench.checks.mending import Mended, Mending
from workbench.conditions import EVERY_ROW, Surplus
from workbench.conditions.base import Names
from workbench.conditions.truth import TRUE
from workbench.conditions.values import Chunk, Values
from workbench.model.fixes import COPIES, Fix
from workbench.model.rules import Rule
from workbench.model.selection import FILE_COLUMN, LINE_COLUMN
from workbench.sources.arrow import TEXT, describe
from workbench.sources.base import Encoded, Job
from workbench.tables.open_table import OpenTable, RowIds
from workbench.workspace.cleaning.judging import Judging
from workbench.workspace.cleaning.receipt import CopyReceipt
from workbench.workspace.cleaning.retyping import Retyping
from workbench.workspace.cleaning.side_files import Waiting
from workbench.workspace.cleaning.source_text import NullMarkers

CHANGE_HEADINGS = ("line", "column", "before", "after", "fix")
_ROWS_AT_ONCE = 100_000


@dataclass(frozen=True)
class Sidelines:
    """The files for rejected rows and for changed cells, where the user asked for them."""

    rejects: Waiting | None = None
    changes: Waiting | None = None


def mendings_for(table: OpenTable, fixes: Sequence[Fix], among: Names) -> Iterator[tuple[str, Mending]]:
    """Gives the name and the mending of each of the table's columns that has a fix."""
    for name in dict.fromkeys(fix.column for fix in fixes if fix.column in table.names):
        yield name, Mending(table, name, [fix for fix in fixes if fix.column == name], among)


class Cleaner:
    def __init__(
        self,
        table: OpenTable,
        fixes: Sequence[Fix],
        among: Names,
        rules: Sequence[Rule],
        receipt: CopyReceipt,
        job: Job,
    ) -> None:
        """A row that fails one of the critical `rules` goes to the rejects."""
        self.markers: NullMarkers | None = None
        self._table = table
        self._receipt = receipt
        self._job = job
        self._mendings = dict(mendings_for(table, fixes, among))
        self._retypings: dict[str, Retyping] = {}
        drops_copies = any(fix.kind == COPIES for fix in fixes)
        self._is_copy = Surplus(tuple(table.names)).bind(table) if drops_copies and table.rows else None
        self._judging = Judging(table, rules, self._mendings.keys(), drops_copies)
        self._has_rules = bool(rules)
        receipt.changed.update({fix: 0 for mending in self._mendings.values() for fix in mending.fixes})

    def chunks(self, are_typed: bool, sidelines: Sidelines) -> Iterator[Chunk]:
        """The rows of the copy. Unless they `are_typed`, a mended column is just text."""
        table = self._table
        receipt = self._receipt
        if are_typed or self._has_rules:
            self._retypings = {name: Retyping(table, mending, self._job) for name, mending in self._mendings.items()}
        for source, _ in table.scan(tuple(column.name for column in table.origin.columns), EVERY_ROW):
            mended = {name: mending.mended(source) for name, mending in self._mendings.items()}
            typed = cache(partial(self._typed, source, mended))
            is_kept = np.ones(source.rows, bool) if self._is_copy is None else self._is_copy(source) != TRUE
            copies = np.flatnonzero(~is_kept)
            reasons = self._judging.reasons(source, typed, np.flatnonzero(is_kept))
            failing = np.array(list(reasons), np.int64)
            is_kept[failing] = False
            if sidelines.rejects and reasons:
                written = (self._texts(source, name) for name in table.names)
                cells = [texts.take(texts.codes[failing]) for texts in written]
                sidelines.rejects.add([*cells, list(reasons.values())])
            kept = np.flatnonzero(is_kept)
            self._account_for_cells(source, mended, kept, sidelines.changes)
            if sidelines.changes and len(copies):
                nothing = [None] * len(copies)
                sidelines.changes.add([self._lines(source, copies), *[nothing] * 3, [COPIES] * len(copies)])
            receipt.read += source.rows
            receipt.copies += len(copies)
            receipt.failing += len(failing)
            yield from self._in_pieces(typed() if are_typed else self._as_text(source, mended), kept)
        receipt.unchecked_rules += self._judging.unchecked

    def _in_pieces(self, cleaned: Chunk, kept: RowIds) -> Iterator[Chunk]:
        """Yields at least one piece, so that a file without rows still gets its columns' types."""
        for start in range(0, len(kept) or 1, _ROWS_AT_ONCE):
            self._job.cancellation.check()
            self._job.say(f"Writing the copy: {self._receipt.written:,} of {self._table.rows:,} rows")
            rows = kept[start : start + _ROWS_AT_ONCE]
            self._receipt.written += len(rows)
            values = {name: Values(whole.column, whole.encoded.only(rows)) for name, whole in cleaned.values.items()}
            yield Chunk(len(rows), values)

    def _typed(self, source: Chunk, mended: dict[str, Mended]) -> Chunk:
        retyped = {name: self._retypings[name].typed(column.texts) for name, column in mended.items()}
        return Chunk(source.rows, {name: source.values[name] for name in self._table.names} | retyped)

    def _as_text(self, source: Chunk, mended: dict[str, Mended]) -> Chunk:
        values = {name: source.values[name] for name in self._table.names}
        for name in self._table.names if self.markers else mended:
            values[name] = Values(describe(name, TEXT), self._texts(source, name, mended.get(name)))
        return Chunk(source.rows, values)

    def _texts(self, source: Chunk, name: str, mended: Mended | None = None) -> Encoded:
        texts = mended.texts if mended else source.values[name].as_text()
        return self.markers.restored(name, texts, source) if self.markers else texts

    def _account_for_cells(
        self, source: Chunk, mended: dict[str, Mended], kept: RowIds, changes: Waiting | None
    ) -> None:
        for name, column in mended.items():
            rows = kept[column.fixes[kept] >= 0]
            fixes = self._mendings[name].fixes
            counts = np.bincount(column.fixes[rows], minlength=len(fixes))
            in_all = np.bincount(column.fixes[column.fixes >= 0], minlength=len(fixes))
            self._receipt.changed.update(dict(zip(fixes, counts.tolist(), strict=True)))
            self._receipt.left_out.update(dict(zip(fixes, (in_all - counts).tolist(), strict=True)))
            if changes and len(rows):
                before, after = (texts.take(texts.codes[rows]) for texts in (self._texts(source, name), column.texts))
                kinds = pa.array([fix.kind for fix in fixes]).take(column.fixes[rows])
                changes.add([self._lines(source, rows), [name] * len(rows), before, after, kinds])

    def _lines(self, source: Chunk, rows: RowIds) -> list[str]:
        """Where the source has no lines, the rows are counted from 1."""
        places = [source.values[name].encoded for name in (FILE_COLUMN, LINE_COLUMN) if name in source.values]
        if not places:
            return list(map(str, (self._receipt.read + rows + 1).tolist()))
        parts = [column.take(column.codes[rows]).to_pylist() for column in places]
        return [":".join(map(str, place)) for place in zip(*parts, strict=True)]
