"""Conditions in SQL, for those tests that every database makes exactly as we do."""

import math
from dataclasses import dataclass
from fractions import Fraction

from workbench.conditions import AllOf, AnyOf, Between, IsNull, Not, OneOf, Unless
from workbench.conditions.base import Bounded, Negatable, RowTest
from workbench.conditions.demands import Shorthand
from workbench.conditions.values import literal
from workbench.model.control import WorkbenchError
from workbench.model.values import LONGEST_VALUE, Kind
from workbench.sources.databases.vocabulary import Keyed, Sql, one_if, sql
from workbench.tables.sql.table import SqlTable

MOST_LITERALS = 200


@dataclass(frozen=True)
class Predicate:
    """A single test, before any negation. It is false where it does not apply, and undecided where it is not known."""

    holds: Sql
    applies: Sql | None = None
    known: Sql | None = None

    def flag(self, negated: bool, wanted: bool) -> Sql:
        outcome = sql("{} = {}", one_if(self.holds), int(wanted != negated))
        decided = outcome if self.known is None else sql("{} AND {}", self.known, outcome)
        if self.applies is None:
            return one_if(decided)
        return one_if(sql("{} AND {}" if wanted else "NOT {} OR {}", self.applies, decided))


def is_filled(keyed: Keyed) -> Sql:
    return sql("{} IS NOT NULL", keyed.key)


def joined(word: str, tests: list[Sql]) -> Sql:
    return sql(f" {word} ".join(["{}"] * len(tests)), *tests)


class Filters:
    def __init__(self, table: SqlTable) -> None:
        self._dialect = table.dialect
        self._columns = table.relation.columns

    def flag(self, condition: RowTest, wanted: bool = True) -> Sql | None:
        """1 for each row where the condition is surely `wanted`, else 0. None if the database cannot say."""
        match condition:
            case Shorthand():
                return self.flag(condition.meaning(), wanted)
            case Not():
                return self.flag(condition.part, not wanted)
            case Unless():
                true = self.flag(condition.part)
                return sql("1 - {}", true) if true is not None and wanted else true
            case AllOf() | AnyOf():
                return self._group(condition, wanted)
        try:
            found = self._predicate(condition)
        except WorkbenchError:  # the test will say what is wrong when it is made here
            return None
        assert isinstance(condition, Negatable)
        return found.flag(condition.negated, wanted) if found else None

    def _group(self, group: AllOf | AnyOf, wanted: bool) -> Sql | None:
        flags = [flag for part in group.parts if (flag := self.flag(part, wanted)) is not None]
        needs_all = isinstance(group, AllOf) == wanted
        if len(flags) < len(group.parts):
            return None
        if not flags:
            return sql("{}", int(needs_all))
        return one_if(joined("AND" if needs_all else "OR", [sql("{} = 1", flag) for flag in flags]))

    def _predicate(self, condition: RowTest) -> Predicate | None:
        keyed = self._columns[condition.own_columns()[0]]
        if type(condition) is IsNull:
            return Predicate(sql("{} IS NULL", keyed.key))
        if isinstance(condition, OneOf):
            test = self._one_of(condition, keyed)
        else:
            test = self._within(condition, keyed) if isinstance(condition, Between) else None
        return None if test is None else Predicate(test, is_filled(keyed))

    def _one_of(self, condition: OneOf, keyed: Keyed) -> Sql | None:
        texts = condition.values
        if not 0 < len(texts) <= MOST_LITERALS:
            return None
        keys: list[Sql | int]
        if keyed.column.kind is Kind.TEXT:
            awkward = any(len(text) > LONGEST_VALUE or "\0" in text for text in texts)
            if awkward or condition.ignore_case or condition.by_value(Kind.TEXT):
                return None
            if keyed.column.parses_as and not (condition.as_written or condition.as_reported):
                return None  # a listed text may spell a value in another way
            keys = [self._dialect.keyed(sql("{}", text)) for text in texts]
        elif not condition.is_wholly_by_value(keyed.column.kind):
            return None
        elif _has_whole_keys(keyed) and all(_key(text, keyed).denominator == 1 for text in texts):
            keys = [int(_key(text, keyed)) for text in texts]
        else:
            return None
        return sql("{} IN (" + ", ".join(["{}"] * len(keys)) + ")", keyed.key, *keys)

    def _within(self, bounds: Bounded, keyed: Keyed) -> Sql | None:
        if not _has_whole_keys(keyed) or not bounds.limits():
            return None
        tests = []
        for sign, text in bounds.limits():
            limit = math.ceil(_key(text, keyed)) if sign in ("<", ">=") else math.floor(_key(text, keyed))
            if abs(limit) >= 2**63:
                return None
            tests.append(sql(f"{{}} {sign} {{}}", keyed.key, limit))
        return joined("AND", tests)


def _has_whole_keys(keyed: Keyed) -> bool:
    return keyed.column.kind in (Kind.INTEGER, Kind.DECIMAL) or keyed.column.kind.is_moment


def _key(text: str, keyed: Keyed) -> Fraction:
    value = literal(text, keyed.column)
    return value / keyed.tick if keyed.column.kind.is_moment else value * int(10 ** (keyed.column.scale or 0))
