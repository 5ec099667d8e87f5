"""Page one: whether the data can be used, and why."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from workbench.charts.colours import LIGHT
from workbench.checks.score import Dimension, score
from workbench.checks.wording import score_title
from workbench.model.history import Tone
from workbench.model.results import NullRatio
from workbench.model.views import percent
from workbench.profiles.wording import extent
from workbench.reports import bars
from workbench.reports.column_charts import chart_of
from workbench.reports.digest import CheckLine, Digest, State, title_of
from workbench.reports.markup import (
    GUTTER,
    WIDTH,
    Block,
    Drawing,
    Panel,
    Part,
    Table,
    Text,
    cell_of,
    clipped,
    headings_of,
    note,
    section,
    tag,
    typed,
)

CHANGES_LISTED = 4
_MOST_CHECKS = 7
_LINES_FOR_CHECKS = 24  # of text, which the comment shares
_LETTERS_IN_A_LINE = 90
_MOST_BARS = 6
_LOW_SHARE = 0.9
_CHART_WIDTH = WIDTH // 2 - 2 * GUTTER
_LEGEND = " A pattern is not a value: 9 stands for any digit, and A or a for any letter."
_PANELS = {
    Tone.FAILURE: (LIGHT.danger_tint, LIGHT.danger),
    Tone.UNCHECKED: (LIGHT.warning_tint, LIGHT.warning),
    Tone.WARNING: (LIGHT.warning_tint, LIGHT.warning),
    Tone.PASS: (LIGHT.success_tint, LIGHT.success),
}


def top_checks(digest: Digest, comment: str) -> list[CheckLine]:
    """Gives as many of the worst checks as leave room on page one for the comment and the charts."""

    def lines(*paragraphs: str) -> int:
        return sum(1 + len(paragraph) // _LETTERS_IN_A_LINE for paragraph in paragraphs)

    room = _LINES_FOR_CHECKS - (3 + lines(*comment.splitlines()) if comment else 0)
    top: list[CheckLine] = []
    for check in digest.checks[:_MOST_CHECKS]:
        room -= lines(check.title, check.remark)
        if not check.state.needs_attention or (room < 0 and len(top) > 1):
            break
        top.append(check)
    return top


def first_page(digest: Digest, comment: str, kind: str, rest_follow: bool) -> Iterator[Block]:
    headline = digest.headline
    yield from _heading(digest, kind)
    colours = _PANELS.get(headline.tone, (LIGHT.window, LIGHT.null))
    yield Panel(tag("p", headline.words, "large") + tag("p", headline.reason), *colours)
    yield _figures(digest)
    if shares := [f"{percent(part.good / part.total)} of {part.unit}" for part in _weighed(digest)]:
        caution = " It does not count changes, and this delivery has serious ones." if digest.changes.serious else ""
        yield note(f"The score weighs these: {'; '.join(shares)}.{caution}")
    if comment:
        yield Panel(tag("p", "Analyst's comment", "small") + typed(comment), LIGHT.stripe, LIGHT.accent)
    if top := top_checks(digest, comment):
        rest = sum(check.state.needs_attention for check in digest.checks) - len(top)
        more = f"The first {len(top)} of {len(top) + rest:,}.{' The others follow.' if rest_follow else ''}"
        yield section("What needs attention", more if rest else "")
        yield checks_table(digest, top, names_tables=True)
    columns_are_next = rest_follow and not (top or digest.has_several)
    if charts := list(islice(chain(_charts(digest), () if columns_are_next else _column_charts(digest)), 2)):
        pair = charts if len(charts) == 2 else [charts[0], Part()]
        yield Table((0.5, 0.5), [pair], is_ruled=False)
    yield from _changes(digest)


def checks_table(digest: Digest, checks: Sequence[CheckLine], names_tables: bool) -> Table:
    rows = []
    for check in checks:
        words, look = check.state.value
        title = tag("p", (digest.lead(check.position) if names_tables else "") + check.title)
        about = Part(title + (tag("p", check.remark, "small") if check.remark else ""))
        rows.append([Part(tag("p", words, look)), about, cell_of(check.rows or "", is_figure=True)])
    return Table((0.155, 0.735, 0.11), rows, headings_of("Result", "Check", "Rows", figures=[2]))


def _heading(digest: Digest, kind: str) -> Iterator[Block]:
    report = digest.report
    plan = report.plan
    yield Text(tag("p", kind, "muted") + tag("h1", clipped(title_of(report), 120)), 0)
    extents = list(dict.fromkeys(extent(report, table) for table in report.tables))
    facts = [f"Profiled {report.started[:16].replace('T', ' ')}"] if report.started else []
    if not plan:
        facts.append("A profile from another tool")
    facts.append(extents[0] if len(extents) == 1 else "Parts of the tables")
    yield Text(tag("p", " · ".join(facts), "muted"), 2)
    if plan and plan.description:
        yield Text(tag("p", plan.description))
    if hiding := digest.hiding:
        yield note(f"Data values are hidden for {'every column' if hiding.everything else ', '.join(hiding.columns)}.")


def _figures(digest: Digest) -> Table:
    tables = digest.report.tables
    figures = [("Tables", f"{len(tables):,}")] if digest.has_several else []
    if any(table.rows is not None for table in tables):
        figures.append(("Rows checked", f"{sum(table.rows or 0 for table in tables):,}"))
    figures.append(("Columns", f"{sum(len(table.columns) for table in tables):,}"))
    tallies = [tally for tally in digest.tallies if tally]
    if records := sum(tally.records for tally in tallies):
        figures.append(("Rows without a defect", percent(sum(tally.sound_rows for tally in tallies) / records)))
    if rules := sum(len(table.outcomes) for table in tables):
        failing = sum(check.state in (State.FAILED, State.WARNED) for check in digest.checks)
        figures.append(("Failing rules", f"{failing:,} of {rules:,}"))
    if (total := score(digest.dimensions, digest.weights)) is not None:
        figures.append((score_title(digest.judgement, tables), percent(total)))
    needs = [5 + max(len(name), 2 * len(figure)) for name, figure in figures]
    whole = max(sum(needs), 90)
    parts = [Part(tag("p", name, "small") + tag("p", figure, "large")) for name, figure in figures]
    return Table([*(need / whole for need in needs), 1 - sum(needs) / whole], [[*parts, Part()]], is_ruled=False)


def _weighed(digest: Digest) -> list[Dimension]:
    return [dimension for dimension in digest.dimensions if dimension.total and digest.weights[dimension.name]]


def _chart(title: str, remark: str, drawing: Drawing) -> Part:
    return Part(tag("h3", title) + tag("p", remark, "small"), drawing)


def _charts(digest: Digest) -> Iterator[Part]:
    """Gives the charts about all the columns together, the most telling first."""
    tables = digest.report.tables
    defective = [
        (digest.lead(at) + name, bar.defective, tally.rows)
        for at, tally in enumerate(digest.tallies)
        if tally
        for name, bar in tally.bars.items()
    ]
    yield from _ranking("Where the defects are", "cells with a defect", defective, LIGHT.danger)
    measured = _weighed(digest)
    if any(dimension.good < _LOW_SHARE * dimension.total for dimension in measured):  # or the bars would all look full
        shares = [
            bars.Bar(
                dimension.name.capitalize(), dimension.good / dimension.total, percent(dimension.good / dimension.total)
            )
            for dimension in measured
        ]
        title = "What the score is made of"
        yield _chart(title, "The score is a weighted mean of these", bars.lying(title, shares, _CHART_WIDTH, whole=1))
    empty = [
        (digest.lead(at) + ratio.columns[0], ratio.nulls + (ratio.blanks or 0), ratio.rows or table.rows or 0)
        for at, table in enumerate(tables)
        for ratio in table.all(NullRatio)
    ]
    yield from _ranking("Where values are missing", "empty cells", empty, LIGHT.null)


def _column_charts(digest: Digest) -> Iterator[Part]:
    """Gives the charts of single columns, starting with the column that has the most defects.

    If some columns have defects or serious changes, a chart of any other would only distract.
    """
    tables = digest.report.tables
    columns = [(at, column) for at, table in enumerate(tables) for column in table.columns]
    changed = {(check.position, name) for check in digest.checks for name in check.changed_columns}
    troubled = [
        (at, column) for at, column in columns if digest.defects_in(at, column.name) or (at, column.name) in changed
    ]
    for at, column in sorted(troubled or columns, key=lambda pair: -digest.defects_in(pair[0], pair[1].name)):
        if chart := chart_of(column, tables[at], _CHART_WIDTH):
            yield _chart(clipped(digest.lead(at) + column.name, 40), chart.caption, chart.drawing)


def _ranking(title: str, unit: str, counts: Sequence[tuple[str, int, int]], colour: str) -> Iterator[Part]:
    """Each count comes with its column's name and rows. A single bar would compare nothing."""
    ranked = sorted(((name, count, rows) for name, count, rows in counts if count and rows), key=lambda item: -item[1])
    if len(ranked) > 1:
        shown = [
            bars.Bar(name, count, f"{count:,} ({percent(count / rows)})") for name, count, rows in ranked[:_MOST_BARS]
        ]
        which = "by column"
        if len(shown) < len(ranked):
            which = f"in {len(shown)} of the {len(ranked):,} columns that have any"
        yield _chart(title, f"{unit.capitalize()}, {which}", bars.lying(title, shown, _CHART_WIDTH, colour))


def _changes(digest: Digest) -> Iterator[Block]:
    changes = digest.changes
    if changes.since:
        remark = f"Compared with {changes.since}."
        if len(changes.sentences) > CHANGES_LISTED:
            remark += f" The largest {CHANGES_LISTED} of {len(changes.sentences):,} changes."
        if changes.quotes_masks:
            remark += _LEGEND
        yield section("Change since last time", remark)
        yield sentences_table(changes.sentences[:CHANGES_LISTED] or ["No notable change."])


def sentences_table(sentences: Sequence[str]) -> Table:
    return Table((1,), [[cell_of(sentence)] for sentence in sentences])
