"""Keeping the number of a run's serious changes in its summary, so that lists of data sets need read no profile."""

from contextlib import suppress
from dataclasses import replace

from workbench.catalog import runs
from workbench.catalog.store import catalog
from workbench.changes.change import Gravity
from workbench.model.control import WorkbenchError
from workbench.model.report import Report
from workbench.workspace.history.comparing import compared_with_run
from workbench.workspace.history.timeline import timeline_for


def note_serious_changes(report: Report, position: int) -> None:
    """Compares a table that has just been recorded with its baseline, or else with the delivery before."""
    timeline = timeline_for(report, position)
    if not timeline or not (run := timeline.own_run) or not (reference := timeline.usual_reference):
        return
    if run.checksum and run.checksum == reference.checksum:
        return
    with suppress(WorkbenchError):  # an earlier run that is damaged must not fail this one
        changes = compared_with_run(report, position, timeline, reference).changes
        if serious := sum(change.severity is Gravity.SERIOUS for change in changes):
            with catalog(writing=True) as database:
                summary = runs.with_id(database, run.id).summary
                runs.restate(database, run.id, replace(summary, serious_changes=serious))
