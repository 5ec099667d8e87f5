"""Lengths, masks and shapes, in long form."""

from collections.abc import Sequence

import sqlalchemy as sa

from workbench.model.results import LengthCount
from workbench.sources.databases.vocabulary import Record, Sql, sql
from workbench.tables.cluster.long_form import LongForm
from workbench.tables.engine import Shape, ShapeRule
from workbench.tables.sql import text
from workbench.tables.sql.planner import Question
from workbench.tables.sql.table import SqlTable

_Questions = Sequence[Question[None]]


class LongTexts(text.Texts):
    def __init__(self, table: SqlTable) -> None:
        super().__init__(table)
        self._long = LongForm(table)

    def _written(self, name: str) -> Sql:
        return self._table.relation.columns[name].as_written

    def lengths(self, name: str, leading: bool, trailing: bool) -> list[LengthCount]:
        found = self._table.planner.ask(self._all_lengths, Question(name, None), leading, trailing)
        return [LengthCount(*pair) for pair in sorted(found.items())]

    def _all_lengths(self, questions: _Questions, leading: bool, trailing: bool) -> list[dict[int, int]]:
        texts = [self._dialect.trimmed(self._written(question.column), leading, trailing) for question in questions]
        return self._long.tallied([self._dialect.length(trimmed) for trimmed in texts])

    def widest(self, name: str) -> tuple[int | None, int | None]:
        characters, octets = self._table.scanned(self._width_questions, name)
        return characters, octets

    def _width_questions(self, name: str) -> list[Sql]:
        return self._widths(self._written(name))

    def _long_masks(self, questions: _Questions) -> sa.Subquery:
        rows = self._long.cells([self._written(question.column) for question in questions])
        masks = sa.select(rows.c.c, self._dialect.mask(rows.c.v).label("v")).where(rows.c.v.is_not(None)).subquery()
        return sa.select(*masks.c, self._dialect.count().label("n")).group_by(*masks.c).subquery()

    def _commonest(self, name: str) -> tuple[int, list[tuple[str, int]]]:
        found = self._table.planner.ask(self._all_masks, Question(name, None))
        return found[0].total if found else 0, [(row.v, row.n) for row in found]

    def _all_masks(self, questions: _Questions) -> list[list[Record]]:
        return self._long.top(self._long_masks(questions), sa.func.count(), text.FEW_MASKS, len(questions))

    def _shapes_by_sql(self, name: str, rule: ShapeRule, limit: int) -> list[Shape]:
        return list(self._table.planner.ask(self._all_shapes, Question(name, None), rule, limit))

    def _all_shapes(self, questions: _Questions, rule: ShapeRule, limit: int) -> list[list[Shape]]:
        masks = self._long_masks(questions)
        rows = sa.select(masks, self._shape_of(masks.c.v, rule).label("shape")).subquery()
        shapes = sa.select(
            rows.c.c,
            rows.c.shape.label("v"),
            sql("SUM({})", rows.c.n).label("n"),
            sql("MIN({})", rows.c.v).label("example"),
        )
        grouped = shapes.group_by(rows.c.c, rows.c.shape).subquery()
        by_question = self._long.top(grouped, sa.func.count(), limit, len(questions))
        listed = [row for records in by_question for row in records]
        places = [sql("{} = {} AND {} = {}", rows.c.c, row.c, rows.c.shape, row.v) for row in listed]
        widths = iter(self._agreed_widths(rows, places, [row.example for row in listed], rule))
        return [[Shape(row.v, row.n, next(widths)) for row in records] for records in by_question]
