"""The SQL engine, with the questions of all columns combined."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import sqlalchemy as sa

from workbench.conditions.base import RowTest
from workbench.conditions.values import Chunk, Values
from workbench.model.results import ValueCount
from workbench.sources.databases.relation import Relation
from workbench.sources.databases.vocabulary import Sql, one_if, sql
from workbench.tables.cluster.batching import Batching
from workbench.tables.cluster.filters import ClusterRows
from workbench.tables.cluster.numbers import ClusterNumbers
from workbench.tables.cluster.table import ClusterTable, key_in
from workbench.tables.cluster.text import ClusterTexts
from workbench.tables.engine import Names
from workbench.tables.sql.engine import SqlEngine
from workbench.tables.sql.groups import Groups

_SHORT_LIST, _FREQUENT_IN = 20, 1000  # what a value distribution asks for by default


@dataclass(frozen=True)
class _Frequencies:
    """`commonest` has every value that fills over one row in `_FREQUENT_IN`."""

    summary: tuple[int, int, int]
    commonest: list[tuple[Any, int]]
    rarest: list[tuple[Any, int]]


class ClusterEngine(SqlEngine):
    most_values = 10_000
    table: ClusterTable
    _numbers: ClusterNumbers
    _rows: ClusterRows

    def __init__(self, relation: Relation, rows: int | None = None, batching: Batching | None = None) -> None:
        super().__init__(relation, rows or 0)
        self._batching = batching or Batching(relation.session.job.say)
        self.table = table = ClusterTable(relation, self._batching)
        self._numbers, self._texts = ClusterNumbers(table), ClusterTexts(table)
        self._groups, self._rows = Groups(table), ClusterRows(table)
        if rows is None:
            self.rows = table.count_and_share({"filled": self._fill_questions, "range": self._numbers.range_questions})

    def _like(self, relation: Relation) -> "ClusterEngine":
        return ClusterEngine(relation, self.rows, self._batching)

    def rehearse(self, steps: Sequence[Callable[[], object]]) -> None:
        self._batching.rehearse(steps)

    def _frequencies(self, column: str, limit: int = _SHORT_LIST) -> _Frequencies:
        found: _Frequencies = self._batching.ask(self._all_frequencies, column, None, limit)
        return found

    def _all_frequencies(self, asked: Mapping[str, None], limit: int) -> dict[str, _Frequencies]:
        names = self.table.names if limit == _SHORT_LIST else list(asked)  # keys will want the others too
        values, slots = self.table.frequencies_of(
            {n: (self.relation.columns[n].key, self.column(n).kind) for n in names}
        )
        n, keys = values.c.n, [values.c[slot] for slot in slots]
        totals = {"total": sa.func.count(), "singles": sa.func.sum(one_if(sql("{} = 1", n))), "most": sa.func.max(n)}
        windows = [total.over(partition_by=values.c.c).label(name) for name, total in totals.items()]
        for name, order in (("top", n.desc()), ("bottom", n)):
            windows.append(sa.func.row_number().over(partition_by=values.c.c, order_by=[order, *keys]).label(name))
        rows = sa.select(values, *windows).subquery()
        floor = self.rows // _FREQUENT_IN
        wanted = sql("{} <= {} OR {} > {} OR {} <= {}", rows.c.top, limit, rows.c.n, floor, rows.c.bottom, _SHORT_LIST)

        def gathered(own: list[Any]) -> _Frequencies:
            top = sorted((row for row in own if row.top <= limit or row.n > floor), key=lambda row: row.top)
            bottom = sorted((row for row in own if row.bottom <= _SHORT_LIST), key=lambda row: row.bottom)
            summary = (own[0].total, own[0].singles, own[0].most) if own else (0, 0, 0)
            return _Frequencies(summary, *([(key_in(row, slots), row.n) for row in part] for part in (top, bottom)))

        return {name: gathered(own) for name, own in self.table.by_column(sa.select(rows).where(wanted), names).items()}

    def _summary(self, column: str) -> tuple[int, int, int]:
        return self._frequencies(column).summary

    def _top(self, column: str, limit: int) -> list[tuple[Any, int]]:
        known = self._frequencies(column)
        if len(known.commonest) >= min(limit, known.summary[0]):
            return known.commonest[:limit]
        # Rounded up, so that columns share a job.
        return self._frequencies(column, self.most_values if limit <= self.most_values else limit).commonest[:limit]

    def _spelled(self, column: str, counts: list[tuple[Any, int]]) -> list[ValueCount]:
        return [ValueCount(self.relation.spell(column, key) or "", count) for key, count in counts]

    def values_above(self, column: str, count: int) -> int:
        if count < self.rows // _FREQUENT_IN:
            return super().values_above(column, count)
        return sum(rows > count for _, rows in self._frequencies(column).commonest)

    def commonest(self, column: str, limit: int) -> list[ValueCount]:
        return self._spelled(column, self._top(column, limit))

    def rarest(self, column: str, limit: int) -> list[ValueCount]:
        if limit > _SHORT_LIST:
            return super().rarest(column, limit)
        return self._spelled(column, self._frequencies(column).rarest[:limit])

    def unparsed(self, column: str, limit: int) -> tuple[int, list[ValueCount]]:
        if self.relation.columns[column].parsed is None:
            return 0, []
        found = self._batching.ask(self._all_unparsed, column, None, limit)
        return found[0].total if found else 0, self._spelled(column, [(row.v, row.n) for row in found])

    def _all_unparsed(self, asked: Mapping[str, None], limit: int) -> dict[str, list[Any]]:
        keyed = {name: self.relation.columns[name] for name in asked}
        rows = self.table.long(
            {
                name: sql("CASE WHEN {} IS NULL THEN {} END", k.parsed, k.key)
                for name, k in keyed.items()
                if k.parsed is not None
            }
        )
        counts = (
            sa.select(*rows.c, self._dialect.count().label("n"))
            .where(rows.c.v.is_not(None))
            .group_by(*rows.c)
            .subquery()
        )
        return self.table.top(counts, sa.func.sum(counts.c.n), limit, asked)

    def _all_values(self, column: str) -> Values:
        return self._rows.values_of(column, [self._top(column, self.most_values)])

    def estimated_distinct(self, column: str) -> int | None:
        def question(name: str) -> list[Sql]:
            return [sql("approx_count_distinct({}, 0.02)", self.relation.columns[name].key)]

        if not getattr(self._dialect, "is_spark", False):
            return None
        return min(int(self.table.shared("estimates", column, question)[0]), self.rows - self.nulls(column))

    def estimated_quantiles(self, column: str, percents: Sequence[int]) -> list[Fraction] | None:
        def question(name: str) -> list[Sql]:
            kind, shares = self.column(name).measured_kind, ", ".join(str(percent / 100) for percent in percents)
            value = sql(f"percentile_approx(CAST({{}} AS DOUBLE), array({shares}))", self._numbers.finite(name))
            return (
                [sql(f"{{}}[{at}]", value) for at in range(len(percents))] if kind.is_number or kind.is_moment else []
            )

        return [
            self._numbers.in_units(column, found)
            for found in self.table.shared(f"quantiles {percents}", column, question)
        ]

    def count_where(self, condition: RowTest) -> int | None:
        return None if (flag := self._rows.flag(condition)) is None else self._rows.count(flag)

    def rows_where(self, columns: Names, condition: RowTest, limit: int | None) -> Iterator[Chunk] | None:
        return None if (flag := self._rows.flag(condition)) is None else self._rows.meeting(columns, flag, limit)
