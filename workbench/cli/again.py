from contextlib import suppress
from dataclasses import replace
from glob import glob
from pathlib import Path

import click

from workbench.changes.comparison import compare
from workbench.cli import arguments
from workbench.cli.running import keep, print_verdict, run_with_progress, summarise
from workbench.model.control import WorkbenchError
from workbench.model.plan import Plan
from workbench.model.report import Report
from workbench.model.selection import Source
from workbench.workspace import consent, profile_files
from workbench.workspace.history import feeds
from workbench.workspace.history.timeline import run_title, stored_report, timeline_for
from workbench.workspace.outputs import check_output, refuse_inputs

_CHANGES_TO_PRINT = 5


@click.command()
@click.argument("profile", type=click.Path(path_type=Path))
@click.option("--source", default="", help="Read this file, folder or database instead.")
@click.option("--newest", default="", metavar="PATTERN", help="Read the newest file that matches this quoted pattern.")
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), help="The XML file; by default a dated one beside PROFILE."
)
@click.option("--overwrite", is_flag=True, help="Replace the output file if it exists.")
@arguments.trust_option
def again(profile: Path, source: str, newest: str, output: Path | None, overwrite: bool, trust: bool) -> int:
    """Run a saved profile again, as from cron or Task Scheduler.

    Exit status: 0 if no critical rule fails, 1 if one does, 2 if anything could not be checked.
    """
    if source and newest:
        raise click.UsageError("Give either --source or --newest.")
    earlier = profile_files.open_report(profile)
    saved = arguments.saved_plan(earlier, profile)
    elsewhere = source or newest
    consent.require(replace(saved, source=Source("file", "")).reach() if elsewhere else saved.reach(), trust)
    data_set = ""
    with suppress(WorkbenchError):  # a history that cannot be read must not stop the run
        timeline = timeline_for(earlier, 0) if len(earlier.tables) == 1 else None
        data_set = timeline.data_set.name if timeline else ""
    name = saved.name or data_set or profile_files.default_name(saved)
    target = output or profile_files.dated_path(name, profile.parent)
    check_output(target, saved, overwrite or not output, [profile])
    try:
        plan = _plan(saved, source or (newest and _newest(newest)))
        refuse_inputs(target, plan)
        report = run_with_progress(plan)
    except WorkbenchError as error:
        keep(feeds.failed_run(saved, error), None, data_set)
        raise
    output = (
        profile_files.save_run(report, output, overwrite)
        if output
        else profile_files.save_dated(report, name, profile.parent)
    )
    summarise(report)
    status = print_verdict(report)
    click.echo(f"Saved {output}")
    keep(report, output, data_set)
    for position in range(len(report.tables)):
        with suppress(WorkbenchError):
            _print_changes(report, position)
    return status


def _newest(pattern: str) -> str:
    found = [path for path in map(Path, glob(str(Path(pattern).expanduser()))) if path.suffix.lower() != ".xml"]  # noqa: PTH207
    if not found:
        raise WorkbenchError(f"No file matches {pattern}.")
    return str(max(found, key=lambda path: (path.stat().st_mtime, path.name)))


def _plan(saved: Plan, source: str) -> Plan:
    plan = feeds.on_source(saved, arguments.source(source)) if source else saved
    arguments.ask_for_passwords(plan.sources())
    return plan


def _print_changes(report: Report, position: int) -> None:
    timeline = timeline_for(report, position)
    if not timeline or not timeline.own or not report.tables[position].results:
        return
    own, before = (
        next(run.summary for run in timeline.runs if run.id == timeline.own),
        timeline.reference(baseline=False),
    )
    if before and own.delivered and (own.source, own.delivered) == (before.summary.source, before.summary.delivered):
        click.echo(f"Note: {own.source} has not changed since the run before.", err=True)
    if run := timeline.reference(baseline=True) or timeline.reference(baseline=False):
        changes = [change.sentence for change in compare(stored_report(run.id), stored_report(timeline.own))]
        more = [f"and {len(changes) - _CHANGES_TO_PRINT:,} more"] * (len(changes) > _CHANGES_TO_PRINT)
        click.echo(f"Since {'the baseline, ' * (run.id == timeline.data_set.baseline)}{run_title(run)}:")
        click.echo("\n".join(f"  {line}" for line in changes[:_CHANGES_TO_PRINT] + more or ["No notable change."]))
