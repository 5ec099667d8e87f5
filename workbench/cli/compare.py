import json
from pathlib import Path

import click

from workbench.changes.side_by_side import figures_grid
from workbench.cli.options import PATH
from workbench.model.views import display
from workbench.workspace import profile_files
from workbench.workspace.history.comparing import Comparison, Version, as_plain, compared, compared_with_the_past


@click.command()
@click.argument("old", type=PATH)
@click.argument("new", type=PATH, required=False)
@click.option("--figures", is_flag=True, help="Also list every column's figures, before and after.")
@click.option("--json", "as_json", is_flag=True, help="Print the changes and the figures as JSON.")
def compare(old: Path, new: Path | None, figures: bool, as_json: bool) -> None:
    """List what changed between two saved profiles, the most serious change first.

    A single profile is compared with its data set's baseline or, if none is pinned, with the delivery before it.
    Its figures are also held to the range of the earlier deliveries.
    """
    report = profile_files.open_report(old)
    if new:
        comparison = compared(Version(old.name, report), Version(new.name, profile_files.open_report(new)))
    else:
        comparison = compared_with_the_past(report, old.name)
    if as_json:
        click.echo(json.dumps(as_plain(comparison), indent=2))
        return
    if not new:
        click.echo(f"Compared with {comparison.before.title}.")
    for note in comparison.notes:
        click.echo(f"Note: {note}")
    click.echo("\n".join(change_lines(comparison)))
    if figures:
        _print_figures(comparison)


def change_lines(comparison: Comparison, most: int | None = None) -> list[str]:
    changes = comparison.changes[:most]
    lines = [change.line for change in changes]
    return lines if any(change.needs_attention for change in changes) else [comparison.without_notable_change, *lines]


def _print_figures(comparison: Comparison) -> None:
    grid = figures_grid(comparison.columns)
    rows = [grid.headings, *(tuple(map(display, row)) for row in grid.rows)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    click.echo()
    for name, figure, before, after in rows:
        click.echo(f"{name:{widths[0]}}  {figure:{widths[1]}}  {before:>{widths[2]}}  {after:>{widths[3]}}")
