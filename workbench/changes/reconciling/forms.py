"""When two cells are equal in value. Each pair of columns has a form, in which equal cells are spelled alike."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from decimal import Context, Decimal, InvalidOperation
from enum import Enum, auto
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.changes.reconciling.arrays import array_as_json
from workbench.changes.reconciling.terms import Leniency
from workbench.conditions.measuring import Scale, parse, scale_of
from workbench.conditions.values import Flags
from workbench.model.report import Column
from workbench.model.values import DAY, SECOND, Kind, spell_duration
from workbench.sources.arrow import TEXT, as_text, tick_length, ticks, to_numpy
from workbench.tables.stand_ins import TRUTH_DIGITS, is_uuid

_UUID = r"^\{?[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\}?$"
_BARE_UUID = r"^(0x)?[0-9a-fA-F]{32}$"
_TRUTHS = {"t": "1", "f": "0"} | TRUTH_DIGITS
_WORD = "'"  # starts a text that is no number or time, so that it cannot equal one
_NO_NUMBER = r"^\s|\s$|^[-+]?0\d+$|^\+\d{7,}$"  # spaces, a code's zeros, or a phone number's plus
_DAY_OR_MONTH_FIRST = r"^(0?[1-9]|1[0-2])[-/.](0?[1-9]|1[0-2])[-/.]\d{2,4}\b"
_HOURS = re.compile(r"(-?)([0-9]{1,9}):([0-5][0-9])(?::([0-5][0-9])(?:\.([0-9]{1,9}))?)?")
_EXACT = Context(prec=2_000)


class Form(Enum):
    TEXT = auto()
    NUMBER = auto()
    MOMENT = auto()
    TIME = auto()
    TRUTH = auto()
    UUID = auto()
    JSON = auto()


_FORMS = {Scale.NUMBER: Form.NUMBER, Scale.DATE: Form.MOMENT, Scale.TIME: Form.TIME}
_SCALES = {form: scale for scale, form in _FORMS.items()}


@dataclass(frozen=True)
class Cells:
    """Some rows of a column. `written` is there if a text file's cells have a type, and so also a value."""

    column: Column
    values: pa.Array
    written: pa.Array | None = None

    def take(self, rows: np.typing.NDArray[np.int64]) -> "Cells":
        return Cells(self.column, self.values.take(rows), None if self.written is None else self.written.take(rows))

    def texts(self) -> pa.Array:
        """The cells as the source spells them."""
        if self.written is not None:
            return self.written.cast(TEXT)
        if self.column.kind in (Kind.TEXT, Kind.INTEGER, Kind.NESTED, Kind.OTHER):
            return self.values.cast(TEXT)
        return _by_distinct(self.values, lambda distinct: as_text(pa.chunked_array([distinct])).combine_chunks())


def form_of(left: Column, right: Column) -> Form:
    pair = left, right
    kinds = {left.kind, right.kind}
    if any(map(is_uuid, pair)):
        return Form.UUID
    if Kind.NESTED in kinds:
        return Form.JSON
    if any(column.type_name == "money" for column in pair) and any(column.kind.is_number for column in pair):
        return Form.NUMBER  # PostgreSQL gives it as a text
    # What a database declares as text is meant as text, and a file's copy of it must be spelled the same.
    meets_declared_text = all(column.has_text for column in pair) and not all(column.written for column in pair)
    has_two_units = (
        all(column.kind.is_number and column.spelling for column in pair) and left.spelling != right.spelling
    )
    if meets_declared_text or has_two_units:
        return Form.TEXT
    if Kind.BOOLEAN in kinds:
        return Form.TRUTH
    scales = {scale_of(column) for column in pair if column.kind is not Kind.TEXT}
    return _FORMS[scale] if len(scales) == 1 and (scale := scales.pop()) else Form.TEXT


