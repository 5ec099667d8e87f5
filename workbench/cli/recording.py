"""Recording a command's run, and saying what the catalog makes of it."""

from pathlib import Path

import click

from workbench.changes.timeline import same_file_text
from workbench.model.control import WorkbenchError, explain
from workbench.model.names import listing
from workbench.model.report import Report
from workbench.workspace.history.recording import Filing, Recorded, record


def keep(report: Report, path: Path | None, filing: Filing) -> list[Recorded]:
    """The run itself stands, whatever is wrong with the catalog."""
    try:
        recorded = record(report, path, filing)
    except (WorkbenchError, OSError) as error:
        click.echo(f"Warning: this run is not in the history. {explain(error)}", err=True)
        return []
    for text in dict.fromkeys(same_file_text(own.summary) for own in recorded):
        if text:
            click.echo(f"Note: {text}")
    if names := [own.name for own in recorded if not own.is_look]:
        click.echo(f"Recorded in the history of {listing(names)}", err=True)
    if names := [own.name for own in recorded if own.is_look]:
        advice = "It sets no status. To follow just these rows, give them a data set of their own with --data-set."
        click.echo(f"Recorded as a look at some of the rows of {listing(names)}. {advice}", err=True)
    return recorded
