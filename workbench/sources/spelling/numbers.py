"""Numbers as people write them: 1,234.50 or 1.234,50, with a currency or percent sign, or (negative)."""

from collections.abc import Container
from dataclasses import dataclass, field
from decimal import Decimal
from functools import partial

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.compute as pc

from workbench.model.values import Kind
from workbench.sources.arrow import TEXT, comparable_floats, to_numpy
from workbench.sources.spelling.base import SPACES, Counts, Parser, Survey, matches, rows_missing_from

_CURRENCY_CODES = "USD|EUR|GBP|CHF|JPY|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|INR|CNY|BRL|MXN|ZAR"
_CURRENCY = rf"(?:US|AU|A|CA|C|NZ|HK|R)?\$|[€£¥₹₩₽₺]|(?:{_CURRENCY_CODES})"
NOT_FINITE = r"(?i:[-+]?(?:nan|inf|infinity))"
_CODES = r"(?:(?:1?\d?\d|2[0-5]\d)\.){3}(?:1?\d?\d|2[0-5]\d)|\(\d{3}\)"  # IP addresses and area codes
LIKE_THOUSANDS = r"-?[1-9]\d{0,2}\.\d{3}"  # a fraction that a decimal comma would make a whole number
_MOST_DIGITS = 38
_MOST_DECIMALS = 9  # beyond this, values are measurements rather than amounts
_CODE_SHARE = 0.01  # of rows with a leading zero, above which a column holds codes


def expression(decimal: str, zeros: bool) -> str:
    point = f"[{decimal}]"
    space = f"[{SPACES}]"
    marks = ["[,]" if decimal == "." else "[.]", space, "['’]"]
    grouped = "|".join(rf"[1-9]\d{{0,2}}(?:{mark}\d{{3}})+" for mark in marks)
    if decimal == ".":
        grouped += r"|[1-9]\d?(?:,\d\d)+,\d{3}"  # lakh and crore
    whole = grouped + (r"|\d+" if zeros else r"|0|[1-9]\d*")
    # A bare 9e42 is more likely a code, so an exponent needs a sign or a fraction.
    exponent = rf"\d{point}\d+[eE][-+]?[012]?\d?\d|\d[eE][-+][012]?\d?\d"
    digits = rf"(?:{whole})(?:{point}\d+)?|{point}\d+|{exponent}"
    return (
        rf"{space}*(?P<before>[-+−(]?)(?:(?P<prefix>{_CURRENCY}){space}?)?(?P<sign>[-−(]?)(?P<digits>{digits})"
        rf"(?:{space}?(?P<suffix>{_CURRENCY}|%|kr|zł|Kč))?(?P<after>[-)]?){space}*"
    )


@dataclass
class _Decorations:
    """What was seen beside plain digits: anything at all, a plus sign, and currency or percent signs."""

    any: bool = False
    plus: bool = False
    units: set[str] = field(default_factory=set)


def normalise(values: pa.Array, decimal: str, zeros: bool = False, seen: _Decorations | None = None) -> pa.Array:
    """Each number as a program would write it; null for the rest."""
    seen = seen or _Decorations()
    if pc.all(pc.and_not(pc.ascii_is_decimal(values), pc.starts_with(values, "0"))).as_py():
        return values
    plain = matches(values, rf"-?(?:0|[1-9]\d*)(?:[{decimal}]\d+)?")
    normal = values if decimal == "." else pc.replace_substring(values, ",", ".")
    if plain.all():
        return normal
    seen.any = True
    normal = pc.if_else(plain | matches(values, NOT_FINITE), normal, None)
    decorated = ~plain & matches(values, expression(decimal, zeros))
    if not decorated.any():
        return normal
    parts = pc.extract_regex(values.filter(decorated), f"^{expression(decimal, zeros)}$")
    signs = _joined(parts.field("before"), parts.field("sign"), parts.field("after"))
    units = _joined(parts.field("prefix"), parts.field("suffix"))
    digits = pc.replace_substring_regex(parts.field("digits"), rf"[^\deE+\-{decimal}]", "")
    digits = pc.replace_substring(pc.utf8_lower(digits), ",", ".")
    negative = matches(signs, r"[-−]|\(\)")
    numbers = pc.if_else(negative, pc.utf8_replace_slice(digits, 0, 0, "-"), digits)
    seen.plus |= bool(matches(signs, r"\+").any())
    seen.units |= set(pc.unique(units).to_pylist()) - {""}
    return pc.replace_with_mask(normal, decorated, pc.if_else(negative | matches(signs, r"\+?"), numbers, None))


