"""The operators and functions that give a value."""

import operator
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial, reduce

import numpy as np

from workbench.conditions.base import Table
from workbench.conditions.formulas import dates, texts
from workbench.conditions.formulas.exact import Exact
from workbench.conditions.formulas.reading import (
    DAYS,
    alike,
    as_sort,
    keeping_marks,
    shared_sort,
    value_of,
    whole_number,
)
from workbench.conditions.formulas.terms import MISSING, UNREADABLE, Cells, Sort, Term, columns_of, constant, derived
from workbench.conditions.formulas.vocabulary import DAYS_IN, MONTHS_IN
from workbench.conditions.truth import CANNOT_TELL, TRUE, Truth
from workbench.conditions.values import Chunk
from workbench.model.control import WorkbenchError
from workbench.model.values import DAY, SECOND, zone_offset

_MOST_DECIMALS = 60
_HIGHEST_POWER = 20
_MOMENTS = (Sort.DATE, Sort.TIME)
_CASTS = {"INT": Sort.NUMBER, "DECIMAL": Sort.NUMBER, "TEXT": Sort.TEXT, "DATE": Sort.DATE, "TIMESTAMP": Sort.DATE}


@dataclass(frozen=True)
class Whens:
    """The conditions of a CASE, and the columns that they are about."""

    tests: Sequence[Callable[[Chunk], Truth]]
    columns: tuple[str, ...]


