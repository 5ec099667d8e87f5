"""The rows of one table, for drill-down, the Data tab and checking rules as they are written."""

import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from workbench.conditions import EVERY_ROW
from workbench.conditions.base import row_test
from workbench.conditions.values import Chunk, Values
from workbench.formats import delimited_text, workbook
from workbench.model.conditions import Condition
from workbench.model.control import Cancellation
from workbench.model.names import resolve
from workbench.model.plan import Hiding, Plan
from workbench.model.report import Column
from workbench.model.results import ValueCount
from workbench.model.rules import Outcome, Rule
from workbench.model.selection import FILE_COLUMN, LINE_COLUMN, Scope, TableChoice
from workbench.model.values import Kind
from workbench.model.views import Cell, Datum, Grid
from workbench.profiles.semantic.matching import Library
from workbench.profiles.semantic.profile import segments, type_of
from workbench.quality.matcher import Matcher
from workbench.quality.rules import check_rules, qualified
from workbench.services.opening import Opened, Opener
from workbench.services.outputs import check_output
from workbench.sources.arrow import spell_values, spell_whole
from workbench.sources.base import Job
from workbench.store.files import write_atomically
from workbench.store.library import own_types

PAGE_ROWS = 200
_HIDDEN = "(hidden)"


@dataclass(frozen=True)
class Page:
    total: int
    start: int
    grid: Grid


@dataclass(frozen=True)
class Quality:
    """`counts` and `conditions` are by segment: valid, empty and invalid."""

    column: Column
    type_name: str
    counts: Mapping[str, int]
    conditions: Mapping[str, Condition]


