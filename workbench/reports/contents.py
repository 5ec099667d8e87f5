"""The full report and the summary, as blocks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from workbench.model.names import counted
from workbench.model.report import Level
from workbench.model.results import AnyResult, CandidateKey, Dependency
from workbench.model.views import NOT_PROFILED, Grid, Share
from workbench.profiles import VIEWS, summary_grid
from workbench.profiles.overview import KEYS_COLUMN, tables_grid
from workbench.profiles.wording import table_facts
from workbench.reports.columns import BAR_LEGEND, details_table, lines_table
from workbench.reports.digest import Digest, score_cell
from workbench.reports.first_page import CHANGES_LISTED, checks_table, first_page, sentences_table, top_checks
from workbench.reports.markup import Block, Text, note, section, table_of, tag
from workbench.structure.keys import REASONS_COLUMN
from workbench.workspace.key_list import relationships_grid

SUMMARY_LINES = 30
_ACROSS_COLUMNS = ("keys", "dependencies", "inclusions")
_MOST_ACROSS = 15


def full_report(digest: Digest, comment: str) -> Iterator[Block]:
    report = digest.report
    yield from first_page(digest, comment, "Data quality report", rest_follow=True)
    if digest.has_several:
        yield from _listed("Tables", _tables(digest, range(len(report.tables))))
    elif rest := digest.checks[len(top := top_checks(digest, comment)) :]:
        yield section("Further checks" if top else "Checks")
        yield checks_table(digest, rest, names_tables=False)
    if smaller := digest.changes.sentences[CHANGES_LISTED:]:
        yield section("Smaller changes since last time")
        yield sentences_table(smaller)
    yield from _listed("Relationships", relationships_grid(report).without(REASONS_COLUMN))
    for position in range(len(report.tables)):
        yield from _table(digest, position)


def _table(digest: Digest, position: int) -> Iterator[Block]:
    table = digest.report.tables[position]
    tally = digest.tallies[position]
    checks = [check for check in digest.checks if check.position == position]
    if digest.has_several:
        facts = " · ".join(table_facts(digest.report, table, False, with_method=False))
        yield Text(tag("h2", str(table.table)) + tag("p", facts, "small"), 30, leads=True)
        if checks:
            yield checks_table(digest, checks, names_tables=False)
    if table.columns:
        legend = BAR_LEGEND if tally and not any(digest.tallies[:position]) else ""
        if legend or checks or not digest.has_several:  # or they stand right under their table's name
            yield section("Columns", legend)
        yield details_table(table, tally)
    for view in (view for view in VIEWS if view.name in _ACROSS_COLUMNS):
        grid = summary_grid(view, replace(table, results=tuple(filter(_is_news, table.results))))
        part = f"The first {_MOST_ACROSS} of {len(grid.rows):,}." if len(grid.rows) > _MOST_ACROSS else ""
        yield from _listed(view.title, Grid(grid.headings, grid.rows[:_MOST_ACROSS]), part)
    notable = [message for message in table.messages if message.level is not Level.NOTE]
    messages = tuple((message.level.title(), message.column or "", message.full_text) for message in notable)
    yield from _listed("Messages", Grid(("Kind", "Column", "Message"), messages))
    if table.receipt:
        yield note(f"How the source was read: {table.receipt.sentence()}")


def _is_news(result: AnyResult) -> bool:
    """A key of one column is told beside that column, and a dependency with too few repeats may be chance."""
    if isinstance(result, CandidateKey):
        return len(result.columns) > 1 or result.strength < 1
    return not (isinstance(result, Dependency) and result.too_few_repeats)


def summary(digest: Digest, comment: str, lines: int = SUMMARY_LINES) -> Iterator[Block]:
    """Gives page one, and then at most so many `lines` about the columns or the tables."""
    tables = digest.report.tables
    yield from first_page(digest, comment, "Data quality summary", rest_follow=False)
    unlisted = digest.checks[len(top_checks(digest, comment)) :]
    pressing = sum(check.state.needs_attention for check in unlisted)
    left_out = [
        (pressing, "more check that needs attention", "more checks that need attention"),
        (len(unlisted) - pressing, "rule that holds", "rules that hold"),
        (len(digest.changes.sentences[CHANGES_LISTED:]), "smaller change", "smaller changes"),
    ]
    if digest.has_several:
        defects = [tally.records - tally.sound_rows if tally else 0 for tally in digest.tallies]
        worst = _worst(defects, lines)
        yield from _listed("Tables", _tables(digest, worst), _which(worst, defects))
        left_out.append((len(tables) - len(worst), "more table", "more tables"))
    elif tables and tables[0].columns:
        columns = tables[0].columns
        tally = digest.tallies[0]
        defects = [digest.defects_in(0, column.name) for column in columns]
        if worst := _worst(defects, lines):
            yield section("Columns", f"{_which(worst, defects)} {BAR_LEGEND if tally else ''}".strip())
            yield lines_table(tables[0], tally, [columns[at] for at in worst])
        left_out.append((len(columns) - len(worst), "more column", "more columns"))
    parts = [counted(count, one, many) for count, one, many in left_out if count]
    parts.append("each column's figures and chart; and the keys, dependencies and messages")
    yield Text(tag("p", f"This summary leaves out {'; '.join(parts)}. The full report has them.", "small"), 14)


def _worst(defects: Sequence[int], most: int) -> list[int]:
    """Gives the positions of the items with the most defects, in ascending order of position."""
    return sorted(sorted(range(len(defects)), key=lambda at: -defects[at])[:most])


def _which(shown: Sequence[int], defects: Sequence[int]) -> str:
    """Says which of the columns or tables are shown, unless all are."""
    if len(shown) == len(defects):
        return ""
    if any(defects):
        return f"{len(shown)} of {len(defects):,}, chosen by their defects."
    return f"The first {len(shown)} of {len(defects):,}."


def _tables(digest: Digest, positions: Sequence[int]) -> Grid:
    grid = tables_grid(digest.report).without(KEYS_COLUMN)
    rows = []
    for at in positions:
        tally = digest.tallies[at]
        sound = Share(tally.sound_rows, tally.records) if tally else NOT_PROFILED
        rows.append((*grid.rows[at], sound, score_cell(digest.report, at)))
    return Grid((*grid.headings, "Rows without a defect", "Score"), tuple(rows))


def _listed(title: str, grid: Grid, remark: str = "") -> Iterator[Block]:
    if grid.rows:
        yield section(title, remark)
        yield table_of(grid)
