"""Lengths, masks and shapes, each computed once per distinct value."""

import re

import numpy as np
import pyarrow as pa
import sqlalchemy as sa

from workbench.model.results import LengthCount, ValueCount
from workbench.model.values import shorten
from workbench.sources.arrow import TEXT
from workbench.sources.budget import Budget
from workbench.sources.databases.dialect import character_class
from workbench.sources.databases.vocabulary import Sql, one_if, sql
from workbench.tables.engine import Shape, ShapeRule
from workbench.tables.memory.text import shapes_of
from workbench.tables.sql.table import SqlTable

FEW_MASKS = 1_000  # as most columns have; they are fetched, and their shapes found here
_MOST_RUNS = 100
_LONGEST_REPEAT = 255  # PostgreSQL refuses more


class Texts:
    def __init__(self, table: SqlTable) -> None:
        self._table = table
        self._dialect = table.dialect
        self._commonest_masks: dict[str, tuple[int, list[tuple[str, int]]]] = {}

    def _text(self, rows: sa.FromClause) -> Sql:
        return self._dialect.unkeyed(rows.c.get("written", rows.c.v))

    def lengths(self, name: str, leading: bool, trailing: bool) -> list[LengthCount]:
        rows = self._table.frequencies(name)
        length = self._dialect.length(self._dialect.trimmed(self._text(rows), leading, trailing))
        found = self._table.session.rows(self._table.regrouped(rows, length))
        return [LengthCount(*pair) for pair in sorted((int(length), int(count)) for length, count in found)]

    def widest(self, name: str) -> tuple[int | None, int | None]:
        rows = self._table.frequencies(name)
        characters, octets = self._table.one(rows, *self._widths(self._text(rows)))
        return characters, octets

    def _widths(self, text: Sql) -> list[Sql]:
        return [sql("MAX({})", measure(text)) for measure in (self._dialect.length, self._dialect.octets)]

    def _masks(self, name: str) -> sa.FromClause:
        rows = self._table.frequencies(name)
        dialect = self._dialect
        return self._table.kept(
            "masks", name, lambda: self._table.regrouped(rows, dialect.keyed(dialect.mask(self._text(rows))))
        )

    def _commonest(self, name: str) -> tuple[int, list[tuple[str, int]]]:
        if name not in self._commonest_masks:
            masks = self._masks(name)
            statement = sa.select(masks, self._dialect.count_over()).order_by(masks.c.n.desc(), masks.c.v)
            found = self._table.session.rows(statement.limit(FEW_MASKS))
            listed = [(self._dialect.text_of(mask), int(count)) for mask, count, _ in found]
            self._commonest_masks[name] = int(found[0][2]) if found else 0, listed
        return self._commonest_masks[name]

    def release(self, name: str) -> None:
        self._commonest_masks.pop(name, None)

    def masks(self, name: str, limit: int) -> tuple[int, list[ValueCount]]:
        total, listed = self._commonest(name)
        return total, [ValueCount(shorten(mask), count) for mask, count in listed[:limit]]

    def shapes(self, name: str, rule: ShapeRule, limit: int) -> list[Shape]:
        total, listed = self._commonest(name)
        if total == len(listed):
            texts = [mask for mask, _ in listed]
            counts = [count for _, count in listed]
            return shapes_of(pa.array(texts, TEXT), np.array(counts, np.int64), rule, limit, Budget())
        return self._shapes_by_sql(name, rule, limit)

    def _shape_of(self, mask: Sql, rule: ShapeRule) -> Sql:
        shape = self._dialect.unkeyed(mask)
        for stand_in, characters in _classes(rule).items():
            shape = self._dialect.collapsed(shape, characters, stand_in)
        return self._dialect.keyed(shape)

    def _shapes_by_sql(self, name: str, rule: ShapeRule, limit: int) -> list[Shape]:
        masks = self._masks(name)
        dialect = self._dialect
        selected = sa.select(self._shape_of(masks.c.v, rule).label("shape"), masks.c.v, masks.c.n)
        rows = self._table.kept(f"shapes {rule}", name, lambda: selected)
        weight = dialect.rows_total(rows.c.n)
        statement = sa.select(rows.c.shape, weight, sql("MIN({})", rows.c.v)).group_by(rows.c.shape)
        found = self._table.session.rows(statement.order_by(sql("-{}", weight), rows.c.shape).limit(limit))
        if not self._table.relation.private:
            # Else PostgreSQL finds a row's shape anew for each run, and keeps recompiling the runs' expressions.
            rows = sa.select(rows).order_by(rows.c.shape).subquery()
        places = [sql("{} = {}", rows.c.shape, key) for key, _, _ in found]
        widths = self._agreed_widths(rows, places, [dialect.text_of(example) for _, _, example in found], rule)
        return [Shape(dialect.text_of(key), int(n), agreed) for (key, n, _), agreed in zip(found, widths, strict=True)]

    def _agreed_widths(
        self, rows: sa.FromClause, places: list[Sql], examples: list[str], rule: ShapeRule
    ) -> list[tuple[int | None, ...]]:
        """Asks, in one scan, whether each run is as wide in every mask of its shape as it is in one example."""
        questions: dict[tuple[int, int], Sql] = {}
        runs = [_runs(example, _classes(rule)) for example in examples]
        for at, (place, shape_runs) in enumerate(zip(places, runs, strict=True)):
            for run, (_, expression) in enumerate(shape_runs[:_MOST_RUNS]):
                agrees = self._dialect.starts_like(self._dialect.unkeyed(rows.c.v), expression) if expression else None
                if agrees is not None:
                    questions[at, run] = sql("MIN(CASE WHEN {} THEN {} END)", place, one_if(agrees))
        agreed = dict(zip(questions, self._table.one(rows, *questions.values()), strict=True))
        return [
            tuple(width if agreed.get((at, run)) else None for run, (width, _) in enumerate(shape_runs))
            for at, shape_runs in enumerate(runs)
        ]


def _classes(rule: ShapeRule) -> dict[str, str]:
    letters = "ax" if rule.case_sensitive else "axA"
    classes = {"a": letters + rule.joiners, "9": "9", " ": rule.delimiters}
    return classes | ({"A": "A"} if rule.case_sensitive else {})


def _runs(mask: str, classes: dict[str, str]) -> list[tuple[int, str]]:
    """Each run's width, and an expression for the masks of this shape in which it has that width.

    The expression is empty where the width can never count as fixed.
    """
    tokens = "|".join(character_class(members) + "+" for members in classes.values()) + "|."
    runs = []
    before = "^"
    for token in re.findall(tokens, mask, re.DOTALL):
        members = next((members for members in classes.values() if token[0] in members), "")
        if not members:
            before += character_class("".join(classes.values()), negated=True)
            continue
        if members == classes[" "]:
            same = " "
            can_be_fixed = token == " "
        else:
            same = f"{character_class(members)}{{{len(token)}}}"
            can_be_fixed = len(token) <= _LONGEST_REPEAT
        runs.append((len(token), f"{before}{same}{character_class(members, negated=True)}" if can_be_fixed else ""))
        before += character_class(members) + "+"
    return runs
