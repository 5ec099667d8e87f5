"""What a column's cells are worth as numbers, dates or times, even where the column is text.

A text column's decimal mark or date order is decided from the cells that parse, however few they are. So a stray word
never changes how the other cells compare.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial

import pyarrow as pa
import pyarrow.compute as pc

from workbench.conditions.flaws import placeholders
from workbench.conditions.values import Flags, Measures, Values
from workbench.model.codes import Remedies, Remedy
from workbench.model.control import WorkbenchError
from workbench.model.report import Column
from workbench.model.selection import DATE_ORDERS, DECIMAL_MARKS
from workbench.model.values import Kind, magnitude
from workbench.sources.arrow import TEXT, describe, to_numpy
from workbench.sources.spelling import inference, numbers
from workbench.sources.spelling.base import Counts, matches
from workbench.sources.spelling.dates import DateSurvey, are_moments

_UNSETTLED = {
    Remedy.DECIMAL: "The mark in the numbers of {} could be a decimal mark or a thousands mark. "
    "Choose the decimal mark.",
    Remedy.DATE_ORDER: "The dates of {} could be read in more than one order of day, month and year. "
    "Choose the date order.",
}
_CODE = r"^\s*0[0-9]+\s*$"


class Scale(StrEnum):
    """The kinds of value that compare with one another."""

    NUMBER = "number"
    DATE = "date"
    TIME = "time"

    @property
    def kind(self) -> Kind:
        return {Scale.NUMBER: Kind.DECIMAL, Scale.DATE: Kind.DATETIME, Scale.TIME: Kind.TIME}[self]

    @property
    def conventions(self) -> tuple[str, ...]:
        return {Scale.NUMBER: DECIMAL_MARKS, Scale.DATE: DATE_ORDERS, Scale.TIME: ("",)}[self]


def scale_of(column: Column) -> Scale | None:
    """The scale that a column's values compare on, or None for plain text and whatever else has no order."""
    kind = column.measured_kind
    if kind.is_number:
        return Scale.NUMBER
    return {Kind.DATE: Scale.DATE, Kind.DATETIME: Scale.DATE, Kind.TIME: Scale.TIME}.get(kind)


def scale_of_literal(text: str) -> Scale | None:
    """A rule spells its values as a report does: 1234.5, 2024-01-31, 08:15."""
    for scale in Scale:
        try:
            magnitude(text, scale.kind)
        except ValueError:
            continue
        return scale
    return None


def is_code(text: str) -> bool:
    """Digits with a leading zero, such as 00530, name something. They are not the same as the number 530."""
    return re.match(_CODE, text) is not None


def are_codes(texts: pa.Array) -> Flags:
    return to_numpy(pc.match_substring_regex(texts, _CODE))


def parse(texts: pa.Array, scale: Scale, convention: str, zoneless_as_utc: bool = False) -> pa.Array:
    """Reads texts as values on a scale. A text that is no such value gives null."""
    if scale is Scale.NUMBER:
        return numbers.values_of(texts, convention)
    survey = DateSurvey(convention)
    survey.add(texts, to_numpy(pa.repeat(1, len(texts))))
    if zoneless_as_utc:
        survey.take_zoneless_as_utc()
    parser = survey.parser()
    return parser.convert(texts) if parser else pa.nulls(len(texts), pa.timestamp("us"))


def parses(texts: pa.Array, scale: Scale, convention: str) -> Flags:
    if scale is Scale.NUMBER:
        return to_numpy(numbers.finite_numbers(texts, convention).is_valid())
    return are_moments(texts, convention)


def could_be_measure(text: str) -> bool:
    """Whether some file might spell a number, a date or a time so."""
    texts = pa.array([text], TEXT)
    return any(parses(texts, scale, convention)[0] for scale in Scale for convention in scale.conventions)


@dataclass(frozen=True)
class Gauge:
    """How one column's cells are read on one scale.

    `column` describes the values that come out. `conventions` has the decimal marks or date orders that fit the cells
    best; if there are several, nothing settles which is meant.
    """

    scale: Scale
    column: Column
    conventions: tuple[str, ...]
    convert: Callable[[Values], pa.Array]
    parsed_rows: int
    problem: str = ""  # why the values cannot be compared
    options: Remedies = ()  # the options that would settle the problem

    def checked(self) -> "Gauge":
        if self.problem:
            raise WorkbenchError(self.problem, options=self.options)
        return self


def gauge_of(column: Column, scale: Scale, rows: int, pieces: Callable[[], Iterable[Values]]) -> Gauge:
    """Decides how a column is read on a scale.

    `pieces` goes through the column's distinct values, which only plain text needs. `rows` counts those not NULL.
    """
    if scale_of(column) is scale:
        convention = column.conventions.decimal if scale is Scale.NUMBER else column.conventions.date_order
        return Gauge(scale, column, (convention or scale.conventions[0],), _typed, rows)
    if column.kind is not Kind.TEXT:
        kind = column.type_name or column.kind
        problem = f"{column.name} ({kind}) holds no value that can be compared with a {scale}." if rows else ""
        return Gauge(scale, replace(column, parses_as=scale.kind), (), _nothing, 0, problem)
    if scale is Scale.NUMBER:
        return _number_gauge(column, pieces())
    return _moment_gauge(column, scale, pieces())


