"""Page one: whether the data can be used, and why."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from workbench.catalog.library import score_weights
from workbench.changes.cautions import cautions_about_rows
from workbench.changes.comparison import compare
from workbench.changes.timeline import run_title
from workbench.checks.account import tally_of
from workbench.checks.headline import headline_of
from workbench.checks.score import Dimension, dimensions, score
from workbench.checks.verdict import judge
from workbench.checks.wording import OUTCOME_HEADINGS, finding_text, outcome_row, score_title, sound_rows_text
from workbench.model.control import WorkbenchError
from workbench.model.history import Tone
from workbench.model.names import counted
from workbench.model.plan import Hiding
from workbench.model.report import Report
from workbench.model.rules import Outcome, Severity, Verdict
from workbench.model.views import NOT_PROFILED, Cell, Grid, Share, percent
from workbench.profiles.wording import extent
from workbench.reports.markup import Block, banner, bullets, facts, long_table, table, tag
from workbench.workspace.hiding import hidden_alike
from workbench.workspace.history.recognition import dismissed_in, open_findings
from workbench.workspace.history.recording import alone
from workbench.workspace.history.timeline import stored_report, timeline_for

_MOST_LISTED = 5
_WORST_FIRST = (Verdict.FAILED, Verdict.ERROR, Verdict.UNSUPPORTED, Verdict.INCOMPLETE, Verdict.PASSED)
_LEGEND = "A pattern is not a value: 9 stands for any digit, and A or a for any letter."


def title_of(report: Report) -> str:
    if len(report.tables) == 1:
        origin = report.origin(report.tables[0])
    else:
        origin = report.plan.source.name if report.plan else counted(len(report.tables), "table")
    return f"{report.plan.name}: {origin}" if report.plan and report.plan.name else origin


def rules_grid(outcomes: Sequence[tuple[str, Outcome]]) -> Grid:
    """Failures first. Each outcome comes with what to put before its sentence."""
    ordered = sorted(outcomes, key=lambda p: (_WORST_FIRST.index(p[1].verdict), list(Severity).index(p[1].severity)))
    rows = [(lead, *outcome_row(outcome)) for lead, outcome in ordered]
    # A no-break space keeps the mark with its word.
    return Grid(
        OUTCOME_HEADINGS,
        tuple((mark.replace(" ", "\xa0"), how, lead + rule, found) for lead, mark, how, rule, found in rows),
    )


def _measured(report: Report) -> list[Dimension]:
    each = [found for at, own in enumerate(report.tables) if (found := dimensions(own, dismissed_in(report, at)))]
    return [
        Dimension(same[0].name, same[0].unit, tuple(part for found in same for part in found.parts))
        for same in zip(*each, strict=True)
    ]


def _sound_rows(report: Report) -> str:
    tallies = [found for at, own in enumerate(report.tables) if (found := tally_of(own, dismissed_in(report, at)))]
    records = sum(own.records for own in tallies)
    return sound_rows_text(sum(own.sound_rows for own in tallies), records) if records else ""


def score_cell(report: Report, position: int) -> Cell:
    total = score(dimensions(report.tables[position], dismissed_in(report, position)), score_weights())
    return NOT_PROFILED if total is None else Share(total, 1, True)


def _changes(report: Report, position: int, hiding: Hiding) -> tuple[str, list[str], bool]:
    """The title of the run before this one if there is one, what differs, and whether that quotes a mask."""
    with suppress(WorkbenchError):
        timeline = timeline_for(report, position)
        earlier = (r for r in timeline.deliveries if r.id != timeline.own and r.summary.profiled) if timeline else ()
        if run := next((run for run in earlier if run.started.timestamp() < report.instant), None):
            old = hidden_alike(stored_report(run.id), report.tables[position], hiding)
            new = alone(report, position)
            changes = compare(old, new)
            sentences = cautions_about_rows(old, new) + [change.sentence for change in changes]
            return run_title(run), sentences, any(change.of_masks for change in changes)
    return "", [], False


def _some(sentences: Sequence[str], nothing: str, more: str) -> str:
    rest = len(sentences) - _MOST_LISTED
    if not sentences:
        return tag("p", nothing, "muted")
    return bullets(sentences[:_MOST_LISTED]) + (tag("p", f"And {rest:,} more{more}.", "muted") if rest > 0 else "")


def _about(report: Report) -> str:
    tables = report.tables
    rows = sum(own.rows or 0 for own in tables)
    pairs: list[tuple[str, Cell]] = [("Source", report.plan.source.name if report.plan else "A profile from SSIS")]
    pairs.append(("Profiled", report.started[:16].replace("T", " ") or "Not recorded"))
    pairs.append(("Rows checked", rows if any(own.rows is not None for own in tables) else "Not recorded"))
    if len(tables) > 1:
        pairs.append(("Tables", len(tables)))
    pairs.append(("Columns", sum(len(own.columns) for own in tables)))
    extents = list(dict.fromkeys(extent(report, own) for own in tables))
    pairs.append(("Scope", extents[0] if len(extents) == 1 else "Parts of the tables"))
    return facts(pairs, 6)


def first_page(report: Report, hiding: Hiding) -> Iterator[Block]:
    leads = [f"{own.table}: " if len(report.tables) > 1 else "" for own in report.tables]
    found = [(lead, finding) for at, lead in enumerate(leads) for finding in open_findings(report, at)]
    found.sort(key=lambda pair: -pair[1].weight)
    measured = _measured(report)
    weights = score_weights()
    total = score(measured, weights)
    headline = headline_of(report, sum(finding.is_fault for _, finding in found))
    look = {Tone.FAILURE: "error", Tone.UNCHECKED: "warning", Tone.WARNING: "warning"}.get(headline.tone, "info")
    heading = tag("p", "Data quality report", "muted") + tag("h1", title_of(report))
    heading += tag("p", report.plan.description) if report.plan and report.plan.description else ""
    shares = [f"{percent(d.good / d.total)} of {d.unit}" for d in measured if d.total and weights[d.name]]
    parts = tag("p", f"{_sound_rows(report)} The score weighs these: {'; '.join(shares)}.", "muted") if shares else ""
    hidden = "every column" if hiding.everything else ", ".join(hiding.columns)
    if hiding:
        parts += tag("p", f"Data values are hidden for {hidden}.", "muted")
    figure = "" if total is None else percent(total)
    yield Block(
        heading
        + _about(report)
        + banner(look, headline.words, headline.reason, figure, score_title(judge(report), report.tables))
        + parts
    )
    outcomes = [(lead, outcome) for lead, own in zip(leads, report.tables, strict=True) for outcome in own.outcomes]
    if outcomes:
        grid = rules_grid(outcomes)
        rest = len(outcomes) - _MOST_LISTED
        more = tag("p", f"And {rest:,} more, on the next pages.", "muted") if rest > 0 else ""
        yield Block(tag("h2", "Rules") + table(Grid(grid.headings, grid.rows[:_MOST_LISTED])) + more)
    sentences = [lead + finding_text(finding) for lead, finding in found]
    yield Block(tag("h2", "Top findings") + _some(sentences, "Nothing stands out.", ", on the next pages"))
    compared = [_changes(report, at, hiding) for at in range(len(leads))]
    changes = [lead + change for lead, (_, own, _) in zip(leads, compared, strict=True) for change in own]
    before = next((title for title, _, _ in compared if title), "")
    nothing = "No notable change." if before else "The history has no earlier run of this data."
    since = tag("p", f"Compared with {before}.", "muted") if before else ""
    if any(of_masks for _, _, of_masks in compared):
        since += tag("p", _LEGEND, "muted")
    yield Block(tag("h2", "Change since last time") + since + _some(changes, nothing, ", on the next page"))
    rest_of_them = Grid(("Smaller changes since last time",), tuple((change,) for change in changes[_MOST_LISTED:]))
    for at, block in enumerate(long_table("", rest_of_them)):
        yield replace(block, new_page=not at)
