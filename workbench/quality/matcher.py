"""Which rows meet a condition. One implementation serves every engine, so a figure and its rows always agree."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import pyarrow as pa

from workbench.conditions import EVERY_ROW, IsNull
from workbench.conditions.base import Names, Orphans, RowTest, row_test
from workbench.conditions.measuring import Gauge, Scale, gauge_of, scale_of
from workbench.conditions.truth import TRUE
from workbench.conditions.values import Chunk, Flags, Values
from workbench.engines.base import Engine
from workbench.engines.memory.column import Memo, totals
from workbench.model.conditions import Condition
from workbench.model.report import Column
from workbench.model.results import Dissent, Row
from workbench.model.selection import Reading, Superset
from workbench.profiles.semantic.matching import Library
from workbench.quality.figures import ColumnFigures, EngineNumbers, numbers_in_text

OrphanFinder = Callable[[Names, Superset, bool], Orphans]


class Matcher:
    """Also the `Table` that conditions ask. What they need to know of all the rows is worked out once, and kept."""

    def __init__(
        self,
        engine: Engine,
        names: Sequence[str],
        reading: Reading,
        library: Callable[[], Library],
        orphans: OrphanFinder,
    ) -> None:
        self.engine = engine
        self.rows = engine.rows
        self.names = names
        self._reading = reading
        self._library = library
        self._find_orphans = orphans
        self._memo = Memo()

    def count(self, condition: Condition) -> int:
        test = row_test(condition)
        if test == EVERY_ROW:
            return self.rows
        if type(test) is IsNull:
            return self.rows - self.nulls(test.column) if test.negated else self.nulls(test.column)
        if (count := self.engine.count_where(test)) is not None:
            return count
        in_order = any(isinstance(part, RowTest) and part.depends_on_order for part in test.walk())
        return sum(
            int(np.count_nonzero(flags) if chunk.weights is None else chunk.weights[flags].sum())
            for chunk, flags in self.scan(tuple(test.all_columns() or self.names[:1]), test, grouped=not in_order)
        )

    def scan(
        self, columns: Names, condition: Condition, grouped: bool = False, limit: int | None = None
    ) -> Iterator[tuple[Chunk, Flags]]:
        """Only an engine that tests the condition itself heeds the `limit`."""
        test = row_test(condition)
        if (chunks := self.engine.rows_where(columns, test, limit)) is not None:
            yield from ((chunk, np.ones(chunk.rows, bool)) for chunk in chunks)
            return
        evaluate = test.bind(self)
        for chunk in self.engine.scan(columns, test, grouped):
            yield chunk, evaluate(chunk) == TRUE

    def column(self, name: str) -> Column:
        """With the user's reading options, which also apply to the text columns of a database."""
        column = self.engine.column(name)
        if column.parses_as:
            return column
        own = column.conventions
        decimal = self._reading.decimal or own.decimal
        date_order = self._reading.date_order or own.date_order
        return replace(column, conventions=replace(own, decimal=decimal, date_order=date_order))

    def nulls(self, name: str) -> int:
        return self.engine.nulls(name)

    def distinct_count(self, name: str) -> int:
        return self.engine.cardinality(name).distinct

    def distinct(self, name: str) -> Values:
        return self.engine.distinct(name)

    def pieces(self, name: str) -> Iterator[Values]:
        for chunk in self.engine.scan((name,), EVERY_ROW, grouped=True):
            values = chunk.values[name]
            if chunk.weights is not None:
                counts = totals(values.encoded.codes, chunk.weights, len(values))[: len(values)]
                values = Values(values.column, replace(values.encoded, counts=counts))
            if len(values):
                yield values

    def gauge(self, name: str, scale: Scale) -> Gauge:
        filled = self.rows - self.nulls(name)
        return self._memo.get(
            (name, scale), partial(gauge_of, self.column(name), scale, filled, partial(self.pieces, name))
        )

    def figures(self, gauge: Gauge) -> ColumnFigures:
        name = gauge.column.name
        if scale_of(self.column(name)) is gauge.scale or not gauge.parsed_rows:
            return ColumnFigures(gauge.column, EngineNumbers(self.engine, name))
        return ColumnFigures(gauge.column, numbers_in_text(gauge, self.pieces(name)))

    def _comparing(self, ignore_case: bool) -> Engine:
        return self.engine.ignoring_case() if ignore_case else self.engine

    def repeats(self, columns: Names, ignore_case: bool) -> Sequence[Row]:
        def find() -> list[Row]:
            return [repeat.values for repeat in self._comparing(ignore_case).repeats(columns, self.rows).largest]

        return self._memo.get(("repeats", columns, ignore_case), find)

    def dissents(self, determinant: Names, dependent: str, ignore_case: bool) -> Sequence[Dissent]:
        def find() -> Sequence[Dissent]:
            return self._comparing(ignore_case).dissents(determinant, dependent, self.rows).largest

        return self._memo.get(("dissents", determinant, dependent, ignore_case), find)

    def orphans(self, columns: Names, reference: Superset, ignore_case: bool) -> Orphans:
        asked = columns, reference, ignore_case
        return self._memo.get(("orphans", *asked), partial(self._find_orphans, *asked))

    def type_test(self, type_name: str) -> Callable[[pa.Array], Flags]:
        library = self._library()
        return partial(library.flags, library.named(type_name))
