"""Sums of floats, ranks and bins, each for all columns in one job."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import Any

import sqlalchemy as sa

from workbench.sources.databases.vocabulary import Sql, sql
from workbench.tables.cluster.table import ClusterTable, key_in
from workbench.tables.sql.numbers import Numbers, float_totals


class ClusterNumbers(Numbers):
    _table: ClusterTable

    def finite(self, name: str) -> Sql:
        return self._finite(name, self._raw(name))

    def _float_sums(self, name: str) -> tuple[Fraction, Fraction]:
        return float_totals(row[1:] for row in self._table.batching.ask(self._all_float_sums, name))

    def _all_float_sums(self, asked: Mapping[str, None]) -> dict[str, list[Any]]:
        rows = self._table.long({name: self.finite(name) for name in asked})
        return self._table.by_column(self._sums_by_power(rows.c.v, rows.c.c), asked)

    def _at_inner_ranks(self, name: str, ranks: Sequence[int]) -> list[Any]:
        return list(self._table.batching.ask(self._all_ranks, name, tuple(ranks)))

    def _all_ranks(self, asked: Mapping[str, Sequence[int]]) -> dict[str, list[Any]]:
        table = self._table
        values, slots = table.frequencies_of(
            {n: (self.finite(n), self._columns[n].column.measured_kind) for n in asked}
        )
        through = sa.func.sum(values.c.n).over(
            partition_by=values.c.c, order_by=[values.c[s] for s in slots], rows=(None, 0)
        )
        rows = sa.select(values, through.label("through")).subquery()
        covers = [
            sql(
                "{0} = {1} AND {2} > {3} AND {2} - {4} <= {3}",
                rows.c.c,
                table.number[name],
                rows.c.through,
                rank,
                rows.c.n,
            )
            for name, ranks in asked.items()
            for rank in ranks
        ]
        found = table.by_column(sa.select(rows).where(_any_of(covers)), asked)
        return {
            name: [next(key_in(r, slots) for r in found[name] if r.through - r.n <= rank < r.through) for rank in ranks]
            for name, ranks in asked.items()
        }

    def count_below(self, name: str, edges: Sequence[Fraction]) -> list[int]:
        ordered = tuple(sorted(set(edges)))
        bins = self._table.batching.ask(self._all_bins, name, ordered) if edges else {}
        below = dict(zip(ordered, accumulate(bins.get(at, 0) for at in range(len(ordered))), strict=True))
        return [below[edge] for edge in edges]

    def _all_bins(self, asked: Mapping[str, Sequence[Fraction]]) -> dict[str, dict[int, int]]:
        def position(name: str, edges: Sequence[Fraction]) -> Sql:
            cases = " ".join(f"WHEN {{0}} < {{{at + 1}}} THEN {at}" for at in range(len(edges)))
            return sql(f"CASE {cases} END", self.finite(name), *self._bounds(name, edges))

        return self._table.tallied({name: position(name, edges) for name, edges in asked.items()})


def _any_of(tests: list[Sql]) -> Sql:
    """Balanced, since a server's parser recurses into a long chain."""
    half = len(tests) // 2
    return sql("{} OR {}", _any_of(tests[:half]), _any_of(tests[half:])) if half else tests[0]
