"""The fields of dates and times in text. Texts that differ only in digits share a shape, which is matched once."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.sources.arrow import TEXT, to_numpy
from workbench.sources.spelling import date_patterns
from workbench.sources.spelling.base import SPACES, matches
from workbench.sources.text_bytes import Ints, bytes_of, strings_of

_DIGIT_FIELDS = ("year", "month", "day", "hour", "minute", "second", "fraction")
_FEW_SHAPES = 20  # for more, it pays to let Arrow compile the expression and sift them
_ZERO = np.uint8(ord("0"))


@dataclass(frozen=True)
class Layout:
    """What one shape has. `spans` gives each field of digits its first byte and its width."""

    expression: str = ""  # empty if the shape is no date
    spans: dict[str, tuple[int, int]] = field(default_factory=dict)
    month: int | None = None  # set if the month is written as a name
    half: str = ""  # am or pm
    zone_sign: int = 0  # 0 without a zone

    @property
    def spells_each_once(self) -> bool:
        """Whether a moment has one spelling in this shape. 12 am is also 0 am, and an instant has a time per zone."""
        return not self.half and "zone_hour" not in self.spans


def with_spaces(expression: str) -> str:
    return f"[{SPACES}]*(?:{expression})[{SPACES}]*"


@lru_cache(10_000)
def _layout(shape: str, expression: str) -> Layout:
    ascii_digits = re.sub(r"(?<!\\)\\d", "[0-9]", with_spaces(expression))
    if not (match := re.fullmatch(ascii_digits, shape, re.IGNORECASE)):
        return Layout()
    texts = {name: text.lower() for name, text in match.groupdict().items() if text}
    starts = {name: len(shape[: match.start(name)].encode()) for name in texts}
    spans = {name: (starts[name], len(texts[name])) for name in _DIGIT_FIELDS if name in texts}
    zone = texts.get("zone", "")
    if zone[:1] in ("+", "-"):
        spans["zone_hour"] = starts["zone"] + 1, 2
        if len(zone) > 3:
            spans["zone_minute"] = starts["zone"] + len(zone) - 2, 2
    month = date_patterns.MONTHS.get(texts["month_name"], 0) if "month_name" in texts else None
    return Layout(expression, spans, month, texts.get("half", ""), -1 if zone[:1] == "-" else int(bool(zone)))


class Fields:
    """The fields of many texts. Each array has an entry for each text or, where all have one shape, a single entry."""

    def __init__(self, texts: pa.Array, expressions: list[str]) -> None:
        texts = texts.cast(TEXT)
        self._offsets, self._data = bytes_of(texts)
        if any(map(date_patterns.has_literal_digits, expressions)):
            shapes, self.shape_of = texts, np.arange(len(texts))
        else:
            shapes, self.shape_of = _shapes(self._offsets, self._data)
        self.fits = np.zeros(len(shapes), bool)  # for each shape
        self.layouts: dict[int, Layout] = {}  # by the position of each shape that fits
        self.shapes: dict[int, str] = {}
        for expression in expressions:
            hopeful = len(shapes) <= _FEW_SHAPES or matches(shapes, f"(?i){with_spaces(expression)}")
            new = np.flatnonzero(~self.fits & hopeful)
            for at, shape in zip(new.tolist(), shapes.take(new).to_pylist(), strict=True):
                if (layout := _layout(shape, expression)).expression:
                    self.fits[at] = True
                    self.layouts[at] = layout
                    self.shapes[at] = shape
            if self.fits.all():
                break

    def each(self, by_shape: dict[int, int], otherwise: int = 0) -> Ints:
        """Gives each text the number of its shape."""
        table = np.full(len(self.fits), otherwise, np.int32)
        table[list(by_shape)] = list(by_shape.values())
        return table if len(table) == 1 else table.take(self.shape_of)

    def width(self, name: str) -> Ints:
        return self.each({at: layout.spans[name][1] for at, layout in self.layouts.items() if name in layout.spans})

    def number(self, name: str, default: int = 0) -> Ints:
        spans = {at: layout.spans[name] for at, layout in self.layouts.items() if name in layout.spans}
        if not spans:
            return np.array([default], np.int32)
        if len(self.fits) == 1:
            start, width = spans[0]
            digits = self._data.reshape(len(self._offsets) - 1, -1)[:, start : start + width]
            return sum((digits[:, at] - _ZERO).astype(np.int32) * 10 ** (width - 1 - at) for at in range(width))  # type: ignore[return-value]
        starts = self._offsets[:-1] + self.each({at: span[0] for at, span in spans.items()})
        widths = self.width(name)
        number = np.where(widths, 0, default).astype(np.int32)
        for at in range(max(width for _, width in spans.values())):
            number = np.where(at < widths, number * 10 + (self._data.take(starts + at, mode="clip") - _ZERO), number)
        return number


def has_one_shape(texts: pa.Array) -> bool:
    return len(_shapes(*bytes_of(texts))[0]) <= 1


def _shapes(offsets: Ints, data: Ints) -> tuple[pa.Array, Ints]:
    """The distinct shapes, in which each digit is 0, and the position of each text's."""
    digits = data - _ZERO
    zeros = data - digits * (digits < 10).view(np.uint8)
    every = strings_of(offsets, zeros)
    length = offsets[:2][-1]
    have_one_length = len(every) and (np.diff(offsets) == length).all()
    if have_one_length and np.array_equal(zeros[length:], zeros[: len(zeros) - length]):
        return every[:1], np.broadcast_to(np.int32(0), len(every))
    encoded = pc.dictionary_encode(every)
    return encoded.dictionary, to_numpy(encoded.indices)
