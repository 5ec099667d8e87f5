"""Lengths, masks and shapes, each for all columns in one job."""

from collections.abc import Iterable, Mapping
from typing import Any

import sqlalchemy as sa

from workbench.model.results import LengthCount
from workbench.sources.databases.vocabulary import Sql, sql
from workbench.tables.cluster.table import ClusterTable
from workbench.tables.engine import Shape, ShapeRule
from workbench.tables.sql import text
from workbench.tables.sql.text import Texts


class ClusterTexts(Texts):
    _table: ClusterTable

    def written(self, name: str) -> Sql:
        keyed = self._table.relation.columns[name]
        return keyed.key if keyed.written is None else keyed.written

    def lengths(self, name: str, leading: bool, trailing: bool) -> list[LengthCount]:
        found = self._table.batching.ask(self._all_lengths, name, None, leading, trailing)
        return [LengthCount(*pair) for pair in sorted(found.items())]

    def _all_lengths(self, asked: Mapping[str, None], leading: bool, trailing: bool) -> dict[str, dict[int, int]]:
        dialect = self._dialect
        return self._table.tallied(
            {n: dialect.length(dialect.trimmed(self.written(n), leading, trailing)) for n in asked}
        )

    def widest(self, name: str) -> tuple[int | None, int | None]:
        characters, octets = self._table.batching.ask(self._all_widths, name)
        return characters, octets

    def _all_widths(self, asked: Mapping[str, None]) -> dict[str, tuple[int | None, int | None]]:
        rows = self._table.select(**{f"t{at}": self.written(name) for at, name in enumerate(asked)})
        found = self._table.one(rows, *(width for text in rows.c for width in self._widths(text)))
        return dict(zip(asked, zip(found[::2], found[1::2], strict=True), strict=True))

    def _long_masks(self, names: Iterable[str]) -> sa.Subquery:
        rows = self._table.long({name: self.written(name) for name in names})
        masks = sa.select(rows.c.c, self._dialect.mask(rows.c.v).label("v")).where(rows.c.v.is_not(None)).subquery()
        return sa.select(*masks.c, self._dialect.count().label("n")).group_by(*masks.c).subquery()

    def _commonest(self, name: str) -> tuple[int, list[tuple[str, int]]]:
        found = self._table.batching.ask(self._all_masks, name)
        return found[0].total if found else 0, [(row.v, row.n) for row in found]

    def _all_masks(self, asked: Mapping[str, None]) -> dict[str, list[Any]]:
        return self._table.top(self._long_masks(asked), sa.func.count(), text.FEW_MASKS, asked)

    def _shapes_by_sql(self, name: str, rule: ShapeRule, limit: int) -> list[Shape]:
        return list(self._table.batching.ask(self._all_shapes, name, None, rule, limit))

    def _all_shapes(self, asked: Mapping[str, None], rule: ShapeRule, limit: int) -> dict[str, list[Shape]]:
        masks = self._long_masks(asked)
        rows = sa.select(masks, self._shape_of(masks.c.v, rule).label("shape")).subquery()
        shapes = sa.select(
            rows.c.c,
            rows.c.shape.label("v"),
            sql("SUM({})", rows.c.n).label("n"),
            sql("MIN({})", rows.c.v).label("example"),
        )
        found = self._table.top(shapes.group_by(rows.c.c, rows.c.shape).subquery(), sa.func.count(), limit, asked)
        listed = [row for own in found.values() for row in own]
        places = [sql("{} = {} AND {} = {}", rows.c.c, row.c, rows.c.shape, row.v) for row in listed]
        widths = iter(self._agreed_widths(rows, places, [row.example for row in listed], rule))
        return {name: [Shape(row.v, row.n, next(widths)) for row in own] for name, own in found.items()}
