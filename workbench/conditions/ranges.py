"""Whether a value, or its length, lies within bounds."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from workbench.conditions.base import RANGE_INPUTS, Bounded, Offer, Table, ValueTest
from workbench.conditions.measuring import Scale, are_mostly_words, could_be_measure, scale_of, scale_of_literal
from workbench.conditions.truth import TRUE, Truth, truth_of
from workbench.conditions.values import Measures, Values, compare_texts, literal
from workbench.model.conditions import Wording
from workbench.model.control import WorkbenchError
from workbench.model.values import Kind
from workbench.sources.arrow import TEXT


@dataclass(frozen=True)
class Between(Bounded, ValueTest):
    """A bound that is a number, date or time is compared by value. Any other is compared as text, by code point."""

    test = "between"
    offers = (Offer("is between", {"column": "column", **RANGE_INPUTS}),)
    can_be_undecided = True

    def describe(self, wording: Wording) -> str:
        if self.low and self.high and self.below_high and not (wording.hide or self.above_low):
            return f"{self.column} {self.be(wording)} from {self.low} to just under {self.high}"
        return f"{self.column} {self.be(wording)} {self.span(wording.hide)}"

    def judge(self, table: Table) -> Callable[[Values], Truth]:
        sides = [self._side(table, sign, text) for sign, text in self.limits()]
        return lambda values: np.min([np.full(len(values), TRUE), *(side(values) for side in sides)], axis=0)

    def _side(self, table: Table, sign: str, text: str) -> Callable[[Values], Truth]:
        scale = scale_of(table.column(self.column)) or scale_of_literal(text)
        if scale is None:
            if could_be_measure(text) or not _holds_words(table, self.column):
                problem = "A bound must be written as in 1234.5, 2024-01-31 or 08:15, to be compared by value."
                raise WorkbenchError(problem, f'It is "{text}".')
            limit = pa.scalar(text, TEXT)
            return lambda values: truth_of(compare_texts(sign, values.whole, limit))
        gauge = table.gauge(self.column, scale).checked()
        bound = literal(text, gauge.column)

        def test(values: Values) -> Truth:
            measures = Measures.of(gauge.convert(values))
            return truth_of(measures.compared(sign, bound), measures.known)

        return test


def _holds_words(table: Table, name: str) -> bool:
    """Whether the column's values are in order by their letters. Among numbers, a bound such as 1k is a slip."""
    column = table.column(name)
    if column.kind is not Kind.TEXT:
        return column.kind is not Kind.OTHER
    gauges = [gauge for scale in Scale if (gauge := table.gauge(name, scale)).parsed_rows]
    return column.conventions.chosen_as_text or all(are_mostly_words([(gauge, table.pieces(name))]) for gauge in gauges)


@dataclass(frozen=True)
class Length(Bounded, ValueTest):
    test = "length"
    offers = (Offer("has a length between", {"column": "column", **RANGE_INPUTS}),)

    in_bytes: bool = False
    trim_leading: bool = False
    trim_trailing: bool = False

    def describe(self, wording: Wording) -> str:
        return f"{self.column} {self.be(wording)} {self.span()} {'bytes' if self.in_bytes else 'characters'} long"

    def judge(self, table: Table) -> Callable[[Values], Truth]:
        self.admits(0)  # raises for a bound that is no number

        def test(values: Values) -> Truth:
            lengths = values.octets() if self.in_bytes else values.lengths(self.trim_leading, self.trim_trailing)
            return truth_of(np.isin(lengths, [length for length in np.unique(lengths).tolist() if self.admits(length)]))

        return test
