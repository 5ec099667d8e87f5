from contextlib import suppress
from pathlib import Path

import click

from workbench.cli import arguments
from workbench.cli.compare import change_lines
from workbench.cli.recording import keep
from workbench.cli.running import print_verdict, run_with_progress, summarise
from workbench.model.control import WorkbenchError
from workbench.model.plan import Plan
from workbench.model.report import Report
from workbench.model.selection import Source
from workbench.workspace import profile_files
from workbench.workspace.history import repeating
from workbench.workspace.history.comparing import compared_with_run
from workbench.workspace.history.timeline import stored_report, timeline_for
from workbench.workspace.outputs import check_output, refuse_inputs

_CHANGES_TO_PRINT = 5


@click.command()
@click.argument("earlier", metavar="DATA_SET|PROFILE")
@click.option("--source", default="", help="Read this file, folder or database instead.")
@click.option("--newest", default="", metavar="PATTERN", help="Read the newest file that matches this quoted pattern.")
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), help="The XML file; by default a dated one beside the last."
)
@click.option("--overwrite", is_flag=True, help="Replace the output file if it exists.")
@click.option("--confirm-reading", is_flag=True, help="Take the file as it is read, whatever is doubtful about it.")
@arguments.trust_option
def again(
    earlier: str, source: str, newest: str, output: Path | None, overwrite: bool, confirm_reading: bool, trust: bool
) -> int:
    """Run a data set or a saved profile again, as from cron or Task Scheduler.

    A data set is checked with the rules that it has now, and a profile with its own.
    Exit status: 0 if no critical rule fails, 1 if one does, 2 if anything could not be checked.
    """
    if source and newest:
        raise click.UsageError("Give either --source or --newest.")
    repeated = repeating.to_repeat(earlier)
    if confirm_reading:
        repeated = repeated.confirmed()
    repeated.require_consent(bool(source or newest), trust)
    target = output or profile_files.dated_path(repeated.name, repeated.folder)
    check_output(target, repeated.plan, overwrite or not output, [repeated.profile])

    def elsewhere() -> Source:
        return arguments.source(source or repeating.newest_file(newest))

    def run(plan: Plan) -> Report:
        arguments.ask_for_passwords(plan.sources())
        refuse_inputs(target, plan)
        return run_with_progress(plan)

    report, filing = repeated.run(elsewhere if source or newest else None, run, lambda own, how: keep(own, None, how))
    if output:
        output = profile_files.save_run(report, output, overwrite)
    else:
        output = profile_files.save_dated(report, repeated.name, repeated.folder)
    summarise(report)
    status = print_verdict(report)
    click.echo(f"Saved {output}")
    for position, recorded in enumerate(keep(report, output, filing)):
        if report.tables[position].results:
            with suppress(WorkbenchError):
                _print_changes(report, position, is_same_file=bool(recorded.summary.same_file_as))
    return status


def _print_changes(report: Report, position: int, is_same_file: bool) -> None:
    timeline = timeline_for(report, position)
    if not (timeline and timeline.own and (run := timeline.usual_reference)):
        return
    # The catalog's copy hides whatever the data set does.
    comparison = compared_with_run(stored_report(timeline.own), 0, timeline, run)
    changes = comparison.changes
    if not changes and is_same_file:  # that has been said, and is more notable
        return
    lines = change_lines(changes[:_CHANGES_TO_PRINT])
    if len(changes) > _CHANGES_TO_PRINT:
        lines.append(f"and {len(changes) - _CHANGES_TO_PRINT:,} more")
    click.echo(f"Since {comparison.before.title}:")
    click.echo("\n".join(f"  {line}" for line in lines))
