"""A condition that is written in SQL's expression syntax. We work it out ourselves, and no database sees its text."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import ClassVar, Self

import numpy as np

from workbench.conditions.base import HIDDEN, Evaluator, Names, Negatable, Offer, RowTest, Table
from workbench.conditions.formulas.answers import settled
from workbench.conditions.formulas.binding import Binder
from workbench.conditions.formulas.tree import (
    COMPARISONS,
    CONDITIONS,
    LITERALS,
    FormulaError,
    Node,
    Span,
    tested_for_emptiness,
)
from workbench.conditions.formulas.vocabulary import quoted
from workbench.conditions.truth import Truth
from workbench.conditions.values import Chunk
from workbench.model.conditions import Wording
from workbench.model.control import WorkbenchError

# With one of these, even a row of nothing but NULLs can fail.
_ABOUT_NULL = ("is null", "is true", "COALESCE", "CONCAT", "case", "truth")
_NEVER_IN_DOUBT = (*COMPARISONS, *LITERALS, "column", "and", "or", "not", "is null", "+", "-", "*", "ABS", "ROUND")


@lru_cache(256)
def _parsed(text: str) -> Node:
    from workbench.conditions.formulas.parsing import parse  # sqlglot takes a while to load

    return parse(text)


def _rewritten(text: str, changes: Mapping[Span, str]) -> str:
    for (start, end), new in sorted(changes.items(), reverse=True):
        text = text[:start] + new + text[end:]
    return text


@dataclass(frozen=True)
class Formula(Negatable, RowTest):
    test = "formula"
    offers = (Offer("formula", {"text": "formula"}),)
    can_be_undecided = True
    excuses_nulls: ClassVar[bool] = False

    text: str

    def validate(self) -> None:
        _parsed(self.text)

    def _nodes(self) -> list[Node]:
        """The tree's nodes. A formula damaged in a file has none, so it can be listed and fails only when checked."""
        try:
            return list(_parsed(self.text).walk())
        except FormulaError:
            return []

    @property
    def divides(self) -> bool:
        return any(node.kind in ("/", "MOD") for node in self._nodes())

    @property
    def always_has_a_result(self) -> bool:
        """Whether the formula is true or false for every row whose cells can be read."""
        return all(node.kind in _NEVER_IN_DOUBT for node in self._nodes())

    def own_columns(self) -> Names:
        try:
            return _parsed(self.text).columns
        except FormulaError:
            return ()

    def with_names(self, rename: Callable[[str], str]) -> Self:
        changes = {}
        for node in _parsed(self.text).walk():
            if node.kind == "column" and node.span:
                try:
                    name = rename(node.text)
                except WorkbenchError as error:
                    hint = " A text goes in single quotes." if self.text[node.span[0]] == '"' else ""
                    raise FormulaError(f"{error}{hint}", node.span) from None
                if name != node.text:
                    changes[node.span] = quoted(name)
        return replace(self, text=_rewritten(self.text, changes))

    def describe(self, wording: Wording) -> str:
        nodes = self._nodes()
        text = self.text
        if wording.hide:
            literals = {node.span: HIDDEN for node in nodes if node.kind in LITERALS and node.span}
            text = _rewritten(text, literals) if nodes else HIDDEN
        text = " ".join(line.strip() for line in text.strip().splitlines())
        if self.negated and not wording.must:
            return f"not ({text})"
        if nodes and nodes[0].kind == "or":  # the rule's sentence may join it to another test with "and"
            text = f"({text})"
        return f"{text} must be {'false' if self.negated else 'true'}" if wording.must else text

    def needed_values(self) -> tuple[Names, ...]:
        if any(node.kind in _ABOUT_NULL or (node.kind in CONDITIONS and not node.columns) for node in self._nodes()):
            return ()
        if any(map(tested_for_emptiness, self._nodes())):
            return ()
        return (self.own_columns(),)

    def demanded(self) -> RowTest:
        return _Demanded(self.text, negated=self.negated)

    def bind(self, table: Table) -> Evaluator:
        root = _parsed(self.text)
        test = Binder(table, root.columns).test(root, self.excuses_nulls)

        def in_part(chunk: Chunk) -> Truth:
            answers = test(chunk)
            return np.broadcast_to(settled(answers.opposite if self.negated else answers.holds), chunk.rows)

        def evaluate(chunk: Chunk) -> Truth:
            return np.concatenate([np.zeros(0, np.int8), *map(in_part, chunk.parts(root.columns))])

        return evaluate


@dataclass(frozen=True)
class _Demanded(Formula):
    """A formula as a rule means it, with comparisons of nothing but NULLs excused. It is never saved."""

    excuses_nulls = True
