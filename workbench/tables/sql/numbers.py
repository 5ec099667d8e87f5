"""Exact sums, ranks and bins. Every number is summed as an integer, in limbs that no database can overflow."""

import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

import sqlalchemy as sa

from workbench.model.values import Kind
from workbench.sources.databases.vocabulary import Key, Sql, Statement, one_if, sql
from workbench.tables.engine import Moments
from workbench.tables.sql.table import Aggregates, SqlTable

_LIMB = 10**9
_MANTISSA_BITS = 54  # one more than a float has, as the exponent may be off by one


class Numbers:
    def __init__(self, table: SqlTable) -> None:
        self._table = table
        self._dialect = table.dialect
        self._columns = table.relation.columns
        self._estimators: dict[tuple[int, ...], Aggregates] = {}  # kept, since the planner tells them apart by identity

    def _is_float(self, name: str) -> bool:
        return self._columns[name].column.measured_kind is Kind.FLOAT

    def _unit(self, name: str) -> Fraction:
        keyed = self._columns[name]
        if keyed.column.measured_kind.is_moment:
            return Fraction(keyed.tick)
        return Fraction(1, 1 if self._is_float(name) else 10 ** (keyed.column.scale or 0))

    def _finite(self, name: str, value: Sql) -> Sql:
        if not self._is_float(name):
            return value
        special = self._dialect.is_nan(value), self._dialect.is_infinite(value)
        return sql("CASE WHEN NOT ({} OR {}) THEN {} END", *special, value)

    def _finite_value(self, name: str) -> Sql:
        return self._finite(name, self._columns[name].measured)

    def _is_measured(self, name: str) -> bool:
        kind = self._columns[name].column.measured_kind
        return kind.is_number or kind.is_moment

    def range_questions(self, name: str) -> list[Sql]:
        """The count, least and greatest of the finite values, and for floats the counts of NaN and infinity."""
        if not self._is_measured(name):
            return []
        dialect = self._dialect
        finite = self._finite_value(name)
        questions = [dialect.count(finite), sql("MIN({})", finite), sql("MAX({})", finite)]
        if self._is_float(name):
            value = self._columns[name].measured
            questions += [dialect.rows_total(one_if(test(value))) for test in (dialect.is_nan, dialect.is_infinite)]
        return questions

    def _range(self, name: str) -> list[Any]:
        return self._table.scanned_with_all(self.range_questions, name)

    def estimated_quantiles(self, name: str, percents: Sequence[int]) -> list[Fraction] | None:
        wanted = self._estimators.setdefault(tuple(percents), partial(self._quantile_questions, percents))
        return [self._in_units(name, found) for found in self._table.scanned(wanted, name)] or None

    def _quantile_questions(self, percents: Sequence[int], name: str) -> list[Sql]:
        return self._dialect.estimated_quantiles(self._finite_value(name), percents)

    def _limbs(self, name: str) -> int:
        _, low, high, *_ = self._range(name)
        return math.ceil(len(str(max(abs(int(low or 0)), abs(int(high or 0))))) / 9)

    def _sum_questions(self, integer: Sql, limbs: int) -> list[Sql]:
        def limb(place: int) -> Sql:
            upper = integer
            if place:
                upper = self._dialect.quotient(sql("{0} - {0} % {1}", integer, _LIMB**place), _LIMB**place)
            return self._dialect.big_integer(sql("{} % {}", upper, _LIMB) if place < limbs - 1 else upper)

        products = [sql("{} * {}", limb(i), limb(j)) for i, j in _pairs(limbs)]
        return [self._dialect.total(value) for value in [*map(limb, range(limbs)), *products]]

    def _integer_questions(self, name: str) -> list[Sql]:
        summed = self._columns[name].column.measured_kind in (Kind.INTEGER, Kind.DECIMAL)
        return self._sum_questions(self._columns[name].measured, self._limbs(name)) if summed else []

    def moments(self, name: str, with_sums: bool) -> Moments:
        count, _, _, *apart = self._range(name)
        nans, infinities = (int(found or 0) for found in apart) if apart else (0, 0)
        total = squares = Fraction()
        if count and with_sums and self._is_float(name):
            total, squares = self._float_sums(name)
        elif count and with_sums:
            found = self._table.scanned_with_all(self._integer_questions, name)
            total, squares = _from_limbs(found, self._limbs(name), self._unit(name))
        return Moments(int(count), nans, infinities, total, squares)

    def _float_sums(self, name: str) -> tuple[Fraction, Fraction]:
        values = self._table.select(x=self._finite_value(name))
        return float_totals(self._table.session.rows(self._sums_by_power(values.c.x)))

    def _sums_by_power(self, value: Sql, *groups: Sql) -> Statement:
        """A float is an integer times a power of two; the result has a row for each power in each of the `groups`."""
        dialect = self._dialect
        nonzero = sql("NULLIF({}, 0)", value)
        shift = dialect.big_integer(sql("{} - {}", _MANTISSA_BITS, dialect.binary_exponent(nonzero)))
        shifted = sa.select(*groups, shift.label("shift"), value.label("x")).where(sql("{} <> 0", value)).subquery()
        # In two steps, because the power of two that lifts the smallest floats is itself too large for one.
        half = dialect.quotient(sql("{0} - {0} % 2", shifted.c.shift), 2)
        scaled = dialect.times_two_to(dialect.times_two_to(shifted.c.x, half), sql("{} - {}", shifted.c.shift, half))
        *keys, integer = sa.select(*shifted.c.values()[:-1], dialect.big_integer(scaled).label("m")).subquery().c
        return sa.select(*keys, *self._sum_questions(integer, 2)).group_by(*keys)

    def _weighted(self, name: str) -> sa.Subquery:
        rows = self._table.frequencies(name)
        value = self._finite(name, rows.c.get("parsed", rows.c.v))
        return sa.select(value.label("v"), rows.c.n).where(sql("{} IS NOT NULL", value)).subquery()

    def at_ranks(self, name: str, ranks: Sequence[int]) -> list[Fraction]:
        count, low, high, *_ = self._range(name)
        key_at = {0: low, count - 1: high}
        if inner := [rank for rank in ranks if rank not in key_at]:
            key_at |= zip(inner, self._at_inner_ranks(name, inner), strict=True)
        return [self._in_units(name, key_at[rank]) for rank in ranks]

    def _in_units(self, name: str, key: Any) -> Fraction:
        return Fraction(key) * self._unit(name)

    def _at_inner_ranks(self, name: str, ranks: Sequence[int]) -> list[Key]:
        rows = self._weighted(name)
        running = sql("SUM({}) OVER (ORDER BY {} ROWS UNBOUNDED PRECEDING)", rows.c.n, rows.c.v)
        ranked = sa.select(rows.c.v, running.label("through")).subquery()
        wanted = [sql("MIN(CASE WHEN {} > {} THEN {} END)", ranked.c.through, rank, ranked.c.v) for rank in ranks]
        return self._table.one(ranked, *wanted)

    def _bounds(self, name: str, edges: Sequence[Fraction]) -> list[float]:
        return [float(edge) if self._is_float(name) else math.ceil(edge / self._unit(name)) for edge in edges]

    def count_below(self, name: str, edges: Sequence[Fraction]) -> list[int]:
        rows = self._table.select(v=self._finite_value(name))
        wanted = [self._dialect.rows_total(one_if(sql("{} < {}", rows.c.v, b))) for b in self._bounds(name, edges)]
        return [int(found or 0) for found in self._table.one(rows, *wanted)]


def float_totals(rows: Iterable[Sequence[Any]]) -> tuple[Fraction, Fraction]:
    parts = [_from_limbs(row[1:], 2, Fraction(2) ** -int(row[0])) for row in rows]
    return sum((total for total, _ in parts), Fraction()), sum((squares for _, squares in parts), Fraction())


def _pairs(limbs: int) -> Iterator[tuple[int, int]]:
    return ((i, j) for i in range(limbs) for j in range(i, limbs))


def _from_limbs(found: Sequence[Any], limbs: int, unit: Fraction) -> tuple[Fraction, Fraction]:
    sums = [int(value or 0) for value in found]
    total = sum(value * _LIMB**place for place, value in enumerate(sums[:limbs]))
    products = zip(_pairs(limbs), sums[limbs:], strict=True)
    squares = sum(value * _LIMB ** (i + j) * (1 if i == j else 2) for (i, j), value in products)
    return total * unit, squares * unit * unit
