"""What conditions ask about a whole table. Each answer is worked out once, and kept."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from workbench.conditions import EVERY_ROW
from workbench.conditions.base import Names
from workbench.conditions.measuring import Gauge, Scale, gauge_of, scale_of
from workbench.conditions.values import Flags, Values
from workbench.model.report import Column
from workbench.model.results import Dissent, Row
from workbench.model.selection import Reading
from workbench.tables.engine import Engine
from workbench.tables.figures import ColumnFigures, EngineNumbers, numbers_in_text
from workbench.tables.memory.column import Memo, totals


class Questions:
    def __init__(self, engine: Engine, reading: Reading) -> None:
        self.engine = engine
        self.rows = engine.rows
        self._reading = reading
        self._memo = Memo()

    def column(self, name: str) -> Column:
        """With the user's reading options, which also apply to the text columns of a database."""
        column = self.engine.column(name)
        if column.parses_as:
            return column
        conventions = column.conventions
        decimal = self._reading.decimal or conventions.decimal
        date_order = self._reading.date_order or conventions.date_order
        return replace(column, conventions=replace(conventions, decimal=decimal, date_order=date_order))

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

    def surplus_rows(self, columns: Names, ignore_case: bool) -> Flags | None:
        return self._memo.get(
            ("surplus", columns, ignore_case), partial(self._comparing(ignore_case).surplus_rows, columns)
        )

    def dissents(self, determinant: Names, dependent: str, ignore_case: bool) -> Sequence[Dissent]:
        def find() -> Sequence[Dissent]:
            return self._comparing(ignore_case).dissents(determinant, dependent, self.rows).largest

        return self._memo.get(("dissents", determinant, dependent, ignore_case), find)
