"""Distinct values and the commonest of them, in long form."""

from collections.abc import Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from workbench.sources.databases.vocabulary import Record, one_if, sql
from workbench.tables.cluster.long_form import LongForm, key_in
from workbench.tables.sql.frequencies import Counts, Frequencies, Summary
from workbench.tables.sql.planner import Question
from workbench.tables.sql.table import SqlTable

# What a value distribution asks for by default.
_SHORT_LIST = 20
_FREQUENT_IN = 1000


@dataclass(frozen=True)
class _Overview:
    """`commonest` has every value that fills over one row in `_FREQUENT_IN`."""

    summary: Summary
    commonest: Counts
    rarest: Counts


class LongFrequencies(Frequencies):
    def __init__(self, table: SqlTable, most_values: int) -> None:
        super().__init__(table, most_values)
        self._long = LongForm(table)

    def _overview(self, name: str) -> _Overview:
        others = [Question(other, None) for other in self._columns]  # which the search for keys will want
        return self._table.planner.ask(self._overviews, Question(name, None), _SHORT_LIST, along=others)

    def _overviews(self, questions: Sequence[Question[None]], limit: int) -> list[_Overview]:
        columns = [self._columns[question.column] for question in questions]
        values, slots = self._long.frequencies([(keyed.key, keyed.column, keyed.column.kind) for keyed in columns])
        n = values.c.n
        keys = [values.c[slot] for slot in slots]
        totals = {"total": sa.func.count(), "singles": sa.func.sum(one_if(sql("{} = 1", n))), "most": sa.func.max(n)}
        windows = [total.over(partition_by=values.c.c).label(name) for name, total in totals.items()]
        for name, order in (("top", n.desc()), ("bottom", n)):
            windows.append(sa.func.row_number().over(partition_by=values.c.c, order_by=[order, *keys]).label(name))
        rows = sa.select(values, *windows).subquery()
        floor = self._table.count_rows() // _FREQUENT_IN
        wanted = sql("{} <= {} OR {} > {} OR {} <= {}", rows.c.top, limit, rows.c.n, floor, rows.c.bottom, _SHORT_LIST)

        def overview(records: list[Record]) -> _Overview:
            top = sorted((row for row in records if row.top <= limit or row.n > floor), key=lambda row: row.top)
            bottom = sorted((row for row in records if row.bottom <= _SHORT_LIST), key=lambda row: row.bottom)
            summary = Summary(records[0].total, records[0].singles, records[0].most) if records else Summary(0, 0, 0)
            commonest = [(key_in(row, slots), row.n) for row in top]
            rarest = [(key_in(row, slots), row.n) for row in bottom]
            return _Overview(summary, commonest, rarest)

        return [overview(records) for records in self._long.fetch(sa.select(rows).where(wanted), len(questions))]

    def summary(self, name: str) -> Summary:
        return self._overview(name).summary

    def values_above(self, name: str, count: int) -> int:
        if count < self._table.count_rows() // _FREQUENT_IN:
            return super().values_above(name, count)
        return sum(rows > count for _, rows in self._overview(name).commonest)

    def commonest(self, name: str, limit: int) -> Counts:
        known = self._overview(name)
        if len(known.commonest) < min(limit, known.summary.distinct):
            rounded_up = max(limit, self._most_values)  # so that columns share a job
            known = self._table.planner.ask(self._overviews, Question(name, None), rounded_up)
        return known.commonest[:limit]

    def rarest(self, name: str, limit: int) -> Counts:
        if limit > _SHORT_LIST:
            return super().rarest(name, limit)
        return self._overview(name).rarest[:limit]

    def every_value(self, name: str) -> list[Counts]:
        return [self.commonest(name, self.summary(name).distinct)]

    def unparsed(self, name: str, limit: int) -> tuple[int, Counts]:
        found = self._table.planner.ask(self._all_unparsed, Question(name, None), limit)
        return found[0].total if found else 0, [(row.v, row.n) for row in found]

    def _all_unparsed(self, questions: Sequence[Question[None]], limit: int) -> list[list[Record]]:
        columns = [self._columns[question.column] for question in questions]
        misfits = [sql("CASE WHEN {} IS NULL THEN {} END", keyed.measured, keyed.key) for keyed in columns]
        counts = self._long.counted(self._long.cells(misfits))
        return self._long.top(counts, sa.func.sum(counts.c.n), limit, len(questions))