class Operations:
    def __init__(self, table: Table, zone: str) -> None:
        """`zone` is the one whose clocks say what time it is. Without one, this machine's do."""
        self._table = table
        now = time.time_ns()
        self._now = Fraction(now + (zone_offset(now, zone) if zone else time.localtime().tm_gmtoff * SECOND), DAY)

    def _as(self, sort: Sort, terms: Sequence[Term]) -> list[Term]:
        return [as_sort(term, sort, self._table) for term in terms]

    def apply(self, kind: str, given: Sequence[Term], text: str) -> Term:
        """`kind` and `text` are those of the formula's node."""
        match kind:
            case "+" | "-":
                return self._sum(kind, *given)
            case "*" | "/" | "MOD":
                return self._product(kind, *given)
            case "ABS" | "FLOOR" | "CEIL" | "ROUND" | "TRUNC" | "POWER":
                return self._of_a_number(kind, *given)
            case "LEAST" | "GREATEST":
                return self._extreme("<" if kind == "LEAST" else ">", given)
            case "COALESCE":
                return self.choice(given, None)
            case "CAST":
                (term,) = self._as(_CASTS[text], given)
                term = replace(term, name="", literal=None, is_open=False, read_as=None)
                if text == "INT":
                    return whole_number(term)
                return dates.day_of(term) if text == "DATE" else term
            case "||":
                return texts.joined(*self._as(Sort.TEXT, given))
            case "CONCAT":
                return texts.joined(*map(texts.empty_if_null, self._as(Sort.TEXT, given)))
            case "LENGTH":
                return texts.length_of(*self._as(Sort.TEXT, given))
            case _ if kind in texts.FURTHER_ARGUMENTS:
                further = self._as(texts.FURTHER_ARGUMENTS[kind], given[1:])
                return texts.changed(kind, *self._as(Sort.TEXT, given[:1]), *further)
        return self._of_dates(kind, given, text)

    def _of_dates(self, kind: str, given: Sequence[Term], unit: str) -> Term:
        if kind in ("NOW", "TODAY"):
            seconds = self._now // DAYS_IN["SECOND"] * DAYS_IN["SECOND"]
            return constant(Sort.DATE, Exact.of(seconds if kind == "NOW" else self._now // 1))
        if kind == "interval":
            if unit in MONTHS_IN:
                raise WorkbenchError("Months and years differ in length, so they can only be added to a date.")
            return derived(Sort.SPAN, lambda count: count * Exact.of(DAYS_IN[unit]), *self._as(Sort.NUMBER, given))
        is_of_the_clock = (unit or kind) in ("HOUR", "MINUTE", "SECOND")
        are_times = is_of_the_clock and any(_measured(term) is Sort.TIME for term in given)
        moments = alike(given, Sort.TIME if are_times else Sort.DATE, self._table)
        if kind in ("DATEDIFF", "TIMESTAMPDIFF"):
            return dates.between(unit, moments[0], moments[1], only_whole=kind == "TIMESTAMPDIFF")
        return dates.day_of(*moments) if kind == "DATE" else dates.part_of(kind, *moments)

    def months_later(self, sign: str, date: Term, count: Term, unit: str) -> Term:
        factor = Exact.of(MONTHS_IN[unit] * (1 if sign == "+" else -1))
        months = derived(Sort.NUMBER, lambda units: units * factor, *self._as(Sort.NUMBER, [count]))
        return dates.months_later(as_sort(date, Sort.DATE, self._table), months)

    def _sum(self, sign: str, left: Term, right: Term) -> Term:
        function = operator.add if sign == "+" else operator.sub
        first, second = _measured(left), _measured(right)
        if sign == "+" and first not in _MOMENTS and (second in _MOMENTS or (first is Sort.SPAN and not second)):
            return self._sum(sign, right, left)
        if first is None:  # text of no clear sort takes its sort from the other side
            first = Sort.DATE if second is Sort.SPAN else second or Sort.NUMBER
        if second is None:
            second = Sort.NUMBER if sign == "+" and first is Sort.DATE else first
        if first in _MOMENTS and sign == "-" and second in _MOMENTS:
            # A difference of times is no plain number, or `closes - opens <= 8` would be about days and always hold.
            result = Sort.NUMBER if first is Sort.DATE else Sort.SPAN
            return replace(derived(result, function, *alike([left, right], first, self._table)), unit=DAYS)
        if first in _MOMENTS:
            step = Sort.NUMBER if first is Sort.DATE and second is not Sort.SPAN else Sort.SPAN
            (moment,) = self._as(first, [left])
            return keeping_marks(derived(first, function, moment, *self._as(step, [right])), [moment])
        sort = Sort.SPAN if Sort.SPAN in (first, second) else Sort.NUMBER
        sides = alike([left, right], sort, self._table)
        return keeping_marks(derived(sort, function, *sides), sides)

    def _product(self, kind: str, left: Term, right: Term) -> Term:
        if kind == "*" and right.sort is Sort.SPAN:
            left, right = right, left
        sort = Sort.SPAN if left.sort is Sort.SPAN else Sort.NUMBER
        sides = *self._as(sort, [left]), *self._as(Sort.NUMBER, [right])
        if kind == "*":
            return derived(sort, operator.mul, *sides)
        function = operator.truediv if kind == "/" else operator.mod
        return derived(sort, function, *sides, doubt=lambda _, divisor: divisor.is_zero())

    def _of_a_number(self, kind: str, term: Term, setting: Term | None = None) -> Term:
        sort = Sort.SPAN if kind == "ABS" and term.sort is Sort.SPAN else Sort.NUMBER
        number = as_sort(term, sort, self._table)
        if kind == "POWER":
            exponent = _small_whole(setting, 0, _HIGHEST_POWER, "The exponent of POWER")
            return derived(sort, lambda base: reduce(operator.mul, [base] * exponent, Exact.of(1)), number)
        decimals = _small_whole(setting, -_MOST_DECIMALS, _MOST_DECIMALS, f"The number of decimals of {kind}")
        scale = Exact.of(Fraction(10) ** decimals)
        functions: dict[str, Callable[[Exact], Exact]] = {
            "ABS": abs,
            "FLOOR": Exact.floor,
            "CEIL": lambda value: -(-value).floor(),
            "ROUND": lambda value: (value * scale).rounded() / scale,
            "TRUNC": lambda value: (value * scale).truncated() / scale,
        }
        return keeping_marks(derived(sort, functions[kind], number), [number])

    def _extreme(self, sign: str, given: Sequence[Term]) -> Term:
        sort = shared_sort(given, may_be_words=False)
        terms = alike(given, Sort.NUMBER if sort is Sort.TEXT else sort, self._table)

        def extreme(*values: Exact) -> Exact:
            return reduce(lambda best, other: other.where(other.compared(sign, best), best), values)

        return keeping_marks(derived(terms[0].sort, extreme, *terms), terms)

    def choice(self, results: Sequence[Term], conditions: Whens | None, sort: Sort | None = None) -> Term:
        """The result whose condition is the first to hold or, without conditions, the first that is not NULL."""
        is_open = sort is None and all(term.is_open for term in results)
        sort = sort or (Sort.TEXT if is_open else shared_sort(results, may_be_words=True))
        terms = alike(results, sort, self._table)

        def compute(chunk: Chunk) -> Cells:
            *earlier, chosen = (term.compute(chunk) for term in terms)
            for at, cells in reversed(list(enumerate(earlier))):
                if conditions is None:
                    chosen = cells.where(cells.state < MISSING, chosen)
                else:
                    chosen = _branch(conditions.tests[at](chunk), cells, chosen)
            for name in conditions.columns if conditions else ():  # a NULL that a value chose has no excuse
                chosen = replace(chosen, filled=chosen.filled | (chunk.values[name].filled & (chosen.state == MISSING)))
            return chosen

        return replace(
            keeping_marks(Term(sort, compute), terms),
            columns=tuple(dict.fromkeys(columns_of(terms) + (conditions.columns if conditions else ()))),
            read_as=partial(self.choice, results, conditions),
            is_open=is_open,
            likely=lambda: next((likely for term in results if (likely := term.likely())), None),
        )


def _branch(holds: Truth, then: Cells, otherwise: Cells) -> Cells:
    chosen = then.where(holds == TRUE, otherwise)
    unsure = holds == CANNOT_TELL
    return Cells(chosen.data, np.where(unsure, UNREADABLE, chosen.state), chosen.filled | unsure)


def _measured(term: Term) -> Sort | None:
    """The sort that a term has in a sum, or None for text that suggests none."""
    if term.sort is not Sort.TEXT:
        return term.sort
    if term.literal is not None:
        return next((sort for sort in (Sort.NUMBER, *_MOMENTS) if value_of(term.literal, sort) is not None), None)
    return term.likely()


def _small_whole(term: Term | None, least: int, most: int, what: str) -> int:
    if term is None:
        return 0
    value = value_of(term.literal or "", Sort.NUMBER)
    if value is None or value.denominator != 1 or not least <= value <= most:
        raise WorkbenchError(f"{what} must be written as a whole number from {least} to {most}.")
    return int(value)
