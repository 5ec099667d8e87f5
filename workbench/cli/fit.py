from contextlib import closing
from pathlib import Path

import click

from workbench.cli import arguments
from workbench.cli.grids import print_grid
from workbench.cli.options import PATH, overwrite_option, trust_option
from workbench.model.history import Tone
from workbench.model.plan import Hiding
from workbench.sources.base import Job
from workbench.structure.fit.fitting import Fit
from workbench.structure.fit.together import Fits
from workbench.workspace import profile_files
from workbench.workspace.defect_checks import checks_for
from workbench.workspace.defect_files import save_defects
from workbench.workspace.fitting import defects_in, fit_as_asked
from workbench.workspace.open_tables import OpenTables
from workbench.workspace.outputs import check_output


@click.command()
@click.argument("profile", type=PATH)
@click.argument("target")
@click.option("--into", default="", metavar="NAME", help="The table of TARGET that one table's rows are meant for.")
@click.option("--table", default="", metavar="NAME", help="Check only this table of PROFILE.")
@click.option("-o", "--output", type=PATH, help="Save the rows that would fail, as a workbook.")
@overwrite_option
@click.option("--allow-unchecked", is_flag=True, help="Exit 0 even if something could not be checked.")
@trust_option
def fit(
    profile: Path,
    target: str,
    into: str,
    table: str,
    output: Path | None,
    overwrite: bool,
    allow_unchecked: bool,
    trust: bool,
) -> int:
    """Say whether the profiled rows would fit existing tables. Nothing is written to them.

    TARGET is a database file, a saved connection or a URL. Without --into, each table is checked against the table of
    its name, as if all were loaded together. Exit status: 0 if all fit, 1 if some do not, and otherwise 2 if anything
    could not be checked.
    """
    report = profile_files.open_report(profile)
    plan = arguments.plan_of(report, profile, trust)
    source = arguments.source(target)
    if output:
        check_output(output, plan, overwrite, [profile, source])
    with closing(OpenTables(plan)) as tables:
        found = fit_as_asked(source, report, table, into, tables, Job())
        _print(found)
        if output and (defects := defects_in(found)):
            save_defects(report, plan, checks_for(defects), tables, output, Hiding(), Job())
            click.echo(f"Saved {output}")
    if found.tone is Tone.FAILURE:
        return 1
    return 2 if found.tone is Tone.UNCHECKED and not allow_unchecked else 0


def _print(fits: Fits) -> None:
    click.echo(fits.sentence())
    if len(fits.tables) == 1:
        _print_details(fits.tables[0].fit)
        return
    print_grid(fits.grid())
    for table in fits.tables:
        if table.fit.tone is not Tone.PASS:
            click.echo(f"\n{table.table}: {table.fit.sentence()}")
            _print_details(table.fit)


def _print_details(fit: Fit) -> None:
    if fit.misfits:
        print_grid(fit.grid())
    for item in fit.unchecked:
        click.echo(f"Unchecked: {item.subject}. {item.reason}")