class Pairing:
    """A column of the left table and one of the right."""

    def __init__(self, left: Column, right: Column, leniency: Leniency) -> None:
        self.left = left
        self.right = right
        self.form = form_of(left, right)
        self.scale = _SCALES.get(self.form)
        self._leniency = leniency
        allowed = {Form.NUMBER: leniency.tolerance, Form.MOMENT: leniency.seconds * SECOND}
        self.tolerance = allowed.get(Form.MOMENT if self.form is Form.TIME else self.form, Decimal(0))
        self.has_two_scales = self.form is Form.NUMBER and (left.spelling == "%") != (right.spelling == "%")
        self.respelt = 0  # cells of two text files that are equal only in value
        self.has_open_dates = False  # some differing dates could have the day or the month first

    def differing(self, left: Cells, right: Cells) -> Flags:
        """For each pair of cells at one position, whether they differ."""
        differs = np.ones(len(left.values), bool)
        is_spelled = self.form is Form.TEXT and (left.written is not None or right.written is not None)
        if left.values.type == right.values.type and not is_spelled and not self.has_two_scales:
            differs = _unequal(left.values, right.values)  # which settles nearly every cell
        rows = np.flatnonzero(differs)
        if len(rows):
            one, other = (
                self.canonical(cells if len(rows) == len(differs) else cells.take(rows)) for cells in (left, right)
            )
            unequal = _unequal(one, other)
            if self.tolerance:
                pairs = zip(one.filter(unequal).to_pylist(), other.filter(unequal).to_pylist(), strict=True)
                unequal[unequal] = [not self._is_near(*pair) for pair in pairs]
            differs[rows] = unequal
        if self.form is Form.NUMBER and left.written is not None and right.written is not None:
            self.respelt += int((_unequal(left.texts(), right.texts()) & ~differs).sum())
        if self.form is Form.MOMENT and differs.any():
            self.has_open_dates |= any(_have_open_dates(cells.take(np.flatnonzero(differs))) for cells in (left, right))
        return differs

    def _is_near(self, one: str | None, other: str | None) -> bool:
        if one is None or other is None:
            return False
        with suppress(InvalidOperation):
            return _EXACT.subtract(Decimal(one), Decimal(other)).copy_abs() <= self.tolerance
        return False

    def column(self, side: int) -> Column:
        """The left column for side 0, and the right one for side 1."""
        return self.right if side else self.left

    def canonical(self, cells: Cells) -> pa.Array:
        """A text for each cell, which is the same exactly for the cells that are equal. NULL stays NULL."""
        if self.scale and cells.column.kind is not Kind.TEXT:
            measures = _measures(cells.values)
            return _hundredths(measures) if cells.column.spelling == "%" else measures
        texts = self._tidied(cells.texts())
        if self.scale:
            return _by_distinct(texts, lambda distinct: self._measures_in_text(distinct, cells.column))
        if self.form is Form.TRUTH:
            return _by_distinct(
                texts, _each(lambda text: _TRUTHS.get(text.lower(), re.sub(r"^([01])\.0*$", r"\1", text)))
            )
        if self.form is Form.JSON:
            if cells.column.type_name.endswith("[]") and self.left.kind is self.right.kind:
                texts = _by_distinct(texts, _each(lambda text: array_as_json(text, cells.column.type_name)))
            return _by_distinct(texts, _each(_sorted_json))
        if Kind.OTHER in (self.left.kind, self.right.kind):  # the kind of a duration
            is_clock = cells.column.kind is Kind.TIME
            texts = _durations(Cells(cells.column, cells.values).texts() if is_clock else texts)
        are_uuids = pc.match_substring_regex(texts, f"{_UUID}|{_BARE_UUID}" if self.form is Form.UUID else _UUID)
        if not pc.any(are_uuids).as_py():
            return texts
        digits = pc.replace_substring_regex(pc.ascii_lower(texts), "^0x|[{}-]", "")
        dashed = pc.replace_substring_regex(digits, "^(.{8})(.{4})(.{4})(.{4})", r"\1-\2-\3-\4-")
        return pc.if_else(are_uuids, dashed, texts)

    def _tidied(self, texts: pa.Array) -> pa.Array:
        leniency = self._leniency
        if leniency.ignores_spaces:
            texts = pc.utf8_trim_whitespace(texts)
        if leniency.ignores_case:
            texts = _by_distinct(texts, _each(str.casefold))
        if leniency.ignores_leading_zeros:
            texts = pc.replace_substring_regex(texts, r"^0+(\d+)$", r"\1")
        return pc.if_else(pc.equal(texts, ""), None, texts) if leniency.empty_is_null else texts

    def _measures_in_text(self, texts: pa.Array, column: Column) -> pa.Array:
        measures = _measures(measures_in(texts, column, _SCALES[self.form]))
        if pc.any(is_percentage := pc.match_substring(texts, "%")).as_py():
            measures = pc.if_else(is_percentage, _hundredths(measures), measures)
        return pc.coalesce(measures, pc.binary_join_element_wise(pa.scalar(_WORD, TEXT), texts, pa.scalar("", TEXT)))

    def numbers(self, cells: Cells) -> pa.Array:
        """The cells as numbers, for the control totals."""
        return measures_in(cells.values, cells.column, Scale.NUMBER) if cells.column.kind is Kind.TEXT else cells.values


