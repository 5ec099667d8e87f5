import json
from functools import partial
from pathlib import Path
from typing import Any

import click

from workbench.changes.reconciling.outcome import Outcome
from workbench.changes.reconciling.terms import Leniency, Terms, tolerance_from
from workbench.cli import arguments
from workbench.cli.grids import print_grid
from workbench.cli.options import PATH, json_option, overwrite_option, timeout_option
from workbench.cli.progress import progress_bar
from workbench.cli.reading import reading_from, reading_options
from workbench.model.amounts import size_of
from workbench.model.views import Grid
from workbench.sources.base import Job
from workbench.workspace.reconciling.differences import check_path, cut_short, lists_of, save_differences
from workbench.workspace.reconciling.running import Limits, reconciled, summary_of
from workbench.workspace.reconciling.tables import paired_tables

_LINES_TO_PRINT = 5


@click.command()
@click.argument("left")
@click.argument("right")
@click.option("--table", "tables", multiple=True, metavar="NAME", help="A table, or LEFT=RIGHT (repeatable; * is any).")
@click.option("--key", default="", metavar="A,B", help="The columns that say which row is which.")
@click.option("--no-key", is_flag=True, help="Compare whole rows, as bags.")
@click.option("--pair", "pairs", multiple=True, metavar="LEFT=RIGHT", help="Two columns that belong together.")
@click.option("--ignore", multiple=True, metavar="A,B", help="Columns to leave out.")
@click.option("--ignore-case", is_flag=True, help="Texts may differ in letter case.")
@click.option("--ignore-spaces", is_flag=True, help="Texts may differ in spaces at either end.")
@click.option("--ignore-leading-zeros", is_flag=True, help="00530 equals 530.")
@click.option("--empty-is-null", is_flag=True, help="The empty text equals NULL.")
@click.option("--tolerance", default="0", metavar="NUMBER", help="Numbers may differ by this much.")
@click.option("--time-tolerance", default="0", metavar="SECONDS", help="Dates and times may differ by this much.")
@json_option
@click.option("-o", "--output", type=PATH, help="Save the differences, as .xlsx or .csv.")
@overwrite_option
@click.option("--memory", default="4GB", show_default=True, metavar="SIZE", help="What comparing may take.")
@timeout_option
@reading_options
def reconcile(left: str, right: str, as_json: bool, output: Path | None, overwrite: bool, **given: Any) -> int:
    """Say whether two tables, or two sets of tables, hold the same rows. Both are only read.

    LEFT and RIGHT are each a file, a folder, a saved connection or a URL. Exit status: 2 if anything was not
    compared, and otherwise 1 if they differ and 0 if they are equal.
    """
    sources = arguments.source(left), arguments.source(right)
    terms = _terms(given)
    limits = Limits(size_of(given["memory"]), given["timeout"])
    if output:
        check_path(output, sources, overwrite)
    with progress_bar() as show:
        job = Job(say=partial(show, 0, 0))
        pairs = paired_tables(*sources, (*given["tables"], *given["sheets"]), reading_from(given), job)
        outcomes = list(reconciled([(pair, terms) for pair in pairs], limits, job))
    if as_json:
        click.echo(json.dumps([outcome.as_json() for outcome in outcomes], indent=1))
        for outcome in outcomes:
            for gap in outcome.gaps:
                click.echo(f"Warning: {outcome.name}: {gap}", err=True)
    else:
        for outcome in outcomes:
            _print(outcome, is_alone=len(outcomes) == 1)
        if len(outcomes) > 1:
            click.echo(f"{summary_of(outcomes)[1]}.")
    if output:
        save_differences(outcomes, sources, output, overwrite)
        for line in (f"Saved {output}", *(text for outcome in outcomes for text in cut_short(outcome))):
            click.echo(line, err=as_json)
    if any(outcome.gaps for outcome in outcomes):
        return 2
    return 1 if any(outcome.differs for outcome in outcomes) else 0


def _terms(given: dict[str, Any]) -> Terms:
    if given["key"] and given["no_key"]:
        raise click.UsageError("Give either --key or --no-key.")
    if wrong := [text for text in given["pairs"] if "=" not in text]:
        raise click.UsageError(
            f"--pair takes a column of the left, an equals sign and one of the right, not {wrong[0]}"
        )
    leniency = Leniency(
        ignores_case=given["ignore_case"],
        ignores_spaces=given["ignore_spaces"],
        ignores_leading_zeros=given["ignore_leading_zeros"],
        empty_is_null=given["empty_is_null"],
        tolerance=tolerance_from(given["tolerance"]),
        seconds=tolerance_from(given["time_tolerance"]),
    )
    key = () if given["no_key"] else arguments.names(given["key"]) or None
    pairs = tuple((one, other) for one, _, other in (text.partition("=") for text in given["pairs"]))
    return Terms(key, pairs, arguments.names(",".join(given["ignore"])), leniency)


def _print(outcome: Outcome, is_alone: bool) -> None:
    click.echo(f"{outcome.name}: {outcome.verdict}. {outcome.sentence()}")
    is_plain = not (outcome.differs or outcome.gaps or outcome.repeated_keys.count or outcome.is_lenient)
    for remark in outcome.notes if is_plain and not is_alone else outcome.remarks():
        click.echo(f"  {remark}")
    if outcome.differs and outcome.pairs:
        grid = outcome.columns_grid()
        pairs = zip(outcome.pairs, grid.rows, strict=True)
        moved = tuple(row for name, row in pairs if outcome.changed_by_column[name] or row[2] != row[3])
        if moved:
            print_grid(Grid(grid.headings, moved))
    for title, lines in lists_of(outcome).items():
        if lines.kept:
            click.echo(f"{title}, the first {_LINES_TO_PRINT}:" if lines.count > _LINES_TO_PRINT else f"{title}:")
            print_grid(lines.grid(_LINES_TO_PRINT))
