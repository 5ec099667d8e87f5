import json
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import click

from workbench.cli import arguments
from workbench.cli.options import PATH, json_option, timeout_option
from workbench.cli.progress import progress_bar
from workbench.model.names import counted
from workbench.model.plan import Plan
from workbench.model.report import Relationship
from workbench.model.selection import TableChoice
from workbench.model.views import percent
from workbench.sources.base import Job
from workbench.structure import relate as service
from workbench.structure.keys import keys_found, standing_of
from workbench.workspace.access import connect
from workbench.workspace.files import write_atomically
from workbench.workspace.open_tables import OpenTables
from workbench.workspace.outputs import check_output
from workbench.workspace.plans import find_tables


@click.command()
@click.argument("source")
@click.option("--table", "tables", multiple=True, metavar="NAME", help="Only these tables (repeatable; * matches any).")
@json_option
@click.option("--diagram", type=PATH, help="Also draw them, into a .png or .svg file.")
@click.option("--overwrite", is_flag=True, help="Replace the diagram if it exists.")
@timeout_option
def relate(
    source: str, tables: tuple[str, ...], as_json: bool, diagram: Path | None, overwrite: bool, timeout: int
) -> None:
    """List likely foreign keys, best first.

    SOURCE is a database, a workbook, or a folder with a table in each file.
    """
    if diagram and diagram.suffix.lower() not in (".png", ".svg"):
        raise click.UsageError("--diagram takes a file that ends in .png or .svg")
    plan = Plan(arguments.source(source), (), ())
    if diagram:
        check_output(diagram, plan if diagram.exists() else None, overwrite)  # a new one may lie among the files
    if tables:
        with connect(plan.source, Job()) as connection:
            plan = Plan(plan.source, tuple(map(TableChoice, find_tables(connection, tables))), ())
    with progress_bar() as show:
        job = Job(say=lambda step: show(0, 0, step))
        with closing(OpenTables(replace(plan, timeout=timeout))) as opened, opened.using(job) as opener:
            found, problems = service.relate(plan, opener, job)
    for problem in problems:
        click.echo(f"Warning: {problem}", err=True)
    if as_json:
        click.echo(json.dumps(list(map(_as_object, found)), indent=1))
    else:
        click.echo("\n".join(map(_as_lines, found)) or "No likely foreign keys were found.")
    if diagram:
        from workbench.ui.system import require_qt

        require_qt(screen=False)
        from workbench.charts.diagram import diagram_picture
        from workbench.charts.export import encoded, headless_application
        from workbench.structure.layout import laid_out

        headless_application()
        picture = diagram_picture(laid_out([], keys_found(found)), plan.source.name)
        write_atomically(diagram, encoded(picture, diagram.suffix[1:].lower()), overwrite)


def _as_object(key: Relationship) -> dict[str, object]:
    child, parent = service.ends(key)
    figures = {name: getattr(key, name) for name in ("strength", "orphans", "score", "declared", "reasons")}
    return {"from": child, "to": parent, **figures}


def _as_lines(key: Relationship) -> str:
    figures = f"{standing_of(key)}, {percent(key.strength)}, {counted(key.orphans, 'orphan row')}"
    return f"{' -> '.join(service.ends(key))}  ({figures})\n    {'; '.join(key.reasons)}"