def are_mostly_words(columns: Iterable[tuple[Gauge, Iterable[Values]]]) -> bool:
    """Whether the cells without a value are what the columns are for, as in names among which one reads "0".

    It goes by distinct values, so that no stray word decides it by being common.
    """
    measures = words = 0
    for gauge, pieces in columns:
        for values in pieces:
            known = Measures.of(gauge.convert(values)).known & ~are_codes(values.texts)
            measures += int(known.sum())
            words += int((~known & ~placeholders(values)).sum())
    return words > measures


def _nothing(values: Values) -> pa.Array:
    return pa.nulls(len(values), pa.int64())


def _typed(values: Values) -> pa.Array:
    """A few numbers with leading zeros are misfits to the reader, but have a value as they do in plain text."""
    column = values.column
    typed = values.typed
    if column.parses_as and column.parses_as.is_number and typed.null_count:
        decimal = column.conventions.decimal or "."
        if parses(values.texts.filter(typed.is_null()), Scale.NUMBER, decimal).any():
            return parse(values.texts, Scale.NUMBER, decimal)
    return typed


def _unsettled(option: Remedy, column: Column, conventions: tuple[str, ...]) -> tuple[str, Remedies]:
    """The problem and the option that settles it, if more than one convention is left."""
    if len(conventions) > 1:
        return _UNSETTLED[option].format(column.name), (option,)
    return "", ()


def _settled(best: Sequence[str], hint: str) -> tuple[str, ...]:
    return (hint,) if hint in best else tuple(best)


def _hopeful(pieces: Iterable[Values]) -> Iterator[tuple[pa.Array, Counts]]:
    """The texts that are worth parsing, with their rows. This spares a column of words nearly all the work."""
    for values in pieces:
        worthwhile = matches(values.texts, r"\D{0,40}\d[^@]*")
        if worthwhile.any():
            yield values.texts.filter(worthwhile), values.counts[worthwhile]


def _number_gauge(column: Column, pieces: Iterable[Values]) -> Gauge:
    parsed_rows = dict.fromkeys(Scale.NUMBER.conventions, 0)
    marks = set[str]()
    needs_point = False
    for texts, counts in _hopeful(pieces):
        needs_point |= numbers.has_stored_fraction(texts, column.conventions.stored_numbers)
        for decimal in parsed_rows:
            fits = parses(texts, Scale.NUMBER, decimal)
            parsed_rows[decimal] += int(counts[fits].sum())
            fitting = texts.filter(fits)
            marks |= {mark for mark in ".," if pc.any(pc.match_substring(fitting, mark)).as_py()}
    if needs_point:
        del parsed_rows[","]
    most = max(parsed_rows.values())
    best = [decimal for decimal, rows in parsed_rows.items() if rows == most]
    certain = not marks or (column.conventions.native_numbers and marks == {"."})
    conventions = _settled(best[:1] if certain else best, column.conventions.decimal)
    problem, options = _unsettled(Remedy.DECIMAL, column, conventions)
    convert = partial(_converted, partial(numbers.values_of, decimal=conventions[0]))
    return Gauge(Scale.NUMBER, replace(column, parses_as=Kind.DECIMAL), conventions, convert, most, problem, options)


def _moment_gauge(column: Column, scale: Scale, pieces: Iterable[Values]) -> Gauge:
    surveys = [DateSurvey(order) for order in scale.conventions]
    rows = 0
    for texts, counts in _hopeful(pieces):
        rows += int(counts.sum())
        for survey in surveys:
            survey.add(texts, counts)
    fewest = min(survey.misfit_rows for survey in surveys)
    fittest = [survey for survey in surveys if survey.misfit_rows == fewest]
    best = {survey.order: survey for survey in inference.rivals(fittest)}
    conventions = _settled(list(best), column.conventions.date_order)
    problem, options = _unsettled(Remedy.DATE_ORDER, column, conventions)
    if parser := best[conventions[0]].parser():
        described = describe(column.name, parser.arrow_type)
        measured = replace(column, parses_as=described.kind, zone=described.zone)
        return Gauge(scale, measured, conventions, partial(_converted, parser.convert), rows - fewest, problem, options)
    if fewest < rows:
        problem = f"{column.name} holds times with a zone and times without one, which cannot be compared."
        options = ()
    return Gauge(scale, replace(column, parses_as=scale.kind), conventions, _nothing, rows - fewest, problem, options)


def _converted(convert: Callable[[pa.Array], pa.Array], values: Values) -> pa.Array:
    return convert(values.texts) if len(values) else _nothing(values)
