"""Conditions that are made of others."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import reduce
from typing import Self

import numpy as np

from workbench.conditions.base import Evaluator, Names, RowTest, Table
from workbench.conditions.truth import FALSE, TRUE, Truth, negation, truth_of
from workbench.conditions.values import Chunk
from workbench.model.conditions import Wording


@dataclass(frozen=True)
class Group(RowTest):
    parts: tuple[RowTest, ...] = ()

    def validate(self) -> None:
        if not self.parts:
            raise ValueError(f'an "{self.test}" test needs parts')

    def children(self) -> tuple[RowTest, ...]:
        return self.parts

    def with_names(self, rename: Callable[[str], str]) -> Self:
        return replace(self, parts=tuple(part.with_names(rename) for part in self.parts))

    def needed_values(self) -> tuple[Names, ...]:
        return ()

    def _joined(self, word: str, wording: Wording) -> str:
        texts = [f"({p.describe(wording)})" if p.children() else p.describe(wording) for p in self.parts]
        return f" {word} ".join(texts)

    def _combined(self, table: Table, combine: np.ufunc, start: np.int8) -> Evaluator:
        evaluators = [part.bind(table) for part in self.parts]

        def evaluate(chunk: Chunk) -> Truth:
            return reduce(combine, (evaluator(chunk) for evaluator in evaluators), np.full(chunk.rows, start))

        return evaluate


@dataclass(frozen=True)
class AllOf(Group):
    test = "all"

    def describe(self, wording: Wording) -> str:
        return self._joined("and", wording) or "every row"

    def bind(self, table: Table) -> Evaluator:
        return self._combined(table, np.minimum, TRUE)


@dataclass(frozen=True)
class AnyOf(Group):
    test = "any"

    def describe(self, wording: Wording) -> str:
        return self._joined("or", wording) or "no row"

    def bind(self, table: Table) -> Evaluator:
        return self._combined(table, np.maximum, FALSE)


@dataclass(frozen=True)
class Wrapper(RowTest):
    part: RowTest

    def children(self) -> tuple[RowTest, ...]:
        return (self.part,)

    def with_names(self, rename: Callable[[str], str]) -> Self:
        return replace(self, part=self.part.with_names(rename))

    def needed_values(self) -> tuple[Names, ...]:
        return ()

    def describe(self, wording: Wording) -> str:
        return f"not ({self.part.describe(wording)})"


@dataclass(frozen=True)
class Not(Wrapper):
    """True where the part is false. A row that cannot be told for the part cannot be told here either."""

    test = "not"

    def bind(self, table: Table) -> Evaluator:
        evaluate = self.part.bind(table)
        return lambda chunk: negation(evaluate(chunk))


@dataclass(frozen=True)
class Unless(Wrapper):
    """Every row for which the part is not true, so also those that cannot be told."""

    test = "unless"

    def bind(self, table: Table) -> Evaluator:
        evaluate = self.part.bind(table)
        return lambda chunk: truth_of(evaluate(chunk) != TRUE)


EVERY_ROW = AllOf()


def with_single_tests(condition: RowTest, change: Callable[[RowTest], RowTest]) -> RowTest:
    """The same condition, with each test that is not made of others passed through `change`."""
    if isinstance(condition, Group):
        return replace(condition, parts=tuple(with_single_tests(part, change) for part in condition.parts))
    if isinstance(condition, Wrapper):
        return replace(condition, part=with_single_tests(condition.part, change))
    return change(condition)


def all_of(*parts: RowTest) -> RowTest:
    return parts[0] if len(parts) == 1 else AllOf(parts)


def any_of(*parts: RowTest) -> RowTest:
    return parts[0] if len(parts) == 1 else AnyOf(parts)
