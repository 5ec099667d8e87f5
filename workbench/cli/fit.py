from contextlib import closing
from pathlib import Path

import click

from workbench.cli import arguments
from workbench.cli.grids import print_grid
from workbench.model.plan import Hiding
from workbench.sources.base import Job
from workbench.workspace import profile_files
from workbench.workspace.access import connect
from workbench.workspace.defect_checks import checks_for
from workbench.workspace.defect_files import save_defects
from workbench.workspace.open_tables import OpenTables
from workbench.workspace.outputs import check_output
from workbench.workspace.plans import find_tables
from workbench.workspace.rows import fit_into


@click.command()
@click.argument("profile", type=click.Path(path_type=Path))
@click.argument("target")
@click.option("--into", required=True, metavar="NAME", help="The table of TARGET that the rows are meant for.")
@click.option("--table", default="", metavar="NAME", help="The profiled table, if PROFILE has several.")
@click.option("-o", "--output", type=click.Path(path_type=Path), help="Save the rows that would fail, as a workbook.")
@click.option("--overwrite", is_flag=True, help="Replace the output file if it exists.")
@click.option("--allow-unchecked", is_flag=True, help="Exit 0 even if something could not be checked.")
@arguments.trust_option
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
    """Say whether the profiled rows would fit an existing table. Nothing is written to it.

    TARGET is a database file, a saved connection or a URL. Exit status: 0 if all fit, 1 if some do not, and
    otherwise 2 if anything could not be checked.
    """
    report = profile_files.open_report(profile)
    plan = arguments.plan_of(report, profile, trust)
    position = report.position_of(table)
    source = arguments.source(target)
    if output:
        check_output(output, plan, overwrite, [profile, source])
    with connect(source, Job()) as connection:
        name = find_tables(connection, [into])[0]
    with closing(OpenTables(plan)) as tables:
        found = fit_into(source, name, report, position, tables, Job())
        click.echo(found.sentence())
        if found.misfits:
            print_grid(found.grid())
        for item in found.unchecked:
            click.echo(f"Unchecked: {item.subject}. {item.reason}")
        if output and found.misfits:
            defects = {position: [misfit.defect for misfit in found.misfits]}
            save_defects(report, plan, checks_for(defects), tables, output, Hiding(), Job())
            click.echo(f"Saved {output}")
    if found.fails:
        return 1
    return 2 if found.unchecked and not allow_unchecked else 0
