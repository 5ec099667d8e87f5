"""The SQL engine's answer to each question of `tables.engine.Engine`."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

import sqlalchemy as sa

from workbench.conditions.base import RowTest
from workbench.conditions.values import Chunk, Values
from workbench.model.control import Skipped
from workbench.model.report import Column
from workbench.model.results import LengthCount, ValueCount
from workbench.model.values import Kind
from workbench.sources.databases.relation import Relation
from workbench.sources.databases.vocabulary import Sql, one_if
from workbench.tables.engine import (
    Cardinality,
    DissentingGroups,
    Engine,
    Moments,
    Names,
    Order,
    Repeats,
    Shape,
    ShapeRule,
    Tally,
)
from workbench.tables.sql.frequencies import Counts, Frequencies
from workbench.tables.sql.groups import Groups
from workbench.tables.sql.numbers import Numbers
from workbench.tables.sql.planner import Planner
from workbench.tables.sql.rows import Rows
from workbench.tables.sql.selection import Selector
from workbench.tables.sql.table import Aggregates, SqlTable
from workbench.tables.sql.text import Texts

_VALUES_IN_ANY_BUDGET = 2_000_000
_BYTES_PER_VALUE = 200  # with the copies that testing it takes


class SqlEngine(Engine):
    """Its statements are in wide form: plain aggregates side by side in one scan, and the rest a column at a time.

    A rehearsal would find nothing more to combine in that form, and would hold back every result until the end.
    """

    most_values: int | None = None  # the most distinct values to fetch; None leaves it to the memory budget
    most_rows: int | None = None  # the most rows to fetch for a test that the database cannot make
    threads = 1  # one session, so that every figure comes from one snapshot
    frequencies_form = Frequencies
    numbers_form = Numbers
    texts_form = Texts

    def __init__(
        self, relation: Relation, memory: int, rows: int | None = None, planner: Planner | None = None
    ) -> None:
        self._memory = memory
        self._most_values = self.most_values or max(_VALUES_IN_ANY_BUDGET, memory // _BYTES_PER_VALUE)
        self._fetched: dict[str, Values] = {}  # holds only the column that was asked about last
        self.relation = relation
        self.table = SqlTable(relation, planner or Planner(), rows)
        self._dialect = relation.session.dialect
        self._frequencies = self.frequencies_form(self.table, self._most_values)
        self._numbers = self.numbers_form(self.table)
        self._texts = self.texts_form(self.table)
        self._groups = Groups(self.table)
        self._selector = Selector(self.table)
        self._rows = Rows(self.table, self._selector)
        self._combinations: dict[frozenset[str], int] = {}
        self.rows = self.table.count_rows(self._counted_with_the_rows())

    def _counted_with_the_rows(self) -> list[Aggregates]:
        return []

    def column(self, name: str) -> Column:
        return self.relation.columns[name].column

    def open(self, column: str) -> None:
        self.nulls(column)

    def release(self, column: str, keep_codes: bool) -> None:
        if keep_codes and self.relation.private:
            self._frequencies.summary(column)  # while its frequency table is still there
        self.table.release(column)
        self._texts.release(column)

    @cached_property
    def _lowered(self) -> "SqlEngine":
        dialect = self._dialect
        columns = dict(self.relation.columns)
        for name, keyed in columns.items():
            if keyed.column.kind is Kind.TEXT:
                columns[name] = replace(
                    keyed, key=dialect.keyed(dialect.lower(dialect.unkeyed(keyed.key))), parsed=None
                )
        lowered = replace(self.relation, columns=columns, private=False)
        return type(self)(lowered, self._memory, self.rows, self.table.planner)

    def ignoring_case(self) -> "SqlEngine":
        return self._lowered

    def _fill_questions(self, name: str) -> list[Sql]:
        key = self.relation.columns[name].key
        questions = [self._dialect.count(key)]
        if self.column(name).kind is Kind.TEXT:
            questions.append(self._dialect.rows_total(one_if(self._dialect.is_blank(key))))
        return questions

    def nulls(self, column: str) -> int:
        return self.rows - int(self.table.scanned_with_all(self._fill_questions, column)[0])

    def blanks(self, column: str) -> int:
        return int(self.table.scanned_with_all(self._fill_questions, column)[1] or 0)

    def _estimate_questions(self, name: str) -> list[Sql]:
        estimate = self._dialect.estimated_distinct(self.relation.columns[name].key)
        return [] if estimate is None else [estimate]

    def estimated_distinct(self, column: str) -> int | None:
        found = self.table.scanned(self._estimate_questions, column)
        return min(int(found[0]), self.rows - self.nulls(column)) if found else None

    def estimated_quantiles(self, column: str, percents: Sequence[int]) -> list[Fraction] | None:
        return self._numbers.estimated_quantiles(column, percents)

    def cardinality(self, column: str) -> Cardinality:
        summary = self._frequencies.summary(column)
        return Cardinality(summary.distinct, summary.unique)

    def largest_group(self, column: str) -> int:
        return max(self._frequencies.summary(column).largest, self.nulls(column))

    def values_above(self, column: str, count: int) -> int:
        return self._frequencies.values_above(column, count)

    def _spelled(self, column: str, counts: Counts) -> list[ValueCount]:
        return [ValueCount(self.relation.spell(column, key) or "", int(count)) for key, count in counts]

    def commonest(self, column: str, limit: int) -> list[ValueCount]:
        return self._spelled(column, self._frequencies.commonest(column, limit))

    def rarest(self, column: str, limit: int) -> list[ValueCount]:
        return self._spelled(column, self._frequencies.rarest(column, limit))

    def samples(self, column: str, limit: int) -> list[str]:
        """Takes values from the first rows. If those have too few, the commonest values make up the number."""
        texts = dict.fromkeys(self.relation.spell(column, key) for key in self.table.first_keys(column))
        if len(texts.keys() - {None}) < min(limit, self.cardinality(column).distinct):
            texts |= dict.fromkeys(item.value for item in self.commonest(column, limit))
        return [text for text in texts if text is not None][:limit]

    def lengths(self, column: str, trim_leading: bool, trim_trailing: bool) -> list[LengthCount]:
        return self._texts.lengths(column, trim_leading, trim_trailing)

    def widest(self, column: str) -> tuple[int | None, int | None]:
        return self._texts.widest(column)

    def masks(self, column: str, limit: int) -> tuple[int, list[ValueCount]]:
        return self._texts.masks(column, limit)

    def shapes(self, column: str, rule: ShapeRule, limit: int) -> list[Shape]:
        return self._texts.shapes(column, rule, limit)

    def moments(self, column: str, with_sums: bool) -> Moments:
        return self._numbers.moments(column, with_sums) if self.nulls(column) < self.rows else Moments(0)

    def at_ranks(self, column: str, ranks: Sequence[int]) -> list[Fraction]:
        return self._numbers.at_ranks(column, ranks)

    def count_below(self, column: str, edges: Sequence[Fraction]) -> list[int]:
        return self._numbers.count_below(column, edges)

    def unparsed(self, column: str, limit: int) -> tuple[int, list[ValueCount]]:
        if self.relation.columns[column].parsed is None:
            return 0, []
        total, commonest = self._frequencies.unparsed(column, limit)
        return total, self._spelled(column, commonest)

    def _size(self, column: str) -> int:
        """Distinct values, NULL being one."""
        size = self.cardinality(column).distinct + bool(self.nulls(column))
        self.table.release(column)
        return size

    def _count_combinations(self, columns: Names) -> int:
        if len(columns) == 1:
            return self._size(columns[0])
        if any(self._size(name) == self.rows for name in columns):
            return self.rows
        if frozenset(columns) not in self._combinations:
            self._combinations[frozenset(columns)] = self._groups.combinations(columns)
        return self._combinations[frozenset(columns)]

    def combinations(self, sets: Sequence[Names], needed: int = 0) -> Iterator[int | None]:
        for columns in sets:
            # A set has no more combinations than its columns allow, nor than the rows outside their largest groups do.
            hopeless = needed and len(columns) > 1 and self._most_combinations(columns) < needed
            yield None if hopeless else self._count_combinations(columns)

    def _most_combinations(self, columns: Names) -> int:
        product = math.prod(map(self._size, columns))
        return min(
            product, *(self.rows - self.largest_group(name) + product // max(self._size(name), 1) for name in columns)
        )

    def repeats(self, columns: Names, limit: int) -> Repeats:
        return self._groups.repeats(columns, limit)

    def violating_rows(self, candidates: Mapping[Names, Names], most: int, unwanted: int) -> Iterator[dict[str, int]]:
        for determinant, dependents in candidates.items():
            groups = self._count_combinations(determinant) if len(determinant) == 1 else None
            if groups is not None and self.rows - groups <= unwanted:
                yield dict.fromkeys(dependents, 0)
                continue
            groups = groups or math.prod(map(self._size, determinant))
            # Each group agrees with one dependent value, and so with no more rows than the commonest has.
            hopeful = [
                name
                for name in dependents
                if max(self._size(name) - groups, self.rows - groups * self.largest_group(name)) <= most
            ]
            if len(hopeful) > 1 and most < self.rows // 2:
                bounds = self._groups.least_violations(determinant, hopeful)
                hopeful = [name for name, bound in zip(hopeful, bounds, strict=True) if bound <= most]
            judged = {name: self._groups.violating_rows(determinant, name) for name in hopeful}
            yield {name: violations for name, violations in judged.items() if violations <= most}

    def dissents(self, determinant: Names, dependent: str, limit: int) -> DissentingGroups:
        return self._groups.dissents(determinant, dependent, limit)

    def first_values(self, column: str, limit: int) -> list[ValueCount]:
        first = Counter(self.relation.spell(column, key) for key in self.table.first_keys(column) if key is not None)
        found = [ValueCount(text or "", count) for text, count in first.items()][:limit]
        return found if len(found) >= min(limit, self.cardinality(column).distinct) else self.commonest(column, limit)

    def distinct(self, column: str) -> Values:
        if column not in self._fetched:
            most = self._most_values
            if (count := self.cardinality(column).distinct) > most:
                raise Skipped(
                    f"This needs all {count:,} distinct values here, and the SQL engine fetches at most {most:,}."
                )
            self._fetched = {column: self._rows.values_of(column, self._frequencies.every_value(column))}
        return self._fetched[column]

    def scan(self, columns: Names, wanted: RowTest, grouped: bool) -> Iterator[Chunk]:
        return self._rows.scan(columns, wanted, grouped, self.most_rows)

    def count_where(self, condition: RowTest) -> int | None:
        return self._selector.count(condition)

    def overlaps_where(self, conditions: Sequence[RowTest]) -> list[tuple[tuple[int, ...], int]] | None:
        return self._selector.overlaps(conditions)

    def rows_where(self, columns: Names, condition: RowTest, limit: int | None) -> Iterator[Chunk] | None:
        statement = self._selector.rows(columns, condition, limit)
        return None if statement is None else self._rows.chunks(statement, columns)

    def stretch(self, columns: Names, order: Order | None, start: int, count: int) -> Iterator[Chunk]:
        return self._rows.chunks(self._selector.stretch(columns, order, start, count), columns)

    def where(self, condition: RowTest) -> "SqlEngine | None":
        relation = self._selector.narrowed(condition)
        return None if relation is None else type(self)(relation, self._memory)

    def tallies(self, columns: Names, as_written: Sequence[bool]) -> Iterator[Tally]:
        described = [self.relation.columns[name] for name in columns]
        forms = [keyed.as_written if raw else keyed.key for keyed, raw in zip(described, as_written, strict=True)]
        rows = self.table.select(**{f"k{at}": form for at, form in enumerate(forms)})
        statement = sa.select(*rows.c, self._dialect.count()).where(*(key.is_not(None) for key in rows.c))
        for batch in self.table.session.batches(statement.group_by(*rows.c).order_by(*rows.c), "The query failed."):
            *fetched, counts = zip(*batch, strict=True)
            texts = []
            for keyed, form, cells in zip(described, forms, fetched, strict=True):
                if form is keyed.key:
                    texts.append([self.relation.spell(keyed.column.name, key, whole=True) or "" for key in cells])
                else:
                    texts.append(list(cells))
            yield Tally(texts, list(map(int, counts)))