def _joined(*parts: pa.Array) -> pa.Array:
    return pc.binary_join_element_wise(*parts, pa.scalar("", TEXT))


def _significant(numbers: pa.Array) -> pa.Array:
    return pc.utf8_trim(pc.replace_substring_regex(numbers, r"e.*|[-.]", ""), "0")


class NumberSurvey(Survey):
    """Numbers with one decimal mark. `wanted` is a kind that the user chose, who then gives up leading zeros."""

    def __init__(self, decimal: str, wanted: Kind | None = None) -> None:
        self._decimal = decimal
        self._wanted = wanted
        self._seen = _Decorations()
        self._rows = self._zero_rows = self._percent_rows = self._whole_digits = self._scale = 0
        self._lengths: set[int] = set()
        self._negative = self._scientific = self._not_finite = self._marked = self._commas = False
        self._floats_keep_digits = self._all_codes = True
        self._scales: set[int] = set()
        self._padded = self._minus_zero = False

    def add(self, values: pa.Array, counts: Counts) -> None:
        normal = self._numbers(values, self._seen)
        self._all_codes = self._all_codes and bool(matches(values, _CODES).all())
        self._rows += int(counts.sum())
        self.misfit_rows += rows_missing_from(normal, counts)
        self._lengths |= set(pc.min_max(pc.binary_length(values)).as_py().values())
        if normal.null_count:
            self._zero_rows += int(counts[matches(values, r"0\d+") & to_numpy(normal.is_null())].sum())
            values = values.filter(normal.is_valid())
            counts = counts[to_numpy(normal.is_valid())]
            normal = normal.drop_null()
        if self._seen.any:
            self._percent_rows += int(counts[matches(values, ".*%.*")].sum())
            self._marked |= bool(matches(values, ".*[.,].*").any())
            self._commas |= bool(pc.any(pc.match_substring(values, ",")).as_py())
            not_finite = matches(normal, NOT_FINITE)
            self._not_finite |= bool(not_finite.any())
            normal = normal.filter(~not_finite)
        if len(normal):
            self._measure(normal)

    def _numbers(self, values: pa.Array, seen: _Decorations | None = None) -> pa.Array:
        normal = normalise(values, self._decimal, self._wanted is not None, seen)
        return pc.if_else(matches(normal, r"-?\d+"), normal, None) if self._wanted is Kind.INTEGER else normal

    def _measure(self, normal: pa.Array) -> None:
        end = to_numpy(pc.binary_length(normal))
        exponent = np.zeros(1, np.int64)
        if self._seen.any and ((at := to_numpy(pc.find_substring(normal, "e"))) >= 0).any():
            self._scientific = True
            powers = pc.if_else(at >= 0, pc.replace_substring_regex(normal, r"^.*e\+?", ""), None)
            end = np.where(at >= 0, at, end)
            exponent = to_numpy(powers.cast(pa.int64()).fill_null(0))
        point = to_numpy(pc.find_substring(normal, "."))
        negative = to_numpy(pc.starts_with(normal, "-"))
        self._marked |= bool((point >= 0).any())
        self._negative |= bool(negative.any())
        scales = np.where(point >= 0, end - point - 1, 0) - exponent
        self._scales |= {int(scales.min()), int(scales.max())}
        self._scale = max(0, *self._scales)
        self._padded |= bool((to_numpy(pc.ends_with(normal, "0")) & (point >= 0)).any())
        self._minus_zero |= bool(negative.any() and matches(normal.filter(negative), r"-[0.]+").any())
        whole_digits = np.where(point >= 0, point, end) - negative + exponent
        self._whole_digits = max(self._whole_digits, int(whole_digits.max()))
        if self._floats_keep_digits and (end > 15).any():
            long = normal.filter(end > 15)
            self._floats_keep_digits = _significant(long).equals(_significant(long.cast(pa.float64()).cast(TEXT)))

    def parser(self) -> Parser | None:
        codes = self._zero_rows > _CODE_SHARE * self._rows or (self._zero_rows and len(self._lengths) == 1)
        phone_numbers = self._seen.plus and not self._negative and not self._scale and self._whole_digits > 6
        if self._wanted is None and (codes or self._all_codes or phone_numbers or not self._whole_digits + self._scale):
            return None
        if len(self._seen.units) > 1 or 0 < self._percent_rows < self._rows - self.misfit_rows:
            return None  # dollars and euros, or percentages and plain numbers, do not add up
        arrow_type = self._arrow_type()
        return Parser(
            arrow_type,
            partial(self._convert, arrow_type),
            self.misfit_rows,
            question="decimal" if self._marked else "",
            answer=self._decimal,
            spelling="".join(self._seen.units),
            one_spelling=not (self._seen.any or self._minus_zero or (self._padded and len(self._scales) > 1)),
            points_only=not self._commas,
            lossless=arrow_type != pa.float64() or self._floats_keep_digits,
        )

    def _arrow_type(self) -> pa.DataType:
        digits = max(1, self._whole_digits + self._scale)
        measured = self._scientific or self._scale > _MOST_DECIMALS or self._wanted is Kind.FLOAT
        if self._not_finite or digits > _MOST_DIGITS or (measured and self._floats_keep_digits):
            return pa.float64()
        if not self._scale and digits <= 18 and not self._scientific and self._wanted is not Kind.DECIMAL:
            return pa.int64()
        return pa.decimal128(digits, self._scale)

    def _convert(self, arrow_type: pa.DataType, values: pa.Array) -> pa.Array:
        as_written = not self._seen.any and not self.misfit_rows and (self._decimal == "." or not self._marked)
        numbers = (values if as_written else self._numbers(values)).cast(arrow_type)
        return comparable_floats(numbers) if arrow_type == pa.float64() else numbers


