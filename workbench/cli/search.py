import json
import sys

import click

from workbench.catalog import search as index
from workbench.cli.options import json_option, timeout_option
from workbench.model.names import counted
from workbench.model.views import visible


@click.command()
@click.argument("text")
@json_option
@click.option("--limit", type=click.IntRange(1, 10**9), default=index.MOST_HITS, show_default=True, help="Most hits.")
@click.option("--in", "source", metavar="SOURCE", help="Ask this source which of its columns hold exactly this value.")
@click.option("--views", is_flag=True, help="With --in: look in the views too.")
@timeout_option
def search(text: str, as_json: bool, limit: int, source: str | None, views: bool, timeout: int) -> None:
    """Find names, descriptions, types and listed values in everything that has been profiled.

    Only the catalog is read, unless you give --in. Then the exit status is 2 if something could not be looked in.
    """
    if source is not None:
        _ask_source(text, source, as_json, views, timeout)
        return
    if views or timeout:
        raise click.UsageError("--views and --timeout go with --in.")
    results = index.search(text, limit)
    if as_json:
        click.echo(json.dumps([hit.as_json() for hit in results.hits], indent=1))
    else:
        for hit in results.hits:
            place = " › ".join(map(visible, dict.fromkeys(filter(None, [hit.source, hit.table]))))
            column = f" › {visible(hit.column)}" if hit.column else ""
            click.echo(f"{place}{column}  ({hit.matched}: {visible(hit.text)})")
        if not results.hits:
            click.echo("Nothing that has been profiled matches.")
    if results.has_more:
        click.echo(f"Warning: these are only the first {limit:,} hits. Give --limit for more.", err=True)


def _ask_source(value: str, named: str, as_json: bool, with_views: bool, timeout: int) -> None:
    from workbench.cli import arguments
    from workbench.cli.progress import progress_bar
    from workbench.sources.base import Job
    from workbench.workspace.holders import answers

    source = arguments.source(named)
    with progress_bar() as show:
        for answer in answers(source, value, Job(timeout=timeout), with_views):
            show(answer.done, answer.tables, "Looking")
    for missed in answer.failures:
        click.echo(f"Warning: could not look in {visible(missed.place)}. {missed.reason}", err=True)
    if views := [visible(missed.place) for missed in answer.missed if missed.is_by_design]:
        click.echo(f"Give --views to look in these too: {', '.join(views)}", err=True)
    if as_json:
        click.echo(json.dumps([holder.as_json(source) for holder in answer.holders], indent=1))
    else:
        for holder in answer.holders:
            place = f"{visible(str(holder.choice.table))} › {visible(holder.test.column)}"
            click.echo(f"{place}  ({counted(holder.rows, 'row')})")
        click.echo(answer.sentence)
    if answer.failures:
        sys.exit(2)
