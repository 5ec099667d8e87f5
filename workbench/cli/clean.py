from contextlib import closing
from functools import partial
from pathlib import Path

import click

from workbench.cli import arguments
from workbench.cli.options import PATH, trust_option
from workbench.cli.progress import progress_bar
from workbench.sources.base import Job
from workbench.workspace import profile_files
from workbench.workspace.cleaning.saving import CopyOrder, save_copy
from workbench.workspace.history.recognition import decisions_in
from workbench.workspace.open_tables import OpenTables


@click.command()
@click.argument("profile", type=PATH)
@click.option("-o", "--output", required=True, type=PATH, help="The copy: a .csv, .xlsx or .parquet file.")
@click.option("--rejects", type=PATH, help="A file for unreadable records, and rows that still fail a critical rule.")
@click.option("--changes", type=PATH, help="A file that lists each changed cell, before and after.")
@click.option("--accept-suggestions", is_flag=True, help="Also take every value that a likely fault suggests.")
@click.option("--drop-copies", is_flag=True, help="Leave out rows that repeat an earlier row in every column.")
@click.option("--table", default="", metavar="NAME", help="The profiled table, if PROFILE has several.")
@click.option("--overwrite", is_flag=True, help="Replace files that exist.")
@trust_option
def clean(
    profile: Path,
    output: Path,
    rejects: Path | None,
    changes: Path | None,
    accept_suggestions: bool,
    drop_copies: bool,
    table: str,
    overwrite: bool,
    trust: bool,
) -> int:
    """Save a copy of the profiled table with its data set's fixes. The source is never changed.

    Exit status: 0 if it is done, and 2 if it could not be, if unreadable records are in no file, or if a rule that
    sets rows aside could not be checked.
    """
    report = profile_files.open_report(profile)
    plan = arguments.plan_of(report, profile, trust)
    position = report.position_of(table)
    order = CopyOrder(output, rejects, changes, accept_suggestions, drop_copies, overwrite)
    with closing(OpenTables(plan)) as tables, progress_bar() as show:
        job = Job(say=partial(show, 0, 0))
        receipt = save_copy(report, position, plan, decisions_in(report, position), tables, order, job, [profile])
    for line in (*receipt.sentences(), *(f"Saved {path}" for path in order.paths)):
        click.echo(line)
    for problem in receipt.problems():
        click.echo(f"Error: {problem}", err=True)
    return 2 if receipt.problems() else 0
