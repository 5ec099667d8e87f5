"""Small charts as plain SVG, of a few kilobytes, which a browser and the PDF both draw sharply."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from workbench.charts.colours import LIGHT
from workbench.charts.shortening import told_apart
from workbench.model.views import Chart
from workbench.reports.markup import Drawing, clipped, text

_LINE = 16
_TOP = 3
_FIRST_WIDE_LETTER = 0x2E80  # where the East Asian scripts begin
_LETTER = 6.6  # about as wide as a digit


@dataclass(frozen=True)
class Bar:
    name: str
    size: float
    figure: str


def _drawing(title: str, width: int, height: int, parts: Sequence[str]) -> Drawing:
    height += _TOP
    size = f'width="{width}" height="{height}" viewBox="0 -{_TOP} {width} {height}"'
    start = f'<svg xmlns="http://www.w3.org/2000/svg" {size} role="img" font-family="sans-serif" font-size="11">'
    return Drawing(f"{start}<title>{text(title)}</title>{''.join(parts)}</svg>", width, height)


def _letter_width(letter: str) -> float:
    if ord(letter) >= _FIRST_WIDE_LETTER or letter in "mMW@%":
        return 11
    return 8 if letter.isupper() or letter == "w" else _LETTER


def _width_of(words: str) -> float:
    """Guesses the width of the words, since the reader's browser chooses the font."""
    return sum(map(_letter_width, words))


def _cut(words: str, room: float) -> str:
    letters = min(len(words), 80)
    while letters > 2 and _width_of(words[:letters]) > room:
        letters -= 1
    return clipped(words, letters)


def _label(x: float, y: float, words: str, anchor: str = "start", colour: str = LIGHT.muted) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" fill="{colour}">{text(words)}</text>'


def _box(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" fill="{colour}"/>'


def lying(title: str, bars: Sequence[Bar], width: int, colour: str = LIGHT.accent, whole: float = 0) -> Drawing:
    """With a `whole`, each bar lies on a track of that size."""
    left = min(0.55 * width, max(0.2 * width, *(_width_of(bar.name) + 8 for bar in bars)))
    room = width - left - 8 - max(_width_of(bar.figure) for bar in bars)
    longest = whole or max(bar.size for bar in bars) or 1
    parts = []
    names = told_apart([bar.name for bar in bars], lambda name: _cut(name, left - 6))
    for at, bar in enumerate(bars):
        y = at * _LINE
        length = max(1, room * bar.size / longest) if bar.size else 0
        parts.append(_label(left - 6, y + 12, names[at], "end", LIGHT.text))
        if whole:
            parts.append(_box(left, y + 3, room, _LINE - 5, LIGHT.rule))
        parts.append(_box(left, y + 3, length, _LINE - 5, colour))
        parts.append(_label(left + (room if whole else length) + 4, y + 12, bar.figure))
    return _drawing(title, width, _LINE * len(bars), parts)


def standing(chart: Chart, width: int, height: int) -> Drawing:
    places = chart.positions or range(len(chart.heights))
    first = places[0]
    slots = places[-1] - first + 1
    tallest = max(chart.heights) or 1
    left = 8 + _width_of(f"{tallest:,}")
    floor = height - 16
    step = (width - left) / slots
    parts = [_label(left - 5, 10, f"{tallest:,}", "end"), _label(left - 5, floor, "0", "end")]
    for place, count in zip(places, chart.heights, strict=True):
        if count:
            size = max(1, (floor - 2) * count / tallest)
            is_far = (place == first and chart.far[0]) or (place == places[-1] and chart.far[1])
            colour = LIGHT.null if is_far else LIGHT.accent
            parts.append(_box(left + (place - first) * step, floor - size, max(1, step - 1), size, colour))
    low = chart.edges[0] if chart.edges and not chart.far[0] else chart.labels[0]
    high = chart.edges[-1] if chart.edges and not chart.far[1] else chart.labels[-1]
    half = (width - left) / 2
    parts.append(_box(left, floor, width - left, 0.7, LIGHT.null))
    parts += [
        _label(left, floor + 13, _brief(low, half)),
        _label(width - 1, floor + 13, _brief(high, half), "end"),
    ]
    return _drawing(chart.title, width, height, parts)


def _brief(label: str, room: float) -> str:
    """Rounds a number that is too long for its room, since one that is cut short would read as a smaller number."""
    is_too_long = _width_of(label) > room and re.fullmatch(r"-?\d[\d,]*(\.\d+)?", label)
    return f"{float(label.replace(',', '')):.4g}" if is_too_long else _cut(label, room)


def quality(valid: int, invalid: int, empty: int, width: int) -> Drawing:
    """A few bad cells among many still get a visible sliver."""
    total = valid + invalid + empty
    bad, blank = (max(3, (width - 6) * count / total) if count else 0 for count in (invalid, empty))
    good = width - bad - blank if valid else 0
    scale = width / (good + bad + blank)
    parts = []
    x = 0.0
    for length, colour in ((good, LIGHT.success), (bad, LIGHT.danger), (blank, LIGHT.faint)):
        if length:
            parts.append(_box(x, 3, length * scale, 6, colour))
        x += length * scale
    return _drawing(f"{valid:,} valid, {invalid:,} invalid, {empty:,} empty", width, 11, parts)
