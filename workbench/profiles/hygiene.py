"""The extra counting that findings need: flaws in text, and numbers and dates that are out of place."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from fractions import Fraction
from itertools import pairwise

from workbench.conditions import AnyOf, Between, HasFlaw, all_of
from workbench.conditions.expressions import regex_flags
from workbench.conditions.flaws import PLACEHOLDER, TEXT_FLAWS
from workbench.conditions.flaws import TITLES as TEXT_TITLES
from workbench.conditions.statistics import spell_measure
from workbench.conditions.values import Values
from workbench.model.conditions import Link
from workbench.model.plan import Request
from workbench.model.report import Column, TableReport
from workbench.model.results import Flaw, Hygiene
from workbench.model.values import DAY, Kind, magnitude
from workbench.model.views import Cell, Detail, DetailKind, Grid, visible
from workbench.profiles.base import ColumnProfile, View, share
from workbench.tables.engine import Engine
from workbench.tables.memory.column import top

OUTLIER = "outlier"
IMPLAUSIBLE = "implausible-date"
TITLES = TEXT_TITLES | {OUTLIER: "Outliers", IMPLAUSIBLE: "Implausible dates"}
_TYPED_TEXT = {
    "numbers": r"-?(?:0|[1-9]\d*)(?:\.\d+)?",
    "dates": r"(?:\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{4})(?:[ T][\d:.]+Z?)?",
}
_EXAMPLES = 3
_PLACEHOLDER_DAYS = ("0001-01-01", "1753-01-01", "1899-12-30", "1899-12-31", "1900-01-01", "2999-12-31", "9999-12-31")
FIRST_YEAR = 1900  # of plausible dates
YEARS_AHEAD = 50
_LEAST_FOR_OUTLIERS = 30
_GAP = 5  # an outlier is this many times as far from the median as the next value is


class HygieneProfile(ColumnProfile):
    name = "hygiene"
    title = "Hygiene"
    question = "Are there placeholders, stray spaces, odd spellings, outliers or implausible dates?"
    request_id = "HygieneReq"

    def applies(self, column: Column) -> bool:
        return column.kind is Kind.TEXT or column.kind.is_number or column.kind in (Kind.DATE, Kind.DATETIME)

    def run(self, engine: Engine, request: Request, column: Column) -> Hygiene:
        flaws = list(_text_flaws(engine, column)) if column.kind is Kind.TEXT else []
        kind = column.measured_kind
        if kind.is_number:
            flaws += _outliers(engine, column)
        elif column.kind in (Kind.DATE, Kind.DATETIME):
            flaws += _odd_dates(engine, column)
        looks = _looks_like(engine.distinct(column.name)) if column.kind is Kind.TEXT and not column.written else ""
        return Hygiene(
            request=request.id, columns=(column.name,), rows=engine.rows, flaws=tuple(flaws), looks_like=looks
        )


def _looks_like(values: Values) -> str:
    for noun, expression in _TYPED_TEXT.items() if len(values) > 2 else ():
        if all(regex_flags(texts, expression, whole=True).all() for texts in (values.texts[:100], values.texts)):
            return noun
    return ""


def _text_flaws(engine: Engine, column: Column) -> Iterator[Flaw]:
    values = engine.distinct(column.name)
    for kind, test in TEXT_FLAWS.items() if len(values) else ():
        if (flags := test(values)).any():
            texts = values.spelled.filter(flags)
            counts = values.counts[flags]
            examples = tuple(texts.take(top(texts, counts, _EXAMPLES)).to_pylist())
            yield Flaw(kind, int(counts.sum()), examples, HasFlaw(column.name, kind))


def _outliers(engine: Engine, column: Column) -> Iterator[Flaw]:
    """A long tail is ordinary. A few values far beyond the end of the tail are not."""
    count = engine.moments(column.name, with_sums=False).count
    if count < _LEAST_FOR_OUTLIERS:
        return
    depths = sorted(depth for depth in {*range(11), count // 1000, count // 100} if depth <= max(1, count // 20))
    ranks = [*depths, count // 2, *(count - 1 - depth for depth in reversed(depths))]
    found = engine.at_ranks(column.name, ranks)
    lows = found[: len(depths)]
    median = found[len(depths)]
    highs = found[: len(depths) : -1]
    spread = max(highs[-1] - median, median - lows[-1])
    for tail, upper in ((highs, True), (lows, False)):
        gaps = [
            (far, near) for far, near in pairwise(tail) if abs(far - median) > _GAP * max(abs(near - median), spread)
        ]
        if gaps and spread:
            cut = spell_measure(column, (gaps[-1][0] + gaps[-1][1]) / 2)
            (below,) = engine.count_below(column.name, [magnitude(cut, Kind.DECIMAL)])
            extreme = spell_measure(column, tail[0])
            if upper:
                yield Flaw(OUTLIER, count - below, (extreme,), Between(column.name, low=cut, high=extreme))
            else:
                yield Flaw(OUTLIER, below, (extreme,), Between(column.name, low=extreme, high=cut, below_high=True))


def _odd_dates(engine: Engine, column: Column) -> Iterator[Flaw]:
    count = engine.moments(column.name, with_sums=False).count
    if not count:
        return
    limits = [f"{FIRST_YEAR}-01-01", f"{date.today().year + YEARS_AHEAD}-01-01"]
    starts = [magnitude(day, Kind.DATE, column.zone) for day in (*limits, *_PLACEHOLDER_DAYS)]
    low, high = engine.at_ranks(column.name, [0, count - 1])
    if starts[0] + DAY <= low and high < starts[1]:
        return
    edges: list[Fraction] = [*starts, *(start + DAY for start in starts[2:])]
    below = dict(zip(edges, engine.count_below(column.name, edges), strict=True))
    days = {day: below[at + DAY] - below[at] for day, at in zip(_PLACEHOLDER_DAYS, starts[2:], strict=True)}
    # Among other dates of its time, 1 January 1900 is just a date.
    days = {day: rows for day, rows in days.items() if rows and (day != limits[0] or below[starts[0]] < rows)}
    spans = [_day(column, day) for day in days]
    if days:
        yield Flaw(PLACEHOLDER, sum(days.values()), tuple(days), AnyOf(tuple(spans)))
    outside = below[starts[0]] + count - below[starts[1]] - sum(rows for day, rows in days.items() if day != limits[0])
    if 0 < outside <= count // 2:  # more than that, and the table is about history or the far future
        plausible = Between(column.name, low=limits[0], high=limits[1], below_high=True)
        yield Flaw(IMPLAUSIBLE, outside, (), all_of(plausible.opposite(), *(span.opposite() for span in spans)))


def _day(column: Column, day: str) -> Between:
    end = spell_measure(column, magnitude(day, Kind.DATE, column.zone) + DAY)
    return Between(column.name, low=day, high=end, below_high=True)


class HygieneView(View[Hygiene]):
    result_type = Hygiene
    name = "hygiene"
    profile = HygieneProfile.name
    title = "Hygiene"
    headings = ("Column", "Flaws found", "Kinds")
    no_details = "Nothing was found."

    def summary(self, result: Hygiene, table: TableReport) -> tuple[Cell, ...]:
        kinds = ", ".join(dict.fromkeys(TITLES[flaw.kind].lower() for flaw in result.flaws))
        return result.columns[0], sum(flaw.rows for flaw in result.flaws), kinds

    def details(self, result: Hygiene, table: TableReport) -> list[Detail]:
        rows = tuple(
            (TITLES[f.kind], f.rows, share(f.rows, result, table), ", ".join(map(visible, f.examples)))
            for f in result.flaws
        )
        links = tuple(Link(flaw.condition, flaw.rows) if flaw.condition else None for flaw in result.flaws)
        return (
            [Detail(DetailKind.FLAWS, "Flaws", Grid(("Flaw", "Rows", "Share", "Such as"), rows), links=links)]
            if rows
            else []
        )

    def hide(self, result: Hygiene) -> Hygiene:
        """A test for a flaw of text names no value, so its rows can still be listed."""
        bare = super().hide(result)
        flaws = [
            replace(blank, condition=flaw.condition) if isinstance(flaw.condition, HasFlaw) else blank
            for flaw, blank in zip(result.flaws, bare.flaws, strict=True)
        ]
        return replace(bare, flaws=tuple(flaws))
