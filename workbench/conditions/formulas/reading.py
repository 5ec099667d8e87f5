"""Reading columns, literals and results as the sort of value that a formula needs of them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.conditions.base import Table
from workbench.conditions.formulas import dates
from workbench.conditions.formulas.exact import Exact, from_measures
from workbench.conditions.formulas.terms import (
    KNOWN,
    MISSING,
    UNREADABLE,
    WAIVED,
    Cells,
    Sort,
    Term,
    constant,
    derived,
    once_for_each_value,
)
from workbench.conditions.formulas.tree import Node
from workbench.conditions.measuring import Scale, are_mostly_words, parse, scale_of
from workbench.conditions.values import Chunk, Flags, Measures, Values, among
from workbench.model.control import WorkbenchError
from workbench.model.report import Column
from workbench.model.values import DAY, Kind, magnitude, spell_moment, spell_number
from workbench.sources.arrow import TEXT, to_numpy
from workbench.sources.spelling.base import matches

DAYS = "days"  # the unit of a difference between dates
SCALES = {Sort.NUMBER: Scale.NUMBER, Sort.DATE: Scale.DATE, Sort.TIME: Scale.TIME}
_SORTS = {scale: sort for sort, scale in SCALES.items()}
_EXAMPLES = {Sort.NUMBER: "1234.5", Sort.DATE: "'2024-01-31'", Sort.TIME: "'08:15'", Sort.SPAN: "INTERVAL 7 DAY"}
_YES = ("true", "t", "yes", "y", "1")
_NO = ("false", "f", "no", "n", "0")


def _not_the_sort(term: Term, sort: Sort) -> WorkbenchError:
    return WorkbenchError(f"The formula needs {sort.value}, but {term.label} is {term.sort.value}.")


def _unit_of(sort: Sort) -> int:
    return 1 if sort is Sort.NUMBER else DAY


def _natural_sort(column: Column) -> Sort:
    if scale := scale_of(column):
        return _SORTS[scale]
    return Sort.TRUTH if column.kind is Kind.BOOLEAN else Sort.TEXT


def column_term(table: Table, name: str) -> Term:
    column = table.column(name)
    term = _column_as(table, name, _natural_sort(column))
    if term.sort is not Sort.TEXT:
        return term
    is_open = column.kind is Kind.TEXT or table.nulls(name) == table.rows
    return replace(term, is_open=is_open, likely=cache(partial(_likely, table, name)))


def _likely(table: Table, name: str) -> Sort | None:
    gauge = max((table.gauge(name, scale) for scale in Scale), key=lambda candidate: candidate.parsed_rows)
    if not gauge.parsed_rows or are_mostly_words([(gauge, table.pieces(name))]):
        return None
    return _SORTS[gauge.scale]


def _column_as(table: Table, name: str, sort: Sort) -> Term:
    column = table.column(name)
    natural = _natural_sort(column)
    can_be_read = natural in (sort, Sort.TEXT) or sort is Sort.TEXT or (natural, sort) == (Sort.NUMBER, Sort.TRUTH)
    if sort is Sort.SPAN or not (can_be_read or table.nulls(name) == table.rows):
        raise WorkbenchError(f"The formula needs {sort.value}, but {name} is {natural.value}.")
    gauge = table.gauge(name, SCALES[sort]).checked() if sort in SCALES else None

    def compute(chunk: Chunk) -> Cells:
        values = chunk.values[name]
        if gauge:
            data, known = from_measures(Measures.of(gauge.convert(values)), _unit_of(sort))
        else:
            data, known = (_as_texts if sort is Sort.TEXT else _as_truths)(values)
        state = np.where(known, KNOWN, UNREADABLE)
        state[-1] = MISSING
        return Cells(data, state, state != MISSING)

    term = Term(sort, once_for_each_value(compute, [name]), (name,), name, read_as=partial(_column_as, table, name))
    if gauge is None:
        return term
    return replace(term, zone=gauge.column.zone, unit=column.spelling if sort is Sort.NUMBER else "")


def _as_texts(values: Values) -> tuple[pa.Array, Flags]:
    return pa.concat_arrays([values.texts.cast(TEXT), pa.array([""], TEXT)]), np.ones(len(values) + 1, bool)


def _as_truths(values: Values) -> tuple[Exact, Flags]:
    words = pc.utf8_lower(pc.utf8_trim(values.whole, " "))
    yes, no = (np.append(among(words, wanted), False) for wanted in (_YES, _NO))
    return Exact.whole(yes), yes | no


def null_term(sort: Sort = Sort.TEXT) -> Term:
    return replace(constant(sort, "" if sort is Sort.TEXT else Exact.of(0), WAIVED), read_as=null_term, is_open=True)


def value_of(text: str, sort: Sort) -> Fraction | None:
    """The value of a literal, which is spelled as in a report, or None if it is not of this sort."""
    if sort is Sort.TRUTH:
        return Fraction(text.lower() in _YES) if text.lower() in (*_YES, *_NO) else None
    try:
        return magnitude(text, SCALES[sort].kind) / _unit_of(sort) if sort in SCALES else None
    except ValueError:
        return None


def literal_term(text: str, sort: Sort, is_quoted: bool) -> Term:
    if sort is Sort.TEXT:
        term = replace(constant(sort, text), is_open=is_quoted)
    elif (value := value_of(text, sort)) is not None:
        has_offset = sort is Sort.DATE and re.search(r":\d\d(\.\d+)?(Z|[-+][\d:]+)\s*$", text)
        term = replace(constant(sort, Exact.of(value)), zone="+00:00" if has_offset else "")
    else:
        example = f", written as in {_EXAMPLES[sort]}" if sort in _EXAMPLES else ""
        raise WorkbenchError(f"The formula needs {sort.value}{example}.", f'It has "{text}".')
    return replace(term, literal=text, read_as=partial(literal_term, text, is_quoted=False))


def as_sort(term: Term, sort: Sort, table: Table) -> Term:
    if term.sort is sort:
        return term
    if sort is Sort.SPAN and term.unit == DAYS:
        return replace(term, sort=sort, read_as=None)
    if term.read_as:
        return term.read_as(sort)
    if term.sort is Sort.TEXT and sort in SCALES:
        has_commas = sort is Sort.NUMBER and any(
            "," in table.gauge(name, Scale.NUMBER).conventions for name in term.columns
        )
        return _parsed(term, sort, has_commas)
    if sort is Sort.TEXT and term.sort in SCALES:
        return _spelled(term)
    raise _not_the_sort(term, sort)


def refuse_decimal_commas(node: Node, table: Table) -> None:
    """In a list, 1000,50 is two numbers. Beside a column that is written so, it may well be meant as one."""
    if node.kind not in ("in", "LEAST", "GREATEST", "COALESCE"):
        return
    for one, other in pairwise(node.parts):
        is_tight = one.span and other.span and one.span[1] + 1 == other.span[0]
        if is_tight and one.kind == other.kind == "number" and other.text.isdigit():
            name = next((column for column in node.columns if _has_decimal_commas(column, table)), None)
            if name is not None:
                raise WorkbenchError(
                    f"{name} has decimal commas, so a comma between digits could make one number or two. Write one as "
                    "1234.5, and two with a space after the comma.",
                    f'It has "{one.text},{other.text}".',
                )


def _has_decimal_commas(name: str, table: Table) -> bool:
    kind = table.column(name).kind
    if not (kind.is_number or kind is Kind.TEXT):
        return False
    gauge = table.gauge(name, Scale.NUMBER)
    return bool(gauge.parsed_rows) and "," in gauge.conventions and gauge.column.kind is not Kind.INTEGER


def _numbers_in(texts: pa.Array, has_commas: bool) -> tuple[Exact, Flags]:
    """Where the column may have decimal commas, 1.500 could be either of two numbers."""
    is_plain = matches(texts, r" *[-+]?(\d+(\.\d+)?|\.\d+) *")
    if has_commas:
        is_plain = is_plain & ~matches(texts, r" *[-+]?\d{1,3}\.\d{3} *")
    return from_measures(Measures.of(parse(pc.if_else(is_plain, texts, ""), Scale.NUMBER, ".")))


def _moments_in(texts: pa.Array, sort: Sort) -> tuple[Exact, Flags]:
    moments = [value_of(text, sort) for text in texts.to_pylist()]
    known = np.array([moment is not None for moment in moments])
    return Exact.of_each([(moment or 0).as_integer_ratio() for moment in moments]), known


def _parsed(term: Term, sort: Sort, has_commas: bool) -> Term:
    """Reads the text that a function gave. It has a value only if it is spelled as a formula would spell it."""

    def compute(chunk: Chunk) -> Cells:
        cells = term.compute(chunk)
        encoded = pc.dictionary_encode(cells.data)
        texts, places = encoded.dictionary, to_numpy(encoded.indices)
        values, known = _numbers_in(texts, has_commas) if sort is Sort.NUMBER else _moments_in(texts, sort)
        return replace(cells, data=values.take(places)).doubting(~known[places])

    return Term(sort, once_for_each_value(compute, term.columns), term.columns)


def _spelled(term: Term) -> Term:
    def spell(value: Fraction) -> str:
        if term.sort is Sort.NUMBER:
            return spell_number(value, Kind.DECIMAL)
        return spell_moment(int(value * DAY), Kind.DATE if term.sort is Sort.DATE else Kind.TIME, term.zone)

    def compute(chunk: Chunk) -> Cells:
        cells = term.compute(chunk)
        texts = pa.array(map(cache(spell), cells.data.fractions()), TEXT)
        return replace(cells, data=texts if len(texts) == chunk.rows else pa.repeat(texts[0], chunk.rows))

    return Term(Sort.TEXT, once_for_each_value(compute, term.columns), term.columns)


def shared_sort(terms: Sequence[Term], may_be_words: bool) -> Sort:
    """The sort in which terms that meet are all read. With `may_be_words`, a literal such as 'n/a' makes it text."""
    fixed = [term.sort for term in terms if not term.is_open]
    words = [term.literal for term in terms if term.is_open and term.literal is not None]
    if Sort.TRUTH in fixed:
        return Sort.TRUTH
    if may_be_words and any(not re.search(r"\d", word) for word in words):
        return Sort.TEXT
    for sort in (Sort.SPAN, Sort.DATE, Sort.TIME, Sort.NUMBER, Sort.TEXT):
        if sort in fixed:
            return sort
    return next((likely for term in terms if (likely := term.likely())), Sort.TEXT)


def alike(terms: Sequence[Term], sort: Sort, table: Table) -> list[Term]:
    """Reads terms as one sort. A date that the formula itself gives takes the zone of the columns that it meets."""
    converted = [as_sort(term, sort, table) for term in terms]
    if len(units := {term.unit: term for term in converted if term.unit}) > 1:
        first, second, *_ = (f"{term.label} is in {unit}" for unit, term in units.items())
        raise WorkbenchError(f"Amounts cannot be added or compared where {first} and {second}.")
    zone = next((term.zone for term in converted if term.zone and term.columns), "")
    return [term if term.columns or term.zone else dates.in_zone(term, zone) for term in converted]


def keeping_marks(result: Term, terms: Sequence[Term]) -> Term:
    """The result, in the zone and the unit of the terms that it is made of."""
    zone = next((term.zone for term in terms if term.zone), "")
    return replace(result, zone=zone, unit=next((term.unit for term in terms if term.unit), ""))


def whole_number(term: Term) -> Term:
    """Databases disagree on whether a cast rounds or cuts, so a fraction cannot be told."""
    return derived(Sort.NUMBER, lambda numbers: numbers, term, doubt=lambda numbers: ~numbers.is_whole())
