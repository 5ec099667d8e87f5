"""The statements that count combinations, repeats and violations, for keys and dependencies."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

import sqlalchemy as sa

from workbench.model.results import Dissent, Repeat, Row
from workbench.sources.databases.vocabulary import Key, Sql, one_if, sql
from workbench.tables.engine import DissentingGroups, Names, Repeats
from workbench.tables.sql.table import SqlTable, nulls_first

_DEPENDENTS_PER_STATEMENT = 200


class Groups:
    def __init__(self, table: SqlTable) -> None:
        self._table = table
        self._dialect = table.dialect

    def counted(self, columns: Names) -> sa.Subquery:
        keys = self._table.keys(columns)
        return sa.select(*keys.c, self._dialect.count().label("n")).group_by(*keys.c).subquery()

    def _spell(self, columns: Names, keys: Sequence[Key | None]) -> Row:
        return tuple(map(self._table.relation.spell, columns, keys))

    def combinations(self, columns: Names) -> int:
        return int(self._table.one(self.counted(columns), self._dialect.count())[0])

    def repeats(self, columns: Names, limit: int) -> Repeats:
        groups = self.counted(columns)
        order = [groups.c.n.desc(), *(part for key in groups.c.values()[:-1] for part in nulls_first(key))]
        statement = sa.select(groups, self._dialect.count_over()).where(sql("{} > 1", groups.c.n)).order_by(*order)
        found = self._table.session.rows(statement.limit(max(limit, 1)))
        listed = tuple(Repeat(self._spell(columns, row), int(row[-2])) for row in found[:limit])
        return Repeats(int(found[0][-1]) if found else 0, listed)

    def _lower_half(self, name: str) -> Sql:
        """1 for about half of a column's rows and 0 for the rest, alike for equal values."""
        key = self._table.relation.columns[name].key
        first = self._table.first_keys(name)
        counts = sorted(Counter(value for value in first if value is not None and value == value).items())
        through = zip(accumulate(count for _, count in counts), (value for value, _ in counts), strict=True)
        pivot = min(through, key=lambda pair: abs(2 * pair[0] - len(first)), default=(0, None))[1]
        if pivot is None or (isinstance(pivot, str) and "\0" in pivot) or pivot in (float("inf"), float("-inf")):
            return one_if(sql("{} IS NULL", key))
        return one_if(sql("{} <= {}", key, pivot if isinstance(pivot, str | bytes | float) else int(pivot)))

    def least_violations(self, determinant: Names, dependents: list[str]) -> list[int]:
        """Lower bounds for many dependents from one scan: in each group, the smaller half cannot be the commonest."""
        bounds: list[int] = []
        keys = {f"k{at}": self._table.relation.columns[name].key for at, name in enumerate(determinant)}
        for start in range(0, len(dependents), _DEPENDENTS_PER_STATEMENT):
            part = dependents[start : start + _DEPENDENTS_PER_STATEMENT]
            halves = {f"h{at}": self._lower_half(name) for at, name in enumerate(part)}
            rows = self._table.select(**keys, **halves)
            sums = [self._dialect.rows_total(rows.c[half]).label(half) for half in halves]
            groups = sa.select(self._dialect.count().label("n"), *sums).group_by(*(rows.c[k] for k in keys)).subquery()
            smaller = [
                sql("CASE WHEN 2 * {0} < {1} THEN {0} ELSE {1} - {0} END", groups.c[h], groups.c.n) for h in halves
            ]
            bounds += map(int, self._table.one(groups, *map(self._dialect.rows_total, smaller)))
        return bounds

    def violating_rows(self, determinant: Names, dependent: str) -> int:
        pairs = self.counted((*determinant, dependent))
        others = sql("SUM({0}) - MAX({0})", pairs.c.n).label("others")
        groups = sa.select(others).group_by(*pairs.c.values()[: len(determinant)]).subquery()
        return int(self._table.one(groups, self._dialect.rows_total(groups.c.others))[0])

    def dissents(self, determinant: Names, dependent: str, limit: int) -> DissentingGroups:
        pairs = self.counted((*determinant, dependent))
        *keys, value, count = pairs.c
        place = sa.func.row_number().over(partition_by=keys, order_by=[count.desc(), *nulls_first(value)])
        others = sql("{} - {}", sa.func.sum(count).over(partition_by=keys), count)
        rows = sa.select(pairs, others.label("others"), place.label("place")).subquery()
        order = [rows.c.others.desc(), *(part for key in rows.c.values()[: len(keys)] for part in nulls_first(key))]
        statement = sa.select(rows, self._dialect.count_over()).where(
            sql("{} = 1 AND {} > 0", rows.c.place, rows.c.others)
        )
        found = self._table.session.rows(statement.order_by(*order).limit(max(limit, 1)))
        listed = []
        for row in found[:limit]:
            commonest = self._table.relation.spell(dependent, row[len(keys)])
            listed.append(Dissent(self._spell(determinant, row), int(row.n), int(row.others), commonest))
        return DissentingGroups(int(found[0][-1]) if found else 0, tuple(listed))
