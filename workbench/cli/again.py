from pathlib import Path

import click

from workbench.changes.change import Change, Gravity
from workbench.checks.headline import tables_tally
from workbench.checks.verdict import judge
from workbench.cli import arguments
from workbench.cli.compare import change_lines
from workbench.cli.options import PATH, overwrite_option, trust_option
from workbench.cli.recording import keep
from workbench.cli.running import print_hidden, print_verdict, run_with_progress, summarise
from workbench.model.control import Cancellation
from workbench.model.history import Standing
from workbench.model.names import counted
from workbench.model.plan import Plan
from workbench.model.report import Report
from workbench.model.selection import Source
from workbench.workspace import profile_files
from workbench.workspace.history import repeating
from workbench.workspace.history.comparing import Comparison
from workbench.workspace.history.database_changes import DatabaseChanges, database_changes, since_last_time
from workbench.workspace.history.recording import Filing, Recorded
from workbench.workspace.outputs import check_output, refuse_inputs

_CHANGES_TO_PRINT = 5


@click.command()
@click.argument("earlier", metavar="DATA_SET|DATABASE|PROFILE|PACKAGE")
@click.option("--source", default="", help="Read this file, folder or database instead.")
@click.option("--newest", default="", metavar="PATTERN", help="Read the newest file that matches this quoted pattern.")
@click.option("--task", default="", metavar="NAME", help="Of an SSIS package, run only this task.")
@click.option("-o", "--output", type=PATH, help="The XML file; by default a dated one beside the last.")
@overwrite_option
@click.option("--confirm-reading", is_flag=True, help="Take the file as it is read, whatever is doubtful about it.")
@click.option("--fail-on-change", is_flag=True, help="Also exit 1 on a serious change, such as a table that is gone.")
@trust_option
def again(
    earlier: str,
    source: str,
    newest: str,
    task: str,
    output: Path | None,
    overwrite: bool,
    confirm_reading: bool,
    fail_on_change: bool,
    trust: bool,
) -> int:
    """Run a data set, a saved profile or an SSIS package again, as from a scheduler.

    A data set or a database is checked with the rules that it has now, and a profile with its own.
    A profile that SSIS wrote needs --source.
    Exit status: 0 if no critical rule fails, 1 if one does, 2 if anything could not be checked.
    """
    if source and newest:
        raise click.UsageError("Give either --source or --newest.")
    repeated = repeating.to_repeat(earlier, task)
    if confirm_reading:
        repeated = repeated.confirmed()
    repeated.require_consent(bool(source or newest), trust)
    target = output or profile_files.dated_path(repeated.name, repeated.folder)
    check_output(target, repeated.plan, overwrite or not output, [repeated.profile])
    if not (source or newest):
        arguments.ask_for_passwords([repeated.plan.source])
    typed = arguments.source(source) if source else None  # before the run, which would record a mistake in it

    def elsewhere() -> Source:
        found = typed or arguments.source(repeating.newest_file(newest))
        refuse_inputs(target, None, [found])
        return found

    def run(plan: Plan) -> Report:
        arguments.ask_for_passwords(plan.sources())
        refuse_inputs(target, plan)
        return run_with_progress(plan)

    def keep_failure(failed: Report, filing: Filing) -> None:
        keep(failed, None, filing)

    report, filing = repeated.run(elsewhere if source or newest else None, run, keep_failure)
    if output:
        output = profile_files.save_run(report, output, overwrite)
    else:
        output = profile_files.save_dated(report, repeated.name, repeated.folder)
    is_database = len(report.tables) > 1 or bool(repeated.source_tables)
    try:
        summarise(report, only_troubled=is_database)
        if report.hiding.personal:
            print_hidden(report.hiding)
        status = print_verdict(report)
        click.echo(f"Saved {output}")
    finally:  # whoever reads the output may have gone
        recorded = keep(report, output, filing)
    changes = _tell_of_database(report, recorded) if is_database else _tell_of_table(report, recorded)
    if fail_on_change and not recorded:
        return Standing.ERROR.exit_status  # without the history, nothing was compared
    return status or int(fail_on_change and _count_serious(changes) > 0)


def _count_serious(changes: list[Change]) -> int:
    return sum(change.severity is Gravity.SERIOUS for change in changes)


def _tell_of_table(report: Report, recorded: list[Recorded]) -> list[Change]:
    comparison = since_last_time(report, 0) if recorded else None
    if comparison and (comparison.changes or not recorded[0].summary.same_file_as):  # `keep` has noted a same file
        _print_changes(f"Since {comparison.before.title}:", comparison)
    return comparison.changes if comparison else []


def _print_changes(heading: str, comparison: Comparison) -> None:
    changes = comparison.changes
    lines = change_lines(comparison, _CHANGES_TO_PRINT)
    if len(changes) > _CHANGES_TO_PRINT:
        lines.append(f"and {len(changes) - _CHANGES_TO_PRINT:,} more")
    click.echo("\n  ".join([heading, *lines]))


def _tell_of_database(report: Report, recorded: list[Recorded]) -> list[Change]:
    whole = database_changes(report, Cancellation()) if recorded else DatabaseChanges([], {})
    for change in whole.came_or_went:
        click.echo(change.line)
    for position, comparison in whole.compared.items():
        if comparison.changes:
            _print_changes(f"{report.tables[position].table}, since {comparison.before.title}:", comparison)
    click.echo(whole.summary(len(report.tables)))
    serious = _count_serious(whole.changes)
    verb = "is" if serious == 1 else "are"
    warning = f" There {verb} {counted(serious, 'serious change')}." if serious else ""
    click.echo(f"Verdict: {judge(report).standing}. {tables_tally(report)}{warning}")
    return whole.changes
