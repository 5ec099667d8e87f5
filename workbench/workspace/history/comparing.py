"""A comparison as the window, the command and the Python API give it: of two profiles, or of one with its past."""

from dataclasses import dataclass, replace
from typing import Any

from workbench.catalog import runs
from workbench.catalog.store import catalog
from workbench.changes.cautions import cautions
from workbench.changes.change import Change, Gravity, ranked
from workbench.changes.comparison import TablePair, changes_in, compare, paired
from workbench.changes.rule_record import without_notable_change
from workbench.changes.side_by_side import FIGURES, ColumnFigures, side_by_side
from workbench.changes.timeline import Timeline, run_title
from workbench.changes.unusual import LEAST_PAST, MOST_PAST, with_unusual
from workbench.model.control import WorkbenchError
from workbench.model.history import Run
from workbench.model.report import Report
from workbench.model.views import Cell, Datum, plain
from workbench.workspace.history.recording import alone
from workbench.workspace.history.timeline import stored_report, timeline_for

_USUAL = 3  # deliveries


@dataclass(frozen=True)
class Version:
    title: str
    report: Report


@dataclass(frozen=True)
class Comparison:
    before: Version
    after: Version
    changes: list[Change]
    columns: list[ColumnFigures]
    notes: list[str]

    @property
    def without_notable_change(self) -> str:
        return without_notable_change(self.before.report, self.after.report)


def compared(before: Version, after: Version, timeline: Timeline | None = None) -> Comparison:
    """With a timeline, whose own run `after` must be, its figures are also held to the deliveries before it."""
    pairs = paired(before.report, after.report)
    changes = changes_in(before.report, after.report, pairs)
    if timeline:
        changes = _with_the_past(_with_recoveries(changes, before.report, after.report, timeline), pairs[0], timeline)
    return Comparison(before, after, changes, side_by_side(pairs, changes), cautions(before.report, after.report))


def _with_recoveries(changes: list[Change], before: Report, after: Report, timeline: Timeline) -> list[Change]:
    """After a faulty delivery, a sound one differs just as much. What is as it was in the ones before is minor."""
    runs_before = [own.run for own in timeline.up_to_own[:-1] if own.run.summary.profiled][-_USUAL - 1 :]
    if len(runs_before) <= _USUAL or not any(own.needs_attention for own in changes):
        return changes
    *usual, last = (stored_report(run.id) for run in runs_before)
    if last.run_id != before.run_id or not all(own.tables[0].columns for own in usual):
        return changes
    unusual = [own for earlier in usual for own in compare(earlier, after) if own.needs_attention]
    still_odd = {name for own in unusual for name in own.columns or [""]}
    remark = f"It is back to what it was in the {_USUAL} deliveries before the last."
    return [
        replace(own, severity=Gravity.MINOR, remark=remark)
        if own.needs_attention and still_odd.isdisjoint(own.columns or [""])
        else own
        for own in changes
    ]


def _with_the_past(changes: list[Change], pair: TablePair, timeline: Timeline) -> list[Change]:
    deliveries = timeline.up_to_own[-MOST_PAST - 1 :]
    if len(deliveries) <= LEAST_PAST:
        return ranked(changes)
    with catalog() as database:
        figures = {new.name: runs.figures(database, timeline.data_set.id, new.name) for _, new in pair.columns}
    for name in (new.name for _, new in pair.columns if new.hidden):
        figures[name] = {run: replace(own, mean=None, total=None) for run, own in figures[name].items()}
    return with_unusual(changes, deliveries, figures)


def compared_with_run(report: Report, position: int, timeline: Timeline, run: Run, name: str = "") -> Comparison:
    """`name` is the profile's, for where it is not in the history."""
    own = Version(run_title(timeline.own_run) if timeline.own_run else name, alone(report, position))
    baseline = "the baseline, " if run.id == timeline.data_set.baseline else ""
    return compared(Version(baseline + run_title(run), stored_report(run.id)), own, timeline)


def compared_with_the_past(report: Report, name: str) -> Comparison:
    """With its data set's baseline, or else the delivery before."""
    timeline = timeline_for(report, 0) if len(report.tables) == 1 else None
    if not timeline or not (run := timeline.usual_reference):
        raise WorkbenchError(f"The history has no single earlier run to compare {name} with. Name two profiles.")
    return compared_with_run(report, 0, timeline, run, name)


def _plain_figure(cell: Cell) -> Any:
    """A value of the data stays text, since JSON's numbers would round it."""
    return cell.text if isinstance(cell, Datum) else plain(cell)


def as_plain(comparison: Comparison) -> dict[str, Any]:
    tables = [str(table.table) for table in comparison.after.report.tables]
    changes = [
        {
            "severity": change.severity.value,
            "kind": change.kind.value.lower(),
            "table": None if change.table is None else tables[change.table],
            "columns": list(change.columns),
            "sentence": change.text,
            "rows": change.link.rows if change.link else None,
            "outside_its_past": change.trend is not None,
        }
        for change in comparison.changes
    ]
    columns = [
        {
            "table": tables[line.position],
            "column": line.name,
            "before": line.old and {own.value: _plain_figure(line.before[own]) for own in FIGURES},
            "after": line.new and {own.value: _plain_figure(line.after[own]) for own in FIGURES},
        }
        for line in comparison.columns
    ]
    titles = {"before": comparison.before.title, "after": comparison.after.title}
    return titles | {"notes": comparison.notes, "changes": changes, "figures": columns}
