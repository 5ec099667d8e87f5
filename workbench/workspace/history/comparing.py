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
from workbench.workspace.history.timeline import stored_report, timeline_for

_USUAL = 3  # how many earlier deliveries show what is usual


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
    """Compares two profiles. Given the timeline that `after` belongs to, it also judges by earlier deliveries."""
    pairs = paired(before.report, after.report)
    changes = changes_in(before.report, after.report, pairs)
    if timeline:
        changes = _with_the_past(_with_recoveries(changes, before.report, after.report, timeline), pairs[0], timeline)
    return Comparison(before, after, changes, side_by_side(pairs, changes), cautions(before.report, after.report))


def _with_recoveries(changes: list[Change], before: Report, after: Report, timeline: Timeline) -> list[Change]:
    """Marks as minor each change that only undoes a faulty delivery, and so restores what was usual before it."""
    runs_before = [past.run for past in timeline.up_to_own[:-1] if past.run.summary.profiled][-_USUAL - 1 :]
    if len(runs_before) <= _USUAL or not any(change.needs_attention for change in changes):
        return changes
    *usual, last = (stored_report(run.id) for run in runs_before)
    if last.run_id != before.run_id or not all(report.tables[0].columns for report in usual):
        return changes
    unusual = [change for earlier in usual for change in compare(earlier, after) if change.needs_attention]
    still_odd = {name for change in unusual for name in change.columns or [""]}
    remark = f"It is back to what it was in the {_USUAL} deliveries before the last."
    return [
        replace(change, severity=Gravity.MINOR, remark=remark)
        if change.needs_attention and still_odd.isdisjoint(change.columns or [""])
        else change
        for change in changes
    ]


def _with_the_past(changes: list[Change], pair: TablePair, timeline: Timeline) -> list[Change]:
    deliveries = timeline.up_to_own[-MOST_PAST - 1 :]
    if len(deliveries) <= LEAST_PAST:
        return ranked(changes)
    with catalog() as database:
        figures = {new.name: runs.figures(database, timeline.data_set.id, new.name) for _, new in pair.columns}
    for name in (new.name for _, new in pair.columns if new.hidden):
        figures[name] = {run: replace(values, mean=None, total=None) for run, values in figures[name].items()}
    return with_unusual(changes, deliveries, figures)


def reference_title(timeline: Timeline, run: Run) -> str:
    return ("the baseline, " if run.id == timeline.data_set.baseline else "") + run_title(run)


def compared_with_run(report: Report, position: int, timeline: Timeline, run: Run, name: str = "") -> Comparison:
    """Compares a table with an earlier run. `name` is the profile's title if it is not in the history."""
    present = Version(run_title(timeline.own_run) if timeline.own_run else name, report.alone(position))
    return compared(Version(reference_title(timeline, run), stored_report(run.id)), present, timeline)


def compared_with_the_past(report: Report, name: str) -> Comparison:
    """Compares a profile with its data set's baseline, or else with the delivery before it."""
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
            "before": line.old and {figure.value: _plain_figure(line.before[figure]) for figure in FIGURES},
            "after": line.new and {figure.value: _plain_figure(line.after[figure]) for figure in FIGURES},
        }
        for line in comparison.columns
    ]
    titles = {"before": comparison.before.title, "after": comparison.after.title}
    return titles | {"notes": comparison.notes, "changes": changes, "figures": columns}