def measures_in(texts: pa.Array, column: Column, scale: Scale) -> pa.Array:
    """A text that meets a number or a time counts as one, unless it is a code, has spaces, or can be read two ways."""
    plain = pc.if_else(pc.match_substring_regex(texts, _NO_NUMBER), "?", texts).fill_null("?").cast(TEXT)
    read = partial(parse, plain, scale, zoneless_as_utc=True)
    if scale is not Scale.DATE:
        return read((column.conventions.decimal or ".") if scale is Scale.NUMBER else "")
    if column.conventions.date_order:
        return read(column.conventions.date_order)
    one, other = read("dmy"), read("mdy")
    return pc.if_else(_unequal(_measures(one), _measures(other)), None, one)


def _hundredths(measures: pa.Array) -> pa.Array:
    def moved(text: str) -> str:
        return format(Decimal(text).scaleb(-2, _EXACT).normalize(_EXACT), "f")

    return _by_distinct(measures, _each(moved))


def _durations(texts: pa.Array) -> pa.Array:
    """A count of hours, such as 838:59:59.50, is spelled as a duration is. Any other text stays."""

    def respelled(text: str) -> str:
        if not (found := _HOURS.fullmatch(text)):
            return text
        sign, hours, minutes, seconds, fraction = found.groups(default="0")
        length = (int(hours) * 3600 + int(minutes) * 60 + int(seconds)) * SECOND + int(fraction.ljust(9, "0"))
        return spell_duration(-length if sign else length)

    has_any = pc.any(pc.match_substring(texts, ":")).as_py()
    return _by_distinct(texts, _each(respelled)) if has_any else texts


def _have_open_dates(cells: Cells) -> bool:
    if cells.column.kind is not Kind.TEXT or cells.column.conventions.date_order:
        return False
    return bool(pc.any(pc.match_substring_regex(cells.texts(), _DAY_OR_MONTH_FIRST)).as_py())


def _unequal(one: pa.Array, other: pa.Array) -> Flags:
    """NULL equals NULL."""
    return to_numpy(pc.coalesce(pc.not_equal(one, other), pc.xor(one.is_null(), other.is_null()))).copy()


def _by_distinct(values: pa.Array, convert: Callable[[pa.Array], pa.Array]) -> pa.Array:
    encoded = pc.dictionary_encode(values)
    return convert(encoded.dictionary).take(encoded.indices) if len(encoded.dictionary) else pa.nulls(len(values), TEXT)


def _each(convert: Callable[[str], str]) -> Callable[[pa.Array], pa.Array]:
    return lambda texts: pa.array(map(convert, texts.to_pylist()), TEXT)


def _sorted_json(text: str) -> str:
    def plain(value: object) -> object:
        """Turns numbers into exact texts. Each is wrapped in a list that starts with 1, which no real list does."""
        if isinstance(value, dict):
            return {name: plain(member) for name, member in value.items()}
        if isinstance(value, list):
            return [0, *map(plain, value)]
        return [1, str(_EXACT.plus(value.normalize(_EXACT)))] if isinstance(value, Decimal) else value

    with suppress(ValueError, RecursionError, ArithmeticError):
        return json.dumps(plain(json.loads(text, parse_float=Decimal, parse_int=Decimal)), sort_keys=True)
    return _WORD + text


def _measures(values: pa.Array) -> pa.Array:
    """A number in plain digits without needless zeros, and a date or time as its nanoseconds.

    A float is the shortest decimal that stands for it. A time without a zone counts as one in UTC.
    """
    if pa.types.is_temporal(values.type):
        unit = tick_length(values.type)
        count = ticks(values).cast(pa.int64())
        if unit == DAY:
            count = pc.multiply(count, DAY // SECOND)
            unit = SECOND
        zeros = pc.if_else(pc.equal(count, 0), pa.scalar("", TEXT), pa.scalar(str(unit)[1:], TEXT))
        return pc.binary_join_element_wise(count.cast(TEXT), zeros, pa.scalar("", TEXT))
    texts = values.cast(TEXT)
    if pa.types.is_integer(values.type):
        return texts
    has_exponent = pc.match_substring(texts, "e", ignore_case=True).fill_null(False)
    if pc.any(has_exponent).as_py():
        written_out = _each(lambda text: format(Decimal(text), "f"))(texts.filter(has_exponent))
        texts = pc.replace_with_mask(texts, has_exponent, written_out)
    texts = pc.if_else(pc.match_substring(texts, "."), pc.ascii_rtrim(pc.ascii_rtrim(texts, "0"), "."), texts)
    return pc.if_else(pc.equal(texts, "-0"), pa.scalar("0", TEXT), texts)
