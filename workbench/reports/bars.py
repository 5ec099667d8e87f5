"""A small chart as plain SVG, of a few kilobytes, which a browser and the PDF both draw sharply."""

from workbench.charts.colours import LIGHT
from workbench.model.views import Chart
from workbench.reports.markup import text

WIDTH = 350
HEIGHT = 168
_MOST_LYING = 7
_LINE = 18
_TOP = 26
_LABELS = 150


def _label(x: float, y: float, words: str, letters: int, anchor: str = "start", colour: str = LIGHT.muted) -> str:
    shown = text(words if len(words) <= letters else words[: letters - 1] + "…")
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" fill="{colour}">{shown}</text>'


def _bar(x: float, y: float, width: float, height: float, colour: str = LIGHT.accent) -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" fill="{colour}"/>'


def _lying(chart: Chart) -> list[str]:
    shown = chart.heights[:_MOST_LYING]
    parts = []
    room = WIDTH - _LABELS - 22 - 7 * len(f"{max(shown):,}")
    for at, (name, count) in enumerate(zip(chart.labels, shown, strict=False)):
        y = _TOP + at * _LINE
        width = count and max(1, room * count / max(shown))
        parts += [_label(_LABELS - 6, y + 11, name, 20, "end", LIGHT.text), _bar(_LABELS, y + 1, width, _LINE - 5)]
        parts.append(_label(_LABELS + width + 4, y + 11, f"{count:,}", 20))
    cut = len(chart.heights) > len(shown) or chart.note.startswith("Top")
    return parts + ([_label(_LABELS, HEIGHT - 4, f"The first {len(shown)} only", 30)] if cut else [])


def _standing(chart: Chart) -> list[str]:
    places = chart.positions or range(len(chart.heights))
    first = places[0]
    slots = places[-1] - places[0] + 1
    tallest = max(chart.heights) or 1
    left = 12 + 7 * len(f"{tallest:,}")
    floor = HEIGHT - 24
    step = min((WIDTH - left - 14) / slots, 60)
    parts = [_label(left - 5, _TOP + 9, f"{tallest:,}", 20, "end"), _label(left - 5, floor, "0", 1, "end")]
    for place, count in zip(places, chart.heights, strict=True):
        height = count and max(1, (floor - _TOP) * count / tallest)
        is_far = (place == first and chart.far[0]) or (place == places[-1] and chart.far[1])
        colour = LIGHT.null if is_far else LIGHT.accent
        parts.append(_bar(left + (place - first) * step, floor - height, max(1, step - 1), height, colour))
    low, high = (chart.edges[0], chart.edges[-1]) if chart.edges else (chart.labels[0], chart.labels[-1])
    low = chart.labels[0] if chart.far[0] else low
    high = chart.labels[-1] if chart.far[1] else high
    right = left + step * slots
    parts.append(f'<path d="M{left} {floor}H{right:.0f}" stroke="{LIGHT.null}"/>')
    if right - left < 7 * (len(low[:19]) + len(high[:19])) or low == high:
        return [*parts, _label(left, floor + 15, low if low == high else f"{low} to {high}", 44)]
    return [*parts, _label(left, floor + 15, low, 20), _label(right, floor + 15, high, 20, "end")]


def svg(chart: Chart, title: str) -> str:
    parts = _standing(chart) if chart.edges or chart.positions else _lying(chart)
    size = f'width="{WIDTH}" height="{HEIGHT}" viewBox="0 0 {WIDTH} {HEIGHT}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} role="img" font-family="sans-serif" font-size="11">'
        f"<title>{text(chart.title)}</title>{_label(0, 15, title, 50)}{''.join(parts)}</svg>"
    )
