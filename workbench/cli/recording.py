"""Recording a command's run, and saying what the catalog makes of it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click

from workbench.changes.timeline import same_file_text
from workbench.model.control import WorkbenchError, explain
from workbench.model.names import counted, listing
from workbench.model.plan import Plan
from workbench.model.report import Report
from workbench.model.selection import Source
from workbench.workspace.history.recording import Filing, Recorded, failed_run, note_saved, record
from workbench.workspace.history.repeating import meant_plan
from workbench.workspace.plans import Wishes
from workbench.workspace.profile_files import save_changes


def keep(report: Report, path: Path | None, filing: Filing) -> list[Recorded]:
    """Records a run and says how. A catalog that cannot be written gives only a warning, since the run stands."""
    try:
        recorded = record(report, path, filing)
    except (WorkbenchError, OSError) as error:
        click.echo(f"Warning: this run is not in the history. {explain(error)}", err=True)
        return []
    for text in dict.fromkeys(same_file_text(table.summary) for table in recorded):
        if text:
            click.echo(f"Note: {text}")
    for table in recorded:
        if table.summary.own_rules_left_out:
            rules = counted(table.summary.own_rules_left_out, "rule")
            advice = "`workbench again` checks the data set's rules, and `workbench history --rules` replaces them."
            click.echo(f"Note: {table.name} has {rules} that this run did not check. {advice}", err=True)
        if table.shows_hidden and path:
            text = f"{table.name} hides values that {path.name} shows. The history keeps this run without them."
            click.echo(f"Note: {text}", err=True)
    if names := [table.name for table in recorded if not table.is_look]:
        click.echo(f"Recorded in the history of {listing(names)}", err=True)
    if names := [table.name for table in recorded if table.is_look]:
        advice = "It sets no status. To follow just these rows, give them a data set of their own with --data-set."
        click.echo(f"Recorded as a look at some of the rows of {listing(names)}. {advice}", err=True)
    return recorded


def save_additions(report: Report, path: Path) -> None:
    """Saves usage or lineage into the profile that it was added to, and into the catalog's copy if it can."""
    save_changes(report, path)
    click.echo(f"Saved {path}", err=True)
    with suppress(WorkbenchError):
        note_saved(report, path)


@contextmanager
def recording_failure(source: Source, wishes: Wishes, is_wanted: bool, plan: Plan | None = None) -> Iterator[None]:
    """Records an error in the block as a failed run, so that an earlier pass no longer stands."""
    try:
        yield
    except WorkbenchError as error:
        if is_wanted and (meant := plan or meant_plan(source, wishes)):
            keep(failed_run(meant, error), None, Filing())
        raise
