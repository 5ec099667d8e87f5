"""Reading a data set's history from the catalog."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from workbench.catalog import data_sets, runs
from workbench.catalog.library import score_weights
from workbench.catalog.store import catalog
from workbench.changes import timeline as views
from workbench.changes.comparison import compare
from workbench.changes.rule_record import without_notable_change
from workbench.changes.timeline import Timeline
from workbench.model.control import Cancellation, WorkbenchError
from workbench.model.history import DataSet, Run
from workbench.model.report import Report
from workbench.model.views import Grid, Trend
from workbench.workspace import profile_files
from workbench.workspace.history.recognition import data_set_of_run, identity_of

_RUNS_TO_COMPARE = 30


def timeline_of(database: Connection, data_set: int, own: int | None = None) -> Timeline:
    (found,) = data_sets.listed(database, data_set)
    return Timeline(found, runs.listed(database, data_set), runs.charted_columns(database, data_set), own)


def timeline_for(report: Report, position: int) -> Timeline | None:
    with catalog() as database:
        data_set = data_set_of_run(database, report, position)
        own = runs.with_identity(database, identity_of(report, position))
        return timeline_of(database, data_set, own) if data_set else None


def stored_report(run: int) -> Report:
    with catalog() as database:
        return runs.report(database, run)


def run_with_id(run: int) -> Run:
    with catalog() as database:
        return runs.with_id(database, run)


def report_to_show(run: Run, with_other_tables: bool = False) -> tuple[Report, Path | None]:
    """Opens a run's file if that still holds it, so that changes are saved there, or else the catalog's copy."""
    stored = stored_report(run.id)
    with suppress(WorkbenchError, OSError):
        saved = profile_files.open_report(run.path)
        identities = (identity_of(saved, position) for position in range(len(saved.tables)))
        if (with_other_tables or len(saved.tables) == 1) and identity_of(stored, 0) in identities:
            return saved, Path(run.path)
    return stored, None


def all_data_sets() -> tuple[list[DataSet], Grid]:
    with catalog() as database:
        found = data_sets.listed(database)
    return found, views.data_sets_grid(found, score_weights())


def _readable(listed: Sequence[Run], cancellation: Cancellation) -> Iterator[tuple[Run, Report]]:
    for run in listed:
        cancellation.check()
        with suppress(WorkbenchError):
            yield run, stored_report(run.id)


class RunsWithChanges(NamedTuple):
    grid: Grid
    changed_column: str  # that of the newest change that needs attention


def runs_with_changes(timeline: Timeline, cancellation: Cancellation) -> RunsWithChanges:
    """Changes are given for the latest deliveries only, since each has to be read whole."""
    profiled = [past.run for past in reversed(timeline.charted) if past.run.summary.profiled][: _RUNS_TO_COMPARE + 1]
    changes = {}
    columns: list[str] = []
    for (run, later), (_, earlier) in pairwise(_readable(profiled, cancellation)):
        with suppress(WorkbenchError):
            gravest = next((change for change in compare(earlier, later) if change.needs_attention), None)
            changes[run.id] = gravest.sentence if gravest else without_notable_change(earlier, later)
            columns += gravest.columns if gravest else ()
    return RunsWithChanges(views.runs_grid(timeline, changes, score_weights()), next(iter(columns), ""))


def trends(timeline: Timeline, column: str) -> list[Trend]:
    with catalog() as database:
        figures = runs.figures(database, timeline.data_set.id, column)
    return views.trends(timeline, column, figures, score_weights())


def pin(data_set: DataSet, run: Run | None) -> None:
    if run and not run.summary.profiled:
        raise WorkbenchError(f"Run {run.id} has no profiles to compare with.")
    if run and run.is_look:
        raise WorkbenchError(f"Run {run.id} is a look at only some of the rows, so it cannot be the baseline.")
    with catalog(writing=True) as database:
        data_sets.pin(database, data_set.id, run.id if run else None)
