from pathlib import Path

import click

from workbench.changes import comparison
from workbench.changes.cautions import cautions
from workbench.changes.timeline import run_title
from workbench.model.control import WorkbenchError
from workbench.model.report import Report
from workbench.workspace import profile_files
from workbench.workspace.history.timeline import stored_report, timeline_for


@click.command()
@click.argument("old", type=click.Path(path_type=Path))
@click.argument("new", type=click.Path(path_type=Path), required=False)
def compare(old: Path, new: Path | None) -> None:
    """List what changed between two saved profiles, the largest change first.

    A single profile is compared with its data set's baseline or, if none is pinned, with the run before it.
    """
    reports = (profile_files.open_report(old), profile_files.open_report(new)) if new else _with_reference(old)
    changes = comparison.compare(*reports)
    for caution in cautions(*reports):
        click.echo(f"Note: {caution}")
    click.echo("\n".join(change.sentence for change in changes) or "No notable change.")


def _with_reference(path: Path) -> tuple[Report, Report]:
    report = profile_files.open_report(path)
    timeline = timeline_for(report, 0) if len(report.tables) == 1 else None
    if not timeline or not (run := timeline.reference(baseline=True) or timeline.reference(baseline=False)):
        raise WorkbenchError(f"The history has no single earlier run to compare {path.name} with. Name two profiles.")
    click.echo(f"Compared with {'the baseline, ' if run.id == timeline.data_set.baseline else ''}{run_title(run)}.")
    return stored_report(run.id), report
