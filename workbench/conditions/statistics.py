"""Tests of a figure that sums up a whole column."""

import time
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from workbench.conditions.base import RANGE_INPUTS, Bounded, Figures, Observation, OfColumn, Offer, Table, TableTest
from workbench.conditions.measuring import Scale, scale_of, scale_of_literal
from workbench.model.conditions import Wording
from workbench.model.control import WorkbenchError
from workbench.model.names import counted
from workbench.model.report import Column
from workbench.model.values import DAY, SECOND, Kind, spell_moment, spell_number

STATISTICS = {
    "minimum": "minimum", "maximum": "maximum", "mean": "mean", "median": "median", "sum": "sum",
    "deviation": "standard deviation", "distinct": "number of distinct values",
    "distinct-share": "share of distinct values",
}  # fmt: skip
_BY_ORDER_ALONE = ("minimum", "median", "maximum")
_HOUR = 3600 * SECOND
# A time without a zone may be from anywhere, and the earliest clocks are 14 hours ahead of UTC.
_FURTHEST_ZONE = 14 * _HOUR
_CLOCK_ERROR = _HOUR // 4


def spell_measure(column: Column, number: Fraction) -> str:
    if column.measured_kind.is_moment:
        return spell_moment(round(number), column.measured_kind, column.zone)
    return spell_number(number, column.measured_kind, column.scale or 0)


def is_in_the_future(nanoseconds: Fraction | int, zoned: bool) -> bool:
    """Whether a time is later than any clock shows now. A time without a zone is given as if it were UTC."""
    return nanoseconds >= _start_of_future(zoned)


def _start_of_future(zoned: bool) -> Fraction:
    return Fraction(time.time_ns() + (_CLOCK_ERROR if zoned else _FURTHEST_ZONE))


def _figures(table: Table, name: str, scale: Scale) -> Figures:
    gauge = table.gauge(name, scale).checked()
    if not gauge.parsed_rows and table.nulls(name) < table.rows:
        raise WorkbenchError(f"{name} holds {table.column(name).type_name}, so it has no such figure.")
    figures = table.figures(gauge)
    if figures.infinities:
        raise WorkbenchError(f"{name} holds infinity, so it has no such figure.")
    return figures


@dataclass(frozen=True)
class Statistic(Bounded, OfColumn, TableTest):
    """A figure of a column lies within bounds. If it had to leave out cells without a value, that cannot be told."""

    test = "statistic"
    offers = (Offer("has a statistic between", {"column": "column", "statistic": "statistic", **RANGE_INPUTS}),)
    observes_values = True

    statistic: str

    def validate(self) -> None:
        super().validate()
        if self.statistic not in STATISTICS:
            raise ValueError(f"the statistic must be one of {', '.join(STATISTICS)}")

    def describe(self, wording: Wording) -> str:
        return f"the {STATISTICS[self.statistic]} of {self.column} {self.be(wording)} {self.span(wording.hide)}"

    def _scale(self, column: Column) -> Scale:
        if self.statistic not in _BY_ORDER_ALONE:
            return Scale.NUMBER
        return scale_of(column) or scale_of_literal(self.low or self.high) or Scale.NUMBER

    def observe(self, table: Table) -> Observation:
        filled = table.rows - table.nulls(self.column)
        if self.statistic.startswith("distinct"):
            divisor = max(filled, 1) if self.statistic == "distinct-share" else 1
            number = Fraction(table.distinct_count(self.column), divisor)
            return Observation(self.admits(number), f"It is {spell_number(number, Kind.DECIMAL)}.")
        scale = self._scale(table.column(self.column))
        figures = _figures(table, self.column, scale)
        if figures.count < (2 if self.statistic == "deviation" else 1):
            return Observation(None, "There are too few values.")
        column = figures.column
        number = figures.statistic(self.statistic)
        observed = spell_measure(column, number)
        if column.measured_kind is Kind.FLOAT:  # so that the float 0.1 is at most 0.1
            number = Fraction(Decimal(observed))
        holds = self.admits(number, column.measured_kind, column.zone)
        if left_out := filled - figures.count:
            others = counted(left_out, f"value that is not a {scale}", f"values that are not {scale}s")
            return Observation(None, f"We cannot tell: it is {observed} only without {others}.")
        return Observation(holds, f"It is {observed}.")


@dataclass(frozen=True)
class Fresh(Bounded, OfColumn, TableTest):
    """The bounds are on the age, in hours, of the newest date that is not in the future."""

    test = "fresh"
    offers = (Offer("is at most this many hours old", {"column": "column", "high": "high"}),)
    observes_values = True

    def describe(self, wording: Wording) -> str:
        return f"the newest {self.column} {self.be(wording)} {self.span()} hours old"

    def observe(self, table: Table) -> Observation:
        figures = _figures(table, self.column, Scale.DATE)
        column = figures.column
        past = figures.count_below(_start_of_future(bool(column.zone))) if figures.count else 0
        remarks = []
        if past < figures.count:
            latest = spell_measure(column, figures.at_rank(figures.count - 1))
            future = counted(figures.count - past, "date lies", "dates lie")
            remarks.append(f"{future} in the future, up to {latest}, and did not count.")
        if others := table.rows - table.nulls(self.column) - figures.count:
            remarks.append(f"{counted(others, 'value is not a date', 'values are not dates')}.")
        if not past:
            return Observation(None, " ".join(remarks) or "There are too few values.")
        newest = figures.at_rank(past - 1)
        now = time.time_ns() + (0 if column.zone else time.localtime().tm_gmtoff * SECOND)  # no zone means local time
        end = newest + DAY if column.measured_kind is Kind.DATE else newest  # a date lasts all day
        remarks.insert(0, f"It is {spell_measure(column, newest)}.")
        return Observation(self.admits((now - end) / _HOUR), " ".join(remarks))
