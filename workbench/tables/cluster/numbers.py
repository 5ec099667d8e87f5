"""Sums of floats, ranks and bins, in long form."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate

import sqlalchemy as sa

from workbench.sources.databases.vocabulary import Key, Record, Sql, sql
from workbench.tables.cluster.long_form import LongForm, key_in
from workbench.tables.sql.numbers import Numbers, float_totals
from workbench.tables.sql.planner import Question
from workbench.tables.sql.table import SqlTable


class LongNumbers(Numbers):
    def __init__(self, table: SqlTable) -> None:
        super().__init__(table)
        self._long = LongForm(table)

    def _float_sums(self, name: str) -> tuple[Fraction, Fraction]:
        return float_totals(row[1:] for row in self._table.planner.ask(self._all_float_sums, Question(name, None)))

    def _all_float_sums(self, questions: Sequence[Question[None]]) -> list[list[Record]]:
        rows = self._long.cells([self._finite_value(question.column) for question in questions])
        return self._long.fetch(self._sums_by_power(rows.c.v, rows.c.c), len(questions))

    def _at_inner_ranks(self, name: str, ranks: Sequence[int]) -> list[Key]:
        return self._table.planner.ask(self._all_ranks, Question(name, tuple(ranks)))

    def _all_ranks(self, questions: Sequence[Question[tuple[int, ...]]]) -> list[list[Key]]:
        columns = [self._columns[question.column].column for question in questions]
        values, slots = self._long.frequencies([(self._finite_value(c.name), c, c.measured_kind) for c in columns])
        order = [values.c[slot] for slot in slots]
        through = sa.func.sum(values.c.n).over(partition_by=values.c.c, order_by=order, rows=(None, 0))
        rows = sa.select(values, through.label("through")).subquery()
        covers = [
            sql("{0} = {1} AND {2} > {3} AND {2} - {4} <= {3}", rows.c.c, at, rows.c.through, rank, rows.c.n)
            for at, question in enumerate(questions)
            for rank in question.detail
        ]
        by_question = self._long.fetch(sa.select(rows).where(_any_of(covers)), len(questions))

        def key_at(rank: int, records: list[Record]) -> Key:
            return next(key_in(row, slots) for row in records if row.through - row.n <= rank < row.through)

        return [
            [key_at(rank, records) for rank in question.detail]
            for question, records in zip(questions, by_question, strict=True)
        ]

    def count_below(self, name: str, edges: Sequence[Fraction]) -> list[int]:
        ordered = tuple(sorted(set(edges)))
        bins = self._table.planner.ask(self._all_bins, Question(name, ordered)) if edges else {}
        below = dict(zip(ordered, accumulate(bins.get(at, 0) for at in range(len(ordered))), strict=True))
        return [below[edge] for edge in edges]

    def _all_bins(self, questions: Sequence[Question[tuple[Fraction, ...]]]) -> list[dict[int, int]]:
        def position(name: str, edges: Sequence[Fraction]) -> Sql:
            cases = " ".join(f"WHEN {{0}} < {{{at + 1}}} THEN {at}" for at in range(len(edges)))
            return sql(f"CASE {cases} END", self._finite_value(name), *self._bounds(name, edges))

        return self._long.tallied([position(question.column, question.detail) for question in questions])


def _any_of(tests: list[Sql]) -> Sql:
    """Joins the tests with OR as a balanced tree, since a server's parser recurses into a long chain."""
    half = len(tests) // 2
    return sql("{} OR {}", _any_of(tests[:half]), _any_of(tests[half:])) if half else tests[0]
