from typing import Any

import click

from workbench.cli import arguments
from workbench.cli.reading import reading_from, reading_options
from workbench.model.selection import TableChoice, TableName
from workbench.sources.base import Job
from workbench.workspace import cluster


@click.command()
@click.argument("folder")
@click.option("--server", required=True, help="A Hive URL, or a saved connection.")
@click.option("--name", default="", help="The table's name; by default the folder's, in lower case.")
@click.option("--location", default="", help="The folder as the cluster knows it, such as hdfs://namenode:8020/data.")
@click.option("--yes", is_flag=True, help="Run the statement. Without this it is only printed.")
@reading_options
def external_table(folder: str, server: str, name: str, location: str, yes: bool, **given: Any) -> int:
    """Lay a Hive table over an HDFS folder, so that it can be profiled on the cluster."""
    source = arguments.source(folder)
    found = cluster.examine(source, TableChoice(TableName(source.name), reading=reading_from(given)), Job())
    proposal = cluster.propose(found, arguments.source(server), name or cluster.proposed_name(source), Job(), location)
    click.echo(proposal.text)
    if yes:
        cluster.create(proposal, Job())
    click.echo(f"Created {proposal.table}." if yes else "Nothing was run. Give --yes to run it.", err=True)
    return 0