class Explorer:
    """Connects on its first use. Rows that were fetched or spooled are kept; no transaction stays open between uses."""

    def __init__(self, plan: Plan, choice: TableChoice, scope: Scope) -> None:
        self._plan, self._scope = plan, scope
        self._choice = replace(choice, reading=replace(choice.reading, number_lines=True))
        self._lock, self._cancellation = threading.Lock(), _Relay()
        self._kept: tuple[Opener, Opened] | None = None

    def close(self) -> None:
        with self._lock:
            if self._kept:
                self._kept[0].close()
            self._kept = None

    def renewed(self) -> "Explorer":
        """Lets go of kept rows, unless they are of local files that have not changed."""
        kept = self._kept
        if not kept or self._plan.source.kind != "file" or kept[0].changed_sources():
            self.close()
        return self

    @contextmanager
    def _opened(self, job: Job) -> Iterator[tuple[Matcher, Opened]]:
        with self._lock, Opener(self._plan, own := Job(self._cancellation, job.say, self._plan.timeout)) as passing:
            self._cancellation.target = job.cancellation
            job.cancellation.check()
            if self._kept:
                table = self._kept[1]
            elif self._plan.source.is_files or self._plan.source.kind == "hive":  # which has no transactions
                opener = Opener(self._plan, own)
                try:
                    table = opener.open(opener.connection(), self._choice, None, self._scope)
                except BaseException:
                    opener.close()
                    raise
                self._kept = opener, table
            else:
                table = passing.open(passing.connection(), self._choice, None, self._scope)
                self._kept = (passing, table) if table.method.engine == "memory" else None
            yield passing.matcher(table, self._choice, self._scope), table

    def _matching(
        self, condition: Condition, matcher: Matcher, table: Opened, limit: int | None = None
    ) -> Iterator[tuple[Chunk, np.ndarray]]:
        names = _in_showing_order(table)
        for name in condition.all_columns():
            resolve(name, names, "column")
        for chunk, flags in matcher.scan(tuple(names), condition, limit=limit):
            yield chunk, np.flatnonzero(flags)

    def page(self, condition: Condition, start: int, job: Job) -> Page:
        rows: list[tuple[Cell, ...]] = []
        total = 0
        with self._opened(job) as (matcher, table):
            for chunk, positions in self._matching(condition, matcher, table, start + PAGE_ROWS):
                rows += _cells(chunk, positions[max(0, start - total) : max(0, start + PAGE_ROWS - total)], whole=False)
                total += len(positions)
                if condition == EVERY_ROW and len(rows) == PAGE_ROWS:
                    total = table.engine.rows
                    break
            else:
                total = (
                    (table.engine.count_where(row_test(condition)) or total) if total == start + PAGE_ROWS else total
                )
            return Page(total, start, Grid(tuple(_in_showing_order(table)), tuple(rows)))

    def export(
        self, condition: Condition, path: Path, job: Job, hiding: Hiding | None = None, profile: Path | None = None
    ) -> None:
        check_output(path, self._plan, overwrite=True, inputs=[profile])
        with self._opened(job) as (matcher, table):

            def rows() -> Iterator[tuple[Cell, ...]]:
                for chunk, positions in self._matching(condition, matcher, table):
                    for start in range(0, len(positions), 2_000):
                        job.cancellation.check()
                        for row in _cells(chunk, positions[start : start + 2_000], whole=True):
                            yield tuple(_HIDDEN if hide else cell for cell, hide in zip(row, hidden, strict=True))

            names = _in_showing_order(table)
            covers = (self._plan.hiding | (hiding or Hiding())).covers
            hidden = [name not in (FILE_COLUMN, LINE_COLUMN) and covers(name) for name in names]
            if path.suffix.lower() == ".xlsx":
                content = workbook.to_bytes([("Rows", [workbook.Block(names, rows())])])
            else:
                content = delimited_text.to_csv(names, rows())
            write_atomically(path, content, overwrite=True)

    def as_written(self, condition: Condition, columns: Sequence[str], limit: int, job: Job) -> list[tuple[Datum, ...]]:
        """The first rows that meet it, with a text file's values as that spells them."""
        rows: list[tuple[Datum, ...]] = []
        with self._opened(job) as (matcher, _):
            for chunk, flags in matcher.scan(
                tuple(dict.fromkeys([*columns, *condition.all_columns()])), condition, limit=limit
            ):
                positions = np.flatnonzero(flags)[: limit - len(rows)]
                rows += zip(*(_written(chunk.values[name], positions) for name in columns), strict=True)
        return rows

    def counts(self, conditions: Sequence[Condition], job: Job) -> tuple[int, list[int]]:
        """All the rows, and those that meet each condition."""
        with self._opened(job) as (matcher, table):
            return table.engine.rows, list(map(matcher.count, conditions))

    @contextmanager
    def reading(self, job: Job) -> Iterator[tuple[Matcher, list[str]]]:
        """The table, and a sentence for each way in which its rows may not be all. The list is whole on leaving."""
        with self._opened(job) as (matcher, table):
            gaps = [gap.text for gap in gaps_in_reading(table.receipt, self._choice.reading)]
            if self._scope.is_partial and table.total_rows != matcher.rows:
                gaps.append("The profile is of a sample or a stretch of them, and the others were not read.")
            if not matcher.rows:
                gaps.append("There are none.")
            yield matcher, gaps
            if self._kept and self._kept[0].changed_sources():
                gaps.append("The source changed while it was read.")

    def qualities(self, meanings: Mapping[str, str], job: Job) -> tuple[int, int | None, list[Quality]]:
        """The rows described, the rows that they were drawn from, and each column's bar."""
        found = []
        with self._opened(job) as (matcher, table):
            library = Library(own_types())
            for column in _data_columns(table):
                chosen = meanings.get(column.name, "")
                meaning = type_of(table.engine, column, library, chosen) if column.kind is not Kind.NESTED else None
                validates = meaning is not None and meaning.validates
                conditions = segments(column, meaning.name if meaning else "", validates)
                empty = table.engine.nulls(column.name) + (
                    table.engine.blanks(column.name) if column.kind is Kind.TEXT else 0
                )
                invalid = matcher.count(conditions["invalid"]) if validates or column.parses_as else 0
                counts = {"valid": table.engine.rows - empty - invalid, "empty": empty, "invalid": invalid}
                found.append(Quality(column, meaning.name if meaning else "", counts, conditions))
            return table.engine.rows, table.total_rows, found

    def commonest(self, column: str, limit: int, job: Job) -> list[ValueCount]:
        with self._opened(job) as (_, table):
            return table.engine.commonest(column, limit)

    def check(self, rules: Sequence[Rule], job: Job) -> list[Outcome]:
        with self._opened(job) as (matcher, table):
            outcomes = list(check_rules(rules, matcher, Hiding()))
            changed = bool(self._kept and self._kept[0].changed_sources())
            return qualified(outcomes) if changed or not table.has_every_row(self._choice.reading) else outcomes


class _Relay(Cancellation):
    """Lets an engine that outlives one task be cancelled by whichever task is using it."""

    target = Cancellation()

    @property
    def requested(self) -> bool:
        return self.target.requested

    @contextmanager
    def interrupting(self, interrupt: Callable[[], object]) -> Iterator[None]:
        with self.target.interrupting(interrupt):
            yield


def _data_columns(table: Opened) -> list[Column]:
    return [column for column in table.columns if column.name not in (FILE_COLUMN, LINE_COLUMN)]


def _in_showing_order(table: Opened) -> list[str]:
    return sorted((column.name for column in table.columns), key=lambda name: name not in (FILE_COLUMN, LINE_COLUMN))


def _cells(chunk: Chunk, positions: np.ndarray, whole: bool) -> Iterator[tuple[Cell, ...]]:
    spell = spell_whole if whole else spell_values
    columns = [
        [Datum(text, values.column.kind) for text in spell(values.encoded.take(values.encoded.codes[positions]))]
        for values in chunk.values.values()
    ]
    return zip(*columns, strict=True)


def _written(values: Values, positions: np.ndarray) -> list[Datum]:
    encoded = values.encoded
    source = encoded if encoded.written is None else replace(encoded, values=encoded.written)
    kind = values.column.kind if encoded.written is None else Kind.TEXT
    return [Datum(text, kind) for text in spell_values(source.take(encoded.codes[positions]))]
