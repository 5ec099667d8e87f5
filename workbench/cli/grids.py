import click

from workbench.model.views import Grid, display


def print_grid(grid: Grid, nothing: str = "") -> None:
    lines = [[display(cell) for cell in row] for row in (grid.headings, *grid.rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    table = "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
    click.echo(table if grid.rows else nothing)