class EveryText:
    """Contains every text. It serves a source that cannot say which of a column's cells are stored as numbers."""

    def __contains__(self, text: object) -> bool:
        return True


def has_three_decimals(number: str) -> bool:
    """Whether a stored number is spelled like 1.500, which a decimal comma would make a whole number."""
    return number[-4:-3] == "."


def has_stored_fraction(texts: pa.Array, stored: Container[str]) -> bool:
    """Whether a text such as 1.500 is stored as a number, which shows that the decimal mark is a point."""
    return bool(stored) and any(text in stored for text in texts.filter(matches(texts, LIKE_THOUSANDS)).to_pylist())


def finite_numbers(texts: pa.Array, decimal: str) -> pa.Array:
    """Like `normalise`, for any text that has a value. Leading zeros are allowed, and words such as NaN are not."""
    is_number = matches(texts, expression(decimal, zeros=True))
    return _in_place(normalise(texts.filter(is_number), decimal, zeros=True), is_number)


def _in_place(some: pa.Array, places: npt.NDArray[np.bool_]) -> pa.Array:
    """Undoes a filter, with null in the other places. Filtering first spares a column of words nearly all the work."""
    return some if places.all() else some.take(pa.array(np.cumsum(places) - 1, mask=~places))


def values_of(texts: pa.Array, decimal: str) -> pa.Array:
    """The value of each text that is a number: exact, unless they span more digits than a decimal type holds."""
    normal = finite_numbers(texts, decimal)
    return _in_place(_values_of_normal(normal.drop_null()), to_numpy(normal.is_valid()))


def _values_of_normal(normal: pa.Array) -> pa.Array:
    powers = matches(normal, ".*e.*")
    if powers.any():
        expanded = [format(Decimal(text), "f") for text in normal.filter(powers).to_pylist()]
        normal = pc.replace_with_mask(normal, powers, pa.array(expanded, normal.type))
    try:
        return exact_numbers(pa.chunked_array([normal]), None).combine_chunks()
    except pa.ArrowInvalid:
        return normal.cast(pa.float64())


def exact_numbers(texts: pa.ChunkedArray, scale: int | None) -> pa.ChunkedArray:
    """Reads decimals as a database prints them. Raises ArrowInvalid if no type keeps them all."""
    if pc.any(pc.match_substring_regex(texts, "[NI]")).as_py():  # only floats have NaN and infinity
        floats = texts.cast(pa.float64())
        finite = pc.is_finite(floats)
        if not _significant(texts.filter(finite)).equals(_significant(floats.filter(finite).cast(texts.type))):
            raise pa.ArrowInvalid("digits would be lost")
        return floats
    if scale is None:
        scale = pc.max(pc.binary_length(pc.replace_substring_regex(texts, r"^[^.]*\.?", ""))).as_py()
    scale = max(scale or 0, 0)
    digits = (pc.max(pc.binary_length(pc.replace_substring_regex(texts, r"-|\..*", ""))).as_py() or 1) + scale
    if digits > 2 * _MOST_DIGITS:
        raise pa.ArrowInvalid("too many digits")
    return texts.cast((pa.decimal128 if digits <= _MOST_DIGITS else pa.decimal256)(digits, scale))
