"""Figures that lie far outside the range of their own past deliveries."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import fmean, median

from workbench.changes.chance import SIGMAS
from workbench.changes.change import Change, Figure, Gravity, Topic, ranked
from workbench.changes.columns import SERIAL_NAME
from workbench.changes.deliveries import Delivery
from workbench.changes.wording import rounded
from workbench.conditions import IsNull
from workbench.model.conditions import Link
from workbench.model.history import Figures
from workbench.model.views import Trend, percent

LEAST_PAST = 5
MOST_PAST = 12
_STEPS = 5  # how many of its usual steps a figure must lie outside
_TITLES = {
    Figure.ROWS: "Rows",
    Figure.NULLS: "Null share",
    Figure.DISTINCT: "Distinct",
    Figure.MEAN: "Mean",
    Figure.TOTAL: "Total",
}
_NOUNS = {
    Figure.NULLS: "null share",
    Figure.DISTINCT: "count of distinct values",
    Figure.MEAN: "mean",
    Figure.TOTAL: "total",
}


def is_far_outside(value: float, past: Sequence[float], least: float) -> bool:
    """Whether the value is beyond both the past range and where steady growth leads.

    It must be so by several usual steps, and by at least `least`.
    """
    if len(past) < LEAST_PAST:
        return False
    steps = [after - before for before, after in pairwise(past)]
    growth = median(steps)
    margin = max(least, _STEPS * fmean(abs(step - growth) for step in steps), 2 * abs(growth))
    expected = [*past, past[-1] + growth]
    return value < min(expected) - margin or value > max(expected) + margin


def _past(trend: Trend, at: int) -> list[float]:
    """A sample has fewer distinct values and a smaller total, so it is neither judged nor judged by."""
    earlier = zip(trend.values[:at], trend.sampled[:at], strict=True)
    return [value for value, sampled in earlier if value is not None and (trend.of_whole_table or not sampled)][
        -MOST_PAST:
    ]


def _least(figure: Figure, usual: float, rows: int, figures: Figures) -> float:
    """The smallest move that matters, and that the luck of which rows came does not explain."""
    error = figures.mean_error or 0
    match figure:
        case Figure.NULLS:
            share = max(usual, figures.null_share or 0)
            return max(0.01, SIGMAS * math.sqrt(share * (1 - share) / rows))
        case Figure.MEAN:
            return max(0.05 * abs(usual), SIGMAS * error)
        case Figure.TOTAL:
            return max(abs(usual) * (0.1 + SIGMAS / math.sqrt(rows)), SIGMAS * error * rows)
        case _:
            return max(0.1 * usual, SIGMAS * math.sqrt(usual))


def plain_trend(title: str, deliveries: Sequence[Delivery], values: Sequence[float | None], is_share: bool) -> Trend:
    labels = tuple(delivery.label for delivery in deliveries)
    names = tuple(f"{delivery.run.summary.source} ({delivery.label})" for delivery in deliveries)
    return Trend(
        title, labels, names, tuple(values), tuple(delivery.run.summary.sampled for delivery in deliveries), is_share
    )


def trend_of(figure: Figure, deliveries: Sequence[Delivery], column: str, figures: Mapping[int, Figures]) -> Trend:
    """A figure's trend, with its unusual points marked. `figures` are the column's, by run."""
    each = [figures.get(delivery.run.id, Figures()) for delivery in deliveries]
    rows = [delivery.run.summary.rows for delivery in deliveries]
    readers: dict[Figure, Callable[[Figures], float | None]] = {
        Figure.NULLS: lambda of_run: of_run.null_share,
        Figure.DISTINCT: lambda of_run: of_run.distinct,
        Figure.MEAN: lambda of_run: of_run.mean,
        Figure.TOTAL: lambda of_run: of_run.total,
    }
    values = rows if figure is Figure.ROWS else [readers[figure](of_run) for of_run in each]
    trend = plain_trend(_TITLES[figure], deliveries, values, figure is Figure.NULLS)
    trend = replace(trend, of_whole_table=figure is Figure.ROWS)
    if figure in (Figure.MEAN, Figure.TOTAL) and SERIAL_NAME.search(column):
        return trend

    def is_unusual(at: int) -> bool:
        value, past = trend.values[at], _past(trend, at)
        if value is None or not past or (trend.sampled[at] and not trend.of_whole_table):
            return False
        return is_far_outside(value, past, _least(figure, median(past), rows[at] or 1, each[at]))

    return replace(trend, unusual=tuple(filter(is_unusual, range(len(deliveries)))))


def _unusual(
    deliveries: Sequence[Delivery], figures: Mapping[str, Mapping[int, Figures]]
) -> Iterator[tuple[Figure, str, Trend]]:
    """Yields the figures that are unusual in the last delivery.

    What only follows from an unusual row count, null share or mean is left out.
    """
    last = len(deliveries) - 1
    rows = trend_of(Figure.ROWS, deliveries, "", {})
    if last in rows.unusual:
        yield Figure.ROWS, "", rows
    for name, by_run in figures.items():
        is_explained = last in rows.unusual
        for figure in (Figure.NULLS, Figure.MEAN, Figure.TOTAL, Figure.DISTINCT):
            if is_explained and figure in (Figure.TOTAL, Figure.DISTINCT):
                continue
            trend = trend_of(figure, deliveries, name, by_run)
            if last in trend.unusual:
                is_explained = True
                yield figure, name, trend


def with_unusual(
    changes: Sequence[Change], deliveries: Sequence[Delivery], figures: Mapping[str, Mapping[int, Figures]]
) -> list[Change]:
    """Adds what is unusual in the last of these deliveries, to the change that names the figure if there is one."""
    merged = list(changes)
    for figure, name, trend in _unusual(deliveries, figures):
        past = _past(trend, len(deliveries) - 1)
        say = percent if trend.is_share else rounded
        low, high, now = say(min(past)), say(max(past)), say(trend.values[-1] or 0)
        span = f"always {low}" if low == high else f"{low} to {high}"
        outside = f"far outside the {len(past)} deliveries before ({span})"
        subject = f"{name}'s {_NOUNS[figure]}" if name else "The row count"
        trend = replace(trend, title=f"{trend.title} of {name}" if name else trend.title)
        naming = (
            at for at, change in enumerate(merged) if figure in change.figures and (not name or name in change.columns)
        )
        if (at := next(naming, None)) is None:
            has_nulls = figure is Figure.NULLS and (trend.values[-1] or 0) > max(past)
            link = Link(IsNull(name)) if has_nulls else None
            sentence = f"{subject} is {now}, {outside}."
            columns = (name,) if name else ()
            merged.append(
                Change(
                    Gravity.NOTABLE, 0.05, Topic.HISTORY, sentence, None, columns, (figure,), link, table=0, trend=trend
                )
            )
        elif not merged[at].trend:
            remark = f"Its {_NOUNS[figure]} is {outside}." if name else f"That is {outside}."
            severity = merged[at].severity if merged[at].needs_attention else Gravity.NOTABLE
            merged[at] = replace(merged[at], severity=severity, remark=remark, trend=trend)
    return ranked(merged)
