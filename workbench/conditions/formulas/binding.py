"""A formula's tree, bound to a table, as something that judges rows."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce

import numpy as np

from workbench.conditions.base import RowTest, Table
from workbench.conditions.formulas import texts
from workbench.conditions.formulas.answers import Answers, with_nulls
from workbench.conditions.formulas.exact import Exact
from workbench.conditions.formulas.operations import Operations, Whens
from workbench.conditions.formulas.plain_tests import plain_test
from workbench.conditions.formulas.reading import (
    alike,
    as_sort,
    column_term,
    literal_term,
    null_term,
    refuse_decimal_commas,
    shared_sort,
)
from workbench.conditions.formulas.terms import (
    KNOWN,
    MISSING,
    UNREADABLE,
    WAIVED,
    Cells,
    Sort,
    Term,
    once_for_each_value,
)
from workbench.conditions.formulas.tree import COMPARISONS, CONDITIONS, Node, tested_for_emptiness
from workbench.conditions.formulas.vocabulary import MONTHS_IN
from workbench.conditions.truth import CANNOT_TELL, TRUE, Truth, truth_of
from workbench.conditions.values import OPERATORS, Chunk, compare_texts
from workbench.model.control import WorkbenchError

_LITERALS = {"number": Sort.NUMBER, "text": Sort.TEXT, "date": Sort.DATE, "time": Sort.TIME, "truth": Sort.TRUTH}


Test = Callable[[Chunk], Answers]


class Binder:
    def __init__(self, table: Table, columns: Sequence[str]) -> None:
        self._table = table
        self._operations = Operations(table, next(filter(None, (table.column(name).zone for name in columns)), ""))

    def test(self, node: Node, excuses: bool) -> Test:
        """With `excuses`, as in a rule, a comparison is excused in a row where all of its columns are NULL."""
        return once_for_each_value(self._test(node, excuses), node.columns)

    def _test(self, node: Node, excuses: bool) -> Test:
        match node.kind:
            case "and" | "or":
                parts = [self.test(part, excuses) for part in node.parts]
                combine = Answers.__and__ if node.kind == "and" else Answers.__or__
                return lambda chunk: reduce(combine, (part(chunk) for part in parts))
            case "not":
                part = self.test(node.parts[0], excuses)
                return lambda chunk: ~part(chunk)
            case "is true":
                part = self.test(node.parts[0], excuses=False)
                return lambda chunk: Answers.of(part(chunk).holds)
            case "case":
                return self._case(node, excuses)
            case "null":
                return self._true_where(null_term(Sort.TRUTH), excuses)
            case kind if kind in CONDITIONS:
                self._refuse_quoted_name(node.parts[0])
                return self._with_empty_cells(node, self._single_test(node, excuses))
        term = self.term(node)
        if term.sort is not Sort.TRUTH:
            problem = f"The formula needs a condition, but {term.label} is {term.sort.value}."
            raise WorkbenchError(f"{problem} Compare it with something.")
        return self._true_where(term, excuses)

    def _refuse_quoted_name(self, subject: Node) -> None:
        """`'email' IS NOT NULL` is about a text, and would hold on any data."""
        if subject.columns:
            return
        words = {part.text.casefold() for part in subject.walk() if part.kind == "text"}
        for name in self._table.names:
            if name.casefold() in words:
                raise WorkbenchError(f'Single quotes make a text. For the column, write "{name}".')

    def _with_empty_cells(self, node: Node, test: Test) -> Test:
        """Whoever compares with '' means the empty cells too, which a text file has as NULL."""
        if not (subject := tested_for_emptiness(node)):
            return test
        term = self.term(subject)
        when_empty = Answers.of(truth_of(np.array([node.kind == "in" or OPERATORS[node.kind]("", "")])))

        def with_empty_cells(chunk: Chunk) -> Answers:
            cells = term.compute(chunk)
            return test(chunk).but((cells.state == MISSING) & ~cells.filled, when_empty)

        return with_empty_cells

    def _single_test(self, node: Node, excuses: bool) -> Test:
        refuse_decimal_commas(node, self._table)
        if node.kind == "is null":
            return self._is_null(node.parts[0])
        if node.kind not in (*COMPARISONS, "in"):
            text, pattern = (as_sort(self.term(part), Sort.TEXT, self._table) for part in node.parts)
            if node.kind == "REGEXP_LIKE":
                return self._true_where(texts.has_match(text, pattern), excuses)
            return self._true_where(texts.like(text, pattern, node.text, node.kind == "ilike"), excuses)
        if plain := plain_test(node, self._table):
            return self._plain(plain, excuses)
        subject, *others = map(self.term, node.parts)
        sign = "=" if node.kind == "in" else node.kind
        tests = [self._compared(sign, subject, other, excuses) for other in others]
        return lambda chunk: reduce(Answers.__or__, (test(chunk) for test in tests))

    def _plain(self, plain: RowTest, excuses: bool) -> Test:
        evaluate = plain.bind(self._table)

        def test(chunk: Chunk) -> Answers:
            nulls = [~chunk.values[name].filled for name in plain.own_columns()]
            return with_nulls(evaluate(chunk), reduce(np.logical_or, nulls), reduce(np.logical_and, nulls) & excuses)

        return test

    def _compared(self, sign: str, left: Term, right: Term, excuses: bool) -> Test:
        is_about_sameness = sign in ("=", "<>")
        sort = shared_sort([left, right], may_be_words=is_about_sameness)
        is_made_text = any(term.sort is Sort.TEXT and not term.is_open for term in (left, right))
        if is_about_sameness and is_made_text and (left.name or right.name):
            sort = Sort.TEXT  # as in TRIM(amount) = amount
        sides = alike([left, right], sort, self._table)

        def test(chunk: Chunk) -> Answers:
            first, second = (side.compute(chunk) for side in sides)
            if sort is Sort.TEXT:
                holds = compare_texts(sign, first.data, second.data)
            else:
                holds = first.data.compared(sign, second.data)
            state = np.maximum(first.state, second.state)
            is_excused = ~(first.filled | second.filled) & excuses
            return with_nulls(truth_of(holds, state == KNOWN), state >= MISSING, is_excused, state == WAIVED)

        return test

    def _true_where(self, term: Term, excuses: bool) -> Test:
        def test(chunk: Chunk) -> Answers:
            cells = term.compute(chunk)
            truth = truth_of(~cells.data.is_zero(), cells.state == KNOWN)
            return with_nulls(truth, cells.state >= MISSING, ~cells.filled & excuses, cells.state == WAIVED)

        return test

    def _is_null(self, node: Node) -> Test:
        if node.kind == "column":
            return lambda chunk: Answers.of(truth_of(~chunk.values[node.text].filled))
        term = self.term(node)

        def test(chunk: Chunk) -> Answers:
            state = term.compute(chunk).state
            return Answers.of(truth_of(state >= MISSING, state != UNREADABLE))

        return test

    def _whens(self, node: Node) -> Whens:
        def bound(part: Node) -> Callable[[Chunk], Truth]:
            test = self.test(part, excuses=False)
            return lambda chunk: test(chunk).holds

        whens = Node("and", node.parts[:-1:2])
        return Whens(list(map(bound, whens.parts)), whens.columns)

    def _case(self, node: Node, excuses: bool) -> Test:
        whens = [self.test(part, excuses=False) for part in node.parts[:-1:2]]
        thens = [self.test(part, excuses) for part in node.parts[1::2]]
        otherwise = self.test(node.parts[-1], excuses)

        def test(chunk: Chunk) -> Answers:
            answers = otherwise(chunk)
            for when, then in reversed(list(zip(whens, thens, strict=True))):
                answers = when(chunk).choosing(then(chunk), answers)
            return answers

        return test

    def term(self, node: Node) -> Term:
        term = self._term(node)
        return replace(term, compute=once_for_each_value(term.compute, node.columns))

    def _term(self, node: Node) -> Term:
        parts = node.parts
        refuse_decimal_commas(node, self._table)
        match node.kind:
            case "column":
                return column_term(self._table, node.text)
            case "null":
                return null_term()
            case kind if kind in _LITERALS:
                return literal_term(node.text, _LITERALS[kind], is_quoted=kind == "text")
            case kind if kind in CONDITIONS:
                return self._truth_as_value(node)
            case "case":
                return self._operations.choice(list(map(self.term, (*parts[1::2], parts[-1]))), self._whens(node))
            case "+" | "-" if parts[1].kind == "interval" and parts[1].text in MONTHS_IN:
                count = self.term(parts[1].parts[0])
                return self._operations.months_later(node.kind, self.term(parts[0]), count, parts[1].text)
        return self._operations.apply(node.kind, list(map(self.term, parts)), node.text)

    def _truth_as_value(self, node: Node) -> Term:
        """Turns a condition into a value, as in (shipped IS NULL) = (carrier IS NULL)."""
        test = self.test(node, excuses=False)

        def compute(chunk: Chunk) -> Cells:
            answers = test(chunk)
            best = np.maximum(answers.holds, answers.opposite)
            state = np.where(best == TRUE, KNOWN, np.where(best == CANNOT_TELL, UNREADABLE, MISSING))
            filled = reduce(np.logical_or, (chunk.values[name].filled for name in node.columns), np.array([False]))
            return Cells(Exact.whole(answers.holds == TRUE), state, filled)

        return Term(Sort.TRUTH, compute, node.columns)
