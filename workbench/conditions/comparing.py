"""One column against another, row by row."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import lcm
from typing import Any, Self

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.compute as pc

from workbench.conditions import flaws
from workbench.conditions.base import Evaluator, Names, Negatable, Offer, RowTest, Table
from workbench.conditions.measuring import Gauge, Scale, are_codes, are_mostly_words, scale_of
from workbench.conditions.truth import CANNOT_TELL, FALSE, TRUE, Truth, negation, truth_of
from workbench.conditions.values import OPERATORS, Chunk, Flags, Measures, Values, nearest_float
from workbench.model.conditions import Wording
from workbench.model.control import WorkbenchError
from workbench.model.report import Column
from workbench.model.values import Kind
from workbench.sources.arrow import to_numpy

SIGNS = {
    "<": "less than",
    "<=": "at most",
    "=": "equal to",
    "<>": "different from",
    ">=": "at least",
    ">": "greater than",
}
Array = npt.NDArray[Any]


@dataclass(frozen=True)
class Compare(Negatable, RowTest):
    """Compares by value where the columns hold numbers, dates or times, and otherwise as text, by code point."""

    test = "compare"
    offers = tuple(
        Offer(f"is {words} the column", {"left": "column", "right": "other column"}, {"sign": sign})
        for sign, words in SIGNS.items()
    )
    can_be_undecided = True

    left: str
    sign: str
    right: str

    def validate(self) -> None:
        if self.sign not in SIGNS:
            raise ValueError(f"the sign must be one of {' '.join(SIGNS)}")

    def own_columns(self) -> Names:
        return self.left, self.right

    def with_names(self, rename: Callable[[str], str]) -> Self:
        return replace(self, left=rename(self.left), right=rename(self.right))

    def describe(self, wording: Wording) -> str:
        return f"{self.left} {self.be(wording)} {SIGNS[self.sign]} {self.right}"

    def scale(self, table: Table) -> Scale | None:
        """The scale on which both columns are read, or None if they are compared as text."""
        columns = [table.column(name) for name in self.own_columns()]
        if any(table.nulls(column.name) == table.rows for column in columns):
            return None  # no two values meet, so any two kinds will do
        typed = {scale_of(column) or column.kind for column in columns if not _is_plain_text(column)}
        needs_same_kind = any(not isinstance(reading, Scale) for reading in typed)
        if len(typed) > 1 or (needs_same_kind and columns[0].kind != columns[1].kind):
            left, right = (f"{column.name} ({column.measured_kind})" for column in columns)
            raise WorkbenchError(f"{left} cannot be compared with {right}.")
        units = [column.spelling for column in columns if scale_of(column) is Scale.NUMBER and column.spelling]
        if len(set(units)) > 1:
            raise WorkbenchError(
                f"{self.left} is in {units[0]} and {self.right} in {units[1]}, which cannot be compared."
            )
        if typed:
            return scale_of(columns[0]) or scale_of(columns[1])
        if all(column.conventions.chosen_as_text for column in columns):
            return None
        parsed = {scale: sum(table.gauge(column.name, scale).parsed_rows for column in columns) for scale in Scale}
        return max(parsed, key=parsed.__getitem__) if any(parsed.values()) else None

    def bind(self, table: Table) -> Evaluator:
        scale = self.scale(table)
        gauges = [table.gauge(name, scale).checked() for name in self.own_columns()] if scale else []
        columns = [table.column(name) for name in self.own_columns()]
        is_about_sameness = self.sign in ("=", "<>") and all(column.has_text for column in columns)
        words_are_values = is_about_sameness and bool(gauges) and _hold_words_or_codes(table, gauges)

        def evaluate(chunk: Chunk) -> Truth:
            left, right = chunk.values[self.left], chunk.values[self.right]
            truth = _by_value(self.sign, left, right, gauges) if gauges else _by_text(self.sign, left, right)
            if gauges and is_about_sameness:
                as_text = _rows_to_compare_as_text(left, right, truth == CANNOT_TELL, words_are_values)
                if as_text.any():
                    truth = np.where(as_text, _by_text(self.sign, left, right), truth)
            return np.where(left.filled & right.filled, negation(truth) if self.negated else truth, FALSE)

        return evaluate


def _is_plain_text(column: Column) -> bool:
    return column.measured_kind is Kind.TEXT


def _hold_words_or_codes(table: Table, gauges: list[Gauge]) -> bool:
    is_plain = all(_is_plain_text(table.column(gauge.column.name)) for gauge in gauges)
    return is_plain and are_mostly_words((gauge, table.pieces(gauge.column.name)) for gauge in gauges)


def _rows_to_compare_as_text(left: Values, right: Values, undecided: Flags, words_are_values: bool) -> Flags:
    """Finds the rows whose sameness goes by their text: those with a code such as 007, and some without a value."""
    has_code = left.by_row(are_codes(left.texts)) | right.by_row(are_codes(right.texts))
    as_text = has_code & ~undecided
    if words_are_values:
        return as_text | undecided
    if undecided.any():
        return as_text | (undecided & _are_the_same_word(left, right))
    return as_text


def _are_the_same_word(left: Values, right: Values) -> Flags:
    """House number 7a is 7a, though it is no number. Two placeholders still say nothing."""
    same: Flags = _by_text("=", left, right) == TRUE
    return same & ~left.by_row(flaws.placeholders(left))


def _for_rows(entries: Array, values: Values) -> Array:
    """Gives each row the entry of its value. NULL gets a zero, which the caller disregards."""
    return np.append(entries, np.zeros(1, entries.dtype))[values.encoded.codes]


def _by_text(sign: str, left: Values, right: Values) -> Truth:
    ranks = to_numpy(pc.rank(pa.concat_arrays([left.whole, right.whole]), tiebreaker="dense"))
    return truth_of(OPERATORS[sign](_for_rows(ranks[: len(left)], left), _for_rows(ranks[len(left) :], right)))


def _by_value(sign: str, left: Values, right: Values, gauges: list[Gauge]) -> Truth:
    first, second = (Measures.of(gauge.convert(values)) for gauge, values in zip(gauges, (left, right), strict=True))
    left_entries, right_entries = _in_one_unit(first, second)
    holds = np.asarray(OPERATORS[sign](_for_rows(left_entries, left), _for_rows(right_entries, right)), bool)
    return truth_of(holds, left.by_row(first.known) & right.by_row(second.known))


def _in_one_unit(*sides: Measures) -> list[Array]:
    """Whole numbers compare exactly. Against floats, a number is taken as the float that is nearest to it."""
    if any(side.are_floats for side in sides):
        return [
            side.entries if side.are_floats else np.array([nearest_float(n * side.unit) for n in side.entries.tolist()])
            for side in sides
        ]
    if sides[0].unit == sides[1].unit and sides[0].entries.dtype == sides[1].entries.dtype:
        return [side.entries for side in sides]
    denominator = lcm(*(side.unit.denominator for side in sides))
    return [side.entries.astype(object) * int(side.unit * denominator) for side in sides]
